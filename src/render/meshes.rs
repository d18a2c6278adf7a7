//! The few meshes that everything is drawn from. A solid's runs from -1 to 1 across, and from 0 to 1 upward.

use std::{
    f32::consts::{FRAC_PI_2, PI, TAU},
    ops::Range,
};

use glam::{Vec2, Vec3, Vec3Swizzles};
use wgpu::util::DeviceExt;

use super::{Gpu, shaders::wgsl_twin};
use crate::scenery::Shape;

wgsl_twin! {
    /// `shaders/solids.wgsl` explains the fields.
    pub(super) struct MeshVertex {
        corner: [f32; 4],
        normal: Vec3,
        along: Vec2,
        span: Vec2,
    }
}

impl MeshVertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x3, 2 => Float32x2, 3 => Float32x2],
    };

    fn bare(corner: Vec3, normal: Vec3) -> Self {
        Self { corner: corner.extend(0.0).into(), normal, along: Vec2::ZERO, span: Vec2::ZERO }
    }
}

const ROUND_SIDES: u16 = 12;

#[derive(Default)]
struct Geometry {
    vertices: Vec<MeshVertex>,
    indices: Vec<u16>,
}

impl Geometry {
    /// A flat convex face, turned so that it faces about `outward`.
    fn face(&mut self, corners: &[Vec3], outward: Vec3) {
        let area: Vec3 = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum();
        let Some(normal) = area.try_normalize() else { return };
        let is_reversed = normal.dot(outward) < 0.0;
        let normal = if is_reversed { -normal } else { normal };
        let span = if normal.x.abs() > normal.z.abs() { Vec2::Y } else { Vec2::X };
        let first = self.vertices.len() as u16;
        self.vertices.extend(corners.iter().map(|&corner| MeshVertex {
            corner: corner.extend(0.0).into(),
            normal,
            along: corner.xz() * span,
            span,
        }));
        for next in first + 1..self.vertices.len() as u16 - 1 {
            self.indices.extend(if is_reversed { [first, next + 1, next] } else { [first, next, next + 1] });
        }
    }

    /// Turns rings about the upright axis. Each has a radius and a height, and the same two parts of its normal.
    fn lathe(&mut self, rings: &[[f32; 4]]) {
        let first = self.vertices.len() as u16;
        for &[radius, height, outward, upward] in rings {
            self.vertices.extend((0..=ROUND_SIDES).map(|side| {
                let angle = f32::from(side) / f32::from(ROUND_SIDES) * TAU - PI;
                let around = Vec3::new(angle.sin(), 0.0, angle.cos());
                let (corner, normal) = ((around * radius).with_y(height), (around * outward).with_y(upward));
                MeshVertex { corner: corner.extend(0.0).into(), normal, along: Vec2::X * angle, span: Vec2::X * PI }
            }));
        }
        let row = ROUND_SIDES + 1;
        for corner in (0..rings.len() as u16 - 1).flat_map(|ring| (0..ROUND_SIDES).map(move |side| ring * row + side)) {
            self.indices.extend([0, 1, row, 1, row + 1, row].map(|offset| first + corner + offset));
        }
    }

    fn cuboid(&mut self, normals: &[Vec3]) {
        for &normal in normals {
            let up = if normal == Vec3::Y { Vec3::NEG_Z } else { Vec3::Y };
            let right = up.cross(normal);
            let corners = [-right - up, right - up, right + up, up - right].map(|offset| normal + offset);
            self.face(&corners.map(|corner| corner.with_y(corner.y / 2.0 + 0.5)), normal);
        }
    }

    /// Faces of a box that the shader turns toward whoever looks, so that the rest are never worked out.
    fn facing(&mut self, normals: &[Vec3]) {
        let first = self.vertices.len();
        self.cuboid(normals);
        self.vertices[first..].iter_mut().for_each(|vertex| vertex.corner[3] = 1.0);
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

    fn shape(&mut self, shape: Shape) {
        match shape {
            Shape::Box => self.cuboid(&[Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]),
            Shape::Drum => self.drum(),
            Shape::Dome => self.dome(),
            Shape::Crown => self.crown(false),
            Shape::Hull => self.hull(),
            Shape::Bridge => self.bridge(&[[0.0, 0.8, 0.78]]),
            Shape::Viaduct => self.bridge(&[[-0.62, 0.27, 0.6], [0.0, 0.3, 0.79], [0.62, 0.27, 0.6]]),
            Shape::Sheet => self.level(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]),
            Shape::Gusset => self.level(&[(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)]),
        }
    }

    fn drum(&mut self) {
        self.lathe(&[[1.0, 0.0, 1.0, 0.0], [1.0, 1.0, 1.0, 0.0]]);
        let top = &self.vertices[self.vertices.len() - usize::from(ROUND_SIDES)..];
        let rim: Vec<Vec3> = top.iter().map(|vertex| Vec3::from_slice(&vertex.corner)).collect();
        self.face(&rim, Vec3::Y);
    }

    fn dome(&mut self) {
        let ring = |step: f32| (step / 4.0 * FRAC_PI_2).sin_cos();
        self.lathe(&[0.0, 1.0, 2.0, 3.0, 4.0].map(ring).map(|(up, out)| [out, up, out, up]));
    }

    /// An icosahedron, placed in a ball of radius 1. Its normals lean toward the ball's, so a crown is lit as one.
    fn clump(&mut self, centre: Vec3, radius: f32) {
        let first = self.vertices.len() as u16;
        let belt = (0..10u8).map(|step| {
            let around = Vec2::from_angle(f32::from(step) / 10.0 * TAU + centre.x * 9.0);
            Vec3::new(around.y, if step % 2 == 0 { 0.5 } else { -0.5 }, around.x).normalize()
        });
        for direction in belt.chain([Vec3::Y, Vec3::NEG_Y]) {
            let (corner, normal) = (centre + direction * radius, direction + centre * 0.8);
            self.vertices.push(MeshVertex::bare(corner.with_y(corner.y / 2.0 + 0.5), normal.with_y(normal.y * 2.0)));
        }
        for step in (0..10).step_by(2) {
            let [upper, lower, next_upper, next_lower] = [0, 1, 2, 3].map(|more| (step + more) % 10);
            let triangles = [
                [10, upper, next_upper],
                [upper, lower, next_upper],
                [lower, next_lower, next_upper],
                [11, next_lower, lower],
            ];
            self.indices.extend(triangles.as_flattened().iter().map(|index| first + index));
        }
    }

    fn crown(&mut self, is_near: bool) {
        if !is_near {
            return self.clump(Vec3::ZERO, 1.04);
        }
        self.clump(Vec3::ZERO, 0.85);
        for (count, reach, level, radius) in [(5u8, 0.56, -0.2, 0.52), (3, 0.34, 0.48, 0.52)] {
            for step in (0..count).map(f32::from) {
                let around = Vec2::from_angle(step / f32::from(count) * TAU + level) * reach;
                self.clump(Vec3::new(around.x, level + 0.09 * (step * 2.4).sin(), around.y), radius);
            }
        }
    }

    fn hull(&mut self) {
        let gunwale = [(1.0, 0.0), (0.45, 0.85), (-0.3, 1.0), (-1.0, 0.62), (-1.0, -0.62), (-0.3, -1.0), (0.45, -0.85)];
        let gunwale = gunwale.map(|(x, z)| Vec3::new(x, 1.0, z));
        let keel = |point: Vec3| point * Vec3::new(0.84, 0.0, 0.7);
        let deck = |point: Vec3| point * Vec3::new(0.86, 0.97, 0.72);
        for (one, other) in gunwale.into_iter().zip(gunwale.into_iter().cycle().skip(1)) {
            self.face(&[one, other, keel(other), keel(one)], (one + other).with_y(0.0));
            self.face(&[one, other, deck(other), deck(one)], Vec3::Y);
        }
        self.face(&gunwale.map(deck), Vec3::Y);
    }

    /// Each arch has its middle, its half width and its height.
    fn bridge(&mut self, arches: &[[f32; 3]]) {
        const ARCH_STEPS: u8 = 8;
        /// The height of the road at each end, and of the parapet above the road.
        const LANDING: f32 = 0.42;
        const PARAPET: f32 = 0.12;
        const ROAD_HALF_WIDTH: f32 = 0.76;
        let mut underside = vec![Vec2::NEG_X];
        for [middle, half_width, height] in arches {
            let around = (0..=ARCH_STEPS).map(|step| Vec2::from_angle(f32::from(step) / f32::from(ARCH_STEPS) * PI));
            underside.extend(around.map(|around| Vec2::new(middle - half_width * around.x, height * around.y)));
        }
        underside.push(Vec2::X);
        let road = |foot: Vec2| foot.with_y(LANDING + (1.0 - PARAPET - LANDING) * (1.0 - foot.x * foot.x));
        let parapet = |foot: Vec2| road(foot) + Vec2::Y * PARAPET;
        for feet in underside.windows(2) {
            let mut strip = |one: &dyn Fn(Vec2) -> Vec3, other: &dyn Fn(Vec2) -> Vec3, outward| {
                self.face(&[one(feet[0]), one(feet[1]), other(feet[1]), other(feet[0])], outward)
            };
            strip(&|foot| foot.extend(-1.0), &|foot| foot.extend(1.0), Vec3::NEG_Y);
            strip(&|foot| road(foot).extend(-ROAD_HALF_WIDTH), &|foot| road(foot).extend(ROAD_HALF_WIDTH), Vec3::Y);
            for side in [-1.0, 1.0] {
                let inner = |foot| parapet(foot).extend(side * ROAD_HALF_WIDTH);
                strip(&|foot| foot.extend(side), &|foot| parapet(foot).extend(side), Vec3::Z * side);
                strip(&|foot| parapet(foot).extend(side), &inner, Vec3::Y);
                strip(&inner, &|foot| road(foot).extend(side * ROAD_HALF_WIDTH), Vec3::Z * -side);
            }
        }
    }

    fn level(&mut self, corners: &[(f32, f32)]) {
        self.face(&corners.iter().map(|(x, z)| Vec3::new(*x, 1.0, *z)).collect::<Vec<_>>(), Vec3::Y);
    }

    /// 64 texels wide with so many quads a side, and a skirt where y is 1.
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
    /// As the sun sees it.
    Silhouette(Shape),
    /// A crown with all its clumps.
    NearCrown,
    /// All that can show of a box with upright sides; and of one under a roof, or of any box from below.
    ThreeFaces,
    TwoFaces,
}

impl SolidMesh {
    /// Its number among [`Meshes::solids`].
    pub fn number(self) -> usize {
        match self {
            Self::NearCrown => 0,
            Self::ThreeFaces => 1,
            Self::TwoFaces => 2,
            Self::Whole(shape) => 3 + 2 * shape as usize,
            Self::Silhouette(shape) => 4 + 2 * shape as usize,
        }
    }
}

/// Several meshes in one pair of buffers, so that going from one to another costs nothing.
pub(super) struct Meshes {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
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
        let buffer = |contents, usage| {
            gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some(label), contents, usage })
        };
        Self {
            vertices: buffer(bytemuck::cast_slice(&geometry.vertices), wgpu::BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(&geometry.indices), wgpu::BufferUsages::INDEX),
            ranges,
        }
    }

    pub fn solids(gpu: &Gpu) -> Self {
        use SolidMesh::*;
        let shapes = Shape::ALL.into_iter().flat_map(|shape| [Whole(shape), Silhouette(shape)]);
        Self::new(gpu, "solids", [NearCrown, ThreeFaces, TwoFaces].into_iter().chain(shapes), |geometry, mesh| {
            match mesh {
                NearCrown => geometry.crown(true),
                ThreeFaces => geometry.facing(&[Vec3::Y, Vec3::X, Vec3::Z]),
                TwoFaces => geometry.facing(&[Vec3::X, Vec3::Z]),
                Whole(shape) => geometry.shape(shape),
                Silhouette(shape) => {
                    let mut whole = Geometry::default();
                    whole.shape(shape);
                    geometry.welded(&whole);
                }
            }
        })
    }

    /// Patches of ground with so many quads a side.
    pub fn ground(gpu: &Gpu, quads: &[u16]) -> Self {
        Self::new(gpu, "ground", quads.iter().copied(), Geometry::patch)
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
