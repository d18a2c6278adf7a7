//! Whitewashed homes, ochre mansions and churches, and mills and presses of bare stone.

use glam::Vec2;

use super::{
    hills::crag,
    paints::WHITE,
    parts::{cube, dome, door, furnish, limewash, mill},
};
use crate::{
    city::Zone,
    scenery::{
        Lod, Material, Shape, colour,
        contours::TERRACE,
        site::Site,
        solid::Plot,
        styles::style::{Catalogue, TOWER_HEIGHT},
    },
};

pub(super) const RESIDENTIAL: Catalogue =
    Catalogue { low: &[hamlet], tall: &[citadel, citadel, heights], alone: &[chapel, bell_tower] };

pub(super) const COMMERCIAL: Catalogue = Catalogue {
    low: &[mansion, mansion, market, hamlet],
    tall: &[heights, heights, citadel],
    alone: &[bell_tower, chapel],
};

pub(super) const INDUSTRIAL: Catalogue =
    Catalogue { low: &[farmstead], tall: &[farmstead, dovecote], alone: &[windmill, dovecote] };

fn hamlet(site: &mut Site) {
    site.dice.pick(&[terraced, terraced, terraced, vaulted, chapel])(site);
}

fn heights(site: &mut Site) {
    site.dice.pick(&[citadel, citadel, bell_tower, chapel, terraced])(site);
}

fn farmstead(site: &mut Site) {
    site.dice.pick(&[press, press, vaulted, terraced, dovecote, windmill])(site);
}

fn doors(site: &mut Site) {
    site.free_sides().for_each(|side| door(site, site.plot, side));
}

/// A share of the plot in one of its corners.
fn corner(site: &mut Site, plot: Plot, share: f32) -> Plot {
    let corner = Vec2::new(site.dice.pick(&[-1.0, 1.0]), site.dice.pick(&[-1.0, 1.0]));
    Plot::between(plot.at(corner * 0.97), plot.at(corner * (1.0 - 2.0 * share)))
}

fn terraced(site: &mut Site) {
    let (plot, deck) = (site.plot, site.height * site.dice.between(0.45..0.68));
    cube(site, Material::Whitewash, plot, 0.0..deck);
    let upper = corner(site, plot, 0.62);
    cube(site, Material::Whitewash, upper, deck - 0.05..site.height);
    furnish(site, plot, deck);
    doors(site);
}

fn vaulted(site: &mut Site) {
    let (plot, deck) = (site.plot, site.below_top(0.2, 0.3));
    cube(site, Material::Whitewash, plot, 0.0..deck);
    site.build.add(Shape::Dome, Material::Plain, limewash(site.wall), plot.grown(-0.07), deck - 0.05..site.height);
    doors(site);
}

fn chapel(site: &mut Site) {
    let (plot, deck) = (site.plot, site.below_top(0.75, 0.7));
    cube(site, Material::Portico, plot, 0.0..deck);
    dome(site, plot.core(0.84), deck - 0.05..site.height);
    doors(site);
}

/// Storeys that step back, each to another corner.
fn citadel(site: &mut Site) {
    let (mut plot, mut from) = (site.plot, 0.0);
    for share in [site.dice.between(0.4..0.55), 0.8, 1.0] {
        let top = share * site.height;
        cube(site, Material::Whitewash, plot, from..top);
        (plot, from) = (corner(site, plot, 0.76), top - 0.05);
    }
    doors(site);
}

/// Two open stages on a shaft.
pub(super) fn bell_tower(site: &mut Site) {
    let [shaft, first, second] = [1.25, 0.85, 0.48].map(|depth| site.below_top(depth, 1.1));
    let (mut plot, white) = (site.plot.core(0.86), limewash(site.wall));
    site.build.block(Material::Whitewash, site.wall, plot, 0.0..shaft);
    for rise in [shaft..first, first..second] {
        site.build.block(Material::Plain, white, plot.grown(0.025), rise.start - 0.03..rise.start + 0.01).detail();
        plot = plot.core(0.8);
        site.build.block(Material::Belfry, white, plot, rise);
    }
    dome(site, plot.core(0.95), second..site.height);
}

fn mansion(site: &mut Site) {
    let (plot, deck) = (site.plot, 0.62 * site.height);
    cube(site, Material::Portico, plot, 0.0..deck);
    cube(site, Material::Portico, site.stepped(0.13), deck - 0.05..site.height);
    site.awnings();
}

/// Arcades under two small vaults.
fn market(site: &mut Site) {
    let (plot, deck, way) = (site.plot, site.below_top(0.16, 0.3), site.ridge());
    cube(site, Material::Portico, plot, 0.0..deck);
    for end in [-0.48, 0.48] {
        let vault = Plot::square(plot.at(way * end), 0.42 * plot.half_size().min_element());
        site.build.add(Shape::Dome, Material::Plain, site.patina, vault, deck - 0.05..site.height);
    }
    site.awnings();
}

fn windmill(site: &mut Site) {
    mill(site, site.plot.core(0.95), 0.0..site.height.min(1.7));
}

/// A tower with a point on each corner.
fn dovecote(site: &mut Site) {
    let (plot, deck) = (site.plot.core(0.92), site.below_top(0.16, 0.3));
    site.build.block(Material::Masonry, site.wall, site.plot, 0.0..0.5 * deck).accented(site.roof);
    cube(site, Material::Belfry, plot, 0.5 * deck..deck);
    for corner in [[-0.86, -0.86], [0.86, -0.86], [0.86, 0.86], [-0.86, 0.86]] {
        site.build.post(limewash(site.wall), plot.at(corner), 0.06, deck - 0.05..site.height).pointed().detail();
    }
}

/// An oil press with its oven.
fn press(site: &mut Site) {
    let (plot, deck) = (site.plot, (0.55 * site.height).min(0.8));
    cube(site, Material::Whitewash, plot, 0.0..deck);
    let oven = corner(site, plot, 0.6).core(0.95);
    site.build.add(Shape::Dome, Material::Masonry, site.wall, oven, deck - 0.05..deck + 0.26);
    site.stack(oven.centre(), deck..site.height.min(deck + 0.7), 0.07);
}

/// A house that spreads is a heap of cubes, which climb toward its own cell.
pub(super) fn village(site: &mut Site, zone: Zone) {
    // Each cube has its own ground.
    site.on_floor(0.0, |site| cubes(site, zone));
}

fn cubes(site: &mut Site, zone: Zone) {
    const CUBE: f32 = 1.2;
    let (plot, grown, luck) = (site.plot, site.grown_plot, site.dice.roll());
    let counts = (2.0 * grown.half_size() / CUBE).round().max(Vec2::ONE);
    let cell = |plot: Plot, at: Vec2| {
        Plot::between(plot.at(2.0 * at / counts - 1.0), plot.at(2.0 * (at + 1.0) / counts - 1.0))
    };
    let home = (-grown.low / (2.0 * grown.half_size()) * counts).floor().clamp(Vec2::ZERO, counts - 1.0);
    let summit =
        (0.45 + 0.42 * site.height) * if zone == Zone::Industrial { 0.6 } else { site.dice.between(0.85..1.15) };
    let windows = if zone == Zone::Commercial { Material::Portico } else { Material::Whitewash };
    let wall = site.wall;
    for at in (0..counts.y as u8).flat_map(|y| (0..counts.x as u8).map(move |x| Vec2::new(x.into(), y.into()))) {
        let outer = [
            (at.x == 0.0, Vec2::NEG_X),
            (at.y == 0.0, Vec2::NEG_Y),
            (at.x + 1.0 == counts.x, Vec2::X),
            (at.y + 1.0 == counts.y, Vec2::Y),
        ];
        let outer = outer.into_iter().filter(|(is_outer, _)| *is_outer).map(|(_, side)| side);
        // Yards fray its outline.
        if at.distance(home) > 1.5 && site.dice.chance(0.08 + 0.24 * outer.clone().count() as f32) {
            continue;
        }
        let fall = if at == home { 1.0 } else { site.dice.between(0.3..0.8) / (1.0 + 0.6 * at.distance(home)) };
        let ground = site.hillside.map_or(0.0, |hill| hill.height(cell(grown, at).centre()));
        let storeys = site.dice.pick(&[0.45, 0.45, 0.45, 0.85]);
        let (own, top) = (cell(plot, at), ground + (summit * fall).max(storeys));
        // Walls that are not flush show as separate houses.
        let own =
            Plot::around(own.centre(), own.half_size() * if at == home { 1.0 } else { site.dice.between(0.8..1.0) });
        site.wall = colour::blend(wall, site.dice.pick(&[WHITE, WHITE, wall]), site.dice.between(0.0..0.8));
        // Its cellar shows on the side where the hill falls away.
        let foot = (ground - TERRACE).max(0.0);
        if foot > 0.0 {
            crag(&mut site.build, own, foot);
        }
        cube(site, windows, own, foot..top);
        let (is_stacked, radius) = (site.dice.chance(0.24), own.core(0.88).half_size().x);
        match zone {
            _ if at != home && is_stacked => {
                let upper = corner(site, own, 0.58);
                cube(site, Material::Whitewash, upper, top - 0.05..top + 0.34);
            }
            _ if at != home && site.dice.chance(0.14) => {
                let colour = site.dice.pick(&[site.patina, limewash(wall)]);
                site.build.add(Shape::Dome, Material::Plain, colour, own.core(0.75), top - 0.05..top + 0.7 * radius);
            }
            _ if at != home => furnish(site, own, top),
            Zone::Industrial if luck > 0.55 => mill(site, own.core(0.7), top - 0.05..top + 2.6 * radius),
            Zone::Industrial => {}
            _ if site.stature > TOWER_HEIGHT && luck < 0.22 => {
                let height = site.height;
                site.on_floor(ground, |site| {
                    site.enlarged(own.core(0.85), top - ground + 0.9 + 0.8 * height, bell_tower)
                });
                site.height = height;
            }
            _ if luck > 0.42 => {
                // A church, as broad as two houses where there is room.
                let reach = if counts.min_element() > 2.0 && luck > 0.7 { 0.5 } else { 0.0 };
                let nave = Plot::between(
                    cell(plot, (at - reach).max(Vec2::ZERO)).low,
                    cell(plot, (at + reach).min(counts - 1.0)).high,
                );
                let nave = nave.core(0.93);
                cube(site, Material::Portico, nave, foot..top + 0.2);
                dome(site, nave.core(0.88), top + 0.15..top + 0.2 + 1.8 * nave.half_size().x);
            }
            _ => furnish(site, own, top),
        }
        if site.finest == Lod::Trim {
            site.on_floor(ground, |site| outer.for_each(|side| door(site, own, side)));
        }
    }
    site.wall = wall;
}
