//! Whether two names are one file, and whether a file is still what it was.

use std::path::{Path, PathBuf};

/// Where a write to `path` would go, also through a link to a file that is not there yet.
pub(super) fn followed(path: &Path) -> PathBuf {
    dunce::canonicalize(path)
        .or_else(|_| path.read_link().map(|target| path.with_file_name("").join(target)))
        .unwrap_or_else(|_| path.into())
}

/// Whether they are one file, or would be once it is written. Devices and pipes keep nothing, so they never are.
pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| {
        let path = followed(path);
        let in_folder = || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
        let whole = path.canonicalize().ok().or_else(in_folder).filter(|path| path.is_file() || !path.exists())?;
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        Some(if ignores_case { whole.to_string_lossy().to_lowercase().into() } else { whole })
    };
    place(one).is_some_and(|one| Some(one) == place(other))
        || one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
}

/// Whether standard input comes from this file.
pub(crate) fn is_standard_input(path: &Path) -> bool {
    path.is_file()
        && same_file::Handle::stdin().is_ok_and(|input| same_file::Handle::from_path(path).ok() == Some(input))
}

/// Whether a file that was read as these `bytes` would be again. A pipe can't be asked.
pub(crate) fn still_holds(path: &Path, bytes: &[u8]) -> bool {
    path.exists() && (!path.is_file() || std::fs::read(path).is_ok_and(|now| now == bytes))
}
