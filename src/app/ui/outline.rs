//! The line round what the card tells of.

use egui::{Color32, Pos2, Rect, Shape, Stroke, pos2};
use glam::DVec2;

use super::{overlay::Overlay, theme::MARK};
use crate::app::subject::Subject;

/// The silhouette is found in columns of at least this many points, and at most so many of them.
const COLUMN: f32 = 1.0;
const MOST_COLUMNS: f32 = 400.0;

/// The line stands so many columns clear of it.
const CLEARANCE: usize = 2;

/// Returns its leftmost point, if there is one.
pub(super) fn show(overlay: &Overlay) -> Option<Pos2> {
    let (session, shown) = (overlay.session, overlay.session.shown());
    let subject = session.subject.as_ref().filter(|subject| subject.is_in(&shown.to))?;
    let loops = match subject.hulls() {
        [] => vec![ring(overlay, subject, subject.line.place(subject.line.time_shown(&shown), &shown.to))?],
        hulls => {
            let corners = hulls.iter().map(|hull| hull.iter().map(|corner| overlay.project(*corner)).collect());
            silhouette(&corners.collect::<Option<Vec<Vec<_>>>>()?, overlay.layout.screen.expand(20.0))
        }
    };
    for stroke in [Stroke::new(5.0, Color32::from_black_alpha(50)), Stroke::new(3.0, MARK)] {
        overlay.painter().extend(loops.iter().map(|points| Shape::closed_line(points.clone(), stroke)));
    }
    loops.into_iter().flatten().min_by(|one, other| one.x.total_cmp(&other.x))
}

fn ring(overlay: &Overlay, subject: &Subject, middle: DVec2) -> Option<Vec<Pos2>> {
    let bounds = subject.line.bounds();
    let radius = 0.5 * (bounds.width as f64).hypot(bounds.height as f64) + 0.7;
    overlay.ring(middle, radius.max(f64::from(10.0 / overlay.lot_size(middle))), 48)
}

/// Loops round boxes, each given as the four corners of its foot and then of its top. Buildings stand upright, so the
/// highest and the lowest point in each column say nearly all.
pub(super) fn silhouette(boxes: &[Vec<Pos2>], within: Rect) -> Vec<Vec<Pos2>> {
    let bounds =
        boxes.iter().map(|corners| Rect::from_points(corners)).fold(Rect::NOTHING, Rect::union).intersect(within);
    if !bounds.is_positive() {
        return Vec::new();
    }
    let width = (bounds.width() / MOST_COLUMNS).max(COLUMN);
    let (left, count) =
        (bounds.left() - width * CLEARANCE as f32, (bounds.width() / width) as usize + 2 * CLEARANCE + 2);
    let mut spans = vec![(f32::MAX, f32::MIN); count];
    let edges = (0..4).flat_map(|side| [(side, (side + 1) % 4), (side + 4, (side + 1) % 4 + 4), (side, side + 4)]);
    for (from, to) in boxes.iter().flat_map(|corners| edges.clone().map(|(from, to)| (corners[from], corners[to]))) {
        let (from, to) = if from.x <= to.x { (from, to) } else { (to, from) };
        let [first, last] = [from.x, to.x].map(|x| ((x - left) / width).round().clamp(0.0, count as f32) as usize);
        for (column, (top, bottom)) in spans.iter_mut().enumerate().take(last + 1).skip(first) {
            let share = ((left + column as f32 * width - from.x) / (to.x - from.x).max(1e-3)).clamp(0.0, 1.0);
            let y = (from.y + (to.y - from.y) * share).clamp(within.top(), within.bottom());
            (*top, *bottom) = (top.min(y), bottom.max(y));
        }
    }
    let cleared = (0..count).map(|column| {
        let near = column.saturating_sub(CLEARANCE)..(column + CLEARANCE + 1).min(count);
        let (top, bottom) = near.fold((f32::MAX, f32::MIN), |(top, bottom), other| {
            let reach = ((CLEARANCE.pow(2) - column.abs_diff(other).pow(2)) as f32).sqrt() * width;
            (top.min(spans[other].0 - reach), bottom.max(spans[other].1 + reach))
        });
        (left + column as f32 * width, top, bottom)
    });
    let cleared: Vec<_> = cleared.collect();
    let runs = cleared.split(|(_, top, bottom)| top > bottom).filter(|run| run.len() > 1);
    runs.map(|run| {
        let halves = [
            run.iter().map(|(x, top, _)| pos2(*x, *top)).collect::<Vec<_>>(),
            run.iter().rev().map(|(x, _, bottom)| pos2(*x, *bottom)).collect(),
        ];
        halves.iter().flat_map(|half| simplified(half)).collect()
    })
    .collect()
}

/// Without the points that lie within a point of the line, which would only roughen it.
fn simplified(line: &[Pos2]) -> Vec<Pos2> {
    let [first, .., last] = *line else { return line.into() };
    let across = (last - first).normalized().rot90();
    let strays = line.iter().map(|point| (*point - first).dot(across).abs()).enumerate();
    match strays.max_by(|one, other| one.1.total_cmp(&other.1)) {
        Some((index, 0.9..)) => [simplified(&line[..=index]), simplified(&line[index..])[1..].into()].concat(),
        _ => vec![first, last],
    }
}
