//! Decides when a city has had its day, and fades between cities.

use crate::city::Snapshot;

const FADE_SECONDS: f64 = 1.5;

/// A city must stay quiet for both of these.
const QUIET_SECONDS: f64 = 8.0;
const QUIET_GENERATIONS: u64 = 60;

/// Some rules never calm down.
const LONGEST_SECONDS: f64 = 600.0;

/// This much activity is a few gliders, whatever the population.
const STRAY_ACTIVITY: u64 = 24;

#[derive(Default)]
pub(super) struct Screensaver {
    seconds: f64,
    /// When, and at what generation, it fell quiet.
    quiet_since: Option<(f64, u64)>,
    fading_since: Option<f64>,
    has_asked: bool,
}

impl Screensaver {
    /// Returns true, once, when it is time for a new city.
    pub fn advance(&mut self, elapsed: f64, city: &Snapshot) -> bool {
        let is_new_second = (self.seconds + elapsed).floor() > self.seconds.floor();
        self.seconds += elapsed;
        if is_new_second && self.fading_since.is_none() {
            // Activity, not repetition: a glider on a torus never repeats for long.
            let is_quiet = city.cells.restless() <= STRAY_ACTIVITY.max(city.cells.population() / 25);
            self.quiet_since = is_quiet.then(|| self.quiet_since.unwrap_or((self.seconds, city.generation())));
            let is_over = self.quiet_since.is_some_and(|(seconds, generation)| {
                self.seconds >= seconds + QUIET_SECONDS && city.generation() >= generation + QUIET_GENERATIONS
            });
            self.fading_since = (is_over || self.seconds > LONGEST_SECONDS).then_some(self.seconds);
        }
        self.fading_since.is_some() && self.brightness() == 0.0 && !std::mem::replace(&mut self.has_asked, true)
    }

    pub fn brightness(&self) -> f64 {
        let left = self.fading_since.map_or(f64::MAX, |since| since + FADE_SECONDS - self.seconds);
        (self.seconds.min(left) / FADE_SECONDS).clamp(0.0, 1.0)
    }
}
