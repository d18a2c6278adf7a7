//! A pattern as it was read from any format, and why one could not be.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    cells::Cells,
    comments::{Comments, PatternFormat},
};
use crate::{
    life::{Grid, MAX_GENERATION, Rule, RuleError, RuleSpec, States},
    raster::RasterFormat,
};

/// The latest generation that a file may state, which leaves as many to run.
pub(crate) const MAX_STATED_GENERATION: u64 = MAX_GENERATION / 2;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub cells: Cells,
    pub(super) dying: Dying,
    pub rule: Option<Rule>,
    pub grid: Option<Grid>,
    pub generation: u64,
    /// Whether the file says where the cells are. If not, they count from (0, 0).
    pub states_position: bool,
    /// The size in an RLE header, which may be wrong; Golly centres by it.
    pub header_size: Option<(i64, i64)>,
    /// If it is a picture, its size with any blank margins.
    pub picture_size: Option<(u32, u32)>,
    pub warnings: Vec<String>,
    /// The format in which its file could be written again with nothing lost but the old generation, and its comments.
    pub format: Option<PatternFormat>,
    pub comments: Comments,
    /// What the states of its cells mean under its rule.
    pub(super) states: States,
    pub(super) picture: Option<PictureFile>,
    /// What its apgcode says that it does.
    pub(super) claim: Option<StatedPeriod>,
    /// Why the rule that it states can't be run, and why the grid can't. Flags may still overrule either.
    pub(super) unsupported_rule: Option<ReadError>,
    pub(super) unsupported_grid: Option<ReadError>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub(crate) struct ReadError {
    pub(super) line: Option<usize>,
    pub(super) cause: String,
}

impl ReadError {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub(super) fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }
}

impl Pattern {
    /// These cells, where they are.
    pub fn of_cells(cells: impl IntoIterator<Item = (i64, i64)>, memory_limit: u64) -> Result<Self, ReadError> {
        let mut pattern = Self { states_position: true, ..Self::blank(memory_limit) };
        cells.into_iter().try_for_each(|(x, y)| pattern.cells.add_run(x, y, 1)).map_err(ReadError::new)?;
        Ok(pattern)
    }

    /// Fails if it states a rule or a grid that is not supported, unless something else overrules that.
    pub fn check_support(&self, has_other_rule: bool, has_other_grid: bool) -> Result<(), ReadError> {
        let obstacles = [
            (&self.unsupported_rule, has_other_rule, "--rule runs its cells under another"),
            (&self.unsupported_grid, has_other_grid, "--border puts its cells on another"),
        ];
        match obstacles.into_iter().find(|(obstacle, is_overruled, _)| obstacle.is_some() && !is_overruled) {
            Some((Some(error), _, way_out)) => {
                Err(ReadError { cause: format!("{}. {way_out}", error.cause), ..*error })
            }
            _ => Ok(()),
        }
    }

    /// Whether a file of its format can be written with all its states.
    pub(super) fn keeps_its_states(&self) -> bool {
        self.states == States::Two || self.rule.is_some_and(|rule| rule.states() > 2)
    }

    pub(super) fn states_a_rule(&self) -> bool {
        self.rule.is_some() || self.unsupported_rule.is_some()
    }

    pub(super) fn blank(memory_limit: u64) -> Self {
        Self {
            cells: Cells::new(memory_limit),
            dying: Dying::default(),
            rule: None,
            grid: None,
            generation: 0,
            states_position: false,
            header_size: None,
            picture_size: None,
            warnings: Vec::new(),
            format: None,
            comments: Comments::default(),
            states: States::Two,
            picture: None,
            claim: None,
            unsupported_rule: None,
            unsupported_grid: None,
        }
    }

    pub(super) fn set_rule(&mut self, text: &str, line: usize) {
        let ((rule, grid), refusal) = (RuleSpec::parts(text), |error: &RuleError| ReadError::at(line, error));
        (self.unsupported_rule, self.unsupported_grid) =
            (rule.as_ref().err().map(refusal), grid.as_ref().err().map(refusal));
        (self.rule, self.grid, self.states) = (rule.ok(), grid.ok().flatten(), RuleSpec::states(text));
    }

    pub(super) fn set_generation(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
        let generation =
            text.trim().replace(',', "").parse().ok().filter(|generation| *generation <= MAX_STATED_GENERATION);
        let cause = || {
            format!(
                "generation \"{}\" is not a whole number from 0 to 2^61; correct or remove it",
                crate::text::excerpt(text)
            )
        };
        self.generation = generation.ok_or_else(|| ReadError::at(line, cause()))?;
        Ok(())
    }
}

/// What a code says of its cells.
#[derive(Clone, Debug)]
pub(super) struct StatedPeriod {
    pub(super) code: String,
    pub(super) period: u64,
    pub(super) moves: bool,
}

/// Kept, since the settings that say which tone to take are known only later.
#[derive(Clone, Debug)]
pub(super) struct PictureFile {
    pub bytes: Arc<[u8]>,
    pub format: RasterFormat,
}

/// Cells in the states above 1, by their state.
#[derive(Clone, Debug, Default)]
pub(super) struct Dying {
    pub(super) cells: BTreeMap<u8, Cells>,
    pub(super) listed: u64,
}
