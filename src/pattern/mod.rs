//! Patterns: files, pictures and words to cells, and cells to files.

mod apgcode;
mod builtin;
mod cells;
mod comments;
mod detect;
mod dying;
mod ground;
mod ink;
mod life10;
mod lines;
mod macrocell;
mod mcell;
mod picture;
mod plaintext;
mod rle;
mod rle_header;
mod skipped;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use apgcode::names_an_apgcode;
pub(crate) use builtin::{BUILTIN_PATTERNS, builtin};
pub(crate) use cells::{Cells, MAX_CELLS, MAX_COORDINATE};
pub(crate) use comments::{Comments, Format};
pub(crate) use macrocell::write_macrocell;
pub(crate) use plaintext::{MAX_PLAINTEXT_LOTS, write_plaintext};
pub(crate) use rle::{RleHeader, write_rle};

use self::{apgcode::Claim, dying::Dying, picture::PictureFile};
use crate::{
    life::{Grid, MAX_GENERATION, Rule, RuleError, RuleSpec, States},
    raster,
};

/// The latest generation that a file may state, which leaves as many to run.
pub(crate) const MAX_STATED_GENERATION: u64 = MAX_GENERATION / 2;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    pub cells: Cells,
    dying: Dying,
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
    pub format: Option<Format>,
    pub comments: Comments,
    /// What the states of its cells mean under its rule.
    states: States,
    picture: Option<PictureFile>,
    /// What its apgcode says that it does.
    claim: Option<Claim>,
    /// Why the rule that it states can't be run, and why the grid can't. Flags may still overrule either.
    unsupported_rule: Option<ReadError>,
    unsupported_grid: Option<ReadError>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub(crate) struct ReadError {
    line: Option<usize>,
    cause: String,
}

impl ReadError {
    fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    fn at(line: usize, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }
}

impl Pattern {
    /// Reads any supported format, recognised by content.
    pub fn read(bytes: &[u8], memory_limit: u64) -> Result<Self, ReadError> {
        let bytes = &*raster::unpacked(bytes, memory_limit).map_err(ReadError::new)?;
        if let Some(format) = raster::Format::of(bytes, "") {
            return picture::read(PictureFile { bytes: bytes.into(), format }, None, memory_limit);
        }
        if let Some(refusal) = raster::unread_format(bytes) {
            return Err(ReadError::new(refusal));
        }
        let text = crate::text::decode(bytes).ok_or_else(detect::not_text)?;
        let mut pattern = Self::blank(memory_limit);
        // Cells of other states are to be expected under a rule that is not supported, so that is the cause to give.
        detect::read(&text, &mut pattern).map_err(|error| match pattern.unsupported_rule.clone() {
            Some(rule) if pattern.states == States::Two => rule,
            _ => error,
        })?;
        if pattern.cells.bounds().is_none() {
            pattern.warnings.push("it has no live cells".into());
        }
        Ok(pattern)
    }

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
    fn keeps_its_states(&self) -> bool {
        self.states == States::Two || self.rule.is_some_and(|rule| rule.states() > 2)
    }

    fn states_a_rule(&self) -> bool {
        self.rule.is_some() || self.unsupported_rule.is_some()
    }

    fn blank(memory_limit: u64) -> Self {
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

    fn set_rule(&mut self, text: &str, line: usize) {
        let ((rule, grid), refusal) = (RuleSpec::parts(text), |error: &RuleError| ReadError::at(line, error));
        (self.unsupported_rule, self.unsupported_grid) =
            (rule.as_ref().err().map(refusal), grid.as_ref().err().map(refusal));
        (self.rule, self.grid, self.states) = (rule.ok(), grid.ok().flatten(), RuleSpec::states(text));
    }

    fn set_generation(&mut self, text: &str, line: usize) -> Result<(), ReadError> {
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
