//! A session with real threads and files.

#[cfg(target_os = "linux")]
mod device;

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, mpsc},
    time::{Duration, Instant},
};

use super::{
    host::{DesktopHost, Folders},
    mailbox::Mailbox,
    simulation_thread::SimulationThread,
};
use crate::{
    app::{Action, Event, Footage, ShellRequest, tests::PRESS},
    life::tests::remembered,
    record::Report,
    sim::{self, Command, Worker, tests::simulate},
};

/// Only keeps a broken test from hanging.
const PATIENCE: Duration = Duration::from_secs(60);

/// The folders and the terminal that windows share.
struct Machine {
    folder: tempfile::TempDir,
    warnings: Mutex<Vec<String>>,
}

impl Report for Machine {
    fn warn(&self, message: &str) {
        self.warnings.lock().unwrap().push(message.into());
    }

    fn task(&self, _: &'static str, _: u64) -> Box<dyn Fn(u64) + Send + '_> {
        Box::new(drop)
    }
}

impl Machine {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), warnings: Mutex::default() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn folders(&self) -> Folders {
        Folders { current: self.path(""), rescued: self.path("rescued") }
    }

    fn files(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().into_iter().flatten();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| name != "rescued");
        names.sort();
        names
    }

    fn open(&self, options: &str) -> Window<'_> {
        let city = simulate(&format!("paused=true seed=1 {options}"));
        let mut window = Window {
            host: DesktopHost::new(city, self.folders(), Mailbox::new(|| ()), self).unwrap(),
            shell_requests: Vec::new(),
        };
        window.wait_for(|_| true);
        window
    }
}

struct Window<'a> {
    host: DesktopHost<'a>,
    shell_requests: Vec<ShellRequest>,
}

impl Window<'_> {
    fn wait_for(&mut self, is_there: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        loop {
            self.shell_requests.extend(self.host.exchange(None));
            if self.host.session.is_caught_up() && is_there(self) {
                return;
            }
            assert!(started.elapsed() < PATIENCE, "gave up waiting");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    /// Performs each, and waits for all that it sets going.
    fn perform(&mut self, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            self.host.session.perform(action);
            self.wait_for(|_| true);
            self.host.finish_jobs();
            self.wait_for(|_| true);
        }
    }

    /// Does not wait for the worker.
    fn place_a_glider(&mut self) {
        let session = &mut self.host.session;
        [Action::Hold("glider"), session.point_at(0, 0), PRESS].into_iter().for_each(|action| session.perform(action));
    }

    fn population(&self) -> usize {
        self.host.session.cells().len()
    }
}

const EMPTY: &str = "density=0 view=0,90,40";

fn save(path: &Path) -> Action {
    Action::Save { path: path.into(), replaces: false }
}

#[test]
fn unsaved_drawing_is_only_discarded_after_asking_and_failures_lose_nothing() {
    let machine = Machine::new();
    let mut window = machine.open(EMPTY);
    window.place_a_glider();
    window.perform([Action::Quit, Action::Cancel, Action::NewRandom, save(&machine.path("missing/a.city"))]);
    assert!(window.host.session.last_error().contains("no folder"));
    window.perform([save(&machine.path("a.csv"))]);
    assert!(window.shell_requests.is_empty() && window.host.session.is_asking() && window.population() == 5);

    std::fs::write(machine.path("bad.rle"), "x = 1, y = 1\n?!").unwrap();
    window.perform([Action::Open(machine.path("bad.rle")), Action::Discard]);
    assert!(window.host.session.last_error().contains("bad.rle: line 2") && window.population() == 5);

    window.perform([Action::NewRandom, save(&machine.path("good"))]);
    assert_eq!(window.population(), 0, "saving lets the new city through");
    window.perform([Action::Open(machine.path("good.city")), Action::Quit]);
    assert!(window.population() == 5 && matches!(window.shell_requests[..], [ShellRequest::Quit]));
    drop(window);
    assert!(machine.files("rescued").is_empty() && machine.warnings.lock().unwrap().is_empty());
}

#[test]
fn k_copies_flags_or_saves_a_city_for_them_which_counts_as_saving() {
    let machine = Machine::new();
    let mut window = machine.open("size=50 rule=highlife skip=5 view=10,40,30 title=It's");
    let copy = |window: &mut Window| {
        window.perform([Action::CopyCommand]);
        let Some(ShellRequest::SetClipboard { text, .. }) = window.shell_requests.pop() else {
            panic!("nothing was copied")
        };
        text
    };
    window.perform([Action::Step(2), Action::NextPalette]);
    let title = if cfg!(windows) { "\"It's\"" } else { r"'It'\''s'" };
    let flags = format!(
        "--size 50 --seed 1 --rule B36/S23 --resolution 1280x720 --title {title} --palette age --view 10,40,30,-0.5,-0.5"
    );
    assert_eq!(copy(&mut window), format!("lifecity record {flags} -g 7 -o lifecity-1-7.png"));
    window.place_a_glider();
    assert!(copy(&mut window).contains("lifecity-1-7.city") && machine.files("") == ["lifecity-1-7.city"]);
    window.perform([Action::NewRandom]);
    assert!(!window.host.session.is_asking() && window.host.session.status().revision.city == 1);
}

#[test]
fn quick_saves_under_one_name_each_get_a_file_even_at_the_very_end() {
    let machine = Machine::new();
    let mut window = machine.open(EMPTY);
    window.place_a_glider();
    (0..3).for_each(|_| window.host.session.perform(save(&machine.path("a.city"))));
    drop(window);
    assert!(machine.files("") == ["a-2.city", "a-3.city", "a.city"] && machine.files("rescued").is_empty());
}

#[test]
fn a_drawing_is_rescued_and_offered_until_it_is_saved_or_given_up() {
    let machine = Machine::new();
    let mut first = machine.open(EMPTY);
    first.place_a_glider();
    drop(first);
    assert!(machine.warnings.lock().unwrap()[0].ends_with(&machine.files("rescued")[0]));
    assert!(machine.open("screensaver=true size=9").host.session.offered_rescue().is_none());

    // It is still unsaved once opened, so a second mishap rescues it again.
    for gives_it_up in [false, true] {
        let mut next = machine.open("size=9");
        let offered = next.host.session.offered_rescue().unwrap();
        next.perform([Action::OpenRescued(offered.clone()), Action::Quit]);
        next.wait_for(|_| !offered.name.exists());
        assert!(next.population() == 5 && next.host.session.is_asking());
        assert!(machine.open("size=9").host.session.offered_rescue().is_none(), "its owner is running");
        next.perform(gives_it_up.then_some(Action::Discard));
        drop(next);
        assert_eq!(machine.files("rescued").len(), usize::from(!gives_it_up));
    }
}

#[test]
fn a_city_rewound_to_before_its_drawing_neither_saves_it_nor_loses_it_from_its_rescue() {
    let machine = Machine::new();
    let mut window = machine.open(EMPTY);
    window.perform([Action::Step(2)]);
    window.place_a_glider();
    window.perform([Action::Step(-1), Action::CopyCommand, save(&machine.path("a.city")), Action::Quit]);
    assert!(window.population() == 0 && window.host.session.is_asking());
    drop(window);

    // It is written afresh at the end, even if it has gone.
    let mut next = machine.open("size=9");
    let offered = next.host.session.offered_rescue().unwrap();
    next.perform([Action::OpenRescued(offered.clone()), Action::Step(4)]);
    next.wait_for(|_| !offered.name.exists());
    std::fs::remove_dir_all(machine.path("rescued")).unwrap();
    drop(next);
    let mut last = machine.open("size=9");
    last.perform([Action::OpenRescued(last.host.session.offered_rescue().unwrap())]);
    assert_eq!((last.population(), last.host.session.status().snapshot.generation()), (5, 5));
    last.perform([Action::GoTo(1)]);
    assert_eq!(last.population(), 0);
}

#[test]
fn keyframes_are_rescued_and_are_unsaved_once_opened() {
    let machine = Machine::new();
    let mut window = machine.open("acorn skip=4");
    window.perform([Action::AddKeyframe, Action::Step(9), Action::AddKeyframe]);
    let shot = window.host.session.status().shot.clone();
    drop(window);
    let mut next = machine.open("size=9");
    next.perform([Action::OpenRescued(next.host.session.offered_rescue().unwrap()), Action::Quit]);
    let status = next.host.session.status();
    assert!(status.shot == shot && status.snapshot.generation() == 13 && next.host.session.is_asking());
    next.perform([Action::SaveShot]);
    assert!(matches!(next.shell_requests[..], [ShellRequest::Quit]));
    drop(next);
    assert!(
        machine.files("") == ["lifecity-1-shot.city", "lifecity-1-shot.toml"] && machine.files("rescued").is_empty()
    );
}

#[test]
fn a_shot_names_no_file_that_has_been_saved_over_since_it_was_opened() {
    let (machine, long_ago) = (Machine::new(), std::time::SystemTime::UNIX_EPOCH);
    std::fs::write(machine.path("a.rle"), "#C Mine\nx = 3, y = 1\n3o!").unwrap();
    std::fs::File::options().write(true).open(machine.path("a.rle")).unwrap().set_modified(long_ago).unwrap();
    let mut window = machine.open("size=9");
    window.perform([Action::Open(machine.path("a.rle")), Action::Step(1), Action::SaveShot]);
    window.perform([Action::Save { path: machine.path("a.rle"), replaces: true }, save(&machine.path("b.toml"))]);
    let texts =
        machine.files("").into_iter().map(|name| std::fs::read_to_string(machine.path(&name)).unwrap_or_default());
    let [pattern, _, later, earlier] = &texts.collect::<Vec<_>>()[..] else { panic!("{:?}", machine.files("")) };
    assert!(pattern.contains("#C Mine") && earlier.contains("./a.rle") && later.contains("./b.city"));
}

#[test]
fn nor_does_it_name_a_heightmap_or_a_font_that_has_changed() {
    let machine = Machine::new();
    let write_map = |levels: &[u8]| {
        let file = std::fs::File::create(machine.path("map.png")).unwrap();
        png::Encoder::new(file, 2, 1).write_header().unwrap().write_image_data(levels).unwrap();
    };
    write_map(&[90, 120]);
    std::fs::write(machine.path("a.ttf"), epaint_default_fonts::HACK_REGULAR).unwrap();
    std::fs::write(machine.path("in.toml"), "size = 30\nterrain = 'map.png'\nfont = 'a.ttf'\ntitle = 'A'").unwrap();
    let mut window = machine.open("size=9");
    window.perform([Action::Open(machine.path("in.toml"))]);
    let mut names = |name: &str| {
        window.perform([save(&machine.path(name))]);
        let scene = std::fs::read_to_string(machine.path(name)).unwrap();
        ["map.png", "a.ttf", ".city"].map(|file| scene.contains(file))
    };
    assert_eq!(names("1.toml"), [true, true, false]);
    write_map(&[120, 90]);
    assert_eq!(names("2.toml"), [false, true, true]);
    std::fs::write(machine.path("a.ttf"), epaint_default_fonts::UBUNTU_LIGHT).unwrap();
    assert_eq!(names("3.toml"), [false, false, true]);
}

#[test]
fn a_rescue_copy_that_is_opened_by_name_is_unsaved_and_is_deleted_only_from_its_own_folder() {
    let machine = Machine::new();
    machine.open(EMPTY).place_a_glider();
    let left = machine.path("rescued").join(&machine.files("rescued")[0]);
    std::fs::copy(&left, machine.path("mine.city")).unwrap();
    for path in [machine.path("mine.city"), left] {
        let mut window = machine.open("size=9");
        window.perform([Action::Open(path), Action::Quit]);
        assert!(window.host.session.is_asking());
    }
    assert!(machine.files("") == ["mine.city"] && machine.files("rescued").len() == 2);
}

#[test]
fn closing_waits_for_no_seek_and_rescues_what_was_drawn_before_it() {
    let machine = Machine::new();
    for is_drawn_on in [false, true] {
        let mut window = machine.open("size=60 rule=34-life border=wrap view=0,90,40");
        if is_drawn_on {
            window.place_a_glider();
        }
        window.host.session.perform(Action::GoTo(1 << 50));
        drop(window);
        assert_eq!(machine.files("rescued").len(), usize::from(is_drawn_on));
    }
}

#[test]
fn where_the_usual_folder_fails_the_user_hears_and_the_rescue_goes_to_the_current_one() {
    let machine = Machine::new();
    std::fs::write(machine.path("rescued"), "in the way").unwrap();
    let mut window = machine.open(EMPTY);
    window.place_a_glider();
    window.wait_for(|window| window.host.session.last_notice().is_some());
    assert!(window.host.session.last_error().contains("in case of a crash"));
    drop(window);
    assert_eq!(machine.files(""), ["lifecity-rescued.city"]);
}

#[cfg(unix)]
#[test]
fn nothing_that_could_keep_the_worker_waiting_is_opened() {
    let machine = Machine::new();
    assert!(std::process::Command::new("mkfifo").arg(machine.path("pipe.png")).status().unwrap().success());
    std::fs::write(machine.path("a.toml"), "pattern = '/dev/stdin'").unwrap();
    std::fs::write(machine.path("b.toml"), "terrain = 'pipe.png'").unwrap();
    for path in
        ["-".into(), "/dev/zero".into(), machine.path("pipe.png"), machine.path("a.toml"), machine.path("b.toml")]
    {
        let mut window = machine.open("glider");
        window.perform([Action::Open(path)]);
        assert!(window.host.session.last_error().contains("can't wait for") && window.population() == 5);
    }
}

#[test]
fn the_simulation_goes_on_while_snapshots_are_held_and_none_mixes_generations() {
    const CITY: &str = "size=200 rule=34-life border=wrap seed=3";
    let ((worker, first), (wake, woken)) = (Worker::new(simulate(&format!("{CITY} speed=max"))), mpsc::channel());
    let mailbox = Mailbox::new(move || wake.send(()).unwrap_or_default());
    let (mut thread, mut held) = (SimulationThread::spawn(worker, mailbox.clone()).unwrap(), vec![first]);
    while held.len() < 12 {
        woken.recv_timeout(PATIENCE).unwrap();
        let [Event::Worker(sim::WorkerEvent::Status(status))] = &mailbox.take()[..] else {
            panic!("one status is made at a time")
        };
        held.push(*status.clone());
        thread.send(Command::Shown);
    }
    thread.finish();
    assert!(held.is_sorted_by(|a, b| a.snapshot.generation() < b.snapshot.generation()));

    let mut replay = simulate(CITY);
    for status in held {
        replay.world.advance_to(status.snapshot.generation()).unwrap();
        assert!(remembered(&status.snapshot.cells) == remembered(&replay.world.freeze()));
    }
}

#[test]
fn a_model_is_of_the_selection_or_else_the_city_and_saves_no_drawing() {
    let machine = Machine::new();
    let mut window = machine.open(EMPTY);
    let span = |name: &str| {
        let file = gltf::Gltf::from_slice(&std::fs::read(machine.path(name)).unwrap()).unwrap();
        let water = file.meshes().find(|mesh| mesh.name() == Some("water")).unwrap();
        let gltf::mesh::Bounds { min, max } = water.primitives().next().unwrap().bounding_box();
        [min[0], min[2], max[0], max[2]]
    };
    let select = |window: &mut Window, from: (i64, i64), to: (i64, i64)| {
        let [from, to] = [from, to].map(|(x, y)| window.host.session.point_at(x, y));
        window.perform([from, PRESS, to, Action::Release]);
    };
    window.place_a_glider();
    window.perform([save(&machine.path("a.glb")), Action::ToggleSelect]);
    select(&mut window, (3, 1), (-2, -4));
    window.perform([
        save(&machine.path("a.glb")),
        Action::Set("print-size", "30".into()),
        save(&machine.path("a.stl")),
    ]);
    assert_eq!([span("a.glb"), span("a-2.glb")], [[-6.0, -6.0, 7.0, 7.0], [-2.0, -4.0, 4.0, 2.0]]);
    let print = stl_io::read_stl(&mut std::fs::File::open(machine.path("a.stl")).unwrap()).unwrap();
    assert!((print.vertices.iter().map(|vertex| vertex[0]).fold(0.0, f32::max) - 30.0).abs() < 1e-3);
    assert!(window.host.session.has_unsaved_work() && window.population() == 5);

    select(&mut window, (5, 5), (8, 9));
    window.perform([save(&machine.path("b.glb"))]);
    assert!(window.host.session.last_error().contains("nothing is alive in the selection"));
    window.perform([Action::Cancel, save(&machine.path("c.glb"))]);
    assert!(span("c.glb") == span("a.glb") && machine.files("") == ["a-2.glb", "a.glb", "a.stl", "c.glb"]);
}

#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn record_writes_a_picture_and_a_shot_and_stop_keeps_what_cancel_does_not() {
    let machine = Machine::new();
    let mut window = machine.open("size=24 skip=30 quality=low view=20,40,30");
    window.place_a_glider();
    let frames = |name: &str| {
        let options = "-v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0";
        let probed = std::process::Command::new("ffprobe").args(options.split(' ')).arg(machine.path(name)).output();
        String::from_utf8(probed.expect("ffmpeg is installed").stdout).unwrap().trim().to_owned()
    };
    let add = [Action::AddKeyframe, Action::Step(3), Action::AddKeyframe];
    window.perform(add.into_iter().chain([Action::EditKeyframe(sim::KeyframeEdit::Retime(1, 0.5))]));
    window.perform([Action::SetRecordSize((47, 64)), Action::Record(Footage::Picture), Action::Record(Footage::Shot)]);
    assert_eq!([frames("lifecity-1-33.png"), frames("lifecity-1-33.mp4")], ["47,64,1", "48,64,15"]);

    window.perform([Action::Step(1)]);
    for ending in [Action::CancelRecording, Action::StopRecording] {
        window.host.session.perform(Action::Record(Footage::Clip));
        window.perform([ending]);
    }
    assert_eq!(machine.files(""), ["lifecity-1-33.mp4", "lifecity-1-33.png", "lifecity-1-34.mp4"]);
    assert_eq!(frames("lifecity-1-34.mp4"), "48,64,1");
}

#[test]
fn every_scene_and_style_has_a_thumbnail_that_can_be_read() {
    let names = crate::settings::SCENES
        .iter()
        .map(|scene| scene.name)
        .chain(["lagoon"])
        .chain(crate::scenery::STYLES.map(|style| style.name));
    for name in names {
        let (_, bytes) = super::thumbnails::THUMBNAILS.iter().find(|(known, _)| *known == name).expect(name);
        let picture = image::load_from_memory(bytes).unwrap();
        assert!(picture.height() >= 160 && picture.color() == image::ColorType::Rgb8);
    }
}
