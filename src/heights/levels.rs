//! Heights as they are held: a level of 16 bits for each pixel, and what the levels stand for.

use anyhow::Context;

use super::voids;
use crate::raster::Pixels;

/// How levels give the values that `--height-range` counts in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scale {
    /// Black to white, which the file counts up to this.
    Grey {
        white: u16,
    },
    Metres {
        at_zero: f64,
        step: f64,
    },
}

#[derive(Debug)]
pub(crate) struct Heights {
    pub width: usize,
    pub height: usize,
    /// Row by row from the north.
    pub levels: Vec<u16>,
    /// The least and the greatest level that is a height. Any lower one is a void, and lies under the sea.
    pub ends: [u16; 2],
    pub(super) scale: Scale,
    /// Its width on the ground, over its height.
    shape: f64,
}

/// The least and the greatest.
pub(super) fn ends_of(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    values.map(|value| [value; 2]).reduce(|all, next| [all[0].min(next[0]), all[1].max(next[1])])
}

const ALL_VOID: &str = "it holds no heights, since every pixel is transparent or marked as no data; use another map";

impl Heights {
    /// `level_at` gives none for a void.
    pub(super) fn new(
        pixels: &Pixels,
        scale: Scale,
        level_at: impl Fn((usize, usize)) -> Option<u16>,
    ) -> anyhow::Result<Self> {
        let count = pixels.width * pixels.height;
        let (mut levels, mut marks, mut ends) = (Vec::with_capacity(count), Vec::with_capacity(count), None);
        for level in pixels.places().map(level_at) {
            levels.push(level.unwrap_or(0));
            marks.push(if level.is_some() { voids::SampleState::Known } else { voids::SampleState::Void });
            if let Some(level) = level {
                let [least, most] = ends.unwrap_or([level; 2]);
                ends = Some([least.min(level), most.max(level)]);
            }
        }
        let ends = ends.context(ALL_VOID)?;
        voids::fill_small(&mut levels, &mut marks, pixels.size());
        let shape = pixels.pixel_shape * pixels.width as f64 / pixels.height as f64;
        Ok(Self { width: pixels.width, height: pixels.height, levels, ends, scale, shape })
    }

    /// Whole metres are held exactly, and others to one part in 65,534 of their range.
    pub(super) fn in_metres(
        pixels: &Pixels,
        metres_at: impl Fn((usize, usize)) -> Option<f64>,
    ) -> anyhow::Result<Self> {
        const STEPS: f64 = u16::MAX as f64 - 1.0;
        let mut are_whole = true;
        let heights = pixels.places().filter_map(&metres_at).inspect(|metres| are_whole &= metres.fract() == 0.0);
        let [low, high] = ends_of(heights).context(ALL_VOID)?;
        let step = if are_whole && high - low <= STEPS || low == high { 1.0 } else { (high - low) / STEPS };
        // Level 0 is left for the voids.
        let level_at =
            |place| metres_at(place).map(|metres| (((metres - low) / step).round() as u16).saturating_add(1));
        Self::new(pixels, Scale::Metres { at_zero: low - step, step }, level_at)
    }

    /// White, as the file counts it; none for heights in metres.
    pub fn white(&self) -> Option<u16> {
        if let Scale::Grey { white } = self.scale { Some(white) } else { None }
    }

    /// Where a value of the file lies among the levels, or beyond them.
    pub fn level_of(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Grey { white } => value * f64::from(u16::MAX / white),
            Scale::Metres { at_zero, step } => (value - at_zero) / step,
        }
    }

    /// The least and the greatest height, as the file counts them.
    pub fn values(&self) -> [f64; 2] {
        match self.scale {
            Scale::Grey { white } => {
                [self.ends[0] / (u16::MAX / white), self.ends[1].div_ceil(u16::MAX / white)].map(f64::from)
            }
            Scale::Metres { at_zero, step } => {
                self.ends.map(|level| ((at_zero + step * f64::from(level)) * 100.0).round() / 100.0 + 0.0)
            }
        }
    }

    /// The grid of its shape that has this `longer_side`.
    pub fn grid_size(&self, longer_side: u32) -> (u32, u32) {
        let side = |share: f64| ((f64::from(longer_side) * share.min(1.0)).round() as u32).max(1);
        (side(self.shape), side(self.shape.recip()))
    }
}
