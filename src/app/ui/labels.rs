//! The names of objects, over the city.

use egui::{Color32, FontId, Rect, Shape, Stroke, vec2};

use super::overlay::Overlay;
use crate::view::Label;

pub(super) fn show(overlay: &Overlay) {
    let painter = overlay.painter();
    let em = (Label::EM as f32 * overlay.layout.screen.size().min_elem()).max(10.0).round();
    let [red, green, blue] = Label::DOT;
    for Label { words, place, opacity } in overlay.session.labelling.labels() {
        let (tip, opacity) = (overlay.layout.on_screen(place), opacity as f32);
        let backdrop = Color32::from_rgba_unmultiplied(22, 26, 34, 190).gamma_multiply(opacity);
        let line = painter.layout_no_wrap(words, FontId::proportional(em), Color32::WHITE.gamma_multiply(opacity));
        let pill = Rect::from_center_size(tip + vec2(0.0, 1.13 * em), vec2(line.size().x + 1.36 * em, 1.56 * em));
        let point = [tip, tip + vec2(0.35, 0.35) * em, tip + vec2(-0.35, 0.35) * em];
        painter.rect_filled(pill, 0.78 * em, backdrop);
        painter.add(Shape::convex_polygon(point.into(), backdrop, Stroke::NONE));
        painter.circle_filled(tip, 0.2 * em, Color32::from_rgb(red, green, blue).gamma_multiply(opacity));
        painter.galley(pill.center() - line.size() / 2.0, line, Color32::WHITE);
    }
}
