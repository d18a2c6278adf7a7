//! Tells the format from the content, and never guesses a pattern out of prose.

use super::{
    apgcode, life10,
    lines::{Line, Lines, after, lines},
    macrocell, mcell,
    parsed::{Pattern, PictureFile, ReadError},
    picture, plaintext, rle,
    rle_header::{self, ParsedHeader},
    skipped,
};
use crate::{life::States, raster};

const FORMATS: &str = "give RLE, plaintext, Life 1.05, Life 1.06, macrocell, an apgcode, a picture or a saved .city";

/// Fills in a blank pattern.
fn read(text: &str, pattern: &mut Pattern) -> Result<(), ReadError> {
    if text.trim().is_empty() {
        return Err(ReadError::new(format!("it is empty; {FORMATS}")));
    }
    if !read_marked(lines(text), pattern)? && !read_unmarked(lines(text), pattern)? {
        let is_page = after(text.trim_start(), "<!doctype").or(after(text.trim_start(), "<html")).is_some();
        return Err(ReadError::new(if is_page {
            "it is a web page with no pattern in it; download the pattern file itself".into()
        } else {
            format!("no pattern was found in it; {FORMATS}")
        }));
    }
    pattern.warnings.extend(skipped::viewer_script(text));
    if !pattern.states_a_rule() {
        pattern.warnings.extend(skipped::rule(lines(text)));
    }
    Ok(())
}

/// Reads a format that announces itself at the start of a line. Returns whether there was one.
fn read_marked<'a>(all: impl Lines<'a>, pattern: &mut Pattern) -> Result<bool, ReadError> {
    let mut rest = all.clone();
    while let Some(line) = rest.next() {
        if let Some(header) = ParsedHeader::starting(line.text, line.number) {
            return rle::read(all, header, pattern).map(|()| true);
        }
        let read = match after(line.text, "#Life").map(str::trim) {
            Some(version) if version.starts_with("1.05") => life10::read_blocks,
            Some(version) if version.starts_with("1.06") => life10::read_list,
            _ if after(line.text, "[M2]").is_some() => macrocell::read,
            _ if after(line.text, "#MCell").is_some() => mcell::read,
            _ => continue,
        };
        check_stands_alone(line)?;
        let above = all.take(line.number - 1);
        pattern.warnings.extend(skipped::cells(above.clone()));
        above.for_each(|line| pattern.comments.add_above(line));
        return read(rest, pattern).map(|()| true);
    }
    Ok(false)
}

/// Such a line holds nothing of the pattern, so what has been joined to it would be lost.
fn check_stands_alone(line: Line) -> Result<(), ReadError> {
    let ends_in_a_cell = line.text.rsplit(' ').take(2).all(|word| word.parse::<i64>().is_ok());
    match line.text[1..].contains(['#', '*', '$']) || ends_in_a_cell {
        true => {
            Err(ReadError::at(line.number, "other lines have been joined to this one; put each on a line of its own"))
        }
        false => Ok(()),
    }
}

fn read_unmarked<'a>(all: impl Lines<'a>, pattern: &mut Pattern) -> Result<bool, ReadError> {
    let header = match all.clone().find_map(ParsedHeader::within) {
        Some(header) => Some(header),
        None => match all.clone().find(|line| rle_header::looks_like_one(line.text)) {
            Some(line) => return Err(rle_header::damaged(line)),
            None => ParsedHeader::implied(all.clone(), &mut pattern.warnings)?,
        },
    };
    if let Some(header) = header {
        rle::read(all, header, pattern)?;
    } else if all.clone().any(|line| after(line.text, "#P ").is_some()) {
        life10::read_blocks(all, pattern)?;
    } else {
        return Ok(plaintext::read(all.clone(), pattern)? || apgcode::read(all, pattern)?);
    }
    Ok(true)
}

fn not_text() -> ReadError {
    ReadError::new(format!("it is binary data, not a pattern; {FORMATS}"))
}

impl Pattern {
    /// Reads any supported format, recognised by content.
    pub fn read(bytes: &[u8], memory_limit: u64) -> Result<Self, ReadError> {
        let bytes = &*raster::unpacked(bytes, memory_limit).map_err(ReadError::new)?;
        if let Some(format) = raster::RasterFormat::of(bytes, "") {
            return picture::read(PictureFile { bytes: bytes.into(), format }, None, memory_limit);
        }
        if let Some(refusal) = raster::unread_format(bytes) {
            return Err(ReadError::new(refusal));
        }
        let text = crate::text::decode(bytes).ok_or_else(not_text)?;
        let mut pattern = Self::blank(memory_limit);
        // Cells of other states are to be expected under a rule that is not supported, so that is the cause to give.
        read(&text, &mut pattern).map_err(|error| match pattern.unsupported_rule.clone() {
            Some(rule) if pattern.states == States::Two => rule,
            _ => error,
        })?;
        if pattern.cells.bounds().is_none() {
            pattern.warnings.push("it has no live cells".into());
        }
        Ok(pattern)
    }
}
