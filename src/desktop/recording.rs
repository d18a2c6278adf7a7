//! Makes what Record has ordered, on a thread of its own.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    thread::JoinHandle,
    time::Instant,
};

use super::mailbox::Mailbox;
use crate::{
    app::{Event, RecordingProgress, file_name, outcomes},
    doctor::headless_gpu,
    export::{FilmFormat, FilmSpec},
    failure::{Interrupted, with_kept},
    record::{Order, Take},
    render::{Gpu, Offscreen},
    store::{OutputFile, unused_name},
};

/// It draws on `gpu`, or on an adapter of its own while the window has none.
pub(super) fn start(order: Order, folder: PathBuf, gpu: Option<Gpu>, mailbox: Mailbox) -> JoinHandle<()> {
    std::thread::spawn(move || {
        match record(order, &folder, gpu, &mailbox) {
            Ok(written) => mailbox.post(written),
            Err(error) if error.is::<Interrupted>() => {}
            Err(error) => mailbox.post(outcomes::not_recorded(&error)),
        }
        mailbox.post(Event::Recorded);
    })
}

fn record(order: Order, folder: &Path, gpu: Option<Gpu>, mailbox: &Mailbox) -> anyhow::Result<Event> {
    let (gpu, spec) = (gpu.map_or_else(|| headless_gpu().map(|(gpu, _)| gpu), Ok)?, order.spec()?);
    let name = file_name(&order.still.city, if spec.is_some() { "mp4" } else { "png" });
    // Whoever opened the window from a menu does not know its folder.
    let path = std::path::absolute(unused_name(&folder.join(name)))?;
    let warning = match spec {
        Some(spec) => film(&order, &spec, &path, &gpu, mailbox).map(|()| None)?,
        None => order.still.save(&mut Offscreen::new(&gpu), OutputFile::create(&path)?, &order.cancel)?,
    };
    Ok(outcomes::written(&path, warning))
}

fn film(order: &Order, spec: &FilmSpec, path: &Path, gpu: &Gpu, mailbox: &Mailbox) -> anyhow::Result<()> {
    FilmFormat::Mp4.check(spec)?;
    let (mut reel, mut take) = (FilmFormat::Mp4.start(path, spec, &|_| {})?, Take::new(order.clone(), gpu));
    let (mut began_at, mut told_at) = (None, None::<Instant>);
    for number in spec.frames.clone() {
        let image = match pollster::block_on(take.next()) {
            Err(error) if !error.is::<Interrupted>() => return Err(with_kept(error, [reel.keep()])),
            image => image?,
        };
        if let Err(error) = reel.add(number, &image) {
            return Err(with_kept(error, [reel.salvage()]));
        }
        if order.stop.check().is_err() {
            break;
        }
        let seconds = began_at.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
        if told_at.is_none_or(|at| at.elapsed().as_secs_f64() >= RecordingProgress::interval(gpu.is_software())) {
            told_at = Some(Instant::now());
            let (frames, all_frames) = (number + 1, spec.frames.end);
            mailbox.post(Event::Recording(RecordingProgress {
                frames,
                all_frames,
                fps: spec.fps,
                seconds,
                latest: Arc::new(image),
            }));
        }
    }
    order.cancel.check()?;
    reel.finish(&Default::default())
}
