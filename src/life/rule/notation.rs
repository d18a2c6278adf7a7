//! The spellings of rules: counts, counts with letters, and MAP.

use std::fmt;

use base64::{
    Engine,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

use super::{CountingRule, MIDDLE, Neighbourhood, PATCHES, PatchBits, Rule, families, isotropic, names};

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// An error is worded to follow the rule's text.
pub(super) fn parse(text: &str) -> Result<Rule, String> {
    let lower = text.to_lowercase();
    let (rule, states) = match (names::look_up(text), sets_of(&lower)) {
        (Some(family), _) if family.starts_with("a ") => return Err(families::unsupported(family)),
        (Some(spelling), _) => return parse(spelling),
        (_, Some((birth, survival, neighbourhood, states))) => (from_sets(birth, survival, neighbourhood)?, states),
        _ => text
            .get(3..)
            .filter(|_| lower.starts_with("map"))
            .and_then(from_map_and_states)
            .ok_or_else(|| families::refusal(&lower))?,
    };
    match u16::try_from(states) {
        Ok(3..=Rule::MOST_STATES) if rule.lives(0) => {
            Err("has both B0 and more than two states, which is not supported; leave out one of them".into())
        }
        Ok(states @ 2..=Rule::MOST_STATES) => Ok(rule.with_states(states)),
        _ => Err(format!("needs from 2 to {} states; write it like B2/S/C3", Rule::MOST_STATES)),
    }
}

/// Splits off the letter that names the neighbourhood, if the text ends in one.
fn neighbourhood_of(text: &str) -> Option<(&str, Neighbourhood)> {
    let endings = [('v', Neighbourhood::VonNeumann), ('h', Neighbourhood::Hexagonal)];
    endings.into_iter().find_map(|(ending, neighbourhood)| Some((text.strip_suffix(ending)?, neighbourhood)))
}

/// What follows B, what follows S, and the count of states.
fn sets_of(text: &str) -> Option<(&str, &str, Neighbourhood, u64)> {
    let (text, ending) = neighbourhood_of(text).map_or((text, None), |(rest, ending)| (rest, Some(ending)));
    let (text, states) = families::generations(text).unwrap_or((text, 2));
    // The letter may stand on either side of the states.
    let (text, neighbourhood) =
        ending.map(|ending| (text, ending)).or(neighbourhood_of(text)).unwrap_or((text, Neighbourhood::Moore));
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
    let (birth, survival) = (birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival));
    let has_letters = neighbourhood == Neighbourhood::Moore;
    let is_set = |set: &str| {
        set.chars().enumerate().all(|(at, letter)| {
            letter.is_ascii_digit() || at > 0 && has_letters && (letter == '-' || isotropic::is_letter(letter))
        })
    };
    (is_set(birth) && is_set(survival)).then_some((birth, survival, neighbourhood, states))
}

/// A count, with the letters that it is kept to or that it leaves out.
struct Term<'a> {
    count: u32,
    letters: &'a str,
    leaves_out: bool,
}

fn terms(set: &str, neighbourhood: Neighbourhood) -> Result<Vec<Term<'_>>, String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let term = |(digit, after): (&str, &'_ str)| {
        let (count, most) = (u32::from(digit.as_bytes()[0] - b'0'), neighbourhood.size());
        if count > most {
            return Err(format!("counts {count} neighbours, but a cell has {most}; use the digits 0 to {most}"));
        }
        let known = isotropic::letters_for(count);
        if after == "-" || !after.strip_prefix('-').unwrap_or(after).chars().all(|letter| known.contains_key(&letter)) {
            return Err(match known.len() {
                1 => format!("has {count}{after}, but {count} takes no letters; leave them out"),
                _ => format!("has {count}{after}, but the letters for {count} are {}", String::from_iter(known.keys())),
            });
        }
        Ok(count)
    };
    let terms = set.matches(is_digit).zip(set.split(is_digit).skip(1)).map(|(digit, after)| {
        let letters = after.trim_start_matches('-');
        Ok(Term { count: term((digit, after))?, letters, leaves_out: letters.is_empty() || letters != after })
    });
    terms.collect()
}

fn from_sets(birth: &str, survival: &str, neighbourhood: Neighbourhood) -> Result<Rule, String> {
    let (birth, survival) = (terms(birth, neighbourhood)?, terms(survival, neighbourhood)?);
    Ok(Rule::from_fn(|patch| {
        let (count, letter) = (neighbourhood.count(patch), isotropic::letter_of(patch));
        let mut terms = if patch & MIDDLE == 0 { birth.iter() } else { survival.iter() };
        terms.any(|term| term.count == count && term.letters.contains(letter) != term.leaves_out)
    }))
}

/// Base64 has slashes of its own, so only the table's length tells whether the last starts the states.
fn from_map_and_states(letters: &str) -> Option<(Rule, u64)> {
    from_map(letters).map(|rule| (rule, 2)).or_else(|| {
        let (letters, states) = letters.rsplit_once('/')?;
        Some((from_map(letters)?, states.trim_start_matches(['c', 'C', 'g', 'G']).parse().ok()?))
    })
}

/// A bit for each patch, from the top of the first byte. A shorter table leaves out the lots that are no neighbours.
fn from_map(letters: &str) -> Option<Rule> {
    let table = BASE64.decode(letters.trim_end_matches('=')).ok()?;
    // The bits of a patch that make up an index, highest first. Golly takes a hexagon's rows from the south up.
    let orders: [&[u32]; 3] = [&[8, 7, 6, 5, 4, 3, 2, 1, 0], &[7, 5, 4, 3, 1], &[1, 0, 5, 4, 3, 8, 7]];
    let lots = orders.into_iter().find(|lots| 1 << lots.len() == 8 * table.len())?;
    Some(Rule::from_fn(|patch| {
        let index = lots.iter().fold(0, |index, lot| index << 1 | patch >> lot & 1);
        table[index / 8] << (index % 8) >> 7 == 1
    }))
}

impl Rule {
    /// The counts with their letters, for a patch whose `middle` is dead or alive. It means something only if the rule
    /// is isotropic.
    fn lettered(&self, middle: PatchBits) -> String {
        let term = |count: u32| {
            let (kept, left_out): (Vec<_>, Vec<_>) =
                isotropic::letters_for(count).into_iter().partition(|(_, patch)| self.lives(patch | middle));
            let spelt = |letters: &[(char, PatchBits)]| String::from_iter(letters.iter().map(|letter| letter.0));
            match (kept.len(), left_out.len()) {
                (0, _) => String::new(),
                (_, 0) => count.to_string(),
                (many, few) if few + 1 < many => format!("{count}-{}", spelt(&left_out)),
                _ => format!("{count}{}", spelt(&kept)),
            }
        };
        (0..=8).map(term).collect()
    }

    /// What follows B and S, and the letter of the neighbourhood. None if it needs a MAP.
    fn sets(&self) -> Option<(String, String, &'static str)> {
        if let Some(CountingRule { neighbourhood, birth, survival }) = self.counts() {
            let digits = |set: u16| (0..9).filter(|n| set >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
            let ending = match neighbourhood {
                Neighbourhood::Moore => "",
                Neighbourhood::VonNeumann => "V",
                Neighbourhood::Hexagonal => "H",
            };
            return Some((digits(birth), digits(survival), ending));
        }
        let (birth, survival) = (self.lettered(0), self.lettered(MIDDLE));
        (from_sets(&birth, &survival, Neighbourhood::Moore) == Ok(self.with_states(2))).then_some((birth, survival, ""))
    }

    /// The simplest spelling that Golly reads. For Generations that has no letters B, S and C.
    pub fn for_golly(&self) -> String {
        match self.sets().filter(|_| self.states > 2) {
            Some((birth, survival, ending)) => format!("{survival}/{birth}/{}{ending}", self.states),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = |lead: &str| if self.states > 2 { format!("{lead}{}", self.states) } else { String::new() };
        if let Some((birth, survival, ending)) = self.sets() {
            return write!(out, "B{birth}/S{survival}{}{ending}", states("/C"));
        }
        let byte = |first: PatchBits| (first..first + 8).fold(0, |byte, patch| byte << 1 | u8::from(self.lives(patch)));
        write!(out, "MAP{}{}", BASE64.encode(Vec::from_iter((0..PATCHES).step_by(8).map(byte))), states("/"))
    }
}
