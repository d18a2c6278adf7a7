//! The title, figures and legend, lettered onto a finished picture and scaled to it.

use glam::{DVec2, FloatExt, dvec2};

use super::{
    labels,
    paint::{DARK, WHITE, darken, disc, fill},
};
use crate::{
    city::Snapshot,
    lettering::{Typeface, Weight},
    render::{BORN, DYING, Image},
    scenery::Colour,
    settings::{Background, Effect, Keyframes, Settings},
    text,
    view::{Label, Palette, Title},
};

/// A phone lays its own controls over these shares of an upright picture: the top, and each side. They cover the
/// lowest third too, which no lettering reaches.
const PHONE_TOP: f64 = 0.15;
const PHONE_SIDE: f64 = 0.14;

/// A title shrinks until it takes no more than this share of the height.
const MOST_HEIGHT: f64 = 0.3;

/// How far capitals reach above the baseline, in ems.
const CAPITALS: f64 = 0.72;

/// Half of how far a halo reaches, in ems, and how much denser it is than the blur that it is made from.
const HALO: f64 = 0.08;

pub(crate) struct Caption {
    typeface: Typeface,
    /// Never the user's font, of which a saved city keeps only the letters of its titles.
    label_typeface: Typeface,
    /// None unless the figures are shown too.
    legend: Option<Vec<(String, Colour)>>,
    background: Option<Background>,
}

/// Where lettering goes, in pixels.
struct TextArea {
    size: DVec2,
    /// One pixel of a picture of 720p.
    unit: f64,
    margin: f64,
    /// If so it hangs centred from the top, and otherwise it stands at the foot on the left.
    is_upright: bool,
}

/// One line, set.
struct CaptionLine {
    words: String,
    /// Of its baseline.
    start: DVec2,
    em: f64,
    /// A spot of colour before it.
    swatch: Option<Colour>,
}

impl TextArea {
    fn of(image: &Image) -> Self {
        let size = dvec2(image.width.into(), image.height.into());
        let is_upright = size.y > size.x;
        let unit = if is_upright { size.x / 640.0 } else { (size.y / 720.0).min(size.x / 1000.0) };
        Self { size, unit, margin: if is_upright { PHONE_SIDE * size.x } else { 40.0 * unit }, is_upright }
    }

    fn room(&self) -> f64 {
        self.size.x - 2.0 * self.margin
    }

    fn start_of(&self, width: f64) -> f64 {
        if self.is_upright { (self.size.x - width) / 2.0 } else { self.margin }
    }
}

/// Only of the colours that tell something apart in this picture.
fn legend(settings: &Settings) -> Vec<(String, Colour)> {
    match settings.building_colours() {
        _ if settings.shows_map() && settings.shows(Effect::Forecast) => {
            vec![("will be born".into(), BORN), ("will die".into(), DYING)]
        }
        Palette::ByZone(colours) if settings.shows_map() || colours[0] == colours[1] => Vec::new(),
        palette => palette.legend(),
    }
}

impl Caption {
    pub fn new(settings: &Settings) -> Self {
        Self {
            typeface: settings.typeface(Weight::Medium),
            label_typeface: Typeface::new(None, Weight::Medium),
            legend: settings.shows(Effect::Caption).then(|| legend(settings)),
            background: settings.background,
        }
    }

    /// About the letters that can't be drawn.
    pub fn warning(settings: &Settings, keyframes: &Keyframes) -> Option<String> {
        settings.typeface(Weight::Medium).warning(settings.title.as_deref().into_iter().chain(keyframes.titles()))
    }

    pub fn figures(city: &Snapshot) -> String {
        format!(
            "Generation {}  ·  Population {}",
            text::grouped(city.generation()),
            text::grouped(city.cells.population())
        )
    }

    pub fn draw_labels(&self, image: &mut Image, labels: &[Label]) {
        labels::draw(image, labels, &self.label_typeface);
    }

    pub fn draw(&self, image: &mut Image, title: &Title, figures: &str) {
        let page = TextArea::of(image);
        // The figures keep to the edge, so that they stay put as titles come and go.
        let edge = if page.is_upright { PHONE_TOP * page.size.y } else { page.size.y - 36.0 * page.unit };
        let (key, edge) =
            self.legend.as_ref().map_or((Vec::new(), edge), |legend| self.key(&page, figures, legend, edge));
        let layers = [(key, 1.0), (self.title(&page, &title.words, edge), title.opacity)];

        // This keeps white letters legible over any city, but would spoil a background.
        let shade = |y: f64, (lines, opacity): &(Vec<CaptionLine>, f64)| {
            let depth = |line: &CaptionLine| match page.is_upright {
                true => 0.5 * y.smoothstep(line.start.y + 200.0 * page.unit, line.start.y - 60.0 * page.unit),
                false => 0.62 * y.smoothstep(line.start.y - line.em - 90.0 * page.unit, page.size.y).powf(0.75),
            };
            lines.iter().map(depth).fold(0.0, f64::max) * opacity
        };
        if self.background.is_none() {
            darken(image, |y| shade(y, &layers[0]).max(shade(y, &layers[1])));
        }
        for (lines, opacity) in &layers {
            lines.iter().for_each(|line| self.letter(image, line, *opacity as f32));
        }
    }

    /// The figures and the legend, set from `edge`, and the edge that they leave for the title.
    fn key(&self, page: &TextArea, figures: &str, legend: &[(String, Colour)], edge: f64) -> (Vec<CaptionLine>, f64) {
        // A swatch and its gap take this many ems, and so does the space after a label.
        const SWATCH: f64 = 1.15;
        let width_of = |words: &str| self.typeface.width(words);
        let (figures_width, legend_width) =
            (width_of(figures), legend.iter().map(|(label, _)| width_of(label) + 2.0 * SWATCH).sum::<f64>() - SWATCH);
        let needed = if page.is_upright { figures_width.max(legend_width) } else { figures_width + 2.0 + legend_width };
        let em = (19.0 * page.unit).max(10.0).min(page.room() / needed);
        let first = dvec2(page.start_of(figures_width * em), if page.is_upright { edge + CAPITALS * em } else { edge });
        let mut pen = match page.is_upright {
            true => dvec2(page.start_of(legend_width * em), first.y + 1.6 * em),
            false => dvec2(page.size.x - page.margin - legend_width * em, edge),
        };
        let mut lines = vec![CaptionLine { words: figures.into(), start: first, em, swatch: None }];
        for (label, colour) in legend {
            lines.push(CaptionLine {
                words: label.clone(),
                start: pen + dvec2(SWATCH * em, 0.0),
                em,
                swatch: Some(*colour),
            });
            pen.x += (width_of(label) + 2.0 * SWATCH) * em;
        }
        (lines, if page.is_upright { pen.y + 1.4 * em } else { edge - 2.0 * em })
    }

    fn title(&self, page: &TextArea, words: &str, edge: f64) -> Vec<CaptionLine> {
        let mut em = 46.0 * page.unit;
        let height = |lines: &[String], em: f64| lines.len() as f64 * Typeface::LINE_SPACING * em;
        while height(&self.typeface.wrap(words, page.room() / em), em) > MOST_HEIGHT * page.size.y {
            em *= 0.88;
        }
        let (lines, spacing) = (self.typeface.wrap_evenly(words, page.room() / em), Typeface::LINE_SPACING * em);
        let first = if page.is_upright { edge + em } else { edge + spacing - height(&lines, em) };
        let line = |(row, words): (u32, String)| {
            let start = dvec2(page.start_of(self.typeface.width(&words) * em), first + f64::from(row) * spacing);
            CaptionLine { words, start, em, swatch: None }
        };
        (0..).zip(lines).map(line).collect()
    }

    fn letter(&self, image: &mut Image, CaptionLine { words, start, em, swatch }: &CaptionLine, opacity: f32) {
        let is_pale = |[red, green, blue]: Colour| 2 * u32::from(red) + 7 * u32::from(green) + u32::from(blue) > 1500;
        let (ink, rim) = match self.background {
            Some(Background::Colour(colour)) if is_pale(colour) => (DARK, colour),
            Some(Background::Colour(colour)) => (WHITE, colour),
            _ => (WHITE, DARK),
        };
        let (outline, start) = (self.typeface.outline(words), start.with_y(start.y.round()));
        // With no shade behind them, letters need a halo to part them from the city, or from what they are laid over.
        if self.background.is_some() {
            fill(image, &outline, (*em, start), (HALO * em).ceil() as usize, rim, opacity * opacity);
        }
        fill(image, &outline, (*em, start), 0, ink, opacity);
        for (radius, colour) in swatch.iter().flat_map(|colour| [(0.42, ink), (0.37, *colour)]) {
            disc(image, (start.x - 0.74 * em, start.y - 0.32 * em), radius * em, colour);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{life::Rect, sim::tests::settings};

    /// The box round the pixels that lettering changes on black, and the brightest of them.
    fn lettered((width, height): (u32, u32), options: &str, words: &str, opacity: f64) -> (Rect, u8) {
        let mut image = Image { width, height, rgb: vec![0; (width * height * 3) as usize], alpha: None };
        let title = Title { words: words.into(), opacity };
        Caption::new(&settings(options)).draw(&mut image, &title, "Generation 1,000,000  ·  Population 1,000,000");
        let lit = (0..).zip(image.rgb.chunks(3)).filter(|(_, pixel)| pixel[0] > 0);
        let lit = lit.map(|(index, _)| Rect::new(index % i64::from(width), index / i64::from(width), 1, 1));
        (lit.reduce(|all, pixel| all.union(&pixel)).unwrap(), image.rgb.into_iter().max().unwrap())
    }

    #[test]
    fn a_title_fades_wraps_and_breaks_where_it_is_told_to() {
        let height = |words: &str| lettered((640, 360), "", words, 1.0).0.height;
        let line = height("Hello");
        assert!(height("Hello\nHello") > 2 * line && height(&"Hello ".repeat(12)) == height("Hello\nHello"));
        assert_eq!([1.0, 0.4].map(|opacity| lettered((640, 360), "", "Hello", opacity).1), [255, 102]);
    }

    #[test]
    fn the_legend_names_only_colours_that_are_in_the_picture() {
        let first = |options: &str| legend(&settings(options)).into_iter().next().map(|(label, _)| label);
        assert_eq!([first("palette=mono"), first("map=true")], [None, None]);
        assert_eq!(
            ["", "map=true palette=age", "show=forecast"].map(|options| first(options).unwrap()),
            ["residential", "age 0", "will be born"]
        );
    }

    #[test]
    fn a_saved_font_has_every_word_of_a_caption() {
        let labels = ["", "palette=age", "show=forecast"].into_iter().flat_map(|options| legend(&settings(options)));
        let figures = Caption::figures(&crate::sim::tests::simulate("glider").snapshot());
        for line in labels.map(|(label, _)| label).chain([figures]) {
            let mut words = line.split(' ').filter(|word| !word.starts_with(|letter: char| letter.is_ascii_digit()));
            assert!(words.all(|word| crate::store::CAPTION_WORDS.contains(word)), "{line}");
        }
    }

    #[test]
    fn any_title_stays_in_the_picture_and_clear_of_a_phones_controls() {
        for words in ["Hi".into(), "Life goes on ".repeat(38), "W".repeat(500), "a\n".repeat(250)] {
            let (wide, _) = lettered((640, 360), "show=caption", &words, 1.0);
            assert!(Rect::new(15, 180, 610, 175).encloses(&wide), "{wide:?}");
            let (upright, _) = lettered((360, 640), "show=caption", &words, 1.0);
            assert!(Rect::new(48, 90, 264, 330).encloses(&upright), "{upright:?}");
        }
    }
}
