//! White cubes, terraces, blue domes and windmills, on rock in a deep blue sea.

mod hills;
mod houses;
mod landmarks;
mod paints;
mod parts;
mod shore;

use self::paints::{WHITE, paint};
use super::{
    Scheme,
    style::{Conversion, HillStyle, Style},
};
use crate::scenery::hex;

pub(super) static STYLE: Style = Style {
    name: "aegean",
    description: "white terraces, blue domes and windmills on rock in a deep blue sea",
    usual_hour: 16.25,
    zone_colours: [WHITE, hex(0xfde8b8), hex(0xcdbba4)],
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
        visibility: 1.25,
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
    hills: Some(HillStyle { ground: hills::GROUND, slope: hills::slope }),
    conversion: Some(Conversion { building: parts::convert, surroundings: shore::convert }),
};
