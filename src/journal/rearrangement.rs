//! Moving, turning, flipping or clearing all the cells in a rectangle. Links and scenes store these, so where each puts
//! a cell must never change.

use crate::life::Rect;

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

    /// Where a cell goes when its lots go `from` one place `to` another; none if it is cleared.
    pub(super) fn place(self, (x, y): (i64, i64), from: Rect, to: Rect) -> Option<(i64, i64)> {
        let (column, row) = (x - from.x, y - from.y);
        match self {
            Self::Clear => None,
            Self::Move(..) => Some((to.x + column, to.y + row)),
            Self::Turn => Some((to.right() - 1 - row, to.y + column)),
            Self::Flip => Some((to.right() - 1 - column, to.y + row)),
        }
    }
}
