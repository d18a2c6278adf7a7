//! Predicts the city's occupancy. The cells nearby are run ahead, so nothing is built where the ride is bound.

use glam::DVec2;

use super::occupancy::OccupancyGrid;
use crate::{
    city::Snapshot,
    life::{Plane, Rect, Rule, TileKey, World, set_lots},
    scenery::{Design, Surroundings},
};

/// The most generations to look ahead, however quickly the city runs.
const FURTHEST: f64 = 600.0;

/// Cells more than this many lots away are left out.
const WIDEST_MARGIN: i64 = 96;

/// Cells are foreseen this many times as far as solids, since climbing over them takes longer than steering round.
const CELLS_FURTHER: f64 = 1.5;

/// An occupancy grid that is being built.
pub(super) struct Foresight {
    pub chart: OccupancyGrid,
    later: Snapshot,
    tiles: Vec<TileKey>,
}

impl Foresight {
    /// Covers this many `generations` after `city`.
    pub fn new(
        mut chart: OccupancyGrid,
        (city, rule): (&Snapshot, Rule),
        generations: f64,
        design: &Design,
        surroundings: &mut Surroundings,
    ) -> Self {
        let [solids_at, cells_to] = [1.0, CELLS_FURTHER].map(|times| (times * generations.min(FURTHEST)).ceil() as u64);
        let (grid, lots) = (city.plan.grid, chart.lots.grown(2));
        let mut world = World::around(
            &city.cells,
            lots.grown((32 + cells_to as i64 / 2).min(WIDEST_MARGIN)),
            rule,
            city.plan.open_lots(),
        );
        let keys: Vec<TileKey> = grid.tiles_in(lots).collect();
        let planes = |world: &World| -> Vec<Plane> {
            keys.iter().map(|key| *world.plane(*key, world.generation()).unwrap_or(&[0; 64])).collect()
        };
        let (mut later, mut restless) = (city.clone(), vec![[0; 64]; keys.len()]);
        let mut last_two = [planes(&world), Vec::new()];
        for ahead in 1..=cells_to {
            // At the edge of the plane or of time it stands still.
            world.advance_toward(world.generation() + 1).ok();
            let now = planes(&world);
            // Blinkers are as they were two generations before, and have their own solids.
            for (lots, (now, before)) in restless.iter_mut().zip(now.iter().zip(&last_two[ahead as usize % 2])) {
                lots.iter_mut().zip(now.iter().zip(before)).for_each(|(lots, (now, before))| *lots |= now ^ before);
            }
            last_two[ahead as usize % 2] = now;
            if ahead == solids_at {
                later.cells = world.freeze().into();
            }
        }
        for (key, plane) in keys.iter().zip(&restless) {
            let square = grid.tile_square(*key);
            let places = set_lots(plane).map(|(column, row)| (square.x + column as i64, square.y + row as i64));
            places.filter(|(x, y)| lots.contains(*x, *y)).for_each(|lot| chart.add_restless(lot));
        }
        Self { tiles: surroundings.tiles(&later, design, chart.lots), later, chart }
    }

    /// Adds one more tile to the grid. Returns whether there was one.
    pub fn work(&mut self, design: &Design, surroundings: &mut Surroundings) -> bool {
        let Some(key) = self.tiles.pop() else { return false };
        for (lot, solid) in surroundings.solids(&self.later, design, key, self.chart.lots) {
            self.chart.add(lot, &solid);
        }
        true
    }
}

/// The middle of the lasting cells within some way of a place, or else of all the cells.
pub(super) fn town_near(city: &Snapshot, place: DVec2) -> Option<DVec2> {
    const REACH: i64 = 45;
    let near = Rect::new(place.x as i64, place.y as i64, 1, 1).grown(REACH);
    // Tall buildings weigh most.
    let weighted = city
        .buildings_in(near)
        .map(|one| DVec2::new(one.x as f64, one.y as f64).extend(1.0) * one.height.min(8.0).powi(2));
    let sum: glam::DVec3 = weighted.sum();
    (sum.z > 0.0)
        .then(|| sum.truncate() / sum.z)
        .or_else(|| Some(crate::view::framing::main_body(city)?.middle().into()))
}

/// The most built-up level ground within some way of a place, since a camera that is far off may well look at a hill.
pub(super) fn district_near(city: &Snapshot, place: DVec2, reach: f64) -> DVec2 {
    let (land, step) = (&city.plan.land, reach.min(60.0) / 4.0);
    let worth = |spot: &DVec2| {
        let built =
            city.buildings_in(Rect::new(spot.x as i64, spot.y as i64, 1, 1).grown(7)).map(|one| one.height.min(5.0));
        let rise =
            DVec2::AXES.map(|axis| [7.0, -7.0].map(|way| *spot + axis * way).map(|end| land.surface(end.x, end.y)));
        let relief: f64 = rise.iter().map(|[one, other]| (one - other).abs()).sum();
        built.sum::<f64>() / (2.0 + relief) - 1e-3 * spot.distance(place)
    };
    let spots = (-4..=4).flat_map(|y| (-4..=4).map(move |x| place + DVec2::new(x.into(), y.into()) * step));
    spots
        .map(|spot| (worth(&spot), spot))
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map_or(place, |(_, spot)| spot)
}
