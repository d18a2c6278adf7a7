use image::{DynamicImage, ImageFormat, RgbImage, metadata::Orientation};
use proptest::prelude::*;

use super::*;
use crate::life::tests::seeded;

pub(crate) fn input(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/inputs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub(crate) fn png(
    (width, height): (usize, usize),
    colours: png::ColorType,
    depth: png::BitDepth,
    data: &[u8],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(colours);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

/// A little-endian TIFF of one strip. Each tag is its number, its type and its values' bytes.
pub(crate) fn tiff(size: (u32, u32), bits: u16, strip: &[u8], more: &[(u16, u16, &[u8])]) -> Vec<u8> {
    let longs = [(256, size.0), (257, size.1), (273, 8), (278, size.1), (279, strip.len() as u32)];
    let mut tags: std::collections::BTreeMap<u16, (u16, Vec<u8>)> =
        longs.map(|(tag, value)| (tag, (4, value.to_le_bytes().into()))).into();
    tags.extend([(258, (3, bits.to_le_bytes().into())), (262, (3, vec![1, 0]))]);
    tags.extend(more.iter().map(|(tag, kind, bytes)| (*tag, (*kind, bytes.to_vec()))));
    let (mut file, mut directory) = ([b"II*\0\0\0\0\0", strip].concat(), (tags.len() as u16).to_le_bytes().to_vec());
    for (tag, (kind, mut bytes)) in tags {
        let count = bytes.len() / [1, 1, 1, 2, 4, 8][usize::from(kind).min(5)];
        if bytes.len() > 4 {
            let at = (file.len() as u32).to_le_bytes();
            file.extend(std::mem::replace(&mut bytes, at.into()));
        }
        bytes.resize(4, 0);
        directory.extend([&tag.to_le_bytes()[..], &kind.to_le_bytes(), &(count as u32).to_le_bytes(), &bytes].concat());
    }
    let start = (file.len() as u32).to_le_bytes();
    file[4..8].copy_from_slice(&start);
    [file, directory, vec![0; 4]].concat()
}

fn read(bytes: &[u8], name: &str) -> anyhow::Result<Pixels> {
    let format = RasterFormat::of(bytes, name).ok_or_else(|| anyhow::anyhow!("no format"))?;
    decode(bytes, format, name, Budget { memory_limit: 0, bytes_kept: 1 })
}

fn colours(pixels: &Pixels) -> Vec<[u8; 3]> {
    pixels.places().map(|place| std::array::from_fn(|channel| (pixels.colour(place)[channel] >> 8) as u8)).collect()
}

#[test]
fn every_orientation_is_as_a_viewer_shows_it() {
    let picture = RgbImage::from_fn(3, 2, |x, y| [x as u8, y as u8, 7].into());
    for number in 1..=8 {
        let mut turned = DynamicImage::from(picture.clone());
        turned.apply_orientation(Orientation::from_exif(number).unwrap());
        let tags: [(_, _, &[u8]); 4] =
            [(258, 3, &[8, 0, 8, 0, 8, 0]), (262, 3, &[2, 0]), (277, 3, &[3, 0]), (274, 3, &[number, 0])];
        let pixels = read(&tiff((3, 2), 8, &picture, &tags), "").unwrap();
        assert_eq!(
            (pixels.width as u32, colours(&pixels).as_flattened()),
            (turned.width(), turned.as_bytes()),
            "{number}"
        );
    }
}

#[test]
fn a_tiff_may_have_single_bits_a_palette_printers_inks_or_planes() {
    let (black, white, red) = ([0; 3], [255; 3], [255, 0, 0]);
    let read =
        |bits, strip: &[u8], tags: &[(u16, u16, &[u8])]| colours(&read(&tiff((2, 1), bits, strip, tags), "").unwrap());
    assert_eq!(read(1, &[0b0100_0000], &[]), [black, white]);
    assert_eq!(read(1, &[0b0100_0000], &[(262, 3, &[0, 0])]), [white, black]);
    let palette = [[0, 0, 255, 255], [0; 4], [0; 4]].concat();
    assert_eq!(read(1, &[0b1000_0000], &[(262, 3, &[3, 0]), (320, 3, &palette)]), [red, black]);
    let inks: [(_, _, &[u8]); 3] = [(258, 3, &[8, 0, 8, 0, 8, 0, 8, 0]), (262, 3, &[5, 0]), (277, 3, &[4, 0])];
    assert_eq!(read(8, &[0, 255, 255, 0, 0, 0, 0, 255], &inks), [red, black]);
    let (starts, lengths) = ([8u32, 10, 12].map(u32::to_le_bytes), [2u32; 3].map(u32::to_le_bytes));
    let planes: [(_, _, &[u8]); 6] = [
        (258, 3, &[8, 0, 8, 0, 8, 0]),
        (262, 3, &[2, 0]),
        (277, 3, &[3, 0]),
        (284, 3, &[2, 0]),
        (273, 4, starts.as_flattened()),
        (279, 4, lengths.as_flattened()),
    ];
    assert_eq!(read(8, &[255, 255, 0, 255, 0, 255], &planes), [red, white]);
}

#[test]
fn a_map_in_degrees_is_narrower_toward_the_poles_and_north_is_up() {
    let doubles = |numbers: &[f64]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<u8>>();
    let degrees = [1u16, 1, 0, 1, 1024, 0, 1, 2].map(u16::to_le_bytes);
    let (scale, tie) = (doubles(&[0.5, 0.5, 0.0]), doubles(&[0.0, 0.0, 0.0, 10.0, 60.5, 0.0]));
    let shape = |bytes: &[u8], name| (read(bytes, name).unwrap().pixel_shape * 100.0).round();
    assert_eq!(
        shape(
            &tiff((1, 2), 8, &[1, 2], &[(33550, 12, &scale), (33922, 12, &tie), (34735, 3, degrees.as_flattened())]),
            ""
        ),
        50.0
    );
    assert_eq!(shape(&tiff((1, 2), 8, &[1, 2], &[(33550, 12, &scale), (33922, 12, &tie)]), ""), 100.0);
    assert_eq!(shape(b"ncols 1\nnrows 1\nxllcorner 0\nyllcorner -60\ncellsize 0.001\n5", ""), 50.0);
    let tile = vec![0; 2 * 1201 * 1201];
    assert_eq!(["maps/S61W010.hgt", "tile.hgt", "tile"].map(|name| shape(&tile, name)), [49.0, 100.0, 100.0]);

    let south_up = doubles(&[30.0, 0.0, 0.0, 0.0, 0.0, 30.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
    assert_eq!(colours(&read(&tiff((1, 2), 8, &[1, 2], &[(34264, 12, &south_up)]), "").unwrap()), [[2; 3], [1; 3]]);
}

#[test]
fn a_tile_whose_first_heights_spell_another_format_is_known_by_its_name() {
    let mut tile = vec![0; 2 * 1201 * 1201];
    tile[..4].copy_from_slice([-40i16, -3].map(i16::to_be_bytes).as_flattened());
    assert_eq!(read(&tile, "N31E035.hgt").unwrap().number((0, 0), 0), -40.0);
}

const SAMPLES: [&str; 11] = [
    "ref-logo.png",
    "logo.jpg",
    "turned.jpg",
    "logo.gif",
    "logo.webp",
    "logo-lossy.webp",
    "logo.bmp",
    "logo.tif",
    "land-f32.tif",
    "land-i16.tif",
    "land.asc",
];

#[test]
fn a_file_that_is_cut_off_says_so_or_has_lost_no_pixel() {
    for name in SAMPLES {
        let whole = input(name);
        for length in (20..whole.len() - 4).step_by(whole.len() / 40) {
            match read(&whole[..length], "") {
                Ok(pixels) => assert!(colours(&pixels) == colours(&read(&whole, "").unwrap()), "{name} at {length}"),
                Err(error) => assert!(error.to_string().contains("cut off"), "{name} at {length}: {error}"),
            }
        }
    }
    assert!(read(&[0; 5000], "N46E007.hgt").err().unwrap().to_string().contains("cut off"));
}

#[test]
fn a_vast_size_is_refused_before_any_room_is_made() {
    for (side, words) in [(60_000u16, "too large"), (16_000, "--max-memory")] {
        let (little, big) = ([side.to_le_bytes(); 2].concat(), [side.to_be_bytes(); 2].concat());
        let with = |name, at: usize, bytes: &[u8]| {
            let mut file = input(name);
            file[at..at + bytes.len()].copy_from_slice(bytes);
            file
        };
        let frame = input("logo.jpg").windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        let files = [
            with("logo.gif", 6, &little),
            with("logo.bmp", 18, &[u32::from(side).to_le_bytes(); 2].concat()),
            with("logo.jpg", frame + 5, &big),
            tiff((side.into(), side.into()), 16, &[0; 8], &[]),
            format!("ncols {side}\nnrows {side}\n1").into(),
        ];
        let webp = (side < 1 << 14).then(|| with("logo-lossy.webp", 26, &little));
        for file in files.into_iter().chain(webp) {
            let message = read(&file, "").err().unwrap().to_string();
            assert!(message.contains(words), "{message}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn damage_never_panics(name in prop::sample::select(&SAMPLES[..]), flips in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)) {
        let mut bytes = input(name);
        for (at, byte) in flips {
            let at = at.index(if byte % 2 == 0 { bytes.len().min(300) } else { bytes.len() });
            bytes[at] = byte;
        }
        if let Ok(pixels) = read(&bytes, "") {
            prop_assert_eq!(colours(&pixels).len(), pixels.width * pixels.height);
        }
    }
}

#[test]
fn an_esri_grid_may_have_capitals_decimal_commas_and_any_line_ends() {
    let grid = read(b"\xef\xbb\xbfNCOLS 2\r\nNROWS 1\r\nCELLSIZE 0,5\r\nNODATA_value -1\r\n1,5 -1\r\n", "").unwrap();
    assert_eq!((grid.number((0, 0), 0), grid.no_data), (1.5, Some(-1.0)));
    assert!(read(b"ncols 2\nnrows 1\n1 two", "").err().unwrap().to_string().contains("row 1"));
}

#[test]
fn words_are_no_picture() {
    assert_eq!(RasterFormat::of(b"BMW logo, as a pattern:\nx = 1, y = 1\no!", ""), None);
    assert_eq!(unread_format(b"<html><svg></svg><pre>x = 1, y = 1\no!</pre>"), None);
    let mut jpeg = std::io::Cursor::new(Vec::new());
    RgbImage::new(900, 900).write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    assert!(read(jpeg.get_ref(), "").is_ok(), "nor is a plain JPEG too short to be whole");
}
