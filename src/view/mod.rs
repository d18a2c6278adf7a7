//! How the city is looked at: camera, camera moves, daylight and colours. Plain maths.
//!
//! In world space x is east, y is up and z is south, so lot (x, y) spans x..x+1 and z = y..y+1.

mod camera;
mod daylight;
mod director;
mod framing;
mod palette;
#[cfg(test)]
mod tests;
mod tour;

pub(crate) use camera::{Camera, MAX_DISTANCE, MIN_DISTANCE, VERTICAL_FOV, View};
pub(crate) use daylight::Daylight;
pub(crate) use director::{CameraMove, Director};
pub(crate) use framing::{fit_everything, opening_camera};
pub(crate) use palette::{Colour, PALETTES, Palette};

/// Rises smoothly from 0 to 1 as `value` goes from `low` to `high`.
pub(crate) fn smoothstep(low: f64, high: f64, value: f64) -> f64 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The share of the way to a goal that easing covers in `seconds`.
pub(crate) fn eased_share(seconds: f64, time_constant: f64) -> f64 {
    1.0 - (-seconds / time_constant).exp()
}
