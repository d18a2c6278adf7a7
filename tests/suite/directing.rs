//! Keyframes and loops, in finished frames.

use crate::place::{Place, difference, output};

const SHOT: &str = r#"size = 50
seed = 2
resolution = "96x54"
fps = 10
keyframe = [
    { at = 0, view = "30,40,12,0,0", generations = 0, title = "One\ntwo" },
    { at = 0.8, generations = 2, time = "17:00" },
    { at = 2, view = "60,20,90,5,5", lens = 30, generations = 200, time = "19:00", title = "" },
]"#;

#[test]
#[ignore = "needs a graphics adapter"]
fn halves_of_a_directed_film_from_its_saved_scene_equal_the_whole() {
    for flags in [
        "",
        "--loop",
        "--loop --background none",
        "pulsar --loop -g 21",
        "gosper-gun --skip 90 --speed 7 --follow 10,5 --show labels",
        "--density 0 --newcomers 9 --speed 20",
        "--weather rain --style neon --loop",
        "--weather snow --style aegean --camera ride",
    ] {
        let place = Place::new();
        place.write("shot.toml", SHOT);
        place.run(&format!("record --scene shot.toml {flags} --save-scene saved.toml -o whole-%d.png"));
        // The second half starts inside a loop's dissolve.
        for frames in ["0..17", "17..20"] {
            place.run(&format!("record --scene saved.toml --frames {frames} -o part-%d.png"));
        }
        assert!(
            (0..20).all(|frame| place.read(&format!("whole-{frame}.png")) == place.read(&format!("part-{frame}.png"))),
            "{flags}"
        );
        assert!(place.files().len() == 42 && place.read("whole-3.png") != place.read("whole-4.png"));
        assert_eq!(place.pixels("whole-0.png").len() / (96 * 54), if flags.contains("none") { 4 } else { 3 });
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_film_opens_on_the_still_of_its_first_keyframe_and_its_own_still_is_the_last() {
    let place = Place::new();
    place.write("shot.toml", SHOT);
    let still = "record --size 50 --seed 2 --resolution 96x54";
    place.run("record --scene shot.toml --frames 0..1 -o %d.png");
    output(
        place
            .lifecity(&format!("{still} --view 30,40,12,0,0 -g 0 --time 17:00 -o first.png"))
            .args(["--title", "One\ntwo"]),
    );
    assert!(difference(&place.pixels("0.png"), &place.pixels("first.png")) < 0.01);
    place.run("record --scene shot.toml -o end.png");
    place.run(&format!("{still} --view 60,20,90,5,5 --lens 30 -g 200 --time 19:00 -o last.png"));
    assert_eq!(place.pixels("end.png"), place.pixels("last.png"));
}

#[test]
#[ignore = "needs a graphics adapter and ffmpeg"]
fn a_loops_seam_is_no_larger_than_a_usual_step() {
    let place = Place::new();
    place.write("shot.toml", SHOT);
    for film in [
        "pulsar --camera fixed --speed 3 -o a.y4m",
        "gosper-gun --camera orbit -o a.y4m",
        "--size 50 --view 20,30,30 --camera fixed -o a.y4m",
        "--size 50 --terrain island --camera tour --day-length 3 -o a.y4m",
        "--scene shot.toml -o a.y4m",
        "pulsar --camera fixed --speed 3 -o a.gif",
        "--size 50 --skip 2000 --view 20,12,60 --camera fixed -o a.y4m",
        "--size 50 --skip 2000 --view 20,30,16 --camera fixed -o a.gif",
        "--size 50 --skip 2000 --view 20,20,16 --camera fixed --weather rain -o a.y4m",
        "--size 50 --skip 2000 --view 20,20,16 --camera fixed --weather snow -o a.y4m",
    ] {
        let name = film.rsplit(' ').next().unwrap();
        let flags =
            format!("record --loop --seed 2 --duration 3 --fps 10 --resolution 96x54 {}", film.replace("a.y4m", "-"));
        let printed = output(&mut place.lifecity(&flags));
        place.write("a.y4m", printed);
        let decoded = output(&mut place.tool("ffmpeg", &format!("-v error -i {name} -f rawvideo -pix_fmt rgb24 -")));
        let frames: Vec<_> = decoded.chunks(96 * 54 * 3).collect();
        let mut steps: Vec<f64> = frames.windows(2).map(|pair| difference(pair[0], pair[1])).collect();
        steps.sort_by(f64::total_cmp);
        let (seam, usual) = (difference(frames[29], frames[0]), steps[steps.len() * 3 / 4]);
        assert!(frames.len() == 30 && usual > 0.0 && seam <= 1.1 * usual, "{film}: {seam} against {steps:?}");
    }
}

#[test]
fn a_scene_holds_ten_thousand_keyframes() {
    let place = Place::new();
    let keyframe = |at: u32| {
        format!(
            "[[keyframe]]\nat = {at}\nview = \"{at},30.25,100.25,1000.25,1000.25\"\ngenerations = {at}\ntitle = \"The keyframe at {at} seconds\"\n"
        )
    };
    place.write("long.toml", (0..10_000).map(keyframe).collect::<String>());
    place.run("sim --size 9 --scene long.toml --save-scene again.toml");
    assert!(
        place.text("long.toml").len() > 1 << 20 && place.text("again.toml").matches("[[keyframe]]").count() == 10_000
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_length_stretches_a_built_in_scene_and_leaves_the_seconds_of_a_file_alone() {
    let place = Place::new();
    let times = |flags: &str| {
        place.run(&format!("record {flags} --resolution 16x16 --quality low --fps 1 --save-scene saved.toml -o a.gif"));
        place
            .text("saved.toml")
            .lines()
            .filter_map(|line| line.strip_prefix("at = ")?.parse().ok())
            .collect::<Vec<f64>>()
    };
    assert_eq!(times("--scene word --duration 3"), [0.0, 1.0, 2.25, 3.0]);
    place.write("own.toml", place.text("saved.toml"));
    assert_eq!(times("--scene own.toml --duration 1"), [0.0, 1.0, 2.25, 3.0]);
    assert_eq!(times("--scene word -g 12 --speed 2"), [0.0, 2.0, 4.5, 6.0]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_city_that_was_saved_at_the_windows_top_speed_is_filmed_at_the_usual_one() {
    let place = Place::new();
    place.write("max.toml", "speed = 'max'\nsize = 20");
    place.run("sim --scene max.toml -o a.city");
    for city in ["a.city", "--scene max.toml"] {
        assert!(place.run(&format!("record {city} -g 3 --resolution 16x16 -o a.gif")).contains("wrote 3 frames"));
    }
}
