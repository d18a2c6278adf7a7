//! What a group of cells is: a still life, an oscillator or a spaceship, and its name.
//!
//! The [`Survey`] is exact and general. A [`Template`] matches only one known object of Life, but cheaply enough for
//! every frame.

mod apgcode;
mod census;
mod claims;
mod future;
mod group;
mod names;
mod orientation;
mod search;
mod survey;
mod template;
#[cfg(test)]
pub(crate) mod tests;

pub use census::{Census, CensusRow};
pub(crate) use group::Group;
pub(crate) use orientation::Orientation;
pub(crate) use survey::{Depth, Survey};
pub(crate) use template::{Cycle, Species, Template, glimpse, quiet_templates, restless_templates};

use crate::life::Rule;

/// A smallest group of cells that repeats when it is run alone, and that its neighbours leave alone for that long.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Object {
    pub cells: Group,
    pub period: u32,
    /// How far east and south it moves in a period.
    pub shift: (i64, i64),
}

impl Object {
    pub fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    /// Its cells in each generation of one period, from this one on.
    pub fn phases(&self, rule: Rule) -> Vec<Group> {
        let table = group::Table::new(rule);
        std::iter::successors(Some(self.cells.clone()), |cells| Some(cells.stepped(&table)))
            .take(self.period as usize)
            .collect()
    }

    /// Its usual name and its rank from the commonest, if it has one. Only Life's objects do.
    pub fn name(&self, rule: Rule) -> Option<(&'static str, usize)> {
        names::of(&self.apgcode(rule), rule)
    }
}
