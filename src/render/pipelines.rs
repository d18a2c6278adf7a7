//! The pipelines. A GPU has a few, built before the first frame; software has many, each built when first needed.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{
    shaders::Module,
    variant::{Features, Variant},
};
use crate::prepare::{SMOOTH_SAMPLES, Viewer};

/// Linear light, and in alpha the depth that `shaders/light.wgsl` describes.
pub(super) const LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The most textures that a filter reads.
pub(super) const FILTER_INPUTS: usize = 8;

/// The blend and depth state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Blend {
    Opaque,
    /// Shows only where nothing nearer has been drawn, and leaves the depth as it is.
    Behind,
    /// Premultiplied alpha blending, with no depth write.
    Over,
}

/// The shaders and state with which a layer draws. They have the globals as bind group 0, the ground's pages as 1 and,
/// but for the caster, the lighting as 2. Group 3 is free.
pub(super) struct Program {
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// The vertex shader for the shadow pass, if it casts a shadow.
    pub caster: Option<&'static str>,
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub culls_back_faces: bool,
    pub blend: Blend,
}

/// Identifies a pipeline by its last stage's entry point and its render target.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PipelineKey {
    entry_point: &'static str,
    samples: u32,
    format: wgpu::TextureFormat,
    specialised_for: Option<Features>,
}

pub(super) struct BindGroupLayouts {
    pub globals: wgpu::BindGroupLayout,
    pub pages: wgpu::BindGroupLayout,
    /// The shadow maps and the reflection.
    pub lighting: wgpu::BindGroupLayout,
    /// A filter's group 1.
    pub inputs: wgpu::BindGroupLayout,
    pub present: wgpu::BindGroupLayout,
}

impl BindGroupLayouts {
    fn new(device: &wgpu::Device) -> Self {
        use wgpu::{BindingType as Binding, TextureSampleType as Sample, TextureViewDimension as Dimension};
        // Bindings are numbered in order.
        let layout = |label, types: &[Binding]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry =
                |(binding, ty): (_, &Binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty: *ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
        };
        let uniform =
            Binding::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
        let texture =
            |sample_type, view_dimension| Binding::Texture { sample_type, view_dimension, multisampled: false };
        let [picture, pages] =
            [Dimension::D2, Dimension::D2Array].map(|dimension| texture(Sample::Float { filterable: true }, dimension));
        let [sampler, comparison] =
            [wgpu::SamplerBindingType::Filtering, wgpu::SamplerBindingType::Comparison].map(Binding::Sampler);
        let heights = texture(Sample::Float { filterable: false }, Dimension::D2);
        Self {
            globals: layout("globals", &[uniform; 3]),
            pages: layout("pages", &[pages, heights, sampler]),
            lighting: layout("lighting", &[texture(Sample::Depth, Dimension::D2Array), comparison, picture, sampler]),
            inputs: layout("inputs", &[[sampler].as_slice(), &[picture; FILTER_INPUTS]].concat()),
            present: layout("present", &[picture; 2]),
        }
    }
}

#[derive(Default)]
struct PipelineCache {
    pipelines: FxHashMap<PipelineKey, wgpu::RenderPipeline>,
    /// The last module compiled from each source. Without specialisation, it is the only one.
    modules: FxHashMap<Module, (Option<Features>, wgpu::ShaderModule)>,
}

/// The pipelines that every renderer on one device shares.
pub(super) struct Pipelines {
    device: wgpu::Device,
    pub layouts: BindGroupLayouts,
    /// Whether there is a pipeline for each set of features, which pays only in software.
    pub are_specialised: bool,
    built: Mutex<PipelineCache>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, are_specialised: bool) -> Self {
        Self {
            device: device.clone(),
            layouts: BindGroupLayouts::new(device),
            are_specialised,
            built: Mutex::default(),
        }
    }

    /// For the sun, a program must have a caster.
    pub fn scene(&self, program: &Program, variant: Variant) -> wgpu::RenderPipeline {
        let BindGroupLayouts { globals, pages, lighting, .. } = &self.layouts;
        let (samples, specialised_for) = (variant.samples, self.are_specialised.then(|| variant.features()));
        if variant.viewer == Viewer::Sun {
            let entry_point = program.caster.expect("only what has a caster is drawn for the sun");
            let key = PipelineKey { entry_point, samples, format: DEPTH_FORMAT, specialised_for };
            self.get(key, Module::Scene, &[globals, pages], Some(program))
        } else {
            let key = PipelineKey { entry_point: program.fragment, samples, format: LIGHT_FORMAT, specialised_for };
            self.get(key, Module::Scene, &[globals, pages, lighting], Some(program))
        }
    }

    /// The pipeline for a full-screen pass.
    pub fn filter(
        &self,
        entry_point: &'static str,
        format: wgpu::TextureFormat,
        variant: Variant,
    ) -> wgpu::RenderPipeline {
        let key = PipelineKey {
            entry_point,
            samples: 1,
            format,
            specialised_for: self.are_specialised.then(|| variant.features()),
        };
        self.get(key, Module::Filters, &[&self.layouts.globals, &self.layouts.inputs], None)
    }

    /// The same, for one that puts a finished picture in a window.
    pub fn present(&self, entry_point: &'static str, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        self.get(
            PipelineKey { entry_point, samples: 1, format, specialised_for: None },
            Module::Present,
            &[&self.layouts.present],
            None,
        )
    }

    /// Builds every pipeline of a program that is not specialised.
    pub fn build(&self, program: &Program) {
        let lit = [(Viewer::Eye, 1), (Viewer::Eye, SMOOTH_SAMPLES)];
        for (viewer, samples) in lit.into_iter().chain(program.caster.map(|_| (Viewer::Sun, 1))) {
            self.scene(program, Variant { viewer, samples, ..Variant::default() });
        }
    }

    pub fn count(&self) -> usize {
        self.built.lock().unwrap_or_else(PoisonError::into_inner).pipelines.len()
    }

    fn get(
        &self,
        key: PipelineKey,
        source: Module,
        groups: &[&wgpu::BindGroupLayout],
        program: Option<&Program>,
    ) -> wgpu::RenderPipeline {
        let PipelineCache { pipelines, modules } = &mut *self.built.lock().unwrap_or_else(PoisonError::into_inner);
        let create = || {
            let known = modules.remove(&source).filter(|(features, _)| *features == key.specialised_for);
            let module = known.map_or_else(|| source.compile(&self.device, key.specialised_for), |(_, module)| module);
            let pipeline = self.create(key, &module, groups, program);
            modules.insert(source, (key.specialised_for, module));
            pipeline
        };
        pipelines.entry(key).or_insert_with(create).clone()
    }

    /// With no `program`, the pipeline is for a full-screen pass.
    fn create(
        &self,
        PipelineKey { entry_point, samples, format, .. }: PipelineKey,
        module: &wgpu::ShaderModule,
        groups: &[&wgpu::BindGroupLayout],
        program: Option<&Program>,
    ) -> wgpu::RenderPipeline {
        // Safari draws nothing with a layout that skips a group, so there is no way to ask for one.
        let bind_group_layouts = &groups.iter().copied().map(Some).collect::<Vec<_>>();
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
        let (is_caster, blend) = (format == DEPTH_FORMAT, program.map(|program| program.blend));
        let vertex =
            if is_caster { entry_point } else { program.map_or("fullscreen_vertex", |program| program.vertex) };
        let over = wgpu::ColorTargetState {
            format,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::COLOR,
        };
        let targets = [Some(if blend == Some(Blend::Over) { over } else { format.into() })];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry_point),
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: program.map_or(&[], |program| program.buffers),
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: program.filter(|program| program.culls_back_faces).map(|_| wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: blend.map(|blend| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(blend == Blend::Opaque),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: (!is_caster).then(|| wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
