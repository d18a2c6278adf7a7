//! Terrain from a user's heightmap.

use std::sync::Arc;

use anyhow::ensure;

use super::noise::{ONE, lerp};
use crate::{heights::Heights, life::Rect};

/// The values of a heightmap that count as lowest and highest, as its file counts them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HeightRange {
    /// The least and the greatest that it has.
    Auto,
    Between(f64, f64),
}

pub(crate) struct Heightmap {
    pub heights: Arc<Heights>,
    /// For each level, its share of the height range in 16 bits.
    shares: Vec<u16>,
}

impl Heightmap {
    /// With no `range`, black is lowest and white highest, and a map in metres spans its own.
    pub fn new(heights: Arc<Heights>, range: Option<HeightRange>) -> anyhow::Result<Self> {
        let [low, high] = match range {
            None if heights.white().is_some() => [0.0, u16::MAX.into()],
            None | Some(HeightRange::Auto) => heights.ends.map(f64::from),
            Some(HeightRange::Between(low, high)) => [low, high].map(|value| heights.level_of(value)),
        };
        ensure!(
            low < high,
            "all its pixels have the value {}; use another map, or give a --height-range of LOW,HIGH",
            heights.values()[0]
        );
        let share = |level: u16| ((f64::from(level) - low) / (high - low) * 65535.0).round() as u16;
        let shares = (0..=u16::MAX).map(|level| if level < heights.ends[0] { 0 } else { share(level) }).collect();
        Ok(Self { heights, shares })
    }

    /// The share of the height range that its heights span.
    pub fn share_used(&self) -> f64 {
        let [low, high] = self.heights.ends.map(|level| self.shares[usize::from(level)]);
        f64::from(high - low) / f64::from(u16::MAX)
    }

    /// The share of the height range at a lot, with the map stretched over `area`; 24 binary places.
    /// Beyond the area it is mirrored.
    pub(super) fn share(&self, area: Rect, x: i64, y: i64) -> i64 {
        let pixel = |lot: i64, lots: i64, pixels: i64| {
            let lot = lot.max(-1 - lot).min(2 * lots - 1 - lot).clamp(0, lots - 1);
            ((2 * lot + 1) * pixels * ONE / (2 * lots) - ONE / 2).clamp(0, (pixels - 1) * ONE)
        };
        let (width, height) = (self.heights.width as i64, self.heights.height as i64);
        let (u, v) = (pixel(x - area.x, area.width, width), pixel(y - area.y, area.height, height));
        let at = |east: i64, south: i64| {
            let index = ((v >> 16) + south).min(height - 1) * width + ((u >> 16) + east).min(width - 1);
            i64::from(self.shares[usize::from(self.heights.levels[index as usize])]) << 8
        };
        lerp(lerp(at(0, 0), at(1, 0), u & 0xffff), lerp(at(0, 1), at(1, 1), u & 0xffff), v & 0xffff)
    }
}
