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

const RANK_COUNT: usize = Rank::Trim as usize + 1;
const RUN_COUNT: usize = (Subject::Marks as usize + 1) * Shape::ALL.len() * RANK_COUNT * BLOCK_COUNT;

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

fn block_of(solid: &Solid) -> usize {
    usize::from(solid.lot[1] / BLOCK * BLOCKS_ACROSS + solid.lot[0] / BLOCK)
}

/// Solids with the same number make one run. There are few numbers, so they are sorted by counting.
fn run_number(solid: &Solid) -> usize {
    let Batch { subject, shape } = Batch::of(solid);
    ((subject as usize * Shape::ALL.len() + shape as usize) * RANK_COUNT + solid.rank as usize) * BLOCK_COUNT
        + block_of(solid)
}

pub(super) fn pack(morphs: &[Morph], square: Rect) -> (Vec<Instance>, Layout) {
    let mut counts = [0u32; RUN_COUNT];
    morphs.iter().for_each(|morph| counts[run_number(&morph.to)] += 1);
    let mut total = 0;
    let mut next = counts.map(|count| {
        total += count;
        total - count
    });
    let (mut instances, mut layout) = (bytemuck::zeroed_vec(morphs.len()), Layout::default());
    for morph in morphs {
        let (number, block) = (run_number(&morph.to), block_of(&morph.to));
        let (first, count) = (next[number], std::mem::take(&mut counts[number]));
        if count > 0 {
            layout.runs.push(Run {
                batch: Batch::of(&morph.to),
                rank: morph.to.rank,
                block,
                instances: first..first + count,
            });
        }
        instances[first as usize] = morph.instance(square);
        next[number] += 1;
        let (low, high) = morph.extent();
        let extent = layout.extents[block].get_or_insert((low, high));
        *extent = (extent.0.min(low), extent.1.max(high));
    }
    layout.runs.sort_unstable_by_key(|run| run.instances.start);
    (instances, layout)
}
