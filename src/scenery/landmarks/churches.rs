//! The landmarks that lie along a diagonal: cathedral, church, arsenal and clock tower.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::kit::{Cap, GOLD, GROUND, MARBLE, POOL, Part, TURF, square};
use crate::scenery::{
    Material, Shape,
    colour::{self, COPING, IRON, IVORY, LAMPLIGHT, TIMBER, hex},
    site::Site,
    solid::Plot,
};

/// A loaf: a great dome between twin towers, and behind them two naves round a close.
pub(super) fn cathedral(site: &mut Site, part: &mut Part) {
    let spires = part.dice.pick(&[Cap::Pyramid, Cap::Cone, Cap::Onion]);
    match part.cell {
        (1, 2) => {
            let shoulder = site.tall(0.7, 0.08);
            site.walls(Material::Loggia, square(0.5), 0.0..shoulder).accented(COPING);
            site.cornice(square(0.5), shoulder + 0.01, 0.04);
            site.rotunda(Cap::Dome, square(0.58), shoulder..shoulder + 0.45);
            for (x, y) in [(0.0, 1.0), (2.0, 3.0)] {
                site.arcade(Vec2::ZERO, part.at(x, y), 0.15, 0.62);
            }
        }
        (0, 1) | (2, 3) => {
            site.turret(spires, square(0.3), 0.0..site.tall(1.6, 0.24), 1.35);
            let nave = if part.cell.0 == 0 { part.at(1.0, 0.0) } else { part.at(3.0, 2.0) };
            site.arcade(Vec2::ZERO, nave, 0.11, 0.4);
        }
        (x, _) => {
            let (along, sides) = if x == 3 { (part.axes[1], [0.34, 0.47]) } else { (part.axes[0], [0.47, 0.34]) };
            site.hall(Material::Loggia, part.plot(Vec2::ZERO, sides), 0.68, along.abs() * 0.6);
            if part.cell == (2, 0) {
                site.arcade(Vec2::ZERO, part.at(3.0, 1.0), 0.11, 0.4);
            }
        }
    }
    part.floor_court(site, Material::Lawn, TURF);
    if part.is_first {
        site.fountain(part.at(1.85, 1.15), 0.24);
    }
}

/// A boat: one spire on the corner, with a domed chapel on each other cell.
pub(super) fn church(site: &mut Site, part: &mut Part) {
    let (spire, domes) =
        (part.dice.pick(&[Cap::Pyramid, Cap::Cone]), part.dice.pick(&[Cap::Dome, Cap::Dome, Cap::Onion]));
    if part.cell == (2, 0) {
        site.walls(Material::Loggia, square(0.47), 0.0..0.8).accented(COPING);
        site.turret(spire, square(0.32), 0.8..site.tall(1.7, 0.36), 1.6);
        return part.floor_court(site, Material::Lawn, TURF);
    }
    let is_nave = matches!(part.cell, (1, 0) | (2, 1));
    let (plot, shoulder) = if is_nave { (square(0.44), 0.7) } else { (square(0.34), 0.46) };
    site.walls(Material::Arcade, plot, 0.0..shoulder).accented(COPING);
    site.cornice(plot, shoulder + 0.01, 0.035);
    site.rotunda(domes, plot.core(0.84), shoulder..shoulder + 0.24);
    let next = match part.cell {
        (0, 1) => Some(part.at(1.0, 0.0)),
        (1, 2) => Some(part.at(2.0, 1.0)),
        _ => None,
    };
    next.into_iter().for_each(|next| site.arcade(Vec2::ZERO, next, 0.1, 0.34));
    part.floor_court(site, Material::Lawn, TURF);
}

/// A ship: two brick forts across a dock, in which a galleon lies.
pub(super) fn arsenal(site: &mut Site, part: &mut Part) {
    const BRICK: colour::Colour = hex(0xb5654a);
    site.wall = colour::blend(site.wall, BRICK, 0.75);
    if part.cell.0 == part.cell.1 {
        let deck = site.tall(0.85, 0.14);
        site.build.block(Material::Slits, site.wall, square(0.46), 0.0..deck).tapered([0.88; 2]);
        site.build.block(Material::Plain, IVORY, square(0.47), deck..deck + 0.08);
        let top = site.cap(Cap::Pyramid, square(0.3), deck + 0.08, 0.75);
        for corner in [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]] {
            site.build.post(IVORY, square(0.41).at(corner), 0.055, deck + 0.08..deck + 0.22).detail();
        }
        site.pennant(Vec2::ZERO, top);
    } else {
        let (along, sides) = if part.cell.0 == 1 { (part.axes[0], [0.47, 0.33]) } else { (part.axes[1], [0.33, 0.47]) };
        site.hall(Material::Arcade, part.plot(Vec2::ZERO, sides), 0.44, along.abs());
    }
    part.floor_court(site, Material::Plain, POOL);
    if part.is_first {
        let keel = (part.axes[0] - part.axes[1]).normalize();
        let hull = Plot::around(part.middle, [0.62, 0.17]);
        site.build
            .add(Shape::Hull, Material::Plain, IRON, hull, GROUND..0.3)
            .turned(keel.to_angle())
            .accented(TIMBER)
            .detail();
        for (ahead, top) in [(-0.3, 1.15), (0.02, 1.5), (0.32, 1.2)] {
            let mast = part.middle + keel * ahead;
            site.build.post(IRON, mast, 0.013, 0.3..top + 0.12).detail();
            let sail = site.build.block(Material::Canvas, MARBLE, Plot::around(mast, [0.22, 0.02]), 0.55..top);
            sail.tapered([0.55, 1.0]).turned(keel.to_angle() + FRAC_PI_2).detail();
        }
    }
}

/// A long boat: a clock tower at the head of a canal that is lined with gabled houses.
pub(super) fn clock_tower(site: &mut Site, part: &mut Part) {
    let canal = (part.axes[0] + part.axes[1]).to_angle();
    if part.cell == (3, 3) {
        let (shaft, clock) = (square(0.32), site.tall(1.4, 0.24));
        site.walls(Material::Slits, shaft, 0.0..clock);
        site.build.block(Material::Plain, site.trim_colour(), shaft.grown(0.07), clock..clock + 0.66);
        for side in [Vec2::X, Vec2::Y] {
            let through =
                |half_width: f32, reach: f32| Plot::around(Vec2::ZERO, side * reach + side.perp().abs() * half_width);
            let middle = clock + 0.33;
            site.build.block(Material::Metal, GOLD, through(0.28, 0.396), middle - 0.28..middle + 0.28).detail();
            site.build
                .block(Material::Canvas, hex(0x24407a), through(0.24, 0.402), middle - 0.24..middle + 0.24)
                .detail();
            site.build.block(Material::Lamp, LAMPLIGHT, through(0.018, 0.41), middle..middle + 0.2).detail();
            let hand = through(0.075, 0.41).moved(side.perp() * 0.06);
            site.build.block(Material::Lamp, LAMPLIGHT, hand, middle - 0.018..middle + 0.018).detail();
        }
        site.cap(Cap::Pyramid, shaft.grown(0.06), clock + 0.66, 1.1);
    } else {
        let (house, eaves) = (Plot::around(Vec2::ZERO, [0.3, 0.38]), site.dice.between(0.55..0.75));
        site.walls(Material::Shutters, house, 0.0..eaves).turned(canal).roofed();
        let roof = site.build.block(Material::Tiles, site.roof, house.grown(0.05), eaves..eaves + 0.42);
        roof.tapered(Vec2::Y).turned(canal).accented(site.wall);
    }
    if part.is_first {
        let water = Plot::around(part.court_middle(), [1.35, 0.24]);
        site.build.block(Material::Quay, COPING, water.grown(0.07), -part.depth..GROUND + 0.01).turned(canal).footing();
        site.build.sheet(Material::Plain, POOL, water, GROUND + 0.016).turned(canal).footing();
    }
}
