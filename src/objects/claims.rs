//! The objects that have been found, and which of them each cell belongs to.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{CellGroup, Object};
use crate::life::{Record, TileKey, WorldSnapshot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    Open,
    /// The cell forms no object by itself, but may yet be part of one, as a spark is.
    Passive,
    /// The cell is in no object, and nor is any cell that depends on it.
    Hopeless,
    Object(u32),
}

/// A claim for each live cell of a tile, in reading order.
struct TileClaims {
    record: Arc<Record>,
    /// How many cells the rows before each have.
    row_starts: [u16; 64],
    claims: Vec<Claim>,
}

pub(super) struct Claims {
    cells: Arc<WorldSnapshot>,
    tiles: FxHashMap<TileKey, TileClaims>,
    /// Each distinct object found, moved to the origin and indexed by form number. Most occur thousands of times.
    forms: Vec<Object>,
    form_numbers: FxHashMap<Object, u32>,
    /// The form and the place of each object. None for one that has turned out to be part of a larger one.
    objects: Vec<Option<(u32, (i64, i64))>>,
}

impl Claims {
    pub fn new(cells: Arc<WorldSnapshot>) -> Self {
        let (tiles, forms, form_numbers, objects) = Default::default();
        Self { cells, tiles, forms, form_numbers, objects }
    }

    /// The claim on a live cell. On a torus its coordinates may lie beyond the edge.
    pub fn of(&mut self, (x, y): (i64, i64)) -> &mut Claim {
        let WorldSnapshot { grid, generation, .. } = *self.cells;
        let (x, y) = grid.resolve(x, y).expect("live cells are on the grid");
        let (key, column, row) = grid.locate(x, y);
        let tile = self.tiles.entry(key).or_insert_with(|| {
            let record = Arc::clone(self.cells.record(key).expect("a live cell has a record"));
            let mut count = 0;
            let row_starts = record.alive(generation).map(|row| {
                count += row.count_ones() as u16;
                count - row.count_ones() as u16
            });
            TileClaims { record, row_starts, claims: vec![Claim::Open; count.into()] }
        });
        let before = tile.record.alive(generation)[row] & !(!0 << column);
        &mut tile.claims[usize::from(tile.row_starts[row]) + before.count_ones() as usize]
    }

    pub fn set(&mut self, cells: &CellGroup, claim: Claim) {
        cells.cells().for_each(|cell| *self.of(cell) = claim);
    }

    /// Adds an object, which replaces any smaller ones among its cells.
    pub fn add(&mut self, object: Object) {
        let (number, bounds) = (self.objects.len() as u32, object.cells.bounds());
        for cell in object.cells.cells() {
            if let Claim::Object(part) = std::mem::replace(self.of(cell), Claim::Object(number)) {
                self.objects[part as usize] = None;
            }
        }
        let form = Object { cells: object.cells.moved((-bounds.x, -bounds.y)), ..object };
        let form = self.form_numbers.entry(form).or_insert_with_key(|form| {
            self.forms.push(form.clone());
            self.forms.len() as u32 - 1
        });
        self.objects.push(Some((*form, (bounds.x, bounds.y))));
    }

    /// The cells of an object, shifted on a torus so that their coordinates include `cell` itself.
    pub fn cells_of(&self, number: u32, cell: (i64, i64)) -> CellGroup {
        let (form, place) = self.objects[number as usize].expect("no cell is claimed by what is gone");
        let (cells, grid) = (self.forms[form as usize].cells.clone().moved(place), self.cells.grid);
        let twin = cells.cells().find(|(x, y)| grid.resolve(*x, *y) == grid.resolve(cell.0, cell.1)).unwrap_or(cell);
        cells.moved((cell.0 - twin.0, cell.1 - twin.1))
    }

    /// Each form, with the north-west corners of the objects that have it.
    pub fn into_places(self) -> Vec<(Object, Vec<(i64, i64)>)> {
        let mut places: Vec<_> = self.forms.into_iter().map(|form| (form, Vec::new())).collect();
        self.objects.into_iter().flatten().for_each(|(form, place)| places[form as usize].1.push(place));
        places.retain(|(_, places)| !places.is_empty());
        places
    }
}
