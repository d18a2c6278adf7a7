//! What is said at the top of the picture: how to use the tool in hand, what has happened, and that the city has settled.

use egui::{Align2, Rect, accesskit::Live, vec2};

use super::{
    form::{Button, THUMB, Tone, take_right},
    icons,
    overlay::{Overlay, pill},
    theme::{BLOCKED, MARK, UiFont},
};
use crate::{
    app::{action::Action, panels::Panel, session::state::Session, tool::Tool},
    life::Rule,
    sim::Notice,
    text,
};

/// Of the last launch, for as long as that stands.
fn outcome(session: &Session) -> Option<String> {
    let (subject, since) =
        (session.subject.as_ref().filter(|subject| subject.apgcode().is_some())?, session.launcher.launched_in()?);
    match subject.lost_at {
        Some(lost_at) if lost_at >= since => Some(format!("The {} is wrecked. Undo brings it back.", subject.name())),
        _ => session
            .launcher
            .under_way(session.status().snapshot.generation())
            .map(|_| format!("On its way to the {}…", subject.name())),
    }
}

fn advice(session: &Session) -> Option<String> {
    let (is_map, is_touch) = (session.settings().shows_map(), session.viewport().is_touch);
    if let Some(recording) = session.recorder.recording.as_ref().filter(|_| !session.layout().shows(Panel::Record)) {
        let percent = recording.progress.as_ref().map_or(0, |progress| 100 * progress.frames / progress.all_frames);
        return Some(format!("Recording… {percent}%"));
    }
    if let Some(outcome) =
        outcome(session).filter(|_| *session.pointer.tool() == Tool::Launch && !session.is_dragging())
    {
        return Some(outcome);
    }
    let words = match (session.pointer.tool(), is_touch) {
        _ if session.client.is_loading() && !session.is_unattended() => {
            if is_touch {
                "Making the city…"
            } else {
                "Making the city… Esc cancels."
            }
        }
        (Tool::Launch, _) if session.settings().rule() != Rule::LIFE => {
            "These are Life's patterns. Under this rule they may not sail."
        }
        (Tool::Launch, _) if session.is_dragging() => "Drag to aim, let go to launch",
        (Tool::Launch, _) if session.notices().next().is_some() => return None,
        (Tool::Launch, false) => "Drag from the water to aim, or click a building to hit it",
        (Tool::Launch, true) => "Drag to aim, or tap a building to hit it",
        (Tool::Brush(_), false) if is_map => "Click or drag to draw and erase. Space runs, and . takes one step.",
        (Tool::Brush(_), false) => "Drag to draw, right-drag to clear, Shift-drag to pan. Esc ends.",
        (Tool::Brush(_), true) => "One finger draws; two pan and zoom.",
        (Tool::Pattern(_), false) => "Click to place. T turns, X flips, Esc cancels.",
        (Tool::Pattern(_), true) => "Slide it into place, and let go.",
        (Tool::Select(None), false) => "Drag to select, Shift-drag to pan. Esc ends.",
        (Tool::Select(_), false) => "Drag it to move it. T turns, X flips, Delete clears. Esc ends.",
        (Tool::Select(Some(_)), true) => "Drag it to move it, or tap to let it go.",
        (Tool::Select(_), true) => "One finger selects; two pan and zoom.",
        (Tool::Camera, _) => return None,
    };
    Some(words.into())
}

pub(super) fn show(overlay: &mut Overlay) {
    banner(overlay);
    let (session, layout) = (overlay.session, &overlay.layout);
    let mut within = Rect::from_x_y_ranges(
        layout.free(false, true).shrink(12.0).x_range(),
        layout.stage.top()..=layout.screen.bottom(),
    );
    if within.width() < 260.0 {
        within = layout.screen.shrink(12.0).with_min_y(within.top());
    }
    if session.messages.shows_hint() && layout.menu.is_some_and(|menu| menu.left() < 394.0) {
        within.min.y += 80.0;
    }
    let sign = (*session.pointer.tool() == Tool::Launch).then_some((icons::PAPER_PLANE_TILT, MARK));
    let notices = session.notices().map(|notice| match notice {
        Notice::Info(words) => (text::printable(words), None),
        Notice::Error(words) => (text::printable(words), Some((icons::X, BLOCKED))),
    });
    let lines: Vec<_> = advice(session).map(|advice| (advice, sign)).into_iter().chain(notices).collect();
    overlay.notice_board(&mut |form| {
        form.ui.ctx().accesskit_node_builder(form.ui.unique_id(), |node| node.set_live(Live::Polite));
        let mut top = within.center_top();
        for (words, icon) in &lines {
            top.y = pill(form, (top, Align2::CENTER_TOP), within, *icon, words).bottom() + 8.0;
        }
    });
}

/// Says that nothing more will happen by itself, and offers what would change that.
fn banner(overlay: &mut Overlay) {
    let (session, status, layout) = (overlay.session, overlay.session.status(), &overlay.layout);
    let is_idle = layout.dock.is_some() && layout.panels.is_empty() && *session.pointer.tool() == Tool::Camera;
    let has_settled = (status.settled || status.repeat.is_some())
        && !status.setup.is_pattern()
        && !status.snapshot.plan.skyline.is_frozen;
    let (words, offer, action) = match status.zone_count.population {
        _ if !is_idle
            || session.is_banner_dismissed
            || session.client.is_loading()
            || session.settings().newcomer_interval().is_some() =>
        {
            return;
        }
        0 => ("Nothing lives here.", "Launch something", Action::Toggle(Panel::Launch)),
        _ if !has_settled => return,
        _ if status.snapshot.plan.grid.bounds().is_some() => {
            ("The city has settled.", "Send newcomers", Action::SetNewcomers(true))
        }
        _ => ("The city has settled.", "Launch something", Action::Toggle(Panel::Launch)),
    };
    let size = vec2(layout.stage.width().min(380.0), THUMB + 12.0);
    let place = Align2::CENTER_BOTTOM.align_size_within_rect(size, layout.stage);
    overlay.bar("Banner", place, 18, &mut |form| {
        let mut row = place.shrink(6.0).with_min_x(place.left() + 16.0);
        let close = take_right(&mut row, THUMB);
        row.max.x += 6.0;
        form.act(take_right(&mut row, 144.0), Button::new(offer).tone(Tone::Main), action.clone());
        form.act(close, Button::sign(icons::X, "Dismiss").tone(Tone::Bare).round(), Action::DismissBanner);
        form.words(row.with_max_x(row.right() + 6.0), Align2::LEFT_CENTER, words, UiFont::Bold(14.0), form.theme.text);
    });
}
