//! Cells that have not yet lasted: cottages on rafts, and the wings of blinkers.

use glam::Vec2;

use super::{
    Colour, Lod, Material, Motion, Paint, Shape, WATER_LEVEL,
    colour::{self, CANVAS, FOAM, LAMPLIGHT, STONE, TARRED, TILED_AGE, TIMBER},
    mask::Place,
    site::Site,
    solid::Plot,
};

/// The deck is just above the quays, so that a raft needs no change when land rises under it.
const DECK: f32 = 0.035;
const RAFT_HALF_SIDE: f32 = 0.39;

/// The height of a blinker's wing while both phases are shown, as a share of a newborn's.
const FOLDED: f32 = 0.8;

pub(super) fn fold(site: &mut Site) {
    site.height *= FOLDED;
}

pub(super) fn roof_colour(site: &Site, age: u64) -> Colour {
    if age < TILED_AGE { colour::blend(site.wall, CANVAS, 0.72) } else { site.roof }
}

pub(super) fn raft(site: &mut Site) {
    let deck = Plot::square(Vec2::ZERO, RAFT_HALF_SIDE);
    site.build.motion = Motion::Afloat;
    let timber = colour::shade(TIMBER, site.dice.between(1.0..1.2));
    site.build.block(Material::Timber, timber, deck, -0.02..DECK).detail();
    if site.finest < Lod::Trim {
        return;
    }
    // The trim has dice of its own.
    let mut dice = site.dice.fork();
    let along = dice.pick(&[Vec2::X, Vec2::Y]);
    for side in [-1.0, 1.0] {
        let float = Plot::around(along.perp() * side * 0.26, along * 0.37 + along.perp().abs() * 0.055);
        site.build.block(Material::Plain, colour::shade(timber, 0.8), float, WATER_LEVEL..-0.02).trim();
    }
    let foam = Plot::around(Vec2::ZERO, along * 0.46 + along.perp().abs() * 0.41);
    site.build.sheet(Material::Foam, FOAM, foam, WATER_LEVEL + 0.01).trim();
    let corner = deck.at([dice.pick(&[-0.86, 0.86]), dice.pick(&[-0.86, 0.86])]);
    if dice.chance(0.2) {
        site.build.post(TARRED, corner, 0.012, DECK..0.26).trim();
        site.build.block(Material::Lamp, LAMPLIGHT, Plot::square(corner, 0.026), 0.26..0.32).trim();
    } else if dice.chance(0.4) {
        site.build
            .block(Material::Timber, colour::shade(timber, 0.8), Plot::square(corner * 0.9, 0.055), DECK..0.13)
            .trim();
    }
}

pub(super) fn cottage(site: &mut Site, age: u64) {
    let (plot, ridge) = (site.plot, site.ridge());
    let eaves = site.eaves(plot);
    site.roof = roof_colour(site, age);
    site.walls(Material::Windows, plot, 0.0..eaves).roofed();
    site.pitched_roof(plot, eaves..site.height, ridge);
    if age > TILED_AGE {
        site.chimney(eaves);
    }
}

/// A lasting cell in deep water. It is low and weathered, so that the eye goes to the banks.
pub(super) fn hut(site: &mut Site, is_styled: bool) {
    const TALLEST: f32 = 0.72;
    const THATCH: Colour = colour::hex(0x84766a);
    site.height = site.height.min(TALLEST * site.dice.between(0.8..1.0));
    (site.wall, site.roof) = (colour::blend(site.wall, STONE, 0.65), colour::blend(site.roof, THATCH, 0.62));
    let (plot, ridge) = (Plot::around(site.plot.centre(), site.plot.half_size() * 0.78), site.ridge());
    if !is_styled {
        let (wall, roof) = (colour::shade(site.wall, 0.85), colour::blend(site.roof, STONE, 0.25));
        site.build.block(Material::Windows, wall, plot.grown(0.08), WATER_LEVEL..0.75 * site.height).accented(roof);
        return;
    }
    let (platform, eaves) = (site.ledge_plot(site.plot, 0.1), site.eaves(plot));
    site.build.block(Material::Quay, colour::shade(STONE, 0.8), platform, WATER_LEVEL..0.03).footing();
    site.build.sheet(Material::Foam, FOAM, platform.grown(0.2), WATER_LEVEL + 0.01).detail();
    site.walls(Material::Shutters, plot, 0.0..eaves).roofed();
    site.pitched_roof(plot, eaves..site.height, ridge * 0.6);
    site.chimney(eaves);
    site.build.post(TARRED, platform.at([0.95, -0.95]), 0.02, WATER_LEVEL..0.2).trim();
}

/// A lasting cell on a waterway: a moored boat with a low cabin. Only its mast is as high as a cottage.
pub(super) fn houseboat(site: &mut Site) {
    let [gunwale, eaves, ridge] = [0.05, 0.13, 0.19].map(|height| WATER_LEVEL + height);
    let heading = site.quarter.pick(&[Vec2::X, Vec2::Y]);
    let cabin = Plot::around(Vec2::ZERO, heading * 0.14 + heading.perp().abs() * 0.075);
    let hull = Plot::around(heading * site.dice.between(0.0..0.1), [site.dice.between(0.26..0.36), 0.11]);
    site.build.motion = Motion::Afloat;
    site.build
        .add(Shape::Hull, Material::Plain, colour::IVORY, hull, WATER_LEVEL..gunwale)
        .turned(heading.to_angle())
        .detail();
    site.walls(Material::Windows, cabin, gunwale..eaves).detail();
    site.pitched_roof(cabin.grown(-0.04), eaves..ridge, heading);
    site.build.post(colour::IVORY, heading * 0.18, 0.007, gunwale..site.height).trim();
}

/// A porch that reaches out from the tower on `side`, whose paint it borrows for its roof.
pub(super) fn wing(site: &mut Site, side: Place, tower: Paint) {
    let toward = Vec2::new(side.0 as f32, side.1 as f32);
    let across = toward.perp() * 0.24;
    let plot = Plot::between(toward * 0.68 + across, -toward * 0.3 - across);
    let eaves = site.eaves(plot);
    site.roof = colour::blend(site.roof, tower.roof, 0.5);
    site.walls(Material::Arcade, plot, 0.0..eaves).roofed();
    site.pitched_roof(plot, eaves..site.height, toward.abs());
}
