//! Gets a frame's scenery and ground ready, and runs the passes over any region of it.

use std::sync::Arc;

use super::{
    Frame, Gpu, Look,
    cascades::{Cascade, cascades},
    frame::Detail,
    globals::Globals,
    ground::{Ground, Surroundings},
    lens::{Frustum, Lens, Region, Sight},
    offscreen::IMAGE_FORMAT,
    passes::{PASSES, Resources, Stage},
    solids::{Solids, highest_roof},
    variant::Variant,
};
use crate::{scenery, settings::Quality, view::Daylight};

/// A frame whose buffers are ready, so that any region of it can be drawn.
pub(super) struct Shot {
    pub lens: Lens,
    pub globals: Globals,
    pub variant: Variant,
    pub detail: Detail,
    pub cascades: Vec<Cascade>,
    pub shadow_side: u32,
    pub occlusion: bool,
    pub focus: bool,
    /// Whether all the ground shows the frame's generation.
    is_current: bool,
}

pub(crate) struct Renderer {
    pub(super) gpu: Gpu,
    resources: Resources,
    solids: Solids,
    ground: Ground,
    last_frame: Option<Frame>,
    /// Counts the changes to what the ground is made from.
    ground_revision: u64,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            solids: Solids::new(gpu),
            ground: Ground::new(gpu, &gpu.pipelines().layouts.pages),
            resources: Resources::new(gpu),
            last_frame: None,
            ground_revision: 0,
        }
    }

    /// Draws at `size` and stretches that over `target`. On a huge grid the far ground may lag, so
    /// that the camera stays quick; returns whether it has caught up.
    pub fn draw(&mut self, frame: &Frame, size: [u32; 2], target: &wgpu::TextureView) -> bool {
        if self.last_frame.is_none() && !self.gpu.pipelines().are_specialised {
            self.build_pipelines(frame, target.texture().format());
        }
        let shot = self.prepare(frame, size, true);
        self.gpu.clone().submit(|encoder| self.record(encoder, &shot, shot.lens.whole(), true, target));
        shot.is_current
    }

    /// Builds all that the window and its screenshots will ever need, so that no later frame stalls.
    fn build_pipelines(&mut self, frame: &Frame, window_format: wgpu::TextureFormat) {
        self.gpu.pipelines().build_scenes();
        // A tiny picture of midnight goes through every pass.
        let look = Look { quality: Quality::Medium, occlusion: true, ..frame.look.clone() };
        let shot = self.prepare(&Frame { hour: 0.0, look, ..frame.clone() }, [1, 1], true);
        for format in [window_format, IMAGE_FORMAT] {
            let target = self.gpu.texture("first pixel", [1; 3], 1, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
            let target = target.create_view(&Default::default());
            self.gpu.clone().submit(|encoder| self.record(encoder, &shot, shot.lens.whole(), true, &target));
        }
    }

    pub(super) fn prepare(&mut self, frame: &Frame, size: [u32; 2], in_a_hurry: bool) -> Shot {
        self.note_changes(frame);
        let (look, detail, land) = (&frame.look, frame.look.detail(), &frame.city().plan.land);
        let (lens, light) = (Lens::new(frame.camera, size, frame.sea_level()), Daylight::at(frame.hour));
        let (shadow_side, toward_light) =
            (detail.shadow_side.min(self.gpu.max_texture_side()), light.key_direction.as_dvec3());
        let mut cascades = cascades(&lens, detail, shadow_side, toward_light, land.top(), highest_roof(frame.city()));
        cascades.retain(|_| look.shadows);
        let reflections = look.reflections && (look.ground == scenery::Ground::Lagoon || !land.is_flat());

        let views = std::iter::once(lens.clip_from_scene(lens.whole()))
            .chain(reflections.then(|| lens.clip_from_mirrored(lens.whole())));
        let sight = Sight {
            views: views.map(Frustum::new).collect(),
            toward_light: (!cascades.is_empty()).then_some(toward_light),
        };
        self.solids.update(&self.gpu, frame, &lens, &sight);
        let shaded = self.solids.bounds().map(|bounds| bounds.with_shadow(toward_light));
        cascades.retain(|_| shaded.is_some() || !land.is_flat());

        let variant = Variant {
            samples: detail.samples,
            cascades: cascades.len() as u32,
            taps: detail.shadow_taps,
            fine_detail: detail.is_fine,
            fields: look.ground == scenery::Ground::Fields,
            grid_lines: look.grid_lines,
            terrain: !land.is_flat(),
            lamps: light.lamps > 0.0,
            reflections,
            traffic: look.traffic,
            // A patch of ground that is specialised leaves out whichever of these it can.
            settled: true,
            imprinted: true,
            rural: look.ground == scenery::Ground::Fields,
            plots: true,
            ..Variant::default()
        };
        let around = Surroundings { lens: &lens, variant, reach: self.solids.reach, cascades: &cascades, shaded };
        // Level ground is neither mirrored nor casts a shadow.
        let mut ground_views = sight.views;
        ground_views.extend(cascades.iter().map(|cascade| Frustum::new(cascade.clip_from_scene)));
        ground_views.truncate(if land.is_flat() { 1 } else { usize::MAX });
        let is_current = self.ground.update(&self.gpu, frame, &around, &ground_views, self.ground_revision, in_a_hurry);

        let globals = Globals::new(frame, &lens, &light, self.solids.reach, &cascades);
        let (occlusion, focus) = (look.occlusion && detail.is_fine, look.focus && detail.is_fine);
        Shot { lens, globals, variant, detail, cascades, shadow_side, occlusion, focus, is_current }
    }

    fn note_changes(&mut self, frame: &Frame) {
        let is_same_city = |last: &Frame| Arc::ptr_eq(&last.city().plan, &frame.city().plan);
        let last = self.last_frame.replace(frame.clone()).filter(is_same_city);
        if last.is_none() {
            self.ground.pages.forget();
        }
        let last = last.filter(|last| last.look == frame.look);
        if last.as_ref().is_none_or(|last| last.steady_blinkers != frame.steady_blinkers) {
            self.solids.forget();
        }
        let is_same =
            |last: Frame| last.buildings.has_same_ends(&frame.buildings) && last.land.has_same_ends(&frame.land);
        self.ground_revision += u64::from(!last.is_some_and(is_same));
    }

    /// Submit `encoder` before recording another region.
    pub(super) fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        region: Region,
        is_first_region: bool,
        output: &wgpu::TextureView,
    ) {
        let Self { gpu, resources, solids, ground, .. } = self;
        let mut stage = Stage {
            gpu,
            encoder,
            resources,
            solids,
            ground,
            shot,
            region,
            is_first_region,
            output,
            drawn: Vec::new(),
            view_count: 0,
        };
        PASSES.iter().for_each(|pass| pass(&mut stage));
    }
}
