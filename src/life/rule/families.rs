//! Names the family of a rule that is not supported, where its spelling leaves no doubt. All text is in lower case.

use super::names;

const SUPPORTED: &str = "lifecity runs rules on the eight nearest lots, such as B3/S23, B2-a/S12, B2/S34H or B2/S/C3";

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is counts under B and S, with whichever letters.
fn has_counts(text: &str) -> bool {
    let is_set = |set: &str| {
        let set = set.strip_prefix(['b', 's']).unwrap_or(set);
        set.is_empty() || set.starts_with(|letter: char| letter.is_ascii_digit())
    };
    let is_plain = text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-/".contains(letter));
    let has_two_sets = text.contains('/') || text.starts_with('b') && text.contains('s');
    is_plain && has_two_sets && text.split('/').all(is_set)
}

/// The counts of a Generations rule and its number of states, from `23/3/8`, `b3/s23/c8` or `g8b3s23`.
pub(super) fn generations(text: &str) -> Option<(&str, u64)> {
    let (counts, states) = match text.strip_prefix(['g', 'c']) {
        Some(rest) => rest.split_at_checked(rest.find('b')?).map(|(states, counts)| (counts, states))?,
        None => text.rsplit_once('/').filter(|(counts, _)| counts.matches('/').count() == 1)?,
    };
    let states = states.strip_prefix(['c', 'g']).unwrap_or(states).trim_end_matches('/');
    (has_counts(counts) && is_number(states)).then(|| (counts, states.parse().unwrap_or(u64::MAX)))
}

/// What comes before a last field such as `/D1-2-1`, which says how long each stage of life lasts.
fn before_stages(text: &str) -> Option<&str> {
    let (counts, stages) =
        text.rsplit_once('/').filter(|(counts, _)| counts.contains('/')).or_else(|| text.rsplit_once('d'))?;
    let stages = stages.trim_end_matches(['v', 'h']);
    let is_marked = stages.starts_with('d') || stages.contains('-') || !text.contains('/');
    (is_marked && stages.trim_start_matches('d').split('-').all(is_number)).then_some(counts)
}

/// Whether the states above 1 of a rule that is not supported are cells that are dying, and are no neighbours.
pub(super) fn has_dying_states(text: &str) -> bool {
    let in_a_field = text.split(',').nth(1).and_then(|field| field.strip_prefix('c')?.parse().ok());
    let states = generations(text.trim_end_matches(['v', 'h', 'l'])).map(|rule| rule.1);
    states.or(in_a_field.filter(|_| text.starts_with('r'))).is_some_and(|states| states > 2)
}

fn family(text: &str) -> Option<&'static str> {
    let fields: Vec<_> = text.split(',').collect();
    let is_numbered = |field: &str, letter| field.strip_prefix(letter).is_some_and(is_number);
    let ends_with = |ending| {
        text.strip_suffix(ending).is_some_and(|rest| has_counts(generations(rest).map_or(rest, |rule| rule.0)))
    };
    let families = [
        (
            text.split_once('|').is_some_and(|(one, other)| !one.is_empty() && !other.is_empty()),
            "a pair of alternating rules",
        ),
        (before_stages(text).is_some_and(has_counts), "an extended Generations rule"),
        (text.starts_with("2pca4,"), "a partitioned rule"),
        (is_numbered(fields[0], 'r') && fields.iter().any(|field| field.starts_with("nw")), "a weighted rule"),
        (is_numbered(text, 'w'), "a one-dimensional Wolfram rule"),
        (fields.len() > 2 && is_numbered(fields[0], 'r'), "a Larger than Life rule"),
        (fields.len() == 5 && fields.iter().all(|field| is_number(field)), "a Larger than Life rule"),
        (fields.len() == 16 && is_numbered(fields[0], 'm'), "a Margolus rule"),
        (text.strip_prefix("3d").is_some_and(|rest| rest.contains('/')), "a three-dimensional rule"),
        (ends_with("h") && text.contains(['o', 'm', 'p']), "a non-totalistic hexagonal rule"),
        (["l", "le", "lv"].into_iter().any(ends_with), "a triangular rule"),
    ];
    families.into_iter().find_map(|(is_it, family)| is_it.then_some(family))
}

pub(super) fn unsupported(family: &str) -> String {
    format!("is {family}, which is not supported; {SUPPORTED}")
}

/// Why the rule can't be run, worded to follow its text.
pub(super) fn refusal(text: &str) -> String {
    if let Some(family) = family(text) {
        unsupported(family)
    } else if text.starts_with("map") && text.len() > 20 {
        "is a MAP rule that is cut off or damaged; MAP is followed by 86, 22 or 6 characters of base64".into()
    } else if let Some(name) = names::misspelt(text) {
        format!("is unknown (did you mean {name}?); write it like B3/S23, or see `lifecity list` for names")
    } else if text.is_empty() || text.contains('/') {
        "is unknown; write it like B3/S23, or see `lifecity list` for names".into()
    } else {
        "is unknown. If it names a rule table (a .rule file), those are not supported; write the rule like B3/S23, \
         or see `lifecity list` for names"
            .into()
    }
}
