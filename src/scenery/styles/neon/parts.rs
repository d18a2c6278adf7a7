//! Signs, masts and machinery, and what plastered buildings become.

use std::ops::Range;

use glam::Vec2;

use super::{harbour, paints::DECK};
use crate::scenery::{
    Colour, Lod, Material, Pose, Shape, Solid,
    colour::{self, hex},
    site::Site,
    solid::Plot,
    styles::style::Livery,
};

/// Stands for the building's own light, until [`convert`] puts that in.
pub(super) const LIGHT: Colour = [255; 3];

const WARNING: Colour = hex(0xff2030);

/// Walls whose top edge, and perhaps corners, are strips of light.
pub(super) fn storeys<'a>(site: &'a mut Site, windows: Material, plot: Plot, rise: Range<f32>) -> &'a mut Solid {
    site.build.block(windows, site.wall, plot, rise)
}

/// A band of light round a drum.
pub(super) fn hoop(site: &mut Site, plot: Plot, level: f32) {
    site.build.drum(Material::Tube, LIGHT, plot, level - 0.045..level).accented(site.roof);
}

/// A mast up to the building's top.
pub(super) fn mast(site: &mut Site, place: Vec2, from: f32) {
    let tip = site.height - 0.04;
    site.build.post(site.wall, place, 0.025, from.min(tip)..tip).tapered([0.3; 2]);
    site.build.block(Material::Lamp, WARNING, Plot::square(place, 0.02), tip..site.height).detail();
}

/// A tall sign that stands out from a corner of the wall on one side.
pub(super) fn blade(site: &mut Site, plot: Plot, side: Vec2, rise: Range<f32>) {
    let place = plot.at(side + side.perp() * site.dice.pick(&[-0.8, 0.8])) + side * 0.06;
    site.build
        .block(Material::Sign, DECK, Plot::around(place, side.abs() * 0.085 + side.perp().abs() * 0.02), rise)
        .detail();
}

/// A screen on the wall on one side.
pub(super) fn screen(site: &mut Site, plot: Plot, side: Vec2, rise: Range<f32>) {
    let half_width = (0.55 * plot.half_size().dot(side.perp().abs())).min(0.55);
    let panel = Plot::around(plot.at(side), side.abs() * 0.02 + side.perp().abs() * half_width);
    site.build.block(Material::Sign, DECK, panel, rise).detail();
}

/// Signs on some of the `sides` of walls that reach the level `top`.
pub(super) fn advertise(site: &mut Site, plot: Plot, sides: impl Iterator<Item = Vec2>, top: f32) {
    for side in sides {
        let (luck, head) = (site.dice.roll(), top * site.dice.between(0.6..0.88));
        match luck {
            ..0.3 => blade(site, plot, side, (0.4 * head).max(head - 2.2)..head),
            ..0.52 => screen(site, plot, side, (0.5 * head).max(head - 1.4)..head),
            _ => {}
        }
        let slab = |reach: f32| Plot::around(plot.at(side), side.abs() * reach + side.perp().abs() * 0.16);
        site.build.block(Material::Tube, LIGHT, slab(0.07), 0.27..0.285).accented(DECK).trim();
        site.build.block(Material::Tube, hex(0x50607c), slab(0.012), 0.06..0.25).trim();
        site.build.block(Material::Plain, site.wall, slab(0.09), 0.0..0.06).trim();
    }
}

/// Vents and a tank on a flat roof, no higher than the rise.
pub(super) fn machinery(site: &mut Site, plot: Plot, rise: Range<f32>) {
    let (size, corner) = (plot.half_size().min_element().min(0.7), Vec2::new(site.dice.pick(&[-0.45, 0.45]), 0.4));
    let low = rise.start..rise.start.midpoint(rise.end);
    site.build
        .block(Material::Metal, site.wall, Plot::around(plot.at(corner), [0.36 * size, 0.24 * size]), low)
        .detail();
    site.build.drum(Material::Metal, site.wall, Plot::square(plot.at(-corner), 0.24 * size), rise).detail();
}

/// A ring of light on a flat roof.
pub(super) fn helipad(site: &mut Site, plot: Plot, level: f32) {
    site.build.drum(Material::Tube, LIGHT, plot, level..level + 0.03).detail();
    site.build.drum(Material::Plain, site.roof, plot.core(0.92), level..level + 0.05).detail();
}

/// Three lit slots in a flat roof, one after another `along` it.
pub(super) fn skylights(site: &mut Site, plot: Plot, along: Vec2, level: f32) {
    for share in [-0.6, 0.0, 0.6] {
        let slot = Plot::around(plot.at(along * share), plot.half_size() * (along * 0.09 + along.perp().abs() * 0.75));
        site.build.sheet(Material::Tube, hex(0x4c7ca4), slot, level + 0.01).detail();
    }
}

/// A third of the way round the hues: pink for blue, and blue for pink.
fn contrasting([red, green, blue]: Colour) -> Colour {
    if red > green { [green, blue, red] } else { [blue, red, green] }
}

pub(super) fn convert(mut solid: Solid, livery: &Livery, solids: &mut Vec<Solid>) {
    let (pose, paint) = (solid.pose, &livery.paint);
    // Low buildings burn low, to set off the towers.
    let light = colour::shade(livery.accent, if livery.is_tall { 1.0 } else { 0.74 });
    let made = |shape, material, colour, pose| Solid { shape, material, colour, accent: paint.roof, pose, ..solid };
    let rim = |shape| {
        let rim = Pose { half_size: pose.half_size + 0.01, top: pose.bottom + 0.04, taper: Vec2::ONE, ..pose };
        made(shape, Material::Tube, light, rim)
    };
    let darkened = |colour: Colour| if colour.into_iter().max() > Some(0x80) { paint.wall } else { colour };
    match (solid.material, solid.shape) {
        (Material::Tiles, shape) if pose.taper == Vec2::ZERO => {
            solids.extend([
                rim(shape),
                made(shape, Material::Metal, paint.wall, Pose { half_size: pose.half_size * 0.6, ..pose }),
            ]);
        }
        (Material::Tiles, _) => {
            let half_size = (pose.half_size - 0.05).max(pose.half_size * 0.6);
            let slab = Pose { half_size, top: pose.bottom + 0.03, taper: Vec2::ONE, ..pose };
            let plant = Pose { half_size: half_size * Vec2::new(0.45, 0.3), top: pose.top, ..slab };
            solids.push(made(Shape::Box, Material::Plain, paint.roof, slab));
            solids.push(Solid {
                lod: solid.lod.max(Lod::Detail),
                ..made(Shape::Box, Material::Metal, paint.wall, plant)
            });
        }
        (Material::Metal, Shape::Dome) => {
            solids.extend([rim(Shape::Drum), made(Shape::Dome, Material::Metal, paint.wall, pose)])
        }
        (Material::Lamplight, _) => {
            let pose = Pose { half_size: (pose.half_size * 1.5 - 0.7).max(pose.half_size * 0.9), ..pose };
            solids.push(Solid { colour: light, accent: light, pose, ..solid });
        }
        (Material::Tube, _) if solid.colour == LIGHT => {
            solids.push(Solid {
                colour: light,
                accent: if solid.accent == LIGHT { light } else { solid.accent },
                ..solid
            });
        }
        (material, _) if material.has_windows() => {
            solid.material = match material {
                Material::Belfry => Material::Sign,
                _ if material.glazing().is_accented() => material,
                _ => Material::Capsules,
            };
            let accent = if solid.material == Material::Sign { contrasting(livery.accent) } else { light };
            solids.push(Solid { colour: darkened(solid.colour), accent, ..solid });
        }
        (Material::Plain | Material::Metal | Material::Masonry, shape)
            if shape != Shape::Hull && !solid.motion.is_airborne() =>
        {
            solids.push(Solid { colour: darkened(solid.colour), accent: darkened(solid.accent), ..solid });
        }
        _ => {
            harbour::convert(&mut solid);
            solids.push(solid);
        }
    }
}
