//! What frames cost, frames beside a plain baseline, and a film beside its parts. `docs/performance.md` has the figures.

mod baseline;
#[path = "../common/mod.rs"]
mod common;
mod costs;

use std::process::{Command, Stdio};

use baseline::Baseline;
use common::{Times, interleave, peak_memory, run_sections, seconds, settings};
use lifecity::{Renderer, Simulation};

const ROUNDS: usize = 21;

/// From this angle, and so many grid widths away, the whole grid just fits.
const PITCH: f32 = 40.0;
const DISTANCE: f32 = 1.18;

fn main() {
    run_sections(&[
        ("cpu", costs::cpu),
        ("objects", costs::objects),
        ("controls", costs::controls),
        ("scale", costs::scale),
        ("passes", costs::passes),
        ("frames", frames),
        ("moods", moods),
        ("film", film),
        ("memory", memory),
    ]);
}

/// Every frame is of a new generation, from 500 on, so that snapshot and upload are paid for.
fn timed(size: u32, mut draw: impl FnMut(&mut Simulation)) -> impl FnMut() -> f64 {
    let mut city = Simulation::new(&settings(&format!("size={size} seed=1 skip=499"))).unwrap();
    draw(&mut city);
    move || {
        city.step(1).unwrap();
        seconds(|| draw(&mut city))
    }
}

fn plain(size: u32) -> impl FnMut() -> f64 {
    let baseline = Baseline::new(size as f32, PITCH, size as f32 * DISTANCE);
    timed(size, move |city| assert!(baseline.draw(city).iter().any(|byte| *byte != 0)))
}

fn ours(size: u32, quality: &str) -> impl FnMut() -> f64 + use<> {
    let picture = settings(&format!("quality={quality} view=0,{PITCH},{}", size as f32 * DISTANCE));
    let mut renderer = Renderer::new().unwrap();
    timed(size, move |city| drop(renderer.draw(city, &picture).unwrap()))
}

fn frames() {
    println!("  1280x720, with {}", Renderer::new().unwrap().adapter());
    let [plain_300, low_300, medium_300, plain_2048, low_2048, medium_4096] = interleave(
        ROUNDS,
        [
            &mut plain(300),
            &mut ours(300, "low"),
            &mut ours(300, "medium"),
            &mut plain(2048),
            &mut ours(2048, "low"),
            &mut ours(4096, "medium"),
        ],
    );
    let report = |name: &str, times: &Times, other_name: &str, other: &Times| {
        println!(
            "  {name}: {:.1} ms, {:.2}× {other_name} ({:.1} ms)",
            times.milliseconds(),
            times.over(other),
            other.milliseconds()
        );
    };
    report("low, 300²", &low_300, "the baseline", &plain_300);
    report("medium, 300²", &medium_300, "the baseline", &plain_300);
    report("low, 2048²", &low_2048, "the baseline", &plain_2048);
    report("medium, 4096²", &medium_4096, "medium at 300²", &medium_300);
}

/// Each against the default mood at the same hour.
fn moods() {
    let drawn = |mood: &str| {
        let picture = settings(&format!("view=50,19,80,50,-40 lens=28 {mood}"));
        let (mut city, mut renderer) =
            (Simulation::new(&settings("seed=7 skip=600")).unwrap(), Renderer::new().unwrap());
        renderer.draw(&mut city, &picture).unwrap();
        move || {
            city.step(1).unwrap();
            seconds(|| drop(renderer.draw(&mut city, &picture).unwrap()))
        }
    };
    let moods = ["venice", "aegean", "neon"]
        .map(|style| ["clear", "cloudy", "mist", "rain", "snow"].map(|weather| (style, weather)));
    for (style, weather) in moods.into_iter().flatten().skip(1) {
        let time = if style == "neon" { "time=22:00" } else { "time=16:30" };
        let [usual, own] =
            interleave(5, [&mut drawn(time), &mut drawn(&format!("{time} style={style} weather={weather}"))]);
        println!("  {style}, {weather}: {:.2}× the default mood ({:.0} ms)", own.over(&usual), usual.milliseconds());
    }
}

fn film() {
    const FILM: &str = "record --seed 1 --duration 2";
    // The recorder's own settings for H.264.
    const ENCODE: &str =
        "-v error -y -i frames.y4m -c:v libx264 -preset veryfast -crf 19 -movflags +faststart alone.mp4";
    let folder = tempfile::tempdir().unwrap();
    let run = |program: &str, arguments: &str, output: Stdio| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&folder).stdout(output).stderr(Stdio::null());
        seconds(|| assert!(command.status().expect("ffmpeg is installed").success()))
    };
    let record = |output: &str, stdout| run(env!("CARGO_BIN_EXE_lifecity"), &format!("{FILM} -o {output}"), stdout);
    record("-", std::fs::File::create(folder.path().join("frames.y4m")).unwrap().into());
    let [drawing, encoding, whole] = interleave(
        3,
        [&mut || record("-", Stdio::null()), &mut || run("ffmpeg", ENCODE, Stdio::null()), &mut || {
            record("film.mp4", Stdio::null())
        }],
    );
    let sum = Times(drawing.0.iter().zip(&encoding.0).map(|(drawing, encoding)| drawing + encoding).collect());
    println!(
        "  60 frames to MP4: {:.2}× drawing ({:.0} ms) plus encoding ({:.0} ms), each alone",
        whole.over(&sum),
        drawing.milliseconds(),
        encoding.milliseconds()
    );
}

fn memory() {
    let folder = tempfile::tempdir().unwrap();
    let megabytes = |options: &str| peak_memory(&format!("record --seed 1 {options}"), folder.path()) / 1e6;
    println!(
        "  a still of a whole 4096² grid: {:.0} MB",
        megabytes(&format!("--size 4096 -g 500 --view 0,{PITCH},{} -o still.png", 4096.0 * DISTANCE))
    );
    let [short, long] = [3, 30].map(|fps| megabytes(&format!("--resolution 640x360 --fps {fps} -o film.mp4")));
    println!("  the same film in 600 frames rather than 60: {long:.0} MB against {short:.0} MB, {:.2}×", long / short);
}
