//! Warnings for text that a reader passed over, though it looks like a rule or like cells.

use super::lines::{Line, Lines, after, two_numbers};
use crate::{
    life::{Rule, RuleSpec},
    text,
};

pub(super) fn is_rle(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'B' | b'O' | b'$' | b'!')
}

/// Unlike `boo`, `2020` or `$20`.
pub(super) fn is_surely_rle(word: &str) -> bool {
    word.bytes().all(is_rle)
        && word.contains(['b', 'o', 'B', 'O'])
        && word.contains(|letter: char| letter == '$' || letter.is_ascii_digit())
}

fn is_row(word: &str) -> bool {
    word.len() > 1 && word.contains(['O', '*']) && word.chars().all(|mark| ".O*$".contains(mark))
}

fn is_comment(line: &Line) -> bool {
    line.text.starts_with(['#', '!'])
}

/// For lines that lie outside the pattern.
pub(super) fn cells<'a>(lines: impl Iterator<Item = Line<'a>>) -> Option<String> {
    let looks_like_cells = |line: &Line| {
        let mut words = line.text.split([' ', ':']);
        is_row(line.text) && line.text.contains('.')
            || words.any(|word| word.contains('$') && word.contains('o') || is_surely_rle(word) && word.ends_with('!'))
            || line.text.ends_with('!') && line.text.contains(['o', '$']) && line.text.bytes().all(is_rle)
    };
    let line = lines.filter(|line| !line.text.starts_with('#')).find(looks_like_cells)?;
    Some(format!("line {} has what looks like cells outside the pattern, and they were skipped", line.number))
}

/// For a format whose rows and commands each need a line of their own.
pub(super) fn joined_to_a_comment<'a>(lines: impl Lines<'a>) -> Option<String> {
    let content = lines.filter(|line| !line.text.is_empty());
    let (line, _) = content.clone().zip(content.skip(1).map(Some).chain([None])).find(|(line, next)| {
        let is_command = ["#P", "#G", "#FRAME"].iter().any(|command| after(line.text, command).is_some());
        let last_two = line.text.rmatch_indices(' ').nth(1).map(|(at, _)| &line.text[at..]);
        let ends_in_cells = || {
            line.text.rsplit(' ').next().is_some_and(is_row)
                || last_two.and_then(two_numbers).is_some() && line.text.starts_with('#')
        };
        is_comment(line)
            && !is_command
            && (line.text.contains(" #R ") || next.is_none_or(|next| !is_comment(&next)) && ends_in_cells())
    })?;
    Some(format!(
        "the comment on line {} ends in what looks like part of the pattern, and that was skipped",
        line.number
    ))
}

/// For a text that states no rule where one is looked for.
pub(super) fn rule<'a>(lines: impl Lines<'a>) -> Option<String> {
    let mention = |line: Line<'a>| {
        let words = line.text.split([' ', '=', '(', ')', '"', ';']).map(|word| word.trim_matches([',', '.', ':', '!']));
        let words = words.filter(|word| !word.is_empty());
        let (_, word) = [""].into_iter().chain(words.clone()).zip(words).find(|(before, word)| {
            let is_announced = before.to_ascii_lowercase().ends_with("rule") || before.eq_ignore_ascii_case("#r");
            let is_lettered =
                word.starts_with(['b', 'B', 's', 'S']) && word.contains(['s', 'S']) && word.contains(['b', 'B']);
            let has_digits = word.contains(|letter: char| letter.is_ascii_digit());
            let may_be_a_rule = is_announced || (is_lettered && has_digits);
            if !may_be_a_rule {
                return false;
            }
            word.parse::<RuleSpec>()
                .map_or(has_digits && word.contains('/'), |spec| spec.rule != Rule::LIFE || spec.grid.is_some())
        })?;
        Some((line.number, text::excerpt(word)))
    };
    let (number, rule) = lines.filter(|line| line.text.contains(['/', 's', 'S', 'u', 'U'])).find_map(mention)?;
    Some(format!(
        "line {number} mentions the rule {rule}, but not as a header does, so it was not used; give it with --rule"
    ))
}

/// For the commands between `[[` and `]]` with which LifeViewer adds cells. Golly takes them for comments too.
pub(super) fn viewer_script(text: &str) -> Option<String> {
    const ADDING: [&str; 3] = ["PASTE", "RANDOMIZE", "RANDFILL"];
    let scripts = text.split("[[").skip(1).filter_map(|rest| Some(rest.split_once("]]")?.0));
    // Labels and titles are in quotes.
    let mut words = scripts.flat_map(|script| script.split('"').step_by(2)).flat_map(str::split_whitespace);
    let command = words.find_map(|word| ADDING.into_iter().find(|command| command.eq_ignore_ascii_case(word)))?;
    Some(format!(
        "its LifeViewer script adds cells with {command}, and those were skipped; to have them, copy the pattern out of LifeViewer as RLE"
    ))
}
