//! What is drawn over the city: the brush's cursor, a pattern's ghost, the facts of a building, or the selection.

use egui::{Color32, Context, LayerId, Shape, Stroke, vec2};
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

const BLOCKED: Color32 = Color32::from_rgb(235, 70, 60);

pub(super) fn show(context: &Context, session: &Session, shows_facts: bool) {
    if matches!(session.hand().tool(), Tool::Camera | Tool::Brush(_)) && !session.is_dragging() {
        facts(context, session, shows_facts && *session.hand().tool() == Tool::Camera);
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

fn mark(context: &Context, session: &Session, lots: impl Iterator<Item = (i64, i64)>) {
    let (painter, camera, plan) =
        (context.layer_painter(LayerId::background()), session.camera(), &session.status().snapshot.plan);
    context.set_cursor_icon(egui::CursorIcon::Crosshair);
    for (x, y) in lots.map(|(x, y)| plan.grid.resolve(x, y).unwrap_or((x, y))) {
        let corner = |(east, south): (i64, i64)| {
            let (x, y) = ((x + east) as f64, (y + south) as f64);
            camera
                .project(DVec3::new(x, session.link().land().surface(x, y), y), session.viewport().aspect())
                .map(|point| on_screen(context, point))
        };
        if let Some(corners) = [(0, 0), (1, 0), (1, 1), (0, 1)].into_iter().map(corner).collect() {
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
