//! Dry hillsides: rock between the terraces, and white stairs where there are houses.

use super::WHITE;
use crate::scenery::{
    Colour, Material,
    colour::{self, hex},
    contours::TERRACE,
    dice::Dice,
    quays::MITRE,
    solid::{Builder, Plot},
    terraces::Slope,
};

pub(super) const GROUND: Colour = hex(0x8a6a42);
pub(super) const ROCK: Colour = hex(0x6e5a4e);

pub(super) fn slope(build: &mut Builder, slope: &Slope, dice: &mut Dice) {
    let (edge, run) = (slope.edge, if slope.is_lowest { dice.between(0.8..1.0) } else { dice.between(0.4..0.95) });
    let (plot, length, turn) = (edge.strip(MITRE * run, run), edge.from.distance(edge.to), edge.along().to_angle());
    let colour = colour::shade(colour::blend(ROCK, GROUND, 1.3 * (run - 0.4)), dice.between(0.96..1.04));
    let taper = [(length / 2.0 + 0.01) / plot.half_size().x, 0.02];
    build.block(Material::Scrub, colour, plot, -0.01..TERRACE).tapered(taper).turned(turn);
    if slope.is_near_houses && length > 0.9 && dice.chance(0.16) {
        return stairs(build, slope, run);
    }
    for _ in 0..(0.55 * length + dice.roll()) as u8 {
        let place = edge.from.lerp(edge.to, dice.roll()) + edge.outward() * run * dice.between(0.3..0.6);
        let plot = Plot::around(place, [dice.between(0.22..0.45), dice.between(0.16..0.28)]);
        build
            .block(Material::Scrub, colour::shade(ROCK, dice.between(1.05..1.4)), plot, 0.0..dice.between(0.25..0.42))
            .tapered([dice.between(0.35..0.7), dice.between(0.3..0.6)])
            .turned(turn + dice.between(-0.6..0.6))
            .detail();
    }
}

/// Up the middle of the slope.
fn stairs(build: &mut Builder, Slope { edge, .. }: &Slope, run: f32) {
    const STEPS: u8 = 5;
    let (turn, tread) = (edge.along().to_angle(), run / f32::from(STEPS));
    for step in (0..STEPS).map(f32::from) {
        let plot = Plot::around(edge.middle() + edge.outward() * (run - (step + 0.5) * tread), [0.11, tread / 2.0]);
        build
            .block(Material::Plain, WHITE, plot, 0.0..TERRACE * (step + 1.05) / f32::from(STEPS))
            .turned(turn)
            .detail();
    }
}
