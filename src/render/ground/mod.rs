//! The ground: patches of a quadtree, each drawn from its page.

mod history_page;
mod pages;
mod quadtree;
mod relief_page;

use std::cmp::Reverse;

use self::pages::{PAGE_COUNT, Page, Pages};
use super::{
    Frame, Gpu,
    cascades::Cascade,
    lens::{Bounds, Frustum, Lens},
    meshes::Mesh,
    pipelines::{Pipelines, Subject},
    shaders::wgsl_twin,
    solids::{ISLAND_SHARE_OF_REACH, Reach},
    variant::{Variant, Viewer},
};
use crate::{
    life::Grid,
    scenery::{self, Rank},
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
        attributes: &wgpu::vertex_attr_array![4 => Float32x2, 5 => Float32x2, 6 => Float32x2, 7 => Float32],
    };
}

/// Patterns on the ground start over after this many lots, which keeps them precise in single floats. Streets
/// and grid lines repeat within it, and any bounded grid fits.
const PATTERN_PERIOD: i64 = 24 * PATTERN_STEP;

/// They start over only at the edges of squares this large, which no patch that shows a pattern lies across.
const PATTERN_STEP: i64 = 2048;

/// A patch's corner as patterns count it. That depends on the place alone, so nothing changes as the camera moves.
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

pub(super) struct Ground {
    pub pages: Pages,
    meshes: [Mesh; 3],
    instances: wgpu::Buffer,
    /// One for each instance: by how it is drawn, and then nearest first.
    patches: Vec<(Style, Bounds)>,
    subject: Subject,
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
    pub reach: Reach,
    pub cascades: &'a [Cascade],
    /// Where buildings and trees can cast shadows.
    pub shaded: Option<Bounds>,
}

impl Surroundings<'_> {
    /// Whether any of it is as far off as `shaders/imprint.wgsl` starts to paint.
    fn is_imprinted(&self, bounds: &Bounds) -> bool {
        self.lens.distance_across(bounds) > self.reach.of(Rank::Mass) * ISLAND_SHARE_OF_REACH * 0.7
    }

    fn variant_for(&self, bounds: &Bounds, page: &Page) -> Variant {
        let settled = page.is_settled();
        let Self { lens, variant, .. } = *self;
        let distance = lens.distance_to(bounds);
        let foreshortening = if variant.terrain { 1.0 } else { (0.8 * distance / lens.eye.y).max(1.0) };
        let is_near = distance / lens.focal_length * foreshortening < FINE_FOOTPRINT;
        let is_mapped = self.cascades.iter().any(|cascade| Frustum::new(cascade.clip_from_scene).touches(bounds));
        let is_shaded = is_mapped && (variant.terrain || self.shaded.is_some_and(|shaded| shaded.overlaps(bounds)));
        Variant {
            settled,
            imprinted: settled && self.is_imprinted(bounds),
            cascades: if is_shaded { variant.cascades } else { 0 },
            fine_detail: variant.fine_detail && is_near,
            plots: variant.fields && settled && is_near,
            rural: variant.fields && (variant.terrain || !page.is_urban),
            ..variant
        }
    }
}

impl Ground {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let instances = gpu.buffer("patches", PAGE_COUNT * size_of::<Patch>(), wgpu::BufferUsages::VERTEX);
        Self {
            pages: Pages::new(gpu, layout),
            meshes: MESHES.map(|quads| Mesh::ground(gpu, quads)),
            instances,
            patches: Vec::new(),
            subject: Subject::DryGround,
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
        let (plan, lens) = (&frame.city().plan, around.lens);
        self.subject = if frame.look.ground == scenery::Ground::Lagoon { Subject::Lagoon } else { Subject::DryGround };
        let mut cover = quadtree::cover(plan, lens, views, PAGE_COUNT);
        let nodes: Vec<_> = cover.iter().map(|(node, bounds)| (*node, around.is_imprinted(bounds))).collect();
        let is_current = self.pages.update(gpu, frame, &nodes, revision, in_a_hurry);

        let style = |node: &quadtree::Node, bounds: &Bounds| {
            let page = self.pages.page(*node);
            let mesh = if page.is_level { 0 } else { 1 + usize::from(node.level == 0) };
            Style { mesh: Reverse(mesh), variant: around.variant_for(bounds, page) }
        };
        cover.sort_by_cached_key(|(node, bounds)| (style(node, bounds), lens.distance_to(bounds) as u64));
        let instance = |(node, bounds): &(quadtree::Node, Bounds)| {
            let lots = node.lots(plan.grid);
            Patch {
                corner: [bounds.low.x as f32, bounds.low.z as f32],
                pattern_corner: pattern_corner(plan.grid, (lots.x, lots.y)),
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
        // Level ground casts no shadow, and has no reflection.
        let is_drawn = |(style, bounds): &(Style, Bounds)| {
            view.touches(bounds) && (variant.viewer == Viewer::Eye || style.mesh.0 > 0)
        };
        let mut first = 0;
        for run in self.patches.chunk_by(|a, b| a.0 == b.0 && is_drawn(a) == is_drawn(b)) {
            if is_drawn(&run[0]) {
                let (style, _) = run[0];
                let mesh = &self.meshes[style.mesh.0];
                let variant = if variant.viewer == Viewer::Eye { style.variant } else { variant };
                pass.set_pipeline(&pipelines.scene(self.subject, variant));
                mesh.bind(pass);
                mesh.draw(pass, self.instances.slice((first * size_of::<Patch>()) as u64..), run.len() as u32);
            }
            first += run.len();
        }
    }
}
