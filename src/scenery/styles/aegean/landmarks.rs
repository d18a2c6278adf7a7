//! A kastro, a monastery, a temple and a windmill. The other landmarks are the shared ones, whitewashed.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{
    paints::WHITE,
    parts::{cube, dome, furnish, mill},
};
use crate::{
    objects::Species,
    scenery::{
        Material,
        colour::{self, hex},
        gardens::tree,
        landmarks::{GROUND, Part, square},
        site::Site,
        solid::Plot,
        styles::style::LandmarkBlueprint,
    },
};

pub(super) fn of(species: Species) -> Option<LandmarkBlueprint> {
    match species {
        Species::Block => Some(kastro),
        Species::Beehive => Some(monastery),
        Species::Pond => Some(temple),
        Species::Blinker => Some(windmill),
        _ => None,
    }
}

/// A block: four houses that climb round to a great dome.
fn kastro(site: &mut Site, part: &mut Part) {
    let (summit, turn) = (site.tall(0.75, 0.4), part.dice.pick(&[0, 1, 2, 3]));
    let step = ([0, 1, 3, 2][(part.cell.0 + 2 * part.cell.1) as usize] + turn) % 4;
    let (plot, top) = (Plot::square(part.middle * 0.04, 0.48), summit * [0.42, 0.6, 0.78, 1.0][step]);
    cube(site, if step == 0 { Material::Portico } else { Material::Whitewash }, plot, 0.0..top);
    match step {
        3 => dome(site, plot.core(0.9), top - 0.05..top + 0.85),
        _ => furnish(site, plot, top),
    }
}

/// A beehive: cells along a court of cypresses, between a church and a wall of bells.
fn monastery(site: &mut Site, part: &mut Part) {
    let church = part.dice.pick(&[0, 3]);
    match part.cell {
        (1, end) if end == church => {
            let top = site.tall(0.7, 0.2);
            cube(site, Material::Portico, square(0.48), 0.0..top);
            dome(site, square(0.42), top - 0.05..top + 0.82);
        }
        (1, _) => {
            cube(site, Material::Portico, square(0.42), 0.0..0.55);
            for (half_width, rise) in [(0.38, 0.5..0.88), (0.16, 0.88..1.2)] {
                site.build.block(Material::Belfry, WHITE, part.plot(Vec2::ZERO, [half_width, 0.07]), rise);
            }
        }
        _ => {
            let (plot, top) = (part.plot(Vec2::ZERO, [0.38, 0.49]), site.dice.between(0.42..0.72));
            cube(site, Material::Whitewash, plot, 0.0..top);
            furnish(site, plot, top);
        }
    }
    part.floor_court(site, Material::Paving, hex(0xcfc6b4));
    part.own_court().for_each(|lot| tree(&mut site.build, &mut site.dice, lot, 1.1, true));
}

/// A pond: a ring of columns, with a shrine on it for each cell.
fn temple(site: &mut Site, part: &mut Part) {
    const COLUMNS: u8 = 14;
    const RADIUS: f32 = 0.86;
    cube(site, Material::Portico, square(0.3), 0.0..0.45);
    if !part.is_first {
        return;
    }
    let (marble, top) = (colour::shade(WHITE, 0.97), site.tall(1.1, 0.08));
    for (radius, level) in [(1.2, 0.06), (1.1, 0.12), (1.0, 0.18)] {
        site.build.drum(Material::Plain, marble, Plot::square(part.middle, radius), -part.depth..GROUND + level);
    }
    for outward in (0..COLUMNS).map(|step| Vec2::from_angle(f32::from(step) / f32::from(COLUMNS) * TAU)) {
        let place = part.middle + outward * RADIUS;
        site.build.drum(Material::Plain, marble, Plot::square(place, 0.07), 0.0..top).tapered([0.8; 2]);
        site.build
            .block(Material::Plain, marble, Plot::around(place, [0.085, 0.215]), top..top + 0.14)
            .turned(outward.to_angle());
    }
}

/// A blinker: a windmill between two huts.
fn windmill(site: &mut Site, part: &mut Part) {
    if part.is_stator {
        mill(site, square(0.42), 0.0..site.tall(1.45, 0.14));
    } else {
        cube(site, Material::Whitewash, square(0.32), 0.0..0.9 * site.height.min(0.5));
    }
}
