//! Draws what one view sees of the chunks, in as few draws as pays.

use std::ops::Range;

use super::{
    Held, Solids,
    packing::{Run, Sides},
};
use crate::{
    render::{
        Gpu,
        lens::Frustum,
        meshes::SolidMesh,
        pipelines::Subject,
        variant::{Variant, Viewer},
    },
    scenery::{Rank, Shape},
};

/// Trees have all their clumps out to this share of the reach of trim.
const NEAR_CROWN_REACH: f64 = 0.55;

/// The blocks of a chunk that a view sees, a bit for each.
struct Seen<'a> {
    buffer: &'a wgpu::Buffer,
    runs: &'a [Run],
    /// Those near enough for each rank, and for whole crowns.
    by_rank: [u16; Rank::ALL.len()],
    near: u16,
}

fn mesh_for(run: &Run, viewer: Viewer) -> SolidMesh {
    match (viewer, run.sides) {
        (Viewer::Sun, _) => SolidMesh::Silhouette(run.shape),
        (Viewer::Mirror, _) if run.shape == Shape::Box => SolidMesh::TwoFaces,
        (_, Sides::Roofed) => SolidMesh::TwoFaces,
        (_, Sides::Upright) => SolidMesh::ThreeFaces,
        (_, Sides::Any) => SolidMesh::Whole(run.shape),
    }
}

/// Joins each range of instances to the last, if they have one mesh and little lies between them.
struct Batcher<'a, 'pass> {
    pass: &'a mut wgpu::RenderPass<'pass>,
    solids: &'a Solids,
    /// What the pass has yet to be given before its next draw.
    pipeline: Option<&'a dyn Fn() -> wgpu::RenderPipeline>,
    buffer: Option<&'a wgpu::Buffer>,
    pending: Option<(SolidMesh, Range<u32>)>,
    draws: u64,
}

impl Batcher<'_, '_> {
    fn add_blocks(&mut self, mesh: SolidMesh, run: &Run, blocks: u16, least_gap: u32) {
        let mut blocks = u32::from(blocks);
        while blocks != 0 {
            let first = blocks.trailing_zeros();
            let end = first + (blocks >> first).trailing_ones();
            blocks &= !0 << end;
            let instances = run.starts[first as usize]..run.starts[end as usize];
            match &mut self.pending {
                _ if instances.is_empty() => {}
                Some((last_mesh, last)) if *last_mesh == mesh && instances.start - last.end <= least_gap => {
                    last.end = instances.end;
                }
                _ => {
                    self.flush();
                    self.pending = Some((mesh, instances));
                }
            }
        }
    }

    fn flush(&mut self) {
        let Some((mesh, instances)) = self.pending.take() else { return };
        if let Some(pipeline) = self.pipeline.take() {
            self.pass.set_pipeline(&pipeline());
        }
        if let Some(buffer) = self.buffer.take() {
            self.pass.set_vertex_buffer(1, buffer.slice(..));
        }
        self.solids.meshes.draw(self.pass, mesh.number(), instances);
        self.draws += 1;
    }
}

impl Solids {
    fn seen<'a>(&self, held: &'a Held, view: &Frustum, viewer: Viewer) -> Option<Seen<'a>> {
        let reach = self.reach.seen_by(viewer);
        let near_reach = if viewer == Viewer::Eye { NEAR_CROWN_REACH * self.reach.of(Rank::Trim) } else { 0.0 };
        let mut seen = Seen {
            buffer: held.chunk.buffer.as_ref()?,
            runs: &held.chunk.pack.runs,
            by_rank: Default::default(),
            near: 0,
        };
        for part in held.parts.iter().filter(|part| view.touches(&part.bounds)) {
            let within = |reach: f64| if part.distance < reach { part.blocks } else { 0 };
            seen.by_rank = std::array::from_fn(|rank| seen.by_rank[rank] | within(reach[rank]));
            seen.near |= within(near_reach);
        }
        seen.by_rank.iter().any(|blocks| *blocks != 0).then_some(seen)
    }

    /// Draws the solids of some subjects.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, gpu: &Gpu, variant: Variant, view: &Frustum, subjects: &[Subject]) {
        let is_first_hand = variant.viewer == Viewer::Eye;
        let seen: Vec<_> = self.in_sight.iter().filter_map(|held| self.seen(held, view, variant.viewer)).collect();
        // To the sun all subjects are alike.
        let groups = subjects.chunks(if variant.viewer == Viewer::Sun { subjects.len() } else { 1 });
        // What lies flat casts no shadow, and can't be seen from below.
        let groups = groups.flat_map(|subjects| [(subjects, false), (subjects, true)]);
        self.meshes.bind(pass);
        for (subjects, is_level) in groups.filter(|(_, is_level)| is_first_hand || !is_level) {
            // Soft edges show on wide, level things, and are not worth a second tap on the rest.
            let taps = if variant.taps == 2 && !is_level { 1 } else { variant.taps };
            let pipeline = &|| gpu.pipelines().scene(subjects[0], Variant { taps, ..variant });
            let mut batcher =
                Batcher { pass, solids: self, pipeline: Some(pipeline), buffer: None, pending: None, draws: 0 };
            for chunk in &seen {
                batcher.buffer = Some(chunk.buffer);
                for run in
                    chunk.runs.iter().filter(|run| run.shape.is_level() == is_level && subjects.contains(&run.subject))
                {
                    let (blocks, mesh) = (chunk.by_rank[run.rank as usize], mesh_for(run, variant.viewer));
                    if run.shape == Shape::Crown && chunk.near != 0 {
                        // What lies between is drawn with the other mesh.
                        batcher.add_blocks(SolidMesh::NearCrown, run, blocks & chunk.near, 0);
                        batcher.add_blocks(mesh, run, blocks & !chunk.near, 0);
                    } else {
                        batcher.add_blocks(mesh, run, blocks, self.least_gap);
                    }
                }
                batcher.flush();
            }
            gpu.tally.add_draws(batcher.draws);
        }
    }
}
