//! Plastered houses under tiled roofs.

use glam::Vec2;

use crate::scenery::{
    Material, Shape,
    colour::{self, LEAVES, TIMBER},
    site::{STOREY, Site},
    solid::Plot,
    styles::style::Catalogue,
};

pub(super) const CATALOGUE: Catalogue = Catalogue {
    low: &[townhouse, townhouse, palazzo, palazzo, mansard, stepped_gable, old_quarter, old_quarter],
    tall: &[tower_house, turreted, steeple, steeple],
    alone: &[campanile, campanile, chapel],
};

/// Neighbours that are all unlike.
fn old_quarter(site: &mut Site) {
    site.dice.pick(&[townhouse, roof_garden, stepped_gable, palazzo, chapel])(site);
}

fn townhouse(site: &mut Site) {
    let (plot, ridge) = (site.plot, site.ridge());
    let eaves = site.eaves(plot);
    site.walls(Material::Shutters, plot, 0.0..eaves).roofed();
    site.pitched_roof(plot, eaves..site.height, ridge);
    site.dormers(eaves, ridge);
    site.chimney(eaves);
    site.balconies(eaves);
}

fn palazzo(site: &mut Site) {
    let (plot, ridge) = (site.plot, site.ridge());
    let eaves = site.eaves(plot);
    let windows = site.dice.pick(&[Material::Arcade, Material::Arcade, Material::Shutters]);
    site.walls(windows, plot, 0.0..eaves).roofed();
    site.pitched_roof(plot, eaves..site.height, ridge * 0.25);
    site.cornice(plot, eaves, 0.04);
    site.cornice(plot, STOREY + 0.02, 0.018).trim();
    site.chimney(eaves);
    site.balconies(eaves.min(3.2 * STOREY));
}

fn mansard(site: &mut Site) {
    const KNEE: f32 = 0.68;
    let plot = site.plot;
    let [eaves, knee] = [0.44, 0.12].map(|depth| site.below_top(depth, 0.5));
    site.walls(Material::Windows, plot, 0.0..eaves);
    let slope = site.ledge_plot(plot, 0.02);
    site.build.block(Material::Tiles, site.roof, slope, eaves..knee).tapered([KNEE; 2]);
    let cap = Plot::around(slope.centre(), slope.half_size() * KNEE + 0.02);
    site.build.block(Material::Metal, colour::shade(site.roof, 0.85), cap, knee..site.height).tapered([0.15; 2]);
    site.cornice(plot, eaves, 0.045);
    site.dormers(eaves, Vec2::ZERO);
    site.chimney(eaves);
    site.awnings();
}

fn stepped_gable(site: &mut Site) {
    const STEPS: u8 = 3;
    let (plot, ridge) = (site.plot, site.ridge());
    let [eaves, top] = [0.6, 0.07].map(|depth| site.below_top(depth, 0.6));
    site.walls(Material::Shutters, plot, 0.0..eaves);
    let roof = Plot::around(plot.centre(), plot.half_size() + ridge.perp().abs() * 0.04 - ridge * 0.03);
    site.build.block(Material::Tiles, site.roof, roof, eaves..top).tapered(ridge).accented(site.wall);
    let (half_span, riser) = (plot.half_size().dot(ridge.perp().abs()), (site.height - eaves) / f32::from(STEPS));
    for end in [ridge, -ridge] {
        for step in (0..STEPS).map(f32::from) {
            let half_size = ridge * 0.035 + ridge.perp().abs() * half_span * (1.0 - 0.38 * step);
            let (wall, from) = (Plot::around(plot.at(end) - end * 0.035, half_size), eaves + riser * step);
            site.build.block(Material::Plain, site.wall, wall, from..from + riser).accented(site.wall).detail();
        }
    }
}

/// A penthouse, with a planted terrace beside it.
fn roof_garden(site: &mut Site) {
    let (plot, ridge) = (site.plot, site.ridge());
    let across = ridge.perp().abs() * site.dice.pick(&[-1.0, 1.0]);
    let penthouse = Plot::between(plot.at(-ridge + across), plot.at(ridge - across * 0.25)).grown(-0.03);
    let [deck, eaves] = [0.55, 0.25].map(|depth| site.below_top(depth, 0.55));
    site.walls(Material::Shutters, plot, 0.0..deck - 0.01);
    site.cornice(plot, deck, 0.025);
    site.walls(Material::Windows, penthouse, deck..eaves);
    site.pitched_roof(penthouse, eaves..site.height, ridge * 0.5);
    site.build.sheet(Material::Timber, colour::blend(TIMBER, site.roof, 0.6), plot.grown(-0.04), deck + 0.004).detail();
    for end in [-0.6, 0.55] {
        let shrub = Plot::square(plot.at(ridge * end - across * 0.65), 0.1);
        site.build.add(Shape::Crown, Material::Foliage, LEAVES, shrub, deck..deck + 0.2).trim();
    }
    site.balconies(deck);
}

fn chapel(site: &mut Site) {
    let (plot, drum) = (site.plot, site.plot.core(0.8));
    let [shoulder, spring, crown] = [0.95, 0.62, 0.2].map(|depth| site.below_top(depth, 0.95));
    site.walls(Material::Arcade, plot, 0.0..shoulder);
    site.cornice(plot, shoulder + 0.005, 0.04);
    site.build.drum(Material::Belfry, site.trim_colour(), drum, shoulder..spring);
    site.dome(drum.grown(0.03), spring..crown);
    site.build.drum(Material::Plain, site.trim_colour(), drum.core(0.2), crown - 0.04..crown + 0.07).detail();
    site.finial(drum.centre(), crown, 0.04);
}

pub(super) fn campanile(site: &mut Site) {
    let shaft = site.plot.core(0.78);
    let [floor, eaves] = [1.15, 0.72].map(|depth| site.below_top(depth, 1.05));
    site.walls(Material::Slits, shaft, 0.0..floor);
    site.cornice(shaft, floor + 0.01, 0.04);
    site.build.block(Material::Belfry, site.trim_colour(), shaft.grown(-0.015), floor..eaves);
    site.cornice(shaft, eaves + 0.01, 0.045);
    site.build.block(Material::Tiles, site.roof, shaft.grown(0.01), eaves..site.height).pointed();
}

/// A shaft in stages, with an open loggia under a wide roof.
fn tower_house(site: &mut Site) {
    let (plot, upper) = (site.plot, site.stepped(0.11));
    let [floor, eaves] = [0.95, 0.55].map(|depth| site.below_top(depth, 1.1));
    let waist = floor * site.quarter.between(0.4..0.65);
    site.walls(Material::Arcade, plot, 0.0..waist);
    site.cornice(plot, waist + 0.01, 0.035);
    site.walls(Material::Shutters, upper, waist..floor);
    site.cornice(upper, floor + 0.01, 0.05);
    site.build.block(Material::Belfry, site.trim_colour(), upper.grown(-0.02), floor..eaves);
    site.pitched_roof(upper.grown(0.03), eaves..site.height, Vec2::ZERO);
    site.balconies(waist);
}

/// Three stages, each narrower, and a long spire between pinnacles.
fn steeple(site: &mut Site) {
    let [floor, eaves] = [2.3, 1.75].map(|depth| site.below_top(depth, 3.9));
    let (mut plot, mut from) = (site.plot, 0.0);
    for (material, setback, share) in
        [(Material::Arcade, 0.0, 0.42), (Material::Shutters, 0.09, 0.76), (Material::Slits, 0.18, 1.0)]
    {
        plot = site.stepped(setback);
        site.walls(material, plot, from..floor * share);
        from = floor * share;
        site.cornice(plot, from + 0.01, 0.035);
    }
    let belfry = plot.core(0.86);
    site.build.block(Material::Belfry, site.trim_colour(), belfry, floor..eaves);
    site.cornice(belfry, eaves + 0.01, 0.035);
    site.build.block(Material::Metal, site.metal, belfry, eaves..site.height).pointed();
    for corner in [[-0.88, -0.88], [0.88, -0.88], [0.88, 0.88], [-0.88, 0.88]] {
        site.build
            .post(site.trim_colour(), plot.at(corner), 0.045, floor..(floor + eaves) / 2.0 + 0.1)
            .tapered([0.1; 2])
            .trim();
    }
}

/// A shaft that ends in a round turret and a steep cone.
fn turreted(site: &mut Site) {
    let (plot, turret) = (site.plot, site.stepped(0.06).core(0.92));
    let [shoulder, eaves] = [1.75, 1.1].map(|depth| site.below_top(depth, 1.9));
    site.walls(Material::Shutters, plot, 0.0..shoulder);
    site.cornice(plot, shoulder * 0.5, 0.02);
    site.terrace(plot, shoulder + 0.02);
    site.build.drum(Material::Windows, site.wall, turret, shoulder..eaves);
    site.build.drum(Material::Tiles, site.roof, turret.grown(0.07), eaves..site.height).pointed();
    site.balconies(shoulder);
}
