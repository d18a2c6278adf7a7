//! Dry hillsides: rock by the shore, dry-stone walls between the terraces, and white walls and stairs where there are houses.

use super::paints::WHITE;
use crate::scenery::{
    Colour, Material, Shape, WATER_LEVEL,
    colour::{self, hex},
    contours::TERRACE,
    dice::Dice,
    outline::Edge,
    quays::MITRE,
    solid::{Builder, Plot},
    styles::style::Slope,
};

pub(super) const GROUND: Colour = hex(0xa8a060);
pub(super) const ROCK: Colour = hex(0xa49684);

const DRY_STONE: Colour = hex(0xcabea8);
const OLEANDER: Colour = hex(0xc83c82);
const MAQUIS: Colour = hex(0x3e6238);

pub(super) fn slope(build: &mut Builder, slope: &Slope, dice: &mut Dice) {
    match slope {
        Slope { is_in_village: true, .. } => wall(build, &slope.edge, dice),
        Slope { is_lowest: true, .. } => rocks(build, &slope.edge, dice),
        _ => dry_stone_wall(build, &slope.edge, dice),
    }
}

/// With bushes in its shelter.
fn dry_stone_wall(build: &mut Builder, edge: &Edge, dice: &mut Dice) {
    const HALF_WIDTH: f32 = 0.05;
    let (colour, top) = (colour::shade(DRY_STONE, dice.between(0.92..1.08)), TERRACE + dice.between(0.02..0.05));
    let plot = edge.strip(MITRE * HALF_WIDTH, HALF_WIDTH);
    build.block(Material::Masonry, colour, plot, -0.01..top).turned(edge.along().to_angle());
    for _ in 0..(0.22 * edge.from.distance(edge.to) + dice.roll()) as u8 {
        let radius = dice.between(0.16..0.3);
        let plot = Plot::square(edge.from.lerp(edge.to, dice.roll()) + edge.outward() * 0.7 * radius, radius);
        let colour = colour::shade(if dice.chance(0.1) { OLEANDER } else { MAQUIS }, dice.between(0.85..1.2));
        build.add(Shape::Crown, Material::Plain, colour, plot, -0.05..1.7 * radius).detail();
    }
}

fn rocks(build: &mut Builder, edge: &Edge, dice: &mut Dice) {
    let run = dice.between(0.7..1.0);
    let (plot, length, turn) = (edge.strip(MITRE * run, run), edge.from.distance(edge.to), edge.along().to_angle());
    let colour = colour::shade(colour::blend(ROCK, GROUND, run - 0.7), dice.between(0.96..1.04));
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
