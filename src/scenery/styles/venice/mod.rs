//! Plaster and tiles on stone quays, in a green lagoon.

mod boat;
mod commercial;
mod fronts;
mod industrial;
mod residential;
mod spread;

use super::style::Style;
use crate::{
    city::Zone,
    scenery::{Colour, Paint, colour::deepened, hex, quays},
};

pub(super) static STYLE: Style = Style {
    name: "venice",
    description: "plaster, tiles and stone quays in a green lagoon",
    usual_hour: 16.5,
    zone_colours: [hex(0xe0c094), hex(0xf5bf2e), hex(0x8a5239)],
    paint,
    scheme: None,
    height: None,
    catalogues: [residential::CATALOGUE, commercial::CATALOGUE, industrial::CATALOGUE],
    spread: spread::build,
    belfry: residential::campanile,
    landmark: |_| None,
    boat: boat::lugger,
    shore: |build, edge, _| quays::wall(build, edge),
    shore_width: 0.0,
    hills: None,
    conversion: None,
};

const ROOFS: [Colour; 3] = [hex(0xc85c34), hex(0xcf8c30), hex(0x6e564e)];
const WASHES: [[Colour; 2]; 3] =
    [[hex(0xfbf6ea), hex(0xe4a27c)], [hex(0xfae6a6), hex(0xeda422)], [hex(0xa8694a), hex(0x74483a)]];
const PATINAS: [Colour; 3] = [hex(0x64a08e), hex(0x5f9f8c), hex(0x5d6468)];
const SLATE: Colour = hex(0x5f6e80);

fn paint(wall: Colour, zone: Option<Zone>) -> Paint {
    let (roof, washes, patina, slate) = match zone.map(|zone| zone as usize) {
        Some(zone) => (ROOFS[zone], WASHES[zone], PATINAS[zone], SLATE),
        None => {
            let roof = deepened(wall);
            (roof, [wall; 2], roof, roof)
        }
    };
    Paint { wall, roof, washes, patina, slate, accents: [roof; 2], from_afar: roof }
}
