//! Dark towers, signs and strips of light, over black water.

mod harbour;
mod landmarks;
mod paints;
mod parts;
mod towers;

use self::paints::paint;
use super::{
    Scheme,
    style::{Conversion, Style},
};
use crate::scenery::hex;

pub(super) static STYLE: Style = Style {
    name: "neon",
    description: "dark towers, signs and strips of light; at night unless --time is given",
    usual_hour: 22.0,
    zone_colours: [hex(0xff38ad), hex(0x27daff), hex(0xf0e040)],
    paint,
    scheme: Some(Scheme {
        water: [[0.016, 0.04, 0.11], [0.02, 0.06, 0.15], [0.025, 0.13, 0.24]],
        mirror: 2.3,
        smear: 1.0,
        barrenness: 1.0,
        soil: [0.2, 0.5, 0.6],
        stone_gain: 0.5,
        lamp: [0.35, 0.45, 1.0],
        pool: [0.5, 0.5, 0.5],
        rooms: [[0.3, 0.2, 0.34], [0.7, 0.42, 0.14], [0.12, 0.3, 0.42]],
        bloom: [1.35, 1.35, 1.35],
        far_glow: 1.0,
        has_fair_clouds: false,
        least_lamps: 0.4,
        skyglow: [0.07, 0.022, 0.17],
        visibility: 0.45,
        skies: [
            [[0.85, 0.85, 1.0], [1.0, 0.9, 1.1], [1.4, 0.65, 0.85], [1.1, 0.7, 0.9], [1.2, 0.65, 0.85]],
            [[1.2, 1.7, 1.5], [2.6, 2.7, 2.5], [1.0, 0.6, 0.7], [1.0, 0.3, 0.6], [0.5, 0.2, 0.55]],
        ],
    }),
    height: None,
    catalogues: towers::CATALOGUES,
    spread: towers::complex,
    belfry: towers::needle,
    landmark: landmarks::of,
    boat: harbour::hydrofoil,
    shore: harbour::sea_wall,
    shore_width: 0.0,
    hills: None,
    conversion: Some(Conversion { building: parts::convert, surroundings: harbour::convert }),
};
