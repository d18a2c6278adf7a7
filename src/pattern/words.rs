//! Words as a pattern. People keep the words, so the cells that they give must not change.

use std::collections::BTreeSet;

use glam::{DVec2, dvec2};

use super::{
    cells::Limit,
    parsed::{Pattern, ReadError},
};
use crate::{
    lettering::{GlyphOutline, Typeface, lost_strokes},
    life::Rect,
};

/// Letters of fewer lots to the em are hard to read.
const LEGIBLE_EM: f64 = 8.0;

/// Words are tried in lines of this many lengths.
const ARRANGEMENTS: u32 = 12;

impl Pattern {
    /// As large as fits in a grid of `size` with a lot to spare all round, and centred in it.
    pub fn spelling(words: &str, typeface: &Typeface, size: (u32, u32), memory_limit: u64) -> Result<Self, ReadError> {
        let room = (dvec2(size.0.into(), size.1.into()) - 2.0).max(DVec2::ONE);
        let fitted = arrangements(words, typeface).into_iter().filter_map(|lines| {
            let block = centred(&lines, typeface);
            let (low, high) = block.bounds()?;
            Some(((room / (high - low)).min_element(), lines, block, low, high - low))
        });
        let (em, lines, block, corner, extent) = fitted
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .ok_or_else(|| ReadError::new("it has no letter that shows; give some words"))?;

        let lots = (extent * em).round().max(DVec2::ONE);
        let (mut placed, place) = (GlyphOutline::default(), Rect::centred(lots.x as i64, lots.y as i64));
        let origin = (lots - extent * em) / 2.0 - corner * em;
        placed.add(&block, em, origin);
        let mut pattern = Self { states_position: true, ..Self::blank(memory_limit) };
        let mut lost = BTreeSet::new();
        for (line, start) in starts(&lines, typeface) {
            for (letter, offset) in typeface.own_letters(line) {
                let mut in_lots = GlyphOutline::default();
                in_lots.add(&letter, em, origin + (start + offset) * em);
                let inside = |(x, y): (i64, i64)| (y.clamp(0, place.height - 1), x.clamp(0, place.width - 1));
                lost.extend(lost_strokes(&in_lots, em).into_iter().map(inside));
            }
        }
        for (y, mut row) in (place.y..).zip(placed.rows((lots.x as usize, lots.y as usize))) {
            lost.range((y - place.y, 0)..(y - place.y + 1, 0)).for_each(|(_, x)| row[*x as usize] = 1.0);
            pattern.cells.add_row(place.x, y, row.iter().map(|cover| *cover >= 0.5)).map_err(|limit| match limit {
                Limit::Cells => ReadError::new("that would be over 50 million cells; give a smaller --size"),
                limit => ReadError::new(limit),
            })?;
        }
        let way_out = "give a larger --size, or fewer words";
        if pattern.cells.listed() == 0 {
            return Err(ReadError::new(format!("its letters are too small to cover one lot; {way_out}")));
        }
        pattern.warnings.extend(typeface.warning([words]));
        pattern.warnings.extend((em < LEGIBLE_EM).then(|| format!("its letters are too small to read; {way_out}")));
        Ok(pattern)
    }
}

/// Ways to break it into lines at spaces. Text with line breaks of its own has just those.
fn arrangements(words: &str, typeface: &Typeface) -> Vec<Vec<String>> {
    if words.contains('\n') {
        return vec![words.lines().map(|line| line.trim().into()).collect()];
    }
    let (whole, longest) =
        (typeface.width(words), words.split(' ').map(|word| typeface.width(word)).fold(0.0, f64::max));
    let rooms = (1..=ARRANGEMENTS).map(|lines| (1.1 * whole / f64::from(lines)).max(longest));
    let mut ways: Vec<_> = rooms.map(|room| typeface.wrap(words, room)).collect();
    ways.dedup();
    ways
}

/// Each line with the start of its baseline, so that it is centred.
fn starts<'a>(lines: &'a [String], typeface: &Typeface) -> impl Iterator<Item = (&'a String, DVec2)> {
    (0..)
        .zip(lines)
        .map(|(row, line)| (line, dvec2(-typeface.width(line) / 2.0, f64::from(row) * Typeface::LINE_SPACING)))
}

fn centred(lines: &[String], typeface: &Typeface) -> GlyphOutline {
    let mut block = GlyphOutline::default();
    starts(lines, typeface).for_each(|(line, start)| block.add(&typeface.outline(line), 1.0, start));
    block
}
