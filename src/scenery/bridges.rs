//! Bridges over the shortest calm gaps between islands.

use std::cell::OnceCell;

use glam::Vec2;

use super::{
    Lod, Material, Shape, Solid, WATER_LEVEL,
    colour::{COPING, IRON, LAMPLIGHT, SANDSTONE},
    dice::Purpose,
    land_masks::LandMasks,
    mask::{MARGIN, Mask, Place, step},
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

/// The shores of two gaps that are near lie within this many lots.
const NEAR: i32 = LONGEST + PARALLEL_SPACING + 1;

/// This many gaps on each side of one, in reading order, reach about as far as the next row.
const NEAREST: usize = 12;

/// Shores that meet within this many lots of the gap are one island, and need no bridge.
const DETOUR: i64 = 4;

/// How many lots from the tile a gap can start and still affect one of its bridges.
const REACH: i32 = 2 * LONGEST + SPACING as i32;

#[derive(Clone, Copy, PartialEq)]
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

    /// Floods the land around it from one shore, a row of lots at a time.
    fn has_detour(&self, land: &Mask) -> bool {
        const MOST_ROWS: usize = LONGEST as usize + 2 * DETOUR as usize;
        let (around, goal) = (self.water().grown(DETOUR), step(self.shore, self.direction, self.length + 1));
        let locate = |(x, y): Place| ((i64::from(y) - around.y) as usize + 1, 1u32 << (i64::from(x) - around.x));
        let (mut open, mut wet) = ([0u32; MOST_ROWS + 2], [0u32; MOST_ROWS + 2]);
        for (open, line) in
            open[1..=around.height as usize].iter_mut().zip(&land.0[(around.y + i64::from(MARGIN)) as usize..])
        {
            *open = (line >> (around.x + i64::from(MARGIN))) as u32 & ((1 << around.width) - 1);
        }
        let ((row, lot), (goal_row, goal_lot)) = (locate(self.shore), locate(goal));
        wet[row] = lot;
        while wet[goal_row] & goal_lot == 0 {
            // Down and up again, so that it runs a long way in one round.
            let mut gained = 0;
            for row in (1..=around.height as usize).chain((1..around.height as usize).rev()) {
                let seeds = open[row] & (wet[row] | wet[row] >> 1 | wet[row - 1] | wet[row + 1]);
                // The carry of a sum runs east to the end of the land.
                let reached = seeds | open[row] & ((open[row] + seeds) ^ open[row]);
                gained |= reached & !wet[row];
                wet[row] |= reached;
            }
            if gained == 0 {
                return false;
            }
        }
        true
    }
}

/// The land from which a gap runs in `direction`.
fn shores(land: &Mask, water: &Mask, direction: Place) -> Mask {
    let open = !(land.beside((direction.1, direction.0)) | land.beside((-direction.1, -direction.0)));
    let mut shores = Mask::EMPTY;
    for row in (MARGIN - REACH) as usize..(MARGIN + 64 + REACH) as usize {
        let ahead = |mask: &Mask, lots: i32| mask.0[row + (direction.1 * lots) as usize] >> (direction.0 * lots);
        let mut afloat = land.0[row];
        for lots in 1..=LONGEST {
            afloat &= ahead(water, lots);
            if afloat == 0 {
                break;
            }
            shores.0[row] |= afloat & ahead(land, lots + 1);
            // On a slanting shore the first and last lots of water have land beside them, but no other may.
            afloat &= if lots == 1 { !0 } else { ahead(&open, lots) };
        }
    }
    shores
}

/// The gaps whose middles are near enough to matter, and far enough from the mask's edge to be right.
fn gaps(chart: &LandMasks) -> Vec<Gap> {
    // In a town they carry the avenues, over the posts and skiffs of its rivers.
    let rivers = chart.fixed.waterways & chart.fixed.open.avenues;
    let (land, water) = (chart.land, (chart.calm & !chart.town | rivers) & !chart.land);
    let mut gaps = Vec::new();
    if land.is_empty() {
        return gaps;
    }
    for direction in [(1, 0), (0, 1)] {
        let sides = [(direction.1, direction.0), (-direction.1, -direction.0)];
        let flanks = |place: Place| sides.iter().filter(|side| land.has(step(place, **side, 1))).count();
        for shore in shores(&land, &water, direction).places(REACH) {
            let length = (1..=LONGEST).take_while(|lots| water.has(step(shore, direction, *lots))).count() as i32;
            let landing = step(shore, direction, length + 1);
            let beside = |lots: i32| flanks(step(shore, direction, lots));
            let luck = chart.neighbourhood.dice(Purpose::Bridge, shore).roll();
            let squareness = (flanks(shore) + flanks(landing)) as f32 - 2.0 * (beside(1) + beside(length)) as f32;
            let cost = length as f32 - 0.7 * squareness + 0.5 * luck;
            gaps.push(Gap { shore, direction, length, cost });
        }
    }
    gaps.sort_by_key(|gap| gap.shore.1);
    gaps
}

pub(super) struct Bridges {
    /// Those whose middles are on the tile.
    spans: Vec<Gap>,
    /// The lots that bridges and their approaches take.
    pub taken: Mask,
    lod: Lod,
}

impl Bridges {
    pub const NONE: Self = Self { spans: Vec::new(), taken: Mask::EMPTY, lod: Lod::Mass };

    pub fn new(chart: &LandMasks, lod: Lod) -> Self {
        let (gaps, mut bridges) = (gaps(chart), Self { lod, ..Self::NONE });
        // Flooding is slow, and most gaps lose to a neighbour before it is their turn.
        let detours = vec![OnceCell::new(); gaps.len()];
        let is_needed = |at: usize| !*detours[at].get_or_init(|| gaps[at].has_detour(&chart.land));
        let is_best = |(at, gap): &(usize, &Gap)| {
            let is_in_reach = |other: &usize| gaps[*other].shore.1.abs_diff(gap.shore.1) <= NEAR as u32;
            let wins = |other: usize| {
                let rival = &gaps[other];
                rival.shore.0.abs_diff(gap.shore.0) <= NEAR as u32
                    && rival.cost < gap.cost
                    && gap.is_near(rival)
                    && is_needed(other)
            };
            // The nearest are the likeliest to win, and are tried first.
            let [north, south] = [at.saturating_sub(NEAREST), (at + NEAREST).min(gaps.len())];
            !((north..south).any(wins)
                || (0..north).rev().take_while(is_in_reach).any(wins)
                || (south..gaps.len()).take_while(is_in_reach).any(wins))
                && is_needed(*at)
        };
        for (_, gap) in gaps.iter().enumerate().filter(is_best) {
            let lots = (-LANDING..=gap.length + 1 + LANDING).map(|lots| step(gap.shore, gap.direction, lots));
            lots.for_each(|lot| bridges.taken.set(lot));
            let (column, row) = gap.middle();
            bridges.spans.extend(((0..64).contains(&column) && (0..64).contains(&row)).then_some(*gap));
        }
        bridges
    }

    pub fn differences(&self, other: &Self) -> Mask {
        let mut lots = Mask::EMPTY;
        for (own, others) in [(self, other), (other, self)] {
            own.spans.iter().filter(|gap| !others.spans.contains(gap)).for_each(|gap| lots.set(gap.middle()));
        }
        lots
    }

    pub fn build(&self, solids: &mut Vec<Solid>) {
        self.spans.iter().for_each(|gap| bridge(&mut Builder::new(solids, gap.middle()), gap, self.lod));
    }
}

fn bridge(build: &mut Builder, gap: &Gap, lod: Lod) {
    let along = Vec2::new(gap.direction.0 as f32, gap.direction.1 as f32);
    let (centre, half_length) = (along * ((gap.length + 1) % 2) as f32 / 2.0, gap.length as f32 / 2.0 + 0.2);
    let (shape, top) = match gap.length {
        ..=LONGEST_SINGLE_ARCH => (Shape::Bridge, 0.2 + 0.05 * gap.length as f32),
        _ => (Shape::Viaduct, 0.24 + 0.025 * gap.length as f32),
    };
    let plot = Plot::around(centre, [half_length, HALF_WIDTH]);
    build.add(shape, Material::Quay, SANDSTONE, plot, WATER_LEVEL..top).turned(along.to_angle()).accented(COPING).lod =
        lod;
    for (place, side, foot) in [(-0.93, 1.0, 0.1), (0.0, -1.0, top), (0.93, 1.0, 0.1)] {
        let place = centre + along * place * half_length + along.perp() * side * (HALF_WIDTH - 0.02);
        build.post(IRON, place, 0.011, foot - 0.05..foot + 0.24).trim();
        build
            .block(Material::Lamp, LAMPLIGHT, Plot::square(place, 0.03), foot + 0.24..foot + 0.3)
            .accented(IRON)
            .detail();
    }
}
