//! Saving, copying and pasting, off the window's thread so that it never freezes.

use std::{
    path::{Path, PathBuf},
    thread::JoinHandle,
};

use anyhow::Context;

use super::mailbox::Mailbox;
use crate::{
    app::{Event, Job, file_name, outcomes},
    doctor::headless_gpu,
    export::{CellFormat, ModelLimits},
    failure::Cancel,
    record::Still,
    render::{Gpu, Offscreen},
    store::{OutputFile, Streams, unused_name, write_atomically},
    text,
};

pub(super) struct JobRunner {
    mailbox: Mailbox,
    /// Where screenshots and shots go.
    folder: PathBuf,
    /// Each job's thread first waits for the one before.
    last: Option<JoinHandle<()>>,
}

impl JobRunner {
    pub fn new(mailbox: Mailbox, folder: PathBuf) -> Self {
        Self { mailbox, folder, last: None }
    }

    /// A screenshot is drawn on `gpu`, or on an adapter of its own while the window has none.
    pub fn start(&mut self, job: Job, gpu: Option<&Gpu>) {
        let gpu = gpu.filter(|_| matches!(job, Job::Screenshot(_))).cloned();
        let (before, mailbox, folder) = (self.last.take(), self.mailbox.clone(), self.folder.clone());
        self.last = Some(std::thread::spawn(move || {
            before.map(JoinHandle::join);
            let events = carry_out(job, &folder, gpu).unwrap_or_else(|error| vec![Event::Notice(error.into())]);
            events.into_iter().for_each(|event| mailbox.post(event));
        }));
    }

    pub fn finish(&mut self) {
        self.last.take().map(JoinHandle::join);
    }
}

fn carry_out(job: Job, folder: &Path, gpu: Option<Gpu>) -> anyhow::Result<Vec<Event>> {
    match job {
        Job::Save(save) => {
            let path = if save.replaces { save.path.clone() } else { unused_name(&save.path) };
            Streams::Refused.check(&path)?;
            Ok(outcomes::saved(&save, &path, write_cells(&save.document.still, save.format, &path)?))
        }
        Job::SaveShot(shot) => {
            let path = if shot.replaces { shot.path.clone() } else { unused_name(&folder.join(&shot.path)) };
            Streams::Refused.check(&path)?;
            let file = OutputFile::create(&path)?;
            let (scene, events) = shot.written(&path, |city, path| {
                let path = unused_name(&path);
                write_atomically(&path, |out| city.write(out)).map(|()| path)
            })?;
            file.write(|out| out.write_all(scene.as_bytes()))?;
            file.commit().map(|()| events)
        }
        Job::Export(export) => {
            let path = if export.replaces { export.path.clone() } else { unused_name(&export.path) };
            Streams::Refused.check(&path)?;
            let (file, model) = (OutputFile::create(&path)?, export.model(ModelLimits::WINDOW)?);
            file.write(|out| model.write(out))?;
            file.commit().map(|()| vec![outcomes::written(&path, model.warning)])
        }
        Job::CopyRle(still) => outcomes::copy_rle(&still),
        Job::CopyCommand(document) => outcomes::copy_command(&document, |name| {
            let path = std::path::absolute(unused_name(&folder.join(name)))?;
            write_cells(&document.still, CellFormat::City, &path).map(|_| path)
        }),
        Job::CopyLink(_) => unreachable!("only the page offers links"),
        Job::ReadPasted { text, settings } => outcomes::read_pasted(&text, &settings),
        // The view is drawn afresh, as `record` would, so that its recipe gives the very same picture.
        Job::Screenshot(still) => {
            let (path, gpu) = (
                unused_name(&folder.join(file_name(&still.city, "png"))),
                gpu.map_or_else(|| headless_gpu().map(|(gpu, _)| gpu), Ok)?,
            );
            let file = OutputFile::create(&path)?;
            let warning = still.save(&mut Offscreen::new(&gpu), file, &Cancel::default())?;
            Ok(vec![outcomes::written(&path, warning)])
        }
        Job::DeleteRescued(path) => {
            std::fs::remove_file(&path).with_context(|| format!("Can't delete {}", text::path(&path)))?;
            Ok(Vec::new())
        }
    }
}

/// Returns how many bytes that took.
fn write_cells(still: &Still, format: CellFormat, path: &Path) -> anyhow::Result<u64> {
    let file = OutputFile::create(path)?;
    format.write(&file, (&still.city, &still.setup), &still.lasting_settings(), &Cancel::default())?;
    let bytes = file.written();
    file.commit().map(|()| bytes)
}
