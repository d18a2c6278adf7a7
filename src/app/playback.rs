//! Time as the picture shows it: the hour, and buildings and land on their way to the newest status.

use crate::{
    city::Glide,
    render::{Frame, Look},
    settings::{Settings, Speed},
    sim::Status,
    view::Camera,
};

/// The longest that buildings take to move, however slowly the city runs.
const SLOWEST_MOTION_SECONDS: f64 = 1.0;

const DAY_LENGTH: f64 = 1800.0;

pub(super) struct Playback {
    hour: f64,
    /// Stands still while paused.
    city_seconds: f64,
    buildings: Glide,
    land: Glide,
}

impl Playback {
    pub fn new(status: &Status, hour: f64) -> Self {
        let [buildings, land] =
            [Glide::BUILDING_SECONDS, Glide::LAND_SECONDS].map(|seconds| Glide::new(status.snapshot.clone(), seconds));
        Self { hour, city_seconds: 0.0, buildings, land }
    }

    pub fn hour(&self) -> f64 {
        self.hour
    }

    pub fn set_hour(&mut self, hour: f64) {
        self.hour = hour;
    }

    pub fn advance(&mut self, seconds: f64, elapsed: f64, status: &Status, settings: &Settings) {
        self.buildings.seconds = match status.speed {
            Speed::PerSecond(speed) if status.is_running() => {
                speed.recip().clamp(Glide::BUILDING_SECONDS, SLOWEST_MOTION_SECONDS)
            }
            _ => Glide::BUILDING_SECONDS,
        };
        self.buildings.advance(seconds, elapsed, &status.snapshot);
        self.land.advance(seconds, elapsed, &status.snapshot);
        if status.is_running() {
            self.city_seconds += elapsed;
            self.hour = (self.hour + elapsed * settings.hours_per_second(DAY_LENGTH)).rem_euclid(24.0);
        }
    }

    pub fn is_behind(&self, status: &Status) -> bool {
        [&self.buildings, &self.land]
            .map(Glide::passage)
            .iter()
            .any(|passage| passage.from.is_some() || !passage.to.is(&status.snapshot))
    }

    pub fn frame(&self, status: &Status, camera: Camera, settings: &Settings) -> Frame {
        let is_slow = matches!(status.speed, Speed::PerSecond(speed) if speed <= Frame::STROBING_SPEED);
        Frame {
            buildings: self.buildings.passage().clone(),
            land: self.land.passage().clone(),
            steady_blinkers: status.is_running() && !is_slow,
            camera,
            hour: self.hour,
            seconds: self.city_seconds,
            brightness: 1.0,
            look: Look::new(settings, &status.snapshot.plan.land),
        }
    }
}
