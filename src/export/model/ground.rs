//! The slab that a model stands on: water, fields or terrain, and streets.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use super::{
    cropping::{cropped, cut_sides, wall_under},
    field::Field,
    maps,
    meshes::{Finish, ModelMeshes, PrimitiveKey, Vertex, encoded},
    parts::PartKind,
    plot::ModelArea,
};
use crate::{
    failure::{Cancel, Interrupted},
    scenery::{
        BLOCK, Colour, Ground, MATURE_AGE, WATER_LEVEL, block_around,
        ground_colours::{ASPHALT, PAVEMENT, PLAIN_FLOOR},
        hex, is_avenue,
    },
};

/// The level of its underside, and of the deepest sea bed.
const UNDERSIDE: f32 = -1.0;
const SEA_BED: f32 = -0.7;

const WHITE: Colour = [255; 3];
const EARTH: Colour = hex(0x5c4a3a);

pub(super) fn add(meshes: &mut ModelMeshes, plot: &ModelArea, cancel: &Cancel) -> Result<(), Interrupted> {
    let (land, size) = (&plot.city.plan.land, plot.size());
    if plot.ground == Ground::Lagoon {
        meshes.maps.insert(PartKind::Water, maps::lagoon(plot));
        add_water(meshes, size, WATER_LEVEL, 0.0);
    } else if plot.is_country() {
        let heights = Field::new(plot.lots, 1, |x, y| land.height(x, y) as f32);
        let blocks = built_blocks(plot);
        cancel.check()?;
        meshes.maps.insert(PartKind::Terrain, maps::country(plot, &heights, &blocks));
        add_terrain(meshes, plot, &heights, cancel)?;
        add_streets(meshes, plot, &heights, &blocks);
        if !land.is_flat() {
            meshes.maps.insert(PartKind::Water, maps::sea(plot, &heights));
            // Its sides are to lie just inside the land's.
            add_water(meshes, size, 0.0, 0.01);
        }
    } else {
        let floor = corners(Vec2::ZERO, size).map(|point| mapped(point, 0.0, size));
        add_land(
            meshes,
            PrimitiveKey::flat(PartKind::Terrain, Finish::Own),
            floor.map(|corner| Vertex { colour: encoded(PLAIN_FLOOR), ..corner }),
            size,
        );
    }
    let mut underside =
        corners(Vec2::ZERO, size).map(|point| Vertex { colour: EARTH, ..mapped(point, UNDERSIDE, size) });
    underside.reverse();
    meshes.start_piece();
    meshes.add_polygon(
        PrimitiveKey::flat(
            if plot.ground == Ground::Lagoon { PartKind::Water } else { PartKind::Terrain },
            Finish::Earth,
        ),
        &underside,
    );
    Ok(())
}

/// Of a rectangle that faces upward.
fn corners(low: Vec2, high: Vec2) -> [Vec2; 4] {
    [low, low.with_y(high.y), high, high.with_y(low.y)]
}

fn mapped(point: Vec2, level: f32, size: Vec2) -> Vertex {
    Vertex { place: Vec3::new(point.x, level, point.y), normal: Vec3::ZERO, texel: point / size, colour: WHITE }
}

fn add_water(meshes: &mut ModelMeshes, size: Vec2, level: f32, inset: f32) {
    let top = corners(Vec2::splat(inset), size - inset).map(|point| mapped(point, level, size));
    let surface = PrimitiveKey::flat(PartKind::Water, Finish::Own);
    meshes.start_piece();
    meshes.add_polygon(surface, &top);
    (0..4).for_each(|side| meshes.add_polygon(surface, &wall_under((top[side], top[(side + 1) % 4]), UNDERSIDE)));
}

/// With the earth under it, where it is at the edge.
fn add_land(meshes: &mut ModelMeshes, surface: PrimitiveKey, top: [Vertex; 4], size: Vec2) {
    meshes.add_polygon(surface, &top);
    for side in cut_sides(&top, size) {
        let wall = wall_under(side, UNDERSIDE).map(|corner| Vertex {
            place: corner.place,
            colour: EARTH,
            ..Vertex::default()
        });
        meshes.add_polygon(PrimitiveKey::flat(PartKind::Terrain, Finish::Earth), &wall);
    }
}

fn add_terrain(
    meshes: &mut ModelMeshes,
    plot: &ModelArea,
    heights: &Field,
    cancel: &Cancel,
) -> Result<(), Interrupted> {
    let (size, is_flat) = (plot.size(), plot.city.plan.land.is_flat());
    // Heights are known at the middles of lots.
    let [eastings, southings] = size.to_array().map(|side| {
        let middles = (0..if is_flat { 0 } else { side as u32 }).map(|lot| lot as f32 + 0.5);
        [0.0].into_iter().chain(middles).chain([side]).collect::<Vec<_>>()
    });
    let vertex = |point: Vec2| {
        let slope = heights.slope(point);
        Vertex {
            normal: Vec3::new(-slope.x, 1.0, -slope.y).normalize(),
            ..mapped(point, heights.at(point).max(SEA_BED), size)
        }
    };
    for (row, southings) in southings.windows(2).enumerate() {
        cancel.check()?;
        if row % 32 == 0 {
            meshes.start_piece();
        }
        for eastings in eastings.windows(2) {
            let top = corners(Vec2::new(eastings[0], southings[0]), Vec2::new(eastings[1], southings[1])).map(vertex);
            add_land(meshes, PrimitiveKey { kind: PartKind::Terrain, finish: Finish::Own, is_smooth: true }, top, size);
        }
    }
    Ok(())
}

/// The north-west lots of the blocks that have a lasting building, and so streets all round.
fn built_blocks(plot: &ModelArea) -> BTreeSet<(i64, i64)> {
    let near = plot.city.buildings_in(plot.lots.grown(5)).filter(|_| plot.ground == Ground::Fields);
    let blocks =
        near.filter(|building| building.age >= MATURE_AGE).map(|building| block_around(building.x, building.y));
    blocks.map(|block| (block.x, block.y)).collect()
}

fn add_streets(meshes: &mut ModelMeshes, plot: &ModelArea, heights: &Field, blocks: &BTreeSet<(i64, i64)>) {
    const KERB: f32 = 0.07;
    // In half lots, so that a junction has two even numbers, and the stretch beside a lot has one.
    let mut pieces = BTreeSet::new();
    for block in blocks.iter().map(|(x, y)| block_around(*x, *y)) {
        let along = |first: i64, end: i64| (2 * first + 1..2 * end).step_by(2).chain([2 * first, 2 * end]);
        pieces.extend(along(block.x, block.right()).flat_map(|x| [(x, 2 * block.y), (x, 2 * block.bottom())]));
        pieces.extend(along(block.y, block.bottom()).flat_map(|y| [(2 * block.x, y), (2 * block.right(), y)]));
    }
    let (land, size) = (&plot.city.plan.land, plot.size());
    let lift = if land.is_flat() { 0.005 } else { 0.02 };
    for (x, y) in pieces {
        let middle = Vec2::new((x - 2 * plot.lots.x) as f32, (y - 2 * plot.lots.y) as f32) / 2.0;
        let is_near = middle.cmpgt(Vec2::NEG_ONE).all() && middle.cmplt(size + 1.0).all();
        if !is_near
            || !land.is_flat()
                && (heights.at(middle) < 0.06 || heights.slope(middle).length() > 1.1 * land.max_rise() as f32)
        {
            continue;
        }
        for (margin, level, colour) in [(KERB, lift, PAVEMENT), (0.0, 2.0 * lift, ASPHALT)] {
            let half_width = |halves: i64| margin + if is_avenue(halves / 2) { 0.22 } else { 0.12 };
            // A stretch stops short of a junction.
            let reach = |halves: i64, way: i64, spacing: i64| match halves % 2 {
                0 => half_width(halves),
                _ if (halves + way) % (2 * spacing) == 0 => 0.5 - half_width(halves + way),
                _ => 0.5,
            };
            let [back, on] = [-1, 1].map(|way| Vec2::new(reach(x, way, BLOCK.0), reach(y, way, BLOCK.1)));
            let vertex = |point: Vec2| Vertex {
                place: Vec3::new(point.x, heights.at(point) + level, point.y),
                colour: encoded(colour),
                ..Vertex::default()
            };
            meshes.start_piece();
            meshes.add_polygon(
                PrimitiveKey::flat(PartKind::Streets, Finish::Own),
                &cropped(&corners(middle - back, middle + on).map(vertex), size),
            );
        }
    }
}
