//! All that stands on and round some lots, for whatever must keep clear of it.

use std::{collections::BTreeMap, sync::Arc};

use glam::DVec2;

use super::{Animation, Buildings, Design, Ground, Islands, Lod, OVERHANG, Solid, Woods};
use crate::{
    city::Snapshot,
    life::{Plane, Rect, TileKey, low_bits},
};

/// The last layouts of one tile, kept so that the next ones can reuse what never changes.
#[derive(Default)]
struct TileLayouts {
    buildings: Option<Buildings>,
    islands: Option<Islands>,
    woods: Option<Woods>,
}

#[derive(Default)]
pub(crate) struct Surroundings {
    tiles: BTreeMap<TileKey, TileLayouts>,
}

/// Those of `lots` that are on a tile.
pub(crate) fn on_tile(city: &Snapshot, key: TileKey, lots: Rect) -> Plane {
    let (square, mut plane) = (city.plan.grid.tile_square(key), [0; 64]);
    if let Some(near) = lots.intersection(&square).map(|near| near.moved(-square.x, -square.y)) {
        plane[near.y as usize..near.bottom() as usize].fill(low_bits(near.width as u32) << near.x);
    }
    plane
}

impl Surroundings {
    /// The tiles whose solids can reach `lots`. It forgets all others, and those of another city or settlement.
    pub fn tiles(&mut self, city: &Snapshot, design: &Design, lots: Rect) -> Vec<TileKey> {
        let keys: Vec<_> = city.plan.grid.tiles_in(lots.grown(OVERHANG)).collect();
        let serves = |buildings: &Buildings| {
            Arc::ptr_eq(&buildings.neighbourhood.plan, &city.plan) && buildings.fixed.settlement == design.settlement
        };
        self.tiles.retain(|key, layouts| keys.contains(key) && layouts.buildings.as_ref().is_some_and(serves));
        keys
    }

    /// The solids of a tile from `tiles`, each paired with the middle of its lot. Blinkers are there in both phases.
    pub fn solids(&mut self, city: &Snapshot, design: &Design, key: TileKey, lots: Rect) -> Vec<(DVec2, Solid)> {
        let (TileLayouts { buildings, islands, woods }, wanted) =
            (self.tiles.entry(key).or_default(), on_tile(city, key, lots.grown(OVERHANG)));
        let layout = Buildings::new(Buildings::neighbourhood(city, key, design), design, buildings.as_ref());
        let mut pieces = buildings.insert(layout).solids(&wanted, design, Lod::Trim);
        if design.ground == Ground::Lagoon {
            let layout = Islands::new(Islands::neighbourhood(city, key), design, Lod::Trim, islands.as_ref());
            pieces.extend(islands.insert(layout).solids(&wanted, true, true));
        }
        if design.ground == Ground::Fields {
            let layout = Woods::new(Woods::neighbourhood(city, key), design.ground, woods.as_ref());
            pieces.extend(woods.insert(layout).solids(&wanted, design.style, Lod::Trim));
        }
        let square = city.plan.grid.tile_square(key);
        let corner = DVec2::new(square.x as f64, square.y as f64) + 0.5;
        let standing = pieces.iter().filter_map(|piece| match piece.change {
            Animation::Blinks { .. } => Some(piece.solid),
            _ => piece.at(city.generation()),
        });
        standing
            .filter(Solid::is_tangible)
            .map(|solid| (corner + DVec2::from(solid.lot.map(f64::from)), solid))
            .collect()
    }
}
