//! The triangles of the shared shapes. Each runs from -1 to 1 across, and from 0 to 1 upward.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Shape;

const ROUND_SIDES: u16 = 12;

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub place: Vec3,
    pub normal: Vec3,
    /// Times a solid's half size, these give the way along the face and the face's half width.
    pub along: Vec2,
    pub span: Vec2,
}

impl Corner {
    /// Whether its face stands for a part of something round.
    pub fn is_on_a_curve(&self) -> bool {
        self.span.element_sum() != 1.0
    }
}

#[derive(Default)]
pub(crate) struct Figure {
    pub corners: Vec<Corner>,
    /// Anticlockwise from outside.
    pub indices: Vec<u16>,
}

impl Figure {
    fn made(make: impl FnOnce(&mut Self)) -> Self {
        let mut figure = Self::default();
        make(&mut figure);
        figure
    }

    pub fn of(shape: Shape) -> Self {
        Self::made(|figure| figure.shape(shape))
    }

    /// A crown with all its clumps.
    pub fn near_crown() -> Self {
        Self::made(|figure| figure.crown(true))
    }

    /// The faces of a box that look these ways.
    pub fn faces_of_a_box(normals: &[Vec3]) -> Self {
        Self::made(|figure| figure.cuboid(normals))
    }

    pub fn triangles(&self) -> impl Iterator<Item = [&Corner; 3]> {
        self.indices.as_chunks().0.iter().map(|indices| indices.map(|index| &self.corners[usize::from(index)]))
    }

    /// A flat convex face, turned so that it faces about `outward`.
    fn face(&mut self, corners: &[Vec3], outward: Vec3) {
        let area: Vec3 = corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum();
        let Some(normal) = area.try_normalize() else { return };
        let is_reversed = normal.dot(outward) < 0.0;
        let normal = if is_reversed { -normal } else { normal };
        let span = if normal.x.abs() > normal.z.abs() { Vec2::Y } else { Vec2::X };
        let first = self.corners.len() as u16;
        self.corners.extend(corners.iter().map(|&place| Corner { place, normal, along: place.xz() * span, span }));
        for next in first + 1..self.corners.len() as u16 - 1 {
            self.indices.extend(if is_reversed { [first, next + 1, next] } else { [first, next, next + 1] });
        }
    }

    /// A surface of revolution. Each ring is a radius, a height, and the outward and upward parts of its normal.
    fn lathe(&mut self, rings: &[[f32; 4]]) {
        let first = self.corners.len() as u16;
        for &[radius, height, outward, upward] in rings {
            self.corners.extend((0..=ROUND_SIDES).map(|side| {
                let angle = f32::from(side) / f32::from(ROUND_SIDES) * TAU - PI;
                let around = Vec3::new(angle.sin(), 0.0, angle.cos());
                let (corner, normal) = ((around * radius).with_y(height), (around * outward).with_y(upward));
                Corner { place: corner, normal, along: Vec2::X * angle, span: Vec2::X * PI }
            }));
        }
        let row = ROUND_SIDES + 1;
        for corner in (0..rings.len() as u16 - 1).flat_map(|ring| (0..ROUND_SIDES).map(move |side| ring * row + side)) {
            self.indices.extend([0, 1, row, 1, row + 1, row].map(|offset| first + corner + offset));
        }
    }

    fn cuboid(&mut self, normals: &[Vec3]) {
        for &normal in normals {
            let up = if normal.y != 0.0 { Vec3::NEG_Z } else { Vec3::Y };
            let right = up.cross(normal);
            let corners = [-right - up, right - up, right + up, up - right].map(|offset| normal + offset);
            self.face(&corners.map(|corner| corner.with_y(corner.y / 2.0 + 0.5)), normal);
        }
    }

    fn shape(&mut self, shape: Shape) {
        match shape {
            Shape::Box => self.cuboid(&[Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]),
            Shape::Drum => self.drum(),
            Shape::Dome => self.dome(),
            Shape::Crown => self.crown(false),
            Shape::Hull => self.hull(),
            Shape::Bridge | Shape::Viaduct => self.bridge(shape.arches()),
            Shape::Sail => self.sail(),
            Shape::Vanes => self.arms(4, [(0.2, 0.02), (1.0, 0.02), (1.0, 0.33), (0.2, 0.26)]),
            Shape::Wheel => self.arms(8, [(0.0, -0.01), (1.0, -0.015), (0.98, 0.02), (0.68, 0.36)]),
            Shape::Spars => self.arms(4, [(-0.06, -0.022), (1.0, -0.014), (1.0, 0.022), (-0.06, 0.04)]),
            Shape::Sheet => self.level(&[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]),
            Shape::Gusset => self.level(&[(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)]),
        }
    }

    fn drum(&mut self) {
        self.lathe(&[[1.0, 0.0, 1.0, 0.0], [1.0, 1.0, 1.0, 0.0]]);
        let top = &self.corners[self.corners.len() - usize::from(ROUND_SIDES)..];
        let rim: Vec<Vec3> = top.iter().map(|corner| corner.place).collect();
        self.face(&rim, Vec3::Y);
    }

    fn dome(&mut self) {
        let ring = |step: f32| (step / 4.0 * FRAC_PI_2).sin_cos();
        self.lathe(&[0.0, 1.0, 2.0, 3.0, 4.0].map(ring).map(|(up, out)| [out, up, out, up]));
    }

    /// An icosahedron, placed in a ball of radius 1. Its normals lean toward the ball's, so a crown is lit as one.
    fn clump(&mut self, centre: Vec3, radius: f32) {
        let first = self.corners.len() as u16;
        let belt = (0..10u8).map(|step| {
            let around = Vec2::from_angle(f32::from(step) / 10.0 * TAU + centre.x * 9.0);
            Vec3::new(around.y, if step % 2 == 0 { 0.5 } else { -0.5 }, around.x).normalize()
        });
        for direction in belt.chain([Vec3::Y, Vec3::NEG_Y]) {
            let (corner, normal) = (centre + direction * radius, direction + centre * 0.8);
            let (place, normal) = (corner.with_y(corner.y / 2.0 + 0.5), normal.with_y(normal.y * 2.0));
            self.corners.push(Corner { place, normal, along: Vec2::ZERO, span: Vec2::ZERO });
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

    fn sail(&mut self) {
        const STEPS: u16 = 4;
        for side in [1.0, -1.0] {
            let first = self.corners.len() as u16;
            for (up, along) in [0.0, 0.5, 1.0].into_iter().flat_map(|up| (0..=STEPS).map(move |along| (up, along))) {
                let along = f32::from(along) / f32::from(STEPS) * 2.0 - 1.0;
                // The yard is shorter than the boom, and peaks aft.
                let (x, y) = (along * (1.0 - 0.26 * up) + 0.2 * up, up * (0.83 - 0.17 * along));
                let belly = 0.2 + 0.8 * (1.0 - along * along) * (1.0 - 0.5 * up * up);
                // A sail is thin, so its normals are bent far more than its shape is, to show the wind in it.
                let (place, normal) = (Vec3::new(x, y, side * belly), Vec3::new(1.3 * along, 2.2 * up, side));
                self.corners.push(Corner { place, normal, along: Vec2::ZERO, span: Vec2::ZERO });
            }
            let row = STEPS + 1;
            let quad = if side > 0.0 { [0, 1, row, 1, row + 1, row] } else { [0, row, 1, 1, row, row + 1] };
            for corner in (0..2).flat_map(|up| (0..STEPS).map(move |along| up * row + along)) {
                self.indices.extend(quad.map(|offset| first + corner + offset));
            }
        }
    }

    /// `count` copies of an upright arm, evenly spaced round a hub.
    fn arms(&mut self, count: u8, arm: [(f32, f32); 4]) {
        for turn in (0..count).map(|step| Vec2::from_angle((f32::from(step) + 0.5) * TAU / f32::from(count))) {
            for side in [-1.0, 1.0] {
                let corners = arm.map(|corner| turn.rotate(corner.into()));
                self.face(&corners.map(|corner| Vec3::new(corner.x, 0.5 + corner.y / 2.0, side)), Vec3::Z * side);
            }
        }
    }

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
}
