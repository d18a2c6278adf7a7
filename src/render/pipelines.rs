//! The pipelines, each built when it is first needed with a given set of effects.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Gpu, ground::Patch, meshes::MeshVertex, shaders, solids::Instance};

/// Linear light, and in alpha the depth that `shaders/light.wgsl` describes.
pub(super) const LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// The most textures that a filter reads.
pub(super) const FILTER_INPUTS: usize = 3;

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

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Viewer {
    #[default]
    Eye,
    Mirror,
    Sun,
}

/// What kind of pass it is, and the overrides in `shaders/globals.wgsl`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Variant {
    pub viewer: Viewer,
    pub samples: u32,
    /// 0 where no shadow map reaches.
    pub cascades: u32,
    pub shadow_taps: u32,
    pub fine_detail: bool,
    pub fields: bool,
    pub grid_lines: bool,
    pub terrain: bool,
    pub lamps: bool,
    pub reflections: bool,
    pub settled: bool,
    pub rural: bool,
    pub plots: bool,
    pub imprinted: bool,
}

impl Variant {
    pub fn for_shadows(self) -> Self {
        Self { viewer: Viewer::Sun, samples: 1, terrain: self.terrain, ..Self::default() }
    }

    pub fn for_mirror(self) -> Self {
        let (cascades, shadow_taps) = (self.cascades.min(2), 1);
        Self {
            viewer: Viewer::Mirror,
            samples: 1,
            cascades,
            shadow_taps,
            fine_detail: false,
            reflections: false,
            ..self
        }
    }

    fn constants(self) -> Vec<(&'static str, f64)> {
        vec![
            ("MIRRORED", (self.viewer == Viewer::Mirror).into()),
            ("CASCADES", self.cascades.into()),
            ("SHADOW_TAPS", self.shadow_taps.into()),
            ("FINE_DETAIL", self.fine_detail.into()),
            ("FIELDS", self.fields.into()),
            ("GRID_LINES", self.grid_lines.into()),
            ("TERRAIN", self.terrain.into()),
            ("LAMPS", self.lamps.into()),
            ("REFLECTIONS", self.reflections.into()),
            ("SETTLED", self.settled.into()),
            ("RURAL", self.rural.into()),
            ("PLOTS", self.plots.into()),
            ("IMPRINTED", self.imprinted.into()),
        ]
    }
}

/// A pass over every pixel of its target.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Filter {
    pub entry_point: &'static str,
    /// Values for its overrides.
    pub constants: Vec<(&'static str, u32)>,
}

impl Filter {
    pub fn new(entry_point: &'static str) -> Self {
        Self { entry_point, constants: Vec::new() }
    }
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

pub(super) struct Pipelines {
    gpu: Gpu,
    pub layouts: Layouts,
    scene_module: wgpu::ShaderModule,
    filter_module: wgpu::ShaderModule,
    scenes: RefCell<FxHashMap<(Subject, Variant), wgpu::RenderPipeline>>,
    filters: RefCell<FxHashMap<(Filter, wgpu::TextureFormat), wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            layouts: Layouts::new(gpu),
            scene_module: shaders::compile(gpu, "scene", shaders::SCENE),
            filter_module: shaders::compile(gpu, "filters", shaders::FILTERS),
            scenes: RefCell::default(),
            filters: RefCell::default(),
        }
    }

    pub fn scene(&self, subject: Subject, variant: Variant) -> wgpu::RenderPipeline {
        // To the sun all solids are alike.
        let subject =
            if variant.viewer == Viewer::Sun && subject < Subject::Marks { Subject::Surfaces } else { subject };
        self.scenes.borrow_mut().entry((subject, variant)).or_insert_with(|| self.build_scene(subject, variant)).clone()
    }

    pub fn filter(&self, filter: Filter, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let mut filters = self.filters.borrow_mut();
        filters.entry((filter, format)).or_insert_with_key(|(filter, _)| self.build_filter(filter, format)).clone()
    }

    fn layout(&self, bind_group_layouts: &[Option<&wgpu::BindGroupLayout>]) -> wgpu::PipelineLayout {
        self.gpu
            .device
            .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
    }

    fn build_scene(&self, subject: Subject, variant: Variant) -> wgpu::RenderPipeline {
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
        let is_lit = variant.viewer != Viewer::Sun;
        let (vertex, fragment) =
            (format!("{vertex}_{}", if is_lit { "vertex" } else { "caster" }), format!("{fragment}_fragment"));
        let Layouts { globals, shadows, pages, inputs } = &self.layouts;
        let layout = self.layout(&[Some(globals), is_lit.then_some(shadows), Some(pages), is_lit.then_some(inputs)]);
        let constants = variant.constants();
        let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let mark = wgpu::ColorTargetState {
            format: LIGHT_FORMAT,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::COLOR,
        };
        let targets = [Some(if subject == Subject::Marks { mark } else { LIGHT_FORMAT.into() })];
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
            multisample: wgpu::MultisampleState { count: variant.samples, ..Default::default() },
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

    fn build_filter(&self, filter: &Filter, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        let constants: Vec<_> = filter.constants.iter().map(|(name, value)| (*name, f64::from(*value))).collect();
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(filter.entry_point),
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
                entry_point: Some(filter.entry_point),
                compilation_options: wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() },
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
