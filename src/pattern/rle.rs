//! Run-length encoding, the format that Life users exchange.

use std::io::{self, Write};

use super::{
    Comments, PatternFormat,
    lines::{Line, Lines, after, two_numbers},
    parsed::{Pattern, ReadError},
    rle_header::{ParsedHeader, value_of},
    skipped,
};
use crate::{
    life::{Cell, Grid, Rect, Rule, States},
    text,
};

pub(super) fn read<'a>(
    mut lines: impl Lines<'a>,
    header: ParsedHeader<'a>,
    pattern: &mut Pattern,
) -> Result<(), ReadError> {
    pattern.header_size = Some(header.size);
    let above =
        lines.clone().take(header.line - 1).chain([Line { number: header.line, text: header.before, indent: 0 }]);
    pattern.warnings.extend(skipped::cells(above.clone()));
    above.for_each(|line| pattern.comments.add_above(line));
    let (mut rule, mut corner) = (None, (0, 0));
    for line in lines.by_ref().take(header.line) {
        if let Some(fields) = after(line.text, "#CXRLE") {
            corner = read_extension(fields, line.number, pattern)?.unwrap_or(corner);
        } else if let Some(text) = after(line.text, "#r ").filter(|text| two_numbers(text).is_none()) {
            rule = Some((text, line.number));
        }
    }
    let rule = header.rule.map(|text| (text, header.line)).or(rule);
    rule.into_iter().for_each(|(text, line)| pattern.set_rule(text, line));

    let mut body = RleBody::new(corner, pattern.states, b'p');
    let first = Line { number: header.line, text: header.body, indent: 0 };
    let mut last = header.line;
    let (mut rest, is_comment) = (std::iter::once(first).chain(lines), |line: &Line| line.text.starts_with('#'));
    let is_content = |line: &Line| !line.text.is_empty() && !is_comment(line);
    pattern.format = pattern.keeps_its_states().then_some(PatternFormat::Rle);
    if let Some(line) = rest.clone().find(is_content).filter(|line| header.may_run_into(*line)) {
        return Err(ReadError::at(
            line.number,
            "this number may be the end of the header; join it to the line that it belongs to",
        ));
    }
    while let Some(line) = rest.next() {
        if !is_content(&line) {
            pattern.comments.add_above(line);
            continue;
        }
        last = line.number;
        if let Some(text) = body.read_line(line.text, pattern).map_err(|cause| ReadError::at(line.number, cause))? {
            let ending = Line { text: text.trim_start(), indent: 0, ..line };
            std::iter::once(ending).chain(rest.clone()).for_each(|line| pattern.comments.add_below(line));
            let below = std::iter::once(Line { text, ..line }).chain(rest.filter(is_content));
            pattern.warnings.extend(match below.clone().find(|line| ParsedHeader::starting(line.text, 0).is_some()) {
                Some(next) => Some(format!("only its first pattern is read; another starts on line {}", next.number)),
                None => skipped::cells(below),
            });
            return Ok(());
        }
    }
    if body.count.is_some() || body.y + 1 < header.size.1 || pattern.listed() == 0 {
        return Err(ReadError::at(
            last,
            "the pattern is cut off here; copy or download all of it, up to the closing !",
        ));
    }
    pattern.warnings.push("it does not end with !, so it may be cut off".into());
    Ok(())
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

pub(super) struct RleBody {
    corner: (i64, i64),
    x: i64,
    y: i64,
    count: Option<i64>,
    states: States,
    /// The letter that adds 24 to the state after it. Each later one adds 24 more.
    first_prefix: u8,
    added: u32,
    letters: u8,
}

impl RleBody {
    /// `.` and `A` come from multi-state notation, where `B` and `O` are states, not capitals of `b` and `o`.
    const STATE_LETTERS: u8 = 1;
    const CAPITALS: u8 = 2;
    /// Far past the limit on coordinates, and far from overflow.
    const FAR: i64 = 1 << 40;

    pub fn new(corner: (i64, i64), states: States, first_prefix: u8) -> Self {
        Self { corner, x: 0, y: 0, count: None, states, first_prefix, added: 0, letters: 0 }
    }

    /// If the pattern ends on it, returns what follows.
    pub fn read_line<'a>(&mut self, line: &'a str, pattern: &mut Pattern) -> Result<Option<&'a str>, String> {
        for (at, byte) in line.bytes().enumerate() {
            if byte.is_ascii_digit() {
                self.count = Some((self.count.unwrap_or(0) * 10 + i64::from(byte - b'0')).min(Self::FAR));
                continue;
            }
            let count = self.count.unwrap_or(1);
            let is_prefix = || {
                let is_before_a_state = line[at + 1..].starts_with(|next| matches!(next, 'A'..='X'));
                (self.first_prefix..self.first_prefix + 10).contains(&byte) && is_before_a_state
            };
            let state = match byte {
                _ if self.states == States::Dying && byte.is_ascii() && is_prefix() => {
                    self.added = 24 * u32::from(byte - self.first_prefix + 1);
                    continue;
                }
                b'b' => 0,
                b'o' => 1,
                b' ' => continue,
                // It adds 24 to the state that follows, which leaves that odd or even.
                b'p' if self.states == States::Marked => continue,
                b'!' => return Ok(Some(&line[at + 1..])),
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
            pattern
                .add_run(state, (self.corner.0 + self.x, self.corner.1 + self.y), count)
                .map_err(|limit| limit.to_string())?;
            (self.x, self.count) = ((self.x + count).min(Self::FAR), None);
        }
        Ok(None)
    }

    fn rare_tag(&mut self, tag: u8) -> Result<u32, &'static str> {
        const TWO_STATES: &str =
            "is a cell state above 1, but the rule has only two; save the pattern with b and o alone";
        let (alive, letters) = match tag {
            b'F' if self.states == States::Marked => {
                return Err("is a boundary cell, which has no match in a two-state rule; remove those in Golly");
            }
            b'A'..=b'X' if self.states == States::Marked => ((tag - b'A').is_multiple_of(2), 0),
            b'A'..=b'X' if self.states == States::Dying => {
                return Ok(std::mem::take(&mut self.added) + u32::from(tag - b'A') + 1);
            }
            b'x' | b'y' | b'z' => (true, 0),
            b'.' | b'A' => (tag == b'A', Self::STATE_LETTERS),
            b'B' | b'O' => (tag == b'O', Self::CAPITALS),
            b'C'..=b'X' => return Err(TWO_STATES),
            _ => return Err("does not belong in RLE, which holds digits, b, o and $, and ends with !"),
        };
        self.letters |= letters;
        if self.letters == Self::STATE_LETTERS | Self::CAPITALS { Err(TWO_STATES) } else { Ok(alive.into()) }
    }
}

pub(crate) struct RleHeader<'a> {
    /// The box around the cells and ruins; none if there are none.
    pub bounds: Option<Rect>,
    pub rule: Rule,
    pub grid: Option<Grid>,
    pub generation: u64,
    pub comments: Option<&'a Comments>,
}

impl RleHeader<'_> {
    pub(super) fn rule_and_grid(&self) -> String {
        self.rule.for_golly() + &self.grid.map(|grid| grid.suffix()).unwrap_or_default()
    }
}

fn tag_of(state: u8, rule: Rule) -> String {
    let letter = |first: u8, further: u8| char::from(first + further);
    match (state, rule.states()) {
        (0, 2) => "b".into(),
        (_, 2) => "o".into(),
        (0, _) => ".".into(),
        (..=24, _) => letter(b'A', state - 1).into(),
        _ => String::from_iter([letter(b'p', (state - 25) / 24), letter(b'A', (state - 25) % 24)]),
    }
}

/// Writes cells that come sorted by y and then x.
pub(crate) fn write_rle(out: &mut dyn Write, header: &RleHeader, cells: impl Iterator<Item = Cell>) -> io::Result<()> {
    let bounds = header.bounds.unwrap_or(Rect::new(0, 0, 0, 0));
    write!(out, "#CXRLE Pos={},{}", bounds.x, bounds.y)?;
    if header.generation != 0 {
        write!(out, " Gen={}", header.generation)?;
    }
    // Golly reads the line above only at the very top.
    let (above, below) = header.comments.map_or(("", ""), |comments| (&comments.above, comments.below.trim_end()));
    writeln!(out, "\n{above}x = {}, y = {}, rule = {}", bounds.width, bounds.height, header.rule_and_grid())?;
    let mut line = String::new();
    let mut item = |count: i64, tag: &str| -> io::Result<()> {
        let digits = if count > 1 { count.to_string() } else { String::new() };
        if count > 0 && line.len() + digits.len() + tag.len() > 70 {
            writeln!(out, "{}", std::mem::take(&mut line))?;
        }
        if count > 0 {
            line.push_str(&digits);
            line.push_str(tag);
        }
        Ok(())
    };
    let tags: Vec<_> = (0..header.rule.states()).map(|state| tag_of(state as u8, header.rule)).collect();
    let (mut x, mut y, mut state, mut run) = (bounds.x, bounds.y, 1, 0);
    for cell in cells {
        if cell != (x, y, state) {
            item(std::mem::take(&mut run), &tags[usize::from(state)])?;
            item(cell.1 - y, "$")?;
            item(cell.0 - if cell.1 == y { x } else { bounds.x }, &tags[0])?;
        }
        (x, y, state, run) = (cell.0 + 1, cell.1, cell.2, run + 1);
    }
    item(run, &tags[usize::from(state)])?;
    item(1, "!")?;
    writeln!(out, "{line}")?;
    if below.is_empty() { Ok(()) } else { writeln!(out, "{below}") }
}
