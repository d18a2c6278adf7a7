//! A number for each lot of a plot, or for each square of lots on a wide one.

use glam::{FloatExt, Vec2};
use rayon::prelude::*;

use crate::life::Rect;

/// In squares, past each edge of the plot.
const MARGIN: i64 = 6;

pub(super) struct Field {
    /// The side of a square, in lots.
    step: i64,
    width: usize,
    values: Vec<f32>,
}

impl Field {
    /// From the value at a lot in the middle of each square.
    pub fn new(lots: Rect, step: i64, value: impl Fn(i64, i64) -> f32 + Sync) -> Self {
        let [width, height] = [lots.width, lots.height].map(|side| ((side + step - 1) / step + 2 * MARGIN) as usize);
        let lot = |start: i64, square: usize| start + (square as i64 - MARGIN) * step + step / 2;
        let values =
            (0..width * height).into_par_iter().map(|at| value(lot(lots.x, at % width), lot(lots.y, at / width)));
        Self { step, width, values: values.collect() }
    }

    /// Each becomes the mean of those within `reach` lots, east and south.
    pub fn blurred(mut self, reach: i64) -> Self {
        let reach = (reach / self.step) as usize;
        for stride in [1, self.width] {
            // What wraps round stays in the margin.
            let near =
                |at: usize| (0..=2 * reach).filter_map(move |step| (at + step * stride).checked_sub(reach * stride));
            let mean = |at| near(at).filter_map(|at| self.values.get(at)).sum::<f32>() / (2 * reach + 1) as f32;
            self.values = (0..self.values.len()).map(mean).collect();
        }
        self
    }

    /// At a point measured from the plot's north-west corner, and no more than a few lots off it.
    pub fn at(&self, point: Vec2) -> f32 {
        let point = point / self.step as f32 - 0.5 + MARGIN as f32;
        let (first, share) = (point.y as usize * self.width + point.x as usize, point.fract());
        let row = |first: usize| self.values[first].lerp(self.values[first + 1], share.x);
        row(first).lerp(row(first + self.width), share.y)
    }

    /// As rise over run, to the east and to the south.
    pub fn slope(&self, point: Vec2) -> Vec2 {
        Vec2::from([Vec2::X, Vec2::Y].map(|way| (self.at(point + way) - self.at(point - way)) / 2.0))
    }
}
