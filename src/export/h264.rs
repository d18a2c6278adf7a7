//! MP4 with no other program, by OpenH264.

use std::fs::File;

use anyhow::{Context, ensure};
use openh264::{
    OpenH264API,
    encoder::{
        EncoderConfig, FrameRate, IntraFramePeriod, QpRange, RateControlMode, TransferCharacteristics, VuiConfig,
    },
    formats::YUVSlices,
};

use super::{
    Encoder, FilmSpec,
    ffmpeg::Lack,
    mp4::{MAX_INDEXED_FRAMES, Mp4Writer},
    yuv,
};
use crate::{render::Image, store::OutputFile};

/// The index is brought up to date after this many frames, or a fiftieth of them all, so that a crash leaves a film.
const UNINDEXED_FRAMES: u64 = 30;

pub(super) struct Mp4 {
    encoder: openh264::encoder::Encoder,
    writer: Mp4Writer<File>,
    /// How many frames the index on disk knows of.
    indexed: u64,
}

impl Mp4 {
    /// `lack` says why ffmpeg is not doing this.
    pub fn start(file: &OutputFile, spec: &FilmSpec, lack: &Lack) -> anyhow::Result<Self> {
        let (width, height) = spec.size;
        let is_possible = width.min(height) >= 16 && width.min(height) <= 2160 && width.max(height) <= 3840;
        ensure!(is_possible, "the built-in MP4 encoder takes 16x16 to 3840x2160, and {lack}, or change --resolution");
        let config = EncoderConfig::new()
            // Left to itself it drops frames to keep to a bit rate. This mode keeps to a quality instead.
            .skip_frames(false)
            .rate_control_mode(RateControlMode::Bufferbased)
            .qp(QpRange::new(24, 28))
            .max_frame_rate(FrameRate::from_hz(spec.fps.clamp(1.0, 60.0) as f32))
            .intra_frame_period(IntraFramePeriod::from_num_frames(120))
            .vui(VuiConfig::bt709().transfer_characteristics(TransferCharacteristics::Srgb));
        Ok(Self {
            encoder: openh264::encoder::Encoder::with_api_config(OpenH264API::from_source(), config)?,
            writer: Mp4Writer::new(File::create(file.draft_path()).context(file.failure())?, spec, file.failure())?,
            indexed: 0,
        })
    }
}

impl Encoder for Mp4 {
    fn add(&mut self, _: u64, image: &Image) -> anyhow::Result<()> {
        let ([luma, blue, red], width) = (yuv::planes(image, yuv::BT709), image.width as usize);
        let picture =
            YUVSlices::new((&luma, &blue, &red), (width, image.height as usize), (width, width / 2, width / 2));
        let stream = self.encoder.encode(&picture).context("the built-in MP4 encoder failed; use ffmpeg")?.to_vec();
        self.writer.add(&stream)?;
        let frames = self.writer.frames;
        if frames - self.indexed >= UNINDEXED_FRAMES.max(frames / 50) && frames <= MAX_INDEXED_FRAMES {
            self.writer.write_index()?;
            self.indexed = frames;
        }
        Ok(())
    }

    fn finish(&mut self) -> anyhow::Result<()> {
        self.writer.write_index()
    }

    fn salvage(&mut self) -> bool {
        self.writer.out.set_len(self.writer.end).is_ok() && self.writer.write_index().is_ok()
    }
}
