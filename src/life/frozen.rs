//! One generation of a whole world, immutable and cheap to share.

use std::sync::Arc;

use super::{
    Cell, Grid, Lot, Record, Rect, Sighting, TileKey, bounds_of, set_bits, set_lots,
    table::{TableEntry, TileTable},
};

pub(crate) struct WorldSnapshot {
    pub grid: Grid,
    pub generation: u64,
    pub(super) table: Arc<TileTable>,
}

impl WorldSnapshot {
    pub fn new(grid: Grid, generation: u64, records: impl Iterator<Item = (TileKey, Arc<Record>)>) -> Self {
        Self { grid, generation, table: Arc::new(TileTable::EMPTY.with(records.collect())) }
    }

    /// Every record, row by row.
    pub fn records(&self) -> impl Iterator<Item = (TileKey, &Arc<Record>)> + Clone {
        self.table.rows().flatten().map(|entry| (entry.key, &entry.record))
    }

    pub fn record_count(&self) -> usize {
        self.table.totals.records
    }

    pub fn record(&self, key: TileKey) -> Option<&Arc<Record>> {
        self.table.get(key).map(|entry| &entry.record)
    }

    fn entries_in(&self, lots: Rect) -> impl Iterator<Item = &TableEntry> {
        let (left, top) = self.grid.origin();
        // A view can reach further than any tile lies.
        let tile = |lot: i64| (lot >> 6).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let key = |x: i64, y: i64| TileKey { x: tile(x - left), y: tile(y - top) };
        self.table.between(key(lots.x, lots.y), key(lots.right() - 1, lots.bottom() - 1))
    }

    /// The records that `lots` touches, row by row.
    pub fn records_in(&self, lots: Rect) -> impl Iterator<Item = (TileKey, &Arc<Record>)> {
        self.entries_in(lots).map(|entry| (entry.key, &entry.record))
    }

    /// As [`Self::records_in`], with cache keys that stop changing once a tile is quiet for `settles_in` generations.
    pub fn sightings_in(&self, lots: Rect, settles_in: u64) -> impl Iterator<Item = (Sighting, &Arc<Record>)> {
        self.entries_in(lots)
            .map(move |entry| (entry.version.sighting(entry.key, self.generation, settles_in), &entry.record))
    }

    pub fn lot(&self, x: i64, y: i64) -> Lot {
        let (key, column, row) = self.grid.locate(x, y);
        self.record(key).map_or(Lot::default(), |record| record.lot(column, row, self.generation))
    }

    pub fn is_sprawl(&self, x: i64, y: i64) -> bool {
        let (key, column, row) = self.grid.locate(x, y);
        self.record(key).and_then(|record| record.sprawl.as_ref()).is_some_and(|sprawl| sprawl[row] >> column & 1 == 1)
    }

    /// The live cells among `lots`, tile by tile.
    pub fn places_in(&self, lots: Rect) -> impl Iterator<Item = (i64, i64)> {
        let places = self.records_in(lots).flat_map(|(key, record)| {
            let square = self.grid.tile_square(key);
            set_lots(record.alive(self.generation))
                .map(move |(column, row)| (square.x + column as i64, square.y + row as i64))
        });
        places.filter(move |(x, y)| lots.contains(*x, *y))
    }

    pub fn population(&self) -> u64 {
        self.table.totals.populations[(self.generation & 1) as usize]
    }

    pub fn ruin_count(&self) -> u64 {
        self.table.totals.ruins
    }

    /// The state of the ruin on a lot, or 0.
    pub fn ruin(&self, x: i64, y: i64) -> u8 {
        let (key, column, row) = self.grid.locate(x, y);
        self.record(key).map_or(0, |record| record.ruin(column, row))
    }

    /// The ruins among `lots`, tile by tile.
    pub fn ruins_in(&self, lots: Rect) -> impl Iterator<Item = Cell> {
        let ruins = self.records_in(lots).flat_map(|(key, record)| {
            let (square, ruins) = (self.grid.tile_square(key), record.ruins.iter().flat_map(|ruins| ruins.each()));
            ruins.map(move |(column, row, state)| (square.x + column as i64, square.y + row as i64, state))
        });
        ruins.filter(move |(x, y, _)| lots.contains(*x, *y))
    }

    /// The box around the live cells and the ruins.
    pub fn bounds_with_ruins(&self) -> Option<Rect> {
        let ruins = self.records().filter_map(|(key, record)| {
            let square = self.grid.tile_square(key);
            Some(bounds_of(record.ruins.as_ref()?.lots().into_iter())?.moved(square.x, square.y))
        });
        ruins.chain(self.bounds()).reduce(|all, bounds| all.union(&bounds))
    }

    /// No cell is older than this.
    pub fn greatest_age(&self) -> u64 {
        (self.generation as i64).saturating_sub(self.table.totals.earliest).max(0) as u64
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

    /// Each row of each tile, by y and then x, with the place of its first lot.
    fn rows(&self) -> impl Iterator<Item = (i64, i64, &Record, usize)> {
        let rows = self.table.rows().flat_map(|tiles| (0..64).map(move |row| (tiles.clone(), row)));
        rows.flat_map(move |(tiles, row)| {
            tiles.map(move |TableEntry { key, record, .. }| {
                let square = self.grid.tile_square(*key);
                (square.x, square.y + row as i64, &**record, row)
            })
        })
    }

    /// Every live cell, by y and then x.
    pub fn live_lots(&self) -> impl Iterator<Item = (i64, i64, Lot)> {
        self.rows().flat_map(move |(x, y, record, row)| {
            let lot = move |column: usize| (x + column as i64, y, record.lot(column, row, self.generation));
            set_bits(record.alive(self.generation)[row]).map(lot)
        })
    }

    /// Every live cell and ruin, by y and then x, with only its state.
    pub fn states(&self) -> impl Iterator<Item = Cell> {
        self.rows().flat_map(move |(x, y, record, row)| {
            let cell = move |column: usize| (x + column as i64, y, record.ruin(column, row).max(1));
            set_bits(record.alive(self.generation)[row] | record.ruins_in_row(row)).map(cell)
        })
    }
}
