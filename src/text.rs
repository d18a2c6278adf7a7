//! Text as people save it, and as it is safe to show them.

use std::borrow::Cow;

/// Text in any common encoding, with plain line ends and spaces; none if the bytes are not text.
pub(crate) fn decode(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let text = decode_characters(bytes)?;
    if text.bytes().fold(true, |plain, byte| plain & matches!(byte, b'\n' | b' '..=b'~')) {
        return Some(text);
    }
    // DOS ends a file with Ctrl+Z, and C programs with a zero.
    let text = text.trim_end_matches(['\x1a', '\0']).replace("\r\r\n", "\n");
    (!text.contains('\0')).then(|| Cow::Owned(plain(&text)))
}

/// With one kind of line end and of space, and no invisible marks.
pub(crate) fn plain(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    let plain = text.chars().filter_map(|c| match c {
        '\n' | '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{ad}' => None,
        c if c.is_whitespace() => Some(' '),
        c => Some(c),
    });
    plain.collect()
}

/// The characters just as they were written.
pub(crate) fn decode_characters(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let utf32 = |rest: &[u8], unit: fn([u8; 4]) -> u32| {
        rest.as_chunks().0.iter().map(|bytes| char::from_u32(unit(*bytes))).collect()
    };
    let encoding = match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => return utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => return utf32(rest, u32::from_be_bytes),
        [1..=0x7f, 0, _, 0, ..] => encoding_rs::UTF_16LE,
        [0, 1..=0x7f, 0, _, ..] => encoding_rs::UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    // A byte-order mark overrules the guess.
    Some(encoding.decode(bytes).0)
}

/// `text` on one line, with nothing that a terminal would obey or that would reorder its neighbours.
pub(crate) fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        c if c.is_control() => '\u{fffd}',
        c => c,
    };
    text.chars().map(shown).collect()
}

/// The start of `text`, fit to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text),
    }
}

pub(crate) fn path(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy())
}

/// " (did you mean …?)" if one of `known` is close to `typed`, and otherwise nothing.
pub(crate) fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let typed = excerpt(typed).to_lowercase();
    let scored = known.into_iter().map(|name| (strsim::jaro_winkler(&typed, name), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, name)) if score > 0.8 => format!(" (did you mean {name}?)"),
        _ => String::new(),
    }
}

/// A size as `--max-memory` takes it, to one decimal.
pub(crate) fn bytes(count: u64) -> String {
    let (shift, unit) =
        [(30, "G"), (20, "M"), (10, "K")].into_iter().find(|(shift, _)| count >> shift != 0).unwrap_or((0, ""));
    format!("{}{unit}", (count as f64 / f64::from(1 << shift) * 10.0).ceil() / 10.0)
}

/// A number with commas between the thousands.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_line_breaks_do_not_survive() {
        assert_eq!(printable("a\x1b[2J\u{9b}b\r\nc\u{202e}é"), "a\u{fffd}[2J\u{fffd}b  c\u{fffd}é");
    }

    #[test]
    fn only_near_misses_are_suggested() {
        assert_eq!(did_you_mean("Glidre", ["acorn", "glider"]), " (did you mean glider?)");
        assert_eq!(did_you_mean("zzz", ["acorn", "glider"]), "");
    }
}
