//! The file dialogs.

use std::path::PathBuf;

use winit::window::Window;

use super::{dialog_service, mailbox::Mailbox};
use crate::{
    app::{Action, Event},
    export::{CellFormat, ModelFormat},
    sim::Notice,
};

const NO_DIALOG: &str =
    "This desktop has no file dialog (install xdg-desktop-portal or zenity). Type a name under Files in the panel";

pub(super) fn ask_to_open(window: &Window, mailbox: Mailbox) {
    let dialog = rfd::AsyncFileDialog::new().set_parent(window).set_title("Open a pattern, city, scene or picture");
    await_choice(dialog.pick_file(), Action::Open, mailbox);
}

pub(super) fn ask_to_save(window: &Window, name: String, mailbox: Mailbox) {
    let mut filters = [
        ("City, with everything", CellFormat::City.extension()),
        ("RLE, for Golly", CellFormat::Rle.extension()),
        ("glTF model, for Blender", ModelFormat::Glb.extension()),
        ("STL model, for a 3D printer", ModelFormat::Stl.extension()),
    ];
    // macOS merges the filters, and takes the first extension.
    filters.sort_by_key(|(_, extension)| !name.ends_with(extension));
    let dialog = rfd::AsyncFileDialog::new().set_parent(window).set_file_name(name);
    let dialog = filters.into_iter().fold(dialog, |dialog, (about, extension)| dialog.add_filter(about, &[extension]));
    await_choice(dialog.save_file(), |path| Action::Save { path, replaces: true }, mailbox);
}

/// Quitting does not wait for the answer.
fn await_choice(
    choice: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
    action: fn(PathBuf) -> Action,
    mailbox: Mailbox,
) {
    // One is asked for even so, since a portal can be set up in ways that are not looked for.
    let has_none = cfg!(target_os = "linux") && !dialog_service::is_installed(|name| std::env::var_os(name));
    std::thread::spawn(move || match pollster::block_on(choice) {
        Some(file) => mailbox.post(Event::Chosen(action(file.path().into()))),
        None if has_none => mailbox.post(Event::Notice(Notice::Error(NO_DIALOG.into()))),
        None => {}
    });
}
