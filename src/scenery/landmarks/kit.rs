//! What the designs of landmarks share.
//!
//! A design names its lots as its apgcode spells them, with x to the east and y to the south, and so serves for any
//! orientation. As with any blueprint, it must add the same parts in the same order at any size.

use std::ops::Range;

use glam::Vec2;

use crate::scenery::{
    Colour, Material, Shape, Solid, WATER_LEVEL,
    colour::{self, COPING, FOAM, IVORY, LAMPLIGHT, STONE, hex},
    dice::Dice,
    site::Site,
    solid::Plot,
};

pub(super) const GOLD: Colour = hex(0xeaa91e);
pub(super) const MARBLE: Colour = hex(0xfaf6ec);
pub(super) const POOL: Colour = hex(0x3fb2b4);
pub(super) const TURF: Colour = hex(0x63924a);

/// The top of a foundation.
pub(in crate::scenery) const GROUND: f32 = 0.05;

/// One cell's share of a landmark. Places count from the middle of its lot.
pub(in crate::scenery) struct Part {
    pub cell: (i32, i32),
    /// Which way the design's x and y run.
    pub axes: [Vec2; 2],
    pub is_first: bool,
    /// Whether it is alive in every phase.
    pub is_stator: bool,
    pub middle: Vec2,
    pub court: Vec<Vec2>,
    /// Dice that give the same rolls to every cell of the landmark.
    pub dice: Dice,
    pub depth: f32,
}

impl Part {
    /// Converts a point in the design's coordinates to an offset from the middle of this lot.
    pub fn at(&self, x: f32, y: f32) -> Vec2 {
        self.axes[0] * (x - self.cell.0 as f32) + self.axes[1] * (y - self.cell.1 as f32)
    }

    /// A plot round `centre`, with half sizes along the design's axes.
    pub fn plot(&self, centre: Vec2, [across, down]: [f32; 2]) -> Plot {
        Plot::around(centre, self.axes[0].abs() * across + self.axes[1].abs() * down)
    }

    /// Those lots of the court that this cell builds.
    pub fn own_court(&self) -> impl Iterator<Item = Vec2> {
        self.court.iter().copied().filter(|_| self.is_first)
    }

    pub fn court_middle(&self) -> Vec2 {
        self.court.iter().sum::<Vec2>() / self.court.len() as f32
    }

    /// Lays a foundation that suits any ground or open water, and is lit at night.
    pub fn lay_foundation(&self, site: &mut Site) {
        site.joined = [false; 4];
        for lot in [Vec2::ZERO].into_iter().chain(self.own_court()) {
            let plot = Plot::square(lot, 0.5);
            site.build.block(Material::Quay, STONE, plot, -self.depth..GROUND).accented(COPING).footing();
        }
        if !site.is_on_a_slope {
            site.build.sheet(Material::Foam, FOAM, square(0.72), WATER_LEVEL + 0.01).detail();
        }
        site.build.sheet(Material::Lamplight, colour::shade(LAMPLIGHT, 0.6), square(1.4), GROUND + 0.02).detail();
    }

    /// Covers the court, a little short of its walls.
    pub fn floor_court(&self, site: &mut Site, material: Material, colour: Colour) {
        for (number, lot) in self.own_court().enumerate() {
            let level = GROUND + 0.004 + 0.002 * number as f32;
            site.build.sheet(material, colour, Plot::square(lot, 0.5), level).footing();
        }
    }
}

/// A square plot in the middle of the lot.
pub(in crate::scenery) fn square(half_side: f32) -> Plot {
    Plot::square(Vec2::ZERO, half_side)
}

/// What tops a tower.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cap {
    Cone,
    Pyramid,
    Dome,
    Onion,
}

impl Site<'_> {
    /// A tower's height in lots: `least`, plus `gain` for each lot of the cell's own height. Above `USUAL` it gains
    /// less, or downtown towers would be needles.
    pub(in crate::scenery) fn tall(&self, least: f32, gain: f32) -> f32 {
        const USUAL: f32 = 2.5;
        least + gain * (self.height.min(USUAL) + 0.25 * (self.height - USUAL).max(0.0))
    }

    /// Walls under a pitched roof, with `ridge` as in `pitched_roof`. Returns the level of the ridge.
    pub(super) fn hall(&mut self, windows: Material, plot: Plot, eaves: f32, ridge: Vec2) -> f32 {
        let top = eaves + 0.75 * (plot.half_size().min_element() + 0.05);
        self.walls(windows, plot, 0.0..eaves).roofed();
        self.cornice(plot, eaves, 0.03);
        self.pitched_roof(plot, eaves..top, ridge);
        top
    }

    /// A tower's roof, in the cell's colour. `steepness` is a cone's or pyramid's height over its width. Returns its
    /// top.
    pub(super) fn cap(&mut self, cap: Cap, plot: Plot, eaves: f32, steepness: f32) -> f32 {
        let (roof, radius) = (self.roof, plot.half_size().x);
        let top = match cap {
            Cap::Cone | Cap::Pyramid => {
                let (shape, top) =
                    (if cap == Cap::Cone { Shape::Drum } else { Shape::Box }, eaves + 2.0 * radius * steepness);
                self.build.add(shape, Material::Tiles, roof, plot.grown(0.06), eaves..top).pointed();
                top
            }
            Cap::Dome => {
                self.build.add(Shape::Dome, Material::Metal, roof, plot.grown(0.025), eaves..eaves + 1.15 * radius);
                let (lantern, top) = (plot.core(0.2), eaves + 1.45 * radius);
                self.build.drum(Material::Plain, self.trim_colour(), lantern, eaves + radius..top).detail();
                top
            }
            Cap::Onion => {
                let [waist, shoulder, top] = [0.45, 1.4, 2.5].map(|radii| eaves + radii * radius);
                self.build.drum(Material::Metal, roof, plot.core(1.15), waist..waist + 0.01);
                self.build.drum(Material::Metal, colour::shade(roof, 0.85), plot.core(0.98), eaves..waist);
                self.build.add(Shape::Dome, Material::Metal, roof, plot.core(1.15), waist..shoulder);
                self.build.drum(Material::Metal, roof, plot.core(0.55), shoulder - 0.2 * radius..top).pointed();
                top
            }
        };
        self.build.post(GOLD, plot.centre(), 0.016, top - 0.05..top + 0.16).tapered([0.3; 2]).trim();
        top
    }

    /// A shaft, a belfry and a cap: square under a pyramid, otherwise round. Returns its top.
    pub(super) fn turret(&mut self, cap: Cap, plot: Plot, rise: Range<f32>, steepness: f32) -> f32 {
        let (shape, stone) = (if cap == Cap::Pyramid { Shape::Box } else { Shape::Drum }, self.trim_colour());
        let stage = rise.end - 0.36;
        self.build.add(shape, Material::Slits, self.wall, plot, rise.start..stage);
        self.build.add(shape, Material::Plain, stone, plot.grown(0.05), stage - 0.03..stage + 0.02).detail();
        self.build.add(shape, Material::Belfry, stone, plot.grown(0.025), stage..rise.end).accented(stone);
        self.cap(cap, plot.grown(0.025), rise.end, steepness)
    }

    /// A dome on a drum of windows. Returns its top.
    pub(super) fn rotunda(&mut self, cap: Cap, plot: Plot, rise: Range<f32>) -> f32 {
        let (stone, spring) = (self.trim_colour(), rise.end);
        self.build.drum(Material::Belfry, stone, plot, rise);
        self.build.drum(Material::Plain, stone, plot.grown(0.04), spring - 0.04..spring).detail();
        self.cap(cap, plot, spring, 0.6)
    }

    /// An arcade with no roof, from one point to another. It may cross dead lots.
    pub(super) fn arcade(&mut self, from: Vec2, to: Vec2, half_width: f32, top: f32) {
        let (plot, turn) =
            (Plot::around(from.midpoint(to), [from.distance(to) / 2.0, half_width]), (to - from).to_angle());
        self.build.block(Material::Arcade, self.wall, plot, 0.0..top).turned(turn).accented(COPING);
        self.build.block(Material::Plain, COPING, plot.grown(0.02), top..top + 0.035).turned(turn).detail();
    }

    pub(super) fn pennant(&mut self, place: Vec2, foot: f32) {
        const CLOTH: Colour = hex(0xb8322c);
        self.build.post(IVORY, place, 0.01, foot - 0.05..foot + 0.42).trim();
        let flag = Plot::around(place + Vec2::new(0.11, 0.04), [0.12, 0.01]);
        self.build.block(Material::Canvas, CLOTH, flag, foot + 0.27..foot + 0.41).turned(0.35).trim();
    }

    pub(super) fn fountain(&mut self, place: Vec2, radius: f32) {
        let basin = Plot::square(place, radius);
        self.build.drum(Material::Plain, MARBLE, basin, GROUND..GROUND + 0.07).detail();
        self.build.drum(Material::Plain, POOL, basin.core(0.84), GROUND..GROUND + 0.076).detail();
        self.build.drum(Material::Plain, MARBLE, basin.core(0.2), GROUND..GROUND + 0.34).tapered([0.4; 2]).detail();
        self.build.drum(Material::Plain, MARBLE, basin.core(0.42), GROUND + 0.2..GROUND + 0.225).trim();
    }

    pub(super) fn obelisk(&mut self, place: Vec2, top: f32) -> &mut Solid {
        self.build.post(MARBLE, place, 0.12, GROUND..GROUND + 0.12).detail();
        self.build.post(MARBLE, place, 0.07, GROUND..top).tapered([0.55; 2]).detail();
        self.build.block(Material::Metal, GOLD, Plot::square(place, 0.04), top..top + 0.12).pointed().detail()
    }
}
