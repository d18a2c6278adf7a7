//! The Workbench: tools, patterns, time and the rule, and the other sections beside or after them.

use std::sync::LazyLock;

use egui::{Align2, Rect, Stroke};

use super::{
    files::Files,
    form::{Button, Form, THUMB, Tone, columns, take_left, take_right, titled},
    icons,
    inputs::{Draft, SliderRange, builtin_patterns, named_rules},
    overlay::{Overlay, title},
    readout,
    shot::ShotStrip,
    theme::UiFont,
    view_options,
};
use crate::{
    app::{
        action::Action,
        launcher::cells_of,
        options::{SPEEDS, speed_at, speed_notch},
        panels::Panel,
        session::state::Session,
        tool::Tool,
    },
    journal::Brush,
    life::RuleSpec,
    objects::CellGroup,
    pattern::BUILTIN_PATTERNS,
    settings::{Speed, generations},
    text::grouped,
};

/// A selection of more cells is not counted in every frame.
const MOST_COUNTED: usize = 9999;

const PATTERNS: [&str; 4] = ["glider", "blinker", "pulsar", "acorn"];
static DIAGRAMS: LazyLock<[CellGroup; 4]> = LazyLock::new(|| PATTERNS.map(cells_of));

#[derive(Default)]
pub(super) struct Workbench {
    generation: String,
    rule: Draft,
    files: Files,
    pub shot: ShotStrip,
}

impl Workbench {
    pub fn show(&mut self, overlay: &mut Overlay) {
        let (session, strip) = (overlay.session, overlay.layout.strip);
        overlay.panel(Panel::Workbench, (32.0, &mut head), &mut |form| {
            form.make_dense();
            let (span, top) = (form.span, form.top - 2.0);
            let has_two_columns = span.span() > 500.0 && !form.is_touch || span.span() > 580.0;
            form.top = top;
            if has_two_columns {
                form.span.max = span.center() - 16.0;
            }
            tools(form, session);
            form.divider();
            selection(form, session);
            form.divider();
            patterns(form);
            form.divider();
            self.time(form, session);
            form.divider();
            self.rule(form, session);
            form.divider();
            readout::show(form, session);
            let end = form.top;
            if has_two_columns {
                (form.span.min, form.span.max, form.top) = (span.center() + 16.0, span.max, top);
            } else {
                form.divider();
            }
            view_options::view(form, session);
            form.divider();
            view_options::graphics(form, session);
            form.divider();
            self.files.show(form, session);
            if strip.is_none() {
                form.divider();
                self.shot.show(form, session);
            }
            form.top = form.top.max(end);
            if has_two_columns {
                form.painter().vline(span.center(), top..=form.top - form.gap, Stroke::new(1.0, form.theme.line));
            }
        });
        if let Some(room) = strip {
            overlay.strip("Shot", room, &mut |form| {
                form.make_dense();
                form.span = form.span.shrink(8.0);
                self.shot.show(form, session);
            });
        }
    }

    fn time(&mut self, form: &mut Form, session: &Session) {
        form.heading("Time", "");
        form.action_row(&[
            (Button::new("Back").icon(icons::SKIP_BACK), Action::Step(-1)),
            (Button::new("Step").icon(icons::SKIP_FORWARD), Action::Step(1)),
            (Button::new("Restart").icon(icons::ARROW_COUNTER_CLOCKWISE), Action::Restart),
        ]);
        let mut row = form.labelled_row("Go to", 54.0);
        let button = take_right(&mut row, THUMB);
        let field = form.field(row, "Go to", &mut self.generation, "5000, 1e9 or 2^30");
        if form.button(button, Button::new("Go")).clicked() || form.is_entered(&field) {
            let wanted = generations(self.generation.trim());
            form.actions.push(wanted.map_or_else(|cause| Action::Complain(format!("Go to: {cause}")), Action::GoTo));
        }
        let (row, settings) = (form.labelled_row("Speed", 54.0), session.settings());
        let words = match settings.speed() {
            Speed::PerSecond(speed @ 1000.0..) => format!("{}k/s", (speed / 100.0).round() / 10.0),
            Speed::PerSecond(speed) => format!("{}/s", (speed * 100.0).round() / 100.0),
            Speed::Max => "max".into(),
        };
        let scale = SliderRange { value: speed_notch(settings) as f64, range: 0.0..=SPEEDS.len() as f64, step: 1.0 };
        let notch = form.slider(row, "Speed", scale, &words);
        form.actions.extend(notch.map(|notch| Action::Set("speed", speed_at(notch as usize))));
    }

    fn rule(&mut self, form: &mut Form, session: &Session) {
        let spelling = session.settings().rule().to_string();
        let name = session.settings().rule().name().unwrap_or("unnamed");
        form.heading("Rule", "carries on from these cells");
        let mut row = form.control_row();
        let list = take_left(&mut row, 0.5 * form.span.span());
        let picked = form.picker(list, "Named rule", name, &named_rules).map(String::from);
        if let Some(wanted) = picked.or(form.draft(row, "Rule", &mut self.rule, &spelling)) {
            let rule = match wanted.parse::<RuleSpec>() {
                Ok(RuleSpec { grid: Some(_), .. }) => {
                    Err("a city keeps its grid; leave that out, or sow anew in Cities".into())
                }
                parsed => parsed.map(|spec| spec.rule).map_err(|error| error.to_string()),
            };
            form.actions.push(rule.map_or_else(
                |cause| Action::Complain(format!("The rule is still {spelling}. Rule: {cause}")),
                Action::SetRule,
            ));
        }
    }
}

fn head(form: &mut Form, mut place: Rect) {
    form.make_dense();
    let (hide, help) = match place.width() > 400.0 {
        true => (
            (Button::new("Hide controls").icon(icons::EYE_SLASH), 128.0),
            (Button::new("Help").icon(icons::QUESTION), 72.0),
        ),
        false => {
            ((Button::sign(icons::EYE_SLASH, "Hide controls"), THUMB), (Button::sign(icons::QUESTION, "Help"), THUMB))
        }
    };
    let (right, left) = (take_right(&mut place, hide.1), take_right(&mut place, help.1));
    title(form, place.with_max_x(left.left()), "Workbench", "");
    form.act(left, help.0.tone(Tone::Bare), Action::ToggleHelp);
    form.act(right, hide.0.tone(Tone::Bare), Action::HideControls);
}

fn tools(form: &mut Form, session: &Session) {
    let (tool, status) = (session.pointer.tool(), session.status());
    let brush = |name, icon, brush| {
        (Button::new(name).under(icon).chosen(*tool == Tool::Brush(brush)), Action::PickBrush(Some(brush)))
    };
    form.heading("Tools", "");
    let row = form.row(50.0);
    let mut tools = vec![
        (Button::new("Look").under(icons::HAND).chosen(*tool == Tool::Camera), Action::PickBrush(None)),
        brush("Build", icons::PENCIL_SIMPLE, Brush::Build),
        brush("Clear", icons::ERASER, Brush::Clear),
        brush("Sprawl", icons::PLANT, Brush::Sprawl),
        (Button::new("Select").under(icons::SELECTION).chosen(matches!(tool, Tool::Select(_))), Action::ToggleSelect),
    ];
    if session.settings().rule().states() > 2 {
        tools.insert(2, brush("Ruin", icons::FRAME_CORNERS, Brush::Ruin(2)));
    }
    form.acts(row, &tools);
    form.action_row(&[
        (Button::new("Undo").icon(icons::ARROW_U_UP_LEFT).enabled(status.can_undo), Action::Undo),
        (Button::new("Redo").icon(icons::ARROW_U_UP_RIGHT).enabled(status.can_redo), Action::Redo),
    ]);
}

fn selection(form: &mut Form, session: &Session) {
    let lots = session.pointer.selection();
    let remark = lots.map(|lots| {
        let cells = match session.status().snapshot.cells.places_in(lots).take(MOST_COUNTED + 1).count() {
            1 => "1 cell".into(),
            count @ ..=MOST_COUNTED => format!("{} cells", grouped(count as u64)),
            _ => "many cells".into(),
        };
        format!("{} × {} lots · {cells}", lots.width, lots.height)
    });
    form.heading("Selection", &remark.unwrap_or_default());
    let (any, turns) = (lots.is_some(), lots.is_some() || session.holds_a_pattern());
    let rows = [
        [
            ("Turn", turns, Action::Turn),
            ("Flip", turns, Action::Flip),
            ("Delete", any, Action::DeleteSelection),
            ("All", true, Action::SelectAll),
        ],
        [
            ("Cut", any, Action::Cut),
            ("Copy", true, Action::Copy),
            ("Paste", true, Action::AskToPaste),
            ("None", any, Action::ToggleSelect),
        ],
    ];
    for buttons in rows {
        for ((name, is_enabled, action), place) in buttons.into_iter().zip(columns(form.control_row(), 4, form.gap)) {
            form.act(place, Button::new(name).enabled(is_enabled), action);
        }
    }
}

fn patterns(form: &mut Form) {
    form.heading("Patterns", "");
    let mut places = columns(form.row(54.0), 5, form.gap);
    for ((name, cells), place) in PATTERNS.into_iter().zip(&*DIAGRAMS).zip(places.by_ref()) {
        let (words, inner) = (titled(name), place.shrink2(egui::vec2(2.0, 6.0)));
        let (response, ink) = form.tile(place, Button::new(&words));
        form.bind(response, name, Action::Hold(name));
        let line = form.paint_words(inner, Align2::CENTER_BOTTOM, &words, UiFont::Bold(12.0), ink);
        form.diagram(inner.with_max_y(line.top() - 1.0).shrink2(egui::vec2(4.0, 0.0)), cells, 7.0, form.theme.ink);
    }
    let words = format!("All {}", BUILTIN_PATTERNS.len());
    let all = form.button(
        places.next().expect("there are five"),
        Button::new(&words).named("All patterns").under(icons::DOTS_THREE),
    );
    let picked = form.menu(&all, &builtin_patterns);
    form.actions.extend(picked.map(Action::Hold));
}
