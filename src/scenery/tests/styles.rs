//! What tells styles apart, and zones within them.

use super::*;
use crate::view::{PALETTES, Palette};

fn gap(one: Colour, other: Colour) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| u32::from(one.abs_diff(other))).sum()
}

#[test]
fn each_style_has_its_own_shapes_and_not_only_its_own_colours() {
    for options in [
        "size=120 seed=7 skip=900",
        "size=60 seed=2 sprawl=20 skip=150",
        "glider",
        "beehive skip=600",
        "blinker skip=600",
    ] {
        let city = simulate(options).snapshot();
        let shapes = STYLES.map(|style| {
            let settlement = Settlement::of(&city.plan, Ground::Lagoon, true);
            let design = Design { style, settlement, has_landmarks: true, ..design(Ground::Lagoon) };
            let masses = all(&city, |key| buildings(&city, key, &design))
                .into_iter()
                .filter(|(_, solid)| solid.lod == Lod::Mass);
            masses.map(|(lot, solid)| format!("{lot:?} {:?} {:?}", solid.shape, solid.pose)).collect::<FxHashSet<_>>()
        });
        for (one, other) in [(0, 1), (0, 2), (1, 2)] {
            let shared = shapes[one].intersection(&shapes[other]).count();
            assert!(
                shared * 3 < shapes[one].len().max(shapes[other].len()) * 2,
                "{options}: {one} and {other}: {shared}"
            );
        }
    }
}

#[test]
fn in_each_style_the_zones_differ_and_a_palette_shows_on_every_building() {
    let city = simulate("size=100 seed=7 skip=500").snapshot();
    for style in STYLES {
        let [homes, shops, works] =
            Zone::ALL.map(|zone| Palette::ByZone(style.zone_colours).paint(style, zone, 99).from_afar);
        assert!(gap(homes, shops).min(gap(homes, works)).min(gap(shops, works)) > 55, "{style:?}");
        let [own, other] = [Palette::ByZone(style.zone_colours), PALETTES[5].2.clone()].map(|palette| {
            let paint = |zone, age| palette.paint(style, zone, age);
            let design = Design { style, paint: &paint, ..design(Ground::Lagoon) };
            all(&city, |key| buildings(&city, key, &design))
        });
        let is_repainted = |((_, one), (_, other)): &(&(_, Solid), &(_, Solid))| {
            gap(one.colour, other.colour) + gap(one.accent, other.accent) > 20
        };
        let repainted: FxHashSet<_> = own.iter().zip(&other).filter(is_repainted).map(|((lot, _), _)| lot).collect();
        assert_eq!(repainted.len() as u64, city.cells.population(), "{style:?}");
    }
}

#[test]
fn in_each_style_every_boat_of_a_convoy_has_an_orange_sail_and_no_building_outgrows_its_cell() {
    let (glider, soup) = (simulate("glider").snapshot(), simulate("size=150 seed=7 skip=600").snapshot());
    for style in STYLES {
        let convoy = Design { style, has_landmarks: true, ..design(Ground::Lagoon) };
        let is_orange = |[red, green, blue]: Colour| red > 180 && (70..150).contains(&green) && blue < 30;
        let sails = all(&glider, |key| buildings(&glider, key, &convoy));
        assert_eq!(sails.iter().filter(|(_, solid)| solid.shape == Shape::Sail && is_orange(solid.colour)).count(), 5);

        let design = Design { style, ..design(Ground::Lagoon) };
        let from_their_floors = |key| {
            let layout = Buildings::new(Buildings::neighbourhood(&soup, key, &design), &design, None);
            let floor = |solid: &Solid| layout.floor((solid.lot[0].into(), solid.lot[1].into()));
            let lowered = |solid: Solid| solid.posed(Pose { top: solid.pose.top - floor(&solid), ..solid.pose });
            buildings(&soup, key, &design).into_iter().map(lowered).collect()
        };
        for ((x, y), solid) in all(&soup, from_their_floors) {
            let height = soup.building(x, y).unwrap().height as f32;
            assert!(
                solid.pose.top < height + 0.16 || solid.motion == Motion::Turning,
                "{style:?}: {height}: {solid:?}"
            );
        }
    }
}
