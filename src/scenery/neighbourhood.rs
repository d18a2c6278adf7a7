//! A tile and the eight around it, read as masks.

use std::{ops::Range, sync::Arc};

use super::{
    dice::{Dice, Purpose},
    mask::{MARGIN, Mask, Place},
};
use crate::{
    city::{Plan, Snapshot},
    life::{Plane, Record, Rect, Sighting, TileKey},
};

/// From this age a cell has land under it, and fuses with its neighbours.
pub(crate) const MATURE_AGE: u64 = 16;

/// Streets run this far past the last sprawl.
const TOWN_REACH: u32 = 2;

/// Each tile is read at its own clock, which stops once it has been quiet for long enough. Scenery is made from a
/// neighbourhood alone, so it stays as it is for as long as the neighbourhood does.
#[derive(Clone)]
pub(crate) struct TileNeighbourhood {
    pub(super) plan: Arc<Plan>,
    pub(super) square: Rect,
    /// By rows of three, from the north-west.
    records: [Option<(Sighting, Arc<Record>)>; 9],
}

const OWN_TILE: usize = 4;

impl PartialEq for TileNeighbourhood {
    fn eq(&self, other: &Self) -> bool {
        let sighting = |record: &Option<(Sighting, _)>| record.as_ref().map(|(sighting, _)| *sighting);
        self.records.iter().map(sighting).eq(other.records.iter().map(sighting))
    }
}

impl TileNeighbourhood {
    /// Reads the tiles within `reach` lots of this one. `reach` must be less than a tile.
    pub(super) fn new(city: &Snapshot, key: TileKey, reach: i64, settles_in: u64) -> Self {
        let (square, mut records) = (city.cells.grid.tile_square(key), [const { None }; 9]);
        for (sighting, record) in city.cells.sightings_in(square.grown(reach), settles_in) {
            let index = OWN_TILE as i32 + (sighting.key.y - key.y) * 3 + (sighting.key.x - key.x);
            records[index as usize] = Some((sighting, Arc::clone(record)));
        }
        Self { plan: Arc::clone(&city.plan), square, records }
    }

    /// The tile's own record, and its clock.
    pub(super) fn own(&self) -> Option<(&Record, u64)> {
        self.records[OWN_TILE].as_ref().map(|(sighting, record)| (&**record, sighting.clock))
    }

    /// The true generation, if anything in it has stirred of late.
    pub(super) fn latest_clock(&self) -> u64 {
        self.records.iter().flatten().map(|(sighting, _)| sighting.clock).max().unwrap_or(0)
    }

    /// `plane_of` takes a record and its clock.
    pub(super) fn mask(&self, plane_of: impl Fn(&Record, u64) -> Plane) -> Mask {
        self.mask_by_tile(|index| self.records[index].as_ref().map(|(seen, record)| plane_of(record, seen.clock)))
    }

    /// Like `mask`, but `plane_of` also takes the range of the tile's rows that a mask has room for.
    fn mask_of_rows(&self, plane_of: impl Fn(&Record, u64, Range<usize>) -> Plane) -> Mask {
        let rows = [64 - MARGIN as usize..64, 0..64, 0..MARGIN as usize];
        self.mask_by_tile(|index| {
            self.records[index].as_ref().map(|(seen, record)| plane_of(record, seen.clock, rows[index / 3].clone()))
        })
    }

    fn mask_by_tile(&self, plane_of: impl Fn(usize) -> Option<Plane>) -> Mask {
        let mut mask = Mask::EMPTY;
        for index in 0..9 {
            if let Some(plane) = plane_of(index as usize).filter(|plane| *plane != [0; 64]) {
                mask.add_tile((index % 3 - 1, index / 3 - 1), &plane);
            }
        }
        mask
    }

    /// At least the lots that both neighbourhoods have, but that last changed at different times.
    pub(super) fn restamped(&self, other: &Self) -> Mask {
        self.mask_by_tile(|index| {
            let ((_, own), (_, others)) = (self.records[index].as_ref()?, other.records[index].as_ref()?);
            (!Arc::ptr_eq(own, others)).then(|| own.restamped(others))
        })
    }

    pub(super) fn aged(&self, age: u64) -> Mask {
        self.mask_of_rows(|record, clock, rows| record.aged_in_rows(clock, age, rows))
    }

    /// The lots that have done more than blink in the last `generations`, or that have a ruin.
    pub(super) fn stirred(&self, generations: u64) -> Mask {
        self.mask_of_rows(|record, clock, rows| {
            let mut lots = record.stamped_in_rows(clock as i64 + 1 - generations as i64, rows.clone());
            if let Some(ruins) = &record.ruins {
                rows.for_each(|row| lots[row] |= ruins.in_row(row));
            }
            lots
        })
    }

    /// Where sprawl has made the city dense enough for streets.
    pub(super) fn town(&self) -> Mask {
        let sprawl = self.mask_by_tile(|index| self.records[index].as_ref()?.1.sprawl.as_deref().copied());
        if sprawl.is_empty() { sprawl } else { sprawl.grown(TOWN_REACH) }
    }

    /// The lots within `reach` of the tile that lie on a waterway. They never change, and are slow to find.
    pub(super) fn waterways(&self, reach: i32) -> Mask {
        let mut mask = Mask::EMPTY;
        for place in (!Mask::EMPTY).places(reach).take_while(|_| self.plan.skyline.has_waterways) {
            let (x, y) = self.coordinates(place);
            if self.plan.skyline.is_on_waterway(x, y) {
                mask.set(place);
            }
        }
        mask
    }

    pub(super) fn coordinates(&self, (column, row): Place) -> (i64, i64) {
        (self.square.x + i64::from(column), self.square.y + i64::from(row))
    }

    /// When the cell on a live lot was born, and its age by its tile's clock.
    pub(super) fn birth_and_age(&self, (column, row): Place) -> (u64, u64) {
        let record = &self.records[((row >> 6) * 3 + (column >> 6) + OWN_TILE as i32) as usize];
        let (sighting, record) = record.as_ref().expect("a live lot has a record");
        let born =
            record.lot(column as usize % 64, row as usize % 64, sighting.clock).changed.unwrap_or(sighting.clock);
        (born, sighting.clock - born)
    }

    pub(super) fn dice(&self, purpose: Purpose, place: Place) -> Dice {
        Dice::new(self.plan.seed, purpose, self.coordinates(place))
    }
}
