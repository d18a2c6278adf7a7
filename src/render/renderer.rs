//! Commits a frame's scenery and ground, and runs the passes over any region of it.

use super::{
    cascades::Cascade,
    gpu::Gpu,
    layer::{Layer, SceneResources},
    layers::list::all_layers,
    passes::context::{PassContext, PassResources},
    passes::order::{REGION_PASSES, SHARED_PASSES},
    passes::scene::SCENE,
    prepared::PreparedFrame,
    timer::PassTimer,
};
use crate::prepare::{Frame, Frustum, Region, Runner};

/// What one submission draws.
#[derive(Clone, Copy)]
pub(super) enum Portion {
    Whole,
    /// What all the tiles of a large picture share, and then one of them.
    Shared,
    Tile(Region),
}

/// The frusta that need ground: the region's and the cascades'. Level ground is neither reflected nor casts a shadow.
fn ground_views(frame: &PreparedFrame, region: Option<Region>, cascades: &[Cascade]) -> Vec<Frustum> {
    let PreparedFrame { lens, variant, .. } = frame;
    let seen = region.into_iter().flat_map(|region| lens.views(region, variant.reflections && variant.terrain));
    let lit = cascades.iter().filter(|_| variant.terrain).map(|cascade| Frustum::new(cascade.clip_from_scene));
    seen.chain(lit).collect()
}

pub(super) struct SceneRenderer {
    pub gpu: Gpu,
    pub scene: SceneResources,
    pub layers: Vec<Box<dyn Layer>>,
    pub resources: PassResources,
    pub timer: Option<PassTimer>,
}

impl SceneRenderer {
    pub fn new(gpu: &Gpu, runner: Runner) -> Self {
        let scene = SceneResources::new(gpu, runner);
        let layers = all_layers(gpu, &scene);
        Self { gpu: gpu.clone(), scene, layers, resources: PassResources::new(gpu), timer: None }
    }

    /// Gets the solids onto the adapter.
    pub fn prepare(&mut self, frame: &Frame, size: [u32; 2]) -> PreparedFrame {
        let SceneResources { cache, batches, .. } = &mut self.scene;
        let prepared = PreparedFrame::new(frame, size, cache, self.gpu.max_texture_side());
        batches.commit(&self.gpu, cache.solids());
        prepared
    }

    /// Draws a portion into `output`, and submits it with whatever `more` adds. Returns whether the ground was all up
    /// to date, which it is unless `in_a_hurry`.
    pub fn draw(
        &mut self,
        frame: &PreparedFrame,
        portion: Portion,
        in_a_hurry: bool,
        output: &wgpu::TextureView,
        more: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> bool {
        let is_current = self.commit(frame, portion, in_a_hurry);
        let (passes, region) = match portion {
            Portion::Whole => ([SHARED_PASSES, REGION_PASSES], frame.lens.whole()),
            Portion::Shared => ([SHARED_PASSES, &[]], frame.lens.whole()),
            Portion::Tile(region) => ([&[], REGION_PASSES], region),
        };
        let Self { gpu, scene, layers, resources, timer } = self;
        gpu.submit(|encoder| {
            let mut context = PassContext {
                gpu,
                encoder,
                resources,
                scene,
                layers,
                frame,
                region,
                timer: timer.as_mut(),
                colour: SCENE,
                output,
            };
            passes.into_iter().flatten().for_each(|pass| pass(&mut context));
            more(encoder);
        });
        resources.end_submission();
        is_current
    }

    /// Only the ground that a portion needs is covered, so that each tile of a poster has the whole atlas to itself.
    fn commit(&mut self, frame: &PreparedFrame, portion: Portion, in_a_hurry: bool) -> bool {
        let (Self { gpu, scene, layers, .. }, lens) = (self, &frame.lens);
        let views = match portion {
            Portion::Whole => ground_views(frame, Some(lens.whole()), &frame.cascades),
            Portion::Shared => ground_views(frame, None, &frame.cascades),
            Portion::Tile(region) => ground_views(frame, Some(region), &[]),
        };
        let is_current =
            scene.cache.cover_ground(lens, &views, in_a_hurry, &mut |upload| scene.atlas.apply(gpu, upload));
        layers.iter_mut().for_each(|layer| layer.commit(gpu, frame, scene));
        is_current
    }

    /// Starts on what `upcoming` will need, just after `frame` has been drawn whole.
    pub fn look_ahead(&mut self, frame: &PreparedFrame, upcoming: &Frame) {
        let views = ground_views(frame, Some(frame.lens.whole()), &frame.cascades);
        self.scene.cache.look_ahead(upcoming, &frame.lens, &frame.sight, &views);
    }

    /// Does one short slice of the work for the upcoming frame. Returns whether there was any that no thread has taken.
    pub fn work_ahead(&mut self) -> bool {
        let SceneResources { cache, batches, .. } = &mut self.scene;
        if cache.run_job() {
            return true;
        }
        if let Some(chunks) = cache.take_upcoming_solids() {
            batches.stage(&chunks);
        }
        batches.send_staged(&self.gpu)
    }
}
