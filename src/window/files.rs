//! Saving, copying and pasting, off the window's thread so that it never freezes.

use std::{
    path::PathBuf,
    sync::mpsc::{Receiver, Sender, channel},
    thread::JoinHandle,
};

use anyhow::{Context, ensure};

use super::{
    action::Action,
    command_line,
    drawing::{Stamp, Tool},
    session::{Chore, Session, Waker},
};
use crate::{
    export::{CellFormat, rle_of},
    failure::Cancel,
    pattern::Pattern,
    record::Still,
    render::{Gpu, Offscreen},
    sim::Notice,
    store::{OutputFile, unused_name},
    text,
};

/// Clipboards choke on much more.
const MAX_COPIED_CELLS: u64 = 10_000_000;

/// What a finished job leaves to do.
#[derive(Default)]
pub(super) struct Outcome {
    message: Option<String>,
    clipboard: Option<String>,
    stamp: Option<Stamp>,
    /// The city number and edit count that are now safe on disk.
    saved: Option<(u64, u64)>,
    action: Option<Action>,
}

impl Outcome {
    fn saying(message: String, warning: Option<String>) -> Self {
        Self {
            message: Some(warning.map_or(format!("{message}."), |warning| format!("{message}, but {warning}."))),
            ..Self::default()
        }
    }
}

/// Dropping it waits for unfinished jobs, so that quitting never loses a save.
pub(super) struct Jobs {
    sender: Sender<anyhow::Result<Outcome>>,
    outcomes: Receiver<anyhow::Result<Outcome>>,
    threads: Vec<JoinHandle<()>>,
    waker: Waker,
}

impl Jobs {
    pub fn new(waker: Waker) -> Self {
        let (sender, outcomes) = channel();
        Self { sender, outcomes, threads: Vec::new(), waker }
    }

    fn spawn(&self, job: impl FnOnce() -> anyhow::Result<Outcome> + Send + 'static) -> JoinHandle<()> {
        let (sender, waker) = (self.sender.clone(), self.waker.clone());
        std::thread::spawn(move || {
            sender.send(job()).ok();
            waker();
        })
    }

    fn start(&mut self, job: impl FnOnce() -> anyhow::Result<Outcome> + Send + 'static) {
        self.threads.retain(|thread| !thread.is_finished());
        self.threads.push(self.spawn(job));
    }

    /// Waits for the desktop's answer. Quitting does not wait for it.
    pub fn ask(&self, question: impl FnOnce() -> anyhow::Result<Option<Action>> + Send + 'static) {
        self.spawn(|| Ok(Outcome { action: question()?, ..Outcome::default() }));
    }

    pub fn take_outcome(&self) -> Option<anyhow::Result<Outcome>> {
        self.outcomes.try_recv().ok()
    }

    pub fn finish(&mut self) {
        self.threads.drain(..).for_each(|thread| thread.join().unwrap_or_default());
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        self.finish();
    }
}

fn write_cells(still: &Still, format: CellFormat, path: &std::path::Path) -> anyhow::Result<()> {
    let file = OutputFile::create(path)?;
    format.write(
        &file,
        &still.city,
        &crate::settings::Settings { resolution: None, ..still.settings.clone() },
        still.setup.is_pattern(),
    )?;
    file.commit()
}

impl Session {
    pub(super) fn conclude(&mut self, outcome: anyhow::Result<Outcome>) {
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(error) => return self.show(Notice::Error(format!("{error:#}"))),
        };
        self.chores.extend(outcome.clipboard.map(Chore::SetClipboard));
        outcome.message.into_iter().for_each(|message| self.inform(message));
        outcome.action.into_iter().for_each(|action| self.perform(action));
        if let Some(stamp) = outcome.stamp {
            self.tool = Tool::Stamp(stamp);
        }
        if let Some((_, edits)) = outcome.saved.filter(|(city, _)| *city == self.status.city_number) {
            self.saved_edits = edits;
            if !self.has_unsaved_drawing() {
                self.perform(Action::Discard);
            }
        }
    }

    /// A name for a file about this moment.
    pub fn file_name(&self, extension: &str) -> String {
        format!("lifecity-{}-{}.{extension}", self.status.snapshot.plan.seed, self.status.snapshot.generation())
    }

    pub(super) fn save(&mut self, path: PathBuf) {
        let (still, saved) = (self.still(), (self.status.city_number, self.status.edit_count));
        self.jobs.start(move || {
            let path = if path.extension().is_some() { path } else { unused_name(&path.with_extension("city")) };
            let format = CellFormat::of(&path)?;
            write_cells(&still, format, &path)?;
            let outcome = Outcome::saying(
                format!("Saved {}", text::path(&path)),
                format.losses(&still.city, still.settings.rule()),
            );
            Ok(Outcome { saved: (format != CellFormat::Csv).then_some(saved), ..outcome })
        });
    }

    pub(super) fn copy_rle(&mut self) {
        let (city, rule) = (self.status.snapshot.clone(), self.settings.rule());
        self.jobs.start(move || {
            ensure!(
                city.cells.population() <= MAX_COPIED_CELLS,
                "The city is too large for the clipboard; save it as .rle instead"
            );
            let mut rle = Vec::new();
            rle_of(&mut rle, &city, rule)?;
            Ok(Outcome {
                clipboard: Some(String::from_utf8(rle)?),
                ..Outcome::saying("Copied as RLE".into(), CellFormat::Rle.losses(&city, rule))
            })
        });
    }

    pub(super) fn copy_command(&mut self) {
        let (still, picture, city) = (self.still(), self.file_name("png"), self.folder.join(self.file_name("city")));
        self.jobs.start(move || {
            let (command, message) = match command_line::from_flags(&still, &picture) {
                Some(command) => (command, "Copied the record command".into()),
                None => {
                    let path = std::path::absolute(unused_name(&city))?;
                    write_cells(&still, CellFormat::City, &path)?;
                    (
                        command_line::from_saved(&still, &path, &picture),
                        format!("Copied the record command, and saved {} for it", text::path(&path)),
                    )
                }
            };
            Ok(Outcome { clipboard: Some(command), ..Outcome::saying(message, None) })
        });
    }

    pub(super) fn paste(&mut self, text: String) {
        let rule = self.settings.rule();
        self.jobs.start(move || {
            const REFUSED: &str = "Can't paste the clipboard";
            let pattern = Pattern::read(text.as_bytes(), u64::MAX).context(REFUSED)?;
            let other_rule = pattern
                .rule
                .filter(|own| *own != rule)
                .map(|own| format!("it is meant for {own}, and this city runs {rule}"));
            let warning = other_rule.or(pattern.warnings.first().cloned());
            Ok(Outcome {
                stamp: Some(Stamp::new(&pattern).context(REFUSED)?),
                message: warning.map(|warning| format!("Pasted, but {warning}.")),
                ..Outcome::default()
            })
        });
    }

    /// Draws the view afresh, as `record` would, so that its recipe gives the very same picture.
    pub(super) fn screenshot(&mut self, gpu: &Gpu) {
        let (still, path, gpu) = (self.still(), self.folder.join(self.file_name("png")), gpu.clone());
        self.jobs.start(move || {
            let path = unused_name(&path);
            let warning = still.save(&mut Offscreen::new(&gpu), OutputFile::create(&path)?, &Cancel::default())?;
            Ok(Outcome::saying(format!("Saved {}", text::path(&path)), warning))
        });
    }
}
