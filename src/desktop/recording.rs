//! Makes what Record has ordered, on a thread of its own.

use std::{
    path::{Path, PathBuf},
    thread::JoinHandle,
    time::Instant,
};

use super::mailbox::Mailbox;
use crate::{
    app::{Event, ProgressMeter, file_name, outcomes},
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
    let (mut meter, started) = (ProgressMeter::default(), Instant::now());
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
        if let Some(progress) = meter.note(image, number + 1, spec, started.elapsed().as_secs_f64(), gpu.is_software())
        {
            mailbox.post(Event::Recording(progress));
        }
    }
    order.cancel.check()?;
    reel.finish(&Default::default())
}
