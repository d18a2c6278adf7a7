//! The eight ways to turn and flip a group of cells.

use super::CellGroup;
use crate::life::Rule;

/// From bit 0: whether east and west change places, whether north and south do, and whether the axes then do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation(u8);

impl Orientation {
    /// The one that changes nothing is first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(Self)
    }

    pub fn apply(self, (x, y): (i64, i64)) -> (i64, i64) {
        let (x, y) = (if self.0 & 1 == 0 { x } else { -x }, if self.0 & 2 == 0 { y } else { -y });
        if self.0 & 4 == 0 { (x, y) } else { (y, x) }
    }

    pub fn turn(self, group: &CellGroup) -> CellGroup {
        let cells: Vec<_> = group.cells().map(|cell| self.apply(cell)).collect();
        CellGroup::of_cells(cells.iter().copied())
    }

    /// Whether a pattern in this orientation evolves as before. Under a hexagonal rule, for one, most do not.
    pub(super) fn is_symmetry_of(self, rule: Rule) -> bool {
        let moved: [usize; 9] = std::array::from_fn(|bit| {
            let (x, y) = self.apply((bit as i64 % 3 - 1, bit as i64 / 3 - 1));
            (y * 3 + x + 4) as usize
        });
        let turned = |patch: usize| (0..9).fold(0, |turned, bit| turned | (patch >> bit & 1) << moved[bit]);
        rule == Rule::LIFE || (0..512).all(|patch| rule.lives(patch) == rule.lives(turned(patch)))
    }
}
