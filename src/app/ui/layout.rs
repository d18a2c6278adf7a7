//! Where the panel and the dialogs go.

use egui::{Align2, Context, Rect, vec2};

use super::{
    controls, dialogs, files,
    go_to::GoTo,
    ground_marks, labels,
    new_city::NewCityForm,
    readout, shot, style,
    widgets::{GAP, buttons, card, on_screen},
};
use crate::{
    app::{
        action::Action,
        session::Session,
        viewport::{PANEL_EXTENT, Shell},
    },
    settings::Effect,
};

const PANEL_WIDTH: f32 = PANEL_EXTENT - 3.0 * GAP;
const SHEET_WIDTH: f32 = 350.0;

/// Unfolded, the sheet's top part takes this share of the height, which leaves the middle of the picture in sight,
/// or else the least that is of any use.
const SHEET_SHARE: f32 = 0.34;
const LEAST_SHEET_HEIGHT: f32 = 240.0;

#[derive(Default)]
pub(crate) struct Ui {
    new_city: NewCityForm,
    go_to: GoTo,
    file_name: String,
    model_name: String,
    is_unfolded: bool,
    /// What the style was last set for.
    is_touch: Option<bool>,
    /// The user's font that titles were last set in.
    font: Option<std::sync::Arc<[u8]>>,
}

impl Ui {
    /// One that has a font from its first frame.
    pub fn new_context() -> Context {
        let context = Context::default();
        style::set_font(&context, None);
        context
    }

    pub fn show(&mut self, context: &Context, session: &Session, actions: &mut Vec<Action>) {
        let (viewport, shows_panel) = (session.viewport(), session.settings().shows(Effect::Panel));
        if self.is_touch.replace(viewport.is_touch) != Some(viewport.is_touch) {
            style::apply(context, viewport.is_touch);
        }
        let font = session.settings().font_bytes();
        if self.font.as_ref() != font {
            self.font = font.cloned();
            style::set_font(context, font);
        }
        let mut free = context.content_rect().with_min_x(viewport.panel_extent(session.settings()));
        labels::show(context, session);
        ground_marks::selection(context, session);
        if !Self::covers_pointer(context, session) {
            ground_marks::show(context, session, shows_panel);
        }
        // In a small window the help would lie across it.
        if shows_panel && !(session.shows_help() && context.content_rect().width() < 1040.0) {
            if viewport.is_compact() {
                free.max.y = self.sheet(context, session, actions).top();
            } else {
                egui::Area::new(egui::Id::unique("panel"))
                    .fixed_pos([GAP, GAP])
                    .show(context, |ui| card().show(ui, |ui| self.panel(ui, session, actions)));
            }
        }
        dialogs::lettering(context, session, free);
        dialogs::messages(context, session, free);
        dialogs::help(context, session, actions);
        dialogs::rescue_offer(context, session, free, actions);
        self.go_to.show(context, session, free, actions);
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
            controls::pace(ui, session, actions);
            ui.separator();
            readout::show(ui, session);
            ui.separator();
            self.sections(ui, session, actions);
            ui.separator();
            ui.horizontal(|ui| {
                buttons(
                    ui,
                    actions,
                    [("Help", Action::ToggleHelp), ("Fit city", Action::Fit), ("Hide panel", Action::TogglePanel)],
                )
            });
            ui.horizontal(|ui| fullscreen_and_link(ui, session, actions));
        });
    }

    /// The panel where room is short: a bar at the foot, with the rest folded away above it. Returns its place.
    fn sheet(&mut self, context: &Context, session: &Session, actions: &mut Vec<Action>) -> Rect {
        let (screen, id) = (context.content_rect(), egui::Id::unique("sheet"));
        let place_before = context.memory(|memory| memory.area_rect(id));
        let area = egui::Area::new(id).anchor(Align2::LEFT_BOTTOM, vec2(GAP, -GAP)).show(context, |ui| {
            card().show(ui, |ui| {
                ui.set_width(SHEET_WIDTH.min(screen.width() - 4.0 * GAP).max(40.0));
                if self.is_unfolded {
                    let room = screen.height() - 4.0 * GAP - 2.6 * ui.spacing().interact_size.y;
                    let height = (screen.height() * SHEET_SHARE).max(LEAST_SHEET_HEIGHT).min(room).max(40.0);
                    let scroll = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                    scroll.auto_shrink(false).show(ui, |ui| self.sheet_top(ui, session, actions));
                    ui.separator();
                }
                controls::bar(ui, session, &mut self.is_unfolded, actions);
            })
        });
        // These are followed by work on the city, which the sheet would hide.
        self.is_unfolded &= !actions.iter().any(|action| {
            action.discards_the_city()
                || matches!(
                    action,
                    Action::Restart
                        | Action::PickBrush(Some(_))
                        | Action::Hold(_)
                        | Action::ToggleSelect
                        | Action::Fit
                        | Action::PlayShot
                        | Action::AskWhereTo(_)
                )
        });
        // An area is anchored by the size that it had in the frame before.
        if place_before != Some(area.response.rect) {
            context.request_repaint();
        }
        area.response.rect
    }

    fn sheet_top(&mut self, ui: &mut egui::Ui, session: &Session, actions: &mut Vec<Action>) {
        ui.horizontal_wrapped(|ui| {
            buttons(ui, actions, [("Help", Action::ToggleHelp), ("Fit city", Action::Fit)]);
            fullscreen_and_link(ui, session, actions);
        });
        controls::pace(ui, session, actions);
        ui.separator();
        self.sections(ui, session, actions);
        ui.separator();
        readout::show(ui, session);
        buttons(ui, actions, [("Restart", Action::Restart)]);
    }

    fn sections(&mut self, ui: &mut egui::Ui, session: &Session, actions: &mut Vec<Action>) {
        controls::map(ui, session, actions);
        ui.collapsing("Look", |ui| controls::look(ui, session, actions));
        ui.collapsing("Draw", |ui| controls::draw(ui, session, actions));
        ui.collapsing("New city", |ui| self.new_city.show(ui, session, actions));
        ui.collapsing("Shot", |ui| shot::show(ui, session, actions));
        // A page can't look a file up by its name.
        let has_names = session.viewport().shell == Shell::Desktop;
        ui.collapsing("Model", |ui| files::model(ui, session, has_names.then_some(&mut self.model_name), actions));
        ui.collapsing("Files", |ui| files::files(ui, has_names.then_some(&mut self.file_name), actions));
        ui.separator();
        controls::scenes(ui, session, actions);
    }

    /// Whether the pointer is on the panel, a dialog or an open menu rather than on the city.
    pub fn covers_pointer(context: &Context, session: &Session) -> bool {
        Self::covers(context, session, session.hand().pointer().map(|point| on_screen(context, point)))
    }

    /// The same, for any place.
    pub fn covers(context: &Context, session: &Session, place: Option<egui::Pos2>) -> bool {
        let layer = place.and_then(|place| context.layer_id_at(place));
        egui::Popup::is_any_open(context)
            || session.guard().question().is_some()
            || layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }
}

fn fullscreen_and_link(ui: &mut egui::Ui, session: &Session, actions: &mut Vec<Action>) {
    let fullscreen = if session.viewport().is_fullscreen { "Leave fullscreen" } else { "Fullscreen" };
    buttons(ui, actions, [(fullscreen, Action::ToggleFullscreen)]);
    if session.viewport().shell.offers(&Action::CopyLink) {
        buttons(ui, actions, [("Copy link", Action::CopyLink)]);
    }
}
