//! The window's camera: it eases toward where the user has put it, or a director flies it.

use glam::{DVec2, DVec3, FloatExt};

use super::storyboard::Cue;
use crate::{
    city::{Land, Snapshot, Transition},
    settings::Settings,
    sim::Status,
    view::{
        Boarding, Camera, CameraMove, Chase, Director, MAX_DISTANCE, MIN_DISTANCE, Picture, Ride, RideContext,
        USUAL_LENS, View, eased_share, opening_camera,
    },
};

const EASING_SECONDS: f64 = 0.07;
const WIDEST_LENS: f64 = 90.0;
const MIN_PITCH: f64 = 2.0;

/// Near the horizon the ground under the cursor is too far off to steer by; in distances to the target.
const FURTHEST_GRIP: f64 = 8.0;

/// Keeps the lot looked at within what `--view` takes.
const FURTHEST_TARGET: f64 = 5e10;

/// A way from one view to wherever the camera is meant to be by the time that it ends.
#[derive(Clone, Copy)]
struct CameraEase {
    from: Camera,
    seconds: f64,
    length: f64,
}

impl CameraEase {
    fn toward(&self, goal: Camera) -> Camera {
        let (from, share) = (self.from.wound_toward(goal.yaw), self.seconds.smoothstep(0.0, self.length));
        let between = Camera { target: from.target.lerp(goal.target, share), ..from.toward(&goal, share) };
        // On a long way it rises, so that the ground does not rush by.
        let rise =
            (0.5 * from.target.distance(goal.target) / goal.spread() / 2.0 - from.distance.max(goal.distance)).max(0.0);
        Camera { distance: between.distance + rise * 4.0 * share * (1.0 - share), ..between }
    }
}

pub(super) struct CameraRig {
    now: Camera,
    goal: Camera,
    director: Option<Director>,
    /// What the director does; none for the opening.
    kind: Option<CameraMove>,
    /// Overrides the director's lens.
    lens: Option<f64>,
    glide: Option<CameraEase>,
    /// How many times as much is shown as the camera takes in, now and once that has eased.
    widening: (f64, f64),
    /// A chase decides what is looked at, and leaves the angle and the distance to the user or the director.
    chase: Option<Chase>,
    /// While the user rides: the camera to go back to, and the ride, unless that is with a convoy.
    riding: Option<(Camera, Option<Box<Ride>>)>,
    /// While the map is shown: the yaw and pitch to go back to.
    angle_before_map: Option<(f64, f64)>,
}

impl CameraRig {
    pub fn new(camera: Camera, kind: CameraMove) -> Self {
        Self {
            now: camera,
            goal: camera,
            director: (!matches!(kind, CameraMove::Fixed | CameraMove::Ride)).then(|| Director::new(kind, camera)),
            kind: Some(kind),
            lens: None,
            glide: None,
            widening: (1.0, 1.0),
            chase: None,
            riding: None,
            angle_before_map: None,
        }
    }

    /// For a city that has just arrived.
    pub fn opening(status: &Status, settings: &Settings, picture: Picture) -> Self {
        let (mut rig, city) = (Self::unchasing(status, settings, picture), &status.snapshot);
        let kind = settings.camera.unwrap_or(CameraMove::Fixed);
        if let Some(chase) = settings.chase(city, matches!(kind, CameraMove::Follow | CameraMove::Ride)) {
            let close = chase.opening(city, rig.goal, settings.view, picture);
            (rig.now, rig.goal) = (close, close);
            rig.direct(kind, Some(chase), &city.plan.land);
            rig.keep_up(&Transition::at_rest(city.clone()), picture);
        }
        if kind == CameraMove::Ride && !picture.is_map {
            let (chase, is_placed) = (rig.chase.clone(), settings.has_free_view());
            settings.with_ride_context(city, status.speed.per_second(), |context| rig.board(chase, is_placed, context));
            (rig.glide, rig.lens) = (None, settings.lens);
        }
        rig
    }

    fn unchasing(status: &Status, settings: &Settings, picture: Picture) -> Self {
        let (city, is_pattern) = (&status.snapshot, status.setup.is_pattern());
        let camera = opening_camera(city, settings.view, is_pattern, picture);
        if picture.is_map {
            let aslant = opening_camera(city, settings.view, is_pattern, Picture { is_map: false, ..picture });
            let rig = Self::new(camera.flattened(), settings.camera.unwrap_or(CameraMove::Fixed));
            return Self { angle_before_map: Some((aslant.yaw, aslant.pitch)), ..rig };
        }
        let is_stated = settings.view.is_some() || settings.camera.is_some() || settings.follow.is_some();
        if !status.is_running() || is_pattern || is_stated {
            return Self::new(camera, settings.camera.unwrap_or(CameraMove::Fixed));
        }
        let director = Director::approach(city, camera, picture);
        let rig = Self::new(director.camera(), CameraMove::Fixed);
        Self { director: Some(director), kind: None, ..rig }
    }

    pub fn is_flat(&self) -> bool {
        self.angle_before_map.is_some()
    }

    /// The map comes at once, and the city tilts back to the angle that it had.
    pub fn set_flat(&mut self, is_flat: bool, land: &Land) {
        if is_flat && !self.is_flat() {
            self.alight(land);
            self.angle_before_map = Some((self.goal.yaw, self.goal.pitch));
            (self.now, self.goal, self.glide) = (self.now.flattened(), self.goal.flattened(), None);
        } else if let Some((yaw, pitch)) = self.angle_before_map.take_if(|_| !is_flat) {
            let target = self.goal.target.with_y(land.surface(self.goal.target.x, self.goal.target.z));
            self.goal = Camera { target, yaw, pitch, ..self.goal }.wound_toward(0.0);
        }
    }

    /// Only an orbit goes with a chase.
    pub fn direct(&mut self, kind: CameraMove, chase: Option<Chase>, land: &Land) {
        let kind = if chase.is_none() || kind == CameraMove::Orbit { kind } else { CameraMove::Fixed };
        *self = Self {
            angle_before_map: self.angle_before_map,
            widening: self.widening,
            chase,
            ..Self::new(self.camera(land), kind)
        };
    }

    /// Goes smoothly to a view, and then stays with any object, circling it if it `orbits`.
    pub fn fly_to(&mut self, goal: Camera, chase: Option<Chase>, orbits: bool, land: &Land) {
        let from = self.camera(land);
        self.go_to(goal);
        (self.now, self.glide) = (self.goal, None);
        self.direct(if orbits { CameraMove::Orbit } else { CameraMove::Fixed }, chase, land);
        let views = from.target.distance(goal.target) / goal.distance + (from.distance / goal.distance).ln().abs();
        self.glide = Some(CameraEase { from, seconds: 0.0, length: (0.6 + 0.3 * views).min(2.0) });
    }

    /// Goes down to ride with what a chase follows, if that moves, or else along the canals near what is looked at.
    /// A camera that `is_placed` is already where a ride was.
    pub fn board(&mut self, chase: Option<Chase>, is_placed: bool, context: RideContext) {
        const SECONDS: f64 = 2.2;
        let land = &context.city.plan.land;
        let from = self.camera(land);
        let above = || {
            Camera { pitch: 25.0, lens: USUAL_LENS, ..self.goal }.looking_at(
                land,
                (self.goal.target.x, self.goal.target.z),
                60.0,
            )
        };
        let before = self.riding.take().map_or(if is_placed { above() } else { self.goal }, |(before, _)| before);
        let (goal, chase, ride) = match Boarding::new(chase, self.goal, is_placed, context) {
            Boarding::Convoy(chase, astern) => (astern, Some(*chase), None),
            Boarding::Boat(ride) => (ride.camera(), None, Some(ride)),
        };
        self.direct(CameraMove::Fixed, chase, land);
        (self.now, self.goal, self.riding) = (goal, goal, Some((before, ride)));
        self.glide = Some(CameraEase { from, seconds: 0.0, length: SECONDS });
    }

    /// Goes back to the view from before a ride. Returns whether there was one.
    pub fn alight(&mut self, land: &Land) -> bool {
        let before = self.riding.as_ref().map(|(before, _)| *before);
        before.inspect(|before| self.fly_to(*before, None, false, land)).is_some()
    }

    pub fn skip_the_glide(&mut self) {
        self.glide = None;
    }

    pub fn is_riding(&self) -> bool {
        self.riding.is_some()
    }

    fn ride(&mut self) -> Option<&mut Ride> {
        self.riding.as_mut()?.1.as_deref_mut()
    }

    /// The view that describes a camera. During a free ride it need not look at the ground.
    pub fn view_of(&self, camera: Camera) -> View {
        if self.finds_its_own_way() { camera.free_view() } else { camera.view() }
    }

    fn finds_its_own_way(&self) -> bool {
        matches!(self.riding, Some((_, Some(_))))
    }

    /// Call it before [`Self::advance`]. A ride stands still unless the city is running, but the head still turns.
    pub fn ride_on(&mut self, elapsed: f64, status: &Status, settings: &Settings) {
        let Some(ride) = self.ride() else { return };
        let camera = match status.is_running() {
            true => settings.with_ride_context(&status.snapshot, status.speed.per_second(), |context| {
                ride.advance(elapsed, context)
            }),
            false => ride.camera(),
        };
        self.goal = Camera { lens: self.lens.unwrap_or(camera.lens), ..camera };
        self.now = self.goal;
    }

    /// Keeps what is in the middle of one picture's uncovered part in the middle of another's.
    pub fn reframe(&mut self, before: Picture, after: Picture, land: &Land) {
        const SECONDS: f64 = 0.35;
        if before.covered != after.covered
            && !self.finds_its_own_way()
            && (self.director.is_none() || self.chase.is_some())
        {
            self.glide = Some(CameraEase { from: self.camera(land), seconds: 0.0, length: SECONDS });
            [self.now, self.goal] = [self.now, self.goal].map(|camera| after.centring(before.uncentring(camera)));
        }
    }

    /// None during the opening, which is no move that can be chosen.
    pub fn kind(&self) -> Option<CameraMove> {
        match () {
            () if self.is_riding() => Some(CameraMove::Ride),
            () if self.director.is_some() => self.kind,
            () => Some(CameraMove::Fixed),
        }
    }

    /// Changes the lens without stopping any director.
    pub fn set_lens(&mut self, degrees: f64) {
        (self.lens, self.goal.lens) = (Some(degrees), degrees);
    }

    pub fn let_go_of_the_chase(&mut self) {
        if self.chase.is_some() {
            self.go_to(self.goal);
        }
    }

    pub fn chase(&self) -> Option<&Chase> {
        self.chase.as_ref()
    }

    /// Call it last, once the frame's cells are known.
    pub fn keep_up(&mut self, shown: &Transition, picture: Picture) {
        if let Some(chase) = &mut self.chase {
            [self.now, self.goal] = [self.now, self.goal].map(|camera| chase.aim(camera, shown, picture));
        }
    }

    pub fn camera(&self, land: &Land) -> Camera {
        let camera = self.glide.map_or(self.now, |glide| glide.toward(self.now));
        match self.glide {
            _ if !self.finds_its_own_way() => camera.above_ground(land),
            // The camera may go as low as the ride only at the end of the glide.
            Some(glide) => {
                camera.lifted_clear(land).toward(&camera, glide.seconds.smoothstep(0.7 * glide.length, glide.length))
            }
            None => camera,
        }
    }

    /// As [`Self::camera`], widened to show what lies round a viewfinder.
    pub fn shown(&self, land: &Land) -> Camera {
        self.widened(self.camera(land))
    }

    pub fn widen(&mut self, times: f64) {
        self.widening.1 = times;
    }

    fn widened(&self, camera: Camera) -> Camera {
        let lens = camera.scaled_lens(self.widening.0).min(WIDEST_LENS);
        if self.widening.0 == 1.0 { camera } else { Camera { lens: lens.max(camera.lens), ..camera } }
    }

    /// The camera that it is easing toward.
    pub fn goal(&self) -> Camera {
        self.goal
    }

    pub fn is_easing(&self) -> bool {
        self.now != self.goal || self.glide.is_some() || self.widening.0 != self.widening.1
    }

    pub fn is_directed(&self) -> bool {
        self.director.is_some() || self.is_riding()
    }

    /// Whoever takes up a tool wants the ground to keep still.
    pub fn end_opening(&mut self) {
        self.director.take_if(|director| director.is_rising());
    }

    /// A director stands still unless the city `is_running`.
    pub fn advance(&mut self, elapsed: f64, city: &Snapshot, aspect: f64, is_running: bool) {
        if let Some(director) = self.director.as_mut().filter(|_| is_running) {
            let camera = director.advance(elapsed, city, aspect);
            let camera = Camera { lens: self.lens.unwrap_or(camera.lens), ..camera };
            self.goal = if self.is_flat() { camera.flattened() } else { camera };
            self.now = self.goal;
        }
        self.director.take_if(|director| director.has_arrived());
        self.glide = self.glide.map(|glide| CameraEase { seconds: glide.seconds + elapsed, ..glide });
        let (widening, wanted) =
            (self.widening.0.lerp(self.widening.1, eased_share(elapsed, EASING_SECONDS)), self.widening.1);
        self.widening.0 = if (widening - wanted).abs() < 1e-3 { wanted } else { widening };
        self.glide.take_if(|glide| glide.seconds >= glide.length);
        let (now, goal) = (self.now.toward(&self.goal, eased_share(elapsed, EASING_SECONDS)), self.goal);
        let has_arrived = now.eye().distance(goal.eye()) + now.target.distance(goal.target) < 1e-3 * goal.distance
            && (now.yaw - goal.yaw).abs() + (now.lens - goal.lens).abs() < 0.05;
        self.now = if has_arrived { goal } else { now };
    }

    pub fn follow(&mut self, cue: &Cue) {
        if let Some(camera) = cue.camera {
            self.steer(camera);
            self.arrive();
        } else if let Some(lens) = cue.lens {
            (self.now.lens, self.goal.lens) = (lens, lens);
        }
    }

    /// Takes over from any director, and ends any chase.
    pub fn go_to(&mut self, goal: Camera) {
        self.chase = None;
        self.steer(goal);
        self.riding = None;
    }

    /// The same, but a chase goes on.
    pub fn steer(&mut self, goal: Camera) {
        self.riding.take_if(|(_, ride)| ride.is_some());
        let goal = if self.is_flat() { goal.flattened() } else { Camera { pitch: goal.pitch.max(0.0), ..goal } };
        let target = goal.target.clamp(DVec3::splat(-FURTHEST_TARGET), DVec3::splat(FURTHEST_TARGET));
        (self.goal, self.director) =
            (Camera { target, distance: goal.distance.clamp(MIN_DISTANCE, MAX_DISTANCE), ..goal }, None);
    }

    /// `drag` is in picture heights.
    pub fn orbit(&mut self, drag: DVec2) {
        let lens = self.now.lens;
        if let Some(ride) = self.ride() {
            // The scene keeps up with the pointer.
            return ride.look_round(drag * DVec2::new(-lens, lens));
        }
        self.steer(Camera {
            yaw: self.goal.yaw + drag.x * 170.0,
            pitch: (self.goal.pitch - drag.y * 110.0).clamp(MIN_PITCH, 90.0),
            ..self.goal
        });
    }

    pub fn nudge(&mut self, step: DVec2, land: &Land) {
        match self.ride() {
            Some(ride) if step.x != 0.0 => return ride.steer(step.x),
            Some(ride) => return ride.hasten(step.y),
            None => {}
        }
        let right = self.goal.axes()[0];
        let target = self.goal.target + (right * step.x + DVec3::Y.cross(right) * step.y) * self.goal.distance;
        self.go_to(Camera { target: target.with_y(land.surface(target.x, target.z)), ..self.goal });
    }

    /// Scales the view about the ground under `point`, which therefore stays where it is on screen.
    pub fn zoom(&mut self, factor: f64, point: DVec2, land: &Land, aspect: f64) {
        if self.finds_its_own_way() {
            return self.set_lens((self.goal.lens * factor).clamp(20.0, WIDEST_LENS));
        }
        let camera = self.goal.above_ground(land);
        let factor = (camera.distance * factor).clamp(2.0, MAX_DISTANCE) / camera.distance;
        let pivot = grip(&self.widened(camera), point, land, aspect).unwrap_or(camera.target);
        self.steer(grounded(
            Camera { target: pivot + (camera.target - pivot) * factor, distance: camera.distance * factor, ..camera },
            land,
        ));
    }

    /// Stops the camera, and gives the ground under `point` to hold.
    pub fn take_hold(&mut self, point: DVec2, land: &Land, aspect: f64) -> Option<DVec3> {
        (self.now, self.glide) = (self.camera(land), None);
        self.steer(self.now);
        grip(&self.widened(self.now), point, land, aspect)
    }

    /// Slides so that `held` is under `point`, with no easing: the ground follows the cursor.
    pub fn drag_ground(&mut self, held: DVec3, point: DVec2, aspect: f64) {
        let ray = self.widened(self.now).ray(point, aspect);
        if let Some(reach) = ray.reach_level(held.y).filter(|reach| *reach < 2.0 * FURTHEST_GRIP * self.now.distance) {
            self.go_to(Camera { target: self.now.target + held - ray.at(reach), ..self.now });
            self.arrive();
        }
    }

    pub fn let_go(&mut self, land: &Land) {
        self.steer(grounded(self.now, land));
        self.arrive();
    }

    pub fn arrive(&mut self) {
        self.now = self.goal;
    }
}

fn grip(camera: &Camera, point: DVec2, land: &Land, aspect: f64) -> Option<DVec3> {
    let ray = camera.ray(point, aspect);
    ray.reach_ground(land).filter(|reach| *reach < FURTHEST_GRIP * camera.distance).map(|reach| ray.at(reach))
}

/// The same view, with its target slid along the line of sight onto the ground.
fn grounded(camera: Camera, land: &Land) -> Camera {
    match grip(&camera, DVec2::ZERO, land, 1.0).map(|target| (target, target.distance(camera.eye()))) {
        Some((target, distance)) if distance >= MIN_DISTANCE => Camera { target, distance, ..camera },
        _ => Camera { target: camera.target.with_y(land.surface(camera.target.x, camera.target.z)), ..camera },
    }
}
