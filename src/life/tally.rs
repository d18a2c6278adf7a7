//! Counts each generation's births and deaths from the tiles just stepped, while they are still in the cache.

use fearless_simd::{Level, dispatch};

use super::{awake_set::TileStep, tile::Tile, tiles::Tiles};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Turnover {
    pub generation: u64,
    pub population: u64,
    pub births: u64,
    pub deaths: u64,
}

/// The lots that are alive only in the even one of the last two generations, and only in the odd one.
type ParityCounts = [i64; 2];

#[inline(always)]
fn counts_of(tile: &Tile) -> ParityCounts {
    let rows = tile.alive(0).iter().zip(tile.alive(1));
    rows.fold([0; 2], |[evens, odds], (even, odd)| {
        [evens + i64::from((even & !odd).count_ones()), odds + i64::from((odd & !even).count_ones())]
    })
}

/// Counts of births and deaths, valid for as long as nothing but stepping changes the world.
pub(crate) struct Tally {
    by_slot: Vec<ParityCounts>,
    /// What each generation after the last one read adds to the counts. Past its end, all was asleep.
    steps: std::collections::VecDeque<ParityCounts>,
    total: ParityCounts,
    generation: u64,
    population: u64,
}

impl Tally {
    pub(super) fn new(tiles: &Tiles, generation: u64, population: u64) -> Self {
        let by_slot: Vec<ParityCounts> =
            tiles.slots.iter().map(|tile| tile.as_deref().map_or([0; 2], counts_of)).collect();
        let total = [0, 1].map(|parity| by_slot.iter().map(|counts| counts[parity]).sum());
        Self { by_slot, steps: Default::default(), total, generation, population }
    }

    /// Counts the tiles in `turns`, which have just been stepped from `generation`.
    pub(super) fn note(&mut self, level: Level, tiles: &Tiles, turns: &[TileStep], generation: u64) {
        let ahead = (generation - self.generation) as usize;
        self.steps.resize(self.steps.len().max(ahead + 1), [0; 2]);
        self.by_slot.resize(tiles.slots.len(), [0; 2]);
        let (step, by_slot) = (&mut self.steps[ahead], &mut self.by_slot);
        // Dispatched so that the processor's popcount instruction is used.
        dispatch!(level, _simd => for turn in turns {
            let now = tiles.slots[turn.slot as usize].as_deref().map_or([0; 2], counts_of);
            let before = std::mem::replace(&mut by_slot[turn.slot as usize], now);
            *step = [step[0] + now[0] - before[0], step[1] + now[1] - before[1]];
        });
    }

    /// The births and deaths of each generation since the last call, up to the world's `generation`.
    pub fn read(&mut self, generation: u64) -> impl Iterator<Item = Turnover> {
        (self.generation + 1..=generation).map(|generation| {
            let (step, parity) = (self.steps.pop_front().unwrap_or_default(), (generation & 1) as usize);
            self.total = [self.total[0] + step[0], self.total[1] + step[1]];
            let (births, deaths) = (self.total[parity] as u64, self.total[parity ^ 1] as u64);
            (self.generation, self.population) = (generation, self.population + births - deaths);
            Turnover { generation, population: self.population, births, deaths }
        })
    }
}
