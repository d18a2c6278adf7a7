use std::{collections::BTreeMap, sync::Arc};

use proptest::prelude::*;
use rustc_hash::FxHashSet;

use super::{template::spelled, *};
use crate::{
    city::Snapshot,
    failure::Cancel,
    life::{Border, Grid, Lot, World, WorldSnapshot, tests::seeded},
    pattern::{BUILTIN_PATTERNS, Pattern},
    sim::tests::simulate,
};

type Place = (i64, i64);

fn world(grid: Grid, rule: Rule, cells: impl IntoIterator<Item = Place>) -> World {
    let (mut world, newborn) = (World::new(grid, rule, None, 0), Lot::born(0));
    world.set_lots(cells.into_iter().filter_map(|(x, y)| grid.resolve(x, y)).map(|(x, y)| (x, y, newborn)));
    world
}

fn plane() -> Grid {
    Grid::new(Border::Infinite, (1, 1))
}

fn census(cells: WorldSnapshot, rule: Rule) -> Census {
    Census::take(&Arc::new(cells), rule, None, &Cancel::default()).unwrap()
}

/// As `2 block, 5 other`, with the code for what has no name.
fn in_words(census: &Census) -> String {
    let rows = census.objects.iter().map(|row| format!("{} {}", row.count, row.name.unwrap_or(&row.apgcode)));
    rows.chain((census.other > 0).then(|| format!("{} other", census.other))).collect::<Vec<_>>().join(", ")
}

fn cells_of(text: &str) -> Vec<Place> {
    Pattern::read(text.as_bytes(), u64::MAX).unwrap().cells.sorted()
}

fn counted(grid: Grid, rule: &str, text: &str, (east, south): Place) -> String {
    let rule = rule.parse::<crate::life::RuleSpec>().unwrap().rule;
    let cells = cells_of(text).into_iter().map(|(x, y)| (x + east, y + south));
    in_words(&census(world(grid, rule, cells).freeze(), rule))
}

/// Each object of a city of Life, where it lies.
pub(crate) fn objects_of(city: &Snapshot) -> Vec<Object> {
    Survey::new(&city.cells, Rule::LIFE, city.plan.open_lots(), None, Depth::FULL).into_objects()
}

#[test]
fn each_named_code_is_the_one_that_is_written_for_any_phase_and_orientation() {
    assert!(names::all().count() >= 100);
    assert_eq!(names::all().map(|(_, name)| name).collect::<FxHashSet<_>>().len(), names::all().count());
    for (number, (apgcode, name)) in names::all().enumerate() {
        for (phase, turn) in spelled(apgcode).phases(Rule::LIFE).iter().zip(Orientation::all().cycle().skip(number)) {
            let census = census(world(plane(), Rule::LIFE, turn.turn(phase).cells()).freeze(), Rule::LIFE);
            assert_eq!((in_words(&census), &*census.objects[0].apgcode), (format!("1 {name}"), apgcode));
        }
    }
}

#[test]
fn each_built_in_pattern_that_repeats_has_a_name() {
    let mut names = Vec::new();
    for builtin in BUILTIN_PATTERNS {
        let mut city = simulate(builtin.name);
        let census = city.snapshot().census(Rule::LIFE, &Cancel::default()).unwrap();
        if city.find_repeat(&Cancel::default()).unwrap().is_some_and(|repeat| repeat.since == 0) {
            names.push(in_words(&census).replace("1 ", ""));
        }
    }
    assert_eq!(
        names.join(", "),
        "glider, pulsar, pentadecathlon, lightweight spaceship, cis-queen bee shuttle, crossfire, block, beehive, loaf, boat, tub, pond, \
         eater 1, blinker, toad, beacon, clock"
    );
}

#[test]
fn an_object_is_the_smallest_group_that_repeats_and_is_left_alone() {
    for (cells, expected) in [
        ("2ob2o$2ob2o!", "2 block"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "4 blinker"),
        ("2o$2o2$4o$o2bo!", "1 block on table"),
        // The glider hits in its next period, but not in the block's.
        ("bo$2bo$3o2$4b2o$4b2o!", "1 block, 5 other"),
        ("2o$2o2$2bo!", "5 other"),
        ("2o$2o3$3bo!", "1 block, 1 other"),
        ("b2o$2o$bo!", "5 other"),
    ] {
        assert_eq!(counted(plane(), "life", cells, (62, -2)), expected, "{cells}");
    }
}

#[test]
fn what_holds_only_because_of_a_wall_is_no_object() {
    let grid = |border| Grid::new(border, (70, 20));
    // Against a dead wall, nothing is born beside the table's top.
    assert_eq!(counted(grid(Border::Dead), "life", "4o$o2bo!", (0, -10)), "6 other");
    assert_eq!(counted(grid(Border::Dead), "life", "2o$2o!", (-35, -10)), "1 block");
    assert_eq!(counted(grid(Border::Dead), "life", "3o!", (0, -10)), "3 other");
    assert_eq!(counted(grid(Border::Dead), "life", "bo$2bo$3o!", (32, 0)), "5 other");
    assert_eq!(counted(grid(Border::Alive), "life", "2o$2o!", (0, -10)), "4 other");
    for (cells, name) in [("3o!", "1 blinker"), ("bo$2bo$3o!", "1 glider"), ("2o$2o2$4o$o2bo!", "1 block on table")] {
        assert_eq!(counted(grid(Border::Wrap), "life", cells, (33, 9)), name);
    }
    // It goes right round, so it is nothing on the plane.
    assert_eq!(counted(Grid::new(Border::Wrap, (9, 2)), "life", "9o!", (0, 0)), "9 other");
}

#[test]
fn other_rules_have_codes_but_no_names() {
    assert_eq!(counted(plane(), "B36/S23", "2o$2o5$bo$2bo$3o!", (0, 0)), "1 xq4_153, 1 xs4_33");
    assert_eq!(counted(plane(), "B2/S", "o$bo!", (0, 0)), "1 xp2_12");
    assert_eq!(counted(plane(), "frozen", "o2b2o$4bo!", (0, 0)), "1 xs1_1, 1 xs3_13");
}

#[test]
fn long_periods_and_wide_gaps_are_found_and_spelled() {
    // Under this rule a row of blocks is a counter, whose period doubles with its length.
    for (length, period) in [(6, 14), (10, 62), (12, 126), (22, 4094)] {
        let census = counted(plane(), "B36/S125", &format!("{0}o${0}o!", 2 * length), (0, 0));
        assert_eq!(census.starts_with(&format!("1 xp{period}_")), period <= 256, "{census}");
    }
    let apart = Object {
        cells: CellGroup::of_cells([(0, 0), (3, 0), (7, 0), (12, 0), (54, 0)].into_iter()),
        period: 1,
        shift: (0, 0),
    };
    assert_eq!(apart.apgcode(Rule::FROZEN), "xs5_1w1x1y01yzw1");
}

#[test]
fn a_spaceship_owns_the_debris_that_trails_it_for_more_than_a_period() {
    const CORDERSHIP: &str = "xq96_yngo82n6ec86y0goi0a4zyf66y21121zy7ggysok6cogzy711yggxsy1cmia231zys121yggzyco2q0eeypos4hb37643y08c905\
        2zyc11yp33y01zy68gy4m4cg8xf8zy481xo8gy011w1ydoow3354ikgcaoo8y1cczy34bg85l48hey6gggzccy5111y9332233252y0sh\
        d077y533zyzy4oozyd66";
    for generation in [0, 7, 40, 77] {
        let mut world = world(plane(), Rule::LIFE, cells_of(CORDERSHIP));
        world.advance_to(generation).unwrap();
        assert_eq!(in_words(&census(world.freeze(), Rule::LIFE)), format!("1 {CORDERSHIP}"));
    }
}

/// Whether no cell of the two ever touches one of the other, and each goes on as it would alone, for so long.
fn keep_apart(one: &[Place], other: &[Place], generations: u64) -> bool {
    let mut worlds =
        [one.to_vec(), other.to_vec(), [one, other].concat()].map(|cells| world(plane(), Rule::LIFE, cells));
    (0..=generations).all(|generation| {
        let [one, other, both] = worlds.each_mut().map(|world| {
            world.advance_to(generation).unwrap();
            world.freeze().live_lots().map(|(x, y, _)| (x, y)).collect::<FxHashSet<_>>()
        });
        let touches = |(x, y): &Place| (0..9).any(|step| other.contains(&(x + step % 3 - 1, y + step / 3 - 1)));
        !one.iter().any(touches) && &one | &other == both
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn scattered_objects_are_found_exactly(
        picks in prop::collection::vec((any::<prop::sample::Index>(), any::<bool>(), 0..30usize, 0..8usize, 0..8i64), 2..12),
        (border, start) in (prop::sample::select(vec![Border::Infinite, Border::Wrap]), (-70..70i64, -70..70i64)),
    ) {
        let (known, mut cells, mut expected) = (names::all().filter(|known| known.1 != "crossfire").collect::<Vec<_>>(), Vec::<Place>::new(), BTreeMap::new());
        for (pick, is_common, phase, turn, side) in picks {
            let (apgcode, _) = known[pick.index(if is_common { 23 } else { known.len() })];
            let phases = spelled(apgcode).phases(Rule::LIFE);
            let object = Orientation::all().nth(turn).unwrap().turn(&phases[phase % phases.len()]);
            // It is pushed out from the middle until it first has room.
            let way = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][side as usize];
            let at = |lots: i64| object.clone().moved((start.0 + way.0 * lots, start.1 + way.1 * lots)).cells().collect::<Vec<_>>();
            let placed = (0..).map(at).find(|placed| keep_apart(&cells, placed, 30)).unwrap();
            let (count, population) = expected.entry(apgcode.to_owned()).or_insert((0, 0));
            (*count, *population) = (*count + 1, *population + placed.len() as u64);
            cells.extend(placed);
        }
        let census = census(world(Grid::new(border, (250, 260)), Rule::LIFE, cells).freeze(), Rule::LIFE);
        let found: BTreeMap<_, _> = census.objects.iter().map(|row| (row.apgcode.clone(), (row.count, row.cells))).collect();
        prop_assert_eq!((found, census.other), (expected, 0));
    }

    #[test]
    fn in_any_soup_each_code_reads_back_and_each_object_comes_round(
        seed in 0..1000u64,
        rule in prop::sample::select(vec!["life", "life", "B36/S23", "B36/S125", "B3678/S34678", "B2/S34H", "B2-a/S12"]),
        border in prop::sample::select(vec!["dead", "alive", "wrap", "infinite"]),
        terrain in prop::sample::select(vec!["flat", "hills"]),
        skip in 20..500u64,
    ) {
        let mut city = simulate(&format!("size=70x50 seed={seed} rule={rule} border={border} terrain={terrain} skip={skip}"));
        let (now, rule) = (city.snapshot(), city.world.rule());
        let whole = now.census(rule, &Cancel::default()).unwrap();
        prop_assert_eq!(whole.objects.iter().map(|row| row.cells).sum::<u64>() + whole.other, now.cells.population());
        prop_assert!(whole.objects.is_sorted_by_key(|row| std::cmp::Reverse(row.count)));
        for row in &whole.objects {
            Pattern::read(row.apgcode.as_bytes(), u64::MAX).unwrap().check_period(rule).unwrap();
            let alone = census(world(plane(), rule, cells_of(&row.apgcode)).freeze(), rule);
            prop_assert_eq!((&alone.objects[0].apgcode, alone.objects[0].count, alone.other), (&row.apgcode, 1, 0));
        }

        let mut objects = Survey::new(&now.cells, rule, now.plan.open_lots(), None, Depth::FULL).into_objects();
        objects.sort_by_key(|object| object.period);
        let mut claimed = FxHashSet::default();
        for Object { cells, period, shift } in objects {
            city.world.advance_to(skip + u64::from(period)).unwrap();
            let lot = |(x, y): Place| now.plan.grid.resolve(x, y).unwrap();
            prop_assert!(cells.cells().map(lot).all(|cell| claimed.insert(cell) && now.cells.lot(cell.0, cell.1).alive));
            prop_assert!(cells.moved(shift).cells().map(lot).all(|(x, y)| city.world.is_alive(x, y)));
        }
        prop_assert_eq!(claimed.len() as u64 + whole.other, now.cells.population());
    }
}

#[test]
fn a_settled_soup_is_all_objects_however_it_is_parted_into_districts() {
    let city = simulate("size=2200x90 border=wrap seed=3 skip=20000").snapshot();
    let (whole, area) = (objects_of(&city), city.plan.grid.area());
    let at_once = Survey::new(&city.cells, Rule::LIFE, None, Some(area), Depth::FULL).into_objects();
    assert_eq!(whole.iter().map(|object| object.cells.population()).sum::<u64>(), city.cells.population());
    assert!(whole.len() > 1000 && whole.len() == at_once.len());
}

#[test]
fn the_table_has_a_last_row_only_for_cells_in_no_object() {
    let table = |cells: &str| {
        let mut bytes = Vec::new();
        census(world(plane(), Rule::LIFE, cells_of(cells)).freeze(), Rule::LIFE).write_csv(&mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    };
    assert_eq!(table("3o4$2ob2o$2ob2o!"), "apgcode,name,count,cells\nxs4_33,block,2,8\nxp2_7,blinker,1,3\n");
    assert_eq!(table("o!"), "apgcode,name,count,cells\nother,,,1\n");
}

#[test]
fn a_census_can_be_interrupted_while_it_names_what_it_has_found() {
    let (cells, cancel) = (Arc::new(world(plane(), Rule::LIFE, cells_of("2o$2o!")).freeze()), Cancel::default());
    let mut survey = Survey::new(&cells, Rule::LIFE, None, None, Depth::FULL);
    while survey.work(u64::MAX) {}
    cancel.request();
    assert!(Inventory::of(survey, &cancel).is_err());
}
