//! An arcology, a stadium, a night market and a turbine. The other landmarks are the shared ones, darkened and lit.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::parts::{LIGHT, advertise, hoop, machinery, storeys};
use crate::{
    objects::Species,
    scenery::{
        Material, Motion, Shape,
        landmarks::{GROUND, Part, square},
        site::Site,
        solid::Plot,
        styles::style::LandmarkBlueprint,
    },
};

pub(super) fn of(species: Species) -> Option<LandmarkBlueprint> {
    match species {
        Species::Block => Some(arcology),
        Species::Beehive => Some(night_market),
        Species::Pond => Some(stadium),
        Species::Blinker => Some(turbine),
        _ => None,
    }
}

/// A block: four towers, tied by a deck high up.
fn arcology(site: &mut Site, part: &mut Part) {
    let (deck, turn) = (site.tall(1.0, 0.55), part.dice.pick(&[0, 1, 2, 3]));
    let windows = part.dice.pick(&[Material::Outlined, Material::Capsules]);
    let top = deck * [1.15, 1.3, 1.5, 1.8][(part.cell.0 + 2 * part.cell.1 + turn) as usize % 4];
    let plot = Plot::square(-part.middle * 0.1, 0.34);
    storeys(site, windows, plot, 0.0..top);
    machinery(site, plot, top..top + 0.16);
    advertise(site, plot, [-part.middle.signum() * Vec2::X, -part.middle.signum() * Vec2::Y].into_iter(), deck);
    if part.is_first {
        site.build.block(Material::Sign, site.roof, Plot::square(part.middle, 0.6), deck - 0.24..deck);
    }
}

/// A beehive: shops down both sides of a lit street, between two towers of signs.
fn night_market(site: &mut Site, part: &mut Part) {
    if part.cell.0 == 1 {
        let top = site.tall(0.9, 0.45) * site.dice.between(0.8..1.2);
        storeys(site, Material::Capsules, square(0.4), 0.0..0.45 * top);
        storeys(site, Material::Sign, square(0.24), 0.45 * top..top);
    } else {
        let (plot, top) = (part.plot(Vec2::ZERO, [0.36, 0.47]), site.dice.between(0.5..0.95));
        storeys(site, Material::Capsules, plot, 0.0..top);
        machinery(site, plot, top..top + 0.16);
        advertise(site, plot, [part.axes[0], -part.axes[0]].into_iter(), top);
    }
    for lot in part.own_court() {
        for along in [-0.3, 0.0, 0.3] {
            let string = part.plot(lot + part.axes[1] * along, [0.62, 0.012]);
            site.build.block(Material::Tube, LIGHT, string, 0.42..0.44).detail();
        }
    }
}

/// A pond: a bowl round a lit pitch, with a floodlight for each cell.
fn stadium(site: &mut Site, part: &mut Part) {
    const SEGMENTS: u8 = 16;
    let wall = site.tall(0.6, 0.05);
    storeys(site, Material::Outlined, Plot::square(part.middle - part.middle.normalize() * 1.6, 0.2), 0.0..wall + 0.7);
    if !part.is_first {
        return;
    }
    site.build.drum(Material::Plain, site.roof, Plot::square(part.middle, 1.8), -part.depth..GROUND).footing();
    let pitch = Plot::around(part.middle, [0.75, 0.5]);
    site.build.sheet(Material::Tube, crate::scenery::hex(0x1c8a58), pitch, GROUND + 0.012).footing();
    for outward in (0..SEGMENTS).map(|step| Vec2::from_angle(f32::from(step) / f32::from(SEGMENTS) * TAU)) {
        for (radius, share) in [(1.5, 1.0), (1.22, 0.5)] {
            let stand = Plot::around(part.middle + outward * radius, [(radius + 0.14) * (TAU / 32.0).tan(), 0.14]);
            storeys(site, Material::Capsules, stand, 0.0..share * wall).turned(outward.to_angle() + FRAC_PI_2);
        }
    }
}

/// A blinker: a wind turbine with blades of light, between two sheds.
fn turbine(site: &mut Site, part: &mut Part) {
    if !part.is_stator {
        storeys(site, Material::Capsules, square(0.3), 0.0..0.9 * site.height.min(0.5));
        return;
    }
    let (hub, facing) = (site.tall(1.9, 0.2), 2.15 + part.dice.between(-0.3..0.3));
    storeys(site, Material::Capsules, square(0.38), 0.0..0.4);
    site.build.drum(Material::Metal, site.wall, square(0.13), 0.4..hub).tapered([0.5; 2]);
    hoop(site, square(0.13), 0.75);
    site.build
        .block(Material::Metal, site.wall, Plot::around(Vec2::ZERO, [0.24, 0.07]), hub - 0.07..hub + 0.07)
        .turned(facing);
    site.build.motion = Motion::Turning;
    let blades = Plot::around(Vec2::from_angle(facing) * 0.26, [1.0, 0.012]);
    site.build.add(Shape::Spars, Material::Tube, LIGHT, blades, hub - 1.0..hub + 1.0).turned(facing - FRAC_PI_2);
    site.build.motion = Motion::Still;
}
