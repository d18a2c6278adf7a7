//! Turns a mask into level pieces with cut corners, and the edges around them: marching squares.
//!
//! A *patch* is the square between the middles of four lots. It belongs to the north-western one.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::{
    Colour, Lod, Material, Shape, Solid,
    mask::{Mask, Place},
    solid::{Builder, Plot},
    sorted_by_counting,
};
use crate::life::{Plane, count_lots};

/// Pieces overlap by this much, or water would sparkle through their seams.
const OVERLAP: f32 = 0.004;

/// A piece that is less than this across is not missed from afar.
const NARROW: f32 = 0.2;

/// Pieces are merged only within runs of this many lots, so that a change stays local.
const RUN: i32 = 8;

/// With all the lots whose pieces can be merged with those of `lots`.
pub(super) fn whole_runs(lots: &Plane) -> Plane {
    let mut runs = *lots;
    for rows in runs.chunks_mut(RUN as usize) {
        let bytes: [u8; 64 / RUN as usize] = rows.iter().fold(0, |all, row| all | row).to_le_bytes();
        rows.fill(u64::from_le_bytes(bytes.map(|lots| if lots == 0 { 0 } else { u8::MAX })));
    }
    runs
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub place: Place,
    pub from: Vec2,
    pub to: Vec2,
}

impl Edge {
    pub fn middle(&self) -> Vec2 {
        (self.from + self.to) / 2.0
    }

    pub fn along(&self) -> Vec2 {
        (self.to - self.from).normalize()
    }

    pub fn outward(&self) -> Vec2 {
        -self.along().perp()
    }

    /// For a solid that is turned to lie along it, and is longer at each end by `overrun`.
    pub fn strip(&self, overrun: f32, half_width: f32) -> Plot {
        Plot::around(self.middle(), [self.from.distance(self.to) / 2.0 + overrun, half_width])
    }

    /// Takes in `next` if that goes straight on from either end.
    fn absorb(&mut self, next: &Self) -> bool {
        let (own, others) = (self.to - self.from, next.to - next.from);
        if own.perp_dot(others).abs() > 1e-3 || own.dot(others) < 0.0 {
            return false;
        }
        let shift = Vec2::new((next.place.0 - self.place.0) as f32, (next.place.1 - self.place.1) as f32);
        let (from, to) = (next.from + shift, next.to + shift);
        if from.abs_diff_eq(self.to, 1e-3) {
            self.to = to;
        } else if to.abs_diff_eq(self.from, 1e-3) {
            self.from = from;
        } else {
            return false;
        }
        true
    }
}

pub(super) struct Outline {
    sheets: Vec<(Place, Plot)>,
    /// The last that spans its row from north to south, the last along a row's north side, and along its south side.
    open: [Option<usize>; 3],
    /// Each with the corner that has its right angle.
    gussets: Vec<(Place, Plot, usize)>,
    /// One for each patch that the outline crosses.
    pub edges: Vec<Edge>,
}

/// A point of a patch, turned clockwise about its middle by `quarters` right angles.
fn turned(point: [f32; 2], quarters: usize) -> Vec2 {
    (0..quarters).fold(Vec2::from(point), |point, _| Vec2::new(1.0 - point.y, point.x))
}

impl Outline {
    /// The outline passes `reach` lots from the middles of the mask's outer lots. Only `patches` are traced.
    pub fn new(mask: &Mask, reach: f32, patches: &Mask) -> Self {
        let mut touched = *patches;
        for (row, lots) in touched.0.iter_mut().zip(mask.0.windows(2)) {
            *row &= (lots[0] | lots[1]) | (lots[0] | lots[1]) >> 1;
        }
        // Seldom are there more of any than this.
        let most = count_lots(&touched.tile()) as usize / 2;
        let mut outline = Self {
            sheets: Vec::with_capacity(most),
            open: [None; 3],
            gussets: Vec::with_capacity(most),
            edges: Vec::with_capacity(most),
        };
        for place in touched.places(0) {
            let [north, south] = [0, 1].map(|south| mask.run((place.0, place.1 + south), 2));
            outline.add_patch(place, [north & 1, north & 2, south & 2, south & 1].map(|bit| bit != 0), reach);
        }
        outline.stack_sheets();
        outline
    }

    /// Its corners are clockwise from the north-west.
    fn add_patch(&mut self, place: Place, corners: [bool; 4], reach: f32) {
        if corners == [true; 4] {
            return self.add_sheet(place, Plot::between(Vec2::ZERO, Vec2::ONE));
        }
        for first in 0..4 {
            let plot = |one, other| Plot::between(turned(one, first), turned(other, first));
            let (from, to) = match std::array::from_fn(|corner| corners[(first + corner) % 4]) {
                [true, false, _, false] => {
                    self.gussets.push((place, plot([0.0; 2], [reach; 2]), first));
                    ([reach, 0.0], [0.0, reach])
                }
                [true, true, false, false] => {
                    self.add_sheet(place, plot([0.0; 2], [1.0, reach]));
                    ([1.0, reach], [0.0, reach])
                }
                [true, true, false, true] => {
                    self.add_sheet(place, plot([0.0; 2], [1.0, reach]));
                    // They overlap, so that each can be merged with its neighbours.
                    self.add_sheet(place, plot([0.0; 2], [reach, 1.0]));
                    self.gussets.push((place, plot([reach; 2], [1.0; 2]), first));
                    ([1.0, reach], [reach, 1.0])
                }
                _ => continue,
            };
            self.edges.push(Edge { place, from: turned(from, first), to: turned(to, first) });
        }
    }

    fn add_sheet(&mut self, place: Place, plot: Plot) {
        let band = usize::from(plot.high.y < 1.0) + 2 * usize::from(plot.low.y > 0.0);
        if let Some((start, run)) = self.open[band].map(|at| &mut self.sheets[at]) {
            let shift = (place.0 - start.0) as f32;
            let is_same_run = start.1 == place.1 && start.0 / RUN == place.0 / RUN;
            if is_same_run && run.high.x == plot.low.x + shift {
                return run.high.x = plot.high.x + shift;
            }
        }
        self.open[band] = Some(self.sheets.len());
        self.sheets.push((place, plot));
    }

    /// Merges sheets that are alike and lie edge to edge from north to south.
    fn stack_sheets(&mut self) {
        let (mut above, mut kept) = ([usize::MAX; 64], 0);
        for at in 0..self.sheets.len() {
            let sheet @ ((column, row), plot) = self.sheets[at];
            let continues = |((_, top), upper): &&mut (Place, Plot)| {
                (upper.low.x, upper.high.x, upper.high.y) == (plot.low.x, plot.high.x, plot.low.y + (row - top) as f32)
                    && top / RUN == row / RUN
            };
            match self.sheets.get_mut(above[column as usize]).filter(continues) {
                Some(((_, top), upper)) => upper.high.y = plot.high.y + (row - *top) as f32,
                None => (self.sheets[kept], above[column as usize], kept) = (sheet, kept, kept + 1),
            }
        }
        self.sheets.truncate(kept);
    }

    /// The edges, with those that continue in a straight line merged.
    pub fn straights(&self) -> Vec<Edge> {
        const RUNS_ACROSS: i32 = 64 / RUN;
        let run = |edge: &Edge| (edge.place.1 / RUN * RUNS_ACROSS + edge.place.0 / RUN) as usize;
        let edges = sorted_by_counting(&self.edges, RUNS_ACROSS.pow(2) as usize, run);
        let mut straights: Vec<Edge> = Vec::with_capacity(edges.len());
        for edges in edges.chunk_by(|a, b| run(a) == run(b)) {
            let first = straights.len();
            for edge in edges {
                if !straights[first..].iter_mut().any(|straight| straight.absorb(edge)) {
                    straights.push(*edge);
                }
            }
        }
        straights
    }

    pub fn fill(&self, material: Material, colour: Colour, level: f32, solids: &mut Vec<Solid>) {
        let is_narrow = |plot: &Plot| plot.half_size().min_element() < NARROW / 2.0;
        for (place, plot) in &self.sheets {
            let lod = if is_narrow(plot) { Lod::Detail } else { Lod::Mass };
            Builder::new(solids, *place).sheet(material, colour, plot.grown(OVERLAP), level).lod = lod;
        }
        for (place, plot, corner) in &self.gussets {
            let mut build = Builder::new(solids, *place);
            let gusset = build.add(Shape::Gusset, material, colour, plot.grown(OVERLAP), level..level);
            gusset.turned(*corner as f32 * FRAC_PI_2).lod = if is_narrow(plot) { Lod::Trim } else { Lod::Footing };
        }
    }
}
