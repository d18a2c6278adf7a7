//! How pages are laid out in the atlas.
//!
//! | Layer | Red | Green | Blue | Alpha |
//! |---|---|---|---|---|
//! | life | town, before | town, after | stirred, before | stirred, after |
//! | imprint, even and odd | colour of the buildings, times alpha | | | 0 only if nothing lives there |
//! | relief | normal x | normal z | height near the shore; on flat land, moisture | woods |
//! | country | once built on | ridge of a road | | moisture |
//! | relief, of a sea bed | depth | inside a bank | inside dry land | moisture |
//! | country, of a sea bed | inside woods | beyond the reef | from a creek | surf |

/// A page has a border of one texel, so that filtering meets its neighbours.
pub(crate) const PAGE_SIDE: usize = 66;
pub(super) const PAGE_TEXELS: usize = PAGE_SIDE * PAGE_SIDE;

pub(crate) const LIFE_LAYER: u32 = 0;
pub(crate) const RELIEF_LAYER: u32 = 3;
pub(crate) const COUNTRY_LAYER: u32 = 4;

/// The range of the sea bed's signed distances, centred on zero: in texels, and in lots for that beyond the reef.
pub(crate) const BED_RANGE: f64 = 16.0;
pub(crate) const SURF_RANGE: f64 = 48.0;

/// Even and odd generations have a layer each, so that blinkers need no uploads once a city has settled.
pub(crate) fn imprint_layer(generation: u64) -> u32 {
    1 + (generation % 2) as u32
}

/// Atlas sizes in texels. Every adapter supports the first. They are powers of two, so that UVs are exact.
pub(super) const SIDES: [u32; 2] = [2048, 4096];

pub(super) fn capacity(side: u32) -> usize {
    (side as usize / PAGE_SIDE).pow(2)
}

/// Encodes a value from 0 to 1 as an 8-bit unorm.
pub(in crate::prepare) fn unit_byte(share: f32) -> u8 {
    // A float this large has no fraction, so the sum rounds. Unlike a cast, that vectorises.
    const WHOLE: f32 = (1 << 23) as f32;
    (share.clamp(0.0, 1.0) * 255.0 + WHOLE).to_bits() as u8
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct AtlasLayout {
    /// In texels.
    pub side: u32,
    /// Whether there are relief and country layers, which plain water has no use for.
    pub has_relief: bool,
    pub has_heights: bool,
}

impl AtlasLayout {
    pub const EMPTY: Self = Self { side: 1, has_relief: false, has_heights: false };

    pub fn layer_count(self) -> u32 {
        if self.has_relief { COUNTRY_LAYER + 1 } else { RELIEF_LAYER }
    }

    /// The first texel of the page in `slot`, border included.
    pub(super) fn corner(self, slot: u32) -> [u32; 2] {
        let across = self.side / PAGE_SIDE as u32;
        [slot % across, slot / across].map(|place| place * PAGE_SIDE as u32)
    }
}
