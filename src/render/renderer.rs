//! Calls the passes in order.

use std::sync::Arc;

use super::{
    Frame, Gpu,
    bloom::Bloom,
    buildings::Buildings,
    chunks,
    frame::Detail,
    globals::{Globals, GlobalsBinding},
    ground::{Ground, Surroundings},
    lens::{Frustum, Lens, Region},
    pipelines::{DEPTH_FORMAT, Pipelines, SCENE_FORMAT, Subject, Variant, cleared_depth},
    shadows::{self, Cascade, ShadowMaps},
};
use crate::{city::Snapshot, view::Daylight};

const BLOOM_STRENGTH: f32 = 0.9;

/// What a region is drawn into.
struct Targets {
    size: [u32; 2],
    samples: u32,
    scene: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Targets {
    fn new(gpu: &Gpu, size: [u32; 2], samples: u32) -> Self {
        use wgpu::TextureUsages as Usage;
        let target = |label, samples, format, usage| {
            gpu.texture(label, [size[0], size[1], 1], samples, format, usage | Usage::RENDER_ATTACHMENT)
                .create_view(&Default::default())
        };
        Self {
            size,
            samples,
            scene: target("scene", 1, SCENE_FORMAT, Usage::TEXTURE_BINDING | Usage::COPY_SRC),
            multisampled: (samples > 1).then(|| target("scene samples", samples, SCENE_FORMAT, Usage::empty())),
            depth: target("depth", samples, DEPTH_FORMAT, Usage::empty()),
        }
    }
}

/// A frame whose buffers and shadows are ready, so that any region of it can be drawn.
pub(super) struct Prepared {
    lens: Lens,
    globals: Globals,
    variant: Variant,
    shadows: wgpu::BindGroup,
    /// Whether all the ground shows the frame's generation.
    is_current: bool,
}

pub(crate) struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) bloom: Bloom,
    pipelines: Pipelines,
    globals: GlobalsBinding,
    buildings: Buildings,
    ground: Ground,
    shadow_layout: wgpu::BindGroupLayout,
    shadows: Option<(Detail, ShadowMaps)>,
    targets: Option<Targets>,
    last_frame: Option<Frame>,
    /// These count the changes to what the ground and the buildings are made from.
    ground_revision: u64,
    building_revision: u64,
}

impl Renderer {
    pub fn new(gpu: &Gpu, target_format: wgpu::TextureFormat) -> Self {
        let (globals, ground, shadow_layout) = (GlobalsBinding::new(gpu), Ground::new(gpu), ShadowMaps::layout(gpu));
        Self {
            gpu: gpu.clone(),
            bloom: Bloom::new(gpu, target_format),
            pipelines: Pipelines::new(gpu, [&globals.layout, &shadow_layout, &ground.pages.layout]),
            buildings: Buildings::new(gpu),
            globals,
            ground,
            shadow_layout,
            shadows: None,
            targets: None,
            last_frame: None,
            ground_revision: 0,
            building_revision: 0,
        }
    }

    /// Draws at `size` and stretches that over `target`. On a huge grid the far ground may lag, so
    /// that the camera stays quick; returns whether it has caught up.
    pub fn draw(&mut self, frame: &Frame, size: [u32; 2], target: &wgpu::TextureView) -> bool {
        let prepared = self.prepare(frame, size, true);
        let whole = prepared.lens.whole();
        let scene = self.draw_region(&prepared, whole);
        if self.bloom.glows() {
            self.bloom.gather(&self.gpu, &scene, whole);
            self.bloom.blur(&self.gpu);
        }
        self.bloom.finish(&self.gpu, &scene, whole, target);
        prepared.is_current
    }

    pub(super) fn prepare(&mut self, frame: &Frame, size: [u32; 2], in_a_hurry: bool) -> Prepared {
        self.note_changes(frame);
        let (look, detail, land) = (&frame.look, frame.look.detail(), &frame.city.plan.land);
        let (lens, light) = (Lens::new(frame.camera, size), Daylight::at(frame.hour));
        let maps = self.shadows.take().filter(|(made_for, _)| *made_for == detail);
        let (_, maps) = maps.unwrap_or_else(|| (detail, ShadowMaps::new(&self.gpu, &self.shadow_layout, detail)));
        let mut cascades = shadows::cascades(
            &lens,
            detail,
            maps.side(),
            light.key_direction.as_dvec3(),
            land.top(),
            chunks::highest_roof(frame),
        );
        cascades.retain(|_| look.shadows);

        let views = std::iter::once(lens.clip_from_scene(lens.whole()))
            .chain(cascades.iter().map(|cascade| cascade.clip_from_scene));
        let views: Vec<Frustum> = views.map(Frustum::new).collect();
        let (chunks, reach) = chunks::choose(frame, &lens, &views);
        self.buildings.update(&self.gpu, frame, chunks, self.building_revision);
        let shaded = self.buildings.bounds().map(|bounds| bounds.with_shadow(light.key_direction.as_dvec3()));
        cascades.retain(|_| shaded.is_some() || !land.is_flat());

        let variant = Variant {
            samples: detail.samples,
            shadows: look.shadows,
            shadow_taps: if cascades.is_empty() { 0 } else { detail.shadow_taps },
            fine_detail: detail.is_fine,
            facades: look.facades,
            ground_history: look.ground_history,
            grid_lines: look.grid_lines,
            terrain: !land.is_flat(),
            lamps: light.lamps > 0.0,
            ..Variant::default()
        };
        let around =
            Surroundings { lens: &lens, variant, imprint_from: reach.solid_boxes(), cascades: &cascades, shaded };
        let ground_views = if land.is_flat() { &views[..1] } else { &views };
        let is_current = self.ground.update(&self.gpu, frame, &around, ground_views, self.ground_revision, in_a_hurry);

        let globals = Globals::new(frame, &lens, &light, reach, &cascades);
        self.draw_shadows(&maps, &cascades, globals, variant.for_shadows());
        self.bloom.begin(
            &self.gpu,
            size,
            if detail.is_fine { light.lamps * BLOOM_STRENGTH } else { 0.0 },
            frame.brightness as f32,
        );
        let shadows = self.shadows.insert((detail, maps)).1.group.clone();
        Prepared { lens, globals, variant, shadows, is_current }
    }

    fn note_changes(&mut self, frame: &Frame) {
        let last = self.last_frame.replace(frame.clone()).filter(|last| Arc::ptr_eq(&last.city.plan, &frame.city.plan));
        if last.is_none() {
            self.buildings.forget();
            self.ground.pages.forget();
        }
        let cells = |city: &Snapshot| Arc::as_ptr(&city.cells);
        let motion = |frame: &Frame| (frame.previous.as_ref().map(|(city, _)| cells(city)), frame.steady_blinkers);
        let last = last.filter(|last| cells(&last.city) == cells(&frame.city) && last.look == frame.look);
        self.ground_revision += u64::from(last.is_none());
        self.building_revision += u64::from(last.is_none_or(|last| motion(&last) != motion(frame)));
    }

    fn draw_shadows(&self, maps: &ShadowMaps, cascades: &[Cascade], globals: Globals, variant: Variant) {
        for (index, cascade) in (0..).zip(cascades) {
            self.globals.write(&self.gpu, &globals.for_cascade(cascade));
            self.gpu.submit(|encoder| {
                self.draw_solids(&mut maps.begin(encoder, index), variant, &Frustum::new(cascade.clip_from_scene))
            });
        }
    }

    fn draw_solids(&self, pass: &mut wgpu::RenderPass, variant: Variant, view: &Frustum) {
        pass.set_bind_group(0, &self.globals.group, &[]);
        pass.set_bind_group(2, &self.ground.pages.group, &[]);
        self.buildings.draw(pass, &self.pipelines, variant, view);
        self.ground.draw(pass, &self.pipelines, variant, view);
    }

    /// Returns the scene, which holds the region until the next call.
    pub(super) fn draw_region(&mut self, prepared: &Prepared, region: Region) -> wgpu::TextureView {
        let Prepared { lens, variant, .. } = prepared;
        let targets =
            self.targets.take().filter(|targets| (targets.size, targets.samples) == (region.size, variant.samples));
        let targets = targets.unwrap_or_else(|| Targets::new(&self.gpu, region.size, variant.samples));
        let store = if targets.multisampled.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let colour = wgpu::RenderPassColorAttachment {
            view: targets.multisampled.as_ref().unwrap_or(&targets.scene),
            depth_slice: None,
            resolve_target: targets.multisampled.as_ref().map(|_| &targets.scene),
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store },
        };
        self.globals.write(&self.gpu, &prepared.globals.for_region(lens, region));
        self.gpu.submit(|encoder| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("scene"),
                color_attachments: &[Some(colour)],
                depth_stencil_attachment: cleared_depth(&targets.depth, wgpu::StoreOp::Discard),
                ..Default::default()
            });
            pass.set_bind_group(1, &prepared.shadows, &[]);
            self.draw_solids(&mut pass, *variant, &Frustum::new(lens.clip_from_scene(region)));
            pass.set_scissor_rect(0, 0, region.size[0], lens.sky_rows(region).max(1));
            pass.set_pipeline(&self.pipelines.get(Subject::Sky, *variant));
            pass.draw(0..3, 0..1);
            // GL resolves only what the scissor last let through.
            pass.set_scissor_rect(0, 0, region.size[0], region.size[1]);
        });
        self.targets.insert(targets).scene.clone()
    }
}
