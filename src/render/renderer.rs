//! Gets a frame's scenery and ground ready, and runs the passes over any region of it.

use std::sync::Arc;

use super::{
    Frame, Gpu, Look,
    cascades::{Cascade, cascades},
    frame::Detail,
    globals::Globals,
    ground::{Ground, Surroundings},
    lens::{Bounds, Frustum, Lens, Region, Sight},
    map::MapScreen,
    meters::PassTimer,
    offscreen::IMAGE_FORMAT,
    passes::{PASSES, Resources, SHARED_PASSES, Stage},
    revisions::Revisions,
    solids::{Solids, highest_roof},
    variant::Variant,
};
use crate::{scenery, settings::Quality, view::Daylight};

/// A frame whose solids are ready, so that any region of it can be drawn.
pub(super) struct Shot {
    pub lens: Lens,
    pub globals: Globals,
    pub variant: Variant,
    pub detail: Detail,
    pub cascades: Vec<Cascade>,
    pub shadow_side: u32,
    pub occlusion: bool,
    pub focus: bool,
    pub is_transparent: bool,
    /// Where buildings and trees can cast shadows.
    shaded: Option<Bounds>,
}

/// What one submission draws.
#[derive(Clone, Copy)]
pub(super) enum Portion {
    Whole,
    /// What all the tiles of a large picture share, and then one of them.
    Shared,
    Tile(Region),
}

pub(crate) struct Renderer {
    pub(super) gpu: Gpu,
    resources: Resources,
    solids: Solids,
    pub(super) ground: Ground,
    last_frame: Option<Frame>,
    revisions: Revisions,
    map: Option<MapScreen>,
    pub timer: Option<PassTimer>,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            solids: Solids::new(gpu),
            ground: Ground::new(gpu),
            resources: Resources::new(gpu),
            last_frame: None,
            revisions: Revisions::default(),
            map: None,
            timer: None,
        }
    }

    /// Draws at `size`, stretches that over `target`, and submits it with whatever `overlay` adds. On a huge grid the
    /// far ground may lag, so that the camera stays quick; returns whether it has caught up.
    pub fn draw(
        &mut self,
        frame: &Frame,
        size: [u32; 2],
        target: &wgpu::TextureView,
        overlay: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> bool {
        if frame.look.is_map {
            let map = self.map.get_or_insert_with(|| MapScreen::new(&self.gpu, target.texture().format()));
            map.draw(&self.gpu, frame, target, overlay);
            return true;
        }
        if self.last_frame.is_none() && !self.gpu.pipelines().are_specialised {
            self.build_pipelines(frame, target.texture().format());
        }
        let shot = self.prepare(frame, size);
        let is_current = self.cover_ground(frame, &shot, Portion::Whole, true);
        self.submit(&shot, Portion::Whole, target, overlay);
        is_current
    }

    /// Builds all that the window and its screenshots will ever need, so that no later frame stalls.
    fn build_pipelines(&mut self, frame: &Frame, window_format: wgpu::TextureFormat) {
        self.gpu.pipelines().build_scenes();
        let timer = self.timer.take();
        // A tiny picture of midnight goes through every pass.
        let look = Look { quality: Quality::Medium, occlusion: true, ..frame.look.clone() };
        let frame = Frame { hour: 0.0, look, ..frame.clone() };
        let shot = self.prepare(&frame, [1, 1]);
        self.cover_ground(&frame, &shot, Portion::Whole, true);
        for format in [window_format, IMAGE_FORMAT] {
            let target = self.gpu.texture("first pixel", [1; 3], 1, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
            self.submit(&shot, Portion::Whole, &target.create_view(&Default::default()), |_| {});
        }
        self.timer = timer;
    }

    pub(super) fn prepare(&mut self, frame: &Frame, size: [u32; 2]) -> Shot {
        self.note_changes(frame);
        let (look, detail, land) = (&frame.look, frame.look.detail(), &frame.city().plan.land);
        let (lens, light) = (Lens::new(frame.camera, size, frame.sea_level()), Daylight::at(frame.hour));
        let (shadow_side, toward_light) =
            (detail.shadow_side.min(self.gpu.max_texture_side()), light.key_direction.as_dvec3());
        let mut cascades = cascades(&lens, detail, shadow_side, toward_light, land.top(), highest_roof(frame.city()));
        cascades.retain(|_| look.shadows);
        let reflections = look.reflections && (look.ground == scenery::Ground::Lagoon || !land.is_flat());

        let sight = Sight {
            views: lens.views(lens.whole(), reflections),
            toward_light: (!cascades.is_empty()).then_some(toward_light),
        };
        self.solids.update(&self.gpu, frame, self.revisions, &lens, &sight);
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
            cut_out: look.background.is_some(),
            // A patch of ground that is specialised leaves out whichever of these it can.
            settled: true,
            imprinted: true,
            rural: look.ground == scenery::Ground::Fields,
            plots: true,
            ..Variant::default()
        };
        let globals = Globals::new(frame, &lens, &light, &cascades);
        let (occlusion, focus) = (look.occlusion && detail.is_fine, look.focus && detail.is_fine);
        let is_transparent = look.is_transparent();
        Shot { lens, globals, variant, detail, cascades, shadow_side, occlusion, focus, is_transparent, shaded }
    }

    fn note_changes(&mut self, frame: &Frame) {
        let is_same_city = |last: &Frame| Arc::ptr_eq(&last.city().plan, &frame.city().plan);
        let last = self.last_frame.replace(frame.clone()).filter(is_same_city);
        self.revisions.note(last.as_ref(), frame);
        match last.map(|last| last.look) {
            Some(look) if look.has_same_scenery(&frame.look) => return,
            Some(_) => self.ground.pages.forget_history(),
            None => self.ground.pages.forget(),
        }
        self.solids.forget();
    }

    /// Makes the pages that a portion needs, so that each tile of a poster has the whole atlas to itself. Returns
    /// whether they are all up to date, which they are unless `in_a_hurry`.
    pub(super) fn cover_ground(&mut self, frame: &Frame, shot: &Shot, portion: Portion, in_a_hurry: bool) -> bool {
        let Shot { lens, variant, cascades, shaded, .. } = shot;
        // Level ground is neither mirrored nor casts a shadow.
        let seen = |region| lens.views(region, variant.reflections && variant.terrain);
        let lit = cascades.iter().filter(|_| variant.terrain).map(|cascade| Frustum::new(cascade.clip_from_scene));
        let views = match portion {
            Portion::Whole => seen(lens.whole()).into_iter().chain(lit).collect(),
            Portion::Shared => lit.collect(),
            Portion::Tile(region) => seen(region),
        };
        let around = Surroundings { lens, variant: *variant, reach: self.solids.reach, cascades, shaded: *shaded };
        self.ground.update(&self.gpu, frame, &around, &views, self.revisions, in_a_hurry)
    }

    /// Runs a portion's passes, and then `more`, in one encoder.
    pub(super) fn submit(
        &mut self,
        shot: &Shot,
        portion: Portion,
        output: &wgpu::TextureView,
        more: impl FnOnce(&mut wgpu::CommandEncoder),
    ) {
        let (passes, region) = match portion {
            Portion::Whole => (&PASSES[..], shot.lens.whole()),
            Portion::Shared => (&PASSES[..SHARED_PASSES], shot.lens.whole()),
            Portion::Tile(region) => (&PASSES[SHARED_PASSES..], region),
        };
        let Self { gpu, resources, solids, ground, timer, .. } = self;
        gpu.submit(|encoder| {
            let (timer, drawn) = (timer.as_mut(), Vec::new());
            let mut stage =
                Stage { gpu, encoder, resources, solids, ground, shot, region, timer, output, drawn, view_count: 0 };
            passes.iter().for_each(|pass| pass(&mut stage));
            more(encoder);
        });
    }
}
