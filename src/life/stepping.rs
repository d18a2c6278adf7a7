//! Shares the awake tiles among the workers.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    awake_set::TileStep,
    cache::prefetch,
    edges::Edges,
    kernel::{self, GenerationInputs, NewRims},
    logic::Logic,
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
    turns: &'a mut [TileStep],
}

impl Share<'_> {
    /// Splits before the tile step at `index`.
    fn split(self, index: usize) -> (Self, Self) {
        let (first_slot, at) = (self.first_slot, self.turns[index].slot as usize - self.first_slot);
        let (tiles, rims, turns) =
            (self.tiles.split_at_mut(at), self.rims.split_at_mut(at), self.turns.split_at_mut(index));
        let sprawl = self.sprawl_rims.split_at_mut(at.min(self.sprawl_rims.len()));
        (
            Self { first_slot, tiles: tiles.0, rims: rims.0, sprawl_rims: sprawl.0, turns: turns.0 },
            Self { first_slot: first_slot + at, tiles: tiles.1, rims: rims.1, sprawl_rims: sprawl.1, turns: turns.1 },
        )
    }

    #[inline(always)]
    fn tile_of(&self, turn: usize) -> Option<&Tile> {
        self.tiles[self.turns.get(turn)?.slot as usize - self.first_slot].as_deref()
    }
}

struct StepContext<'a, L> {
    logic: &'a L,
    level: Level,
    has_layers: bool,
    shared: GenerationInputs<'a>,
    links: &'a [Links],
}

impl<L: Logic> StepContext<'_, L> {
    fn run(&self, share: Share, workers: usize) {
        if workers >= 2 {
            let near = workers / 2;
            let index = share.turns.len() * near / workers;
            let (first, second) = share.split(index);
            rayon::join(|| self.run(first, near), || self.run(second, workers - near));
        } else if !self.has_layers {
            dispatch!(self.level, simd => self.run_here::<_, false>(simd, share));
        } else {
            dispatch!(self.level, simd => self.run_here::<_, true>(simd, share));
        }
    }

    #[inline(always)]
    fn run_here<S: Simd, const LAYERS: bool>(&self, simd: S, share: Share) {
        for turn in 0..share.turns.len() {
            // Prefetches a tile's header first, which then tells which of its rows to prefetch.
            if let Some(tile) = share.tile_of(turn + 2) {
                prefetch(simd, tile);
                prefetch(simd, &tile.stamps);
            }
            if let Some(tile) = share.tile_of(turn + 1) {
                tile.prefetch(simd, self.shared.generation);
            }
            let turn = &mut share.turns[turn];
            let index = turn.slot as usize - share.first_slot;
            let tile = share.tiles[index].as_deref_mut().expect("only tiles are woken");
            let rims = NewRims { cells: &mut share.rims[index], sprawl: share.sprawl_rims.get_mut(index) };
            // All rows count as changed for the two steps after an edit, which need a fresh halo too.
            if turn.is_disturbed | (tile.changed_rows == !0) {
                kernel::look_around::<S, LAYERS>(simd, &self.shared, tile, &self.links[turn.slot as usize].around);
            }
            turn.wakes = kernel::step::<S, LAYERS>(simd, self.logic, self.shared.generation, tile, rims);
        }
    }
}

/// Steps tiles on from `generation`. With several `threads`, call it inside their pool.
pub(super) fn take_turns(
    tiles: &mut Tiles,
    turns: &mut [TileStep],
    logic: &impl Logic,
    level: Level,
    generation: u64,
    threads: usize,
) {
    let has_layers = tiles.has_layers();
    let (rims, new_rims) = now_and_next(&mut tiles.rims, generation);
    let (sprawl_rims, new_sprawl_rims) = now_and_next(&mut tiles.sprawl_rims, generation);
    let job = StepContext {
        logic,
        level,
        has_layers,
        shared: GenerationInputs { generation, rims, sprawl_rims },
        links: &tiles.links,
    };
    let workers = threads.min(turns.len() / TILES_PER_WORKER);
    job.run(
        Share { first_slot: 0, tiles: &mut tiles.slots, rims: new_rims, sprawl_rims: new_sprawl_rims, turns },
        workers,
    );
}

fn now_and_next([even, odd]: &mut [Vec<Edges>; 2], generation: u64) -> (&[Edges], &mut [Edges]) {
    if generation & 1 == 0 { (even, odd) } else { (odd, even) }
}
