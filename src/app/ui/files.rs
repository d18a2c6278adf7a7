//! The Workbench's sections for files and models.

use std::path::PathBuf;

use super::{
    form::{Button, Form, take_right},
    icons,
    inputs::Draft,
};
use crate::{
    app::{action::Action, session::state::Session, viewport::ShellKind},
    export::{CellFormat, ModelFormat},
    settings::Settings,
};

#[derive(Default)]
pub(super) struct Files {
    name: String,
    print_size: Draft,
}

/// Under the typed name with this extension, or else by asking. A dialog on macOS offers no choice of format.
fn save_as(path: &Option<PathBuf>, extension: &str, ask: Action) -> Action {
    path.as_ref().map_or(ask, |path| {
        let has_one = CellFormat::of(path).is_ok() || ModelFormat::of(path).is_some();
        let path = if has_one { path.with_extension(extension) } else { path.with_added_extension(extension) };
        Action::Save { path, replaces: false }
    })
}

impl Files {
    pub fn show(&mut self, form: &mut Form, session: &Session) {
        form.heading("Files", "");
        // A page can't look a file up by its name.
        if session.viewport().shell == ShellKind::Desktop {
            let row = form.control_row();
            form.field(row, "Name", &mut self.name, "Name, or empty to browse");
        }
        let path = Some(self.name.trim()).filter(|name| !name.is_empty()).map(PathBuf::from);
        let save =
            path.clone().map_or(Action::AskToSave(CellFormat::City), |path| Action::Save { path, replaces: false });
        form.action_row(&[
            (Button::new("Open"), path.clone().map_or(Action::AskToOpen, Action::Open)),
            (Button::new("Save"), save),
            (Button::new("Save RLE"), save_as(&path, CellFormat::Rle.extension(), Action::AskToSave(CellFormat::Rle))),
            (Button::new("Screenshot"), Action::Screenshot),
        ]);
        form.action_row(&[(Button::new("Copy the record command").icon(icons::TERMINAL_WINDOW), Action::CopyCommand)]);

        form.divider();
        form.heading(
            "3D model",
            if session.pointer.selection().is_some() { "of the selection" } else { "of the whole city" },
        );
        let mut row = form.labelled_row("Print size", 62.0);
        let (stl, gltf) = (take_right(&mut row, 46.0), take_right(&mut row, 50.0));
        if let Some(typed) =
            form.draft(row, "Print size", &mut self.print_size, &format!("{} mm", session.settings().print_size()))
        {
            let millimetres = typed.trim_end_matches("mm").trim();
            form.actions.push(match Settings::default().set("print-size", millimetres) {
                Ok(()) => Action::Set("print-size", millimetres.into()),
                Err(cause) => Action::Complain(format!("Print size: {cause}")),
            });
        }
        for (place, words, format) in [(gltf, "glTF", ModelFormat::Glb), (stl, "STL", ModelFormat::Stl)] {
            let action = save_as(&path, format.extension(), Action::AskToExport(format));
            form.act(place, Button::new(words).named(&format!("Save {words}")), action);
        }
    }
}
