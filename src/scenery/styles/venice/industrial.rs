//! Brick works and warehouses. Pale trim keeps them from going black.

use glam::Vec2;

use crate::scenery::{
    Material, Shape,
    colour::{self, IRON, IVORY, LAMPLIGHT},
    site::{STOREY, Site},
    solid::Plot,
    styles::style::Catalogue,
};

pub(super) const CATALOGUE: Catalogue = Catalogue {
    low: &[warehouse, warehouse, mill, mill, yard, yard],
    tall: &[foundry],
    alone: &[lighthouse, water_tower, foundry],
};

/// Works of every kind, side by side.
fn yard(site: &mut Site) {
    site.dice.pick(&[sawtooth_shed, silos, kiln, warehouse, water_tower, foundry])(site);
}

/// Sheds, some with a stack.
fn mill(site: &mut Site) {
    site.dice.pick(&[sawtooth_shed, sawtooth_shed, foundry])(site);
}

fn warehouse(site: &mut Site) {
    let (plot, ridge) = (site.plot, site.ridge());
    let eaves = site.eaves(plot);
    site.walls(Material::Factory, plot, 0.0..eaves).roofed();
    site.pitched_roof(plot, eaves..site.height, ridge);
    site.cornice(plot, eaves, 0.03);
    site.cornice(plot, STOREY + 0.02, 0.015).trim();
    site.dormers(eaves, ridge);
    for end in site.free_sides().filter(|side| side.dot(ridge) != 0.0) {
        let hoist = site.on_side(end, 0.02, 0.13);
        site.build.block(Material::Plain, site.trim_colour(), hoist, eaves + 0.1..eaves + 0.14).trim();
    }
}

fn sawtooth_shed(site: &mut Site) {
    const BAYS: u8 = 3;
    let (plot, eaves) = (site.plot, site.below_top(0.2, 0.2));
    let ridge = site.quarter.pick(&[Vec2::X, Vec2::Y]);
    let across = ridge.perp().abs();
    site.walls(Material::Factory, plot, 0.0..eaves);
    site.cornice(plot, eaves + 0.005, 0.025);
    for bay in (0..BAYS).map(f32::from) {
        let centre = plot.at(across * ((2.0 * bay + 1.0) / f32::from(BAYS) - 1.0));
        let roof = Plot::around(centre, plot.half_size() * (ridge + across / f32::from(BAYS)));
        let gable = site.trim_colour();
        site.build.block(Material::Metal, site.roof, roof, eaves..site.height).tapered(ridge).accented(gable);
    }
}

fn foundry(site: &mut Site) {
    let (plot, ridge) = (site.plot, site.ridge());
    let eaves = (0.42 * site.height).min(1.3);
    site.walls(Material::Factory, plot, 0.0..eaves);
    site.cornice(plot, eaves, 0.03);
    site.pitched_roof(plot, eaves..eaves + 0.26, ridge);
    let place = site.corner(0.5);
    site.stack(place, eaves..site.height, 0.15);
}

fn silos(site: &mut Site) {
    let (plot, base) = (site.plot, 0.25 * site.height);
    site.walls(Material::Factory, plot, 0.0..base);
    site.cornice(plot, base + 0.005, 0.025);
    let (flip, steel) = (site.dice.pick(&[-1.0, 1.0]), colour::blend(site.wall, IVORY, 0.4));
    for (place, top) in [(0.36, site.height), (-0.42, 0.84 * site.height)] {
        let tank = Plot::square(plot.at([place, place * flip]), 0.58 * plot.half_size().min_element());
        site.build.drum(Material::Metal, steel, tank, base..top - 0.14);
        site.build.drum(Material::Metal, site.roof, tank.grown(0.015), top - 0.14..top).tapered([0.15; 2]);
    }
}

/// A bottle kiln.
fn kiln(site: &mut Site) {
    let (plot, belly) = (site.plot, site.plot.core(0.9));
    let [base, neck] = [0.32, 0.74].map(|share| share * site.height);
    site.walls(Material::Factory, plot, 0.0..base);
    site.terrace(plot, base + 0.02);
    site.build.add(Shape::Dome, Material::Masonry, colour::shade(site.wall, 1.12), belly, base..neck);
    site.stack(belly.centre(), (base + neck) / 2.0..site.height, 0.17);
}

fn water_tower(site: &mut Site) {
    let (plot, tank) = (site.plot, site.plot.core(0.86));
    let base = 0.3 * site.height;
    let [floor, eaves] = [0.62, 0.24].map(|depth| site.below_top(depth, 0.62));
    site.walls(Material::Factory, plot, 0.0..base);
    site.terrace(plot, base + 0.02);
    site.build.drum(Material::Slits, site.wall, plot.core(0.58), base..floor);
    site.build.drum(Material::Timber, colour::blend(site.wall, IVORY, 0.5), tank, floor..eaves);
    site.build.drum(Material::Metal, site.roof, tank.grown(0.04), eaves..site.height).pointed();
}

fn lighthouse(site: &mut Site) {
    const BANDS: u8 = 4;
    const NARROWING: f32 = 0.9;
    let [gallery, eaves] = [0.5, 0.24].map(|depth| site.below_top(depth, 0.6));
    let mut shaft = site.plot.core(0.88);
    for band in 0..BANDS {
        let [from, to] = [band, band + 1].map(|band| gallery * f32::from(band) / f32::from(BANDS));
        let colour = if band % 2 == 0 { site.wall } else { site.trim_colour() };
        site.build.drum(Material::Plain, colour, shaft, from..to).tapered([NARROWING; 2]);
        shaft = shaft.core(NARROWING);
    }
    site.build.drum(Material::Plain, IRON, shaft.grown(0.07), gallery..gallery + 0.05).detail();
    site.build.drum(Material::Lamp, LAMPLIGHT, shaft.core(0.6), gallery..eaves);
    site.dome(shaft.core(0.82), eaves..site.height);
}
