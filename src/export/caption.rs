//! The title, figures and legend, lettered onto a finished picture and scaled to it.

use ab_glyph::{Font, FontRef, ScaleFont};

use glam::FloatExt;

use crate::{
    city::Snapshot,
    render::Image,
    scenery::Colour,
    settings::{Effect, Settings},
    text,
};

const WHITE: Colour = [255, 253, 247];

pub(crate) struct Caption {
    font: FontRef<'static>,
    title: Option<String>,
    /// None unless the figures are shown too.
    legend: Option<Vec<(String, Colour)>>,
}

impl Caption {
    pub fn new(settings: &Settings) -> Self {
        Self {
            font: FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in"),
            title: settings.title.clone().filter(|title| !title.is_empty()),
            legend: settings.shows(Effect::Caption).then(|| settings.building_colours().legend()),
        }
    }

    pub fn warning(&self) -> Option<String> {
        let missing: String =
            self.title.iter().flat_map(|title| title.chars()).filter(|c| self.font.glyph_id(*c).0 == 0).collect();
        (!missing.is_empty()).then(|| {
            format!(
                "the title's font has Latin, Greek and Cyrillic letters, so \"{}\" is drawn as boxes",
                text::excerpt(&missing)
            )
        })
    }

    pub fn figures(city: &Snapshot) -> String {
        format!(
            "Generation {}  ·  Population {}",
            text::grouped(city.generation()),
            text::grouped(city.cells.population())
        )
    }

    pub fn draw(&self, image: &mut Image, figures: &str) {
        if self.title.is_none() && self.legend.is_none() {
            return;
        }
        let (width, height) = (image.width as f32, image.height as f32);
        let unit = (height / 720.0).min(width / 1000.0);
        let (margin, mut baseline) = (40.0 * unit, height - 36.0 * unit);
        darken_foot(image, if self.title.is_some() && self.legend.is_some() { 210.0 } else { 150.0 } * unit);

        if let Some(legend) = &self.legend {
            // A swatch and its gaps take two letters' heights.
            let needed =
                self.width(figures) + 2.0 + legend.iter().map(|(label, _)| self.width(label) + 2.0).sum::<f32>();
            let size = (21.0 * unit).max(11.0).min((width - 2.0 * margin) / needed);
            self.letter(image, figures, margin, baseline, size);
            let mut right = width - margin;
            for (label, colour) in legend.iter().rev() {
                right -= self.width(label) * size;
                self.letter(image, label, right, baseline, size);
                for (radius, colour) in [(0.38, WHITE), (0.33, *colour)] {
                    disc(image, (right - 0.68 * size, baseline - 0.28 * size), radius * size, colour);
                }
                right -= 2.0 * size;
            }
            baseline -= 1.75 * size;
        }
        if let Some(title) = &self.title {
            self.letter(image, title, margin, baseline, (52.0 * unit).min((width - 2.0 * margin) / self.width(title)));
        }
    }

    /// At a size of one.
    fn width(&self, words: &str) -> f32 {
        let font = self.font.as_scaled(1.0);
        words.chars().map(|c| font.h_advance(font.glyph_id(c))).sum()
    }

    fn letter(&self, image: &mut Image, words: &str, mut x: f32, baseline: f32, size: f32) {
        let font = self.font.as_scaled(size);
        for id in words.chars().map(|c| font.glyph_id(c)) {
            // Twice over, since the face is too light to survive video compression.
            for nudge in [0.0, (size * 0.018).max(0.4)] {
                if let Some(outline) =
                    self.font.outline_glyph(id.with_scale_and_position(size, (x + nudge, baseline.round())))
                {
                    let corner = outline.px_bounds().min;
                    outline.draw(|column, row, cover| {
                        blend(
                            image,
                            corner.x as i64 + i64::from(column),
                            corner.y as i64 + i64::from(row),
                            WHITE,
                            cover,
                        )
                    });
                }
            }
            x += font.h_advance(id);
        }
    }
}

fn blend(image: &mut Image, x: i64, y: i64, colour: Colour, cover: f32) {
    if (0..image.width.into()).contains(&x) && (0..image.height.into()).contains(&y) {
        let first = (y as usize * image.width as usize + x as usize) * 3;
        for (channel, wanted) in image.rgb[first..].iter_mut().zip(colour) {
            *channel =
                (f32::from(*channel) + (f32::from(wanted) - f32::from(*channel)) * cover.clamp(0.0, 1.0)).round() as u8;
        }
    }
}

fn disc(image: &mut Image, (x, y): (f32, f32), radius: f32, colour: Colour) {
    let around = |middle: f32| (middle - radius) as i64 - 1..=(middle + radius) as i64 + 1;
    for (column, row) in around(y).flat_map(|row| around(x).map(move |column| (column, row))) {
        blend(image, column, row, colour, radius + 0.5 - (column as f32 + 0.5 - x).hypot(row as f32 + 0.5 - y));
    }
}

/// Keeps white letters legible over any city.
fn darken_foot(image: &mut Image, rows: f32) {
    for (from_foot, row) in image.rgb.chunks_mut(image.width as usize * 3).rev().enumerate().take(rows as usize) {
        let kept = ((1.0 - 0.62 * (from_foot as f64).smoothstep(rows.into(), 0.0)) * 256.0) as u16;
        row.iter_mut().for_each(|channel| *channel = ((u16::from(*channel) * kept) >> 8) as u8);
    }
}
