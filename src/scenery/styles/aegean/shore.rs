//! Rock, dry ground, olives and fishing boats.

use glam::Vec2;

use super::{
    hills::{GROUND, ROCK},
    paints::{BLUE, WHITE},
};
use crate::scenery::{
    Colour, Material, Shape, Solid, WATER_LEVEL,
    colour::{self, COPING, IVORY, PAVING, TARRED, TIMBER, hex},
    dice::Dice,
    outline::Edge,
    solid::{Builder, Plot},
    vessels::{DECK, ORANGES, PLAIN, Vessel},
};

const SHALLOWS: Colour = hex(0x22e0e0);
const FLAGSTONES: Colour = hex(0xc2b8a8);
const LIMED_STONE: Colour = hex(0xdcd8d0);
const SCRUB: Colour = hex(0xa09460);
const OLIVE: Colour = hex(0x40603c);

/// A slope into bright shallows, with boulders along it.
pub(super) fn rocks(build: &mut Builder, edge: &Edge, dice: &mut Dice) {
    let (slope, length) = (edge.strip(0.125, 0.3), edge.from.distance(edge.to));
    let taper = Vec2::new((length / 2.0 + 0.02) / slope.half_size().x, 0.15);
    build
        .block(Material::Scrub, colour::shade(ROCK, 0.85), slope, WATER_LEVEL..0.012)
        .tapered(taper)
        .turned(edge.along().to_angle())
        .accented(GROUND)
        .footing();
    let shallows = edge.strip(1.4, 1.7);
    build.sheet(Material::Shallows, SHALLOWS, shallows, WATER_LEVEL + 0.005).turned(edge.along().to_angle()).footing();
    let count = (length / 1.1).ceil();
    for step in 0..count as u8 {
        let place =
            edge.from.lerp(edge.to, (f32::from(step) + dice.roll()) / count) + edge.outward() * dice.between(0.05..0.2);
        let (plot, top) =
            (Plot::around(place, [dice.between(0.14..0.3), dice.between(0.12..0.2)]), dice.between(-0.08..0.06));
        let stone = colour::shade(ROCK, dice.between(0.8..1.1));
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
        (_, Material::Foam) => WHITE,
        (_, Material::Quay) => LIMED_STONE,
        // Olives and shrubs, down to the ground, and slim cypresses.
        (Shape::Crown, Material::Foliage) if solid.pose.taper == Vec2::ONE => {
            let pose = &mut solid.pose;
            let (height, share) = (pose.top - pose.bottom, 0.45 + 0.05 * solid.turn);
            (pose.half_size, pose.bottom) = (share * pose.half_size, pose.bottom - 0.17 * height);
            pose.top = pose.bottom + 0.85 * share * height;
            colour::blend(solid.colour, OLIVE, 0.9)
        }
        (Shape::Crown, Material::Foliage) => {
            let pose = &mut solid.pose;
            (pose.half_size, pose.top) = (0.55 * pose.half_size, pose.bottom + 0.7 * (pose.top - pose.bottom));
            colour::shade(solid.colour, 0.85)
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
