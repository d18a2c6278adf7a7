//! Keeps a chunk's instances in runs that can each be drawn, or left out, as one.

use std::ops::Range;

use glam::{Vec2, Vec4};

use super::{instances::Instance, morphs::Morph};
use crate::{
    life::{Plane, Rect},
    render::pipelines::Subject,
    scenery::{Motion, Pose, Rank, Shape, Solid, sorted_by_counting},
};

/// A tile is culled in squares of this many lots.
const BLOCK: u8 = 16;
const BLOCKS_ACROSS: u8 = 64 / BLOCK;
pub(super) const BLOCK_COUNT: usize = (BLOCKS_ACROSS * BLOCKS_ACROSS) as usize;

const SUBJECTS: [Subject; 4] = [Subject::Facades, Subject::Surfaces, Subject::Crowns, Subject::Marks];

/// What is known of a box that lets it do with fewer faces.
#[derive(Clone, Copy)]
pub(super) enum Sides {
    /// Upright, and its top is hidden.
    Roofed,
    Upright,
    Any,
}

/// The instances of one mesh, shader and rank.
pub(super) struct Run {
    pub shape: Shape,
    pub sides: Sides,
    pub subject: Subject,
    pub rank: Rank,
    /// Where each block's begin, and where the last ones end.
    pub starts: [u32; BLOCK_COUNT + 1],
}

/// A box, from the tile's corner. The low corner is negated, so that boxes join by their maximum.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// West, north, east and south.
    pub sides: Vec4,
    /// Bottom and top.
    pub levels: Vec2,
}

impl Extent {
    const EMPTY: Self = Self { sides: Vec4::MIN, levels: Vec2::MIN };

    pub fn union(self, other: Self) -> Self {
        Self { sides: self.sides.max(other.sides), levels: self.levels.max(other.levels) }
    }

    pub fn is_empty(&self) -> bool {
        self.levels == Vec2::MIN
    }

    fn of(solid: &Solid) -> Self {
        let Pose { mut centre, mut half_size, bottom, top, .. } = solid.pose;
        if solid.turn != 0.0 || solid.motion == Motion::Sailing {
            half_size = Vec2::splat(half_size.element_sum());
        }
        if solid.motion == Motion::Sailing {
            half_size += std::mem::take(&mut centre).length();
        }
        let centre = centre + Vec2::from(solid.lot.map(f32::from)) + 0.5;
        Self { sides: (half_size - centre, half_size + centre).into(), levels: Vec2::new(-bottom, top) }
    }
}

/// Instances are kept in the order of their keys: by shape, subject, rank and block, and then in reading order.
/// Roofed and upright boxes count as shapes before all others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key(u32);

impl Key {
    fn of(Morph { from, to: solid, .. }: Morph) -> Self {
        let subject = match solid.material {
            material if material.has_windows() => Subject::Facades,
            material if material.is_mark() => Subject::Marks,
            _ if solid.shape == Shape::Crown => Subject::Crowns,
            _ => Subject::Surfaces,
        };
        let [column, row] = solid.lot;
        let is_upright = solid.shape == Shape::Box && from.pose.taper == Vec2::ONE && solid.pose.taper == Vec2::ONE;
        let form = match is_upright {
            true if from.is_roofed && solid.is_roofed => Sides::Roofed as u8,
            true => Sides::Upright as u8,
            false => Sides::Any as u8 + solid.shape as u8,
        };
        let kind = form << 4 | (subject as u8) << 2 | solid.rank as u8;
        Self(u32::from_be_bytes([kind, block_of(solid.lot) as u8, row, column]))
    }

    fn is_in(self, lots: &Plane) -> bool {
        let [.., row, column] = self.0.to_be_bytes();
        lots[usize::from(row) % 64] >> (column % 64) & 1 == 1
    }

    /// The run that starts at `keys[first]`.
    fn run(keys: &[Self], first: usize) -> Run {
        let [kind, ..] = keys[first].0.to_be_bytes();
        let start = |block: usize| {
            let least = (u32::from(kind) << 24) + ((block as u32) << 16);
            (first + keys[first..].partition_point(|key| key.0 < least)) as u32
        };
        let (form, subject, rank) = (kind >> 4, kind >> 2 & 3, kind & 3);
        Run {
            shape: Shape::ALL[usize::from(form.saturating_sub(Sides::Any as u8))],
            sides: [Sides::Roofed, Sides::Upright].get(usize::from(form)).copied().unwrap_or(Sides::Any),
            subject: SUBJECTS[usize::from(subject)],
            rank: Rank::ALL[usize::from(rank)],
            starts: std::array::from_fn(start),
        }
    }
}

fn block_of([column, row]: [u8; 2]) -> usize {
    usize::from(row / BLOCK * BLOCKS_ACROSS + column / BLOCK)
}

/// The instances that some lots are to have.
pub(super) struct Replacement {
    square: Rect,
    /// Each key with the place of its instance.
    order: Vec<(Key, u32)>,
    instances: Vec<Instance>,
    extents: Vec<([u8; 2], Extent)>,
}

impl Replacement {
    pub fn new(square: Rect, capacity: usize) -> Self {
        let (order, instances) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        Self { square, order, instances, extents: Vec::new() }
    }

    /// Lots come in reading order.
    pub fn add(&mut self, morph: Morph) {
        self.order.push((Key::of(morph), self.instances.len() as u32));
        self.instances.push(Instance::new(morph, self.square));
        let extent = Extent::of(morph.from).union(Extent::of(morph.to));
        match self.extents.last_mut().filter(|(lot, _)| *lot == morph.to.lot) {
            Some((_, all)) => *all = all.union(extent),
            None => self.extents.push((morph.to.lot, extent)),
        }
    }

    /// By key. They are in reading order already, so a count of each run and block is enough.
    fn sorted(&self) -> Vec<(Key, u32)> {
        let bucket = |key: Key| (key.0 >> 24) as usize * BLOCK_COUNT + (key.0 >> 16) as usize % BLOCK_COUNT;
        sorted_by_counting(&self.order, ((Shape::ALL.len() + Sides::Any as usize) << 4) * BLOCK_COUNT, |(key, _)| {
            bucket(*key)
        })
    }
}

/// What it holds depends only on what each lot was last given, not on how that came about.
pub(super) struct Pack {
    pub instances: Vec<Instance>,
    keys: Vec<Key>,
    lot_extents: Vec<([u8; 2], Extent)>,
    pub runs: Vec<Run>,
    pub block_extents: [Extent; BLOCK_COUNT],
    pub extent: Extent,
}

impl Pack {
    pub const EMPTY: Self = Self {
        instances: Vec::new(),
        keys: Vec::new(),
        lot_extents: Vec::new(),
        runs: Vec::new(),
        block_extents: [Extent::EMPTY; BLOCK_COUNT],
        extent: Extent::EMPTY,
    };

    /// Gives `lots` their new instances. Returns the instances that are no longer what they were.
    pub fn replace(&mut self, lots: &Plane, new: Replacement) -> Range<usize> {
        let count = self.keys.iter().filter(|key| !key.is_in(lots)).count() + new.order.len();
        let (mut keys, mut instances) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let (sorted, mut old) = (new.sorted(), 0);
        for next in sorted.iter().map(Some).chain([None]) {
            let is_earlier = |key: &&Key| next.is_none_or(|(next, _)| *key < next);
            while self.keys.get(old).is_some_and(|key| is_earlier(&key)) {
                let kept = self.keys[old..].iter().take_while(|key| is_earlier(key) && !key.is_in(lots)).count();
                keys.extend_from_slice(&self.keys[old..old + kept]);
                instances.extend_from_slice(&self.instances[old..old + kept]);
                old += kept.max(1);
            }
            if let Some((key, place)) = next {
                keys.push(*key);
                instances.push(new.instances[*place as usize]);
            }
        }
        let changed = difference(&self.instances, &instances);
        (self.keys, self.instances) = (keys, instances);

        self.runs.clear();
        while let Some(first) =
            Some(self.runs.last().map_or(0, |run| run.starts[BLOCK_COUNT] as usize)).filter(|first| *first < count)
        {
            self.runs.push(Key::run(&self.keys, first));
        }
        self.lot_extents.retain(|([column, row], _)| lots[usize::from(*row)] >> column & 1 == 0);
        self.lot_extents.extend(new.extents);
        self.block_extents = [Extent::EMPTY; BLOCK_COUNT];
        for (lot, extent) in &self.lot_extents {
            self.block_extents[block_of(*lot)] = self.block_extents[block_of(*lot)].union(*extent);
        }
        self.extent = self.block_extents.into_iter().fold(Extent::EMPTY, Extent::union);
        changed
    }
}

/// From the first instance of `new` that `old` does not have in the same place, to the last.
fn difference(old: &[Instance], new: &[Instance]) -> Range<usize> {
    let differs = |index: &usize| old.get(*index).map(bytemuck::bytes_of) != Some(bytemuck::bytes_of(&new[*index]));
    let first = (0..new.len()).find(differs).unwrap_or(new.len());
    first..(first..new.len()).rfind(differs).map_or(first, |last| last + 1)
}
