//! What decides whether ground can be built on: the level of the sea, and the steepest slope.

use super::noise::ONE;

pub(crate) const DEFAULT_SEA_LEVEL: f64 = 0.2;

pub(crate) const DEFAULT_MAX_SLOPE: f64 = 25.0;

/// The tangent in fixed point. A continued fraction, since libraries differ in their last digit.
pub(super) fn rise_at(degrees: f64) -> i64 {
    let angle = degrees.min(89.99) * (std::f64::consts::PI / 180.0);
    let below = (1..12).rev().fold(23.0, |below, term| f64::from(2 * term - 1) - angle * angle / below);
    (angle / below * ONE as f64).round() as i64
}
