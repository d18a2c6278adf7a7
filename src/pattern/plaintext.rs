//! Pictures of dots and `O`s, as in `.cells` files; also with other marks, or with counts as in dblife.

use std::io::{self, Write};

use super::{
    Comments, PatternFormat,
    lines::{Line, Lines},
    parsed::{Pattern, ReadError},
    skipped,
};
use crate::{life::Rect, raster::MAX_INPUT_BYTES, text};

/// Larger pictures could not be read back.
pub(crate) const MAX_PLAINTEXT_LOTS: u64 = MAX_INPUT_BYTES - 1024;

const ALIVE: [char; 4] = ['O', 'o', '*', 'X'];

/// Besides letters, these may stand for a live cell.
const OTHER_ALIVE: &str = "#@+■█●⬛";

/// In a picture with no dots, one of these may stand for an empty lot.
const OTHER_DEAD: [char; 5] = ['-', '_', '·', '□', '⬜'];

/// Word processors turn three dots into one character.
const ELLIPSIS: char = '…';

/// What one picture is drawn with.
pub(super) struct Marks {
    dead: char,
    /// Beside the usual ones.
    alive: Vec<char>,
    /// If not, blanks are only spacing.
    blanks_are_dead: bool,
}

impl Marks {
    pub const USUAL: Self = Self { dead: '.', alive: Vec::new(), blanks_are_dead: false };

    /// Learns them from the lines that can only be rows.
    fn of<'a>(lines: impl Lines<'a>) -> Self {
        let may_live = |mark: char| mark.is_ascii_alphabetic() || mark == '*' || OTHER_ALIVE.contains(mark);
        let rows_with = |dead: char| {
            let is_row = move |line: &Line| {
                let (mut marks, has_gap) =
                    (line.text.chars(), line.text.starts_with(dead) || line.text.ends_with(dead));
                let mut lives = marks.clone().filter(|mark| *mark != dead);
                let is_even = lives.next().is_some_and(|first| lives.all(|mark| mark == first));
                marks.all(|mark| mark == dead || may_live(mark))
                    && line.text.contains(dead)
                    && line.text.contains(may_live)
                    && (is_even
                        || has_gap && 2 * line.text.matches(dead).count() > line.text.len() + 1
                        || line.text.starts_with(dead))
            };
            lines.clone().filter(is_row)
        };
        let has_dots = rows_with('.').next().is_some();
        let dead = OTHER_DEAD.into_iter().find(|dead| !has_dots && rows_with(*dead).nth(1).is_some()).unwrap_or('.');
        let mut alive = Vec::new();
        for mark in rows_with(dead).flat_map(|line| line.text.chars()) {
            if mark != dead && !ALIVE.contains(&mark) && !alive.contains(&mark) {
                alive.push(mark);
            }
        }
        // A word that trails off in dots is no row.
        alive.retain(|mark| {
            let mut rows = rows_with(dead).filter(|line| line.text.contains(*mark));
            rows.clone().nth(1).is_some()
                || rows
                    .any(|line| line.text.starts_with(dead) && line.text.matches(*mark).count() * 2 < line.text.len())
        });
        Self { dead, alive, blanks_are_dead: false }
    }

    fn is_alive(&self, mark: char) -> bool {
        ALIVE.contains(&mark) || self.alive.contains(&mark)
    }

    fn has(&self, mark: char) -> bool {
        mark == self.dead || mark == ELLIPSIS || self.is_alive(mark)
    }

    /// With nothing but marks, blanks, and counts before marks.
    fn is_clean(&self, line: &Line) -> bool {
        let is_counted = || line.text.contains(|mark| self.is_alive(mark)) && !line.text.contains(' ');
        line.text.ends_with(|mark| self.has(mark))
            && (line.text.chars().all(|mark| self.has(mark) || mark == ' ')
                || is_counted() && line.text.chars().all(|mark| self.has(mark) || mark.is_ascii_digit()))
    }

    fn is_comment(&self, line: &Line) -> bool {
        line.text.starts_with(['!', '#']) && !self.is_clean(line)
    }

    /// Mostly marks, or one word with dots between its letters: a row, though perhaps a damaged one.
    fn looks_like_a_row(&self, line: &Line) -> bool {
        let marks = line.text.chars().filter(|c| self.has(*c)).count();
        let others = line.text.chars().filter(|c| !self.has(*c) && *c != ' ').count();
        !self.is_comment(line) && (marks > others || (others == 1 && marks > 0) || self.is_clean(line))
    }

    pub fn read_row(&self, line: Line, (mut x, y): (i64, i64), pattern: &mut Pattern) -> Result<(), ReadError> {
        let (has_counts, mut count) = (self.is_clean(&line), None::<i64>);
        for mark in line.text.chars() {
            if let Some(digit) = mark.to_digit(10).filter(|digit| has_counts && (*digit > 0 || count.is_some())) {
                count = Some((count.unwrap_or(0) * 10 + i64::from(digit)).min(1 << 32));
                continue;
            }
            let length = count.take().unwrap_or(1);
            x += match mark {
                ELLIPSIS => length + 2,
                ' ' => i64::from(self.blanks_are_dead),
                _ if mark == self.dead => length,
                _ if self.is_alive(mark) => {
                    pattern.cells.add_run(x, y, length).map_err(|limit| ReadError::at(line.number, limit))?;
                    length
                }
                _ => {
                    let found = text::printable(&mark.to_string());
                    return Err(ReadError::at(
                        line.number,
                        format!("\"{found}\" is not a cell; rows hold . for dead and O or * for alive"),
                    ));
                }
            };
        }
        Ok(())
    }
}

/// A line such as `1k1h@!`, which moves the cursor of the dblife editor.
fn is_command(line: &Line) -> bool {
    let moves = line.text.strip_suffix("@!").or(line.text.strip_suffix('@'));
    moves
        .is_some_and(|moves| !moves.is_empty() && moves.chars().all(|key| key.is_ascii_digit() || "hjkl".contains(key)))
}

/// Returns whether the text holds a picture.
pub(super) fn read<'a>(lines: impl Lines<'a>, pattern: &mut Pattern) -> Result<bool, ReadError> {
    let mut marks = Marks::of(lines.clone());
    marks.blanks_are_dead =
        !lines.clone().any(|line| marks.looks_like_a_row(&line) && line.text.contains([marks.dead, ELLIPSIS]));
    let rows = lines.clone().filter(|line| marks.looks_like_a_row(line) && !is_command(line));
    let (Some(first), Some(last)) = (rows.clone().next(), rows.clone().last()) else { return Ok(false) };
    let is_prose = |line: &Line| {
        !(line.text.is_empty() || marks.is_comment(line) || marks.looks_like_a_row(line) || is_command(line))
    };
    let (prose, has_cells) =
        (lines.clone().find(is_prose), |line: &Line| line.text.contains(|mark| marks.is_alive(mark)));
    if prose.is_some() && rows.clone().filter(|line| marks.is_clean(line) && has_cells(line)).count() < 2 {
        return Ok(false);
    }
    let margin = rows.clone().map(|line| line.indent).min().unwrap_or(0);

    let picture = lines.clone().skip(first.number - 1).take(last.number + 1 - first.number);
    for (line, y) in picture.filter(|line| !marks.is_comment(line)).zip(0..) {
        let x = if marks.blanks_are_dead { line.indent.saturating_sub(margin) as i64 } else { 0 };
        marks.read_row(line, (x, y), pattern)?;
    }
    let words = lines.clone().filter(|line| marks.is_comment(line) || is_prose(line));
    words.for_each(|line| pattern.comments.add_to_plaintext(line));
    pattern.format = Some(PatternFormat::Plaintext);
    pattern.warnings.extend(match prose {
        Some(line) => Some(format!("text around the picture was skipped, first on line {}", line.number)),
        None => skipped::joined_to_a_comment(lines.filter(|line| !marks.is_clean(line) || !line.text.starts_with('#'))),
    });
    let is_mixed = marks.alive.len() > 1 || rows.clone().any(|line| line.text.contains(ALIVE));
    if !marks.alive.is_empty() && is_mixed {
        pattern.warnings.push(format!("the marks \"{}\" were read as live cells too", String::from_iter(&marks.alive)));
    }
    Ok(true)
}

/// Writes cells that come sorted by y and then x.
pub(crate) fn write_plaintext(
    out: &mut dyn Write,
    bounds: Option<Rect>,
    comments: Option<&Comments>,
    cells: impl Iterator<Item = (i64, i64)>,
) -> io::Result<()> {
    out.write_all(comments.map_or("!Written by lifecity\n", |comments| &comments.above).as_bytes())?;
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
