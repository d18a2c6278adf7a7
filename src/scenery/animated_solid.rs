//! A solid together with what time does to it, so that scenery need not be made again as buildings grow and blink.

use glam::FloatExt;

use super::{Colour, MATURE_AGE, Pose, Solid};
use crate::city::GrowthCurve;

/// A part that appears as its building grows takes this share of the growth to do so.
const APPEARING_SHARE: f32 = 0.025;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AnimatedSolid {
    pub solid: Solid,
    pub change: Animation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Animation {
    None,
    /// It is there only in even generations, or only in odd ones.
    Blinks {
        is_odd: bool,
    },
    Grows(Growing),
}

/// How a solid grows from its state at [`MATURE_AGE`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Growing {
    pub born: u64,
    pub curve: GrowthCurve,
    pub pose: Pose,
    /// The share of the building's growth in height at which this part has fully appeared.
    pub appears: f32,
    /// Its colours turn to these between the ages 4^stage and 4^(stage + 1).
    pub stage: u8,
    pub colour: Colour,
    pub accent: Colour,
}

impl From<Solid> for AnimatedSolid {
    fn from(solid: Solid) -> Self {
        Self { solid, change: Animation::None }
    }
}

impl AnimatedSolid {
    /// The solid in one generation, or None if it is absent then. `shaders/growth.wgsl` works out the same.
    pub fn at(&self, generation: u64) -> Option<Solid> {
        match self.change {
            Animation::None => Some(self.solid),
            Animation::Blinks { is_odd } => (is_odd == (generation % 2 == 1)).then_some(self.solid),
            Animation::Grows(growing) => growing.applied(self.solid, (generation - growing.born) as f32),
        }
    }
}

impl Growing {
    /// The full-size pose at an age, and the scale by which a part that is still appearing must shrink.
    pub fn pose_at(&self, young: Pose, age: f32) -> (Pose, f32) {
        let (higher, wider) = self.curve.shares(age - MATURE_AGE as f32);
        let pose = Pose {
            centre: young.centre + (self.pose.centre - young.centre) * wider,
            half_size: young.half_size + (self.pose.half_size - young.half_size) * wider,
            bottom: young.bottom.lerp(self.pose.bottom, higher),
            top: young.top.lerp(self.pose.top, higher),
            taper: young.taper,
        };
        (pose, ((higher - self.appears) / APPEARING_SHARE + 1.0).min(1.0))
    }

    fn applied(&self, young: Solid, age: f32) -> Option<Solid> {
        let (pose, presence) = self.pose_at(young.pose, age);
        let pose = Pose { half_size: pose.half_size * presence, top: pose.bottom.lerp(pose.top, presence), ..pose };
        let aged = (age.log2() / 2.0 - f32::from(self.stage)).clamp(0.0, 1.0);
        let turned = |from: Colour, to: Colour| -> Colour {
            std::array::from_fn(|channel| f32::from(from[channel]).lerp(to[channel].into(), aged).round() as u8)
        };
        let (colour, accent) = (turned(young.colour, self.colour), turned(young.accent, self.accent));
        (presence > 0.0).then_some(Solid { pose, colour, accent, ..young })
    }
}
