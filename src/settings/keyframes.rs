//! A scene's keyframes: reading and writing them, and how they stand to the other settings.

use std::{collections::BTreeMap, sync::Arc};

use toml::Spanned;

use super::{
    OPTIONS, Settings,
    values::{self, Choice, TimeOfDay, Value, as_text},
};
use crate::{
    city::Snapshot,
    text,
    view::{Keyframe, MAX_DISTANCE, Margins, Picture, Staging, Track, View, WIDE_LENS},
};

const KEYS: [&str; 7] = ["at", "view", "lens", "generations", "time", "weather", "title"];

/// Keyframes are at least this far apart, in seconds.
const LEAST_GAP: f64 = 1e-6;

pub(super) type TomlTable = BTreeMap<Spanned<String>, toml::Value>;

/// In order of time, with generations that never fall.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Keyframes(pub Arc<[Keyframe]>);

/// What is wrong, and at which byte of the scene.
pub(super) struct SceneError(pub usize, pub String);

fn set(keyframe: &mut Keyframe, name: &str, value: &str) -> Result<(), String> {
    match name {
        "at" => keyframe.at = values::number(0.0, 1e7)(value)?,
        "view" => keyframe.view = Some(values::view(value)?),
        "lens" => keyframe.lens = Some(values::lens(value)?),
        "generations" => keyframe.generations = Some(values::generations(value)?),
        "time" => keyframe.time = Some(values::time_of_day(value)?.0),
        "weather" => keyframe.weather = Some(Choice::parse(value)?),
        "title" => keyframe.title = Some(values::words(value)?),
        _ if OPTIONS.iter().any(|option| option.name == name) || matches!(name, "pattern" | "drawn") => {
            return Err("a keyframe can't set that; move the line above the first [[keyframe]]".into());
        }
        _ => {
            let (hint, keys) = (text::did_you_mean(name, KEYS), KEYS.join(", "));
            return Err(format!(
                "a keyframe has no such key{hint}; use {keys}, or update lifecity if it is from a newer version"
            ));
        }
    }
    Ok(())
}

impl Keyframes {
    pub(super) fn read(tables: Vec<Spanned<TomlTable>>) -> Result<Self, SceneError> {
        let (mut keyframes, mut generations) = (Vec::<Keyframe>::new(), 0);
        for table in tables {
            let mut keyframe = Keyframe { at: f64::NAN, ..Keyframe::default() };
            for (key, value) in table.get_ref() {
                let (name, value) = (text::plain(key.get_ref()), text::plain(&as_text(value)));
                let outcome = set(&mut keyframe, &name, value.trim()).and_then(|()| match (name.as_str(), keyframes.last()) {
                    ("at", Some(last)) if keyframe.at < last.at + LEAST_GAP => Err(format!(
                        "keyframes are out of order, since the one before is at {}; give each a later time than the last",
                        last.at
                    )),
                    ("generations", _) if keyframe.generations < Some(generations) => Err(format!(
                        "generations can't run backward, and an earlier keyframe has {generations}; count each from the start"
                    )),
                    _ => Ok(()),
                });
                outcome.map_err(|cause| {
                    SceneError(
                        key.span().start,
                        format!("{} = {}: {cause}", text::excerpt(&name), text::excerpt(&value)),
                    )
                })?;
            }
            if keyframe.at.is_nan() {
                return Err(SceneError(table.span().start, "this keyframe has no time; add a line like at = 5".into()));
            }
            generations = keyframe.generations.unwrap_or(generations);
            keyframes.push(keyframe);
        }
        Ok(Self(keyframes.into()))
    }

    pub(super) fn to_toml(&self) -> String {
        let written = |keyframe: &Keyframe| {
            let values = [
                Some(keyframe.at.to_toml()),
                keyframe.view.as_ref().map(Value::to_toml),
                keyframe.lens.as_ref().map(Value::to_toml),
                keyframe.generations.as_ref().map(Value::to_toml),
                keyframe.time.map(|minutes| TimeOfDay(minutes).to_toml()),
                keyframe.weather.as_ref().map(Value::to_toml),
                keyframe.title.as_ref().map(Value::to_toml),
            ];
            let entries = KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key.to_owned(), value?)));
            format!("\n[[keyframe]]\n{}", entries.collect::<toml::Table>())
        };
        self.0.iter().map(written).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Without the keys that `flags` overrule.
    pub fn under(&self, flags: &Settings) -> Self {
        let kept = |keyframe: &Keyframe| Keyframe {
            at: keyframe.at,
            view: keyframe.view.filter(|_| flags.view.is_none() && flags.camera.is_none()),
            lens: keyframe.lens.filter(|_| flags.lens.is_none()),
            generations: keyframe.generations.filter(|_| flags.generations.is_none() && flags.speed.is_none()),
            time: keyframe.time.filter(|_| flags.time.is_none()),
            weather: keyframe.weather.filter(|_| flags.weather.is_none()),
            title: keyframe.title.clone().filter(|_| flags.title.is_none()),
        };
        Self(self.0.iter().map(kept).collect())
    }

    /// At a pace that has the last at so many `seconds`.
    pub fn stretched(&self, seconds: f64) -> Self {
        let timed = |keyframe: &Keyframe| Keyframe { at: keyframe.at / self.seconds() * seconds, ..keyframe.clone() };
        if self.seconds() > 0.0 { Self(self.0.iter().map(timed).collect()) } else { self.clone() }
    }

    /// The time of the last.
    pub fn seconds(&self) -> f64 {
        self.0.last().map_or(0.0, |last| last.at)
    }

    /// The count of generations that the shot opens on; none unless keyframes set the pace.
    pub fn opening_generations(&self) -> Option<u64> {
        self.0.iter().find_map(|keyframe| keyframe.generations)
    }

    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|keyframe| keyframe.title.as_deref())
    }

    /// For a shot that starts from `city`.
    pub fn track(
        &self,
        (city, is_pattern): (&Snapshot, bool),
        settings: &Settings,
        aspect: f64,
        loop_seconds: Option<f64>,
    ) -> Track {
        let picture = Picture {
            aspect,
            lens: settings.lens.unwrap_or(WIDE_LENS),
            covered: Margins::NONE,
            is_map: settings.shows_map(),
        };
        let (retreat, title) = (retreat(settings, aspect), settings.title.as_deref().unwrap_or_default());
        Track::directed(&self.0, Staging { city, is_pattern, picture, retreat, title, loop_seconds })
    }

    /// The settings of a still of the shot's end.
    pub fn ending(&self, settings: &Settings) -> Settings {
        let (mut ending, retreat) = (settings.clone(), retreat(settings, settings.picture().aspect));
        for keyframe in &*self.0 {
            let view = keyframe.view.map(|view| View { distance: (view.distance * retreat).min(MAX_DISTANCE), ..view });
            ending = Settings {
                view: view.or(ending.view),
                lens: keyframe.lens.or(if view.is_some() { settings.lens } else { ending.lens }),
                generations: keyframe.generations.or(ending.generations),
                time: keyframe.time.map(TimeOfDay).or(ending.time),
                weather: keyframe.weather.or(ending.weather),
                title: keyframe.title.clone().or(ending.title),
                ..ending
            };
        }
        ending
    }
}

/// How many times as far off the camera must be to show as much from side to side as the scene's maker saw.
fn retreat(settings: &Settings, aspect: f64) -> f64 {
    settings.composed_for.map_or(1.0, |(width, height)| (f64::from(width) / f64::from(height) / aspect).max(1.0))
}
