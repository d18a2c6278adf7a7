//! Words over the city: title, messages, help and the question about unsaved drawing.

use egui::{Align2, Area, Color32, Context, FontId, Grid, LayerId, Rect, RichText, vec2};

use super::{ACCENT, GAP, buttons, card};
use crate::{
    export::Caption,
    settings::Effect,
    sim::Notice,
    text,
    window::{action::Action, bindings::BINDINGS, drawing::Tool, session::Session},
};

const ERROR: Color32 = Color32::from_rgb(255, 140, 125);

const ABOUT: &str = "Each building is a live cell in Conway's Game of Life. One with two or three neighbours survives and grows; \
    any other falls. An empty lot with exactly three neighbours gets a new house.";

/// `--title` and `--show caption`, at the foot of the `free` part of the window.
pub(super) fn lettering(context: &Context, session: &Session, free: Rect) {
    let painter = context.layer_painter(LayerId::background());
    let figures = session.settings.shows(Effect::Caption).then(|| Caption::figures(&session.status.snapshot));
    let mut corner = free.left_bottom() + vec2(28.0, -24.0);
    for (words, size) in [(figures, 18.0), (session.settings.title.clone(), 40.0)] {
        let Some(words) = words else { continue };
        let letter =
            |corner, colour| painter.text(corner, Align2::LEFT_BOTTOM, &words, FontId::proportional(size), colour);
        letter(corner + vec2(1.0, 1.5), Color32::from_black_alpha(200));
        corner.y -= letter(corner, Color32::WHITE).height();
    }
}

pub(super) fn messages(context: &Context, session: &Session, free: Rect) {
    let advice = match session.tool {
        _ if session.loading.is_some() && session.screensaver.is_none() => Some("Making the city… Esc cancels."),
        Tool::Brush(_) => Some("Drag to draw, right-drag to clear, Shift-drag to pan. Esc ends."),
        Tool::Stamp(_) => Some("Click to place. T turns, X flips, Esc cancels."),
        Tool::Camera => session.shows_hint.then_some("Drag to orbit, scroll to zoom. Press H for help."),
    };
    let notices = session.messages.iter().map(|(notice, _)| match notice {
        Notice::Info(words) => (text::printable(words), Color32::WHITE),
        Notice::Error(words) => (text::printable(words), ERROR),
    });
    let painter = context.layer_painter(LayerId::background());
    let mut top = free.center_top() + vec2(0.0, 2.0 * GAP);
    for (words, colour) in advice.map(|advice| (advice.into(), Color32::WHITE)).into_iter().chain(notices) {
        let lines =
            painter.layout(words, FontId::proportional(14.0), colour, (free.width() - 5.0 * GAP).clamp(80.0, 560.0));
        let place = Align2::CENTER_TOP.anchor_size(top, lines.size());
        painter.add(card().paint(place));
        painter.galley(place.min, lines, colour);
        top.y += place.height() + 2.5 * GAP;
    }
}

pub(super) fn help(context: &Context, session: &Session, actions: &mut Vec<Action>) {
    if !session.shows_help {
        return;
    }
    let room = context.content_rect().size() - vec2(4.0 * GAP, 4.0 * GAP);
    Area::new(egui::Id::unique("help")).order(egui::Order::Foreground).anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(
        context,
        |ui| {
            card().fill(super::BACKDROP.to_opaque()).show(ui, |ui| {
                ui.set_max_size(vec2(room.x.min(470.0), room.y));
                egui::ScrollArea::vertical().max_height(room.y).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.heading("How it works");
                        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                            buttons(ui, actions, [("Close", Action::ToggleHelp)])
                        });
                    });
                    ui.label(ABOUT);
                    ui.separator();
                    Grid::new("keys").spacing([18.0, 2.0]).show(ui, |ui| {
                        for binding in BINDINGS {
                            ui.label(
                                RichText::new(
                                    binding
                                        .input
                                        .replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" }),
                                )
                                .color(ACCENT),
                            );
                            ui.label(binding.meaning);
                            ui.end_row();
                        }
                    });
                });
            })
        },
    );
}

pub(super) fn confirmation(context: &Context, session: &Session, actions: &mut Vec<Action>) {
    if session.unconfirmed.is_some() {
        Area::new(egui::Id::unique("unsaved"))
            .order(egui::Order::Foreground)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .show(context, |ui| {
                card().inner_margin(18).show(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    ui.heading("Your drawing is not saved");
                    ui.weak("The same key again discards it; Esc keeps it.");
                    ui.add_space(6.0);
                    ui.horizontal(|ui| {
                        buttons(
                            ui,
                            actions,
                            [
                                ("Save first…", Action::AskToSave),
                                ("Discard it", Action::Discard),
                                ("Keep it", Action::Cancel),
                            ],
                        )
                    });
                })
            });
    }
}
