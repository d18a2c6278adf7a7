//! A PNG of any kind as levels of grey, for patterns and heightmaps.

use std::io::{Cursor, Write};

use anyhow::{Context, bail};

use crate::failure::{NoRoomToRead, room_to_read};

pub(crate) const PNG_MAGIC: &[u8] = b"\x89PNG";

const MAX_SIDE: u32 = 16_384;

/// A text chunk of ours, for 16-bit levels that were mixed from 8-bit colours and so still count up to 255.
const EIGHT_BIT_SCALE: (&str, &str) = ("lifecity-white", "255");

/// Past this many pixels, packing tightly takes longer than it is worth.
const LARGE: usize = 5_000_000;

pub(crate) struct Pixels {
    pub width: u32,
    pub height: u32,
    bytes: Vec<u8>,
    channels: usize,
    /// In bytes.
    depth: usize,
    counts_to_255: bool,
}

impl Pixels {
    /// Leaves room for the caller to keep `bytes_kept` of each pixel.
    pub fn read(png: &[u8], bytes_kept: u64, memory_limit: u64) -> anyhow::Result<Self> {
        const DAMAGED: &str = "the PNG is damaged or cut off; export it again";
        let room = room_to_read(memory_limit);
        let mut decoder =
            png::Decoder::new_with_limits(Cursor::new(png), png::Limits { bytes: room.min(1 << 31) as usize });
        decoder.set_transformations(png::Transformations::EXPAND);
        let (width, height) = decoder.read_header_info().context(DAMAGED)?.size();
        if width.max(height) > MAX_SIDE {
            bail!("it is {width}×{height}, which is too large; scale it to {MAX_SIDE} a side or less");
        }
        let mut reader = decoder.read_info().context(DAMAGED)?;
        let decoded_bytes = reader.output_buffer_size().context(DAMAGED)?;
        if decoded_bytes as u64 + u64::from(width) * u64::from(height) * bytes_kept > room {
            bail!("it is {width}×{height}, and {}, or scale it down", NoRoomToRead(memory_limit));
        }
        let mut bytes = vec![0; decoded_bytes];
        let frame = reader.next_frame(&mut bytes).context(DAMAGED)?;
        bytes.truncate(frame.buffer_size());
        let (channels, depth) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
        let mut texts = reader.info().uncompressed_latin1_text.iter();
        let counts_to_255 = depth == 1 || texts.any(|chunk| (&*chunk.keyword, &*chunk.text) == EIGHT_BIT_SCALE);
        Ok(Self { width: frame.width, height: frame.height, bytes, channels, depth, counts_to_255 })
    }

    /// White, as the file counts it.
    pub fn greatest_value(&self) -> u16 {
        if self.counts_to_255 { u8::MAX.into() } else { u16::MAX }
    }

    /// A PNG of the brightness alone, which reads back with the same levels and the same white.
    pub fn grey_png(&self) -> anyhow::Result<Vec<u8>> {
        let levels = || self.levels().map(|(brightness, _)| brightness);
        let is_shallow = self.counts_to_255 && levels().all(|level| level % 257 == 0);
        let (mut png, width) = (Vec::new(), self.width as usize);
        let mut encoder = png::Encoder::new(&mut png, self.width, self.height);
        encoder.set_depth(if is_shallow { png::BitDepth::Eight } else { png::BitDepth::Sixteen });
        let is_large = width * self.height as usize > LARGE;
        encoder.set_compression(if is_large { png::Compression::Fast } else { png::Compression::Balanced });
        if self.counts_to_255 && !is_shallow {
            encoder.add_text_chunk(EIGHT_BIT_SCALE.0.into(), EIGHT_BIT_SCALE.1.into())?;
        }
        let mut writer = encoder.write_header()?;
        let (mut rows, mut levels) = (writer.stream_writer_with_size(1 << 16)?, levels());
        for _ in 0..self.height {
            let bytes = levels.by_ref().take(width).flat_map(u16::to_be_bytes).step_by(1 + usize::from(is_shallow));
            rows.write_all(&bytes.collect::<Vec<_>>())?;
        }
        rows.finish()?;
        writer.finish()?;
        Ok(png)
    }

    /// Brightness and opacity in 16 bits, row by row from the top.
    pub fn levels(&self) -> impl Iterator<Item = (u16, u16)> {
        let (channels, depth) = (self.channels, self.depth);
        self.bytes.chunks_exact(channels * depth).map(move |pixel| {
            // An 8-bit value twice over is the same share of 16 bits.
            let channel = |index: usize| u16::from_be_bytes([pixel[index * depth], pixel[index * depth + depth - 1]]);
            let weighed = |index: usize, weight: u32| u32::from(channel(index)) * weight;
            let brightness = match channels {
                ..3 => channel(0),
                _ => ((weighed(0, 2126) + weighed(1, 7152) + weighed(2, 722)) / 10_000) as u16,
            };
            (brightness, if channels % 2 == 0 { channel(channels - 1) } else { u16::MAX })
        })
    }
}
