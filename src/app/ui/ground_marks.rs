//! What follows the pointer: the brush's cursor, a pattern's ghost, or the facts of a building.

use egui::{Color32, Context, LayerId, Shape, Stroke, vec2};
use glam::DVec3;

use super::widgets::{ACCENT, card, on_screen};
use crate::{
    app::{session::Session, tool::Tool},
    text::grouped,
};

/// A larger ghost is thinned to about this many lots.
const MAX_GHOST_LOTS: usize = 4000;

const BLOCKED: Color32 = Color32::from_rgb(235, 70, 60);

pub(super) fn show(context: &Context, session: &Session, shows_facts: bool) {
    match (session.hand().tool(), session.lot_under_pointer()) {
        (Tool::Camera, _) if shows_facts => facts(context, session),
        (Tool::Brush(_), Some(lot)) => mark(context, session, [lot].into_iter()),
        (Tool::Pattern(pattern), Some(lot)) => {
            let lots = pattern.at(lot);
            let stride = lots.len().div_ceil(MAX_GHOST_LOTS);
            mark(context, session, lots.step_by(stride));
        }
        _ => {}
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
                .project(DVec3::new(x, plan.land.surface(x, y), y), session.viewport().aspect())
                .map(|point| on_screen(context, point))
        };
        if let Some(corners) = [(0, 0), (1, 0), (1, 1), (0, 1)].into_iter().map(corner).collect() {
            let colour = if plan.grid.contains(x, y) && plan.land.is_open(x, y) { ACCENT } else { BLOCKED };
            painter.add(Shape::convex_polygon(corners, colour.gamma_multiply(0.75), Stroke::new(1.0, Color32::WHITE)));
        }
    }
}

fn facts(context: &Context, session: &Session) {
    let (Some(building), Some(pointer)) = (session.building_under_pointer(), session.hand().pointer()) else { return };
    let area = egui::Area::new(egui::Id::unique("building"))
        .interactable(false)
        .fixed_pos(on_screen(context, pointer) + vec2(16.0, 16.0));
    area.show(context, |ui| {
        card().show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.strong(format!("{}{}", building.zone.name(), if building.sprawl { " sprawl" } else { "" }));
            ui.label(format!("age {} · height {:.1}", grouped(building.age), building.height));
            ui.weak(format!("x {}, y {}", building.x, building.y));
        })
    });
}
