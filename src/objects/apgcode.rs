//! Writes Catagolue's code for an object. `pattern` reads them.

use super::{CellGroup, Object, Orientation};
use crate::life::{Rect, Rule};

const STRIP_HEIGHT: usize = 5;

/// The most blank columns that `y` and one more digit stand for.
const LONGEST_GAP: usize = 39;

impl Object {
    /// The shortest spelling of any phase in any orientation that the rule allows, and of those the first in the alphabet.
    pub fn apgcode(&self, rule: Rule) -> String {
        let (phases, turns) = (self.phases(rule), Orientation::all().filter(|turn| turn.is_symmetry_of(rule)));
        let spellings = turns.flat_map(|turn| phases.iter().map(move |phase| spelling(&turn.turn(phase))));
        let best = spellings.min_by(|one, other| (one.len(), one).cmp(&(other.len(), other))).unwrap_or_default();
        match self.period {
            period if self.moves() => format!("xq{period}_{best}"),
            1 => format!("xs{}_{best}", self.cells.population()),
            period => format!("xp{period}_{best}"),
        }
    }
}

/// In extended Wechsler format: strips of five rows, with a digit for each column.
fn spelling(cells: &CellGroup) -> String {
    let bounds @ Rect { width, .. } = cells.bounds();
    let digit = |value: usize| char::from_digit(value as u32, 36).expect("it is below 36");
    let strip = |rows: &[u128]| {
        let (mut text, mut gap) = (String::new(), 0);
        for column in 0..width {
            let value = rows.iter().rev().fold(0, |value, row| value << 1 | (row >> column) as usize & 1);
            if value == 0 {
                gap += 1;
                continue;
            }
            while gap > 0 {
                match gap.min(LONGEST_GAP) {
                    short @ ..4 => text.push(['0', 'w', 'x'][short - 1]),
                    long => text.extend(['y', digit(long - 4)]),
                }
                gap -= gap.min(LONGEST_GAP);
            }
            text.push(digit(value));
        }
        text
    };
    cells.rows_in(bounds).chunks(STRIP_HEIGHT).map(strip).collect::<Vec<_>>().join("z")
}
