//! Pairs the solids of two generations, so that the shader can move each from one pose to the other.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::{
    city::noise,
    life::Rect,
    render::{shaders::wgsl_twin, unit_byte},
    scenery::{Material, Pose, Shape, Solid, WATER_LEVEL},
};

wgsl_twin! {
    /// `shaders/solids.wgsl` explains the fields.
    pub(in crate::render) struct Instance {
        lot: [i32; 2],
        last_plan: [f32; 4],
        plan: [f32; 4],
        levels: [f32; 4],
        tapers: [u8; 4],
        last_colour: [u8; 4],
        colour_and_luck: [u8; 4],
        accent_and_turn: [u8; 4],
        kinds: [u8; 4],
    }
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Sint32x2, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Unorm8x4,
            9 => Unorm8x4, 10 => Unorm8x4, 11 => Unorm8x4, 12 => Uint8x4,
        ],
    };
}

/// Which of the frame's blends moves a solid. New land is up before the old starts down, so none dips between.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    Buildings,
    Land,
    Rising,
    Sinking,
}

/// A solid on its way from one pose to another.
pub(super) struct Morph {
    pub from: Solid,
    pub to: Solid,
    pace: Pace,
}

/// Whether it is part of the land, which never changes shape but only rises and sinks.
fn is_land(solid: &Solid, pace: Pace) -> bool {
    pace == Pace::Land && matches!(solid.material, Material::Paving | Material::Lawn | Material::Quay)
}

fn is_same(one: &Solid, other: &Solid, pace: Pace) -> bool {
    let kind = |solid: &Solid| (solid.shape, solid.rank, solid.motion, solid.turn, solid.material.has_windows());
    let is_in_place = one.pose == other.pose || (one.shape == Shape::Crown && one.pose.centre == other.pose.centre);
    kind(one) == kind(other)
        && (one.material == other.material || one.material.has_windows())
        && (pace == Pace::Buildings || is_in_place)
}

/// Where a solid comes from or goes to. If its whole lot does, that shrinks toward the lot's `foot`.
fn absent(solid: &Solid, pace: Pace, foot: Option<f32>) -> Solid {
    /// Land goes this far under, so that lawns and walls keep their places on it.
    const DEPTH: f32 = 0.06 - WATER_LEVEL;
    let Pose { centre, bottom, top, .. } = solid.pose;
    let pose = if is_land(solid, pace) {
        let depth = DEPTH + if top > 0.05 { top } else { 0.0 };
        Pose { bottom: bottom - depth, top: top - depth, ..solid.pose }
    } else {
        let (centre, level) = foot.map_or((centre, bottom), |foot| (Vec2::ZERO, foot));
        Pose { centre, half_size: Vec2::ZERO, bottom: level, top: level, ..solid.pose }
    };
    Solid { pose, ..*solid }
}

/// Both lists go lot by lot in reading order.
pub(super) fn morphs<'a>(mut before: &'a [Solid], mut after: &'a [Solid], pace: Pace) -> Vec<Morph> {
    let order = |solid: &Solid| [solid.lot[1], solid.lot[0]];
    let (mut morphs, mut unmatched) = (Vec::with_capacity(after.len()), Vec::new());
    while let Some(lot) = before.first().into_iter().chain(after.first()).map(order).min() {
        let [old, new] = [&mut before, &mut after].map(|solids| {
            let count = solids.iter().take_while(|solid| order(solid) == lot).count();
            solids.split_off(..count).unwrap_or_default()
        });
        let is_whole = pace == Pace::Buildings && (old.is_empty() || new.is_empty());
        let foot = old.iter().chain(new).filter(|_| is_whole).map(|solid| solid.pose.bottom).reduce(f32::min);
        let paced = |solid: &Solid, half: Pace| match (pace, is_land(solid, pace)) {
            (Pace::Buildings, _) => pace,
            (_, true) => half,
            // What stands on the land comes after it, and goes before it.
            (_, false) if half == Pace::Rising => Pace::Sinking,
            (_, false) => Pace::Rising,
        };
        unmatched.extend(old);
        for to in new {
            morphs.push(match unmatched.iter().position(|from| is_same(from, to, pace)) {
                Some(index) => Morph { from: unmatched.remove(index), to: *to, pace },
                None => Morph { from: absent(to, pace, foot), to: *to, pace: paced(to, Pace::Rising) },
            });
        }
        let gone = |from: Solid| Morph { to: absent(&from, pace, foot), pace: paced(&from, Pace::Sinking), from };
        morphs.extend(unmatched.drain(..).map(gone));
    }
    morphs
}

impl Morph {
    pub fn at_rest(solid: &Solid) -> Self {
        Self { from: *solid, to: *solid, pace: Pace::Buildings }
    }

    /// The low and high corners of a box that it stays within, from the tile's corner.
    pub fn extent(&self) -> (Vec3, Vec3) {
        let lot = Vec2::from(self.to.lot.map(f32::from)) + 0.5;
        let [from, to] = [self.from.pose, self.to.pose];
        let reach = (from.centre.length() + from.half_size.length()).max(to.centre.length() + to.half_size.length());
        let corner = |offset: f32, height: f32| Vec3::new(lot.x + offset, height, lot.y + offset);
        (corner(-reach, from.bottom.min(to.bottom)), corner(reach, from.top.max(to.top)))
    }

    pub fn instance(&self, square: Rect) -> Instance {
        let (from, to) = (&self.from, &self.to);
        let (x, y) = (square.x + i64::from(to.lot[0]), square.y + i64::from(to.lot[1]));
        let plan = |pose: Pose| [pose.centre.x, pose.centre.y, pose.half_size.x, pose.half_size.y];
        let with = |[red, green, blue]: [u8; 3], last: u8| [red, green, blue, last];
        Instance {
            // Lots wrap to 32 bits, and so do the differences that the shaders take.
            lot: [x as i32, y as i32],
            last_plan: plan(from.pose),
            plan: plan(to.pose),
            levels: [from.pose.bottom, from.pose.top, to.pose.bottom, to.pose.top],
            tapers: [from.pose.taper.x, from.pose.taper.y, to.pose.taper.x, to.pose.taper.y].map(unit_byte),
            last_colour: with(from.colour, 0),
            colour_and_luck: with(to.colour, noise::hash(0, x, y) as u8),
            accent_and_turn: with(to.accent, (to.turn / TAU * 256.0).round() as i32 as u8),
            kinds: [to.material as u8, to.rank as u8, to.motion as u8, self.pace as u8],
        }
    }
}
