//! The generation and the population, over a curve of that which can be dragged along.

use egui::{Align2, Mesh, Pos2, Rect, Sense, Shape, Stroke, pos2, vec2};

use super::{
    form::{Button, Form, Tone},
    inputs::SliderRange,
    theme::UiFont,
};
use crate::{
    app::{action::Action, session::state::Session},
    sim::Status,
    text::grouped,
};

/// Edits that are nearer than so many points share one mark.
const EDIT_SPACING: f32 = 3.0;

pub(super) fn show(form: &mut Form, place: Rect, session: &Session) {
    let (status, theme) = (session.status(), form.theme);
    let (generation, first) = (status.snapshot.generation(), status.setup.first_generation());
    let (mut line, words) = (place.with_max_y(place.top() + 20.0), format!("Generation {}", grouped(generation)));
    let label = form.paint_words(line, Align2::LEFT_CENTER, &words, UiFont::Bold(14.0), theme.text);
    if form.is_touch {
        form.describe(label, &words);
    } else {
        let (response, _) = form.tile(label.expand2(vec2(6.0, 2.0)), Button::new(&words).tone(Tone::Bare));
        form.bind(response, "Go to a generation", Action::AskWhereTo(true));
    }
    line.min.x = label.right() + 8.0;
    let settled = if status.settled && status.zone_count.population > 0 { "Settled · " } else { "" };
    let alive = format!("{settled}{} alive", grouped(status.zone_count.population));
    if form.width_of(&alive, UiFont::Medium(12.0)) <= line.width() {
        form.words(line, Align2::RIGHT_CENTER, &alive, UiFont::Medium(12.0), theme.weak);
    }

    let chart = place.with_min_y(line.bottom() + 3.0);
    let (span, length) = (chart.with_max_x(chart.right() - 7.0).x_range(), status.furthest.saturating_sub(first));
    let across = |generation: u64| {
        egui::lerp(span, (generation.saturating_sub(first) as f64 / length.max(1) as f64).min(1.0) as f32)
    };
    let knob = curve(form, chart, status, &across);
    marks(form, chart, session, &across);
    form.painter().circle(knob, 7.0, theme.main, Stroke::new(2.0, theme.panel));

    let response = form.sense(if form.is_touch { place } else { chart }, 4.0, Sense::click_and_drag());
    let scale = SliderRange {
        value: generation as f64,
        range: first as f64..=(first + length) as f64,
        step: (length / 50).max(1) as f64,
    };
    let share = response.interact_pointer_pos().map(|pointer| f64::from(egui::remap_clamp(pointer.x, span, 0.0..=1.0)));
    let pointed = share.map(|share| first + ((share * length as f64).round() as u64).min(length));
    let wanted = form.adjust(&response, "Timeline", &scale).map(|wanted| wanted as u64).or(pointed);
    form.actions.extend(wanted.filter(|wanted| *wanted != generation).map(Action::GoTo));
}

/// Returns the point of it that is the present.
fn curve(form: &Form, chart: Rect, status: &Status, across: &dyn Fn(u64) -> f32) -> Pos2 {
    let (now, points) = ((status.snapshot.generation(), status.zone_count.population), status.chart.points());
    let (past, rest) = points.split_at(points.partition_point(|point| point.0 < now.0));
    let future = rest.iter().filter(|point| point.0 > now.0 && point.0 <= status.furthest);
    let highest = points.iter().map(|point| point.1).fold(now.1, u64::max).max(1) as f32;
    // A soup's first fall would flatten all the rest.
    let on_screen = |(generation, population): &(u64, u64)| {
        pos2(across(*generation), chart.bottom() - 1.0 - (chart.height() - 3.0) * (*population as f32 / highest).sqrt())
    };
    form.painter().hline(chart.x_range(), chart.bottom() - 0.5, Stroke::new(1.0, form.theme.line));
    let halves: [(Vec<_>, _); 2] = [
        ([&now].into_iter().chain(future).map(on_screen).collect(), form.theme.weak.gamma_multiply(0.7)),
        (past.iter().chain([&now]).map(on_screen).collect(), form.theme.main),
    ];
    for (mut line, colour) in halves {
        line.dedup_by(|later, kept| later.x - kept.x < 1.5);
        let mut fill = Mesh::default();
        for corner in line.iter().flat_map(|top| [*top, pos2(top.x, chart.bottom())]) {
            fill.colored_vertex(corner, colour.gamma_multiply(0.18));
        }
        (2..2 * line.len() as u32).for_each(|corner| fill.add_triangle(corner - 2, corner - 1, corner));
        form.painter().add(fill);
        form.painter().line(line, (1.5, colour));
    }
    on_screen(&now)
}

/// A tick for each edit, and a diamond for each keyframe.
fn marks(form: &Form, chart: Rect, session: &Session, across: &dyn Fn(u64) -> f32) {
    let (mut entries, shot, colour) = (session.status().journal.entries(), session.client.shot(), form.theme.ink);
    while let Some(entry) = entries.first() {
        let x = across(entry.generation);
        form.painter().vline(x, chart.bottom() - 9.0..=chart.bottom(), Stroke::new(2.0, colour));
        entries = &entries[entries.partition_point(|entry| across(entry.generation) < x + EDIT_SPACING)..];
    }
    let generations = shot.keyframes.0.iter().filter_map(|keyframe| Some(shot.start + keyframe.generations?));
    for generation in generations.filter(|generation| *generation <= session.status().furthest) {
        form.painter().add(diamond(pos2(across(generation), chart.top() + 3.0), 4.5, colour));
    }
}

pub(super) fn diamond(middle: Pos2, reach: f32, colour: egui::Color32) -> Shape {
    let corners = [vec2(0.0, -reach), vec2(reach, 0.0), vec2(0.0, reach), vec2(-reach, 0.0)];
    Shape::convex_polygon(corners.map(|corner| middle + corner).into(), colour, Stroke::NONE)
}
