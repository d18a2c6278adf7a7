//! The lines of a text, without the wrapping that forums, mail and web pages put around them.

const OPENERS: &[&str] = &["[code]", "[/code]", "[rle]", "[quote]", "<pre>", "<code>", "<p>", "`"];
const CLOSERS: &[&str] =
    &["[/code]", "[/rle]", "[/quote]", "</pre>", "</code>", "</p>", "<br>", "<br/>", "<br />", "`"];

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    /// With no blanks at either end.
    pub text: &'a str,
    pub indent: usize,
}

pub(super) trait Lines<'a>: Iterator<Item = Line<'a>> + Clone {}
impl<'a, T: Iterator<Item = Line<'a>> + Clone> Lines<'a> for T {}

pub(super) fn lines(text: &str) -> impl Lines<'_> {
    text.split('\n').zip(1..).map(|(line, number)| {
        let inner = unwrap(line.trim_ascii_end());
        let text = inner.trim_ascii_start();
        Line { number, text, indent: inner.len() - text.len() }
    })
}

fn unwrap(mut line: &str) -> &str {
    while line.trim_ascii_start().starts_with(['>', '[', '<', '`', '~']) {
        let start = line.trim_ascii_start();
        let is_fence = |mark| {
            start
                .strip_prefix(mark)
                .is_some_and(|language: &str| language.bytes().all(|byte| byte.is_ascii_alphabetic()))
        };
        if is_fence("```") || is_fence("~~~") {
            return "";
        }
        match start.strip_prefix('>').or_else(|| OPENERS.iter().find_map(|opener| after(start, opener))) {
            Some(rest) => line = rest,
            None => break,
        }
    }
    while line.ends_with([']', '>', '`']) {
        let before = |closer: &&str| {
            let (rest, end) = line.split_at_checked(line.len().checked_sub(closer.len())?)?;
            end.eq_ignore_ascii_case(closer).then_some(rest)
        };
        match CLOSERS.iter().find_map(before) {
            Some(rest) => line = rest.trim_ascii_end(),
            None => break,
        }
    }
    line
}

/// What follows `prefix`, in either case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Exactly two whole numbers, between blanks or a comma. Ones too large to hold come out at the limit.
pub(super) fn two_numbers(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text.split([' ', ',']).filter(|word| !word.is_empty()).map(|word| {
        let (sign, digits) =
            word.strip_prefix(['-', '−']).map_or((1, word.strip_prefix('+').unwrap_or(word)), |digits| (-1, digits));
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| sign * digits.parse().unwrap_or(i64::MAX).min(1 << 60))
    });
    let pair = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(pair)
}

/// The lines that are not empty, less any words that follow a format that has no end mark.
pub(super) fn without_closing_prose<'a, L: Lines<'a>>(
    lines: L,
    warnings: &mut Vec<String>,
) -> impl Lines<'a> + use<'a, L> {
    let content = lines.filter(|line| !line.text.is_empty());
    // A damaged line of cells still starts like one, and must be reported.
    let is_prose = |line: &Line| {
        line.text.starts_with(|c: char| c.is_alphabetic() && c != 'O' && c != 'o')
            && !line.text.contains(['*', '$'])
            && !line.text.ends_with(|c: char| c.is_ascii_digit())
    };
    let end =
        content.clone().fold(None, |start, line| if is_prose(&line) { start.or(Some(line.number)) } else { None });
    warnings.extend(end.map(|end| format!("the text from line {end} on was skipped")));
    content.take_while(move |line| Some(line.number) != end)
}
