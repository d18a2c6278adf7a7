//! One generation of a whole world, immutable and cheap to share.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Grid, Lot, Record, Rect, TileKey, set_bits};

pub(crate) struct Frozen {
    pub grid: Grid,
    pub generation: u64,
    /// Sorted by key.
    records: Vec<(TileKey, Arc<Record>)>,
    index: FxHashMap<TileKey, u32>,
}

impl Frozen {
    pub fn new(grid: Grid, generation: u64, records: impl Iterator<Item = (TileKey, Arc<Record>)>) -> Self {
        let mut records: Vec<_> = records.filter(|(_, record)| !record.is_blank()).collect();
        records.sort_unstable_by_key(|(key, _)| *key);
        let index = records.iter().zip(0..).map(|((key, _), position)| (*key, position)).collect();
        Self { grid, generation, records, index }
    }

    /// Row by row.
    pub fn records(&self) -> impl ExactSizeIterator<Item = (TileKey, &Arc<Record>)> + Clone {
        self.records.iter().map(|(key, record)| (*key, record))
    }

    pub fn record(&self, key: TileKey) -> Option<&Arc<Record>> {
        self.index.get(&key).map(|position| &self.records[*position as usize].1)
    }

    /// The records that `lots` touches, each with its tile's square.
    pub fn records_in(&self, lots: Rect) -> impl Iterator<Item = (Rect, &Arc<Record>)> {
        let first = self.records.partition_point(|(key, _)| self.grid.tile_square(*key).bottom() <= lots.y);
        let end = self.records.partition_point(|(key, _)| self.grid.tile_square(*key).y < lots.bottom());
        let squares =
            self.records[first..end.max(first)].iter().map(|(key, record)| (self.grid.tile_square(*key), record));
        squares.filter(move |(square, _)| square.x < lots.right() && square.right() > lots.x)
    }

    pub fn lot(&self, x: i64, y: i64) -> Lot {
        let (key, column, row) = self.grid.locate(x, y);
        self.record(key).map_or(Lot::default(), |record| record.lot(column, row, self.generation))
    }

    pub fn population(&self) -> u64 {
        self.records().map(|(_, record)| record.population(self.generation)).sum()
    }

    /// The box around each tile's live cells, and how many they are.
    pub fn clusters(&self) -> impl Iterator<Item = (Rect, u64)> {
        self.records().filter_map(|(key, record)| {
            let square = self.grid.tile_square(key);
            Some((record.bounds(self.generation)?.moved(square.x, square.y), record.population(self.generation)))
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        self.clusters().map(|(bounds, _)| bounds).reduce(|all, bounds| all.union(&bounds))
    }

    /// Every live cell, by y and then x.
    pub fn live_lots(&self) -> impl Iterator<Item = (i64, i64, Lot)> {
        let strips = self.records.chunk_by(|a, b| a.0.y == b.0.y);
        let rows = strips.flat_map(|strip| (0..64).flat_map(move |row| strip.iter().map(move |tile| (tile, row))));
        rows.flat_map(move |((key, record), row)| {
            let square = self.grid.tile_square(*key);
            set_bits(record.alive(self.generation)[row]).map(move |column| {
                (square.x + column as i64, square.y + row as i64, record.lot(column, row, self.generation))
            })
        })
    }

    /// How many lots of a tile differ from two generations ago: its activity, not counting blinkers.
    pub fn restless_in(&self, record: &Record) -> u64 {
        (0..64).map(|row| u64::from(record.restless(row, self.generation).count_ones())).sum()
    }
}
