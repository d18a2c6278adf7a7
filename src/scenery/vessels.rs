//! What the cells of a spaceship are drawn as. Nothing else is this orange.
//!
//! They move from lot to lot, so nothing about them may depend on where they are.

use glam::Vec2;

use super::{
    Colour, Material, Shape, Solid, WATER_LEVEL,
    colour::{self, FOAM, IVORY, LAMPLIGHT, TARRED, TIMBER, hex},
    solid::{Builder, Plot},
};

const ORANGES: [Colour; 3] = [hex(0xf07410), hex(0xf58e0c), hex(0xe8640c)];
const HEAD: Colour = hex(0xd2401c);
const HULLS: [Colour; 4] = [hex(0xf0eee6), hex(0x1f2a33), hex(0xf0eee6), hex(0x2b4f7d)];

/// How far a sail is swung from the keel, in radians.
const SWING: f32 = 0.75;

/// A wake starts this far ahead of the first boat, and is this long.
const BOW_WAVE: f32 = 0.95;
const WAKE_LENGTH: f32 = 11.0;

/// Adds solids that are placed and turned along a heading.
struct Frame<'a, 'b> {
    build: &'a mut Builder<'b>,
    at: Vec2,
    heading: Vec2,
}

impl Frame<'_, '_> {
    /// `place` is ahead and to starboard.
    fn add(
        &mut self,
        (shape, material): (Shape, Material),
        colour: Colour,
        place: impl Into<Vec2>,
        half_size: [f32; 2],
        rise: std::ops::Range<f32>,
    ) -> &mut Solid {
        let plot = Plot::around(self.at + self.heading.rotate(place.into()), half_size);
        self.build.add(shape, material, colour, plot, rise).turned(self.heading.to_angle())
    }
}

const PLAIN: (Shape, Material) = (Shape::Box, Material::Plain);

pub(super) fn boat(build: &mut Builder, at: Vec2, heading: Vec2, number: usize) {
    // On a diagonal there is more room between neighbours.
    let half_length = if heading.x * heading.y == 0.0 { 0.46 } else { 0.56 };
    let (deck, peak) = (WATER_LEVEL + 0.2, WATER_LEVEL + 1.62 - 0.06 * (number % 3) as f32);
    let mut boat = Frame { build, at, heading };
    boat.add((Shape::Hull, Material::Plain), HULLS[number % 4], [0.0; 2], [half_length, 0.19], WATER_LEVEL..deck)
        .accented(colour::blend(TIMBER, IVORY, 0.3));

    // All sail on one tack, and on the one that shows most to the south-west, where cameras start.
    let swing = [SWING, -SWING].map(Vec2::from_angle).into_iter().min_by(|one, other| {
        let edgeways = |swing: &Vec2| heading.rotate(*swing).dot(Vec2::new(-0.6, 0.8)).abs();
        edgeways(one).total_cmp(&edgeways(other))
    });
    let (swing, mast, boom) = (swing.unwrap_or_default(), Vec2::X * 0.26, deck + 0.12);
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
    boat.add(PLAIN, TARRED, mast, [0.016; 2], deck..peak - 0.12).tapered([0.6; 2]).detail();
    boat.add(PLAIN, TARRED, mast - swing * 0.42, [0.45, 0.012], boom - 0.02..boom + 0.005).trim().turn +=
        swing.to_angle();
    boat.add((Shape::Box, Material::Timber), TIMBER, [-0.68 * half_length, 0.0], [0.08, 0.09], deck..deck + 0.06)
        .trim();
    let stern = [0.03 - half_length, 0.0];
    boat.add(PLAIN, TARRED, stern, [0.008; 2], deck..deck + 0.14).trim();
    boat.add((Shape::Box, Material::Lamp), LAMPLIGHT, stern, [0.028; 2], deck + 0.14..deck + 0.2).detail();
    let level = WATER_LEVEL + 0.014;
    boat.add((Shape::Sheet, Material::Wash), FOAM, [-0.5, 0.0], [half_length + 0.65, 0.4], level..level).detail();
    let pool = colour::shade(LAMPLIGHT, 0.7);
    boat.add((Shape::Sheet, Material::Lamplight), pool, [-0.3, 0.0], [1.0; 2], level..level).detail();
}

/// One bow wave for boats that lie within `half_width` of the first one's course. `shaders/marks.wgsl` draws it.
pub(super) fn wake(build: &mut Builder, bow: Vec2, heading: Vec2, half_width: f32) {
    let (level, half_size) = (WATER_LEVEL + 0.012, [WAKE_LENGTH / 2.0, 2.6 + 1.3 * half_width]);
    let place = [BOW_WAVE + 0.25 * half_width - WAKE_LENGTH / 2.0, 0.0];
    Frame { build, at: bow, heading }
        .add((Shape::Sheet, Material::Wake), FOAM, place, half_size, level..level)
        .footing();
}

pub(super) fn wagon(build: &mut Builder, at: Vec2, heading: Vec2, number: usize) {
    const BED: f32 = 0.14;
    const HORSES: [Colour; 3] = [hex(0x6b4a32), hex(0xe4dccb), hex(0x3a2f2a)];
    let (mut wagon, cloth) = (Frame { build, at, heading }, ORANGES[number % 3]);
    let body = [-0.14, 0.0];
    wagon.add((Shape::Box, Material::Timber), TIMBER, body, [0.3, 0.2], 0.0..BED + 0.12).tapered([1.1, 1.1]);
    let canvas = (Shape::Box, Material::Canvas);
    wagon.add(canvas, cloth, body, [0.31, 0.22], BED + 0.12..BED + 0.36).tapered([1.0, 0.92]);
    wagon.add(canvas, cloth, body, [0.31, 0.2], BED + 0.36..BED + 0.5).tapered([1.0, 0.4]);
    for end in [-0.2, 0.2] {
        wagon
            .add(canvas, IVORY, [body[0] + end, 0.0], [0.025, 0.226], BED + 0.12..BED + 0.365)
            .tapered([1.0, 0.92])
            .trim();
        let wheels =
            wagon.add((Shape::Crown, Material::Plain), TARRED, [body[0] + end, 0.0], [0.12, 0.27], -0.02..0.22);
        wheels.detail();
    }
    let horse = HORSES[number % 3];
    wagon.add(PLAIN, horse, [0.34, 0.0], [0.13, 0.05], 0.1..0.22).detail();
    wagon.add(PLAIN, horse, [0.47, 0.0], [0.05, 0.03], 0.18..0.33).tapered([0.7; 2]).detail();
    for legs in [0.24, 0.43] {
        wagon.add(PLAIN, horse, [legs, 0.0], [0.018, 0.045], 0.0..0.1).trim();
    }
    wagon.add(PLAIN, TARRED, [0.16, 0.0], [0.01; 2], BED..1.0).detail();
    wagon.add((Shape::Sail, Material::Canvas), cloth, [0.03, 0.0], [0.14, 0.015], 0.8..1.0).detail();
    wagon.add((Shape::Box, Material::Lamp), LAMPLIGHT, [0.2, 0.14], [0.025; 2], 0.36..0.42).detail();
}
