//! Stacked flats, towers of glass, and refineries.

use glam::Vec2;

use super::parts::{advertise, helipad, hoop, machinery, mast, skylights, storeys};
use crate::{
    city::Zone,
    scenery::{Lod, Material, Shape, site::Site, solid::Plot, styles::style::Catalogue},
};

pub(super) const CATALOGUES: [Catalogue; 3] = [RESIDENTIAL, COMMERCIAL, INDUSTRIAL];

const RESIDENTIAL: Catalogue =
    Catalogue { low: &[flats, flats, stack, billboard], tall: &[stack, setbacks, pagoda], alone: &[needle, pagoda] };

const COMMERCIAL: Catalogue = Catalogue {
    low: &[billboard, flats, setbacks],
    tall: &[monolith, monolith, setbacks, needle, wedge],
    alone: &[needle, monolith],
};

const INDUSTRIAL: Catalogue = Catalogue { low: &[refinery], tall: &[flare], alone: &[flare, cooling_tower] };

fn refinery(site: &mut Site) {
    site.dice.pick(&[tank, tank, cooling_tower, flare, flats, billboard])(site);
}

fn flats(site: &mut Site) {
    let (plot, roof) = (site.plot, site.below_top(0.2, 0.3));
    storeys(site, Material::Capsules, plot, 0.0..roof);
    machinery(site, plot, roof..site.height);
    advertise(site, plot, site.free_sides(), roof);
}

/// A low shop that carries a sign as large as itself.
fn billboard(site: &mut Site) {
    let (plot, roof, way) = (site.plot, site.below_top(0.55, 0.7), site.ridge());
    storeys(site, Material::Capsules, plot, 0.0..roof);
    let board = Plot::around(plot.centre(), way * plot.half_size() * 0.85 + way.perp().abs() * 0.025);
    site.build
        .block(Material::Plain, site.roof, Plot::around(plot.centre(), board.half_size() * 0.6), roof..roof + 0.1)
        .detail();
    site.build.block(Material::Sign, site.roof, board, roof + 0.08..site.height);
    advertise(site, plot, site.free_sides(), roof);
}

/// Boxes, each pushed to another side of a core.
fn stack(site: &mut Site) {
    const BOXES: u8 = 4;
    let (plot, roof) = (site.plot, site.below_top(0.35, 0.9));
    site.build.block(Material::Metal, site.roof, plot.core(0.55), 0.0..roof);
    for level in 0..BOXES {
        let [from, to] = [0.0, 0.93].map(|more| roof * (f32::from(level) + more) / f32::from(BOXES));
        let shift = Vec2::new(site.dice.pick(&[-0.2, 0.2]), site.dice.pick(&[-0.2, 0.2]));
        let own = if level == 0 { plot } else { Plot::around(plot.at(shift), plot.half_size() * 0.8) };
        storeys(site, Material::Capsules, own, from..to);
    }
    mast(site, plot.centre(), roof);
    advertise(site, plot, site.free_sides(), roof / f32::from(BOXES));
}

fn setbacks(site: &mut Site) {
    let (roof, mut from) = (site.below_top(0.7, 1.6), 0.0);
    for (setback, share) in [(0.0, site.dice.between(0.35..0.55)), (0.09, 0.8), (0.2, 1.0)] {
        storeys(site, Material::Capsules, site.stepped(setback), from..share * roof);
        from = share * roof;
    }
    mast(site, site.stepped(0.2).centre(), roof);
    advertise(site, site.plot, site.free_sides(), 0.35 * roof);
}

/// Tiers that flare toward their lit eaves.
fn pagoda(site: &mut Site) {
    const TIERS: u8 = 5;
    let roof = site.below_top(0.6, 1.5);
    for tier in 0..TIERS {
        let [from, to] = [tier, tier + 1].map(|tier| roof * f32::from(tier) / f32::from(TIERS));
        storeys(site, Material::Capsules, site.plot.core(0.8 - 0.04 * f32::from(tier)), from..to).tapered([1.22; 2]);
    }
    mast(site, site.plot.centre(), roof);
}

/// One slab, with light all round its edges.
fn monolith(site: &mut Site) {
    let (plot, roof) = (site.stepped(0.03), site.below_top(0.45, 1.2));
    storeys(site, Material::Outlined, plot, 0.0..roof);
    mast(site, plot.at([0.5, -0.5]), roof);
    advertise(site, plot, site.free_sides(), roof);
}

fn wedge(site: &mut Site) {
    let (plot, way, shoulder) = (site.plot, site.ridge(), 0.3 * site.height);
    storeys(site, Material::Capsules, plot, 0.0..shoulder);
    storeys(site, Material::Outlined, plot.grown(-0.02), shoulder..site.height).tapered(way * 0.6 + 0.25);
    advertise(site, plot, site.free_sides(), shoulder);
}

/// A round shaft under a lit saucer.
pub(super) fn needle(site: &mut Site) {
    let (plot, base) = (site.plot, (0.25 * site.height).min(0.6));
    let [neck, rim, roof] = [1.25, 0.95, 0.8].map(|depth| site.below_top(depth, 1.5));
    storeys(site, Material::Capsules, plot, 0.0..base);
    site.build.drum(Material::Capsules, site.wall, plot.core(0.7), base..neck).tapered([0.7; 2]);
    site.build.drum(Material::Metal, site.wall, plot.core(0.49), neck..rim).tapered([2.1; 2]);
    hoop(site, plot.core(1.06), rim + 0.02);
    site.build.drum(Material::Sign, site.roof, plot.core(0.8), rim..roof);
    mast(site, plot.centre(), roof);
}

/// The shed that the works stand on. Returns its top.
fn shed(site: &mut Site) -> f32 {
    let top = (0.3 * site.height).min(0.5);
    storeys(site, Material::Capsules, site.plot, 0.0..top);
    top
}

fn tank(site: &mut Site) {
    let (base, plot, shoulder) = (shed(site), site.plot.core(0.88), site.below_top(0.24, 0.4));
    site.build.drum(Material::Metal, site.wall, plot, base..shoulder);
    site.build.add(Shape::Dome, Material::Metal, site.wall, plot, shoulder..site.height);
}

fn cooling_tower(site: &mut Site) {
    let (base, plot, waist) = (shed(site), site.plot.core(0.95), 0.72 * site.height);
    site.build.drum(Material::Plain, site.wall, plot, base..waist).tapered([0.62; 2]);
    site.build.drum(Material::Plain, site.wall, plot.core(0.62), waist..site.height - 0.02).tapered([1.15; 2]);
    hoop(site, plot.core(0.74), site.height);
}

fn flare(site: &mut Site) {
    let (base, place) = (shed(site), site.corner(0.4));
    chimney(site, place, base..site.height, 0.14);
}

fn chimney(site: &mut Site, place: Vec2, rise: std::ops::Range<f32>, radius: f32) {
    for (share, girth) in [(0.55, 0.92), (0.8, 0.84)] {
        hoop(site, Plot::square(place, radius * girth), rise.start + share * (rise.end - rise.start));
    }
    site.stack(place, rise, radius);
}

/// A house that spreads is a podium, with a block of flats, a tower or works on it.
pub(super) fn complex(site: &mut Site, zone: Zone) {
    let (plot, grown, height, luck) = (site.plot, site.grown_plot, site.height, site.dice.roll());
    let podium = site.dice.between(0.75..1.2) * (0.35 + 0.3 * height.min(3.9));
    storeys(site, Material::Capsules, plot, 0.0..podium);
    let (along, end) = (grown.long_axis(), -grown.centre().signum());
    // At the end that is nearer to the cell, and the other.
    let near = Plot::between(plot.at(end * 0.9), plot.at(-end * (along * 0.1 + along.perp().abs() * 0.7)));
    let far = Plot::between(plot.at(-end * 0.85), plot.at(end * (along.perp().abs() * 0.7 - along * 0.25)));
    let tower = near.core(1.0);
    let tower = Plot::square(tower.centre(), tower.half_size().x.min(0.95));
    match zone {
        Zone::Industrial => {
            for (plot, top) in [(far.core(0.95), 0.5), (near.core(0.7), 0.75)] {
                let (radius, shoulder) = (plot.half_size().x, podium + top * plot.half_size().x + 0.1);
                site.build.drum(Material::Metal, site.wall, plot, podium..shoulder);
                site.build.add(Shape::Dome, Material::Metal, site.wall, plot, shoulder..shoulder + 0.6 * radius);
            }
            if luck > 0.6 {
                chimney(site, near.at(end * 0.8), podium..podium + 0.6 + height, 0.13);
            }
        }
        _ if site.stature > 5.0 && luck > 0.35 || luck > 0.85 => {
            let blueprint = site.dice.pick(CATALOGUES[zone as usize].tall);
            site.enlarged(tower, podium + 0.4 + height, blueprint);
            skylights(site, far, along, podium);
        }
        _ => {
            let top = podium + 0.25 + height.min(4.5) * site.dice.between(0.25..0.7);
            let windows = if zone == Zone::Commercial { Material::Outlined } else { Material::Capsules };
            storeys(site, windows, near, podium..top);
            machinery(site, near, top..top + 0.25);
            if luck > 0.6 {
                helipad(site, far.core(0.9), podium);
            } else if luck >= 0.3 {
                skylights(site, far, along, podium);
            } else {
                let board = Plot::around(far.centre(), far.half_size() * along.perp().abs() * 0.8 + along * 0.03);
                site.build.block(
                    Material::Sign,
                    site.roof,
                    board,
                    podium + 0.05..podium + 0.2 + 0.35 * far.half_size().max_element(),
                );
            }
        }
    }
    if site.finest >= Lod::Detail {
        advertise(site, plot, [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter(), podium);
    }
}
