//! Moving, turning, flipping or clearing all the cells in a rectangle.

use rustc_hash::FxHashSet;

use super::drawing::{Brush, Pass};
use crate::{city::Snapshot, life::Rect};

/// Each cell that changes is kept, to be undone.
const MOST_CELLS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rearrangement {
    Clear,
    /// So many lots east and south.
    Move(i64, i64),
    /// A quarter turn clockwise.
    Turn,
    /// West for east.
    Flip,
}

impl Rearrangement {
    /// Where these `lots` end up. They stay inside a `grid` if they can.
    pub fn destination(self, lots: Rect, grid: Option<Rect>) -> Rect {
        let Rect { x, y, width, height } = lots;
        let moved = match self {
            Self::Clear | Self::Flip => lots,
            Self::Move(east, south) => lots.moved(east, south),
            // Rounding toward zero makes two turns come back to the same lots.
            Self::Turn => Rect::new(x + (width - height) / 2, y + (height - width) / 2, height, width),
        };
        grid.map_or(moved, |grid| {
            let (x, y) = (
                moved.x.min(grid.right() - moved.width).max(grid.x),
                moved.y.min(grid.bottom() - moved.height).max(grid.y),
            );
            Rect { x, y, ..moved }
        })
    }

    /// The passes of a brush that bring it about. It is refused if it would lose a cell that was not to be cleared.
    pub(super) fn passes(self, city: &Snapshot, lots: Rect) -> Result<Vec<Pass>, String> {
        let cells: Vec<_> = city.cells.places_in(lots).take(MOST_CELLS + 1).collect();
        if cells.len() > MOST_CELLS {
            return Err("The selection holds over a million cells, too many to change by hand. Select fewer.".into());
        }
        let to = self.destination(lots, city.plan.grid.bounds());
        let place = |(x, y): (i64, i64)| {
            let (column, row) = (x - lots.x, y - lots.y);
            match self {
                Self::Clear => None,
                Self::Move(..) => Some((to.x + column, to.y + row)),
                Self::Turn => Some((to.right() - 1 - row, to.y + column)),
                Self::Flip => Some((to.right() - 1 - column, to.y + row)),
            }
        };
        let [built, founded] = [false, true].map(|is_sprawl| {
            let cells = cells.iter().filter(|(x, y)| city.cells.is_sprawl(*x, *y) == is_sprawl);
            cells.copied().filter_map(place).collect::<Vec<_>>()
        });
        let is_lost = |(x, y): &&(i64, i64)| !city.plan.grid.contains(*x, *y) || !city.plan.land.is_open(*x, *y);
        if let lost @ 1.. = built.iter().chain(&founded).filter(is_lost).count() {
            return Err(format!(
                "Nothing was moved: {lost} of the cells would fall off the grid, in water or on steep ground."
            ));
        }
        // A cell that lands on another of the selection leaves that one standing, with its age.
        let staying: FxHashSet<_> =
            built.iter().filter(|(x, y)| !city.cells.is_sprawl(*x, *y)).chain(&founded).copied().collect();
        let cleared = cells.into_iter().filter(|place| !staying.contains(place)).collect();
        Ok(vec![(Brush::Clear, cleared), (Brush::Build, built), (Brush::Sprawl, founded)])
    }
}
