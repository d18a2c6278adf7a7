//! The pipelines. A GPU has a few, built before the first frame; software has many, each built when first needed.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::{
    Gpu,
    ground::Patch,
    meshes::MeshVertex,
    shaders,
    solids::Instance,
    variant::{Variant, Viewer},
};

/// Linear light, and in alpha the depth that `shaders/light.wgsl` describes.
pub(super) const LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The samples to a pixel where edges are smoothed.
pub(super) const SMOOTH_SAMPLES: u32 = 4;

/// The most textures that a filter reads.
pub(super) const FILTER_INPUTS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Subject {
    Facades,
    Surfaces,
    Crowns,
    Marks,
    Lagoon,
    DryGround,
    Sky,
}

impl Subject {
    const ALL: [Self; 7] =
        [Self::Facades, Self::Surfaces, Self::Crowns, Self::Marks, Self::Lagoon, Self::DryGround, Self::Sky];
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Program {
    /// With its count of samples.
    Lit(Subject, u32),
    /// Depth alone, as the sun sees it.
    Caster(Subject),
    /// An entry point that covers every pixel of a target.
    Filter(&'static str, wgpu::TextureFormat),
}

/// The layouts of the bind groups. The scene's are numbered in this order, and a filter's inputs are its group 1.
pub(super) struct Layouts {
    pub globals: wgpu::BindGroupLayout,
    pub shadows: wgpu::BindGroupLayout,
    pub pages: wgpu::BindGroupLayout,
    pub inputs: wgpu::BindGroupLayout,
}

impl Layouts {
    fn new(gpu: &Gpu) -> Self {
        use wgpu::{BindingType as Binding, TextureSampleType as Sample, TextureViewDimension as Dimension};
        let uniform =
            Binding::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
        let texture =
            |sample_type, view_dimension| Binding::Texture { sample_type, view_dimension, multisampled: false };
        let (smooth, sampler) =
            (Sample::Float { filterable: true }, Binding::Sampler(wgpu::SamplerBindingType::Filtering));
        let comparison = Binding::Sampler(wgpu::SamplerBindingType::Comparison);
        let heights = texture(Sample::Float { filterable: false }, Dimension::D2);
        Self {
            globals: gpu.layout("globals", &[uniform; 3]),
            shadows: gpu.layout("shadows", &[texture(Sample::Depth, Dimension::D2Array), comparison]),
            pages: gpu.layout("pages", &[texture(smooth, Dimension::D2Array), heights, sampler]),
            inputs: gpu
                .layout("inputs", &[[sampler].as_slice(), &[texture(smooth, Dimension::D2); FILTER_INPUTS]].concat()),
        }
    }
}

/// All that draw on one device share these.
pub(super) struct Pipelines {
    device: wgpu::Device,
    pub layouts: Layouts,
    /// Whether there is a pipeline for each set of features, which pays only in software.
    pub are_specialised: bool,
    scene_module: wgpu::ShaderModule,
    filter_module: wgpu::ShaderModule,
    built: Mutex<FxHashMap<(Program, Option<u32>), wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, are_specialised: bool) -> Self {
        Self {
            device: gpu.device.clone(),
            layouts: Layouts::new(gpu),
            are_specialised,
            scene_module: shaders::compile(gpu, "scene", shaders::SCENE),
            filter_module: shaders::compile(gpu, "filters", shaders::FILTERS),
            built: Mutex::default(),
        }
    }

    pub fn scene(&self, subject: Subject, variant: Variant) -> wgpu::RenderPipeline {
        let program = match variant.viewer {
            // To the sun all solids are alike, and all ground.
            Viewer::Sun => {
                Program::Caster(if subject <= Subject::Marks { Subject::Surfaces } else { Subject::DryGround })
            }
            _ => Program::Lit(subject, variant.samples),
        };
        self.get(program, variant)
    }

    pub fn filter(
        &self,
        entry_point: &'static str,
        format: wgpu::TextureFormat,
        variant: Variant,
    ) -> wgpu::RenderPipeline {
        self.get(Program::Filter(entry_point, format), variant)
    }

    /// Builds every pipeline for solids, ground and sky that is not specialised.
    pub fn build_scenes(&self) {
        for (viewer, samples) in [(Viewer::Sun, 1), (Viewer::Eye, 1), (Viewer::Eye, SMOOTH_SAMPLES)] {
            Subject::ALL
                .into_iter()
                .for_each(|subject| drop(self.scene(subject, Variant { viewer, samples, ..Variant::default() })));
        }
    }

    pub fn count(&self) -> usize {
        self.built.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    fn get(&self, program: Program, variant: Variant) -> wgpu::RenderPipeline {
        let features = self.are_specialised.then(|| variant.features());
        let build = || {
            let constants = [("SPECIALISED", features.is_some().into()), ("FEATURES", features.unwrap_or(0).into())];
            match program {
                Program::Lit(subject, samples) => self.build_scene(subject, samples, true, &constants),
                Program::Caster(subject) => self.build_scene(subject, 1, false, &constants),
                Program::Filter(entry_point, format) => self.build_filter(entry_point, format, &constants),
            }
        };
        self.built
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry((program, features))
            .or_insert_with(build)
            .clone()
    }

    fn layout(&self, bind_group_layouts: &[Option<&wgpu::BindGroupLayout>]) -> wgpu::PipelineLayout {
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
    }

    fn build_scene(
        &self,
        subject: Subject,
        samples: u32,
        is_lit: bool,
        constants: &[(&str, f64)],
    ) -> wgpu::RenderPipeline {
        let solids = [Some(MeshVertex::LAYOUT), Some(Instance::LAYOUT)];
        let patches = [Some(MeshVertex::LAYOUT), Some(Patch::LAYOUT)];
        let (vertex, fragment, buffers) = match subject {
            Subject::Facades => ("facade", "facade", &solids[..]),
            Subject::Surfaces => ("surface", "surface", &solids[..]),
            Subject::Crowns => ("crown", "crown", &solids[..]),
            Subject::Marks => ("mark", "mark", &solids[..]),
            Subject::Lagoon => ("ground", "lagoon", &patches[..]),
            Subject::DryGround => ("ground", "dry_ground", &patches[..]),
            Subject::Sky => ("fullscreen", "sky", &[][..]),
        };
        let (vertex, fragment) =
            (format!("{vertex}_{}", if is_lit { "vertex" } else { "caster" }), format!("{fragment}_fragment"));
        let Layouts { globals, shadows, pages, inputs } = &self.layouts;
        let layout = self.layout(&[Some(globals), is_lit.then_some(shadows), Some(pages), is_lit.then_some(inputs)]);
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let mark = wgpu::ColorTargetState {
            format: LIGHT_FORMAT,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::COLOR,
        };
        let targets = [Some(if subject == Subject::Marks { mark } else { LIGHT_FORMAT.into() })];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&vertex),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.scene_module,
                entry_point: Some(&vertex),
                compilation_options: options(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                cull_mode: (subject <= Subject::Marks).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!matches!(subject, Subject::Sky | Subject::Marks)),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: is_lit.then(|| wgpu::FragmentState {
                module: &self.scene_module,
                entry_point: Some(&fragment),
                compilation_options: options(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    fn build_filter(
        &self,
        entry_point: &str,
        format: wgpu::TextureFormat,
        constants: &[(&str, f64)],
    ) -> wgpu::RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(entry_point),
            layout: Some(&self.layout(&[Some(&self.layouts.globals), Some(&self.layouts.inputs)])),
            vertex: wgpu::VertexState {
                module: &self.filter_module,
                entry_point: Some("fullscreen_vertex"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &self.filter_module,
                entry_point: Some(entry_point),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
