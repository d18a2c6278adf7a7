//! Finding where RLE starts: at its header, sound or damaged, or at a bare body.

use super::{
    lines::{Line, Lines, after},
    parsed::ReadError,
    skipped,
};
use crate::life::RuleSpec;

#[derive(Clone, Copy)]
pub(super) struct ParsedHeader<'a> {
    pub line: usize,
    pub size: (i64, i64),
    pub rule: Option<&'a str>,
    /// The words before it on its line, and the cells after it, where pasting has joined the lines.
    pub before: &'a str,
    pub body: &'a str,
}

/// What follows `name =`.
pub(super) fn value_of<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    after(text.trim_start_matches([' ', ',']), name)?.trim_start().strip_prefix('=').map(str::trim_start)
}

/// What follows any name and `=`.
fn any_value(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', ',']);
    let name = &text[..text.find(|letter: char| !letter.is_ascii_alphabetic())?];
    value_of(text, name).filter(|_| !name.is_empty())
}

fn leading_number(text: &str) -> Option<(i64, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(i64::MAX), rest))
}

fn has_cells(text: &str) -> bool {
    text.contains(['$', '!'])
}

/// Parts a rule from the fields or the cells that follow it.
fn split_rule(text: &str) -> (&str, &str) {
    let mut commas = text.match_indices(',').map(|(at, _)| at).take(16);
    let end = commas.find(|at| any_value(&text[*at..]).is_some()).unwrap_or_else(|| {
        // A rule may hold blanks too, so it is the longest start that makes sense.
        let is_joined = has_cells(text) || ends_in_cells(text);
        let ends = text.match_indices(' ').map(|(end, _)| end).take(if is_joined { 8 } else { 0 });
        let is_sound = |end: &usize| text[..*end].parse::<RuleSpec>().is_ok() && !ends_in_cells(&text[..*end]);
        ends.clone().filter(is_sound).last().or(ends.min()).unwrap_or(text.len())
    });
    (text[..end].trim_end_matches([',', ' ']), &text[end..])
}

/// Whether its last word is a bare number after a whole rule, which would count the run that follows.
fn ends_in_cells(rule: &str) -> bool {
    let is_whole = |start: &str| start.ends_with(|letter: char| letter.is_ascii_digit()) && start.contains('/');
    rule.rsplit_once(' ').is_some_and(|(start, last)| is_whole(start) && last.bytes().all(|byte| byte.is_ascii_digit()))
}

pub(super) fn looks_like_one(line: &str) -> bool {
    value_of(line, "x").is_some()
}

pub(super) fn damaged(line: Line) -> ReadError {
    ReadError::at(line.number, "the RLE header is damaged; it should read like x = 3, y = 3, rule = B3/S23")
}

impl<'a> ParsedHeader<'a> {
    /// The header that `text` starts with. Fields other than the size and the rule say how to show it, and are passed over.
    pub fn starting(text: &'a str, line: usize) -> Option<Self> {
        let (width, rest) = leading_number(value_of(text, "x")?)?;
        let (height, mut rest) = leading_number(value_of(rest, "y")?)?;
        let mut rule = None;
        while let Some(value) = any_value(rest) {
            rest = match value_of(rest, "rule").map(split_rule) {
                Some((text, rest)) => {
                    rule = Some(text);
                    rest
                }
                None => value.trim_start_matches(|letter| !matches!(letter, ' ' | ',' | '$' | '!')),
            };
        }
        let body = rest.trim_start_matches([' ', ',']);
        (body.is_empty() || has_cells(body)).then_some(Self { line, size: (width, height), rule, before: "", body })
    }

    /// A header after other words on its line.
    fn anywhere_in(line: Line<'a>) -> Option<Self> {
        let starts = line.text.match_indices(['x', 'X']).map(|(at, _)| at).take(256);
        let mut starts = starts.filter(|at| !line.text[..*at].ends_with(char::is_alphanumeric));
        starts.find_map(|at| Some(Self { before: &line.text[..at], ..Self::starting(&line.text[at..], line.number)? }))
    }

    /// The same, unless it is only quoted in a comment.
    pub fn within(line: Line<'a>) -> Option<Self> {
        Self::anywhere_in(line).filter(|header| !line.text.starts_with(['#', '!']) || !header.body.is_empty())
    }

    /// Whether the first line of cells could as well be the last digits of a header that was wrapped.
    pub fn may_run_into(&self, line: Line) -> bool {
        let is_number = leading_number(line.text).is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with(' '));
        is_number && self.size != (0, 0)
    }

    /// Stands in for the header of a bare body, with what can be saved of the line before that.
    pub fn implied(lines: impl Lines<'a>, warnings: &mut Vec<String>) -> Result<Option<Self>, ReadError> {
        let Some((first, start)) = bare_body(lines.clone())? else { return Ok(None) };
        let (before, body) = first.text.split_at(start);
        let mut header = Self { line: first.number, size: (0, 0), rule: None, before, body };
        let above = lines.take(first.number - 1).filter(|line| !line.text.is_empty());
        let last_words = if start > 0 { Some(Line { text: before.trim_end(), ..first }) } else { above.clone().last() };
        if let Some(joined) = last_words.and_then(Self::anywhere_in).filter(|_| start == 0) {
            return Ok(Some(joined));
        }
        let is_remnant = |line: &Line| !line.text.starts_with('#') && line.text.contains('=');
        if let Some(line) = last_words.filter(is_remnant).or(above.filter(is_remnant).last()) {
            let lower = line.text.to_ascii_lowercase();
            if let Some(text) = lower.match_indices("rule").find_map(|(at, _)| value_of(&line.text[at..], "rule")) {
                let rule = header.rule.insert(split_rule(text).0);
                rule.parse::<RuleSpec>().map_err(|_| damaged(line))?;
                warnings.push(format!("line {} is no whole RLE header, but its rule was used", line.number));
            }
        }
        let last_word = last_words.and_then(|line| Some((line.number, line.text.rsplit(' ').next()?)));
        let is_doubtful = |word: &str| word.bytes().all(skipped::is_rle) && !word.ends_with('!');
        if let Some((number, word)) = last_word.filter(|(_, word)| is_doubtful(word) && header.rule.is_none()) {
            let is_comment = last_words.is_some_and(|line| line.text.starts_with('#'));
            // A comment often ends in a year, but a short number could count the first run.
            if !is_comment || word.len() <= 2 || word.contains(['b', 'o', '$']) {
                warnings.push(format!(
                    "\"{}\" on line {number} was skipped, though it could be cells",
                    crate::text::excerpt(word)
                ));
            }
        }
        Ok(Some(header))
    }
}

/// Where cells start on a line that may begin with words; none if it has none up to its end or a `!`.
fn start_of_cells(text: &str) -> Option<usize> {
    let end = text.match_indices('!').map(|(at, _)| at).find(|at| text[..*at].contains('$')).unwrap_or(text.len());
    let start = text[..end]
        .trim_end_matches(|letter: char| {
            letter == ' ' || letter.is_ascii() && letter != '!' && skipped::is_rle(letter as u8)
        })
        .len();
    if start == 0 {
        return Some(0).filter(|_| !text.starts_with('!'));
    }
    // Of the words that are spelt like cells, the first must be unlike English.
    let words =
        text[start..end].split(' ').scan(start, |at, word| Some((std::mem::replace(at, *at + word.len() + 1), word)));
    let is_parted = |at: usize| text[..at].ends_with([' ', ':', '"', '\'', '(', '“', '‘']);
    words.filter(|(at, _)| is_parted(*at)).find(|(_, word)| skipped::is_surely_rle(word)).map(|(at, _)| at)
}

/// The line that a body with no header starts on, and where in it.
fn bare_body<'a>(lines: impl Lines<'a>) -> Result<Option<(Line<'a>, usize)>, ReadError> {
    let mut content = lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')).peekable();
    let (mut before, mut first) = (None, None);
    let (mut has_rows, mut has_live_cells) = (false, false);
    while let Some(line) = content.next() {
        let up_to_end = line.text.split_inclusive('!').next().unwrap_or_default();
        let is_whole = up_to_end.bytes().all(|byte| byte == b' ' || skipped::is_rle(byte));
        let goes_on = is_whole && (first.is_some() || !line.text.starts_with('!'));
        if !goes_on && first.take().is_some() && has_rows {
            return Err(ReadError::at(
                line.number,
                "this is not RLE, but the RLE above it has not ended with !; correct the line",
            ));
        }
        let Some(start) =
            (if goes_on { Some(0) } else { start_of_cells(line.text).filter(|_| !line.text.starts_with('!')) })
        else {
            before = Some(line);
            continue;
        };
        if first.is_none() {
            (first, has_rows, has_live_cells) = (Some((line, start)), false, false);
        }
        let cells = line.text[start..].split_inclusive('!').next().unwrap_or_default();
        (has_rows, has_live_cells) = (has_rows || cells.contains('$'), has_live_cells || cells.contains(['o', 'O']));
        let (is_last, has_ended) = (content.peek().is_none(), cells.ends_with('!'));
        // One row with prose around it could as well be a word.
        let stands_alone = has_ended && is_last && before.is_none() && cells == line.text;
        if has_live_cells && (has_rows && (has_ended || is_last) || stands_alone) {
            if let Some(damaged) = before.filter(|line| line.text.contains('$') && !line.text.contains(' ')) {
                return Err(ReadError::at(
                    damaged.number,
                    "this line of RLE is damaged; it may hold only digits, b, o, $ and !",
                ));
            }
            return Ok(first);
        }
        if has_ended {
            (first, before) = (None, Some(line));
        }
    }
    Ok(None)
}
