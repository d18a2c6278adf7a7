//! Tells the format from the content, and never guesses a pattern out of prose.

use super::{
    Pattern, ReadError, life10,
    lines::{after, lines},
    macrocell, plaintext, rle,
};

const FORMATS: &str = "give RLE, plaintext, Life 1.05, Life 1.06, macrocell, a PNG or a saved .city";

/// Fills in the `blank` pattern.
pub(super) fn read(text: &str, blank: Pattern) -> Result<Pattern, ReadError> {
    if text.trim().is_empty() {
        return Err(ReadError::new(format!("it is empty; {FORMATS}")));
    }
    let all = lines(text);
    let mut rest = all.clone();
    let mut first_block = None;
    while let Some(line) = rest.next() {
        match after(line.text, "#Life").map(str::trim) {
            Some(version) if version.starts_with("1.05") => return life10::read_blocks(rest, blank),
            Some(version) if version.starts_with("1.06") => return life10::read_list(rest, blank),
            _ => {}
        }
        if after(line.text, "[M2]").is_some() {
            return macrocell::read(rest, blank);
        }
        if after(line.text, "#MCell").is_some() {
            return Err(ReadError::at(
                line.number,
                "MCell files are not supported; open it in Golly and save it as RLE",
            ));
        }
        if let Some(header) = rle::Header::starting(line.text, line.number) {
            return rle::read(all, header, blank);
        }
        if first_block.is_none() && after(line.text, "#P ").is_some() {
            first_block = Some(line.number);
        }
    }
    if let Some(header) = all.clone().find_map(rle::Header::within) {
        return rle::read(all, header, blank);
    }
    if let Some(line) = all.clone().find(|line| rle::looks_like_a_header(line.text)) {
        return Err(ReadError::at(
            line.number,
            "the RLE header is damaged; it should read like x = 3, y = 3, rule = B3/S23",
        ));
    }
    if let Some(header) = rle::Header::implied(all.clone())? {
        return rle::read(all, header, blank);
    }
    if first_block.is_some() {
        return life10::read_blocks(all, blank);
    }
    plaintext::read(all, blank)?.ok_or_else(|| {
        let is_page = after(text.trim_start(), "<!doctype").or(after(text.trim_start(), "<html")).is_some();
        ReadError::new(if is_page {
            "it is a web page with no pattern in it; download the pattern file itself".into()
        } else {
            format!("no pattern was found in it; {FORMATS}")
        })
    })
}

pub(super) fn not_text(bytes: &[u8]) -> ReadError {
    let is_picture =
        bytes.starts_with(b"\xff\xd8\xff") || bytes.starts_with(b"GIF8") || bytes.get(8..12) == Some(b"WEBP");
    ReadError::new(if is_picture {
        "it is a picture, but not a PNG; save it as one".into()
    } else if bytes.starts_with(b"PK\x03\x04") {
        "it is a zip archive; unpack it and open the pattern inside".into()
    } else {
        format!("it is binary data, not a pattern; {FORMATS}")
    })
}
