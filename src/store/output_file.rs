//! Files that appear whole or not at all.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use tempfile::TempPath;

use crate::text;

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
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        let destination = path.canonicalize().unwrap_or_else(|_| path.into());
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
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Ok(Self { name: path.into(), destination, draft: None });
        }
        // Made as any new file is, not with a temporary file's private permissions.
        let draft = tempfile::Builder::new()
            .prefix(".lifecity-")
            .suffix(".part")
            .make_in(std::path::absolute(folder)?, |path| File::create_new(path));
        let draft = draft.map_err(|error| {
            anyhow::anyhow!("cannot write {shown}: {}; choose a folder that you can write to", error.kind())
        })?;
        Ok(Self { name: path.into(), destination, draft: Some(draft.into_temp_path()) })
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

    pub fn commit(self) -> anyhow::Result<()> {
        let failure = self.failure();
        let Some(draft) = self.draft else { return Ok(()) };
        File::options().write(true).open(&draft).and_then(|file| file.sync_all()).context(failure.clone())?;
        if let Ok(existing) = self.destination.metadata() {
            // Some file systems have no permissions to carry over.
            std::fs::set_permissions(&draft, existing.permissions()).ok();
        }
        draft.persist(&self.destination).map_err(|error| error.error).context(failure)
    }

    /// Commits unfinished work without replacing anything, and returns where it went.
    pub fn commit_beside(mut self) -> anyhow::Result<PathBuf> {
        if self.draft.is_some() && self.destination.exists() {
            let extension = self.name.extension().unwrap_or_default().to_string_lossy();
            self.name = unused_name(&self.name.with_extension(format!("partial.{extension}")));
            self.destination.clone_from(&self.name);
        }
        let name = self.name.clone();
        self.commit().map(|()| name)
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
        name.push(format!("-{number}."));
        name.push(path.extension().unwrap_or_default());
        path.with_file_name(name)
    });
    std::iter::once(path.into())
        .chain(numbered)
        .find(|path| path.symlink_metadata().is_err())
        .expect("the numbers never end")
}
