//! Whether a Linux desktop has something to show file dialogs with. rfd answers the same when it has none as when the
//! user cancels.

use std::{
    env::split_paths,
    ffi::OsString,
    path::{Path, PathBuf},
};

const PORTAL: &str = "dbus-1/services/org.freedesktop.portal.Desktop.service";

/// Looks for zenity, and for a portal that the session's bus can start. `variable` reads the environment.
pub(super) fn is_installed(variable: impl Fn(&str) -> Option<OsString>) -> bool {
    let has = |name, usual: &str, file| {
        split_paths(&variable(name).unwrap_or(usual.into())).any(|folder: PathBuf| folder.join(file).exists())
    };
    let has_bus = variable("DBUS_SESSION_BUS_ADDRESS").is_some() || has("XDG_RUNTIME_DIR", "/nonexistent", "bus");
    // A sandbox reaches its host's portal.
    let is_sandboxed = Path::new("/.flatpak-info").exists() || variable("SNAP").is_some();
    has("PATH", "/usr/bin", "zenity")
        || has_bus && (is_sandboxed || has("XDG_DATA_DIRS", "/usr/local/share:/usr/share", PORTAL))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_zenity_or_a_portal_with_a_bus() {
        let with = |files: &[&str]| {
            let folder = tempfile::tempdir().unwrap();
            for path in files.iter().map(|file| folder.path().join(file)) {
                std::fs::create_dir_all(path.parent().unwrap()).unwrap();
                std::fs::write(path, "").unwrap();
            }
            is_installed(|name| {
                matches!(name, "PATH" | "XDG_DATA_DIRS" | "XDG_RUNTIME_DIR").then(|| folder.path().into())
            })
        };
        assert_eq!(
            [&[][..], &["zenity"], &[PORTAL], &["bus"], &[PORTAL, "bus"]].map(with),
            [false, true, false, false, true]
        );
    }
}
