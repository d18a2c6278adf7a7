//! The few meshes that everything is drawn from.

use glam::Vec3;
use wgpu::util::DeviceExt;

use super::Gpu;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct ShapeVertex {
    corner: Vec3,
    normal: Vec3,
}

impl ShapeVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    };
}

pub(super) struct Shape {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    index_count: u32,
}

impl Shape {
    fn new(gpu: &Gpu, label: &str, vertices: &[ShapeVertex], indices: &[u16]) -> Self {
        let buffer = |contents, usage| {
            gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some(label), contents, usage })
        };
        Self {
            vertices: buffer(bytemuck::cast_slice(vertices), wgpu::BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(indices), wgpu::BufferUsages::INDEX),
            index_count: indices.len() as u32,
        }
    }

    /// A box with no floor.
    pub fn whole_box(gpu: &Gpu) -> Self {
        Self::faces(gpu, "box", &[Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z])
    }

    /// As many faces of a box as can be seen at once.
    pub fn half_box(gpu: &Gpu) -> Self {
        Self::faces(gpu, "half box", &[Vec3::Y, Vec3::X, Vec3::Z])
    }

    fn faces(gpu: &Gpu, label: &str, normals: &[Vec3]) -> Self {
        let face = |&normal: &Vec3| {
            let up = if normal == Vec3::Y { Vec3::NEG_Z } else { Vec3::Y };
            let right = up.cross(normal);
            [-right - up, right - up, right + up, up - right]
                .map(|offset| ShapeVertex { corner: (normal + offset) / 2.0 + 0.5, normal })
        };
        let vertices: Vec<_> = normals.iter().flat_map(face).collect();
        let indices: Vec<_> =
            (0..normals.len() as u16).flat_map(|face| [0, 1, 2, 0, 2, 3].map(|corner| face * 4 + corner)).collect();
        Self::new(gpu, label, &vertices, &indices)
    }

    /// A crown of unit width and height that narrows to the ground.
    pub fn tree(gpu: &Gpu) -> Self {
        const SIDES: u16 = 5;
        let mut vertices = vec![
            ShapeVertex { corner: Vec3::Y, normal: Vec3::Y },
            ShapeVertex { corner: Vec3::Y * -0.05, normal: Vec3::NEG_Y },
        ];
        for (twist, radius, height, rise) in [(0.0, 0.5, 0.34, -0.25), (0.5, 0.42, 0.78, 0.6)] {
            vertices.extend((0..SIDES).map(|side| {
                let (sine, cosine) = ((f32::from(side) + twist) / f32::from(SIDES) * std::f32::consts::TAU).sin_cos();
                ShapeVertex {
                    corner: Vec3::new(sine * radius, height, cosine * radius),
                    normal: Vec3::new(sine, rise, cosine),
                }
            }));
        }
        let (lower, upper) = (|side: u16| 2 + side % SIDES, |side: u16| 2 + SIDES + side % SIDES);
        let triangles = |side| {
            let next = side + 1;
            [
                [1, lower(next), lower(side)],
                [lower(side), lower(next), upper(side)],
                [upper(side), lower(next), upper(next)],
                [upper(side), upper(next), 0],
            ]
        };
        Self::new(gpu, "tree", &vertices, &(0..SIDES).flat_map(triangles).flatten().collect::<Vec<_>>())
    }

    /// A patch 64 texels wide with so many quads a side, and a skirt where y is 1.
    pub fn ground(gpu: &Gpu, quads: u16) -> Self {
        let side = quads + 3;
        let place = |index: u16| f32::from(index.clamp(1, side - 2) - 1) * 64.0 / f32::from(quads);
        let is_skirt = |index: u16| index == 0 || index == side - 1;
        let grid = |count: u16| (0..count).flat_map(move |row| (0..count).map(move |column| (column, row)));
        let vertex = |(column, row)| ShapeVertex {
            corner: Vec3::new(place(column), f32::from(is_skirt(column) || is_skirt(row)), place(row)),
            normal: Vec3::Y,
        };
        let quad = |(column, row)| [0, side, 1, 1, side, side + 1].map(|offset| row * side + column + offset);
        Self::new(
            gpu,
            "ground",
            &grid(side).map(vertex).collect::<Vec<_>>(),
            &grid(side - 1).flat_map(quad).collect::<Vec<_>>(),
        )
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
    }

    /// Draws the bound shape once for each of `count` instances.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: wgpu::BufferSlice, count: u32) {
        pass.set_vertex_buffer(1, instances);
        pass.draw_indexed(0..self.index_count, 0, 0..count);
    }
}
