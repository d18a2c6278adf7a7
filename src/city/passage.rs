//! Moving smoothly from one generation to a later one, however fast the city runs.

use std::sync::Arc;

use super::Snapshot;

/// A city on its way to a generation.
#[derive(Clone)]
pub(crate) struct Passage {
    pub to: Snapshot,
    /// The generation that it is leaving, and how far it has come, from 0 to 1. None once it has arrived.
    pub from: Option<(Snapshot, f64)>,
}

impl Passage {
    pub fn at_rest(city: Snapshot) -> Self {
        Self { to: city, from: None }
    }

    /// Both ends, or the one that it rests at.
    pub fn cities(&self) -> impl Iterator<Item = &Snapshot> {
        self.from.iter().map(|(city, _)| city).chain([&self.to])
    }

    pub fn part(&self) -> f64 {
        self.from.as_ref().map_or(1.0, |(_, part)| *part)
    }

    /// Whether both join the same two snapshots, however far each has come.
    pub fn has_same_ends(&self, other: &Self) -> bool {
        let start = |passage: &Self| passage.from.as_ref().map(|(city, _)| Arc::as_ptr(&city.cells));
        self.to.is(&other.to) && start(self) == start(other)
    }
}

/// Follows a city in passages of a fixed length, and skips the generations that come between.
pub(crate) struct Glide {
    /// How long the next passage takes.
    pub seconds: f64,
    passage: Passage,
    left_at: f64,
    arrives_at: f64,
}

impl Glide {
    /// Buildings change no more often than this, or young cells would strobe.
    pub const BUILDING_SECONDS: f64 = 0.2;
    /// Land takes this long to rise or sink.
    pub const LAND_SECONDS: f64 = 0.8;

    pub fn new(city: Snapshot, seconds: f64) -> Self {
        Self { seconds, passage: Passage::at_rest(city), left_at: 0.0, arrives_at: f64::NEG_INFINITY }
    }

    /// Moves on by a frame that took `elapsed`. The same cities at the same times always give the same passages.
    pub fn advance(&mut self, now: f64, elapsed: f64, newest: &Snapshot) {
        // A passage often ends on a frame, and rounding must not choose which.
        if now >= self.arrives_at - 1e-9 {
            self.passage.from = None;
            if !self.passage.to.is(newest) {
                // Setting off when the last passage ended keeps the pace even.
                self.left_at = self.arrives_at.max(now - elapsed);
                self.arrives_at = self.left_at + self.seconds;
                self.passage.from = Some((std::mem::replace(&mut self.passage.to, newest.clone()), 0.0));
            }
        }
        let part = (now - self.left_at) / (self.arrives_at - self.left_at);
        self.passage.from = self.passage.from.take().filter(|_| part < 1.0).map(|(from, _)| (from, part));
    }

    pub fn passage(&self) -> &Passage {
        &self.passage
    }
}
