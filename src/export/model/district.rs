//! Finds the district that makes the best model: well built up all over, with few buildings cut by its edge.

use crate::{
    city::{Building, Snapshot},
    life::{Rect, TileKey, count_lots},
};

/// The search is made round this many of the busiest tiles.
const PLACES_TRIED: usize = 40;

/// Islands reach this many lots past their buildings.
const SHORE: i64 = 2;

/// A district is judged as this many parts a side, so that one crowded corner can't carry it.
const PARTS: i64 = 4;

/// The shares of the largest side that are tried.
const SIZES: [f64; 3] = [1.0, 0.85, 0.7];

/// Cells of this age have land round them.
const SETTLED_AGE: u64 = 64;

/// What a building adds. A raft adds little, and a tower gives the model a skyline.
fn worth(building: &Building) -> f64 {
    0.03 + (building.age as f64 / (2 * SETTLED_AGE) as f64).min(1.0) * (1.0 + building.height.min(10.0) / 20.0)
}

/// The sums of worth over any rectangle of an area.
struct SummedArea {
    area: Rect,
    sums: Vec<f64>,
}

impl SummedArea {
    fn new(city: &Snapshot, area: Rect) -> Self {
        let stride = area.width as usize + 1;
        let mut sums = vec![0.0; stride * (area.height as usize + 1)];
        for building in city.buildings_in(area) {
            sums[(building.y - area.y + 1) as usize * stride + (building.x - area.x + 1) as usize] =
                worth(&building) * city.plan.standing(building.x, building.y);
        }
        for at in (stride..sums.len()).filter(|at| at % stride != 0) {
            sums[at] += sums[at - 1] + sums[at - stride] - sums[at - stride - 1];
        }
        Self { area, sums }
    }

    fn sum(&self, lots: Rect) -> f64 {
        let at = |x: i64, y: i64| self.sums[((y - self.area.y) * (self.area.width + 1) + x - self.area.x) as usize];
        (at(lots.right(), lots.bottom()) - at(lots.x, lots.bottom()) - at(lots.right(), lots.y) + at(lots.x, lots.y))
            .max(0.0)
    }

    fn score(&self, lots: Rect) -> f64 {
        let edge = |start: i64, length: i64, part: i64| start + length * part / PARTS;
        let parts = (0..PARTS * PARTS).map(|part| {
            let [left, right] = [0, 1].map(|next| edge(lots.x, lots.width, part % PARTS + next));
            let [top, bottom] = [0, 1].map(|next| edge(lots.y, lots.height, part / PARTS + next));
            self.sum(Rect::new(left, top, right - left, bottom - top)).sqrt()
        });
        let built = (parts.sum::<f64>() / PARTS as f64).powi(2);
        let inner = if lots.width.min(lots.height) > 2 * SHORE { self.sum(lots.grown(-SHORE)) } else { 0.0 };
        let cut = self.sum(lots.grown(SHORE)) - inner;
        let whole = 1.0 - cut / self.sum(lots.grown(SHORE)).max(1e-9);
        // A smaller district must be much fuller to win.
        built * whole / ((lots.width * lots.height) as f64).powf(0.75)
    }
}

/// Of at most `side` lots a side, within `whole`.
pub(super) fn best(city: &Snapshot, whole: Rect, side: i64) -> Rect {
    let generation = city.generation();
    let mut busiest: Vec<(_, TileKey)> = (city.cells.records_in(whole))
        .map(|(key, record)| ((count_lots(&record.aged(generation, SETTLED_AGE)), record.population(generation)), key))
        .filter(|((_, population), _)| *population > 0)
        .collect();
    busiest.sort_unstable();
    // A city that fits is not cut.
    let sizes = &SIZES[..if whole.width.max(whole.height) <= side { 1 } else { SIZES.len() }];
    let tries =
        busiest.into_iter().rev().take(PLACES_TRIED).flat_map(|(_, key)| sizes.iter().map(move |size| (key, size)));
    let choices = tries.flat_map(|(key, size)| {
        let [width, height] = [whole.width, whole.height].map(|most| ((side as f64 * size).ceil() as i64).min(most));
        // Each district whose middle is on this tile, or as near as `whole` lets it be.
        let tile = city.plan.grid.tile_square(key);
        let starts = |first: i64, end: i64, length: i64, least: i64, limit: i64| {
            let [first, last] = [first, end - 1].map(|middle| (middle - length / 2).clamp(least, limit - length));
            first..=last
        };
        let lefts = starts(tile.x, tile.right(), width, whole.x, whole.right());
        let tops = starts(tile.y, tile.bottom(), height, whole.y, whole.bottom());
        let at = move |x: i64, y: i64| Rect::new(x, y, width, height);
        let worths =
            SummedArea::new(city, at(*lefts.start(), *tops.start()).union(&at(*lefts.end(), *tops.end())).grown(SHORE));
        tops.flat_map(move |y| lefts.clone().map(move |x| at(x, y))).map(move |lots| (worths.score(lots), lots))
    });
    choices.reduce(|best, next| if next.0 > best.0 { next } else { best }).map_or(whole, |(_, lots)| lots)
}
