//! The working state of 64×64 lots.

use std::sync::{Arc, Weak};

use fearless_simd::Simd;

use super::{
    HORIZON, Lot, Plane, Record, Ruins, TileKey,
    cache::prefetch,
    count_lots,
    edges::{Edges, TileExtent},
    logic::Count,
    sliced,
    stamps::{Stamps, overlay},
};

/// Room for the halo rows on either side, which keeps the bands aligned.
const PADDING: usize = 4;

#[derive(Clone)]
#[repr(C, align(32))]
pub(super) struct Rows([u64; 64 + 2 * PADDING]);

impl Rows {
    #[inline(always)]
    pub fn plane(&self) -> &Plane {
        self.0[PADDING..].first_chunk().expect("padding lies around 64 rows")
    }

    #[inline(always)]
    pub fn plane_mut(&mut self) -> &mut Plane {
        self.0[PADDING..].first_chunk_mut().expect("padding lies around 64 rows")
    }

    /// The band that starts at `row`, between its copies shifted a row north and south.
    #[inline(always)]
    pub fn around(&self, row: usize) -> [&[u64]; 3] {
        let at = row + PADDING;
        [&self.0[at - 1..at + 3], &self.0[at..at + 4], &self.0[at + 1..at + 5]]
    }

    #[inline(always)]
    pub fn set_north_halo(&mut self, lots: u64) {
        self.0[PADDING - 1] = lots;
    }

    /// In a short tile this lands among the plane's own rows, so it must be cleared after the step.
    #[inline(always)]
    pub fn set_south_halo(&mut self, lots: u64, height: u32) {
        self.0[PADDING + height as usize] = lots;
    }
}

/// The last two generations of one kind of bit, indexed by the generation's parity.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct BitLayer {
    pub columns: [HaloColumns; 2],
    pub rows: [Rows; 2],
    /// The halo that each generation was last stepped with.
    pub halos: [Edges; 2],
}

impl BitLayer {
    pub fn empty() -> Self {
        Self {
            columns: Default::default(),
            halos: Default::default(),
            rows: [const { Rows([0; 64 + 2 * PADDING]) }; 2],
        }
    }

    fn is_empty(&self) -> bool {
        self.halos == [Edges::default(); 2] && self.rows.iter().all(|rows| *rows.plane() == [0; 64])
    }
}

// The order keeps what every step reads in few cache lines.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Tile {
    /// The rows that differ from two generations ago.
    pub changed_rows: u64,
    pub extent: TileExtent,
    /// The lots that can be built on; none means all.
    pub open: Option<Box<Plane>>,
    pub sprawl: Option<Box<BitLayer>>,
    /// An edited generation does not follow from the one before, so it takes two full steps
    /// before rows can be skipped again.
    pub edited: bool,
    pub record_is_stale: bool,
    pub key: TileKey,
    record: Weak<Record>,
    pub cells: BitLayer,
    pub stamps: Stamps,
    pub ruins: Option<Box<Ruins>>,
    /// A row in the middle of each band that had ruins before or after the last step.
    pub ruined_rows: u64,
}

impl Tile {
    pub fn new(key: TileKey, extent: TileExtent, open: Option<Box<Plane>>, generation: u64) -> Box<Self> {
        // Written in place: a tile is large enough for the copy from the stack to show.
        Box::write(
            Box::new_uninit(),
            Self {
                changed_rows: 0,
                extent,
                open,
                sprawl: None,
                edited: false,
                record_is_stale: true,
                key,
                record: Weak::new(),
                cells: BitLayer::empty(),
                stamps: Stamps::new(generation),
                ruins: None,
                ruined_rows: 0,
            },
        )
    }

    pub fn alive(&self, generation: u64) -> &Plane {
        self.cells.rows[(generation & 1) as usize].plane()
    }

    /// Prefetches the memory that the step from `generation` will most likely read first.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, generation: u64) {
        let (parity, row) = ((generation & 1) as usize, self.changed_rows.trailing_zeros() as usize % 64);
        prefetch(simd, &self.cells.columns[parity]);
        prefetch(simd, &self.cells.halos[parity].corners);
        for rows in &self.cells.rows {
            prefetch(simd, &rows.0[row + PADDING - 2]);
            prefetch(simd, &rows.0[row + PADDING + 4]);
        }
        self.stamps.prefetch(simd, generation + 1, row);
    }

    pub fn is_open(&self, column: usize, row: usize) -> bool {
        self.open.as_ref().is_none_or(|open| open[row] >> column & 1 == 1)
    }

    /// Whether dropping the tile would change nothing that anyone can see.
    pub fn is_forgotten(&self, generation: u64) -> bool {
        generation.saturating_sub(self.stamps.latest()) > HORIZON && self.changed_rows == 0 && self.cells.is_empty()
    }

    pub fn mark_edited(&mut self) {
        (self.edited, self.record_is_stale, self.changed_rows) = (true, true, !0);
    }

    /// Gives birth on the open ones among `lots`, in a tile with no past.
    pub fn sow(&mut self, lots: &Plane, generation: u64) {
        let alive = self.cells.rows[(generation & 1) as usize].plane_mut();
        for (row, alive) in alive.iter_mut().enumerate() {
            *alive |= lots[row] & self.open.as_ref().map_or(!0, |open| open[row]);
        }
    }

    pub fn set_lot(&mut self, column: usize, row: usize, lot: Lot, generation: u64) {
        let (bit, parity) = (1 << column, (generation & 1) as usize);
        let was_alive = lot.alive != (lot.changed == Some(generation));
        overlay(&mut self.cells.rows[parity].plane_mut()[row], bit, lot.alive.into());
        overlay(&mut self.cells.rows[parity ^ 1].plane_mut()[row], bit, was_alive.into());
        self.stamps.set(column, row, lot.changed.map(|changed| generation.min(changed + 1)));
        if let Some(sprawl) = &mut self.sprawl {
            overlay(&mut sprawl.rows[parity].plane_mut()[row], bit, lot.sprawl.into());
        }
        self.ruins.iter_mut().for_each(|ruins| ruins.set(column, row, lot.ruin));
    }

    /// Fills a new tile from a record.
    pub fn load(&mut self, record: &Record, generation: u64) {
        for (rows, cells) in self.cells.rows.iter_mut().zip(&record.cells) {
            *rows.plane_mut() = std::array::from_fn(|row| cells[row] & self.open.as_ref().map_or(!0, |open| open[row]));
        }
        if let (Some(layer), Some(sprawl)) = (&mut self.sprawl, &record.sprawl) {
            *layer.rows[(generation & 1) as usize].plane_mut() = **sprawl;
        }
        if let (Some(ruins), Some(saved)) = (&mut self.ruins, &record.ruins) {
            ruins.load(saved);
        }
        self.stamps.load(record.origin, &record.stamps, generation);
    }

    pub fn standing_ruins(&self) -> Option<&Ruins> {
        self.ruins.as_deref().filter(|ruins| !ruins.is_empty())
    }

    pub fn sprawl_count(&self, generation: u64) -> u64 {
        self.sprawl.as_ref().map_or(0, |layer| count_lots(layer.rows[(generation & 1) as usize].plane()))
    }

    /// Shifts the stamps of the last `period` generations forward by `later`.
    pub fn delay(&mut self, generation: u64, period: u64, later: u64) {
        if self.stamps.latest() + period > generation {
            let record = self.record(generation);
            let mut stamps = record.stamps.clone();
            sliced::add(&mut stamps, &record.stamped_since((generation - period + 1) as i64), later);
            self.stamps = Stamps::new(generation);
            self.stamps.load(record.origin, &stamps, generation + later);
            self.record_is_stale = true;
        }
    }

    /// An immutable copy. While someone holds it and the tile only blinks, it is handed out again.
    pub fn record(&mut self, generation: u64) -> Arc<Record> {
        if let Some(record) = self.record.upgrade().filter(|_| !self.record_is_stale) {
            return record;
        }
        let sprawl = self.sprawl.as_ref().map(|layer| layer.rows[(generation & 1) as usize].plane());
        let record = Arc::new(Record::new(
            [*self.alive(0), *self.alive(1)],
            sprawl.filter(|plane| **plane != [0; 64]).map(|plane| Box::new(*plane)),
            self.standing_ruins().cloned().map(Box::new),
            self.stamps.origin(),
            self.stamps.resolve(),
        ));
        (self.record, self.record_is_stale) = (Arc::downgrade(&record), false);
        record
    }
}

/// A column of bits, as each band's place in the [`Tables`].
#[derive(Clone, Copy, Default)]
pub(super) struct Nibbles(pub [u8; 16]);

/// For each row, the live lots among the three just west of the tile, and just east.
#[derive(Clone, Copy, Default)]
pub(super) struct HaloColumns {
    pub(super) west: Count<Nibbles>,
    pub(super) east: Count<Nibbles>,
}
