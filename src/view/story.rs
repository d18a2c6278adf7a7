//! The default film of a soup: from rafts, through islands and towers, to the whole city at dusk.

use super::{
    Camera,
    district::district,
    framing::{self, Picture},
    track::{Moment, Track},
};
use crate::city::Snapshot;

/// How many generations the film shows, and so how far it looks ahead.
pub(crate) const STORY_GENERATIONS: u64 = 600;

struct Beat {
    /// As a share of the film.
    at: f64,
    generations: f64,
    /// With the usual lens.
    distance: f64,
    pitch: f64,
    yaw: f64,
    hour: f64,
    /// How far above the ground the camera looks, as a share of its distance.
    lift: f64,
}

/// It turns with the sun, which stays over its left shoulder.
const BEATS: [Beat; 5] = [
    Beat { at: 0.0, generations: 0.0, distance: 26.0, pitch: 44.0, yaw: 26.0, hour: 15.4, lift: 0.0 },
    Beat { at: 0.2, generations: 16.0, distance: 32.0, pitch: 39.0, yaw: 32.0, hour: 15.7, lift: 0.0 },
    Beat { at: 0.45, generations: 150.0, distance: 52.0, pitch: 25.0, yaw: 42.0, hour: 16.3, lift: 0.025 },
    Beat { at: 0.72, generations: 570.0, distance: 70.0, pitch: 15.0, yaw: 54.0, hour: 17.2, lift: 0.045 },
    Beat {
        at: 1.0,
        generations: STORY_GENERATIONS as f64,
        distance: 98.0,
        pitch: 9.0,
        yaw: 66.0,
        hour: 18.85,
        lift: 0.05,
    },
];

/// A town smaller than this is filmed from nearer.
const LARGE_TOWN: f64 = 130.0;

/// `ending` is the city [`STORY_GENERATIONS`] on.
pub(crate) fn story(ending: &Snapshot, picture: Picture, seconds: f64, title: &str) -> Track {
    let town = framing::extent(ending);
    let place = district(ending, town).unwrap_or(town.middle());
    let scale = (town.width.max(town.height) as f64 / LARGE_TOWN).clamp(0.15, 1.0);
    let moment = |beat: &Beat| {
        let angle = Camera::angled(beat.yaw, beat.pitch, picture.lens);
        let distance = angle.matching(beat.distance * scale.powf(0.25 + 0.5 * beat.at)) * picture.upright_retreat();
        let mut camera = angle.looking_at(&ending.plan.land, place, distance);
        camera.target.y += beat.lift * beat.distance * scale;
        Moment { at: beat.at * seconds, camera, generations: beat.generations, hour: beat.hour }
    };
    Track::through(&BEATS.each_ref().map(moment), title)
}
