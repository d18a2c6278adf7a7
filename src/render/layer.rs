//! What a drawn thing must be able to do, and what it is given to do that with.

use super::{
    atlas::Atlas, batches::Batches, gpu::Gpu, meshes::Meshes, pipelines::Program, prepared::PreparedFrame,
    variant::Variant,
};
use crate::prepare::{AtlasLayout, Frustum, Region, Runner, SceneCache};

/// Drawing this many unseen instances costs a GPU less than one more draw call to skip them.
const CHEAP_INSTANCES: u32 = 1000;

/// The side, in tiles, of a group whose chunks are drawn together.
const GROUP_TILES: i32 = 8;

/// The parts of a view, in the order of drawing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// Writes depth, casts shadows and is reflected.
    Opaque,
    /// Fills the pixels that nothing opaque covers.
    Background,
    /// Alpha-blended over the rest.
    Translucent,
}

/// One kind of drawn thing.
pub(super) trait Layer: Send + Sync {
    /// All that it draws with, so that a GPU can build the pipelines before the first frame.
    fn programs(&self) -> &'static [&'static Program];

    /// Uploads whatever it needs for the region that is about to be drawn.
    fn commit(&mut self, _gpu: &Gpu, _frame: &PreparedFrame, _scene: &SceneResources) {}

    /// Called for each phase of each view. The bind groups that [`Program`] lists are set.
    fn draw(&self, pass: &mut wgpu::RenderPass, view: &LayerView, phase: Phase);
}

/// What layers share: what is in sight, and its copy on the adapter.
pub(super) struct SceneResources {
    pub cache: SceneCache,
    pub batches: Batches,
    pub solid_meshes: Meshes,
    pub atlas: Atlas,
    /// Skipping fewer instances than this is not worth another draw call.
    pub cheap_instances: u32,
}

impl SceneResources {
    pub fn new(gpu: &Gpu, runner: Runner) -> Self {
        // In software a draw costs little, and a vertex or a hidden pixel much. So each tile is drawn alone, nearest first.
        let (cheap_instances, group_tiles) =
            if gpu.pipelines().are_specialised { (0, 1) } else { (CHEAP_INSTANCES, GROUP_TILES) };
        Self {
            cache: SceneCache::new(runner, cheap_instances, gpu.max_texture_side()),
            batches: Batches::new(group_tiles),
            solid_meshes: Meshes::solids(gpu),
            atlas: Atlas::new(gpu, AtlasLayout::EMPTY),
            cheap_instances,
        }
    }
}

/// The scene as the eye, the water or the sun sees it.
#[derive(Clone, Copy)]
pub(super) struct LayerView<'a> {
    pub gpu: &'a Gpu,
    pub frame: &'a PreparedFrame,
    pub scene: &'a SceneResources,
    pub region: Region,
    pub variant: Variant,
    pub frustum: Frustum,
    /// Anything wholly inside this volume may be culled.
    pub hidden: Option<Frustum>,
}
