//! What is drawn over the city. It reads the session and answers with actions.

mod controls;
mod dialogs;
mod ground_marks;
mod new_city;
mod readout;

use egui::{Color32, Context, CornerRadius, FontId, Frame, Margin, TextStyle, vec2};

use self::new_city::NewCityForm;
use super::{action::Action, session::Session};
use crate::settings::Effect;

const ACCENT: Color32 = Color32::from_rgb(242, 194, 48);
const BACKDROP: Color32 = Color32::from_rgba_premultiplied(17, 20, 27, 238);
const PANEL_WIDTH: f32 = 236.0;
const GAP: f32 = 10.0;

/// How far the panel reaches from the left edge, in points.
pub(super) const PANEL_EXTENT: f32 = PANEL_WIDTH + 3.0 * GAP;

#[derive(Default)]
pub(super) struct Ui {
    new_city: NewCityForm,
    file_name: String,
}

impl Ui {
    pub fn new(context: &Context) -> Self {
        context.set_theme(egui::Theme::Dark);
        context.global_style_mut(|style| {
            for (kind, size) in [
                (TextStyle::Body, 13.5),
                (TextStyle::Button, 13.5),
                (TextStyle::Small, 11.5),
                (TextStyle::Heading, 20.0),
            ] {
                style.text_styles.insert(kind, FontId::proportional(size));
            }
            style.spacing.item_spacing = vec2(6.0, 5.0);
            style.spacing.button_padding = vec2(7.0, 3.0);
            (style.spacing.slider_width, style.spacing.combo_width, style.spacing.indent) = (128.0, 140.0, 14.0);
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            style.interaction.selectable_labels = false;
            // A blinking cursor or a fade would keep a resting window drawing.
            (style.visuals.text_cursor.blink, style.animation_time) = (false, 0.0);
            style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(222);
            style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(232);
            style.visuals.weak_text_color = Some(Color32::from_gray(160));
            style.visuals.selection.bg_fill = Color32::from_rgb(140, 108, 18);
            style.visuals.selection.stroke.color = Color32::WHITE;
            (style.visuals.slider_trailing_fill, style.visuals.indent_has_left_vline) = (true, false);
        });
        Self::default()
    }

    pub fn show(&mut self, context: &Context, session: &Session, actions: &mut Vec<Action>) {
        let shows_panel = session.settings.shows(Effect::Panel);
        let free = context.content_rect().with_min_x(if shows_panel { PANEL_EXTENT } else { 0.0 });
        if !Self::covers_pointer(context, session) {
            ground_marks::show(context, session, shows_panel);
        }
        dialogs::lettering(context, session, free);
        // In a small window the help would lie across it.
        if shows_panel && !(session.shows_help && context.content_rect().width() < 1040.0) {
            egui::Area::new(egui::Id::unique("panel"))
                .fixed_pos([GAP, GAP])
                .show(context, |ui| card().show(ui, |ui| self.panel(ui, session, actions)));
        }
        dialogs::messages(context, session, free);
        dialogs::help(context, session, actions);
        dialogs::confirmation(context, session, actions);
        if session.screensaver.is_some() && session.rig.is_directed() {
            context.set_cursor_icon(egui::CursorIcon::None);
        }
    }

    fn panel(&mut self, ui: &mut egui::Ui, session: &Session, actions: &mut Vec<Action>) {
        let height = (ui.ctx().content_rect().height() - 4.0 * GAP).max(40.0);
        ui.set_width(PANEL_WIDTH);
        ui.set_max_height(height);
        egui::ScrollArea::vertical().max_height(height).show(ui, |ui| {
            controls::transport(ui, session, actions);
            readout::show(ui, session);
            ui.separator();
            ui.collapsing("Look", |ui| controls::look(ui, session, actions));
            ui.collapsing("Draw", |ui| controls::draw(ui, session, actions));
            ui.collapsing("New city", |ui| self.new_city.show(ui, session, actions));
            ui.collapsing("Files", |ui| controls::files(ui, &mut self.file_name, actions));
            ui.separator();
            controls::scenes(ui, actions);
            ui.separator();
            ui.horizontal(|ui| {
                buttons(
                    ui,
                    actions,
                    [("Help", Action::ToggleHelp), ("Fit city", Action::Fit), ("Hide panel", Action::TogglePanel)],
                )
            });
        });
    }

    /// Whether the pointer is on the panel, a dialog or an open menu rather than on the city.
    pub fn covers_pointer(context: &Context, session: &Session) -> bool {
        let layer = session.pointer.and_then(|point| context.layer_id_at(on_screen(context, point)));
        egui::Popup::is_any_open(context)
            || session.unconfirmed.is_some()
            || layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }
}

/// From a point of the picture, which runs from -1 to 1.
fn on_screen(context: &Context, point: glam::DVec2) -> egui::Pos2 {
    context.content_rect().lerp_inside(vec2(0.5 + 0.5 * point.x as f32, 0.5 - 0.5 * point.y as f32))
}

fn card() -> Frame {
    Frame::new().fill(BACKDROP).corner_radius(CornerRadius::same(8)).inner_margin(Margin::same(GAP as i8))
}

fn buttons<const N: usize>(ui: &mut egui::Ui, actions: &mut Vec<Action>, buttons: [(&str, Action); N]) {
    actions.extend(buttons.into_iter().filter(|(label, _)| ui.button(*label).clicked()).map(|(_, action)| action));
}

/// A drop-down list. Returns what was just picked.
fn picker<'a>(
    ui: &mut egui::Ui,
    id: &str,
    shown: &str,
    choices: impl IntoIterator<Item = (&'a str, String)>,
) -> Option<&'a str> {
    let list = egui::ComboBox::from_id_salt(id).selected_text(shown).height(400.0).truncate().show_ui(ui, |ui| {
        let picked = choices.into_iter().filter(|(name, about)| {
            let item = ui.selectable_label(*name == shown, *name);
            if about.is_empty() { item } else { item.on_hover_text(about) }.clicked()
        });
        picked.last().map(|(name, _)| name)
    });
    list.inner.flatten()
}

fn names_of<T: crate::settings::Choice>() -> impl Iterator<Item = (&'static str, String)> {
    T::NAMES.iter().map(|(name, _)| (*name, String::new()))
}

fn builtin_patterns() -> impl Iterator<Item = (&'static str, String)> {
    crate::pattern::BUILTIN_PATTERNS.iter().map(|pattern| (pattern.name, pattern.description()))
}

/// One row of a two-column grid, explained by its flag's help if `option` is one.
fn row<T>(ui: &mut egui::Ui, label: &str, option: &str, contents: impl FnOnce(&mut egui::Ui) -> T) -> T {
    let label = ui.label(label);
    crate::settings::OPTIONS.iter().find(|known| known.name == option).map(|option| label.on_hover_text(option.help));
    let result = ui.horizontal(contents).inner;
    ui.end_row();
    result
}
