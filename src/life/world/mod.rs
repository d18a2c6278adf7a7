//! A whole automaton: making it, editing it and taking copies of it.

mod advance;
mod jump;

use std::{collections::BTreeMap, sync::Arc};

use fearless_simd::Level;
use rayon::prelude::*;

use super::{
    Border, Grid, Lot, PastLimit, Plane, Record, Rect, Ruins, Rule, TileKey, WorldSnapshot,
    awake_set::TileStep,
    bounds_of, count_lots,
    edges::{Edges, TileExtent},
    logic::RuleLogic,
    low_bits,
    stamps::Stamps,
    tile::{BitLayer, Tile},
    tiles::Tiles,
    wave::TILES_IN_CACHE,
};
pub(super) use advance::SLICE;

/// Says which lots of a tile can be built on.
pub(crate) type OpenLots = Arc<dyn Fn(TileKey) -> Plane + Send + Sync>;

/// A tile's links, rims, index entry and allocator slack.
const TILE_BOOKKEEPING_BYTES: usize = 320;

#[derive(Clone)]
pub(crate) struct World {
    grid: Grid,
    rule: Rule,
    pub(super) logic: RuleLogic,
    generation: u64,
    /// No tile is older than this.
    first_generation: u64,
    tiles: Tiles,
    open_lots: Option<OpenLots>,
    turns: Vec<TileStep>,
    pub(super) level: Level,
    pub(super) tiles_in_cache: usize,
    threads: usize,
    /// Started when there is first enough work for it.
    pool: Option<Arc<rayon::ThreadPool>>,
    memory_limit: u64,
    /// The time that stepping has taken, reckoned in steps of a usual tile, which has five bands awake.
    effort: u64,
}

impl World {
    pub fn new(grid: Grid, rule: Rule, open_lots: Option<OpenLots>, generation: u64) -> Self {
        let mut world = Self {
            grid,
            rule,
            logic: RuleLogic::new(rule),
            generation,
            first_generation: generation,
            tiles: Tiles::new(grid, rule.states()),
            open_lots,
            turns: Vec::new(),
            level: Level::new(),
            tiles_in_cache: TILES_IN_CACHE,
            threads: 1,
            pool: None,
            memory_limit: u64::MAX,
            effort: 0,
        };
        world.join_seams();
        world.make_border_tiles();
        world
    }

    fn join_seams(&mut self) {
        if self.grid.border.has_seams() {
            self.tiles.join_seams(self.grid.edge_tiles().map(|key| self.new_tile(key)).collect());
        }
    }

    /// A live border can give birth where no cell is near.
    fn make_border_tiles(&mut self) {
        if self.grid.border == Border::Alive {
            for key in self.grid.edge_tiles() {
                let slot = self.slot_for(key);
                self.finish_edit(slot);
            }
        }
    }

    /// A world with at least the tiles of `cells` that `lots` touches, following `lots` across joined edges.
    pub fn around(cells: &WorldSnapshot, lots: Rect, rule: Rule, open_lots: Option<OpenLots>) -> Self {
        let (grid, area, [across, down]) = (cells.grid, cells.grid.area(), cells.grid.border.wraps().map(i64::from));
        let copies = (-down..=down).flat_map(|south| (-across..=across).map(move |east| (east, south)));
        let copies = copies.map(|(east, south)| lots.moved(east * area.width, south * area.height));
        let mut records: BTreeMap<_, _> = copies.flat_map(|lots| cells.records_in(lots)).collect();
        let overhang =
            (area.x - lots.x).max(area.y - lots.y).max(lots.right() - area.right()).max(lots.bottom() - area.bottom());
        if grid.border.has_seams() && overhang > 0 {
            let inland = area.grown(-overhang);
            records.extend(cells.records().filter(|(key, _)| !inland.encloses(&grid.tile_square(*key))));
        }
        // A live or seamed border needs tiles all round the grid, which is wasted if `lots` can't reach it.
        let is_inland = (grid.border == Border::Alive || grid.border.has_seams()) && overhang <= 0;
        let grid = if is_inland { Grid { border: Border::Dead, ..grid } } else { grid };
        let mut world = Self::new(grid, rule, open_lots, cells.generation);
        world.restore(&WorldSnapshot::new(
            grid,
            cells.generation,
            records.into_iter().map(|(key, tile)| (key, Arc::clone(tile))),
        ));
        world
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub(super) fn grid(&self) -> Grid {
        self.grid
    }

    pub(super) fn effort(&self) -> u64 {
        self.effort
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Returns whether the rule changed. Every tile then wakes, since what was settled may no longer be.
    pub fn set_rule(&mut self, rule: Rule) -> bool {
        let is_another = std::mem::replace(&mut self.rule, rule) != rule;
        if is_another {
            self.logic = RuleLogic::new(rule);
            let cells = self.freeze();
            self.restore(&cells);
        }
        is_another
    }

    pub fn population(&self) -> u64 {
        self.tiles.iter().map(|tile| count_lots(tile.alive(self.generation))).sum()
    }

    pub fn bounds(&self) -> Option<Rect> {
        let boxes = self.tiles.iter().filter_map(|tile| {
            let square = self.grid.tile_square(tile.key);
            Some(bounds_of(tile.alive(self.generation).iter().copied())?.moved(square.x, square.y))
        });
        boxes.reduce(|all, lots| all.union(&lots))
    }

    /// Whether a place is within the edge of the plane.
    pub fn reaches(x: i64, y: i64) -> bool {
        x.unsigned_abs().max(y.unsigned_abs()) >> (TileKey::BITS + 5) == 0
    }

    pub fn is_alive(&self, x: i64, y: i64) -> bool {
        Self::reaches(x, y) && {
            let (key, column, row) = self.grid.locate(x, y);
            self.plane(key, self.generation).is_some_and(|lots| lots[row] >> column & 1 == 1)
        }
    }

    /// Whether nothing is left but still lifes and period-2 oscillators.
    pub fn is_settled(&self) -> bool {
        self.awake_count() == 0
    }

    pub fn set_threads(&mut self, threads: usize) {
        if threads != self.threads {
            (self.threads, self.pool) = (threads.max(1), None);
        }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn set_memory_limit(&mut self, bytes: u64) {
        self.memory_limit = bytes;
    }

    /// The most memory that the tiles can be using.
    pub fn bytes(&self) -> u64 {
        self.bytes_with(0)
    }

    fn bytes_with(&self, more_tiles: u64) -> u64 {
        (self.tiles.count() as u64 + more_tiles).saturating_mul(self.bytes_per_tile(self.generation))
    }

    fn bytes_per_tile(&self, generation: u64) -> u64 {
        let fixed = size_of::<Tile>()
            + TILE_BOOKKEEPING_BYTES
            + if self.open_lots.is_some() { size_of::<Plane>() } else { 0 }
            + Ruins::plane_count(self.rule.states()) * size_of::<Plane>()
            + if self.tiles.has_sprawl() { size_of::<BitLayer>() } else { 0 };
        fixed as u64 + Stamps::heap_bytes(generation - self.first_generation)
    }

    /// Fails if `more_tiles` would exceed the memory limit.
    pub fn check_room(&self, more_tiles: u64) -> Result<(), PastLimit> {
        let needed = self.bytes_with(more_tiles);
        if needed > self.memory_limit {
            return Err(PastLimit::Memory { needed, limit: self.memory_limit, generation: self.generation });
        }
        Ok(())
    }

    /// Fails if cells at these places would need more tiles than there is room for.
    pub fn check_room_for(&self, places: impl Iterator<Item = (i64, i64)>) -> Result<(), PastLimit> {
        let keys = places.map(|(x, y)| self.grid.locate(x, y).0).filter(|key| self.tiles.find(*key).is_none());
        match keys.collect::<rustc_hash::FxHashSet<_>>().len() {
            0 => Ok(()),
            missing => self.check_room(missing as u64),
        }
    }

    fn slot_for(&mut self, key: TileKey) -> u32 {
        self.tiles.find(key).unwrap_or_else(|| self.tiles.insert(self.new_tile(key)))
    }

    fn new_tile(&self, key: TileKey) -> Box<Tile> {
        let lots = self.grid.tile_lots(key).expect("tiles are made on the grid");
        let extent = TileExtent { width: lots.width as u32, height: lots.height as u32 };
        let mut open = self.open_lots.as_ref().map_or([!0; 64], |open_lots| open_lots(key));
        for (row, lots) in open.iter_mut().enumerate() {
            *lots &= if row < extent.height as usize { low_bits(extent.width) } else { 0 };
        }
        Tile::new(key, extent, (open != [!0; 64]).then(|| Box::new(open)), self.generation)
    }

    /// Makes many tiles on all cores, since surveying terrain is slow.
    fn make_tiles(&mut self, keys: impl Iterator<Item = TileKey>) {
        let missing: Vec<TileKey> = keys.filter(|key| self.tiles.find(*key).is_none()).collect();
        let tiles: Vec<Box<Tile>> = if self.open_lots.is_some() && self.threads > 1 {
            missing.par_iter().map(|key| self.new_tile(*key)).collect()
        } else {
            missing.iter().map(|key| self.new_tile(*key)).collect()
        };
        for tile in tiles {
            self.tiles.insert(tile);
        }
    }

    /// Shows an edited tile's rims to its neighbours, and wakes what that touches.
    fn finish_edit(&mut self, slot: u32) {
        let parity = (self.generation & 1) as usize;
        let tile = self.tiles.tile_mut(slot);
        tile.mark_edited();
        let rim = |layer: &BitLayer| Edges::of(layer.rows[parity].plane(), tile.extent);
        let (cells, sprawl) = (rim(&tile.cells), tile.sprawl.as_deref().map(rim));
        let mut wake = std::mem::replace(&mut self.tiles.rims[parity][slot as usize], cells).differences(&cells);
        if let Some(sprawl) = sprawl {
            wake |= std::mem::replace(&mut self.tiles.sprawl_rims[parity][slot as usize], sprawl).differences(&sprawl);
        }
        self.tiles.awake_set.wake_if(slot, self.generation, true);
        self.wake_neighbours(slot, wake, self.generation);
    }

    /// Adds starting cells, before the first step. Those on blocked lots are left out.
    pub fn sow(&mut self, tiles: &[(TileKey, Plane)]) -> Result<(), PastLimit> {
        let tiles = tiles.iter().filter(|(_, lots)| *lots != [0; 64]);
        self.check_room(tiles.clone().filter(|(key, _)| self.tiles.find(*key).is_none()).count() as u64)?;
        self.make_tiles(tiles.clone().map(|(key, _)| *key));
        for (key, lots) in tiles {
            let slot = self.slot_for(*key);
            self.tiles.tile_mut(slot).sow(lots, self.generation);
            self.finish_edit(slot);
            self.check_room(0)?;
        }
        Ok(())
    }

    /// Reads lots without taking a copy of any tile but their own.
    pub fn lots(&mut self, places: impl Iterator<Item = (i64, i64)>) -> impl Iterator<Item = (i64, i64, Lot)> {
        // A tile hands out the same record for as long as it is held.
        let mut held = rustc_hash::FxHashMap::default();
        places.map(move |(x, y)| {
            let (key, column, row) = self.grid.locate(x, y);
            let record = held
                .entry(key)
                .or_insert_with(|| self.tiles.find(key).map(|slot| self.tiles.tile_mut(slot).record(self.generation)));
            (x, y, record.as_ref().map_or(Lot::default(), |record| record.lot(column, row, self.generation)))
        })
    }

    /// Overwrites lots, skipping any that are blocked or off the grid.
    pub fn set_lots(&mut self, lots: impl IntoIterator<Item = (i64, i64, Lot)>) {
        let mut edited = std::collections::BTreeSet::new();
        for (x, y, lot) in lots {
            if !self.grid.contains(x, y) {
                continue;
            }
            if lot.sprawl {
                self.tiles.enable_sprawl();
            }
            let (key, column, row) = self.grid.locate(x, y);
            let slot = self.slot_for(key);
            let tile = self.tiles.tile_mut(slot);
            if tile.is_open(column, row) {
                tile.set_lot(column, row, lot, self.generation);
                edited.insert(slot);
            }
        }
        for slot in edited {
            self.finish_edit(slot);
        }
    }

    /// An immutable copy, which shares the tiles that have not changed with earlier copies.
    pub fn freeze(&mut self) -> WorldSnapshot {
        WorldSnapshot { grid: self.grid, generation: self.generation, table: self.tiles.table(self.generation) }
    }

    pub fn into_frozen(self) -> WorldSnapshot {
        let records = self.tiles.slots.into_iter().flatten().map(|mut tile| (tile.key, tile.record(self.generation)));
        WorldSnapshot::new(self.grid, self.generation, records)
    }

    /// Goes back, or forward, to a copy of a world with this grid and terrain.
    pub fn restore(&mut self, frozen: &WorldSnapshot) {
        self.generation = frozen.generation;
        self.first_generation = self.first_generation.min(frozen.generation);
        self.tiles = Tiles::new(self.grid, self.rule.states());
        self.join_seams();
        if frozen.records().any(|(_, record)| record.sprawl.is_some()) {
            self.tiles.enable_sprawl();
        }
        self.make_tiles(frozen.records().map(|(key, _)| key));
        for (key, record) in frozen.records() {
            self.load(key, record);
        }
        self.make_border_tiles();
    }

    fn load(&mut self, key: TileKey, record: &Record) {
        let slot = self.slot_for(key);
        self.tiles.tile_mut(slot).load(record, self.generation);
        self.first_generation = self.first_generation.min(record.origin.max(0) as u64);
        self.finish_edit(slot);
    }

    /// The tiles that have changed since their records were last made.
    #[cfg(test)]
    pub fn stale_count(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.record_is_stale).count()
    }

    #[cfg(test)]
    pub fn tile_counts(&self) -> (usize, usize) {
        (self.tiles.count(), self.awake_count())
    }
}
