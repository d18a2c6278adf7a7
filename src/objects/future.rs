//! The true future of some cells, with their neighbours, the border and the terrain. Stepped only as far as asked.

use rustc_hash::FxHashMap;

use crate::life::{Grid, Plane, Rect, TileKey, World, low_bits};

const BLANK: u32 = 0;

pub(super) struct Future {
    world: World,
    grid: Grid,
    /// For each tile, its index into `planes` in each generation. Generations missing from the end are blank.
    tiles: FxHashMap<TileKey, Vec<u32>>,
    planes: Vec<Plane>,
    known: u32,
    /// The work done so far: rows read plus tiles stepped.
    pub effort: u64,
}

/// Some lots of one row or column that lie in one tile.
struct Span {
    /// In lots from the start of the range being read.
    offset: i64,
    tile: i32,
    first: i64,
    count: i64,
}

/// Splits `length` lots from `start`, counted from the grid's origin, by tile. On a torus they wrap at `side`.
fn spans(start: i64, length: i64, side: Option<i64>) -> impl Iterator<Item = Span> {
    let span_at = move |offset: i64| {
        let place = side.map_or(start + offset, |side| (start + offset).rem_euclid(side));
        let count = (length - offset).min(64 - (place & 63)).min(side.map_or(64, |side| side - place));
        (offset < length).then_some(Span { offset, tile: (place >> 6) as i32, first: place & 63, count })
    };
    std::iter::successors(span_at(0), move |last| span_at(last.offset + last.count))
}

impl Future {
    pub fn new(world: World, grid: Grid) -> Self {
        let mut future = Self { world, grid, tiles: FxHashMap::default(), planes: vec![[0; 64]], known: 0, effort: 0 };
        future.note();
        future
    }

    fn note(&mut self) {
        for (key, plane) in self.world.planes(self.world.generation()) {
            let history = self.tiles.entry(key).or_default();
            history.resize(self.known as usize, BLANK);
            // Most tiles only blink.
            let same = history.iter().rev().take(2).copied().find(|index| self.planes[*index as usize] == *plane);
            history.push(same.unwrap_or_else(|| {
                self.planes.push(*plane);
                self.planes.len() as u32 - 1
            }));
            self.effort += 1;
        }
        self.known += 1;
    }

    /// The live lots in a frame at most 128 wide, `generations` from the start.
    pub fn rows(&mut self, generations: u32, frame: Rect) -> Vec<u128> {
        while self.known <= generations {
            // At the limit of coordinates or generations the world stands still, so nothing that changes is found.
            self.world.advance_toward(self.world.generation() + 1).ok();
            self.note();
        }
        let ((left, top), wraps) = (self.grid.origin(), self.grid.border.wraps());
        let mut rows = vec![0; frame.height as usize];
        for down in spans(frame.y - top, frame.height, wraps[1].then_some(self.grid.height.into())) {
            for across in spans(frame.x - left, frame.width, wraps[0].then_some(self.grid.width.into())) {
                let history = self.tiles.get(&TileKey { x: across.tile, y: down.tile });
                let Some(index) = history.and_then(|history| history.get(generations as usize)) else { continue };
                let lines = &self.planes[*index as usize][down.first as usize..][..down.count as usize];
                for (row, line) in rows[down.offset as usize..].iter_mut().zip(lines) {
                    *row |= u128::from(line >> across.first & low_bits(across.count as u32)) << across.offset;
                }
            }
        }
        self.effort += frame.height as u64;
        rows
    }
}
