//! How many generations are due, at a speed.

use crate::settings::Speed;

/// Generations a second at speed `max`, once nothing is left to compute.
const SETTLED_SPEED: f64 = 100_000.0;

/// How many generations ahead a city at speed `max` is aimed.
const FREE_STRIDE: f64 = 4096.0;

/// A simulation that falls behind by more than this does not try to catch up.
const MAX_ARREARS_SECONDS: f64 = 0.25;

/// Finer pacing than this would only burn power.
const SHORTEST_WAIT_SECONDS: f64 = 0.002;

pub(super) struct Pace {
    speed: Speed,
    due: f64,
    /// When `due` was last brought up to date, in seconds; none while time does not count.
    counted_at: Option<f64>,
}

impl Pace {
    /// `due` is how many generations are due at once.
    pub fn new(speed: Speed, due: f64) -> Self {
        Self { speed, due, counted_at: None }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Speed) {
        (self.speed, self.due) = (speed, self.due.min(1.0));
    }

    /// Generations a second; none for as fast as possible.
    fn rate(&self, is_settled: bool) -> Option<f64> {
        match self.speed {
            Speed::PerSecond(rate) => Some(rate),
            Speed::Max => is_settled.then_some(SETTLED_SPEED),
        }
    }

    pub fn due_at(&mut self, now: f64, is_settled: bool) -> u64 {
        let elapsed = self.counted_at.replace(now).map_or(0.0, |then| now - then);
        let accrued = |rate: f64| (self.due + elapsed * rate).min(1.5 + rate * MAX_ARREARS_SECONDS);
        self.due = self.rate(is_settled).map_or(FREE_STRIDE, accrued);
        self.due as u64
    }

    pub fn note_done(&mut self, generations: u64) {
        self.due -= generations as f64;
    }

    /// The seconds until a generation is due.
    pub fn wait(&self, is_settled: bool) -> f64 {
        let rate = self.rate(is_settled).filter(|_| self.due < 1.0);
        rate.map_or(0.0, |rate| ((1.0 - self.due) / rate).max(SHORTEST_WAIT_SECONDS))
    }
}
