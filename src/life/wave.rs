//! An order of stepping for cities that don't fit in the processor's cache.
//!
//! A tile needs only its neighbours to have caught up with it. So the rows of tiles are grouped into
//! belts, and several generations follow one another south through them, each a belt behind the last.
//! A tile then comes from main memory once a wave rather than once a generation.

use std::ops::RangeInclusive;

/// With no more awake tiles than this, whole generations are quicker.
pub(super) const TILES_IN_CACHE: usize = 1536;

/// The most generations in a wave.
const DEPTH: usize = 8;

/// A wave can't be interrupted, so on the largest grids it is cut to this many tile steps.
const MOST_WORK: usize = 1 << 20;

pub(super) struct Wave {
    belts: Vec<RangeInclusive<i32>>,
    pub depth: usize,
}

impl Wave {
    /// `rows` gives the y of each row of tiles, in order, and how many in it are awake. The wave's
    /// belts together hold about `tiles_at_once`.
    pub fn new(rows: impl Iterator<Item = (i32, usize)>, tiles_at_once: usize, most_generations: u64) -> Self {
        // Between them the belts hold every y, also those of tiles that are made on the way.
        let (mut belts, mut first, mut in_belt, mut awake) = (Vec::new(), i32::MIN, 0, 0);
        for (y, count) in rows {
            if in_belt >= (tiles_at_once / DEPTH).max(1) {
                belts.push(first..=y - 1);
                (first, in_belt) = (y, 0);
            }
            (in_belt, awake) = (in_belt + count, awake + count);
        }
        belts.push(first..=i32::MAX);
        let depth = (MOST_WORK / awake.max(1)).clamp(1, DEPTH);
        Self { belts, depth: most_generations.min(depth as u64) as usize }
    }

    /// Each belt's rows, with how many generations into the wave to step it from. On a torus the first belt
    /// needs the last, so each generation starts one belt further on and goes the whole way round.
    pub fn steps(&self) -> impl Iterator<Item = (RangeInclusive<i32>, u64)> {
        let count = self.belts.len();
        (0..count + 2 * self.depth).flat_map(move |front| {
            let lags = (0..self.depth).filter(move |lag| (2 * lag..2 * lag + count).contains(&front));
            lags.map(move |lag| (self.belts[(front - lag) % count].clone(), lag as u64))
        })
    }
}
