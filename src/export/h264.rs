//! MP4 with no other program: OpenH264, and a muxer that streams to disk.

use std::{
    fs::File,
    io::{Seek, SeekFrom, Write},
    num::NonZeroU32,
};

use anyhow::{Context, ensure};
use openh264::{
    OpenH264API,
    encoder::{
        EncoderConfig, FrameRate, IntraFramePeriod, QpRange, RateControlMode, TransferCharacteristics, VuiConfig,
    },
    formats::YUVSlices,
};
use shiguredo_mp4::{
    BoxSize, BoxType, TrackKind,
    bitstream::h264::{self, H264NalUnitType as Unit, H264SampleEntryConfig, LengthSize},
    boxes::{SampleEntry, UnknownBox},
    mux::{Mp4FileMuxer, Mp4FileMuxerOptions, Sample, estimate_maximum_moov_box_size},
};

use super::{Encoder, FilmSpec, ffmpeg::Lack, yuv};
use crate::{render::Image, store::OutputFile};

/// The `colr` box, in H.273's codes: BT.709 primaries, the sRGB transfer, the BT.709 matrix, limited range.
const COLOUR: &[u8] = b"nclx\0\x01\0\x0d\0\x01\0";

/// Room for the index of this many frames at most is left at the front. A longer film has it at the end.
const MAX_INDEXED_FRAMES: u64 = 250_000;

/// The index is brought up to date after this many frames, or a fiftieth of them all, so that a crash leaves a film.
const UNINDEXED_FRAMES: u64 = 30;

pub(super) struct Mp4 {
    encoder: openh264::encoder::Encoder,
    muxer: Mp4FileMuxer,
    file: File,
    /// Where the last whole frame ends; 0 before the first.
    end: u64,
    /// How many frames it has, and how many of them the index on disk knows of.
    frames: u64,
    indexed: u64,
    /// Ticks a second, and ticks a frame.
    timescale: NonZeroU32,
    frame_ticks: u32,
    failure: String,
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

        // With the index first, a film plays while it downloads, and can be closed on a full disk.
        let indexed = (spec.frames.end - spec.frames.start).min(MAX_INDEXED_FRAMES) as usize;
        let options = Mp4FileMuxerOptions {
            reserved_moov_box_size: estimate_maximum_moov_box_size(&[indexed]),
            ..Default::default()
        };
        Ok(Self {
            encoder: openh264::encoder::Encoder::with_api_config(OpenH264API::from_source(), config)?,
            muxer: Mp4FileMuxer::with_options(options)?,
            file: File::create(file.draft_path()).context(file.failure())?,
            end: 0,
            frames: 0,
            indexed: 0,
            timescale: NonZeroU32::try_from(spec.frame_rate().0 * 100)?,
            frame_ticks: spec.frame_rate().1 * 100,
            failure: file.failure(),
        })
    }

    fn append(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.file.write_all(bytes).with_context(|| self.failure.clone())?;
        self.end += bytes.len() as u64;
        Ok(())
    }

    fn write_index(&mut self) -> anyhow::Result<()> {
        for (offset, bytes) in self.muxer.clone().finalize()?.offset_and_bytes_pairs() {
            let written = self.file.seek(SeekFrom::Start(offset)).and_then(|_| self.file.write_all(bytes));
            written.with_context(|| self.failure.clone())?;
        }
        self.indexed = self.frames;
        self.file.seek(SeekFrom::Start(self.end)).map(drop).with_context(|| self.failure.clone())
    }
}

/// The track's description, from its first frame.
fn sample_entry(stream: &[u8]) -> anyhow::Result<SampleEntry> {
    let mut entry =
        h264::build_avc1_box_from_annexb(stream, &H264SampleEntryConfig { length_size: LengthSize::FourBytes })?;
    let box_type = BoxType::Normal(*b"colr");
    let box_size = BoxSize::with_payload_size(box_type, COLOUR.len() as u64);
    entry.unknown_boxes.push(UnknownBox { box_type, box_size, payload: COLOUR.into() });
    Ok(SampleEntry::Avc1(entry))
}

impl Encoder for Mp4 {
    fn add(&mut self, _: u64, image: &Image) -> anyhow::Result<()> {
        let ([luma, blue, red], width) = (yuv::planes(image, yuv::BT709), image.width as usize);
        let picture =
            YUVSlices::new((&luma, &blue, &red), (width, image.height as usize), (width, width / 2, width / 2));
        let stream = self.encoder.encode(&picture).context("the built-in MP4 encoder failed; use ffmpeg")?.to_vec();

        let mut units = h264::parse_annexb_nal_units(&stream)?;
        units.retain(|unit| !matches!(unit.nal_unit_type, Unit::Sps | Unit::Pps));
        ensure!(!units.is_empty(), "the built-in MP4 encoder dropped a frame; use ffmpeg");
        let with_lengths = units.iter().map(|unit| [&(unit.data.len() as u32).to_be_bytes(), unit.data].concat());
        let bytes = with_lengths.collect::<Vec<_>>().concat();

        let sample_entry = (self.end == 0).then(|| sample_entry(&stream)).transpose()?;
        if sample_entry.is_some() {
            let head = self.muxer.initial_boxes_bytes().to_vec();
            self.append(&head)?;
        }
        let data_offset = self.end;
        self.append(&bytes)?;
        self.muxer.append_sample(&Sample {
            track_kind: TrackKind::Video,
            sample_entry,
            keyframe: units.iter().any(|unit| unit.nal_unit_type == Unit::IdrSlice),
            timescale: self.timescale,
            duration: self.frame_ticks,
            composition_time_offset: None,
            data_offset,
            data_size: bytes.len(),
        })?;
        self.frames += 1;
        let is_due = self.frames - self.indexed >= UNINDEXED_FRAMES.max(self.frames / 50);
        if is_due && self.frames <= MAX_INDEXED_FRAMES { self.write_index() } else { Ok(()) }
    }

    fn finish(&mut self) -> anyhow::Result<()> {
        self.write_index()
    }

    fn salvage(&mut self) -> bool {
        self.file.set_len(self.end).is_ok() && self.write_index().is_ok()
    }
}
