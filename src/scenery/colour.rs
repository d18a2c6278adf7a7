//! Colours of things that no palette changes, and mixing them.

/// A roof is canvas below this age.
pub(crate) const TILED_AGE: u64 = 2;

/// sRGB.
pub(crate) type Colour = [u8; 3];

/// What a palette gives a building.
#[derive(Clone, Copy)]
pub(crate) struct Paint {
    pub wall: Colour,
    pub roof: Colour,
    /// What some walls are washed toward, and what some metal roofs weather to.
    pub washes: [Colour; 2],
    pub patina: Colour,
    /// For the broad roofs of a downtown.
    pub slate: Colour,
    /// For a style's doors or lights: the usual colour, and that of some quarters.
    pub accents: [Colour; 2],
    /// The building's one colour where it is too far off to be built of solids.
    pub from_afar: Colour,
}

impl Paint {
    /// A cottage that will show its roof is under canvas at first.
    pub fn seen_from_above(&self, age: u64) -> Colour {
        if age < TILED_AGE && self.from_afar == self.roof { blend(self.wall, CANVAS, 0.72) } else { self.from_afar }
    }
}

pub(crate) const fn hex(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    [red, green, blue]
}

pub(super) const CANVAS: Colour = hex(0xfffaf0);
pub(super) const IVORY: Colour = hex(0xf3ead6);
pub(super) const COPING: Colour = hex(0xd6cbb4);
pub(super) const SANDSTONE: Colour = hex(0xbfa889);
pub(crate) const STONE: Colour = hex(0xa3977f);
pub(super) const PAVING: Colour = hex(0xad9f88);
pub(super) const TIMBER: Colour = hex(0xb89468);
pub(super) const TARRED: Colour = hex(0x40352e);
pub(super) const IRON: Colour = hex(0x2c3338);
pub(super) const LAMPLIGHT: Colour = hex(0xffd9a8);
pub(super) const FOAM: Colour = hex(0xd8fff6);
pub(super) const LEAVES: Colour = hex(0x3f6e3c);

pub(super) fn blend(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}

pub(super) fn scaled(colour: Colour, factors: [f32; 3]) -> Colour {
    std::array::from_fn(|channel| (f32::from(colour[channel]) * factors[channel]) as u8)
}

pub(super) fn shade(colour: Colour, factor: f32) -> Colour {
    scaled(colour, [factor; 3])
}

/// A darker, more saturated shade, which goes with any original colour.
pub(super) fn deepened(colour: Colour) -> Colour {
    let brightest = f32::from(colour.into_iter().fold(1, u8::max));
    colour.map(|channel| (0.8 * f32::from(channel) * (f32::from(channel) / brightest).sqrt()) as u8)
}
