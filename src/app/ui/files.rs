//! The panel's controls for files and models.

use std::path::PathBuf;

use egui::{Button, DragValue, TextEdit, Ui};

use super::widgets::buttons;
use crate::{
    app::{action::Action, session::Session, tool::Tool},
    export::{CellFormat, ModelFormat},
    settings::{MAX_PRINT_SIZE, MIN_PRINT_SIZE},
};

/// A field for a file's name, where the shell can take one. Returns what it holds.
fn typed_path(ui: &mut Ui, name: Option<&mut String>) -> Option<PathBuf> {
    let name = name?;
    ui.horizontal(|ui| {
        let label = ui.label("Name").id;
        ui.add(TextEdit::singleline(name).hint_text("or empty to browse").desired_width(160.0)).labelled_by(label);
    });
    Some(name.trim()).filter(|name| !name.is_empty()).map(PathBuf::from)
}

/// Under the typed name with this extension, or else by asking. A dialog on macOS offers no choice of format.
fn save_as(path: &Option<PathBuf>, extension: &str, ask: Action) -> Action {
    path.as_ref().map_or(ask, |path| {
        let has_one = CellFormat::of(path).is_ok() || ModelFormat::of(path).is_some();
        let path = if has_one { path.with_extension(extension) } else { path.with_added_extension(extension) };
        Action::Save { path, replaces: false }
    })
}

pub(super) fn files(ui: &mut Ui, name: Option<&mut String>, actions: &mut Vec<Action>) {
    let path = typed_path(ui, name);
    let open = path.clone().map_or(Action::AskToOpen, Action::Open);
    let save = path.clone().map_or(Action::AskToSave(CellFormat::City), |path| Action::Save { path, replaces: false });
    let save_rle = save_as(&path, CellFormat::Rle.extension(), Action::AskToSave(CellFormat::Rle));
    ui.horizontal(|ui| buttons(ui, actions, [("Open", open), ("Save", save), ("Save RLE", save_rle)]));
    buttons(ui, actions, [("Screenshot", Action::Screenshot)]);
    ui.horizontal(|ui| buttons(ui, actions, [("Copy RLE", Action::Copy), ("Paste RLE", Action::AskToPaste)]));
    buttons(ui, actions, [("Copy the record command", Action::CopyCommand)]);
}

pub(super) fn model(ui: &mut Ui, session: &Session, name: Option<&mut String>, actions: &mut Vec<Action>) {
    ui.horizontal(|ui| {
        let select = Button::new("Select").selected(matches!(session.hand().tool(), Tool::Select(_)));
        actions.extend(ui.add(select).on_hover_text("Drag a rectangle").clicked().then_some(Action::ToggleSelect));
        match session.hand().selection() {
            Some(lots) => {
                ui.label(format!("{}×{} lots", lots.width, lots.height)).on_hover_text(format!("--region {lots}"))
            }
            None => ui.weak("or the whole city"),
        }
    });
    ui.horizontal(|ui| {
        let (label, mut size) = (ui.label("Print size").id, session.settings().print_size());
        let field = DragValue::new(&mut size).range(MIN_PRINT_SIZE..=MAX_PRINT_SIZE).max_decimals(0).suffix(" mm");
        actions.extend(ui.add(field).labelled_by(label).changed().then(|| Action::Set("print-size", size.to_string())));
    });
    let path = typed_path(ui, name);
    let save = |format: ModelFormat| save_as(&path, format.extension(), Action::AskToExport(format));
    ui.horizontal(|ui| {
        buttons(ui, actions, [("Save glTF", save(ModelFormat::Glb)), ("Save STL", save(ModelFormat::Stl))])
    });
}
