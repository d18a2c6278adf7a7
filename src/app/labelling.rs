//! The window's labels, which are found a little in each frame.

use crate::{
    settings::{Effect, Settings},
    view::{Label, Labeller, Viewpoint},
};

/// What a frame spends on finding objects: about half a millisecond.
const EFFORT: u64 = 5000;

#[derive(Default)]
pub(super) struct Labelling {
    labeller: Labeller,
    /// Whether another frame would change them, even if nothing else moves.
    pub is_busy: bool,
}

impl Labelling {
    pub fn advance(&mut self, elapsed: f64, viewpoint: Viewpoint, settings: &Settings) {
        if !settings.shows(Effect::Labels) {
            return *self = Self::default();
        }
        self.labeller.advance(elapsed, viewpoint, settings.rule(), EFFORT);
        self.is_busy = self.labeller.is_busy(viewpoint);
    }

    pub fn labels(&self) -> Vec<Label> {
        self.labeller.labels()
    }
}
