//! A solid as the adapter holds it.

use std::f32::consts::TAU;

use super::morphs::Morph;
use crate::{
    city::noise,
    life::Rect,
    render::{shaders::wgsl_twin, unit_byte},
    scenery::Pose,
};

wgsl_twin! {
    /// `shaders/solids.wgsl` explains the fields.
    pub(in crate::render) struct Instance {
        lot_and_birth: [i32; 4],
        last_plan: [f32; 4],
        plan: [f32; 4],
        levels: [f32; 4],
        curve: [u16; 4],
        tapers: [u8; 4],
        last_colour_and_stage: [u8; 4],
        last_accent_and_years: [u8; 4],
        colour_and_luck: [u8; 4],
        accent_and_turn: [u8; 4],
        kinds: [u8; 4],
    }
}

/// A curve's shares and years are whole numbers of these parts.
const SHARE_PARTS: f32 = 32768.0;
const YEAR_PARTS: f32 = 256.0;

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Sint32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Uint16x4, 9 => Unorm8x4,
            10 => Unorm8x4, 11 => Unorm8x4, 12 => Unorm8x4, 13 => Unorm8x4, 14 => Uint8x4,
        ],
    };

    #[inline]
    pub(super) fn new(Morph { from, to, pace, growing }: Morph, square: Rect) -> Self {
        let (x, y) = (square.x + i64::from(to.lot[0]), square.y + i64::from(to.lot[1]));
        let plan = |pose: Pose| [pose.centre.x, pose.centre.y, pose.half_size.x, pose.half_size.y];
        let with = |[red, green, blue]: [u8; 3], last: u8| [red, green, blue, last];
        let (born, stage, late_years, curve) = growing.map_or(Default::default(), |growing| {
            let curve = growing.curve;
            let [early_share, appears] = [curve.early_share, growing.appears].map(|share| share * SHARE_PARTS);
            let [early, widening] = [curve.early_years, curve.widening_years].map(|years| years * YEAR_PARTS);
            let parts = [early_share, early, widening, appears].map(|parts| (parts + 0.5) as u16);
            (growing.born, growing.stage, curve.late_years as u8, parts)
        });
        Self {
            // Lots wrap to 32 bits, and so do the differences that the shaders take.
            lot_and_birth: [x as i32, y as i32, born as i32, (born >> 32) as i32],
            last_plan: plan(from.pose),
            plan: plan(to.pose),
            levels: [from.pose.bottom, from.pose.top, to.pose.bottom, to.pose.top],
            curve,
            tapers: [from.pose.taper.x, from.pose.taper.y, to.pose.taper.x, to.pose.taper.y].map(unit_byte),
            last_colour_and_stage: with(from.colour, stage),
            last_accent_and_years: with(from.accent, late_years),
            colour_and_luck: with(to.colour, noise::hash(0, x, y) as u8),
            // Counted from a whole number of turns back, so that cutting off the fraction rounds it.
            accent_and_turn: with(to.accent, (to.turn / TAU * 256.0 + 1024.5) as i32 as u8),
            kinds: [to.material as u8, to.rank as u8, to.motion as u8, pace as u8],
        }
    }
}
