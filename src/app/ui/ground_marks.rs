//! What is drawn on the ground: the brush's cursor, a pattern's ghost, the selection, and the facts of a lot.

use egui::{Align2, Color32, CursorIcon, Shape, Stroke, vec2};
use glam::DVec2;

use super::{
    overlay::{Overlay, pill},
    theme::{BLOCKED, HINT, MARK},
};
use crate::{app::tool::Tool, city::Prospect, life::Rect, settings::Effect, text::grouped};

/// A larger ghost is thinned to about this many lots.
const MAX_GHOST_LOTS: usize = 4000;

/// A tool shows the cells within so many lots of the pointer, where roofs hide them.
const REVEALED: i64 = 9;

/// While the city runs, a pointer that has rested for so many seconds no longer asks what is under it.
const POINTING_SECONDS: f32 = 1.5;

const TRUE_CELL: Color32 = Color32::from_rgba_premultiplied(225, 225, 225, 225);

/// Unless the city `has_pointer`, only the selection.
pub(super) fn show(overlay: &mut Overlay, has_pointer: bool) {
    let (session, context) = (overlay.session, overlay.context);
    selection(overlay);
    let tool = session.pointer.tool();
    if !has_pointer || *tool == Tool::Launch {
        return;
    }
    if matches!(tool, Tool::Camera | Tool::Brush(_)) && !session.is_dragging() {
        facts(overlay);
    }
    let Some(lot @ (x, y)) = (*tool != Tool::Camera).then(|| session.lot_under_pointer()).flatten() else { return };
    true_cells(overlay, Rect::new(x, y, 1, 1).grown(REVEALED));
    context.set_cursor_icon(CursorIcon::Crosshair);
    match tool {
        // A filled square could pass for a cell.
        Tool::Brush(_) if session.settings().shows_map() => outline(overlay, Rect::new(x, y, 1, 1)),
        Tool::Brush(_) => ghost(overlay, &mut [lot].into_iter()),
        Tool::Select(Some(lots)) if lots.contains(x, y) => context.set_cursor_icon(CursorIcon::Move),
        Tool::Pattern(pattern) => ghost(
            overlay,
            &mut pattern.at(lot).step_by(pattern.at(lot).len().div_ceil(MAX_GHOST_LOTS)).map(|(x, y, _)| (x, y)),
        ),
        _ => {}
    }
}

fn selection(overlay: &Overlay) {
    let session = overlay.session;
    let Some(lots) = session.pointer.selection() else { return };
    let carried = session.pointer.carried_to(&session.client).unwrap_or(lots);
    true_cells(overlay, lots);
    if carried != lots {
        let cells = session.status().snapshot.cells.places_in(lots).take(MAX_GHOST_LOTS);
        ghost(overlay, &mut cells.map(|(x, y)| (x + carried.x - lots.x, y + carried.y - lots.y)));
    }
    outline(overlay, carried);
}

fn outline(overlay: &Overlay, lots: Rect) {
    /// Each side is drawn in so many pieces, to follow the ground and to pass behind the camera.
    const PIECES: u32 = 48;
    let corners = [(lots.x, lots.y), (lots.right(), lots.y), (lots.right(), lots.bottom()), (lots.x, lots.bottom())]
        .map(|(x, y)| DVec2::new(x as f64, y as f64));
    let point = |piece: u32| {
        let [from, to] = [0, 1].map(|next| corners[(piece / PIECES + next) as usize % 4]);
        overlay.on_ground(from.lerp(to, f64::from(piece % PIECES) / f64::from(PIECES)))
    };
    let points: Vec<_> = (0..=4 * PIECES).map(point).collect();
    for stroke in [Stroke::new(4.0, HINT), Stroke::new(2.0, MARK)] {
        let runs = points.split(Option::is_none).map(|run| run.iter().flatten().copied().collect());
        overlay.painter().extend(runs.map(|run| Shape::line(run, stroke)));
    }
}

/// In the middle of each lot, so much of it across.
pub(super) fn squares(
    overlay: &Overlay,
    lots: &mut dyn Iterator<Item = (i64, i64)>,
    share: f64,
    fill: Color32,
    edge: Color32,
) {
    let square = |(x, y): (i64, i64)| {
        let corner = |way: [f64; 2]| overlay.on_ground(DVec2::new(x as f64, y as f64) + 0.5 + DVec2::from(way) * share);
        let corners =
            [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].into_iter().map(corner).collect::<Option<_>>()?;
        Some(Shape::convex_polygon(corners, fill, Stroke::new(1.0, edge)))
    };
    overlay.painter().extend(lots.filter_map(square));
}

/// The live cells on some lots, if roofs do not show where they are.
fn true_cells(overlay: &Overlay, lots: Rect) {
    let cells: Vec<_> = match overlay.session.buildings_leave_their_lots() {
        true => overlay.session.status().snapshot.cells.places_in(lots).take(MAX_GHOST_LOTS + 1).collect(),
        false => return,
    };
    // Some of them would mislead, and so many are too small to see.
    if cells.len() <= MAX_GHOST_LOTS {
        squares(overlay, &mut cells.into_iter(), 0.72, TRUE_CELL, HINT);
    }
}

fn ghost(overlay: &Overlay, lots: &mut dyn Iterator<Item = (i64, i64)>) {
    let plan = &overlay.session.status().snapshot.plan;
    let lots = lots.map(|(x, y)| plan.grid.resolve(x, y).unwrap_or((x, y)));
    let (open, blocked): (Vec<_>, Vec<_>) = lots.partition(|lot| plan.is_open(*lot));
    for (lots, colour) in [(open, MARK), (blocked, BLOCKED)] {
        squares(overlay, &mut lots.into_iter(), 1.0, colour.gamma_multiply(0.75), Color32::WHITE);
    }
}

/// What will become of the lot under the pointer, if the forecast is on; and that a building there can be clicked.
fn facts(overlay: &mut Overlay) {
    let (session, settings) = (overlay.session, overlay.session.settings());
    let Some(pointer) = session.pointer.position() else { return };
    let lot = session.lot_under_pointer().filter(|_| settings.shows_map() && settings.shows(Effect::Forecast));
    let prospect = lot.and_then(|lot| Prospect::at(&session.status().snapshot, settings.rule(), lot));
    let prospect = prospect.filter(|prospect| prospect.is_alive || prospect.ruin != 0 || prospect.neighbours > 0);
    let is_pointing = !session.status().is_running()
        || overlay.context.input(|input| input.pointer.time_since_last_movement() < POINTING_SECONDS);
    let is_wanted = is_pointing && settings.shows(Effect::Panel) && *session.pointer.tool() == Tool::Camera;
    let building = is_wanted.then(|| session.building_under_pointer()).flatten();
    let mut lines = Vec::new();
    if let Some((fate, reason)) =
        prospect.map(|prospect| prospect.in_words(settings.rule(), session.status().snapshot.generation()))
    {
        lines.extend([fate.to_string(), reason]);
    }
    if let Some(building) = building {
        overlay.context.set_cursor_icon(CursorIcon::PointingHand);
        let is_chosen =
            session.subject.as_ref().is_some_and(|subject| subject.line.bounds().contains(building.x, building.y));
        if !is_chosen && !session.messages.shows_hint() {
            true_cells(overlay, Rect::new(building.x, building.y, 1, 1));
            let zone = if settings.shows_map() {
                String::new()
            } else {
                format!("{} · height {:.1} · ", building.zone.name(), building.height)
            };
            lines.push(format!("{zone}age {} · x {}, y {}", grouped(building.age), building.x, building.y));
        }
    }
    if !lines.is_empty() {
        let (corner, bounds) =
            (overlay.layout.on_screen(pointer) + vec2(20.0, 24.0), overlay.layout.free(true, false).shrink(8.0));
        overlay.sign("Facts", &mut |form| _ = pill(form, (corner, Align2::LEFT_TOP), bounds, None, &lines.join("\n")));
    }
}
