//! `sim`'s glTF and STL files.

use crate::place::{Place, failure};

#[test]
fn the_default_city_fits_in_40_mb_of_gltf() {
    let place = Place::new();
    assert_eq!(place.warnings("sim --seed 7 -g 600 -o city.glb"), "");
    assert!((5_000_000..=40_000_000).contains(&place.read("city.glb").len()));
}

#[test]
fn a_saved_city_or_scene_gives_the_same_models_and_the_pictures_flags_shape_them() {
    let place = Place::new();
    let (city, part) =
        ("--size 40 --seed 3 -g 900 --palette coast --hide trees", "--region -9,-9,20,15 --print-size 40");
    place.run(&format!("sim {city} {part} --save-scene a.toml -o a.GLB -o a.stl -o a.city --threads 1"));
    for again in ["--scene a.toml".into(), format!("a.city {part}")] {
        place.run(&format!("sim {again} -o b.glb -o b.stl"));
        assert!(place.read("a.GLB") == place.read("b.glb") && place.read("a.stl") == place.read("b.stl"), "{again}");
    }
    for flags in ["--ground fields", "--palette age", "--colours #102030", "--show trees", "--hide facades"] {
        place.run(&format!("sim --scene a.toml {flags} -o b.glb"));
        assert!(place.read("a.GLB") != place.read("b.glb"), "{flags}");
    }
    assert!(place.warnings("sim glider --region 0,0,2,2 -o a.rle").contains("only for a model"));
}

#[test]
fn a_failed_export_says_why_and_leaves_an_older_file_alone() {
    let place = Place::new();
    for (flags, code, words) in [
        ("glider --region 50,50,9,9 -o old.glb", 1, "nothing is alive in --region 50,50,9,9"),
        ("diehard -g 130 -o old.stl", 1, "nothing is alive in generation 130"),
        ("--size 1100 -o old.glb", 1, "the limit is 500,000; try --region "),
        ("--size 500 --density 0.1 -o old.stl", 1, "or --print-size 765"),
        ("glider --region 0,0,0,5 -o old.glb", 2, "X,Y,W,H"),
        ("glider --region 1,2,3 -o old.glb", 2, "X,Y,W,H"),
        ("glider --print-size 0 -o old.stl", 2, "from 10 to 1000"),
        ("glider -o old.gltf", 2, ".glb or .stl"),
    ] {
        ["old.glb", "old.stl"].iter().for_each(|name| place.write(name, "older"));
        let message = failure(&mut place.lifecity(&format!("sim {flags}")), code);
        assert!(message.contains(words), "{message}");
        assert!(
            place.files() == ["old.glb", "old.stl"] && place.text("old.glb") + &place.text("old.stl") == "olderolder"
        );
    }
}

#[test]
fn a_print_that_would_be_a_blank_block_is_refused() {
    let (place, city) =
        (Place::new(), "sim --growth linear --seed 7 --size 80 --region -25,-25,50,50 --print-size 40 -o a.stl");
    let message = crate::place::failure(&mut place.lifecity(&format!("{city} -g 2000")), 1);
    assert!(
        message.contains("blank block") && message.contains("earlier generation") && place.files().is_empty(),
        "{message}"
    );
    place.run(&format!("{city} -g 30"));
}
