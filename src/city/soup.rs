//! The random start.

use std::collections::BinaryHeap;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::noise::{derive, hash};
use crate::life::{Grid, Lot, Plane, Rect, TileKey, WorldSnapshot};

/// Yields the soup a row of tiles at a time. Each sown lot takes one raw draw, in reading order.
pub(crate) struct Soup {
    grid: Grid,
    /// The rows that are still to sow.
    unsown: Rect,
    threshold: u64,
    rng: Xoshiro256PlusPlus,
}

impl Soup {
    pub fn new(grid: Grid, seed: u64, seed_fraction: f64, density: f64) -> Self {
        let threshold = (density * (1u64 << 53) as f64) as u64;
        let unsown = Self::area(grid, if threshold == 0 { 0.0 } else { seed_fraction });
        Self { grid, unsown, threshold, rng: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    pub fn area(grid: Grid, seed_fraction: f64) -> Rect {
        // The nudge keeps a half a half where the root falls just short, as with 5 × √0.49.
        let side = |whole: u32| (f64::from(whole) * seed_fraction.sqrt() + 0.5 + 1e-9) as i64;
        Rect::centred(side(grid.width), side(grid.height))
    }

    /// How many tiles the rest of the soup will fill, near enough.
    pub fn tile_count(&self) -> u64 {
        let cells = (self.unsown.width * self.unsown.height) as f64 * self.threshold as f64 / (1u64 << 53) as f64;
        ((self.unsown.width as u64).div_ceil(64) * (self.unsown.height as u64).div_ceil(64)).min(cells.ceil() as u64)
    }
}

impl Iterator for Soup {
    type Item = Vec<(TileKey, Plane)>;

    fn next(&mut self) -> Option<Self::Item> {
        let unsown = self.unsown.intersection(&self.unsown)?;
        let mut tiles: Self::Item =
            self.grid.tiles_in(Rect { height: 1, ..unsown }).map(|key| (key, [0; 64])).collect();
        let end = self.grid.tile_square(tiles[0].0).bottom().min(unsown.bottom());
        for y in unsown.y..end {
            for (key, lots) in &mut tiles {
                let square = self.grid.tile_square(*key);
                let columns = unsown.x.max(square.x) - square.x..unsown.right().min(square.right()) - square.x;
                lots[(y - square.y) as usize] = columns
                    .fold(0, |row, column| row | u64::from(self.rng.next_u64() >> 11 < self.threshold) << column);
            }
        }
        self.unsown = Rect { y: end, height: unsown.bottom() - end, ..unsown };
        Some(tiles)
    }
}

/// The `count` live cells that the seed favours, made sprawl.
pub(crate) fn choose_founders(cells: &WorldSnapshot, seed: u64, count: u64) -> Vec<(i64, i64, Lot)> {
    let seed = derive(seed, 4);
    let mut chosen = BinaryHeap::new();
    for (x, y, _) in cells.live_lots() {
        let entry = (hash(seed, x, y), x, y);
        if (chosen.len() as u64) < count {
            chosen.push(entry);
        } else if let Some(mut last) = chosen.peek_mut().filter(|last| entry < **last) {
            *last = entry;
        }
    }
    let founder = Lot { sprawl: true, ..Lot::born(cells.generation) };
    chosen.into_iter().map(|(_, x, y)| (x, y, founder)).collect()
}
