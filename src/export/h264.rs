//! MP4 with no other program: OpenH264, and a muxer that streams to disk.

use std::{
    fs::File,
    io::{BufWriter, Write},
};

use anyhow::{Context, ensure};
use openh264::{
    OpenH264API,
    encoder::{EncoderConfig, FrameRate, IntraFramePeriod, QpRange, RateControlMode, VuiConfig},
    formats::YUVSlices,
};

use super::{Encoder, FilmSpec, yuv};
use crate::{render::Image, store::OutputFile};

/// Kinds of NAL unit.
const KEY_FRAME: u8 = 5;
const SEQUENCE_PARAMETERS: u8 = 7;
const PICTURE_PARAMETERS: u8 = 8;

pub(super) struct Mp4 {
    encoder: openh264::encoder::Encoder,
    muxer: mp4::Mp4Writer<BufWriter<File>>,
    /// Ticks a second, and ticks a frame.
    timescale: u32,
    frame_ticks: u32,
    frames: u64,
    failure: String,
}

impl Mp4 {
    /// `lack` says why ffmpeg is not doing this.
    pub fn start(file: &OutputFile, spec: &FilmSpec, lack: &str) -> anyhow::Result<Self> {
        let (width, height) = spec.size;
        let is_possible = width.min(height) >= 16 && width.min(height) <= 2160 && width.max(height) <= 3840;
        ensure!(
            is_possible,
            "the built-in MP4 encoder takes 16x16 to 3840x2160, and {lack}; install ffmpeg, or change --resolution"
        );
        let config = EncoderConfig::new()
            // Left to itself it drops frames to keep to a bit rate. This mode keeps to a quality instead.
            .skip_frames(false)
            .rate_control_mode(RateControlMode::Bufferbased)
            .qp(QpRange::new(25, 29))
            .max_frame_rate(FrameRate::from_hz(spec.fps.clamp(1.0, 60.0) as f32))
            .intra_frame_period(IntraFramePeriod::from_num_frames(120))
            .vui(VuiConfig::bt709());
        let encoder = openh264::encoder::Encoder::with_api_config(OpenH264API::from_source(), config)?;

        let (timescale, frame_ticks) = (spec.frame_rate().0 * 100, spec.frame_rate().1 * 100);
        let brands = [b"isom", b"iso2", b"avc1", b"mp41"].map(|brand| mp4::FourCC::from(*brand));
        let config =
            mp4::Mp4Config { major_brand: brands[0], minor_version: 512, compatible_brands: brands.into(), timescale };
        let muxer =
            mp4::Mp4Writer::write_start(file.open().context(file.failure())?, &config).context(file.failure())?;
        Ok(Self { encoder, muxer, timescale, frame_ticks, frames: 0, failure: file.failure() })
    }
}

impl Encoder for Mp4 {
    fn add(&mut self, _: u64, image: &Image) -> anyhow::Result<()> {
        let ([luma, blue, red], width) = (yuv::planes(image, yuv::BT709), image.width as usize);
        let picture =
            YUVSlices::new((&luma, &blue, &red), (width, image.height as usize), (width, width / 2, width / 2));
        let stream = self.encoder.encode(&picture).context("the built-in MP4 encoder failed; install ffmpeg")?.to_vec();

        let mut track = mp4::AvcConfig { width: image.width as u16, height: image.height as u16, ..Default::default() };
        let (mut bytes, mut is_sync) = (Vec::new(), false);
        for unit in openh264::nal_units(&stream) {
            // MP4 puts a length where the stream has a start code, and no zero ends a unit.
            let unit = &unit[unit.iter().position(|byte| *byte == 1).map_or(0, |code| code + 1)..];
            let unit = &unit[..unit.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)];
            match unit.first().map_or(0, |header| header & 31) {
                SEQUENCE_PARAMETERS => track.seq_param_set = unit.into(),
                PICTURE_PARAMETERS => track.pic_param_set = unit.into(),
                kind => {
                    is_sync |= kind == KEY_FRAME;
                    bytes.extend((unit.len() as u32).to_be_bytes().iter().chain(unit));
                }
            }
        }
        ensure!(!bytes.is_empty(), "the built-in MP4 encoder dropped a frame; install ffmpeg");
        if self.frames == 0 {
            self.muxer.add_track(&mp4::TrackConfig { timescale: self.timescale, ..track.into() })?;
        }
        let sample = mp4::Mp4Sample {
            start_time: self.frames * u64::from(self.frame_ticks),
            duration: self.frame_ticks,
            rendering_offset: 0,
            is_sync,
            bytes: bytes.into(),
        };
        self.frames += 1;
        self.muxer.write_sample(1, &sample).with_context(|| self.failure.clone())
    }

    fn finish(mut self: Box<Self>) -> anyhow::Result<()> {
        self.muxer.write_end().context(self.failure.clone())?;
        self.muxer.into_writer().flush().context(self.failure)
    }
}
