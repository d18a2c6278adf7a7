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
    place.write("a.rle", "x = 3, y = 1\n3o!");
    place.write("empty.toml", "\n");
    place.write("typo.toml", "size = 9\ndensty = 0.2\n");
    place.write("order.toml", "[[keyframe]]\nat = 5\n[[keyframe]]\nat = 2\n");
    place.write("back.toml", "[[keyframe]]\nat = 0\ngenerations = 9\n[[keyframe]]\nat = 2\ngenerations = 3\n");
    place.write("roll.toml", "[[keyframe]]\nat = 0\nroll = 9\n");
    place.write("cut.ttf", &epaint_default_fonts::HACK_REGULAR[..5000]);
    place.write_grey("white.png", 2, &[255; 4]);
    place.write_grey("low.png", 2, &[3, 9]);
    for name in ["old.mp4", "old.csv", "old.png"] {
        place.write(name, "precious");
    }
    for name in ["locked.csv", "locked.toml", "locked-7.png"] {
        place.write(name, "precious");
        let mut permissions = place.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(place.path(name), permissions).unwrap();
    }
    let before = place.files();
    for (arguments, code, words) in [
        ("--size 0", 2, "1 to 32768"),
        ("sim --size 1000000", 2, "--border infinite"),
        ("sim --density 1.5", 2, "0 to 1"),
        ("sim --seed-fraction nan", 2, "0 to 1"),
        ("sim --seed -1", 2, "whole number"),
        ("sim --rule B03/S23/C3", 2, "B0"),
        ("sim --border sphere --size 30x20", 2, "square"),
        ("sim --border klien", 2, "did you mean klein"),
        ("sim --rule star-wars --census c.csv", 2, "ruins"),
        ("sim acorn --rule star-wars --engine hash", 2, "ruins"),
        ("sim --border warp", 2, "did you mean wrap"),
        ("sim --terrain island --border infinite", 2, "--terrain hills"),
        ("sim acorn --terrain coast.png", 2, "--size"),
        ("sim -o cells.xlsx", 2, ".csv"),
        ("record -o old.mp4 --resolution 641x360", 2, "642x360"),
        ("record -o old.mp4 --resolution 9000x100", 2, "8192"),
        ("record -o old.png --resolution 16385x100", 2, "16384"),
        ("record -o film.avi", 2, ".mp4"),
        ("record -o city.stl", 2, "use `lifecity sim`"),
        ("glider -g 9", 2, "belongs to `lifecity sim`"),
        ("sim --stats -", 2, "name a file"),
        ("sim --print-size 15cm", 2, "millimetres"),
        ("sim 3o!", 1, "pipe it in"),
        ("sim diehard -g 200 -o city.stl", 1, "cannot make city.stl: nothing is alive"),
        ("record -o old.mp4 -g 9 --duration 1 --speed 2", 2, "leave one out"),
        ("record -o old.mp4 --speed max", 2, "for the window"),
        ("record -o old.mp4 --frames 0..9", 2, "--seed"),
        ("record -o old.mp4 --frames 0..601 --seed 1", 2, "0..600"),
        ("record -o old.png --view 0,91,5", 2, "pitch"),
        ("record -o old.png --hide shadows --show shadows", 2, "both"),
        ("record -o old.mp4 --background none", 2, "dir/%05d.png"),
        ("record -o a.gif --background none", 2, "only PNGs"),
        ("record -o old.png --background red", 2, "or none"),
        ("sim acorn --text a", 2, "leave one out"),
        ("sim --height-range 9,3", 2, "LOW below HIGH"),
        ("record coast.png -o coast.png", 2, "would replace the picture"),
        ("record --scene order.toml -o old.mp4", 1, "line 4: at = 2: keyframes are out of order"),
        ("record --scene back.toml -o old.mp4", 1, "line 6: generations = 3: generations can't run backward"),
        ("record --scene roll.toml -o old.mp4", 1, "line 3: roll = 9: a keyframe has no such key"),
        ("record --font cut.ttf -o old.mp4", 1, "font cut.ttf: it is damaged"),
        ("sim --font absent.ttf --text a", 1, "font absent.ttf"),
        ("record white.png -o old.mp4", 1, "white.png: the picture is blank"),
        ("record huge.png -o old.mp4", 1, "16384 a side"),
        ("sim --text Constantinople --size 2", 1, "larger --size"),
        ("sim --terrain low.png", 1, "values, 3 to 9, span little of 0 to 255; --height-range auto"),
        ("sim --terrain white.png --height-range auto", 1, "all its pixels have the value 255"),
        ("sim -o new.csv --stats ./new.csv", 2, "-o and --stats both write"),
        ("sim --stats a.toml --save-scene a.toml", 2, "--stats and --save-scene both write"),
        ("record --terrain coast.png -o ./coast.png", 2, "would replace the heightmap"),
        ("sim a.rle --stats a.rle", 2, "would replace the pattern"),
        ("sim -o locked.csv", 1, "read-only"),
        ("sim --stats locked.csv", 1, "read-only"),
        ("sim --save-scene locked.toml", 1, "read-only"),
        ("record -o locked-%d.png --duration 1 --resolution 16x16", 1, "locked-7.png: it is read-only"),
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
        ("sim --terrain old.png", 1, "no picture or map"),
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
fn loading_keeps_to_the_memory_limit() {
    use std::io::Write;

    let place = Place::new();
    let nodes = (4..=25).map(|level| format!("{level} {0} 0 0 {0}\n", level - 3));
    let leaf: String = (0..8).map(|row| format!("{}*$", ".".repeat(row))).collect();
    place.write("diagonal.mc", format!("[M2]\n{leaf}\n{}", nodes.collect::<String>()));
    place.write("leaves.mc", format!("[M2]\n{}", "$\n".repeat(5_000_000)));
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..200).for_each(|_| packer.write_all(&[b'\n'; 1 << 20]).unwrap());
    place.write("blank.gz", packer.finish().unwrap());
    let mut map = Vec::new();
    let mut encoder = png::Encoder::new(&mut map, 16_384, 16_384);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&vec![0; 16_384 * 16_384 / 8]).unwrap();
    place.write("blank.png", map);

    for input in ["diagonal.mc", "leaves.mc", "blank.gz", "--terrain blank.png"] {
        // With less address space than any of these would fill.
        let limited = format!("ulimit -v 160000; exec \"$0\" sim {input} --max-memory 20M");
        let message = failure(
            place.tool("sh", "-c").args([&limited, env!("CARGO_BIN_EXE_lifecity")]).env("MALLOC_ARENA_MAX", "1"),
            1,
        );
        assert!(message.contains("needs more than --max-memory 20M"), "{input}: {message}");
    }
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
