//! The card of the building that was clicked.

use egui::{Align2, Pos2, Rect, Stroke, pos2, vec2};

use super::{
    form::{Button, Form, Tone, columns, take_left, titled},
    icons,
    overlay::Overlay,
    theme::{MARK, UiFont},
};
use crate::{
    app::{
        action::Action,
        field_notes,
        panels::Panel,
        session::state::Session,
        subject::{Identity, Subject},
    },
    city::Snapshot,
    life::{self, Rule},
    text::grouped,
};

/// Beyond so many lots to a side, a diagram shows no empty ones.
const LARGEST_BOARD: i64 = 17;

/// `edge` is the leftmost point of the subject's outline.
pub(super) fn show(overlay: &mut Overlay, edge: Option<Pos2>) {
    let (session, city) = (overlay.session, &overlay.session.shown().to);
    let Some(subject) = &session.subject else { return };
    let mut head = |form: &mut Form, mut place: Rect| {
        board(form, take_left(&mut place, 88.0), subject, city);
        place.min.x += 8.0;
        let (name, sort) = titles(subject, city);
        let size = [22.0, 18.0].into_iter().find(|size| form.width_of(&name, UiFont::Bold(*size)) <= place.width());
        let (upper, lower) = place.split_top_bottom_at_y(place.center().y + 4.0);
        form.words(upper, Align2::LEFT_BOTTOM, &name, UiFont::Bold(size.unwrap_or(15.0)), form.theme.text);
        let colour = if subject.is_in(city) { form.theme.weak } else { form.theme.error };
        form.words(lower.with_max_x(form.span.max), Align2::LEFT_TOP, &sort, UiFont::Medium(14.0), colour);
    };
    let place = overlay.panel(Panel::Card, (74.0, &mut head), &mut |form| {
        let note = match &subject.identity {
            Identity::Object { .. } if subject.lost_at.is_some() => {
                "It was in the way of other cells. Drag the timeline back to see it as it was.".into()
            }
            Identity::Object { apgcode, .. } => field_notes::note(apgcode, &subject.object, subject.rule == Rule::LIFE),
            Identity::Cell(..) if subject.lost_at.is_some() => {
                "It was one cell, in a quarter that is still changing.".into()
            }
            Identity::Cell(..) => "One live cell. It gets a name once it is part of a shape that lasts.".into(),
        };
        form.paragraph(&note, 14.0, form.theme.text, Some(2));
        form.divider();
        form.top -= 2.0;
        let row = form.row(36.0);
        for ((figure, remark), place) in facts(subject, session, city).into_iter().zip(columns(row, 2, 8.0)) {
            form.words(place, Align2::LEFT_TOP, &figure, UiFont::Bold(16.0), form.theme.text);
            form.words(place, Align2::LEFT_BOTTOM, &remark, UiFont::Medium(12.0), form.theme.weak);
        }
        form.top += 6.0;
        form.action_row(&buttons(subject, session, city));
        if subject.apgcode().is_some() && !subject.object.moves() && subject.rule == Rule::LIFE {
            let wreck = Button::new("Wreck it with a glider").icon(icons::PAPER_PLANE_TILT).tone(Tone::Main);
            form.action_row(&[(wreck.enabled(subject.is_in(city)), Action::Wreck)]);
        } else if subject.object.moves() {
            let ride = Button::new("Ride along").icon(icons::SAILBOAT).chosen(session.rig.is_riding());
            form.action_row(&[(ride.enabled(session.rig.is_riding() || subject.is_in(city)), Action::ToggleRide)]);
        }
    });
    if let Some(edge) = edge.filter(|edge| !overlay.layout.is_narrow && edge.x > place.right()) {
        let from = pos2(place.right(), edge.y.clamp(place.top() + 24.0, place.bottom() - 24.0));
        overlay.painter().line_segment([from, edge], Stroke::new(2.0, MARK));
    }
}

fn buttons(subject: &Subject, session: &Session, city: &Snapshot) -> Vec<(Button<'static>, Action)> {
    let next = Button::new("Next one").icon(icons::ARROW_RIGHT);
    if subject.apgcode().is_none() {
        return vec![(Button::new("Find one with a name").icon(icons::BINOCULARS).tone(Tone::Main), Action::NextOne)];
    }
    let is_following = session.rig.chase().is_some();
    let follow = Button::new("Follow")
        .icon(icons::CROSSHAIR)
        .tone(if subject.object.moves() { Tone::Main } else { Tone::Plain })
        .chosen(is_following);
    let follow = follow.enabled(is_following || subject.is_in(city));
    vec![(follow, Action::ToggleFollow), (next, Action::NextOne), (Button::new("Copy").icon(icons::COPY), Action::Copy)]
}

/// Its name, and what sort of thing it is.
fn titles(subject: &Subject, city: &Snapshot) -> (String, String) {
    let object = &subject.object;
    let kind = match object.period {
        _ if object.moves() => "Spaceship",
        1 => "Still life",
        _ => "Oscillator",
    };
    let (name, sort) = match &subject.identity {
        Identity::Object { name, .. } => (titled(name.unwrap_or(kind)), format!("{kind} · period {}", object.period)),
        Identity::Cell(building, _) => (
            "No name yet".into(),
            titled(&format!("{}{}", building.zone.name(), if building.sprawl { " sprawl" } else { " building" })),
        ),
    };
    match subject.line.time_of(city) {
        _ if subject.is_in(city) => (name, sort),
        ..0 => (name, "Not there yet".into()),
        _ if subject.apgcode().is_none() => (name, "Its cell has since died".into()),
        _ => (name, format!("Wrecked by generation {}", grouped(subject.lost_at.unwrap_or(city.generation())))),
    }
}

/// Two figures, each with a remark.
fn facts(subject: &Subject, session: &Session, city: &Snapshot) -> [(String, String); 2] {
    let since = |age: u64, generation: u64| {
        (format!("Age {}", grouped(age)), format!("since generation {}", grouped(generation.saturating_sub(age))))
    };
    let apgcode = match &subject.identity {
        Identity::Object { apgcode, .. } => apgcode,
        Identity::Cell(chosen, _) => {
            let now = city.building(chosen.x, chosen.y).filter(|_| subject.is_in(city));
            let chosen_in = city.generation().saturating_add_signed(-subject.line.time_of(city));
            let (building, generation) = now.as_ref().map_or((chosen, chosen_in), |now| (now, city.generation()));
            return [
                since(building.age, generation),
                (format!("Height {:.1}", building.height), format!("at x {}, y {}", building.x, building.y)),
            ];
        }
    };
    let (object, (east, south)) = (&subject.object, subject.object.shift);
    let first = match subject.age(city) {
        Some(age) => since(age, city.generation()),
        None if object.moves() => {
            let way = |lots: i64, back, forth| (lots != 0).then_some(if lots < 0 { back } else { forth });
            let way: Vec<_> = [way(south, "north", "south"), way(east, "west", "east")].into_iter().flatten().collect();
            let lots = east.abs().max(south.abs());
            (
                format!("Sails {}", way.join("-")),
                format!("{lots} {} in {} generations", if lots == 1 { "lot" } else { "lots" }, object.period),
            )
        }
        None => (format!("{} cells", grouped(object.cells.population())), "when it was chosen".into()),
    };
    let Some(census) = &session.census else { return [first, ("Counting…".into(), String::new())] };
    let second = match census.kind(apgcode) {
        None => ("None now".into(), "in this city".into()),
        Some(kind) if kind.count == 1 => ("The only one".into(), "in this city".into()),
        Some(kind) => {
            let rank = census.kinds.iter().filter(|other| other.count > kind.count).count() + 1;
            (format!("One of {}", grouped(kind.count)), format!("the {}commonest here", ordinal(rank)))
        }
    };
    [first, second]
}

/// With a space after it; nothing for the first.
fn ordinal(rank: usize) -> String {
    let ending = match (rank % 100, rank % 10) {
        _ if rank == 1 => return String::new(),
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{rank}{ending} ")
}

/// Its cells on their lots, with the lots that an oscillator takes in other generations tinted.
fn board(form: &Form, place: Rect, subject: &Subject, city: &Snapshot) {
    let (phases, theme) = (subject.line.phases(), form.theme);
    let (cells, lots) = match &subject.identity {
        Identity::Cell(building, around) => {
            (around, life::Rect::new(building.x, building.y, 1, 1).grown(Subject::SURROUNDINGS))
        }
        Identity::Object { .. } => (&phases[0], phases[0].bounds().grown(1)),
    };
    if lots.width.max(lots.height) > LARGEST_BOARD {
        return form.diagram(place, cells, 14.0, theme.ink);
    }
    let size = vec2(lots.width as f32, lots.height as f32);
    let side = (place.size() / size).min_elem().min(18.0).floor();
    let ink = if subject.is_in(city) { theme.ink } else { theme.weak };
    for (column, row) in (0..lots.height).flat_map(|row| (0..lots.width).map(move |column| (column, row))) {
        let lot = (lots.x + column, lots.y + row);
        let colour = match cells.has(lot) {
            true if subject.apgcode().is_none() && phases[0].has(lot) => theme.main,
            true => ink,
            false if !subject.object.moves() && phases.iter().any(|phase| phase.has(lot)) => {
                theme.button.lerp_to_gamma(ink, 0.25)
            }
            false => theme.button,
        };
        let corner = place.center() + (vec2(column as f32, row as f32) - size / 2.0) * side;
        let filled = side - if side > 8.0 { 2.0 } else { 1.0 };
        form.painter().rect_filled(Rect::from_min_size(corner, vec2(filled, filled)), (0.2 * side).floor(), colour);
    }
}
