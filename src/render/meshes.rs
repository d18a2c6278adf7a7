//! The few meshes that everything is drawn from.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{gpu::Gpu, owned::Buffer, shaders::wgsl_twin};
use crate::scenery::{Corner, Figure, Shape};

wgsl_twin! {
    /// `shaders/solids.wgsl` explains the fields.
    pub(super) struct MeshVertex {
        corner: [f32; 4],
        normal: Vec3,
        along_and_span: [Vec2; 2],
    }
}

impl MeshVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x4],
    };

    fn bare(corner: Vec3, normal: Vec3) -> Self {
        Self { corner: corner.extend(0.0).into(), normal, along_and_span: [Vec2::ZERO; 2] }
    }
}

#[derive(Default)]
struct Geometry {
    vertices: Vec<MeshVertex>,
    indices: Vec<u16>,
}

impl Geometry {
    /// If `is_facing`, the vertex shader turns the faces toward the viewer, so that the mesh needs no back faces.
    fn add(&mut self, figure: &Figure, is_facing: bool) {
        let first = self.vertices.len() as u16;
        self.indices.extend(figure.indices.iter().map(|index| first + index));
        self.vertices.extend(figure.corners.iter().map(|&Corner { place, normal, along, span }| MeshVertex {
            corner: place.extend(is_facing.into()).into(),
            normal,
            along_and_span: [along, span],
        }));
    }

    /// Adds another's faces with each corner only once, for when only their depth matters.
    fn welded(&mut self, other: &Self) {
        let first = self.vertices.len();
        for vertex in other.indices.iter().map(|index| other.vertices[usize::from(*index)]) {
            let known = self.vertices[first..].iter().position(|known| known.corner == vertex.corner);
            self.indices.push(known.map_or(self.vertices.len(), |known| first + known) as u16);
            self.vertices.extend(known.is_none().then_some(vertex));
        }
    }

    /// A ground patch: a grid of quads, 64 texels wide, with a skirt where y is 1.
    fn patch(&mut self, quads: u16) {
        let (first, side) = (self.vertices.len() as u16, quads + 3);
        let place = |index: u16| f32::from(index.clamp(1, side - 2) - 1) * 64.0 / f32::from(quads);
        let is_skirt = |index: u16| index == 0 || index == side - 1;
        let grid = |count: u16| (0..count).flat_map(move |row| (0..count).map(move |column| (column, row)));
        let vertex = |(column, row)| {
            MeshVertex::bare(
                Vec3::new(place(column), f32::from(is_skirt(column) || is_skirt(row)), place(row)),
                Vec3::Y,
            )
        };
        let quad = |(column, row)| [0, side, 1, 1, side, side + 1].map(|offset| first + row * side + column + offset);
        self.vertices.extend(grid(side).map(vertex));
        self.indices.extend(grid(side - 1).flat_map(quad));
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SolidMesh {
    Whole(Shape),
    /// The mesh for the shadow pass.
    Silhouette(Shape),
    /// A crown with all its clumps.
    NearCrown,
    /// All that can show of a box with upright sides; and of one under a roof, or of any box from below.
    ThreeFaces,
    TwoFaces,
    /// A box with upright sides, and any box, for an eye that may be under it.
    FourFaces,
    SixFaces,
}

impl SolidMesh {
    /// The mesh's index in [`Meshes::solids`].
    pub fn number(self) -> usize {
        match self {
            Self::NearCrown => 0,
            Self::ThreeFaces => 1,
            Self::TwoFaces => 2,
            Self::FourFaces => 3,
            Self::SixFaces => 4,
            Self::Whole(shape) => 5 + 2 * shape as usize,
            Self::Silhouette(shape) => 6 + 2 * shape as usize,
        }
    }
}

/// Several meshes in one pair of buffers, so that going from one to another costs nothing.
pub(super) struct Meshes {
    vertices: Buffer,
    indices: Buffer,
    ranges: Vec<Range<u32>>,
}

impl Meshes {
    fn new<T>(gpu: &Gpu, label: &str, kinds: impl IntoIterator<Item = T>, add: impl Fn(&mut Geometry, T)) -> Self {
        let mut geometry = Geometry::default();
        let range = |kind| {
            let first = geometry.indices.len() as u32;
            add(&mut geometry, kind);
            first..geometry.indices.len() as u32
        };
        let ranges = kinds.into_iter().map(range).collect();
        // Buffers are written in whole words.
        geometry.indices.resize(geometry.indices.len().next_multiple_of(2), 0);
        Self {
            vertices: gpu.buffer_of(label, bytemuck::cast_slice(&geometry.vertices), wgpu::BufferUsages::VERTEX),
            indices: gpu.buffer_of(label, bytemuck::cast_slice(&geometry.indices), wgpu::BufferUsages::INDEX),
            ranges,
        }
    }

    pub fn solids(gpu: &Gpu) -> Self {
        use SolidMesh::*;
        let shapes = Shape::ALL.into_iter().flat_map(|shape| [Whole(shape), Silhouette(shape)]);
        Self::new(
            gpu,
            "solids",
            [NearCrown, ThreeFaces, TwoFaces, FourFaces, SixFaces].into_iter().chain(shapes),
            |geometry, mesh| match mesh {
                NearCrown => geometry.add(&Figure::near_crown(), false),
                ThreeFaces => geometry.add(&Figure::faces_of_a_box(&[Vec3::Y, Vec3::X, Vec3::Z]), true),
                TwoFaces => geometry.add(&Figure::faces_of_a_box(&[Vec3::X, Vec3::Z]), true),
                FourFaces => geometry.add(&Figure::faces_of_a_box(&[Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_Y]), true),
                SixFaces => geometry
                    .add(&Figure::faces_of_a_box([Vec3::AXES, Vec3::AXES.map(|axis| -axis)].as_flattened()), false),
                Whole(shape) => geometry.add(&Figure::of(shape), false),
                Silhouette(shape) => {
                    let mut whole = Geometry::default();
                    whole.add(&Figure::of(shape), false);
                    geometry.welded(&whole);
                }
            },
        )
    }

    /// Patches of ground with so many quads a side.
    pub fn ground(gpu: &Gpu, quads: &[u16]) -> Self {
        Self::new(gpu, "ground", quads.iter().copied(), Geometry::patch)
    }

    /// Each is rows of so many points, with their normals.
    pub fn height_fields(gpu: &Gpu, fields: &[Vec<(Vec3, Vec3)>], columns: u16) -> Self {
        Self::new(gpu, "height fields", fields, |geometry, points| {
            let first = geometry.vertices.len() as u16;
            geometry.vertices.extend(points.iter().map(|(point, normal)| MeshVertex::bare(*point, *normal)));
            let corners = (0..points.len() as u16 - columns).filter(|corner| corner % columns != columns - 1);
            let quads = corners.map(|corner| [0, 1, columns, 1, columns + 1, columns].map(|offset| corner + offset));
            // What lies under the sea is never seen.
            let quads = quads.filter(|quad| quad.iter().any(|corner| points[usize::from(*corner)].0.y > -0.5));
            geometry.indices.extend(quads.flatten().map(|corner| first + corner));
        })
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
    }

    /// Draws one of the bound meshes for some of the bound instances.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, mesh: usize, instances: Range<u32>) {
        pass.draw_indexed(self.ranges[mesh].clone(), 0, instances);
    }
}
