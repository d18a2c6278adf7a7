//! Terrain from a user's picture.

use std::io::Cursor;

use anyhow::{Context, bail, ensure};

use super::noise::{ONE, lerp, smoothstep, times};
use crate::{
    failure::{NoRoomToRead, room_to_read},
    life::Rect,
};

const MAX_HEIGHTMAP_SIDE: u32 = 16_384;

pub(crate) struct Heightmap {
    width: i64,
    height: i64,
    brightness: Vec<u16>,
}

impl Heightmap {
    pub fn read(png: &[u8], memory_limit: u64) -> anyhow::Result<Self> {
        const DAMAGED: &str = "the PNG is damaged or cut off; export it again";
        ensure!(png.starts_with(b"\x89PNG"), "it is not a PNG image; save the heightmap as an 8 or 16-bit PNG");
        let room = room_to_read(memory_limit);
        let mut decoder =
            png::Decoder::new_with_limits(Cursor::new(png), png::Limits { bytes: room.min(1 << 31) as usize });
        decoder.set_transformations(png::Transformations::EXPAND);
        let (width, height) = decoder.read_header_info().context(DAMAGED)?.size();
        if width.max(height) > MAX_HEIGHTMAP_SIDE {
            bail!("it is {width}×{height}, too large for a heightmap; scale it to {MAX_HEIGHTMAP_SIDE} a side or less");
        }
        let mut reader = decoder.read_info().context(DAMAGED)?;
        let decoded_bytes = reader.output_buffer_size().context(DAMAGED)?;
        let kept_bytes = u64::from(width) * u64::from(height) * size_of::<u16>() as u64;
        if decoded_bytes as u64 + kept_bytes > room {
            bail!("it is {width}×{height}, and {}, or scale it down", NoRoomToRead(memory_limit));
        }
        let mut bytes = vec![0; decoded_bytes];
        let frame = reader.next_frame(&mut bytes).context(DAMAGED)?;
        let (channels, depth) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
        let brightness = bytes[..frame.buffer_size()].chunks_exact(channels * depth).map(|pixel| {
            // An 8-bit value twice over is the same share of 16 bits.
            let channel =
                |index: usize| u32::from(u16::from_be_bytes([pixel[index * depth], pixel[index * depth + depth - 1]]));
            (if channels < 3 {
                channel(0)
            } else {
                (channel(0) * 2126 + channel(1) * 7152 + channel(2) * 722) / 10_000
            }) as u16
        });
        Ok(Self { width: frame.width.into(), height: frame.height.into(), brightness: brightness.collect() })
    }

    /// The brightness at a lot, with the picture stretched over `area`; 24 binary places.
    /// Beyond the area the land sinks to black.
    pub(super) fn share(&self, area: Rect, x: i64, y: i64) -> i64 {
        let pixel = |lot: i64, lots: i64, pixels: i64| {
            ((2 * lot.clamp(0, lots - 1) + 1) * pixels * ONE / (2 * lots) - ONE / 2).clamp(0, (pixels - 1) * ONE)
        };
        let (u, v) = (pixel(x - area.x, area.width, self.width), pixel(y - area.y, area.height, self.height));
        let at = |east: i64, south: i64| {
            let index = ((v >> 16) + south).min(self.height - 1) * self.width + ((u >> 16) + east).min(self.width - 1);
            i64::from(self.brightness[index as usize]) << 8
        };
        let share = lerp(lerp(at(0, 0), at(1, 0), u & 0xffff), lerp(at(0, 1), at(1, 1), u & 0xffff), v & 0xffff);
        let outside = (area.x - x).max(x + 1 - area.right()).max(area.y - y).max(y + 1 - area.bottom());
        times(share, ONE - smoothstep(1, 2 + area.width.max(area.height) / 4, outside.clamp(0, 1 << 20)))
    }
}
