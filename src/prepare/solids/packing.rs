//! Keeps a chunk's instances in runs that can each be drawn, or left out, as one.

use std::cell::Cell;

use glam::{Vec2, Vec4};

use super::{instance::Instance, morphs::Morph};
use crate::scenery::SMOKE_DRIFT;
use crate::{
    life::{Plane, Rect},
    scenery::{Lod, Material, Motion, Pose, Shape, sorted_by_counting},
};

/// A tile is culled in square blocks of this many lots a side.
const BLOCK: u8 = 16;
const BLOCKS_ACROSS: u8 = 64 / BLOCK;
pub(super) const BLOCK_COUNT: usize = (BLOCKS_ACROSS * BLOCKS_ACROSS) as usize;

/// Which shaders a solid needs. Costly patterns have their own, since software pays for branches that it skips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shading {
    Facades,
    Surfaces,
    Scrub,
    Crowns,
    Marks,
    Wakes,
}

impl Shading {
    const ALL: [Self; 6] = [Self::Facades, Self::Surfaces, Self::Scrub, Self::Crowns, Self::Marks, Self::Wakes];
}

/// The bits of a key's `order` that hold the form and the LOD. The shading is above them.
const FORM_BITS: u32 = 5;
const LOD_BITS: u32 = 2;
const FORM_COUNT: usize = Shape::ALL.len() + Sides::Any as usize;
const _: () = assert!(FORM_COUNT <= 1 << FORM_BITS && Lod::ALL.len() <= 1 << LOD_BITS);

/// What is known of a box that lets it do with fewer faces.
#[derive(Clone, Copy)]
pub(crate) enum Sides {
    /// Upright, and its top is hidden.
    Roofed,
    Upright,
    Any,
}

/// The instances of one mesh, shader and LOD.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    /// Runs are in this order in every pack: by shading, then shape, then LOD.
    pub order: u16,
    pub shape: Shape,
    pub sides: Sides,
    pub shading: Shading,
    pub lod: Lod,
    /// The index of each block's first instance, and then the end of the last block.
    pub starts: [u32; BLOCK_COUNT + 1],
}

impl Run {
    pub fn instances(&self) -> std::ops::Range<u32> {
        self.starts[0]..self.starts[BLOCK_COUNT]
    }
}

/// A bounding box relative to the tile's corner. The low corner is negated, so that a union is one `max`.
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

    fn of(Morph { from, to, .. }: Morph) -> Self {
        let is_turned = from.turn != 0.0 || to.turn != 0.0;
        let sides = |Pose { centre, half_size, .. }: Pose| {
            let half_size = if is_turned { Vec2::splat(half_size.element_sum()) } else { half_size };
            Vec4::from((half_size - centre, half_size + centre))
        };
        let (mut sides, mut top) = (sides(from.pose).max(sides(to.pose)), from.pose.top.max(to.pose.top));
        match to.motion {
            Motion::Sailing | Motion::Soaring => {
                let reach = |pose: Pose| pose.centre.length() + pose.half_size.element_sum();
                sides = Vec4::splat(reach(from.pose).max(reach(to.pose)));
            }
            Motion::Drifting => (sides, top) = (sides + SMOKE_DRIFT as f32, top + SMOKE_DRIFT as f32),
            _ => {}
        }
        let lot = Vec2::from(to.lot.map(f32::from)) + 0.5;
        Self { sides: sides + Vec4::from((-lot, lot)), levels: Vec2::new(-from.pose.bottom.min(to.pose.bottom), top) }
    }
}

/// Instances are kept in the order of their keys: by shading, shape, LOD and block, and then in reading order.
/// Roofed and upright boxes count as shapes before all others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey(u32);

impl SortKey {
    fn of(Morph { from, to: solid, .. }: Morph) -> Self {
        let shading = match solid.material {
            Material::Wash | Material::Wake => Shading::Wakes,
            Material::Scrub => Shading::Scrub,
            material if material.has_windows() => Shading::Facades,
            material if material.is_mark() => Shading::Marks,
            _ if solid.shape == Shape::Crown => Shading::Crowns,
            _ => Shading::Surfaces,
        };
        let [column, row] = solid.lot;
        let is_upright = solid.shape == Shape::Box && from.pose.taper == Vec2::ONE && solid.pose.taper == Vec2::ONE;
        let form = match is_upright {
            true if from.is_roofed && solid.is_roofed => Sides::Roofed as u8,
            true => Sides::Upright as u8,
            false => Sides::Any as u8 + solid.shape as u8,
        };
        let order = ((shading as u32) << FORM_BITS | u32::from(form)) << LOD_BITS | solid.lod as u32;
        Self((order * BLOCK_COUNT as u32 + block_of(solid.lot) as u32) << 16 | u32::from(row) << 8 | u32::from(column))
    }

    fn is_in(self, lots: &Plane) -> bool {
        let [.., row, column] = self.0.to_be_bytes();
        lots[usize::from(row) % 64] >> (column % 64) & 1 == 1
    }

    /// Its run and block, as one number.
    fn bucket(self) -> usize {
        (self.0 >> 16) as usize
    }

    /// The run that starts at `keys[first]`.
    fn run(keys: &[Self], first: usize) -> Run {
        let order = keys[first].bucket() / BLOCK_COUNT;
        let start = |block: usize| {
            (first + keys[first..].partition_point(|key| key.bucket() < order * BLOCK_COUNT + block)) as u32
        };
        let form = (order >> LOD_BITS) % (1 << FORM_BITS);
        Run {
            order: order as u16,
            shape: Shape::ALL[form.saturating_sub(Sides::Any as usize)],
            sides: [Sides::Roofed, Sides::Upright].get(form).copied().unwrap_or(Sides::Any),
            shading: Shading::ALL[order >> (FORM_BITS + LOD_BITS)],
            lod: Lod::ALL[order % (1 << LOD_BITS)],
            starts: std::array::from_fn(start),
        }
    }
}

fn block_of([column, row]: [u8; 2]) -> usize {
    usize::from(row / BLOCK * BLOCKS_ACROSS + column / BLOCK)
}

thread_local! {
    /// The last replacement's instance buffer, reused because it is still in the CPU's cache.
    static SCRATCH: Cell<Vec<Instance>> = const { Cell::new(Vec::new()) };
}

/// The instances that some lots are to have.
pub(super) struct Replacement {
    square: Rect,
    /// Each sort key with the index of its instance.
    order: Vec<(SortKey, u32)>,
    instances: Vec<Instance>,
    extents: Vec<([u8; 2], Extent)>,
}

impl Replacement {
    pub fn new(square: Rect, capacity: usize) -> Self {
        let mut instances = SCRATCH.take();
        instances.clear();
        Self { square, order: Vec::with_capacity(capacity), instances, extents: Vec::with_capacity(capacity / 2) }
    }

    /// Lots must be added in row-major order.
    pub fn add(&mut self, morph: Morph) {
        self.order.push((SortKey::of(morph), self.instances.len() as u32));
        self.instances.push(Instance::new(morph, self.square));
        let extent = Extent::of(morph);
        match self.extents.last_mut().filter(|(lot, _)| *lot == morph.to.lot) {
            Some((_, all)) => *all = all.union(extent),
            None => self.extents.push((morph.to.lot, extent)),
        }
    }

    /// Sorts by key. Lots are in row-major order already, so a counting sort by run and block is enough.
    fn sorted(&self) -> Vec<(SortKey, u32)> {
        let buckets = self.order.iter().map(|(key, _)| key.bucket() + 1).max().unwrap_or(0);
        sorted_by_counting(&self.order, buckets, |(key, _)| key.bucket())
    }
}

/// A pack's contents depend only on each lot's latest instances, not on the order of updates.
pub(crate) struct Pack {
    pub instances: Vec<Instance>,
    keys: Vec<SortKey>,
    lot_extents: Vec<([u8; 2], Extent)>,
    pub runs: Vec<Run>,
    pub(super) block_extents: [Extent; BLOCK_COUNT],
    pub(super) extent: Extent,
}

impl Default for Pack {
    fn default() -> Self {
        Self::new(Vec::new(), Vec::new(), Vec::new())
    }
}

impl Pack {
    fn new(instances: Vec<Instance>, keys: Vec<SortKey>, lot_extents: Vec<([u8; 2], Extent)>) -> Self {
        const USUAL_RUNS: usize = 16;
        let run_from = |first: usize| (first < keys.len()).then(|| SortKey::run(&keys, first));
        let mut runs = Vec::with_capacity(keys.len().min(USUAL_RUNS));
        runs.extend(std::iter::successors(run_from(0), |run| run_from(run.instances().end as usize)));
        let mut block_extents = [Extent::EMPTY; BLOCK_COUNT];
        for (lot, extent) in &lot_extents {
            block_extents[block_of(*lot)] = block_extents[block_of(*lot)].union(*extent);
        }
        let extent = block_extents.into_iter().fold(Extent::EMPTY, Extent::union);
        Self { instances, keys, lot_extents, runs, block_extents, extent }
    }

    /// A copy with the instances of `lots` replaced, or None if that changes nothing.
    pub(super) fn replaced(&self, lots: &Plane, new: Replacement) -> Option<Self> {
        /// Marks the place of an instance that is new.
        const NEW: u32 = 1 << 31;
        let mut kept = vec![0; self.keys.len() + 1];
        let count = (0..).zip(&self.keys).fold(0, |count, (place, key)| {
            kept[count] = place;
            count + usize::from(!key.is_in(lots))
        });
        // Keys are merged first, so that instances are then fetched in a loop with no branch to wait for.
        let (mut kept, mut order) = (&kept[..count], Vec::with_capacity(count + new.order.len()));
        let old = |place: &u32| (self.keys[*place as usize], *place);
        for (key, place) in new.sorted() {
            let earlier = kept.iter().take_while(|place| old(place).0 < key).count();
            order.extend(kept.split_off(..earlier).unwrap_or_default().iter().map(old));
            order.push((key, place | NEW));
        }
        order.extend(kept.iter().map(old));
        let sources = [&self.instances[..], &new.instances[..]];
        let fetch = |(_, place): &(SortKey, u32)| sources[(place / NEW) as usize][(place % NEW) as usize];
        let (keys, instances): (Vec<_>, Vec<_>) =
            (order.iter().map(|(key, _)| *key).collect(), order.iter().map(fetch).collect());
        SCRATCH.set(new.instances);
        let [old_words, new_words] = [&self.instances, &instances].map(|all| bytemuck::cast_slice::<_, u32>(all));
        if keys == self.keys && old_words == new_words {
            return None;
        }
        let kept = self.lot_extents.iter().filter(|([column, row], _)| lots[usize::from(*row)] >> column & 1 == 0);
        let mut extents = Vec::with_capacity(self.lot_extents.len() + new.extents.len());
        extents.extend(kept.copied().chain(new.extents));
        Some(Self::new(instances, keys, extents))
    }
}
