//! The style of the panel and the dialogs, and where each goes.

use egui::{Color32, Context, FontId, TextStyle, vec2};

use super::{
    controls, dialogs, ground_marks,
    new_city::NewCityForm,
    readout,
    widgets::{GAP, buttons, card, on_screen},
};
use crate::{
    app::{action::Action, session::Session, viewport::PANEL_EXTENT},
    settings::Effect,
};

const PANEL_WIDTH: f32 = PANEL_EXTENT - 3.0 * GAP;

#[derive(Default)]
pub(crate) struct Ui {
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
        let shows_panel = session.settings().shows(Effect::Panel);
        let free = context.content_rect().with_min_x(if shows_panel { PANEL_EXTENT } else { 0.0 });
        if !Self::covers_pointer(context, session) {
            ground_marks::show(context, session, shows_panel);
        }
        dialogs::lettering(context, session, free);
        // In a small window the help would lie across it.
        if shows_panel && !(session.shows_help() && context.content_rect().width() < 1040.0) {
            egui::Area::new(egui::Id::unique("panel"))
                .fixed_pos([GAP, GAP])
                .show(context, |ui| card().show(ui, |ui| self.panel(ui, session, actions)));
        }
        dialogs::messages(context, session, free);
        dialogs::help(context, session, actions);
        dialogs::rescue_offer(context, session, free, actions);
        dialogs::question(context, session, actions);
        if session.is_unattended() && session.is_directed() {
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
            let fullscreen = if session.viewport().is_fullscreen { "Leave fullscreen" } else { "Fullscreen" };
            ui.horizontal(|ui| {
                buttons(
                    ui,
                    actions,
                    [("Help", Action::ToggleHelp), ("Fit city", Action::Fit), ("Hide panel", Action::TogglePanel)],
                )
            });
            buttons(ui, actions, [(fullscreen, Action::ToggleFullscreen)]);
        });
    }

    /// Whether the pointer is on the panel, a dialog or an open menu rather than on the city.
    pub fn covers_pointer(context: &Context, session: &Session) -> bool {
        let layer = session.hand().pointer().and_then(|point| context.layer_id_at(on_screen(context, point)));
        egui::Popup::is_any_open(context)
            || session.guard().question().is_some()
            || layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }
}
