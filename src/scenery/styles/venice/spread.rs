//! Houses that have spread over a bank. They start as small as any, so every part must suit a plot of any size.

use glam::Vec2;

use super::{commercial, fronts, residential};
use crate::{
    city::Zone,
    scenery::{
        Lod, Material,
        colour::{self, IVORY},
        site::Site,
        solid::Plot,
        styles::style::Blueprint,
    },
};

/// Cells that would stand taller than these by themselves may have a tower over their house.
const OFFICE_TOWER: f32 = 7.0;
const CAMPANILE: f32 = 6.0;

/// Shops that would stand taller than this have slate roofs.
const DOWNTOWN: f32 = 6.5;

/// A house that is longer than this has a lower wing.
const LONGEST_RANGE: f32 = 3.0;

pub(super) fn build(site: &mut Site, zone: Zone) {
    let (own_height, is_roomy) = (site.height, site.grown_plot.half_size().min_element() > 1.2);
    let (luck, eaves) = (site.dice.roll(), site.dice.between(0.85..1.2));
    // A tower stands over its own cell or not at all.
    let luck = if site.grown_plot.low.max(-site.grown_plot.high).max_element() > 0.0 { 0.4 } else { luck };
    let eaves = eaves * (0.5 + 0.62 * own_height.min(3.9));
    // Sun-bleached tiles, so that from afar a town is one warm mass.
    let bleach = [0.03, 0.1, 0.17][zone as usize] + 0.12 * site.dice.roll();
    site.roof = colour::blend(site.roof, colour::blend(site.wall, IVORY, 0.35), bleach);
    match zone {
        Zone::Residential if is_roomy && luck < 0.045 => church(site, eaves),
        Zone::Residential => {
            let windows = site.dice.pick(&[Material::Palazzo, Material::Shutters, Material::Loggia, Material::Arcade]);
            // Some are washed with the red of their tiles.
            site.wall = colour::blend(site.wall, site.roof, 0.62 * site.dice.roll().powi(3));
            house(site, windows, eaves);
            if site.stature > CAMPANILE && luck > 0.72 {
                site.wall = colour::blend(site.wall, site.quarter.pick(&[site.roof, IVORY]), 0.7);
                site.roof = site.metal;
                tower(site, 1.0, 1.1 * own_height, residential::campanile);
            }
        }
        Zone::Commercial => {
            site.roof = if site.stature > DOWNTOWN { colour::shade(site.slate, 1.05) } else { site.roof };
            site.wall = colour::blend(site.wall, IVORY, site.dice.between(0.15..0.6));
            house(site, Material::Loggia, 1.1 * eaves);
            if site.stature > OFFICE_TOWER && luck > 0.48 {
                let blueprint = site.dice.pick(commercial::CATALOGUE.tall);
                tower(site, 1.3, 1.1 * own_height, blueprint);
            }
        }
        Zone::Industrial => works(site, 0.6 * eaves, (luck > 0.72).then_some(1.6 * own_height)),
    }
}

/// The plot as one range, or cut across its length into two.
fn ranges(site: &mut Site) -> Vec<(Plot, Plot)> {
    let (plot, grown, share) = (site.plot, site.grown_plot, site.dice.between(-0.25..0.25));
    let along = grown.long_axis();
    if 2.0 * grown.half_size().max_element() < LONGEST_RANGE {
        return vec![(plot, grown)];
    }
    // The wing is at the end that is further from the cell, and stands back on the side that is.
    let outward = grown.centre().signum();
    let (end, side, inset) = (along * outward, along.perp().abs() * outward, site.dice.pick(&[1.0, 0.55, 0.2]));
    let main = |plot: Plot| Plot::between(plot.at(-end - side), plot.at(end * share + side));
    let wing = |plot: Plot| Plot::between(plot.at(end * share - side), plot.at(end + side * inset));
    vec![(main(plot), main(grown)), (wing(plot), wing(grown))]
}

fn house(site: &mut Site, windows: Material, eaves: f32) {
    for (number, (plot, grown)) in ranges(site).into_iter().enumerate() {
        let eaves = eaves * if number == 0 { 1.0 } else { site.dice.between(0.6..0.85) };
        site.walls(windows, plot, 0.0..eaves).roofed();
        let ridge = site.hipped_roof(plot, grown, eaves);
        // The details have dice of their own.
        let (details, dice) = (site.dice.fork(), site.dice);
        if site.finest < Lod::Detail {
            continue;
        }
        site.dice = details;
        site.cornice(plot, eaves, 0.05);
        fronts::adorn(site, (plot, grown), eaves);
        // Between two rows of windows.
        let storey = windows.glazing().period[1];
        let course = storey * (0.4 / storey).ceil();
        site.build
            .block(Material::Plain, site.trim_colour(), plot.grown(0.015), course - 0.015..course + 0.025)
            .needing(eaves - 0.9)
            .trim();
        for end in [-1.0, 1.0] {
            let place =
                plot.at(grown.long_axis() * end * 0.55 + grown.long_axis().perp() * site.dice.between(-0.5..0.5));
            site.flue(place, eaves..ridge + 0.08);
        }
        site.dice = dice;
    }
}

/// Sheds side by side, and perhaps a stack of this height.
fn works(site: &mut Site, eaves: f32, stack: Option<f32>) {
    let (plot, ridge) = (site.plot, site.grown_plot.long_axis());
    let across = ridge.perp().abs();
    let bays = (site.grown_plot.half_size().dot(across) * 1.5).round().max(1.0);
    site.walls(Material::Factory, plot, 0.0..eaves).roofed();
    site.cornice(plot, eaves, 0.03);
    for bay in 0..bays as u8 {
        let roof = Plot::around(
            plot.at(across * ((2.0 * f32::from(bay) + 1.0) / bays - 1.0)),
            plot.half_size() * (ridge + across / bays),
        );
        let rise = eaves..eaves + 0.7 * roof.half_size().dot(across);
        site.build.block(Material::Tiles, site.roof, roof.grown(0.03), rise).tapered(ridge).accented(site.wall);
    }
    if let Some(height) = stack {
        let radius = 0.1 + 0.07 * plot.half_size().min_element();
        site.stack(Vec2::ZERO, eaves..height.max(eaves + 1.0), radius);
    }
}

/// Over the cell's own lot, or as near to that as the house allows.
fn tower(site: &mut Site, widest: f32, height: f32, blueprint: Blueprint) {
    let half_side =
        (0.28 + 0.44 * site.plot.half_size().max_element()).min(widest).min(site.plot.half_size().min_element()) - 0.03;
    let centre = Vec2::ZERO.clamp(site.plot.low + half_side + 0.025, site.plot.high - half_side - 0.025);
    site.enlarged(Plot::square(centre, half_side), height, blueprint);
}

fn church(site: &mut Site, eaves: f32) {
    let (plot, grown) = (site.plot, site.grown_plot);
    site.wall = colour::blend(site.wall, IVORY, 0.85);
    site.walls(Material::Loggia, plot, 0.0..eaves).roofed();
    site.cornice(plot, eaves, 0.06);
    site.hipped_roof(plot, grown, eaves);
    site.cupola(plot.core(0.86), eaves);
}
