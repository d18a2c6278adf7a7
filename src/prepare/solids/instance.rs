//! A solid's per-instance vertex data.

use std::f32::consts::TAU;

use super::morphs::Morph;
use crate::{city::noise, life::Rect, prepare::ground::layout::unit_byte, scenery::Pose};

/// `shaders/solids.wgsl` explains the fields. Each is one vertex attribute, since WebGL2 makes four calls for each
/// attribute of each draw.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Instance {
    pub lot_and_birth: [i32; 4],
    pub last_plan: [f32; 4],
    pub plan: [f32; 4],
    pub levels: [f32; 4],
    pub colour_and_luck: [u8; 4],
    pub other_colours: [[u8; 4]; 3],
    pub form: PackedForm,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct PackedForm {
    curve: [u16; 4],
    tapers: [u8; 4],
    kinds: [u8; 4],
}

/// Fixed-point scales for the shares and the years of a growth curve.
const SHARE_PARTS: f32 = 32768.0;
const YEAR_PARTS: f32 = 256.0;

impl Instance {
    #[inline]
    pub(super) fn new(Morph { from, to, animator, growing }: Morph, square: Rect) -> Self {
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
            colour_and_luck: with(to.colour, noise::hash(0, x, y) as u8),
            other_colours: [
                with(from.colour, stage),
                with(from.accent, late_years),
                // The offset of four whole turns keeps it positive, and the half makes truncation round.
                with(to.accent, (to.turn * (256.0 / TAU) + 1024.5) as i32 as u8),
            ],
            form: PackedForm {
                curve,
                tapers: [from.pose.taper.x, from.pose.taper.y, to.pose.taper.x, to.pose.taper.y].map(unit_byte),
                kinds: [to.material as u8, to.lod as u8, to.motion as u8, animator as u8],
            },
        }
    }
}
