//! What the window's frames cost the CPU, and the adapter pass by pass.

use lifecity::{
    Simulation,
    probe::{Adapter, Cost, Probe, Step},
};

use crate::common::{Times, interleave, seconds, settings};

const CITIES: [(&str, &str); 3] = [
    ("default", "skip=500 view=32,17,60"),
    ("metropolis", "terrain=island sprawl=8 density=0.35 skip=600 view=32,24,165"),
    ("2048²", "size=2048 skip=3000 view=32,15,150"),
];

/// A whole number of the passages in which buildings and land change, so that a mean has its share of each.
const FRAMES: usize = 24;
const ROUNDS: usize = 5;

/// It has drawn a second of frames already.
fn probe(options: &str, adapter: Adapter) -> Probe {
    let options = settings(&format!("seed=7 resolution=1920x1080 camera=fixed speed=30 fps=30 duration=60 {options}"));
    let mut probe = Probe::new(Simulation::new(&options).unwrap(), adapter).unwrap();
    run(&mut probe, Step::Play, if adapter == Adapter::Idle { 30 } else { 2 });
    probe
}

fn run(probe: &mut Probe, step: Step, frames: usize) -> Vec<Cost> {
    let frame = |_| probe.draw(step).and_then(|cost| probe.finish().map(|_| cost)).unwrap();
    (0..frames).map(frame).collect()
}

fn mean(costs: &[Cost], part: fn(&Cost) -> f64) -> f64 {
    costs.iter().map(part).sum::<f64>() / costs.len() as f64
}

/// So that time taken is CPU time.
fn on_one_thread(work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work);
}

pub fn cpu() {
    println!("  1920x1080, medium, a generation a frame, one thread, no adapter; for each frame:");
    on_one_thread(|| {
        for (name, options) in CITIES {
            let mut probe = probe(options, Adapter::Idle);
            for (what, step) in [("playing", Step::Play), ("exact", Step::Exact), ("camera only", Step::Turn)] {
                run(&mut probe, step, 1);
                let (before, costs, after) = (probe.counts(), run(&mut probe, step, 4 * FRAMES), probe.counts());
                let each = |count: u64| count as f64 / costs.len() as f64;
                println!(
                    "  {name}, {what}: {:.2} ms (worst {:.2}), {:.0} draws, {:.0} kB uploaded, {} submit, {} new pipelines of {}",
                    mean(&costs, |cost| cost.drawing) * 1e3,
                    costs.iter().map(|cost| cost.drawing).fold(0.0, f64::max) * 1e3,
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

pub fn scale() {
    let settled = |size: u32| probe(&format!("size={size} skip=30000 view=32,15,150 max-memory=4G"), Adapter::Idle);
    let [mut small, mut large] = [2048, 16_384].map(settled);
    on_one_thread(|| {
        let mut simulating = [Times::default(), Times::default()];
        let round = |probe: &mut Probe, simulating: &mut Times| {
            let costs = run(probe, Step::Play, FRAMES);
            simulating.0.push(mean(&costs, |cost| cost.simulating));
            mean(&costs, |cost| cost.drawing)
        };
        let [small_simulating, large_simulating] = &mut simulating;
        let [small, large] = interleave(
            3 * ROUNDS,
            [&mut || round(&mut small, small_simulating), &mut || round(&mut large, large_simulating)],
        );
        println!(
            "  a frame of a settled 16,384² grid: {:.2} ms, {:.2}× the same view of 2048² ({:.2} ms)",
            large.milliseconds(),
            large.over(&small),
            small.milliseconds()
        );
        println!(
            "  stepping and copying them, on the simulation's thread: {:.2} ms and {:.2} ms",
            large_simulating.milliseconds(),
            small_simulating.milliseconds()
        );
    });
}

pub fn passes() {
    println!("  1920x1080, high, a generation a frame, with {}", lifecity::Renderer::new().unwrap().adapter());
    for (name, options) in &CITIES[..2] {
        let mut probe = probe(&format!("{options} quality=high"), Adapter::Real);
        let (mut frames, mut passes) = (Times::default(), Vec::<(&str, Times)>::new());
        for _ in 0..FRAMES {
            let (cost, mut times) = (probe.draw(Step::Play).unwrap(), Vec::new());
            frames.0.push(cost.drawing + seconds(|| times = probe.finish().unwrap()));
            for pass in times.chunk_by(|a, b| a.0 == b.0) {
                let (label, time) = (pass[0].0, pass.iter().map(|(_, time)| time).sum());
                match passes.iter_mut().find(|(known, _)| *known == label) {
                    Some((_, times)) => times.0.push(time),
                    None => passes.push((label, Times(vec![time]))),
                }
            }
        }
        let worst = frames.0.iter().copied().fold(0.0, f64::max) * 1e3;
        println!(
            "  {name}: {:.1} ms a frame, the worst {:.2}× that",
            frames.milliseconds(),
            worst / frames.milliseconds()
        );
        passes.iter().for_each(|(label, times)| println!("    {label}: {:.2} ms", times.milliseconds()));
    }
}
