//! The choice of what to launch.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, vec2};

use super::{
    form::{Button, Form, Tone, columns, take_right},
    icons,
    overlay::{Overlay, title},
    theme::UiFont,
};
use crate::{
    app::{action::Action, launcher::Craft, panels::Panel},
    text::grouped,
};

const WORDS: [(&str, &str); 4] = [
    ("Glider", "Sails diagonally"),
    ("Spaceship", "Sails straight"),
    ("Acorn", "Grows a town"),
    ("Gun", "Fires gliders"),
];

pub(super) fn show(overlay: &mut Overlay) {
    // With no dock, it needs a way to be closed.
    let (session, has_head) = (overlay.session, overlay.layout.dock.is_none());
    let is_small = overlay.layout.has_small_tiles();
    let mut head = |form: &mut Form, place: Rect| title(form, place, "Launch", "");
    overlay.panel(Panel::Launch, (if has_head { 32.0 } else { 0.0 }, &mut head), &mut |form| {
        let (row, is_wide) = (form.row(if is_small { 64.0 } else { 96.0 }), form.span.span() > 600.0);
        for (index, place) in columns(row, 4, 8.0).enumerate() {
            craft(form, place, index, session.launcher.craft, !is_small);
        }
        let mut row = form.control_row();
        let buttons =
            if is_wide { take_right(&mut row, 260.0) } else { std::mem::replace(&mut row, form.control_row()) };
        let undo = Button::new("Undo").icon(icons::ARROW_U_UP_LEFT).enabled(session.status().can_undo);
        let launch = Button::new("Aim for me").icon(icons::PAPER_PLANE_TILT).tone(Tone::Main);
        form.acts(buttons, &[(undo, Action::Undo), (launch, Action::LaunchForMe)]);
        if session.status().snapshot.plan.grid.bounds().is_some() {
            let are_coming = session.settings().newcomer_interval().is_some();
            let remark = format!("a glider every {} generations", grouped(session.newcomer_interval()));
            if form.switch(row.shrink2(vec2(4.0, 0.0)), "Newcomers", &remark, are_coming) {
                form.actions.push(Action::SetNewcomers(!are_coming));
            }
        }
    });
}

fn craft(form: &mut Form, place: Rect, index: usize, chosen: Craft, is_large: bool) {
    let ((name, about), craft, theme) = (WORDS[index], Craft::ALL[index], form.theme);
    let (response, ink) = form.tile(place, Button::new(name).chosen(craft == chosen));
    form.bind(response, name, Action::PickCraft(craft));
    let [cells, weak] =
        if craft == chosen { [Color32::WHITE, Color32::from_white_alpha(215)] } else { [theme.ink, theme.weak] };
    let mut inner = place.shrink(8.0);
    if is_large {
        inner.max.y = form.paint_words(inner, Align2::CENTER_BOTTOM, about, UiFont::Medium(12.0), weak).top();
    }
    inner.max.y = form
        .paint_words(inner.expand2(vec2(6.0, 0.0)), Align2::CENTER_BOTTOM, name, UiFont::Bold(form.size()), ink)
        .top()
        - 3.0;
    form.diagram(inner, craft.cells(), 11.0, cells);
    if is_large && !form.is_touch {
        let key = Rect::from_min_size(place.min + vec2(8.0, 8.0), vec2(18.0, 18.0));
        form.painter().rect_stroke(key, 5.0, Stroke::new(1.0, weak), StrokeKind::Inside);
        form.paint_words(key, Align2::CENTER_CENTER, &(index + 1).to_string(), UiFont::Bold(11.0), weak);
    }
}
