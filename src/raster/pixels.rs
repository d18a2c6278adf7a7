//! The samples of a picture, as its file holds them, and the way to each pixel as a viewer would show it.

use anyhow::ensure;
use image::metadata::Orientation;

use crate::failure::{NoRoomToRead, room_to_read};

pub(super) const MAX_SIDE: u32 = 16_384;

/// The memory that reading a picture may take.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub memory_limit: u64,
    /// What the caller will need for each pixel.
    pub bytes_kept: u64,
}

impl Budget {
    pub(super) fn room(self) -> u64 {
        room_to_read(self.memory_limit)
    }

    /// For a picture that takes so many `bits` a pixel to decode. Call it before making room for any.
    pub(super) fn check(self, (width, height): (u32, u32), bits: u64) -> anyhow::Result<()> {
        ensure!(width.min(height) > 0, "it has no pixels; export it again");
        ensure!(
            width.max(height) <= MAX_SIDE,
            "it is {width}×{height}, which is too large; scale it to {MAX_SIDE} a side or less"
        );
        ensure!(
            u64::from(width) * u64::from(height) * (bits + 8 * self.bytes_kept) / 8 <= self.room(),
            "it is {width}×{height}, and {}, or scale it down",
            NoRoomToRead(self.memory_limit)
        );
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sample {
    U8,
    U16,
    U32,
    I8,
    I16,
    I32,
    F32,
    F64,
}

impl Sample {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::F64 => 8,
        }
    }
}

/// Of red, green and blue in 16 bits.
pub(crate) fn brightness([red, green, blue, _]: [u16; 4]) -> u16 {
    ((u32::from(red) * 2126 + u32::from(green) * 7152 + u32::from(blue) * 722) / 10_000) as u16
}

pub(crate) struct Pixels {
    pub width: usize,
    pub height: usize,
    /// Grey, grey and alpha, RGB or RGBA.
    pub channels: usize,
    pub sample: Sample,
    /// In this machine's byte order.
    bytes: Vec<u8>,
    /// In samples: where the top left pixel is, and the steps to the right, down, and to the next channel.
    origin: isize,
    steps: [isize; 3],
    /// The value that the file says stands for no data.
    pub no_data: Option<f64>,
    /// A pixel's width on the ground, over its height.
    pub pixel_shape: f64,
    /// Whether it says where on Earth it lies.
    pub is_placed: bool,
    /// Whether compression has changed the colours.
    pub is_lossy: bool,
}

impl Pixels {
    /// From rows of whole pixels.
    pub(super) fn new((width, height): (u32, u32), channels: usize, sample: Sample, bytes: Vec<u8>) -> Self {
        let (width, height) = (width as usize, height as usize);
        assert!(bytes.len() >= width * height * channels * sample.bytes(), "a decoder fills its picture");
        let steps = [channels, channels * width, 1].map(|step| step as isize);
        Self {
            width,
            height,
            channels,
            sample,
            bytes,
            origin: 0,
            steps,
            no_data: None,
            pixel_shape: 1.0,
            is_placed: false,
            is_lossy: false,
        }
    }

    /// For samples that come a channel at a time.
    pub(super) fn planar(self) -> Self {
        Self { steps: [1, self.width, self.width * self.height].map(|step| step as isize), ..self }
    }

    /// Passes over the later channels.
    pub(super) fn first_channels(self, channels: usize) -> Self {
        Self { channels, ..self }
    }

    /// Nothing is copied: only the steps change.
    pub(super) fn turned(mut self, orientation: Orientation) -> Self {
        // EXIF numbers them so that 5 to 8 swap the axes, and then mirror as 1 to 4 do.
        let number = orientation.to_exif() - 1;
        if number >= 4 {
            (self.width, self.height, self.pixel_shape) = (self.height, self.width, self.pixel_shape.recip());
            self.steps.swap(0, 1);
        }
        for (axis, side, is_mirrored) in
            [(0, self.width, matches!(number % 4, 1 | 2)), (1, self.height, number % 4 >= 2)]
        {
            if is_mirrored {
                self.origin += self.steps[axis] * (side as isize - 1);
                self.steps[axis] *= -1;
            }
        }
        self
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// Row by row from the top.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// About a million at most, in whole rows that are spread evenly, for judging what kind of picture it is.
    pub fn some_places(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        let (width, step) = (self.width, (self.width * self.height).div_ceil(1 << 20));
        (0..self.height).step_by(step).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// Whether it has one band of signed or wide numbers, which have no black or white.
    pub fn holds_numbers(&self) -> bool {
        self.channels < 3 && !matches!(self.sample, Sample::U8 | Sample::U16)
    }

    #[inline]
    fn read<const N: usize>(&self, (x, y): (usize, usize), channel: usize) -> [u8; N] {
        let at =
            self.origin + x as isize * self.steps[0] + y as isize * self.steps[1] + channel as isize * self.steps[2];
        *self.bytes[at as usize * N..].first_chunk().expect("the place is in the picture")
    }

    /// As the file counts it.
    #[inline]
    pub fn number(&self, place: (usize, usize), channel: usize) -> f64 {
        match self.sample {
            Sample::U8 => u8::from_ne_bytes(self.read(place, channel)).into(),
            Sample::U16 => u16::from_ne_bytes(self.read(place, channel)).into(),
            Sample::U32 => u32::from_ne_bytes(self.read(place, channel)).into(),
            Sample::I8 => i8::from_ne_bytes(self.read(place, channel)).into(),
            Sample::I16 => i16::from_ne_bytes(self.read(place, channel)).into(),
            Sample::I32 => i32::from_ne_bytes(self.read(place, channel)).into(),
            Sample::F32 => f32::from_ne_bytes(self.read(place, channel)).into(),
            Sample::F64 => f64::from_ne_bytes(self.read(place, channel)),
        }
    }

    /// Red, green, blue and opacity in 16 bits.
    #[inline]
    pub fn colour(&self, place: (usize, usize)) -> [u16; 4] {
        let level = |channel| match self.sample {
            Sample::U8 => u16::from(self.read::<1>(place, channel)[0]) * 257,
            Sample::U16 => u16::from_ne_bytes(self.read(place, channel)),
            _ => (self.number(place, channel) * 65535.0) as u16,
        };
        let opacity = if self.channels.is_multiple_of(2) { level(self.channels - 1) } else { u16::MAX };
        match level(0) {
            grey if self.channels < 3 => [grey, grey, grey, opacity],
            red => [red, level(1), level(2), opacity],
        }
    }
}
