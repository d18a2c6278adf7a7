//! A lugger with a striped sail.

use glam::Vec2;

use crate::scenery::{
    Colour, Material, Shape, WATER_LEVEL,
    colour::{self, IVORY, TARRED, TIMBER, hex},
    vessels::{DECK, ORANGES, PLAIN, Vessel},
};

const HEAD: Colour = hex(0xd2401c);
const HULLS: [Colour; 4] = [hex(0xf0eee6), hex(0x1f2a33), hex(0xf0eee6), hex(0x2b4f7d)];

pub(super) fn lugger(boat: &mut Vessel, number: usize) {
    let (half_length, peak) = (boat.half_length(), WATER_LEVEL + 1.62 - 0.06 * (number % 3) as f32);
    boat.add((Shape::Hull, Material::Plain), HULLS[number % 4], [0.0; 2], [half_length, 0.19], WATER_LEVEL..DECK)
        .accented(colour::blend(TIMBER, IVORY, 0.3));
    let (swing, mast, boom) = (boat.swing(), Vec2::X * 0.26, DECK + 0.12);
    // The thinner and taller ones show above the first as its stripes.
    let cloths = [(ORANGES[number % 3], 0.0, 0.1), (IVORY, 0.075, 0.07), (HEAD, 0.24, 0.04)];
    for (layer, (cloth, higher, belly)) in cloths.into_iter().enumerate() {
        let sail = (Shape::Sail, Material::Canvas);
        let sail = boat.add(sail, cloth, mast - swing * 0.42, [0.43, belly], boom..peak - 0.24 + higher);
        sail.turn += swing.to_angle();
        if layer > 0 {
            sail.detail();
        }
    }
    boat.add(PLAIN, TARRED, mast, [0.016; 2], DECK..peak - 0.12).tapered([0.6; 2]).detail();
    boat.add(PLAIN, TARRED, mast - swing * 0.42, [0.45, 0.012], boom - 0.02..boom + 0.005).trim().turn +=
        swing.to_angle();
    boat.add((Shape::Box, Material::Timber), TIMBER, [-0.68 * half_length, 0.0], [0.08, 0.09], DECK..DECK + 0.06)
        .trim();
}
