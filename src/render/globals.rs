//! The uniform that every pass reads. `shaders/globals.wgsl` explains the fields.

use glam::{DMat4, DVec3};

use super::{
    Frame, Gpu,
    chunks::Reach,
    lens::{Lens, Region},
    shaders::wgsl_twin,
    shadows::Cascade,
};
use crate::view::{Daylight, smoothstep};

wgsl_twin! {
    pub(super) struct Globals {
        clip_from_scene: [f32; 16],
        ray_right: [f32; 3],
        eye_height: f32,
        ray_up: [f32; 3],
        focal_length: f32,
        ray_forward: [f32; 3],
        haze_distance: f32,
        sun: [f32; 3],
        lamps: f32,
        key_direction: [f32; 3],
        stars: f32,
        key_colour: [f32; 3],
        seconds: f32,
        ambient: [f32; 3],
        blend: f32,
        zenith: [f32; 3],
        max_rise: f32,
        horizon: [f32; 3],
        land_top: f32,
        glow: [f32; 3],
        tree_reach: f32,
        eye_lot: [i32; 2],
        eye_in_lot: [f32; 2],
        box_reach: [f32; 2],
        first_pixel: [f32; 2],
        grid_edges: [f32; 4],
        shadow_from_scene: [[f32; 16]; 3],
        shadow_texels: [f32; 3],
        cascade_count: u32,
    }
}

/// Traffic starts over after this long, before single precision would make it stutter.
const CLOCK_PERIOD: f64 = 3600.0;

impl Globals {
    pub fn new(frame: &Frame, lens: &Lens, light: &Daylight, reach: Reach, cascades: &[Cascade]) -> Self {
        let (plan, eye) = (&frame.city.plan, lens.eye);
        let edges = plan.grid.bounds().map(|bounds| lens.bounds(bounds, 0.0));
        let (low, high) = edges.map_or((DVec3::splat(-1e30), DVec3::splat(1e30)), |edges| (edges.low, edges.high));
        Self {
            eye_height: eye.y as f32,
            focal_length: lens.focal_length as f32,
            haze_distance: lens.haze_distance as f32,
            sun: light.sun.into(),
            lamps: light.lamps,
            key_direction: light.key_direction.into(),
            stars: light.stars,
            key_colour: light.key_colour.into(),
            seconds: (frame.seconds % CLOCK_PERIOD) as f32,
            ambient: light.ambient.into(),
            blend: frame.previous.as_ref().map_or(1.0, |(_, part)| (part + smoothstep(0.0, 1.0, *part)) as f32 / 2.0),
            zenith: light.zenith.into(),
            max_rise: plan.land.max_rise() as f32,
            horizon: light.horizon.into(),
            land_top: plan.land.top().max(1.0) as f32,
            glow: light.glow.into(),
            tree_reach: reach.trees.max(1.0) as f32,
            // Lots wrap to 32 bits, and so do the differences that the shaders take.
            eye_lot: [eye.x, eye.z].map(|place| place.floor() as i64 as i32),
            eye_in_lot: [eye.x, eye.z].map(|place| (place - place.floor()) as f32),
            box_reach: [reach.solid_boxes() as f32, reach.boxes as f32],
            grid_edges: [low.x, low.z, high.x, high.z].map(|edge| edge as f32),
            shadow_from_scene: std::array::from_fn(|index| {
                cascades.get(index).map_or([0.0; 16], |cascade| single(cascade.texture_from_scene()))
            }),
            shadow_texels: std::array::from_fn(|index| cascades.get(index).map_or(0.0, |cascade| cascade.texel as f32)),
            cascade_count: cascades.len() as u32,
            ..bytemuck::Zeroable::zeroed()
        }
    }

    pub fn for_region(self, lens: &Lens, region: Region) -> Self {
        let [ray_right, ray_up, ray_forward] = lens.rays(region).map(|ray| ray.as_vec3().into());
        let first_pixel = region.corner.map(|pixel| pixel as f32);
        Self {
            clip_from_scene: single(lens.clip_from_scene(region)),
            ray_right,
            ray_up,
            ray_forward,
            first_pixel,
            ..self
        }
    }

    pub fn for_cascade(self, cascade: &Cascade) -> Self {
        Self { clip_from_scene: single(cascade.clip_from_scene), ..self }
    }
}

fn single(matrix: DMat4) -> [f32; 16] {
    matrix.as_mat4().to_cols_array()
}

pub(super) const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

/// Holds one pass's globals. Write them, then submit that pass before writing the next one's.
pub(super) struct GlobalsBinding {
    buffer: wgpu::Buffer,
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
}

impl GlobalsBinding {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = gpu.buffer("globals", size_of::<Globals>(), wgpu::BufferUsages::UNIFORM);
        let layout = gpu.layout("globals", &[UNIFORM]);
        Self { group: gpu.bind(&layout, &[buffer.as_entire_binding()]), buffer, layout }
    }

    pub fn write(&self, gpu: &Gpu, globals: &Globals) {
        gpu.queue.write_buffer(&self.buffer, 0, bytemuck::bytes_of(globals));
    }
}
