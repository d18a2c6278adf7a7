//! The ground: patches of a quadtree, each drawn from its page.

mod atlas;
mod channel;
mod history;
mod pages;
mod quadtree;
mod relief_page;
mod sheet;

use std::cmp::Reverse;

pub(super) use self::atlas::imprint_layer;
use self::pages::{Page, Pages};
pub(super) use self::quadtree::cover;
use super::{
    Frame, Gpu,
    cascades::Cascade,
    lens::{Bounds, Frustum, Lens},
    meshes::Meshes,
    pipelines::Subject,
    revisions::Revisions,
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
    meshes: Meshes,
    instances: wgpu::Buffer,
    /// One for each instance: by how it is drawn, and then nearest first.
    patches: Vec<(Style, Bounds)>,
    subject: Subject,
}

/// How a patch is drawn. Most need only a part of the ground's shader.
#[derive(Clone, Copy, PartialEq)]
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

    fn variant_for(&self, bounds: &Bounds, page: &Page, is_lagoon: bool) -> Variant {
        let settled = page.history.is_settled;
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
            // Ripples hide the edge of a shadow on water.
            taps: if variant.taps == 2 && is_lagoon { 1 } else { variant.taps },
            fine_detail: variant.fine_detail && is_near,
            plots: variant.fields && settled && is_near,
            rural: variant.fields && (variant.terrain || !page.history.is_urban),
            ..variant
        }
    }
}

impl Ground {
    pub fn new(gpu: &Gpu) -> Self {
        let instances = gpu.buffer("patches", atlas::most_pages(gpu) * size_of::<Patch>(), wgpu::BufferUsages::VERTEX);
        Self {
            pages: Pages::new(gpu),
            meshes: Meshes::ground(gpu, &MESHES),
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
        revisions: Revisions,
        in_a_hurry: bool,
    ) -> bool {
        let (plan, lens) = (&frame.city().plan, around.lens);
        self.subject = if frame.look.ground == scenery::Ground::Lagoon { Subject::Lagoon } else { Subject::DryGround };
        let cover = cover(plan, lens, views, atlas::most_pages(gpu));
        let nodes: Vec<_> = cover.iter().map(|(node, bounds)| (*node, around.is_imprinted(bounds))).collect();
        let is_current = self.pages.update(gpu, frame, &nodes, revisions, in_a_hurry);

        let are_specialised = gpu.pipelines().are_specialised;
        let patch = |(node, bounds): (quadtree::Node, Bounds)| {
            let (page, lots) = (self.pages.page(node), node.lots(plan.grid));
            let mesh = Reverse(if page.is_level { 0 } else { 1 + usize::from(node.level == 0) });
            let variant = if are_specialised {
                around.variant_for(&bounds, page, self.subject == Subject::Lagoon)
            } else {
                around.variant
            };
            let patch = Patch {
                corner: [bounds.low.x as f32, bounds.low.z as f32],
                pattern_corner: pattern_corner(plan.grid, (lots.x, lots.y)),
                first_texel: self.pages.first_texel(page).map(|texel| texel as f32),
                lots_per_texel: (1u64 << node.level) as f32,
            };
            ((Style { mesh, variant }, bounds), patch)
        };
        let mut patches: Vec<_> = cover.into_iter().map(patch).collect();
        patches.sort_by_cached_key(|((style, bounds), _)| {
            (style.mesh, style.variant.features(), lens.distance_to(bounds) as u64)
        });
        let instances: Vec<Patch>;
        (self.patches, instances) = patches.into_iter().unzip();
        gpu.write(&self.instances, 0, bytemuck::cast_slice(&instances));
        is_current
    }

    #[cfg(test)]
    pub fn patch_count(&self) -> usize {
        self.patches.len()
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, gpu: &Gpu, variant: Variant, view: &Frustum) {
        // Level ground casts no shadow, and has no reflection.
        let is_drawn = |(style, bounds): &(Style, Bounds)| {
            (variant.viewer == Viewer::Eye || style.mesh.0 > 0) && view.touches(bounds)
        };
        let patches: Vec<_> = self.patches.iter().map(|patch| is_drawn(patch).then_some(patch.0)).collect();
        let (mut first, mut last_variant) = (0, None);
        self.meshes.bind(pass);
        pass.set_vertex_buffer(1, self.instances.slice(..));
        for run in patches.chunk_by(|a, b| a == b) {
            let instances = first..first + run.len() as u32;
            first = instances.end;
            if let Some(style) = run[0] {
                let own = Variant { matte: variant.matte, ..style.variant };
                let variant = if variant.viewer == Viewer::Eye { own } else { variant };
                if last_variant.replace(variant) != Some(variant) {
                    pass.set_pipeline(&gpu.pipelines().scene(self.subject, variant));
                }
                self.meshes.draw(pass, style.mesh.0, instances);
                gpu.tally.add_draws(1);
            }
        }
    }
}
