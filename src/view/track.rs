//! A directed shot: the camera, the generation, the hour, the weather and the title as pure functions of time.

use glam::FloatExt;

use super::{
    Camera, View,
    curve::{Curve, EndCondition},
    flight::Flight,
    framing::{Picture, opening_camera},
    titles::{Title, Titles},
    weather::{Weather, WeatherKind},
};
use crate::city::{Land, Snapshot};

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Keyframe {
    /// In seconds.
    pub at: f64,
    pub view: Option<View>,
    pub lens: Option<f64>,
    /// Counted from the start of the shot.
    pub generations: Option<u64>,
    /// Minutes after midnight.
    pub time: Option<u32>,
    pub weather: Option<WeatherKind>,
    pub title: Option<String>,
}

/// Defaults for what keyframes don't state.
#[derive(Clone, Copy)]
pub(crate) struct Staging<'a> {
    /// The city as the shot starts.
    pub city: &'a Snapshot,
    pub is_pattern: bool,
    /// Its lens is for the views that state none.
    pub picture: Picture,
    /// What the distances of views are multiplied by.
    pub retreat: f64,
    pub title: &'a str,
    pub loop_seconds: Option<f64>,
}

/// Whatever no keyframe states is none.
#[derive(Clone)]
pub(crate) struct Track {
    flight: Option<Flight>,
    lens: Option<Curve>,
    generations: Option<Curve>,
    hour: Option<Curve>,
    /// Each with its time.
    weathers: Vec<(f64, WeatherKind)>,
    titles: Titles,
}

/// A moment of a shot that states everything but titles.
pub(super) struct Moment {
    pub at: f64,
    pub camera: Camera,
    pub generations: f64,
    pub hour: f64,
}

impl Track {
    /// From keyframes in order of time.
    pub fn directed(keyframes: &[Keyframe], staging: Staging) -> Self {
        let Staging { city, is_pattern, picture, retreat, title, loop_seconds } = staging;
        // Finding the middle looks at every tile.
        let middle = std::cell::LazyCell::new(|| {
            let view = View { yaw: 0.0, pitch: 90.0, distance: 1.0, lot: None, height: None };
            let target = opening_camera(city, Some(view), is_pattern, picture).target;
            (target.x - 0.5, target.z - 0.5)
        });
        let camera = |keyframe: &Keyframe| {
            let view = keyframe.view?;
            let view = View { distance: view.distance * retreat, lot: view.lot.or_else(|| Some(*middle)), ..view };
            let picture = Picture { lens: keyframe.lens.unwrap_or(picture.lens), ..picture };
            Some((keyframe.at, opening_camera(city, Some(view), is_pattern, picture)))
        };
        let cameras: Vec<_> = keyframes.iter().filter_map(camera).collect();
        let comes_round = loop_seconds.zip(cameras.first().zip(cameras.last())).is_some_and(|(end, (first, last))| {
            first.0 == 0.0 && (last.0 - end).abs() < 0.1 && first.1.shows_the_same_as(&last.1)
        });
        let camera_ends = if comes_round { EndCondition::Joined } else { EndCondition::AtRest };

        let stated = |value: &dyn Fn(&Keyframe) -> Option<f64>| -> Vec<(f64, f64)> {
            keyframes.iter().filter_map(|keyframe| Some((keyframe.at, value(keyframe)?))).collect()
        };
        // Time is already running as the shot starts, and still is as it ends. Elsewhere it must gather pace.
        let running = |points: Vec<(f64, f64)>| {
            let ends = [(points.first(), Some(0.0)), (points.last(), keyframes.last().map(|last| last.at))].map(
                |(point, end)| {
                    if point.map(|point| point.0) == end { EndCondition::Free } else { EndCondition::AtRest }
                },
            );
            Curve::through(points, ends)
        };
        let mut hours = stated(&|keyframe| keyframe.time.map(|minutes| f64::from(minutes) / 60.0));
        // The sun only moves forward, through midnight if it must.
        for index in 1..hours.len() {
            hours[index].1 += 24.0 * ((hours[index - 1].1 - hours[index].1) / 24.0 - 1e-9).ceil();
        }
        let titles = keyframes.iter().filter_map(|keyframe| Some((keyframe.at, keyframe.title.as_deref()?)));
        Self {
            flight: Flight::through(&cameras, camera_ends),
            lens: Curve::through(stated(&|key| key.lens.or(key.view.map(|_| picture.lens))), [camera_ends; 2]),
            generations: running(stated(&|keyframe| keyframe.generations.map(|count| count as f64))),
            hour: running(hours),
            weathers: keyframes.iter().filter_map(|keyframe| Some((keyframe.at, keyframe.weather?))).collect(),
            titles: Titles::new(title, titles, loop_seconds),
        }
    }

    /// A track through moments in order of time. It is moving from first to last.
    pub(super) fn through(moments: &[Moment], title: &str) -> Self {
        let curve = |value: fn(&Moment) -> f64| {
            Curve::through(moments.iter().map(|moment| (moment.at, value(moment))), [EndCondition::Gentle; 2])
        };
        let cameras: Vec<_> = moments.iter().map(|moment| (moment.at, moment.camera)).collect();
        Self {
            flight: Flight::through(&cameras, EndCondition::Gentle),
            lens: curve(|moment| moment.camera.lens),
            generations: curve(|moment| moment.generations),
            hour: curve(|moment| moment.hour),
            weathers: Vec::new(),
            titles: Titles::new(title, std::iter::empty(), None),
        }
    }

    pub fn without_hours(self) -> Self {
        Self { hour: None, ..self }
    }

    pub fn camera(&self, seconds: f64, land: &Land) -> Option<Camera> {
        Some(self.flight.as_ref()?.at(seconds, self.lens(seconds)?).lifted_clear(land))
    }

    /// When the camera reaches its last view.
    pub fn arrives_at(&self) -> Option<f64> {
        self.flight.as_ref().map(Flight::arrives_at)
    }

    pub fn lens(&self, seconds: f64) -> Option<f64> {
        self.lens.as_ref().map(|curve| curve.at(seconds))
    }

    pub fn generations(&self, seconds: f64) -> Option<f64> {
        self.generations.as_ref().map(|curve| curve.at(seconds))
    }

    /// The hour of the day, which counts on past 24.
    pub fn hour(&self, seconds: f64) -> Option<f64> {
        self.hour.as_ref().map(|curve| curve.at(seconds))
    }

    pub fn weather(&self, seconds: f64) -> Option<Weather> {
        let next = self.weathers.partition_point(|(at, _)| *at <= seconds);
        let (from, last) = *self.weathers.get(next.saturating_sub(1))?;
        Some(match self.weathers.get(next) {
            Some((to, coming)) if from < *to => {
                Weather::from(last).toward(&(*coming).into(), seconds.smoothstep(from, *to))
            }
            _ => last.into(),
        })
    }

    pub fn title(&self, seconds: f64) -> Title {
        self.titles.at(seconds)
    }
}
