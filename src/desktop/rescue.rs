//! Keeps a copy of unsaved work on disk, since a program can end with no chance to write one.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    thread::JoinHandle,
    time::{Duration, Instant, SystemTime},
};

use anyhow::Context;

use crate::{
    app::Document,
    failure::Cancel,
    sim::{Revision, Shot},
    store::{OutputFile, is_same_file, unused_name},
    text,
};

pub(super) fn usual_folder() -> PathBuf {
    dirs::state_dir().or_else(dirs::data_local_dir).unwrap_or_else(std::env::temp_dir).join("lifecity").join("rescued")
}

/// The newest copy that was left by a program that has ended.
pub(super) fn newest_in(folder: &Path) -> Option<PathBuf> {
    let is_left = |path: &PathBuf| {
        let lock = File::open(path.with_extension("lock"));
        !lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
    };
    let left = folder.read_dir().ok()?.flatten().map(|entry| entry.path()).filter(is_left);
    let (cities, others): (Vec<_>, Vec<_>) = left.partition(|path| path.extension() == Some("city".as_ref()));
    others.iter().filter(|path| path.extension() == Some("lock".as_ref())).for_each(|lock| drop(fs::remove_file(lock)));
    cities.into_iter().max()
}

fn write_copy(document: &Document, path: &Path, cancel: &Cancel) -> anyhow::Result<()> {
    let file = OutputFile::create(path)?;
    file.write_unless(cancel, |out| document.rescue_copy().write(out))?;
    file.commit()
}

pub(super) struct RescueFile {
    path: PathBuf,
    /// Tells other windows that the copy's owner is still running.
    lock: Option<File>,
    /// What the copy holds, or will once it is written.
    kept: Option<(Revision, Shot)>,
    writer: Option<(JoinHandle<anyhow::Result<()>>, Instant)>,
    /// Stops that writer.
    cancel: Cancel,
    rests_until: Instant,
    has_failed: bool,
}

impl RescueFile {
    pub fn new(folder: &Path) -> Self {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let path = folder.join(format!("{started}-{}.city", std::process::id()));
        Self {
            path,
            lock: None,
            kept: None,
            writer: None,
            cancel: Cancel::default(),
            rests_until: Instant::now(),
            has_failed: false,
        }
    }

    /// Call it often. It never waits for a copy to be written, and tells only of the first failure in a row.
    pub fn follow(&mut self, unsaved: Option<Document>) -> anyhow::Result<()> {
        if self.writer.as_ref().is_some_and(|(writer, _)| !writer.is_finished()) {
            return Ok(());
        }
        let had_failed = self.has_failed;
        let outcome = self.join_writer();
        match unsaved {
            None => self.remove(),
            Some(document) if Instant::now() >= self.rests_until => self.start_writer(document),
            Some(_) => {}
        }
        if had_failed { Ok(()) } else { outcome.context("No copy of your work can be kept in case of a crash") }
    }

    /// Returns where the work is, if any is unsaved. Failing its own folder, it goes in the `last_resort`.
    pub fn finish(&mut self, unsaved: Option<Document>, last_resort: &Path) -> anyhow::Result<Option<PathBuf>> {
        // What it is writing is either not wanted, or about to be written again.
        std::mem::take(&mut self.cancel).request();
        self.join_writer().ok();
        let Some(document) = unsaved else {
            self.remove();
            return Ok(None);
        };
        // The city may have run on, and the copy may be gone.
        self.kept = None;
        self.start_writer(document.clone());
        let written = self.join_writer();
        self.unlock();
        if written.is_ok() {
            return Ok(Some(self.path.clone()));
        }
        let path = unused_name(&last_resort.join("lifecity-rescued.city"));
        write_copy(&document, &path, &self.cancel).map(|()| Some(path))
    }

    fn start_writer(&mut self, document: Document) {
        if self.kept.as_ref().is_some_and(|kept| document.has_the_work_of(kept)) {
            return;
        }
        self.kept = Some((document.revision, document.shot.clone()));
        let folder = self.path.with_file_name("");
        let made = fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", text::path(&folder)));
        // Without a lock, the worst is that another window offers this copy too.
        let lock = || File::create(self.path.with_extension("lock")).ok().filter(|lock| lock.try_lock().is_ok());
        self.lock = self.lock.take().or_else(lock);
        let (path, cancel) = (self.path.clone(), self.cancel.clone());
        let write = move || {
            made.and_then(|()| write_copy(&document, &path, &cancel))?;
            // Work that was itself rescued has now moved here, unless the user keeps its copy somewhere else.
            let is_beside = |old: &&PathBuf| old.file_name().is_some_and(|name| is_same_file(old, &folder.join(name)));
            document.still.setup.rescued_from.as_ref().filter(is_beside).map(fs::remove_file);
            Ok(())
        };
        self.writer = Some((std::thread::spawn(write), Instant::now()));
    }

    fn join_writer(&mut self) -> anyhow::Result<()> {
        let Some((writer, started)) = self.writer.take() else { return Ok(()) };
        let outcome = writer.join().unwrap_or_else(|_| Err(anyhow::anyhow!("writing it met a bug")));
        let rest = Document::rest_after_copy(started.elapsed().as_secs_f64());
        self.rests_until = Instant::now() + Duration::from_secs_f64(rest);
        self.has_failed = outcome.is_err();
        self.kept.take_if(|_| self.has_failed);
        outcome
    }

    fn remove(&mut self) {
        if self.kept.take().is_some() || self.lock.is_some() {
            fs::remove_file(&self.path).ok();
            self.rests_until = Instant::now();
            self.unlock();
        }
    }

    fn unlock(&mut self) {
        if self.lock.take().is_some() {
            fs::remove_file(self.path.with_extension("lock")).ok();
        }
    }
}
