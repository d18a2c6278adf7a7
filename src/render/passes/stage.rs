//! What a pass has to work with: the scene, the targets of earlier passes, and the encoder.

use rustc_hash::FxHashMap;
use wgpu::{BindingResource, TextureUsages, util::DeviceExt};

use crate::{
    render::{
        Gpu,
        globals::Globals,
        gpu::IS_IN_BROWSER,
        ground::Ground,
        lens::{Frustum, Region},
        materials,
        meters::PassTimer,
        pipelines::{DEPTH_FORMAT, FILTER_INPUTS, LIGHT_FORMAT, Subject},
        renderer::Shot,
        solids::Solids,
        variant::{Variant, Viewer},
    },
    scenery::Material,
};

/// What passes keep from frame to frame. None of it changes a picture.
pub(in crate::render) struct Resources {
    targets: FxHashMap<&'static str, wgpu::TextureView>,
    /// One for each view of a region, since all are written before any is drawn.
    globals: Vec<(wgpu::Buffer, wgpu::BindGroup)>,
    materials: [wgpu::Buffer; 2],
    sampler: wgpu::Sampler,
    shadow_sampler: wgpu::Sampler,
    /// Stands in for the result of a pass that did nothing.
    blank: wgpu::TextureView,
}

impl Resources {
    pub fn new(gpu: &Gpu) -> Self {
        let uniform = |contents: &[u8]| {
            let usage = wgpu::BufferUsages::UNIFORM;
            gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("materials"),
                contents,
                usage,
            })
        };
        Self {
            targets: FxHashMap::default(),
            globals: Vec::new(),
            materials: [
                uniform(bytemuck::cast_slice(&Material::ALL.map(materials::grain))),
                uniform(bytemuck::cast_slice(&Material::ALL.map(Material::glazing))),
            ],
            sampler: gpu.linear_sampler(None),
            shadow_sampler: gpu.linear_sampler(Some(wgpu::CompareFunction::GreaterEqual)),
            blank: gpu
                .texture("blank", [1; 3], 1, LIGHT_FORMAT, TextureUsages::TEXTURE_BINDING)
                .create_view(&Default::default()),
        }
    }
}

pub(in crate::render) struct Stage<'a> {
    pub gpu: &'a Gpu,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub resources: &'a mut Resources,
    pub solids: &'a Solids,
    pub ground: &'a Ground,
    pub shot: &'a Shot,
    pub region: Region,
    pub timer: Option<&'a mut PassTimer>,
    pub output: &'a wgpu::TextureView,
    /// The targets that have been drawn for this region, and the count of views.
    pub drawn: Vec<&'static str>,
    pub view_count: usize,
}

/// A drawing of solids and ground.
pub(super) struct View<'a> {
    pub label: &'static str,
    pub globals: Globals,
    pub variant: Variant,
    /// With the target that its samples are resolved to, if it has several. None for depth alone.
    pub colour: Option<(&'a wgpu::TextureView, Option<&'a wgpu::TextureView>)>,
    pub depth: &'a wgpu::TextureView,
    /// The target that water reflects.
    pub reflection: &'static str,
}

impl Stage<'_> {
    /// A texture that is kept under this name for as long as its size stays.
    pub(super) fn texture(
        &mut self,
        name: &'static str,
        size: [u32; 3],
        samples: u32,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        let fits = |view: &wgpu::TextureView| {
            let texture = view.texture();
            ([texture.width(), texture.height(), texture.depth_or_array_layers()], texture.sample_count())
                == (size, samples)
        };
        // What no later pass reads needs no memory on a GPU that draws in tiles.
        let is_read = samples == 1 && (format != DEPTH_FORMAT || size[2] > 1);
        let read = match is_read {
            true => TextureUsages::TEXTURE_BINDING,
            // Not every browser knows of that, and wgpu does not ask.
            false if IS_IN_BROWSER => TextureUsages::empty(),
            false => TextureUsages::TRANSIENT_ATTACHMENT,
        };
        let view = self.resources.targets.remove(name).filter(fits).unwrap_or_else(|| {
            self.gpu
                .texture(name, size, samples, format, TextureUsages::RENDER_ATTACHMENT | read)
                .create_view(&Default::default())
        });
        self.resources.targets.insert(name, view.clone());
        self.drawn.push(name);
        view
    }

    /// A texture that covers the region with one texel for each `shrink` by `shrink` pixels.
    pub(super) fn target(
        &mut self,
        name: &'static str,
        shrink: u32,
        samples: u32,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        let [width, height] = self.region.size.map(|side| side.div_ceil(shrink));
        self.texture(name, [width, height, 1], samples, format)
    }

    pub(super) fn has_drawn(&self, name: &str) -> bool {
        self.drawn.contains(&name)
    }

    /// With two layers at least, since GL makes no array of one.
    pub(super) fn shadow_maps(&mut self) -> wgpu::TextureView {
        let side = self.shot.shadow_side;
        self.texture("shadows", [side, side, self.shot.detail.cascades.max(2) as u32], 1, DEPTH_FORMAT)
    }

    fn bind_globals(&mut self, globals: &Globals) -> wgpu::BindGroup {
        let Resources { globals: made, materials: [grains, glazings], .. } = &mut *self.resources;
        if self.view_count == made.len() {
            let buffer = self.gpu.buffer("globals", size_of::<Globals>(), wgpu::BufferUsages::UNIFORM);
            let group = self.gpu.bind(
                &self.gpu.pipelines().layouts.globals,
                &[&buffer, grains, glazings].map(wgpu::Buffer::as_entire_binding),
            );
            made.push((buffer, group));
        }
        let (buffer, group) = &made[self.view_count];
        self.view_count += 1;
        self.gpu.write(buffer, 0, bytemuck::bytes_of(globals));
        group.clone()
    }

    fn bind_inputs(&self, names: &[&str]) -> wgpu::BindGroup {
        let Resources { targets, blank, sampler, .. } = &*self.resources;
        let input =
            |index: usize| names.get(index).filter(|name| self.has_drawn(name)).map_or(blank, |name| &targets[name]);
        let inputs = (0..FILTER_INPUTS).map(input).map(BindingResource::TextureView);
        self.gpu.bind(
            &self.gpu.pipelines().layouts.inputs,
            &[BindingResource::Sampler(sampler)].into_iter().chain(inputs).collect::<Vec<_>>(),
        )
    }

    /// Runs a shader over all of `target`, with the targets of these names as its inputs.
    pub(super) fn filter(
        &mut self,
        entry_point: &'static str,
        variant: Variant,
        inputs: &[&str],
        target: &wgpu::TextureView,
    ) {
        let globals = self.shot.globals.for_region(&self.shot.lens, self.region);
        let groups = [self.bind_globals(&globals.for_variant(variant, self.solids.reach)), self.bind_inputs(inputs)];
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(entry_point),
            color_attachments: &[Some(cleared(target, None))],
            timestamp_writes: self.timer.as_mut().map(|timer| timer.time(entry_point.trim_end_matches("_fragment"))),
            ..Default::default()
        });
        pass.set_pipeline(&self.gpu.pipelines().filter(entry_point, target.texture().format(), variant));
        (0..).zip(&groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        pass.draw(0..3, 0..1);
        self.gpu.tally.add_draws(1);
    }

    /// Draws the solids and the ground that `frustum` touches, and then whatever `more` does.
    pub(super) fn view(&mut self, view: View, frustum: &Frustum, more: impl FnOnce(&mut wgpu::RenderPass, &Gpu)) {
        let globals = self.bind_globals(&view.globals.for_variant(view.variant, self.solids.reach));
        let lighting = view.colour.map(|_| {
            let maps = self.shadow_maps();
            let shadows =
                [BindingResource::TextureView(&maps), BindingResource::Sampler(&self.resources.shadow_sampler)];
            (self.gpu.bind(&self.gpu.pipelines().layouts.shadows, &shadows), self.bind_inputs(&[view.reflection]))
        });
        let store = if view.variant.viewer == Viewer::Sun { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard };
        let colour = view.colour.map(|(target, resolved)| Some(cleared(target, resolved)));
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(view.label),
            color_attachments: colour.as_slice(),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: view.depth,
                // Depth is reversed, so far is 0.
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            timestamp_writes: self.timer.as_mut().map(|timer| timer.time(view.label)),
            ..Default::default()
        });
        pass.set_bind_group(0, &globals, &[]);
        pass.set_bind_group(2, &self.ground.pages.atlas.group, &[]);
        if let Some((shadows, reflection)) = &lighting {
            pass.set_bind_group(1, shadows, &[]);
            pass.set_bind_group(3, reflection, &[]);
        }
        self.solids.draw(
            &mut pass,
            self.gpu,
            view.variant,
            frustum,
            &[Subject::Facades, Subject::Surfaces, Subject::Crowns],
        );
        self.ground.draw(&mut pass, self.gpu, view.variant, frustum);
        more(&mut pass, self.gpu);
    }
}

fn cleared<'a>(
    view: &'a wgpu::TextureView,
    resolve_target: Option<&'a wgpu::TextureView>,
) -> wgpu::RenderPassColorAttachment<'a> {
    let store = if resolve_target.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops }
}
