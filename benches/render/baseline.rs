//! The yardstick: plain instanced 36-vertex boxes on a plane, flat-shaded and unculled.

use glam::{Vec3, camera::rh};
use lifecity::Simulation;
use wgpu::util::DeviceExt;

const SHADER: &str = "
@group(0) @binding(0) var<uniform> clip_from_world: mat4x4f;

struct Shaded {
    @builtin(position) position: vec4f,
    @location(0) colour: vec3f,
}

@vertex
fn place(@location(0) corner: vec4f, @location(1) building: vec4f, @location(2) colour: vec3f) -> Shaded {
    let position = vec3f(building.x, 0.0, building.y) + corner.xyz * building.zwz;
    return Shaded(clip_from_world * vec4f(position, 1.0), colour * corner.w);
}

@fragment
fn paint(shaded: Shaded) -> @location(0) vec4f {
    return vec4f(shaded.colour, 1.0);
}";

const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 1280, height: 720, depth_or_array_layers: 1 };

pub struct Baseline {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    camera: wgpu::BindGroup,
    cube: wgpu::Buffer,
    colour: wgpu::Texture,
    depth: wgpu::Texture,
    readback: wgpu::Buffer,
    side: f32,
}

/// Position and shade.
fn cube() -> Vec<[f32; 4]> {
    let face = |normal: Vec3| {
        let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z };
        let right = up.cross(normal);
        let corner = |offset: Vec3| {
            ((normal + offset + Vec3::Y) / 2.0).extend(0.7 + 0.3 * normal.dot(Vec3::new(-0.5, 0.8, 0.3))).to_array()
        };
        [-right - up, right - up, right + up, -right - up, right + up, up - right].map(corner)
    };
    [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z].into_iter().flat_map(face).collect()
}

impl Baseline {
    /// For a grid of this `side`, seen from yaw 0.
    pub fn new(side: f32, pitch: f32, distance: f32) -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).unwrap();
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        let pipeline = pipeline(&device);

        let eye = Vec3::new(0.0, pitch.to_radians().sin(), pitch.to_radians().cos()) * distance;
        let matrix = rh::proj::directx::perspective(45f32.to_radians(), 16.0 / 9.0, 10.0, distance * 4.0)
            * rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y);
        let uniform = filled(&device, bytemuck::bytes_of(&matrix), wgpu::BufferUsages::UNIFORM);
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }];
        let target = |format, usage| {
            let (usage, dimension) = (wgpu::TextureUsages::RENDER_ATTACHMENT | usage, wgpu::TextureDimension::D2);
            device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: SIZE,
                mip_level_count: 1,
                sample_count: 1,
                dimension,
                format,
                usage,
                view_formats: &[],
            })
        };
        Self {
            camera: device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &pipeline.get_bind_group_layout(0),
                entries,
            }),
            cube: filled(&device, bytemuck::cast_slice(&cube()), wgpu::BufferUsages::VERTEX),
            colour: target(wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::COPY_SRC),
            depth: target(wgpu::TextureFormat::Depth32Float, wgpu::TextureUsages::empty()),
            readback: filled(
                &device,
                &vec![0; (SIZE.width * SIZE.height * 4) as usize],
                wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            ),
            device,
            queue,
            pipeline,
            side,
        }
    }

    /// Takes a snapshot, uploads it, draws it and reads the picture back, as the renderer's frames do.
    pub fn draw(&self, city: &mut Simulation) -> Vec<u8> {
        let plane = [0.0, 0.0, self.side, 0.01, 0.3, 0.4, 0.3];
        let boxes = city.buildings().map(|b| {
            [
                b.x as f32 + 0.5,
                b.y as f32 + 0.5,
                b.width as f32,
                b.height as f32,
                0.8,
                0.4 + 0.2 * b.zone as u8 as f32,
                0.3,
            ]
        });
        let boxes: Vec<[f32; 7]> = boxes.chain([plane]).collect();
        let instances = filled(&self.device, bytemuck::cast_slice(&boxes), wgpu::BufferUsages::VERTEX);

        let (view, depth) =
            (&self.colour.create_view(&Default::default()), &self.depth.create_view(&Default::default()));
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops,
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.camera, &[]);
        pass.set_vertex_buffer(0, self.cube.slice(..));
        pass.set_vertex_buffer(1, instances.slice(..));
        pass.draw(0..36, 0..boxes.len() as u32);
        drop(pass);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIZE.width * 4), ..Default::default() };
        encoder.copy_texture_to_buffer(
            self.colour.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout },
            SIZE,
        );
        self.queue.submit([encoder.finish()]);

        self.readback.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let pixels = self.readback.get_mapped_range(..).unwrap().to_vec();
        self.readback.unmap();
        pixels
    }
}

fn filled(device: &wgpu::Device, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SHADER.into()),
    });
    let (corner, building) =
        (wgpu::vertex_attr_array![0 => Float32x4], wgpu::vertex_attr_array![1 => Float32x4, 2 => Float32x3]);
    let buffers = &[
        Some(wgpu::VertexBufferLayout {
            array_stride: 16,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &corner,
        }),
        Some(wgpu::VertexBufferLayout {
            array_stride: 28,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &building,
        }),
    ];
    let targets = &[Some(wgpu::TextureFormat::Rgba8Unorm.into())];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("baseline"),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers },
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: wgpu::TextureFormat::Depth32Float,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}
