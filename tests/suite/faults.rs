//! Signals, and encoders, disks and pipes that fail.

use std::{
    io::Read,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    process::{Child, Command, Stdio},
};

use crate::place::{Place, Running, failure, output, wait_for};

/// Far too long to end by itself.
const ENDLESS: &str = "record --seed 1 --size 60 --quality low --resolution 320x180 --camera tour --duration 100000";

const TINY: &str = "record --seed 1 --size 20 --quality low --resolution 96x54 --camera orbit";

const ENDLESS_SIM: &str = "sim --seed 1 --size 60 --rule 34-life --border wrap -g 1000000000000";

/// Starts it in a process group of its own, and waits until a draft has so many bytes.
fn under_way(place: &Place, command: &mut Command, bytes: u64) -> Child {
    let child =
        command.process_group(0).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    wait_for_draft(place, bytes);
    child
}

/// Returns the size that it had.
fn wait_for_draft(place: &Place, bytes: u64) -> u64 {
    let size = |name: String| Some(place.path(&name).metadata().ok().filter(|_| name.ends_with(".part"))?.len());
    wait_for("the draft", || place.files().into_iter().filter_map(size).find(|size| *size >= bytes))
}

/// To its whole group, as a terminal or a scheduler does.
fn signal(place: &Place, child: &Child, name: &str) {
    output(place.tool("sh", "-c").arg(format!("kill -s {name} -- -{}", child.id())));
}

/// Returns its standard error.
fn stop(place: &Place, child: Child, name: &str) -> String {
    signal(place, &child, name);
    let mut running = Running(child);
    let status = wait_for("the exit", || running.0.try_wait().unwrap());
    let said = std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap();
    assert_eq!(status.code(), Some(130), "{name}: {said}");
    said
}

/// Stands in for ffmpeg.
fn write_tool(tools: &Place, script: &str) {
    tools.write("ffmpeg", format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(tools.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
}

/// Under a limit on the size of files, in blocks of 512 bytes.
fn with_little_space(place: &Place, blocks: u32, arguments: &str) -> Command {
    let mut command = place.tool("/bin/sh", "-c");
    command.args([&format!("ulimit -f {blocks}; exec \"$0\" {arguments}"), env!("CARGO_BIN_EXE_lifecity")]);
    command
}

/// The generation of the last row, having checked that every row is whole and in its place.
fn last_row(stats: &str) -> u64 {
    let rows: Vec<Vec<u64>> =
        stats.lines().skip(1).map(|row| row.split(',').map(|number| number.parse().unwrap()).collect()).collect();
    assert!(stats.ends_with('\n') && (0..).zip(&rows).all(|(generation, row)| row.len() == 4 && row[0] == generation));
    rows.len() as u64 - 1
}

#[test]
fn a_signal_stops_a_simulation_and_keeps_its_stats_and_its_city() {
    for name in ["INT", "TERM", "HUP"] {
        let place = Place::new();
        place.write("old.csv", "precious");
        let mut command = place.lifecity(&format!("{ENDLESS_SIM} -o old.csv -o a.city --stats s.csv"));
        let message = stop(&place, under_way(&place, &mut command, 1), name);
        assert!(place.files() == ["a.partial.city", "old.csv", "s.csv"] && place.text("old.csv") == "precious");
        let last = last_row(&place.text("s.csv"));
        let kept = format!("generation {last} is in a.partial.city; the stats up to generation {last} are in s.csv");
        assert_eq!(message, format!("interrupted; {kept}\n"));
        let straight = format!("--seed 1 --size 60 --rule 34-life --border wrap -g {}", last + 5);
        assert_eq!(place.csv("a.partial.city -g 5"), place.csv(&straight));
    }
}

#[test]
fn under_nohup_a_hang_up_stops_nothing() {
    let place = Place::new();
    let mut command = place.tool("nohup", "");
    command.arg(env!("CARGO_BIN_EXE_lifecity")).args(ENDLESS_SIM.split(' ')).args(["--stats", "s.csv"]);
    let child = under_way(&place, &mut command, 1);
    signal(&place, &child, "HUP");
    wait_for_draft(&place, wait_for_draft(&place, 1) + 300_000);
    assert!(stop(&place, child, "TERM").contains("are in s.csv"));
}

#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn a_signal_leaves_a_playable_film_beside_an_older_one() {
    let mut cases = vec![
        ("INT", "a.mp4", true, "a.partial.mp4"),
        ("TERM", "a.mp4", true, "a.partial.mp4"),
        ("HUP", "new.gif", true, "new.gif"),
    ];
    cases.extend(cfg!(feature = "builtin-h264").then_some(("TERM", "a.mp4", false, "a.partial.mp4")));
    for (signal, name, has_ffmpeg, partial) in cases {
        let place = Place::new();
        place.write("a.mp4", "precious");
        let mut command = place.lifecity(&format!("{ENDLESS} -o {name}"));
        if !has_ffmpeg {
            command.env("PATH", "");
        }
        let message = stop(&place, under_way(&place, &mut command, 40), signal);
        let frames = place.probe(partial)["nb_read_frames"].as_str().unwrap().to_owned();
        assert!(message.contains(&format!("the {frames} frames drawn so far are in {partial}")), "{message}");
        assert!(place.files() == ["a.mp4", partial] && place.text("a.mp4") == "precious");
    }
}

#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn reaching_the_memory_limit_keeps_the_film_and_the_stats() {
    const CITY: &str = "--seed 1 --size 20 --rule seeds --border infinite --max-memory 2M";
    let place = Place::new();
    let film = format!("record {CITY} --speed 300 --duration 600 --quality low --resolution 64x36 -o a.mp4");
    let message = failure(&mut place.lifecity(&film), 1);
    let frames = place.probe("a.mp4")["nb_read_frames"].as_str().unwrap().to_owned();
    assert!(
        message.contains("--max-memory 2M")
            && message.ends_with(&format!("the {frames} frames drawn so far are in a.mp4\n")),
        "{message}"
    );

    let message = failure(&mut place.lifecity(&format!("sim {CITY} -g 100000 --stats s.csv")), 1);
    assert!(
        message.ends_with(&format!("up to generation {} are in s.csv\n", last_row(&place.text("s.csv")))),
        "{message}"
    );
    assert_eq!(place.files(), ["a.mp4", "s.csv"]);
}

#[test]
fn an_output_that_cannot_be_put_in_place_is_kept_under_another_name() {
    let place = Place::new();
    output(&mut place.tool("mkfifo", "gate"));
    // Opening the pipe holds the run up, once its draft is made.
    let child = under_way(&place, &mut place.lifecity("sim glider -g 4 -o a.rle --stats gate"), 0);
    place.write("a.rle/in-the-way", "");
    assert!(place.text("gate").starts_with("generation,"));
    let ended = child.wait_with_output().unwrap();
    assert!(
        ended.status.code() == Some(1) && String::from_utf8_lossy(&ended.stderr).contains("it is kept as a-2.rle"),
        "{ended:?}"
    );
    assert!(place.files() == ["a-2.rle", "a.rle", "gate"] && place.cells("a-2.rle") == place.cells("glider -g 4"));
}

#[test]
fn one_output_that_fails_loses_no_other() {
    let place = Place::new();
    place.write("far.rle", "x = 2, y = 2\n2o$2o99999$99999b2o$99999b2o!");
    place.write("a.rle", "precious");
    let message = failure(&mut place.lifecity("sim far.rle -g 3 -o a.cells -o a.rle"), 1);
    assert!(
        message.contains("too many for plaintext") && message.contains("generation 3 is in a.partial.rle"),
        "{message}"
    );
    assert!(place.text("a.rle") == "precious" && place.cells("a.partial.rle").len() == 8);
}

#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn a_disk_that_fills_keeps_what_fitted() {
    let place = Place::new();
    let message = failure(&mut with_little_space(&place, 400, &format!("{ENDLESS_SIM} --stats s.csv")), 1);
    assert!(
        message.contains(&format!("up to generation {} are in s.csv", last_row(&place.text("s.csv")))),
        "{message}"
    );

    // The short films fill it only as they are closed.
    let mut films =
        vec![("a.gif", false, 60), ("a.mp4", true, 60), ("b.mp4", true, 3), ("a.webm", true, 60), ("b.webm", true, 3)];
    films.extend(cfg!(feature = "builtin-h264").then_some(("c.mp4", false, 60)));
    for (name, has_ffmpeg, seconds) in films.into_iter().chain([("b.gif", false, 1)]) {
        let film = format!("{TINY} --duration {seconds} -o {name}");
        let mut blocks = 100;
        if seconds < 60 {
            place.run(&film);
            blocks = (place.read(name).len() as u32 - 1) / 512 - u32::from(has_ffmpeg);
            std::fs::remove_file(place.path(name)).unwrap();
        }
        let mut command = with_little_space(&place, blocks, &film);
        if !has_ffmpeg {
            command.env("PATH", "");
        }
        let message = failure(command.env("MESA_SHADER_CACHE_DISABLE", "true"), 1);
        assert!(message.contains(&format!("the frames that could be written are in {name}")), "{message}");
        assert!(sound_frames(&place, name) > 1);
    }
    assert!(place.files().iter().all(|name| !name.ends_with(".part")));
}

/// Having checked that each is decoded with no complaint.
fn sound_frames(place: &Place, name: &str) -> u32 {
    let decoded = place.tool("ffmpeg", &format!("-v error -i ./{name} -f null -")).output().unwrap();
    assert!(decoded.status.success() && decoded.stderr.is_empty(), "{name}: {decoded:?}");
    place.probe(name)["nb_read_frames"].as_str().unwrap().parse().unwrap()
}

#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn a_crash_of_the_recorder_and_its_encoder_leaves_a_draft_that_plays() {
    for has_ffmpeg in [true, false].into_iter().filter(|has_ffmpeg| *has_ffmpeg || cfg!(feature = "builtin-h264")) {
        let place = Place::new();
        let mut command = place.lifecity(&format!("{TINY} --duration 600 -o a.mp4"));
        if !has_ffmpeg {
            command.env("PATH", "");
        }
        let mut running = Running(under_way(&place, &mut command, 1));
        let draft = place.files().remove(0);
        let plays = || place.tool("ffprobe", &format!("-v error ./{draft}")).output().unwrap().status.success();
        wait_for("the first second", || plays().then_some(()));
        signal(&place, &running.0, "KILL");
        running.0.wait().unwrap();
        assert!(place.probe(&draft)["nb_read_frames"].as_str().unwrap().parse::<u32>().unwrap() > 1);
    }
}

#[test]
fn a_signal_during_the_last_write_replaces_nothing_and_keeps_the_city() {
    let place = Place::new();
    ["old.rle", "old.city"].iter().for_each(|name| place.write(name, "precious"));
    output(&mut place.tool("mkfifo", "slow.csv"));
    let mut command = place.lifecity("sim --seed 1 --size 2000 -g 1 -o old.rle -o slow.csv -o old.city");
    let child = command.process_group(0).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    // The table is far more than a pipe holds, so the run is in the middle of it.
    let mut table = std::fs::File::open(place.path("slow.csv")).unwrap();
    table.read_exact(&mut [0; 100]).unwrap();
    signal(&place, &child, "INT");
    let rest = std::io::copy(&mut table, &mut std::io::sink()).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.code() == Some(130) && rest < 20_000_000, "{rest} {ended:?}");
    assert!(place.text("old.rle") == "precious" && place.text("old.city") == "precious");
    assert_eq!(place.json("old.partial.city")["population"], place.json("old.partial.rle")["population"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_usual_memory_limit_is_half_of_what_may_be_had() {
    let place = Place::new();
    let mut command = place.tool("/bin/sh", "-c");
    command.args(["ulimit -v 1048576; exec \"$0\" sim --size 32768 --threads 1", env!("CARGO_BIN_EXE_lifecity")]);
    assert!(failure(&mut command, 1).contains("more than --max-memory 512M"));
}

#[cfg(feature = "builtin-h264")]
#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn mp4_falls_back_to_the_built_in_encoder_when_ffmpeg_is_of_no_use() {
    for (script, is_warned) in [
        ("echo 'libavcodec.so: cannot open shared object file' >&2; exit 127", true),
        ("exit 0", true),
        ("[ \"$2\" = -encoders ] && echo 'Encoders: mpeg4' || exit 1", false),
    ] {
        let (place, tools) = (Place::new(), Place::new());
        write_tool(&tools, script);
        let mut command = place.lifecity("record --size 20 --quality low --resolution 64x36 --duration 0.1 -o a.mp4");
        let ended = command.env("PATH", tools.path("")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&ended.stderr).contains("built-in MP4 encoder"), is_warned, "{ended:?}");
        assert_eq!(place.probe("a.mp4")["nb_read_frames"], "3");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_encoder_that_is_missing_or_dies_ends_the_run() {
    let (place, tools) = (Place::new(), Place::new());
    place.write("a.webm", "precious");
    let record = || failure(place.lifecity(&format!("{ENDLESS} -o a.webm")).env("PATH", tools.path("")), 1);
    assert!(record().contains("ffmpeg is not on PATH"));
    write_tool(&tools, "[ \"$2\" = -encoders ] && echo 'Encoders: mpeg4' || exit 1");
    assert!(record().contains("built without libvpx-vp9"));
    // It passes its trial, and dies on the film.
    write_tool(
        &tools,
        "case $* in *pipe:1) echo a frame; exit;; esac; read -r header; read -r frame; echo 'out of cheese' >&2; exit 3",
    );
    assert!(record().contains("out of cheese"));
    assert!(place.files() == ["a.webm"] && place.text("a.webm") == "precious");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn a_full_disk_ends_the_run() {
    let mut cases = vec![("a.mp4", true), ("a.gif", true), ("a.png", true)];
    cases.extend(cfg!(feature = "builtin-h264").then_some(("a.mp4", false)));
    for (name, has_ffmpeg) in cases {
        let place = Place::new();
        std::os::unix::fs::symlink("/dev/full", place.path(name)).unwrap();
        let mut command = place.lifecity(&format!("{ENDLESS} -o {name}"));
        if !has_ffmpeg {
            command.env("PATH", "");
        }
        let message = failure(&mut command, 1);
        assert!(message.contains("No space left") && place.files() == [name], "{name}: {message}");
    }
}

#[test]
fn a_write_that_fails_half_way_keeps_the_old_file() {
    let place = Place::new();
    place.write("old.csv", "precious");
    assert!(failure(&mut with_little_space(&place, 8, "sim -o old.csv"), 1).contains("cannot write old.csv"));
    assert!(place.files() == ["old.csv"] && place.text("old.csv") == "precious");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_closed_pipe_ends_the_run() {
    let place = Place::new();
    let mut child =
        place.lifecity(&format!("{ENDLESS} -o -")).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.code() == Some(1) && String::from_utf8_lossy(&ended.stderr).contains("Broken pipe"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_signal_ends_a_run_whose_reader_has_stalled() {
    let place = Place::new();
    let mut command = place.lifecity(&format!("{ENDLESS} -o -"));
    let mut child = command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A frame is more than a pipe holds.
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    stop(&place, child, "TERM");
}

#[test]
fn an_output_goes_through_a_link_to_a_file_that_is_not_there_yet() {
    let place = Place::new();
    place.write("far/other", "");
    std::os::unix::fs::symlink("far/new.rle", place.path("link.rle")).unwrap();
    place.run("sim glider -o link.rle");
    assert!(place.path("link.rle").is_symlink() && place.cells("far/new.rle").len() == 5);
}
