//! Run-length encoding, the format that Life users exchange.

use std::io::{self, Write};

use super::{
    Pattern, ReadError,
    lines::{Line, Lines, after, two_numbers},
};
use crate::{
    life::{Border, Grid, Rect, Rule, RuleSpec},
    text,
};

#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    line: usize,
    size: (i64, i64),
    rule: Option<&'a str>,
    /// The cells on the header's own line, where pasting has joined the lines.
    body: &'a str,
}

/// What follows `name =`.
fn value_of<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    after(text.trim_start_matches([' ', ',']), name)?.trim_start().strip_prefix('=').map(str::trim_start)
}

fn leading_number(text: &str) -> Option<(i64, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(i64::MAX), rest))
}

pub(super) fn looks_like_a_header(line: &str) -> bool {
    value_of(line, "x").is_some()
}

fn is_body(line: &str) -> bool {
    !line.is_empty()
        && line.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'B' | b'O' | b'$' | b'!' | b' '))
}

impl<'a> Header<'a> {
    /// The header that `text` starts with.
    pub fn starting(text: &'a str, line: usize) -> Option<Self> {
        let (width, rest) = leading_number(value_of(text, "x")?)?;
        let (height, rest) = leading_number(value_of(rest, "y")?)?;
        let has_cells = |text: &str| text.contains(['$', '!']);
        let (rule, body) = match value_of(rest, "rule") {
            Some(rest) if has_cells(rest) => {
                // A rule may hold blanks too, so it is the longest start that makes sense.
                let ends = rest.match_indices(' ').map(|(end, _)| end).take(8);
                let end = ends.clone().filter(|end| rest[..*end].parse::<RuleSpec>().is_ok()).last().or(ends.min());
                let (rule, body) = rest.split_at(end.unwrap_or(rest.len()));
                (Some(rule), body)
            }
            Some(rule) => (Some(rule.trim_end_matches([',', ' '])), ""),
            None => (None, rest.trim_start_matches([' ', ','])),
        };
        (body.is_empty() || has_cells(body)).then_some(Self { line, size: (width, height), rule, body })
    }

    /// A header after other words on its line.
    pub fn within(line: Line<'a>) -> Option<Self> {
        let starts = line.text.match_indices(['x', 'X']).map(|(at, _)| at).take(256);
        let mut starts = starts.filter(|at| !line.text[..*at].ends_with(char::is_alphanumeric));
        let header = starts.find_map(|at| Self::starting(&line.text[at..], line.number))?;
        (!line.text.starts_with(['#', '!']) || !header.body.is_empty()).then_some(header)
    }

    /// Stands in for the header of a bare body.
    pub fn implied(lines: impl Lines<'a>) -> Result<Option<Self>, ReadError> {
        let mut content = lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).peekable();
        let mut before = None;
        let mut run: Option<(Line, bool, bool)> = None;
        while let Some(line) = content.next() {
            if !is_body(line.text) || (run.is_none() && line.text.starts_with('!')) {
                if run.take().is_some_and(|(_, has_rows, _)| has_rows) {
                    return Err(ReadError::at(
                        line.number,
                        "this is not RLE, but the RLE above it has not ended with !; correct the line",
                    ));
                }
                before = Some(line);
                continue;
            }
            let (first, has_rows, has_cells) = run.get_or_insert((line, false, false));
            *has_rows |= line.text.contains('$');
            *has_cells |= line.text.contains(['o', 'O']);
            let is_last = content.peek().is_none();
            let has_ended = line.text.contains('!');
            // One row with prose around it could as well be a word.
            if *has_cells && ((*has_rows && (has_ended || is_last)) || (has_ended && is_last && before.is_none())) {
                if let Some(damaged) = before.filter(|line| line.text.contains('$') && !line.text.contains(' ')) {
                    return Err(ReadError::at(
                        damaged.number,
                        "this line of RLE is damaged; it may hold only digits, b, o, $ and !",
                    ));
                }
                return Ok(Some(Self { line: first.number, size: (0, 0), rule: None, body: first.text }));
            }
        }
        Ok(None)
    }
}

pub(super) fn read<'a>(mut lines: impl Lines<'a>, header: Header<'a>, blank: Pattern) -> Result<Pattern, ReadError> {
    let mut pattern = Pattern { header_size: Some(header.size), ..blank };
    let mut rule = None;
    let mut corner = (0, 0);
    for line in lines.by_ref().take(header.line) {
        if let Some(fields) = after(line.text, "#CXRLE") {
            corner = read_extension(fields, line.number, &mut pattern)?.unwrap_or(corner);
        } else if let Some(text) = after(line.text, "#r ").filter(|text| two_numbers(text).is_none()) {
            rule = Some((text, line.number));
        }
    }
    let rule = header.rule.map(|text| (text, header.line)).or(rule);
    let spec = rule.map(|(text, line)| pattern.set_rule(text, line)).transpose()?;

    let mut body = Body {
        corner,
        x: 0,
        y: 0,
        count: None,
        marked_states: spec.is_some_and(|spec| spec.marked_states),
        letters: 0,
    };
    let first = Line { number: header.line, text: header.body, indent: 0 };
    let mut last = header.line;
    let mut rest =
        std::iter::once(first).chain(lines).filter(|line| !line.text.is_empty() && !line.text.starts_with('#'));
    while let Some(line) = rest.next() {
        last = line.number;
        if body.read_line(line.text, &mut pattern).map_err(|cause| ReadError::at(line.number, cause))? {
            if let Some(next) = rest.find(|line| Header::starting(line.text, 0).is_some()) {
                pattern
                    .warnings
                    .push(format!("only its first pattern is read; another starts on line {}", next.number));
            }
            return Ok(pattern);
        }
    }
    if body.count.is_some() || body.y + 1 < header.size.1 || pattern.cells.listed() == 0 {
        return Err(ReadError::at(
            last,
            "the pattern is cut off here; copy or download all of it, up to the closing !",
        ));
    }
    pattern.warnings.push("it does not end with !, so it may be cut off".into());
    Ok(pattern)
}

/// Reads `Pos=x,y Gen=n`, and returns the position.
fn read_extension(fields: &str, line: usize, pattern: &mut Pattern) -> Result<Option<(i64, i64)>, ReadError> {
    // Pasting can join the header to this line.
    let fields = fields.to_ascii_lowercase();
    let field = |name: &str| {
        let value = value_of(&fields[fields.find(name)?..], name)?;
        Some(value[..value.find(['p', 'g', 'x', '#']).unwrap_or(value.len())].trim())
    };
    if let Some(generation) = field("gen") {
        pattern.set_generation(generation, line)?;
    }
    let Some(position) = field("pos") else { return Ok(None) };
    pattern.states_position = true;
    two_numbers(position).map(Some).ok_or_else(|| ReadError::at(line, "Pos needs two whole numbers, like Pos=-3,12"))
}

struct Body {
    corner: (i64, i64),
    x: i64,
    y: i64,
    count: Option<i64>,
    marked_states: bool,
    letters: u8,
}

impl Body {
    /// `.` and `A` come from multi-state notation, where `B` and `O` are states, not capitals of `b` and `o`.
    const STATE_LETTERS: u8 = 1;
    const CAPITALS: u8 = 2;
    /// Far past the limit on coordinates, and far from overflow.
    const FAR: i64 = 1 << 40;

    /// Returns whether the pattern has ended.
    fn read_line(&mut self, line: &str, pattern: &mut Pattern) -> Result<bool, String> {
        for (at, byte) in line.bytes().enumerate() {
            if byte.is_ascii_digit() {
                self.count = Some((self.count.unwrap_or(0) * 10 + i64::from(byte - b'0')).min(Self::FAR));
                continue;
            }
            let count = self.count.unwrap_or(1);
            let alive = match byte {
                b'b' => false,
                b'o' => true,
                b' ' => continue,
                b'!' => return Ok(true),
                b'$' => {
                    (self.x, self.y, self.count) = (0, (self.y + count).min(Self::FAR), None);
                    continue;
                }
                _ => self.rare_tag(byte).map_err(|cause| {
                    format!("\"{}\" {cause}", text::excerpt(&line[at..line.ceil_char_boundary(at + 1)]))
                })?,
            };
            if count == 0 {
                return Err("a run of 0 cells means different things to different programs; remove it".into());
            }
            if alive {
                pattern
                    .cells
                    .add_run(self.corner.0 + self.x, self.corner.1 + self.y, count)
                    .map_err(|limit| limit.to_string())?;
            }
            (self.x, self.count) = ((self.x + count).min(Self::FAR), None);
        }
        Ok(false)
    }

    fn rare_tag(&mut self, tag: u8) -> Result<bool, &'static str> {
        const TWO_STATES: &str =
            "is a cell state above 1, but the rule has only two; save the pattern with b and o alone";
        let (alive, letters) = match tag {
            b'F' if self.marked_states => {
                return Err("is a boundary cell, which has no match in a two-state rule; remove those in Golly");
            }
            b'A'..=b'X' if self.marked_states => ((tag - b'A').is_multiple_of(2), 0),
            b'x' | b'y' | b'z' => (true, 0),
            b'.' | b'A' => (tag == b'A', Self::STATE_LETTERS),
            b'B' | b'O' => (tag == b'O', Self::CAPITALS),
            b'C'..=b'X' => return Err(TWO_STATES),
            _ => return Err("does not belong in RLE, which holds digits, b, o and $, and ends with !"),
        };
        self.letters |= letters;
        if self.letters == Self::STATE_LETTERS | Self::CAPITALS { Err(TWO_STATES) } else { Ok(alive) }
    }
}

pub(crate) struct RleHeader {
    /// The box around the cells; none if there are none.
    pub bounds: Option<Rect>,
    pub rule: Rule,
    pub grid: Option<Grid>,
    pub generation: u64,
}

/// Writes cells that come sorted by y and then x.
pub(crate) fn write_rle(
    out: &mut dyn Write,
    header: &RleHeader,
    cells: impl Iterator<Item = (i64, i64)>,
) -> io::Result<()> {
    let bounds = header.bounds.unwrap_or(Rect::new(0, 0, 0, 0));
    write!(out, "#CXRLE Pos={},{}", bounds.x, bounds.y)?;
    if header.generation != 0 {
        write!(out, " Gen={}", header.generation)?;
    }
    write!(out, "\nx = {}, y = {}, rule = {}", bounds.width, bounds.height, header.rule)?;
    match header.grid {
        Some(Grid { border: Border::Wrap, width, height }) => writeln!(out, ":T{width},{height}")?,
        Some(Grid { border: Border::Dead | Border::Alive, width, height }) => writeln!(out, ":P{width},{height}")?,
        _ => writeln!(out)?,
    }
    let mut line = String::new();
    let mut item = |count: i64, tag: char| -> io::Result<()> {
        let digits = if count > 1 { count.to_string() } else { String::new() };
        if count > 0 && line.len() + digits.len() >= 70 {
            writeln!(out, "{}", std::mem::take(&mut line))?;
        }
        if count > 0 {
            line.push_str(&digits);
            line.push(tag);
        }
        Ok(())
    };
    let (mut x, mut y, mut run) = (bounds.x, bounds.y, 0);
    for cell in cells {
        if cell != (x, y) {
            item(std::mem::take(&mut run), 'o')?;
            item(cell.1 - y, '$')?;
            item(cell.0 - if cell.1 == y { x } else { bounds.x }, 'b')?;
        }
        (x, y, run) = (cell.0 + 1, cell.1, run + 1);
    }
    item(run, 'o')?;
    item(1, '!')?;
    writeln!(out, "{line}")
}
