//! How the city is looked at: camera, camera moves, daylight and colours. Plain maths.
//!
//! In world space x is east, y is up and z is south, so lot (x, y) spans x..x+1 and z = y..y+1.

mod approach;
mod boarding;
mod camera;
mod chase;
mod curve;
mod daylight;
mod director;
mod district;
mod flight;
mod framing;
mod labels;
mod palette;
mod ride;
mod story;
#[cfg(test)]
mod tests;
mod titles;
mod tour;
mod track;
mod turntable;
mod weather;
mod world_line;

pub(crate) use boarding::Boarding;
pub(crate) use camera::{Camera, MAX_DISTANCE, MIN_DISTANCE, MIN_LENS, USUAL_LENS, View, WIDE_LENS};
pub(crate) use chase::Chase;
pub(crate) use daylight::Daylight;
pub(crate) use director::{CameraMove, Director};
pub(crate) use framing::{Margins, Picture, extent, fit_city, opening_camera, whole_grid};
pub(crate) use labels::{Label, Labeller, Viewpoint};
pub(crate) use palette::{PALETTES, Palette};
pub(crate) use ride::{RIDE_LENS, Ride, RideContext};
pub(crate) use story::{STORY_GENERATIONS, story};
pub(crate) use titles::Title;
pub(crate) use track::{Keyframe, Staging, Track};
pub(crate) use turntable::Turntable;
pub(crate) use weather::{Weather, WeatherKind};
pub(crate) use world_line::WorldLine;

/// The share of the way to a goal that easing covers in `seconds`.
pub(crate) fn eased_share(seconds: f64, time_constant: f64) -> f64 {
    1.0 - (-seconds / time_constant).exp()
}
