use super::*;
use crate::sim::tests::settings;

#[test]
fn every_option_survives_a_scene() {
    let all = settings(
        "size=30x7 seed-fraction=0.25 density=0.1 seed=18446744073709551615 rule=highlife border=wrap growth=linear zoning=classic \
         terrain=maps/a.png sea-level=0.3 max-slope=12.5 sprawl=3 skip=9 threads=2 max-memory=1500M resolution=4k speed=max quality=low \
         time=6:05 day-length=0 title=\"Ünï'\\ palette=age colours=#ff0000,00ff7f hide=shadows,panel show=caption camera=tour \
         view=-30,45.5,80,1,-2 ground=fields lens=33.5 generations=5 duration=2.5 fps=29.97 paused=true fullscreen=true screensaver=false",
    );
    assert_eq!(all.stated().count(), OPTIONS.len());
    let scene = Scene { settings: all, pattern: Some("acorn".into()) };
    assert_eq!(Scene::read(scene.to_toml().as_bytes()).unwrap(), scene);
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
    let film = |options| Film::new(&settings(options), 30.0).map(|film| (film.frames, film.speed));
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
    let film = Film::new(&settings("generations=7 duration=0.7 fps=10"), 30.0).unwrap();
    assert!((0..7).all(|frame| film.position(frame) == (frame, 0.0)));
}
