//! The names of objects, lettered onto a finished picture.

use glam::{DVec2, dvec2};

use super::paint::{DARK, WHITE, blend, fill};
use crate::{lettering::Typeface, render::Image, view::Label};

/// Each is a dark pill with a point on top, which ends in a dot.
pub(super) fn draw(image: &mut Image, labels: &[Label], typeface: &Typeface) {
    let size = dvec2(image.width.into(), image.height.into());
    let em = (Label::EM * size.min_element()).max(8.0);
    for Label { words, place, opacity } in labels {
        let (tip, width) = (dvec2(0.5 + place.x / 2.0, 0.5 - place.y / 2.0) * size, typeface.width(words) * em);
        let (radius, middle) = (0.78 * em, tip + DVec2::Y * 1.13 * em);
        let half_size = dvec2(width / 2.0 + radius, 1.4 * em) + 1.0;
        let (low, high) = ((middle - half_size).as_i64vec2(), (middle + half_size).as_i64vec2());
        for (x, y) in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| (x, y))) {
            let pixel = dvec2(x as f64, y as f64) + 0.5;
            let from_middle = (pixel - middle).abs();
            let in_pill = radius - dvec2((from_middle.x - width / 2.0 + 0.1 * em).max(0.0), from_middle.y).length();
            let in_point =
                ((pixel.y - tip.y - from_middle.x) * 0.7).min(middle.y - pixel.y).min(0.5 * em - from_middle.x);
            blend(image, x, y, DARK, (0.74 * opacity * (in_pill.max(in_point) + 0.5).clamp(0.0, 1.0)) as f32);
            blend(image, x, y, Label::DOT, (opacity * (0.2 * em + 0.5 - pixel.distance(tip)).clamp(0.0, 1.0)) as f32);
        }
        let start = middle + dvec2(-width / 2.0, 0.32 * em);
        fill(image, &typeface.outline(words), (em, start), 0, WHITE, *opacity as f32);
    }
}
