//! The kinds of film, and the encoder for each.

use std::{
    io::{self, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::Context;

use super::{
    encoder::{Encoder, FilmSpec},
    ffmpeg::{Ffmpeg, H264, Lack, VP9},
    gif::Gif,
    write_png, yuv,
};
use crate::{
    failure::{BadOption, Cancel, bad_option, in_words, with_kept},
    render::Image,
    store::{OutputFile, write_atomically},
    text,
};

const MAX_FILM_SIDE: u32 = 8192;

#[derive(Clone, PartialEq)]
pub(crate) enum FilmFormat {
    Mp4,
    WebM,
    Gif,
    Sequence(Sequence),
    /// On standard output.
    Y4m,
}

impl FilmFormat {
    pub fn check(&self, spec: &FilmSpec) -> Result<(), BadOption> {
        let (width, height) = spec.size;
        if width.max(height) > MAX_FILM_SIDE {
            bad_option!("--resolution {width}x{height} is too large for a film; use {MAX_FILM_SIDE} a side or less");
        }
        if *self == Self::Mp4 && (width | height) % 2 == 1 {
            bad_option!(
                "--resolution {width}x{height} is odd, and MP4 needs even sides; try {}x{}",
                width.next_multiple_of(2),
                height.next_multiple_of(2)
            );
        }
        if spec.has_alpha && !matches!(self, Self::Sequence(_)) {
            bad_option!(
                "--background none needs alpha, which only PNGs have; record to dir/%05d.png, or give a colour such as '#00ff00'"
            );
        }
        if *self == Self::Gif && spec.fps > 50.0 {
            bad_option!("--fps {} is more than viewers play a GIF at; use 50 or less", spec.fps);
        }
        Ok(())
    }

    /// Checks the output and starts the encoder.
    pub fn start(&self, path: &Path, spec: &FilmSpec, warn: &dyn Fn(&str)) -> anyhow::Result<FilmWriter> {
        let writer = |encoder, file| FilmWriter { encoder, file, path: path.into(), frames: 0 };
        let to_file = |start: &dyn Fn(&OutputFile) -> anyhow::Result<Box<dyn Encoder>>| {
            let file = OutputFile::create(path)?;
            Ok(writer(start(&file)?, Some(file)))
        };
        match self {
            Self::Mp4 => to_file(&|file| match H264.try_out() {
                Ok(()) => Ok(Box::new(Ffmpeg::start(&H264, file, spec)?)),
                Err(lack) => builtin_mp4(file, spec, &lack).inspect(|_| {
                    if matches!(lack, Lack::Broken(_)) {
                        warn(&format!("using the built-in MP4 encoder, since {lack} for a smaller film"));
                    }
                }),
            }),
            Self::WebM => to_file(&|file| match VP9.try_out() {
                Ok(()) => Ok(Box::new(Ffmpeg::start(&VP9, file, spec)?)),
                Err(lack) => anyhow::bail!("WebM is made by ffmpeg, but {lack}, or record to .mp4 or .gif"),
            }),
            Self::Gif => to_file(&|file| Ok(Box::new(Gif::start(file, spec)?))),
            Self::Sequence(sequence) => sequence.check(&spec.frames).map(|()| writer(Box::new(sequence.clone()), None)),
            Self::Y4m => {
                let mut header = Vec::new();
                yuv::write_y4m_header(&mut header, spec)?;
                Ok(writer(Box::new(StandardOutput { header }), None))
            }
        }
    }
}

#[cfg(feature = "builtin-h264")]
fn builtin_mp4(file: &OutputFile, spec: &FilmSpec, lack: &Lack) -> anyhow::Result<Box<dyn Encoder>> {
    Ok(Box::new(super::h264::Mp4::start(file, spec, lack)?))
}

#[cfg(not(feature = "builtin-h264"))]
fn builtin_mp4(_: &OutputFile, _: &FilmSpec, lack: &Lack) -> anyhow::Result<Box<dyn Encoder>> {
    anyhow::bail!("this build has no MP4 encoder of its own, and {lack}, or record to .gif")
}

/// A film that is being written. Dropping it abandons the film.
pub(crate) struct FilmWriter {
    /// Dropped first: Windows can't delete a draft that is still open.
    encoder: Box<dyn Encoder>,
    /// None unless the film is one file.
    file: Option<OutputFile>,
    path: PathBuf,
    frames: u64,
}

impl FilmWriter {
    pub fn add(&mut self, number: u64, image: &Image) -> anyhow::Result<()> {
        self.encoder.add(number, image).map(|()| self.frames += 1)
    }

    /// If closing it fails or is interrupted, the error says what is kept.
    pub fn finish(mut self, cancel: &Cancel) -> anyhow::Result<()> {
        if let Err(error) = self.encoder.finish() {
            return Err(with_kept(error, [self.salvage()]));
        }
        if let Err(signal) = cancel.check() {
            return Err(with_kept(signal.into(), [self.put_beside("the whole film is")]));
        }
        drop(self.encoder);
        self.file.map_or(Ok(()), OutputFile::commit)
    }

    /// Keeps what there is of a film that ended early, and says where; none if there is nothing.
    pub fn keep(mut self) -> anyhow::Result<Option<String>> {
        let frames = format!("the {} frames drawn so far are", self.frames);
        match self.frames {
            0 => Ok(None),
            _ if let Err(error) = self.encoder.finish() => Ok(Some(in_words(&with_kept(error, [self.salvage()])))),
            _ => self.put_beside(&frames),
        }
    }

    /// The same, after the encoder has failed.
    pub fn salvage(mut self) -> anyhow::Result<Option<String>> {
        let plays = self.encoder.salvage() && self.frames > 0 && self.path != Path::new("-");
        if !plays || self.file.as_ref().is_some_and(|file| file.written() == 0) {
            return Ok(None);
        }
        self.put_beside("the frames that could be written are")
    }

    fn put_beside(self, what_is: &str) -> anyhow::Result<Option<String>> {
        drop(self.encoder);
        let place = self.file.map_or(Ok(self.path), OutputFile::commit_beside)?;
        Ok(Some(format!("{what_is} in {}", text::path(&place))))
    }
}

/// Numbered PNGs.
#[derive(Clone, PartialEq)]
pub(crate) struct Sequence {
    pattern: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Sequence {
    /// If the file's name holds `%d` or the like of `%05d`.
    pub fn named_by(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = if width.is_empty() { 0 } else { width.strip_prefix('0')?.parse::<u8>().ok()? };
            Some(Self { pattern: path.into(), before: name[..at].into(), digits: digits.into(), after: after.into() })
        })
    }

    /// Fails if the folder, or a frame that is already there, can't be written.
    fn check(&self, frames: &Range<u64>) -> anyhow::Result<()> {
        OutputFile::create(&self.path(frames.start))?;
        self.existing(frames).try_for_each(|frame| OutputFile::check(&frame))
    }

    /// The files that are already where some of these frames would go.
    pub fn existing(&self, frames: &Range<u64>) -> impl Iterator<Item = PathBuf> {
        let entries = Path::new(".").join(&self.pattern).with_file_name("").read_dir().into_iter().flatten().flatten();
        // Names may differ in case and still be one file.
        let (before, after) = (self.before.to_lowercase(), self.after.to_lowercase());
        let numbers = entries.filter_map(move |entry| {
            entry.file_name().to_str()?.to_lowercase().strip_prefix(&before)?.strip_suffix(&after)?.parse().ok()
        });
        numbers.filter(|number| frames.contains(number)).map(|number| self.path(number))
    }

    fn path(&self, number: u64) -> PathBuf {
        self.pattern.with_file_name(format!("{}{number:0digits$}{}", self.before, self.after, digits = self.digits))
    }
}

impl Encoder for Sequence {
    fn add(&mut self, number: u64, image: &Image) -> anyhow::Result<()> {
        write_atomically(&self.path(number), |out| write_png(out, image, None, true))
    }
}

struct StandardOutput {
    /// Waits for the first frame, so that a run that fails early writes nothing.
    header: Vec<u8>,
}

impl Encoder for StandardOutput {
    fn add(&mut self, _: u64, image: &Image) -> anyhow::Result<()> {
        let mut out = io::stdout().lock();
        let written = out
            .write_all(&std::mem::take(&mut self.header))
            .and_then(|()| yuv::write_y4m_frame(&mut out, image, yuv::BT601));
        written.context("cannot write to standard output (check that the pipe is still open, or that there is space)")
    }
}
