mod changes;
mod hills;
mod objects;
mod ruins;
mod settlements;
mod styles;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    dice::{Dice, Purpose},
    mask::Mask,
    site::Site,
    solid::{Builder, Plot},
    *,
};
use crate::{
    city::{Snapshot, Zone},
    life::{Lot, Plane, Rect, TileKey},
    sim::tests::simulate,
};

const PAINT: Paint = Paint {
    wall: [200, 150, 100],
    roof: [180, 80, 50],
    washes: [[250; 3]; 2],
    patina: [90, 160, 140],
    slate: [90; 3],
    accents: [[20, 80, 190]; 2],
    from_afar: [180, 80, 50],
};

fn design(ground: Ground) -> Design<'static> {
    Design {
        style: STYLES[0],
        ground,
        settlement: Settlement::Lots,
        architecture: Architecture::Full,
        steady_blinkers: false,
        has_landmarks: false,
        paint: &|_, _| PAINT,
        final_paint: 0,
    }
}

const ALL_LOTS: Plane = [!0; 64];

fn standing(city: &Snapshot, pieces: &[AnimatedSolid]) -> Vec<Solid> {
    pieces.iter().filter_map(|piece| piece.at(city.generation())).filter(|solid| !solid.motion.is_airborne()).collect()
}

fn buildings(city: &Snapshot, key: TileKey, design: &Design) -> Vec<Solid> {
    let buildings = Buildings::new(Buildings::neighbourhood(city, key, design), design, None);
    standing(city, &buildings.solids(&ALL_LOTS, design, Lod::Trim))
}

fn islands(city: &Snapshot, key: TileKey) -> Islands {
    islands_of(Settlement::Lots, city, key)
}

fn islands_of(settlement: Settlement, city: &Snapshot, key: TileKey) -> Islands {
    lay_out(city, key, &Design { settlement, has_landmarks: true, ..design(Ground::Lagoon) })
}

fn lay_out(city: &Snapshot, key: TileKey, design: &Design) -> Islands {
    Islands::new(Islands::neighbourhood(city, key), design, Lod::Trim, None)
}

fn tiles(city: &Snapshot) -> impl Iterator<Item = TileKey> + use<> {
    city.cells.grid.tiles_in(city.cells.bounds().unwrap().grown(16))
}

/// Every solid, with its lot.
fn all(city: &Snapshot, of_tile: impl Fn(TileKey) -> Vec<Solid>) -> Vec<((i64, i64), Solid)> {
    let placed = |key| {
        let square = city.cells.grid.tile_square(key);
        of_tile(key)
            .into_iter()
            .map(move |solid| ((square.x + i64::from(solid.lot[0]), square.y + i64::from(solid.lot[1])), solid))
    };
    tiles(city).flat_map(placed).collect()
}

fn lagoon(city: &Snapshot) -> Vec<((i64, i64), Solid)> {
    all(city, |key| standing(city, &islands(city, key).solids(&ALL_LOTS, true, true)))
}

fn land(city: &Snapshot) -> FxHashSet<(i64, i64)> {
    let of_tile = |key| {
        let chart = islands(city, key).chart;
        chart.land.places(0).map(|place| chart.neighbourhood.coordinates(place)).collect::<Vec<_>>()
    };
    tiles(city).flat_map(of_tile).collect()
}

fn paved_area(city: &Snapshot) -> f32 {
    let area = |(_, solid): &(_, Solid)| {
        solid.pose.half_size.element_product() * if solid.shape == Shape::Gusset { 2.0 } else { 4.0 }
    };
    lagoon(city).iter().filter(|(_, solid)| solid.material == Material::Paving).map(area).sum()
}

#[test]
fn every_live_cell_has_a_building_of_its_height_and_no_dead_lot_has_a_roof() {
    for (options, ground) in [
        ("size=150 seed=7 skip=600", Ground::Lagoon),
        ("size=150 seed=8 skip=17", Ground::Lagoon),
        ("size=90 seed=2 sprawl=20 skip=150", Ground::Lagoon),
        ("size=90 seed=2 sprawl=20 skip=40", Ground::Fields),
        ("size=90 seed=3 terrain=hills sprawl=20 skip=300", Ground::Fields),
    ] {
        let city = simulate(options).snapshot();
        let (mut tops, mut covered) = (FxHashMap::<_, f32>::default(), FxHashSet::default());
        for (lot, solid) in all(&city, |key| buildings(&city, key, &design(ground))) {
            tops.entry(lot).and_modify(|top| *top = top.max(solid.pose.top)).or_insert(solid.pose.top);
            // Eaves may overhang by a hand's breadth.
            for corner in [-1.0, 1.0].map(|side| (solid.pose.centre + side * (solid.pose.half_size - 0.1)).round()) {
                let under = city.cells.lot(lot.0 + corner.x as i64, lot.1 + corner.y as i64);
                assert!(solid.material != Material::Tiles || under.alive, "{options}: {solid:?}");
            }
            if !solid.material.is_mark() && solid.pose.centre.abs().cmple(solid.pose.half_size).all() {
                covered.insert(lot);
            }
        }
        assert_eq!(tops.len() as u64, city.cells.population(), "{options}");
        for building in city.buildings() {
            let drawn = f64::from(tops[&(building.x, building.y)]) - city.plan.land.height(building.x, building.y);
            assert!((drawn - building.height).abs() < 1e-4, "{options}: {building:?} is drawn {drawn} high");
            assert!(covered.contains(&(building.x, building.y)));
        }
        let is_building = |solid: &Solid| solid.material == Material::Tiles || solid.material.has_windows();
        assert!(!lagoon(&city).iter().any(|(_, solid)| is_building(solid)));
    }
}

#[test]
fn in_each_style_each_zone_has_five_blueprints_or_more_and_each_is_sound_at_any_height() {
    for (style, zone) in STYLES.into_iter().flat_map(|style| Zone::ALL.map(|zone| (style, zone))) {
        let super::styles::style::Catalogue { low, tall, alone } = style.catalogues[zone as usize];
        let mut designs = FxHashSet::default();
        for (blueprint, luck) in
            [low, tall, alone].concat().into_iter().flat_map(|blueprint| (0..12).map(move |luck| (blueprint, luck)))
        {
            for height in [0.75, 1.3, 3.0, 19.0] {
                let (mut solids, dice) = (Vec::new(), Dice::new(1, Purpose::Building, (luck, 0)));
                blueprint(&mut Site {
                    build: Builder::new(&mut solids, (0, 0)),
                    plot: Plot::square(Vec2::ZERO, 0.42),
                    grown_plot: Plot::square(Vec2::ZERO, 0.42),
                    finest: Lod::Trim,
                    is_on_a_slope: false,
                    hillside: None,
                    patina: PAINT.patina,
                    slate: PAINT.slate,
                    joined: [0, 1, 2, 3].map(|side| luck >> side & 1 == 1),
                    height,
                    stature: height,
                    wall: PAINT.wall,
                    roof: PAINT.roof,
                    metal: PAINT.patina,
                    dice,
                    quarter: dice,
                });
                solids.retain(|solid| solid.headroom >= 0.0 && !solid.motion.is_airborne());
                let top = solids.iter().map(|solid| solid.pose.top).fold(0.0, f32::max);
                assert!(top == height || !style.has_true_heights(), "{style:?} {zone:?}: {solids:?}");
                let is_sound =
                    |solid: &Solid| solid.pose.bottom <= solid.pose.top && solid.pose.half_size.min_element() > 0.0;
                assert!(solids.iter().all(is_sound), "{zone:?} at {height}: {solids:?}");
                let masses = solids.iter().filter(|solid| solid.lod == Lod::Mass);
                designs.insert(masses.map(|solid| (solid.shape as u8, solid.material as u8)).collect::<Vec<_>>());
            }
        }
        assert!(designs.len() >= 5, "{style:?} {zone:?}: {}", designs.len());
    }
}

#[test]
fn land_grows_as_survivors_pile_up_and_a_lone_glider_raises_none() {
    let mut city = simulate("seed=7");
    let shares = [40, 200, 600, 3000].map(|generation| {
        city.world.advance_to(generation).unwrap();
        paved_area(&city.snapshot()) / (300.0 * 300.0)
    });
    assert!(shares.is_sorted() && shares[0] < 0.06 && shares[3] > 0.2, "{shares:?}");
    for generations in [0, 1, 50, 403] {
        assert_eq!(lagoon(&simulate(&format!("glider skip={generations}")).snapshot()), []);
    }
}

#[test]
fn lasting_cells_have_land_all_round_and_no_land_is_a_sliver() {
    let city = simulate("size=200 seed=5 skip=350").snapshot();
    let land = land(&city);
    let is_all_land =
        |lots: Rect| (lots.y..lots.bottom()).all(|y| (lots.x..lots.right()).all(|x| land.contains(&(x, y))));
    for building in city.buildings().filter(|building| building.age >= MATURE_AGE) {
        assert!(is_all_land(Rect::new(building.x, building.y, 1, 1).grown(1)), "{building:?}");
    }
    let slivers =
        land.iter().filter(|(x, y)| (0..4).all(|corner| !is_all_land(Rect::new(x - corner % 2, y - corner / 2, 2, 2))));
    assert_eq!(slivers.count(), 0);
}

#[test]
fn a_survey_reads_ages_exactly_across_tile_edges() {
    let city = simulate("size=200 seed=6 skip=45").snapshot();
    let neighbourhood = Islands::neighbourhood(&city, TileKey { x: 1, y: 1 });
    for age in [1, 2, 5, MATURE_AGE, 45, 46] {
        let mask = neighbourhood.aged(age);
        for place in (!Mask::EMPTY).places(mask::MARGIN) {
            let (x, y) = neighbourhood.coordinates(place);
            assert_eq!(
                mask.has(place),
                city.building(x, y).is_some_and(|building| building.age >= age),
                "{age} at {place:?}"
            );
        }
    }
}

#[test]
fn neighbouring_tiles_agree_about_the_land_between_them() {
    for options in ["size=200 seed=9 skip=500", "size=200 seed=9 sprawl=12 skip=120"] {
        let city = simulate(options).snapshot();
        let (land, chart) = (land(&city), islands(&city, TileKey { x: 1, y: 1 }).chart);
        for place in (!Mask::EMPTY).places(if city.plan.skyline.is_crowded { 6 } else { 20 }) {
            assert_eq!(
                chart.land.has(place),
                land.contains(&chart.neighbourhood.coordinates(place)),
                "{options}: {place:?}"
            );
        }
    }
}

#[test]
fn a_block_fuses_at_sixteen_even_across_four_tiles() {
    let mut city = simulate("border=infinite density=0 seed=1");
    city.world.set_lots([(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(x, y)| (x, y, Lot::born(0))));
    for (generation, wanted) in [(MATURE_AGE - 1, 0), (MATURE_AGE, 4)] {
        city.world.advance_to(generation).unwrap();
        let city = city.snapshot();
        let meets_in_the_middle = |((x, y), solid): &((i64, i64), Solid)| {
            let gap = (Vec2::new(*x as f32, *y as f32) + 0.5 + solid.pose.centre).abs() - solid.pose.half_size;
            solid.material.has_windows() && solid.pose.bottom == 0.0 && gap.max_element() < 1e-4
        };
        let solids = all(&city, |key| buildings(&city, key, &design(Ground::Lagoon)));
        assert_eq!(solids.iter().filter(|solid| meets_in_the_middle(solid)).count(), wanted);
    }
}

#[test]
fn bridges_join_land_to_land_over_still_water_and_never_cross() {
    let city = simulate("seed=7 skip=900").snapshot();
    let (land, mut spanned, mut count) = (land(&city), FxHashSet::default(), 0);
    for ((x, y), bridge) in
        lagoon(&city).into_iter().filter(|(_, solid)| matches!(solid.shape, Shape::Bridge | Shape::Viaduct))
    {
        let (along, half_length) = (Vec2::from_angle(bridge.turn), bridge.pose.half_size.x);
        let lot = |way: f32| (bridge.pose.centre + along * way).round().to_array().map(|offset| offset as i64);
        let lots = (0..).map(|lots| lots as f32 - half_length - 0.3).take_while(|way| *way < half_length + 0.5);
        let lots: Vec<_> = lots.map(lot).map(|[east, south]| (x + east, y + south)).collect();
        let [first, water @ .., last] = &lots[..] else { panic!("{bridge:?}") };
        assert!(land.contains(first) && land.contains(last) && (1..=8).contains(&water.len()), "{lots:?}");
        assert!(
            water.iter().all(|lot| !land.contains(lot) && !city.cells.lot(lot.0, lot.1).alive && spanned.insert(*lot))
        );
        count += 1;
    }
    assert!(count > 50, "{count}");
}
