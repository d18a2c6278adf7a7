//! Painting on a finished picture, which may have alpha.

use crate::{render::Image, scenery::Colour};

/// Replaces a pixel with the sum of itself and another, each of which is a colour and its weight.
fn mix(image: &mut Image, index: usize, kept: f32, (colour, weight): (Colour, f32)) {
    let kept = kept * image.alpha.as_ref().map_or(1.0, |alpha| f32::from(alpha[index]) / 255.0);
    let whole = kept + weight;
    for (channel, other) in image.rgb[index * 3..].iter_mut().zip(colour) {
        *channel = ((f32::from(*channel) * kept + f32::from(other) * weight) / whole.max(1e-6)).round() as u8;
    }
    if let Some(alpha) = &mut image.alpha {
        alpha[index] = (whole * 255.0).round() as u8;
    }
}

/// Lays `colour` over a share of a pixel, if that is in the picture.
pub(super) fn blend(image: &mut Image, x: i64, y: i64, colour: Colour, cover: f32) {
    if cover > 0.002 && (0..image.width.into()).contains(&x) && (0..image.height.into()).contains(&y) {
        let (index, cover) = (y as usize * image.width as usize + x as usize, cover.min(1.0));
        mix(image, index, 1.0 - cover, (colour, cover));
    }
}

pub(super) fn disc(image: &mut Image, (x, y): (f64, f64), radius: f64, colour: Colour) {
    let around = |middle: f64| (middle - radius) as i64 - 1..=(middle + radius) as i64 + 1;
    for (column, row) in around(y).flat_map(|row| around(x).map(move |column| (column, row))) {
        let cover = radius + 0.5 - (column as f64 + 0.5 - x).hypot(row as f64 + 0.5 - y);
        blend(image, column, row, colour, cover as f32);
    }
}

/// Takes a share of the light from each row.
pub(super) fn darken(image: &mut Image, share_at: impl Fn(f64) -> f64) {
    for (y, row) in (0..).zip(image.rgb.chunks_mut(image.width as usize * 3)) {
        if let kept @ ..256 = ((1.0 - share_at(f64::from(y))) * 256.0) as u16 {
            row.iter_mut().for_each(|channel| *channel = ((u16::from(*channel) * kept) >> 8) as u8);
        }
    }
}

/// Turns a picture into another of its size, by a share of the way.
pub(crate) fn dissolve(image: &mut Image, other: &Image, share: f32) {
    for (index, colour) in other.rgb.as_chunks().0.iter().enumerate() {
        let opacity = other.alpha.as_ref().map_or(1.0, |alpha| f32::from(alpha[index]) / 255.0);
        mix(image, index, 1.0 - share, (*colour, share * opacity));
    }
}
