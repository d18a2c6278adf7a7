//! Cuts a font down to the letters that some texts use, so that a file which carries it gives no more away.
//!
//! Glyphs keep their numbers, so the font's rules for joining and placing them still hold, for the scripts that need those.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::DVec2;
use rustc_hash::FxHashSet;
use skrifa::{
    FontRef, GlyphId, MetadataProvider, Tag,
    outline::OutlineGlyphFormat,
    raw::{TableProvider, tables::glyf::Glyph},
};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    sfnt,
    typeface::{LEFT_OUT_ADVANCE, Typeface, Weight, check_font, path_of},
};

/// The tables of rules that are kept: the first of these lists with which the texts come out as before.
const RULES: [&[&[u8; 4]]; 4] = [
    &[],
    &[b"GDEF", b"GSUB"],
    &[b"GDEF", b"GSUB", b"GPOS", b"morx", b"kerx"],
    &[b"GDEF", b"GSUB", b"GPOS", b"morx", b"kerx", b"cmap"],
];

type FontTables = BTreeMap<Tag, Vec<u8>>;

/// Each glyph of a line, with its place; none for the glyphs of another font.
type ShapedLine = Vec<(Option<u32>, DVec2)>;

/// `font` must have passed [`check_font`]. None if it lacks what every font has.
pub(crate) fn subset(font: &Arc<[u8]>, texts: &[&str]) -> Option<Arc<[u8]>> {
    let samples: FxHashSet<&str> = texts.iter().flat_map(|text| text.lines()).flat_map(pieces).collect();
    let set_in = |font: &Arc<[u8]>| -> Vec<ShapedLine> {
        let typeface = Typeface::new(Some(font), Weight::Medium);
        samples.iter().map(|sample| typeface.own_glyphs(sample)).collect()
    };
    let (whole, wanted) = (FontRef::from_index(font, 0).ok()?, set_in(font));
    let letters = texts.iter().flat_map(|text| text.chars()).chain([' ']);
    let (mut cmap, mut glyphs) = (BTreeMap::new(), BTreeSet::new());
    cmap.extend(letters.filter_map(|letter| Some((letter.into(), whole.charmap().map(letter)?.to_u32()))));
    let shown = wanted.iter().flatten().filter_map(|(glyph, _)| *glyph);
    glyphs.extend(shown.chain(cmap.values().copied()).chain([0]));
    // Shaping may join a letter and its accent into another character, or part them.
    let mapped = whole.charmap().mappings().map(|(letter, glyph)| (letter, glyph.to_u32()));
    cmap.extend(mapped.filter(|(_, glyph)| *glyph != 0 && glyphs.contains(glyph)));

    let mut tables = tables_of(&whole, glyphs, whole.outline_glyphs().format() == Some(OutlineGlyphFormat::Glyf))?;
    tables
        .extend([(Tag::new(b"cmap"), sfnt::cmap(&cmap)), (Tag::new(b"kern"), sfnt::kern(&kerning(&whole, &wanted)?))]);
    let mut cut = None;
    for rules in RULES {
        tables.extend(rules.iter().filter_map(|tag| copy(&whole, tag)));
        let font = cut.insert(sfnt::font(&tables).into());
        check_font(font).ok()?;
        if set_in(font).iter().zip(&wanted).all(|(line, wanted)| is_alike(line, wanted)) {
            break;
        }
    }
    cut
}

/// A line, and the parts of it that wrapping may set by themselves.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split_inclusive(' ').flat_map(|word| [word, word.trim_end()]);
    let letters = line.grapheme_indices(true);
    let pairs =
        letters.clone().zip(letters.clone().skip(1)).map(|((start, _), (at, next))| &line[start..at + next.len()]);
    words.chain(letters.map(|(_, letter)| letter)).chain(pairs).chain([line])
}

fn is_alike(line: &ShapedLine, other: &ShapedLine) -> bool {
    line.len() == other.len()
        && line.iter().zip(other).all(|(one, other)| one.0 == other.0 && one.1.abs_diff_eq(other.1, 1e-9))
}

fn copy(font: &FontRef, tag: &[u8; 4]) -> Option<(Tag, Vec<u8>)> {
    Some((Tag::new(tag), font.table_data(Tag::new(tag))?.as_bytes().into()))
}

/// How much further apart than their widths the glyphs of these lines are, in the font's units.
fn kerning(font: &FontRef, lines: &[ShapedLine]) -> Option<BTreeMap<[u16; 2], i16>> {
    let (metrics, em) = (font.hmtx().ok()?, f64::from(font.head().ok()?.units_per_em()));
    let mut kerning = BTreeMap::new();
    let pairs = lines.iter().flat_map(|line| line.array_windows()).filter_map(|[(left, from), (right, to)]| {
        let gap = ((to.x - from.x) * em).round() - f64::from(metrics.advance(GlyphId::new((*left)?))?);
        (gap != 0.0).then_some(([(*left)? as u16, (*right)? as u16], gap as i16))
    });
    kerning.extend(pairs);
    Some(kerning)
}

/// The outlines and measures of some glyphs. They are copied if they are TrueType's, and otherwise written as PostScript's.
pub(super) fn tables_of(font: &FontRef, mut glyphs: BTreeSet<u32>, is_true_type: bool) -> Option<FontTables> {
    let mut outlines = BTreeMap::new();
    while let Some(glyph) = glyphs.pop_first() {
        let outline = match is_true_type {
            true => true_type_outline(font, glyph, &mut glyphs),
            false => path_of(font, glyph).map(|path| sfnt::charstring(&path)),
        };
        outlines.insert(glyph, outline);
        glyphs.retain(|glyph| !outlines.contains_key(glyph));
    }
    let (metrics, count) = (font.hmtx().ok()?, u16::try_from(outlines.last_key_value()?.0 + 1).ok()?);
    let (mut shapes, mut widths) = (Vec::new(), Vec::new());
    for glyph in 0..u32::from(count) {
        let (id, outline) = (GlyphId::new(glyph), outlines.remove(&glyph).flatten());
        let width = outline.as_ref().and_then(|_| metrics.advance(id).zip(metrics.side_bearing(id)));
        let (advance, bearing) = width.unwrap_or((LEFT_OUT_ADVANCE, 0));
        widths.extend([advance.to_be_bytes(), bearing.to_be_bytes()].concat());
        shapes.push(outline.unwrap_or_default());
    }
    let mut tables = FontTables::new();
    tables.extend([b"head", b"hhea", b"maxp", b"OS/2"].into_iter().filter_map(|tag| copy(font, tag)));
    // Offsets of 32 bits, the count of measures, the count of glyphs.
    for (tag, at, value) in [(b"head", 50, 1), (b"hhea", 34, count), (b"maxp", 4, count)] {
        tables.get_mut(&Tag::new(tag))?.get_mut(at..at + 2)?.copy_from_slice(&value.to_be_bytes());
    }
    tables.insert(Tag::new(b"hmtx"), widths);
    if is_true_type {
        let (shapes, starts) = sfnt::joined(&shapes, 0);
        tables.extend([(Tag::new(b"glyf"), shapes), (Tag::new(b"loca"), starts)]);
    } else {
        tables.insert(Tag::new(b"CFF "), sfnt::cff(&shapes));
    }
    Some(tables)
}

/// Adds the glyphs that it is made of to `parts`.
fn true_type_outline(font: &FontRef, glyph: u32, parts: &mut BTreeSet<u32>) -> Option<Vec<u8>> {
    let (starts, shapes) = (font.loca(None).ok()?, font.glyf().ok()?);
    if let Some(Glyph::Composite(composite)) = starts.get_glyf(GlyphId::new(glyph), &shapes).ok()? {
        parts.extend(composite.components().map(|part| part.glyph.to_u32()));
    }
    let [start, end] = [glyph, glyph + 1].map(|glyph| starts.get_raw(glyph as usize).map(|at| at as usize));
    Some(shapes.offset_data().as_bytes().get(start?..end?)?.into())
}
