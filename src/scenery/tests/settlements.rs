//! The law of the picture where buildings leave their lots: on banks, and in blocks.

use glam::DVec3;

use super::*;

const CITIES: [(&str, Ground, Settlement); 6] = [
    ("seed=7 skip=3000", Ground::Lagoon, Settlement::Banks),
    ("size=200 seed=8 skip=333", Ground::Lagoon, Settlement::Banks),
    ("size=150 seed=9 border=infinite skip=900", Ground::Lagoon, Settlement::Banks),
    ("size=120 seed=2 sprawl=20 skip=150", Ground::Lagoon, Settlement::Blocks),
    ("size=90 seed=4 rule=B3/S12345 skip=200", Ground::Lagoon, Settlement::Blocks),
    ("size=90 seed=3 terrain=hills sprawl=20 skip=300", Ground::Fields, Settlement::Blocks),
];

type Placed = ((i64, i64), Solid);

fn design_for(city: &Snapshot, ground: Ground) -> Design<'static> {
    Design { settlement: Settlement::of(&city.plan, ground, true), ..design(ground) }
}

fn built(city: &Snapshot, design: &Design) -> Vec<Placed> {
    let mut solids = all(city, |key| buildings(city, key, design));
    solids.retain(|(_, solid)| !solid.material.is_mark());
    solids
}

/// The lots whose middles are under it.
pub(super) fn covered(((x, y), solid): &Placed) -> impl Iterator<Item = (i64, i64)> + use<> {
    let (pose, x, y) = (solid.pose, *x, *y);
    let (low, high) = ((pose.centre - pose.half_size).ceil(), (pose.centre + pose.half_size).floor());
    (low.y as i64..=high.y as i64)
        .flat_map(move |south| (low.x as i64..=high.x as i64).map(move |east| (x + east, y + south)))
}

fn roofed(solids: &[Placed]) -> FxHashSet<(i64, i64)> {
    let is_roof =
        |solid: &Solid| solid.turn == 0.0 && (solid.material == Material::Tiles || solid.material.has_windows());
    solids.iter().filter(|(_, solid)| is_roof(solid)).flat_map(covered).collect()
}

fn live(city: &Snapshot) -> FxHashSet<(i64, i64)> {
    city.buildings().map(|building| (building.x, building.y)).collect()
}

#[test]
fn each_live_cell_has_something_of_its_own_on_its_lot_and_each_building_has_a_live_cell() {
    for ((options, ground, settlement), style) in CITIES.into_iter().flat_map(|city| STYLES.map(|style| (city, style)))
    {
        let city = simulate(options).snapshot();
        let design = Design { style, has_landmarks: true, ..design_for(&city, ground) };
        assert_eq!(design.settlement, settlement, "{options}");
        let (solids, live) = (built(&city, &design), live(&city));
        let is_on_its_lot = |solid: &Solid| (solid.pose.centre.abs() - solid.pose.half_size).max_element() < 0.4;
        let at_home: FxHashSet<_> =
            solids.iter().filter(|(_, solid)| is_on_its_lot(solid)).map(|(lot, _)| *lot).collect();
        assert!(at_home == live, "{options}: {:?}", at_home.symmetric_difference(&live).next());
        for (lot, solid) in &solids {
            let reach = (solid.pose.centre.abs() + solid.pose.half_size).max_element();
            let height = f64::from(solid.pose.top) - city.plan.land.top();
            assert!(live.contains(lot) && reach < OVERHANG as f32 && height <= TALLEST, "{options}: {solid:?}");
            let is_sound = solid.pose.bottom <= solid.pose.top && solid.pose.half_size.min_element() > 0.0;
            assert!(is_sound, "{options}: {solid:?}");
        }
        // The dead lots of a block are courts.
        assert!(settlement == Settlement::Banks || roofed(&solids).is_subset(&live), "{options}");
    }
}

#[test]
fn without_geography_the_roofs_of_a_soup_stand_exactly_on_its_cells() {
    for (options, style) in
        ["seed=7 skip=3000", "size=150 seed=8 skip=61"].into_iter().flat_map(|city| STYLES.map(|style| (city, style)))
    {
        let city = simulate(options).snapshot();
        let design =
            Design { style, settlement: Settlement::of(&city.plan, Ground::Lagoon, false), ..design(Ground::Lagoon) };
        let solids = built(&city, &design);
        let under: FxHashSet<_> = solids.iter().filter(|(_, solid)| solid.turn == 0.0).flat_map(covered).collect();
        assert!(under == live(&city) && roofed(&solids).is_subset(&under), "{options}");
    }
}

#[test]
fn only_soups_leave_their_lots() {
    for options in ["gosper-gun skip=300", "acorn skip=300", "density=0", "size=50 growth=linear"] {
        assert_eq!(Settlement::of(&simulate(options).snapshot().plan, Ground::Lagoon, true), Settlement::Lots);
    }
}

#[test]
fn houses_that_spread_cover_no_other_cell_and_meet_only_at_their_walls() {
    for ((options, ..), style) in CITIES[..3].iter().flat_map(|city| STYLES.map(|style| (city, style))) {
        let city = simulate(options).snapshot();
        let (solids, live) = (built(&city, &Design { style, ..design_for(&city, Ground::Lagoon) }), live(&city));
        let (mut owners, mut spread) = (FxHashMap::default(), 0);
        // A blinker's wings are built into its tower.
        let is_lasting = |(x, y): &(i64, i64)| city.building(*x, *y).is_some_and(|one| one.age >= MATURE_AGE);
        let is_wall = |solid: &Solid| solid.material.has_windows() && solid.pose.bottom == 0.0 && solid.turn == 0.0;
        for (lot, solid) in solids.iter().filter(|(lot, solid)| is_wall(solid) && is_lasting(lot)) {
            for other in covered(&(*lot, *solid)).filter(|other| other != lot) {
                assert!(!live.contains(&other), "{options}: the house of {lot:?} covers {other:?}");
                spread += 1;
            }
            // In quarters of a lot, whose middles no shared wall passes through.
            let pose = Pose {
                centre: solid.pose.centre * 4.0 + 0.5,
                half_size: solid.pose.half_size * 4.0 - 0.2,
                ..solid.pose
            };
            for spot in covered(&((lot.0 * 4, lot.1 * 4), solid.posed(pose))) {
                assert_eq!(*owners.entry(spot).or_insert(*lot), *lot, "{options}");
            }
        }
        assert!(spread > 100, "{options}: {spread}");
    }
}

#[test]
fn land_and_roofs_grow_from_generation_100_to_3000() {
    for seed in [7, 1, 2] {
        let mut city = simulate(&format!("seed={seed}"));
        let shares = [100, 400, 1200, 3000].map(|generation| {
            city.world.advance_to(generation).unwrap();
            let city = city.snapshot();
            let land = |key| islands_of(Settlement::Banks, &city, key).chart.land.places(0).count();
            let lasting = |(lot, _): &Placed| city.building(lot.0, lot.1).is_some_and(|one| one.age >= MATURE_AGE);
            let houses: Vec<_> = built(&city, &design_for(&city, Ground::Lagoon)).into_iter().filter(lasting).collect();
            [tiles(&city).map(land).sum::<usize>(), roofed(&houses).len()].map(|lots| lots as f64 / 90_000.0)
        });
        let grows = |which: usize| shares.is_sorted_by_key(|share| share[which]);
        let ([first, .., last], note) = (shares, format!("seed {seed}: {shares:?}"));
        assert!(grows(0) && last[0] > 0.25 && last[0] > 3.0 * first[0], "{note}");
        assert!(grows(1) && last[1] > 0.08 && last[1] > 4.0 * first[1], "{note}");
    }
}

#[test]
fn neighbouring_tiles_agree_about_the_land_on_a_bank() {
    let city = simulate("seed=9 skip=1500").snapshot();
    let chart = |key| islands_of(Settlement::Banks, &city, key).chart;
    let own = |key| {
        let chart = chart(key);
        chart.land.places(0).map(|place| chart.neighbourhood.coordinates(place)).collect::<Vec<_>>()
    };
    let land: FxHashSet<_> = tiles(&city).flat_map(own).collect();
    for chart in [(1, 1), (2, 2), (3, 2)].map(|(x, y)| chart(TileKey { x, y })) {
        // As far as a bridge reaches.
        for place in (!Mask::EMPTY).places(12) {
            assert_eq!(chart.land.has(place), land.contains(&chart.neighbourhood.coordinates(place)), "{place:?}");
        }
    }
}

#[test]
fn a_line_of_sight_finds_the_cell_whose_roof_it_meets() {
    let mut picker = Picker::default();
    for (options, ground, settlement) in [CITIES[0], CITIES[3]] {
        let city = simulate(options).snapshot();
        let design = design_for(&city, ground);
        let mut pick = |(x, y): (i64, i64)| {
            let below = DVec3::new(x as f64 + 0.5, 0.0, y as f64 + 0.5);
            picker.pick(&city, &design, below.with_y(90.0), below).map(|building| (building.x, building.y))
        };
        let solids = built(&city, &design);
        let walls = solids.iter().filter(|(_, solid)| solid.material.has_windows() && solid.turn == 0.0);
        let elsewhere = walls.flat_map(|wall| {
            let inner = wall.1.posed(Pose { half_size: wall.1.pose.half_size - 0.2, ..wall.1.pose });
            covered(&(wall.0, inner)).filter(|lot| *lot != wall.0).map(|lot| (wall.0, lot))
        });
        let pointed: Vec<_> = elsewhere.step_by(37).take(60).collect();
        assert_eq!(pointed.len(), 60);
        for (owner, lot) in pointed {
            assert_eq!(pick(lot), Some(if settlement == Settlement::Banks { owner } else { lot }), "{options}");
        }
        assert_eq!(pick((5000, 0)), None);
    }
}
