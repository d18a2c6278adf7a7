//! A window's first minutes: from the whole grid down to the opening view, and up to a panorama as the city grows.

use glam::FloatExt;

use super::{
    Camera, STORY_GENERATIONS, eased_share,
    framing::{self, Picture},
};
use crate::{city::Snapshot, life::Rect};

/// When the camera starts to descend, and when it has come down.
const DESCENT_SECONDS: (f64, f64) = (1.2, 7.0);

/// The camera rises from this generation on, and takes at least `RISE_SECONDS` to do so.
const RISES_FROM: u64 = 150;
const RISE_SECONDS: f64 = 8.0;

/// Hides the steps between generations.
const EASING_SECONDS: f64 = 0.7;

pub(super) struct Approach {
    pub wide: Camera,
    close: Camera,
    picture: Picture,
    seconds: f64,
    /// From 0 to 1.
    risen: f64,
    /// Eases toward the town, which grows by jumps.
    panorama: Option<Camera>,
}

impl Approach {
    pub fn new(city: &Snapshot, close: Camera, picture: Picture) -> Self {
        let wide = framing::establishing_camera(city, close, picture);
        Self { wide, close, picture, seconds: 0.0, risen: 0.0, panorama: None }
    }

    pub fn is_rising(&self) -> bool {
        self.seconds >= DESCENT_SECONDS.1
    }

    pub fn has_ended(&self) -> bool {
        self.risen > 0.999
    }

    pub fn advance(&mut self, elapsed: f64, city: &Snapshot, town: Rect) -> Camera {
        if !self.is_rising() {
            self.seconds += elapsed;
            return self.wide.toward(&self.close, self.seconds.smoothstep(DESCENT_SECONDS.0, DESCENT_SECONDS.1));
        }
        let grown = (city.generation() as f64).smoothstep(RISES_FROM as f64, STORY_GENERATIONS as f64).sqrt();
        let step = (grown - self.risen) * eased_share(elapsed, EASING_SECONDS);
        self.risen += step.clamp(-elapsed / RISE_SECONDS, elapsed / RISE_SECONDS);
        let goal = self.picture.beside_panel(framing::panorama(city, town, self.close, self.picture));
        let eased = self.panorama.map_or(goal, |now| now.toward(&goal, eased_share(elapsed, RISE_SECONDS)));
        self.close.toward(self.panorama.insert(eased), self.risen)
    }
}
