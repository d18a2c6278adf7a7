//! What stands for dying cells.

use super::{changes::check_buildings_and_islands, *};

#[test]
fn each_dying_cell_has_a_roofless_ruin_on_its_lot_that_gets_lower_state_by_state() {
    for (ground, architecture) in [
        (Ground::Lagoon, Architecture::Full),
        (Ground::Fields, Architecture::Full),
        (Ground::Lagoon, Architecture::Simple),
    ] {
        let (mut city, design) =
            (simulate("size=70 seed=3 rule=B3/S23/C12 skip=5"), Design { architecture, ..design(ground) });
        let [before, after] = [5, 6].map(|generation| {
            city.world.advance_to(generation).unwrap();
            let (city, mut tops) = (city.snapshot(), FxHashMap::<_, f32>::default());
            for ((x, y), solid) in all(&city, |key| buildings(&city, key, &design)) {
                let lot = city.cells.lot(x, y);
                assert!(lot.alive || lot.ruin != 0 && solid.material != Material::Tiles, "{solid:?}");
                if lot.ruin != 0 && solid.lod == Lod::Mass {
                    assert!(solid.pose.centre.abs().max_element() < 0.5 && solid.pose.top > WATER_LEVEL, "{solid:?}");
                    tops.entry((x, y)).and_modify(|top| *top = top.max(solid.pose.top)).or_insert(solid.pose.top);
                }
            }
            assert_eq!(tops.len() as u64, city.cells.ruin_count());
            tops
        });
        assert!(before.len() > 500 && before.iter().all(|(lot, top)| after[lot] < *top));
    }
}

#[test]
fn ruins_and_the_land_round_them_differ_only_where_they_say() {
    check_buildings_and_islands(&["rule=B3/S23/C40"], &design(Ground::Lagoon));
}
