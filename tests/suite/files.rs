//! Scenes and saved cities.

use crate::place::{Place, failure, fixture, output};

#[test]
fn a_saved_city_resumes_anywhere_as_it_was() {
    let (here, there) = (Place::new(), Place::new());
    here.write_coast("coast.png");
    const CITY: &str =
        "--size 90x70 --terrain coast.png --sprawl 2 --seed 4 --skip 10 --rule highlife --zoning classic";
    here.run(&format!("sim {CITY} -g 100 -o a.city"));
    there.write("a.city", here.read("a.city"));
    assert!(there.csv("a.city -g 100") == here.csv(&format!("{CITY} -g 200")));
    assert!(there.csv("a.city --scene metropolis") == there.csv("a.city"));
    for flag in ["--size 9", "--seed 1", "--density 0.1", "--terrain flat", "--sprawl 1", "--border wrap"] {
        assert!(failure(&mut there.lifecity(&format!("sim a.city {flag}")), 2).contains("resumes as it was"));
    }
}

/// The fixtures are never written again: every release must open them.
#[test]
fn a_version_1_city_and_recipe_open_whole() {
    let place = Place::new();
    for name in ["version-1.city", "version-1.png"] {
        place.write(name, std::fs::read(fixture(&format!("fixtures/{name}"))).unwrap());
    }
    // Heights may improve; all else may not.
    let facts = |arguments: &str| {
        let rows: Vec<String> = place
            .csv(arguments)
            .lines()
            .map(|row| [0, 1, 2, 3, 6].map(|field| row.split(',').nth(field).unwrap()).join(","))
            .collect();
        sha1_smol::Sha1::from(rows.join("\n")).digest().to_string()
    };
    assert_eq!(facts("version-1.city"), "0b93ac2a8c1bd87527d879cc9ef7697efe406d81");
    assert_eq!(facts("version-1.city -g 100"), "62b8cc9aeec636c7b8b7b542b219789000f9b2d0");
    assert_eq!(facts("--scene version-1.png"), "f8f8088f3520db0787e39e39b51ff893f9c2e135");
}

#[test]
fn a_recipe_reopens_with_the_ground_and_lens_that_it_had() {
    let place = Place::new();
    for (name, ground, lens) in [("version-1-flat.png", "fields", 45), ("version-2.png", "lagoon", 28)] {
        place.write(name, std::fs::read(fixture(&format!("fixtures/{name}"))).unwrap());
        place.run(&format!("sim --scene {name} --save-scene opened.toml"));
        let scene = place.text("opened.toml");
        assert!(
            scene.contains(&format!("ground = \"{ground}\"")) && scene.contains(&format!("lens = {lens}.0")),
            "{scene}"
        );
    }
    assert_eq!(place.csv("--scene version-2.png"), place.csv("--scene version-1-flat.png"));
}

#[test]
fn flags_overrule_the_pattern_which_overrules_the_scene() {
    let place = Place::new();
    place.write("scene.toml", "rule = \"maze\"\nsize = 50\ngenerations = 3\n");
    place.write("torus.rle", "x = 3, y = 1, rule = B36/S23:T20,10\n3o!");
    let said = |arguments: &str| {
        let report = place.json(&format!("--scene scene.toml {arguments}"));
        format!("{} {} {} {}", report["rule"], report["size"], report["border"], report["generation"]).replace('"', "")
    };
    assert_eq!(said("glider"), "B3/S12345 [50,50] dead 3");
    assert_eq!(said("torus.rle"), "B36/S23 [20,10] wrap 3");
    assert_eq!(said("torus.rle --rule life --size 7 -g 1"), "B3/S23 [7,7] wrap 1");
}

#[test]
fn a_saved_scene_gives_the_same_city_with_paths_relative_to_itself() {
    let place = Place::new();
    place.write_coast("maps/coast.png");
    place.write("scenes/r.rle", "x = 3, y = 3, rule = B36/S23\nb2o$2o$bo!");
    for city in ["--terrain maps/coast.png --size 60", "scenes/r.rle --rule life", "acorn --seed 18446744073709551615"]
    {
        let first = place.csv(&format!("{city} -g 30 --save-scene scenes/saved.toml"));
        assert!(place.csv("--scene scenes/saved.toml") == first && first.lines().count() > 9);
        assert!(!place.text("scenes/saved.toml").contains(place.path("").to_str().unwrap()));
    }
}

#[test]
fn formats_warn_of_what_they_lose() {
    let place = Place::new();
    for (city, lost) in [
        ("--border alive -o a.rle", "alive border"),
        ("--terrain hills -o a.rle", "terrain"),
        ("--sprawl 1 -o a.rle", "sprawl"),
        ("--rule maze -o a.cells", "the rule or the grid"),
    ] {
        assert!(place.warnings(&format!("sim --size 40 {city}")).contains(lost));
    }
    assert_eq!(place.warnings("sim --size 40 --border wrap -o a.rle -o a.city -o a.csv"), "");
}

#[cfg(unix)]
#[test]
fn writing_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let place = Place::new();
    place.write("real.rle", "old");
    std::fs::set_permissions(place.path("real.rle"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.rle", place.path("link.rle")).unwrap();
    place.run("sim glider -o link.rle");
    assert!(place.text("real.rle").contains("3o!") && place.path("link.rle").is_symlink());
    assert_eq!(place.path("real.rle").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_scene_finds_files_with_odd_spaces_in_their_names() {
    for odd in ['\u{202f}', '\u{3000}', '\u{a0}', '\u{ad}', '\u{2028}'] {
        let (place, pattern, map) = (Place::new(), format!("my{odd}gun.rle"), format!("9.41{odd}AM.png"));
        place.write(&pattern, "x = 3, y = 1\n3o!");
        place.write_coast(&map);
        output(place.lifecity("sim --size 40 --seed 1 --save-scene a.toml -o a.csv --terrain").args([&map, &pattern]));
        assert_eq!(place.csv("--scene a.toml"), place.text("a.csv"), "{odd:?}");
    }
    // Pasted from a web page, the same spaces stand for plain ones.
    let place = Place::new();
    place.write("my gun.rle", "x = 3, y = 1\n3o!");
    for scene in ["pattern = \"my\u{a0}gun.rle\"\nborder = \"\u{200b}wrap\"", "pattern\u{a0}=\u{a0}\"my\u{a0}gun.rle\""]
    {
        place.write("pasted.toml", scene);
        assert_eq!(place.json("--scene pasted.toml")["population"], 3);
    }
}

#[test]
fn a_pattern_that_could_not_be_read_back_is_written_with_a_warning() {
    let place = Place::new();
    place.write("late.rle", "#CXRLE Gen=2305843009213693952\nx = 2, y = 2\n2o$2o!");
    for (city, words) in
        [("--size 7100 --density 1", "over 50 million cells"), ("late.rle -g 1", "a generation past 2^61")]
    {
        let warning = place.warnings(&format!("sim {city} -o a.rle"));
        assert!(warning.contains(&format!("can't read back a pattern with {words}")), "{warning}");
        failure(&mut place.lifecity("sim a.rle"), 1);
    }
    assert_eq!(place.warnings("sim late.rle -o a.rle"), "");
}
