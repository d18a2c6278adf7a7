//! Dark concrete, and the colours of lights.

use crate::{
    city::Zone,
    scenery::{Colour, Paint, colour, hex},
};

pub(super) const CONCRETE: Colour = hex(0x48506e);

pub(super) const DECK: Colour = hex(0x4c5474);

/// The other light of each zone.
const SECOND_LIGHTS: [Colour; 3] = [hex(0xaa61ff), hex(0x3c8cff), hex(0xa8f03c)];

/// The palette's colour is that of the lights.
pub(super) fn paint(light: Colour, zone: Option<Zone>) -> Paint {
    let [wall, roof] = [CONCRETE, DECK].map(|dark| colour::blend(dark, light, 0.07));
    let accents = [light, zone.map_or(light, |zone| SECOND_LIGHTS[zone as usize])];
    Paint { wall, roof, washes: [roof, hex(0x626a86)], patina: light, slate: roof, accents, from_afar: light }
}
