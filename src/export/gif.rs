//! Looping GIFs. Each frame redraws only what has visibly changed, with a palette of its own for that.

use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
};

use anyhow::Context;

use super::{Encoder, FilmSpec};
use crate::{city::noise, render::Image, store::OutputFile};

/// A pixel is left alone while no channel has drifted further than this since it was drawn.
const TOLERANCE: u8 = 6;

/// The colours of a frame. One in which much has moved is soon painted over, and fewer make it smaller.
const COLOURS: u8 = 255;
const COLOURS_IN_MOTION: u8 = 127;

/// The palette is learned from about this many pixels.
const TRAINING_PIXELS: usize = 24_000;

/// An ordered dither hides bands in the sky, and unlike a diffused one it stands still.
const DITHER: [[i8; 2]; 2] = [[-2, 1], [2, -1]];

/// A loop's first frame. What was left alone would all snap back to it at once, so it goes back bit by bit beforehand.
struct FirstFrame {
    meant: Vec<[u8; 3]>,
    palette: Vec<u8>,
    indices: Vec<u8>,
}

/// Turns pictures into the bytes of a GIF, one after another.
pub(crate) struct GifStream {
    /// It holds one frame at a time.
    encoder: gif::Encoder<Vec<u8>>,
    /// The colour that each pixel was meant to have when it was last drawn.
    drawn: Vec<[u8; 3]>,
    fps: f64,
    frames: u32,
    /// Of a loop.
    last_frame: Option<u64>,
    opening: Option<FirstFrame>,
}

pub(super) struct Gif {
    stream: GifStream,
    file: File,
    /// Where the last whole frame ends.
    end: u64,
    failure: String,
}

impl Gif {
    pub fn start(file: &OutputFile, spec: &FilmSpec) -> anyhow::Result<Self> {
        Ok(Self {
            stream: GifStream::new(spec).context(file.failure())?,
            file: File::create(file.draft_path()).context(file.failure())?,
            end: 0,
            failure: file.failure(),
        })
    }
}

/// Up to so many `colours`, and the index of each pixel's.
fn quantise(pixels: &[[u8; 4]], colours: u8) -> (Vec<u8>, Vec<u8>) {
    let mut distinct = std::collections::BTreeSet::new();
    if pixels.iter().all(|pixel| !distinct.insert(*pixel) || distinct.len() <= colours.into()) {
        let indices = pixels.iter().map(|pixel| distinct.range(..*pixel).count() as u8).collect();
        return (distinct.iter().flat_map(|colour| &colour[..3]).copied().collect(), indices);
    }
    // The network needs enough lessons, even from few pixels.
    let lessons = pixels.as_flattened().repeat((TRAINING_PIXELS / pixels.len()).max(1));
    let network =
        color_quant::NeuQuant::new((pixels.len() / TRAINING_PIXELS).clamp(1, 30) as i32, colours.into(), &lessons);
    (network.color_map_rgb(), pixels.iter().map(|pixel| network.index_of(pixel) as u8).collect())
}

fn is_near(one: [u8; 3], other: [u8; 3]) -> bool {
    one.into_iter().zip(other).all(|(one, other)| one.abs_diff(other) <= TOLERANCE)
}

impl FirstFrame {
    fn nearest(&self, pixel: &[u8; 4]) -> u8 {
        let error =
            |colour: &[u8]| colour.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>();
        self.palette.chunks(3).zip(0..).min_by_key(|(colour, _)| error(colour)).map_or(0, |(_, index)| index)
    }
}

impl GifStream {
    /// The last byte of a file.
    pub const TRAILER: u8 = 0x3b;

    pub fn new(spec: &FilmSpec) -> anyhow::Result<Self> {
        let mut encoder = gif::Encoder::new(Vec::new(), spec.size.0 as u16, spec.size.1 as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let last_frame = spec.is_loop.then(|| spec.frames.end - spec.frames.start - 1);
        Ok(Self { encoder, drawn: Vec::new(), fps: spec.fps, frames: 0, last_frame, opening: None })
    }

    /// The bytes that this frame adds.
    pub fn encode(&mut self, image: &Image) -> anyhow::Result<Vec<u8>> {
        let (pixels, width) = (image.rgb.as_chunks::<3>().0, image.width as usize);
        let has_drifted = |index: &usize| self.drawn.get(*index).is_none_or(|drawn| !is_near(*drawn, pixels[*index]));
        let changed: Vec<usize> = (0..pixels.len()).filter(has_drifted).collect();
        let dithered = |index: &usize| {
            let [red, green, blue] = pixels[*index]
                .map(|channel| channel.saturating_add_signed(DITHER[index / width % 2][index % width % 2]));
            [red, green, blue, 255]
        };
        let is_in_motion = self.frames > 0 && changed.len() > pixels.len() / 3;
        let colours = if is_in_motion { COLOURS_IN_MOTION } else { COLOURS };
        let homeward_frames = self.fps.ceil() as u64;
        let frames_left = self.last_frame.map_or(u64::MAX, |last| last - u64::from(self.frames));
        let home = self.opening.as_ref().filter(|_| frames_left < homeward_frames && !is_in_motion);
        let wanted: Vec<_> = changed.iter().map(dithered).collect();
        let (mut palette, indices) = match home {
            Some(home) => (home.palette.clone(), wanted.iter().map(|pixel| home.nearest(pixel)).collect()),
            None => quantise(&wanted, colours),
        };

        // The index after the last colour leaves a pixel as it was.
        let transparent = colours;
        self.drawn.resize(pixels.len(), [0; 3]);
        let mut buffer = vec![transparent; pixels.len()];
        for (pixel, index) in changed.into_iter().zip(indices) {
            (buffer[pixel], self.drawn[pixel]) = (index, pixels[pixel]);
        }
        if let Some(home) = home {
            let is_due = |pixel: &usize| noise::mix(*pixel as u64) % homeward_frames >= frames_left;
            for pixel in (0..pixels.len()).filter(is_due).filter(|pixel| is_near(home.meant[*pixel], pixels[*pixel])) {
                if std::mem::replace(&mut self.drawn[pixel], home.meant[pixel]) != home.meant[pixel]
                    || buffer[pixel] != transparent
                {
                    buffer[pixel] = home.indices[pixel];
                }
            }
        }
        if self.frames == 0 && self.last_frame.is_some() {
            self.opening = Some(FirstFrame { meant: pixels.into(), palette: palette.clone(), indices: buffer.clone() });
        }
        palette.resize((usize::from(transparent) + 1) * 3, 0);
        // Delays are whole hundredths, so rounding each frame's end keeps the length exact.
        let hundredths = |frame: u32| (f64::from(frame) * 100.0 / self.fps).round() as u64;
        let frame = gif::Frame {
            delay: (hundredths(self.frames + 1) - hundredths(self.frames)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(transparent),
            width: image.width as u16,
            height: image.height as u16,
            palette: Some(palette),
            buffer: buffer.into(),
            ..Default::default()
        };
        self.frames += 1;
        self.encoder.write_frame(&frame)?;
        Ok(std::mem::take(self.encoder.get_mut()))
    }
}

impl Encoder for Gif {
    fn add(&mut self, _: u64, image: &Image) -> anyhow::Result<()> {
        let bytes = self.stream.encode(image)?;
        self.file.write_all(&bytes).with_context(|| self.failure.clone())?;
        self.end += bytes.len() as u64;
        Ok(())
    }

    fn finish(&mut self) -> anyhow::Result<()> {
        self.file.write_all(&[GifStream::TRAILER]).with_context(|| self.failure.clone())
    }

    fn salvage(&mut self) -> bool {
        let is_cut = self.file.set_len(self.end).and_then(|()| self.file.seek(SeekFrom::Start(self.end))).is_ok();
        // It plays even if there is no room for its last byte.
        self.finish().ok();
        is_cut
    }
}
