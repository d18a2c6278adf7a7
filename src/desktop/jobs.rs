//! Saving, copying and pasting, off the window's thread so that it never freezes.

use std::{
    path::{Path, PathBuf},
    thread::JoinHandle,
};

use anyhow::{Context, ensure};

use super::{command_line, mailbox::Mailbox};
use crate::{
    app::{Edition, Event, HeldPattern, Job, Save, file_name},
    export::{CellFormat, rle_of},
    failure::Cancel,
    record::Still,
    render::{Gpu, Offscreen},
    settings::Settings,
    sim::Notice,
    store::{OutputFile, Streams, unused_name},
    text,
};

/// Clipboards choke on much more.
const MAX_COPIED_CELLS: u64 = 10_000_000;

pub(super) struct Jobs {
    mailbox: Mailbox,
    /// Where screenshots go.
    folder: PathBuf,
    /// Each job's thread first waits for the one before.
    last: Option<JoinHandle<()>>,
}

impl Jobs {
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
        Job::Save(order) => save(order),
        Job::CopyRle(still) => copy_rle(&still).map(|event| vec![event]),
        Job::CopyCommand(edition) => copy_command(&edition, folder),
        Job::ReadPasted { text, settings } => {
            let (pattern, warning) = HeldPattern::read(&text, &settings).context("Can't paste the clipboard")?;
            Ok([Event::Pasted(pattern)]
                .into_iter()
                .chain(warning.map(|warning| info("Pasted", Some(warning))))
                .collect())
        }
        // The view is drawn afresh, as `record` would, so that its recipe gives the very same picture.
        Job::Screenshot(still) => {
            let (path, gpu) =
                (unused_name(&folder.join(file_name(&still.city, "png"))), gpu.map_or_else(Gpu::headless, Ok)?);
            let file = OutputFile::create(&path)?;
            let warning = gpu.ask(|| still.save(&mut Offscreen::new(&gpu), file, &Cancel::default()))??;
            Ok(vec![info(&format!("Saved {}", text::path(&path)), warning)])
        }
        Job::DeleteRescued(path) => {
            std::fs::remove_file(&path).with_context(|| format!("Can't delete {}", text::path(&path)))?;
            Ok(Vec::new())
        }
    }
}

fn sentence(done: &str, warning: Option<String>) -> String {
    warning.map_or(format!("{done}."), |warning| format!("{done}, but {warning}."))
}

fn info(done: &str, warning: Option<String>) -> Event {
    Event::Notice(Notice::Info(sentence(done, warning)))
}

/// Returns a warning if the file can't be opened again.
pub(super) fn write_cells(still: &Still, format: CellFormat, path: &Path) -> anyhow::Result<Option<String>> {
    let (file, settings) = (OutputFile::create(path)?, Settings { resolution: None, ..still.settings.clone() });
    format.write(&file, &still.city, &settings, still.setup.is_pattern())?;
    let warning = format.excess(&file);
    file.commit().map(|()| warning)
}

fn save(Save { edition, path, format, replaces }: Save) -> anyhow::Result<Vec<Event>> {
    let path = if replaces { path } else { unused_name(&path) };
    Streams::Refused.check(&path)?;
    let warning = write_cells(&edition.still, format, &path)?;
    let warning = warning.or((format == CellFormat::Csv).then(|| "a table can't be opened again".into()));
    let warning = warning.or(edition.is_before_last_edit.then(|| "it is from before your last stroke".into()));
    let saved = warning.is_none().then_some(Event::Saved(edition.revision));
    Ok([info(&format!("Saved {}", text::path(&path)), warning)].into_iter().chain(saved).collect())
}

fn copy_rle(Still { city, settings, .. }: &Still) -> anyhow::Result<Event> {
    ensure!(
        city.cells.population() <= MAX_COPIED_CELLS,
        "The city is too large for the clipboard; save it as .rle instead"
    );
    let mut rle = Vec::new();
    rle_of(&mut rle, city, settings.rule())?;
    let message = sentence("Copied as RLE", CellFormat::Rle.losses(city, settings.rule()));
    Ok(Event::ToCopy { text: String::from_utf8(rle)?, message })
}

fn copy_command(
    Edition { still, revision, is_before_last_edit }: &Edition,
    folder: &Path,
) -> anyhow::Result<Vec<Event>> {
    let picture = file_name(&still.city, "png");
    if let Some(text) = command_line::from_flags(still, &picture) {
        return Ok(vec![Event::ToCopy { text, message: "Copied the record command.".into() }]);
    }
    let path = std::path::absolute(unused_name(&folder.join(file_name(&still.city, "city"))))?;
    write_cells(still, CellFormat::City, &path)?;
    let message = format!("Copied the record command, and saved {} for it.", text::path(&path));
    let copy = Event::ToCopy { text: command_line::from_saved(still, &path, &picture), message };
    Ok([copy].into_iter().chain((!is_before_last_edit).then_some(Event::Saved(*revision))).collect())
}
