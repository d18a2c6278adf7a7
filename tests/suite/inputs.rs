//! The heightmaps, pictures, fonts and links of `tests/inputs`.

use std::{collections::BTreeSet, io::Read};

use crate::place::{Place, failure, fixture};

fn unpacked(bytes: &[u8]) -> Vec<u8> {
    let mut contents = Vec::new();
    flate2::read::GzDecoder::new(bytes).read_to_end(&mut contents).map(|_| contents).unwrap()
}

fn with_the_inputs() -> Place {
    let place = Place::new();
    for file in fixture("inputs").read_dir().unwrap().map(Result::unwrap) {
        place.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    place.write("N00E010.hgt", unpacked(&place.read("N00E010.hgt.gz")));
    place
}

/// Of the lots that are alive in either run, the share that are in both.
fn agreement(place: &Place, one: &str, other: &str) -> f64 {
    let [one, other] = [one, other].map(|arguments| BTreeSet::from_iter(place.cells(arguments)));
    one.intersection(&other).count() as f64 / one.union(&other).count() as f64
}

#[test]
fn each_gives_its_expected_result() {
    let place = with_the_inputs();
    let table = place.text("expected.tsv");
    assert_eq!(table.lines().skip(1).count(), 95);
    for row in table.lines().skip(1) {
        let [name, arguments, check, value, _why] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let holds = match check {
            "same-cells" => agreement(&place, arguments, value) == 1.0,
            "near-cells" => agreement(&place, arguments, value) >= 0.95,
            "population" => {
                let (low, high) = value.split_once("..").unwrap();
                (low.parse().unwrap()..=high.parse().unwrap()).contains(&place.cells(arguments).len())
            }
            "rule" => place.json(arguments)["rule"] == value,
            "error" => {
                let message = failure(&mut place.lifecity(&format!("sim {arguments}")), 1);
                let files = arguments.split(' ').filter(|word| word.contains(['.', '_']));
                files
                    .fold(message, |message, file| message.replace(file, ""))
                    .to_lowercase()
                    .contains(&value.to_lowercase())
            }
            "absent" => {
                place.run(&format!("sim {arguments} -o saved.city"));
                let city = place.read("saved.city");
                ![&city[..], &unpacked(&city[12..])]
                    .concat()
                    .windows(value.len())
                    .any(|bytes| bytes == value.as_bytes())
                    && agreement(&place, "saved.city -g 9", &format!("{arguments} -g 9")) == 1.0
            }
            _ => panic!("{row}"),
        };
        assert!(holds, "{name}");
    }
}

const LAND: &str = "--size 64 --relief 8 --density 1 --seed 1";

#[test]
fn a_saved_city_and_a_saved_scene_keep_the_land_of_every_kind_of_map() {
    let place = with_the_inputs();
    for map in [
        "terrarium-spikes.png",
        "terrain-rgb.png --height-range 400,900",
        "terrarium.png --height-encoding grey",
        "land-f32.tif",
        "N00E010.hgt.gz",
        "wrapped.png",
        "void-clear-white.png --height-range auto",
        "void-32768.png --height-range -500,1400",
    ] {
        let flags = format!("--terrain {map} --relief 8 --density 0.4 --seed 1");
        place.run(&format!("sim {flags} -o a.city --save-scene a.toml"));
        place.run("sim a.city -g 10 -o b.city");
        let straight = place.csv(&format!("{flags} -g 30"));
        assert!(straight.lines().count() > 50, "{map}");
        assert!(place.csv("b.city -g 20") == straight && place.csv("--scene a.toml -g 30") == straight, "{map}");
    }
}

#[test]
fn a_misread_city_keeps_its_land_when_it_is_saved_again() {
    let place = with_the_inputs();
    for name in ["old-encoded", "old-void"] {
        place.run(&format!("sim {name}.city -g 5 -o again.city"));
        assert_eq!(agreement(&place, "again.city -g 25", &format!("ref-{name}-city.rle")), 1.0);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_recipe_holds_heights_in_metres_and_counts_a_new_range_in_them() {
    let place = with_the_inputs();
    place.run(&format!("record --terrain terrarium.png {LAND} -g 0 --resolution 32x18 -o new.png"));
    place.write("kept.png", std::fs::read(fixture("fixtures/version-3.png")).unwrap());
    for recipe in ["new.png", "kept.png"] {
        for range in ["", "--height-range 400,900"] {
            assert_eq!(
                agreement(&place, &format!("{recipe} {range}"), &format!("--terrain land-u16.tif {LAND} {range}")),
                1.0
            );
        }
    }
}

#[test]
fn invert_chooses_a_tone_and_a_scene_keeps_that() {
    let place = with_the_inputs();
    let (logo, all) = (532, 48 * 32);
    for (arguments, population) in [
        ("ref-logo.png --invert", all - logo),
        ("light-on-dark.png --invert", logo),
        ("light-on-dark.png --invert=false", all - logo),
        ("white-on-clear.png --invert", logo),
        ("light-on-white.png --invert=false", logo),
        ("two-inks-on-white.png --invert=false", 304),
    ] {
        assert!(!place.warnings(&format!("sim {arguments} --save-scene a.toml -o a.city")).contains("warning"));
        for again in [arguments, "--scene a.toml", "a.city"] {
            assert_eq!(place.cells(again).len(), population, "{arguments}");
        }
    }
}

#[test]
fn what_is_left_out_or_may_be_wrong_is_told() {
    let place = with_the_inputs();
    for (arguments, words) in [
        ("viewer-script.rle", "LifeViewer script adds cells with PASTE"),
        ("dying-cells.rle --rule life", "the dying ones are left out"),
        ("dense-soup.png", "give --invert"),
        ("glider --invert", "--invert does nothing"),
        ("--height-encoding grey", "do nothing without a heightmap"),
        ("--terrain land-i16.tif", "the water stands at 80 m of the heightmap's -120 to 882; --sea-level 0.1203 gives"),
    ] {
        let warnings = place.warnings(&format!("sim {arguments}"));
        assert!(warnings.contains(words), "{warnings}");
    }
    for (arguments, words) in [
        ("N00E010.hgt.gz", "give it to --terrain"),
        ("land-u16.tif", "give it to --terrain"),
        ("--terrain logo.svg", "SVG"),
        ("--terrain terrain-rgb.png --height-encoding terrarium", "no heights in that --height-encoding"),
        ("https://example.org/glider.rle", "nothing is fetched"),
        ("https://catagolue.hatsya.com/object/xq4_153/g3b2s", "no spaceship of period 4 under B2/S/C3"),
    ] {
        let message = failure(&mut place.lifecity(&format!("sim {arguments}")), 1);
        assert!(message.contains(words), "{message}");
    }
}
