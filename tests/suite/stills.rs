//! Stills, and the recipes in them.

use crate::place::{Place, difference, output};

fn still(place: &Place, arguments: &str) -> Vec<u8> {
    place.run(&format!("record {arguments} -o still.png"));
    place.pixels("still.png")
}

/// The bytes as text, and then what each gzip stream among them holds.
fn with_streams_unpacked(bytes: &[u8]) -> String {
    let mut contents = bytes.to_vec();
    for start in (0..bytes.len()).filter(|start| bytes[*start..].starts_with(&[0x1f, 0x8b, 8])) {
        // Pixels can start like a stream too.
        std::io::copy(&mut flate2::read::GzDecoder::new(&bytes[start..]), &mut contents).ok();
    }
    String::from_utf8_lossy(&contents).into_owned()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_same_seed_gives_the_same_bytes_and_a_saved_city_the_same_still() {
    let place = Place::new();
    const CITY: &str = "--size 100 --seed 3 --terrain hills --sprawl 1";
    place.run(&format!("record {CITY} --resolution 320x180 -o first.png"));
    let straight = still(&place, &format!("{CITY} --resolution 320x180 --threads 1"));
    assert!(place.read("first.png") == place.read("still.png"));
    place.run(&format!("sim {CITY} -g 100 -o half.city"));
    assert!(still(&place, "half.city -g 100 --resolution 320x180") == straight);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_recipe_makes_the_same_picture_elsewhere_and_holds_no_path() {
    let (here, there) = (Place::new(), Place::new());
    here.write_coast("private/coast.png");
    here.write("private/a.rle", "#C private\nx = 7, y = 3, rule = B36/S23:T80,60\nbo$3bo$2o2b3o!");
    here.run("sim --size 50 -g 9 -o private/a.city");
    for city in [
        "--size 60 --skip 7 --title Ünï --show caption --palette age",
        "private/a.rle --rule life --terrain private/coast.png",
        "private/a.city -g 5",
    ] {
        let first = still(&here, &format!("{city} --resolution 200x120 --quality low"));
        there.write("shot.png", here.read("still.png"));
        assert!(still(&there, "--scene shot.png") == first, "{city}");
        let contents = with_streams_unpacked(&there.read("shot.png"));
        assert!(!contents.contains("private"), "{city}");
        assert_eq!(contents.contains("x = 7, y = 3"), city.contains("a.rle"), "the search sees embedded cells");
    }
    assert_eq!(there.json("--scene shot.png")["generation"], 14);
    assert!(there.run("record --scene shot.png --duration 0.1 -o film.gif").contains("wrote 1 frame to"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_pattern_too_large_to_embed_is_reported() {
    let place = Place::new();
    place.run("sim --size 3000 -o large.rle");
    assert!(place.warnings("record large.rle -g 0 --resolution 64x36 -o still.png").contains("no recipe"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn captions_are_drawn_at_the_foot() {
    let place = Place::new();
    let [plain, titled, captioned] = ["", "--title Hello", "--show caption"].map(|more| {
        still(&place, &format!("--seed 1 --size 40 --hide geography --quality low --resolution 640x360 {more}"))
    });
    let white = |pixels: &[u8]| pixels[pixels.len() * 3 / 4..].chunks(3).filter(|pixel| pixel[2] > 200).count();
    assert!(white(&titled) > white(&plain) + 100 && white(&captioned) > white(&plain) + 100);
    assert!(titled[..plain.len() / 2] == plain[..plain.len() / 2]);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Vulkan and GL drivers"]
fn gl_draws_what_vulkan_does() {
    let place = Place::new();
    let cities = ["--terrain hills", "-g 400"].into_iter();
    for (city, time) in cities.flat_map(|city| ["12:00", "22:00"].map(|time| (city, time))) {
        let [vulkan, gl] = ["vulkan", "gl"].map(|backend| {
            let arguments = format!("record --seed 7 --size 90 {city} --time {time} --resolution 320x180 -o still.png");
            output(place.lifecity(&arguments).env("WGPU_BACKEND", backend));
            place.pixels("still.png")
        });
        assert!(difference(&vulkan, &gl) < 4.0, "{city} at {time}: {}", difference(&vulkan, &gl));
    }
}
