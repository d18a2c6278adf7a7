//! Decides when a city has had its day, and fades between cities.

use std::{collections::VecDeque, sync::Arc};

use crate::{
    city::Snapshot,
    life::{Frozen, count_lots},
};

const FADE_SECONDS: f64 = 1.5;

/// A city must stay quiet for both of these.
const QUIET_SECONDS: f64 = 8.0;
const QUIET_GENERATIONS: u64 = 60;

/// Some rules never calm down.
const LONGEST_SECONDS: f64 = 600.0;

/// This much activity is a few gliders, whatever the population.
const STRAY_ACTIVITY: u64 = 24;

/// Lots that were also active at one of this many earlier looks are oscillators, not news.
const LOOKS: usize = 6;

#[derive(Default)]
pub(super) struct Screensaver {
    seconds: f64,
    /// When, and at what generation, it fell quiet.
    quiet_since: Option<(f64, u64)>,
    fading_since: Option<f64>,
    has_asked: bool,
    earlier: VecDeque<Arc<Frozen>>,
}

impl Screensaver {
    /// Returns true, once, when it is time for a new city. One that `has_halted` fades as soon as it has been seen.
    pub fn advance(&mut self, elapsed: f64, city: &Snapshot, has_halted: bool) -> bool {
        let is_new_second = (self.seconds + elapsed).floor() > self.seconds.floor();
        self.seconds += elapsed;
        if is_new_second && self.fading_since.is_none() {
            // Activity, not repetition: a glider on a torus never repeats for long.
            let is_quiet = self.new_activity(&city.cells) <= STRAY_ACTIVITY.max(city.cells.population() / 25);
            self.quiet_since = is_quiet.then(|| self.quiet_since.unwrap_or((self.seconds, city.generation())));
            let is_over = self.quiet_since.is_some_and(|(seconds, generation)| {
                self.seconds >= seconds + QUIET_SECONDS && city.generation() >= generation + QUIET_GENERATIONS
            });
            self.fading_since =
                (is_over || has_halted && self.seconds > FADE_SECONDS || self.seconds > LONGEST_SECONDS)
                    .then_some(self.seconds);
        }
        self.fading_since.is_some() && self.brightness() == 0.0 && !std::mem::replace(&mut self.has_asked, true)
    }

    fn new_activity(&mut self, cells: &Arc<Frozen>) -> u64 {
        let mut count = 0;
        for (key, record) in cells.records() {
            let active = record.restless(cells.generation);
            if active != [0; 64] {
                let earlier = self.earlier.iter().filter_map(|then| Some(then.record(key)?.restless(then.generation)));
                count += count_lots(&earlier.fold(active, |new, old| std::array::from_fn(|row| new[row] & !old[row])));
            }
        }
        self.earlier.truncate(LOOKS - 1);
        self.earlier.push_front(Arc::clone(cells));
        count
    }

    pub fn brightness(&self) -> f64 {
        let left = self.fading_since.map_or(f64::MAX, |since| since + FADE_SECONDS - self.seconds);
        (self.seconds.min(left) / FADE_SECONDS).clamp(0.0, 1.0)
    }
}
