//! How many there are of each kind of object.

use std::{io, sync::Arc};

use super::{Depth, Inventory, ObjectKind, Survey};
use crate::{
    failure::Cancel,
    life::{OpenLots, Rule, WorldSnapshot},
};

/// About ten milliseconds of work.
const EFFORT_AT_ONCE: u64 = 100_000;

/// The still lifes, oscillators and spaceships of one generation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// A row for each kind, commonest first.
    pub objects: Vec<CensusRow>,
    /// The live cells that are in no object.
    pub other: u64,
}

/// One kind of object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusRow {
    /// Its code on Catagolue, such as `xq4_153`.
    pub apgcode: String,
    /// Its usual name, such as `glider`. Only the better known objects of Life have one.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
    /// The live cells that they have between them in this generation.
    pub cells: u64,
}

impl Census {
    pub(crate) fn take(
        cells: &Arc<WorldSnapshot>,
        rule: Rule,
        open_lots: Option<OpenLots>,
        cancel: &Cancel,
    ) -> anyhow::Result<Self> {
        let mut survey = Survey::new(cells, rule, open_lots, None, Depth::FULL);
        while survey.work(EFFORT_AT_ONCE) {
            cancel.check()?;
        }
        let inventory = Inventory::of(survey, cancel)?;
        let other = inventory.other_cells();
        let row = |ObjectKind { apgcode, name, count, cells, .. }| CensusRow { apgcode, name, count, cells };
        Ok(Self { other, objects: inventory.kinds.into_iter().map(row).collect() })
    }

    /// Writes the table that `sim --census` does.
    pub fn write_csv(&self, mut output: impl io::Write) -> io::Result<()> {
        writeln!(output, "apgcode,name,count,cells")?;
        for CensusRow { apgcode, name, count, cells } in &self.objects {
            writeln!(output, "{apgcode},{},{count},{cells}", name.unwrap_or_default())?;
        }
        if self.other > 0 { writeln!(output, "other,,,{}", self.other) } else { Ok(()) }
    }
}
