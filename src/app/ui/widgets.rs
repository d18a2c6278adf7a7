//! The colours and small parts that the panel and the dialogs share.

use egui::{Color32, Context, CornerRadius, Frame, Id, Margin, vec2};

use crate::app::action::Action;

pub(super) const ACCENT: Color32 = Color32::from_rgb(242, 194, 48);
pub(super) const BACKDROP: Color32 = Color32::from_rgba_premultiplied(17, 20, 27, 238);
pub(super) const ERROR: Color32 = Color32::from_rgb(255, 140, 125);
pub(super) const GAP: f32 = 10.0;

/// From a point of the picture, which runs from -1 to 1.
pub(super) fn on_screen(context: &Context, point: glam::DVec2) -> egui::Pos2 {
    context.content_rect().lerp_inside(vec2(0.5 + 0.5 * point.x as f32, 0.5 - 0.5 * point.y as f32))
}

pub(super) fn card() -> Frame {
    Frame::new().fill(BACKDROP).corner_radius(CornerRadius::same(8)).inner_margin(Margin::same(GAP as i8))
}

pub(super) fn buttons<const N: usize>(ui: &mut egui::Ui, actions: &mut Vec<Action>, buttons: [(&str, Action); N]) {
    actions.extend(buttons.into_iter().filter(|(label, _)| ui.button(*label).clicked()).map(|(_, action)| action));
}

/// A drop-down list, named by a row's `label` or else by what it shows. Returns what was just picked.
pub(super) fn picker<'a>(
    ui: &mut egui::Ui,
    label: Option<Id>,
    shown: &str,
    choices: impl IntoIterator<Item = (&'a str, String)>,
) -> Option<&'a str> {
    let list = egui::ComboBox::from_id_salt(label.ok_or(shown)).selected_text(shown).height(400.0).truncate().show_ui(
        ui,
        |ui| {
            let picked = choices.into_iter().filter(|(name, about)| {
                let item = ui.selectable_label(*name == shown, *name);
                if about.is_empty() { item } else { item.on_hover_text(about) }.clicked()
            });
            picked.last().map(|(name, _)| name)
        },
    );
    label.map(|label| list.response.labelled_by(label));
    list.inner.flatten()
}

pub(super) fn names_of<T: crate::settings::Choice>() -> impl Iterator<Item = (&'static str, String)> {
    T::NAMES.iter().map(|(name, _)| (*name, String::new()))
}

pub(super) fn builtin_patterns() -> impl Iterator<Item = (&'static str, String)> {
    crate::pattern::BUILTIN_PATTERNS.iter().map(|pattern| (pattern.name, pattern.description()))
}

/// One row of a two-column grid, explained by its flag's help if `option` is one. The contents get the label, to name
/// their control by.
pub(super) fn row<T>(ui: &mut egui::Ui, label: &str, option: &str, contents: impl FnOnce(&mut egui::Ui, Id) -> T) -> T {
    let label = ui.label(label);
    let result = ui.horizontal(|ui| contents(ui, label.id)).inner;
    crate::settings::OPTIONS.iter().find(|known| known.name == option).map(|option| label.on_hover_text(option.help));
    ui.end_row();
    result
}
