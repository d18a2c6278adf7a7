//! The landmarks that stand round a middle: keep, cloister, baths, arena and market.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use glam::Vec2;

use super::kit::{Cap, GROUND, MARBLE, POOL, Part, TURF, square};
use crate::scenery::{
    Material, Shape,
    colour::{self, COPING, IVORY, hex},
    gardens::tree,
    site::Site,
    solid::Plot,
};

/// A block: four turrets round a hold.
pub(super) fn keep(site: &mut Site, part: &mut Part) {
    let cap = part.dice.pick(&[Cap::Cone, Cap::Cone, Cap::Pyramid, Cap::Onion]);
    // Some are squat forts.
    let (stature, girth) = part.dice.pick(&[(1.0, 1.0), (1.12, 0.95), (0.85, 1.05), (0.48, 1.2), (0.55, 1.15)]);
    let (hold, highest) = (site.tall(1.0, 0.5) * stature, part.dice.pick(&[0, 1, 2, 3]));
    let is_highest = part.cell.0 + 2 * part.cell.1 == highest;
    let eaves = hold * if is_highest { 1.42 } else { site.dice.between(1.05..1.18) } + 0.3;
    let plot = Plot::square(-part.middle * 0.16, girth * if cap == Cap::Pyramid { 0.3 } else { 0.34 });
    let top = site.turret(cap, plot, 0.0..eaves, stature.sqrt() * if cap == Cap::Pyramid { 0.95 } else { 1.25 });
    if is_highest {
        site.pennant(plot.centre(), top);
    }
    if part.is_first {
        let walls = Plot::square(part.middle, 0.68);
        site.build.block(Material::Slits, site.wall, walls, 0.0..hold).accented(colour::shade(COPING, 0.75));
        site.cornice(walls, hold - 0.01, 0.04);
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            for along in [-0.14, 0.14] {
                let merlon = part.middle + side * 0.67 + side.perp() * along;
                site.build.post(site.trim_colour(), merlon, 0.055, hold - 0.02..hold + 0.12).detail();
            }
        }
    }
}

/// A beehive: two low ranges along a garden, with a gatehouse at one end and a belfry at the other.
pub(super) fn cloister(site: &mut Site, part: &mut Part) {
    const EAVES: f32 = 0.48;
    let (belfry, cap) = (part.dice.pick(&[0, 3]), part.dice.pick(&[Cap::Pyramid, Cap::Pyramid, Cap::Cone, Cap::Dome]));
    match part.cell {
        (1, end) if end == belfry => drop(site.turret(cap, square(0.3), 0.0..site.tall(1.1, 0.26), 0.8)),
        (1, _) => drop(site.hall(Material::Arcade, square(0.38), 0.72, Vec2::ZERO)),
        _ => drop(site.hall(Material::Arcade, part.plot(Vec2::ZERO, [0.32, 0.47]), EAVES, part.axes[1].abs() * 0.6)),
    }
    if let (1, end) = part.cell {
        for side in [0.0, 2.0] {
            site.arcade(Vec2::ZERO, part.at(side, if end == 0 { 1.0 } else { 2.0 }), 0.13, 0.38);
        }
    }
    let (floor, middle) = (part.dice.roll(), part.court_middle());
    part.floor_court(site, Material::Lawn, TURF);
    match floor {
        _ if !part.is_first => {}
        ..0.4 => site.fountain(middle, 0.3),
        ..0.7 => drop(site.build.sheet(Material::Plain, POOL, part.plot(middle, [0.22, 0.7]), GROUND + 0.012).detail()),
        _ => part.court.iter().for_each(|lot| tree(&mut site.build, &mut part.dice, *lot, 0.9, floor > 0.85)),
    }
}

/// A tub: four round pavilions about a pool.
pub(super) fn baths(site: &mut Site, part: &mut Part) {
    let cap = part.dice.pick(&[Cap::Dome, Cap::Onion]);
    site.wall = colour::blend(site.wall, MARBLE, 0.6);
    site.build.drum(Material::Arcade, site.wall, square(0.42), 0.0..0.55).accented(COPING);
    site.rotunda(cap, square(0.33), 0.55..site.tall(0.75, 0.05));
    site.arcade(Vec2::ZERO, part.middle + part.middle.perp(), 0.06, 0.16);
    part.floor_court(site, Material::Plain, POOL);
    if part.is_first {
        site.fountain(part.middle, 0.24);
    }
}

/// A pond: a ring of arches round the sand, with a pavilion on it for each cell.
pub(super) fn arena(site: &mut Site, part: &mut Part) {
    const SEGMENTS: u8 = 20;
    const RADIUS: f32 = 1.56;
    const SAND: colour::Colour = hex(0xe0c48e);
    let (wall, cap) = (site.tall(0.82, 0.04), part.dice.pick(&[Cap::Pyramid, Cap::Cone]));
    let place = part.middle - part.middle.normalize() * RADIUS;
    let pavilion = Plot::square(place, 0.24);
    let shape = if cap == Cap::Cone { Shape::Drum } else { Shape::Box };
    site.build.add(shape, Material::Arcade, site.wall, pavilion, 0.0..wall + 0.2).accented(COPING);
    site.cap(cap, pavilion.grown(0.02), wall + 0.2, 0.5);
    if !part.is_first {
        return;
    }
    site.build
        .drum(Material::Quay, colour::STONE, Plot::square(part.middle, 1.9), -part.depth..GROUND - 0.005)
        .footing();
    site.build.drum(Material::Plain, SAND, Plot::square(part.middle, 1.3), 0.0..GROUND + 0.012).footing();
    for outward in (0..SEGMENTS).map(|step| Vec2::from_angle(f32::from(step) / f32::from(SEGMENTS) * TAU)) {
        let ring = |radius: f32, half_depth: f32| {
            let half_length = (radius + half_depth) * (TAU / 2.0 / f32::from(SEGMENTS)).tan();
            Plot::around(part.middle + outward * radius, [half_length, half_depth])
        };
        let (turn, stone) = (outward.to_angle() + FRAC_PI_2, site.trim_colour());
        site.build.block(Material::Loggia, site.wall, ring(RADIUS + 0.04, 0.1), 0.0..wall).turned(turn).accented(stone);
        for (tier, radius) in [(0.62, 1.4), (0.36, 1.2), (0.16, 1.02)] {
            let seats = colour::shade(stone, 0.8 + 0.25 * tier);
            site.build
                .block(Material::Plain, seats, ring(radius, 0.1), 0.0..GROUND + tier * wall)
                .turned(turn)
                .detail();
        }
    }
}

/// A barge: two rows of open stalls along a street with two obelisks.
pub(super) fn market(site: &mut Site, part: &mut Part) {
    let (street, stall) = (part.axes[0] + part.axes[1], Plot::around(Vec2::ZERO, [0.44, 0.3]));
    let turn = street.to_angle();
    site.build.block(Material::Arcade, site.wall, stall, 0.0..0.46).turned(turn).roofed();
    for (plot, rise, taper) in
        [(stall.grown(0.1), 0.46..0.62, [0.6, 0.45]), (stall.grown(-0.08), 0.68..0.88, [0.4, 0.0])]
    {
        site.build.block(Material::Tiles, site.roof, plot, rise).tapered(taper).turned(turn);
    }
    site.build.block(Material::Plain, IVORY, stall.grown(-0.14), 0.6..0.68).turned(turn).detail();
    site.pennant(Vec2::ZERO, 0.86);
    part.floor_court(site, Material::Paving, hex(0xd9c7a2));
    for lot in part.own_court() {
        site.obelisk(lot, 1.7).turned(turn + FRAC_PI_4);
    }
}
