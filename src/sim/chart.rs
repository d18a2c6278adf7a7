//! The population over a city's life, for the window's timeline.

use std::sync::Arc;

use crate::life::World;

/// The chart is thinned to stay under this many points.
const MOST_POINTS: usize = 400;

/// A seek stops for points within this many generations of the origin, where the curve bends most. Later stops would
/// break up its leaps.
const EARLY_GENERATIONS: u64 = 4096;

/// Generations with their populations, in order. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct PopulationChart {
    points: Arc<Vec<(u64, u64)>>,
    spacing: u64,
}

impl PopulationChart {
    pub fn points(&self) -> &[(u64, u64)] {
        &self.points
    }

    /// The next generation that is worth stopping a seek for.
    pub(super) fn next_stop(&self) -> Option<u64> {
        let ((first, _), (last, _)) = (self.points.first()?, self.points.last()?);
        (last - first < EARLY_GENERATIONS).then(|| last + ((last - first) / 8).max(self.spacing).max(1))
    }

    pub(super) fn note(&mut self, world: &World) {
        let now = world.generation();
        if self.points.last().is_some_and(|(last, _)| now < last + self.spacing.max(1)) {
            return;
        }
        let points = Arc::make_mut(&mut self.points);
        points.push((now, world.population()));
        if points.len() > MOST_POINTS {
            self.spacing = (now - points[0].0) / (MOST_POINTS as u64 / 2);
            points.dedup_by(|later, kept| later.0 < kept.0 + self.spacing && later.0 != now);
        }
    }

    /// Forgets this generation and all later ones.
    pub(super) fn truncate(&mut self, generation: u64) {
        let kept = self.points.partition_point(|(earlier, _)| *earlier < generation);
        if kept < self.points.len() {
            Arc::make_mut(&mut self.points).truncate(kept);
            self.spacing = 0;
        }
    }
}
