//! The title over the city, the help, and the questions about unsaved work.

use egui::{Align, Align2, Color32, Context, Rect, vec2};

use super::{
    form::{Button, Form, THUMB, Tone, columns},
    icons,
    overlay::{Overlay, title},
    rules,
    theme::UiFont,
};
use crate::{
    app::{action::Action, bindings::BINDINGS, guard::Question, launcher::Craft},
    export::{Caption, CellFormat},
    life::Rule,
    settings::Effect,
    text,
};

const QUESTION_WIDTH: f32 = 440.0;
const HELP_WIDTH: f32 = 680.0;

/// A click this soon after a question has come, and this near to where the pointer was then, is the end of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.8;
const DOUBLE_CLICK_POINTS: f32 = 24.0;

const GESTURES: [(&str, &str); 3] =
    [("One finger", "Orbit, or draw"), ("Two fingers", "Pan and zoom"), ("Tap a building", "Its card")];

/// `--title` and `--show caption`, at the foot of what the controls leave.
pub(super) fn lettering(overlay: &Overlay) {
    let (session, painter, free) = (overlay.session, overlay.painter(), overlay.layout.free(true, true));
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
            |size, width| painter.layout(words.clone(), UiFont::Lettering(size).id(), Color32::PLACEHOLDER, width);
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

pub(super) fn help(overlay: &mut Overlay) {
    let session = overlay.session;
    if !session.shows_help {
        return;
    }
    let ctrl = if overlay.context.os().is_mac() { "Cmd" } else { "Ctrl" };
    let mut head = |form: &mut Form, mut place: Rect| {
        form.act(form.take_corner(&mut place), Button::sign(icons::X, "Close Help").round(), Action::ToggleHelp);
        title(form, place, "How it works", "");
    };
    let height = if overlay.is_touch() { THUMB } else { 32.0 };
    overlay.dim();
    overlay.dialog("Help", HELP_WIDTH, Align::Center, (height, &mut head), &mut |form| {
        rules::paragraphs(session.settings())
            .iter()
            .for_each(|words| form.paragraph(words, 14.0, form.theme.text, None));
        if session.settings().rule() == Rule::LIFE {
            glider(form);
        }
        form.divider();
        let keys = BINDINGS.iter().filter(|binding| binding.works_in(session.viewport().shell));
        let rows: Vec<_> = if form.is_touch {
            GESTURES.to_vec()
        } else {
            keys.map(|binding| (binding.input, binding.meaning)).collect()
        };
        let (span, split) = (form.span, form.span.min + 0.38 * form.span.span());
        form.gap = 2.0;
        for (input, meaning) in rows {
            let top = form.top;
            (form.span.min, form.span.max) = (span.min, split - 8.0);
            form.paragraph(&input.replace("Ctrl", ctrl), 13.0, form.theme.main, None);
            let end = std::mem::replace(&mut form.top, top);
            (form.span.min, form.span.max) = (split, span.max);
            form.paragraph(meaning, 13.0, form.theme.text, None);
            form.top = form.top.max(end);
        }
    });
}

/// One period of it, on a board that shows it moving.
fn glider(form: &mut Form) {
    const LOTS: i64 = 4;
    let (row, first) = (form.row(52.0), Craft::Glider.cells().clone().moved((1, 1)));
    let row = row.with_max_x(row.left() + row.width().min(340.0));
    for (cells, place) in first.generations(Rule::LIFE).zip(columns(row, 5, 8.0)) {
        let side = (place.size().min_elem() / LOTS as f32).floor();
        for (x, y) in (0..LOTS).flat_map(|y| (0..LOTS).map(move |x| (x, y))) {
            let square = Rect::from_min_size(place.min + vec2(x as f32, y as f32) * side, vec2(side - 2.0, side - 2.0));
            form.painter().rect_filled(square, 2.0, if cells.has((x, y)) { form.theme.ink } else { form.theme.button });
        }
    }
    form.paragraph("By those rules alone, a glider moves one lot in four generations.", 13.0, form.theme.weak, None);
}

pub(super) fn question(overlay: &mut Overlay) {
    let session = overlay.session;
    let (heading, words, answers) = match session.guard.question() {
        None => return,
        Some(Question::Unsaved) => (
            "Your changes are not saved",
            if session.viewport().is_touch {
                "This would replace the city that you have changed."
            } else {
                "This would replace the city that you have changed. The same key again discards them; Esc keeps them."
            }
            .into(),
            [
                ("Save first…", Action::AskToSave(CellFormat::City)),
                ("Discard them", Action::Discard),
                ("Keep them", Action::Cancel),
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
    overlay.dim();
    ask(overlay, Align::Center, heading, &words, answers);
}

/// It waits above the dock, and holds nothing up.
pub(super) fn rescue_offer(overlay: &mut Overlay) {
    let Some(copy) = overlay.session.guard.rescued() else { return };
    let answers = [
        ("Open it", Action::OpenRescued(copy.clone())),
        ("Not now", Action::LeaveRescued),
        ("Delete it", Action::DeleteRescued(copy.name.clone())),
    ];
    ask(overlay, Align::Max, "Your work was rescued", "lifecity ended before a drawing or a shot was saved.", answers);
}

/// The first answer is the one that is put forward.
fn ask(overlay: &mut Overlay, keeps_to: Align, heading: &str, words: &str, answers: [(&str, Action); 3]) {
    let earlier = overlay.actions.len();
    let mut buttons = answers.map(|(words, action)| (Button::new(words), action));
    buttons[0].0 = buttons[0].0.tone(Tone::Main);
    let mut head = |form: &mut Form, place: Rect| {
        _ = form.words(place, Align2::LEFT_CENTER, heading, UiFont::Bold(19.0), form.theme.text)
    };
    overlay.dialog(heading, QUESTION_WIDTH, keeps_to, (24.0, &mut head), &mut |form| {
        form.top -= 4.0;
        form.paragraph(words, 14.0, form.theme.weak, None);
        form.top += 6.0;
        form.action_row(&buttons);
    });
    if ends_a_double_click(overlay.context, egui::Id::unique(("asked", heading))) {
        overlay.actions.truncate(earlier);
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
