//! What the window's frames cost the CPU, and the adapter pass by pass.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use lifecity::{
    Simulation,
    probe::{Adapter, Controls, Probe, Step},
};

use crate::common::{Times, interleave, seconds, settings};

const CITIES: [(&str, &str); 3] = [
    ("default", "skip=500 view=32,17,60"),
    ("metropolis", "terrain=island sprawl=8 density=0.35 skip=600 view=32,24,165"),
    ("2048²", "size=2048 skip=3000 view=32,15,150"),
];

/// A whole number of the transitions in which buildings and land change, so that a mean has its share of each.
const FRAMES: usize = 24;
const ROUNDS: usize = 11;

/// Frames come no sooner than this after one another, since the work ahead is done between them.
const INTERVAL: Duration = Duration::from_micros(33_333);

/// It has drawn a second of frames already.
fn probe(options: &str, adapter: Adapter) -> Probe {
    let options = settings(&format!("seed=7 resolution=1920x1080 camera=fixed speed=30 fps=30 duration=60 {options}"));
    let mut probe = Probe::new(Simulation::new(&options).unwrap(), adapter).unwrap();
    run(&mut probe, Step::Play, if adapter == Adapter::Idle { 30 } else { 8 });
    probe
}

/// Draws the frames that are ready at the pace of a display, and calls `finish` with the seconds that each took.
fn play(probe: &mut Probe, mut finish: impl FnMut(&mut Probe, f64)) {
    loop {
        let due = Instant::now() + INTERVAL;
        let Some(seconds) = probe.draw() else { return };
        finish(probe, seconds);
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}

/// The drawing thread's seconds for each frame, and the mean CPU time for a frame on all threads together.
fn run(probe: &mut Probe, step: Step, frames: usize) -> (Vec<f64>, f64) {
    probe.simulate(step, frames).unwrap();
    let (mut times, started) = (Vec::new(), ProcessTime::now());
    play(probe, |probe, seconds| {
        times.push(seconds);
        probe.finish().unwrap();
    });
    (times, started.elapsed().as_secs_f64() / frames as f64)
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn worst(times: &[f64]) -> f64 {
    times.iter().copied().fold(0.0, f64::max)
}

/// With one more for the work ahead, and none to share a frame's own work with.
fn on_one_thread(work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work);
}

pub fn cpu() {
    println!("  1920x1080, medium, a generation a frame, 30 frames a second, no adapter; for each frame:");
    on_one_thread(|| {
        for (name, options) in CITIES {
            let mut probe = probe(options, Adapter::Idle);
            for (what, step) in [("playing", Step::Play), ("exact", Step::Exact), ("camera only", Step::Turn)] {
                run(&mut probe, step, 1);
                let (before, (costs, all_threads), after) =
                    (probe.counts(), run(&mut probe, step, 4 * FRAMES), probe.counts());
                let each = |count: u64| count as f64 / costs.len() as f64;
                println!(
                    "  {name}, {what}: {:.2} ms (worst {:.2}), {:.2} ms on all threads, {:.0} draws, {:.0} kB uploaded, {} submit, {} new pipelines of {}",
                    mean(&costs) * 1e3,
                    worst(&costs) * 1e3,
                    all_threads * 1e3,
                    each(after.draws - before.draws),
                    each(after.uploaded - before.uploaded) / 1e3,
                    each(after.submits - before.submits),
                    after.pipelines - before.pipelines,
                    after.pipelines,
                );
            }
        }
    });
}

pub fn controls() {
    println!("  1440x810, the default city at 10 generations and 60 frames a second; for each frame:");
    let states = [
        ("first screen", ""),
        ("card and field guide", "ij"),
        ("cities", "o"),
        ("launch", "a"),
        ("mood and record", "ev"),
        ("workbench", "w"),
    ];
    for (name, keys) in states {
        let city = Simulation::new(&settings("seed=7 skip=600 resolution=1440x810 view=50,30,80")).unwrap();
        let mut controls = Controls::new(city, keys);
        let times: Vec<f64> = (0..900).map(|_| controls.frame()).skip(300).collect();
        println!("  {name}: {:.2} ms (worst {:.2})", mean(&times) * 1e3, worst(&times) * 1e3);
    }
}

pub fn objects() {
    on_one_thread(|| {
        for (name, options) in [CITIES[0], CITIES[2]] {
            let mut probes = ["", "hide=landmarks"].map(|hidden| probe(&format!("{options} {hidden}"), Adapter::Idle));
            for (what, step) in [("playing", Step::Play), ("exact", Step::Exact)] {
                let [shown, hidden] = &mut probes;
                let [shown, hidden] =
                    interleave(5, [&mut || run(shown, step, FRAMES).1, &mut || run(hidden, step, FRAMES).1]);
                println!("  {name}, {what}: {:.2}× the time on all threads with --hide landmarks", shown.over(&hidden));
            }
        }
    });
}

pub fn scale() {
    let settled = |size: u32| probe(&format!("size={size} skip=30000 view=32,15,150 max-memory=4G"), Adapter::Idle);
    let [mut small, mut large] = [2048, 16_384].map(settled);
    on_one_thread(|| {
        let round = |probe: &mut Probe| run(probe, Step::Play, FRAMES).1;
        let [small, large] = interleave(ROUNDS, [&mut || round(&mut small), &mut || round(&mut large)]);
        println!(
            "  a frame of a settled 16,384² grid: {:.2} ms, {:.2}× the same view of 2048² ({:.2} ms)",
            large.milliseconds(),
            large.over(&small),
            small.milliseconds()
        );
    });
}

pub fn passes() {
    println!("  1920x1080, high, a generation a frame, with {}", lifecity::Renderer::new().unwrap().adapter());
    for (name, options) in CITIES {
        let mut probe = probe(&format!("{options} quality=high"), Adapter::Real);
        let (mut frames, mut passes) = (Times::default(), Vec::<(&str, Times)>::new());
        probe.simulate(Step::Play, FRAMES).unwrap();
        play(&mut probe, |probe, submitting| {
            let mut times = Vec::new();
            frames.0.push(submitting + seconds(|| times = probe.finish().unwrap()));
            for pass in times.chunk_by(|a, b| a.0 == b.0) {
                let (label, time) = (pass[0].0, pass.iter().map(|(_, time)| time).sum());
                match passes.iter_mut().find(|(known, _)| *known == label) {
                    Some((_, times)) => times.0.push(time),
                    None => passes.push((label, Times(vec![time]))),
                }
            }
        });
        println!(
            "  {name}: {:.1} ms a frame, the worst {:.2}× that",
            frames.milliseconds(),
            worst(&frames.0) * 1e3 / frames.milliseconds()
        );
        passes.iter().for_each(|(label, times)| println!("    {label}: {:.2} ms", times.milliseconds()));
    }
}
