//! Which pixels of a picture are its drawing.
//!
//! Those of the tone opposite to the ground's always are. Patches of colour or of white are too, unless they are the
//! filling of such ink, or a card that it is drawn on: to sow both would leave a blot.

use super::ground::{self, Backdrop, NOISE, PaperColour};
use crate::raster::{Pixels, brightness, flood};

/// The least difference in hue from the ground that makes a colour. Cream paper has half of this, and pale blue a little more.
const LEAST_TINT: i32 = 48;

/// Noise carries a colour that is this near mid-grey to either side of it.
const NEAR_MID_GREY: i32 = 24;

/// A smoothed edge changes by more than this from pixel to pixel, and is no wider than that.
const LEAST_SLOPE: i32 = 5;
const WIDEST_EDGE: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PixelClass {
    Ground,
    Tone,
    Tint,
    White,
    /// Tone that has been found to border the ground, and tone that lies on a patch.
    FreeTone,
    InsetTone,
    /// What has been decided of a patch.
    Sown,
    Unsown,
    /// While a region is being measured.
    Pending,
}

impl PixelClass {
    pub fn is_ink(self) -> bool {
        matches!(self, Self::Tone | Self::FreeTone | Self::InsetTone | Self::Sown)
    }
}

fn marked(pixels: &Pixels, is_ink: impl Fn((usize, usize)) -> bool) -> Vec<PixelClass> {
    let mut marks = Vec::with_capacity(pixels.width * pixels.height);
    marks.extend(pixels.places().map(|place| if is_ink(place) { PixelClass::Tone } else { PixelClass::Ground }));
    marks
}

/// On white paper, in 32 bits.
fn darkness(pixels: &Pixels, place: (usize, usize)) -> u32 {
    let colour = pixels.colour(place);
    u32::from(!brightness(colour)) * u32::from(colour[3])
}

const MID_GREY: u32 = 1 << 31;

/// Mid-grey, or for a picture that lies all on one side of that, the middle of its own two tones.
fn parting(pixels: &Pixels) -> u32 {
    let levels = pixels.places().map(|place| darkness(pixels, place));
    let (least, most) = levels.fold((u32::MAX, 0), |(least, most), level| (least.min(level), most.max(level)));
    let has_two_tones = (most - least) >> 24 >= NOISE as u32;
    if has_two_tones && !(least < MID_GREY && most >= MID_GREY) { least.midpoint(most) } else { MID_GREY }
}

fn is_opaque(pixels: &Pixels, place: (usize, usize)) -> bool {
    pixels.colour(place)[3] >= 1 << 15
}

/// One of its two tones. What is transparent is light only where nothing else is.
pub(super) fn tone(pixels: &Pixels, takes_light: bool) -> Vec<PixelClass> {
    let parting = parting(pixels);
    let is_dark = |place| darkness(pixels, place) >= parting;
    if !takes_light {
        return marked(pixels, is_dark);
    }
    let is_light_paint = |place| !is_dark(place) && is_opaque(pixels, place);
    let has_light_paint = pixels.places().any(|place| is_light_paint(place) && pixels.colour(place)[3] == u16::MAX);
    marked(pixels, |place| if has_light_paint { is_light_paint(place) } else { !is_dark(place) })
}

/// Whatever stands out from its ground, row by row.
pub(super) fn standing_out(pixels: &Pixels) -> Vec<PixelClass> {
    let ground = match ground::of(pixels) {
        Backdrop::Even(colour) => colour,
        other => return tone(pixels, matches!(other, Backdrop::ShadedDark)),
    };
    let has_clear_parts =
        pixels.channels.is_multiple_of(2) && pixels.some_places().any(|place| !is_opaque(pixels, place));
    let drawing = Drawing { pixels, ground, has_clear_parts };
    let mut marks = Vec::with_capacity(pixels.width * pixels.height);
    marks.extend(pixels.places().map(|place| drawing.mark(place)));
    if marks.iter().any(|mark| matches!(mark, PixelClass::Tint | PixelClass::White)) {
        decide_patches(&mut marks, pixels.size());
        for (place, mark) in pixels.places().zip(&mut marks) {
            *mark = if *mark == PixelClass::Unsown && drawing.is_tone(place) { PixelClass::Tone } else { *mark };
        }
    }
    if marks.iter().any(|mark| mark.is_ink()) {
        return marks;
    }
    // Faint as it is, it is all that there is.
    drop(marks);
    let most = pixels.places().map(|place| drawing.contrast(place)).max().unwrap_or(0);
    if most < NOISE { tone(pixels, false) } else { marked(pixels, |place| 2 * drawing.contrast(place) >= most) }
}

struct Drawing<'a> {
    pixels: &'a Pixels,
    ground: PaperColour,
    has_clear_parts: bool,
}

impl Drawing<'_> {
    fn contrast(&self, place: (usize, usize)) -> i32 {
        PaperColour::at(self.pixels, place).distance(self.ground)
    }

    fn is_tone(&self, place: (usize, usize)) -> bool {
        let is_dark = darkness(self.pixels, place) >= MID_GREY;
        is_dark != self.ground.is_dark() && (is_dark || is_opaque(self.pixels, place)) && self.contrast(place) >= NOISE
    }

    fn is_tinted(&self, place: (usize, usize)) -> bool {
        let difference = PaperColour::at(self.pixels, place).minus(self.ground);
        difference.iter().max().unwrap_or(&0) - difference.iter().min().unwrap_or(&0) >= LEAST_TINT
    }

    /// Tone that no noise would make anything else.
    fn is_sure_tone(&self, place: (usize, usize)) -> bool {
        let is_near = || (PaperColour::at(self.pixels, place).brightness() - 128).abs() < NEAR_MID_GREY;
        self.is_tone(place) && !(is_near() && self.is_tinted(place))
    }

    /// White that shows, as it does on a coloured ground or on none.
    fn is_white(&self, place: (usize, usize)) -> bool {
        let (off_white, room) = (
            PaperColour::at(self.pixels, place).distance(PaperColour::WHITE),
            self.ground.distance(PaperColour::WHITE),
        );
        let shows = if room < LEAST_TINT { self.has_clear_parts && off_white < NOISE } else { 2 * off_white <= room };
        shows && !self.ground.is_dark() && is_opaque(self.pixels, place)
    }

    /// Whether its colour goes on round it, as it does not in the gap between two strokes.
    fn is_level(&self, place: (usize, usize)) -> bool {
        let colour = PaperColour::at(self.pixels, place);
        self.around(place).filter(|next| PaperColour::at(self.pixels, *next).distance(colour) < 2 * LEAST_SLOPE).count()
            >= 6
    }

    fn mark(&self, place: (usize, usize)) -> PixelClass {
        if self.is_tone(place) {
            return if self.is_sure_tone(place) { PixelClass::Tone } else { PixelClass::Tint };
        }
        // Where nothing is the ground, the edge between white and tone must not pass for it.
        let borders_white = || {
            self.has_clear_parts
                && is_opaque(self.pixels, place)
                && !self.is_tinted(place)
                && !self.is_level(place)
                && self.is_white(self.follow(place, -1))
        };
        if self.is_white(place) || borders_white() {
            return PixelClass::White;
        }
        // JPEG stains the edge of white on a colour.
        let is_stain =
            || !self.has_clear_parts && self.around(place).any(|next| self.is_white(next)) && !self.is_level(place);
        if !self.is_tinted(place) || !is_opaque(self.pixels, place) || is_stain() {
            return PixelClass::Ground;
        }
        // On a smoothed edge it belongs to the nearer side. Where that is tone, tone has had its half.
        let top = self.follow(place, 1);
        let is_top_half =
            !self.is_sure_tone(top) && !self.is_white(top) && 2 * self.contrast(place) >= self.contrast(top);
        let is_on_a_patch = |foot| self.is_tinted(foot) && self.is_level(foot);
        if is_top_half || is_on_a_patch(self.follow(place, -1)) { PixelClass::Tint } else { PixelClass::Ground }
    }

    /// The pixel and its eight neighbours.
    fn around(&self, (x, y): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
        let near = |middle: usize, side: usize| middle.saturating_sub(1)..(middle + 2).min(side);
        let columns = near(x, self.pixels.width);
        near(y, self.pixels.height).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// Goes from pixel to pixel, to more of the same ink (`way` 1) or to less (-1), until the colour is level.
    fn follow(&self, start: (usize, usize), way: i32) -> (usize, usize) {
        let hue = PaperColour::at(self.pixels, start).minus(self.ground);
        let dot = |one: [i32; 3], other: [i32; 3]| {
            (0..3).map(|channel| i64::from(one[channel] * other[channel])).sum::<i64>()
        };
        let (mut place, mut strength) = (start, self.contrast(start));
        for _ in 0..WIDEST_EDGE {
            let steps = self.around(place).filter_map(|next| {
                let colour = PaperColour::at(self.pixels, next);
                let (other, gain) = (colour.minus(self.ground), way * (colour.distance(self.ground) - strength));
                // Within about 20°. Less of any ink is the ground.
                let is_same_ink = way < 0
                    || dot(hue, other) > 0 && 8 * dot(hue, other).pow(2) >= 7 * dot(hue, hue) * dot(other, other);
                (gain >= LEAST_SLOPE && is_same_ink).then_some((gain, next))
            });
            let Some((gain, next)) = steps.max() else { break };
            (place, strength) = (next, strength + way * gain);
        }
        place
    }
}

/// Judges each region by what it borders. The picture's edge counts as ground.
fn decide_patches(marks: &mut [PixelClass], size: (usize, usize)) {
    for at in 0..marks.len() {
        if marks[at] == PixelClass::Tone {
            let (mut bare, mut patch) = (0u64, 0u64);
            flood(marks, size, at, PixelClass::Pending, |beside| match beside {
                Some(PixelClass::Tint | PixelClass::White) => patch += 1,
                _ => bare += 1,
            });
            flood(marks, size, at, if patch > 3 * bare { PixelClass::InsetTone } else { PixelClass::FreeTone }, |_| {});
        }
    }
    // Colours first, since white may be their filling too.
    for kind in [PixelClass::Tint, PixelClass::White] {
        for at in 0..marks.len() {
            if marks[at] == kind {
                let (mut bare, mut ink, mut inset) = (0u64, 0u64, 0u64);
                flood(marks, size, at, PixelClass::Pending, |beside| match beside {
                    Some(PixelClass::InsetTone) => inset += 1,
                    Some(PixelClass::FreeTone | PixelClass::Sown | PixelClass::Unsown) => ink += 1,
                    _ => bare += 1,
                });
                let stands_free = if kind == PixelClass::Tint { 2 * bare > ink } else { bare > 4 * ink };
                let is_card = inset * if kind == PixelClass::Tint { 8 } else { 64 } > bare;
                flood(
                    marks,
                    size,
                    at,
                    if stands_free && !is_card { PixelClass::Sown } else { PixelClass::Unsown },
                    |_| {},
                );
            }
        }
    }
}
