//! What is drawn as a landmark or a convoy, held to the census.

use super::*;
use crate::{
    life::Rule,
    objects::{Object, Species, quiet_templates, restless_templates, tests::objects_of},
    scenery::recognition::LANDMARK_AGE,
    sim::Simulation,
};

type Lots = Vec<(i64, i64)>;

fn design_for(city: &Snapshot, geography: bool) -> Design<'static> {
    let ground = if city.plan.land.is_flat() { Ground::Lagoon } else { Ground::Fields };
    Design { settlement: Settlement::of(&city.plan, ground, geography), has_landmarks: true, ..design(ground) }
}

fn layout(city: &Snapshot, key: TileKey, design: &Design) -> Buildings {
    Buildings::new(Buildings::neighbourhood(city, key, design), design, None)
}

/// Each live cell that its own tile draws as part of an object, with that one's code and live cells.
fn drawn(city: &Snapshot, design: &Design) -> FxHashMap<(i64, i64), (&'static str, Lots)> {
    let mut drawn = FxHashMap::default();
    for layout in tiles(city).map(|key| layout(city, key, design)) {
        let landmarks = layout.landmarks.iter().map(|landmark| (landmark.found, landmark.lots().collect::<Vec<_>>()));
        let convoys = layout.fleet.convoys.iter().map(|convoy| (convoy.found(), convoy.cells().collect()));
        for (found, lots) in landmarks.chain(convoys) {
            let mut cells: Lots = lots.into_iter().map(|place| layout.neighbourhood.coordinates(place)).collect();
            cells.retain(|(x, y)| city.cells.lot(*x, *y).alive);
            let own = cells.iter().filter(|(x, y)| layout.neighbourhood.square.contains(*x, *y));
            drawn.extend(own.map(|cell| (*cell, (found.template.cycle.apgcode, cells.clone()))));
        }
    }
    drawn
}

/// A spaceship, or what has a design and has had no birth or death of its own for long enough, and is no tower on terrain.
fn should_be_drawn(object: &Object, city: &Snapshot) -> bool {
    let ages = || object.cells.cells().filter_map(|(x, y)| city.building(x, y)).map(|cell| cell.age);
    let has_lasted = ages().all(|age| age == 0 || age >= LANDMARK_AGE) && ages().any(|age| age > 0);
    let is_tower = |(x, y)| {
        let born = city.cells.lot(x, y).changed.unwrap();
        born < city.generation() && city.plan.future(x, y, born).1.size(u64::MAX).0 > TOWER_HEIGHT.into()
    };
    let is_downtown = !city.plan.land.is_flat() && object.cells.cells().any(is_tower);
    !is_downtown && object.name(Rule::LIFE).is_some() && (object.period > 2 || has_lasted)
}

#[test]
fn whatever_is_drawn_as_an_object_is_one_and_nearly_every_object_is_drawn_so() {
    let (mut due, mut shown, mut across_tiles) = (FxHashMap::<_, u32>::default(), FxHashMap::<_, u32>::default(), 0);
    for options in [
        "size=260 seed=7",
        "size=150 seed=8 border=wrap",
        "size=100 seed=9 border=infinite",
        "size=120 seed=10 border=alive",
        "size=200 seed=11 terrain=hills",
        "size=140 seed=12 seed-fraction=0.2 newcomers=20",
        "gosper-gun",
        "queen-bee-shuttle",
        "pulsar",
        "lightweight-spaceship",
    ] {
        let mut simulation = simulate(options);
        for generations in [61, 140, 302, 503, 1001, 2002] {
            simulation.run(generations, &Default::default(), |_| {}).unwrap();
            let city = simulation.snapshot();
            let mut drawn = drawn(&city, &design_for(&city, false));
            for object in objects_of(&city) {
                let (apgcode, cells) = (object.apgcode(Rule::LIFE), object.cells.cells().collect::<Lots>());
                let parts: Vec<_> = cells.iter().filter_map(|cell| drawn.remove(cell)).collect();
                let is_same = |(code, lots): &(&str, Lots)| *code == apgcode && *lots == cells;
                assert!(parts.iter().all(is_same), "{options}: {object:?} is drawn as {parts:?}");
                assert!([0, cells.len()].contains(&parts.len()), "{options}: only part of {object:?} is drawn");
                if should_be_drawn(&object, &city) && object.period < 30 {
                    let kind = if object.moves() {
                        "ships"
                    } else if object.period > 1 {
                        "oscillators"
                    } else {
                        "still"
                    };
                    *due.entry(kind).or_default() += 1;
                    *shown.entry(kind).or_default() += u32::from(!parts.is_empty());
                }
                let bounds = object.cells.bounds();
                across_tiles += u32::from(!parts.is_empty() && city.plan.grid.tiles_in(bounds).count() > 1);
            }
            assert!(drawn.is_empty(), "{options} at {}: {:?} is in no object", city.generation(), drawn.iter().next());
        }
    }
    assert!(across_tiles > 100 && due.len() == 3, "{across_tiles}");
    for (kind, due) in due {
        assert!(due > 200 && shown[kind] * 100 >= due * 95, "{kind}: {} of {due}", shown[kind]);
    }
}

/// With these cells only, once they have lasted.
fn city_of(cells: impl IntoIterator<Item = (i64, i64)>, options: &str, generations: u64) -> Simulation {
    let mut city = simulate(&format!("size=256 density=0 seed=5 {options}"));
    city.world.set_lots(cells.into_iter().map(|(x, y)| (x, y, Lot::born(0))));
    city.world.advance_to(generations).unwrap();
    city
}

#[test]
fn a_traffic_light_across_a_corner_of_four_tiles_is_four_windmills() {
    let blinkers =
        [(0, -3), (0, 3)].into_iter().flat_map(|(x, y)| (-1..=1).flat_map(move |at| [(x + at, y), (y, x + at)]));
    let city = city_of(blinkers, "", 100).snapshot();
    let solids = all(&city, |key| buildings(&city, key, &design_for(&city, false)));
    let mills = solids.iter().filter(|(_, solid)| solid.shape == Shape::Vanes).map(|(lot, _)| *lot);
    assert_eq!(mills.collect::<FxHashSet<_>>(), [(0, -3), (0, 3), (-3, 0), (3, 0)].into_iter().collect());
}

#[test]
fn in_any_orientation_each_cell_of_a_landmark_has_its_own_roof_and_no_dead_lot_has_one() {
    let mut designs = FxHashMap::<_, FxHashSet<_>>::default();
    for (number, template) in (0..).zip(quiet_templates().iter().chain(restless_templates())) {
        let (cycle, offset) = (template.cycle, number % 7);
        // The rarities are many, and share a design.
        if cycle.species == Species::Spaceship || cycle.species == Species::Rarity && offset > 0 {
            continue;
        }
        let city = city_of(cycle.phases[template.phase].clone().moved((offset, 0)).cells(), "", 300).snapshot();
        let solids = all(&city, |key| buildings(&city, key, &design_for(&city, false)));
        let is_roof = |solid: &Solid| {
            let is_tiled = solid.colour.iter().zip(solid.colour[1..].iter()).all(|(one, next)| one > next);
            solid.lod == Lod::Mass
                && is_tiled
                && matches!(solid.material, Material::Tiles | Material::Metal | Material::Canvas)
        };
        let roofs = solids.iter().filter(|(_, solid)| is_roof(solid) && solid.motion == Motion::Still);
        let roofed = roofs
            .map(|((x, y), solid)| (x + solid.pose.centre.x.round() as i64, y + solid.pose.centre.y.round() as i64));
        let live: FxHashSet<_> = city.buildings().map(|building| (building.x, building.y)).collect();
        assert_eq!(drawn(&city, &design_for(&city, false)).len(), live.len(), "{}", cycle.apgcode);
        assert_eq!(roofed.collect::<FxHashSet<_>>(), live, "{}", cycle.apgcode);
        assert!(
            solids
                .iter()
                .all(|(_, solid)| solid.pose.bottom <= solid.pose.top && solid.pose.half_size.min_element() > 0.0)
        );
        let mut parts: Vec<_> = solids.iter().map(|(_, solid)| (solid.shape as u8, solid.material as u8)).collect();
        parts.sort();
        designs.entry(cycle.species).or_default().insert(parts);
    }
    let count: usize = designs.values().map(FxHashSet::len).sum();
    assert_eq!((designs.len(), designs.values().flatten().collect::<FxHashSet<_>>().len()), (14, count));
}

#[test]
fn on_the_banks_the_common_kinds_keep_their_houses_and_in_deep_water_their_huts() {
    let city = simulate("seed=7 skip=3000").snapshot();
    let (design, mut counts) = (design_for(&city, true), FxHashMap::<_, u32>::default());
    for layout in tiles(&city).map(|key| layout(&city, key, &design)) {
        for landmark in &layout.landmarks {
            let (anchor, is_common) = (landmark.found.anchor(), landmark.found.species().is_common());
            let is_on_a_bank = layout.fixed.banks.bank.has(anchor);
            assert_eq!(landmark.is_whole, !(landmark.found.species().is_usual() && is_on_a_bank));
            assert!(!(is_common && layout.fixed.banks.deep.has(anchor)));
            assert!(!landmark.is_whole || landmark.lots().all(|lot| layout.spread_at(lot).is_none()));
            *counts.entry((is_common, is_on_a_bank)).or_default() += 1;
        }
    }
    assert!(counts.len() == 4 && counts[&(true, true)] > counts[&(true, false)], "{counts:?}");
}

#[test]
fn a_landmark_that_is_hit_is_houses_again() {
    let cells = [(0, 0), (1, 0), (0, 1), (1, 1), (-20, -23), (-19, -22), (-21, -21), (-20, -21), (-19, -21)];
    let mut city = city_of(cells, "", 60);
    let codes = |city: &Snapshot| {
        drawn(city, &design_for(city, false)).into_values().map(|(code, _)| code).collect::<FxHashSet<_>>()
    };
    assert_eq!(codes(&city.snapshot()), ["xs4_33", "xq4_153"].into_iter().collect());
    while city.world.lots([(0, 0), (1, 0), (0, 1), (1, 1)].into_iter()).all(|(.., lot)| lot.alive) {
        city.world.advance_to(city.generation() + 1).unwrap();
    }
    assert!(codes(&city.snapshot()).is_empty() && city.world.population() > 0);
}

#[test]
fn at_rest_each_cell_of_a_spaceship_has_an_orange_sail_on_its_lot() {
    for template in restless_templates().iter().filter(|template| template.cycle.species == Species::Spaceship) {
        let city = city_of(template.cycle.phases[template.phase].cells(), "", template.phase as u64 * 4).snapshot();
        let solids = all(&city, |key| buildings(&city, key, &design_for(&city, false)));
        let is_sail = |solid: &Solid| solid.shape == Shape::Sail && solid.lod == Lod::Mass;
        let mut sails: Lots = solids.iter().filter(|(_, solid)| is_sail(solid)).map(|(lot, _)| *lot).collect();
        sails.sort_by_key(|(x, y)| (*y, *x));
        assert_eq!(sails, city.buildings().map(|cell| (cell.x, cell.y)).collect::<Lots>());
        assert!(
            solids
                .iter()
                .all(|(_, solid)| !is_sail(solid) || solid.pose.centre.length() < 0.4 && solid.colour[0] > 230)
        );
        assert!(!solids.iter().any(|(_, solid)| solid.material == Material::Tiles));
    }
}

#[test]
fn under_way_a_convoy_moves_evenly_and_joins_up_from_tile_to_tile() {
    for (template, step) in
        restless_templates().iter().filter(|template| template.phase == 0).zip([1, 2, 3, 7].into_iter().cycle())
    {
        let cycle = template.cycle;
        if cycle.species != Species::Spaceship {
            continue;
        }
        let velocity = Vec2::new(cycle.shift.0 as f32, cycle.shift.1 as f32) / 4.0;
        for keeps_formation in [true, false] {
            let start = cycle.phases[0].clone().moved((-5 * cycle.shift.0, -5 * cycle.shift.1));
            let (mut city, mut arrived) = (city_of(start.cells(), "", 4), None);
            while city.generation() < 44 {
                let from = city.snapshot();
                city.world.advance_to(from.generation() + step).unwrap();
                let (to, design) =
                    (city.snapshot(), Design { steady_blinkers: keeps_formation, ..design_for(&from, false) });
                let mut hulls = Vec::new();
                for key in from.plan.grid.tiles_in(Rect::centred(2, 2)) {
                    let (square, voyages) = (
                        from.plan.grid.tile_square(key),
                        layout(&from, key, &design).voyages(&layout(&to, key, &design), &design, Lod::Trim),
                    );
                    let place = |solid: Solid| {
                        let lot = Vec2::new(square.x as f32, square.y as f32) + Vec2::from(solid.lot.map(f32::from));
                        (solid.pose.half_size.x > 0.0).then_some(lot + solid.pose.centre)
                    };
                    assert!(layout(&to, key, &design).solids_ashore(&ALL_LOTS, &design, Lod::Trim).is_empty());
                    hulls.extend(
                        voyages.into_iter().filter(|[_, to]| to.shape == Shape::Hull).map(|ends| ends.map(place)),
                    );
                }
                let [left, reached] = [0, 1].map(|end| {
                    let mut places: Vec<_> = hulls
                        .iter()
                        .filter_map(|ends| Some((ends[end]? * 4.0).round().as_ivec2().to_array()))
                        .collect();
                    places.sort();
                    places
                });
                assert!(arrived.replace(reached.clone()).is_none_or(|arrived| arrived == left), "{}", cycle.apgcode);
                if keeps_formation {
                    assert_eq!(hulls.len() as u64, cycle.phases[0].population());
                    assert!(
                        hulls
                            .iter()
                            .all(|[from, to]| (to.unwrap() - from.unwrap()).abs_diff_eq(velocity * step as f32, 1e-4))
                    );
                } else {
                    let mut cells: Vec<_> = to.buildings().map(|cell| [cell.x as i32 * 4, cell.y as i32 * 4]).collect();
                    cells.sort();
                    assert_eq!(reached, cells);
                }
            }
        }
    }
}

#[test]
fn the_land_gives_way_ahead_of_a_convoy() {
    let blocks = [(8, 12), (13, 7)].into_iter().flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
    let glider = [(-89, -90), (-88, -89), (-90, -88), (-89, -88), (-88, -88)];
    let mut city = city_of(blocks.chain(glider), "", 300);
    assert!(land(&city.snapshot()).contains(&(11, 11)));
    city.world.advance_to(372).unwrap();
    let later = city.snapshot();
    assert!(later.cells.lot(5, 5).alive && !land(&later).contains(&(11, 11)) && land(&later).contains(&(8, 12)));
}
