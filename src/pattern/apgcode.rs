//! Catagolue's names for still lifes, oscillators and spaceships, such as `xq4_153`, which spell out their cells.

use super::{Pattern, ReadError, lines::Lines};
use crate::{life::set_bits, text};

const STRIP_HEIGHT: i64 = 5;

/// The kind, its number, and what follows the `_`.
fn parts(word: &str) -> Option<(&str, u64, &str)> {
    let (start, strips) = word.split_once('_')?;
    let (kind, number) = start.split_at_checked(2)?;
    let is_spelt = !strips.is_empty() && strips.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_known = ["xs", "xp", "xq"].iter().any(|known| kind.eq_ignore_ascii_case(known));
    (is_spelt && is_known).then_some((kind, number.parse().ok()?, strips))
}

pub(crate) fn is_apgcode(word: &str) -> bool {
    parts(word).is_some() || holds_no_cells(word)
}

/// Codes for what grows, is too large, or was not worked out.
fn holds_no_cells(word: &str) -> bool {
    let is_growing =
        word.strip_prefix("yl").is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
    word.starts_with("zz_") || word.starts_with("ov_") || is_growing && word.contains('_')
}

/// Returns whether the text holds one.
pub(super) fn read<'a>(lines: impl Lines<'a>, pattern: &mut Pattern) -> Result<bool, ReadError> {
    let words = lines.flat_map(|line| {
        line.text
            .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .map(move |word| (line.number, word))
    });
    let mut codes = words.filter(|(_, word)| is_apgcode(word));
    let Some((line, code)) = codes.next() else { return Ok(false) };
    let refusal = |cause: &str| ReadError::at(line, format!("the apgcode {} {cause}", text::excerpt(code)));
    let (kind, number, strips) =
        parts(code).ok_or_else(|| refusal("holds no cells; only those that start with xs, xp or xq do"))?;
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
    let other = codes.find(|(_, other)| *other != code);
    pattern
        .warnings
        .extend(other.map(|(line, _)| format!("only its first apgcode is read; another is on line {line}")));
    Ok(true)
}
