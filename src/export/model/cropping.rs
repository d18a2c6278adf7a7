//! Cuts faces off at a plot's edge.

use glam::{Vec2, Vec3Swizzles};

use super::meshes::Vertex;

/// What lies on a plot of this size, of a convex face of one colour.
pub(super) fn cropped(corners: &[Vertex], size: Vec2) -> Vec<Vertex> {
    let mut corners = corners.to_vec();
    for (axis, edge, inward) in [(0, 0.0, 1.0), (0, size.x, -1.0), (2, 0.0, 1.0), (2, size.y, -1.0)] {
        let depth = |corner: &Vertex| (corner.place[axis] - edge) * inward;
        if corners.iter().all(|corner| depth(corner) >= 0.0) {
            continue;
        }
        let mut kept = Vec::with_capacity(corners.len() + 1);
        for (from, to) in sides(&corners) {
            kept.extend((depth(&from) >= 0.0).then_some(from));
            if depth(&from) * depth(&to) < 0.0 {
                let mut place = from.place.lerp(to.place, depth(&from) / (depth(&from) - depth(&to)));
                place[axis] = edge;
                kept.push(Vertex { place, ..from });
            }
        }
        corners = kept;
    }
    corners
}

fn sides(corners: &[Vertex]) -> impl Iterator<Item = (Vertex, Vertex)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// The sides of a face that run along the plot's edge.
pub(super) fn cut_sides(corners: &[Vertex], size: Vec2) -> impl Iterator<Item = (Vertex, Vertex)> {
    sides(corners).filter(move |(from, to)| {
        [Vec2::ZERO, size].into_iter().any(|edge| (from.place.xz().cmpeq(edge) & to.place.xz().cmpeq(edge)).any())
    })
}

/// The wall from the side of an upward face down to a `level`.
pub(super) fn wall_under((from, to): (Vertex, Vertex), level: f32) -> [Vertex; 4] {
    let [foot, next_foot] = [from, to].map(|top| Vertex { place: top.place.with_y(level), ..top });
    [from, foot, next_foot, to]
}
