//! Giving Golly and lifecity the same start.

use std::{fs::File, io::BufWriter, path::Path, process::Command};

use lifecity::{Pattern, Simulation};

use crate::common::settings;

pub fn save(mut city: Simulation, path: &Path) {
    city.write_rle(BufWriter::new(File::create(path).unwrap())).unwrap();
}

pub fn open(path: &Path, options: &str) -> Simulation {
    Simulation::from_pattern(&Pattern::read(File::open(path).unwrap()).unwrap(), &settings(options)).unwrap()
}

/// The seconds that an algorithm stepped for by its own clock, which leaves out loading, and its population.
pub fn bgolly(algorithm: &str, path: &Path, generations: u64) -> (f64, u64) {
    let count = generations.to_string();
    let output = Command::new("bgolly")
        .args(["-a", algorithm, "-b", "-m", &count, "-i", &count])
        .arg(path)
        .output()
        .expect("bgolly is installed");
    let text = String::from_utf8_lossy(&output.stdout).replace(',', "");
    // Each generation shown has a line "TIME GENERATION", then "TIME pop POPULATION".
    let lines: Vec<(f64, &str)> = text
        .lines()
        .filter_map(|line| Some((line.split(' ').next()?.parse().ok()?, line.rsplit(' ').next()?)))
        .collect();
    let [.., (start, _), (end, _), (_, population)] = lines[..] else { panic!("bgolly said {text}") };
    (end - start, population.parse().unwrap())
}
