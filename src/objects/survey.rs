//! Parts the cells of one generation into objects. It can be left and resumed.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Object,
    claims::Claims,
    future::Future,
    group::RowRule,
    search::{Depth, Search},
};
use crate::life::{OpenLots, Rect, Rule, TileKey, World, WorldSnapshot, set_lots};

/// A large city is run ahead in squares of this many tiles, so that its future fits in memory.
const DISTRICT_TILES: i32 = 32;

/// Copying a tile takes about as long as reading this many rows.
const ROWS_A_TILE: u64 = 200;

pub(crate) struct Survey {
    pub(super) cells: Arc<WorldSnapshot>,
    pub(super) rule: Rule,
    table: RowRule,
    open_lots: Option<OpenLots>,
    depth: Depth,
    /// What is left to search, last first: districts, the tiles of this one, and the cells of this tile.
    districts: Vec<Vec<TileKey>>,
    tiles: Vec<TileKey>,
    seeds: Vec<(i64, i64)>,
    future: Option<Future>,
    claims: Claims,
}

impl Survey {
    /// Surveys all the cells, or those on the tiles that `lots` touches. Finds nothing unless the rule is plain.
    pub fn new(
        cells: &Arc<WorldSnapshot>,
        rule: Rule,
        open_lots: Option<OpenLots>,
        lots: Option<Rect>,
        depth: Depth,
    ) -> Self {
        let mut districts = BTreeMap::<_, Vec<TileKey>>::new();
        let mut add = |key: TileKey| {
            let district = lots.is_none().then(|| [key.y, key.x].map(|tile| tile.div_euclid(DISTRICT_TILES)));
            districts.entry(district).or_default().push(key);
        };
        match lots {
            _ if !rule.is_plain() => {}
            Some(lots) => cells.records_in(lots).for_each(|(key, _)| add(key)),
            None => cells.records().for_each(|(key, _)| add(key)),
        }
        Self {
            cells: Arc::clone(cells),
            rule,
            table: RowRule::new(rule),
            open_lots,
            depth,
            districts: districts.into_values().rev().collect(),
            tiles: Vec::new(),
            seeds: Vec::new(),
            future: None,
            claims: Claims::new(Arc::clone(cells)),
        }
    }

    /// Works until it has read about `effort` rows, of which ten thousand take about a millisecond. Returns whether
    /// anything is left to do.
    pub fn work(&mut self, mut effort: u64) -> bool {
        while effort > 0 {
            if let Some(cell) = self.seeds.pop() {
                let future = self.future.as_mut().expect("a district has its future");
                let (before, grid, depth) = (future.effort, self.cells.grid, self.depth);
                Search { future, claims: &mut self.claims, table: &self.table, grid, depth }.start_from(cell);
                effort = effort.saturating_sub(future.effort - before);
            } else if let Some(key) = self.tiles.pop() {
                let square = self.cells.grid.tile_square(key);
                let lots =
                    self.cells.record(key).into_iter().flat_map(|tile| set_lots(tile.alive(self.cells.generation)));
                self.seeds.extend(lots.map(|(column, row)| (square.x + column as i64, square.y + row as i64)));
                self.seeds.reverse();
            } else if let Some(district) = self.districts.pop() {
                self.future = None;
                self.future = Some(self.future_of(&district));
                effort = effort.saturating_sub(ROWS_A_TILE * district.len() as u64);
                self.tiles.extend(district.into_iter().rev());
            } else {
                return false;
            }
        }
        true
    }

    fn future_of(&self, district: &[TileKey]) -> Future {
        let grid = self.cells.grid;
        let squares = district.iter().map(|key| grid.tile_square(*key));
        let lots = squares.reduce(|all, square| all.union(&square)).expect("no district is empty");
        let lots = lots.grown(64 * i64::from(self.depth.margin));
        Future::new(World::around(&self.cells, lots, self.rule, self.open_lots.clone()), grid)
    }

    /// What it has found: each form of object as it would lie at the origin, and how far from there each copy lies.
    pub fn into_places(self) -> Vec<(Object, Vec<(i64, i64)>)> {
        self.claims.into_places()
    }

    /// Does all that is left, and gives each object where it lies.
    pub fn into_objects(mut self) -> Vec<Object> {
        while self.work(u64::MAX) {}
        let placed = |(form, places): (Object, Vec<(i64, i64)>)| places.into_iter().map(move |place| form.moved(place));
        self.into_places().into_iter().flat_map(placed).collect()
    }
}
