//! Culls the solids for one view, and merges draw calls where that is cheaper.

use std::ops::Range;

use super::{
    batches::Segment,
    layer::LayerView,
    meshes::{MeshVertex, SolidMesh},
    pipelines::Program,
    variant::Variant,
};
use crate::{
    prepare::{Instance, Run, Shading, Sides, Viewer, VisibleChunk},
    scenery::{Lod, Shape},
};

/// Trees use their detailed mesh out to this fraction of the trim LOD's draw distance.
const NEAR_CROWN_REACH: f64 = 0.55;

pub(super) const INSTANCE_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        3 => Sint32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Unorm8x4, 8 => Uint32x3, 9 => Uint32x4,
    ],
};

/// The vertex buffer layouts of a program that draws solids.
pub(super) const SOLID_BUFFERS: &[Option<wgpu::VertexBufferLayout>] =
    &[Some(MeshVertex::LAYOUT), Some(INSTANCE_LAYOUT)];

/// The blocks of a chunk that a view sees, a bit for each: those near enough for each LOD, and for whole crowns.
#[derive(Default)]
struct SeenBlocks {
    by_lod: [u16; Lod::ALL.len()],
    near: u16,
}

fn mesh_for(run: &Run, Variant { viewer, close_up, .. }: Variant) -> SolidMesh {
    match (viewer, run.sides) {
        (Viewer::Sun, _) => SolidMesh::Silhouette(run.shape),
        (Viewer::Reflection, _) if run.shape == Shape::Box => SolidMesh::TwoFaces,
        (_, Sides::Roofed) => SolidMesh::TwoFaces,
        (_, Sides::Upright) if close_up => SolidMesh::FourFaces,
        (_, Sides::Any) if close_up && run.shape == Shape::Box => SolidMesh::SixFaces,
        (_, Sides::Upright) => SolidMesh::ThreeFaces,
        (_, Sides::Any) => SolidMesh::Whole(run.shape),
    }
}

/// Some instances of one buffer, drawn as one mesh.
struct Draw {
    buffer: usize,
    mesh: SolidMesh,
    instances: Range<u32>,
}

/// Joins each range of instances to the last, if they have one mesh and little lies between them.
#[derive(Default)]
struct Draws {
    list: Vec<Draw>,
    /// Whether all that lies after the last draw is out of sight, so that drawing it would do no harm.
    may_join: bool,
}

impl Draws {
    fn add_blocks(&mut self, segment: &Segment, mesh: SolidMesh, blocks: u16, most_gap: u32) {
        let mut blocks = u32::from(blocks);
        while blocks != 0 {
            let first = blocks.trailing_zeros();
            let end = first + (blocks >> first).trailing_ones();
            blocks &= !0 << end;
            let [start, end] = [first, end].map(|block| segment.run.starts[block as usize]);
            match self.list.last_mut().filter(|last| self.may_join && last.mesh == mesh) {
                _ if start == end => continue,
                Some(last) if start - last.instances.end <= most_gap => last.instances.end = end,
                _ => self.list.push(Draw { buffer: segment.buffer, mesh, instances: start..end }),
            }
            self.may_join = true;
        }
    }
}

pub(super) struct CulledSolids<'a> {
    view: &'a LayerView<'a>,
    /// For each visible chunk.
    blocks: Vec<SeenBlocks>,
}

impl<'a> CulledSolids<'a> {
    pub fn new(view: &'a LayerView) -> Self {
        let (reach, viewer) = (view.scene.cache.reach(), view.variant.viewer);
        let near_reach = if viewer == Viewer::Eye { NEAR_CROWN_REACH * reach.of(Lod::Trim) } else { 0.0 };
        let reach = reach.seen_by(viewer);
        let is_seen = |bounds| view.frustum.touches(bounds) && !view.hidden.is_some_and(|hidden| hidden.holds(bounds));
        let blocks = |chunk: &'a VisibleChunk| {
            chunk.parts.iter().filter(|part| is_seen(&part.bounds)).fold(SeenBlocks::default(), |seen, part| {
                let within = |reach: f64| if part.distance < reach { part.blocks } else { 0 };
                let by_lod = std::array::from_fn(|lod| seen.by_lod[lod] | within(reach[lod]));
                SeenBlocks { by_lod, near: seen.near | within(near_reach) }
            })
        };
        Self { view, blocks: view.scene.cache.solids().iter().map(blocks).collect() }
    }

    /// Draws the solids that have one of `shadings`: either the flat ones or the rest, as `is_level` says.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, program: &'static Program, shadings: &[Shading], is_level: bool) {
        let LayerView { gpu, scene, variant, .. } = *self.view;
        let draws = self.draws(|run| run.shape.is_level() == is_level && shadings.contains(&run.shading));
        if draws.is_empty() {
            return;
        }
        // Soft shadow edges show on wide, level things, and are not worth a second tap on the rest.
        let taps = if variant.taps == 2 && !is_level { 1 } else { variant.taps };
        let noisy = matches!(shadings, [Shading::Scrub | Shading::Wakes]);
        pass.set_pipeline(&gpu.pipelines().scene(program, Variant { taps, noisy, ..variant }));
        scene.solid_meshes.bind(pass);
        for draws in draws.chunk_by(|one, other| one.buffer == other.buffer) {
            let (buffer, bytes) = &scene.batches.buffers[draws[0].buffer];
            pass.set_vertex_buffer(1, buffer.slice(..*bytes as u64));
            draws.iter().for_each(|draw| scene.solid_meshes.draw(pass, draw.mesh.number(), draw.instances.clone()));
        }
        gpu.counters().add_draws(draws.len() as u64);
    }

    fn draws(&self, is_wanted: impl Fn(&Run) -> bool) -> Vec<Draw> {
        let (LayerView { scene, variant, .. }, mut draws) = (self.view, Draws::default());
        for span in scene.batches.spans() {
            if is_wanted(&span[0].run) {
                self.add_span(span, mesh_for(&span[0].run, *variant), &mut draws);
            } else {
                draws.may_join = false;
            }
        }
        draws.list
    }

    fn add_span(&self, span: &[Segment], mesh: SolidMesh, draws: &mut Draws) {
        for segment in span {
            let (run, seen) = (&segment.run, &self.blocks[segment.chunk]);
            draws.may_join &= segment.follows_last;
            let blocks = seen.by_lod[run.lod as usize];
            if blocks == 0 {
                continue;
            }
            if run.shape == Shape::Crown && seen.near != 0 {
                // What lies between is drawn with the other mesh.
                draws.add_blocks(segment, SolidMesh::NearCrown, blocks & seen.near, 0);
                draws.may_join = false;
                draws.add_blocks(segment, mesh, blocks & !seen.near, 0);
                draws.may_join = false;
            } else {
                draws.add_blocks(segment, mesh, blocks, self.view.scene.cheap_instances);
            }
        }
    }
}
