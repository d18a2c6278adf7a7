//! Holds the engine to a plain cell-by-cell stepper.

mod plain;
mod shortcuts;

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use fearless_simd::Level;
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub(crate) use self::plain::Plain;
use self::plain::is_open;
use super::*;

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(0x11fe),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Default::default()
    }
}

#[rustfmt::skip]
pub(crate) const BORDERS: [&str; 16] = [
    "alive", "dead", "wrap", "infinite", "klein", "klein-ns", "klein-we+1", "klein-ns+1", "cross-surface", "sphere",
    "wrap-ns+7", "wrap-we-70", "tube-ns", "tube-we", "strip-ns", "strip-we",
];

/// Every lot that is alive or remembers something.
pub(crate) fn remembered(frozen: &WorldSnapshot) -> BTreeMap<(i64, i64), Lot> {
    let mut lots = BTreeMap::new();
    for (key, record) in frozen.records() {
        let square = frozen.grid.tile_square(key);
        for row in 0..64 {
            for (column, vacant) in record.vacancies(frozen.generation).in_row(row).into_iter().enumerate() {
                let lot = record.lot(column, row, frozen.generation);
                let expected =
                    if lot.alive { 0 } else { lot.changed.map_or(HORIZON + 1, |changed| frozen.generation - changed) };
                assert_eq!(u64::from(vacant), expected);
                if lot != Lot::default() {
                    lots.insert((square.x + column as i64, square.y + row as i64), lot);
                }
            }
        }
    }
    lots
}

fn pair(grid: Grid, rule: Rule, terrain: bool, generation: u64) -> (World, Plain) {
    let open: OpenLots = Arc::new(move |key| {
        let square = grid.tile_square(key);
        std::array::from_fn(|row| {
            (0..64).fold(0, |lots, x| lots | u64::from(is_open(true, square.x + x, square.y + row as i64)) << x)
        })
    });
    (
        World::new(grid, rule, terrain.then_some(open), generation),
        Plain { grid, rule, terrain, generation, lots: HashMap::default() },
    )
}

fn edit(world: &mut World, plain: &mut Plain, lots: Vec<(i64, i64, Lot)>) {
    let allowed = lots.iter().filter(|(x, y, _)| plain.grid.contains(*x, *y) && is_open(plain.terrain, *x, *y));
    let allowed: Vec<_> = allowed.map(|(x, y, lot)| ((*x, *y), *lot)).collect();
    plain.lots.extend(allowed);
    world.set_lots(lots);
}

fn run_both(world: &mut World, plain: &mut Plain, steps: u64) {
    world.advance_to(world.generation() + steps).unwrap();
    (0..steps).for_each(|_| plain.step());
    assert!(remembered(&world.freeze()) == plain.remembered(), "differs at generation {}", plain.generation);
}

fn side() -> impl Strategy<Value = u32> {
    prop_oneof![prop::sample::select(vec![1, 2, 63, 64, 65, 128, 129]), 1..100u32]
}

fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![
        Just(Rule::LIFE),
        (0..256u16, 0..512u16).prop_map(|(birth, survival)| rule::CountingRule {
            neighbourhood: Neighbourhood::Moore,
            birth: birth << 1,
            survival
        }
        .rule()),
        any::<[u64; 8]>()
            .prop_map(|table| Rule::from_fn(|patch| patch != 0 && table[patch / 64] >> (patch % 64) & 1 == 1)),
        // Life with a few changes still settles, and so sleeps and leaps.
        prop::collection::vec(1..512usize, 1..6).prop_map(|changes| {
            Rule::from_fn(|patch| Rule::LIFE.lives(patch) != (changes.contains(&patch) && patch.count_ones() > 2))
        }),
    ]
}

/// Of any family, with ruins or with B0 as often as not.
fn any_wider_rule() -> impl Strategy<Value = Rule> {
    let kinds = prop::sample::select(vec![
        (2, false),
        (2, false),
        (2, true),
        (3, false),
        (4, false),
        (11, false),
        (256, false),
    ]);
    (any_rule(), kinds).prop_map(|(rule, (states, has_b0))| {
        let table = Rule::from_fn(|patch| rule.lives(patch) || has_b0 && patch == 0);
        format!("{table}/{states}").parse::<RuleSpec>().unwrap().rule
    })
}

proptest! {
    #![proptest_config(seeded(240))]

    #[test]
    fn cells_ages_and_deaths_match_the_plain_stepper(
        size in (side(), side()),
        border in prop::sample::select([&BORDERS[..4], &BORDERS].concat()),
        rule in any_wider_rule(),
        (terrain, sprawl, portable, in_waves) in any::<(bool, bool, bool, bool)>(),
        start in prop::sample::select(vec![0, 1, 490, (1 << 40) - 7]),
        seed: u64,
    ) {
        let grid = Grid::new(border.parse().unwrap(), if border == "sphere" { (size.0, size.0) } else { size });
        let (mut world, mut plain) = pair(grid, rule, terrain, start);
        if portable {
            world.level = Level::fallback();
        }
        if in_waves {
            world.tiles_in_cache = 0;
        }
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let area = grid.area();
        let mut held = Vec::new();
        for round in 0..5 {
            let now = world.generation();
            let count = if round == 0 { area.width * area.height / rng.random_range(1..8) + 1 } else { rng.random_range(0..4) * 5 };
            let lots = (0..count).map(|_| {
                let lot = match rng.random_range(0..100) {
                    0 if sprawl => Lot { sprawl: true, ..Lot::born(now) },
                    1..20 => Lot { alive: false, ..Lot::born(now) },
                    20..30 => Lot::default(),
                    30..40 if rule.states() > 2 => Lot { ruin: rng.random_range(2..rule.states()) as u8, ..Lot::default() },
                    _ => Lot::born(now),
                };
                (rng.random_range(area.x..=area.right()), rng.random_range(area.y..=area.bottom()), lot)
            });
            edit(&mut world, &mut plain, lots.collect());
            world.set_threads(rng.random_range(1..4));
            run_both(&mut world, &mut plain, rng.random_range(0..16));
            // Held copies make tiles hand out their records again.
            held.push(world.freeze());
            if rng.random_range(0..4) == 0 {
                world.restore(&held[round]);
            }
        }
    }
}

fn soup(area: Rect, seed: u64) -> Vec<(i64, i64, Lot)> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let lots = (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y, Lot::born(0))));
    lots.filter(|_| rng.random::<bool>()).collect()
}

#[test]
fn long_runs_stay_exact_through_sleep_waking_and_the_horizon() {
    let cities =
        [("dead", "life"), ("wrap", "life"), ("alive", "life"), ("klein", "B3/S23/C7"), ("cross-surface", "life")];
    for (seed, (border, rule)) in cities.into_iter().enumerate() {
        let (mut world, mut plain) =
            pair(Grid::new(border.parse().unwrap(), (70, 20)), rule.parse::<RuleSpec>().unwrap().rule, false, 0);
        edit(&mut world, &mut plain, soup(Rect::centred(70, 20), seed as u64));
        for steps in [700, 1, 3300, 90, 9, 200, 513] {
            run_both(&mut world, &mut plain, steps);
            let now = world.generation();
            edit(&mut world, &mut plain, (27..31).map(|x| (x, 0, Lot::born(now))).collect());
        }
    }
}

#[test]
fn a_rule_with_b0_gives_its_literal_cells_or_their_inverse() {
    for (text, is_inverted) in
        [("B017/S01", [false, true]), ("B0123478/S34678", [true, true]), ("B01/S4V", [true, true])]
    {
        let (rule, grid) = (text.parse::<RuleSpec>().unwrap().rule, Grid::new(Border::Wrap, (70, 9)));
        let mut world = World::new(grid, rule, None, 0);
        world.set_lots(soup(grid.area(), 1));
        let lots: Vec<_> = (-4..5).flat_map(|y| (-35..35).map(move |x| (x, y))).collect();
        let literal = |world: &World| -> HashMap<_, _> {
            lots.iter()
                .map(|&(x, y)| ((x, y), world.is_alive(x, y) != is_inverted[world.generation() as usize % 2]))
                .collect()
        };
        for generation in 1..9 {
            let before = literal(&world);
            world.advance_to(generation).unwrap();
            for ((x, y), is_alive) in literal(&world) {
                let patch = (0..9).fold(0, |patch, at| {
                    patch << 1 | usize::from(before[&grid.resolve(x + at % 3 - 1, y + at / 3 - 1).unwrap()])
                });
                assert_eq!(is_alive, rule.lives(patch), "{text} at {generation}");
            }
        }
    }
}

#[test]
fn ruins_keep_the_states_that_another_rule_has() {
    let rule = |text: &str| text.parse::<RuleSpec>().unwrap().rule;
    let mut world = World::new(Grid::new(Border::Infinite, (1, 1)), rule("B2/S/C9"), None, 0);
    world.set_lots([2, 4, 8].map(|ruin| (ruin.into(), 0, Lot { ruin, ..Lot::default() })));
    let states = ["B2/S/C200", "B2/S/C5", "life", "B2/S/C9"].map(|text| {
        world.set_rule(rule(text));
        world.freeze().states().map(|(.., state)| state).collect::<Vec<_>>()
    });
    assert_eq!(states, [vec![2, 4, 8], vec![2, 4], vec![], vec![]]);
}

#[test]
fn workers_match_the_plain_stepper() {
    // Patches on the tiles' corners wake enough tiles to share, yet are quick to step plainly.
    let grid = Grid::new(Border::Wrap, (64 * 300, 5));
    let (mut world, mut plain) = pair(grid, Rule::LIFE, true, 0);
    let mut lots = soup(grid.area(), 3);
    lots.iter_mut().step_by(500).for_each(|lot| lot.2.sprawl = true);
    edit(&mut world, &mut plain, lots);
    for threads in [3, 1, 2] {
        world.set_threads(threads);
        assert!(world.tile_counts().1 >= 3 * stepping::TILES_PER_WORKER);
        run_both(&mut world, &mut plain, 5);
    }
}

#[test]
fn waves_through_many_belts_match_whole_generations() {
    for border in [Border::Dead, Border::Alive, Border::Wrap, Border::Infinite] {
        // The last row of tiles is one lot high, and gaps leave tiles and whole rows to be made on the way.
        let grid = Grid::new(border, (64 * 30 + 7, 64 * 40 + 1));
        let patches = grid.tiles_in(grid.area()).filter(|key| key.y % 9 != 4 && (key.x + key.y) % 5 != 0);
        let corner = |key| Rect { width: 12, height: 12, ..grid.tile_square(key) };
        let mut lots: Vec<_> = patches.zip(0..).flat_map(|(key, seed)| soup(corner(key), seed)).collect();
        lots.iter_mut().step_by(9000).for_each(|lot| lot.2.sprawl = true);
        let run = |tiles_in_cache, threads| {
            let mut world = pair(grid, Rule::LIFE, false, 0).0;
            world.tiles_in_cache = tiles_in_cache;
            world.set_threads(threads);
            world.set_lots(lots.iter().copied());
            world.advance_to(45).unwrap();
            world.into_frozen()
        };
        let (whole, in_waves) = (run(usize::MAX, 1), run(0, 1));
        assert!(in_waves.live_lots().eq(whole.live_lots()), "{border:?}");
        let vacancies = |frozen: &WorldSnapshot| -> Vec<_> {
            frozen
                .records()
                .flat_map(|(key, record)| (0..64).map(move |row| (key, record.vacancies(45).in_row(row))))
                .collect()
        };
        assert!(vacancies(&in_waves) == vacancies(&whole), "{border:?}");
        // Wider belts and more workers don't even change how it is stored.
        assert!(stored(&run(300, 6)) == stored(&in_waves), "{border:?}");
    }
}

fn stored(frozen: &WorldSnapshot) -> Vec<impl PartialEq + '_> {
    frozen.records().map(|(key, record)| (key, &record.cells, &record.sprawl, record.origin, &record.stamps)).collect()
}

#[test]
fn a_copy_made_from_the_last_is_the_same_as_one_made_anew() {
    let r_pentomino = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];
    let cells: Vec<_> = [-2100, 0, 4000].into_iter().flat_map(|east| r_pentomino.map(|(x, y)| (x + east, y))).collect();
    let (mut world, mut twin) = (on_the_plane(&cells), on_the_plane(&cells));
    let mut last = world.freeze();
    // Long enough for the tiles that the gliders crossed to be freed.
    for generation in (0..40).map(|step| step * step * 5) {
        for world in [&mut world, &mut twin] {
            world.advance_to(generation).unwrap();
            let lot = Lot::born(generation);
            world.set_lots([(generation as i64, 700, lot)].into_iter().filter(|_| generation % 3 == 0));
        }
        let (next, anew) = (world.freeze(), twin.freeze());
        assert!(stored(&next) == stored(&anew), "{generation}");
        assert_eq!((next.population(), next.record_count()), (world.population(), next.records().count()));
        for lots in [Rect::new(-2200, -130, 2300, 200), Rect::new(64, -1 << 50, 4000, 1 << 51), Rect::new(0, 0, 1, 1)] {
            let is_inside = |key: &TileKey| next.grid.tile_square(*key).intersection(&lots).is_some();
            assert!(next.records_in(lots).map(|(key, _)| key).eq(next.records().map(|(key, _)| key).filter(is_inside)));
        }
        last = next;
    }
    drop(last);
}

#[test]
fn a_sleeping_tile_is_sighted_exactly_at_first_and_then_ever_more_seldom() {
    let mut world = on_the_plane(&[(5, 5), (6, 5), (5, 6)]);
    let (mut held, mut sightings) = (world.freeze(), Vec::new());
    for generation in 2..2000 {
        world.advance_to(generation).unwrap();
        held = world.freeze();
        let (sighting, _) = held.sightings_in(Rect::new(0, 0, 1, 1), 256).next().unwrap();
        let (quiet, lag) = (generation - 2, generation - sighting.clock);
        assert!(if quiet < 16 { lag == 0 } else { lag <= quiet / 8 || sighting.clock == 258 }, "{generation}");
        sightings.push(sighting);
    }
    sightings.dedup();
    assert_eq!((sightings.len(), held.greatest_age() >= 1999), (16 + 4 * 8 + 1, true));
}

fn on_the_plane(cells: &[(i64, i64)]) -> World {
    let mut world = World::new(Grid::new(Border::Infinite, (1, 1)), Rule::LIFE, None, 0);
    world.set_lots(cells.iter().map(|(x, y)| (*x, *y, Lot::born(0))));
    world
}

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

#[test]
fn ages_are_exact_past_sixteen_bits_asleep_or_awake() {
    let still = [(10, 30), (11, 30), (10, 31), (11, 31), (20, 40), (21, 40), (22, 40)];
    // On this small torus the glider keeps the block's tile awake, and never meets it.
    let mut awake = World::new(Grid::new(Border::Wrap, (100, 100)), Rule::LIFE, None, 0);
    awake.set_lots(still.iter().chain(&GLIDER).map(|(x, y)| (*x, *y, Lot::born(0))));
    for mut world in [on_the_plane(&still), awake] {
        world.advance_to(100_000).unwrap();
        let frozen = world.freeze();
        let age = |x, y| 100_000 - frozen.lot(x, y).changed.unwrap();
        assert_eq!([age(10, 30), age(21, 40), age(20, 40), age(22, 40)], [100_000, 100_000, 0, 0]);
    }
}

#[test]
fn a_glider_flies_a_million_generations_in_flat_memory() {
    let mut world = on_the_plane(&GLIDER);
    for leg in 1..=100 {
        world.advance_to(leg * 10_000).unwrap();
        assert!(world.tile_counts().0 < 80);
    }
    let frozen = world.freeze();
    assert_eq!(frozen.bounds(), Some(Rect::new(250_000, 250_000, 3, 3)));
    // Its track is that of a shorter flight, further on and later.
    let (mut short, mut plain) = pair(frozen.grid, Rule::LIFE, false, 0);
    edit(&mut short, &mut plain, GLIDER.map(|(x, y)| (x, y, Lot::born(0))).to_vec());
    run_both(&mut short, &mut plain, 8000);
    let later = |lot: Lot| Lot { changed: lot.changed.map(|changed| changed + 992_000), ..lot };
    let expected = plain.remembered().into_iter().map(|((x, y), lot)| ((x + 248_000, y + 248_000), later(lot)));
    assert!(remembered(&frozen).into_iter().eq(expected));
}

#[test]
fn still_and_blinking_tiles_sleep_and_an_edit_wakes_only_its_own() {
    let cells: Vec<_> = (0..20).flat_map(|tile| (30..33).map(move |x| (tile * 64 + x, 30))).collect();
    let mut world = on_the_plane(&cells);
    world.advance_to(3).unwrap();
    assert!(world.is_settled());
    world.set_lots([(10, 10, Lot::born(3))]);
    assert_eq!(world.tile_counts(), (20, 1));
}

#[test]
fn a_rule_that_fills_the_plane_stops_at_the_memory_limit() {
    let seeds = "B2/S".parse::<RuleSpec>().unwrap().rule;
    let mut world = World::new(Grid::new(Border::Infinite, (1, 1)), seeds, None, 0);
    world.set_lots(soup(Rect::centred(16, 16), 1));
    world.set_memory_limit(1 << 20);
    assert!(world.advance_to(100_000).unwrap_err().to_string().contains("--max-memory 1M"));
    assert!((100..200).contains(&world.tile_counts().0));
}
