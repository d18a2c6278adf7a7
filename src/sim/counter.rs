//! Takes a count of zones for each status, without letting that hold up a large city.

use crate::city::{Snapshot, ZoneCount};

/// How many buildings a count of zones looks at before it estimates.
const RUNNING_EFFORT: u64 = 60_000;
const PAUSED_EFFORT: u64 = 1_000_000;

/// While a city of more cells than this runs, its count of zones is taken only so often, and scaled in between.
const QUICK_POPULATION: u64 = 10_000;
const INTERVAL_SECONDS: f64 = 0.25;

/// The last count of zones and its timing, for one city.
#[derive(Default)]
pub(super) struct Counter {
    /// The last count, its time in seconds, and its generation.
    last: Option<(ZoneCount, f64, u64)>,
    /// When to recount a large city that is being drawn on, if drawing has paused until then.
    owed_at: Option<f64>,
}

impl Counter {
    pub fn zone_count(&mut self, city: &Snapshot, is_running: bool, now: f64) -> ZoneCount {
        let population = city.cells.population();
        let will_do = |(_, taken, generation): &(ZoneCount, f64, u64)| match is_running {
            true => population > QUICK_POPULATION && now < taken + INTERVAL_SECONDS,
            false => population > RUNNING_EFFORT && *generation == city.generation(),
        };
        let last = self.last.filter(will_do);
        self.owed_at = (last.is_some() && !is_running).then_some(now + INTERVAL_SECONDS);
        if let Some((last, ..)) = last {
            return ZoneCount { is_exact: false, ..last.scaled_to(population) };
        }
        let zone_count = city.zone_count(if is_running { RUNNING_EFFORT } else { PAUSED_EFFORT });
        self.last = Some((zone_count, now, city.generation()));
        zone_count
    }

    pub fn owed_at(&self) -> Option<f64> {
        self.owed_at
    }

    /// Returns whether a count of zones is owed by `now`. If so, the next is a real one.
    pub fn falls_due(&mut self, now: f64) -> bool {
        let is_due = self.owed_at.is_some_and(|owed_at| owed_at <= now);
        if is_due {
            *self = Self::default();
        }
        is_due
    }
}
