//! Cities from pictures, words and real heightmaps, and the files that carry them.

use crate::place::{Place, fixture, output};

/// 400 pixels wide, with a dark pixel at (2, 0) and a dark bar from (396, 1).
fn write_logo(place: &Place) {
    let mut levels = [255; 800];
    levels[2] = 0;
    levels[796..].fill(0);
    place.write_grey("logo.png", 400, &levels);
}

#[test]
fn a_picture_is_a_pixel_a_lot_until_a_grid_is_too_small_and_a_saved_scene_gives_it_again() {
    let place = Place::new();
    write_logo(&place);
    for (flags, cells) in [
        ("", vec![(2, 0), (396, 1), (397, 1), (398, 1), (399, 1)]),
        ("--size 400x2", vec![(-198, -1), (196, 0), (197, 0), (198, 0), (199, 0)]),
        ("--size 200", vec![(98, 0), (99, 0)]),
    ] {
        assert_eq!(place.cells(&format!("logo.png {flags} --save-scene logo.toml")), cells, "{flags}");
        assert_eq!(place.cells("--scene logo.toml"), cells, "{flags}");
    }
}

#[test]
fn words_and_their_font_travel_in_a_scene_and_take_the_place_of_its_pattern() {
    let place = Place::new();
    place.write("my fonts/a.ttf", epaint_default_fonts::HACK_REGULAR);
    place.write("scenes/a.toml", "pattern = 'acorn'");
    let flags = "sim --scene scenes/a.toml --text Երե --size 60x30 --save-scene scenes/b.toml -o a.cells";
    assert!(place.warnings(flags).contains("--font"));
    let boxes = place.text("a.cells");
    let ended = place.lifecity(flags).args(["--font", "my fonts/a.ttf"]).output().unwrap();
    assert!(ended.status.success() && !String::from_utf8_lossy(&ended.stderr).contains("font"), "{ended:?}");
    assert!(place.text("scenes/b.toml").contains("font = \"../my fonts/a.ttf\""));
    place.run("sim --scene scenes/b.toml -o b.cells");
    assert!(place.text("a.cells") == place.text("b.cells") && place.text("a.cells") != boxes);
    assert_eq!(place.json("--scene scenes/b.toml glider")["population"], 5);
    assert_eq!(place.cells("--scene word --text Anna -g 500"), place.cells("--scene word --text Anna"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_recipe_needs_no_picture_or_font_and_opens_as_a_pattern_too() {
    let place = Place::new();
    for flags in ["logo.png --size 300 --rule frozen --background none", "--text Ab --size 40 --font a.ttf --title Երե"]
    {
        write_logo(&place);
        place.write("a.ttf", epaint_default_fonts::HACK_REGULAR);
        place.run(&format!("record {flags} -g 3 --resolution 160x90 -o first.png"));
        let cells =
            place.cells(&format!("{} -g 5", flags.split(" --background").next().unwrap().replace("--title Երե", "")));
        ["logo.png", "a.ttf"].iter().for_each(|name| std::fs::remove_file(place.path(name)).unwrap());
        for again in ["--scene first.png", "first.png"] {
            assert!(!place.warnings(&format!("record {again} -o again.png")).contains("font"));
            assert_eq!(place.pixels("again.png"), place.pixels("first.png"), "{flags}");
        }
        assert_eq!(place.cells("first.png -g 2"), cells);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_city_of_format_2_brings_its_font() {
    let place = Place::new();
    place.write("old.city", std::fs::read(fixture("fixtures/version-2.city")).unwrap());
    place.run("sim old.city -o new.city");
    for (city, version) in [("old.city", 2), ("new.city", 3)] {
        assert!(place.read(city)[8] == version && place.json(city)["population"] == 5);
        assert!(!place.warnings(&format!("record {city} --resolution 64x36 -o a.png")).contains("font"));
    }
    output(&mut place.lifecity("sim glider -o plain.city"));
    assert!(place.warnings("record plain.city --title 街 --resolution 64x36 -o a.png").contains("--font"));
}

#[test]
fn a_map_with_little_range_or_little_land_names_the_flags_and_a_saved_city_keeps_them() {
    let place = Place::new();
    place.write_grey("low.png", 4, &[60, 64, 70, 80]);
    for (flags, words) in
        [("0", "60 to 80, span little"), ("0.1 --height-range auto --relief 100", "% of the land is buildable")]
    {
        let warning = place.warnings(&format!("sim --size 60 --terrain low.png --sea-level {flags}"));
        assert!([words, "--height-range", "--relief"].iter().all(|words| warning.contains(words)), "{warning}");
    }
    let flags = "--size 60 --seed 1 --terrain low.png --height-range 60,80 --relief 9";
    assert_eq!(place.warnings(&format!("sim {flags} -o a.city")), "");
    assert_eq!(place.cells("a.city -g 30"), place.cells(&format!("{flags} -g 30")));
    assert!(place.warnings("sim --relief 9").contains("without a heightmap"));
}
