//! Pictures of dots and `O`s, as in `.cells` files.

use std::io::{self, Write};

use super::{
    MAX_INPUT_BYTES, Pattern, ReadError,
    lines::{Line, Lines},
};
use crate::{life::Rect, text};

/// Larger pictures could not be read back.
pub(crate) const MAX_PLAINTEXT_LOTS: u64 = MAX_INPUT_BYTES - 1024;

const ALIVE: [char; 3] = ['O', 'o', '*'];

/// Word processors turn three dots into one character.
const ELLIPSIS: char = '…';

fn is_mark(c: char) -> bool {
    c == '.' || c == ELLIPSIS || ALIVE.contains(&c)
}

fn is_comment(line: &Line) -> bool {
    line.text.starts_with(['!', '#'])
}

/// Mostly marks, or one word with dots between its letters: a row, though perhaps a damaged one.
fn looks_like_a_row(line: &Line) -> bool {
    let marks = line.text.chars().filter(|c| is_mark(*c)).count();
    let others = line.text.chars().filter(|c| !is_mark(*c) && *c != ' ').count();
    !is_comment(line) && (marks > others || (others == 1 && marks > 0))
}

/// Adds one row of a picture. Blanks are empty lots if `blanks_count`, and otherwise only spacing.
pub(super) fn read_row(
    line: Line,
    (mut x, y): (i64, i64),
    blanks_count: bool,
    pattern: &mut Pattern,
) -> Result<(), ReadError> {
    for c in line.text.chars() {
        x += match c {
            '.' => 1,
            ELLIPSIS => 3,
            ' ' => i64::from(blanks_count),
            c if ALIVE.contains(&c) => {
                pattern.cells.add_run(x, y, 1).map_err(|limit| ReadError::at(line.number, limit))?;
                1
            }
            c => {
                let found = text::printable(&c.to_string());
                return Err(ReadError::at(
                    line.number,
                    format!("\"{found}\" is not a cell; rows hold . for dead and O or * for alive"),
                ));
            }
        };
    }
    Ok(())
}

/// None if the text holds no picture.
pub(super) fn read<'a>(lines: impl Lines<'a>, mut pattern: Pattern) -> Result<Option<Pattern>, ReadError> {
    let rows = lines.clone().filter(looks_like_a_row);
    let (Some(first), Some(last)) = (rows.clone().next(), rows.clone().last()) else { return Ok(None) };
    let prose = lines.clone().find(|line| !line.text.is_empty() && !is_comment(line) && !looks_like_a_row(line));
    let is_clean = |line: &Line| line.text.chars().all(|c| is_mark(c) || c == ' ');
    if prose.is_some() && rows.clone().filter(|line| is_clean(line) && line.text.contains(ALIVE)).count() < 2 {
        return Ok(None);
    }
    let blanks_count = !rows.clone().any(|line| line.text.contains(['.', ELLIPSIS]));
    let margin = rows.map(|line| line.indent).min().unwrap_or(0);

    let picture = lines.skip(first.number - 1).take(last.number + 1 - first.number).filter(|line| !is_comment(line));
    for (line, y) in picture.zip(0..) {
        let x = if blanks_count { line.indent.saturating_sub(margin) as i64 } else { 0 };
        read_row(line, (x, y), blanks_count, &mut pattern)?;
    }
    if let Some(line) = prose {
        pattern.warnings.push(format!("text around the picture was skipped, first on line {}", line.number));
    }
    Ok(Some(pattern))
}

/// Writes cells that come sorted by y and then x.
pub(crate) fn write_plaintext(
    out: &mut dyn Write,
    bounds: Option<Rect>,
    cells: impl Iterator<Item = (i64, i64)>,
) -> io::Result<()> {
    writeln!(out, "!Written by lifecity")?;
    let bounds = bounds.unwrap_or(Rect::new(0, 0, 1, 1));
    let mut cells = cells.peekable();
    for y in bounds.y..bounds.bottom() {
        let mut row = vec![b'.'; bounds.width as usize];
        while let Some((x, _)) = cells.next_if(|cell| cell.1 == y) {
            row[(x - bounds.x) as usize] = b'O';
        }
        row.push(b'\n');
        out.write_all(&row)?;
    }
    Ok(())
}
