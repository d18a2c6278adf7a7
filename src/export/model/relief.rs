//! A print as one height for each point of a fine grid: the top of whatever stands there.
//!
//! Such a solid has no overhang, no overlap and no loose part, and no two parts of it can meet along a bare edge.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    field::Field,
    parts::{ModelPart, PartKind},
    plot::{ModelArea, NOZZLE},
};
use crate::{
    failure::{Cancel, Interrupted},
    scenery::{Figure, Ground, Lod, Shape, WATER_LEVEL},
};

/// In millimetres: the base under the lowest point, the least step from water to land or from land to a roof,
/// and the least that is a step at all.
const BASE: f32 = 2.0;
const LEAST_STEP: f32 = 0.6;
const LAYER: f32 = 0.2;

/// Points are no further apart than the first, in millimetres, unless there would be more than the second to a side.
const SPACING: f64 = 0.135;
const POINTS_A_SIDE: f64 = 4000.0;

/// What is less than this across, in lots, is a mast or a post, and is printed only if it is thick enough as it is.
const NEEDLE: f32 = 0.14;

pub(super) struct HeightField {
    /// In points.
    pub width: usize,
    pub depth: usize,
    /// From one point to the next, in millimetres.
    pub spacing: f32,
    /// In millimetres, by rows from the north-west.
    pub heights: Vec<f32>,
    /// A whole number, so that like buildings come out alike.
    points_a_lot: f32,
    /// So many steps from point to point are as wide as the nozzle.
    nozzle_steps: usize,
}

impl HeightField {
    pub fn new(plot: &ModelArea, print_size: f64, cancel: &Cancel) -> Result<Self, Interrupted> {
        let lot = print_size / plot.side() as f64;
        let points = (lot / SPACING.max(print_size / POINTS_A_SIDE)).ceil();
        let [width, depth] = [plot.lots.width, plot.lots.height].map(|lots| lots as usize * points as usize + 1);
        let (spacing, nozzle_steps) = ((lot / points) as f32, (NOZZLE * points / lot - 1e-9).ceil() as usize);
        let mut relief = Self { width, depth, spacing, heights: Vec::new(), points_a_lot: points as f32, nozzle_steps };

        relief.lay_ground(plot);
        let lowest = relief.lowest();
        let (figures, land) = (Shape::ALL.map(Figure::of), &plot.city.plan.land);
        plot.for_each_part(Lod::Detail, cancel, |part| {
            let floor = land
                .surface(plot.lots.x as f64 + f64::from(part.centre.x), plot.lots.y as f64 + f64::from(part.centre.y));
            let Some(part) = relief.fit_to_print(part, floor as f32) else { return };
            let (placed, scale) = (part.placing(), Vec3::new(1.0, spacing, 1.0) * relief.points_a_lot);
            for triangle in figures[part.solid.shape as usize].triangles() {
                relief.raise(triangle.map(|corner| placed(corner) * scale));
            }
        })?;
        relief.shave(cancel)?;
        relief.heights.iter_mut().for_each(|height| *height += BASE - lowest);
        Ok(relief)
    }

    pub fn height(&self) -> f32 {
        self.heights.iter().copied().fold(0.0, f32::max)
    }

    fn lowest(&self) -> f32 {
        self.heights.iter().copied().fold(f32::MAX, f32::min)
    }

    /// Whether it is a block with next to nothing on top.
    pub fn is_blank(&self) -> bool {
        self.height() - self.lowest() < LAYER.max(self.height() / 20.0)
    }

    /// In millimetres.
    fn lot(&self) -> f32 {
        self.spacing * self.points_a_lot
    }

    fn lay_ground(&mut self, plot: &ModelArea) {
        let (land, count) = (&plot.city.plan.land, self.width * self.depth);
        self.heights = match plot.ground {
            Ground::Lagoon => vec![(WATER_LEVEL * self.lot()).min(-LEAST_STEP); count],
            _ if land.is_flat() => vec![0.0; count],
            _ => {
                let heights = Field::new(plot.lots, 1, |x, y| land.height(x, y) as f32);
                let point =
                    |at: usize| Vec2::new((at % self.width) as f32, (at / self.width) as f32) / self.points_a_lot;
                let printed = |height: f32| if height < 0.0 { -LEAST_STEP } else { height * self.lot() };
                (0..count).map(|at| printed(heights.at(point(at)))).collect()
            }
        };
    }

    /// However small the print, a building stays wide and high enough to come out.
    fn fit_to_print(&self, mut part: ModelPart, floor: f32) -> Option<ModelPart> {
        let (solid, lot) = (&mut part.solid, self.lot());
        let pose = &mut solid.pose;
        // Filled in below, a crane's jib or a lantern would be a wall or a pillar.
        let hangs = part.kind == PartKind::Furniture && pose.bottom > 0.1;
        if part.kind.is_building() && solid.lod == Lod::Mass && pose.half_size.min_element() > NEEDLE / 2.0 {
            let is_square_on = solid.shape == Shape::Box && solid.turn == 0.0;
            let least =
                (self.nozzle_steps + 1) as f32 / self.points_a_lot / 2.0 * if is_square_on { 1.0 } else { 1.42 };
            pose.half_size = pose.half_size.max(Vec2::splat(least));
            pose.top = pose.top.max(floor + LEAST_STEP / lot);
        } else if (0.0..LAYER).contains(&((pose.top - floor) * lot)) {
            pose.top = floor;
        }
        (!hangs).then_some(part)
    }

    /// Up to a triangle whose x and z count points.
    fn raise(&mut self, corners: [Vec3; 3]) {
        /// A point on an edge is inside, or fused buildings would be parted by a crack.
        const SLACK: f32 = 0.01;
        let [first, second, third] = corners;
        let normal = (second - first).cross(third - first);
        if normal.y < 1e-4 {
            return;
        }
        let (low, high, slope) = (first.min(second).min(third), first.max(second).max(third), -normal.xz() / normal.y);
        let between = |low: f32, high: f32, count: usize| {
            (low - SLACK).ceil() as usize..(((high + SLACK).floor() + 1.0) as usize).min(count)
        };
        for row in between(low.z, high.z, self.depth) {
            let (south, mut west, mut east) = ((row as f32).clamp(low.z, high.z), f32::MAX, f32::MIN);
            for (from, to) in [(first, second), (second, third), (third, first)] {
                let is_crossed = (from.z - south) * (to.z - south) < 0.0;
                let crossing = is_crossed.then(|| from.x + (to.x - from.x) * (south - from.z) / (to.z - from.z));
                for x in crossing.into_iter().chain(((from.z - south).abs() <= SLACK).then_some(from.x)) {
                    (west, east) = (west.min(x), east.max(x));
                }
            }
            let (columns, level) = (between(west, east, self.width), first.y + slope.y * (south - first.z));
            let heights = self.heights[row * self.width..].get_mut(columns.clone()).unwrap_or_default();
            for (height, column) in heights.iter_mut().zip(columns) {
                *height = height.max((level + slope.x * (column as f32 - first.x)).clamp(low.y, high.y));
            }
        }
    }

    /// Lowers each point until it lies in a square as wide as the nozzle that is all at least as high.
    fn shave(&mut self, cancel: &Cancel) -> Result<(), Interrupted> {
        let (steps, width) = (self.nozzle_steps, self.width);
        // First each point takes the lowest of the square that starts there, if there is room for one.
        for stride in [1, width] {
            for _ in 0..steps {
                cancel.check()?;
                for at in 0..self.heights.len() {
                    let is_last = stride == 1 && (at + 1) % width == 0;
                    let next = self.heights.get(at + stride).filter(|_| !is_last);
                    self.heights[at] = next.map_or(f32::MIN, |next| next.min(self.heights[at]));
                }
            }
        }
        // Then the highest of the squares that it lies in. The end of the row before has none to offer.
        for stride in [width, 1] {
            for _ in 0..steps {
                cancel.check()?;
                for at in (stride..self.heights.len()).rev() {
                    self.heights[at] = self.heights[at].max(self.heights[at - stride]);
                }
            }
        }
        Ok(())
    }
}
