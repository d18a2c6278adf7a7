//! Heights as a saved city or a recipe holds them: a grey PNG, with nothing else of the user's file.

use std::io::Write;

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::{HeightEncoding, Heights, levels::Scale, reading};
use crate::raster::decode_png;

/// A text chunk of ours, for 16-bit levels that were mixed from 8-bit colours and so still count up to 255.
const EIGHT_BIT_SCALE: (&str, &str) = ("lifecity-white", "255");

/// Another, with a [`Legend`] as JSON, for a map that has metres or voids.
const LEGEND: &str = "lifecity-levels";

/// Past this many pixels, packing tightly takes longer than it is worth.
const LARGE: usize = 5_000_000;

/// The numbers are text, since JSON readers may round the last digit.
#[derive(Serialize, Deserialize)]
struct Legend {
    least: u16,
    metres: Option<[String; 2]>,
}

impl Heights {
    /// Whether its stored levels mean more than black to white.
    pub fn needs_a_legend(&self) -> bool {
        self.white().is_none() || self.levels.iter().any(|level| *level < self.ends[0])
    }

    pub(super) fn to_png(&self) -> anyhow::Result<Vec<u8>> {
        let counts_to_255 = self.white() == Some(u8::MAX.into());
        let is_shallow = counts_to_255 && self.levels.iter().all(|level| level % 257 == 0);
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, self.width as u32, self.height as u32);
        encoder.set_depth(if is_shallow { png::BitDepth::Eight } else { png::BitDepth::Sixteen });
        encoder.set_compression(if self.levels.len() > LARGE {
            png::Compression::Fast
        } else {
            png::Compression::Balanced
        });
        if counts_to_255 && !is_shallow {
            encoder.add_text_chunk(EIGHT_BIT_SCALE.0.into(), EIGHT_BIT_SCALE.1.into())?;
        }
        if self.needs_a_legend() {
            let metres = match self.scale {
                Scale::Metres { at_zero, step } => Some([at_zero, step].map(|number| number.to_string())),
                Scale::Grey { .. } => None,
            };
            encoder.add_text_chunk(LEGEND.into(), serde_json::to_string(&Legend { least: self.ends[0], metres })?)?;
        }
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer_with_size(1 << 16)?;
        for row in self.levels.chunks(self.width) {
            let bytes = row.iter().flat_map(|level| level.to_be_bytes()).step_by(1 + usize::from(is_shallow));
            rows.write_all(&bytes.collect::<Vec<_>>())?;
        }
        rows.finish()?;
        writer.finish()?;
        Ok(png)
    }

    /// Formats 1 and 2 hold the user's whole PNG, and their land is its brightness as stored. So nothing is guessed or
    /// turned here, and only a stated `encoding` reads colours as anything else.
    pub(super) fn from_png(png: &[u8], encoding: HeightEncoding, memory_limit: u64) -> anyhow::Result<Self> {
        let (pixels, info) = decode_png(png, reading::budget(memory_limit))?;
        let is_tile = pixels.channels >= 3 && encoding != HeightEncoding::Auto;
        let mut heights = reading::of_pixels(&pixels, if is_tile { encoding } else { HeightEncoding::Grey })?;
        for chunk in &info.uncompressed_latin1_text {
            if (&*chunk.keyword, &*chunk.text) == EIGHT_BIT_SCALE {
                heights.scale = Scale::Grey { white: u8::MAX.into() };
            } else if chunk.keyword == LEGEND {
                heights.follow(&chunk.text).context("its legend is damaged; get the file again")?;
            }
        }
        Ok(heights)
    }

    fn follow(&mut self, legend: &str) -> Option<()> {
        let Legend { least, metres } = serde_json::from_str(legend).ok()?;
        if let Some(numbers) = metres {
            let [at_zero, step] = numbers.map(|number| number.parse::<f64>().ok().filter(|number| number.is_finite()));
            self.scale = Scale::Metres { at_zero: at_zero?, step: step.filter(|step| *step > 0.0)? };
        }
        (least <= self.ends[1]).then(|| self.ends[0] = least)
    }
}
