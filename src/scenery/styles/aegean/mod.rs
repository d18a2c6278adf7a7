//! White cubes, terraces, blue domes and windmills, on rock in a deep blue sea.

mod hills;
mod houses;
mod landmarks;
mod parts;
mod shore;

use super::{Conversion, Scheme, Style};
use crate::{
    city::Zone,
    scenery::{Colour, Paint, colour, hex, terraces::Hills},
};

pub(super) static STYLE: Style = Style {
    name: "aegean",
    description: "white terraces, blue domes and windmills on rock in a deep blue sea",
    usual_hour: 16.25,
    zone_colours: [WHITE, hex(0xfadfa8), hex(0xcdbba4)],
    paint,
    scheme: Some(Scheme {
        water: [[0.002, 0.03, 0.16], [0.003, 0.095, 0.33], [0.02, 0.42, 0.52]],
        mirror: 0.75,
        smear: 0.0,
        barrenness: 0.8,
        soil: [1.9, 1.25, 0.55],
        stone_gain: 0.9,
        lamp: [1.0, 0.66, 0.3],
        pool: [0.55, 0.4, 0.16],
        rooms: [[1.1, 0.56, 0.13], [1.1, 0.8, 0.32], [1.1, 0.8, 0.32]],
        bloom: [0.62, 0.5, 0.28],
        far_glow: 0.0,
        has_fair_clouds: false,
        least_lamps: 0.0,
        skyglow: [0.0; 3],
        skies: [
            [[0.94, 0.93, 1.0], [0.92, 1.0, 1.28], [0.55, 0.68, 1.0], [0.72, 0.8, 1.0], [0.4, 0.55, 0.92]],
            [[1.5, 1.7, 1.6], [1.5, 1.6, 1.4], [0.6, 1.0, 1.1], [0.6, 0.9, 0.95], [0.35, 0.75, 0.8]],
        ],
    }),
    height: Some(|height| 0.4 + 0.62 * height.powf(0.62)),
    catalogues: [houses::RESIDENTIAL, houses::COMMERCIAL, houses::INDUSTRIAL],
    spread: houses::village,
    belfry: houses::bell_tower,
    landmark: landmarks::of,
    boat: shore::caique,
    shore: shore::rocks,
    shore_width: 0.26,
    hills: Some(Hills { ground: hills::GROUND, slope: hills::slope }),
    conversion: Some(Conversion { building: parts::convert, surroundings: shore::convert }),
};

const WHITE: Colour = hex(0xf6f4ee);
const BLUE: Colour = hex(0x1450c0);

/// For each zone: the floors of terraces, two washes, and two paints for doors and domes.
const PAINTS: [[Colour; 5]; 3] = [
    [hex(0xeceae4), WHITE, hex(0xf8e6dc), BLUE, hex(0x1c6cd0)],
    [hex(0xefdcb8), hex(0xfcf0d4), hex(0xf6c49c), BLUE, hex(0x173f9c)],
    [hex(0xdcd4c6), hex(0xe4dacb), hex(0xb09c84), hex(0xb8402c), hex(0x1c8c8c)],
];

fn paint(wall: Colour, zone: Option<Zone>) -> Paint {
    let deep = colour::deepened(wall);
    let [roof, one, other, patina, second] = zone.map_or([wall, wall, wall, deep, deep], |zone| PAINTS[zone as usize]);
    let from_afar = colour::blend(wall, roof, 0.3);
    Paint { wall, roof, washes: [one, other], patina, slate: roof, accents: [patina, second], from_afar }
}
