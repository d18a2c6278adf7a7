//! Holds leaps, skipped periods, tallies and the search for periods to plain stepping.

use std::{collections::BTreeSet, ops::ControlFlow};

use super::*;
use crate::life::leap::Leap;

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";
const PULSAR_SEED: &str = "obobo$o3bo$o3bo$o3bo$obobo";
const LIGHT_SHIP: &str = "bo2bo$o$o3bo$4o";

fn cells_of(rle: &str) -> Vec<(i64, i64)> {
    let (mut cells, mut place, mut count) = (Vec::new(), (0, 0), 0);
    for letter in rle.chars() {
        let run = count.max(1);
        count = letter.to_digit(10).map_or(0, |digit| count * 10 + i64::from(digit));
        cells.extend((0..run).filter(|_| letter == 'o').map(|east| (place.0 + east, place.1)));
        place = match letter {
            '$' => (0, place.1 + run),
            'b' | 'o' => (place.0 + run, place.1),
            _ => place,
        };
    }
    cells
}

fn travel(world: &mut World, generations: u64, engine: Engine) -> Result<(), PastLimit> {
    let mut fast_forward = FastForward::new(world, world.generation() + generations, engine);
    while world.generation() < fast_forward.target() {
        fast_forward.work(world)?;
    }
    Ok(())
}

/// All that can be read of it: each lot, and for each tile what decides how it is drawn.
fn seen(world: &mut World) -> impl PartialEq + use<> {
    let (frozen, now) = (world.freeze(), world.generation());
    assert!(frozen.records().all(|(_, record)| record.is_possible_at(now)));
    let tiles =
        frozen.records().filter(|(_, record)| record.extent.is_some() || now - record.version.last_stirred < HORIZON);
    let tiles = tiles.map(|(key, record)| {
        (key, record.cells, record.restless(now), record.earliest, (now - record.version.last_stirred).min(HORIZON))
    });
    (now, remembered(&frozen), tiles.collect::<Vec<_>>())
}

fn scattered(rng: &mut Xoshiro256PlusPlus, area: Rect, count: i64, now: u64) -> Vec<(i64, i64, Lot)> {
    let mut place = || (rng.random_range(area.x..area.right()), rng.random_range(area.y..area.bottom()));
    let lot = |index: usize| {
        [Lot::born(now), Lot { alive: false, ..Lot::born(now) }, Lot::default()][(index % 8).saturating_sub(5)]
    };
    (0..count as usize).map(|index| (place(), lot(index))).map(|((x, y), lot)| (x, y, lot)).collect()
}

fn rule(name: &str) -> Rule {
    name.parse::<RuleSpec>().unwrap().rule
}

fn short_or_past_the_horizon(rng: &mut Xoshiro256PlusPlus, longest: u64) -> u64 {
    let lengths = [1..9, 1..500, HORIZON - 3..HORIZON + 200, HORIZON..longest];
    let length = lengths[rng.random_range(0..4)].clone();
    rng.random_range(length)
}

/// Leaps with a cache that is collected whenever it has doubled. Returns how often that was.
fn leap_forgetfully(world: &mut World, generations: u64) -> u32 {
    let target = world.generation() + generations;
    world.advance_to(world.generation() + 1).unwrap();
    let mut leap = Leap::new(world, target);
    leap.collect_often();
    while world.generation() < target {
        assert!(leap.work(world).is_ok());
    }
    leap.collections
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_leap_under_any_rule_matches_the_plain_stepper(rule in any_rule(), portable: bool, seed: u64) {
        let (mut world, mut plain) = pair(Grid::new(Border::Infinite, (1, 1)), rule, false, 0);
        if portable {
            world.level = Level::fallback();
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..3 {
            let lots = scattered(&mut rng, Rect::new(-9, 55, 14, 14), 120, world.generation());
            edit(&mut world, &mut plain, lots);
            let length = rng.random_range(2..30);
            travel(&mut world, length, Engine::Hash).unwrap();
            (0..length).for_each(|_| plain.step());
            prop_assert!(remembered(&world.freeze()) == plain.remembered());
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn long_leaps_in_a_row_match_stepping_through_edits_and_collections(
        rule in prop::sample::select(vec!["life", "life", "highlife", "day-and-night", "morley", "2x2"]).prop_map(rule),
        start in prop::sample::select(vec![0, 1, 490, (1 << 40) - 7]),
        corner in prop::sample::select(vec![-20, 3000, -(1 << 35)]),
        seed: u64,
    ) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut worlds = [(); 2].map(|()| World::new(Grid::new(Border::Infinite, (1, 1)), rule, None, start));
        for round in 0..3 {
            let count = if round == 0 { 600 } else { rng.random_range(0..2) * 200 };
            let lots = scattered(&mut rng, Rect::new(corner, -corner, 28, 28), count, worlds[0].generation());
            worlds.iter_mut().for_each(|world| world.set_lots(lots.iter().copied()));
            let ([stepped, leapt], length) = (&mut worlds, short_or_past_the_horizon(&mut rng, 12_000));
            travel(stepped, length, Engine::Tiles).unwrap();
            match rng.random() {
                true if length > 1 => prop_assert!(leap_forgetfully(leapt, length) > 0),
                _ => travel(leapt, length, Engine::Hash).unwrap(),
            }
            prop_assert!(seen(stepped) == seen(leapt), "round {round}, {length} generations");
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn skipped_periods_match_stepping(
        size in (8..90u32, 8..70u32),
        border in prop::sample::select(vec!["dead", "alive", "wrap", "wrap", "klein", "wrap-ns+3"]),
        rule in prop::sample::select(vec!["life", "life", "highlife", "morley", "2x2", "star-wars", "B3/S23/C30", "B017/S01"]).prop_map(rule),
        (terrain, sprawl) in (prop::bool::weighted(0.3), prop::bool::weighted(0.2)),
        seed: u64,
    ) {
        let (grid, mut rng) = (Grid::new(border.parse().unwrap(), size), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut worlds = [(); 2].map(|()| pair(grid, rule, terrain, 0).0);
        for _ in 0..2 {
            let now = worlds[0].generation();
            let mut lots = scattered(&mut rng, grid.area(), 150, now);
            // Most soups end in blinkers, which sleep. These keep some awake.
            let restless = if rng.random() { cells_of(PULSAR_SEED) } else { GLIDER.to_vec() };
            lots.extend(restless.into_iter().map(|(x, y)| (x, y, Lot::born(now))));
            lots[0].2.sprawl = sprawl;
            worlds.iter_mut().for_each(|world| world.set_lots(lots.iter().copied()));
            let ([stepped, skipped], length) = (&mut worlds, rng.random_range(300..9000));
            let _held = skipped.freeze();
            travel(stepped, length, Engine::Tiles).unwrap();
            travel(skipped, length, Engine::Auto).unwrap();
            prop_assert!(seen(stepped) == seen(skipped), "{length} generations");
        }
    }

    #[test]
    fn a_tally_counts_what_each_generation_changed(
        border in prop::sample::select(vec![Border::Dead, Border::Alive, Border::Wrap, Border::Infinite]),
        (in_waves, side, seed) in (any::<bool>(), 3..100i64, any::<u64>()),
    ) {
        let mut world = World::new(Grid::new(border, (side as u32, 140)), Rule::LIFE, None, 0);
        world.set_lots(soup(Rect::centred(side, side), seed));
        let (mut twin, mut tally, mut changes) = (world.clone(), world.tally(), Vec::new());
        world.tiles_in_cache = if in_waves { 0 } else { usize::MAX };
        for target in [1, 2, 21, 60] {
            while world.generation() < target {
                world.advance_tallied(target, &mut tally).unwrap();
                changes.extend(tally.read(world.generation()));
            }
        }
        let alive = |world: &mut World| -> BTreeSet<_> { world.freeze().live_lots().map(|(x, y, _)| (x, y)).collect() };
        let mut before = alive(&mut twin);
        prop_assert_eq!(changes.len(), 60);
        for change in changes {
            twin.advance_to(change.generation).unwrap();
            let now = alive(&mut twin);
            let expected = [now.len(), now.difference(&before).count(), before.difference(&now).count()];
            prop_assert_eq!([change.population, change.births, change.deaths], expected.map(|count| count as u64));
            before = now;
        }
    }
}

#[test]
fn a_grid_that_repeats_reaches_a_trillion_as_it_was_a_whole_number_of_periods_before() {
    // The glider comes round in 400 generations, and the pulsar in 3.
    for (terrain, sprawl) in [(false, false), (true, false), (false, true)] {
        let grid = Grid::new(Border::Wrap, (100, 100));
        let open: OpenLots =
            Arc::new(|key| std::array::from_fn(|row| if (key.x, key.y, row) == (1, 0, 2) { !1 } else { !0 }));
        let mut far = World::new(grid, Rule::LIFE, terrain.then_some(open), 0);
        let pulsar = cells_of(PULSAR_SEED).into_iter().map(|(x, y)| (x + 30, y));
        let block = [(-30, 10), (-29, 10), (-30, 11), (-29, 11)].map(|(x, y)| (x, y, Lot { sprawl, ..Lot::born(0) }));
        far.set_lots(pulsar.chain(GLIDER).map(|(x, y)| (x, y, Lot::born(0))).chain(block));
        let (mut near, skipped) = (far.clone(), 1200 * 833_333_333);
        travel(&mut near, 10_007, Engine::Tiles).unwrap();
        travel(&mut far, 10_007 + skipped, Engine::Auto).unwrap();
        let later = |lot: Lot| Lot { changed: lot.changed.map(|at| if at > 5000 { at + skipped } else { at }), ..lot };
        let expected = remembered(&near.freeze()).into_iter().map(|(place, lot)| (place, later(lot)));
        assert!(remembered(&far.freeze()).into_iter().eq(expected) && far.effort() < 100_000);
    }
}

#[test]
fn auto_leaps_a_gun_and_steps_a_young_soup() {
    let mut gun = on_the_plane(&cells_of(GUN));
    travel(&mut gun, 1 << 18, Engine::Auto).unwrap();
    // Golly's count.
    assert_eq!((gun.population(), gun.freeze().lot(0, 4).changed, gun.effort() < 10_000), (43_741, Some(0), true));

    let mut worlds = [(); 2].map(|()| on_the_plane(&[]));
    for (world, engine) in worlds.iter_mut().zip([Engine::Auto, Engine::Tiles]) {
        world.set_lots(soup(Rect::centred(400, 400), 1));
        travel(world, 1500, engine).unwrap();
    }
    assert_eq!(worlds[0].effort(), worlds[1].effort());
}

#[test]
fn a_leap_still_lands_true_in_a_world_that_was_stepped_on_meanwhile() {
    let (mut stepped, mut leapt) = (on_the_plane(&cells_of(GUN)), on_the_plane(&cells_of(GUN)));
    stepped.advance_to(12_000).unwrap();
    leapt.advance_to(100).unwrap();
    let mut leap = Leap::new(&leapt, 12_000);
    assert!(matches!(leap.work(&mut leapt), Ok(false)));
    leapt.advance_to(7000).unwrap();
    assert!(leap.can_resume(&leapt));
    while leapt.generation() < 12_000 {
        assert!(leap.work(&mut leapt).is_ok());
    }
    assert!(seen(&mut stepped) == seen(&mut leapt));
}

#[test]
fn a_period_holds_for_the_ruins_too_and_is_even_under_a_rule_that_alternates() {
    let found = |border: &str, text: &str, cells: &[(i64, i64, u8)]| {
        let mut world = World::new(Grid::new(border.parse().unwrap(), (40, 30)), rule(text), None, 0);
        world.set_lots(
            cells
                .iter()
                .map(|&(x, y, ruin)| (x, y, if ruin == 1 { Lot::born(0) } else { Lot { ruin, ..Lot::default() } })),
        );
        let mut search = PeriodSearch::new(&world, 3000, 10);
        loop {
            if let ControlFlow::Break(repeat) = search.work(&mut world) {
                return repeat.map(|repeat| (repeat.period, repeat.displacement, repeat.since));
            }
        }
    };
    let ship = [(0, 0, 2), (0, 1, 2), (1, 0, 1), (1, 1, 1)];
    for border in ["infinite", "wrap", "tube-ns", "strip-ns"] {
        assert_eq!(found(border, "brians-brain", &ship), Some((1, (1, 0), 0)), "{border}");
    }
    // The block stands still from the start, but the ruin lasts for 18 generations.
    assert_eq!(
        found("dead", "B3/S23/C20", &[(0, 0, 1), (0, 1, 1), (1, 0, 1), (1, 1, 1), (9, 9, 2)]),
        Some((1, (0, 0), 32))
    );
    assert_eq!(found("infinite", "B017/S01", &[]), Some((2, (0, 0), 0)));
}

#[test]
fn a_small_cache_is_collected_and_one_too_small_is_an_error() {
    let arrive = |engine, spare: u64| {
        let mut world = on_the_plane(&[]);
        world.set_lots(soup(Rect::centred(150, 150), 2));
        world.advance_to(2).unwrap();
        world.set_memory_limit(world.bytes() + spare);
        travel(&mut world, 700, engine).map(|()| seen(&mut world))
    };
    assert!(arrive(Engine::Hash, 1 << 20).unwrap() == arrive(Engine::Tiles, 1 << 20).unwrap());
    assert!(matches!(arrive(Engine::Hash, 40_000), Err(PastLimit::Cache { .. })));
}

#[test]
fn a_result_past_a_limit_is_refused_with_its_population_and_the_world_stays_whole() {
    let mut gun = on_the_plane(&cells_of(GUN));
    gun.set_memory_limit(1 << 30);
    // It gains a glider of five cells in 30 generations.
    let refusal = travel(&mut gun, 30 * 1_000_000_000, Engine::Auto).unwrap_err().to_string();
    assert!(refusal.contains("has 5,000,000,036 cells") && refusal.contains("--max-memory 1G"), "{refusal}");
    let mut stepped = on_the_plane(&cells_of(GUN));
    stepped.advance_to(gun.generation()).unwrap();
    assert!(seen(&mut gun) == seen(&mut stepped));

    for generations in [1 << 39, MAX_GENERATION] {
        let refusal = travel(&mut on_the_plane(&GLIDER), generations, Engine::Auto);
        assert_eq!(refusal, Err(PastLimit::TooFar { generation: generations, population: 5 }));
    }
    let mut glider = on_the_plane(&GLIDER);
    travel(&mut glider, (1 << 38) - 400, Engine::Auto).unwrap();
    assert_eq!(glider.freeze().bounds(), Some(Rect::new((1 << 36) - 100, (1 << 36) - 100, 3, 3)));
    assert!(matches!(glider.advance_to(1 << 39), Err(PastLimit::TooFar { population: 5, .. })));
}

#[test]
fn an_oscillator_leaps_to_the_last_generation() {
    let cells = [cells_of(PULSAR_SEED), vec![(40, 0), (41, 0), (40, 1), (41, 1)]].concat();
    let (mut far, mut near) = (on_the_plane(&cells), on_the_plane(&cells));
    travel(&mut far, MAX_GENERATION, Engine::Auto).unwrap();
    near.advance_to(6000 + MAX_GENERATION % 6).unwrap();
    // What has stood since the start is known by its birth, and the rest by its age.
    let times = |world: &mut World| -> Vec<_> {
        let now = world.generation();
        let time = |at: u64| if at < 1000 { Ok(at) } else { Err(now - at) };
        remembered(&world.freeze()).into_iter().map(|(place, lot)| (place, lot.changed.map(time))).collect()
    };
    assert_eq!(times(&mut far), times(&mut near));
}

#[test]
fn periods_and_displacements_are_the_known_ones() {
    let found = |border, cells: &[(i64, i64)], generations| {
        let mut world = World::new(Grid::new(border, (40, 30)), Rule::LIFE, None, 0);
        world.set_lots(cells.iter().map(|(x, y)| (*x, *y, Lot::born(0))));
        world.advance_to(generations).unwrap();
        let mut search = PeriodSearch::new(&world, 3000, 10);
        loop {
            if let ControlFlow::Break(repeat) = search.work(&mut world) {
                return repeat.map(|repeat| (repeat.period, repeat.displacement));
            }
        }
    };
    for (cells, expected) in [
        (vec![], Some((1, (0, 0)))),
        (cells_of("2o$2o"), Some((1, (0, 0)))),
        (cells_of("3o"), Some((2, (0, 0)))),
        (cells_of(PULSAR_SEED), Some((3, (0, 0)))),
        (cells_of("10o"), Some((15, (0, 0)))),
        (GLIDER.to_vec(), Some((4, (1, 1)))),
        (cells_of(LIGHT_SHIP), Some((4, (-2, 0)))),
        (cells_of(GUN), None),
        ([&GLIDER[..], &cells_of("9$2o$2o")].concat(), None),
    ] {
        assert_eq!(found(Border::Infinite, &cells, 0), expected, "{cells:?}");
    }
    // Wherever it lies on a torus, also across the seam.
    assert!((50..90).all(|generations| found(Border::Wrap, &GLIDER, generations) == Some((4, (1, 1)))));
    // A wall ends its flight.
    assert_eq!(found(Border::Dead, &GLIDER, 0), Some((1, (0, 0))));
}
