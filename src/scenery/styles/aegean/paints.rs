//! Limewash, and the paints of doors and domes.

use crate::{
    city::Zone,
    scenery::{Colour, Paint, colour, hex},
};

pub(super) const WHITE: Colour = hex(0xf6f4ee);

pub(super) const BLUE: Colour = hex(0x1450c0);

/// For each zone: the floors of terraces, two washes, and two paints for doors and domes.
const PAINTS: [[Colour; 5]; 3] = [
    [hex(0xeceae4), WHITE, hex(0xf8e6dc), BLUE, hex(0x1c6cd0)],
    [hex(0xefdcb8), hex(0xfcf0d4), hex(0xf6c49c), BLUE, hex(0x173f9c)],
    [hex(0xdcd4c6), hex(0xe4dacb), hex(0xb09c84), hex(0xb8402c), hex(0x1c8c8c)],
];

pub(super) fn paint(wall: Colour, zone: Option<Zone>) -> Paint {
    let deep = colour::deepened(wall);
    let [roof, one, other, patina, second] = zone.map_or([wall, wall, wall, deep, deep], |zone| PAINTS[zone as usize]);
    let from_afar = colour::blend(wall, roof, 0.3);
    Paint { wall, roof, washes: [one, other], patina, slate: roof, accents: [patina, second], from_afar }
}
