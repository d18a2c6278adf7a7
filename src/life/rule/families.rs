//! Names the family of a rule that is not supported, where its spelling leaves no doubt. All text is in lower case.

use super::names;

const SUPPORTED: &str = "lifecity runs two-state rules on the eight nearest lots, such as B3/S23, B2-a/S12 or B2/S34H";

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
    let (counts, states) = match text.strip_prefix('g') {
        Some(rest) => rest.split_at_checked(rest.find('b')?).map(|(states, counts)| (counts, states))?,
        None => text.rsplit_once('/').filter(|(counts, _)| counts.matches('/').count() == 1)?,
    };
    let states = states.strip_prefix(['c', 'g']).unwrap_or(states).trim_end_matches('/');
    (has_counts(counts) && is_number(states)).then(|| (counts, states.parse().unwrap_or(u64::MAX)))
}

fn family(text: &str) -> Option<&'static str> {
    let fields: Vec<_> = text.split(',').collect();
    let is_numbered = |field: &str, letter| field.strip_prefix(letter).is_some_and(is_number);
    let ends_with = |ending| text.strip_suffix(ending).is_some_and(has_counts);
    let families = [
        (
            generations(text.trim_end_matches(['v', 'h'])).is_some_and(|rule| rule.1 > 2),
            "a multi-state Generations rule",
        ),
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

/// Why it can't be run, to follow the rule's text.
pub(super) fn refusal(text: &str) -> String {
    if let Some(family) = family(text) {
        format!("is {family}, which is not supported; {SUPPORTED}")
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
