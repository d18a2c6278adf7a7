//! Towers of stone and glass, and the halls and shops at their feet.

use glam::Vec2;

use crate::scenery::{
    Material,
    colour::{self, IRON},
    site::{STOREY, Site},
    solid::Plot,
    styles::style::Catalogue,
};

pub(super) const CATALOGUE: Catalogue = Catalogue {
    low: &[emporium, emporium, market_hall, exchange, terraced_offices],
    tall: &[deco_spire, deco_spire, glass_slab, rotunda, pyramid_crown, shard],
    alone: &[clock_tower, clock_tower, exchange],
};

const BEACON: colour::Colour = colour::hex(0xff4030);

/// Stacks of walls, each with its setback and the share of `top` at which it ends. Returns the last plot.
fn tiers(site: &mut Site, material: Material, tiers: &[(f32, f32)], top: f32) -> Plot {
    let (mut plot, mut from) = (site.plot, 0.0);
    for (setback, share) in tiers {
        plot = site.stepped(*setback);
        site.walls(material, plot, from..share * top);
        from = share * top;
        site.cornice(plot, from + 0.01, 0.022);
    }
    plot
}

/// Two storeys of shops. Returns their top.
fn podium(site: &mut Site) -> f32 {
    let top = (2.0 * STOREY + 0.05).min(0.35 * site.height);
    site.build.block(Material::Arcade, colour::blend(site.wall, site.trim_colour(), 0.6), site.plot, 0.0..top);
    site.terrace(site.plot, top + 0.02);
    top
}

fn mast(site: &mut Site, place: Vec2, from: f32) {
    let tip = site.height - 0.05;
    site.build.post(site.trim_colour(), place, 0.03, from..tip).tapered([0.4; 2]);
    site.build.block(Material::Lamp, BEACON, Plot::square(place, 0.022), tip..site.height).detail();
}

fn deco_spire(site: &mut Site) {
    let [shoulder, lantern, tip] = [1.9, 1.45, 0.85].map(|depth| site.below_top(depth, 2.6));
    let crown =
        tiers(site, Material::Piers, &[(0.0, 0.36), (0.09, 0.64), (0.18, 0.86), (0.27, 1.0)], shoulder).core(0.82);
    site.build.block(Material::Belfry, site.trim_colour(), crown, shoulder..lantern);
    site.build.block(Material::Metal, site.metal, crown.grown(0.02), lantern..tip).tapered([0.16; 2]);
    site.finial(crown.centre(), tip, 0.05);
}

fn glass_slab(site: &mut Site) {
    let (base, shaft) = (podium(site), site.stepped(0.05));
    let [roof, plant] = [0.85, 0.6].map(|depth| site.below_top(depth, 1.6));
    site.walls(Material::Curtain, shaft, base..roof - 0.02);
    site.build.block(Material::Plain, site.wall, site.ledge_plot(shaft, 0.02), roof - 0.16..roof).accented(site.roof);
    site.build.block(Material::Metal, site.roof, shaft.core(0.55), roof..plant).detail();
    mast(site, shaft.centre(), plant);
}

fn rotunda(site: &mut Site) {
    let base = podium(site);
    let (shaft, neck) = (site.plot.core(1.0), site.plot.core(0.72));
    let [shoulder, spring, crown] = [1.45, 0.95, 0.5].map(|depth| site.below_top(depth, 2.0));
    site.build.drum(Material::Ribbons, site.wall, shaft, base..shoulder).accented(site.roof);
    site.build.drum(Material::Plain, site.trim_colour(), shaft.grown(0.03), shoulder - 0.03..shoulder + 0.03).detail();
    site.build.drum(Material::Belfry, site.trim_colour(), neck, shoulder..spring);
    site.dome(neck.grown(0.03), spring..crown);
    site.finial(neck.centre(), crown - 0.05, 0.035);
}

fn pyramid_crown(site: &mut Site) {
    let [shoulder, eaves] = [1.35, 0.95].map(|depth| site.below_top(depth, 1.8));
    let crown = tiers(site, Material::Windows, &[(0.0, 0.3), (0.08, 0.72), (0.17, 1.0)], shoulder).grown(-0.03);
    site.build.block(Material::Belfry, site.trim_colour(), crown, shoulder..eaves);
    site.build.block(Material::Metal, site.metal, crown.grown(0.04), eaves..site.height).pointed();
    site.awnings();
}

/// Glass that leans in all the way up.
fn shard(site: &mut Site) {
    const NARROWING: f32 = 0.74;
    let (base, plot) = (podium(site), site.plot.grown(-0.01));
    let shoulder = site.below_top(0.7, 1.9);
    site.walls(Material::Curtain, plot, base..shoulder).tapered([NARROWING; 2]);
    let (crown, ridge) = (Plot::around(plot.centre(), plot.half_size() * NARROWING), site.ridge());
    site.cornice(crown, shoulder + 0.02, 0.02);
    site.build.block(Material::Metal, site.metal, crown, shoulder..site.height).tapered(ridge * 0.8);
}

/// A department store under a hipped metal roof.
fn emporium(site: &mut Site) {
    let (plot, attic) = (site.plot, site.stepped(0.09));
    let [shoulder, eaves] = [0.56, 0.26].map(|depth| site.below_top(depth, 0.6));
    site.walls(Material::Piers, plot, 0.0..shoulder);
    site.cornice(plot, shoulder + 0.01, 0.04);
    site.walls(Material::Ribbons, attic, shoulder..eaves);
    let roof = site.ledge_plot(attic, 0.05);
    site.build.block(Material::Metal, site.metal, roof, eaves..site.height).tapered([0.3; 2]);
    site.awnings();
}

/// A hall with a glazed lantern along its ridge.
fn market_hall(site: &mut Site) {
    let (plot, ridge) = (site.plot, site.ridge());
    let across = ridge.perp().abs();
    let [eaves, sill, head] = [0.55, 0.36, 0.14].map(|depth| site.below_top(depth, 0.6));
    site.walls(Material::Arcade, plot, 0.0..eaves);
    site.cornice(plot, eaves, 0.035);
    let roof = site.ledge_plot(plot, 0.03);
    site.build.block(Material::Metal, site.roof, roof, eaves..sill).tapered(ridge + across * 0.4).accented(site.wall);
    let lantern = Plot::around(plot.centre(), plot.half_size() * (ridge * 0.9 + across * 0.38));
    site.build.block(Material::Curtain, site.trim_colour(), lantern, sill..head);
    site.build.block(Material::Metal, site.roof, lantern.grown(0.04), head..site.height).tapered(ridge);
}

fn exchange(site: &mut Site) {
    let (plot, drum) = (site.plot, site.plot.core(0.74));
    let [shoulder, spring, crown] = [0.8, 0.58, 0.18].map(|depth| site.below_top(depth, 0.8));
    site.walls(Material::Arcade, plot, 0.0..shoulder);
    site.cornice(plot, STOREY + 0.02, 0.02).trim();
    site.terrace(plot, shoulder + 0.02);
    site.build.drum(Material::Windows, site.trim_colour(), drum, shoulder..spring);
    site.dome(drum.grown(0.02), spring..crown);
    site.finial(drum.centre(), crown - 0.03, 0.03);
}

fn terraced_offices(site: &mut Site) {
    let roof = site.below_top(0.16, 0.3);
    let top = tiers(site, Material::Ribbons, &[(0.0, 0.5), (0.12, 0.78), (0.24, 1.0)], roof);
    site.build.block(Material::Metal, site.roof, top.core(0.7), roof..site.height);
    site.awnings();
}

fn clock_tower(site: &mut Site) {
    let shaft = site.plot.core(0.76);
    let [floor, eaves, tip] = [1.1, 0.68, 0.2].map(|depth| site.below_top(depth, 1.05));
    site.walls(Material::Piers, shaft, 0.0..floor);
    site.build.block(Material::Plain, site.wall, shaft.grown(0.035), floor..eaves);
    site.cornice(shaft, floor + 0.02, 0.055);
    site.cornice(shaft, eaves + 0.01, 0.06);
    let (middle, radius) = ((floor + eaves) / 2.0, (eaves - floor) * 0.3);
    for axis in [Vec2::X, Vec2::Y] {
        let through = |reach: f32, half_width: f32| {
            Plot::around(shaft.centre(), axis * (shaft.half_size() + reach) + axis.perp().abs() * half_width)
        };
        site.build
            .block(Material::Lamp, colour::IVORY, through(0.042, radius), middle - radius..middle + radius)
            .detail();
        site.build.block(Material::Plain, IRON, through(0.048, 0.01), middle..middle + 0.8 * radius).trim();
    }
    site.build.block(Material::Metal, site.metal, shaft.grown(0.02), eaves..tip).tapered([0.12; 2]);
    site.finial(shaft.centre(), tip, 0.03);
}
