//! What is always in sight: the menu, the dock, and the buttons for a tool in hand.

use egui::{Align2, Rect, Stroke, vec2};

use super::{
    form::{Button, Form, THUMB, Tone, columns, take_left, take_right},
    icons,
    overlay::Overlay,
    timeline,
};
use crate::{
    app::{action::Action, layout::SPACING, panels::Panel, tool::Tool},
    settings::Effect,
};

pub(super) fn show(overlay: &mut Overlay) {
    tool_bar(overlay);
    if let Some(place) = overlay.layout.dock {
        dock(overlay, place);
    }
    if let Some(place) = overlay.layout.menu {
        let opener = |panel: Panel, icon| (opener(overlay, panel).icon(icon), Action::Toggle(panel));
        let buttons = [
            opener(Panel::Guide, icons::BINOCULARS),
            opener(Panel::Cities, icons::BUILDINGS),
            opener(Panel::Workbench, icons::WRENCH),
        ];
        overlay.bar("Menu", place, 16, &mut |form| {
            form.gap = 0.0;
            form.acts(place.shrink(4.0), &buttons);
        });
    }
    if overlay.session.offers_controls && !overlay.session.settings().shows(Effect::Panel) {
        let place = Align2::RIGHT_TOP.align_size_within_rect(vec2(THUMB, THUMB), overlay.layout.stage);
        let button = Button::sign(icons::EYE, "Show controls").tone(Tone::Bare).round();
        overlay.bar("Hidden controls", place, 22, &mut |form| form.act(place, button, Action::ToggleControls));
    }
}

fn opener(overlay: &Overlay, panel: Panel) -> Button<'static> {
    Button::new(panel.name()).tone(Tone::Bare).chosen(overlay.layout.shows(panel))
}

fn dock(overlay: &mut Overlay, place: Rect) {
    let (session, sky) = (overlay.session, if overlay.theme.is_dark { icons::MOON_STARS } else { icons::SUN_HORIZON });
    let openers = [(Panel::Launch, icons::PAPER_PLANE_TILT), (Panel::Mood, sky), (Panel::Record, icons::VIDEO_CAMERA)];
    let [launch, mood, record] =
        openers.map(|(panel, icon)| (opener(overlay, panel).under(icon), Action::Toggle(panel)));
    let ride = Button::new("Ride").tone(Tone::Bare).chosen(session.rig.is_riding()).under(icons::SAILBOAT);
    let openers = [launch, (ride, Action::ToggleRide), mood, record];
    overlay.bar("Dock", place, 20, &mut |form| {
        let has_two_rows = place.height() > 100.0;
        let mut row = place.shrink2(vec2(10.0, 8.0)).with_min_y(place.bottom() - 60.0);
        run_button(
            form,
            Rect::from_center_size(take_left(&mut row, 52.0).center(), vec2(50.0, 50.0)),
            session.status().is_running(),
        );
        let width = (0.46 * row.width()).min(286.0);
        let buttons = if has_two_rows { row } else { take_right(&mut row, width) };
        if has_two_rows {
            timeline::show(form, place.shrink2(vec2(16.0, 10.0)).with_max_y(row.top() - 4.0), session);
        } else {
            form.painter().vline(row.right(), row.y_range().shrink(8.0), Stroke::new(1.0, form.theme.line));
            timeline::show(form, Rect::from_min_max(row.min + vec2(2.0, 2.0), row.max - vec2(16.0, 3.0)), session);
        }
        for ((button, action), place) in openers.iter().zip(columns(buttons, openers.len(), 2.0)) {
            form.act(place, *button, action.clone());
        }
    });
}

fn run_button(form: &mut Form, place: Rect, is_running: bool) {
    let (icon, name) = if is_running { (icons::PAUSE, "Pause") } else { (icons::PLAY, "Run") };
    form.act(place, Button::sign(icon, name).tone(Tone::Main).round(), Action::ToggleRun);
}

/// The buttons for the keys that a tool in hand would need. The Workbench has them too.
fn tool_bar(overlay: &mut Overlay) {
    let (session, status) = (overlay.session, overlay.session.status());
    let (undo, redo) = (
        (Button::new("Undo").enabled(status.can_undo), Action::Undo),
        (Button::new("Redo").enabled(status.can_redo), Action::Redo),
    );
    let (turn, flip) = ((Button::new("Turn"), Action::Turn), (Button::new("Flip"), Action::Flip));
    let done = |words| (Button::new(words).tone(Tone::Main), Action::PickBrush(None));
    let buttons = match session.pointer.tool() {
        _ if overlay.layout.dock.is_none()
            || overlay.layout.shows(Panel::Workbench)
            || overlay.layout.shows(Panel::Cities) =>
        {
            return;
        }
        _ if session.client.is_loading() => vec![(Button::new("Cancel"), Action::Cancel)],
        Tool::Brush(_) => vec![undo, redo, done("Done")],
        Tool::Pattern(_) => vec![turn, flip, done("Cancel")],
        Tool::Select(None) => vec![
            (Button::new("Select all"), Action::SelectAll),
            (Button::new("Paste"), Action::AskToPaste),
            done("Done"),
        ],
        Tool::Select(_) => {
            let (copy, delete) =
                ((Button::new("Copy"), Action::Copy), (Button::new("Delete"), Action::DeleteSelection));
            vec![turn, flip, copy, delete, undo, done("Done")]
        }
        Tool::Camera | Tool::Launch => return,
    };
    let (stage, height) = (overlay.layout.stage, if overlay.is_touch() { THUMB } else { 40.0 });
    let size = vec2((88.0 * buttons.len() as f32 + SPACING).min(stage.width()), height + SPACING);
    let place = Align2::CENTER_BOTTOM.align_size_within_rect(size, stage);
    overlay.bar("Tool", place, 18, &mut |form| {
        form.gap = 4.0;
        form.acts(place.shrink(SPACING / 2.0), &buttons);
    });
}
