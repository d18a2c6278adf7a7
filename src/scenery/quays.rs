//! The walls around the islands, and the lamps on the walls.

use glam::Vec2;

use super::{
    Material, Solid, Style, WATER_LEVEL,
    colour::{COPING, FOAM, IRON, LAMPLIGHT, STONE},
    dice::Purpose,
    land_masks::LandMasks,
    outline::{Edge, Outline},
    solid::{Builder, Plot},
};

const WALL_HALF_WIDTH: f32 = 0.065;
const WALL_TOP: f32 = 0.035;
const FOAM_REACH: f32 = 0.3;

/// The tangent of 22.5°: how far a strip must run on, by its half width, to close a cut corner.
pub(super) const MITRE: f32 = 0.414;

const LAMP_ODDS: f32 = 0.26;
const LAMP_HEIGHT: f32 = 0.36;

pub(super) fn build(chart: &LandMasks, style: &Style, shore: &Outline, solids: &mut Vec<Solid>) {
    for edge in shore.straights() {
        let mut build = Builder::new(solids, edge.place);
        (style.shore)(&mut build, &edge, &mut chart.neighbourhood.dice(Purpose::Shore, edge.place));
        let foam = edge.strip(FOAM_REACH * 0.8, FOAM_REACH + style.shore_width);
        build.sheet(Material::Foam, FOAM, foam, WATER_LEVEL + 0.01).turned(edge.along().to_angle()).detail();
    }
    for edge in &shore.edges {
        if chart.neighbourhood.dice(Purpose::Quay, edge.place).chance(LAMP_ODDS) {
            lamp(&mut Builder::new(solids, edge.place), edge.middle() - edge.outward() * 0.1);
        }
    }
}

pub(super) fn wall(build: &mut Builder, edge: &Edge) {
    build
        .block(Material::Quay, STONE, edge.strip(WALL_HALF_WIDTH * MITRE, WALL_HALF_WIDTH), WATER_LEVEL..WALL_TOP)
        .turned(edge.along().to_angle())
        .accented(COPING)
        .footing();
}

pub(super) fn lamp(build: &mut Builder, place: Vec2) {
    build.post(IRON, place, 0.011, 0.0..LAMP_HEIGHT).trim();
    let lantern = Plot::square(place, 0.03);
    build.block(Material::Lamp, LAMPLIGHT, lantern, LAMP_HEIGHT..LAMP_HEIGHT + 0.065).accented(IRON).detail();
    build.sheet(Material::Lamplight, LAMPLIGHT, Plot::square(place, 0.75), WALL_TOP + 0.01).detail();
}
