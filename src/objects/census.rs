//! How many there are of each kind of object.

use std::{collections::BTreeMap, io, sync::Arc};

use super::{Depth, Survey, names};
use crate::{
    failure::Cancel,
    life::{Frozen, OpenLots, Rule},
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
        cells: &Arc<Frozen>,
        rule: Rule,
        open_lots: Option<OpenLots>,
        cancel: &Cancel,
    ) -> anyhow::Result<Self> {
        let mut survey = Survey::new(cells, rule, open_lots, None, Depth::FULL);
        while survey.work(EFFORT_AT_ONCE) {
            cancel.check()?;
        }
        let mut kinds = BTreeMap::<String, (u64, u64)>::new();
        for (form, places) in survey.into_places() {
            cancel.check()?;
            let (count, cells) = kinds.entry(form.apgcode(rule)).or_default();
            *count += places.len() as u64;
            *cells += places.len() as u64 * form.cells.population();
        }
        let row = |(apgcode, (count, cells)): (String, _)| CensusRow {
            name: names::of(&apgcode, rule).map(|(name, _)| name),
            apgcode,
            count,
            cells,
        };
        let mut objects: Vec<_> = kinds.into_iter().map(row).collect();
        objects.sort_by_key(|row| std::cmp::Reverse(row.count));
        Ok(Self { other: cells.population() - objects.iter().map(|row| row.cells).sum::<u64>(), objects })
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
