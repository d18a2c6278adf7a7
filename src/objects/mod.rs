//! What a group of cells is: a still life, an oscillator or a spaceship, and its name.
//!
//! The [`Survey`] is exact and general. A [`Template`] matches only one known object of Life, but cheaply enough for
//! every frame.

mod apgcode;
mod census;
mod claims;
mod future;
mod group;
mod inventory;
mod names;
mod orientation;
mod search;
mod survey;
mod template;
#[cfg(test)]
pub(crate) mod tests;

pub use census::{Census, CensusRow};
pub(crate) use group::CellGroup;
pub(crate) use inventory::{Inventory, ObjectKind};
pub(crate) use orientation::Orientation;
pub(crate) use survey::Survey;
pub(crate) use template::{Cycle, Species, Template, glimpse, quiet_templates, restless_templates};

use crate::life::Rule;
pub(crate) use search::Depth;

/// The usual name of what has an apgcode.
pub(crate) fn name_of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    names::of(apgcode, rule).map(|(name, _)| name)
}

/// A smallest group of cells that repeats when it is run alone, and that its neighbours leave alone for that long.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Object {
    pub cells: CellGroup,
    pub period: u32,
    /// How far east and south it moves in a period.
    pub shift: (i64, i64),
}

impl Object {
    pub fn moves(&self) -> bool {
        self.shift != (0, 0)
    }

    pub fn moved(&self, by: (i64, i64)) -> Self {
        Self { cells: self.cells.clone().moved(by), ..*self }
    }

    /// What it is, for one that has no name.
    pub fn description(&self) -> String {
        match self.period {
            period if self.moves() => format!("spaceship of period {period}"),
            1 => format!("{}-cell still life", self.cells.population()),
            period => format!("oscillator of period {period}"),
        }
    }

    /// Its cells in each generation of one period, from this one on.
    pub fn phases(&self, rule: Rule) -> Vec<CellGroup> {
        self.cells.generations(rule).take(self.period as usize).collect()
    }

    /// Its usual name and its rank from the commonest, if it has one. Only Life's objects do.
    pub fn name(&self, rule: Rule) -> Option<(&'static str, usize)> {
        names::of(&self.apgcode(rule), rule)
    }
}
