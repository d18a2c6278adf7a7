//! Sea walls with a line of light, dark streets and gardens, and hydrofoils.

use glam::Vec2;

use super::paints::{CONCRETE, DECK as DARK};
use crate::scenery::{
    Colour, Material, Motion, Shape, Solid, WATER_LEVEL,
    colour::{self, LAMPLIGHT, hex},
    dice::Dice,
    outline::Edge,
    quays,
    solid::Builder,
    vessels::{DECK, ORANGES, PLAIN, Vessel},
};

const WATERLINE: Colour = hex(0x2c5cc8);
const STREET_LAMP: Colour = hex(0x9cd8f0);
const GARDEN: Colour = hex(0x468890);
const STREET: Colour = hex(0x7890b8);

pub(super) fn sea_wall(build: &mut Builder, edge: &Edge, _: &mut Dice) {
    quays::wall(build, edge);
    build
        .block(Material::Tube, WATERLINE, edge.strip(0.031, 0.075), -0.03..0.0)
        .turned(edge.along().to_angle())
        .detail();
}

pub(super) fn convert(solid: &mut Solid) {
    let (colour, accent) = match solid.material {
        Material::Paving => (STREET, STREET),
        Material::Quay if solid.shape != Shape::Box => (hex(0x7884b8), hex(0x8c9ad0)),
        Material::Quay => (DARK, hex(0x66729a)),
        Material::Lawn => (GARDEN, GARDEN),
        Material::Foliage if solid.shape == Shape::Crown => {
            let pose = &mut solid.pose;
            (pose.half_size, pose.top) = (0.7 * pose.half_size, pose.bottom + 0.7 * (pose.top - pose.bottom));
            let leaves = colour::scaled(solid.colour, [0.6, 1.05, 1.9]);
            (leaves, leaves)
        }
        Material::Foliage => (colour::scaled(solid.colour, [0.6, 0.95, 1.7]), GARDEN),
        Material::Timber => (CONCRETE, CONCRETE),
        Material::Lamp if solid.colour == LAMPLIGHT => (STREET_LAMP, DARK),
        Material::Lamplight => (hex(0x5a8cd0), hex(0x5a8cd0)),
        Material::Foam => (hex(0x6c8cc0), hex(0x6c8cc0)),
        // Gulls are drones, and sails are lit.
        Material::Plain
            if solid.motion == Motion::Soaring || solid.motion == Motion::Sailing && solid.shape == Shape::Box =>
        {
            solid.material = Material::Tube;
            (hex(0x4870b8), hex(0x4870b8))
        }
        Material::Plain if solid.motion == Motion::Drifting => (hex(0x8c84a8), hex(0x8c84a8)),
        Material::Plain => (colour::blend(solid.colour, CONCRETE, 0.6), colour::blend(solid.accent, CONCRETE, 0.6)),
        _ => return,
    };
    (solid.colour, solid.accent) = (colour, accent);
}

/// A dark hull between outriggers, under a rigid wing that glows.
pub(super) fn hydrofoil(boat: &mut Vessel, number: usize) {
    let (half_length, peak, orange) = (boat.half_length(), WATER_LEVEL + 1.45, ORANGES[number % 3]);
    let hull = (Shape::Hull, Material::Metal);
    boat.add(hull, CONCRETE, [0.0; 2], [half_length, 0.13], WATER_LEVEL..DECK);
    for side in [-0.27, 0.27] {
        boat.add((Shape::Hull, Material::Tube), orange, [-0.1, side], [0.3, 0.035], WATER_LEVEL..WATER_LEVEL + 0.06)
            .detail();
    }
    boat.add(PLAIN, CONCRETE, [-0.1, 0.0], [0.04, 0.28], DECK - 0.13..DECK - 0.1).trim();
    let swing = boat.swing();
    let wing = boat.add(
        (Shape::Sail, Material::Tube),
        colour::shade(orange, 0.8),
        Vec2::X * 0.1 - swing * 0.1,
        [0.27, 0.05],
        DECK + 0.06..peak,
    );
    wing.tapered([0.55, 0.6]).turn += swing.to_angle();
}
