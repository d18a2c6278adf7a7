//! What an output may replace, and what a saved file gives away.

use std::io::Read;

use crate::place::{Place, failure, fixture, output};

#[test]
fn no_output_replaces_an_input_that_it_is_no_later_version_of() {
    let place = Place::new();
    ["0.png", "map.rle"].iter().for_each(|name| place.write_coast(name));
    ["font.csv", "font.toml"].iter().for_each(|name| place.write(name, epaint_default_fonts::HACK_REGULAR));
    for (name, text) in [
        ("plain.rle", ".O.\n..O\nOOO\n"),
        ("marked.rle", "x = 3, y = 1, rule = LifeHistory\nABC!"),
        ("rle.csv", "x = 3, y = 1\n3o!"),
        ("rle.toml", "x = 3, y = 1\n3o!"),
        ("names.toml", "pattern = 'rle.csv'\nterrain = '0.png'\nfont = 'font.csv'\nsize = 20"),
        ("scene.csv", "size = 9"),
        ("a.rle", "x = 3, y = 1\n3o!"),
        ("plain.toml", "pattern = 'a.rle'"),
        ("start.toml", "pattern = 'a.rle'\n[[keyframe]]\nat = 0"),
        ("shot.toml", "size = 9\n[[keyframe]]\nat = 0\nview = '0,40,20'\n"),
    ] {
        place.write(name, text);
    }
    place.write("still.png", std::fs::read(fixture("fixtures/version-2.png")).unwrap());
    std::fs::hard_link(place.path("rle.csv"), place.path("linked.csv")).unwrap();
    let before: Vec<_> = place.files().iter().map(|name| place.read(name)).collect();
    for (arguments, words) in [
        ("record --terrain 0.png -o %d.png", "a frame of -o would replace the heightmap 0.png"),
        ("record 0.png -o %d.png", "would replace the picture 0.png"),
        ("sim --terrain map.rle -o map.rle", "-o would replace the heightmap"),
        ("sim --font font.csv -o font.csv", "-o would replace the font"),
        ("sim --font font.csv --stats font.csv", "--stats would replace the font"),
        ("sim --font font.toml --save-scene font.toml", "--save-scene would replace the font"),
        ("sim plain.rle -o plain.rle", "would replace the pattern"),
        ("sim marked.rle -o marked.rle", "would replace the pattern"),
        ("sim rle.csv -o linked.csv", "would replace the pattern"),
        ("sim rle.toml --save-scene rle.toml", "would replace the pattern"),
        ("sim --scene names.toml -o rle.csv", "would replace the pattern"),
        ("sim --scene names.toml glider --stats rle.csv", "would replace the pattern"),
        ("sim --scene names.toml -o font.csv", "would replace the font"),
        ("record --scene names.toml --terrain flat -o 0.png", "would replace the heightmap"),
        ("sim --scene plain.toml glider -o a.rle", "which the scene names"),
        ("sim --scene plain.toml --text A -o a.rle", "which the scene names"),
        ("sim --scene start.toml -g 1 -o a.rle", "which the scene's shot starts from"),
        ("sim a.rle -g 1 -o a.rle --save-scene new.toml", "which the saved scene starts from"),
        ("record --scene still.png glider -o still.png", "the cells in its recipe"),
        ("sim --scene scene.csv -o scene.csv", "would replace the scene"),
        ("record --scene shot.toml --save-scene shot.toml --view 1,2,3 -o a.png", "its keyframes"),
    ] {
        let message = failure(&mut place.lifecity(arguments), 2);
        assert!(message.contains(words), "{arguments}: {message}");
    }
    let piped = std::fs::File::open(place.path("rle.csv")).unwrap();
    assert_eq!(place.lifecity("sim - -o rle.csv").stdin(piped).output().unwrap().status.code(), Some(2));
    assert!(place.files().iter().map(|name| place.read(name)).eq(before));
}

#[test]
fn a_pattern_that_is_advanced_in_place_keeps_its_comments() {
    let place = Place::new();
    for (name, text, advanced) in [
        (
            "a.rle",
            "#CXRLE Pos=5,5\n#N Blinker\nFrom Zoë:\n#r 23/3\nx = 3, y = 1\n#C within\n3o! So small\n\n  and so old\n",
            "#CXRLE Pos=5,5 Gen=2\n#N Blinker\n#C From Zoë:\n#C within\nx = 3, y = 1, rule = B3/S23\n3o!\nSo small\n\n  and so old\n",
        ),
        ("a.cells", "!Name: Blinker\r\n!\r\nOOO\r\n!The end\r\n", "!Name: Blinker\n!\n!The end\nOOO\n"),
        (
            "a.mc",
            "[M2] (golly)\n#R B3/S23\n#C A block\n**$**$\n4 0 0 0 1\n",
            "[M2] (lifecity)\n#R B3/S23\n#G 2\n#C A block\n**$**$\n4 0 0 0 1\n",
        ),
    ] {
        place.write(name, text);
        place.run(&format!("sim {name} -g 1 -o {name} -o other-{name}"));
        place.run(&format!("sim {name} -g 1 -o ./{name}"));
        assert_eq!(place.text(name), advanced);
        assert!(!place.text(&format!("other-{name}")).to_lowercase().contains("bl"), "only its own file has them");
    }
    place.run("sim --seed 1 --size 30 -o a.city");
    place.write("a.toml", "pattern = 'a.city'");
    place.run("sim a.city -g 4 -o a.city");
    place.run("sim --scene a.toml -g 5 -o a.city");
    assert_eq!(place.csv("a.city"), place.csv("--seed 1 --size 30 -g 9"));
}

#[test]
fn a_scene_that_is_saved_over_itself_keeps_its_comments_and_keyframes() {
    let place = Place::new();
    let keyframes = "\n# The opening\n[[keyframe]]\nat = 0 # at once\nview = '0,40,20'\n";
    place.write(
        "a.toml",
        format!("# Mine\ntext = 'Hi' # for now\nsize = 9 # small\ncolours = [\n  '#FFF4CF', # young\n]\n{keyframes}"),
    );
    let cells = place.csv("glider --scene a.toml --size 30 --save-scene a.toml");
    let saved = place.text("a.toml");
    assert!(
        saved.starts_with("# Mine\n# text = 'Hi' # for now\nsize = 30 # small\n") && saved.ends_with(keyframes),
        "{saved}"
    );
    assert!(saved.contains("'#FFF4CF', # young") && place.csv("--scene a.toml") == cells);
}

/// In colour, with a secret in a text chunk, in its alpha and after its end.
fn write_private_map(place: &Place) {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 6, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.add_text_chunk("Comment".into(), "SECRET".into()).unwrap();
    let pixels = (0..).zip(b"SECRET").flat_map(|(x, alpha)| [30 * x + 7, 20 * x, 201 - x, *alpha]);
    encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<u8>>()).unwrap();
    place.write("map.png", [&bytes[..], b"SECRET"].concat());
}

/// The heightmap and the font.
fn enclosures(city: &[u8]) -> [Vec<u8>; 2] {
    let mut stream = flate2::read::GzDecoder::new(&city[12..]);
    let mut block = || {
        let mut length = [0; 8];
        stream.read_exact(&mut length).unwrap();
        let mut block = vec![0; u64::from_le_bytes(length) as usize];
        stream.read_exact(&mut block).map(|()| block).unwrap()
    };
    let [_, heightmap, font] = [block(), block(), block()];
    [heightmap, font]
}

fn has(bytes: &[u8], words: &[u8]) -> bool {
    bytes.windows(words.len()).any(|window| window == words)
}

const PRIVATE: &str = "--seed 1 --size 60 --terrain map.png --height-range 20,140 --max-slope 60 --font a.ttf";

#[test]
fn a_saved_city_holds_only_the_heights_and_the_letters_that_it_uses() {
    let place = Place::new();
    write_private_map(&place);
    place.write("a.ttf", epaint_default_fonts::HACK_REGULAR);
    place.write("title.toml", "title = 'Երե'");
    place.run(&format!("sim {PRIVATE} --scene title.toml -o a.city"));
    let [heightmap, font] = enclosures(&place.read("a.city"));
    let info = png::Decoder::new(std::io::Cursor::new(&heightmap)).read_info().unwrap();
    assert!(!has(&heightmap, b"SECRET") && info.info().color_type == png::ColorType::Grayscale);
    assert!(!has(&font, b"Hack") && font.len() < epaint_default_fonts::HACK_REGULAR.len() / 30, "{}", font.len());
    assert_eq!(place.csv("a.city -g 40"), place.csv(&format!("{PRIVATE} -g 40")));

    place.write("letters.ttf", font);
    assert!(place.warnings("sim --font letters.ttf --text Երեան --seed 1").contains("lacks \"ան\""));
    place.run(&format!("sim {PRIVATE} -o untitled.city"));
    assert!(enclosures(&place.read("untitled.city"))[1].is_empty());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn so_does_a_recipe_and_it_still_gives_the_same_picture() {
    let place = Place::new();
    write_private_map(&place);
    place.write("a.ttf", epaint_default_fonts::UBUNTU_LIGHT);
    place.run(&format!("record {PRIVATE} --title Wave,office --show caption -g 17 --resolution 320x180 -o a.png"));
    place.run("record a.png -o b.png");
    assert!(!has(&place.read("a.png"), b"SECRET") && place.pixels("a.png") == place.pixels("b.png"));
    assert!(place.read("a.png").len() < 320 * 180 * 3 / 2 + 20_000);

    place.write("title.toml", "title = 'SECRET'");
    place.run("sim glider --scene title.toml -o a.city");
    place.run("record a.city --title Public --resolution 16x16 -o c.png");
    let picture = place.read("c.png");
    let (city, mut contents) = (picture.windows(8).position(|bytes| bytes == b"LIFECITY").unwrap(), Vec::new());
    flate2::read::GzDecoder::new(&picture[city + 12..]).read_to_end(&mut contents).unwrap();
    assert!(has(&contents, b"B3/S23") && !has(&contents, b"SECRET"));
}

/// The fixtures are never written again: every release must open them.
#[test]
fn a_shot_and_a_rescue_copy_make_their_edits_as_the_city_reaches_them() {
    let place = Place::new();
    for name in ["version-3.city", "drawn.toml"] {
        place.write(name, std::fs::read(fixture(&format!("fixtures/{name}"))).unwrap());
    }
    // A block is placed in generation 2, moved in 5 and flipped in 6 with the lots beside it.
    let block = |x: i64| vec![(x, 0), (x + 1, 0), (x, 1), (x + 1, 1)];
    for (generations, cells) in [(1, vec![]), (2, block(0)), (5, block(3)), (9, block(5))] {
        assert_eq!(place.cells(&format!("--scene drawn.toml -g {generations}")), cells);
    }
    assert_eq!([place.cells("version-3.city"), place.cells("version-3.city -g 6")], [block(0), block(5)]);
    assert_eq!(place.csv("version-3.city -g 6"), place.csv("--scene drawn.toml -g 9"));

    assert!(place.warnings("sim version-3.city -o flat.city").contains("goes on until generation 6"));
    assert!(failure(&mut place.lifecity("sim version-3.city -o version-3.city"), 2).contains("would replace"));

    output(&mut place.lifecity("sim --scene drawn.toml -g 3 --stats s.csv --save-scene again.toml"));
    assert_eq!(place.text("s.csv"), "generation,population,births,deaths\n0,0,0,0\n1,0,0,0\n2,4,4,0\n3,4,0,0\n");
    assert_eq!(place.cells("--scene again.toml -g 9"), block(5));
    assert_eq!(place.json("--scene drawn.toml --find-period")["repeats_by"], 6);
    assert_eq!(place.json("--scene drawn.toml glider -g 9")["population"], 5, "the drawing goes with its cells");
}
