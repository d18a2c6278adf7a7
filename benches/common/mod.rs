//! Side-by-side timing. Machines drift, so contenders take turns and each round gives its own ratio.

use std::time::Instant;

use lifecity::Settings;

/// From words like `size=300`.
pub fn settings(options: &str) -> Settings {
    let pairs = options.split_whitespace().map(|word| word.split_once('=').expect("options are name=value"));
    pairs.fold(Settings::new(), |settings, (name, value)| settings.with(name, value).expect("the option is valid"))
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The seconds that one contender took in each round.
#[derive(Clone, Default)]
pub struct Times(pub Vec<f64>);

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

impl Times {
    pub fn milliseconds(&self) -> f64 {
        median(self.0.clone()) * 1e3
    }

    /// The median, over the rounds, of this time divided by `other`'s.
    pub fn over(&self, other: &Self) -> f64 {
        median(self.0.iter().zip(&other.0).map(|(own, other)| own / other).collect())
    }
}

/// Each contender runs once a round, and returns the seconds that count.
pub fn interleave<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut() -> f64; N]) -> [Times; N] {
    let mut times = std::array::from_fn(|_| Times::default());
    for _ in 0..rounds {
        for (contender, times) in contenders.iter_mut().zip(&mut times) {
            times.0.push(contender());
        }
    }
    times
}

/// Runs the sections named on the command line, or all of them.
pub fn run_sections(sections: &[(&str, fn())]) {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in
        sections.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("\n{name}");
        section();
    }
}

/// The peak resident memory of the `lifecity` program, in bytes, as GNU time reports it.
pub fn peak_memory(arguments: &str, folder: &std::path::Path) -> f64 {
    let mut command = std::process::Command::new("time");
    let output = command
        .args(["-f", "%M", env!("CARGO_BIN_EXE_lifecity")])
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .output();
    let output = output.expect("GNU time is installed");
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{report}");
    report.lines().last().and_then(|kibibytes| kibibytes.parse::<f64>().ok()).expect("it ends with the peak") * 1024.0
}
