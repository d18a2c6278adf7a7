//! A launch in the city: the pattern's ghost, its headings, and the dots of its course.

use egui::{Align2, Color32, Shape, Stroke, vec2};
use glam::DVec2;

use super::{
    ground_marks,
    overlay::{Overlay, pill},
    theme::{BLOCKED, HINT, MARK},
};
use crate::app::{
    launcher::{Aim, Trajectory, TrajectoryEnd},
    tool::Tool,
};

/// Dots are at least so many points apart.
const DOT_SPACING: f32 = 16.0;

pub(super) fn show(overlay: &mut Overlay, has_pointer: bool) {
    let session = overlay.session;
    if *session.pointer.tool() != Tool::Launch {
        return;
    }
    let under_way = session.launcher.under_way(session.status().snapshot.generation());
    if let Some(course) = under_way.and_then(|aim| aim.course) {
        dots(overlay, &course, 0.0, MARK.gamma_multiply(0.7));
    }
    let wreck = session.subject.as_ref().filter(|subject| subject.lost_at.is_some() && !subject.object.moves());
    if let Some(middle) = wreck.map(|subject| DVec2::from(subject.line.bounds().middle())) {
        overlay
            .painter()
            .extend(overlay.ring(middle, 3.0, 40).map(|ring| Shape::closed_line(ring, Stroke::new(2.5, BLOCKED))));
    }
    let Some(aim) = session.launcher.aim().filter(|_| has_pointer) else { return };
    overlay.context.set_cursor_icon(egui::CursorIcon::Crosshair);
    let (bounds, colour) = (aim.cells.bounds(), if aim.has_room { MARK } else { BLOCKED });
    let middle = DVec2::from(bounds.middle());
    let radius =
        (0.5 * (bounds.width as f64).hypot(bounds.height as f64) + 0.6).max(f64::from(14.0 / overlay.lot_size(middle)));
    if let Some(ring) = overlay.ring(middle, radius, 48) {
        overlay.painter().add(Shape::convex_polygon(
            ring,
            Color32::from_white_alpha(36),
            Stroke::new(2.0, Color32::WHITE),
        ));
    }
    ground_marks::squares(overlay, &mut aim.cells.cells(), 0.84, colour.gamma_multiply(0.9), Color32::WHITE);
    headings(overlay, aim, middle, radius);
    if let Some(course) = &aim.course {
        dots(overlay, course, if bounds.width.max(bounds.height) > 8 { 0.0 } else { radius * 1.5 }, colour);
    }
    let (place, words) = match aim.course.map(|course| (course, course.end)) {
        _ if !aim.has_room => (middle, "Too crowded here: it would crash at once".into()),
        Some((course, TrajectoryEnd::Cell((x, y)))) => {
            let name = aim.obstacle.unwrap_or("building");
            let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
            let about = course.generations.max(1).next_multiple_of(5);
            (DVec2::new(x as f64, y as f64) + 0.5, format!("Would meet {article} {name} in about {about} generations"))
        }
        _ => return,
    };
    let (Some(anchor), bounds) = (overlay.on_ground(place), overlay.layout.free(true, true).shrink(8.0)) else {
        return;
    };
    let lift = vec2(0.0, 24.0 + (2.5 * overlay.lot_size(place)).min(90.0));
    overlay.sign("Course", &mut |form| _ = pill(form, (anchor - lift, Align2::CENTER_BOTTOM), bounds, None, &words));
}

/// An arrow for each way that it can go.
fn headings(overlay: &Overlay, aim: &Aim, middle: DVec2, radius: f64) {
    let (mut way, size) = (DVec2::new(aim.heading.0 as f64, aim.heading.1 as f64).normalize(), radius.min(4.0));
    for colour in [MARK, Color32::from_white_alpha(130), Color32::from_white_alpha(130), Color32::from_white_alpha(130)]
    {
        let (foot, aside) = (middle + way * (radius + 0.12 * size), way.perp() * 0.18 * size);
        if let Some(corners) = [foot + way * 0.36 * size, foot + aside, foot - aside]
            .into_iter()
            .map(|corner| overlay.on_ground(corner))
            .collect()
        {
            overlay.painter().add(Shape::convex_polygon(corners, colour, Stroke::NONE));
        }
        way = way.perp();
    }
}

/// From so many lots along it.
fn dots(overlay: &Overlay, course: &Trajectory, skipped: f64, colour: Color32) {
    let (length, mut along) = (course.from.distance(course.to), skipped);
    // Yellow alone is lost among roofs.
    let edge = Stroke::new(1.5, HINT);
    while along <= length {
        let place = course.from.move_towards(course.to, along);
        let lot = f64::from(DOT_SPACING / overlay.lot_size(place)).max(0.9);
        overlay
            .painter()
            .extend(overlay.ring(place, 0.32 * lot, 12).map(|dot| Shape::convex_polygon(dot, colour, edge)));
        along += lot;
    }
    if let TrajectoryEnd::Cell((x, y)) = course.end {
        let place = DVec2::new(x as f64, y as f64) + 0.5;
        let ring = overlay.ring(place, f64::from(10.0 / overlay.lot_size(place)).max(1.6), 40);
        for stroke in [Stroke::new(5.5, HINT), Stroke::new(3.0, colour)] {
            overlay.painter().extend(ring.clone().map(|ring| Shape::closed_line(ring, stroke)));
        }
    }
}
