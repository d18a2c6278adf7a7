//! Time as the picture shows it: the hour, and buildings and land on their way to the newest status.

use std::sync::Arc;

use super::storyboard::Cue;
use crate::{
    city::{Transition, Transitions},
    prepare::{Frame, Look},
    settings::{Background, Settings, Speed},
    sim::Status,
    view::{Camera, Weather},
};

/// The longest that buildings take to move, however slowly the city runs.
const SLOWEST_MOTION_SECONDS: f64 = 1.0;

pub(super) const DAY_LENGTH: f64 = 1800.0;

/// A window can't be transparent, though its screenshots can.
const IN_PLACE_OF_NONE: Background = Background::Colour([58, 60, 66]);

pub(super) struct Playback {
    hour: f64,
    /// The blended weather, while a shot is between two kinds.
    weather: Option<Weather>,
    /// Stands still while paused.
    city_seconds: f64,
    /// Generations a second, where a shot sets that.
    directed_speed: Option<f64>,
    buildings: Transitions,
    land: Transitions,
    /// The count of edits in the last status.
    edits: u64,
}

impl Playback {
    pub fn new(status: &Status, hour: f64) -> Self {
        let [buildings, land] = Transitions::for_buildings_and_land(&status.snapshot);
        Self {
            hour,
            weather: None,
            city_seconds: 0.0,
            directed_speed: None,
            buildings,
            land,
            edits: status.revision.edits,
        }
    }

    pub fn hour(&self) -> f64 {
        self.hour
    }

    pub fn set_hour(&mut self, hour: f64) {
        self.hour = hour;
    }

    fn speed(&self, status: &Status) -> Speed {
        self.directed_speed.map_or(status.speed, Speed::PerSecond)
    }

    pub fn advance(&mut self, seconds: f64, elapsed: f64, status: &Status, settings: &Settings, cue: Option<&Cue>) {
        // A change of rule can lay the town out anew, and no transition leads there.
        if !Arc::ptr_eq(&self.buildings.current().to.plan, &status.snapshot.plan) {
            [self.buildings, self.land] = Transitions::for_buildings_and_land(&status.snapshot);
        }
        self.directed_speed = cue.and_then(|cue| cue.speed);
        self.buildings.seconds = match self.speed(status) {
            Speed::PerSecond(speed) if status.is_running() => {
                speed.recip().clamp(Transitions::BUILDING_SECONDS, SLOWEST_MOTION_SECONDS)
            }
            _ => Transitions::BUILDING_SECONDS,
        };
        self.buildings.speed = match self.speed(status) {
            Speed::PerSecond(speed) if status.is_running() => Some(speed),
            _ => None,
        };
        // What the user does must show at once.
        let is_urgent = std::mem::replace(&mut self.edits, status.revision.edits) != self.edits || !status.is_running();
        for transitions in [&mut self.buildings, &mut self.land] {
            if is_urgent {
                transitions.hurry();
            }
            transitions.advance_with_notice(seconds, elapsed, &status.snapshot);
        }
        if status.is_running() {
            self.city_seconds += elapsed;
            self.hour = (self.hour + elapsed * settings.hours_per_second(DAY_LENGTH)).rem_euclid(24.0);
        }
        self.hour = cue.and_then(|cue| cue.hour).unwrap_or(self.hour);
        self.weather = cue.and_then(|cue| cue.weather);
    }

    /// What the buildings of the next frame show. The map always shows one exact generation.
    pub fn shown(&self, status: &Status, settings: &Settings) -> Transition {
        if settings.shows_map() {
            Transition::at_rest(status.snapshot.clone())
        } else {
            self.buildings.current().clone()
        }
    }

    pub fn is_behind(&self, status: &Status) -> bool {
        [&self.buildings, &self.land]
            .map(Transitions::current)
            .iter()
            .any(|transition| transition.from.is_some() || !transition.to.is(&status.snapshot))
    }

    /// A frame as it will be once the transitions that have been announced have started.
    pub fn upcoming(&self, frame: &Frame) -> Frame {
        Frame { buildings: self.buildings.upcoming(), land: self.land.upcoming(), ..frame.clone() }
    }

    pub fn frame(&self, status: &Status, camera: Camera, settings: &Settings) -> Frame {
        let is_slow = matches!(self.speed(status), Speed::PerSecond(speed) if speed <= Frame::STROBING_SPEED);
        let mut look = Look::new(settings, &status.snapshot.plan.land);
        if look.background == Some(Background::Transparent) {
            look.background = Some(IN_PLACE_OF_NONE);
        }
        let frame = Frame {
            buildings: self.buildings.current().clone(),
            land: self.land.current().clone(),
            steady_blinkers: status.is_running() && !is_slow,
            camera,
            hour: self.hour,
            weather: self.weather.unwrap_or(settings.weather().into()),
            seconds: self.city_seconds,
            loop_seconds: None,
            brightness: 1.0,
            look,
        };
        if frame.look.is_map { frame.at_rest(status.snapshot.clone()) } else { frame }
    }
}
