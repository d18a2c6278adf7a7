//! Cells and drawings as the letters of a link. `docs/web.md` has the formats, which must last.

use std::io::{Read, Write};

use anyhow::Context;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};

use crate::{
    life::MAX_GENERATION,
    pattern::MAX_COORDINATE,
    sim::{Brush, Dab, Drawing},
};

pub(super) const DAMAGED: &str = "it is damaged or cut off; ask for the whole link again";

const BRUSHES: [(&str, Brush); 3] = [("b", Brush::Build), ("c", Brush::Clear), ("s", Brush::Sprawl)];

/// No line is longer.
const LINE_BYTES: usize = 64;

const ORIGIN: Dab = Dab { generation: 0, brush: Brush::Build, place: (0, 0) };

pub(super) fn letters(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(super) fn bytes(letters: &str) -> anyhow::Result<Vec<u8>> {
    URL_SAFE_NO_PAD.decode(letters).ok().context(DAMAGED)
}

/// A line for each dab, which says how it differs from the one before. A stroke then packs to almost nothing.
pub(super) fn write_drawing(drawing: &Drawing) -> std::io::Result<String> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
    for (last, dab) in std::iter::once(&ORIGIN).chain(drawing.dabs()).zip(drawing.dabs()) {
        let (letter, _) = BRUSHES.iter().find(|(_, brush)| *brush == dab.brush).expect("every brush has a letter");
        let (east, south) = (dab.place.0 - last.place.0, dab.place.1 - last.place.1);
        writeln!(packer, "{} {letter} {east} {south}", dab.generation - last.generation)?;
    }
    packer.finish().map(|packed| letters(&packed))
}

pub(super) fn read_drawing(letters: &str) -> anyhow::Result<Drawing> {
    let (packed, mut text) = (bytes(letters)?, String::new());
    let most = (Drawing::MAX_DABS * LINE_BYTES) as u64;
    ZlibDecoder::new(&packed[..]).take(most).read_to_string(&mut text).ok().context(DAMAGED)?;
    let mut last = ORIGIN;
    let dabs: Option<Vec<Dab>> = text.lines().map(|line| next_dab(last, line).inspect(|dab| last = *dab)).collect();
    dabs.and_then(|dabs| Drawing::default().with(dabs.into_iter())).context(DAMAGED)
}

fn next_dab(last: Dab, line: &str) -> Option<Dab> {
    let [wait, letter, east, south] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
    let moved = |from: i64, by: &str| {
        from.checked_add(by.parse().ok()?).filter(|to| (-MAX_COORDINATE..=MAX_COORDINATE).contains(to))
    };
    Some(Dab {
        generation: last
            .generation
            .checked_add(wait.parse().ok()?)
            .filter(|generation| *generation <= MAX_GENERATION)?,
        brush: BRUSHES.iter().find(|(known, _)| *known == letter)?.1,
        place: (moved(last.place.0, east)?, moved(last.place.1, south)?),
    })
}
