//! A tile and the eight around it, read as masks.

use super::{
    dice::{Dice, Purpose},
    mask::{Mask, Place},
};
use crate::{
    city::{Building, Snapshot},
    life::{Lot, Record, Rect, TileKey},
};

/// From this age a cell has land under it, and fuses with its neighbours.
pub(crate) const MATURE_AGE: u64 = 16;

/// Streets and canals run this far past the last sprawl, which takes canals out to open water.
const TOWN_REACH: u32 = 5;

pub(super) struct Survey<'a> {
    pub city: &'a Snapshot,
    pub square: Rect,
    /// By rows of three, from the north-west.
    records: [Option<&'a Record>; 9],
}

impl<'a> Survey<'a> {
    pub fn new(city: &'a Snapshot, key: TileKey) -> Self {
        let record = |index: usize| {
            let (x, y) = (key.x.checked_add(index as i32 % 3 - 1)?, key.y.checked_add(index as i32 / 3 - 1)?);
            city.cells.record(TileKey { x, y }).map(|record| &**record)
        };
        Self { city, square: city.cells.grid.tile_square(key), records: std::array::from_fn(record) }
    }

    /// `row_of` takes a record, a row and the generation.
    fn mask(&self, row_of: impl Fn(&Record, usize, u64) -> u64) -> Mask {
        let mut mask = Mask::EMPTY;
        for (index, record) in (0..).zip(self.records) {
            if let Some(record) = record {
                mask.add_tile((index % 3 - 1, index / 3 - 1), |row| row_of(record, row, self.city.generation()));
            }
        }
        mask
    }

    pub fn alive(&self) -> Mask {
        self.mask(|record, row, generation| record.alive(generation)[row])
    }

    pub fn aged(&self, age: u64) -> Mask {
        self.mask(|record, row, generation| record.aged(row, generation, age))
    }

    pub fn blinking(&self) -> Mask {
        self.mask(Record::blinking)
    }

    /// The lots that have done more than blink in so many generations.
    pub fn stirred(&self, generations: u64) -> Mask {
        self.mask(|record, row, now| record.stamped_since(row, now as i64 + 1 - generations as i64))
    }

    /// Where sprawl has made the city dense enough for streets and canals.
    pub fn town(&self) -> Mask {
        self.mask(|record, row, _| record.sprawl.as_ref().map_or(0, |sprawl| sprawl[row])).grown(TOWN_REACH)
    }

    /// The lots within `reach` of the tile that lie on a waterway.
    pub fn waterways(&self, reach: i32) -> Mask {
        let mut mask = Mask::EMPTY;
        for place in (!Mask::EMPTY).places(reach).take_while(|_| self.city.plan.skyline.is_crowded) {
            let (x, y) = self.coordinates(place);
            if self.city.plan.skyline.is_on_waterway(x, y) {
                mask.set(place);
            }
        }
        mask
    }

    pub fn coordinates(&self, (column, row): Place) -> (i64, i64) {
        (self.square.x + i64::from(column), self.square.y + i64::from(row))
    }

    pub fn lot(&self, (column, row): Place) -> Lot {
        let record = self.records[((row >> 6) * 3 + (column >> 6) + 4) as usize];
        let read = |record: &Record| record.lot(column as usize % 64, row as usize % 64, self.city.generation());
        record.map(read).unwrap_or_default()
    }

    /// The building on a live lot, so many generations from now.
    pub fn building(&self, place: Place, later: u64) -> Building {
        let (x, y) = self.coordinates(place);
        self.city.plan.building(x, y, self.lot(place), self.city.generation() + later)
    }

    pub fn dice(&self, purpose: Purpose, place: Place) -> Dice {
        Dice::new(self.city.plan.seed, purpose, self.coordinates(place))
    }
}
