//! All the controls, with what they remember from frame to frame.

use std::sync::Arc;

use egui::Context;

use super::{
    card,
    cities::Cities,
    course, dialogs, dock,
    go_to::GoTo,
    ground_marks,
    guide::Guide,
    hint::Hint,
    labels, launch, mood, notices, outline,
    overlay::Overlay,
    record::RecordPanel,
    theme::{self, DAY, NIGHT},
    thumbnails::Thumbnails,
    workbench::Workbench,
};
use crate::{
    app::{action::Action, panels::Panel, session::state::Session},
    view::{Daylight, Keyframe},
};

#[derive(Default)]
pub(crate) struct Ui {
    cities: Cities,
    thumbnails: Thumbnails,
    guide: Guide,
    record: RecordPanel,
    workbench: Workbench,
    go_to: GoTo,
    hint: Hint,
    /// What the style was last set for.
    is_dark: Option<bool>,
    /// The user's font that titles were last set in.
    font: Option<Arc<[u8]>>,
}

impl Ui {
    /// One that has its fonts from its first frame.
    pub fn new_context() -> Context {
        let context = Context::default();
        theme::set_fonts(&context, None);
        context
    }

    pub fn show(&mut self, context: &Context, session: &Session, actions: &mut Vec<Action>) {
        let (font, has_fonts) = (session.settings().font_bytes(), theme::has_fonts(context));
        if !has_fonts || self.font.as_ref().map(Arc::as_ptr) != font.map(Arc::as_ptr) {
            self.font = font.cloned();
            theme::set_fonts(context, font);
            context.request_repaint();
        }
        let is_dark = !session.settings().shows_map() && Daylight::at(session.playback.hour()).sun.y < 0.0;
        let theme = if is_dark { &NIGHT } else { &DAY };
        if self.is_dark.replace(is_dark) != Some(is_dark) {
            theme.apply(context);
        }
        if has_fonts {
            self.lay_out(&mut Overlay {
                context,
                session,
                theme,
                layout: session.layout(),
                camera: session.shown_camera(),
                actions,
            });
        }
        if session.is_unattended() && session.rig.is_directed() {
            context.set_cursor_icon(egui::CursorIcon::None);
        }
    }

    /// Returns a blank texture, for the shell to draw what the keyframe shows into.
    pub fn add_keyframe_picture(
        &mut self,
        context: &Context,
        session: &Session,
        keyframe: Keyframe,
    ) -> egui::TextureId {
        self.workbench.shot.pictures.add(context, session.status().revision.city, keyframe)
    }

    /// Controls come in the order of Tab: the most pressing first.
    fn lay_out(&mut self, overlay: &mut Overlay) {
        let session = overlay.session;
        let has_pointer = session.is_dragging() || !Self::covers_pointer(overlay.context, session);
        labels::show(overlay);
        let edge = outline::show(overlay);
        ground_marks::show(overlay, has_pointer);
        course::show(overlay, has_pointer);
        dialogs::lettering(overlay);

        dialogs::question(overlay);
        self.go_to.show(overlay);
        dialogs::help(overlay);
        dialogs::rescue_offer(overlay);
        self.thumbnails.load(overlay.context, session);
        for panel in overlay.layout.panels.clone() {
            match panel {
                Panel::Card => card::show(overlay, edge),
                Panel::Cities => self.cities.show(overlay, &self.thumbnails),
                Panel::Guide => self.guide.show(overlay),
                Panel::Launch => launch::show(overlay),
                Panel::Mood => mood::show(overlay, &self.thumbnails),
                Panel::Record => self.record.show(overlay),
                Panel::Workbench => self.workbench.show(overlay),
            }
        }
        if !session.panels.is_open(Panel::Guide) {
            self.guide.close();
        }
        dock::show(overlay);
        self.hint.show(overlay);
        notices::show(overlay);
    }

    /// Whether the key for an action is a control's instead. A field takes all, and other controls only what works them.
    pub fn takes_key(context: &Context, action: &Action) -> bool {
        let works_a_control = matches!(action, Action::ToggleRun | Action::Nudge(..));
        context.text_edit_focused()
            || works_a_control && context.memory(|memory| memory.focused().is_some())
            || *action == Action::Cancel && egui::Popup::is_any_open(context)
    }

    /// Whether the pointer is on a panel, a dialog or an open menu rather than on the city.
    pub fn covers_pointer(context: &Context, session: &Session) -> bool {
        Self::covers(context, session, session.pointer.position().map(|point| session.layout().on_screen(point)))
    }

    /// The same, for any place.
    pub fn covers(context: &Context, session: &Session, place: Option<egui::Pos2>) -> bool {
        let layer = place.and_then(|place| context.layer_id_at(place));
        egui::Popup::is_any_open(context)
            || session.guard.question().is_some()
            || layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }
}
