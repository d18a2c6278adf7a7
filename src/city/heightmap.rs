//! Terrain from a user's picture.

use std::sync::{Arc, OnceLock};

use anyhow::ensure;

use super::noise::{ONE, lerp};
use crate::{
    life::Rect,
    pattern::{PNG_MAGIC, Pixels},
};

/// The values of a heightmap that count as lowest and highest, as its file counts them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HeightRange {
    /// The least and the greatest that it has.
    Auto,
    Between(f64, f64),
}

/// A heightmap as it came, which may hold much more than its heights.
#[derive(Clone, Debug)]
pub(crate) struct HeightmapFile {
    pub png: Arc<[u8]>,
    /// Kept, since a rescue copy asks for it again and again.
    heights: Arc<OnceLock<Vec<u8>>>,
}

impl HeightmapFile {
    pub fn new(png: Arc<[u8]>) -> Self {
        Self { png, heights: Arc::default() }
    }

    /// A PNG that gives the same land, with no colour, alpha or metadata. Reading it has passed any memory limit before.
    pub fn heights_only(&self) -> anyhow::Result<&[u8]> {
        if let Some(heights) = self.heights.get() {
            return Ok(heights);
        }
        let heights = Pixels::read(&self.png, 0, u64::MAX)?.grey_png()?;
        Ok(self.heights.get_or_init(|| heights))
    }
}

impl PartialEq for HeightmapFile {
    fn eq(&self, other: &Self) -> bool {
        self.png == other.png
    }
}

pub(crate) struct Heightmap {
    width: i64,
    height: i64,
    brightness: Vec<u16>,
    /// The least and the greatest of the file's values, and the greatest that its format has.
    pub values: [u16; 3],
    /// The share of the height range that they span.
    pub share_used: f64,
}

impl Heightmap {
    /// With no `range`, black is lowest and white highest.
    pub fn read(png: &[u8], range: Option<HeightRange>, memory_limit: u64) -> anyhow::Result<Self> {
        ensure!(png.starts_with(PNG_MAGIC), "it is not a PNG image; save the heightmap as an 8 or 16-bit PNG");
        let pixels = Pixels::read(png, size_of::<u16>() as u64, memory_limit)?;
        let mut brightness: Vec<u16> = pixels.levels().map(|(brightness, _)| brightness).collect();
        let mut ends =
            brightness.iter().fold([u16::MAX, 0], |[least, most], level| [least.min(*level), most.max(*level)]);
        let unit = u16::MAX / pixels.greatest_value();
        let values = [ends[0] / unit, ends[1].div_ceil(unit), pixels.greatest_value()];
        if let Some(range) = range {
            let [low, high] = match range {
                HeightRange::Auto => ends.map(f64::from),
                HeightRange::Between(low, high) => [low, high].map(|value| value * f64::from(unit)),
            };
            ensure!(
                low < high,
                "all its pixels have the value {}; use another map, or leave --height-range out",
                values[0]
            );
            let stretch =
                |level: &mut u16| *level = ((f64::from(*level) - low) / (high - low) * 65535.0).round() as u16;
            brightness.iter_mut().chain(&mut ends).for_each(stretch);
        }
        let share_used = f64::from(ends[1] - ends[0]) / f64::from(u16::MAX);
        Ok(Self { width: pixels.width.into(), height: pixels.height.into(), brightness, values, share_used })
    }

    /// The brightness at a lot, with the picture stretched over `area`; 24 binary places.
    /// Beyond the area it is mirrored.
    pub(super) fn share(&self, area: Rect, x: i64, y: i64) -> i64 {
        let pixel = |lot: i64, lots: i64, pixels: i64| {
            let lot = lot.max(-1 - lot).min(2 * lots - 1 - lot).clamp(0, lots - 1);
            ((2 * lot + 1) * pixels * ONE / (2 * lots) - ONE / 2).clamp(0, (pixels - 1) * ONE)
        };
        let (u, v) = (pixel(x - area.x, area.width, self.width), pixel(y - area.y, area.height, self.height));
        let at = |east: i64, south: i64| {
            let index = ((v >> 16) + south).min(self.height - 1) * self.width + ((u >> 16) + east).min(self.width - 1);
            i64::from(self.brightness[index as usize]) << 8
        };
        lerp(lerp(at(0, 0), at(1, 0), u & 0xffff), lerp(at(0, 1), at(1, 1), u & 0xffff), v & 0xffff)
    }
}
