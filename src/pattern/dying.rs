//! A pattern's cells in the states above 1, which become ruins.

use super::{
    Cells,
    cells::{Limit, MAX_CELLS},
    parsed::Pattern,
};
use crate::life::{Cell, Rect, Rule};

impl Pattern {
    /// Adds `length` cells in one state from (x, y) eastward.
    #[inline]
    pub(super) fn add_run(&mut self, state: u32, (x, y): (i64, i64), length: i64) -> Result<(), Limit> {
        /// The most that is held for one: as it is read, and then as it is sown.
        const BYTES: u64 = 16 + size_of::<Cell>() as u64;
        let states = self.rule.map_or(Rule::MOST_STATES, |rule| rule.states());
        match state {
            0 => return Ok(()),
            1 => return self.cells.add_run(x, y, length),
            _ if state >= states.into() => return Err(Limit::State(state, states)),
            _ => self.dying.listed = self.dying.listed.saturating_add(length as u64),
        }
        if self.listed() > MAX_CELLS {
            return Err(Limit::Cells);
        }
        self.cells.check_room((self.dying.listed * BYTES) as usize)?;
        self.dying.cells.entry(state as u8).or_insert_with(|| Cells::new(u64::MAX)).add_run(x, y, length)
    }

    /// At least how many lots it fills.
    pub fn listed(&self) -> u64 {
        self.cells.listed().saturating_add(self.dying.listed)
    }

    fn dying_under(&self, rule: Rule) -> impl Iterator<Item = (&u8, &Cells)> {
        self.dying.cells.iter().filter(move |(state, _)| u16::from(**state) < rule.states())
    }

    /// Those whose states a rule has.
    pub fn ruins(&self, rule: Rule) -> impl Iterator<Item = Cell> {
        self.dying_under(rule).flat_map(|(state, cells)| cells.as_listed().map(|(x, y)| (x, y, *state)))
    }

    /// A warning if it has others.
    pub fn lost_states(&self, rule: Rule) -> Option<String> {
        (self.dying_under(rule).count() < self.dying.cells.len()).then(|| match rule.states() {
            2 => "only its cells of state 1 are read; the dying ones are left out".into(),
            states => format!("its cells in the states from {states} up are left out, since {rule} has none"),
        })
    }

    /// The box around its live cells and those ruins.
    pub fn bounds(&self, rule: Rule) -> Option<Rect> {
        let boxes = self.dying_under(rule).filter_map(|(_, cells)| cells.bounds()).chain(self.cells.bounds());
        boxes.reduce(|all, lots| all.union(&lots))
    }

    /// Each of both once, by y and then x.
    pub fn sorted(&self, rule: Rule) -> Vec<Cell> {
        let mut cells: Vec<_> = self.cells.as_listed().map(|(x, y)| (x, y, 1)).chain(self.ruins(rule)).collect();
        cells.sort_unstable_by_key(|(x, y, _)| (*y, *x));
        cells.dedup();
        cells
    }
}
