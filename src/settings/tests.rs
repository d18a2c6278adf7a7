use super::*;
use crate::sim::tests::settings;

const SHOT: &str = r#"
[[keyframe]]
at = 0
view = "30,40,12,0,0"
generations = 0
title = """One
glider"""

[[keyframe]]
at = 10.5
view = [60, 20, 400]
lens = 30
generations = "2,000"
time = 19:00:00
weather = "snow"
title = ""
"#;

#[test]
fn every_option_survives_a_scene() {
    let all = settings(
        "size=30x7 seed-fraction=0.25 density=0.1 seed=18446744073709551615 rule=highlife border=wrap growth=linear zoning=classic \
         terrain=maps/a.png sea-level=0.3 max-slope=12.5 sprawl=3 skip=9 threads=2 max-memory=1500M resolution=4k speed=max quality=low \
         time=6:05 day-length=0 title=\"Ünï'\\ palette=age colours=#ff0000,00ff7f hide=shadows,panel show=caption camera=tour \
         view=-30,-45.5,80,1,-2,0.25 ground=fields lens=33.5 generations=5 duration=2.5 fps=29.97 paused=true fullscreen=true screensaver=false \
         text=Zoë height-range=-5,1076.5 relief=12.5 font=fonts/a.ttf background=#10a0ff loop=true composed-for=16:9 \
         invert=false height-encoding=terrain-rgb engine=hash region=-3,4,20,10 print-size=80 map=true newcomers=70 follow=-4,9 \
         style=neon weather=mist",
    );
    assert_eq!(all.stated().count(), OPTIONS.len());
    let scene = Scene { keyframes: Scene::read(SHOT.as_bytes()).unwrap().keyframes, ..Scene::of(all) };
    for scene in
        [Scene { pattern: Some("acorn".into()), ..Scene::of(Settings { text: None, ..scene.settings.clone() }) }, scene]
    {
        assert_eq!(Scene::read(scene.to_toml().as_bytes()).unwrap(), scene);
    }
}

#[test]
fn scenes_read_the_same_however_they_were_saved() {
    let text = "size = [40, 20]\ntime = 06:30:00\nhide = \"shadows, facades\"\ndensity = 1\n";
    let expected = settings("size=40x20 time=06:30 hide=shadows,facades density=1");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        text.into(),
        format!("\u{feff}{text}"),
        text.replace('\n', "  \r\n\r\n\t"),
        text.replace('\n', "\r"),
        text.replace(' ', "\u{a0}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(Scene::read(&bytes).unwrap().settings, expected);
    }
}

#[test]
fn scene_errors_give_the_line_and_the_way_out() {
    for (text, message) in [
        (
            "size = 9\nseed_fraction = 0.2",
            "line 2: seed_fraction = 0.2: there is no such setting (did you mean seed-fraction?)",
        ),
        ("\n\ndensity = 1.5", "line 3: density = 1.5: use a number from 0 to 1"),
        ("border = wrap", "line 1: "),
        ("[[keyframe]]\nat = 2\n[[keyframe]]\nat = 2", "line 4: at = 2: keyframes are out of order"),
        (
            "keyframe = [{ at = 0, generations = 9 }, { at = 1 },\n{ at = 2, generations = 8 }]",
            "line 2: generations = 8: generations can't run backward",
        ),
        ("[[keyframe]]\nat = 0\nveiw = 1", "line 3: veiw = 1: a keyframe has no such key (did you mean view?)"),
        ("[[keyframe]]\nat = 0\nsize = 9", "line 3: size = 9: a keyframe can't set that; move the line above"),
        ("[[keyframe]]\nat = 0\n\n[[keyframe]]\nlens = 9", "line 4: this keyframe has no time"),
        ("[[keyframe]]\nat = nan", "line 2: at = NaN: use a number"),
        ("[keyframe]\nat = 0", "line 1: start each keyframe with a line [[keyframe]]"),
        ("text = 'a'\npattern = 'acorn'", "it has both a pattern and text"),
        ("\"\\u001b[2J\" = 1", "line 1: \u{fffd}[2J"),
    ] {
        let error = Scene::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn an_upper_layer_overrules_only_what_it_names() {
    let merged = settings("size=9 seed=1 hide=shadows,facades colours=#000000")
        .under(&settings("seed=2 show=shadows palette=age"));
    assert_eq!(merged, settings("size=9 seed=2 hide=facades show=shadows palette=age"));
    assert_eq!(
        settings("generations=50 speed=5").under(&settings("duration=2")),
        settings("generations=50 duration=2")
    );
}

#[test]
fn any_two_of_generations_duration_and_speed_give_the_third() {
    let film =
        |options| Film::new(&settings(options), &Keyframes::default(), 30.0).map(|film| (film.frames, film.speed));
    assert_eq!(film("").unwrap(), (600, 10.0));
    assert_eq!(film("generations=50").unwrap(), (150, 10.0));
    assert_eq!(film("generations=50 duration=2 fps=24").unwrap(), (48, 25.0));
    assert_eq!(film("generations=50 speed=100").unwrap(), (15, 100.0));
    assert_eq!(film("duration=0.05 speed=3").unwrap(), (2, 3.0));
    assert!(
        film("generations=1 duration=1 speed=1").is_err()
            && film("generations=0").is_err()
            && film("speed=max").is_err()
    );
    let film = Film::new(&settings("generations=7 duration=0.7 fps=10"), &Keyframes::default(), 30.0).unwrap();
    assert!((0..7).all(|frame| whole_and_part(film.generations_at(frame)) == (frame, 0.0)));
}

#[test]
fn keyframes_read_the_same_however_they_were_saved() {
    let keyframes = Scene::read(SHOT.as_bytes()).unwrap().keyframes;
    let last = &keyframes.0[1];
    assert_eq!((last.at, last.lens, last.generations, last.time), (10.5, Some(30.0), Some(2000), Some(19 * 60)));
    assert_eq!(keyframes.titles().collect::<Vec<_>>(), ["One\nglider", ""]);
    for text in [SHOT.replace('\n', "\r\n"), SHOT.replace('\n', "\r"), SHOT.replace(' ', "\u{a0}")] {
        assert_eq!(Scene::read(text.as_bytes()).unwrap().keyframes, keyframes);
    }
}

#[test]
fn a_flag_overrules_its_own_key_and_a_film_lasts_to_the_last_keyframe() {
    let keyframes = Scene::read(SHOT.as_bytes()).unwrap().keyframes;
    let left = |flags| {
        let last = &keyframes.under(&settings(flags)).0[1];
        [
            last.view.is_some(),
            last.lens.is_some(),
            last.generations.is_some(),
            last.time.is_some(),
            last.title.is_some(),
            last.weather.is_some(),
        ]
    };
    for (flags, key) in [
        ("view=0,9,9", 0),
        ("camera=tour", 0),
        ("lens=9", 1),
        ("speed=2", 2),
        ("generations=2", 2),
        ("time=1:00", 3),
        ("title=a", 4),
        ("weather=mist", 5),
    ] {
        assert_eq!(left(flags), std::array::from_fn(|index| index != key), "{flags}");
    }
    let film = |flags| Film::new(&settings(flags), &keyframes.under(&settings(flags)), 10.0).unwrap();
    assert_eq!(
        ["", "duration=2", "speed=3", "speed=2 generations=8"].map(|flags| film(flags).frames),
        [105, 20, 105, 40]
    );
    assert_eq!(film("generations=21").speed, 2.0);
    let ending = keyframes.ending(&settings("resolution=100x100 composed-for=2x1"));
    assert_eq!(
        ending,
        settings(
            "resolution=100x100 composed-for=2x1 view=60,20,800 lens=30 generations=2000 time=19:00 weather=snow title="
        )
    );
}

#[test]
fn generations_can_be_written_as_people_write_large_numbers() {
    let read = |text| values::generations(text).ok();
    assert_eq!(
        ["1e9", "2^20", "1,000,000", "2.5E3", "007"].map(read),
        [1_000_000_000, 1 << 20, 1_000_000, 2500, 7].map(Some)
    );
    assert_eq!(["1,5", "1.25e1", "2^64", "1e30", "-1", "e", ""].map(read), [None; 7]);
}
