//! The engine beside Golly, and beside itself. `docs/performance.md` has the figures.

#[path = "../common/mod.rs"]
mod common;
mod golly;
mod leaps;

use std::{path::Path, process::Command};

use common::{interleave, peak_memory, run_sections, seconds, settings};
use golly::{bgolly, open, save};
use lifecity::{Pattern, Simulation};

const ROUNDS: usize = 9;

fn main() {
    run_sections(&[
        ("quicklife", quicklife),
        ("hashlife", leaps::hashlife),
        ("landings", leaps::landings),
        ("gun", leaps::gun),
        ("periods", leaps::periods),
        ("auto", leaps::auto),
        ("stats", stats),
        ("census", census),
        ("reading", reading),
        ("rules", rules),
        ("tables", tables),
        ("generations", generations),
        ("land", land),
        ("scaling", scaling),
        ("memory", memory),
        ("models", models),
    ]);
}

fn soup(options: &str) -> Simulation {
    Simulation::new(&settings(&format!("seed=1 threads=1 {options}"))).unwrap()
}

fn step(city: &mut Simulation, generations: u64) -> f64 {
    seconds(|| city.step(generations).unwrap())
}

fn quicklife() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("workload.rle");
    let acorn = Simulation::from_pattern(&Pattern::builtin("acorn").unwrap(), &settings("")).unwrap();
    for (name, city, generations) in [
        ("1024² soup, 2,000 generations", soup("size=1024 border=infinite"), 2000),
        ("2048² soup, 20,000 generations", soup("size=2048 border=infinite"), 20_000),
        ("acorn, 5,206 generations", acorn, 5206),
    ] {
        save(city, &path);
        let population = bgolly("QuickLife", &path, generations).1;
        let ours = |threads| {
            let mut city = open(&path, &format!("threads={threads}"));
            let time = step(&mut city, generations);
            assert_eq!(city.population(), population, "the populations must agree");
            time
        };
        let [golly, one, two] =
            interleave(ROUNDS, [&mut || bgolly("QuickLife", &path, generations).0, &mut || ours(1), &mut || ours(2)]);
        let figures = |times: &common::Times| format!("{:.1} ms, {:.2}×", times.milliseconds(), golly.over(times));
        println!(
            "  {name}: QuickLife {:.1} ms; 1 thread {}; 2 threads {}",
            golly.milliseconds(),
            figures(&one),
            figures(&two)
        );
    }
}

fn census() {
    let census = |city: &mut Simulation| seconds(|| assert!(!city.census().objects.is_empty()));
    let [mut small, mut large, mut running] = ["size=2048", "size=6476", "size=2048"].map(soup);
    for (city, generations) in [(&mut small, 20_000), (&mut large, 20_000), (&mut running, 1000)] {
        city.step(generations).unwrap();
    }
    let [run, small, large, running] = interleave(
        5,
        [
            &mut || step(&mut soup("size=2048"), 20_000),
            &mut || census(&mut small),
            &mut || census(&mut large),
            &mut || census(&mut running),
        ],
    );
    println!(
        "  2048² at generation 20,000: {:.1} ms, {:.3}× the time of running there",
        small.milliseconds(),
        small.over(&run)
    );
    println!("  ten times the area: {:.2}× the time", large.over(&small));
    println!("  2048² at generation 1,000, still running: {:.0} ms", running.milliseconds());
}

fn reading() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [2048, 4096].map(|size| folder.path().join(format!("{size}.rle")));
    save(soup("size=2048 border=infinite"), &paths[0]);
    save(soup("size=4096 border=infinite"), &paths[1]);
    let run = |program: &str, arguments: &[&str], path: &Path| {
        seconds(|| assert!(Command::new(program).args(arguments).arg(path).output().unwrap().status.success()))
    };
    let ours = |path| run(env!("CARGO_BIN_EXE_lifecity"), &["sim"], path);
    let [golly, small, large] = interleave(
        ROUNDS,
        [&mut || run("bgolly", &["-m", "0"], &paths[0]), &mut || ours(&paths[0]), &mut || ours(&paths[1])],
    );
    println!(
        "  2048² soup as RLE, whole process: {:.0} ms, {:.2}× the time of bgolly -m 0",
        small.milliseconds(),
        small.over(&golly)
    );
    println!("  four times the file: {:.2}× the time", large.over(&small));
}

/// For their first generations all tiles are wholly awake.
fn fresh(options: &str) -> f64 {
    step(&mut soup(&format!("size=2048 border=wrap {options}")), 32)
}

fn rules() {
    let [life, highlife, day_and_night] =
        interleave(ROUNDS, [&mut || fresh(""), &mut || fresh("rule=highlife"), &mut || fresh("rule=day-and-night")]);
    println!(
        "  per awake tile: HighLife {:.2}× Conway's time, Day & Night {:.2}×",
        highlife.over(&life),
        day_and_night.over(&life)
    );
}

fn tables() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("workload.rle");
    for rule in ["tlife", "just-friends", "B2/S34H", "B2/S013V", "B2ck3aijy4tw5jq6k/S1e2-kn3-cq4acikz5nr6ai7c"] {
        save(soup(&format!("size=1024 border=infinite rule={rule}")), &path);
        let population = bgolly("QuickLife", &path, 1000).1;
        let mut ours = || {
            let mut city = open(&path, "threads=1");
            let time = step(&mut city, 1000);
            assert_eq!(city.population(), population, "the populations must agree");
            time
        };
        let [golly, ours] = interleave(5, [&mut || bgolly("QuickLife", &path, 1000).0, &mut ours]);
        println!(
            "  1024² soup under {rule}: {:.0} ms, {:.2}× QuickLife's speed",
            ours.milliseconds(),
            golly.over(&ours)
        );
    }
}

fn generations() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("workload.rle");
    for rule in ["brians-brain", "star-wars"] {
        save(soup(&format!("size=1024 border=infinite rule={rule}")), &path);
        // Golly counts the dying cells too.
        let cells = bgolly("Generations", &path, 100).1;
        let mut ours = || {
            let mut city = open(&path, "threads=1");
            let time = step(&mut city, 100);
            assert_eq!(city.population() + city.ruins(), cells, "the populations must agree");
            time
        };
        let [golly, ours] = interleave(3, [&mut || bgolly("Generations", &path, 100).0, &mut ours]);
        println!(
            "  1024² soup under {rule}, 100 generations: {:.1} ms, {:.0}× Golly's speed",
            ours.milliseconds(),
            golly.over(&ours)
        );
    }
}

fn land() {
    // With hardly a lot blocked, terrain saves no work to pay for its mask with.
    let nearly_open = "terrain=hills sea-level=0 max-slope=50";
    let [flat, hills, open, sprawl] = interleave(
        ROUNDS,
        [&mut || fresh(""), &mut || fresh("terrain=hills"), &mut || fresh(nearly_open), &mut || fresh("sprawl=100")],
    );
    println!(
        "  a step on hills: {:.2}× flat; on nearly open hills {:.2}×; with sprawl {:.2}×",
        hills.over(&flat),
        open.over(&flat),
        sprawl.over(&flat)
    );
}

fn scaling() {
    let [small, large] =
        interleave(5, [&mut || step(&mut soup("size=4096"), 64), &mut || step(&mut soup("size=12953"), 64)]);
    println!("  ten times the cells of 4096²: {:.1}× the time", large.over(&small));

    let rows = format!("{}${}6$", "2o6b3o5b".repeat(256), "2o14b".repeat(256)).repeat(585);
    let settled = Pattern::read(format!("x = 4096, y = 4096\n{rows}!").as_bytes()).unwrap();
    // From loading on, so the two steps that put it to sleep are counted.
    let mut quiet = || step(&mut Simulation::from_pattern(&settled, &settings("threads=1")).unwrap(), 1000) / 1000.0;
    let [busy, quiet] = interleave(5, [&mut || step(&mut soup("size=4096"), 16) / 16.0, &mut quiet]);
    println!(
        "  4096² of blocks and blinkers, over 1,000 generations: 1/{:.0} of a fresh soup's time a generation",
        busy.over(&quiet)
    );
}

fn stats() {
    let folder = tempfile::tempdir().unwrap();
    let run = |size: u32, flags: &str| {
        seconds(|| _ = peak_memory(&format!("sim --size {size} --seed 1 --threads 1 -g 500 {flags}"), folder.path()))
    };
    let counted = |size| run(size, "--stats stats.csv");
    let [small, large, small_counted, large_counted] =
        interleave(5, [&mut || run(1296, ""), &mut || run(4096, ""), &mut || counted(1296), &mut || counted(4096)]);
    println!(
        "  ten times the cells: {:.1}× the time with --stats and {:.1}× without; --stats takes {:.2}× the time",
        large_counted.over(&small_counted),
        large.over(&small),
        large_counted.over(&large)
    );
}

fn memory() {
    let folder = tempfile::tempdir().unwrap();
    for generations in [100, 20_000] {
        let peak = peak_memory(&format!("sim --size 8192 --seed 1 -g {generations}"), folder.path());
        println!("  8192² soup, {generations} generations: {:.2} bytes a cell", peak / 8192f64.powi(2));
    }
}

fn models() {
    let folder = tempfile::tempdir().unwrap();
    let sim = |words: &str| {
        let mut peak = 0.0;
        (seconds(|| peak = peak_memory(&format!("sim {words}"), folder.path())), peak)
    };
    let populations = [300, 949].map(|size| {
        sim(&format!("--seed 7 --size {size} -g 600 -o {size}.city"));
        let mut city = soup(&format!("seed=7 size={size}"));
        city.step(600).unwrap();
        city.population() as f64
    });
    // The larger print has lots of the same size.
    for (format, flags) in [("glb", ["", ""]), ("stl", ["--print-size 150", "--print-size 464"])] {
        let [small, large] = [0, 1].map(|at| format!("{}.city {} -o {at}.{format}", [300, 949][at], flags[at]));
        let [quick, slow] = interleave(3, [&mut || sim(&small).0, &mut || sim(&large).0]);
        let (bytes, peak) = (folder.path().join(format!("0.{format}")).metadata().unwrap().len(), sim(&small).1);
        println!(
            "  {format}, default city at generation 600: {:.1} MB in {:.0} ms and {:.0} MB of memory; \
             {:.1}× the buildings: {:.1}× the time, {:.1}× the memory",
            bytes as f64 / 1e6,
            quick.milliseconds(),
            peak / 1e6,
            populations[1] / populations[0],
            slow.over(&quick),
            sim(&large).1 / peak
        );
    }
}
