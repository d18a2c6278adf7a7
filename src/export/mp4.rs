//! Puts H.264 frames into an MP4 as they come.

use std::{
    io::{Seek, SeekFrom, Write},
    num::NonZeroU32,
};

use anyhow::{Context, ensure};
use shiguredo_mp4::{
    BoxSize, BoxType, TrackKind,
    bitstream::h264::{self, H264NalUnitType as Unit, H264SampleEntryConfig, LengthSize},
    boxes::{SampleEntry, UnknownBox},
    mux::{Mp4FileMuxer, Mp4FileMuxerOptions, Sample, estimate_maximum_moov_box_size},
};

use super::FilmSpec;

/// The `colr` box, in H.273's codes: BT.709 primaries, the sRGB transfer, the BT.709 matrix, limited range.
const COLOUR: &[u8] = b"nclx\0\x01\0\x0d\0\x01\0";

/// Room for the index of this many frames at most is left at the front. A longer film has it at the end.
pub(super) const MAX_INDEXED_FRAMES: u64 = 250_000;

pub(crate) struct Mp4Writer<W> {
    muxer: Mp4FileMuxer,
    pub out: W,
    /// Where the last whole frame ends; 0 before the first.
    pub(super) end: u64,
    pub frames: u64,
    /// Ticks a second, and ticks a frame.
    timescale: NonZeroU32,
    frame_ticks: u32,
    /// What to say if writing fails.
    failure: String,
}

impl<W: Write + Seek> Mp4Writer<W> {
    pub fn new(out: W, spec: &FilmSpec, failure: String) -> anyhow::Result<Self> {
        // With the index first, a film plays while it downloads, and can be closed on a full disk.
        let indexed = (spec.frames.end - spec.frames.start).min(MAX_INDEXED_FRAMES) as usize;
        let options = Mp4FileMuxerOptions {
            reserved_moov_box_size: estimate_maximum_moov_box_size(&[indexed]),
            ..Default::default()
        };
        let (timescale, frame_ticks) = (NonZeroU32::try_from(spec.frame_rate().0 * 100)?, spec.frame_rate().1 * 100);
        Ok(Self {
            muxer: Mp4FileMuxer::with_options(options)?,
            out,
            end: 0,
            frames: 0,
            timescale,
            frame_ticks,
            failure,
        })
    }

    /// Takes one frame in Annex B form. Frames must come in the order in which they are shown.
    pub fn add(&mut self, stream: &[u8]) -> anyhow::Result<()> {
        let mut units = h264::parse_annexb_nal_units(stream)?;
        units.retain(|unit| !matches!(unit.nal_unit_type, Unit::Sps | Unit::Pps));
        ensure!(!units.is_empty(), "the built-in MP4 encoder dropped a frame; use ffmpeg");
        let with_lengths = units.iter().map(|unit| [&(unit.data.len() as u32).to_be_bytes(), unit.data].concat());
        let bytes = with_lengths.collect::<Vec<_>>().concat();

        let sample_entry = (self.end == 0).then(|| sample_entry(stream)).transpose()?;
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
        Ok(())
    }

    fn append(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.out.write_all(bytes).with_context(|| self.failure.clone())?;
        self.end += bytes.len() as u64;
        Ok(())
    }

    /// Makes a whole film of the frames so far. More may follow.
    pub fn write_index(&mut self) -> anyhow::Result<()> {
        for (offset, bytes) in self.muxer.clone().finalize()?.offset_and_bytes_pairs() {
            let written = self.out.seek(SeekFrom::Start(offset)).and_then(|_| self.out.write_all(bytes));
            written.with_context(|| self.failure.clone())?;
        }
        self.out.seek(SeekFrom::Start(self.end)).map(drop).with_context(|| self.failure.clone())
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
