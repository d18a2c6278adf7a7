//! Scenery on the adapter: a buffer of instances for each chunk, kept for as long as it can be of use.

mod choice;
mod chunk;
mod drawing;
mod instances;
mod morphs;
mod packing;

use glam::DVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(super) use self::{
    choice::{Reach, highest_roof},
    instances::Instance,
    morphs::Pace,
};
use self::{
    chunk::{Chunk, Kind},
    packing::{BLOCK_COUNT, Extent},
};
use super::{
    Frame, Gpu,
    lens::{Bounds, Lens, Sight},
    meshes::Meshes,
    revisions::Revisions,
};
use crate::{city::Growth, life::TileKey};

/// Islands are solids out to this share of the buildings' reach, and painted on the water beyond.
pub(super) const ISLAND_SHARE_OF_REACH: f64 = 0.5;

/// Chunks that have left the view are kept up to this many bytes, for when the camera turns back.
const SPARE_BYTES: usize = 64 << 20;

/// A GPU draws this many instances for less than it costs to leave them out with a further draw.
const CHEAP_INSTANCES: u32 = 400;

struct Held {
    chunk: Box<Chunk>,
    /// The revision of its passage that it shows, and the last frame that had it in sight.
    revision: Option<u64>,
    last_seen: u64,
    /// What is in sight of it this frame.
    parts: Vec<Part>,
}

/// Some blocks of a chunk that are drawn or left out together.
struct Part {
    /// A bit for each.
    blocks: u16,
    bounds: Bounds,
    distance: f64,
}

pub(super) struct Solids {
    meshes: Meshes,
    /// Each kind nearest first.
    in_sight: Vec<Held>,
    spare: FxHashMap<(TileKey, Kind), Held>,
    frames: u64,
    pub reach: Reach,
    /// Leaving out fewer instances than this is not worth a draw.
    least_gap: u32,
}

impl Solids {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            meshes: Meshes::solids(gpu),
            in_sight: Vec::new(),
            spare: FxHashMap::default(),
            frames: 0,
            reach: Reach::default(),
            least_gap: if gpu.pipelines().are_specialised { 0 } else { CHEAP_INSTANCES },
        }
    }

    pub fn forget(&mut self) {
        self.in_sight.clear();
        self.spare.clear();
    }

    /// The box around all solids.
    pub fn bounds(&self) -> Option<Bounds> {
        self.in_sight.iter().flat_map(|held| &held.parts).map(|part| part.bounds).reduce(Bounds::union)
    }

    /// Builds and uploads what is in sight, unless it is there already.
    pub fn update(&mut self, gpu: &Gpu, frame: &Frame, revisions: Revisions, lens: &Lens, sight: &Sight) {
        let (wanted, reach) = choice::choose(frame, lens, sight);
        (self.reach, self.frames) = (reach, self.frames + 1);
        let spare_before = self.spare.len();
        self.spare.extend(self.in_sight.drain(..).map(|held| ((held.chunk.key, held.chunk.kind), held)));
        for &(key, kind, _) in &wanted {
            let new = || Held { chunk: Chunk::new(key, kind).into(), revision: None, last_seen: 0, parts: Vec::new() };
            self.in_sight.push(self.spare.remove(&(key, kind)).unwrap_or_else(new));
        }
        if self.spare.len() > spare_before {
            self.drop_oldest_spares();
        }

        let mut stale = Vec::new();
        for (held, (_, kind, finest)) in self.in_sight.iter_mut().zip(wanted) {
            let revision = Some(if let Kind::Buildings(_) = kind { revisions.buildings } else { revisions.land });
            held.last_seen = self.frames;
            if std::mem::replace(&mut held.revision, revision) != revision || held.chunk.finest < finest {
                stale.push((&mut held.chunk, finest));
            }
        }
        stale.par_iter_mut().for_each(|(chunk, finest)| chunk.renew(frame, *finest));
        stale.into_iter().for_each(|(chunk, _)| chunk.upload(gpu));
        self.in_sight.iter_mut().for_each(|held| held.find_parts(frame, lens, sight, self.least_gap));
    }

    fn drop_oldest_spares(&mut self) {
        let mut spares: Vec<_> = self.spare.values().map(|held| (held.last_seen, held.chunk.bytes())).collect();
        spares.sort_unstable();
        let mut total = 0;
        let too_old = spares.into_iter().rev().find(|(_, bytes)| {
            total += bytes;
            total > SPARE_BYTES
        });
        self.spare.retain(|_, held| too_old.is_none_or(|(last_seen, _)| held.last_seen > last_seen));
    }
}

impl Held {
    fn find_parts(&mut self, frame: &Frame, lens: &Lens, sight: &Sight, least_gap: u32) {
        let (Chunk { key, kind, pack, .. }, plan) = (&*self.chunk, &frame.city().plan);
        let square = plan.grid.tile_square(*key);
        self.parts.clear();
        // These outgrow any box that was kept, and show from as far off as the shader decides.
        if plan.growth == Growth::Linear && matches!(kind, Kind::Buildings(_)) {
            let sizes = frame
                .buildings
                .cities()
                .filter_map(|city| Some(choice::largest_on_tile(city, city.cells.record(*key)?)));
            let boxes = sizes
                .map(|(height, width)| lens.bounds(square.grown(1 + (width / 2.0) as i64), plan.land.top() + height));
            return self.parts.extend(boxes.reduce(Bounds::union).map(|bounds| Part {
                blocks: !0,
                bounds,
                distance: 0.0,
            }));
        }
        let corner = lens.bounds(square, 0.0).low.with_y(0.0);
        let part = |(blocks, extent): (u16, &Extent)| {
            let (sides, levels) = (extent.sides.as_dvec4(), extent.levels.as_dvec2());
            let (low, high) = (-DVec3::new(sides.x, levels.x, sides.y), DVec3::new(sides.z, levels.y, sides.w));
            let bounds = Bounds { low: corner + low, high: corner + high };
            (!extent.is_empty() && sight.takes_in(&bounds)).then(|| Part {
                blocks,
                bounds,
                distance: lens.distance_to(&bounds),
            })
        };
        if pack.instances.len() > least_gap as usize * BLOCK_COUNT {
            self.parts.extend((0..).map(|block| 1 << (block % BLOCK_COUNT)).zip(&pack.block_extents).filter_map(part));
        } else {
            self.parts.extend(part((!0, &pack.extent)));
        }
    }
}
