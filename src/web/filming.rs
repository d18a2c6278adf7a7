//! Turns the frames that Record has ordered into a file: an MP4 by the browser's encoder, or else a GIF.

use std::io::Cursor;

use anyhow::ensure;

use super::{limits::MOST_PIXELS, request::BrowserRequest};
use crate::{
    app::{Event, ProgressMeter, file_name, outcomes},
    export::{FilmSpec, GifStream, Mp4Writer, video_frame},
    record::Order,
    render::Image,
};

/// No more frames than this wait for the browser's encoder.
const MOST_WAITING: u64 = 24;

/// A GIF has this many pixels on its longer side at most, and this many frames a second.
const GIF_SIDE: u32 = 480;
const GIF_FPS: f64 = 15.0;

enum Sink {
    /// The browser has been asked for an encoder, or this is a picture, which needs none.
    Undecided,
    Mp4(Box<Mp4Writer<Cursor<Vec<u8>>>>),
    Gif(Box<GifStream>, Vec<u8>),
}

/// What the browser's encoder tells.
pub(super) enum Encoded {
    Ready,
    /// One frame, in Annex B form.
    Frame(Vec<u8>),
    Flushed,
    /// There is none, or it has failed.
    Failed,
}

/// What is to be done, as the work goes on.
pub(super) enum FilmingStep {
    Ask(BrowserRequest),
    Tell(Event),
}

pub(super) struct Filming {
    order: Order,
    /// None for a picture.
    spec: Option<FilmSpec>,
    sink: Sink,
    drawn: u64,
    is_flushing: bool,
    meter: ProgressMeter,
    pub is_over: bool,
}

impl Filming {
    pub fn new(order: Order) -> anyhow::Result<(Self, Vec<FilmingStep>)> {
        let ((width, height), spec) = (order.still.settings.picture_size(), order.spec()?);
        let megapixels = MOST_PIXELS / 1_000_000;
        ensure!(
            u64::from(width) * u64::from(height) <= MOST_PIXELS,
            "a browser's tab takes {megapixels} million pixels at most; choose a smaller Size, or use the desktop program"
        );
        let ask =
            spec.as_ref().map(|spec| FilmingStep::Ask(BrowserRequest::StartEncoder { size: spec.size, fps: spec.fps }));
        let (sink, meter) = (Sink::Undecided, ProgressMeter::default());
        let filming = Self { order, spec, sink, drawn: 0, is_flushing: false, meter, is_over: false };
        Ok((filming, ask.into_iter().collect()))
    }

    pub fn is_cancelled(&self) -> bool {
        self.order.cancel.check().is_err()
    }

    /// The order and the number of the frame that is to be drawn now, if one is.
    pub fn wanted(&self) -> Option<(Order, u64)> {
        let is_wanted = match &self.sink {
            Sink::Undecided => self.spec.is_none(),
            Sink::Mp4(writer) => !self.is_flushing && self.drawn < writer.frames + MOST_WAITING,
            Sink::Gif(..) => true,
        };
        is_wanted.then(|| (self.order.clone(), self.drawn))
    }

    /// `now` is in seconds.
    pub fn add(&mut self, image: Image, now: f64, is_software: bool) -> anyhow::Result<Vec<FilmingStep>> {
        let Some(spec) = &self.spec else {
            let mut bytes = Vec::new();
            let warning = self.order.still.write_png(&mut bytes, &image)?;
            return Ok(self.finish("png", bytes, warning));
        };
        self.drawn += 1;
        let (is_last, mut steps) = (self.drawn == spec.frames.end || self.order.stop.check().is_err(), Vec::new());
        match &mut self.sink {
            Sink::Undecided => {}
            Sink::Mp4(_) => {
                steps.push(FilmingStep::Ask(BrowserRequest::Encode(video_frame(&image))));
                steps.extend(is_last.then_some(FilmingStep::Ask(BrowserRequest::FlushEncoder)));
                self.is_flushing = is_last;
            }
            Sink::Gif(stream, bytes) => {
                bytes.extend(stream.encode(&image)?);
                if is_last {
                    let bytes = [std::mem::take(bytes), vec![GifStream::TRAILER]].concat();
                    return Ok(self.finish("gif", bytes, Some("this browser can't make an MP4 of that size".into())));
                }
            }
        }
        steps.extend(
            self.meter.note(image, self.drawn, spec, now, is_software).map(Event::Recording).map(FilmingStep::Tell),
        );
        Ok(steps)
    }

    pub fn hear(&mut self, news: Encoded) -> anyhow::Result<Vec<FilmingStep>> {
        let Some(spec) = &self.spec else { return Ok(Vec::new()) };
        let is_sound = match (&mut self.sink, news) {
            (Sink::Gif(..), _) => true,
            (Sink::Undecided, Encoded::Ready) => {
                self.sink =
                    Sink::Mp4(Mp4Writer::new(Cursor::default(), spec, "there is no room for it".into())?.into());
                true
            }
            (Sink::Mp4(writer), Encoded::Frame(bytes)) => writer.add(&bytes).is_ok(),
            (Sink::Mp4(writer), Encoded::Flushed) if writer.frames == self.drawn => {
                writer.write_index()?;
                let bytes = std::mem::take(writer.out.get_mut());
                return Ok(self.finish("mp4", bytes, None));
            }
            _ => false,
        };
        if is_sound { Ok(Vec::new()) } else { self.start_over_as_a_gif() }
    }

    fn start_over_as_a_gif(&mut self) -> anyhow::Result<Vec<FilmingStep>> {
        let settings = &mut self.order.still.settings;
        let (width, height) = settings.picture_size();
        let shrunk = |side: u32| (side * GIF_SIDE / width.max(height).max(GIF_SIDE)).max(1);
        (settings.resolution, settings.fps) = (Some((shrunk(width), shrunk(height))), Some(GIF_FPS));
        (self.spec, self.drawn) = (self.order.spec()?, 0);
        self.sink = Sink::Gif(GifStream::new(self.spec.as_ref().expect("it is a film"))?.into(), Vec::new());
        Ok(vec![FilmingStep::Ask(BrowserRequest::CloseEncoder)])
    }

    fn finish(&mut self, extension: &str, bytes: Vec<u8>, warning: Option<String>) -> Vec<FilmingStep> {
        let name = file_name(&self.order.still.city, extension);
        self.is_over = true;
        vec![
            FilmingStep::Tell(outcomes::written(name.as_ref(), warning)),
            FilmingStep::Ask(BrowserRequest::Download { name, bytes }),
        ]
    }
}
