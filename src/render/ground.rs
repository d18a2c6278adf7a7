//! The pass for the ground: patches of a quadtree, each drawn from its page.

use std::cmp::Reverse;

use super::{
    Frame, Gpu,
    lens::{Bounds, Frustum, Lens},
    pages::{PAGE_COUNT, Page, Pages},
    pipelines::{Pipelines, Subject, Variant},
    quadtree,
    shaders::wgsl_twin,
    shadows::Cascade,
    shapes::Shape,
};

wgsl_twin! {
    /// `shaders/patches.wgsl` explains the fields.
    pub(super) struct Patch {
        corner: [f32; 2],
        pattern_corner: [f32; 2],
        first_texel: [f32; 2],
        lots_per_texel: f32,
    }
}

impl Patch {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![2 => Float32x2, 3 => Float32x2, 4 => Float32x2, 5 => Float32],
    };
}

/// Patterns on the ground count from a multiple of this near the camera, which keeps them precise
/// in single floats. Streets and grid lines repeat within it.
const PATTERN_PERIOD: f64 = 24.0 * 512.0;

/// Fine detail has faded out where a pixel covers this many lots.
const FINE_FOOTPRINT: f64 = 0.5;

/// Quads to a side, for level ground, distant relief and near relief.
const MESHES: [u16; 3] = [1, 16, 32];

pub(super) struct Ground {
    pub pages: Pages,
    meshes: [Shape; 3],
    instances: wgpu::Buffer,
    /// One for each instance: by how it is drawn, and then nearest first.
    patches: Vec<(Style, Bounds)>,
}

/// How a patch is drawn. Most need only a part of the ground's shader.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Style {
    mesh: Reverse<usize>,
    variant: Variant,
}

/// What else in the frame bears on the ground.
pub(super) struct Surroundings<'a> {
    pub lens: &'a Lens,
    pub variant: Variant,
    /// Where boxes start to give way to their imprint.
    pub imprint_from: f64,
    pub cascades: &'a [Cascade],
    /// Where buildings and trees can cast shadows.
    pub shaded: Option<Bounds>,
}

impl Surroundings<'_> {
    fn variant_for(&self, bounds: &Bounds, page: &Page) -> Variant {
        let settled = page.is_settled();
        let Self { lens, variant, .. } = *self;
        let distance = lens.distance_to(bounds);
        let foreshortening = if variant.terrain { 1.0 } else { (0.8 * distance / lens.eye.y).max(1.0) };
        let is_near = distance / lens.focal_length * foreshortening < FINE_FOOTPRINT;
        let is_mapped = self.cascades.iter().any(|cascade| Frustum::new(cascade.clip_from_scene).touches(bounds));
        let is_shaded = is_mapped && (variant.terrain || self.shaded.is_some_and(|shaded| shaded.overlaps(bounds)));
        // Past the shadow map, the imprint darkens the ground instead.
        let lacks_shadows = variant.shadows && !self.cascades.iter().any(|cascade| cascade.covers(bounds));
        Variant {
            settled,
            imprinted: settled && (lacks_shadows || lens.distance_across(bounds) > self.imprint_from),
            shadow_taps: if is_shaded { variant.shadow_taps } else { 0 },
            fine_detail: variant.fine_detail && is_near,
            plots: settled && is_near,
            rural: variant.terrain || !page.is_urban,
            ..variant
        }
    }
}

impl Ground {
    pub fn new(gpu: &Gpu) -> Self {
        let instances = gpu.buffer("patches", PAGE_COUNT * size_of::<Patch>(), wgpu::BufferUsages::VERTEX);
        Self {
            pages: Pages::new(gpu),
            meshes: MESHES.map(|quads| Shape::ground(gpu, quads)),
            instances,
            patches: Vec::new(),
        }
    }

    /// Covers the ground that `views` touch. Returns whether it is all up to date.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        frame: &Frame,
        around: &Surroundings,
        views: &[Frustum],
        revision: u64,
        in_a_hurry: bool,
    ) -> bool {
        let (plan, lens) = (&frame.city.plan, around.lens);
        let mut cover = quadtree::cover(plan, lens, views, PAGE_COUNT);
        let nodes: Vec<_> = cover.iter().map(|(node, _)| *node).collect();
        let is_current = self.pages.update(gpu, frame, &nodes, revision, in_a_hurry);

        let style = |node: &quadtree::Node, bounds: &Bounds| {
            let page = self.pages.page(*node);
            let mesh = if page.is_level { 0 } else { 1 + usize::from(node.level == 0) };
            Style { mesh: Reverse(mesh), variant: around.variant_for(bounds, page) }
        };
        cover.sort_by_cached_key(|(node, bounds)| (style(node, bounds), lens.distance_to(bounds) as u64));
        let pattern_origin = (lens.camera.target / PATTERN_PERIOD).round() * PATTERN_PERIOD;
        let instance = |(node, bounds): &(quadtree::Node, Bounds)| {
            let lots = node.lots(plan.grid);
            Patch {
                corner: [bounds.low.x as f32, bounds.low.z as f32],
                pattern_corner: [(lots.x as f64 - pattern_origin.x) as f32, (lots.y as f64 - pattern_origin.z) as f32],
                first_texel: self.pages.page(*node).first_texel().map(|texel| texel as f32),
                lots_per_texel: (1u64 << node.level) as f32,
            }
        };
        gpu.queue.write_buffer(
            &self.instances,
            0,
            bytemuck::cast_slice(&cover.iter().map(instance).collect::<Vec<_>>()),
        );
        self.patches = cover.iter().map(|(node, bounds)| (style(node, bounds), *bounds)).collect();
        is_current
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, pipelines: &Pipelines, variant: Variant, view: &Frustum) {
        // Level ground casts no shadow.
        let is_drawn =
            |(style, bounds): &(Style, Bounds)| view.touches(bounds) && !(variant.is_shadow_pass && style.mesh.0 == 0);
        let mut first = 0;
        for run in self.patches.chunk_by(|a, b| a.0 == b.0 && is_drawn(a) == is_drawn(b)) {
            if is_drawn(&run[0]) {
                let (style, _) = run[0];
                let mesh = &self.meshes[style.mesh.0];
                pass.set_pipeline(
                    &pipelines.get(Subject::Ground, if variant.is_shadow_pass { variant } else { style.variant }),
                );
                mesh.bind(pass);
                mesh.draw(pass, self.instances.slice((first * size_of::<Patch>()) as u64..), run.len() as u32);
            }
            first += run.len();
        }
    }
}
