//! Jetties, steps, cranes, boats and gulls. None has a roof or a warm colour, so none can be taken for a cell.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::{
    Colour, Lod, Material, Motion, Shape, Solid, TileNeighbourhood, WATER_LEVEL,
    colour::{self, FOAM, IRON, IVORY, TARRED, TIMBER, hex},
    dice::{Dice, Purpose},
    land_masks::LandMasks,
    mask::Mask,
    outline::{Edge, Outline},
    solid::{Builder, Plot},
};
use crate::city::Zone;

const HULLS: [Colour; 6] = [hex(0xf0eee6), hex(0xf0eee6), hex(0x1f2a33), hex(0x2b4f7d), hex(0x2f6b5e), hex(0x7fa9c4)];
const CRANE: Colour = hex(0x4d6f86);

/// Boats put out only on water that has been still for this many generations.
const STILL_GENERATIONS: u64 = 40;
const SAILING_ODDS: f32 = 0.009;
const GULL_ODDS: f32 = 0.02;

/// A quay within this many lots of an industrial building is a wharf.
const WHARF_REACH: u32 = 3;

/// A jetty and its boats need open water this far from the lot of their quay, and boats sail this far from land.
const JETTY_REACH: u32 = 4;
const SAILING_REACH: u32 = 6;

pub(super) struct Harbour {
    /// The still water that is near enough to land for a jetty.
    water: Mask,
    wharves: Mask,
    sailing: Mask,
}

impl Harbour {
    pub fn new(chart: &LandMasks, bridged: &Mask) -> Self {
        let neighbourhood = &chart.neighbourhood;
        let water = chart.calm & !chart.land & !neighbourhood.stirred(STILL_GENERATIONS) & !bridged.grown(1);
        let mut works = Mask::EMPTY;
        for place in (chart.mature & (!chart.land).grown(WHARF_REACH + 1)).places(WHARF_REACH as i32) {
            let ((x, y), (born, age)) = (neighbourhood.coordinates(place), neighbourhood.birth_and_age(place));
            if neighbourhood.plan.zone(x, y, born, age) == Zone::Industrial {
                works.set(place);
            }
        }
        let offshore = chart.land.grown(JETTY_REACH);
        let mut sailing = Mask::EMPTY;
        for place in (water.shrunk(2) & offshore.grown(SAILING_REACH - JETTY_REACH)).places(0) {
            if neighbourhood.dice(Purpose::Boat, place).chance(SAILING_ODDS) {
                sailing.set(place);
            }
        }
        Self { water: water & offshore, wharves: works.grown(WHARF_REACH), sailing }
    }

    /// The lots whose harbour may differ, besides those where the shore does.
    pub fn differences(&self, other: &Self) -> Mask {
        (self.water ^ other.water).grown(JETTY_REACH) | self.wharves ^ other.wharves | self.sailing ^ other.sailing
    }

    pub fn furnish(
        &self,
        neighbourhood: &TileNeighbourhood,
        (shore, shore_width): (&Outline, f32),
        (wanted, finest): (&Mask, Lod),
        solids: &mut Vec<Solid>,
    ) {
        for edge in shore.edges.iter().filter(|edge| edge.from.distance(edge.to) > 0.9) {
            let is_open = |reach: f32| {
                let lot = (edge.middle() + edge.outward() * reach + edge.along() * 0.1).round();
                self.water.has((edge.place.0 + lot.x as i32, edge.place.1 + lot.y as i32))
            };
            let (mut dice, mut build) =
                (neighbourhood.dice(Purpose::Boat, edge.place), Builder::new(solids, edge.place));
            let mut luck = neighbourhood.dice(Purpose::Gull, edge.place);
            if luck.chance(GULL_ODDS) {
                gulls(&mut build, &mut luck);
            }
            match dice.roll() {
                _ if !is_open(0.5) => {}
                ..0.16 if self.wharves.has(edge.place) => crane(&mut build, &mut dice, edge),
                ..0.1 if is_open(1.5) && is_open(2.5) => jetty(&mut build, &mut dice, edge),
                0.56..0.69 if finest == Lod::Trim => moorings(&mut build, &mut dice, edge, shore_width),
                0.69..0.75 if finest == Lod::Trim => steps(&mut build, edge, shore_width),
                0.75.. => {
                    let (berth, length) =
                        (edge.middle() + edge.outward() * (0.24 + shore_width), dice.between(0.28..0.42));
                    boat(&mut build, &mut dice, berth, edge.along(), length);
                }
                _ => {}
            }
        }

        for place in (self.sailing & *wanted).places(0) {
            // Skip the first roll, which decided that this lot has a boat.
            let mut dice = neighbourhood.dice(Purpose::Boat, place);
            dice.roll();
            sailing_boat(&mut Builder::new(solids, place), &mut dice);
        }
    }
}

fn hull(build: &mut Builder, dice: &mut Dice, place: Vec2, heading: Vec2, half_length: f32) {
    let plot = Plot::around(place, [half_length, 0.04 + 0.2 * half_length]);
    build
        .add(
            Shape::Hull,
            Material::Plain,
            dice.pick(&HULLS),
            plot,
            WATER_LEVEL..WATER_LEVEL + 0.05 + 0.16 * half_length,
        )
        .turned(heading.to_angle())
        .accented(colour::blend(TIMBER, IVORY, dice.between(0.0..0.6)))
        .detail();
}

fn boat(build: &mut Builder, dice: &mut Dice, place: Vec2, heading: Vec2, half_length: f32) {
    build.motion = Motion::Afloat;
    hull(build, dice, place, heading, half_length);
    if dice.chance(0.45) {
        build.post(IVORY, place + heading * 0.05, 0.008, WATER_LEVEL..WATER_LEVEL + 1.9 * half_length).trim();
    }
    build.motion = Motion::Still;
}

fn sailing_boat(build: &mut Builder, dice: &mut Dice) {
    let outward = Vec2::from_angle((dice.roll() * 16.0).floor() * FRAC_PI_2 / 4.0);
    let (place, heading, size) = (outward * dice.between(1.2..1.9), outward.perp(), dice.between(0.3..0.42));
    build.motion = Motion::Sailing;
    hull(build, dice, place, heading, size);
    let boom = WATER_LEVEL + 0.14;
    for (ahead, half_foot, height) in [(-0.2, 0.62, 2.1), (0.55, 0.36, 1.5)] {
        let sail = Plot::around(place + heading * ahead * size, [half_foot * size, 0.012]);
        let rise = boom..boom + height * size;
        build
            .block(Material::Plain, hex(0xfafaf5), sail, rise)
            .tapered([0.0, 0.3])
            .turned(heading.to_angle() + 0.25)
            .detail();
    }
    let wake = Plot::around(place - heading * size * 0.7, [size * 1.9, size * 0.5]);
    build.sheet(Material::Foam, FOAM, wake, WATER_LEVEL + 0.01).turned(heading.to_angle()).detail();
}

fn gulls(build: &mut Builder, dice: &mut Dice) {
    let (first, level) = (dice.between(0.0..6.0), dice.between(1.6..3.4));
    build.motion = Motion::Soaring;
    for _ in 0..dice.pick(&[1, 2, 3, 4]) {
        let (outward, level) = (Vec2::from_angle(first + dice.between(0.0..1.3)), level + dice.between(0.0..0.6));
        let place = outward * dice.between(1.4..2.6);
        for side in [-1.0, 1.0] {
            let wing = Plot::around(place + outward * side * 0.055, [0.07, 0.018]);
            build
                .block(Material::Plain, FOAM, wing, level..level + 0.022)
                .tapered([0.3, 0.5])
                .turned(outward.to_angle() - side * 0.4)
                .detail();
        }
    }
    build.motion = Motion::Still;
}

/// Two painted posts, a little more than `out` lots from the edge.
fn moorings(build: &mut Builder, dice: &mut Dice, edge: &Edge, out: f32) {
    let paint = dice.pick(&HULLS[2..]);
    for along in [-0.18, 0.18] {
        let (place, top) =
            (edge.middle() + edge.outward() * (out + 0.14) + edge.along() * along, dice.between(0.12..0.2));
        build.drum(Material::Plain, paint, Plot::square(place, 0.014), WATER_LEVEL..top).trim();
        build.drum(Material::Plain, IVORY, Plot::square(place, 0.016), top - 0.07..top - 0.035).trim();
    }
}

/// Along the wall, down to the water.
fn steps(build: &mut Builder, edge: &Edge, out: f32) {
    for step in (0..4u8).map(f32::from) {
        let tread = Plot::around(
            edge.middle() + edge.outward() * (out + 0.1) + edge.along() * (0.07 * step - 0.1),
            [0.035, 0.05],
        );
        build
            .block(Material::Quay, colour::STONE, tread, WATER_LEVEL..-0.005 - 0.05 * step)
            .turned(edge.along().to_angle())
            .accented(colour::COPING)
            .trim();
    }
}

fn jetty(build: &mut Builder, dice: &mut Dice, edge: &Edge) {
    let (outward, along, length) = (edge.outward(), edge.along(), dice.between(1.1..1.7));
    let deck = Plot::around(edge.middle() + outward * length / 2.0, [length / 2.0, 0.09]);
    build.block(Material::Timber, TIMBER, deck, -0.06..-0.02).turned(outward.to_angle()).detail();
    for side in [-1.0, 1.0] {
        for share in [0.5, 0.97] {
            let place = edge.middle() + outward * length * share + along * side * 0.1;
            build.post(TARRED, place, 0.018, WATER_LEVEL..0.06).trim();
        }
        if dice.chance(0.8) {
            let (berth, size) =
                (edge.middle() + outward * (length - 0.4) + along * side * 0.26, dice.between(0.26..0.38));
            boat(build, dice, berth, outward, size);
        }
    }
}

/// With a barge under its jib.
fn crane(build: &mut Builder, dice: &mut Dice, edge: &Edge) {
    const JIB: f32 = 0.95;
    let foot = edge.middle() - edge.outward() * 0.14;
    let swing = edge.outward().rotate(Vec2::from_angle(dice.between(-0.7..0.7)));
    build.post(CRANE, foot, 0.09, 0.0..JIB + 0.16).tapered([0.25; 2]).detail();
    let beam = |ahead: f32, half_size: [f32; 2]| Plot::around(foot + swing * ahead, half_size);
    build.block(Material::Plain, CRANE, beam(0.28, [0.52, 0.007]), JIB..JIB + 0.05).turned(swing.to_angle()).detail();
    build
        .block(Material::Plain, IVORY, beam(-0.18, [0.07, 0.05]), JIB - 0.08..JIB + 0.02)
        .turned(swing.to_angle())
        .trim();
    build.post(IRON, foot + swing * 0.7, 0.005, 0.45..JIB).trim();

    let berth = edge.middle() + edge.outward() * 0.32;
    build.motion = Motion::Afloat;
    hull(build, dice, berth, edge.along(), 0.62);
    for place in [-0.28, 0.06] {
        let cargo = Plot::around(berth + edge.along() * place, [0.15, 0.085]);
        let rise = WATER_LEVEL..dice.between(0.02..0.1);
        build.block(Material::Metal, dice.pick(&HULLS), cargo, rise).turned(edge.along().to_angle()).trim();
    }
}
