//! Chance that belongs to a place, so that scenery is the same each time it is made.

use std::ops::Range;

use crate::city::noise;

#[derive(Clone, Copy)]
pub(super) struct Dice(u64);

/// Keeps the rolls for different things apart. The city's own purposes are all below these.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Building = 50,
    Quarter,
    Garden,
    Grove,
    Square,
    Quay,
    Bridge,
    Boat,
    Woods,
    Strollers,
    District,
    Spread,
    Ward,
    Block,
    Gull,
    Landmark,
    Shore,
    Accent,
    Hill,
    Ruin,
}

impl Dice {
    pub fn new(seed: u64, purpose: Purpose, (x, y): (i64, i64)) -> Self {
        Self(noise::hash(noise::derive(seed, purpose as u64), x, y))
    }

    /// Other dice, whose rolls leave these as they are.
    pub fn fork(self) -> Self {
        Self(!self.0)
    }

    /// From 0 to just under 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = noise::mix(self.0.wrapping_add(1));
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.roll()
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.roll() < odds
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.roll() * choices.len() as f32) as usize]
    }
}
