//! What is drawn over the city: the brush's cursor, a pattern's ghost, the facts of a building, or the selection.

use egui::{Color32, Context, LayerId, Pos2, Shape, Stroke, vec2};
use glam::{DVec2, DVec3};

use super::widgets::{ACCENT, BACKDROP, card, on_screen};
use crate::{
    app::{session::Session, tool::Tool},
    city::Prospect,
    life::Rect,
    settings::Effect,
    text::grouped,
};

/// A larger ghost is thinned to about this many lots.
const MAX_GHOST_LOTS: usize = 4000;

/// A tool shows the cells within so many lots of the pointer, where roofs hide them.
const REVEALED: i64 = 9;

const TRUE_CELL: Color32 = Color32::from_rgba_premultiplied(225, 225, 225, 225);
const BLOCKED: Color32 = Color32::from_rgb(235, 70, 60);

pub(super) fn show(context: &Context, session: &Session, shows_facts: bool) {
    if matches!(session.hand().tool(), Tool::Camera | Tool::Brush(_)) && !session.is_dragging() {
        facts(context, session, shows_facts && *session.hand().tool() == Tool::Camera);
    }
    if *session.hand().tool() != Tool::Camera
        && let Some((x, y)) = session.lot_under_pointer()
    {
        true_cells(context, session, Rect::new(x, y, 1, 1).grown(REVEALED));
    }
    match (session.hand().tool(), session.lot_under_pointer()) {
        // A filled square could pass for a cell.
        (Tool::Brush(_), Some((x, y))) if session.settings().shows_map() => {
            context.set_cursor_icon(egui::CursorIcon::Crosshair);
            outline(context, session, Rect::new(x, y, 1, 1));
        }
        (Tool::Brush(_), Some(lot)) => mark(context, session, [lot].into_iter()),
        (Tool::Select(Some(lots)), Some((x, y))) if lots.contains(x, y) => {
            context.set_cursor_icon(egui::CursorIcon::Move)
        }
        (Tool::Select(_), _) => context.set_cursor_icon(egui::CursorIcon::Crosshair),
        (Tool::Pattern(pattern), Some(lot)) => {
            let lots = pattern.at(lot);
            let stride = lots.len().div_ceil(MAX_GHOST_LOTS);
            mark(context, session, lots.step_by(stride));
        }
        _ => {}
    }
}

pub(super) fn selection(context: &Context, session: &Session) {
    let Some(lots) = session.hand().selection() else { return };
    let carried = session.hand().carried_to(session.link()).unwrap_or(lots);
    true_cells(context, session, lots);
    if carried != lots {
        let cells = session.status().snapshot.cells.places_in(lots).take(MAX_GHOST_LOTS);
        mark(context, session, cells.map(|(x, y)| (x + carried.x - lots.x, y + carried.y - lots.y)));
    }
    outline(context, session, carried);
}

fn outline(context: &Context, session: &Session, lots: Rect) {
    /// Each side is drawn in so many pieces, to follow the ground and to pass behind the camera.
    const PIECES: u32 = 48;
    let (painter, camera, land) =
        (context.layer_painter(LayerId::background()), session.camera(), session.link().land());
    let corners = [(lots.x, lots.y), (lots.right(), lots.y), (lots.right(), lots.bottom()), (lots.x, lots.bottom())]
        .map(|(x, y)| DVec2::new(x as f64, y as f64));
    let point = |piece: u32| {
        let [from, to] = [0, 1].map(|next| corners[(piece / PIECES + next) as usize % 4]);
        let DVec2 { x, y } = from.lerp(to, f64::from(piece % PIECES) / f64::from(PIECES));
        camera
            .project(DVec3::new(x, land.surface(x, y), y), session.viewport().aspect())
            .map(|point| on_screen(context, point))
    };
    let points: Vec<_> = (0..=4 * PIECES).map(point).collect();
    for stroke in [Stroke::new(4.0, BACKDROP), Stroke::new(2.0, ACCENT)] {
        let runs = points.split(Option::is_none).map(|run| run.iter().flatten().copied().collect());
        painter.extend(runs.map(|run| Shape::line(run, stroke)));
    }
}

/// The corners on screen of the middle of a lot, so much of it across.
fn square(context: &Context, session: &Session, (x, y): (i64, i64), share: f64) -> Option<Vec<Pos2>> {
    let (camera, land) = (session.camera(), session.link().land());
    let corner = |(east, south): (f64, f64)| {
        let (x, y) = (x as f64 + 0.5 + east * share, y as f64 + 0.5 + south * share);
        camera
            .project(DVec3::new(x, land.surface(x, y), y), session.viewport().aspect())
            .map(|point| on_screen(context, point))
    };
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].into_iter().map(corner).collect()
}

/// The live cells on some lots, if roofs do not show where they are.
fn true_cells(context: &Context, session: &Session, lots: Rect) {
    let cells: Vec<_> = match session.buildings_leave_their_lots() {
        true => session.status().snapshot.cells.places_in(lots).take(MAX_GHOST_LOTS + 1).collect(),
        false => return,
    };
    // Some of them would mislead, and so many are too small to see.
    if cells.len() <= MAX_GHOST_LOTS {
        // Painting locks the context, which finding the corners needs too.
        let squares: Vec<_> = cells.into_iter().filter_map(|lot| square(context, session, lot, 0.72)).collect();
        let shape = |corners| Shape::convex_polygon(corners, TRUE_CELL, Stroke::new(1.0, BACKDROP));
        context.layer_painter(LayerId::background()).extend(squares.into_iter().map(shape));
    }
}

fn mark(context: &Context, session: &Session, lots: impl Iterator<Item = (i64, i64)>) {
    let (painter, plan) = (context.layer_painter(LayerId::background()), &session.status().snapshot.plan);
    context.set_cursor_icon(egui::CursorIcon::Crosshair);
    for (x, y) in lots.map(|(x, y)| plan.grid.resolve(x, y).unwrap_or((x, y))) {
        if let Some(corners) = square(context, session, (x, y), 1.0) {
            let colour = if plan.grid.contains(x, y) && plan.land.is_open(x, y) { ACCENT } else { BLOCKED };
            painter.add(Shape::convex_polygon(corners, colour.gamma_multiply(0.75), Stroke::new(1.0, Color32::WHITE)));
        }
    }
}

/// What will become of the lot under the pointer, if the forecast is on, and the facts of a building there.
fn facts(context: &Context, session: &Session, tells_of_buildings: bool) {
    let (settings, Some(pointer)) = (session.settings(), session.hand().pointer()) else { return };
    let lot = session.lot_under_pointer().filter(|_| settings.shows_map() && settings.shows(Effect::Forecast));
    let prospect = lot.and_then(|lot| Prospect::at(&session.status().snapshot, settings.rule(), lot));
    let prospect = prospect.filter(|prospect| prospect.is_alive || prospect.neighbours > 0);
    let building = tells_of_buildings.then(|| session.building_under_pointer()).flatten();
    if prospect.is_none() && building.is_none() {
        return;
    }
    if let Some(building) = &building {
        true_cells(context, session, Rect::new(building.x, building.y, 1, 1).grown(REVEALED / 3));
    }
    let area = egui::Area::new(egui::Id::unique("building"))
        .interactable(false)
        .fixed_pos(on_screen(context, pointer) + vec2(24.0, 28.0));
    area.show(context, |ui| {
        card().show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            if let Some((fate, reason)) = prospect.map(|prospect| prospect.in_words(settings.rule())) {
                ui.strong(fate);
                ui.label(reason);
            }
            let Some(building) = building else { return };
            if settings.shows_map() {
                ui.weak(format!("age {} · x {}, y {}", grouped(building.age), building.x, building.y));
                return;
            }
            ui.strong(format!("{}{}", building.zone.name(), if building.sprawl { " sprawl" } else { "" }));
            ui.label(format!("age {} · height {:.1}", grouped(building.age), building.height));
            ui.weak(format!("x {}, y {}", building.x, building.y));
        })
    });
}
