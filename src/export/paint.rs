//! Painting on a finished picture, which may have alpha.

use glam::{DVec2, dvec2};

use crate::{lettering::GlyphOutline, render::Image, scenery::Colour};

/// How quickly the dark halo round lettering becomes opaque.
const HALO_DENSITY: f32 = 9.0;

pub(super) const WHITE: Colour = [255, 253, 247];
pub(super) const DARK: Colour = [22, 26, 34];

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

/// With a `blur` of some pixels, it paints the outline's halo.
pub(super) fn fill(
    image: &mut Image,
    outline: &GlyphOutline,
    (em, start): (f64, DVec2),
    blur: usize,
    colour: Colour,
    opacity: f32,
) {
    let Some((low, high)) = outline.bounds() else { return };
    let within = |point: DVec2| point.clamp(DVec2::ZERO, dvec2(image.width.into(), image.height.into()));
    let corner = within((start + low * em).floor() - 2.0 * blur as f64);
    let (size, mut placed) = (within((start + high * em).ceil() + 2.0 * blur as f64) - corner, GlyphOutline::default());
    placed.add(outline, em, start - corner);
    let mut rows: Vec<Vec<f32>> = placed.rows((size.x as usize, size.y as usize)).collect();
    // Twice each way, which is round enough.
    for _ in (0..4).filter(|_| blur > 0) {
        rows = blurred_and_transposed(&rows, blur);
    }
    let density = if blur > 0 { HALO_DENSITY } else { 1.0 };
    for (y, row) in (corner.y as i64..).zip(rows) {
        for (x, cover) in (corner.x as i64..).zip(row) {
            blend(image, x, y, colour, (cover * density).min(1.0) * opacity);
        }
    }
}

/// Each value becomes the mean of those within `reach` along its row.
fn blurred_and_transposed(rows: &[Vec<f32>], reach: usize) -> Vec<Vec<f32>> {
    let mut columns = vec![Vec::with_capacity(rows.len()); rows.first().map_or(0, Vec::len)];
    for row in rows {
        let mut sum: f32 = row.iter().take(reach).sum();
        for (at, column) in columns.iter_mut().enumerate() {
            sum += row.get(at + reach).unwrap_or(&0.0) - at.checked_sub(reach + 1).map_or(0.0, |left| row[left]);
            column.push(sum / (2 * reach + 1) as f32);
        }
    }
    columns
}
