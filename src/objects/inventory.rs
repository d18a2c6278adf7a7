//! The objects of one generation, sorted into kinds.

use std::{collections::BTreeMap, sync::Arc};

use super::{Object, Survey, name_of};
use crate::{
    failure::{Cancel, Interrupted},
    life::{Rule, WorldSnapshot},
};

/// All the objects that have one apgcode.
pub(crate) struct ObjectKind {
    pub apgcode: String,
    pub name: Option<&'static str>,
    pub count: u64,
    /// The live cells that they have between them.
    pub cells: u64,
    /// Each phase and orientation as it would lie at the origin, and how far from there each copy lies.
    forms: Vec<(Object, Vec<(i64, i64)>)>,
}

impl ObjectKind {
    /// One of them, at the origin.
    pub fn example(&self) -> &Object {
        &self.forms[0].0
    }

    /// Each as its form, and how far from the origin it lies.
    pub fn places(&self) -> impl Iterator<Item = (&Object, (i64, i64))> {
        self.forms.iter().flat_map(|(form, places)| places.iter().map(move |place| (form, *place)))
    }
}

pub(crate) struct Inventory {
    /// What was surveyed.
    pub cells: Arc<WorldSnapshot>,
    pub rule: Rule,
    /// Commonest first.
    pub kinds: Vec<ObjectKind>,
}

impl Inventory {
    /// From a survey of all the cells, whose work is done.
    pub fn of(survey: Survey, cancel: &Cancel) -> Result<Self, Interrupted> {
        let (cells, rule, mut kinds) = (Arc::clone(&survey.cells), survey.rule, BTreeMap::new());
        for (form, places) in survey.into_places() {
            cancel.check()?;
            let kind = kinds.entry(form.apgcode(rule)).or_insert_with_key(|apgcode: &String| ObjectKind {
                name: name_of(apgcode, rule),
                apgcode: apgcode.clone(),
                count: 0,
                cells: 0,
                forms: Vec::new(),
            });
            kind.count += places.len() as u64;
            kind.cells += places.len() as u64 * form.cells.population();
            kind.forms.push((form, places));
        }
        let mut kinds: Vec<_> = kinds.into_values().collect();
        kinds.sort_by_key(|kind| std::cmp::Reverse(kind.count));
        Ok(Self { cells, rule, kinds })
    }

    pub fn kind(&self, apgcode: &str) -> Option<&ObjectKind> {
        self.kinds.iter().find(|kind| kind.apgcode == apgcode)
    }

    /// The live cells that are in no object.
    pub fn other_cells(&self) -> u64 {
        self.cells.population() - self.kinds.iter().map(|kind| kind.cells).sum::<u64>()
    }
}
