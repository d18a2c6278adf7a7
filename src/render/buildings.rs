//! The pass for buildings and trees: a buffer of instances for each chunk, kept until it changes.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{
    Frame, Gpu,
    chunks::{Chunk, Contents},
    lens::{Bounds, Frustum},
    parts::{Part, tile_parts},
    pipelines::{Pipelines, Subject, Variant},
    shapes::Shape,
    trees::{self, Site},
};
use crate::life::TileKey;

/// Chunks are built this many at a time, so that few are in memory twice.
const BATCH: usize = 64;

#[derive(Default)]
struct Instances {
    buffer: Option<wgpu::Buffer>,
    count: u32,
    /// The revision of the city that they show; 0 for trees on untouched land.
    revision: Option<u64>,
    tree_sites: Option<Vec<Site>>,
}

impl Instances {
    fn build(&mut self, frame: &Frame, chunk: &Chunk) -> Vec<Part> {
        match chunk.contents {
            Contents::Trees => trees::standing(
                &frame.city,
                chunk.key,
                self.tree_sites.get_or_insert_with(|| trees::sites(&frame.city.plan, chunk.key)),
            ),
            contents => tile_parts(frame, chunk.key, contents == Contents::Detailed),
        }
    }

    fn upload(&mut self, gpu: &Gpu, parts: &[Part]) {
        let bytes: &[u8] = bytemuck::cast_slice(parts);
        self.count = parts.len() as u32;
        if !bytes.is_empty() {
            let fitting =
                self.buffer.take().filter(|buffer| (bytes.len()..bytes.len() * 4).contains(&(buffer.size() as usize)));
            let buffer = fitting
                .unwrap_or_else(|| gpu.buffer("chunk", bytes.len() + bytes.len() / 4, wgpu::BufferUsages::VERTEX));
            gpu.queue.write_buffer(self.buffer.insert(buffer), 0, bytes);
        }
    }
}

pub(super) struct Buildings {
    shapes: [(Contents, Subject, Shape); 3],
    chunks: Vec<(Chunk, Instances)>,
}

impl Buildings {
    pub fn new(gpu: &Gpu) -> Self {
        let shapes = [
            (Contents::Detailed, Subject::Boxes, Shape::whole_box(gpu)),
            (Contents::Plain, Subject::HalfBoxes, Shape::half_box(gpu)),
            (Contents::Trees, Subject::Trees, Shape::tree(gpu)),
        ];
        Self { shapes, chunks: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.chunks.clear();
    }

    /// The box around all chunks.
    pub fn bounds(&self) -> Option<Bounds> {
        self.chunks.iter().map(|(chunk, _)| chunk.bounds).reduce(Bounds::union)
    }

    /// Builds and uploads the chunks that are new, or older than `revision`.
    pub fn update(&mut self, gpu: &Gpu, frame: &Frame, chunks: Vec<Chunk>, revision: u64) {
        let mut kept: FxHashMap<(TileKey, Contents), Instances> =
            self.chunks.drain(..).map(|(chunk, instances)| ((chunk.key, chunk.contents), instances)).collect();
        self.chunks.extend(chunks.into_iter().map(|chunk| {
            let instances = kept.remove(&(chunk.key, chunk.contents)).unwrap_or_default();
            (chunk, instances)
        }));
        let mut stale: Vec<_> = self
            .chunks
            .iter_mut()
            .filter_map(|(chunk, instances)| {
                let wanted = Some(if frame.city.cells.record(chunk.key).is_some() { revision } else { 0 });
                (std::mem::replace(&mut instances.revision, wanted) != wanted).then_some((&*chunk, instances))
            })
            .collect();
        for batch in stale.chunks_mut(BATCH) {
            let built: Vec<Vec<Part>> =
                batch.par_iter_mut().map(|(chunk, instances)| instances.build(frame, chunk)).collect();
            for ((_, instances), parts) in batch.iter_mut().zip(built) {
                instances.upload(gpu, &parts);
            }
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipelines: &Pipelines, variant: Variant, view: &Frustum) {
        for (contents, subject, shape) in &self.shapes {
            let seen = self.chunks.iter().filter(|(chunk, instances)| {
                chunk.contents == *contents && instances.count > 0 && view.touches(&chunk.bounds)
            });
            for (index, (buffer, count)) in
                seen.filter_map(|(_, instances)| Some((instances.buffer.as_ref()?, instances.count))).enumerate()
            {
                if index == 0 {
                    // Facades are painted in full on near buildings at any quality, and never on far ones.
                    let fine_detail = *contents == Contents::Detailed && !variant.is_shadow_pass;
                    pass.set_pipeline(&pipelines.get(*subject, Variant { fine_detail, ..variant }));
                    shape.bind(pass);
                }
                shape.draw(pass, buffer.slice(..), count);
            }
        }
    }
}
