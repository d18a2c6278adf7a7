//! One generation of a city, for anyone to read at leisure.

use std::sync::Arc;

use super::{Building, Plan};
use crate::{
    failure::Cancel,
    life::{Record, Rect, Rule, WorldSnapshot, set_lots},
    objects::Census,
};

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub plan: Arc<Plan>,
    pub cells: Arc<WorldSnapshot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ZoneCount {
    pub population: u64,
    /// In the order of [`super::Zone::ALL`].
    pub zones: [u64; 3],
    /// Whether the zones were counted in full, or estimated from some of the tiles.
    pub is_exact: bool,
}

impl Snapshot {
    pub fn generation(&self) -> u64 {
        self.cells.generation
    }

    /// Whether it is the very same snapshot. One generation has many if it is drawn on.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cells, &other.cells)
    }

    pub fn building(&self, x: i64, y: i64) -> Option<Building> {
        let lot = self.cells.lot(x, y);
        lot.alive.then(|| self.plan.building(x, y, lot, self.generation()))
    }

    /// By y and then x.
    pub fn buildings(&self) -> impl Iterator<Item = Building> {
        self.cells.live_lots().map(|(x, y, lot)| self.plan.building(x, y, lot, self.generation()))
    }

    /// The building on a live lot of the record whose tile is `square`.
    fn building_in(&self, square: Rect, record: &Record, column: usize, row: usize) -> Building {
        let lot = record.lot(column, row, self.generation());
        self.plan.building(square.x + column as i64, square.y + row as i64, lot, self.generation())
    }

    pub fn buildings_in(&self, lots: Rect) -> impl Iterator<Item = Building> {
        self.cells.records_in(lots).flat_map(move |(key, record)| {
            let square = self.cells.grid.tile_square(key);
            let inside =
                move |(column, row): &(usize, usize)| lots.contains(square.x + *column as i64, square.y + *row as i64);
            set_lots(record.alive(self.generation()))
                .filter(inside)
                .map(move |(column, row)| self.building_in(square, record, column, row))
        })
    }

    pub fn census(&self, rule: Rule, cancel: &Cancel) -> anyhow::Result<Census> {
        Census::take(&self.cells, rule, self.plan.open_lots(), cancel)
    }

    /// Counts the zones, looking at no more than about `effort` buildings.
    pub fn zone_count(&self, effort: u64) -> ZoneCount {
        let population = self.cells.population();
        let stride = population.div_ceil(effort).max(1);
        let mut zones = [0u64; 3];
        // An odd stride does not keep to the same columns of a grid.
        for (key, record) in self.cells.records().step_by(stride as usize | 1) {
            let square = self.cells.grid.tile_square(key);
            for (column, row) in set_lots(record.alive(self.generation())) {
                zones[self.building_in(square, record, column, row).zone as usize] += 1;
            }
        }
        ZoneCount { population, zones, is_exact: stride == 1 }.scaled_to(population)
    }
}

impl ZoneCount {
    /// With each zone's share as it is.
    pub fn scaled_to(self, population: u64) -> Self {
        let seen = self.zones.iter().sum::<u64>().max(1);
        let [_, commercial, industrial] =
            self.zones.map(|count| (u128::from(count) * u128::from(population) / u128::from(seen)) as u64);
        Self { population, zones: [population - commercial - industrial, commercial, industrial], ..self }
    }
}
