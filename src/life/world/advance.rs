//! Stepping a world: in slices of work, by whole generations or by waves, and waking what each step touches.

use std::{ops::RangeInclusive, sync::Arc};

use super::World;
use crate::life::{
    HORIZON, MAX_GENERATION, PastLimit, Tally,
    edges::DIRECTIONS,
    kernel::{BANDS_BIT, STAY_AWAKE},
    logic::{Conway, Logic, RuleLogic},
    set_bits,
    stepping::{TILES_PER_WORKER, take_turns},
    wave::Wave,
};

/// A few milliseconds of work, in tile steps. Control returns to the caller this often.
pub(in crate::life) const SLICE: usize = 40_000;

/// Generations between two searches for tiles to free.
const SWEEP_INTERVAL: u64 = HORIZON / 4;

impl World {
    /// Steps toward `target` for a few milliseconds, or for one generation or wave if that takes longer.
    pub fn advance_toward(&mut self, target: u64) -> Result<(), PastLimit> {
        self.advance(target, None)
    }

    /// Starts counting births and deaths from here.
    pub fn tally(&self) -> Tally {
        Tally::new(&self.tiles, self.generation, self.population())
    }

    /// As [`Self::advance_toward`], and counts each generation.
    pub fn advance_tallied(&mut self, target: u64, tally: &mut Tally) -> Result<(), PastLimit> {
        self.advance(target, Some(tally))
    }

    fn advance(&mut self, target: u64, tally: Option<&mut Tally>) -> Result<(), PastLimit> {
        let target = target.min(MAX_GENERATION);
        let is_worth_sharing = self.threads > 1 && self.awake_count() >= 2 * TILES_PER_WORKER;
        if is_worth_sharing && self.pool.is_none() {
            // If the system refuses more threads, one gives the same result.
            self.pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok().map(Arc::new);
            self.threads = if self.pool.is_some() { self.threads } else { 1 };
        }
        match self.pool.clone().filter(|_| is_worth_sharing) {
            Some(pool) => pool.install(|| self.run_slice(target, self.threads, tally)),
            None => self.run_slice(target, 1, tally),
        }
    }

    /// Steps all the way to `target` in one call.
    #[cfg(test)]
    pub fn advance_to(&mut self, target: u64) -> Result<(), PastLimit> {
        while self.generation < target.min(MAX_GENERATION) {
            self.advance_toward(target)?;
        }
        Ok(())
    }

    pub(super) fn awake_count(&self) -> usize {
        self.tiles.awake_set.count(self.generation)
    }

    fn run_slice(&mut self, target: u64, threads: usize, tally: Option<&mut Tally>) -> Result<(), PastLimit> {
        match self.logic {
            RuleLogic::Conway => self.run_logic(&[Conway, Conway], target, threads, tally),
            RuleLogic::Counting(logic) => self.run_logic(&logic, target, threads, tally),
            RuleLogic::Lookup(logic) => self.run_logic(&logic, target, threads, tally),
        }
    }

    fn run_logic(
        &mut self,
        logic: &[impl Logic; 2],
        target: u64,
        threads: usize,
        mut tally: Option<&mut Tally>,
    ) -> Result<(), PastLimit> {
        let mut work = 0;
        let mut awake = self.awake_count();
        while self.generation < target && work < SLICE {
            self.check_room(0)?;
            if self.tiles.reach_the_edge && awake > 0 {
                return Err(PastLimit::TooFar { generation: self.generation, population: self.population().into() });
            }
            let before = self.generation;
            // Across a seam, any row of tiles may need any other.
            if awake > self.tiles_in_cache && !self.grid.border.has_seams() {
                let rows = self.tiles.awake_set.count_by_row(before);
                let wave = Wave::new(rows, self.tiles_in_cache * threads, target - before);
                work += wave
                    .steps()
                    .map(|(rows, lag)| self.step_rows(logic, Some(rows), lag, threads, tally.as_deref_mut()))
                    .sum::<usize>();
                self.generation += wave.depth as u64;
                awake = self.awake_count();
            } else {
                awake = self.step_rows(logic, None, 0, threads, tally.as_deref_mut());
                // Once everything sleeps, only the number moves.
                self.generation = if awake == 0 { target } else { before + 1 };
                work += awake + 1 + self.tiles.slots.len() / 4096;
            }
            if before / SWEEP_INTERVAL != self.generation / SWEEP_INTERVAL {
                self.tiles.free_forgotten(self.generation);
            }
        }
        Ok(())
    }

    /// Steps the awake tiles in some `rows`, or in all, which are `ahead` generations past the world. Returns how many.
    fn step_rows(
        &mut self,
        logic: &[impl Logic; 2],
        rows: Option<RangeInclusive<i32>>,
        ahead: u64,
        threads: usize,
        tally: Option<&mut Tally>,
    ) -> usize {
        let generation = self.generation + ahead;
        let mut turns = std::mem::take(&mut self.turns);
        self.tiles.awake_set.take(rows, generation, &mut turns);
        take_turns(&mut self.tiles, &mut turns, &logic[(generation & 1) as usize], self.level, generation, threads);
        tally.into_iter().for_each(|tally| tally.note(self.level, &self.tiles, &turns, generation));
        let (count, mut wakers, mut bands) = (turns.len(), 0, 0);
        // Gathers at the front the tiles whose rim changed, without an unpredictable branch.
        for index in 0..count {
            let turn = turns[index];
            self.tiles.awake_set.wake_if(turn.slot, generation + 1, turn.wakes & STAY_AWAKE != 0);
            turns[wakers] = turn;
            bands += usize::from(turn.wakes >> BANDS_BIT);
            wakers += usize::from(turn.wakes as u8 != 0);
        }
        for turn in &turns[..wakers] {
            self.wake_neighbours(turn.slot, turn.wakes as u8, generation + 1);
        }
        self.turns = turns;
        // A tile's step costs about as much again as three of its bands.
        self.effort += 1 + ((3 * count + bands) / 8 / threads.min(count / TILES_PER_WORKER).max(1)) as u64;
        count
    }

    /// Wakes a tile's neighbours in some `directions` for their step from `generation`.
    #[inline(always)]
    pub(super) fn wake_neighbours(&mut self, slot: u32, mut directions: u8, generation: u64) {
        if directions & self.tiles.links[slot as usize].not_made != 0 {
            directions = self.reach_neighbours(slot, directions, generation);
        }
        self.tiles.awake_set.disturb(&self.tiles.links[slot as usize].around, directions, generation);
    }

    /// Makes missing neighbours, and wakes those across a seam. Returns the directions in which there is a tile.
    #[cold]
    fn reach_neighbours(&mut self, slot: u32, directions: u8, generation: u64) -> u8 {
        let (key, mut reached) = (self.tiles.tile_mut(slot).key, 0);
        for direction in set_bits(directions.into()) {
            if let Some(key) = self.grid.neighbour(key, DIRECTIONS[direction]) {
                self.slot_for(key);
                reached |= 1 << direction;
            }
        }
        if reached != directions {
            self.tiles.cross_seams(slot, generation);
        }
        reached
    }
}
