//! The colours of buildings.

use std::borrow::Cow;

use crate::{
    city::Zone,
    life::MAX_GENERATION,
    scenery::{Colour, Paint, STYLES, Style, hex},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Palette {
    /// In the order of [`Zone::ALL`].
    ByZone([Colour; 3]),
    /// For the ages 0, 1, 4, 16, 64 and so on, blended in between.
    ByAge(Cow<'static, [Colour]>),
}

const fn colours<const N: usize>(codes: [u32; N]) -> [Colour; N] {
    let mut colours = [[0; 3]; N];
    let mut index = 0;
    while index < N {
        colours[index] = hex(codes[index]);
        index += 1;
    }
    colours
}

macro_rules! by_age {
    ($($code:literal),*) => {
        Palette::ByAge(Cow::Borrowed(&const { colours([$($code),*]) }))
    };
}

/// Name, description and colours.
pub(crate) static PALETTES: [(&str, &str, Palette); 7] = [
    (
        "zones",
        "the style's own; in venice, light brown residential, yellow commercial, dark brown industrial",
        Palette::ByZone(STYLES[0].zone_colours),
    ),
    (
        "age",
        "pale green when new, through blue to crimson when old",
        by_age![0xe4f2c4, 0xa5dba8, 0x4fbdb8, 0x3a82c4, 0x5f4fb0, 0xa93c96, 0xd8344a],
    ),
    ("mono", "white, like an architect's model", Palette::ByZone(colours([0xe6e3dc; 3]))),
    (
        "colour-blind",
        "zones in white, orange and blue, which also differ in lightness",
        Palette::ByZone(colours([0xf2efe6, 0xe69f00, 0x00528f])),
    ),
    ("coast", "whitewash, sea glass and terracotta", Palette::ByZone(colours([0xf4ecdc, 0x5cb4c9, 0xb8573a]))),
    (
        "ember",
        "white-hot when new, cooling with age",
        by_age![0xfff4cf, 0xffd25e, 0xff9433, 0xe2502c, 0x9c2a3a, 0x55243f, 0x2f2438],
    ),
    ("neon", "cyan, magenta and violet; best at night", Palette::ByZone(colours([0x38d6e0, 0xff4fa8, 0x5b3fd1]))),
];

impl Palette {
    pub fn colour(&self, zone: Zone, age: u64) -> Colour {
        match self {
            Self::ByZone(colours) => colours[zone as usize],
            Self::ByAge(stops) => {
                let position = if age == 0 { 0.0 } else { 1.0 + (age as f32).log2() / 2.0 };
                let stop = |index: usize| stops[index.min(stops.len() - 1)];
                let (younger, older) = (stop(position as usize), stop(position as usize + 1));
                let blend = |from: u8, to: u8| {
                    (f32::from(from) + (f32::from(to) - f32::from(from)) * position.fract()).round() as u8
                };
                std::array::from_fn(|channel| blend(younger[channel], older[channel]))
            }
        }
    }

    /// From this age on a survivor's colour stays as it is.
    pub fn final_age(&self) -> u64 {
        match self {
            Self::ByZone(_) => 0,
            Self::ByAge(stops) => 4u64.saturating_pow(stops.len().saturating_sub(2) as u32).min(MAX_GENERATION),
        }
    }

    pub fn paint(&self, style: &Style, zone: Zone, age: u64) -> Paint {
        (style.paint)(self.colour(zone, age), Some(zone).filter(|_| *self == Self::ByZone(style.zone_colours)))
    }

    /// What each colour stands for.
    pub fn legend(&self) -> Vec<(String, Colour)> {
        match self {
            Self::ByZone(colours) => Zone::ALL.iter().map(|zone| zone.name().to_owned()).zip(*colours).collect(),
            Self::ByAge(stops) => {
                let label =
                    |index: usize| if index == 0 { "age 0".into() } else { crate::text::grouped(1 << (2 * index - 2)) };
                stops.iter().enumerate().map(|(index, colour)| (label(index), *colour)).collect()
            }
        }
    }
}
