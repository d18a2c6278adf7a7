//! A rule as files state it: perhaps with a grid (`:T30,20`), perhaps with Golly's marked states.

use std::str::FromStr;

use super::{Rule, families, names, notation};
use crate::life::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RuleSpec {
    pub rule: Rule,
    pub grid: Option<Grid>,
}

/// What a file's cell states mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum States {
    /// Dead and alive. A file may use more, under a rule that says nothing of them.
    Two,
    /// As in `LifeHistory` and its kin, whose odd states are alive and whose even ones are marks.
    Marked,
    /// As in Generations, where only state 1 is alive.
    Dying,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule \"{text}\" {cause}")]
pub(crate) struct RuleError {
    text: String,
    cause: String,
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let (rule, grid) = Self::parts(text);
        Ok(Self { rule: rule?, grid: grid? })
    }
}

impl RuleSpec {
    /// Parses the rule and the grid separately, since either may be of use without the other.
    pub fn parts(text: &str) -> (Result<Rule, RuleError>, Result<Option<Grid>, RuleError>) {
        let (name, suffix) = split(text);
        let refusal = |cause| RuleError { text: crate::text::excerpt(text), cause };
        let rule = notation::parse(unmarked(&name).unwrap_or(&name));
        (rule.map_err(refusal), Grid::of_suffix(&suffix).map_err(refusal))
    }

    pub fn states(text: &str) -> States {
        let name = split(text).0;
        match unmarked(&name) {
            Some(_) => States::Marked,
            None if notation::parse(&name).is_ok_and(|rule| rule.states() > 2) => States::Dying,
            None if families::has_dying_states(&names::look_up(&name).unwrap_or(&name).to_lowercase()) => States::Dying,
            None => States::Two,
        }
    }
}

/// The rule, whose case may matter, and the grid.
fn split(text: &str) -> (String, String) {
    let tight: String = text.split_whitespace().collect();
    let (name, suffix) = tight.split_once(':').unwrap_or((&tight, ""));
    (name.into(), suffix.to_lowercase())
}

/// The rule's name without its `History` or `Super` ending. The ending alone means Life.
fn unmarked(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    let rule = ["history", "super"].into_iter().find_map(|ending| Some(&name[..lower.strip_suffix(ending)?.len()]));
    rule.map(|rule| if rule.is_empty() { "life" } else { rule })
}
