//! An orbit that ends where it began.

use std::f64::consts::TAU;

use super::{
    Camera, View,
    director::ORBIT_RATE,
    framing::{self, Picture, opening_camera},
};
use crate::city::{Land, Snapshot};

/// A whole turn in less than this is dizzying.
const QUICKEST_TURN_SECONDS: f64 = 15.0;

pub(crate) struct Turntable {
    start: Camera,
    seconds: f64,
    /// Whole turns in the loop. With zero, the camera sways to and fro.
    turns: f64,
}

impl Turntable {
    /// For a loop of this many seconds, which shows both `cities`. Unless it `must_turn`, a short one only sways.
    pub fn new(
        cities: [&Snapshot; 2],
        (view, is_pattern): (Option<View>, bool),
        picture: Picture,
        seconds: f64,
        must_turn: bool,
    ) -> Self {
        let turns = (ORBIT_RATE.abs() * seconds / 360.0).round().max(1.0);
        let turns = if must_turn || seconds >= QUICKEST_TURN_SECONDS { turns } else { 0.0 };
        let start = opening_camera(cities[usize::from(view.is_none())], view, is_pattern, picture);
        let mut turntable = Self { start, seconds, turns };
        if is_pattern && view.is_none() {
            let lots = framing::extent(cities[0]).union(&framing::extent(cities[1]));
            let fitted = (0..24).map(|step| {
                let yaw = turntable.yaw(seconds * f64::from(step) / 24.0);
                framing::fit(cities[0], lots, Camera { yaw, ..start }, picture.aspect)
            });
            let furthest = fitted.max_by(|a, b| a.distance.total_cmp(&b.distance)).unwrap_or(start);
            turntable.start = Camera { yaw: start.yaw, ..furthest };
        }
        turntable
    }

    fn yaw(&self, seconds: f64) -> f64 {
        let lap = seconds / self.seconds;
        self.start.yaw
            + match self.turns {
                0.0 => ORBIT_RATE * self.seconds / TAU * (lap * TAU).sin(),
                turns => ORBIT_RATE.signum() * 360.0 * turns * lap,
            }
    }

    pub fn at(&self, seconds: f64, land: &Land) -> Camera {
        Camera { yaw: self.yaw(seconds), ..self.start }.lifted_clear(land)
    }
}
