//! The real window, on an X11 display of its own, driven by xdotool.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use crate::{
    graphics::{BROKEN_GL, NO_DRAWING},
    place::{Place, Running, difference, failure, output, wait_for},
};

struct Desktop {
    lifecity: Running,
    _manager: Running,
    server: Running,
    place: Place,
    display: String,
    window: String,
}

impl Desktop {
    fn open(arguments: &str) -> Self {
        Self::open_with(arguments, &[])
    }

    fn open_with(arguments: &str, environment: &[(&str, &str)]) -> Self {
        let place = Place::new();
        let start = |command: &mut Command| {
            Running(command.stderr(Stdio::null()).spawn().expect("Xvfb and openbox are installed"))
        };
        let mut server = start(
            place.tool("Xvfb", "-displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset").stdout(Stdio::piped()),
        );
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        let manager = start(
            place
                .tool("openbox", "--startup")
                .arg(format!("touch '{}'", place.path("managed").display()))
                .env("DISPLAY", &display),
        );
        wait_for("openbox", || place.path("managed").exists().then_some(()));
        let lifecity = Running(
            place
                .lifecity(&format!("--resolution 640x480 --quality low {arguments}"))
                .env("DISPLAY", &display)
                .envs(environment.iter().copied())
                .stderr(std::fs::File::create(place.path("said")).unwrap())
                .spawn()
                .unwrap(),
        );
        let mut desktop = Self { lifecity, _manager: manager, server, place, display, window: String::new() };
        desktop.window = wait_for("the window", || desktop.ask("xdotool", "search --onlyvisible --name ^lifecity"));
        desktop.xdotool("windowactivate --sync WINDOW");
        desktop.wait_for_picture(|pixels| pixels.iter().filter(|level| **level > 40).count() > pixels.len() / 3);
        desktop
    }

    fn tool(&self, program: &str, arguments: &str) -> Command {
        let mut command = self.place.tool(program, &arguments.replace("WINDOW", &self.window));
        command.env("DISPLAY", &self.display);
        command
    }

    fn ask(&self, program: &str, arguments: &str) -> Option<String> {
        let answer = self.tool(program, arguments).output().expect("xdotool and xclip are installed");
        answer.status.success().then(|| String::from_utf8_lossy(&answer.stdout).trim().into())
    }

    fn xdotool(&self, arguments: &str) {
        output(&mut self.tool("xdotool", arguments));
    }

    fn wait_for_title(&self, words: &str) -> String {
        wait_for(words, || self.ask("xdotool", "getwindowname WINDOW").filter(|title| title.contains(words)))
    }

    fn wait_for_picture(&self, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<u8> {
        let grab = format!(
            "-v error -f x11grab -draw_mouse 0 -window_id WINDOW -i {} -frames:v 1 -f rawvideo -pix_fmt rgb24 -",
            self.display
        );
        let picture = || {
            Some(self.tool("ffmpeg", &grab).output().expect("ffmpeg is installed").stdout)
                .filter(|pixels| !pixels.is_empty())
        };
        // Twice the same, unless it is running: the camera has come to rest.
        let is_running = || self.ask("xdotool", "getwindowname WINDOW").is_some_and(|title| title.contains("fps"));
        wait_for("the picture", || {
            picture().filter(|pixels| is_wanted(pixels) && (is_running() || picture().as_ref() == Some(pixels)))
        })
    }

    /// Presses a key that copies, until the clipboard holds `words`.
    fn wait_for_copy(&self, key: &str, words: &str) -> String {
        wait_for(words, || {
            self.xdotool(&format!("key {key}"));
            self.ask("xclip", "-o -selection clipboard").filter(|text| text.contains(words))
        })
    }

    fn quit(mut self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
        assert_eq!(wait_for("the exit", || self.lifecity.0.try_wait().unwrap()).code(), Some(0));
        let said = self.place.text("said");
        assert!(
            said.lines().all(|line| line.starts_with("warning: no GPU")),
            "a normal run has nothing else to say: {said}"
        );
    }

    /// Draws one cell in the middle. A window manager can pass a click on after later keys, so this waits for it.
    fn dab(&self) {
        self.xdotool("mousemove --window WINDOW 320 240 key d click 1");
        self.wait_for_title("population 1 ");
    }

    fn rescued(&self) -> Option<String> {
        let files = self.place.path(".state/lifecity/rescued").read_dir().ok()?;
        files.map(|entry| entry.unwrap().path().to_str().unwrap().to_owned()).find(|path| path.ends_with(".city"))
    }
}

const BOARD: &str = "--seed 1 --density 0 --paused --view 0,90,20,0,0 --hide panel";

#[test]
#[ignore = "needs a graphics adapter, Xvfb, openbox, xdotool and ffmpeg"]
fn the_window_orbits_zooms_pauses_steps_resizes_and_quits() {
    let desktop = Desktop::open("--seed 1 --size 100 --hide panel");
    wait_for("a generation", || Some(desktop.wait_for_title("fps")).filter(|title| !title.contains("generation 0 ")));
    desktop.xdotool("key space");
    let title = desktop.wait_for_title("paused");
    let generation: u64 = title.split(' ').nth(3).unwrap().parse().unwrap();

    let mut before = desktop.wait_for_picture(|_| true);
    for gesture in ["mousedown 1 mousemove --window WINDOW 400 330 mouseup 1", "click --repeat 3 4"] {
        desktop.xdotool(&format!("mousemove --window WINDOW 300 300 {gesture}"));
        before = desktop.wait_for_picture(|pixels| difference(pixels, &before) > 5.0);
    }
    desktop.wait_for_title(&format!("generation {generation} "));
    desktop.xdotool("key period");
    desktop.wait_for_title(&format!("generation {} ", generation + 1));

    desktop.xdotool("windowminimize --sync WINDOW windowactivate --sync WINDOW windowsize WINDOW 800 500");
    desktop.wait_for_picture(|pixels| {
        pixels.len() == 800 * 500 * 3 && pixels[pixels.len() - 300..].iter().any(|level| *level > 40)
    });
    desktop.xdotool("key F12");
    let shot = format!("lifecity-1-{}.png", generation + 1);
    wait_for("the screenshot", || desktop.place.path(&shot).exists().then_some(()));
    desktop.place.run(&format!("record --scene {shot} -o again.png"));
    assert!(desktop.place.pixels("again.png") == desktop.place.pixels(&shot));
    desktop.quit("ctrl+q");
}

#[test]
#[ignore = "needs a graphics adapter, Xvfb, openbox, xdotool, xclip and ffmpeg"]
fn a_drawn_glider_flies_and_can_be_rewound_undone_and_pasted() {
    let desktop = Desktop::open(BOARD);
    // From 20 lots up a lot is 29 pixels wide, and lot (0, 0) is in the middle.
    let click = |x: i32, y: i32| {
        desktop.xdotool(&format!("mousemove --window WINDOW {} {} click 1", 320 + 29 * x, 240 + 29 * y))
    };
    const GLIDER: &str = "\nx = 3, y = 3, rule = B3/S23:P300,300\nbo$2bo$3o!";
    desktop.xdotool("key d");
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().for_each(|(x, y)| click(x, y));
    desktop.wait_for_copy("ctrl+c", &format!("Pos=0,0{GLIDER}"));
    desktop.xdotool("key period period period period");
    desktop.wait_for_copy("ctrl+c", &format!("Pos=1,1 Gen=4{GLIDER}"));
    desktop.xdotool("key comma comma comma comma");
    desktop.wait_for_copy("ctrl+c", &format!("Pos=0,0{GLIDER}"));
    desktop.xdotool("key ctrl+z");
    desktop.wait_for_title("generation 0 - population 4 ");

    desktop.place.write("row.rle", "x = 7, y = 1\n7o!");
    desktop.xdotool("key Escape");
    let _owner =
        Running(desktop.tool("xclip", "-quiet -selection clipboard row.rle").stderr(Stdio::null()).spawn().unwrap());
    wait_for("the clipboard", || desktop.ask("xclip", "-o -selection clipboard").filter(|text| text.contains("7o!")));
    desktop.xdotool("mousemove --window WINDOW 320 385 key ctrl+v");
    let ghost = (385 * 640 + 320 + 87) * 3;
    desktop.wait_for_picture(|pixels| pixels[ghost] > 165 && pixels[ghost + 2] < 110);
    click(0, 5);
    desktop.wait_for_copy("ctrl+c", "Pos=-3,0\nx = 7, y = 6");
    // The first asks about the drawing.
    desktop.quit("ctrl+q ctrl+q");
}

#[test]
#[ignore = "needs a graphics adapter, Xvfb, openbox, xdotool, xclip and ffmpeg"]
fn a_glider_is_selected_moved_and_undone_and_seen_on_the_map() {
    let desktop = Desktop::open("glider --seed 1 --paused --view 0,90,20,0,0 --hide panel");
    let pixel = |(x, y): (i32, i32)| (320 + 29 * x, 240 + 29 * y);
    let drag = |from, to| {
        let [(x, y), (to_x, to_y)] = [from, to].map(pixel);
        desktop.xdotool(&format!(
            "mousemove --window WINDOW {x} {y} mousedown 1 sleep 0.3 mousemove --window WINDOW {to_x} {to_y} mouseup 1"
        ));
    };
    desktop.xdotool("key s");
    drag((-1, -1), (3, 3));
    drag((1, 1), (-5, 3));
    desktop.wait_for_copy("ctrl+c", "Pos=-6,2\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
    desktop.xdotool("key ctrl+z");
    desktop.wait_for_copy("ctrl+c", "Pos=0,0\n");

    desktop.xdotool("key Escape m");
    desktop.wait_for_picture(|pixels| {
        let is_bright = |lot: &(i32, i32)| pixels[(pixel(*lot).1 * 640 + pixel(*lot).0) as usize * 3] > 128;
        let lots = (-4..8).flat_map(|y| (-9..9).map(move |x| (x, y)));
        lots.filter(is_bright).eq([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]) && pixels[..3] == [0x1d, 0x26, 0x33]
    });
    desktop.xdotool("key ctrl+a Delete");
    desktop.wait_for_title("population 0 ");
    desktop.quit("ctrl+q ctrl+q");
}

#[test]
#[ignore = "needs a graphics adapter, Xvfb, openbox, xdotool and ffmpeg"]
fn g_goes_to_a_generation_and_esc_stops_on_the_way() {
    let desktop = Desktop::open("acorn --seed 1 --paused --hide panel");
    desktop.xdotool("key g 1 e 9 Return");
    desktop.wait_for_title("generation 1000000000 - population 633 ");
    desktop.quit("ctrl+q");

    let desktop = Desktop::open("--seed 1 --size 60 --rule 34-life --border wrap --paused --hide panel");
    // Esc can come before the first step is taken, so it sets out until one is.
    wait_for("the stop", || {
        desktop.xdotool("key g 1 e 1 5 Return");
        desktop.wait_for_title("going to 1000000000000000");
        desktop.xdotool("key Escape");
        Some(desktop.wait_for_title("paused")).filter(|title| !title.contains("generation 0 "))
    });
    desktop.quit("ctrl+q");
}

#[test]
#[ignore = "needs a graphics adapter, Xvfb, openbox, xdotool, xclip and ffmpeg"]
fn a_drag_that_starts_on_the_panel_leaves_the_camera_alone() {
    let desktop = Desktop::open("--seed 1 --size 60 --paused --view 10,30,40");
    desktop
        .xdotool("mousemove --window WINDOW 24 430 mousedown 1 mousemove --window WINDOW 500 300 mouseup 1 key period");
    let command = desktop.wait_for_copy("k", "-g 1 ");
    assert!(command.contains("--view 10,30,40,"), "{command}");
    desktop.quit("ctrl+q");
}

#[test]
#[ignore = "needs a graphics adapter, Xvfb, openbox, xdotool and ffmpeg"]
fn quick_screenshots_each_get_a_file_while_the_window_is_resized() {
    let mut desktop = Desktop::open(BOARD);
    desktop.dab();
    desktop.xdotool("key --delay 0 F12 F12 F12 F12");
    let mut sizes = ["600 400", "700 500"].into_iter().cycle();
    wait_for("the screenshots", || {
        desktop.xdotool(&format!("windowsize WINDOW {}", sizes.next().unwrap()));
        assert!(desktop.lifecity.0.try_wait().unwrap().is_none());
        desktop.place.path("lifecity-1-0-4.png").exists().then_some(())
    });
    for shot in ["lifecity-1-0.png", "lifecity-1-0-2.png", "lifecity-1-0-3.png"] {
        assert_eq!(desktop.place.cells(&format!("--scene {shot}")), [(0, 0)]);
    }
    desktop.xdotool("key period");
    desktop.wait_for_title("generation 1 ");
    desktop.quit("ctrl+q ctrl+q");
}

#[test]
#[ignore = "needs a graphics adapter, Xvfb, openbox, xdotool and ffmpeg"]
fn a_drawing_outlives_a_signal_or_the_end_of_the_display() {
    for end in ["TERM", "HUP", "KILL", "the display"] {
        let mut desktop = Desktop::open(BOARD);
        desktop.dab();
        if matches!(end, "KILL" | "the display") {
            wait_for("the copy", || desktop.rescued());
        }
        match end {
            "the display" => desktop.server.0.kill().unwrap(),
            signal => drop(output(
                desktop.place.tool("sh", "-c").arg(format!("kill -s {signal} {}", desktop.lifecity.0.id())),
            )),
        }
        let status = wait_for("the exit", || desktop.lifecity.0.try_wait().unwrap());
        let rescued = desktop.rescued().expect(end);
        assert_eq!(desktop.place.cells(&rescued), [(0, 0)]);
        if matches!(end, "TERM" | "HUP") {
            assert!(status.code() == Some(130) && desktop.place.text("said").contains(&rescued));
        }
    }
}

#[test]
#[ignore = "needs Mesa's Vulkan and GL, Xvfb, openbox, xdotool and ffmpeg"]
fn the_window_goes_on_to_a_backend_that_draws_or_says_why_none_does() {
    let desktop = Desktop::open_with(BOARD, &BROKEN_GL);
    desktop.dab();
    let said = desktop.place.text("said");
    assert!(said.contains("since gl failed") && said.contains("is missing or has the wrong colour"), "{said}");
    let error = failure(desktop.tool(env!("CARGO_BIN_EXE_lifecity"), BOARD).envs([NO_DRAWING]), 1);
    assert!(error.contains("no graphics backend draws rightly") && error.contains("vulkan failed"), "{error}");
}
