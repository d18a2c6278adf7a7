//! The landmarks that blink: windmill, fair and lighthouses.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::kit::{Cap, GOLD, MARBLE, Part, square};
use crate::scenery::{
    Material, Motion, Shape,
    colour::{self, IRON, LAMPLIGHT, TARRED, TIMBER},
    site::Site,
    solid::Plot,
};

/// A blinker: a windmill between two sheds.
pub(super) fn windmill(site: &mut Site, part: &mut Part) {
    /// From the south-west, so that the sails face where cameras start.
    const WIND: f32 = 2.15;
    if !part.is_stator {
        let along = part.middle.abs();
        let eaves = 0.6 * site.height.min(0.6);
        site.hall(Material::Arcade, Plot::around(Vec2::ZERO, along * 0.06 + 0.3), eaves, along * 0.5);
        return;
    }
    let (cap, facing) =
        (part.dice.pick(&[Cap::Cone, Cap::Cone, Cap::Dome, Cap::Pyramid]), WIND + part.dice.between(-0.3..0.3));
    let (eaves, shape) = (site.tall(1.45, 0.12), if cap == Cap::Pyramid { Shape::Box } else { Shape::Drum });
    let wall = part.dice.pick(&[MARBLE, MARBLE, site.wall, colour::blend(site.wall, TIMBER, 0.7)]);
    site.build.add(shape, Material::Slits, wall, square(0.44), 0.0..eaves).tapered([0.66; 2]);
    site.build.add(shape, Material::Timber, TARRED, square(0.49), 0.62..0.665).detail();
    site.cap(cap, square(0.29), eaves, 0.7);

    let (hub, level, radius) = (Vec2::from_angle(facing) * 0.52, eaves + 0.04, 1.1);
    let axle = Plot::around(hub * 0.7, [0.22, 0.04]);
    site.build.block(Material::Plain, TARRED, axle, level - 0.04..level + 0.04).turned(facing).detail();
    site.build.motion = Motion::Turning;
    for (shape, colour, half_depth) in [(Shape::Vanes, MARBLE, 0.008), (Shape::Spars, TARRED, 0.02)] {
        let vanes = Plot::around(hub, [radius, half_depth]);
        let vanes = site.build.add(shape, Material::Canvas, colour, vanes, level - radius..level + radius);
        vanes.turned(facing - FRAC_PI_2);
        if shape == Shape::Spars {
            vanes.detail();
        }
    }
    site.build.motion = Motion::Still;
}

/// A toad: two big tops, with booths that come and go between them.
pub(super) fn fair(site: &mut Site, part: &mut Part) {
    let (radius, eaves, top) = if part.is_stator { (0.56, 0.5, 1.75) } else { (0.34, 0.3, 0.8) };
    let (tent, cloths) = (square(radius), [site.roof, MARBLE]);
    site.build.drum(Material::Arcade, MARBLE, tent.core(0.88), 0.0..eaves);
    // Rings of cloth, each from where the last left off.
    let rings = [(0.0, 1.0), (0.16, 0.68), (0.28, 0.5), (0.5, 0.27), (0.64, 0.17), (1.0, 0.0)];
    for (number, pair) in rings.windows(2).enumerate() {
        let [from, to] = [0, 1].map(|end| eaves + (top - eaves) * pair[end].0);
        site.build
            .drum(Material::Canvas, cloths[number % 2], tent.core(pair[0].1), from..to)
            .tapered([pair[1].1 / pair[0].1; 2]);
    }
    site.build.drum(Material::Lamp, LAMPLIGHT, tent.core(0.92), eaves - 0.025..eaves).trim();
    if part.is_stator {
        site.pennant(Vec2::ZERO, top);
    }
}

/// A beacon: two lighthouses with their keepers' houses, and between them two lanterns that come and go.
pub(super) fn lighthouses(site: &mut Site, part: &mut Part) {
    let lantern = |site: &mut Site, radius: f32, floor: f32| {
        let eaves = floor + 1.5 * radius;
        site.build.drum(Material::Plain, IRON, square(1.45 * radius), floor - 0.04..floor + 0.02).detail();
        site.build.drum(Material::Lamp, colour::blend(LAMPLIGHT, GOLD, 0.5), square(radius), floor..eaves);
        site.cap(Cap::Dome, square(1.15 * radius), eaves, 0.0);
    };
    match part.cell {
        _ if !part.is_stator => {
            site.build.drum(Material::Arcade, MARBLE, square(0.3), 0.0..0.3).tapered([0.8; 2]);
            lantern(site, 0.2, 0.32);
        }
        (0, 0) | (3, 3) => {
            const BANDS: u8 = 5;
            let height = site.tall(2.3, 0.25);
            let radius = |band: u8| 0.44 - 0.2 * f32::from(band) / f32::from(BANDS);
            for band in 0..BANDS {
                let [from, to] = [band, band + 1].map(|band| height * f32::from(band) / f32::from(BANDS));
                let colour = if band % 2 == 0 { MARBLE } else { site.roof };
                site.build
                    .drum(Material::Canvas, colour, square(radius(band)), from..to)
                    .tapered([radius(band + 1) / radius(band); 2]);
            }
            lantern(site, 0.2, height);
        }
        (x, _) => {
            let (along, sides) = if x % 3 == 0 { (part.axes[1], [0.3, 0.42]) } else { (part.axes[0], [0.42, 0.3]) };
            site.hall(Material::Shutters, part.plot(Vec2::ZERO, sides), 0.4, along.abs());
        }
    }
}
