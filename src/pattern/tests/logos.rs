//! What is taken for ink, in drawings with smoothed edges.

use image::{ImageFormat, RgbaImage};

use super::cells;

type Paint = [u8; 4];

const WHITE: Paint = [255; 4];
const BLACK: Paint = [0, 0, 0, 255];
const CLEAR: Paint = [0; 4];
const NAVY: Paint = [20, 40, 90, 255];
const RED: Paint = [224, 32, 32, 255];
const YELLOW: Paint = [255, 212, 0, 255];
const ORANGE: Paint = [255, 165, 0, 255];
const PINK: Paint = [255, 182, 193, 255];
/// As bright as mid-grey.
const AZURE: Paint = [66, 133, 244, 255];

/// Its middle's x, and its radius.
type Disc = (f64, f64);

const LEFT: Disc = (20.0, 13.0);
const RIGHT: Disc = (58.0, 13.0);
const IN_LEFT: Disc = (20.0, 6.0);

fn cover((middle, radius): Disc, x: u32, y: u32) -> f64 {
    (radius + 0.5 - (f64::from(x) - middle).hypot(f64::from(y) - 20.3)).clamp(0.0, 1.0)
}

fn drawing(ground: Paint, discs: &[(Disc, Paint)]) -> RgbaImage {
    RgbaImage::from_fn(80, 40, |x, y| {
        let over = |under: Paint, (disc, paint): &(Disc, Paint)| {
            let under = if under[3] == 0 { [paint[0], paint[1], paint[2], 0] } else { under };
            let share = cover(*disc, x, y);
            std::array::from_fn(|at| {
                (f64::from(under[at]) * (1.0 - share) + f64::from(paint[at]) * share).round() as u8
            })
        };
        discs.iter().fold(ground, over).into()
    })
}

fn saved(picture: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::DynamicImage::from(picture.clone()).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// The pixels that are wrong, leaving out those on an edge.
fn mistakes(file: Vec<u8>, sown: &[Disc], hole: Option<Disc>) -> usize {
    let cells = cells(file);
    let is_wrong = |(x, y): &(u32, u32)| {
        let is_inside = |margin: f64| {
            let is_in = |(middle, radius): Disc, margin: f64| cover((middle, radius + margin), *x, *y) >= 0.5;
            sown.iter().any(|disc| is_in(*disc, margin)) && !hole.is_some_and(|hole| is_in(hole, -margin))
        };
        is_inside(1.0) == is_inside(-1.0) && is_inside(0.0) != cells.contains(&(i64::from(*x), i64::from(*y)))
    };
    (0..40).flat_map(|y| (0..80).map(move |x| (x, y))).filter(is_wrong).count()
}

#[test]
fn whatever_stands_out_from_the_ground_is_ink() {
    for (ground, left, right) in [
        (WHITE, NAVY, YELLOW),
        (WHITE, AZURE, PINK),
        (WHITE, [187, 187, 187, 255], [187, 187, 187, 255]),
        (BLACK, WHITE, RED),
        (BLACK, AZURE, YELLOW),
        (NAVY, WHITE, ORANGE),
        (RED, BLACK, WHITE),
        (ORANGE, WHITE, WHITE),
        (CLEAR, RED, WHITE),
        (CLEAR, AZURE, YELLOW),
    ] {
        let picture = drawing(ground, &[(LEFT, left), (RIGHT, right)]);
        assert_eq!(
            mistakes(saved(&picture, ImageFormat::Png), &[LEFT, RIGHT], None),
            0,
            "{left:?}, {right:?} on {ground:?}"
        );
        if ground != CLEAR {
            assert!(
                mistakes(saved(&picture, ImageFormat::Jpeg), &[LEFT, RIGHT], None) < 20,
                "{left:?}, {right:?} on {ground:?}"
            );
        }
    }
}

#[test]
fn a_card_and_a_filling_are_not_sown_with_the_ink_that_they_set_off() {
    for (ground, outer, inner, is_card) in [
        (WHITE, YELLOW, BLACK, true),
        (CLEAR, WHITE, NAVY, true),
        (YELLOW, WHITE, NAVY, true),
        (WHITE, NAVY, YELLOW, false),
        (YELLOW, NAVY, WHITE, false),
        (CLEAR, YELLOW, WHITE, false),
    ] {
        let file = saved(&drawing(ground, &[(LEFT, outer), (IN_LEFT, inner)]), ImageFormat::Png);
        let wrong = if is_card { mistakes(file, &[IN_LEFT], None) } else { mistakes(file, &[LEFT], Some(IN_LEFT)) };
        assert_eq!(wrong, 0, "{inner:?} in {outer:?} on {ground:?}");
    }
}

#[test]
fn the_smoothed_edge_of_a_dark_colour_ends_at_mid_grey() {
    for ink in [RED, NAVY, [0, 110, 40, 255]] {
        let picture = drawing(WHITE, &[(LEFT, ink), ((47.4, 13.0), ink)]);
        let is_dark = |[red, green, blue, _]: Paint| {
            2126 * u32::from(red) + 7152 * u32::from(green) + 722 * u32::from(blue) < 1_275_000
        };
        let dark = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| is_dark(pixel.0))
            .map(|(x, y, _)| (i64::from(x), i64::from(y)));
        assert_eq!(cells(saved(&picture, ImageFormat::Png)), dark.collect::<Vec<_>>());
    }
}

#[test]
fn a_dark_ground_may_be_shaded() {
    let picture = RgbaImage::from_fn(80, 40, |x, y| {
        if cover(LEFT, x, y) >= 0.5 { WHITE } else { [2 * x as u8, 10, 90, 255] }.into()
    });
    assert_eq!(mistakes(saved(&picture, ImageFormat::Png), &[LEFT], None), 0);
}
