//! The rings and digits of the forecast, at the size of a lot.

use glam::DVec2;

use crate::lettering::{GlyphOutline, Typeface, Weight};

/// As shares of a lot.
const RING_RADIUS: f64 = 0.37;
const RING_WIDTH: f64 = 0.075;
const DIGIT_HEIGHT: f64 = 0.34;

/// In pixels. Digits grow no further, however close the camera comes.
const TALLEST_DIGIT: f64 = 400.0;

#[derive(Default)]
pub(super) struct Glyphs {
    scale: f64,
    /// For the counts 0 to 8, the share of each pixel of a square that the digit covers.
    digits: Vec<Vec<Vec<f32>>>,
}

impl Glyphs {
    pub fn for_scale(&mut self, scale: f64) -> &Self {
        let height = |scale: f64| (scale * DIGIT_HEIGHT).round().clamp(7.0, TALLEST_DIGIT);
        if self.digits.is_empty() || height(scale) != height(self.scale) {
            let typeface = Typeface::new(None, Weight::Medium);
            self.digits = (0..=8).map(|count| centred(&typeface.outline(&count.to_string()), height(scale))).collect();
        }
        self.scale = scale;
        self
    }

    /// The ring's coverage of the pixel at `offset` from the lot's middle.
    pub fn ring(&self, offset: DVec2) -> f32 {
        let half_width = (RING_WIDTH * self.scale).max(1.2) / 2.0;
        let radius = (RING_RADIUS * self.scale).min(self.scale / 2.0 - 1.0 - half_width);
        (half_width + 0.5 - (offset.length() - radius).abs()).clamp(0.0, 1.0) as f32
    }

    pub fn digit(&self, count: u32, offset: DVec2) -> f32 {
        let rows = &self.digits[count as usize];
        // Rounding down keeps it on whole pixels, and so sharp.
        let [column, row] = (offset + rows.len() as f64 / 2.0).floor().to_array().map(|place| place as isize as usize);
        rows.get(row).and_then(|row| row.get(column)).map_or(0.0, |cover| cover.min(1.0))
    }
}

fn centred(digit: &GlyphOutline, height: f64) -> Vec<Vec<f32>> {
    let ((low, high), side) = (digit.bounds().unwrap_or((DVec2::ZERO, DVec2::ONE)), height + 2.0);
    let (mut placed, em) = (GlyphOutline::default(), height / (high.y - low.y));
    placed.add(digit, em, side / 2.0 - (low + high) / 2.0 * em);
    placed.rows((side as usize, side as usize)).collect()
}
