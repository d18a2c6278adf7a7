//! Dry hillsides: rock between the terraces, and white walls and stairs where there are houses.

use super::paints::WHITE;
use crate::scenery::{
    Colour, Material, WATER_LEVEL,
    colour::{self, hex},
    contours::TERRACE,
    dice::Dice,
    outline::Edge,
    quays::MITRE,
    solid::{Builder, Plot},
    styles::style::Slope,
};

pub(super) const GROUND: Colour = hex(0x8c8256);
pub(super) const ROCK: Colour = hex(0x84705e);

pub(super) fn slope(build: &mut Builder, slope: &Slope, dice: &mut Dice) {
    if slope.is_in_village {
        return wall(build, &slope.edge, dice);
    }
    let (edge, run) = (slope.edge, if slope.is_lowest { dice.between(0.8..1.0) } else { dice.between(0.4..0.95) });
    let (plot, length, turn) = (edge.strip(MITRE * run, run), edge.from.distance(edge.to), edge.along().to_angle());
    let colour = colour::shade(colour::blend(ROCK, GROUND, 0.6 * (run - 0.4)), dice.between(0.96..1.04));
    let taper = [(length / 2.0 + 0.01) / plot.half_size().x, 0.02];
    build.block(Material::Scrub, colour, plot, -0.01..TERRACE).tapered(taper).turned(turn);
    for _ in 0..(0.4 * length + dice.roll()) as u8 {
        let place = edge.from.lerp(edge.to, dice.roll()) + edge.outward() * run * dice.between(0.3..0.6);
        let plot = Plot::around(place, [dice.between(0.22..0.45), dice.between(0.16..0.28)]);
        build
            .block(Material::Scrub, colour::shade(ROCK, dice.between(0.95..1.15)), plot, 0.0..dice.between(0.25..0.42))
            .tapered([dice.between(0.35..0.7), dice.between(0.3..0.6)])
            .turned(turn + dice.between(-0.6..0.6))
            .detail();
    }
}

/// A retaining wall, now and then with stairs along its foot.
fn wall(build: &mut Builder, edge: &Edge, dice: &mut Dice) {
    const HALF_WIDTH: f32 = 0.04;
    const STEPS: u8 = 5;
    const TREAD: f32 = 0.12;
    let turn = edge.along().to_angle();
    build.block(Material::Plain, WHITE, edge.strip(MITRE * HALF_WIDTH, HALF_WIDTH), -0.01..TERRACE + 0.07).turned(turn);
    if edge.from.distance(edge.to) < 0.9 || dice.chance(0.45) {
        return;
    }
    let way = edge.along() * dice.pick(&[-TREAD, TREAD]);
    for step in (0..STEPS).map(f32::from) {
        let plot = Plot::around(edge.middle() + edge.outward() * 0.13 + way * (step - 2.0), [TREAD / 2.0, 0.1]);
        build.block(Material::Plain, WHITE, plot, 0.0..TERRACE * (step + 1.0) / f32::from(STEPS)).turned(turn).detail();
    }
}

/// What a house stands on where the hill has given way under it.
pub(super) fn crag(build: &mut Builder, plot: Plot, height: f32) {
    let foot = plot.grown(0.03 + 0.12 * height);
    let taper = (plot.half_size() + 0.02) / foot.half_size();
    build.block(Material::Scrub, ROCK, foot, WATER_LEVEL..height).tapered(taper);
}
