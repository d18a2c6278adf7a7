//! Sorts a chunk's instances into runs that can each be drawn, or left out, as one.

use std::ops::Range;

use glam::Vec3;

use super::instances::{Instance, Morph};
use crate::{
    life::Rect,
    render::pipelines::Subject,
    scenery::{Rank, Shape, Solid},
};

/// A tile is culled in squares of this many lots.
const BLOCK: u8 = 16;
const BLOCKS_ACROSS: u8 = 64 / BLOCK;
pub(super) const BLOCK_COUNT: usize = (BLOCKS_ACROSS * BLOCKS_ACROSS) as usize;

/// The solids that share a shader and a mesh. They are drawn in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Batch {
    pub subject: Subject,
    pub shape: Shape,
}

impl Batch {
    fn of(solid: &Solid) -> Self {
        let subject = match solid.material {
            material if material.has_windows() => Subject::Facades,
            material if material.is_mark() => Subject::Marks,
            _ if solid.shape == Shape::Crown => Subject::Crowns,
            _ => Subject::Surfaces,
        };
        Self { subject, shape: solid.shape }
    }
}

pub(super) struct Run {
    pub batch: Batch,
    pub rank: Rank,
    pub block: usize,
    pub instances: Range<u32>,
}

#[derive(Default)]
pub(super) struct Layout {
    /// In order of batch.
    pub runs: Vec<Run>,
    /// The low and high corners of each block's solids, from the tile's corner.
    pub extents: [Option<(Vec3, Vec3)>; BLOCK_COUNT],
}

pub(super) fn pack(morphs: &[Morph], square: Rect) -> (Vec<Instance>, Layout) {
    let place = |(index, Morph { to, .. }): (usize, &Morph)| {
        let block = usize::from(to.lot[1] / BLOCK * BLOCKS_ACROSS + to.lot[0] / BLOCK);
        ((Batch::of(to), to.rank, block), index)
    };
    let mut order: Vec<_> = morphs.iter().enumerate().map(place).collect();
    order.sort_unstable();
    let (mut instances, mut layout) = (Vec::with_capacity(morphs.len()), Layout::default());
    for run in order.chunk_by(|a, b| a.0 == b.0) {
        let ((batch, rank, block), first) = (run[0].0, instances.len() as u32);
        for morph in run.iter().map(|(_, index)| &morphs[*index]) {
            instances.push(morph.instance(square));
            let (low, high) = morph.extent();
            let extent = layout.extents[block].get_or_insert((low, high));
            *extent = (extent.0.min(low), extent.1.max(high));
        }
        layout.runs.push(Run { batch, rank, block, instances: first..instances.len() as u32 });
    }
    (instances, layout)
}
