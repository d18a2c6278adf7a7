//! Edges that are joined with a twist or a shift.
//!
//! A tile at such an edge has a ghost for a neighbour: a slot with no tile, whose rim is copied lot by lot from the
//! rims across the seam. The kernel can't tell it from any other.

use rustc_hash::FxHashMap;

use super::{
    Grid, Rect, TileKey,
    edges::{DIRECTIONS, Edges},
};

/// One lot of a rim: the first of the [`DIRECTIONS`] for a side or the fifth for a corner, and its bit there.
#[derive(Clone, Copy)]
struct RimLot(u8, u8);

impl RimLot {
    fn word(self, rim: &mut Edges) -> &mut u64 {
        match self.0 {
            0 => &mut rim.north,
            1 => &mut rim.south,
            2 => &mut rim.west,
            3 => &mut rim.east,
            _ => &mut rim.corners,
        }
    }

    /// The place in the rim of a lot on the edge of a `tile`.
    fn within(tile: Rect, (x, y): (i64, i64)) -> Self {
        let (column, row) = ((x - tile.x) as u8, (y - tile.y) as u8);
        match () {
            () if row == 0 => Self(0, column),
            () if y == tile.bottom() - 1 => Self(1, column),
            () => Self(2 + u8::from(column != 0), row),
        }
    }

    /// Where a `tile` looks for the lots that lie in one direction from it, and which those are.
    fn beside(tile: Rect, direction: usize) -> impl Iterator<Item = (Self, (i64, i64))> {
        let span = |step: i32, start: i64, end: i64| match step {
            ..0 => start - 1..start,
            0 => start..end,
            _ => end..end + 1,
        };
        let (east, south) = DIRECTIONS[direction];
        let (columns, rows) = (span(east, tile.x, tile.right()), span(south, tile.y, tile.bottom()));
        let lots = rows.flat_map(move |y| columns.clone().map(move |x| (x, y)));
        let facing =
            move |bit: u8| if direction < 4 { Self(direction as u8 ^ 1, bit) } else { Self(4, 7 - direction as u8) };
        (0..).map(facing).zip(lots)
    }
}

#[derive(Clone, Copy)]
struct Copying {
    from: RimLot,
    to: RimLot,
    ghost: u32,
    /// The tile that has that ghost.
    watcher: u32,
}

/// For the slot of each tile at the edge, what is copied from its rim.
#[derive(Clone, Default)]
pub(super) struct Seams(FxHashMap<u32, Vec<Copying>>);

impl Seams {
    /// `edge` has the slot and the ghost of every tile at the edge.
    pub fn new(grid: Grid, edge: &FxHashMap<TileKey, (u32, u32)>) -> Self {
        let (mut seams, lots_of) = (Self::default(), |key| grid.tile_lots(key).expect("it is on the grid"));
        for (key, &(watcher, ghost)) in edge {
            let outward = (0..8).filter(|direction| grid.neighbour(*key, DIRECTIONS[*direction]).is_none());
            for (to, (x, y)) in outward.flat_map(|direction| RimLot::beside(lots_of(*key), direction)) {
                let (x, y) = grid.touching(x, y).expect("a seam has a lot across it");
                let source = grid.locate(x, y).0;
                let from = RimLot::within(lots_of(source), (x, y));
                seams.0.entry(edge[&source].0).or_default().push(Copying { from, to, ghost, watcher });
            }
        }
        seams
    }

    pub fn has(&self, slot: u32) -> bool {
        self.0.contains_key(&slot)
    }

    /// Brings the ghosts up to date with one tile's rim, and calls `disturb` for each tile whose ghost changes.
    pub fn copy(&self, slot: u32, rims: &mut [Edges], mut disturb: impl FnMut(u32)) {
        let Some((copies, mut rim)) = self.0.get(&slot).zip(rims.get(slot as usize).copied()) else { return };
        for &Copying { from, to, ghost, watcher } in copies {
            let word = to.word(&mut rims[ghost as usize]);
            if (*from.word(&mut rim) >> from.1 ^ *word >> to.1) & 1 == 1 {
                *word ^= 1 << to.1;
                disturb(watcher);
            }
        }
    }
}
