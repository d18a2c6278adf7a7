//! The length and pace of a film: of generations, duration and speed, any two give the third.

use super::{Keyframes, Settings, Speed};
use crate::failure::{BadOption, bad_option};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Film {
    pub frames: u64,
    pub fps: f64,
    /// Generations a second.
    pub speed: f64,
}

impl Settings {
    /// The seconds of a film, if these say.
    pub fn stated_length(&self) -> Option<f64> {
        match (self.duration, self.generations, self.speed) {
            (None, Some(generations @ 1..), Some(Speed::PerSecond(speed))) => Some(generations as f64 / speed),
            (duration, ..) => duration,
        }
    }
}

impl Film {
    pub fn new(settings: &Settings, keyframes: &Keyframes, usual_fps: f64) -> Result<Self, BadOption> {
        let mut settings = settings.clone();
        if keyframes.opening_generations().is_some() {
            (settings.generations, settings.speed) = (None, None);
        }
        if settings.generations.is_none() || settings.speed.is_none() {
            settings.duration = settings.duration.or(Some(keyframes.seconds()).filter(|seconds| *seconds > 0.0));
        }
        let Speed::PerSecond(speed) = settings.speed() else {
            bad_option!("--speed max is for the window; give a film a number of generations a second");
        };
        let (duration, speed) = match (settings.generations, settings.duration, settings.speed) {
            (Some(_), Some(_), Some(_)) => bad_option!(
                "--generations, --duration and --speed are all given, but any two set the third; leave one out"
            ),
            (Some(generations), Some(duration), None) => (duration, generations as f64 / duration),
            (Some(generations), None, _) => (generations as f64 / speed, speed),
            (None, ..) => (settings.duration(), speed),
        };
        let fps = settings.fps.unwrap_or(usual_fps);
        let frames = (duration * fps).round();
        if !(1.0..=f64::from(u32::MAX)).contains(&frames) {
            bad_option!(
                "a film of {duration} seconds at --fps {fps} has {frames} frames, and needs 1 to {}; change --duration, --generations or --speed",
                u32::MAX
            );
        }
        Ok(Self { frames: frames as u64, fps, speed })
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / self.fps
    }

    /// How many generations in a frame is, at an even pace.
    pub fn generations_at(&self, frame: u64) -> f64 {
        frame as f64 * self.speed / self.fps
    }
}

/// As whole generations, and a part of the next.
pub(crate) fn whole_and_part(generations: f64) -> (u64, f64) {
    // Rounding must not leave a frame a hair short of its generation.
    let whole = (generations + 1e-9).floor();
    (whole as u64, Some(generations - whole).filter(|part| *part > 1e-9).unwrap_or(0.0))
}
