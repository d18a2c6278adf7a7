//! The closed surface of a relief, in few triangles.
//!
//! The top is parted into rectangles that are flat, or one step wide and straight. Each is then filled with triangles
//! that use every corner on its border, its neighbours' too, so that none meets another in the middle of an edge.

use std::io::{self, Write};

use glam::Vec3;

use super::relief::HeightField;
use crate::failure::{Cancel, Interrupted};

/// How far from flat a rectangle may be, in millimetres.
const TOLERANCE: f32 = 0.02;

/// Added to a point's number for the one on the bed below it; and the middle of the bed.
const BELOW: u32 = 1 << 31;
const MIDDLE: u32 = u32::MAX;

/// Its north-west point, and its steps east and south.
#[derive(Clone, Copy)]
struct SkinQuad {
    first: usize,
    across: usize,
    down: usize,
}

pub(super) struct Skin {
    relief: HeightField,
    /// Points, anticlockwise from outside.
    triangles: Vec<[u32; 3]>,
}

impl Skin {
    pub fn new(relief: HeightField, cancel: &Cancel) -> Result<Self, Interrupted> {
        let (patches, width) = (patches(&relief, cancel)?, relief.width);
        let mut is_corner = vec![false; relief.heights.len()];
        for SkinQuad { first, across, down } in &patches {
            [0, *across, down * width, down * width + across].into_iter().for_each(|at| is_corner[first + at] = true);
        }
        let whole = SkinQuad { first: 0, across: width - 1, down: relief.depth - 1 };
        let mut skin = Self { relief, triangles: Vec::new() };
        for patch in patches {
            cancel.check()?;
            skin.fill(patch, &is_corner);
        }
        skin.close(whole, &is_corner);
        Ok(skin)
    }

    /// The corners on the two ways round from north-west to south-east, without those two: by the north, and by the west.
    /// Each has its count of steps.
    fn ways_round(&self, SkinQuad { first, across, down }: SkinQuad, is_corner: &[bool]) -> [Vec<(usize, u32)>; 2] {
        let width = self.relief.width;
        [(across, 1, width), (down, width, 1)].map(|(turn, stride, next_stride)| {
            let point = |steps: usize| first + steps.min(turn) * stride + steps.saturating_sub(turn) * next_stride;
            let corners = (1..across + down).filter(|steps| is_corner[point(*steps)]);
            corners.map(|steps| (steps, point(steps) as u32)).collect()
        })
    }

    fn fill(&mut self, patch: SkinQuad, is_corner: &[bool]) {
        let [northern, western] = self.ways_round(patch, is_corner);
        let (first, last) = (patch.first as u32, (patch.first + patch.down * self.relief.width + patch.across) as u32);
        if let ([(_, north_east)], [(_, south_west)]) = (&northern[..], &western[..])
            && self.prefers([first, last], [*north_east, *south_west])
        {
            return self.triangles.extend([[first, last, *north_east], [first, *south_west, last]]);
        }
        let (mut north, mut west) = (0, 0);
        self.triangles.push([first, western[0].1, northern[0].1]);
        while let Some(goes_north) = match (northern.get(north + 1), western.get(west + 1)) {
            (Some(one), Some(other)) => Some(one.0 <= other.0),
            (one, other) => one.or(other).map(|_| one.is_some()),
        } {
            let [from_north, from_west] = [northern[north].1, western[west].1];
            *(if goes_north { &mut north } else { &mut west }) += 1;
            self.triangles.push([from_north, from_west, if goes_north { northern[north].1 } else { western[west].1 }]);
        }
        self.triangles.push([northern[north].1, western[west].1, last]);
    }

    /// Whether to fold a rectangle along one diagonal rather than the other. The more level one keeps a slanting wall
    /// straight, but where two high corners face each other, a ridge between them would be too thin to print.
    fn prefers(&self, one: [u32; 2], other: [u32; 2]) -> bool {
        let [(low, high), (other_low, other_high)] = [one, other].map(|ends| {
            let [from, to] = ends.map(|point| self.relief.heights[point as usize]);
            (from.min(to), from.max(to))
        });
        high < other_low || (low <= other_high && high - low < other_high - other_low)
    }

    /// Adds the sides and the underside.
    fn close(&mut self, whole: SkinQuad, is_corner: &[bool]) {
        let [northern, western] = self.ways_round(whole, is_corner).map(|way| way.into_iter().map(|(_, point)| point));
        let last = self.relief.heights.len() as u32 - 1;
        let rim: Vec<u32> = [0].into_iter().chain(western).chain([last]).chain(northern.rev()).chain([0]).collect();
        for &[from, to] in rim.array_windows() {
            let [foot, next_foot] = [from | BELOW, to | BELOW];
            self.triangles.extend([[from, foot, next_foot], [from, next_foot, to], [foot, MIDDLE, next_foot]]);
        }
    }

    /// With x east, y north and z up.
    fn place(&self, point: u32) -> Vec3 {
        let HeightField { width, depth, spacing, ref heights, .. } = self.relief;
        if point == MIDDLE {
            return Vec3::new((width - 1) as f32, (depth - 1) as f32, 0.0) * spacing / 2.0;
        }
        let at = (point & !BELOW) as usize;
        let height = if point & BELOW == 0 { heights[at] } else { 0.0 };
        Vec3::new((at % width) as f32 * spacing, (depth - 1 - at / width) as f32 * spacing, height)
    }

    pub fn write_stl(&self, mut out: &mut dyn Write) -> io::Result<()> {
        let triangles = self.triangles.iter().map(|points| {
            let corners = points.map(|point| self.place(point));
            let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
            let vector = |vector: Vec3| stl_io::Vector::new(vector.to_array());
            stl_io::Triangle { normal: vector(normal), vertices: corners.map(vector) }
        });
        stl_io::write_stl(&mut out, triangles)
    }
}

/// Each starts at the first step that none has covered, and grows east and then south for as long as it can.
fn patches(
    HeightField { width, depth, heights, .. }: &HeightField,
    cancel: &Cancel,
) -> Result<Vec<SkinQuad>, Interrupted> {
    let (mut is_covered, mut patches) = (vec![false; heights.len()], Vec::new());
    for row in 0..depth - 1 {
        cancel.check()?;
        for column in 0..width - 1 {
            let first = row * width + column;
            if is_covered[first] {
                continue;
            }
            let height = |east: usize, south: usize| heights[first + south * width + east];
            let (eastward, southward) = (height(1, 0) - height(0, 0), height(0, 1) - height(0, 0));
            let twist = height(1, 1) - height(0, 1) - eastward;
            let fits = |east: usize, south: usize, twist: f32| {
                let foreseen = height(0, 0) + eastward * east as f32 + (southward + twist * east as f32) * south as f32;
                (height(east, south) - foreseen).abs() <= TOLERANCE
            };
            let is_in_line =
                |east: &usize| !is_covered[first + east - 1] && fits(*east, 0, twist) && fits(*east, 1, twist);
            let across = 1 + (2..width - column).take_while(is_in_line).count();
            // Only a strip may twist, as a gable's wall does.
            let twist = if across == 1 { twist } else { 0.0 };
            let is_in_plane = |south: &usize| (0..=across).all(|east| fits(east, *south, twist));
            let down = (1..depth - row).take_while(is_in_plane).count().max(1);
            (0..down).for_each(|south| is_covered[first + south * width..][..across].fill(true));
            patches.push(SkinQuad { first, across, down });
        }
    }
    Ok(patches)
}
