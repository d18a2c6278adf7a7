//! Where the rider looks: along the way ahead, drawn aside by what is worth seeing, and wherever the user drags.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

use super::occupancy::PointOfInterest;
use crate::view::{camera::bearing, eased_share};

/// In degrees: how far a sight may turn the head, and the pitch from the usual height and from over the roofs.
const FURTHEST_ASIDE: f64 = 20.0;
const PITCHES: (f64, f64) = (-6.0, 13.0);

/// The time taken by each of the three stages that smooth the gaze.
const SMOOTHING_SECONDS: f64 = 0.58;

/// In degrees a second, however suddenly the plan changes.
const FASTEST_TURN: f64 = 30.0;

/// A head that the user has turned starts to come back after this long.
const HELD_SECONDS: f64 = 3.0;

fn wrapped(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// Angles are yaw and pitch.
pub(super) struct Gaze {
    stages: [DVec2; 3],
    /// What the user has added, and the seconds since that last changed.
    turned: DVec2,
    idle: f64,
}

/// The yaw and pitch from an eye that is `lift` above its usual height, and on its way to `ahead`.
pub(super) fn wanted(eye: DVec3, ahead: DVec3, lift: f64, sights: &[PointOfInterest]) -> DVec2 {
    let (way, mut drawn) = (ahead - eye, DVec3::Z * 1.5);
    let yaw = bearing(way.xz());
    for sight in sights {
        let (offset, distance) = (sight.place - eye, (sight.place - eye).xz().length());
        let aside = wrapped(bearing(offset.xz()) - yaw);
        let weight = sight.worth
            * aside.abs().smoothstep(75.0, 35.0)
            * distance.smoothstep(1.5, 4.0)
            * distance.smoothstep(13.0, 6.0);
        // Its top should be in the picture.
        let up = (offset.y.atan2(distance).to_degrees() - 24.0).clamp(0.0, 12.0);
        drawn += DVec3::new(aside, up, 1.0) * weight;
    }
    let slope = (way.y.atan2(way.xz().length()).to_degrees() * 0.5).clamp(-12.0, 12.0);
    let pitch = PITCHES.0.lerp(PITCHES.1, lift.smoothstep(0.2, 2.0)) - slope - drawn.y / drawn.z;
    DVec2::new(yaw + (0.6 * drawn.x / drawn.z).clamp(-FURTHEST_ASIDE, FURTHEST_ASIDE), pitch)
}

impl Gaze {
    pub fn new(angles: DVec2) -> Self {
        Self { stages: [angles; 3], turned: DVec2::ZERO, idle: 0.0 }
    }

    pub fn turn(&mut self, by: DVec2) {
        let turned = self.turned + by;
        (self.turned, self.idle) = (turned.with_y(turned.y.clamp(-55.0, 45.0)), 0.0);
    }

    pub fn advance(&mut self, elapsed: f64, wanted: DVec2) {
        let lead = wanted - self.stages[0];
        let mut goal = self.stages[0] + lead.with_x(wrapped(lead.x)).clamp_length_max(FASTEST_TURN * SMOOTHING_SECONDS);
        for stage in &mut self.stages {
            *stage = stage.lerp(goal, eased_share(elapsed, SMOOTHING_SECONDS));
            goal = *stage;
        }
        self.idle += elapsed;
        let turned = &mut self.turned;
        let home = DVec2::new(turned.x - wrapped(turned.x), 0.0);
        *turned = turned.lerp(home, eased_share(elapsed, 1.5) * self.idle.smoothstep(HELD_SECONDS, HELD_SECONDS + 1.5));
    }

    pub fn angles(&self) -> DVec2 {
        self.stages[2] + self.turned
    }
}
