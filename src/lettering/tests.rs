use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::*;

/// A font that is not the built-in one, and has Armenian letters, which that lacks.
pub(crate) fn other_font() -> Arc<[u8]> {
    epaint_default_fonts::HACK_REGULAR.into()
}

fn pixels(typeface: &Typeface, line: &str) -> Vec<Vec<f32>> {
    let mut placed = GlyphOutline::default();
    placed.add(&typeface.outline(line), 16.0, dvec2(2.0, 16.0));
    placed.rows((80, 24)).collect()
}

#[test]
fn a_shape_covers_its_area_and_overlaps_count_once() {
    let mut square = GlyphOutline::default();
    let corners = [dvec2(0.5, 0.25), dvec2(2.5, 0.25), dvec2(2.5, 2.0), dvec2(0.5, 2.0)];
    (0..4).for_each(|side| square.add_line(corners[side], corners[(side + 1) % 4]));
    let expected = [[0.375, 0.75, 0.375], [0.5, 1.0, 0.5], [0.0; 3]];
    assert_eq!(square.rows((3, 3)).collect::<Vec<_>>(), expected);
    square.add(&square.clone(), 1.0, DVec2::ZERO);
    assert_eq!(square.rows((3, 3)).collect::<Vec<_>>(), expected);
}

#[test]
fn lines_break_at_line_ends_then_at_spaces_and_only_then_within_words() {
    let even = Typeface::new(Some(&other_font()), Weight::Medium);
    let letters = |count: f64| (count + 0.01) * even.width("x");
    assert_eq!(even.wrap("one two three\n\nabcdefghij", letters(7.0)), ["one two", "three", "", "abcdefg", "hij"]);
    assert_eq!(even.wrap("aa bb cc dd e", letters(11.0)), ["aa bb cc dd", "e"]);
    assert_eq!(even.wrap_evenly("aa bb cc dd e\n\nf", letters(11.0)), ["aa bb", "cc dd e", "", "f"]);
}

#[test]
fn accents_look_the_same_however_they_were_typed_and_leftward_text_runs_leftward() {
    let usual = Typeface::new(None, Weight::Medium);
    assert_eq!(pixels(&usual, "Zoe\u{308}"), pixels(&usual, "Zoë"));
    assert_eq!(pixels(&usual, "\u{202e}il"), pixels(&usual, "li"));
    assert_ne!(pixels(&usual, "il"), pixels(&usual, "li"));
}

#[test]
fn missing_letters_are_named_with_the_flag_and_a_font_supplies_them() {
    let usual = Typeface::new(None, Weight::Medium);
    assert_eq!(usual.warning(["Łódź Αθήνα\nГород"]), None);
    let warning = usual.warning(["Việt", "Երե"]).unwrap();
    assert!(warning.contains("\"ệԵրե\"") && warning.contains("--font"), "{warning}");
    assert_eq!(Typeface::new(Some(&other_font()), Weight::Medium).warning(["Երե"]), None);

    let sparse =
        Typeface::new(Some(&include_bytes!("../../tests/fixtures/one-letter.ttf").as_slice().into()), Weight::Medium);
    assert_eq!(sparse.warning(["a街"]), None);
    assert_eq!(pixels(&sparse, "a"), pixels(&usual, "a"), "the built-in font stands in");
}

#[test]
fn a_damaged_font_is_refused_or_drawn_and_never_panics() {
    let font = other_font();
    for length in [0, 3, 12, 200, font.len() / 2, font.len() - 50] {
        assert!(check_font(&font[..length].into()).unwrap_err().to_string().contains("damaged"), "{length}");
    }
    assert!(check_font(&b"wOF2....".as_slice().into()).unwrap_err().to_string().contains("web font"));
    for seed in 0..60 {
        let mut bytes = font.to_vec();
        let reach = if seed % 2 == 0 { 700 } else { bytes.len() };
        for draw in (0..reach as i64 / 100).map(|index| crate::city::noise::hash(seed, index, 0)) {
            bytes[(draw >> 8) as usize % reach] = draw as u8;
        }
        let bytes = bytes.into();
        if check_font(&bytes).is_ok() {
            assert_eq!(pixels(&Typeface::new(Some(&bytes), Weight::Black), "Life é").len(), 24);
            assert!(subset(&bytes, &["Life é"]).is_none_or(|cut| check_font(&cut).is_ok()));
        }
    }
}

/// The built-in font, which has kerning and ligatures, with its outlines as PostScript's.
fn postscript_font() -> Arc<[u8]> {
    let whole = skrifa::FontRef::new(epaint_default_fonts::UBUNTU_LIGHT).unwrap();
    let mut tables = subset::tables_of(&whole, (0..1000).collect(), false).unwrap();
    for tag in [b"cmap", b"GSUB", b"GPOS"].map(skrifa::Tag::new) {
        tables.insert(tag, whole.table_data(tag).unwrap().as_bytes().into());
    }
    sfnt::font(&tables).into()
}

#[test]
fn a_subset_sets_its_texts_as_the_font_does_and_has_no_other_letters() {
    for font in [epaint_default_fonts::UBUNTU_LIGHT.into(), postscript_font(), other_font()] {
        for text in ["AVATAR To.", "office fit", "Zoe\u{308} Å"] {
            let cut = subset(&font, &[text]).unwrap();
            let again = subset(&cut, &[text]).unwrap();
            let [whole, cut_face, again] = [&font, &cut, &again].map(|font| Typeface::new(Some(font), Weight::Medium));
            for line in text.split(' ').chain([text]) {
                let differences = [&cut_face, &again].map(|face| {
                    let (own, wanted) = (pixels(face, line).concat(), pixels(&whole, line).concat());
                    own.iter().zip(wanted).map(|(own, wanted)| (own - wanted).abs()).fold(0.0, f32::max)
                });
                assert!(differences.iter().all(|difference| *difference < 1e-5), "{line}");
            }
            assert!(cut.len() < font.len() / 10, "{text}: {}", cut.len());
            assert!(skrifa::FontRef::new(&cut).unwrap().table_data(skrifa::Tag::new(b"GPOS")).is_none());
            assert_eq!(pixels(&cut_face, "Quy"), pixels(&Typeface::new(None, Weight::Medium), "Quy"));
        }
    }
}

#[test]
fn a_subset_that_lacks_a_ligature_sets_its_letters_apart() {
    let cut = subset(&epaint_default_fonts::UBUNTU_LIGHT.into(), &["fit leaf"]).unwrap();
    let typeface = Typeface::new(Some(&cut), Weight::Medium);
    assert_eq!(typeface.width("fl"), typeface.width("f") + typeface.width("l"));
    assert_eq!(typeface.own_glyphs("fi").len(), 2, "one ligature, and the line's end");
}
