//! The street plan. Streets run along the edges of lots, so any lot can still be built on.

use crate::life::Rect;

/// The lots from one street to the next, eastward and southward. `shaders/streets.wgsl` paints them.
pub(crate) const BLOCK: (i64, i64) = (6, 4);

/// The lots from one avenue to the next.
pub(super) const AVENUE_SPACING: i64 = 24;

/// How far from the middle of its lot a building may reach toward a street, and toward an avenue.
pub(super) const STREET_REACH: f32 = 0.26;
const AVENUE_REACH: f32 = 0.17;

/// The lots between the streets around a lot.
pub(crate) fn block_around(x: i64, y: i64) -> Rect {
    Rect::new(x - x.rem_euclid(BLOCK.0), y - y.rem_euclid(BLOCK.1), BLOCK.0, BLOCK.1)
}

/// Whether an avenue runs along the west or north edge of the lots with this coordinate.
pub(crate) fn is_avenue(edge: i64) -> bool {
    edge.rem_euclid(AVENUE_SPACING) == 0
}

/// How far a building may reach to the west, north, east and south; none where there is no street.
pub(super) fn setbacks((x, y): (i64, i64)) -> [Option<f32>; 4] {
    [(x, BLOCK.0), (y, BLOCK.1), (x + 1, BLOCK.0), (y + 1, BLOCK.1)].map(|(edge, spacing)| {
        (edge.rem_euclid(spacing) == 0).then_some(if is_avenue(edge) { AVENUE_REACH } else { STREET_REACH })
    })
}
