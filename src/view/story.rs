//! The default film of a soup: from the whole grid down to its rafts, and up with the city to the horizon at dusk.

use glam::DVec2;

use super::{
    Camera,
    district::district,
    framing::{self, Picture},
    track::{Moment, Track},
};
use crate::city::Snapshot;

/// How many generations the film shows, and so how far it looks ahead.
pub(crate) const STORY_GENERATIONS: u64 = 3000;

struct Beat {
    /// As a share of the film.
    at: f64,
    generations: f64,
    /// How far it has drawn back: from 0 at `distance`, with the usual lens, to 1 at the first or the last view.
    wide: f64,
    distance: f64,
    pitch: f64,
    yaw: f64,
    hour: f64,
    /// How far above the ground the camera looks, as a share of its distance.
    lift: f64,
}

/// The sun stays over the camera's left shoulder.
#[rustfmt::skip]
const BEATS: [Beat; 7] = [
    Beat { at: 0.0,  generations: 0.0,    wide: 1.0,  distance: 30.0, pitch: 42.0, yaw: 2.0,  hour: 15.2, lift: 0.0 },
    Beat { at: 0.07, generations: 2.0,    wide: 0.93, distance: 30.0, pitch: 42.0, yaw: 5.0,  hour: 15.3, lift: 0.0 },
    Beat { at: 0.23, generations: 11.0,   wide: 0.0,  distance: 33.0, pitch: 36.0, yaw: 20.0, hour: 15.6, lift: 0.0 },
    Beat { at: 0.36, generations: 45.0,   wide: 0.0,  distance: 38.0, pitch: 28.0, yaw: 32.0, hour: 15.9, lift: 0.01 },
    Beat { at: 0.58, generations: 520.0,  wide: 0.0,  distance: 80.0, pitch: 21.0, yaw: 40.0, hour: 16.5, lift: 0.02 },
    Beat { at: 0.8,  generations: 2100.0, wide: 0.72, distance: 90.0, pitch: 19.0, yaw: 30.0, hour: 17.2, lift: 0.0 },
    Beat { at: 1.0,  generations: STORY_GENERATIONS as f64, wide: 1.0, distance: 90.0, pitch: 14.0, yaw: 16.0, hour: 18.7, lift: 0.0 },
];

/// A town smaller than this is filmed from nearer.
const LARGE_TOWN: f64 = 130.0;

/// `ending` is the city [`STORY_GENERATIONS`] on.
pub(crate) fn story(ending: &Snapshot, picture: Picture, seconds: f64, title: &str) -> Track {
    let (town, land) = (framing::extent(ending), &ending.plan.land);
    let place = DVec2::from(district(ending, town).unwrap_or(town.middle()));
    let scale = (town.width.max(town.height) as f64 / LARGE_TOWN).clamp(0.15, 1.0);
    let moment = |beat: &Beat| {
        let angle = Camera::angled(beat.yaw, beat.pitch, picture.lens);
        let distance = angle.matching(beat.distance * scale.powf(0.25 + 0.5 * beat.at)) * picture.upright_retreat();
        let mut close = angle.looking_at(land, place.into(), distance);
        close.target.y += beat.lift * beat.distance * scale;
        let wide = match beat.at < 0.5 {
            true => framing::fit(ending, ending.plan.grid.area(), angle, picture.aspect),
            false => framing::panorama(ending, town, angle, picture),
        };
        let camera = Camera { pitch: beat.pitch, ..close.toward(&wide, beat.wide) };
        Moment { at: beat.at * seconds, camera, generations: beat.generations, hour: beat.hour }
    };
    Track::through(&BEATS.each_ref().map(moment), title)
}
