//! Rock, dry ground, olives and fishing boats.

use glam::Vec2;

use super::{BLUE, WHITE};
use crate::scenery::{
    Colour, Material, Shape, Solid, WATER_LEVEL,
    colour::{self, COPING, IVORY, PAVING, TARRED, TIMBER, hex},
    dice::Dice,
    outline::Edge,
    solid::{Builder, Plot},
    vessels::{DECK, ORANGES, PLAIN, Vessel},
};

const ROCK: Colour = hex(0x786858);
const EARTH: Colour = hex(0x9a8668);
const FLAGSTONES: Colour = hex(0xb4b0aa);
const SCRUB: Colour = hex(0x8a744c);
const OLIVE: Colour = hex(0x647a52);

/// A slope, with boulders along it.
pub(super) fn rocks(build: &mut Builder, edge: &Edge, dice: &mut Dice) {
    let (slope, length) = (edge.strip(0.125, 0.3), edge.from.distance(edge.to));
    let taper = Vec2::new((length / 2.0 + 0.02) / slope.half_size().x, 0.15);
    build
        .block(Material::Quay, ROCK, slope, WATER_LEVEL..0.012)
        .tapered(taper)
        .turned(edge.along().to_angle())
        .accented(EARTH)
        .footing();
    let count = (length / 0.55).ceil();
    for step in 0..count as u8 {
        let place =
            edge.from.lerp(edge.to, (f32::from(step) + dice.roll()) / count) + edge.outward() * dice.between(0.0..0.14);
        let (plot, top) =
            (Plot::around(place, [dice.between(0.16..0.3), dice.between(0.13..0.2)]), dice.between(-0.04..0.13));
        let stone = colour::shade(ROCK, dice.between(0.9..1.35));
        let taper = [dice.between(0.3..0.65), dice.between(0.2..0.6)];
        build
            .block(Material::Plain, stone, plot, WATER_LEVEL..top)
            .tapered(taper)
            .turned(dice.between(0.0..3.1))
            .detail();
    }
}

pub(super) fn convert(solid: &mut Solid) {
    let own = match (solid.shape, solid.material) {
        (Shape::Bridge | Shape::Viaduct, _) => WHITE,
        (_, Material::Paving) if solid.colour == PAVING => FLAGSTONES,
        (_, Material::Lawn) => SCRUB,
        // Where a tree would be, there is as often a crag. It hides the trunk.
        (Shape::Crown, Material::Foliage) if solid.pose.taper == Vec2::ONE && (1.0..3.4).contains(&solid.turn) => {
            let (pose, rise) = (&mut solid.pose, 0.2 * solid.turn);
            let height = pose.top - pose.bottom;
            (pose.half_size, pose.taper) =
                (pose.half_size * Vec2::new(1.25, 0.85), Vec2::new(0.75 - rise / 2.0, rise * 0.8));
            (pose.bottom, pose.top) = (pose.bottom - 0.3 * height, pose.bottom + (0.15 + 0.5 * rise) * height);
            (solid.shape, solid.material) = (Shape::Box, Material::Plain);
            colour::shade(ROCK, 1.0 + 0.45 * rise)
        }
        // Cypresses stay tall and dark.
        (Shape::Crown, Material::Foliage) if solid.pose.taper == Vec2::ONE => {
            let pose = &mut solid.pose;
            (pose.half_size, pose.top) = (0.72 * pose.half_size, pose.bottom + 0.66 * (pose.top - pose.bottom));
            colour::blend(solid.colour, OLIVE, 0.7)
        }
        (Shape::Hull, _) if solid.colour[0] < 128 => BLUE,
        (_, Material::Plain) if solid.colour == COPING || solid.colour == IVORY => WHITE,
        _ => return,
    };
    solid.accent = if solid.accent == solid.colour { own } else { solid.accent };
    solid.colour = own;
}

/// A white hull with a blue strake, under a lateen sail and a jib.
pub(super) fn caique(boat: &mut Vessel, number: usize) {
    let (half_length, peak) = (boat.half_length(), WATER_LEVEL + 1.6 - 0.06 * (number % 3) as f32);
    let hull = (Shape::Hull, Material::Plain);
    boat.add(hull, WHITE, [0.0; 2], [half_length, 0.19], WATER_LEVEL..DECK - 0.05);
    boat.add(hull, BLUE, [0.0; 2], [half_length + 0.03, 0.21], DECK - 0.06..DECK).accented(TIMBER);
    let (swing, mast, boom) = (boat.swing(), Vec2::X * 0.14, DECK + 0.1);
    let sail =
        boat.add((Shape::Sail, Material::Canvas), ORANGES[number % 3], mast - swing * 0.2, [0.52, 0.11], boom..peak);
    sail.tapered([0.04, 0.5]).turn += swing.to_angle();
    let jib =
        boat.add((Shape::Sail, Material::Canvas), WHITE, [half_length - 0.06, 0.0], [0.17, 0.04], boom..0.6 * peak);
    jib.tapered([0.05, 0.5]).detail();
    boat.add(PLAIN, TARRED, mast, [0.014; 2], DECK..peak - 0.2).tapered([0.6; 2]).detail();
    boat.add(PLAIN, WHITE, [-0.62 * half_length, 0.0], [0.09; 2], DECK..DECK + 0.1).accented(BLUE).trim();
}
