//! Catagolue's names for still lifes, oscillators and spaceships, such as `xq4_153`, which spell out their cells.

use super::{
    lines::Lines,
    parsed::{Pattern, ReadError, StatedPeriod},
};
use crate::{
    life::{Border, Grid, Rule, RuleSpec, World, set_bits},
    text,
};

const STRIP_HEIGHT: i64 = 5;

/// A period is checked for this many generations at most, and until so many cells have been stepped. That is under a second.
const MOST_GENERATIONS: u64 = 200_000;
const MOST_CELLS_STEPPED: u64 = 50_000_000;

/// The kind, its number, and what follows the `_`.
fn parts(word: &str) -> Option<(&str, u64, &str)> {
    let (start, strips) = word.split_once('_')?;
    let (kind, number) = start.split_at_checked(2)?;
    let is_spelt = !strips.is_empty() && strips.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let is_known = ["xs", "xp", "xq"].iter().any(|known| kind.eq_ignore_ascii_case(known));
    (is_spelt && is_known).then_some((kind, number.parse().ok()?, strips))
}

fn is_apgcode(word: &str) -> bool {
    parts(word).is_some() || holds_no_cells(word)
}

/// Whether it is one, or Catagolue's link to one.
pub(crate) fn names_an_apgcode(name: &str) -> bool {
    let is_link = name.contains("://") || name.starts_with("catagolue.");
    let linked =
        name.split_once("/object/").filter(|_| is_link).and_then(|(_, rest)| rest.split(['/', '?', '#']).next());
    is_apgcode(linked.unwrap_or(name))
}

/// The rule that follows `code` in a link.
fn linked_rule<'a>(line: &'a str, code: &str) -> Option<&'a str> {
    let (before, after) = line.split_once(&format!("{code}/"))?;
    let rule = after.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-' && letter != '_').next()?;
    (!rule.is_empty() && (before.ends_with("object/") || rule.parse::<RuleSpec>().is_ok())).then_some(rule)
}

/// Codes for what grows, is too large, or was not worked out.
fn holds_no_cells(word: &str) -> bool {
    let is_growing =
        word.strip_prefix("yl").is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
    word.starts_with("zz_") || word.starts_with("ov_") || is_growing && word.contains('_')
}

/// Returns whether the text holds one.
pub(super) fn read<'a>(lines: impl Lines<'a>, pattern: &mut Pattern) -> Result<bool, ReadError> {
    let words = lines.clone().flat_map(|line| {
        line.text
            .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .map(move |word| (line.number, word))
    });
    let mut codes = words.filter(|(_, word)| is_apgcode(word));
    let Some((line, code)) = codes.next() else { return Ok(false) };
    let refusal = |cause: &str| ReadError::at(line, format!("the apgcode {} {cause}", text::excerpt(code)));
    if let Some((rule, line)) = lines.clone().find_map(|line| Some((linked_rule(line.text, code)?, line.number))) {
        pattern.set_rule(rule, line);
    }
    let (kind, number, strips) =
        parts(code).ok_or_else(|| refusal("holds no cells; only those that start with xs, xp or xq do"))?;
    if strips.contains('_') {
        return Err(refusal("has more than two states, so it cannot be read; open its RLE instead"));
    }
    let (mut x, mut y) = (0, 0);
    let mut digits = strips.chars().filter_map(|letter| letter.to_digit(36)).map(i64::from);
    while let Some(digit) = digits.next() {
        x += match digit {
            // 0 to v are columns, and w, x, y and z are gaps.
            ..32 => {
                let mut rows = set_bits(digit as u64);
                rows.try_for_each(|row| pattern.cells.add_run(x, y + row as i64, 1)).map_err(ReadError::new)?;
                1
            }
            32 => 2,
            33 => 3,
            34 => 4 + digits.next().ok_or_else(|| refusal("is cut off; copy all of it"))?,
            _ => {
                y += STRIP_HEIGHT;
                -x
            }
        };
    }
    if kind.eq_ignore_ascii_case("xs") && pattern.cells.listed() != number {
        return Err(refusal(&format!(
            "should have {number} cells, but has {}; copy all of it",
            pattern.cells.listed()
        )));
    }
    let [is_still, moves] = ["xs", "xq"].map(|known| kind.eq_ignore_ascii_case(known));
    pattern.claim = Some(StatedPeriod { code: text::excerpt(code), period: if is_still { 1 } else { number }, moves });
    let other = codes.find(|(_, other)| *other != code);
    pattern
        .warnings
        .extend(other.map(|(line, _)| format!("only its first apgcode is read; another is on line {line}")));
    Ok(true)
}

impl Pattern {
    /// Fails if it came as an apgcode whose cells do not do under this rule what the code says.
    pub fn check_period(&self, rule: Rule) -> Result<(), ReadError> {
        let Some(claim @ StatedPeriod { code, period, moves }) = &self.claim else { return Ok(()) };
        if self.keeps(claim, rule) != Some(false) {
            return Ok(());
        }
        let kind = if *moves {
            "spaceship"
        } else if *period == 1 {
            "still life"
        } else {
            "oscillator"
        };
        Err(ReadError::new(format!(
            "the apgcode {code} is no {kind} of period {period} under {rule}; copy all of it, or give its rule with --rule"
        )))
    }

    /// None if it would take too long to tell.
    fn keeps(&self, claim: &StatedPeriod, rule: Rule) -> Option<bool> {
        let (start, cells, plane) = (self.cells.bounds()?, self.cells.sorted(), Grid::new(Border::Infinite, (1, 1)));
        let mut world = World::new(plane, rule, None, 0);
        world.set_threads(1);
        world.set_memory_limit(64 << 20);
        world.sow(&self.cells.tiles(plane, (0, 0), |count| world.check_room(count)).ok()?).ok()?;
        let mut stepped = 0;
        for generation in 1..=claim.period {
            stepped += world.population();
            world
                .advance_toward(generation)
                .ok()
                .filter(|_| generation <= MOST_GENERATIONS && stepped <= MOST_CELLS_STEPPED)?;
            if world.population() == 0 {
                break;
            }
            let Some(now) = (world.population() == cells.len() as u64).then(|| world.bounds()).flatten() else {
                continue;
            };
            let (east, south) = (now.x - start.x, now.y - start.y);
            if cells.iter().all(|(x, y)| world.is_alive(x + east, y + south)) {
                return Some(generation == claim.period && claim.moves == ((east, south) != (0, 0)));
            }
        }
        Some(false)
    }
}
