//! The land of a style that has hills.

use super::{changes::check_buildings_and_islands, *};
use crate::scenery::contours::TERRACE;

fn hilly(settlement: Settlement) -> Design<'static> {
    let style = STYLES.into_iter().find(|style| style.hills.is_some()).unwrap();
    Design { style, settlement, has_landmarks: true, ..design(Ground::Lagoon) }
}

/// The height of the ground at the middle of each lot that has any.
fn ground(city: &Snapshot, design: &Design) -> FxHashMap<(i64, i64), f32> {
    let mut heights = FxHashMap::<_, f32>::default();
    let land = all(city, |key| standing(city, &lay_out(city, key, design).solids(&ALL_LOTS, false, false)));
    for placed in land.iter().filter(|(_, solid)| solid.material == Material::Scrub && solid.shape == Shape::Sheet) {
        for lot in settlements::covered(placed) {
            heights.entry(lot).and_modify(|top| *top = top.max(placed.1.pose.top)).or_insert(placed.1.pose.top);
        }
    }
    heights
}

#[test]
fn a_hill_buries_no_cell_and_rises_by_one_terrace_from_lot_to_lot() {
    for (options, settlement, least_summit) in [
        ("size=200 seed=7 skip=3000", Settlement::Banks, 6.0),
        ("size=200 seed=8 skip=333", Settlement::Banks, 3.0),
        ("size=150 seed=9 border=infinite skip=900", Settlement::Banks, 3.0),
        ("acorn skip=2000", Settlement::Lots, 1.0),
    ] {
        let (city, design) = (simulate(options).snapshot(), hilly(settlement));
        let heights = ground(&city, &design);
        let height = |lot| heights.get(&lot).copied().unwrap_or(0.0);
        assert!(heights.values().any(|top| *top > (least_summit - 0.5) * TERRACE), "{options}");
        for (&(x, y), top) in &heights {
            let lowest = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(height).into_iter().fold(*top, f32::min);
            assert!(top - lowest < 1.5 * TERRACE, "{options}: a cliff at {x}, {y}");
        }
        let (mut feet, mut tops) = (FxHashMap::<_, f32>::default(), FxHashMap::<_, f32>::default());
        for (lot, solid) in all(&city, |key| buildings(&city, key, &design)) {
            if solid.is_tangible() {
                feet.entry(lot).and_modify(|foot| *foot = foot.min(solid.pose.bottom)).or_insert(solid.pose.bottom);
                tops.entry(lot).and_modify(|top| *top = top.max(solid.pose.top)).or_insert(solid.pose.top);
            }
        }
        for lot in city.buildings().map(|building| (building.x, building.y)) {
            assert!(tops[&lot] > height(lot) + 0.15, "{options}: {lot:?} is buried");
            assert!(feet[&lot] <= height(lot), "{options}: {lot:?} floats");
        }
    }
}

#[test]
fn hills_and_their_houses_differ_only_where_they_say() {
    check_buildings_and_islands(&[""], &hilly(Settlement::Banks));
}
