//! The keyframes of the shot that is being made, and the ways to change them.

use std::sync::Arc;

use crate::{
    settings::Keyframes,
    view::{Keyframe, View, WeatherKind},
};

/// A new keyframe comes this many seconds after the last.
const USUAL_GAP: f64 = 4.0;
const LEAST_GAP: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum KeyframeEdit {
    /// Appends a keyframe. `time` is in minutes after midnight.
    Add {
        view: View,
        lens: f64,
        generation: u64,
        time: u32,
        weather: WeatherKind,
    },
    Retime(usize, f64),
    Retitle(usize, String),
    Remove(usize),
}

impl KeyframeEdit {
    /// Whether it goes on with the typing or dragging of an `earlier` one, so that both are undone together.
    pub(super) fn continues(&self, earlier: &Self) -> bool {
        matches!(
            (self, earlier),
            (Self::Retime(index, _), Self::Retime(before, _)) | (Self::Retitle(index, _), Self::Retitle(before, _))
                if index == before
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Shot {
    /// The generation that its keyframes count from.
    pub start: u64,
    pub keyframes: Keyframes,
}

impl PartialEq for Shot {
    fn eq(&self, other: &Self) -> bool {
        // This is asked in every frame, and a scene can have very many.
        self.start == other.start
            && (Arc::ptr_eq(&self.keyframes.0, &other.keyframes.0) || self.keyframes == other.keyframes)
    }
}

impl Shot {
    /// The generation that it opens on; none unless its keyframes set the pace.
    pub fn opening(&self) -> Option<u64> {
        self.keyframes.opening_generations().map(|count| self.start + count)
    }

    pub fn edited(&self, edit: &KeyframeEdit) -> Self {
        let (mut start, mut keyframes) = (self.start, self.keyframes.0.to_vec());
        match *edit {
            KeyframeEdit::Add { mut view, lens, generation, time, weather } => {
                // So that the camera takes the short way round.
                if let Some(before) = keyframes.iter().rev().find_map(|keyframe| keyframe.view) {
                    view.yaw = ((view.yaw + 360.0 * ((before.yaw - view.yaw) / 360.0).round()) * 100.0).round() / 100.0;
                }
                let reached = keyframes.iter().rev().find_map(|keyframe| keyframe.generations);
                // The first may be among the generations that were skipped.
                start = if reached.is_none() { start.min(generation) } else { start };
                keyframes.push(Keyframe {
                    at: keyframes.last().map_or(0.0, |last| last.at + USUAL_GAP),
                    view: Some(view),
                    lens: Some((lens * 100.0).round() / 100.0),
                    generations: Some(generation.saturating_sub(start)).max(reached),
                    time: Some(time),
                    weather: Some(weather),
                    title: None,
                });
            }
            KeyframeEdit::Retime(index, _) | KeyframeEdit::Retitle(index, _) | KeyframeEdit::Remove(index)
                if index >= keyframes.len() => {}
            KeyframeEdit::Remove(index) => drop(keyframes.remove(index)),
            KeyframeEdit::Retitle(index, ref words) => keyframes[index].title = Some(words.clone()),
            // A keyframe can't pass the one before, and pushes those after along with it.
            KeyframeEdit::Retime(index, at) => {
                let at = at.max(index.checked_sub(1).map_or(0.0, |before| keyframes[before].at + LEAST_GAP));
                let delay = at - keyframes[index].at;
                let pushes = keyframes.get(index + 1).is_some_and(|next| next.at < at + LEAST_GAP / 2.0);
                for keyframe in keyframes[index..].iter_mut().take(if pushes { usize::MAX } else { 1 }) {
                    keyframe.at = ((keyframe.at + delay) * 1e6).round() / 1e6;
                }
            }
        }
        Self { start, keyframes: Keyframes(keyframes.into()) }
    }
}
