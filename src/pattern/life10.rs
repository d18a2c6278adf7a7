//! Life 1.05 (placed pictures) and Life 1.06 (a list of coordinates).

use super::{
    lines::{Line, Lines, after, two_numbers},
    parsed::{Pattern, ReadError},
    plaintext::Marks,
    skipped,
};
use crate::{life::Rule, text};

pub(super) fn read_blocks<'a>(lines: impl Lines<'a>, pattern: &mut Pattern) -> Result<(), ReadError> {
    let mut next_row = (0, 0);
    read_lines(lines, pattern, |line, pattern| {
        if let Some(corner) = after(line.text, "#P") {
            let cause = "#P needs two whole numbers, like #P -3 12";
            next_row = if corner.is_empty() {
                (0, 0)
            } else {
                two_numbers(corner).ok_or_else(|| ReadError::at(line.number, cause))?
            };
        } else if !line.text.starts_with('#') {
            Marks::USUAL.read_row(line, next_row, pattern)?;
            next_row.1 += 1;
        }
        Ok(())
    })
}

pub(super) fn read_list<'a>(lines: impl Lines<'a>, pattern: &mut Pattern) -> Result<(), ReadError> {
    read_lines(lines, pattern, |line, pattern| {
        if line.text.starts_with('#') {
            return Ok(());
        }
        let cause =
            || format!("\"{}\" is not two whole numbers; each line gives a cell, like -3 12", text::excerpt(line.text));
        let (x, y) = two_numbers(line.text).ok_or_else(|| ReadError::at(line.number, cause()))?;
        pattern.cells.add_run(x, y, 1).map_err(|limit| ReadError::at(line.number, limit))
    })
}

/// Reads the rule lines that both versions share, and hands on the rest.
fn read_lines<'a>(
    lines: impl Lines<'a>,
    pattern: &mut Pattern,
    mut read_line: impl FnMut(Line, &mut Pattern) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    pattern.states_position = true;
    pattern.warnings.extend(skipped::joined_to_a_comment(lines.clone()));
    for line in super::lines::without_closing_prose(lines, &mut pattern.warnings) {
        if line.text.eq_ignore_ascii_case("#N") {
            pattern.rule = Some(Rule::LIFE);
        } else if let Some(rule) = after(line.text, "#R ") {
            pattern.set_rule(rule, line.number);
        } else {
            read_line(line, pattern)?;
        }
    }
    Ok(())
}
