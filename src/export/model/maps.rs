//! The colours of water and ground, as pictures of the whole plot. They are plainer forms of what the shaders paint.

use std::collections::BTreeSet;

use glam::{DVec2, FloatExt, Vec2, Vec3};
use rayon::prelude::*;

use super::{
    field::Field,
    meshes::{TextureImage, encoded},
    plot::ModelArea,
};
use crate::{
    city::noise,
    life::HORIZON,
    scenery::{Ground, MATURE_AGE, MEMORY, Scheme, Settlement, Wilds, block_around, ground_colours::*},
};

/// A picture's longer side is at most this many pixels.
const MAX_SIDE: f32 = 2048.0;

/// A picture's name, and what a style does to its colours.
type MapRecipe = (&'static str, fn(&Scheme, Vec3) -> Vec3);

const GROUND: MapRecipe = ("ground", Scheme::ground);
const LAGOON: MapRecipe = ("lagoon", Scheme::water);
const SEA: MapRecipe = ("sea", Scheme::water);

/// The shaders vary woods and rock from place to place. These give their means.
const CANOPY_GAIN: f32 = 1.35;
const PALE_SHARE_OF_ROCK: f32 = 0.55;

fn picture(
    (name, restyle): MapRecipe,
    plot: &ModelArea,
    pixels_a_lot: f32,
    light: impl Fn(Vec2) -> Vec3 + Sync,
) -> TextureImage {
    let size = (plot.size() * pixels_a_lot.min(MAX_SIDE / plot.side() as f32)).round().max(Vec2::ONE);
    let (width, height) = (size.x as u32, size.y as u32);
    let point = |at: u32| (Vec2::new((at % width) as f32, (at / width) as f32) + 0.5) / size * plot.size();
    let scheme = plot.settings.style().scheme.as_ref();
    let styled = |usual| scheme.map_or(usual, |scheme| restyle(scheme, usual));
    let pixels = (0..width * height).into_par_iter().map(|at| encoded(styled(light(point(at))))).collect();
    TextureImage { name, width, pixels }
}

/// How freshly cells have been on each lot.
fn stir(plot: &ModelArea, step: i64) -> Field {
    let (city, memory) = (plot.city, &*MEMORY);
    let stir = |x, y| {
        let lot = city.cells.lot(x, y);
        let vacant = if lot.alive { 0 } else { lot.changed.map_or(HORIZON, |died| city.generation() - died) };
        f32::from(memory.look(vacant as u16, 0).stir) / 255.0
    };
    Field::new(plot.lots, step, stir).blurred(1)
}

/// Pale in the wakes of cells, and over shoals, or round the islands where there is no sea bed.
pub(super) fn lagoon(plot: &ModelArea) -> TextureImage {
    let (city, step) = (plot.city, (plot.side() as f32 / MAX_SIDE).ceil() as i64);
    let is_lasting = |x, y| {
        let lot = city.cells.lot(x, y);
        lot.alive && lot.changed.is_some_and(|born| city.generation() - born >= MATURE_AGE)
    };
    let lasting = Field::new(plot.lots, step, |x, y| is_lasting(x, y).into()).blurred(3).blurred(2);
    let (stir, skyline) = (stir(plot, step), &city.plan.skyline);
    if plot.settlement() == Settlement::Banks {
        let bed = |x, y| {
            city.plan.geography.sampler().bed(DVec2::new(x as f64, y as f64) + 0.5, true, 2.0 * step as f64).depth
                as f32
        };
        let depth = Field::new(plot.lots, 2 * step, bed);
        // A town dredges its canals.
        let dredged = |point| depth.at(point).lerp(0.7, lasting.at(point).smoothstep(0.0, 0.03) * 0.8);
        return picture(LAGOON, plot, 2.0, |point| over_bed(dredged(point)).lerp(SHALLOW_WATER, 0.3 * stir.at(point)));
    }
    picture(LAGOON, plot, 2.0, |point| {
        let (density, stir) = (lasting.at(point), stir.at(point));
        let is_waterway =
            skyline.has_waterways && skyline.is_on_waterway(plot.lots.x + point.x as i64, plot.lots.y + point.y as i64);
        let shoal = (density / (density + 0.025)).min(if is_waterway { 0.38 } else { 1.0 });
        let shallowness = (shoal * shoal * 1.9).max(stir * (0.55 + 0.37 * stir)).min(1.0);
        DEEP_WATER
            .lerp(OPEN_WATER, 0.7)
            .lerp(SHALLOW_WATER, shallowness)
            .lerp(OVER_SAND, shoal.smoothstep(0.45, 0.75) * 0.45)
    })
}

pub(super) fn sea(plot: &ModelArea, heights: &Field) -> TextureImage {
    picture(SEA, plot, 2.0, |point| {
        let depth = -heights.at(point) / (heights.at(point).abs() + 0.7);
        let shallows = OVER_SAND.lerp(SHALLOW_WATER, depth.smoothstep(0.0, 0.25));
        shallows.lerp(OPEN_WATER, depth.smoothstep(0.2, 0.7)).lerp(DEEP_WATER, depth.smoothstep(0.6, 0.95))
    })
}

fn luck(purpose: u64, place: Vec2) -> f32 {
    (noise::hash(purpose, place.x.floor() as i64, place.y.floor() as i64) >> 40) as f32 / (1 << 24) as f32
}

/// Strips of crops, aslant to the streets, with hedges between.
fn farm(meadow: Vec3, point: Vec2) -> Vec3 {
    const STRIP_WIDTH: f32 = 8.0;
    let aslant = Vec2::new(0.8, 0.6).rotate(point) / STRIP_WIDTH;
    let field = aslant.with_x(aslant.x / (0.9 + 1.2 * luck(1, aslant.with_x(0.0))) + luck(2, aslant.with_x(0.0)));
    let crop = (meadow * (0.7 + 0.75 * luck(3, field))).lerp(RIPE_CROP, (luck(4, field) * 3.0 - 1.7).clamp(0.0, 1.0));
    crop.lerp(WOODS * CANOPY_GAIN, 0.7 * (field - field.round()).abs().min_element().smoothstep(0.045, 0.01))
}

/// `blocks` has the north-west lot of each block that is town.
pub(super) fn country(plot: &ModelArea, heights: &Field, blocks: &BTreeSet<(i64, i64)>) -> TextureImage {
    let (land, wilds, stir) = (&plot.city.plan.land, Wilds::new(plot.city.plan.seed), stir(plot, 1));
    let woods = Field::new(plot.lots, 1, |x, y| wilds.woods(x, y) as f32);
    let moisture = Field::new(plot.lots, 1, |x, y| wilds.moisture(x, y) as f32);
    let is_farmed = plot.settings.ground_kind() == crate::settings::GroundKind::Fields;
    picture(GROUND, plot, 4.0, |point| {
        let steepness = heights.slope(point).length() / land.max_rise().max(0.01) as f32;
        let block = block_around(plot.lots.x + point.x as i64, plot.lots.y + point.y as i64);
        let green = match plot.ground {
            Ground::Plain => LAWN,
            _ if blocks.contains(&(block.x, block.y)) && steepness < 1.0 => match luck(5, point) {
                paved @ ..0.5 => PAVEMENT * (0.8 + 0.4 * paved),
                garden => LAWN * (0.4 + 0.85 * garden),
            },
            _ => {
                let meadow = DRY_MEADOW.lerp(LUSH_MEADOW, moisture.at(point));
                let farmed = if is_farmed { (1.0 - 2.0 * steepness).max(0.0) } else { 0.0 };
                let open = meadow.lerp(farm(meadow, point), farmed * if land.is_flat() { 1.0 } else { 0.6 });
                open.lerp(WOODS * CANOPY_GAIN, 0.9 * woods.at(point)).lerp(TRODDEN, 0.75 * stir.at(point).powi(2))
            }
        };
        if land.is_flat() {
            return green;
        }
        let (height, altitude) = (heights.at(point), heights.at(point) / land.top().max(0.01) as f32);
        let rock = DARK_ROCK.lerp(PALE_ROCK, PALE_SHARE_OF_ROCK);
        let hillside = green
            .lerp((WOODS * CANOPY_GAIN).lerp(HEATH, altitude.smoothstep(0.3, 0.55)), steepness.smoothstep(0.9, 1.05));
        let crags = hillside.lerp(rock, (steepness + 1.5 * altitude).smoothstep(1.95, 2.3));
        DRY_SAND.lerp(rock * 0.8, steepness.smoothstep(0.9, 1.3)).lerp(crags, height.smoothstep(0.1, 0.15))
    })
}
