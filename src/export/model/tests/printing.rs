use std::collections::{HashMap, HashSet};

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use proptest::prelude::*;

use super::{bytes_of, city};
use crate::{
    export::model::{ModelFormat, ModelLimits, plot::ModelArea, relief::HeightField},
    failure::Cancel,
    life::tests::seeded,
};

fn triangles(stl: &[u8]) -> Vec<[DVec3; 3]> {
    assert_eq!(stl.len(), 84 + 50 * bytemuck::pod_read_unaligned::<u32>(&stl[80..84]) as usize);
    let triangle = |bytes: &[u8]| {
        let [normal, corners @ ..] = bytemuck::pod_read_unaligned::<[Vec3; 4]>(&bytes[..48]).map(|v| v.as_dvec3());
        assert!(normal.dot(area(&corners).normalize()) > 0.99, "{normal} for {corners:?}");
        corners
    };
    stl[84..].chunks(50).map(triangle).collect()
}

fn area([first, second, third]: &[DVec3; 3]) -> DVec3 {
    (second - first).cross(third - first) / 2.0
}

fn volume(triangles: &[[DVec3; 3]]) -> f64 {
    triangles.iter().map(|corners| corners[0].dot(area(corners)) / 3.0).sum()
}

/// Corners are known only by where they are, as a slicer knows them.
fn assert_is_one_closed_solid(triangles: &[[DVec3; 3]]) {
    let (mut numbers, mut next_round) = (HashMap::new(), HashMap::new());
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| {
            let count = numbers.len();
            *numbers.entry(corner.to_array().map(f64::to_bits)).or_insert(count)
        });
        for (edge, opposite) in [((a, b), c), ((b, c), a), ((c, a), b)] {
            assert!(next_round.insert(edge, opposite).is_none(), "two faces run one way along an edge of {corners:?}");
        }
    }
    assert!(next_round.keys().all(|(from, to)| next_round.contains_key(&(*to, *from))), "an edge has one face");
    let first = *next_round.keys().next().unwrap();
    let (mut reached, mut waiting) = (HashSet::from([first]), vec![first]);
    while let Some((from, to)) = waiting.pop() {
        waiting.extend([(to, from), (to, next_round[&(from, to)])].into_iter().filter(|edge| reached.insert(*edge)));
    }
    assert_eq!(reached.len(), next_round.len(), "it is in pieces");
    assert_eq!(numbers.len() + triangles.len(), next_round.len() / 2 + 2, "it has a hole, or is pinched at a corner");
    assert!(volume(triangles) > 0.0, "it is inside out");
}

/// The top of the solid over a point.
fn height_at(triangles: &[[DVec3; 3]], point: DVec2) -> f64 {
    let over = triangles.iter().filter(|corners| area(corners).z > 0.0).find(|corners| {
        (0..3).all(|side| (corners[(side + 1) % 3] - corners[side]).xy().perp_dot(point - corners[side].xy()) >= 0.0)
    });
    let (corner, normal) = over.map(|corners| (corners[0], area(corners))).unwrap();
    corner.z - normal.xy().dot(point - corner.xy()) / normal.z
}

const KINDS: [&str; 8] = [
    "",
    // These keep every checkerboard and diagonal of a soup.
    "rule=frozen",
    "rule=frozen hide=facades,ground-history",
    "terrain=island max-slope=50",
    "terrain=hills sprawl=9 border=wrap",
    "sprawl=5",
    "growth=linear",
    "growth=linear ground=fields rule=frozen",
];

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_print_is_one_closed_solid_with_no_overhang_and_nothing_thin(
        kind in prop::sample::select(&KINDS[..]),
        (seed, skip, size) in (0..1000, prop::sample::select(&[0, 1, 5, 20, 61, 400][..]), 24..32),
        print_size in 22.0..45.0f64,
        region in prop::option::of((-9..0, -9..0, 6..22, 6..22)),
    ) {
        let region = region.map_or(String::new(), |(x, y, width, height)| format!("region={x},{y},{width},{height}"));
        let city = city(&format!("seed={seed} size={size} density=0.4 skip={skip} print-size={print_size} {kind} {region}"));
        let plot = ModelArea::new(&city.0, &city.1, Some(print_size), ModelLimits::COMMAND);
        prop_assume!(plot.is_ok());
        let triangles = triangles(&bytes_of(ModelFormat::Stl, &city));
        assert_is_one_closed_solid(&triangles);
        let is_held_up = |corners: &[DVec3; 3]| area(corners).z >= 0.0 || corners.iter().all(|corner| corner.z == 0.0);
        prop_assert!(triangles.iter().all(is_held_up));
        let corners = || triangles.as_flattened().iter().copied();
        prop_assert!((corners().fold(DVec3::ZERO, DVec3::max).xy().max_element() - print_size).abs() < 1e-3);
        prop_assert!(corners().all(|corner| corner.min_element() >= 0.0 && (corner.z == 0.0 || corner.z > 1.999)));

        let HeightField { width, depth, spacing, heights, .. } = HeightField::new(&plot.unwrap(), print_size, &Cancel::default()).unwrap();
        let steps = (0.4 / spacing - 1e-4).ceil() as usize;
        let mut borne = vec![0f32; heights.len()];
        for (left, top) in (0..depth - steps).flat_map(|top| (0..width - steps).map(move |left| (left, top))) {
            let square = || (top..=top + steps).flat_map(|row| row * width + left..=row * width + left + steps);
            let level = square().map(|at| heights[at]).fold(f32::MAX, f32::min);
            square().for_each(|at| borne[at] = borne[at].max(level));
        }
        prop_assert!(borne == heights, "something is thinner than the nozzle");
        // Fewer triangles must make the same solid.
        let mean = f64::from(heights.iter().sum::<f32>()) / heights.len() as f64;
        let base = f64::from(spacing).powi(2) * ((width - 1) * (depth - 1)) as f64;
        prop_assert!((volume(&triangles) / base / mean - 1.0).abs() < 0.02);
    }
}

#[test]
fn each_cell_stands_in_its_place_with_north_up_and_diagonal_neighbours_stay_apart() {
    for (lot, options) in [(4.0, "print-size=24"), (2.0, "print-size=12")] {
        let city =
            city(&format!("glider rule=frozen skip=9 growth=linear hide=ground-history region=-1,-2,6,6 {options}"));
        let triangles = triangles(&bytes_of(ModelFormat::Stl, &city));
        let height = |x: f64, y: f64| height_at(&triangles, DVec2::new(x + 1.0, 4.0 - y) * lot) - 2.0;
        for (x, y) in (-1..5).flat_map(|x| (-2..4).map(move |y| (x, y))) {
            let expected = city.0.building(x, y).map_or(0.0, |building| building.height * lot);
            assert!((height(x as f64 + 0.5, y as f64 + 0.5) - expected).abs() < 0.03, "{options}: {x}, {y}");
        }
        assert!(city.0.building(1, 0).and(city.0.building(2, 1)).is_some() && height(2.0, 1.0) < 0.03);
    }
}

#[test]
fn at_the_least_scale_every_cottage_still_rises_from_the_water() {
    let city = city("size=20 density=0.1 print-size=12 region=-15,-15,30,30");
    let triangles = triangles(&bytes_of(ModelFormat::Stl, &city));
    let middle = |x: i64, y: i64| DVec2::new(x as f64 + 15.5, 14.5 - y as f64) * 0.4;
    assert!(city.0.cells.population() > 20 && (height_at(&triangles, middle(-14, -14)) - 2.0).abs() < 1e-6);
    assert!(city.0.buildings().all(|building| height_at(&triangles, middle(building.x, building.y)) > 3.0));
}
