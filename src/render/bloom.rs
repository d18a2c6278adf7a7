//! The last passes: gather what glows, blur it, and copy the scene to its target with the glow on top.

use super::{
    Gpu,
    globals::UNIFORM,
    lens::Region,
    shaders::{self, wgsl_twin},
};

wgsl_twin! {
    /// `shaders/bloom.wgsl` explains the fields.
    pub(super) struct Post {
        first_pixel: [f32; 2],
        scene_size: [f32; 2],
        shrink: f32,
        blur_step: f32,
        strength: f32,
        brightness: f32,
    }
}

const GLOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;

/// The glow is about this many texels high at any size of picture, so it always looks the same.
const GLOW_ROWS: f32 = 180.0;

pub(super) struct Bloom {
    uniform: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    gather: wgpu::RenderPipeline,
    blurs: [wgpu::RenderPipeline; 2],
    finish: wgpu::RenderPipeline,
    /// The glow of the whole picture, and room to blur it.
    glow: Option<[wgpu::TextureView; 2]>,
    post: Post,
}

impl Bloom {
    pub fn new(gpu: &Gpu, target_format: wgpu::TextureFormat) -> Self {
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let texture = wgpu::BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let layout = gpu.layout(
            "bloom",
            &[UNIFORM, texture, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering), texture],
        );
        let module = shaders::compile(gpu, "bloom", shaders::BLOOM);
        let pipeline_layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let pipeline = |entry: &str, format: wgpu::TextureFormat| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry),
                layout: Some(&pipeline_layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some("fullscreen_vertex"),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(entry),
                    compilation_options: wgpu::PipelineCompilationOptions {
                        constants: &[("DECODE_SRGB", format.is_srgb().into())],
                        ..Default::default()
                    },
                    targets: &[Some(format.into())],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            uniform: gpu.buffer("bloom", size_of::<Post>(), wgpu::BufferUsages::UNIFORM),
            sampler: gpu.linear_sampler(None),
            gather: pipeline("gather_fragment", GLOW_FORMAT),
            blurs: ["blur_across_fragment", "blur_down_fragment"].map(|entry| pipeline(entry, GLOW_FORMAT)),
            finish: pipeline("finish_fragment", target_format),
            layout,
            glow: None,
            post: bytemuck::Zeroable::zeroed(),
        }
    }

    /// Starts a picture. Its regions must start at multiples of 128 pixels.
    pub fn begin(&mut self, gpu: &Gpu, picture: [u32; 2], strength: f32, brightness: f32) {
        let wanted = (picture[1] as f32 / GLOW_ROWS).log2().round().clamp(1.0, 7.0).exp2() as u32;
        let shrink = wanted.max(picture[0].div_ceil(gpu.max_texture_side()).next_power_of_two());
        let [width, height] = picture.map(|side| side.div_ceil(shrink));
        self.post = Post {
            shrink: shrink as f32,
            blur_step: picture[1] as f32 / shrink as f32 / GLOW_ROWS,
            strength,
            brightness,
            ..self.post
        };
        if self
            .glow
            .as_ref()
            .is_none_or(|[glow, _]| (glow.texture().width(), glow.texture().height()) != (width, height))
        {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
            self.glow = Some(["glow", "glow blur"].map(|label| {
                gpu.texture(label, [width, height, 1], 1, GLOW_FORMAT, usage).create_view(&Default::default())
            }));
        }
    }

    pub fn glows(&self) -> bool {
        self.post.strength > 0.0
    }

    /// Whether finishing would only copy the scene.
    pub fn changes_nothing(&self) -> bool {
        !self.glows() && self.post.brightness == 1.0
    }

    /// `visible` is the part of the scene's region that lies within the picture.
    pub fn gather(&self, gpu: &Gpu, scene: &wgpu::TextureView, visible: Region) {
        let Some([glow, spare]) = &self.glow else { return };
        let shrink = self.post.shrink as u32;
        let texels = Region {
            corner: visible.corner.map(|pixel| pixel / shrink),
            size: visible.size.map(|pixels| pixels.div_ceil(shrink)),
        };
        self.place(gpu, visible);
        self.run(gpu, &self.gather, [scene, spare], glow, Some(texels));
    }

    pub fn blur(&self, gpu: &Gpu) {
        let Some([glow, spare]) = &self.glow else { return };
        self.run(gpu, &self.blurs[0], [glow, glow], spare, None);
        self.run(gpu, &self.blurs[1], [spare, spare], glow, None);
    }

    /// The scene is stretched to fill `target`.
    pub fn finish(&self, gpu: &Gpu, scene: &wgpu::TextureView, region: Region, target: &wgpu::TextureView) {
        let Some([glow, _]) = &self.glow else { return };
        self.place(gpu, region);
        self.run(gpu, &self.finish, [scene, glow], target, None);
    }

    fn place(&self, gpu: &Gpu, region: Region) {
        let [first_pixel, scene_size] = [region.corner, region.size].map(|pixels| pixels.map(|pixel| pixel as f32));
        gpu.queue.write_buffer(&self.uniform, 0, bytemuck::bytes_of(&Post { first_pixel, scene_size, ..self.post }));
    }

    fn run(
        &self,
        gpu: &Gpu,
        pipeline: &wgpu::RenderPipeline,
        inputs: [&wgpu::TextureView; 2],
        view: &wgpu::TextureView,
        only: Option<Region>,
    ) {
        let [source, glow] = inputs.map(wgpu::BindingResource::TextureView);
        let group = gpu.bind(
            &self.layout,
            &[self.uniform.as_entire_binding(), source, wgpu::BindingResource::Sampler(&self.sampler), glow],
        );
        let load = if only.is_some() { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
        let attachment = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        };
        gpu.submit(|encoder| {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("bloom"),
                color_attachments: &[Some(attachment)],
                ..Default::default()
            });
            if let Some(Region { corner: [x, y], size: [width, height] }) = only {
                pass.set_scissor_rect(x, y, width, height);
            }
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &group, &[]);
            pass.draw(0..3, 0..1);
        });
    }
}
