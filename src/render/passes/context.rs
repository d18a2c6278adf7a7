//! What a pass has to work with: the layers, the targets of earlier passes, and the encoder.

use rustc_hash::FxHashMap;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use crate::{
    prepare::{Frustum, Region, Viewer},
    render::{
        globals::Globals,
        gpu::Gpu,
        layer::{Layer, LayerView, Phase, SceneResources},
        materials::grain,
        owned::{Buffer, Texture},
        pipelines::{DEPTH_FORMAT, FILTER_INPUTS, LIGHT_FORMAT},
        prepared::PreparedFrame,
        timer::PassTimer,
        variant::Variant,
    },
    scenery::Material,
};

/// What passes keep from frame to frame. None of it changes a picture.
pub(in crate::render) struct PassResources {
    pub targets: FxHashMap<&'static str, Texture>,
    /// The targets that this submission has used.
    used: Vec<&'static str>,
    /// One for each view of a submission, since all are written before any is drawn; and how many are taken.
    globals: Vec<(Buffer, wgpu::BindGroup)>,
    view_count: usize,
    materials: [Buffer; 2],
    sampler: wgpu::Sampler,
    shadow_sampler: wgpu::Sampler,
    /// Stands in for the result of a pass that did nothing.
    blank: Texture,
}

impl PassResources {
    pub fn new(gpu: &Gpu) -> Self {
        let (grains, glazings) = (Material::ALL.map(grain), Material::ALL.map(Material::glazing));
        Self {
            targets: FxHashMap::default(),
            used: Vec::new(),
            globals: Vec::new(),
            view_count: 0,
            materials: [bytemuck::cast_slice(&grains), bytemuck::cast_slice(&glazings)]
                .map(|bytes| gpu.buffer_of("materials", bytes, BufferUsages::UNIFORM)),
            sampler: gpu.linear_sampler(None),
            shadow_sampler: gpu.linear_sampler(Some(wgpu::CompareFunction::GreaterEqual)),
            blank: gpu.texture("blank", [1; 3], 1, LIGHT_FORMAT, TextureUsages::TEXTURE_BINDING),
        }
    }

    /// Frees the targets that it had no use for.
    pub fn end_submission(&mut self) {
        let used = std::mem::take(&mut self.used);
        self.targets.retain(|name, _| used.contains(name));
        self.view_count = 0;
    }

    fn input(&self, name: Option<&str>) -> BindingResource<'_> {
        let drawn = name.filter(|name| self.used.contains(name)).map(|name| &self.targets[name]);
        BindingResource::TextureView(&drawn.unwrap_or(&self.blank).view)
    }
}

pub(in crate::render) struct PassContext<'a> {
    pub gpu: &'a Gpu,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub resources: &'a mut PassResources,
    pub scene: &'a SceneResources,
    pub layers: &'a [Box<dyn Layer>],
    pub frame: &'a PreparedFrame,
    pub region: Region,
    pub timer: Option<&'a mut PassTimer>,
    /// The target that holds the picture so far, in linear light. A pass that changes the picture reads it, and names its own.
    pub colour: &'static str,
    pub output: &'a wgpu::TextureView,
}

/// A pass over the layers.
pub(super) struct LayerPass<'a> {
    pub label: &'static str,
    pub globals: Globals,
    pub variant: Variant,
    pub frustum: Frustum,
    pub hidden: Option<Frustum>,
    pub phases: &'a [Phase],
    /// With the target that its samples are resolved to, if it has several. None for depth alone.
    pub colour: Option<(&'a wgpu::TextureView, Option<&'a wgpu::TextureView>)>,
    pub depth: &'a wgpu::TextureView,
    /// The target that water reflects.
    pub reflection: Option<&'static str>,
}

impl PassContext<'_> {
    /// A texture that is kept under this name for as long as its size stays and each submission uses it.
    fn texture(
        &mut self,
        name: &'static str,
        size: [u32; 3],
        samples: u32,
        format: wgpu::TextureFormat,
    ) -> wgpu::TextureView {
        let fits = |texture: &Texture| {
            ([texture.width(), texture.height(), texture.depth_or_array_layers()], texture.sample_count())
                == (size, samples)
        };
        // What no later pass reads is still not transient: Metal ends a pass to such a target, and tells nobody, when
        // the geometry overflows.
        let is_read = samples == 1 && (format != DEPTH_FORMAT || size[2] > 1);
        let read = if is_read { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
        let PassResources { targets, used, .. } = &mut *self.resources;
        let texture = targets.remove(name).filter(fits);
        let texture = texture
            .unwrap_or_else(|| self.gpu.texture(name, size, samples, format, TextureUsages::RENDER_ATTACHMENT | read));
        used.push(name);
        targets.entry(name).or_insert(texture).view.clone()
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

    /// Whether an optional pass is to run. All do in a warm-up, so that none builds its pipeline in a later frame.
    pub(super) fn runs(&self, is_wanted: bool) -> bool {
        is_wanted || self.frame.is_warm_up
    }

    pub(super) fn has_drawn(&self, name: &str) -> bool {
        self.resources.used.contains(&name)
    }

    /// With two layers at least, since GL makes no array of one.
    pub(super) fn shadow_maps(&mut self) -> wgpu::TextureView {
        let side = self.frame.shadow_side;
        self.texture("shadows", [side, side, self.frame.detail.cascades.max(2) as u32], 1, DEPTH_FORMAT)
    }

    fn bind_globals(&mut self, globals: Globals, variant: Variant) -> wgpu::BindGroup {
        let PassResources { globals: made, view_count, materials: [grains, glazings], .. } = &mut *self.resources;
        if *view_count == made.len() {
            let buffer = self.gpu.buffer("globals", size_of::<Globals>(), BufferUsages::UNIFORM);
            let bindings = [&buffer, grains, glazings].map(|buffer| buffer.as_entire_binding());
            let group = self.gpu.bind(&self.gpu.pipelines().layouts.globals, &bindings);
            made.push((buffer, group));
        }
        let (buffer, group) = &made[*view_count];
        *view_count += 1;
        self.gpu.write(buffer, bytemuck::bytes_of(&globals.for_variant(variant, self.scene.cache.reach())));
        group.clone()
    }

    /// Runs a shader over all of `target`, with the targets of these names as its inputs.
    pub(super) fn filter(
        &mut self,
        entry_point: &'static str,
        variant: Variant,
        inputs: &[&str],
        target: &wgpu::TextureView,
    ) {
        let globals = self.bind_globals(self.frame.globals.for_region(&self.frame.lens, self.region), variant);
        let inputs = (0..FILTER_INPUTS).map(|index| self.resources.input(inputs.get(index).copied()));
        let inputs: Vec<_> = [BindingResource::Sampler(&self.resources.sampler)].into_iter().chain(inputs).collect();
        let groups = [globals, self.gpu.bind(&self.gpu.pipelines().layouts.inputs, &inputs)];
        let pipeline = self.gpu.pipelines().filter(entry_point, target.texture().format(), variant);
        draw_fullscreen(self.gpu, self.encoder, (entry_point, self.timer.as_deref_mut()), &pipeline, &groups, target);
    }

    pub(super) fn draw_layers(&mut self, description: LayerPass) {
        let LayerPass { label, globals, variant, frustum, hidden, phases, colour, depth, reflection } = description;
        let mut groups = vec![self.bind_globals(globals, variant), self.scene.atlas.group.clone()];
        if colour.is_some() {
            let (shadow_maps, resources) = (self.shadow_maps(), &*self.resources);
            let lighting = [
                BindingResource::TextureView(&shadow_maps),
                BindingResource::Sampler(&resources.shadow_sampler),
                resources.input(reflection),
                BindingResource::Sampler(&resources.sampler),
            ];
            groups.push(self.gpu.bind(&self.gpu.pipelines().layouts.lighting, &lighting));
        }
        let store = if variant.viewer == Viewer::Sun { wgpu::StoreOp::Store } else { wgpu::StoreOp::Discard };
        let colour = colour.map(|(target, resolved)| Some(cleared(target, resolved)));
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: colour.as_slice(),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                // Depth is reversed, so far is 0.
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            timestamp_writes: self.timer.as_mut().map(|timer| timer.time(label)),
            ..Default::default()
        });
        (0..).zip(&groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
        let view = LayerView {
            gpu: self.gpu,
            frame: self.frame,
            scene: self.scene,
            region: self.region,
            variant,
            frustum,
            hidden,
        };
        for phase in phases {
            self.layers.iter().for_each(|layer| layer.draw(&mut pass, &view, *phase));
        }
    }
}

/// A pass of one triangle that covers `target`, named and timed after its entry point.
pub(in crate::render) fn draw_fullscreen(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    (entry_point, timer): (&'static str, Option<&mut PassTimer>),
    pipeline: &wgpu::RenderPipeline,
    groups: &[wgpu::BindGroup],
    target: &wgpu::TextureView,
) {
    let label = entry_point.trim_end_matches("_fragment");
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(cleared(target, None))],
        timestamp_writes: timer.map(|timer| timer.time(label)),
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, group, &[]));
    pass.draw(0..3, 0..1);
    gpu.counters().add_draws(1);
}

fn cleared<'a>(
    view: &'a wgpu::TextureView,
    resolve_target: Option<&'a wgpu::TextureView>,
) -> wgpu::RenderPassColorAttachment<'a> {
    let store = if resolve_target.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT), store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops }
}
