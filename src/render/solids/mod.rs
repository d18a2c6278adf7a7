//! Scenery on the adapter: a buffer of instances for each chunk, kept until it changes.

mod chunks;
mod instances;
mod packing;

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::{
    chunks::{Chunk, Contents},
    instances::{Morph, Pace, morphs},
    packing::{BLOCK_COUNT, Batch, Layout, pack},
};
pub(super) use self::{
    chunks::{Reach, highest_roof},
    instances::Instance,
};
use super::{
    Frame, Gpu,
    lens::{Bounds, Frustum, Lens, Sight},
    meshes::Mesh,
    pipelines::{Pipelines, Subject},
    variant::{Variant, Viewer},
};
use crate::{
    city::{Growth, Passage, Snapshot},
    scenery::{self, Design, Motion, Rank, Shape, Solid, Woods},
};

/// Chunks are built this many at a time, so that few are in memory twice.
const BUILT_AT_ONCE: usize = 64;

/// Islands are solids out to this share of the buildings' reach, and painted on the water beyond.
pub(super) const ISLAND_SHARE_OF_REACH: f64 = 0.5;

/// Reflections and shadows are less sharp than the picture, so they leave small things out this much sooner.
pub(super) const SECOND_HAND_REACH: f64 = 0.55;

/// Trees have all their clumps out to this share of the reach of trim.
const NEAR_CROWN_REACH: f64 = 0.55;

#[derive(Default)]
struct Held {
    buffer: Option<wgpu::Buffer>,
    layout: Layout,
    /// What the buffer shows.
    passage: Option<Passage>,
    /// The solids at the end of that passage, if it is under way: the next one starts from them.
    arrival: Option<Vec<Solid>>,
    woods: Option<Woods>,
    /// Each block's box in this frame's scene space, and its distance; none if it is out of sight.
    blocks: [Option<(Bounds, f64)>; BLOCK_COUNT],
}

impl Chunk {
    fn passage(self, frame: &Frame) -> &Passage {
        if let Contents::Buildings(..) = self.contents { &frame.buildings } else { &frame.land }
    }
}

impl Held {
    fn solids(&mut self, frame: &Frame, city: &Snapshot, Chunk { key, contents }: Chunk) -> Vec<Solid> {
        let look = &frame.look;
        let (mut solids, finest) = match contents {
            Contents::Buildings(architecture, finest) => {
                let paint = &|building: &_| look.palette.paint(building);
                let design =
                    Design { ground: look.ground, architecture, steady_blinkers: frame.steady_blinkers, paint };
                (scenery::buildings(city, key, &design), finest)
            }
            Contents::Islands(finest) => (scenery::islands(city, key, finest, look.trees), finest),
            Contents::Woods(finest) => {
                (self.woods.get_or_insert_with(|| Woods::new(&city.plan, key)).trees(city), finest)
            }
        };
        let is_boat = |solid: &Solid| solid.motion != Motion::Still && matches!(contents, Contents::Islands(_));
        solids.retain(|solid| solid.rank <= finest && (look.traffic || !is_boat(solid)));
        solids
    }

    fn build(&mut self, frame: &Frame, chunk: Chunk) -> Vec<Instance> {
        let passage = chunk.passage(frame);
        let (last, arrival) = (self.passage.replace(passage.clone()), self.arrival.take());
        let after = self.solids(frame, &passage.to, chunk);
        let morphs = match &passage.from {
            None => after.iter().map(Morph::at_rest).collect(),
            Some((from, _)) => {
                let kept = arrival.filter(|_| last.is_some_and(|last| last.to.is(from)));
                let before = kept.unwrap_or_else(|| self.solids(frame, from, chunk));
                let pace = if let Contents::Buildings(..) = chunk.contents { Pace::Buildings } else { Pace::Land };
                morphs(&before, self.arrival.insert(after), pace)
            }
        };
        let instances;
        (instances, self.layout) = pack(&morphs, passage.to.plan.grid.tile_square(chunk.key));
        instances
    }

    fn is_stale(&self, frame: &Frame, chunk: Chunk) -> bool {
        let (Some(shown), wanted) = (&self.passage, chunk.passage(frame)) else { return true };
        let is_wild = |passage: &Passage| passage.cities().all(|city| city.cells.record(chunk.key).is_none());
        let stays_wild = matches!(chunk.contents, Contents::Woods(_)) && is_wild(shown) && is_wild(wanted);
        !(stays_wild || shown.has_same_ends(wanted))
    }

    fn upload(&mut self, gpu: &Gpu, instances: &[Instance]) {
        let bytes: &[u8] = bytemuck::cast_slice(instances);
        if !bytes.is_empty() {
            let fitting =
                self.buffer.take().filter(|buffer| (bytes.len()..bytes.len() * 4).contains(&(buffer.size() as usize)));
            let buffer = fitting
                .unwrap_or_else(|| gpu.buffer("chunk", bytes.len() + bytes.len() / 4, wgpu::BufferUsages::VERTEX));
            gpu.queue.write_buffer(self.buffer.insert(buffer), 0, bytes);
        }
    }
}

type Draw<'a> = (&'a wgpu::Buffer, std::ops::Range<u32>);

pub(super) struct Solids {
    /// By shape, and whether it is near.
    meshes: BTreeMap<(Shape, bool), Mesh>,
    chunks: Vec<(Chunk, Held)>,
    pub reach: Reach,
}

impl Solids {
    pub fn new(gpu: &Gpu) -> Self {
        let kinds = Shape::ALL.into_iter().map(|shape| (shape, false)).chain([(Shape::Crown, true)]);
        let meshes = kinds.map(|(shape, is_near)| ((shape, is_near), Mesh::solid(gpu, shape, is_near))).collect();
        Self { meshes, chunks: Vec::new(), reach: Reach([0.0; 3]) }
    }

    pub fn forget(&mut self) {
        self.chunks.clear();
    }

    /// The box around all solids.
    pub fn bounds(&self) -> Option<Bounds> {
        let blocks = self.chunks.iter().flat_map(|(_, held)| held.blocks.iter().flatten());
        blocks.map(|(bounds, _)| *bounds).reduce(Bounds::union)
    }

    /// Builds and uploads what is in sight, unless it is there already.
    pub fn update(&mut self, gpu: &Gpu, frame: &Frame, lens: &Lens, sight: &Sight) {
        let chunks;
        (chunks, self.reach) = chunks::choose(frame, lens, sight);
        let mut kept: FxHashMap<Chunk, Held> = self.chunks.drain(..).collect();
        self.chunks.extend(chunks.into_iter().map(|chunk| (chunk, kept.remove(&chunk).unwrap_or_default())));
        let mut stale: Vec<_> = self.chunks.iter_mut().filter(|(chunk, held)| held.is_stale(frame, *chunk)).collect();
        for batch in stale.chunks_mut(BUILT_AT_ONCE) {
            let built: Vec<_> = batch.par_iter_mut().map(|(chunk, held)| held.build(frame, *chunk)).collect();
            for ((_, held), instances) in batch.iter_mut().zip(built) {
                held.upload(gpu, &instances);
            }
        }

        let plan = &frame.city().plan;
        for (chunk, held) in &mut self.chunks {
            let corner = lens.bounds(plan.grid.tile_square(chunk.key), 0.0).low.with_y(0.0);
            // A wide building shows from far off, and the shader decides how far.
            let has_giants = plan.growth == Growth::Linear && matches!(chunk.contents, Contents::Buildings(..));
            held.blocks = held.layout.extents.map(|extent| {
                let (low, high) = extent?;
                let bounds = Bounds { low: corner + low.as_dvec3(), high: corner + high.as_dvec3() };
                sight.takes_in(&bounds).then(|| (bounds, if has_giants { 0.0 } else { lens.distance_to(&bounds) }))
            });
        }
    }

    /// Draws the solids of some subjects.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipelines: &Pipelines,
        variant: Variant,
        view: &Frustum,
        subjects: &[Subject],
    ) {
        let is_first_hand = variant.viewer == Viewer::Eye;
        let share = if is_first_hand { 1.0 } else { SECOND_HAND_REACH };
        let reach = |rank| self.reach.of(rank) * if rank == Rank::Mass { 1.0 } else { share };
        let mut draws: BTreeMap<(Batch, bool), Vec<Draw>> = BTreeMap::new();
        for (buffer, held) in self.chunks.iter().filter_map(|(_, held)| Some((held.buffer.as_ref()?, held))) {
            let distances =
                held.blocks.map(|block| block.filter(|(bounds, _)| view.touches(bounds)).map(|block| block.1));
            for run in held.layout.runs.iter().filter(|run| subjects.contains(&run.batch.subject)) {
                let Some(distance) = distances[run.block].filter(|distance| *distance < reach(run.rank)) else {
                    continue;
                };
                // What lies flat casts no shadow, and can't be seen from below.
                if !is_first_hand && run.batch.shape.is_level() {
                    continue;
                }
                let is_near =
                    is_first_hand && run.batch.shape == Shape::Crown && distance < NEAR_CROWN_REACH * reach(Rank::Trim);
                let ranges = draws.entry((run.batch, is_near)).or_default();
                match ranges.last_mut() {
                    Some((last, range)) if *last == buffer && range.end == run.instances.start => {
                        range.end = run.instances.end
                    }
                    _ => ranges.push((buffer, run.instances.clone())),
                }
            }
        }
        for ((batch, is_near), ranges) in draws {
            let mesh = &self.meshes[&(batch.shape, is_near)];
            // Soft edges show on wide, level things, and are not worth a second tap on the rest.
            let taps = if variant.taps == 2 && !batch.shape.is_level() { 1 } else { variant.taps };
            pass.set_pipeline(&pipelines.scene(batch.subject, Variant { taps, ..variant }));
            mesh.bind(pass);
            for (buffer, range) in ranges {
                mesh.draw(
                    pass,
                    buffer.slice(u64::from(range.start) * size_of::<Instance>() as u64..),
                    range.len() as u32,
                );
            }
        }
    }
}
