//! Files that appear whole or not at all.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, anyhow, bail};
use tempfile::TempPath;

use super::identity::followed;
use crate::{failure::Cancel, text};

/// On Windows a player or a virus scanner can hold a file for a moment, and a rename over it then fails.
const RENAME_WAITS: [Duration; 3] = [Duration::from_millis(50), Duration::from_millis(200), Duration::from_millis(750)];

/// A file being written beside its destination. Dropping it leaves the destination as it was.
pub(crate) struct OutputFile {
    /// As the user gave it.
    name: PathBuf,
    /// With links followed, so that they survive.
    destination: PathBuf,
    /// None for a device or a pipe, which is written in place.
    draft: Option<TempPath>,
}

impl OutputFile {
    /// Fails if what is at `path` could not be replaced. Gives the file, with no draft yet, and the folder for one.
    fn inspect(path: &Path) -> anyhow::Result<(Self, Option<PathBuf>)> {
        let destination = followed(path);
        let folder = destination.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let shown = text::path(path);
        if destination.is_dir() {
            bail!("cannot write {shown}: it is a folder; name a file");
        }
        if !folder.is_dir() {
            bail!(
                "cannot write {shown}: there is no folder {}; create it, or choose another place",
                text::path(folder)
            );
        }
        let existing = match destination.metadata() {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                bail!("cannot write {shown}: {error}; choose another name")
            }
            metadata => metadata.ok(),
        };
        if existing.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
            bail!("cannot write {shown}: it is read-only; choose another name, or make it writable");
        }
        let folder = existing.is_none_or(|metadata| metadata.is_file()).then(|| folder.to_owned());
        Ok((Self { name: path.into(), destination, draft: None }, folder))
    }

    /// The checks of [`Self::create`] that write nothing.
    pub fn check(path: &Path) -> anyhow::Result<()> {
        Self::inspect(path).map(drop)
    }

    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let (file, folder) = Self::inspect(path)?;
        let Some(folder) = folder else { return Ok(file) };
        // Made as any new file is, not with a temporary file's private permissions.
        let draft = tempfile::Builder::new()
            .prefix(".lifecity-")
            .suffix(".part")
            .make_in(std::path::absolute(folder)?, |path| File::create_new(path));
        let draft = draft.map_err(|error| {
            anyhow!("cannot write {}: {}; choose a folder that you can write to", text::path(path), error.kind())
        })?;
        Ok(Self { draft: Some(draft.into_temp_path()), ..file })
    }

    /// As the user gave it.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The bytes in the draft; none for a device or a pipe.
    pub fn written(&self) -> u64 {
        self.draft.as_ref().and_then(|draft| draft.metadata().ok()).map_or(0, |draft| draft.len())
    }

    /// Where to write until [`Self::commit`].
    pub fn draft_path(&self) -> &Path {
        self.draft.as_deref().unwrap_or(&self.destination)
    }

    pub fn open(&self) -> io::Result<BufWriter<File>> {
        File::create(self.draft_path()).map(|file| BufWriter::with_capacity(1 << 16, file))
    }

    /// What to say of an error in writing.
    pub fn failure(&self) -> String {
        format!("cannot write {} (check the space and permissions there)", text::path(&self.name))
    }

    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
        let written = self.open().and_then(|mut file| contents(&mut file).and_then(|()| file.flush()));
        written.with_context(|| self.failure())
    }

    /// The same, but it stops as soon as it is cancelled.
    pub fn write_unless(
        &self,
        cancel: &Cancel,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let written = self.write(|out| cancel.guard(out, contents));
        cancel.check().map_err(Into::into).and(written)
    }

    /// If the draft can't take the destination's place it is kept all the same, and the error says where.
    pub fn commit(self) -> anyhow::Result<()> {
        let Some(mut draft) = self.draft else { return Ok(()) };
        let replace = || {
            sync(&draft)?;
            if let Ok(existing) = self.destination.metadata() {
                // Some file systems have no permissions to carry over.
                std::fs::set_permissions(&draft, existing.permissions()).ok();
            }
            let rename = || std::fs::rename(&draft, &self.destination);
            for wait in RENAME_WAITS {
                if rename().is_ok() {
                    return Ok(());
                }
                std::thread::sleep(wait);
            }
            rename()
        };
        let replaced = replace();
        draft.disable_cleanup(true);
        replaced.map_err(|error| {
            let other = unused_name(&self.name);
            let kept = if std::fs::rename(&draft, &other).is_ok() { &other } else { &*draft };
            anyhow!("cannot put {} in place: {error}; it is kept as {}", text::path(&self.name), text::path(kept))
        })
    }

    /// Commits the work of a run that ended early without replacing anything, and returns where it went.
    pub fn commit_beside(self) -> anyhow::Result<PathBuf> {
        if self.destination.exists() {
            return self.commit_as_partial();
        }
        let name = self.name.clone();
        self.commit().map(|()| name)
    }

    /// The same, under a name that says so even if its own is free.
    pub fn commit_as_partial(mut self) -> anyhow::Result<PathBuf> {
        if self.draft.is_some() {
            let extension = self.name.extension().unwrap_or_default().to_string_lossy();
            self.destination = unused_name(&self.destination.with_extension(format!("partial.{extension}")));
            let is_linked = self.name.is_symlink();
            self.name = match self.destination.file_name().filter(|_| !is_linked) {
                Some(file_name) => self.name.with_file_name(file_name),
                None => self.destination.clone(),
            };
        }
        let name = self.name.clone();
        self.commit().map(|()| name)
    }
}

fn sync(path: &Path) -> io::Result<()> {
    match File::options().write(true).open(path)?.sync_all() {
        // Network shares on macOS can't, and Rust has no kind of error for that.
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(nix::libc::ENOTSUP) => Ok(()),
        outcome => outcome,
    }
}

pub(crate) fn write_atomically(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let file = OutputFile::create(path)?;
    file.write(contents)?;
    file.commit()
}

/// `path`, or the same with a number if that is taken.
pub(crate) fn unused_name(path: &Path) -> PathBuf {
    let numbered = (2..).map(|number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    });
    std::iter::once(path.into())
        .chain(numbered)
        .find(|path| path.symlink_metadata().is_err())
        .expect("the numbers never end")
}
