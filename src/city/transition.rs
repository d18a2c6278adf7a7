//! Moving smoothly from one generation to a later one, however fast the city runs.

use std::sync::Arc;

use super::Snapshot;

/// A city on its way to a generation.
#[derive(Clone)]
pub(crate) struct Transition {
    pub to: Snapshot,
    /// The generation that it is leaving, and how far it has come, from 0 to 1. None once it has arrived.
    pub from: Option<(Snapshot, f64)>,
}

impl Transition {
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
        let start = |transition: &Self| transition.from.as_ref().map(|(city, _)| Arc::as_ptr(&city.cells));
        self.to.is(&other.to) && start(self) == start(other)
    }
}

/// A transition often ends on a frame, and rounding must not choose which.
const ROUNDING: f64 = 1e-9;

/// Follows a city in transitions of a fixed length, and skips the generations that come between.
pub(crate) struct Transitions {
    /// How long the next transition takes.
    pub seconds: f64,
    current: Transition,
    left_at: f64,
    arrives_at: f64,
    /// Where the next one leads, and the earliest that it may start.
    announced: Option<(Snapshot, f64)>,
    /// One is announced at most this many seconds before it starts, and at least half as many.
    notice: f64,
    is_hurried: bool,
}

impl Transitions {
    /// Buildings change no more often than this, or young cells would strobe.
    pub const BUILDING_SECONDS: f64 = 0.2;
    /// Land takes this long to rise or sink.
    pub const LAND_SECONDS: f64 = 0.8;

    pub fn new(city: Snapshot, seconds: f64) -> Self {
        let (current, notice) = (Transition::at_rest(city), Self::BUILDING_SECONDS.max(seconds / 2.0));
        Self {
            seconds,
            current,
            left_at: 0.0,
            arrives_at: f64::NEG_INFINITY,
            announced: None,
            notice,
            is_hurried: true,
        }
    }

    /// Moves on by a frame that took `elapsed`. The same cities at the same times always give the same transitions.
    pub fn advance(&mut self, now: f64, elapsed: f64, newest: &Snapshot) {
        self.announced = None;
        if now >= self.arrives_at - ROUNDING {
            self.current.from = None;
            if !self.current.to.is(newest) {
                self.start(now, elapsed, newest.clone());
            }
        }
        let part = self.part_at(now);
        self.current.from = self.current.from.take().filter(|_| part < 1.0).map(|(from, _)| (from, part));
    }

    /// The same, but each transition is announced before it starts, so that it can be prepared for. The picture is
    /// that much further behind the city, and waits at the end of a transition instead of coming to rest.
    pub fn advance_with_notice(&mut self, now: f64, elapsed: f64, newest: &Snapshot) {
        // Frames so slow gain nothing from it.
        if self.is_hurried || elapsed > Self::BUILDING_SECONDS / 2.0 {
            return self.advance(now, elapsed, newest);
        }
        let is_due = |(_, earliest): &mut (Snapshot, f64)| now >= self.arrives_at.max(*earliest) - ROUNDING;
        if let Some((next, _)) = self.announced.take_if(is_due) {
            self.start(now, elapsed, next);
        } else if now >= self.arrives_at - self.notice && !self.current.to.is(newest) {
            self.announced.get_or_insert_with(|| (newest.clone(), now + self.notice / 2.0));
        }
        let part = self.part_at(now).min(1.0);
        self.current.from = self.current.from.take().map(|(from, _)| (from, part));
    }

    /// The next transition goes to the newest city as soon as it can, with no notice.
    pub fn hurry(&mut self) {
        self.is_hurried = true;
    }

    fn start(&mut self, now: f64, elapsed: f64, to: Snapshot) {
        // Setting off when the last transition ended keeps the pace even.
        self.left_at = self.arrives_at.max(now - elapsed);
        (self.arrives_at, self.is_hurried) = (self.left_at + self.seconds, false);
        self.current.from = Some((std::mem::replace(&mut self.current.to, to), 0.0));
    }

    fn part_at(&self, now: f64) -> f64 {
        (now - self.left_at) / (self.arrives_at - self.left_at)
    }

    pub fn current(&self) -> &Transition {
        &self.current
    }

    /// The one that has been announced, or else the current one.
    pub fn upcoming(&self) -> Transition {
        let next =
            |(to, _): &(Snapshot, f64)| Transition { to: to.clone(), from: Some((self.current.to.clone(), 0.0)) };
        self.announced.as_ref().map_or_else(|| self.current.clone(), next)
    }
}
