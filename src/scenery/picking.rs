//! Finds the building that a line of sight meets, where buildings are not drawn as the cells' own boxes.

use std::{collections::BTreeMap, sync::Arc};

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::{Buildings, Design, Lod, OVERHANG, Settlement, Shape, Solid, TALLEST, WATER_LEVEL, surroundings::on_tile};
use crate::{
    city::{Building, Snapshot},
    life::{Rect, TileKey},
};

/// The line is followed this many lots at a time.
const STRETCH: f64 = 16.0;

/// Keeps the layouts that the last line passed, since the next is seldom far from it.
#[derive(Default)]
pub(crate) struct Picker {
    layouts: BTreeMap<TileKey, Buildings>,
}

impl Picker {
    /// The first building on the line from one point to another.
    pub fn pick(&mut self, city: &Snapshot, design: &Design, from: DVec3, to: DVec3) -> Option<Building> {
        let mut earlier = std::mem::take(&mut self.layouts);
        earlier.retain(|_, layout| {
            Arc::ptr_eq(&layout.neighbourhood.plan, &city.plan) && layout.fixed.settlement == design.settlement
        });
        let (stretches, top) = ((from.distance(to) / STRETCH).ceil().max(1.0), city.plan.land.top() + TALLEST);
        let ends = (0..stretches as u32).map(|at| [at, at + 1].map(|end| from.lerp(to, f64::from(end) / stretches)));
        ends.filter(|[from, to]| from.y.min(to.y) < top).find_map(|[from, to]| {
            let lot = |point: DVec3| Rect::new(point.x.floor() as i64, point.z.floor() as i64, 1, 1);
            let (lots, mut nearest) = (lot(from).union(&lot(to)).grown(OVERHANG), None::<(f32, Building)>);
            for (key, _) in city.cells.records_in(lots) {
                let layout = self.layouts.entry(key).or_insert_with(|| {
                    let neighbourhood = Buildings::neighbourhood(city, key, design);
                    match earlier.remove(&key) {
                        Some(layout) if layout.is_made_from(&neighbourhood, design) => layout,
                        layout => Buildings::new(neighbourhood, design, layout.as_ref()),
                    }
                });
                let (square, wanted) = (city.plan.grid.tile_square(key), on_tile(city, key, lots));
                for solid in
                    layout.solids(&wanted, design, Lod::Footing).iter().filter_map(|piece| piece.at(city.generation()))
                {
                    let (x, y) = (square.x + i64::from(solid.lot[0]), square.y + i64::from(solid.lot[1]));
                    let middle = DVec3::new(x as f64 + 0.5, 0.0, y as f64 + 0.5);
                    let Some(share) = entry(&solid, (from - middle).as_vec3(), (to - middle).as_vec3()) else {
                        continue;
                    };
                    if nearest.as_ref().is_none_or(|(least, _)| share < *least) {
                        // All the cells of a block's range share its roof.
                        let inside = middle.xz() + solid.pose.centre.as_dvec2();
                        let spot = from.lerp(to, share.into()).xz().move_towards(inside, 0.1).floor();
                        let sharer = |DVec2 { x, y }| city.building(x as i64, y as i64);
                        let sharer = sharer(spot).filter(|_| design.settlement == Settlement::Blocks);
                        nearest = sharer.or_else(|| city.building(x, y)).map(|building| (share, building)).or(nearest);
                    }
                }
            }
            nearest.map(|(_, building)| building)
        })
    }
}

/// The corners of the foot and then the top of each solid that some cells are drawn with, taken as a tapered box.
pub(crate) fn hulls(city: &Snapshot, design: &Design, cells: impl Iterator<Item = (i64, i64)>) -> Vec<[DVec3; 8]> {
    let (mut tiles, mut hulls) = (BTreeMap::new(), Vec::new());
    for (key, column, row) in cells.map(|(x, y)| city.plan.grid.locate(x, y)) {
        tiles.entry(key).or_insert([0; 64])[row] |= 1 << column;
    }
    for (key, wanted) in tiles.into_iter().filter(|(key, _)| city.cells.record(*key).is_some()) {
        let layout = Buildings::new(Buildings::neighbourhood(city, key, design), design, None);
        let (square, pieces) = (city.plan.grid.tile_square(key), layout.solids(&wanted, design, Lod::Footing));
        let solids = pieces.iter().filter_map(|piece| piece.at(city.generation()));
        hulls.extend(solids.filter(|solid| solid.is_tangible() && !solid.shape.is_level()).map(|solid| {
            let lot = DVec2::new(square.x as f64, square.y as f64) + DVec2::from(solid.lot.map(f64::from)) + 0.5;
            let (pose, turn) = (solid.pose, Vec2::from_angle(solid.turn));
            let (foot, top) = match solid.shape {
                Shape::Dome => (0.85, 0.4),
                Shape::Drum | Shape::Crown => (0.85, 0.85),
                _ => (1.0, 1.0),
            };
            std::array::from_fn(|index| {
                let corner =
                    pose.half_size * Vec2::from([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]][index % 4]);
                let (across, height) =
                    if index < 4 { (corner * foot, pose.bottom) } else { (corner * pose.taper * top, pose.top) };
                let place = lot + (pose.centre + turn.rotate(across)).as_dvec2();
                DVec3::new(place.x, f64::from(height).max(city.plan.land.surface(place.x, place.y)), place.y)
            })
        }));
    }
    hulls
}

/// The share of the way between two points at which they enter a solid, taken as a tapered box.
fn entry(solid: &Solid, from: Vec3, to: Vec3) -> Option<f32> {
    if !solid.is_tangible() {
        return None;
    }
    let (pose, unturn) = (solid.pose, Vec2::from_angle(-solid.turn));
    // How far outside each of its faces a point is.
    let outside = |point: Vec3| {
        let (across, up) =
            (unturn.rotate(point.xz() - pose.centre), (point.y - pose.bottom) / (pose.top - pose.bottom).max(1e-3));
        let half_size = pose.half_size * Vec2::ONE.lerp(pose.taper, up);
        let ([east, south], [west, north]) = ((across - half_size).to_array(), (-across - half_size).to_array());
        [east, south, west, north, pose.bottom.max(WATER_LEVEL) - point.y, point.y - pose.top]
    };
    let (mut enters, mut leaves) = (0f32, 1f32);
    for (before, after) in outside(from).into_iter().zip(outside(to)) {
        match (before > 0.0, after > 0.0) {
            (true, true) => return None,
            (true, false) => enters = enters.max(before / (before - after)),
            (false, true) => leaves = leaves.min(before / (before - after)),
            (false, false) => {}
        }
    }
    (enters <= leaves).then_some(enters)
}
