//! Sets lines of text in a user's font, with the built-in one for whatever that lacks. Lengths are in ems.

use std::sync::Arc;

use anyhow::{Context, ensure};
use glam::{DVec2, dvec2};
use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont, font::Blob};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::{LocationRef, Size},
    outline::pen::PathElement,
    raw::TableProvider,
};
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::GlyphOutline;
use crate::text;

type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The advance that marks a glyph as left out of a subset. The font's rules may still lead to it.
pub(super) const LEFT_OUT_ADVANCE: u16 = u16::MAX;

/// The built-in face is light, so it is thickened. A user's font is left as it was designed.
#[derive(Clone, Copy)]
pub(crate) enum Weight {
    /// Enough to survive video compression.
    Medium,
    /// Enough to build on.
    Black,
}

struct Face {
    bytes: FontBytes,
    shaper: harfrust::Font,
    units_per_em: f64,
    thickening: f64,
}

struct Glyph<'a> {
    face: &'a Face,
    id: u32,
    advance: f64,
    offset: DVec2,
}

pub(crate) struct Typeface {
    /// In order of preference.
    faces: Vec<Face>,
}

pub(crate) fn check_font(bytes: &Arc<[u8]>) -> anyhow::Result<()> {
    ensure!(!bytes.starts_with(b"wOF"), "it is a web font; use the .ttf or .otf that it was made from");
    Face::new(Arc::new(Arc::clone(bytes)), 0.0).map(drop)
}

/// None if the font has no such glyph.
pub(super) fn path_of(font: &FontRef, id: u32) -> Option<Vec<PathElement>> {
    let (id, mut path) = (GlyphId::new(id), Vec::new());
    let is_left_out = font.hmtx().is_ok_and(|metrics| metrics.advance(id) == Some(LEFT_OUT_ADVANCE));
    let glyph = font.outline_glyphs().get(id).filter(|_| !is_left_out)?;
    glyph.draw((Size::unscaled(), LocationRef::default()), &mut path).ok().map(|_| path)
}

impl Face {
    fn new(bytes: FontBytes, thickening: f64) -> anyhow::Result<Self> {
        const DAMAGED: &str = "it is damaged, cut off or no font at all; use a whole .ttf, .otf or .ttc file";
        let font = FontRef::from_index((*bytes).as_ref(), 0).ok().context(DAMAGED)?;
        let mut tables = font.table_directory.table_records().iter();
        let is_whole = tables.all(|table| table.length() == 0 || font.table_data(table.tag()).is_some());
        let units_per_em = font.head().ok().map(|head| head.units_per_em()).filter(|units| *units > 0);
        let units_per_em = units_per_em.filter(|_| is_whole && font.charmap().has_map()).context(DAMAGED)?;
        ensure!(font.outline_glyphs().format().is_some(), "its letters are bitmaps; use a font that has outlines");
        let shaper = harfrust::Font::new(Blob::from(Arc::clone(&bytes)), 0).context(DAMAGED)?;
        Ok(Self { bytes, shaper, units_per_em: units_per_em.into(), thickening })
    }

    /// From left to right.
    fn shape(&self, text: &str, is_leftward: bool) -> Vec<Glyph<'_>> {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_leftward { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(&self.shaper), &mut buffer, ShapeOptions::new()).is_err() {
            return vec![Glyph { face: self, id: 0, advance: 0.5, offset: DVec2::ZERO }];
        }
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(glyph, place)| Glyph {
            face: self,
            id: glyph.glyph_id,
            // Accents and invisible marks take no room, however thick the letters are.
            advance: f64::from(place.x_advance) / self.units_per_em
                + 2.0 * self.thickening * f64::from(place.x_advance.signum()),
            offset: dvec2(place.x_offset.into(), -f64::from(place.y_offset)) / self.units_per_em,
        });
        glyphs.collect()
    }

    fn has(&self, text: &str, is_leftward: bool) -> bool {
        self.shape(text, is_leftward).iter().all(|glyph| glyph.id != 0 && self.path(glyph.id).is_some())
    }

    fn path(&self, id: u32) -> Option<Vec<PathElement>> {
        path_of(&FontRef::from_index((*self.bytes).as_ref(), 0).ok()?, id)
    }

    fn outline(&self, id: u32) -> GlyphOutline {
        let point = |x: f32, y: f32| dvec2(x.into(), (-y).into()) / self.units_per_em;
        let (mut outline, mut start, mut pen) = (GlyphOutline::default(), DVec2::ZERO, DVec2::ZERO);
        for element in self.path(id).unwrap_or_default() {
            let from = pen;
            pen = match element {
                PathElement::MoveTo { x, y }
                | PathElement::LineTo { x, y }
                | PathElement::QuadTo { x, y, .. }
                | PathElement::CurveTo { x, y, .. } => point(x, y),
                PathElement::Close => start,
            };
            match element {
                PathElement::MoveTo { .. } => start = pen,
                PathElement::LineTo { .. } | PathElement::Close => outline.add_line(from, pen),
                PathElement::QuadTo { cx0, cy0, .. } => outline.add_curve([from, point(cx0, cy0), pen]),
                PathElement::CurveTo { cx0, cy0, cx1, cy1, .. } => {
                    outline.add_curve([from, point(cx0, cy0), point(cx1, cy1), pen])
                }
            }
        }
        if self.thickening > 0.0 { outline.thickened(self.thickening) } else { outline }
    }
}

impl Typeface {
    pub const LINE_SPACING: f64 = 1.22;

    /// `font` must have passed [`check_font`].
    pub fn new(font: Option<&Arc<[u8]>>, weight: Weight) -> Self {
        let thickening = match weight {
            Weight::Medium => 0.009,
            Weight::Black => 0.045,
        };
        let own = font.map(|bytes| Face::new(Arc::new(Arc::clone(bytes)), 0.0));
        let faces = own.into_iter().chain([Face::new(Arc::new(epaint_default_fonts::UBUNTU_LIGHT), thickening)]);
        Self { faces: faces.map(|face| face.expect("fonts are checked as they are read")).collect() }
    }

    /// A warning about the letters of `texts` that no face has.
    pub fn warning<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Option<String> {
        let mut seen = rustc_hash::FxHashSet::default();
        let letters = texts.into_iter().flat_map(str::lines).flat_map(|line| line.graphemes(true));
        let missing: String =
            letters.filter(|letter| seen.insert(*letter) && self.face_with(letter).is_none()).collect();
        let lacking = if self.faces.len() > 1 { "the font" } else { "the built-in font" };
        (!missing.is_empty()).then(|| {
            format!(
                "{lacking} lacks \"{}\", so boxes stand there; give --font one that has it",
                text::excerpt(&missing)
            )
        })
    }

    fn face_with(&self, text: &str) -> Option<usize> {
        self.faces.iter().position(|face| face.has(text, false))
    }

    /// The stretches of a word that are each set in one face.
    fn stretches(&self, word: &str, is_leftward: bool) -> Vec<(usize, String)> {
        if self.faces.len() == 1 || self.faces[0].has(word, is_leftward) {
            return vec![(0, word.into())];
        }
        let letters: Vec<_> =
            word.graphemes(true).map(|letter| (self.face_with(letter).unwrap_or(0), letter)).collect();
        let stretches = letters.chunk_by(|one, next| one.0 == next.0);
        let stretches = stretches.flat_map(|letters| {
            let (face, joined) = (letters[0].0, letters.iter().map(|letter| letter.1).collect::<String>());
            // A subset may have two letters, but not the ligature of them.
            let has = |text: &str| self.faces[face].has(text, is_leftward);
            match !has(&joined) && letters.iter().all(|letter| has(letter.1)) {
                true => letters.iter().map(|(face, letter)| (*face, (*letter).into())).collect(),
                false => vec![(face, joined)],
            }
        });
        stretches.collect()
    }

    /// From left to right. Each word is shaped by itself, since the next may be in another script.
    fn glyphs(&self, line: &str) -> Vec<Glyph<'_>> {
        if line.is_empty() {
            return Vec::new();
        }
        let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
        let mut glyphs = Vec::new();
        for run in runs {
            let is_leftward = levels[run.start].is_rtl();
            let mut stretches: Vec<_> =
                line[run].split_inclusive(' ').flat_map(|word| self.stretches(word, is_leftward)).collect();
            if is_leftward {
                stretches.reverse();
            }
            glyphs.extend(stretches.iter().flat_map(|(face, text)| self.faces[*face].shape(text, is_leftward)));
        }
        glyphs
    }

    /// Where each glyph of a line goes, with its number if it is from the first font. The last place is the line's end.
    pub(super) fn own_glyphs(&self, line: &str) -> Vec<(Option<u32>, DVec2)> {
        let (mut placed, mut pen) = (Vec::new(), DVec2::ZERO);
        for Glyph { face, id, advance, offset } in self.glyphs(line) {
            placed.push((std::ptr::eq(face, &self.faces[0]).then_some(id), pen + offset));
            pen.x += advance;
        }
        placed.push((None, pen));
        placed
    }

    pub fn width(&self, line: &str) -> f64 {
        self.glyphs(line).iter().map(|glyph| glyph.advance).sum()
    }

    /// With the start of its baseline at the origin.
    pub fn outline(&self, line: &str) -> GlyphOutline {
        let mut outline = GlyphOutline::default();
        self.placed(line).for_each(|(face, id, place)| outline.add(&face.outline(id), 1.0, place));
        outline
    }

    /// The letters of that outline that come from a user's font, which may be of any weight. Each has its place beside it.
    pub fn own_letters(&self, line: &str) -> impl Iterator<Item = (GlyphOutline, DVec2)> {
        self.placed(line).filter(|(face, ..)| face.thickening == 0.0).map(|(face, id, place)| (face.outline(id), place))
    }

    fn placed(&self, line: &str) -> impl Iterator<Item = (&Face, u32, DVec2)> {
        self.glyphs(line).into_iter().scan(0.0, |pen, Glyph { face, id, advance, offset }| {
            let place = offset + dvec2(*pen + face.thickening, 0.0);
            *pen += advance;
            Some((face, id, place))
        })
    }

    /// Breaks at line ends, and at spaces where a line would be wider than `room`. Only a word that is wider by
    /// itself is broken within, which also serves scripts that have no spaces.
    pub fn wrap(&self, text: &str, room: f64) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let pieces = paragraph.split_inclusive(' ').flat_map(|word| match self.width(word.trim_end()) > room {
                true => word.graphemes(true).collect(),
                false => vec![word],
            });
            let (mut line, mut width) = (String::new(), 0.0);
            for piece in pieces {
                if width + self.width(piece.trim_end()) > room && !line.is_empty() && piece != " " {
                    lines.push(std::mem::take(&mut line).trim_end().into());
                    width = 0.0;
                }
                line.push_str(piece);
                width += self.width(piece);
            }
            lines.push(line.trim_end().into());
        }
        lines
    }

    /// As many lines as [`Self::wrap`] gives, but of about one length, so that no word is left alone on the last.
    pub fn wrap_evenly(&self, text: &str, room: f64) -> Vec<String> {
        let even = |paragraph: &str| {
            let lines = self.wrap(paragraph, room);
            let longest_word = paragraph.split(' ').map(|word| self.width(word)).fold(0.0, f64::max);
            let least = (self.width(paragraph) / lines.len() as f64).max(longest_word.min(room));
            let rooms = (0..4).filter(|_| lines.len() > 1).map(|step| least + (room - least) * f64::from(step) / 4.0);
            let evened = rooms.map(|room| self.wrap(paragraph, room)).find(|evened| evened.len() == lines.len());
            if paragraph.is_empty() { vec![String::new()] } else { evened.unwrap_or(lines) }
        };
        text.lines().flat_map(even).collect()
    }
}
