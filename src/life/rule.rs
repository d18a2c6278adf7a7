//! Two-state birth and survival rules on eight neighbours, in the spellings that people use.

use std::{fmt, str::FromStr};

use super::{Border, Grid, MAX_SIDE};

/// Name, rule and what it looks like.
pub(crate) const NAMED_RULES: &[(&str, &str, &str)] = &[
    ("life", "B3/S23", "Conway's Life"),
    ("highlife", "B36/S23", "like Life, with a replicator"),
    ("maze", "B3/S12345", "grows winding terraces"),
    ("mazectric", "B3/S1234", "a maze with longer, straighter streets"),
    ("coral", "B3/S45678", "slow, dense growth"),
    ("day-and-night", "B3678/S34678", "built and empty land behave alike"),
    ("walled-cities", "B45678/S2345", "busy towns inside still walls"),
    ("life-without-death", "B3/S012345678", "nothing is ever pulled down"),
    ("coagulations", "B378/S235678", "a spreading, clotting mass"),
    ("assimilation", "B345/S4567", "lasting diamonds"),
    ("diamoeba", "B35678/S5678", "diamonds with restless edges"),
    ("anneal", "B4678/S35678", "blobs that smooth out"),
    ("morley", "B368/S245", "many slow spaceships"),
    ("2x2", "B36/S125", "blocks and small oscillators"),
    ("34-life", "B34/S34", "explodes"),
    ("seeds", "B2/S", "nothing survives, yet it fills the plane"),
    ("replicator", "B1357/S1357", "every pattern copies itself"),
    ("frozen", "B/S012345678", "nothing is born or dies, so words and logos stay"),
];

const ALIASES: &[(&str, &str)] = &[
    ("conway", "life"),
    ("conways", "life"),
    ("conwayslife", "life"),
    ("gameoflife", "life"),
    ("conwaysgameoflife", "life"),
    ("daynight", "dayandnight"),
    ("move", "morley"),
];

/// Bit n of each set says that n live neighbours give a birth, or let a cell survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rule {
    pub(super) birth: u16,
    pub(super) survival: u16,
}

impl Rule {
    pub const LIFE: Self = Self { birth: 0b1000, survival: 0b1100 };

    pub const FROZEN: Self = Self { birth: 0, survival: 0b1_1111_1111 };

    /// Whether cells survive among five or more neighbours, and so can settle wall to wall.
    pub fn packs_tightly(self) -> bool {
        self.survival >> 5 != 0
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |set: u16| (0..9).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}

/// A rule as files state it: perhaps with a grid (`:T30,20`), perhaps with Golly's marked states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RuleSpec {
    pub rule: Rule,
    pub grid: Option<Grid>,
    /// `LifeHistory` and its kin: odd states are alive and even ones are marks.
    pub marked_states: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("rule \"{text}\" {cause}")]
pub(crate) struct RuleError {
    text: String,
    cause: String,
}

impl FromStr for RuleSpec {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse_spec(text).map_err(|cause| RuleError { text: crate::text::excerpt(text), cause })
    }
}

fn parse_spec(text: &str) -> Result<RuleSpec, String> {
    let tight: String = text.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase).collect();
    let (name, suffix) = tight.split_once(':').unwrap_or((&tight, ""));
    let unmarked = name.strip_suffix("history").or_else(|| name.strip_suffix("super"));
    Ok(RuleSpec {
        rule: parse_rule(unmarked.unwrap_or(name))?,
        grid: parse_grid(suffix)?,
        marked_states: unmarked.is_some(),
    })
}

fn parse_rule(text: &str) -> Result<Rule, String> {
    if let Some(spelling) = look_up(text) {
        return parse_rule(&spelling.to_lowercase());
    }
    if let Some(family) = other_family(text) {
        return Err(format!(
            "is {family}; only two-state B/S rules on eight neighbours, such as B3/S23, are supported"
        ));
    }
    let Some((birth, survival)) = split_sets(text) else {
        let hint = crate::text::did_you_mean(text, NAMED_RULES.iter().map(|rule| rule.0));
        return Err(format!("is unknown{hint}; write it like B3/S23, or see `lifecity list` for names"));
    };
    let set = |digits: &str| digits.bytes().fold(0, |set, digit| set | 1 << (digit - b'0'));
    let rule = Rule { birth: set(birth), survival: set(survival) };
    if (rule.birth | rule.survival) >> 9 != 0 {
        return Err("counts 9 neighbours, but a cell has 8; use the digits 0 to 8".into());
    }
    if rule.birth & 1 != 0 {
        return Err("has B0, which gives birth on all empty land at once and is not supported; leave out the 0".into());
    }
    Ok(rule)
}

fn look_up(name: &str) -> Option<&'static str> {
    let plain = |name: &str| name.replace(['-', '_', '\'', '’', '&'], "");
    let name = plain(name);
    let name = ALIASES.iter().find(|alias| alias.0 == name).map_or(name.as_str(), |alias| alias.1);
    NAMED_RULES.iter().find(|rule| plain(rule.0) == name).map(|rule| rule.1)
}

/// The birth digits and the survival digits.
fn split_sets(text: &str) -> Option<(&str, &str)> {
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None if text.starts_with(['b', 's']) => {
            text.split_at(text[1..].find(['b', 's']).map_or(text.len(), |at| at + 1))
        }
        None => return None,
    };
    // Bare digits put survival first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let sets = (birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival));
    sets.0.bytes().chain(sets.1.bytes()).all(|byte| byte.is_ascii_digit()).then_some(sets)
}

fn other_family(text: &str) -> Option<&'static str> {
    let numbered =
        |letter| text.strip_prefix(letter).is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()));
    let is_plain_without = |letters: &str| {
        let rest: String = text.chars().filter(|c| !letters.contains(*c)).collect();
        rest != text && text.contains(|c: char| c.is_ascii_digit()) && split_sets(&rest).is_some()
    };
    if text.starts_with("map") {
        Some("a MAP rule")
    } else if numbered('w') {
        Some("a one-dimensional Wolfram rule")
    } else if numbered('r') && text.contains(',') {
        Some("a Larger than Life rule")
    } else if text.matches('/').count() == 2 || numbered('g') {
        Some("a multi-state Generations rule")
    } else if text.ends_with('h') && is_plain_without("h") {
        Some("a hexagonal rule")
    } else if text.ends_with('v') && is_plain_without("v") {
        Some("a von Neumann rule")
    } else if is_plain_without("-cekainyqjrtwz") {
        Some("a non-totalistic rule")
    } else {
        None
    }
}

fn parse_grid(suffix: &str) -> Result<Option<Grid>, String> {
    let unsupported = |what: &str| {
        format!("names {what}, which is not supported; use :Tw,h (wrapped), :Pw,h (dead border) or no grid")
    };
    let border = match suffix.chars().next() {
        None => return Ok(None),
        Some('t') => Border::Wrap,
        Some('p') => Border::Dead,
        Some('k') => return Err(unsupported("a Klein bottle")),
        Some('c') => return Err(unsupported("a cross-surface")),
        Some('s') => return Err(unsupported("a sphere")),
        Some(_) => return Err(unsupported("an unknown grid")),
    };
    let size = &suffix[1..];
    if size.contains(['+', '-']) {
        return Err(unsupported("a grid with shifted edges"));
    }
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    match (width.parse::<u32>(), height.parse::<u32>()) {
        (Ok(0), Ok(0)) => Ok(None),
        (Ok(0), Ok(_)) | (Ok(_), Ok(0)) => Err(unsupported("a grid that is endless on one axis only")),
        (Ok(width), Ok(height)) if width.max(height) <= MAX_SIDE => Ok(Some(Grid::new(border, (width, height)))),
        _ => Err(format!("needs a grid size from 1 to {MAX_SIDE} a side, like :T30,20")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(text: &str) -> String {
        text.parse::<RuleSpec>().unwrap().rule.to_string()
    }

    #[test]
    fn every_usual_spelling_is_read() {
        for text in [
            "B3/S23",
            "b3s23",
            "S23/B3",
            "s32b3",
            "23/3",
            "B3 / S23",
            "B3/23",
            "Life",
            "Conway's Life",
            "LifeHistory",
            "B3_S23",
        ] {
            assert_eq!(canonical(text), "B3/S23", "{text}");
        }
        for (text, rule) in [
            ("/2", "B2/S"),
            ("B234", "B234/S"),
            ("S8", "B/S8"),
            ("Day & Night", "B3678/S34678"),
            ("HighLife", "B36/S23"),
        ] {
            assert_eq!(canonical(text), rule);
        }
        for (name, rule, _) in NAMED_RULES {
            assert_eq!(canonical(name), *rule);
        }
    }

    #[test]
    fn what_is_not_supported_is_refused_by_name() {
        for (text, cause) in [
            ("B03/S23", "B0"),
            ("B39/S23", "9 neighbours"),
            ("/2/3", "Generations"),
            ("B3/S2-i34q", "non-totalistic"),
            ("B2/S34H", "hexagonal"),
            ("B2/S013V", "von Neumann"),
            ("W30", "Wolfram"),
            ("R2,C0,S2-3,B3", "Larger than Life"),
            ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAA", "MAP"),
            ("hihglife", "did you mean highlife"),
            ("", "unknown"),
            ("bé", "unknown"),
            ("B3/S23:K20*,10", "Klein"),
            ("B3/S23:T0,10", "one axis"),
            ("B3/S23:T20+3,10", "shifted"),
            ("B3/S23:P99999", "32768"),
        ] {
            let message = text.parse::<RuleSpec>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
