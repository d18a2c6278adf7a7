//! The scene's pipelines, each built when it is first needed with a given set of effects.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Gpu, ground::Patch, parts::Part, shaders, shapes::ShapeVertex};

pub(super) const SCENE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Boxes,
    HalfBoxes,
    Trees,
    Ground,
    Sky,
}

/// The overrides in `shaders/globals.wgsl`, and what kind of pass it is.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Variant {
    pub is_shadow_pass: bool,
    pub samples: u32,
    pub shadows: bool,
    /// 0 where no shadow map reaches.
    pub shadow_taps: u32,
    pub fine_detail: bool,
    pub facades: bool,
    pub ground_history: bool,
    pub grid_lines: bool,
    pub terrain: bool,
    pub lamps: bool,
    pub settled: bool,
    pub rural: bool,
    pub plots: bool,
    pub imprinted: bool,
}

impl Variant {
    pub fn for_shadows(self) -> Self {
        Self { is_shadow_pass: true, samples: 1, terrain: self.terrain, ..Self::default() }
    }
}

pub(super) struct Pipelines {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    scene_layout: wgpu::PipelineLayout,
    shadow_layout: wgpu::PipelineLayout,
    built: RefCell<FxHashMap<(Subject, Variant), wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, [globals, shadows, pages]: [&wgpu::BindGroupLayout; 3]) -> Self {
        let layout = |bind_group_layouts: &[_]| {
            gpu.device
                .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
        };
        Self {
            gpu: gpu.clone(),
            module: shaders::compile(gpu, "scene", shaders::SCENE),
            scene_layout: layout(&[Some(globals), Some(shadows), Some(pages)]),
            shadow_layout: layout(&[Some(globals), None, Some(pages)]),
            built: RefCell::default(),
        }
    }

    pub fn get(&self, subject: Subject, variant: Variant) -> wgpu::RenderPipeline {
        self.built.borrow_mut().entry((subject, variant)).or_insert_with(|| self.build(subject, variant)).clone()
    }

    fn build(&self, subject: Subject, variant: Variant) -> wgpu::RenderPipeline {
        let parts = [Some(ShapeVertex::LAYOUT), Some(Part::LAYOUT)];
        let patches = [Some(ShapeVertex::LAYOUT), Some(Patch::LAYOUT)];
        let (vertex, fragment, buffers, is_closed) = match subject {
            Subject::Boxes => ("box", "building", &parts[..], true),
            // Mirroring turns their faces either way.
            Subject::HalfBoxes => ("half_box", "building", &parts[..], false),
            Subject::Trees => ("tree", "tree", &parts[..], true),
            Subject::Ground => ("ground", "ground", &patches[..], false),
            Subject::Sky => ("fullscreen", "sky", &[][..], false),
        };
        let vertex = format!("{vertex}_{}", if variant.is_shadow_pass { "caster" } else { "vertex" });
        let fragment = format!("{fragment}_fragment");
        let constants = [
            ("SHADOW_TAPS", variant.shadow_taps.into()),
            ("FINE_DETAIL", variant.fine_detail.into()),
            ("FACADES", variant.facades.into()),
            ("GROUND_HISTORY", variant.ground_history.into()),
            ("GRID_LINES", variant.grid_lines.into()),
            ("TERRAIN", variant.terrain.into()),
            ("LAMPS", variant.lamps.into()),
            ("SHADOWS", variant.shadows.into()),
            ("SETTLED", variant.settled.into()),
            ("RURAL", variant.rural.into()),
            ("PLOTS", variant.plots.into()),
            ("IMPRINTED", variant.imprinted.into()),
        ];
        let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let targets = [Some(SCENE_FORMAT.into())];
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&vertex),
            layout: Some(if variant.is_shadow_pass { &self.shadow_layout } else { &self.scene_layout }),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(&vertex),
                compilation_options: options(),
                buffers,
            },
            primitive: wgpu::PrimitiveState { cull_mode: is_closed.then_some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(subject != Subject::Sky),
                depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: variant.samples, ..Default::default() },
            fragment: (!variant.is_shadow_pass).then(|| wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(&fragment),
                compilation_options: options(),
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Depth is reversed, so far is 0.
pub(super) fn cleared_depth(
    view: &wgpu::TextureView,
    store: wgpu::StoreOp,
) -> Option<wgpu::RenderPassDepthStencilAttachment<'_>> {
    Some(wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
        stencil_ops: None,
    })
}
