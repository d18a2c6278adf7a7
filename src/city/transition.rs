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

/// A transition takes at most this many times its usual length.
const MOST_STRETCH: f64 = 2.0;

/// Follows a city in transitions of about one length, and skips the generations that come between.
pub(crate) struct Transitions {
    /// How long the next transition takes.
    pub seconds: f64,
    /// The generations a second, if they are known. A transition then takes as long as the city did, within limits, so
    /// that what travels keeps an even pace.
    pub speed: Option<f64>,
    current: Transition,
    left_at: f64,
    arrives_at: f64,
    /// The next one, and the earliest that it may start.
    announced: Option<(Transition, f64)>,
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
            speed: None,
            current,
            left_at: 0.0,
            arrives_at: f64::NEG_INFINITY,
            announced: None,
            notice,
            is_hurried: true,
        }
    }

    pub fn for_buildings_and_land(city: &Snapshot) -> [Self; 2] {
        [Self::BUILDING_SECONDS, Self::LAND_SECONDS].map(|seconds| Self::new(city.clone(), seconds))
    }

    /// Moves on by a frame that took `elapsed`. The same cities at the same times always give the same transitions.
    pub fn advance(&mut self, now: f64, elapsed: f64, newest: &Snapshot) {
        self.announced = None;
        if now >= self.arrives_at - ROUNDING {
            self.current.from = None;
            if !self.current.to.is(newest) {
                self.start(now, elapsed, self.onward_to(newest));
            }
        }
        let part = self.part_at(now);
        self.current.from = self.current.from.take().filter(|_| part < 1.0).map(|(from, _)| (from, part));
    }

    /// The same, but each transition is announced before it starts, so that it can be prepared for. The picture is
    /// that much further behind the city, and waits at the end of a transition instead of coming to rest.
    pub fn advance_with_notice(&mut self, now: f64, elapsed: f64, newest: &Snapshot) {
        if self.is_hurried {
            return self.advance(now, elapsed, newest);
        }
        let is_due = |(_, earliest): &mut (Transition, f64)| now >= self.arrives_at.max(*earliest) - ROUNDING;
        let due = self.announced.take_if(is_due);
        // Starting one and announcing the next are both work, so they share a frame only if frames are few.
        let may_announce = due.is_none() || elapsed > self.notice / 2.0;
        due.into_iter().for_each(|(next, _)| self.start(now, elapsed, next));
        if may_announce
            && self.announced.is_none()
            && now >= self.arrives_at - self.notice
            && !self.current.to.is(newest)
        {
            let next = self.onward_to(newest);
            // No frame would show it under way.
            let next = if elapsed >= self.seconds { Transition::at_rest(next.to) } else { next };
            self.announced = Some((next, now + self.notice / 2.0));
        }
        let part = self.part_at(now).min(1.0);
        self.current.from = self.current.from.take().map(|(from, _)| (from, part));
    }

    /// The next transition goes to the newest city as soon as it can, with no notice.
    pub fn hurry(&mut self) {
        self.is_hurried = true;
    }

    fn onward_to(&self, city: &Snapshot) -> Transition {
        Transition { to: city.clone(), from: Some((self.current.to.clone(), 0.0)) }
    }

    fn start(&mut self, now: f64, elapsed: f64, next: Transition) {
        // Setting off when the last transition ended keeps the pace even.
        self.left_at = self.arrives_at.max(now - elapsed);
        let generations = next.to.generation().saturating_sub(self.current.to.generation()) as f64;
        let seconds = self.speed.map_or(0.0, |speed| (generations / speed).min(MOST_STRETCH * self.seconds));
        (self.current, self.arrives_at, self.is_hurried) = (next, self.left_at + seconds.max(self.seconds), false);
    }

    fn part_at(&self, now: f64) -> f64 {
        (now - self.left_at) / (self.arrives_at - self.left_at)
    }

    pub fn current(&self) -> &Transition {
        &self.current
    }

    /// The one that has been announced, or else the current one.
    pub fn upcoming(&self) -> Transition {
        self.announced.as_ref().map_or(&self.current, |(next, _)| next).clone()
    }
}
