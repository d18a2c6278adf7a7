//! What a picture is drawn on.

use rustc_hash::FxHashMap;

use crate::raster::{Pixels, brightness};

/// As a pixel would look on white paper, in 8 bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PaperColour(pub [i32; 3]);

/// Colours that are nearer than this are one, but for noise.
pub(super) const NOISE: i32 = 32;

/// A dark ground may be shaded by this much.
const SHADING: i32 = 64;

/// A smaller picture is a pattern that was cropped to its cells, and its rim says nothing.
const LEAST_SIDE: usize = 8;

impl PaperColour {
    pub const WHITE: Self = Self([255; 3]);

    pub fn at(pixels: &Pixels, place: (usize, usize)) -> Self {
        let [red, green, blue, opacity] = pixels.colour(place).map(|level| i32::from(level >> 8));
        Self([red, green, blue].map(|level| 255 - (255 - level) * opacity / 255))
    }

    pub fn brightness(self) -> i32 {
        let [red, green, blue] = self.0.map(|level| level as u16);
        brightness([red, green, blue, 0]).into()
    }

    pub fn is_dark(self) -> bool {
        self.brightness() < 128
    }

    pub fn minus(self, other: Self) -> [i32; 3] {
        std::array::from_fn(|channel| self.0[channel] - other.0[channel])
    }

    /// In the channel that differs most.
    pub fn distance(self, other: Self) -> i32 {
        self.minus(other).into_iter().fold(0, |most, difference| most.max(difference.abs()))
    }
}

/// The commonest colours first, each with its share. Near ones count together.
fn commonest(colours: impl Iterator<Item = PaperColour>) -> Vec<(PaperColour, f64)> {
    let (mut bins, mut all) = (FxHashMap::<[i32; 3], ([i32; 3], i32)>::default(), 0);
    for PaperColour(colour) in colours {
        let (sum, count) = bins.entry(colour.map(|level| level >> 4)).or_default();
        (*sum, *count, all) = (std::array::from_fn(|channel| sum[channel] + colour[channel]), *count + 1, all + 1);
    }
    let mut bins: Vec<_> = bins.into_values().collect();
    bins.sort_unstable_by_key(|(sum, count)| (-count, *sum));
    bins.into_iter()
        .map(|(sum, count)| (PaperColour(sum.map(|sum| sum / count)), f64::from(count) / f64::from(all)))
        .collect()
}

fn share(answers: impl Iterator<Item = bool>) -> f64 {
    let (yes, all) = answers.fold((0, 0), |(yes, all), answer| (yes + u32::from(answer), all + 1));
    f64::from(yes) / f64::from(all.max(1))
}

/// The pixels round a box, given by its first and its last.
fn rim([(left, top), (right, bottom)]: [(usize, usize); 2]) -> impl Iterator<Item = (usize, usize)> {
    let rows = (left..=right).flat_map(move |x| [(x, top), (x, bottom)]);
    rows.chain((top + 1..bottom).flat_map(move |y| [(left, y), (right, y)]))
}

fn inset(pixels: &Pixels, by: usize) -> [(usize, usize); 2] {
    [(by, by), (pixels.width - 1 - by, pixels.height - 1 - by)]
}

pub(super) enum Backdrop {
    Even(PaperColour),
    /// Dark all round, in no one colour.
    ShadedDark,
    /// As in a photograph.
    None,
}

pub(super) fn of(pixels: &Pixels) -> Backdrop {
    let colour = |place| PaperColour::at(pixels, place);
    let (edge, _) = commonest(rim(inset(pixels, 0)).map(colour))[0];
    let has_rim = pixels.width.min(pixels.height) >= LEAST_SIDE;
    let is_even = || share(rim(inset(pixels, 0)).map(|place| colour(place).distance(edge) < NOISE)) >= 0.9;
    let stands_out = |place| colour(place).distance(edge) >= SHADING;
    if has_rim && if edge.is_dark() { is_dark_ground(pixels, stands_out) } else { is_even() } {
        return Backdrop::Even(edge);
    }
    let has_two_tones =
        || share(pixels.some_places().map(|place| (96..160).contains(&colour(place).brightness()))) < 0.05;
    if has_rim && edge.is_dark() && has_two_tones() && is_dark_ground(pixels, |place| !colour(place).is_dark()) {
        return Backdrop::ShadedDark;
    }
    // The drawing runs off the edge, or has a frame.
    let colours = commonest(pixels.some_places().map(colour));
    let is_drawing = colours.iter().take(8).map(|(_, share)| share).sum::<f64>() >= 0.8;
    let mut light = colours.iter().filter(|(colour, share)| !colour.is_dark() && *share >= 0.05);
    let white = light.clone().find(|(colour, _)| colour.distance(PaperColour::WHITE) < NOISE);
    white.or(light.next()).filter(|_| is_drawing).map_or(Backdrop::None, |(colour, _)| Backdrop::Even(*colour))
}

/// Whether a dark rim is a ground, and neither a frame nor the outermost cells of a dense pattern.
fn is_dark_ground(pixels: &Pixels, stands_out: impl Fn((usize, usize)) -> bool + Copy) -> bool {
    let inked = share(pixels.some_places().map(stands_out));
    let is_bare = |ring| share(rim(inset(pixels, ring)).map(stands_out)) < (inked / 4.0).min(0.1);
    if !(is_bare(0) && (is_bare(1) || inked <= 0.2)) {
        return false;
    }
    let corners = pixels.places().filter(|place| stands_out(*place)).map(|place| [place; 2]);
    let ink = corners.reduce(|[low, high], [(x, y), _]| [(low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y))]);
    ink.is_some_and(|[low, high]| {
        let fills_it = 2 * (high.0 + 1 - low.0) * (high.1 + 1 - low.1) > pixels.width * pixels.height;
        !(fills_it && inked > 0.35 && share(rim([low, high]).map(stands_out)) >= 0.85)
    })
}
