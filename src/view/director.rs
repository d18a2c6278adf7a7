//! Moves the camera. Given the same cities at the same times, it always moves the same way.

use glam::FloatExt;

use super::{
    Camera,
    approach::Approach,
    eased_share,
    framing::{self, Picture, WIDE_PITCH},
    tour::Tour,
};
use crate::{city::Snapshot, life::Rect};

/// Degrees a second. Turning left swings the opening view toward the sunset.
pub(super) const ORBIT_RATE: f64 = -6.0;
const FOLLOW_SECONDS: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CameraMove {
    Fixed,
    Orbit,
    Follow,
    Tour,
    /// A director leaves this to a [`super::Ride`].
    Ride,
}

enum CameraMotion {
    Fixed,
    Orbit,
    /// From the whole grid down to the opening view, while orbiting.
    Descent {
        wide: Camera,
        close: Camera,
        seconds: f64,
    },
    Approach(Box<Approach>, Bulk),
    /// `lead` eases toward the city and the camera toward `lead`, which hides jumps in the framing.
    Follow {
        lead: Camera,
        turn_rate: f64,
        body: Bulk,
    },
    Tour(Box<Tour>),
}

/// Where most of the cells are. Finding that looks at every tile, so in a large city it is done less often.
#[derive(Default)]
struct Bulk {
    lots: Option<Rect>,
    frames_to_wait: usize,
}

impl Bulk {
    const TILES_A_FRAME: usize = 1024;

    fn of(&mut self, city: &Snapshot) -> Option<Rect> {
        let wait = city.cells.record_count() / Self::TILES_A_FRAME;
        match self.frames_to_wait.checked_sub(1) {
            Some(frames) if frames < wait => self.frames_to_wait = frames,
            _ => *self = Self { lots: framing::main_body(city), frames_to_wait: wait },
        }
        self.lots
    }
}

pub(crate) struct Director {
    motion: CameraMotion,
    camera: Camera,
    seconds: f64,
}

impl Director {
    /// Moves on from `camera`.
    pub fn new(kind: CameraMove, camera: Camera) -> Self {
        let motion = match kind {
            CameraMove::Fixed | CameraMove::Ride => CameraMotion::Fixed,
            CameraMove::Orbit => CameraMotion::Orbit,
            CameraMove::Follow => CameraMotion::Follow { lead: camera, turn_rate: 0.0, body: Bulk::default() },
            CameraMove::Tour => CameraMotion::Tour(Box::new(Tour::new(camera))),
        };
        Self { motion, camera, seconds: 0.0 }
    }

    /// For a film of this many seconds with no stated view. It opens on everything; an orbit then
    /// descends into a soup, or keeps a pattern framed.
    pub fn unscripted(
        kind: CameraMove,
        opening: Camera,
        city: &Snapshot,
        is_pattern: bool,
        seconds: f64,
        aspect: f64,
    ) -> Self {
        let whole = if is_pattern { framing::extent(city) } else { city.plan.grid.area() };
        let wide = framing::fit(city, whole, Camera { pitch: opening.pitch.max(WIDE_PITCH), ..opening }, aspect);
        match kind {
            CameraMove::Fixed | CameraMove::Ride => Self::new(kind, opening),
            CameraMove::Orbit if is_pattern => Self {
                motion: CameraMotion::Follow { lead: wide, turn_rate: ORBIT_RATE, body: Bulk::default() },
                ..Self::new(kind, wide)
            },
            CameraMove::Orbit => {
                Self { motion: CameraMotion::Descent { wide, close: opening, seconds }, ..Self::new(kind, wide) }
            }
            CameraMove::Follow | CameraMove::Tour => Self::new(kind, wide),
        }
    }

    /// Shows how large a soup's grid is and how much of it was sown, comes down to `close`, and rises with the city.
    pub fn approach(city: &Snapshot, close: Camera, picture: Picture) -> Self {
        let approach = Box::new(Approach::new(city, close, picture));
        Self { camera: approach.wide, motion: CameraMotion::Approach(approach, Bulk::default()), seconds: 0.0 }
    }

    pub fn camera(&self) -> Camera {
        self.camera
    }

    pub fn has_arrived(&self) -> bool {
        matches!(&self.motion, CameraMotion::Approach(approach, _) if approach.has_ended())
    }

    /// Whether an approach has come down.
    pub fn is_rising(&self) -> bool {
        matches!(&self.motion, CameraMotion::Approach(approach, _) if approach.is_rising())
    }

    /// The camera after `elapsed` more seconds.
    pub fn advance(&mut self, elapsed: f64, city: &Snapshot, aspect: f64) -> Camera {
        self.seconds += elapsed;
        let camera = self.camera;
        self.camera = match &mut self.motion {
            CameraMotion::Fixed => camera,
            CameraMotion::Orbit => Camera { yaw: camera.yaw + ORBIT_RATE * elapsed, ..camera },
            CameraMotion::Descent { wide, close, seconds } => {
                let progress = self.seconds / *seconds;
                // Quick off the mark, since far houses are specks, and slow to land.
                let descended = wide.toward(close, progress.smoothstep(0.0, 0.65).powf(0.7));
                Camera { yaw: wide.yaw + ORBIT_RATE * self.seconds, ..descended }
            }
            CameraMotion::Approach(approach, body) => {
                approach.advance(elapsed, city, body.of(city).unwrap_or(city.plan.grid.area()))
            }
            CameraMotion::Follow { lead, turn_rate, body } => {
                let yaw = camera.yaw + *turn_rate * elapsed;
                let camera = Camera { yaw, ..camera };
                body.of(city).map_or(camera, |body| follow(camera, lead, body, elapsed, city, aspect))
            }
            CameraMotion::Tour(tour) => return tour.advance(elapsed, city, aspect),
        };
        self.camera.above_ground(&city.plan.land)
    }
}

fn follow(camera: Camera, lead: &mut Camera, body: Rect, elapsed: f64, city: &Snapshot, aspect: f64) -> Camera {
    let ease = |from: &Camera, to: &Camera, zoom_seconds: f64| Camera {
        target: from.target.lerp(to.target, eased_share(elapsed, FOLLOW_SECONDS)),
        distance: from.toward(to, eased_share(elapsed, zoom_seconds)).distance,
        ..camera
    };
    // The camera trails a travelling pattern, so it frames the pattern from where it is now.
    let framing_from = |at: &Camera| {
        let (x, y) = (at.target.x as i64, at.target.z as i64);
        let mirrored = Rect { x: 2 * x - body.right(), y: 2 * y - body.bottom(), ..body };
        framing::fit(city, body.union(&mirrored), camera, aspect).distance
    };
    let needed = framing_from(&camera);
    let goal = Camera { distance: needed * 1.15, ..framing::fit(city, body, camera, aspect) };
    *lead = ease(lead, &goal, if goal.distance > lead.distance { 0.25 } else { 3.0 });
    let eased = ease(&camera, lead, 0.3);
    // Easing alone would lose a pattern at high speeds.
    Camera { distance: eased.distance.max((needed * 0.8).min(eased.distance * (1.0 + 12.0 * elapsed))), ..eased }
}
