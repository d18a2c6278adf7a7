//! Ctrl+C, and encoders, disks and pipes that fail.

use std::{
    io::Read,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    process::{Command, Stdio},
};

use crate::place::{Place, failure, output, wait_for};

/// Far too long to end by itself.
const ENDLESS: &str = "record --seed 1 --size 60 --quality low --resolution 320x180 --camera tour --duration 100000";

/// Interrupts its whole process group, as a terminal does, once its draft has so many bytes.
fn interrupt(place: &Place, command: &mut Command, bytes: u64) -> String {
    let child = command.process_group(0).stderr(Stdio::piped()).spawn().unwrap();
    let is_under_way =
        |name: &String| name.ends_with(".part") && place.path(name).metadata().is_ok_and(|draft| draft.len() >= bytes);
    wait_for("the draft", || place.files().into_iter().find(is_under_way));
    output(place.tool("sh", "-c").arg(format!("kill -s INT -- -{}", child.id())));
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(130));
    String::from_utf8(ended.stderr).unwrap()
}

#[test]
fn ctrl_c_stops_a_simulation_and_writes_nothing() {
    let place = Place::new();
    place.write("old.csv", "precious");
    interrupt(&place, &mut place.lifecity("sim --rule 34-life -g 1000000000000 -o old.csv"), 0);
    assert!(place.files() == ["old.csv"] && place.text("old.csv") == "precious");
}

#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn ctrl_c_leaves_a_playable_film_beside_an_older_one() {
    let mut cases = vec![("a.mp4", true, "a.partial.mp4"), ("new.gif", true, "new.gif")];
    cases.extend(cfg!(feature = "builtin-h264").then_some(("a.mp4", false, "a.partial.mp4")));
    for (name, has_ffmpeg, partial) in cases {
        let place = Place::new();
        place.write("a.mp4", "precious");
        let mut command = place.lifecity(&format!("{ENDLESS} -o {name}"));
        if !has_ffmpeg {
            command.env("PATH", "");
        }
        let message = interrupt(&place, &mut command, 40);
        let frames = place.probe(partial)["nb_read_frames"].as_str().unwrap().to_owned();
        assert!(message.contains(&format!("the {frames} frames drawn so far are in {partial}")), "{message}");
        assert!(place.files() == ["a.mp4", partial] && place.text("a.mp4") == "precious");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_encoder_that_is_missing_or_dies_ends_the_run() {
    let (place, tools) = (Place::new(), Place::new());
    place.write("a.webm", "precious");
    let record = || failure(place.lifecity(&format!("{ENDLESS} -o a.webm")).env("PATH", tools.path("")), 1);
    assert!(record().contains("ffmpeg is not on PATH"));
    tools.write("ffmpeg", "#!/bin/sh\nread -r header; read -r frame; echo 'out of cheese' >&2; exit 3\n");
    std::fs::set_permissions(tools.path("ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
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
    let mut command = place.tool("sh", "-c");
    command.args(["trap '' XFSZ; ulimit -f 8; exec \"$0\" sim -o old.csv", env!("CARGO_BIN_EXE_lifecity")]);
    assert!(failure(&mut command, 1).contains("cannot write old.csv"));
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
