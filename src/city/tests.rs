use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::heights::{HeightEncoding, HeightmapFile};
use crate::life::{Border, Grid, Lot, Rect, Rule, World, count_lots, tests::seeded};

fn land(relief: Relief, grid: Grid, seed: u64) -> Land {
    Land::new(relief, grid, seed, DEFAULT_SEA_LEVEL, DEFAULT_MAX_SLOPE)
}

fn flat_plan(seed: u64, growth: Growth, zoning: Zoning) -> Plan {
    let grid = Grid::new(Border::Wrap, (300, 300));
    Plan::new(grid, seed, growth, zoning, land(Relief::Flat, grid, seed), Crowding::Scattered, true)
}

fn aged(plan: &Plan, x: i64, age: u64) -> Building {
    plan.building(x, 3 * x, Lot::born(7), 7 + age)
}

fn settled(seed: u64, zoning: Zoning) -> Snapshot {
    let plan = flat_plan(seed, Growth::Skyline, zoning);
    let mut world = World::new(plan.grid, Rule::LIFE, None, 0);
    Soup::new(plan.grid, seed, 1.0, 0.5).for_each(|tiles| world.sow(&tiles).unwrap());
    world.advance_to(3000).unwrap();
    Snapshot { plan: Arc::new(plan), cells: Arc::new(world.freeze()) }
}

pub(crate) fn png(width: u32, height: u32, colour: png::ColorType, depth: png::BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

#[test]
fn the_sown_area_is_centred_and_rounded_half_up() {
    let area = |size, fraction| Soup::area(Grid::new(Border::Dead, size), fraction);
    assert_eq!(area((300, 101), 0.25), Rect::new(-75, -25, 150, 51));
    assert_eq!(area((5, 45), 0.49), Rect::new(-2, -16, 4, 32));
    assert_eq!(area((7, 7), 0.0), Rect::new(0, 0, 0, 0));
}

#[test]
fn linear_growth_never_stops() {
    let plan = flat_plan(1, Growth::Linear, Zoning::Classic);
    let old = aged(&plan, 0, 1000);
    assert!((old.height - 400.4).abs() < 1e-9 && (old.width - 50.4).abs() < 1e-9);
}

#[test]
fn skyline_growth_starts_with_a_cottage_never_shrinks_and_leaves_a_street() {
    let (skyline, linear) =
        (flat_plan(1, Growth::Skyline, Zoning::Districts), flat_plan(1, Growth::Linear, Zoning::Districts));
    let crowded = Plan::new(
        skyline.grid,
        1,
        Growth::Skyline,
        Zoning::Districts,
        land(Relief::Flat, skyline.grid, 1),
        Crowding::Sprawling,
        true,
    );
    for (skyline, x) in [&skyline, &crowded].into_iter().flat_map(|plan| (0..300).map(move |x| (plan, x))) {
        assert_eq!(aged(skyline, x, 0), aged(&linear, x, 0));
        assert_eq!(aged(skyline, x, 0).zone, Zone::Residential);
        assert!((0..=3).all(|age| aged(skyline, x, age).width == aged(&linear, x, age).width));
        assert!(aged(skyline, x, 3).height < 0.71 && aged(skyline, x, 1 << 40).height <= SKYLINE_TOP);
        for age in (1..300).chain([1 << 40]) {
            let (before, after) = (aged(skyline, x, age), aged(skyline, x, age + 1));
            assert_eq!(before.zone, after.zone);
            assert!((0.0..0.4001).contains(&(after.height - before.height)));
            assert!((0.0..0.0501).contains(&(after.width - before.width)) && after.width <= course::SKYLINE_WIDTH);
        }
    }
}

/// How much more often surviving neighbours share a zone than survivors far apart.
fn coherence(city: &Snapshot) -> f64 {
    let survivors: Vec<Building> = city.buildings().filter(|building| building.age > 0).collect();
    let share = |pairs: Vec<(Zone, Zone)>| pairs.iter().filter(|(a, b)| a == b).count() as f64 / pairs.len() as f64;
    let near = survivors.iter().filter_map(|a| Some((a.zone, city.building(a.x + 1, a.y).filter(|b| b.age > 0)?.zone)));
    let far = survivors.iter().zip(&survivors[survivors.len() / 2..]).map(|(a, b)| (a.zone, b.zone));
    share(near.collect()) - share(far.collect())
}

#[test]
fn districts_are_coherent_and_classic_zones_are_not() {
    for seed in 0..6 {
        let (districts, classic) = (settled(seed, Zoning::Districts), settled(seed, Zoning::Classic));
        assert!(coherence(&districts) >= 0.2, "seed {seed}: {}", coherence(&districts));
        assert!(coherence(&classic).abs() < 0.08, "seed {seed}: {}", coherence(&classic));
        assert!(classic.buildings().all(|building| (building.age == 0) == (building.zone == Zone::Residential)));

        let mean_height = |zone| {
            let heights: Vec<f64> =
                districts.buildings().filter(|b| b.zone == zone && b.age > 100).map(|b| b.height).collect();
            assert!(heights.len() > 100);
            heights.iter().sum::<f64>() / heights.len() as f64
        };
        let [homes, offices, works] = Zone::ALL.map(mean_height);
        assert!(offices > 2.0 * homes && homes > works);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn most_built_in_land_is_open_but_not_all(seed: u64, is_island: bool, size in (24..260u32, 24..260u32), wraps: bool) {
        let grid = Grid::new(if wraps { Border::Wrap } else { Border::Dead }, size);
        let land = land(if is_island { Relief::Island } else { Relief::Hills }, grid, seed);
        let open: u64 = grid.tiles_in(grid.area()).map(|key| count_lots(&land.open_lots(grid.tile_lots(key).unwrap()))).sum();
        let share = open as f64 / f64::from(size.0 * size.1);
        prop_assert!((0.40..=0.85).contains(&share), "{share}");
    }
}

#[test]
fn hills_join_up_on_a_torus() {
    let land = land(Relief::Hills, Grid::new(Border::Wrap, (301, 170)), 5);
    let step = |x: i64| (-85..85).map(|y| (land.height(x, y) - land.height(x + 1, y)).abs()).sum::<f64>();
    assert!((-400..400).all(|x| land.height(x, x) == land.height(x + 301, x - 170)));
    assert!(step(-1) < 1.5 * step(-2).max(step(0)) && step(150) < 1.5 * step(149).max(step(151)));
}

fn heightmap(png: &[u8], range: Option<HeightRange>) -> Heightmap {
    let heights = HeightmapFile::named("map.png", png.into()).read(HeightEncoding::Auto, u64::MAX).unwrap();
    Heightmap::new(heights, range).unwrap()
}

#[test]
fn a_heightmap_is_north_up_floods_black_and_reads_alike_in_every_form() {
    use png::{BitDepth::*, ColorType::*};
    let grid = Grid::new(Border::Dead, (100, 100));
    let forms = [
        png(1, 2, Grayscale, Eight, &[0, 128]),
        png(1, 2, Grayscale, Sixteen, &[0, 0, 128, 128]),
        png(1, 2, Rgba, Eight, &[0, 0, 0, 255, 128, 128, 128, 255]),
    ];
    for form in forms {
        let land = land(Relief::Map(heightmap(&form, None), None), grid, 0);
        assert!(!land.is_open(0, -50) && land.is_open(0, 49) && land.is_open(-50, 49));
        assert!((land.height(0, 49) - (128.0 / 255.0 - 0.2) * 100.0 / 12.0).abs() < 1e-3);
    }
}

#[test]
fn the_slope_limit_is_in_degrees() {
    // A ramp that climbs 8 lots over 96.
    let ramp: Vec<u8> = (0..96u32).flat_map(|x| ((x * 65535 / 96) as u16).to_be_bytes()).collect();
    let ramp = png(96, 1, png::ColorType::Grayscale, png::BitDepth::Sixteen, &ramp);
    let is_open = |degrees| {
        Land::new(Relief::Map(heightmap(&ramp, None), None), Grid::new(Border::Dead, (96, 9)), 0, 0.0, degrees)
            .is_open(0, 0)
    };
    assert!(is_open(4.8) && !is_open(4.7) && is_open(90.0));
}

#[test]
fn the_search_for_open_land_goes_in_slices_and_misses_no_islet() {
    let mut pixels = vec![0; 200 * 200];
    (100..105).for_each(|y| pixels[y * 200 + 100..][..5].fill(128));
    let map = |pixels: &[u8]| {
        let picture = png(200, 200, png::ColorType::Grayscale, png::BitDepth::Eight, pixels);
        land(Relief::Map(heightmap(&picture, None), None), Grid::new(Border::Dead, (200, 200)), 1)
    };
    let answers = |land: Land| {
        let mut search = land.search_for_open_lots(1);
        [(); 3].map(|()| search(&land))
    };
    assert_eq!(answers(map(&pixels))[..2], [None, Some(true)]);
    assert_eq!(answers(map(&[0; 200 * 200])), [None, None, Some(false)]);
}

#[test]
fn transitions_never_jump_keep_their_pace_and_come_to_rest_on_the_newest_generation() {
    let mut city = crate::sim::tests::simulate("size=20 seed=1");
    let mut transitions = Transitions::new(city.snapshot(), 0.2);
    let (mut newest, mut last, mut count) = (city.snapshot(), transitions.current().clone(), 0);
    for frame in 1..=150 {
        if frame <= 120 {
            city.world.advance_to(frame * 7).unwrap();
            newest = city.snapshot();
        }
        transitions.advance(frame as f64 / 60.0, 1.0 / 60.0, &newest);
        let now = transitions.current().clone();
        if !now.to.is(&last.to) {
            assert!(now.from.as_ref().unwrap().0.is(&last.to) && last.part() > 0.9 && now.part() < 0.1);
            count += 1;
        }
        last = now;
    }
    assert!((10..=11).contains(&count) && last.from.is_none() && last.to.is(&newest), "{count}");
}

#[test]
fn with_notice_each_transition_is_known_in_time_and_the_pace_is_kept() {
    for (frames_a_generation, seconds, least, lag) in [(1, 0.2, 28, 12), (1, 0.8, 7, 24), (30, 0.5, 11, 12)] {
        let mut city = crate::sim::tests::simulate("size=20 seed=1");
        let (mut newest, mut announced, mut count) = (city.snapshot(), Vec::<Transition>::new(), 0);
        let mut transitions = Transitions::new(newest.clone(), seconds);
        for frame in 1..=360 {
            if frame % frames_a_generation == 0 {
                city.world.advance_to(frame).unwrap();
                newest = city.snapshot();
            }
            let last = transitions.current().clone();
            transitions.advance_with_notice(frame as f64 / 60.0, 1.0 / 60.0, &newest);
            let now = transitions.current();
            count += u32::from(!now.has_same_ends(&last));
            if !now.has_same_ends(&last) && count > 1 {
                assert!(announced.iter().rev().take(6).all(|earlier| earlier.has_same_ends(now)), "frame {frame}");
                assert!(last.part() > 0.9 && now.part() < 0.1 && frame - now.to.generation() <= lag, "frame {frame}");
            }
            announced.push(transitions.upcoming());
        }
        assert!(count >= least, "{seconds}: {count}");
    }
}

#[test]
fn slow_frames_each_show_what_the_last_one_announced() {
    let mut city = crate::sim::tests::simulate("size=20 seed=1");
    let mut transitions = Transitions::new(city.snapshot(), 0.2);
    for frame in 1..=20 {
        city.world.advance_to(frame).unwrap();
        let announced = transitions.upcoming();
        transitions.advance_with_notice(frame as f64 / 3.0, 1.0 / 3.0, &city.snapshot());
        let now = transitions.current();
        assert!(frame == 1 || now.has_same_ends(&announced) && now.from.is_none() && now.to.generation() == frame - 1);
    }
}

/// Values from 236 to 1,076 of 65,535, rising eastward, with a ridge on every eighth row.
fn map_in_metres() -> Vec<u8> {
    let metres = (0..64u16).flat_map(|y| (0..64u16).map(move |x| 236 + x * 12 + if y % 8 == 0 { 84 } else { 0 }));
    png(
        64,
        64,
        png::ColorType::Grayscale,
        png::BitDepth::Sixteen,
        &metres.flat_map(u16::to_be_bytes).collect::<Vec<_>>(),
    )
}

#[test]
fn a_height_range_and_a_relief_say_how_high_a_map_is() {
    let heights = |range, relief| {
        let map = heightmap(&map_in_metres(), Some(range));
        assert_eq!(map.heights.values(), [236.0, 1076.0]);
        let land = Land::new(Relief::Map(map, relief), Grid::new(Border::Dead, (64, 64)), 0, 0.0, 25.0);
        [(-32, -31), (31, -32)].map(|(x, y)| (land.height(x, y) * 100.0).round() / 100.0)
    };
    assert_eq!(heights(HeightRange::Auto, Some(30.0)), [0.0, 30.0]);
    assert_eq!(heights(HeightRange::Auto, None), [0.0, 5.33]);
    assert_eq!(heights(HeightRange::Between(0.0, 2000.0), Some(100.0)), [11.8, 53.8]);
    assert_eq!(heights(HeightRange::Between(500.0, 600.0), Some(9.0)), [0.0, 9.0]);
}

#[test]
fn a_maps_edge_keeps_its_slopes_and_soon_goes_under_the_sea() {
    for sea_level in [0.0, 0.2] {
        let map = heightmap(&map_in_metres(), Some(HeightRange::Auto));
        let land = Land::new(Relief::Map(map, Some(8.0)), Grid::new(Border::Dead, (64, 64)), 0, sea_level, 25.0);
        for along in -32..32 {
            // Slopes at the edge, and so which lots are open, count the next lot out as level with the last.
            assert_eq!(
                [land.height(32, along), land.height(along, -33)],
                [land.height(31, along), land.height(along, -32)]
            );
            assert!(land.height(56, along) < -1.0 && land.height(along, 56) < -1.0, "{sea_level}, {along}");
        }
    }
}
