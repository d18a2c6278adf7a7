//! A camera that orbits a point on the ground. Doubles keep it steady far out on the plane.

use glam::{DVec2, DVec3};

use crate::city::{Building, Land, Snapshot};

/// A long lens makes towers overlap, as a city's do.
pub(crate) const USUAL_LENS: f64 = 28.0;
/// For a view that is stated without a lens.
pub(crate) const WIDE_LENS: f64 = 45.0;
pub(crate) const MIN_LENS: f64 = 5.0;

pub(crate) const MIN_DISTANCE: f64 = 1.0;
pub(crate) const MAX_DISTANCE: f64 = 1e10;

/// The eye stays this far above the ground.
const EYE_CLEARANCE: f64 = 0.35;

/// A camera as `--view` gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub yaw: f64,
    pub pitch: f64,
    pub distance: f64,
    /// The lot looked at; none means the middle.
    pub lot: Option<(f64, f64)>,
    /// The height looked at; none for the ground. With one, the camera may look upward and go as low as it likes.
    pub height: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub target: DVec3,
    /// Degrees clockwise from north.
    pub yaw: f64,
    /// Degrees below the horizon.
    pub pitch: f64,
    pub distance: f64,
    /// The vertical field of view, in degrees.
    pub lens: f64,
}

fn round(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

impl Camera {
    /// Looks at the origin from this angle.
    pub fn angled(yaw: f64, pitch: f64, lens: f64) -> Self {
        Self { target: DVec3::ZERO, yaw, pitch, distance: MIN_DISTANCE, lens }
    }

    /// From the same angle.
    pub fn looking_at(self, land: &Land, (x, y): (f64, f64), distance: f64) -> Self {
        let (target, distance) = (DVec3::new(x, land.surface(x, y), y), distance.clamp(MIN_DISTANCE, MAX_DISTANCE));
        Self { target, distance, ..self }
    }

    /// As the map has it: north up, and from straight above level ground.
    pub fn flattened(self) -> Self {
        Self { target: self.target.with_y(0.0), yaw: 0.0, pitch: 90.0, ..self }
    }

    /// Half the picture's height, at a distance of one.
    pub fn spread(&self) -> f64 {
        (self.lens.to_radians() / 2.0).tan()
    }

    /// The lens that would show this many `times` as much.
    pub fn scaled_lens(&self, times: f64) -> f64 {
        2.0 * (self.spread() * times).atan().to_degrees()
    }

    /// The distance from which this lens shows as much as the usual one does from `distance`.
    pub fn matching(&self, distance: f64) -> f64 {
        distance * Self { lens: USUAL_LENS, ..*self }.spread() / self.spread()
    }

    /// Rounded to what is worth typing.
    pub fn view(&self) -> View {
        let lot = (round(self.target.x - 0.5), round(self.target.z - 0.5));
        View {
            yaw: round(self.yaw.rem_euclid(360.0)),
            pitch: round(self.pitch.max(0.0)),
            distance: round(self.distance),
            lot: Some(lot),
            height: None,
        }
    }

    /// As [`Self::view`], for a camera that need not be looking at the ground.
    pub fn free_view(&self) -> View {
        View { pitch: round(self.pitch), height: Some(round(self.target.y)), ..self.view() }
    }

    /// The unit vectors right, up and forward.
    pub fn axes(&self) -> [DVec3; 3] {
        let (yaw, pitch) = (self.yaw.to_radians(), self.pitch.to_radians());
        let forward = DVec3::new(yaw.sin() * pitch.cos(), -pitch.sin(), -yaw.cos() * pitch.cos());
        let right = DVec3::new(yaw.cos(), 0.0, yaw.sin());
        [right, right.cross(forward), forward]
    }

    pub fn eye(&self) -> DVec3 {
        self.target - self.axes()[2] * self.distance
    }

    /// Tilted down as little as keeps the eye above the ground.
    pub fn above_ground(self, land: &Land) -> Self {
        let is_clear = |pitch: f64| {
            let eye = Self { pitch, ..self }.eye();
            eye.y >= land.surface(eye.x, eye.z) + EYE_CLEARANCE
        };
        if is_clear(self.pitch) {
            return self;
        }
        let Some(mut clear) =
            (1..=90).map(|more| (self.pitch + f64::from(more)).min(90.0)).find(|pitch| is_clear(*pitch))
        else {
            let ground = land.surface(self.target.x, self.target.z);
            return Self { target: self.target.with_y(ground), ..self }.above_ground(land);
        };
        let mut blocked = (clear - 1.0).max(self.pitch);
        for _ in 0..12 {
            let middle = (blocked + clear) / 2.0;
            *(if is_clear(middle) { &mut clear } else { &mut blocked }) = middle;
        }
        Self { pitch: clear, ..self }
    }

    /// Raised as little as keeps the eye above the ground. Unlike a tilt, that never jumps as the camera moves.
    pub fn lifted_clear(self, land: &Land) -> Self {
        let eye = self.eye();
        let lift = (land.surface(eye.x, eye.z) + EYE_CLEARANCE - eye.y).max(0.0);
        Self { target: self.target + DVec3::Y * lift, ..self }
    }

    /// With whole turns added to its yaw, to bring that as near as it can be to another.
    pub fn wound_toward(self, yaw: f64) -> Self {
        Self { yaw: self.yaw + 360.0 * ((yaw - self.yaw) / 360.0).round(), ..self }
    }

    pub fn shows_the_same_as(&self, other: &Self) -> bool {
        let angles = self.wound_toward(other.yaw).yaw - other.yaw;
        let angles = angles.abs() + (self.pitch - other.pitch).abs() + (self.lens - other.lens).abs();
        angles < 0.05 && self.eye().distance(other.eye()) + self.target.distance(other.target) < 1e-3 * self.distance
    }

    /// Part of the way to `goal`. Distance moves by ratio, so that zooming feels even, and the target
    /// keeps step with it, so that the point zoomed toward stays put.
    pub fn toward(&self, goal: &Self, share: f64) -> Self {
        let distance = self.distance * (goal.distance / self.distance).powf(share);
        let span = goal.distance - self.distance;
        let travelled = if span.abs() > 1e-3 * distance { (distance - self.distance) / span } else { share };
        Self {
            target: self.target.lerp(goal.target, travelled),
            yaw: self.yaw + (goal.yaw - self.yaw) * share,
            pitch: self.pitch + (goal.pitch - self.pitch) * share,
            lens: self.lens + (goal.lens - self.lens) * share,
            distance,
        }
    }

    /// The ray through a point of the picture, which runs from -1 to 1 rightward and upward.
    pub fn ray(&self, point: DVec2, aspect: f64) -> Ray {
        let [right, up, forward] = self.axes();
        Ray {
            origin: self.eye(),
            direction: (forward + (right * point.x * aspect + up * point.y) * self.spread()).normalize(),
        }
    }

    /// Where a point is in the picture; none if it is behind the eye.
    pub fn project(&self, point: DVec3, aspect: f64) -> Option<DVec2> {
        let [right, up, depth] = self.axes().map(|axis| axis.dot(point - self.eye()));
        (depth > 1e-6).then(|| DVec2::new(right / aspect, up) / (depth * self.spread()))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl Ray {
    pub fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// The distance along the ray at which it comes down to `height`.
    pub fn reach_level(&self, height: f64) -> Option<f64> {
        (self.direction.y < -1e-6 && self.origin.y >= height).then(|| (height - self.origin.y) / self.direction.y)
    }

    /// The distance along the ray at which it meets the ground or the water.
    pub fn reach_ground(&self, land: &Land) -> Option<f64> {
        if land.is_flat() {
            return self.reach_level(0.0);
        }
        let gap = |distance: f64| self.at(distance).y - land.surface(self.at(distance).x, self.at(distance).z);
        let mut above = self.reach_level(land.top()).unwrap_or(0.0);
        while above < MAX_DISTANCE && (self.direction.y < 0.0 || self.at(above).y < land.top()) {
            let mut below = above + (gap(above) * 0.5).max(0.1 + above * 0.005);
            if gap(below) <= 0.0 {
                for _ in 0..16 {
                    let middle = (above + below) / 2.0;
                    *(if gap(middle) > 0.0 { &mut above } else { &mut below }) = middle;
                }
                return Some(below);
            }
            above = below;
        }
        None
    }

    /// The range of distances along the ray in which a building can be pointed at.
    pub fn within_reach(&self, land: &Land) -> [f64; 2] {
        /// Taller than any skyline, and further than a building can be pointed at.
        const HEADROOM: f64 = 450.0;
        const STRETCH: f64 = 3000.0;
        let end = self.reach_ground(land).unwrap_or(STRETCH);
        [self.reach_level(land.top() + HEADROOM).unwrap_or(0.0).max(end - STRETCH), end]
    }

    /// The first building that it meets, of those that keep to their lots.
    pub fn pick(&self, city: &Snapshot) -> Option<Building> {
        const STEP: f64 = 0.12;
        let land = &city.plan.land;
        let [start, end] = self.within_reach(land);
        (0..=((end - start) / STEP).ceil() as u32).find_map(|step| {
            let point = self.at((start + f64::from(step) * STEP).min(end));
            let building = city.building(point.x.floor() as i64, point.z.floor() as i64)?;
            let from_middle =
                (DVec2::new(point.x, point.z) - DVec2::new(building.x as f64, building.y as f64) - 0.5).abs();
            let is_inside = from_middle.max_element() <= building.width / 2.0 + STEP
                && point.y <= land.height(building.x, building.y) + building.height;
            is_inside.then_some(building)
        })
    }
}

/// The yaw of a camera that looks this way over the ground.
pub(super) fn bearing(way: DVec2) -> f64 {
    way.x.atan2(-way.y).to_degrees()
}
