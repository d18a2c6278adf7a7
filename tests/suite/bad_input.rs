//! Each mistake gets one error with the way out, and changes no file.

use crate::place::{Place, failure};

#[test]
fn mistakes_are_explained_and_lose_nothing() {
    let place = Place::new();
    place.write_coast("coast.png");
    place.write("cut.png", &place.read("coast.png")[..45]);
    let mut huge = Vec::new();
    drop(png::Encoder::new(&mut huge, 20_000, 1).write_header().unwrap());
    place.write("huge.png", huge);
    place.write("empty.toml", "\n");
    place.write("typo.toml", "size = 9\ndensty = 0.2\n");
    for name in ["old.mp4", "old.csv", "old.png"] {
        place.write(name, "precious");
    }
    let before = place.files();
    for (arguments, code, words) in [
        ("--size 0", 2, "1 to 32768"),
        ("sim --size 1000000", 2, "--border infinite"),
        ("sim --density 1.5", 2, "0 to 1"),
        ("sim --seed-fraction nan", 2, "0 to 1"),
        ("sim --seed -1", 2, "whole number"),
        ("sim --rule B03/S23", 2, "B0"),
        ("sim --border warp", 2, "did you mean wrap"),
        ("sim --terrain island --border infinite", 2, "--terrain hills"),
        ("sim acorn --terrain coast.png", 2, "--size"),
        ("sim -o cells.xlsx", 2, ".csv"),
        ("record -o old.mp4 --resolution 641x360", 2, "642x360"),
        ("record -o old.mp4 --resolution 9000x100", 2, "8192"),
        ("record -o old.png --resolution 16385x100", 2, "16384"),
        ("record -o film.avi", 2, ".mp4"),
        ("record -o old.mp4 -g 9 --duration 1 --speed 2", 2, "leave one out"),
        ("record -o old.mp4 --speed max", 2, "for the window"),
        ("record -o old.mp4 --frames 0..9", 2, "--seed"),
        ("record -o old.mp4 --frames 0..601 --seed 1", 2, "0..600"),
        ("record -o old.png --view 0,91,5", 2, "pitch"),
        ("record -o old.png --hide shadows --show shadows", 2, "both"),
        ("record -o missing/film.mp4", 1, "no folder missing"),
        ("record -o missing/%05d.png", 1, "no folder missing"),
        ("sim -o old.csv -o missing/a.rle", 1, "no folder missing"),
        ("sim glidre -o old.csv", 1, "did you mean glider"),
        ("sim --scene metroplis", 1, "did you mean metropolis"),
        (
            "sim --scene typo.toml",
            1,
            "typo.toml: line 2: densty = 0.2: there is no such setting (did you mean density?)",
        ),
        ("sim --scene empty.toml", 1, "empty.toml: it is empty"),
        ("sim --scene coast.png", 1, "no recipe"),
        ("sim --terrain absent.png", 1, "heightmap absent.png"),
        ("sim --terrain old.png", 1, "not a PNG"),
        ("sim --terrain cut.png", 1, "damaged"),
        ("sim --terrain huge.png", 1, "too large"),
        ("sim --terrain hills --sea-level 1", 1, "no buildable lot"),
        ("sim --size 32768 --max-memory 200M -o old.csv", 1, "--max-memory 200M"),
        (
            "sim --size 20 --seed 1 --rule B2/S --border infinite --max-memory 2M -g 100000 -o old.csv",
            1,
            "--max-memory 2M",
        ),
    ] {
        let message = failure(&mut place.lifecity(arguments), code);
        assert!(message.contains(words) && message.matches("error:").count() == 1, "{arguments}: {message}");
    }
    assert!(
        place.files() == before && ["old.mp4", "old.csv", "old.png"].iter().all(|name| place.text(name) == "precious")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_points_to_record_and_no_adapter_to_a_driver() {
    let place = Place::new();
    assert!(failure(&mut place.lifecity(""), 1).contains("lifecity record"));
    place.write("old.png", "precious");
    // Linux has no Metal.
    assert!(
        failure(place.lifecity("record -o old.png").env("WGPU_BACKEND", "metal"), 1).contains("mesa-vulkan-drivers")
    );
    assert!(place.files() == ["old.png"] && place.text("old.png") == "precious");
}
