//! What the cells of a spaceship are drawn as. Nothing else is this orange.
//!
//! They move from lot to lot, so nothing about them may depend on where they are.

use glam::Vec2;

use super::{
    Colour, Material, Shape, Solid, WATER_LEVEL,
    colour::{self, FOAM, IVORY, LAMPLIGHT, TARRED, TIMBER, hex},
    solid::{Builder, Plot},
};

pub(super) const ORANGES: [Colour; 3] = [hex(0xf07410), hex(0xf58e0c), hex(0xe8640c)];

pub(super) const DECK: f32 = WATER_LEVEL + 0.2;

/// How far a sail is swung from the keel, in radians.
const SWING: f32 = 0.75;

/// A wake starts this far ahead of the first boat, and is this long.
const BOW_WAVE: f32 = 0.95;
const WAKE_LENGTH: f32 = 11.0;

/// Adds solids that are placed and turned along a heading.
pub(super) struct Vessel<'a, 'b> {
    build: &'a mut Builder<'b>,
    at: Vec2,
    heading: Vec2,
}

impl Vessel<'_, '_> {
    /// `place` is ahead and to starboard.
    pub fn add(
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

    /// On a diagonal there is more room between neighbours.
    pub fn half_length(&self) -> f32 {
        if self.heading.x * self.heading.y == 0.0 { 0.46 } else { 0.56 }
    }

    /// From the keel to a sail. All are on one tack: the one that shows most to the south-west, where cameras start.
    pub fn swing(&self) -> Vec2 {
        let edgeways = |swing: Vec2| self.heading.rotate(swing).dot(Vec2::new(-0.6, 0.8)).abs();
        let [one, other] = [SWING, -SWING].map(Vec2::from_angle);
        if edgeways(other) < edgeways(one) { other } else { one }
    }
}

/// Builds the hull and the sails of the boat that has some number in its convoy.
pub(super) type BoatBlueprint = fn(&mut Vessel, usize);

pub(super) const PLAIN: (Shape, Material) = (Shape::Box, Material::Plain);

pub(super) fn boat(build: &mut Builder, hull: BoatBlueprint, at: Vec2, heading: Vec2, number: usize) {
    let mut boat = Vessel { build, at, heading };
    hull(&mut boat, number);
    let half_length = boat.half_length();
    let stern = [0.03 - half_length, 0.0];
    boat.add(PLAIN, TARRED, stern, [0.008; 2], DECK..DECK + 0.14).trim();
    boat.add((Shape::Box, Material::Lamp), LAMPLIGHT, stern, [0.028; 2], DECK + 0.14..DECK + 0.2).detail();
    let level = WATER_LEVEL + 0.014;
    boat.add((Shape::Sheet, Material::Wash), FOAM, [-0.5, 0.0], [half_length + 0.65, 0.4], level..level).detail();
    let pool = colour::shade(LAMPLIGHT, 0.7);
    boat.add((Shape::Sheet, Material::Lamplight), pool, [-0.3, 0.0], [1.0; 2], level..level).detail();
}

/// One bow wave for boats that lie within `half_width` of the first one's course. `shaders/marks.wgsl` draws it.
pub(super) fn wake(build: &mut Builder, bow: Vec2, heading: Vec2, half_width: f32) {
    let (level, half_size) = (WATER_LEVEL + 0.012, [WAKE_LENGTH / 2.0, 2.6 + 1.3 * half_width]);
    let place = [BOW_WAVE + 0.25 * half_width - WAKE_LENGTH / 2.0, 0.0];
    Vessel { build, at: bow, heading }
        .add((Shape::Sheet, Material::Wake), FOAM, place, half_size, level..level)
        .footing();
}

pub(super) fn wagon(build: &mut Builder, at: Vec2, heading: Vec2, number: usize) {
    const BED: f32 = 0.14;
    const HORSES: [Colour; 3] = [hex(0x6b4a32), hex(0xe4dccb), hex(0x3a2f2a)];
    let (mut wagon, cloth) = (Vessel { build, at, heading }, ORANGES[number % 3]);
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
