//! The names of objects, over the city.

use egui::{Color32, Context, FontId, LayerId, Rect, Shape, Stroke, vec2};

use super::widgets::on_screen;
use crate::{app::session::Session, view::Label};

pub(super) fn show(context: &Context, session: &Session) {
    let painter = context.layer_painter(LayerId::background());
    let em = (Label::EM as f32 * context.content_rect().size().min_elem()).max(10.0).round();
    let [red, green, blue] = Label::DOT;
    for Label { words, place, opacity } in session.labels() {
        let (tip, opacity) = (on_screen(context, place), opacity as f32);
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
