//! Leaps and skipped periods, on one thread: beside Golly's HashLife, and beside stepping.

use std::{fs, path::Path};

use lifecity::{Pattern, Simulation};

use crate::{
    common::{interleave, settings},
    golly::{bgolly, open, save},
    soup, step,
};

/// Where Debian's package puts it.
const TURING_MACHINE: &str = "/usr/share/golly/Patterns/Life/Signal-Circuitry/Turing-Machine-3-state.rle";

/// Patterns that leave much behind, each with how far it is taken.
const LITTERING: [(&str, u64); 3] = [
    ("Life/Puffers/puffer-train.rle", 1 << 20),
    ("HashLife/jagged.mc", 1 << 15),
    ("HashLife/broken-lines.mc", 1 << 15),
];

fn builtin(name: &str, options: &str) -> Simulation {
    Simulation::from_pattern(&Pattern::builtin(name).unwrap(), &settings(&format!("threads=1 {options}"))).unwrap()
}

pub fn hashlife() {
    let folder = tempfile::tempdir().unwrap();
    let [sown, settled] = [0, 20_000].map(|generations| {
        let (mut city, path) = (soup("size=256 border=infinite"), folder.path().join(format!("{generations}.rle")));
        city.step(generations).unwrap();
        save(city, &path);
        // Golly counts to a generation, not from one.
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(" Gen=20000", "")).unwrap();
        path
    });
    let machine = Path::new(TURING_MACHINE);
    for (name, path) in [("Turing machine", machine), ("256² soup, as sown", &sown), ("256² soup, settled", &settled)]
    {
        for power in [20, 28] {
            let population = bgolly("HashLife", path, 1 << power).1;
            let ours = |engine: &str| {
                let mut city = open(path, &format!("threads=1 engine={engine}"));
                let time = step(&mut city, 1 << power);
                assert_eq!(city.population(), population, "the populations must agree");
                time
            };
            let [golly, auto, hash] = interleave(
                5,
                [&mut || bgolly("HashLife", path, 1 << power).0, &mut || ours("auto"), &mut || ours("hash")],
            );
            println!(
                "  {name}, 2^{power}: HashLife {:.0} ms; auto {:.0} ms, {:.2}× its time; hash {:.0} ms",
                golly.milliseconds(),
                auto.milliseconds(),
                auto.over(&golly),
                hash.milliseconds()
            );
        }
    }
}

pub fn landings() {
    for (name, generations) in LITTERING {
        let path = Path::new("/usr/share/golly/Patterns").join(name);
        let population = bgolly("HashLife", &path, generations).1;
        let ours = |engine: &str| {
            let mut city = open(&path, &format!("threads=1 engine={engine}"));
            let time = step(&mut city, generations);
            assert_eq!(city.population(), population, "the populations must agree");
            time
        };
        let [golly, hash, auto] = interleave(
            3,
            [&mut || bgolly("HashLife", &path, generations).0, &mut || ours("hash"), &mut || ours("auto")],
        );
        println!(
            "  {name}, {generations}: HashLife {:.0} ms; hash {:.0} ms, {:.1}× its time; auto {:.0} ms, {:.2}× hash",
            golly.milliseconds(),
            hash.milliseconds(),
            hash.over(&golly),
            auto.milliseconds(),
            auto.over(&hash)
        );
    }
}

/// Stepping all the way would take many minutes, so it gets a hundred times the leap's time.
pub fn gun() {
    let [leap] = interleave(5, [&mut || step(&mut builtin("gosper-gun", ""), 1 << 20)]);
    let (mut stepped, mut left) = (builtin("gosper-gun", "engine=tiles"), leap.milliseconds() / 10.0);
    while left > 0.0 && stepped.generation() < 1 << 20 {
        left -= step(&mut stepped, 256);
    }
    println!(
        "  Gosper gun to 2^20: {:.0} ms; in 100× that time, tiles reach generation {}",
        leap.milliseconds(),
        stepped.generation()
    );
}

pub fn periods() {
    for options in ["", "border=wrap", "terrain=hills sprawl=3"] {
        let ratio = |seed: u32| {
            let run = |generations| step(&mut soup(&format!("seed={seed} {options}")), generations);
            let [near, far] = interleave(3, [&mut || run(100_000), &mut || run(1_000_000_000_000)]);
            far.over(&near)
        };
        let worst = (1..=40).map(ratio).fold(0.0, f64::max);
        println!("  40 soups of 300² {options}: to 10^12 takes at worst {worst:.2}× the time to 100,000");
    }
}

pub fn auto() {
    let compare = |name: &str, generations: u64, city: &dyn Fn(&str) -> Simulation| {
        let run = |engine: &str| step(&mut city(&format!("engine={engine}")), generations);
        let [auto, tiles, hash] = interleave(3, [&mut || run("auto"), &mut || run("tiles"), &mut || run("hash")]);
        println!(
            "  {name}, {generations}: auto {:.0} ms, tiles {:.0} ms, hash {:.0} ms; {:.2}× the better",
            auto.milliseconds(),
            tiles.milliseconds(),
            hash.milliseconds(),
            auto.over(&tiles).max(auto.over(&hash))
        );
    };
    for (size, generations) in [(1024, 2000), (2048, 20_000), (256, 1 << 20)] {
        compare(&format!("{size}² soup"), generations, &|engine| {
            soup(&format!("size={size} border=infinite {engine}"))
        });
    }
    compare("acorn", 5206, &|engine| builtin("acorn", engine));
    compare("Gosper gun", 50_000, &|engine| builtin("gosper-gun", engine));
    for generations in [14_000, 100_000] {
        compare("Turing machine", generations, &|engine| open(TURING_MACHINE.as_ref(), &format!("threads=1 {engine}")));
    }
}
