//! Recording a film: simulating, drawing and encoding overlap, each on a thread, with a frame or two between.

use std::{
    ops::Range,
    panic::AssertUnwindSafe,
    path::Path,
    sync::mpsc::{Receiver, SyncSender, sync_channel},
};

use super::{
    Report,
    frames::{FilmFrame, Frames},
};
use crate::{
    export::{Caption, FilmFormat, FilmSpec, FilmWriter},
    failure::{Cancel, bad_option, with_kept},
    render::{Image, Offscreen},
    settings::{Background, Film, Keyframes, Settings},
    sim::Simulation,
    text,
    view::{Label, Title},
};

/// Small and slow enough to post.
const GIF_SIZE: (u32, u32) = (384, 216);
const GIF_FPS: f64 = 10.0;
pub(super) const FPS: f64 = 30.0;

/// Both start with the frame's number. The `String` is the caption's figures.
type UndrawnFrame = (u64, FilmFrame);
type DrawnFrame = (u64, Image, Vec<Label>, Title, String);

pub(super) fn film_spec(settings: &Settings, fps: f64, frames: Range<u64>) -> FilmSpec {
    FilmSpec {
        is_loop: settings.looped(),
        size: settings.picture_size(),
        fps,
        frames,
        title: settings.title.as_deref().map(text::printable),
        has_alpha: settings.background == Some(Background::Transparent),
    }
}

/// A film whose options and output have been checked.
pub(crate) struct Recording {
    settings: Settings,
    film: Film,
    pub frames: Range<u64>,
    writer: FilmWriter,
}

impl Recording {
    pub fn prepare(
        settings: &Settings,
        keyframes: &Keyframes,
        format: &FilmFormat,
        path: &Path,
        frames: Option<Range<u64>>,
        report: &dyn Report,
    ) -> anyhow::Result<Self> {
        let mut settings = settings.clone();
        let is_gif = *format == FilmFormat::Gif;
        settings.resolution = settings.resolution.or(is_gif.then_some(GIF_SIZE));
        let film = Film::new(&settings, keyframes, if is_gif { GIF_FPS } else { FPS })?;
        let frames = frames.unwrap_or(0..film.frames);
        if frames.end > film.frames {
            bad_option!(
                "--frames {frames:?} runs past the film, which has the frames 0..{}; end there, or raise --duration",
                film.frames
            );
        }
        let spec = film_spec(&settings, film.fps, frames.clone());
        format.check(&spec)?;
        let writer = format.start(path, &spec, &|warning| report.warn(warning))?;
        Ok(Self { settings, film, frames, writer })
    }

    /// If anything ends the recording early, it keeps the frames that it can, and the error says where.
    pub fn run(
        self,
        city: Simulation,
        offscreen: &mut Offscreen,
        report: &dyn Report,
        cancel: &Cancel,
    ) -> anyhow::Result<()> {
        let Self { settings, film, frames: wanted, mut writer } = self;
        let (caption, size) = (Caption::new(&settings), settings.picture_size());
        let frames = Frames::new(city, film, settings, cancel)?;
        frames.warning.iter().for_each(|warning| report.warn(warning));
        let progress = report.task("frames", wanted.end - wanted.start);
        let (to_draw, undrawn) = sync_channel(1);
        let (to_encode, unencoded) = sync_channel(2);

        // A stage that fails closes its channel, which ends the others.
        let stages = || {
            std::thread::scope(|scope| {
                let simulating = scope.spawn(|| simulate(frames, wanted, to_draw, cancel));
                let encoding = scope
                    .spawn(|| encode(unencoded, &mut writer, &caption, progress).inspect_err(|_| cancel.request()));
                let drawn = draw(undrawn, offscreen, size, to_encode, cancel);
                let simulated = simulating.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                (drawn.and(simulated), encoding.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        };
        // A bug in one frame must not cost all those before it.
        let (made, encoded) = std::panic::catch_unwind(AssertUnwindSafe(stages))
            .unwrap_or_else(|_| (Err(anyhow::anyhow!("lifecity met a bug")), Ok(())));
        match (encoded, made) {
            (Ok(()), Ok(())) => writer.finish(cancel),
            (Ok(()), Err(error)) => Err(with_kept(error, [writer.keep()])),
            (Err(error), _) => Err(with_kept(error, [writer.salvage()])),
        }
    }
}

fn simulate(
    mut frames: Frames,
    wanted: Range<u64>,
    to_draw: SyncSender<UndrawnFrame>,
    cancel: &Cancel,
) -> anyhow::Result<()> {
    for number in 0..wanted.end {
        let film_frame = frames.next(cancel)?;
        if wanted.contains(&number) && to_draw.send((number, film_frame)).is_err() {
            break;
        }
    }
    Ok(())
}

fn draw(
    undrawn: Receiver<UndrawnFrame>,
    offscreen: &mut Offscreen,
    size: (u32, u32),
    to_encode: SyncSender<DrawnFrame>,
    cancel: &Cancel,
) -> anyhow::Result<()> {
    for (number, film_frame) in undrawn {
        let image = pollster::block_on(film_frame.draw(offscreen, size, cancel))?;
        let FilmFrame { city, title, labels, .. } = film_frame;
        if to_encode.send((number, image, labels, title, Caption::figures(&city))).is_err() {
            break;
        }
    }
    Ok(())
}

fn encode(
    unencoded: Receiver<DrawnFrame>,
    writer: &mut FilmWriter,
    caption: &Caption,
    progress: impl Fn(u64),
) -> anyhow::Result<()> {
    for (number, mut image, labels, title, figures) in unencoded {
        caption.draw_labels(&mut image, &labels);
        caption.draw(&mut image, &title, &figures);
        writer.add(number, &image)?;
        progress(1);
    }
    Ok(())
}
