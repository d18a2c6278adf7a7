//! Words over the city: title, messages, help and the questions about unsaved work.

use egui::{Align2, Area, Color32, Context, FontId, Grid, LayerId, Rect, RichText, vec2};

use super::{
    rules,
    style::lettering_font,
    widgets::{ACCENT, BACKDROP, ERROR, GAP, buttons, card},
};
use crate::{
    app::{action::Action, bindings::BINDINGS, guard::Question, session::Session, tool::Tool},
    export::{Caption, CellFormat},
    settings::Effect,
    sim::Notice,
    text,
};

const QUESTION_WIDTH: f32 = 310.0;
const HELP_WIDTH: f32 = 520.0;

/// A click this soon after a question has come, and this near to where the pointer was then, is the end of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.8;
const DOUBLE_CLICK_POINTS: f32 = 24.0;

const GESTURES: [(&str, &str); 3] =
    [("One finger", "Orbit, or draw"), ("Two fingers", "Pan and zoom"), ("Tap a building", "Its age and height")];

/// `--title` and `--show caption`, at the foot of the `free` part of the window.
pub(super) fn lettering(context: &Context, session: &Session, free: Rect) {
    let painter = context.layer_painter(LayerId::background());
    let figures = session.settings().shows(Effect::Caption).then(|| Caption::figures(&session.status().snapshot));
    let mut corner = free.left_bottom() + vec2(28.0, -24.0);
    let title = session.lettered_title();
    for (words, size, opacity) in [(figures.unwrap_or_default(), 18.0, 1.0), (title.words, 40.0, title.opacity as f32)]
    {
        if words.is_empty() {
            continue;
        }
        // As small as it must be to fit, down to half size; then it wraps.
        let lay_out =
            |size, width| painter.layout(words.clone(), lettering_font(context, size), Color32::PLACEHOLDER, width);
        let room = (free.width() - 56.0).max(40.0);
        let lines = lay_out((size * (room / lay_out(size, f32::INFINITY).size().x).clamp(0.5, 1.0)).floor(), room);
        let letter = |corner, colour: Color32| {
            let place = Align2::LEFT_BOTTOM.anchor_size(corner, lines.size());
            painter.galley(place.min, lines.clone(), colour.gamma_multiply(opacity));
            place
        };
        letter(corner + vec2(1.0, 1.5), Color32::from_black_alpha(200));
        corner.y -= letter(corner, Color32::WHITE).height();
    }
}

pub(super) fn messages(context: &Context, session: &Session, free: Rect) {
    let is_map = session.settings().shows_map();
    let advice = match (session.hand().tool(), session.viewport().is_touch) {
        (_, is_touch) if session.link().is_loading() && !session.is_unattended() => {
            Some(if is_touch { "Making the city…" } else { "Making the city… Esc cancels." })
        }
        (Tool::Brush(_), false) if is_map => Some("Click or drag to draw and erase. Space runs, and . takes one step."),
        (Tool::Brush(_), false) => Some("Drag to draw, right-drag to clear, Shift-drag to pan. Esc ends."),
        (Tool::Brush(_), true) => Some("One finger draws; two pan and zoom."),
        (Tool::Pattern(_), false) => Some("Click to place. T turns, X flips, Esc cancels."),
        (Tool::Pattern(_), true) => Some("Slide it into place, and let go."),
        (Tool::Select(None), false) => Some("Drag to select, Shift-drag to pan. Esc ends."),
        (Tool::Select(_), false) => Some("Drag it to move it. T turns, X flips, Delete clears. Esc ends."),
        (Tool::Select(Some(_)), true) => Some("Drag it to move it, or tap to let it go."),
        (Tool::Select(_), true) => Some("One finger selects; two pan and zoom."),
        (Tool::Camera, _) if !session.messages().shows_hint() => None,
        (Tool::Camera, false) if is_map => Some("Drag to pan, scroll to zoom. Press H for help."),
        (Tool::Camera, true) if is_map => Some("One finger pans; two zoom."),
        (Tool::Camera, false) => Some("Drag to orbit, scroll to zoom. Press H for help."),
        (Tool::Camera, true) => Some("One finger orbits; two pan and zoom."),
    };
    let notices = session.messages().notices().map(|notice| match notice {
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
    if !session.shows_help() {
        return;
    }
    let ctrl = if context.os().is_mac() { "Cmd" } else { "Ctrl" };
    let room = context.content_rect().size() - vec2(4.0 * GAP, 4.0 * GAP);
    Area::new(egui::Id::unique("help")).order(egui::Order::Foreground).anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(
        context,
        |ui| {
            card().fill(BACKDROP.to_opaque()).show(ui, |ui| {
                ui.set_max_size(vec2(room.x.min(HELP_WIDTH), room.y));
                egui::ScrollArea::vertical().max_height(room.y).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.heading("How it works");
                        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                            buttons(ui, actions, [("Close", Action::ToggleHelp)])
                        });
                    });
                    rules::paragraphs(session.settings()).into_iter().for_each(|words| drop(ui.label(words)));
                    ui.separator();
                    let keys = BINDINGS.iter().filter(|binding| binding.works_in(session.viewport().shell));
                    let rows: Vec<_> = match session.viewport().is_touch {
                        true => GESTURES.to_vec(),
                        false => keys.map(|binding| (binding.input, binding.meaning)).collect(),
                    };
                    let most = if room.x < HELP_WIDTH { (room.x - 28.0) / 2.0 } else { f32::INFINITY };
                    Grid::new("keys").spacing([18.0, 2.0]).max_col_width(most).show(ui, |ui| {
                        for (input, meaning) in rows {
                            ui.label(RichText::new(input.replace("Ctrl", ctrl)).color(ACCENT));
                            ui.label(meaning);
                            ui.end_row();
                        }
                    });
                });
            })
        },
    );
}

pub(super) fn question(context: &Context, session: &Session, actions: &mut Vec<Action>) {
    let (heading, words, answers) = match session.guard().question() {
        None => return,
        Some(Question::Unsaved) => (
            "Your drawing is not saved",
            if session.viewport().is_touch {
                "This would replace it."
            } else {
                "The same key again discards it; Esc keeps it."
            }
            .into(),
            [
                ("Save first…", Action::AskToSave(CellFormat::City)),
                ("Discard it", Action::Discard),
                ("Keep it", Action::Cancel),
            ],
        ),
        Some(Question::UnsavedShot) => (
            "Your keyframes are not saved",
            "This would discard them.".into(),
            [("Save them first", Action::SaveShot), ("Discard them", Action::Discard), ("Keep them", Action::Cancel)],
        ),
        Some(Question::Picture(file)) => (
            "What is this picture?",
            format!(
                "What is drawn in {} can be cells, or its pixels can give the height of the land.",
                text::excerpt(&file.name)
            ),
            [
                ("Cells", Action::OpenPicture(file.clone())),
                ("A heightmap", Action::OpenHeightmap(file.clone())),
                ("Cancel", Action::Cancel),
            ],
        ),
        Some(Question::Lossy(losses)) => (
            "This save would lose something",
            format!("Nothing is saved yet: {losses}."),
            [
                ("Save a .city instead", Action::SaveAsCity),
                ("Save it anyway", Action::SaveAnyway),
                ("Cancel", Action::Cancel),
            ],
        ),
    };
    let area = Area::new(egui::Id::unique(heading)).anchor(Align2::CENTER_CENTER, [0.0, 0.0]);
    ask(context, area, heading, &words, answers, actions);
}

/// It waits at the foot of the `free` part of the window, and holds nothing up.
pub(super) fn rescue_offer(context: &Context, session: &Session, free: Rect, actions: &mut Vec<Action>) {
    let Some(copy) = session.guard().rescued() else { return };
    let answers = [
        ("Open it", Action::OpenRescued(copy.clone())),
        ("Not now", Action::LeaveRescued),
        ("Delete it", Action::DeleteRescued(copy.name.clone())),
    ];
    let area = Area::new(egui::Id::unique("rescue")).anchor(Align2::CENTER_BOTTOM, [free.left() / 2.0, -2.0 * GAP]);
    ask(
        context,
        area,
        "Your work was rescued",
        "lifecity ended before a drawing or a shot was saved.",
        answers,
        actions,
    );
}

fn ask(
    context: &Context,
    area: Area,
    heading: &str,
    words: &str,
    answers: [(&str, Action); 3],
    actions: &mut Vec<Action>,
) {
    let mut answered = Vec::new();
    area.order(egui::Order::Foreground).show(context, |ui| {
        card().inner_margin(18).show(ui, |ui| {
            ui.set_width(QUESTION_WIDTH.min(context.content_rect().width() - 5.0 * GAP).max(40.0));
            ui.heading(heading);
            ui.weak(words);
            ui.add_space(6.0);
            ui.horizontal_wrapped(|ui| buttons(ui, &mut answered, answers));
        })
    });
    if !ends_a_double_click(context, egui::Id::unique(("asked", heading))) {
        actions.append(&mut answered);
    }
}

/// Call it in every frame that shows the question `id`.
fn ends_a_double_click(context: &Context, id: egui::Id) -> bool {
    #[derive(Clone, Copy)]
    struct Asked {
        last_frame: u64,
        seconds: f64,
        pointer: Option<egui::Pos2>,
    }
    let (frame, (seconds, pointer, is_click)) = (
        context.cumulative_frame_nr(),
        context.input(|input| (input.time, input.pointer.interact_pos(), input.pointer.any_click())),
    );
    let known = context.data(|data| data.get_temp::<Asked>(id)).filter(|asked| asked.last_frame + 1 >= frame);
    let asked = known.unwrap_or(Asked { last_frame: frame, seconds, pointer });
    context.data_mut(|data| data.insert_temp(id, Asked { last_frame: frame, ..asked }));
    let is_soon = seconds < asked.seconds + DOUBLE_CLICK_SECONDS;
    is_click && is_soon && asked.pointer.zip(pointer).is_none_or(|(then, now)| then.distance(now) < DOUBLE_CLICK_POINTS)
}
