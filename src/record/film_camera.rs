//! Where a film's camera, sun and weather are, and how a loop brings them back to their start.

use std::f64::consts::TAU;

use glam::FloatExt;

use crate::{
    city::{Snapshot, Transition},
    settings::{Film, Settings},
    view::{Boarding, Camera, CameraMove, Chase, Director, Picture, Ride, Track, Turntable, Weather, opening_camera},
};

/// Seconds for a whole day, which gives one sunset in twenty seconds.
const DAY_LENGTH: f64 = 170.0;

/// In a loop, whatever does not end where it began has at least this share of the film to get back.
const HOMEWARD_SHARE: f64 = 0.25;

/// What moves the camera wherever the track does not.
enum CameraDriver {
    Director(Director),
    Turntable(Turntable),
    Ride(Box<Ride>),
}

pub(super) struct FilmCamera {
    rig: CameraDriver,
    /// A chase decides what is looked at, whatever else moves the camera.
    chase: Option<Chase>,
    picture: Picture,
    first_hour: f64,
    weather: Weather,
    hours_per_second: f64,
    loop_seconds: Option<f64>,
    first_camera: Option<Camera>,
    last_seconds: f64,
    /// The camera that a loop returns to: the first, with whole turns added to make the way back shortest.
    home: Option<Camera>,
}

impl FilmCamera {
    /// A loop has an `ending`.
    pub fn new(
        (start, is_pattern): (&Snapshot, bool),
        ending: Option<&Snapshot>,
        settings: &Settings,
        film: Film,
    ) -> Self {
        // A map can't turn. It holds still, unless a pattern might leave it.
        let may_leave = is_pattern && start.plan.grid.bounds().is_none() && settings.view.is_none();
        let usual = match settings.shows_map() {
            true if may_leave && ending.is_none() => CameraMove::Follow,
            true => CameraMove::Fixed,
            false => CameraMove::Orbit,
        };
        let (kind, picture) = (settings.camera.unwrap_or(usual), settings.picture());
        let opening = || opening_camera(start, settings.view, is_pattern, picture);
        // Left to itself, an orbit keeps a pattern framed.
        let frames_it = kind == CameraMove::Orbit && is_pattern && settings.view.is_none() && ending.is_none();
        let boarding = settings.boarding(start, opening(), film.speed);
        let chase = match &boarding {
            Some(Boarding::Boat(_)) => None,
            Some(Boarding::Convoy(chase, _)) => Some(Chase::clone(chase)),
            None => settings.chase(start, matches!(kind, CameraMove::Follow | CameraMove::Ride) || frames_it),
        };
        let rig = match (ending, settings.view) {
            _ if let Some(Boarding::Boat(ride)) = boarding => CameraDriver::Ride(ride),
            _ if let Some(Boarding::Convoy(_, astern)) = boarding => {
                let lens = settings.lens.unwrap_or(astern.lens);
                CameraDriver::Director(Director::new(CameraMove::Fixed, Camera { lens, ..astern }))
            }
            (_, view) if let Some(chase) = &chase => {
                let turns = if kind == CameraMove::Orbit && ending.is_none() { kind } else { CameraMove::Fixed };
                CameraDriver::Director(Director::new(turns, chase.opening(start, opening(), view, picture)))
            }
            (Some(ending), view) if kind == CameraMove::Orbit => {
                let must_turn = settings.camera.is_some();
                CameraDriver::Turntable(Turntable::new(
                    [start, ending],
                    (view, is_pattern),
                    picture,
                    film.seconds(),
                    must_turn,
                ))
            }
            (_, Some(_)) => CameraDriver::Director(Director::new(kind, opening())),
            _ => CameraDriver::Director(Director::unscripted(
                kind,
                opening(),
                start,
                is_pattern,
                film.seconds(),
                picture.aspect,
            )),
        };
        Self {
            rig,
            chase,
            picture,
            first_hour: settings.hour(),
            weather: settings.weather().into(),
            // A loop's sun stands still unless it is told to move.
            hours_per_second: settings.hours_per_second(if ending.is_some() { 0.0 } else { DAY_LENGTH }),
            loop_seconds: ending.map(|_| film.seconds()),
            first_camera: None,
            last_seconds: 0.0,
            home: None,
        }
    }

    /// Every frame must come, in order. `speed` is in generations a second.
    pub fn camera(
        &mut self,
        seconds: f64,
        track: &Track,
        (city, speed): (&Snapshot, f64),
        shown: &Transition,
        settings: &Settings,
    ) -> Camera {
        let (land, elapsed) = (&city.plan.land, seconds - std::mem::replace(&mut self.last_seconds, seconds));
        let with_lens = |camera: Camera, seconds| Camera { lens: track.lens(seconds).unwrap_or(camera.lens), ..camera };
        // The camera at a given time, where that is known in advance.
        let foreseen = |seconds: f64| match &self.rig {
            _ if track.arrives_at().is_some() => track.camera(seconds, land),
            CameraDriver::Turntable(turntable) => Some(with_lens(turntable.at(seconds, land), seconds)),
            CameraDriver::Director(_) | CameraDriver::Ride(_) => None,
        };
        let (now, last) = (foreseen(seconds), self.loop_seconds.and_then(foreseen));
        let camera = match (now, &mut self.rig) {
            (None, CameraDriver::Director(director)) => {
                with_lens(director.advance(elapsed, city, self.picture.aspect), seconds)
            }
            (None, CameraDriver::Ride(ride)) => {
                let camera = settings.with_ride_context(city, speed, |context| ride.advance(elapsed, context));
                with_lens(Camera { lens: settings.lens.unwrap_or(camera.lens), ..camera }, seconds)
            }
            (now, _) => now.expect("a turntable is foreseen"),
        };
        let (camera, last) = match &mut self.chase {
            Some(chase) => (chase.aim(camera, shown, self.picture).lifted_clear(land), None),
            None => (camera, last),
        };
        if self.is_riding(track) {
            return camera;
        }
        let first = *self.first_camera.get_or_insert(camera);
        let comes_round = last.is_some_and(|last| last.shows_the_same_as(&first));
        match self.homeward(seconds, track.arrives_at()) {
            share if share == 0.0 || comes_round => camera,
            share => {
                let home = self.home.get_or_insert(first.wound_toward(last.unwrap_or(camera).yaw));
                camera.toward(home, share).lifted_clear(land)
            }
        }
    }

    fn is_riding(&self, track: &Track) -> bool {
        matches!(self.rig, CameraDriver::Ride(_)) && track.arrives_at().is_none()
    }

    /// In a loop, a ride can't return to its start, so it fades to black at the join.
    pub fn brightness(&self, seconds: f64, track: &Track) -> f64 {
        const FADE_SECONDS: f64 = 0.6;
        let end = self.loop_seconds.filter(|_| self.is_riding(track));
        end.map_or(1.0, |end| seconds.min(end - seconds).smoothstep(0.0, FADE_SECONDS.min(end / 8.0)))
    }

    pub fn hour(&self, seconds: f64, track: &Track) -> f64 {
        if let Some(hour) = track.hour(seconds) {
            let span = self.loop_seconds.and_then(|end| Some(track.hour(end)? - track.hour(0.0)?)).unwrap_or(0.0);
            return hour + ((span / 24.0).round() * 24.0 - span) * self.homeward(seconds, None);
        }
        let Some(end) = self.loop_seconds else { return self.first_hour + seconds * self.hours_per_second };
        let hours = end * self.hours_per_second;
        self.first_hour
            + match (hours / 24.0).round() {
                0.0 => hours / 4.0 * (1.0 - (seconds / end * TAU).cos()),
                days => 24.0 * days * seconds / end,
            }
    }

    pub fn weather(&self, seconds: f64, track: &Track) -> Weather {
        let [first, now] = [0.0, seconds].map(|seconds| track.weather(seconds).unwrap_or(self.weather));
        now.toward(&first, self.homeward(seconds, None))
    }

    /// How far back toward its start a loop has come, from 0 to 1. A move that ends early turns back at `arrives_at`.
    fn homeward(&self, seconds: f64, arrives_at: Option<f64>) -> f64 {
        self.loop_seconds.map_or(0.0, |end| {
            let latest = end * (1.0 - HOMEWARD_SHARE);
            let start = arrives_at.unwrap_or(latest).min(latest);
            // The way back is long and time is short, so this brakes more gently than a smoothstep would.
            let done = f64::inverse_lerp(start, end, seconds).clamp(0.0, 1.0);
            done.powi(3) * (10.0 + done * (6.0 * done - 15.0))
        })
    }
}
