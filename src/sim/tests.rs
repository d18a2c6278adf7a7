use std::sync::Arc;

use super::{
    timeline::{Direction, Timeline},
    *,
};
use crate::{
    city::{Snapshot, noise::mix},
    failure::Cancel,
    journal::{Brush, Edit},
    life::tests::remembered,
    settings::{SCENES, Settings},
    store::{Content, LoadedScene, Origin, SavedCity, Source, Streams},
};

/// From words like `size=30`.
pub(crate) fn settings(options: &str) -> Settings {
    let mut settings = Settings::default();
    for (name, value) in options.split_whitespace().filter_map(|word| word.split_once('=')) {
        settings.set(name, value).unwrap();
    }
    settings
}

fn start(request: Request) -> anyhow::Result<Simulation> {
    Simulation::started(Arc::new(request.resolve()?), &Cancel::default())
}

/// From words like `size=30`, and perhaps the name of a built-in pattern.
pub(crate) fn simulate(options: &str) -> Simulation {
    let source = options.split_whitespace().find_map(Source::builtin);
    start(Request { source, flags: settings(options), ..Request::default() }).unwrap()
}

pub(crate) fn resume(saved: SavedCity) -> anyhow::Result<Simulation> {
    let source = Source { name: "saved".into(), origin: Origin::Passing, content: Content::City(saved.into()) };
    start(Request { source: Some(source), ..Request::default() })
}

fn fingerprint(city: &Snapshot) -> u64 {
    let facts = city.buildings().flat_map(|b| [b.x as u64, b.y as u64, b.age, b.zone as u64, b.sprawl.into()]);
    facts.fold(0, |all, fact| mix(all ^ fact).wrapping_add(1))
}

/// These must never change: people keep seeds.
#[test]
fn a_seed_gives_the_same_city_in_every_release() {
    let cities = [
        "seed=7",
        "seed=7 size=131x70 seed-fraction=0.3 density=0.37 zoning=classic skip=50",
        "seed=18446744073709551615 skip=100",
        "seed=7 terrain=hills border=wrap skip=30",
        "seed=7 terrain=hills border=infinite skip=30",
        "seed=7 terrain=island sprawl=9 skip=100",
    ];
    let fingerprints = cities.map(|options| fingerprint(&simulate(options).snapshot()));
    assert_eq!(
        fingerprints,
        [
            10149177151948244560,
            2757355091282033426,
            10799560148441568117,
            17144330326387065851,
            4100164440542391800,
            16201820949435658464
        ]
    );
}

#[test]
fn threads_change_neither_land_nor_city_and_nothing_lives_on_a_blocked_lot() {
    let [one, many] = [1, 3].map(|threads| {
        simulate(&format!("size=1300 terrain=hills sprawl=40 seed=5 skip=12 threads={threads}")).snapshot()
    });
    assert_eq!(fingerprint(&one), fingerprint(&many));
    assert!(one.buildings().step_by(7).all(|building| one.plan.land.is_open(building.x, building.y)));
}

#[test]
fn the_built_in_patterns_do_what_they_are_known_for() {
    for (name, generation, population) in [
        ("r-pentomino", 1103, 116),
        ("acorn", 5206, 633),
        ("rabbits", 17_331, 1744),
        ("diehard", 130, 0),
        ("pi-heptomino", 173, 55),
        ("gosper-gun", 300, 86),
    ] {
        assert_eq!(simulate(&format!("{name} skip={generation}")).world.population(), population, "{name}");
    }
    for (name, period, shift) in [
        ("glider", 4, (1, 1)),
        ("lightweight-spaceship", 4, (-2, 0)),
        ("pulsar", 3, (0, 0)),
        ("pentadecathlon", 15, (0, 0)),
        ("queen-bee-shuttle", 30, (0, 0)),
    ] {
        let [before, after] = [0, period].map(|skip| simulate(&format!("{name} skip={skip}")).snapshot());
        assert!(
            before.buildings().map(|b| (b.x + shift.0, b.y + shift.1)).eq(after.buildings().map(|b| (b.x, b.y))),
            "{name}"
        );
    }
    assert!(simulate("switch-engine skip=20000").world.population() > 2000);
}

#[test]
fn every_built_in_scene_starts_and_thrives() {
    for name in SCENES.iter().map(|scene| scene.name) {
        let scene = LoadedScene::open(name.as_ref(), u64::MAX, Streams::Refused).unwrap();
        let city = start(Request { scene, flags: settings("seed=1 skip=200"), source: None }).unwrap();
        let population = city.world.population();
        assert!(if name == "classroom" { population == 0 } else { population > 100 }, "{name}");
    }
}

#[test]
fn founders_are_as_many_as_asked_or_all_there_are() {
    let founders = |options| simulate(options).snapshot().buildings().filter(|building| building.sprawl).count();
    assert_eq!((founders("sprawl=12"), founders("glider sprawl=12")), (12, 5));
}

/// Returns how many slices that took.
fn arrive(timeline: &mut Timeline) -> usize {
    std::iter::from_fn(|| timeline.target().map(|_| timeline.work().unwrap())).count()
}

fn run_to(timeline: &mut Timeline, target: u64) {
    while timeline.city.generation() < target {
        timeline.city.step_toward(target.min(timeline.city.generation() + 64)).unwrap();
    }
}

#[test]
fn checkpoints_keep_to_their_budget_and_thin_out_with_distance() {
    let mut timeline = Timeline::new(simulate("rule=34-life border=wrap seed=1"));
    timeline.city.checkpoints.budget = 3_000_000;
    run_to(&mut timeline, 20_000);
    let checkpoints = &timeline.city.checkpoints;
    assert!((2_000_000..=3_000_000).contains(&checkpoints.bytes()));
    for generation in (0..20_000).step_by(97) {
        let replayed = generation - checkpoints.latest(generation).unwrap().position().generation;
        assert!(replayed <= 600 + (20_000 - generation) / 2, "{replayed} for {generation}");
    }
}

#[test]
fn on_a_grid_too_large_for_checkpoints_the_last_stroke_and_a_second_step_back_are_still_quick() {
    let mut timeline = Timeline::new(simulate("size=1024 rule=34-life seed=1"));
    timeline.city.checkpoints = Default::default();
    timeline.city.checkpoints.budget = 1;
    run_to(&mut timeline, 2000);
    let before = remembered(&timeline.city.world.freeze());
    timeline.edit(1, &Edit::Paint(Brush::Sprawl, [(5, 5)].into())).unwrap();
    timeline.swap(Direction::Undo);
    assert!(arrive(&mut timeline) == 1 && remembered(&timeline.city.world.freeze()) == before);
    let slices = [1999, 1998].map(|generation| {
        timeline.seek(generation);
        arrive(&mut timeline)
    });
    assert!(slices[0] > 10 && slices[1] == 1, "{slices:?}");
}

#[test]
fn a_stroke_that_goes_on_copies_only_the_tiles_that_it_touches() {
    let mut timeline = Timeline::new(simulate("size=1024 seed=1"));
    run_to(&mut timeline, 3);
    timeline.edit(1, &Edit::Paint(Brush::Sprawl, [(5, 6)].into())).unwrap();
    run_to(&mut timeline, 4);
    timeline.edit(1, &Edit::Paint(Brush::Sprawl, [(5, 5), (6, 5)].into())).unwrap();
    assert!(timeline.city.world.stale_count() == 16 * 16 && timeline.city.snapshot().cells.lot(6, 5).sprawl);
}

/// Ticks it once, and returns the last status that it gave.
fn tick(worker: &mut Worker, now: f64) -> Option<Status> {
    worker.tick(now, 1);
    worker
        .take_events()
        .filter_map(|event| if let WorkerEvent::Status(status) = event { Some(*status) } else { None })
        .last()
}

#[test]
fn a_large_city_is_counted_again_only_once_the_hand_rests() {
    let (mut worker, first) = Worker::new(simulate("size=600 seed=1 paused=true"));
    worker.receive(Command::Edit { stroke: 1, edit: Edit::Paint(Brush::Build, (0..50).map(|x| (x, 0)).collect()) });
    let drawn = tick(&mut worker, 5.0).unwrap().zone_count;
    assert!(first.zone_count.is_exact && !drawn.is_exact && drawn.population > first.zone_count.population);
    assert!(tick(&mut worker, 5.1).is_none() && worker.tick(5.125, 1) == Some(0.125));
    assert!(tick(&mut worker, 5.3).unwrap().zone_count.is_exact && worker.tick(5.4, 1).is_none());
}

#[test]
fn a_worker_keeps_its_speed_and_makes_a_status_only_when_the_last_was_shown() {
    let (mut worker, _) = Worker::new(simulate("size=40 seed=1 speed=8"));
    let generations: Vec<_> = (0..=16)
        .filter_map(|step| tick(&mut worker, f64::from(step) / 8.0))
        .map(|status| status.snapshot.generation())
        .collect();
    assert_eq!(generations, [1]);
    worker.receive(Command::Shown);
    assert_eq!(tick(&mut worker, 2.0).unwrap().snapshot.generation(), 16);
}

#[test]
fn a_load_is_done_in_slices_and_can_be_left_at_any() {
    const CITY: &str = "size=700 seed=2 sprawl=3 skip=400";
    let load = |cancel: &Cancel| {
        Command::Load(NewCity::Soup { flags: settings(CITY), heightmap_path: None }.into(), cancel.clone())
    };
    for slices in [0, 1, 5, 14] {
        let ((mut worker, _), cancel) = (Worker::new(simulate("glider paused=true")), Cancel::default());
        worker.receive(load(&cancel));
        assert!((0..slices).all(|_| tick(&mut worker, 0.0).is_none()));
        cancel.request();
        assert_eq!(tick(&mut worker, 0.0).map(|status| (status.handled, status.zone_count.population)), Some((1, 5)));
    }
    let (mut worker, _) = Worker::new(simulate("glider paused=true"));
    worker.receive(load(&Cancel::default()));
    let loaded = (0..1000).find_map(|_| tick(&mut worker, 0.0)).unwrap();
    assert_eq!(fingerprint(&loaded.snapshot), fingerprint(&simulate(CITY).snapshot()));
}

#[test]
fn a_worker_halts_at_the_memory_limit_and_says_why() {
    let (mut worker, _) = Worker::new(simulate("size=20 seed=1 rule=seeds border=infinite max-memory=1M speed=max"));
    while worker.tick(0.0, 1).is_some() {}
    let events: Vec<_> = worker.take_events().collect();
    let [.., WorkerEvent::Notice(Notice::Error(reason)), WorkerEvent::Status(last)] = &events[..] else {
        panic!("no reason was given")
    };
    assert!(reason.contains("--max-memory") && last.motion == RunState::Halted);
}

#[test]
fn newcomers_come_from_the_edge_by_seed_and_generation_alone_and_never_land_on_a_cell() {
    let cells = |city: &mut Simulation| city.snapshot().buildings().map(|cell| (cell.x, cell.y)).collect::<Vec<_>>();
    for (options, comes_from_the_edge) in [
        ("density=0", true),
        ("border=wrap", false),
        ("border=alive", false),
        ("terrain=island", false),
        ("size=5", true),
    ] {
        let (mut city, mut arrivals) = (simulate(&format!("size=90x70 seed=4 newcomers=30 {options}")), 0);
        for generation in (30..=900).step_by(30) {
            city.seek(generation - 1, &Cancel::default(), |_| {}).unwrap();
            let mut alone = city.world.clone();
            alone.advance_to(generation).unwrap();
            city.run(1, &Cancel::default(), |_| {}).unwrap();
            let new: Vec<_> = cells(&mut city).into_iter().filter(|(x, y)| !alone.is_alive(*x, *y)).collect();
            assert_eq!(city.world.population(), alone.population() + new.len() as u64);
            let Some(&(x, y)) = new.first() else { continue };
            let is_clear = |(x, y): &(i64, i64)| (0..25).all(|at| !alone.is_alive(x + at % 5 - 2, y + at / 5 - 2));
            let is_near = |((east, south), _): ((i64, i64), _)| (east - x).abs() <= 1 && (south - y).abs() <= 1;
            assert!(
                new.len() == 5 && new.iter().all(is_clear) && newcomers::berths(&city.plan, generation).any(is_near)
            );
            assert!(!comes_from_the_edge || !city.plan.grid.area().grown(-4).contains(x, y));
            arrivals += 1;
        }
        assert!(arrivals >= 27 || options == "size=5", "{options}: {arrivals}");
    }
    let [mut often, mut seldom] =
        [20, 100].map(|every| simulate(&format!("size=900 seed=4 density=0 skip=100 newcomers={every}")));
    assert!(cells(&mut seldom).len() == 5 && cells(&mut seldom).iter().all(|cell| cells(&mut often).contains(cell)));
}

#[test]
fn any_way_to_a_generation_meets_each_newcomer_once() {
    let options = "size=60 seed=4 seed-fraction=0.2 newcomers=64";
    let mut city = simulate(options);
    city.checkpoints.budget = checkpoints::BUDGET;
    for target in [640, 576, 575, 2000, 64, 1985, 1984, 0, 3008, 2944] {
        city.seek(target, &Cancel::default(), |_| {}).unwrap();
        let mut stepped = simulate(options);
        while stepped.generation() < target {
            stepped.step_toward(stepped.generation() + 1).unwrap();
        }
        assert!(remembered(&city.snapshot().cells) == remembered(&stepped.snapshot().cells), "{target}");
    }
}

#[test]
fn newcomers_keep_a_city_changing_and_make_a_small_one_grow() {
    let mut patch = simulate("seed=7 seed-fraction=0.05 newcomers=100 skip=1000");
    let first = patch.world.population();
    patch.run(17_000, &Cancel::default(), |_| {}).unwrap();
    assert!(patch.world.population() > 3 * first, "{first} to {}", patch.world.population());

    let (mut city, mut ages) = (simulate("seed=7 newcomers=100 skip=5000"), Vec::new());
    for _ in 0..8 {
        city.run(2000, &Cancel::default(), |_| {}).unwrap();
        ages.extend(city.snapshot().buildings().map(|cell| cell.age).filter(|age| *age >= 16));
    }
    let old = ages.iter().filter(|age| **age > 1000).count() * 100 / ages.len();
    assert!((70..93).contains(&old), "{old}%");
}
