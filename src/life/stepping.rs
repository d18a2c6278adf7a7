//! Shares one generation's awake tiles among the workers.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    edges::Edges,
    kernel::{self, Logic, NewRims, Shared},
    tile::Tile,
    tiles::{Links, Tiles},
};

/// A worker needs this many tiles to repay waking it and moving them to its cache.
pub(super) const TILES_PER_WORKER: usize = 96;

/// A run of slots, with the awake ones among them.
struct Share<'a> {
    first_slot: usize,
    tiles: &'a mut [Option<Box<Tile>>],
    rims: &'a mut [Edges],
    sprawl_rims: &'a mut [Edges],
    awake: &'a [u32],
    wakes: &'a mut [u16],
}

impl Share<'_> {
    /// Splits before the awake tile at `index`.
    fn split(self, index: usize) -> (Self, Self) {
        let at = self.awake[index] as usize - self.first_slot;
        let tiles = self.tiles.split_at_mut(at);
        let rims = self.rims.split_at_mut(at);
        let sprawl = self.sprawl_rims.split_at_mut(at.min(self.sprawl_rims.len()));
        let awake = self.awake.split_at(index);
        let wakes = self.wakes.split_at_mut(index);
        let first_slot = self.first_slot;
        (
            Self { first_slot, tiles: tiles.0, rims: rims.0, sprawl_rims: sprawl.0, awake: awake.0, wakes: wakes.0 },
            Self {
                first_slot: first_slot + at,
                tiles: tiles.1,
                rims: rims.1,
                sprawl_rims: sprawl.1,
                awake: awake.1,
                wakes: wakes.1,
            },
        )
    }
}

struct Job<'a, L> {
    logic: &'a L,
    level: Level,
    shared: Shared<'a>,
    links: &'a [Links],
}

impl<L: Logic> Job<'_, L> {
    fn run(&self, share: Share, workers: usize) {
        if workers < 2 {
            return dispatch!(self.level, simd => self.run_here(simd, share));
        }
        let near = workers / 2;
        let index = share.awake.len() * near / workers;
        let (first, second) = share.split(index);
        rayon::join(|| self.run(first, near), || self.run(second, workers - near));
    }

    #[inline(always)]
    fn run_here<S: Simd>(&self, simd: S, share: Share) {
        for (&slot, wake) in share.awake.iter().zip(share.wakes) {
            let index = slot as usize - share.first_slot;
            let tile = share.tiles[index].as_deref_mut().expect("only tiles are woken");
            let rims = NewRims { cells: &mut share.rims[index], sprawl: share.sprawl_rims.get_mut(index) };
            *wake = kernel::step(simd, self.logic, &self.shared, tile, &self.links[slot as usize].around, rims);
        }
    }
}

/// The tiles to step in one generation, and whom each of them then wakes.
#[derive(Default)]
pub(super) struct Round {
    pub awake: Vec<u32>,
    pub wakes: Vec<u16>,
}

impl Round {
    /// Steps the awake tiles from `generation`. With several `threads`, call it inside their pool.
    pub fn step(&mut self, tiles: &mut Tiles, logic: &impl Logic, level: Level, generation: u64, threads: usize) {
        tiles.take_awake(&mut self.awake);
        self.wakes.resize(self.awake.len(), 0);
        let (rims, new_rims) = now_and_next(&mut tiles.rims, generation);
        let (sprawl_rims, new_sprawl_rims) = now_and_next(&mut tiles.sprawl_rims, generation);
        let job = Job { logic, level, shared: Shared { generation, rims, sprawl_rims }, links: &tiles.links };
        let share = Share {
            first_slot: 0,
            tiles: &mut tiles.slots,
            rims: new_rims,
            sprawl_rims: new_sprawl_rims,
            awake: &self.awake,
            wakes: &mut self.wakes,
        };
        job.run(share, threads.min(self.awake.len() / TILES_PER_WORKER));
    }
}

fn now_and_next([even, odd]: &mut [Vec<Edges>; 2], generation: u64) -> (&[Edges], &mut [Edges]) {
    if generation & 1 == 0 { (even, odd) } else { (odd, even) }
}
