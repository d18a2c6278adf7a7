//! The ground: patches of a quadtree, each drawn from its page.

use std::{cmp::Reverse, ops::Range};

use crate::{
    life::Grid,
    prepare::{Aabb, Frustum, Patch, Viewer},
    render::{
        gpu::Gpu,
        layer::{Layer, LayerView, Phase, SceneResources},
        meshes::{MeshVertex, Meshes},
        owned::Buffer,
        pipelines::{Blend, Program},
        prepared::PreparedFrame,
        shaders::wgsl_twin,
        variant::Variant,
    },
    scenery::Ground,
};

wgsl_twin! {
    /// `shaders/patches.wgsl` explains the fields.
    pub(in crate::render) struct PatchInstance {
        corner: [f32; 2],
        pattern_corner: [f32; 2],
        first_texel: [f32; 2],
        lots_per_texel: f32,
    }
}

impl PatchInstance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![3 => Float32x2, 4 => Float32x2, 5 => Float32x2, 6 => Float32],
    };
}

/// Patterns on the ground start over after this many lots, which keeps them precise in single floats. Streets
/// and grid lines repeat within it, and any bounded grid fits.
const PATTERN_PERIOD: i64 = 24 * PATTERN_STEP;

/// Patterns wrap only at the edges of squares of this many lots, which no patch that shows a pattern lies across.
const PATTERN_STEP: i64 = 2048;

/// A patch's corner in pattern coordinates. It depends on the place alone, so nothing changes as the camera moves.
fn pattern_corner(grid: Grid, (x, y): (i64, i64)) -> [f32; 2] {
    let (left, top) = grid.origin();
    [(x, left), (y, top)].map(|(place, origin)| {
        let square = origin + (place - origin).div_euclid(PATTERN_STEP) * PATTERN_STEP;
        (place - (square + PATTERN_PERIOD / 2).div_euclid(PATTERN_PERIOD) * PATTERN_PERIOD) as f32
    })
}

/// Fine detail has faded out where a pixel covers this many lots.
const FINE_FOOTPRINT: f64 = 0.5;

/// Quads to a side, for level ground, distant relief and near relief.
const MESHES: [u16; 3] = [1, 16, 32];

/// Drawing this many unseen patches costs a GPU less than one more draw call to skip them.
const CHEAP_PATCHES: u32 = 16;

const DRY_GROUND: Program = Program {
    vertex: "ground_vertex",
    fragment: "dry_ground_fragment",
    caster: Some("ground_caster"),
    buffers: &[Some(MeshVertex::LAYOUT), Some(PatchInstance::LAYOUT)],
    culls_back_faces: false,
    blend: Blend::Opaque,
};
const LAGOON: Program = Program { fragment: "lagoon_fragment", ..DRY_GROUND };

pub(super) struct GroundLayer {
    meshes: Meshes,
    instances: Buffer,
    /// One for each instance, sorted by style and then nearest first.
    patches: Vec<(PatchStyle, Aabb)>,
}

/// How a patch is drawn.
#[derive(Clone, Copy, PartialEq)]
struct PatchStyle {
    mesh: Reverse<usize>,
    variant: Variant,
}

/// Most patches need only a part of the ground's shader.
fn specialised(frame: &PreparedFrame, patch: &Patch) -> Variant {
    let (PreparedFrame { lens, variant, cascades, shaded, .. }, bounds) = (frame, &patch.bounds);
    let distance = lens.distance_to(bounds);
    let foreshortening = if variant.terrain { 1.0 } else { (0.8 * distance / lens.eye.y).max(1.0) };
    let is_near = distance / lens.focal_length * foreshortening < FINE_FOOTPRINT;
    let is_mapped = cascades.iter().any(|cascade| Frustum::new(cascade.clip_from_scene).touches(bounds));
    let is_shaded = is_mapped && (variant.terrain || shaded.is_some_and(|shaded| shaded.overlaps(bounds)));
    Variant {
        settled: patch.is_settled,
        imprinted: patch.is_settled && patch.is_imprinted,
        cascades: if is_shaded { variant.cascades } else { 0 },
        fine_detail: variant.fine_detail && is_near,
        plots: variant.fields && patch.is_settled && is_near,
        rural: variant.fields && (variant.terrain || !patch.is_urban) || patch.has_shore,
        // Ripples hide the edge of a shadow on water.
        taps: if variant.taps == 2 && frame.source.look.ground == Ground::Lagoon { 1 } else { variant.taps },
        ..*variant
    }
}

impl GroundLayer {
    pub fn new(gpu: &Gpu, scene: &SceneResources) -> Self {
        let bytes = scene.cache.most_patches() * size_of::<PatchInstance>();
        let instances = gpu.buffer("patches", bytes, wgpu::BufferUsages::VERTEX);
        Self { meshes: Meshes::ground(gpu, &MESHES), instances, patches: Vec::new() }
    }
}

impl Layer for GroundLayer {
    fn programs(&self) -> &'static [&'static Program] {
        &[&LAGOON, &DRY_GROUND]
    }

    fn commit(&mut self, gpu: &Gpu, frame: &PreparedFrame, scene: &SceneResources) {
        let styled = |patch: &Patch| {
            let mesh = Reverse(if patch.is_level { 0 } else { 1 + usize::from(patch.level == 0) });
            let variant = if gpu.pipelines().are_specialised { specialised(frame, patch) } else { frame.variant };
            let instance = PatchInstance {
                corner: [patch.bounds.low.x as f32, patch.bounds.low.z as f32],
                pattern_corner: pattern_corner(frame.source.city().plan.grid, (patch.lots.x, patch.lots.y)),
                first_texel: patch.first_texel.map(|texel| texel as f32),
                lots_per_texel: (1u64 << patch.level) as f32,
            };
            ((PatchStyle { mesh, variant }, patch.bounds), instance)
        };
        let mut patches: Vec<_> = scene.cache.patches().iter().map(styled).collect();
        patches.sort_by_cached_key(|((style, bounds), _)| {
            (style.mesh, style.variant.features(), frame.lens.distance_to(bounds) as u64)
        });
        let instances: Vec<PatchInstance>;
        (self.patches, instances) = patches.into_iter().unzip();
        gpu.write(&self.instances, bytemuck::cast_slice(&instances));
    }

    fn draw(&self, pass: &mut wgpu::RenderPass, view: &LayerView, phase: Phase) {
        if phase != Phase::Opaque {
            return;
        }
        let LayerView { gpu, frame, variant, .. } = *view;
        let program = if frame.source.look.ground == Ground::Lagoon { &LAGOON } else { &DRY_GROUND };
        // Level ground casts no shadow, and has no reflection.
        let is_drawn = |(style, bounds): &(PatchStyle, Aabb)| {
            (variant.viewer == Viewer::Eye || style.mesh.0 > 0) && view.frustum.touches(bounds)
        };
        let most_gap = if gpu.pipelines().are_specialised { 0 } else { CHEAP_PATCHES };
        let mut draws: Vec<(PatchStyle, Range<u32>)> = Vec::new();
        for (index, (style, _)) in (0..).zip(&self.patches).filter(|(_, patch)| is_drawn(patch)) {
            match draws.last_mut() {
                Some((last, instances)) if last == style && index - instances.end <= most_gap => {
                    instances.end = index + 1
                }
                _ => draws.push((*style, index..index + 1)),
            }
        }
        self.meshes.bind(pass);
        pass.set_vertex_buffer(1, self.instances.slice(..));
        gpu.counters().add_draws(draws.len() as u64);
        let mut last_variant = None;
        for (style, instances) in draws {
            let own = Variant { matte: variant.matte, ..style.variant };
            let variant = if variant.viewer == Viewer::Eye { own } else { variant };
            if last_variant.replace(variant) != Some(variant) {
                pass.set_pipeline(&gpu.pipelines().scene(program, variant));
            }
            self.meshes.draw(pass, style.mesh.0, instances);
        }
    }
}
