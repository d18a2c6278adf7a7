//! What lets scenery be kept from one generation to the next.

use super::*;
use crate::life::count_lots;

fn by_age(_: Zone, age: u64) -> Paint {
    Paint { wall: [age.max(1).ilog2().min(8) as u8 * 30, 100, 100], ..PAINT }
}

fn on_lots(pieces: &[AnimatedSolid], lots: &Plane) -> Vec<AnimatedSolid> {
    pieces
        .iter()
        .filter(|piece| lots[usize::from(piece.solid.lot[1])] >> piece.solid.lot[0] & 1 == 1)
        .copied()
        .collect()
}

/// Holds two layouts of each tile to their differences, over short and long steps of several cities.
fn check<Layout>(
    cities: &[&str],
    lay_out: impl Fn(&Snapshot, TileKey) -> Layout,
    differences: impl Fn(&Layout, &Layout) -> Plane,
    pieces: impl Fn(&Layout, &Plane) -> Vec<AnimatedSolid>,
) {
    let (mut kept, mut redone) = (0, 0);
    for options in cities {
        let mut city = simulate(&format!("size=150 seed=11 {options}"));
        let mut before = city.snapshot();
        for step in [1, 14, 1, 2, 6, 40, 1, 24, 300, 1, 6, 24, 900, 1, 24, 3000, 6, 300] {
            city.world.advance_to(before.generation() + step).unwrap();
            let after = city.snapshot();
            for key in [(1, 1), (0, 1), (2, 2), (1, -1)].map(|(x, y)| TileKey { x, y }) {
                let layouts = [&before, &after].map(|city| lay_out(city, key));
                let changed = differences(&layouts[0], &layouts[1]);
                let [old, new] = layouts.each_ref().map(|layout| pieces(layout, &ALL_LOTS));
                let (rest, place) =
                    (changed.map(|lots| !lots), format!("{options}: {key:?} at {}", after.generation()));
                assert!(on_lots(&old, &rest) == on_lots(&new, &rest), "{place}");
                assert!(pieces(&layouts[1], &changed) == on_lots(&new, &changed), "{place}");
                (kept, redone) = (kept + count_lots(&rest), redone + count_lots(&changed));
            }
            before = after;
        }
    }
    assert!(kept > 2 * redone && redone > 0, "{kept} lots were kept, and {redone} were not");
}

pub(super) fn check_buildings_and_islands(cities: &[&str], design: &Design) {
    check(
        cities,
        |city, key| Buildings::new(Buildings::neighbourhood(city, key, design), design, None),
        Buildings::differences,
        |buildings, lots| buildings.solids(lots, design, Lod::Trim),
    );
    let islands = |city: &Snapshot, key| lay_out(city, key, design);
    check(cities, islands, Islands::differences, |islands, lots| islands.solids(lots, true, true));
}

#[test]
fn buildings_differ_only_where_they_say() {
    let aging = Design { has_landmarks: true, paint: &by_age, final_paint: 256, ..design(Ground::Lagoon) };
    for design in [aging, design(Ground::Fields)] {
        check(
            &["", "sprawl=3", "terrain=hills sprawl=9", "growth=linear"],
            |city, key| {
                let design = Design { steady_blinkers: city.generation() % 3 == 0, ..design };
                Buildings::new(Buildings::neighbourhood(city, key, &design), &design, None)
            },
            Buildings::differences,
            |buildings, lots| buildings.solids(lots, &design, Lod::Trim),
        );
    }
}

#[test]
fn houses_on_banks_and_blocks_differ_only_where_they_say() {
    for (cities, settlement) in
        [(["", "border=infinite"], Settlement::Banks), (["sprawl=3", "rule=B3/S12345"], Settlement::Blocks)]
    {
        let design =
            Design { settlement, has_landmarks: true, paint: &by_age, final_paint: 256, ..design(Ground::Lagoon) };
        check_buildings_and_islands(&cities, &design);
    }
}

#[test]
fn islands_differ_only_where_they_say() {
    let cities = ["", "border=infinite density=0.4", "sprawl=1", "sprawl=30"];
    check(&cities, islands, Islands::differences, |islands, lots| islands.solids(lots, true, true));
}

#[test]
fn woods_differ_only_where_they_say() {
    let woods = |city: &Snapshot, key| Woods::new(Woods::neighbourhood(city, key), Ground::Fields, None);
    check(&["", "terrain=hills"], woods, Woods::differences, |woods, lots| woods.solids(lots, STYLES[0], Lod::Trim));
}

#[test]
fn the_pieces_of_a_settled_tile_give_each_building_its_height_at_any_later_time() {
    for growth in ["skyline", "linear"] {
        let mut city = simulate(&format!("size=50 seed=3 skip=3000 growth={growth}"));
        let (design, key, first) = (design(Ground::Lagoon), TileKey { x: 0, y: 0 }, city.snapshot());
        let neighbourhood = Buildings::neighbourhood(&first, key, &design);
        let pieces = Buildings::new(neighbourhood.clone(), &design, None).solids(&ALL_LOTS, &design, Lod::Trim);
        for generation in [3001, 3500, 100_000] {
            city.world.advance_to(generation).unwrap();
            let later = city.snapshot();
            assert!(Buildings::neighbourhood(&later, key, &design) == neighbourhood && later.cells.population() > 20);
            let (solids, square) = (standing(&later, &pieces), later.cells.grid.tile_square(key));
            for building in later.buildings() {
                let lot = [building.x - square.x, building.y - square.y].map(|place| place as u8);
                let top =
                    solids.iter().filter(|solid| solid.lot == lot).map(|solid| solid.pose.top).fold(0.0, f32::max);
                // A building that overlaps others is up to a tenth of a lot lower, so that twins don't flicker.
                let slack = building.height * 1e-5 + if building.width > 1.0 { 0.1 } else { 0.0 };
                assert!((f64::from(top) - building.height).abs() <= slack, "{building:?} is drawn {top} high");
            }
        }
    }
}
