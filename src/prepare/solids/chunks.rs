//! The chunks that are in sight, and those that are kept in case they come back into it.

use std::sync::Arc;

use glam::DVec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    chunk::{Chunk, ChunkKind, WantedChunk},
    packing::{BLOCK_COUNT, Extent, Pack},
    selection::{Reefs, largest_on_tile, select},
};
use crate::{
    city::Growth,
    life::TileKey,
    prepare::{
        frame::Frame,
        jobs::PrepareQueue,
        lens::{Aabb, Lens, Sight},
        reach::Reach,
        revisions::{Numbered, Tempo},
        versioned::{Version, Versioned},
    },
    scenery::Lod,
};

/// Chunks that have left the view are kept up to this many bytes, for when the camera turns back.
const SPARE_BYTES: usize = 64 << 20;

/// The instances of one kind of scenery on one tile.
pub(crate) struct VisibleChunk {
    pub key: TileKey,
    pub tempo: Tempo,
    /// The same `Arc` for as long as the instances stay the same.
    pub pack: Arc<Pack>,
    /// The parts of the chunk that are in sight.
    pub parts: Vec<VisibleBlocks>,
}

/// Some blocks of a chunk that are drawn or left out together.
pub(crate) struct VisibleBlocks {
    /// A bit mask of the chunk's blocks.
    pub blocks: u16,
    pub bounds: Aabb,
    pub distance: f64,
}

#[derive(Default)]
struct Held {
    chunk: Versioned<Chunk, Lod>,
    /// The last frame that wanted it.
    last_wanted: u64,
    bytes: usize,
}

impl Held {
    /// Returns whether it was stale.
    fn update(&mut self, shown: &Numbered, wanted: WantedChunk) -> bool {
        let was_stale = self.chunk.update(version(shown, wanted), |earlier| earlier.renewed(&shown.frame, wanted));
        if was_stale {
            self.bytes = self.chunk.value().bytes();
        }
        was_stale
    }
}

fn version(frame: &Numbered, (_, kind, finest): WantedChunk) -> Version<Lod> {
    Version { revision: frame.revision(kind.tempo()), detail: finest }
}

#[derive(Default)]
pub(in crate::prepare) struct Chunks {
    held: FxHashMap<(TileKey, ChunkKind), Held>,
    reefs: Reefs,
    frames: u64,
    least_culled: u32,
    wanted: Vec<WantedChunk>,
    pub visible: Vec<VisibleChunk>,
    pub reach: Reach,
    /// Whether the last frame changed which chunks are in sight, or any of them.
    has_changed: bool,
    /// What the upcoming frame wants, until that has been taken.
    upcoming: Option<Vec<(WantedChunk, Version<Lod>)>>,
}

impl Chunks {
    pub fn new(least_culled: u32) -> Self {
        Self { least_culled, ..Self::default() }
    }

    pub fn forget(&mut self) {
        *self = Self::new(self.least_culled);
    }

    fn hold(&mut self, (key, kind, _): WantedChunk) -> &mut Versioned<Chunk, Lod> {
        let held = self.held.entry((key, kind)).or_default();
        held.last_wanted = self.frames;
        &mut held.chunk
    }

    pub fn update(&mut self, shown: &Numbered, lens: &Lens, sight: &Sight) {
        let (wanted, reach) = select(&shown.frame, lens, sight, &mut self.reefs);
        (self.reach, self.frames) = (reach, self.frames + 1);
        let mut packs = Vec::with_capacity(wanted.len());
        let (mut unready, mut has_changed) = (Vec::new(), wanted.len() != self.wanted.len());
        for &wanted in &wanted {
            let held = self.held.entry((wanted.0, wanted.1)).or_default();
            has_changed |= std::mem::replace(&mut held.last_wanted, self.frames) != self.frames - 1;
            if held.chunk.ready(version(shown, wanted)).is_none() {
                unready.push((packs.len(), std::mem::take(held), wanted));
                packs.push(None);
                has_changed = true;
            } else {
                has_changed |= held.update(shown, wanted);
                packs.push(Some(Arc::clone(&held.chunk.value().pack)));
            }
        }
        unready.par_iter_mut().for_each(|(_, held, wanted)| _ = held.update(shown, *wanted));
        for (place, held, (key, kind, _)) in unready {
            packs[place] = Some(Arc::clone(&held.chunk.value().pack));
            self.held.insert((key, kind), held);
        }
        if has_changed {
            self.drop_oldest_spares();
        }

        let visible = |(&(key, kind, _), pack): (&WantedChunk, Arc<Pack>)| {
            let parts = self.parts((key, kind), &pack, &shown.frame, (lens, sight));
            VisibleChunk { key, tempo: kind.tempo(), pack, parts }
        };
        self.visible = wanted.iter().zip(packs.into_iter().flatten()).map(visible).collect();
        (self.wanted, self.has_changed) = (wanted, self.has_changed || has_changed);
    }

    pub fn look_ahead(
        &mut self,
        upcoming: &Arc<Numbered>,
        is_new: bool,
        (lens, sight): (&Lens, &Sight),
        jobs: &mut PrepareQueue,
    ) {
        if !(std::mem::take(&mut self.has_changed) || is_new) {
            return;
        }
        let (wanted, _) = select(&upcoming.frame, lens, sight, &mut self.reefs);
        let prepare = |wanted: WantedChunk| {
            let (version, upcoming) = (version(upcoming, wanted), Arc::clone(upcoming));
            self.hold(wanted).prepare(version, jobs, move |earlier| earlier.renewed(&upcoming.frame, wanted));
            (wanted, version)
        };
        self.upcoming = Some(wanted.into_iter().map(prepare).collect());
    }

    /// The upcoming frame's chunks, with None for any that is not built yet.
    fn upcoming_packs(&self) -> impl Iterator<Item = Option<VisibleChunk>> {
        self.upcoming.iter().flatten().map(|&((key, kind, _), version)| {
            let pack = Arc::clone(&self.held.get(&(key, kind))?.chunk.ready(version)?.pack);
            Some(VisibleChunk { key, tempo: kind.tempo(), pack, parts: Vec::new() })
        })
    }

    #[cfg(test)]
    pub fn is_ready(&self) -> bool {
        self.upcoming_packs().all(|chunk| chunk.is_some())
    }

    pub fn take_upcoming(&mut self) -> Option<Vec<VisibleChunk>> {
        let chunks = self.upcoming_packs().collect::<Option<_>>()?;
        self.upcoming.take().map(|_| chunks)
    }

    fn drop_oldest_spares(&mut self) {
        let spares = self.held.values().filter(|held| held.last_wanted < self.frames);
        if spares.clone().map(|held| held.bytes).sum::<usize>() <= SPARE_BYTES {
            return;
        }
        let mut spares: Vec<_> = spares.map(|held| (held.last_wanted, held.bytes)).collect();
        spares.sort_unstable();
        let mut total = 0;
        let too_old = spares.into_iter().rev().find(|(_, bytes)| {
            total += bytes;
            total > SPARE_BYTES
        });
        if let Some((too_old, _)) = too_old {
            self.held.retain(|_, held| held.last_wanted > too_old);
        }
    }

    fn parts(
        &self,
        (key, kind): (TileKey, ChunkKind),
        pack: &Pack,
        frame: &Frame,
        (lens, sight): (&Lens, &Sight),
    ) -> Vec<VisibleBlocks> {
        let plan = &frame.city().plan;
        let square = plan.grid.tile_square(key);
        // These buildings outgrow any cached bounding box, and the shader decides their draw distance.
        if plan.growth == Growth::Linear && matches!(kind, ChunkKind::Buildings(..)) {
            let sizes =
                frame.buildings.cities().filter_map(|city| Some(largest_on_tile(city, city.cells.record(key)?)));
            let boxes = sizes
                .map(|(height, width)| lens.bounds(square.grown(1 + (width / 2.0) as i64), plan.land.top() + height));
            return Vec::from_iter(boxes.reduce(Aabb::union).map(|bounds| VisibleBlocks {
                blocks: !0,
                bounds,
                distance: 0.0,
            }));
        }
        if pack.runs.is_empty() {
            return Vec::new();
        }
        let corner = lens.bounds(square, 0.0).low.with_y(0.0);
        let part = |(blocks, extent): (u16, &Extent)| {
            let (sides, levels) = (extent.sides.as_dvec4(), extent.levels.as_dvec2());
            let (low, high) = (-DVec3::new(sides.x, levels.x, sides.y), DVec3::new(sides.z, levels.y, sides.w));
            let bounds = Aabb { low: corner + low, high: corner + high };
            (!extent.is_empty() && sight.takes_in(&bounds)).then(|| VisibleBlocks {
                blocks,
                bounds,
                distance: lens.distance_to(&bounds),
            })
        };
        if pack.instances.len() > self.least_culled as usize * BLOCK_COUNT {
            (0..).map(|block| 1 << (block % BLOCK_COUNT)).zip(&pack.block_extents).filter_map(part).collect()
        } else {
            Vec::from_iter(part((!0, &pack.extent)))
        }
    }
}
