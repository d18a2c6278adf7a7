//! The parts of whitewashed buildings, and what tiled ones become.

use std::{f32::consts::FRAC_PI_2, ops::Range};

use glam::Vec2;

use super::{paints::WHITE, shore};
use crate::scenery::{
    Colour, Lod, Material, Motion, Pose, Shape, Solid,
    colour::{self, TARRED, hex},
    site::Site,
    solid::Plot,
    styles::style::Livery,
};

const THATCH: Colour = hex(0x9a7648);
const BOUGAINVILLEA: Colour = hex(0xd2207c);
const PARAPET: f32 = 0.05;

/// Whiter than its walls, but still of their colour.
pub(super) fn limewash(wall: Colour) -> Colour {
    colour::blend(wall, WHITE, 0.55)
}

/// Walls round a flat roof with a parapet.
pub(super) fn cube(site: &mut Site, windows: Material, plot: Plot, rise: Range<f32>) {
    let (floor, rim) = (rise.end - PARAPET, limewash(site.wall));
    site.build.block(windows, site.wall, plot, rise.start..floor);
    site.build.sheet(Material::Plain, site.roof, plot.grown(-0.03), floor + 0.006).detail();
    for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let half_size = side.abs() * 0.028 + side.perp().abs() * (plot.half_size() + 0.006);
        site.build
            .block(Material::Plain, rim, Plot::around(plot.at(side) - side * 0.02, half_size), floor..rise.end)
            .trim();
    }
}

/// A dome on a drum, under a cross whose tip is at the end of `rise`.
pub(super) fn dome(site: &mut Site, plot: Plot, rise: Range<f32>) {
    let [spring, crown, arms] = [0.3, 0.8, 0.91].map(|share| rise.start + (rise.end - rise.start) * share);
    let (radius, white) = (plot.half_size().x, limewash(site.wall));
    site.build.drum(Material::Plain, white, plot, rise.start..spring);
    site.build.add(Shape::Dome, Material::Plain, site.patina, plot.core(0.97), spring..crown);
    site.build.post(WHITE, plot.centre(), 0.05 * radius, spring..rise.end).detail();
    let arms = arms..arms + 0.09 * radius;
    site.build.block(Material::Plain, WHITE, Plot::around(plot.centre(), [0.2 * radius, 0.04 * radius]), arms).trim();
}

/// A white tower under thatch that ends the rise, with a wheel of eight sails.
pub(super) fn mill(site: &mut Site, plot: Plot, rise: Range<f32>) {
    /// From the south-west, so that the sails face where cameras start.
    const WIND: f32 = 2.15;
    let (radius, facing) = (plot.half_size().x, WIND + site.dice.between(-0.25..0.25));
    let eaves = rise.end - (0.85 * radius).min(0.3 * (rise.end - rise.start));
    site.build.drum(Material::Slits, limewash(site.wall), plot, rise.start..eaves).tapered([0.88; 2]);
    site.build.drum(Material::Timber, THATCH, plot.core(0.98), eaves..rise.end).pointed();
    let (way, reach) = (Vec2::from_angle(facing), (2.0 * radius).min(0.85 * (eaves - rise.start)));
    let axle = Plot::around(plot.centre() + way * radius, [0.3 * radius, 0.025]);
    site.build.block(Material::Plain, TARRED, axle, eaves - 0.025..eaves + 0.025).turned(facing).detail();
    site.build.motion = Motion::Turning;
    let wheel = Plot::around(plot.centre() + way * 1.2 * radius, [reach, 0.008]);
    site.build
        .add(Shape::Wheel, Material::Canvas, WHITE, wheel, eaves - reach..eaves + reach)
        .turned(facing - FRAC_PI_2);
    site.build.motion = Motion::Still;
}

/// One of a few things that make a terrace lived on.
pub(super) fn furnish(site: &mut Site, plot: Plot, level: f32) {
    let (luck, corner) = (site.dice.roll(), Vec2::new(site.dice.pick(&[-1.0, 1.0]), site.dice.pick(&[-1.0, 1.0])));
    let size = plot.half_size().min_element().min(0.5);
    match luck {
        ..0.24 => {
            let shrub = Plot::square(plot.at(corner * 0.92), 0.42 * size);
            site.build.add(Shape::Crown, Material::Plain, BOUGAINVILLEA, shrub, level - 0.6 * size..level).detail();
        }
        ..0.4 => {
            let shade = Plot::square(plot.at(corner * 0.35), 0.5 * size);
            site.build.block(Material::Timber, THATCH, shade, level + 0.15..level + 0.17).detail();
            for corner in [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]] {
                site.build.post(WHITE, shade.at(corner), 0.012, level - PARAPET..level + 0.15).trim();
            }
        }
        ..0.5 => {
            let pool = Plot::around(plot.at(corner * 0.3), plot.half_size() * Vec2::new(0.45, 0.32));
            site.build.sheet(Material::Tube, hex(0x1e86a0), pool, level - PARAPET + 0.014).detail();
        }
        _ => {}
    }
}

/// A door with steps up to it, in the wall on one side.
pub(super) fn door(site: &mut Site, plot: Plot, side: Vec2) {
    let slab =
        |half_width: f32, reach: f32| Plot::around(plot.at(side), side.abs() * reach + side.perp().abs() * half_width);
    site.build.block(Material::Timber, site.patina, slab(0.065, 0.012), 0.0..0.27).trim();
    site.build.block(Material::Plain, WHITE, slab(0.11, 0.05), 0.0..0.075).trim();
    site.build.block(Material::Plain, WHITE, slab(0.13, 0.09), 0.0..0.055).trim();
}

pub(super) fn convert(mut solid: Solid, livery: &Livery, solids: &mut Vec<Solid>) {
    let (pose, paint) = (solid.pose, &livery.paint);
    let white = limewash(paint.wall);
    let plain = |shape, colour, pose| Solid { shape, material: Material::Plain, colour, accent: colour, pose, ..solid };
    match (solid.material, solid.shape) {
        (Material::Tiles, _) if pose.taper == Vec2::ZERO && !livery.is_young => {
            let radius = 0.8 * pose.half_size.min_element();
            let dome =
                Pose { half_size: Vec2::splat(radius), top: pose.bottom + 1.1 * radius, taper: Vec2::ONE, ..pose };
            let ledge = Pose { half_size: pose.half_size * 0.95, top: pose.bottom + 0.04, ..dome };
            let finial = Pose { half_size: Vec2::splat(0.06 * radius), top: pose.top.max(dome.top), ..dome };
            solids.extend([plain(solid.shape, white, ledge), plain(Shape::Dome, paint.patina, dome)]);
            solids.push(Solid { lod: solid.lod.max(Lod::Detail), ..plain(Shape::Box, WHITE, finial) });
        }
        (Material::Tiles, _) => {
            let (half_size, rise) = ((pose.half_size - 0.04).max(pose.half_size * 0.6), pose.top - pose.bottom);
            let top = pose.bottom + if livery.is_young { 0.4 * rise } else { PARAPET };
            let slab = Pose { half_size, top, taper: Vec2::ONE, ..pose };
            let floor = Pose {
                half_size: (half_size - 0.05).max(half_size * 0.5),
                bottom: top + 0.004,
                top: top + 0.004,
                ..slab
            };
            let detail = solid.lod.max(Lod::Detail);
            solids.extend([
                plain(Shape::Box, white, slab),
                Solid { lod: detail, ..plain(Shape::Sheet, paint.roof, floor) },
            ]);
            if !livery.is_young {
                // A room on the roof, at one end of where the ridge was.
                let end = Vec2::from_angle(solid.turn).rotate(half_size * Vec2::new(0.4, -0.3));
                let room = Pose {
                    centre: pose.centre + end,
                    half_size: half_size * Vec2::new(0.48, 0.58),
                    top: pose.top,
                    ..slab
                };
                solids.push(Solid {
                    material: Material::Whitewash,
                    accent: livery.accent,
                    ..plain(Shape::Box, paint.wall, room)
                });
            }
        }
        (Material::Metal, Shape::Dome | Shape::Drum) => solids.push(plain(solid.shape, paint.patina, pose)),
        (material, _) if material.has_windows() => {
            solid.material = match material {
                Material::Arcade | Material::Loggia | Material::Portico => Material::Portico,
                Material::Belfry | Material::Slits => material,
                _ => Material::Whitewash,
            };
            if solid.material != material {
                solid.colour = colour::blend(solid.colour, paint.wall, 0.7);
            }
            solids.push(Solid {
                accent: if solid.material.glazing().is_accented() { livery.accent } else { white },
                ..solid
            });
        }
        _ => {
            shore::convert(&mut solid);
            solids.push(solid);
        }
    }
}
