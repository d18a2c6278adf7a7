//! The real window, on a Wayland compositor of its own.

use std::process::{Command, Stdio};

use crate::place::{Place, Running, difference, output, wait_for};

const WESTON: &str = "--backend=headless-backend.so --use-pixman --debug --socket=test --idle-time=0 --no-config \
    --width=480 --height=360";

#[test]
#[ignore = "needs a graphics adapter and weston"]
fn the_window_draws_the_city_on_wayland_and_closes_cleanly() {
    const CITY: &str = "--seed 1 --size 60 --skip 80 --view 10,30,40 --quality low --resolution 480x360 --hide panel";
    let place = Place::new();
    let on_wayland = |mut command: Command| {
        command
            .env("XDG_RUNTIME_DIR", place.path(""))
            .env("WAYLAND_DISPLAY", "test")
            .env("XDG_PICTURES_DIR", place.path(""));
        command
    };
    let _weston =
        Running(on_wayland(place.tool("weston", WESTON)).stderr(Stdio::null()).spawn().expect("weston is installed"));
    wait_for("weston", || place.path("test").exists().then_some(()));
    let mut command = on_wayland(place.lifecity(&format!("{CITY} --paused --fullscreen")));
    let mut lifecity = Running(command.stderr(std::fs::File::create(place.path("said")).unwrap()).spawn().unwrap());

    place.run(&format!("record {CITY} -g 0 -o still.png"));
    let still = place.pixels("still.png");
    wait_for("the city on screen", || {
        assert!(lifecity.0.try_wait().unwrap().is_none(), "{}", place.text("said"));
        output(&mut on_wayland(place.tool("weston-screenshooter", "")));
        let shot = place.files().into_iter().find(|name| name.starts_with("wayland-screenshot")).unwrap();
        let pixels = output(&mut place.tool("ffmpeg", &format!("-v error -i {shot} -f rawvideo -pix_fmt rgb24 -")));
        std::fs::remove_file(place.path(&shot)).unwrap();
        (difference(&pixels, &still) < 2.0).then_some(())
    });

    output(place.tool("sh", "-c").arg(format!("kill {}", lifecity.0.id())));
    assert_eq!(wait_for("the exit", || lifecity.0.try_wait().unwrap()).code(), Some(130));
    let said = place.text("said");
    assert!(said.lines().all(|line| line.starts_with("warning: no GPU") || line == "interrupted"), "{said}");
}
