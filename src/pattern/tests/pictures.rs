//! Pictures and words as patterns.

use png::{BitDepth, ColorType};
use proptest::prelude::*;

use super::{cells, refusal};
use crate::{
    lettering::{Typeface, Weight},
    life::{Rect, tests::seeded},
    pattern::parsed::Pattern,
    raster::tests::input,
};

fn png((width, height): (u32, u32), kind: (ColorType, BitDepth), data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(kind.0);
    encoder.set_depth(kind.1);
    if kind.0 == ColorType::Indexed {
        encoder.set_palette(&[0, 0, 0, 0, 0, 90][..]);
        encoder.set_trns(&[0, 255][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn drawn(size: (u32, u32), is_dark: impl Fn(u32, u32) -> bool) -> Pattern {
    let grey =
        (0..size.1).flat_map(|y| (0..size.0).map(move |x| (x, y))).map(|(x, y)| if is_dark(x, y) { 0 } else { 255 });
    Pattern::read(&png(size, (ColorType::Grayscale, BitDepth::Eight), &grey.collect::<Vec<_>>()), u64::MAX).unwrap()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_pictures_dark_pixels_are_its_cells_in_every_kind_of_png(width in 1..90u32, mut dark in prop::collection::vec(any::<bool>(), 270)) {
        dark.truncate(width as usize * 3);
        dark[0] = true;
        let lots = (0..3).flat_map(|y| (0..i64::from(width)).map(move |x| (x, y)));
        let expected: Vec<_> = lots.zip(&dark).filter(|(_, is_dark)| **is_dark).map(|(lot, _)| lot).collect();
        let kinds: [(_, _, [&[u8]; 2]); 7] = [
            (ColorType::Grayscale, BitDepth::Eight, [&[128], &[127]]),
            (ColorType::Grayscale, BitDepth::Sixteen, [&[200, 0], &[0, 200]]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, [&[0, 100], &[0, 160]]),
            (ColorType::Rgb, BitDepth::Eight, [&[255, 255, 240], &[255, 0, 0]]),
            (ColorType::Rgba, BitDepth::Eight, [&[0, 0, 0, 0], &[0, 0, 255, 255]]),
            (ColorType::Rgba, BitDepth::Eight, [&[255; 4], &[9, 9, 9, 250]]),
            (ColorType::Indexed, BitDepth::Eight, [&[0], &[1]]),
        ];
        for (colours, depth, pixels) in kinds {
            let data: Vec<u8> = dark.iter().flat_map(|is_dark| pixels[usize::from(*is_dark)]).copied().collect();
            prop_assert_eq!(&cells(png((width, 3), (colours, depth), &data)), &expected, "{:?}", colours);
        }
    }
}

#[test]
fn a_picture_scales_down_in_proportion_and_keeps_thin_lines() {
    let is_dark = |x: u32, y: u32| (x * 7 + y * 3).is_multiple_of(5);
    let (small, large) = (drawn((20, 10), is_dark), drawn((80, 40), |x, y| is_dark(x / 4, y / 4)));
    assert!(large.scaled_down((80, 40), u64::MAX).unwrap().is_none());
    let scaled = large.scaled_down((20, 300), u64::MAX).unwrap().unwrap();
    assert_eq!((scaled.picture_size, scaled.cells.sorted()), (Some((20, 10)), small.cells.sorted()));

    let line = drawn((300, 300), |_, y| y == 155).scaled_down((30, 30), u64::MAX).unwrap().unwrap();
    assert_eq!(line.cells.sorted(), (0..30).map(|x| (x, 15)).collect::<Vec<_>>());
}

#[test]
fn pictures_that_give_no_cells_say_why() {
    let white = png((2, 1), (ColorType::Grayscale, BitDepth::Eight), &[255; 2]);
    assert!(refusal(&white).contains("blank") && refusal(&white[..40]).contains("damaged"));
    assert!(refusal(b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01").contains("JPEG is damaged"));
}

fn spelt(words: &str, size: (u32, u32)) -> Pattern {
    Pattern::spelling(words, &Typeface::new(None, Weight::Black), size, u64::MAX).unwrap()
}

#[test]
fn words_fill_their_grid_one_way_and_are_centred_in_it() {
    for (words, size) in [("LIFE", (96, 44)), ("I", (300, 41)), ("Happy birthday, Zoë", (200, 200)), ("a\nb", (50, 51))]
    {
        let (lots, room) = (spelt(words, size).cells.bounds().unwrap(), Rect::centred(size.0.into(), size.1.into()));
        let spare = (room.width - lots.width).min(room.height - lots.height);
        assert!(room.grown(-1).encloses(&lots) && spare <= 4, "{words}: {lots:?}");
        assert!(lots.middle().0.abs() <= 1.0 && lots.middle().1.abs() <= 1.0, "{words}: {lots:?}");
    }
    assert!(spelt("one two three four", (100, 100)).cells.bounds().unwrap().height > 50, "it wraps to be larger");
    assert!(spelt("Constantinople", (30, 30)).warnings[0].contains("too small"));
}

/// People keep the words, so this must never change.
#[test]
fn words_give_the_same_cells_in_every_release() {
    let cells = spelt("Life 42 Город", (200, 90)).cells.sorted();
    let fingerprint = cells.iter().fold(0, |all, (x, y)| crate::city::noise::hash(all, *x, *y));
    assert_eq!((cells.len(), fingerprint), (3434, 2_874_366_204_586_520_234));
}

/// How many groups of cells there are that touch by sides or corners.
fn groups(cells: Vec<(i64, i64)>) -> usize {
    let (mut left, mut count) = (std::collections::BTreeSet::from_iter(cells), 0);
    while let Some(first) = left.pop_first() {
        let mut edge = vec![first];
        while let Some((x, y)) = edge.pop() {
            edge.extend((0..9).map(|at| (x + at % 3 - 1, y + at / 3 - 1)).filter(|next| left.remove(next)));
        }
        count += 1;
    }
    count
}

#[test]
fn no_stroke_of_a_thin_font_is_lost_or_broken_at_any_size() {
    let fonts = [input("hairline.ttf"), input("variable-thin.ttf"), epaint_default_fonts::UBUNTU_LIGHT.into()];
    for (number, font) in fonts.into_iter().enumerate() {
        let typeface = Typeface::new(Some(&font.into()), Weight::Black);
        for width in (60..260).step_by(13) {
            let cells = Pattern::spelling("H E L O", &typeface, (width, width / 4), u64::MAX).unwrap().cells;
            let bounds = cells.bounds().unwrap();
            assert_eq!(groups(cells.sorted()), 4, "font {number} at {width}");
            assert!(cells.listed() as i64 >= 7 * bounds.height, "font {number} at {width}");
        }
    }
}
