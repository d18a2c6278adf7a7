//! The keyframes of the shot that is being made, and playing them.

use std::sync::Arc;

use super::link::Link;
use crate::{
    city::Snapshot,
    settings::{Keyframes, Settings},
    sim::{Command, Status},
    view::{Camera, Keyframe, Title, Track},
};

/// A new keyframe comes this long after the last.
const USUAL_GAP: f64 = 4.0;
const LEAST_GAP: f64 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum KeyframeEdit {
    Retime(f64),
    Retitle(String),
    Remove,
}

/// What a shot that is playing asks for.
pub(super) struct Cue {
    pub camera: Option<Camera>,
    pub lens: Option<f64>,
    pub hour: Option<f64>,
    /// Generations a second.
    pub speed: Option<f64>,
}

enum Play {
    /// Until the worker has gone back to the start.
    Cued,
    Rolling {
        track: Box<Track>,
        seconds: f64,
    },
    /// Its last title stands.
    Over(Title),
    Stopped,
}

pub(super) struct Storyboard {
    keyframes: Keyframes,
    play: Play,
    /// What the worker was last told to aim at.
    goal: Option<u64>,
    /// The earliest city that has all the drawing, kept only if a scene can't say how to make it.
    origin: Option<(Snapshot, u64)>,
}

impl Storyboard {
    /// For a city that has just arrived. Its own keyframes play at once.
    pub fn new(status: &Status) -> Self {
        let keyframes = status.setup.keyframes.clone();
        Self {
            play: if keyframes.is_empty() { Play::Stopped } else { Play::Cued },
            goal: keyframes.opening_generations().map(|_| status.snapshot.generation()),
            origin: Some((status.snapshot.clone(), 0))
                .filter(|_| !status.setup.needs_no_file() || !status.setup.drawing.dabs().is_empty()),
            keyframes,
        }
    }

    pub fn note_status(&mut self, status: &Status) {
        if status.revision.edits > self.origin.as_ref().map_or(0, |(_, edits)| *edits) {
            self.origin = Some((status.snapshot.clone(), status.revision.edits));
        }
    }

    pub fn keyframes(&self) -> &Keyframes {
        &self.keyframes
    }

    pub fn origin(&self) -> Option<&Snapshot> {
        self.origin.as_ref().map(|(city, _)| city)
    }

    /// Whether these are the very keyframes that it has, as after a restart.
    pub fn has(&self, keyframes: &Keyframes) -> bool {
        Arc::ptr_eq(&self.keyframes.0, &keyframes.0)
    }

    /// Adds one after the last. Returns what to tell the user.
    pub fn add(&mut self, camera: Camera, hour: f64, status: &Status) -> String {
        let generations = status.snapshot.generation().saturating_sub(status.setup.start_generation());
        let earlier = &self.keyframes.0;
        let mut view = camera.view();
        // So that the camera takes the short way round.
        if let Some(before) = earlier.iter().rev().find_map(|keyframe| keyframe.view) {
            view.yaw = ((view.yaw + 360.0 * ((before.yaw - view.yaw) / 360.0).round()) * 100.0).round() / 100.0;
        }
        let reached = earlier.iter().rev().find_map(|keyframe| keyframe.generations).unwrap_or(0);
        let keyframe = Keyframe {
            at: earlier.last().map_or(0.0, |last| last.at + USUAL_GAP),
            view: Some(view),
            lens: Some((camera.lens * 100.0).round() / 100.0),
            generations: Some(generations.max(reached)),
            time: Some((hour * 60.0).round().rem_euclid(24.0 * 60.0) as u32),
            title: None,
        };
        let message = format!("Added keyframe {} at {} s", earlier.len() + 1, keyframe.at);
        self.keyframes = Keyframes(earlier.iter().cloned().chain([keyframe]).collect());
        match generations < reached {
            true => format!("{message}. It keeps the generation of the one before, since a shot can't run backward."),
            false => format!("{message}. The panel's Shot plays and saves them."),
        }
    }

    pub fn edit(&mut self, index: usize, edit: KeyframeEdit) {
        let mut keyframes = self.keyframes.0.to_vec();
        match edit {
            _ if index >= keyframes.len() => {}
            KeyframeEdit::Remove => drop(keyframes.remove(index)),
            KeyframeEdit::Retitle(words) => keyframes[index].title = Some(words),
            // It can't pass the one before, and pushes those after along with it.
            KeyframeEdit::Retime(at) => {
                let at = at.max(index.checked_sub(1).map_or(0.0, |before| keyframes[before].at + LEAST_GAP));
                let delay = at - keyframes[index].at;
                let pushes = keyframes.get(index + 1).is_some_and(|next| next.at < at + LEAST_GAP / 2.0);
                for keyframe in keyframes[index..].iter_mut().take(if pushes { usize::MAX } else { 1 }) {
                    keyframe.at = ((keyframe.at + delay) * 1e6).round() / 1e6;
                }
            }
        }
        self.keyframes = Keyframes(keyframes.into());
    }

    /// Pauses at a keyframe's generation. Returns its camera and its hour.
    pub fn visit(
        &self,
        index: usize,
        link: &mut Link,
        settings: &Settings,
        aspect: f64,
    ) -> (Option<Camera>, Option<f64>) {
        let (status, at) = (link.status(), self.keyframes.0.get(index).map_or(0.0, |keyframe| keyframe.at));
        let track = self.keyframes.track((&status.snapshot, status.setup.is_pattern()), settings, aspect, None);
        if let Some(target) = track.generations(at).map(|count| status.setup.start_generation() + count as u64) {
            let is_kept = status.kept.is_some_and(|(_, newest)| target <= newest);
            match target.checked_sub(status.snapshot.generation()) {
                Some(0) if !status.is_running() => {}
                Some(ahead @ 1..) if !is_kept => link.send(Command::Step(ahead as i64)),
                _ => link.send(Command::Seek(target)),
            }
        }
        (track.camera(at, link.land()), track.hour(at).map(|hour| hour.rem_euclid(24.0)))
    }

    /// Goes back to the start, and runs. Returns false if that is further back than it can rewind.
    pub fn play(&mut self, link: &mut Link) -> bool {
        let status = link.status();
        let opening = self.keyframes.opening_generations().map(|count| status.setup.start_generation() + count);
        if let Some(opening) = opening.filter(|opening| *opening < status.snapshot.generation() || status.is_running())
        {
            if status.kept.is_none_or(|(oldest, _)| oldest > opening) {
                return false;
            }
            link.send(Command::Seek(opening));
        }
        self.aim(opening, link);
        link.send(Command::Run);
        self.play = Play::Cued;
        true
    }

    pub fn stop(&mut self, link: &mut Link) {
        self.aim(None, link);
        self.play = Play::Stopped;
    }

    fn aim(&mut self, goal: Option<u64>, link: &mut Link) {
        if std::mem::replace(&mut self.goal, goal) != goal {
            link.send(Command::Aim(goal));
        }
    }

    /// How far in it is, while it plays.
    pub fn seconds(&self) -> Option<f64> {
        match self.play {
            Play::Cued => Some(0.0),
            Play::Rolling { seconds, .. } => Some(seconds),
            Play::Over(_) | Play::Stopped => None,
        }
    }

    pub fn title(&self) -> Option<Title> {
        match &self.play {
            Play::Rolling { track, seconds } => Some(track.title(*seconds)),
            Play::Over(title) => Some(title.clone()),
            Play::Cued | Play::Stopped => None,
        }
    }

    /// Its clock stands still while the city is paused, or has yet to reach the first keyframe's generation.
    pub fn advance(&mut self, elapsed: f64, link: &mut Link, settings: &Settings, aspect: f64) -> Option<Cue> {
        let status = link.status();
        let (start, land) = (status.setup.start_generation(), &status.snapshot.plan.land);
        let has_begun = status.snapshot.generation() >= start + self.keyframes.opening_generations().unwrap_or(0);
        match &mut self.play {
            Play::Cued if link.is_caught_up() => {
                let track = self.keyframes.track((&status.snapshot, status.setup.is_pattern()), settings, aspect, None);
                self.play = Play::Rolling { track: track.into(), seconds: 0.0 };
            }
            Play::Rolling { seconds, .. } if status.is_running() && has_begun => *seconds += elapsed,
            _ => {}
        }
        let Play::Rolling { track, seconds } = &self.play else { return None };
        let (seconds, generations) = (*seconds, track.generations(*seconds));
        let cue = Cue {
            camera: track.camera(seconds, land),
            lens: track.lens(seconds),
            hour: track.hour(seconds).map(|hour| hour.rem_euclid(24.0)),
            speed: generations.zip(track.generations(seconds - 0.1)).map(|(now, before)| (now - before) / 0.1),
        };
        let goal = generations.map(|count| start + count as u64);
        let is_over =
            seconds >= self.keyframes.seconds() && goal.is_none_or(|goal| status.snapshot.generation() >= goal);
        if is_over {
            self.play = Play::Over(track.title(seconds));
        }
        self.aim(goal.filter(|_| !is_over), link);
        Some(cue)
    }
}
