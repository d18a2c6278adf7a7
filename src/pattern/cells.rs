//! A set of cells in the making, as small as the file that describes it.

use rustc_hash::FxHashMap;

use crate::{
    failure::{NoRoomToRead, room_to_read},
    life::{Grid, Plane, Rect, TileKey, low_bits, set_bits},
};

pub(crate) const MAX_CELLS: u64 = 50_000_000;
pub(crate) const MAX_COORDINATE: i64 = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub(super) enum Limit {
    #[error("the pattern has more than 50 million live cells, the most that is read; save a smaller part of it")]
    Cells,
    #[error("a cell lies beyond ±2^30; move the pattern closer to the origin")]
    Coordinates,
    #[error("a cell is in state {0}, but the rule has only {1} states, from 0; correct the cell or the rule")]
    State(u32, u16),
    #[error(transparent)]
    Memory(NoRoomToRead),
}

/// The 64 lots of a row that start at a live cell.
#[derive(Clone, Copy, Debug)]
struct CellStrip {
    x: i32,
    y: i32,
    lots: u64,
}

/// In any order, and a cell may come twice.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    strips: Vec<CellStrip>,
    added: u64,
    memory_limit: u64,
}

impl Cells {
    pub(super) fn new(memory_limit: u64) -> Self {
        Self { strips: Vec::new(), added: 0, memory_limit }
    }

    /// Fails if a reader may not hold so many `bytes`.
    #[inline]
    pub(super) fn check_room(&self, bytes: usize) -> Result<(), Limit> {
        if bytes as u64 > room_to_read(self.memory_limit) {
            return Err(Limit::Memory(NoRoomToRead(self.memory_limit)));
        }
        Ok(())
    }

    /// Adds `length` cells from (x, y) eastward.
    #[inline]
    pub(super) fn add_run(&mut self, mut x: i64, y: i64, length: i64) -> Result<(), Limit> {
        let end = x.saturating_add(length);
        self.added = self.added.saturating_add(length as u64);
        if self.added > MAX_CELLS {
            return Err(Limit::Cells);
        }
        if x < -MAX_COORDINATE || end > MAX_COORDINATE + 1 || y.unsigned_abs() > MAX_COORDINATE as u64 {
            return Err(Limit::Coordinates);
        }
        while x < end {
            match self.strips.last_mut() {
                Some(strip) if i64::from(strip.y) == y && (0..64).contains(&(x - i64::from(strip.x))) => {
                    let offset = x - i64::from(strip.x);
                    let count = (end - x).min(64 - offset);
                    strip.lots |= low_bits(count as u32) << offset;
                    x += count;
                }
                _ => {
                    self.check_room(size_of_val(self.strips.as_slice()))?;
                    self.strips.push(CellStrip { x: x as i32, y: y as i32, lots: 0 });
                }
            }
        }
        Ok(())
    }

    /// Adds the live ones of a row of lots that starts at (x, y).
    pub(super) fn add_row(&mut self, x: i64, y: i64, lots: impl Iterator<Item = bool>) -> Result<(), Limit> {
        (x..).zip(lots).filter(|(_, is_alive)| *is_alive).try_for_each(|(x, _)| self.add_run(x, y, 1))
    }

    /// At least the population: repeats count.
    pub fn listed(&self) -> u64 {
        self.added
    }

    pub fn bounds(&self) -> Option<Rect> {
        let span =
            |strip: &CellStrip| Rect::new(strip.x.into(), strip.y.into(), (64 - strip.lots.leading_zeros()).into(), 1);
        self.strips.iter().map(span).reduce(|all, span| all.union(&span))
    }

    pub(super) fn as_listed(&self) -> impl Iterator<Item = (i64, i64)> {
        self.strips
            .iter()
            .flat_map(|strip| set_bits(strip.lots).map(|bit| (i64::from(strip.x) + bit as i64, strip.y.into())))
    }

    /// Each cell once, by y and then x.
    pub fn sorted(&self) -> Vec<(i64, i64)> {
        let mut cells: Vec<(i64, i64)> = self.as_listed().collect();
        cells.sort_unstable_by_key(|(x, y)| (*y, *x));
        cells.dedup();
        cells
    }

    /// The cells, moved by `offset`, in the tiles of `grid`. `has_room` hears of the count of tiles
    /// before they are made.
    pub fn tiles<E>(
        &self,
        grid: Grid,
        offset: (i64, i64),
        has_room: impl Fn(u64) -> Result<(), E>,
    ) -> Result<Vec<(TileKey, Plane)>, E> {
        let pieces = self.strips.iter().flat_map(|strip| {
            let (key, column, row) = grid.locate(i64::from(strip.x) + offset.0, i64::from(strip.y) + offset.1);
            let spilled = (TileKey { x: key.x + 1, ..key }, row, strip.lots >> 1 >> (63 - column));
            [(key, row, strip.lots << column), spilled].into_iter().filter(|piece| piece.2 != 0)
        });
        let mut positions = FxHashMap::default();
        for (key, ..) in pieces.clone() {
            let next = positions.len();
            positions.entry(key).or_insert(next);
            has_room(positions.len() as u64)?;
        }
        let mut tiles = vec![(TileKey { x: 0, y: 0 }, [0; 64]); positions.len()];
        for (key, row, lots) in pieces {
            let tile = &mut tiles[positions[&key]];
            tile.0 = key;
            tile.1[row] |= lots;
        }
        Ok(tiles)
    }
}
