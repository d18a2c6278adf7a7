//! Bridges over the shortest calm gaps between islands.

use glam::Vec2;

use super::{
    Material, Shape, Solid, WATER_LEVEL,
    colour::{COPING, IRON, LAMPLIGHT, SANDSTONE},
    dice::Purpose,
    islands::Chart,
    mask::{Mask, Place, SIDES, step},
    solid::{Builder, Plot},
};
use crate::life::Rect;

const LONGEST: i32 = 8;
const LONGEST_SINGLE_ARCH: i32 = 4;
const HALF_WIDTH: f32 = 0.25;

/// The lots of paving that lead on from each end.
const LANDING: i32 = 2;

/// A bridge is built only if no better one lies within this many lots, so none cross. Those that run side
/// by side keep further apart.
const SPACING: i64 = 1;
const PARALLEL_SPACING: i32 = 6;

/// Shores that meet within this many lots of the gap are one island, and need no bridge.
const DETOUR: i64 = 4;

/// How far from the tile a gap can start and still bear on one of its bridges.
const REACH: i32 = 2 * LONGEST + SPACING as i32;

#[derive(Clone, Copy)]
struct Gap {
    /// The land at its west or north end.
    shore: Place,
    direction: Place,
    /// Lots of water.
    length: i32,
    /// Lower is better.
    cost: f32,
}

impl Gap {
    fn middle(&self) -> Place {
        step(self.shore, self.direction, (self.length + 1) / 2)
    }

    fn water(&self) -> Rect {
        let lot = |(x, y): Place| Rect::new(x.into(), y.into(), 1, 1);
        lot(step(self.shore, self.direction, 1)).union(&lot(step(self.shore, self.direction, self.length)))
    }

    fn is_near(&self, other: &Self) -> bool {
        let aside = if self.direction == other.direction { PARALLEL_SPACING - SPACING as i32 } else { 0 };
        let (south, east) = (i64::from(self.direction.0 * aside), i64::from(self.direction.1 * aside));
        let around = self.water().grown(SPACING);
        around.moved(east, south).union(&around.moved(-east, -south)).intersection(&other.water()).is_some()
    }

    fn has_detour(&self, land: &Mask) -> bool {
        let (around, goal) = (self.water().grown(DETOUR), step(self.shore, self.direction, self.length + 1));
        let (mut seen, mut unvisited) = (Mask::EMPTY, vec![self.shore]);
        while let Some(place) = unvisited.pop() {
            for next in SIDES.map(|side| step(place, side, 1)) {
                if around.contains(next.0.into(), next.1.into()) && land.has(next) && !seen.has(next) {
                    seen.set(next);
                    unvisited.push(next);
                }
            }
        }
        seen.has(goal)
    }
}

/// The gaps whose middles are near enough to matter, and far enough from the mask's edge to be right.
fn gaps(chart: &Chart) -> Vec<Gap> {
    let (land, water) = (chart.land, chart.calm & !chart.land & !chart.town);
    let mut gaps = Vec::new();
    for direction in [(1, 0), (0, 1)] {
        let sides = [(direction.1, direction.0), (-direction.1, -direction.0)];
        let flanks = |place: Place| sides.iter().filter(|side| land.has(step(place, **side, 1))).count();
        for shore in (land & water.beside(direction)).places(REACH) {
            let length = (1..=LONGEST).take_while(|lots| water.has(step(shore, direction, *lots))).count() as i32;
            let landing = step(shore, direction, length + 1);
            // On a slanting shore the first and last lots of water have land beside them, but no other may.
            let beside = |lots: i32| flanks(step(shore, direction, lots));
            if land.has(landing) && (2..length).all(|lots| beside(lots) == 0) {
                let luck = chart.survey.dice(Purpose::Bridge, shore).roll();
                let squareness = (flanks(shore) + flanks(landing)) as f32 - 2.0 * (beside(1) + beside(length)) as f32;
                let cost = length as f32 - 0.7 * squareness + 0.5 * luck;
                gaps.push(Gap { shore, direction, length, cost });
            }
        }
    }
    gaps.retain(|gap| !gap.has_detour(&land));
    gaps
}

/// Returns the lots that bridges and their approaches take.
pub(super) fn build(chart: &Chart, solids: &mut Vec<Solid>) -> Mask {
    let (gaps, mut taken) = (gaps(chart), Mask::EMPTY);
    for gap in &gaps {
        if gaps.iter().any(|other| other.cost < gap.cost && gap.is_near(other)) {
            continue;
        }
        (-LANDING..=gap.length + 1 + LANDING).for_each(|lots| taken.set(step(gap.shore, gap.direction, lots)));
        let middle = gap.middle();
        if (0..64).contains(&middle.0) && (0..64).contains(&middle.1) {
            bridge(&mut Builder::new(solids, middle), gap);
        }
    }
    taken
}

fn bridge(build: &mut Builder, gap: &Gap) {
    let along = Vec2::new(gap.direction.0 as f32, gap.direction.1 as f32);
    let (centre, half_length) = (along * ((gap.length + 1) % 2) as f32 / 2.0, gap.length as f32 / 2.0 + 0.2);
    let (shape, top) = match gap.length {
        ..=LONGEST_SINGLE_ARCH => (Shape::Bridge, 0.2 + 0.05 * gap.length as f32),
        _ => (Shape::Viaduct, 0.24 + 0.025 * gap.length as f32),
    };
    let plot = Plot::around(centre, [half_length, HALF_WIDTH]);
    build.add(shape, Material::Quay, SANDSTONE, plot, WATER_LEVEL..top).turned(along.to_angle()).accented(COPING);
    for (place, side, foot) in [(-0.93, 1.0, 0.1), (0.0, -1.0, top), (0.93, 1.0, 0.1)] {
        let place = centre + along * place * half_length + along.perp() * side * (HALF_WIDTH - 0.02);
        build.post(IRON, place, 0.011, foot - 0.05..foot + 0.24).trim();
        build
            .block(Material::Lamp, LAMPLIGHT, Plot::square(place, 0.03), foot + 0.24..foot + 0.3)
            .accented(IRON)
            .detail();
    }
}
