//! A camera that finds its own way along canals and streets.
//!
//! The eye follows a B-spline through waypoints, so it never jerks. In each *leg* of two waypoints it predicts
//! occupancy and plans the way on; only the next two waypoints of a plan are kept. The work is spread over the leg.

mod foresight;
mod gaze;
mod occupancy;
mod planner;

use std::collections::VecDeque;

use glam::{DVec2, DVec3, FloatExt, Vec2, Vec3Swizzles};

use self::{
    foresight::{Foresight, district_near, town_near},
    gaze::Gaze,
    occupancy::OccupancyGrid,
    planner::{DEPTH, Planner, Waypoint, Wishes},
};
use super::{Camera, eased_share};
use crate::{
    city::Snapshot,
    life::Rule,
    scenery::{Design, Ground, Settlement, Surroundings},
};

pub(crate) const RIDE_LENS: f64 = 56.0;

/// The distance of what is in focus, in lots.
const FOCUS: f64 = 6.0;

/// Eye heights in lots: above the quays, above dry ground, and over the trees in a crowded town's avenues.
const EYE_AFLOAT: f64 = 0.05;
const EYE_ON_FOOT: f64 = 0.3;
const EYE_IN_AVENUES: f64 = 0.85;

/// Waypoints in a leg. At the usual pace a leg takes a second.
const LEG: usize = 2;
const PACES: (f64, f64) = (0.5, 2.0);

/// The legs predicted ahead, and the occupancy grids kept, since what has gone takes a while to sink.
const LEGS_AHEAD: usize = 5;
const CHARTS: usize = LEGS_AHEAD + 4;

/// The ride avoids where it was in this many past legs, except for the last few.
const REMEMBERED_LEGS: usize = 240;
const RECENT_LEGS: usize = 4;

/// The user's course holds for this many legs.
const STEERED_LEGS: u8 = 7;

/// The city that is ridden through.
#[derive(Clone, Copy)]
pub(crate) struct RideContext<'a> {
    pub city: &'a Snapshot,
    pub design: &'a Design<'a>,
    pub rule: Rule,
    /// Generations a second.
    pub speed: f64,
}

enum Work {
    Charting(Foresight),
    Planning(Planner),
}

pub(crate) struct Ride {
    /// From the one before the leg's start. The first three after that are settled, and the rest a plan.
    waypoints: Vec<Waypoint>,
    /// How far through the leg it is, and the slices of work that have been done in it.
    progress: f64,
    slices: usize,
    work: Option<Work>,
    charts: VecDeque<OccupancyGrid>,
    surroundings: Surroundings,
    visited: VecDeque<DVec2>,
    wishes: Wishes,
    steered_legs: u8,
    /// The current pace, and the pace wanted.
    pace: (f64, f64),
    gaze: Gaze,
}

impl Ride {
    /// From the best spot near what a camera looks at, or if that `is_placed`, from as near to its eye as can be.
    pub fn new(camera: Camera, is_placed: bool, context: RideContext) -> Self {
        let place = match context.design.ground {
            _ if is_placed => camera.eye().xz(),
            Ground::Lagoon => camera.target.xz(),
            _ => district_near(context.city, camera.target.xz(), camera.distance / 3.0),
        };
        let course = camera.axes()[2].xz().as_vec2().try_normalize().filter(|_| is_placed);
        let mut ride = Self {
            waypoints: Vec::new(),
            progress: 0.0,
            slices: 0,
            work: None,
            charts: VecDeque::new(),
            surroundings: Surroundings::default(),
            visited: VecDeque::new(),
            wishes: Wishes { course, start: is_placed.then_some(place), ..Wishes::default() },
            steered_legs: 0,
            pace: (1.0, 1.0),
            gaze: Gaze::new(DVec2::ZERO),
        };
        for legs in 0..=LEGS_AHEAD {
            ride.start_charting(place, legs, context);
            while matches!(ride.work, Some(Work::Charting(_))) {
                ride.do_a_slice(context.design);
            }
        }
        ride.finish_the_plan(context.design);
        ride.gaze = Gaze::new(ride.wanted_gaze());
        ride.start_a_leg(context);
        ride
    }

    fn start_charting(
        &mut self,
        place: DVec2,
        legs_ahead: usize,
        RideContext { city, design, rule, speed }: RideContext,
    ) {
        self.wishes.is_afloat = design.ground == Ground::Lagoon;
        self.wishes.town = town_near(city, place);
        self.wishes.has_avenues = !self.wishes.is_afloat && design.settlement == Settlement::Blocks;
        let eye_height = match self.wishes {
            Wishes { is_afloat: true, .. } => EYE_AFLOAT,
            Wishes { has_avenues: true, .. } => EYE_IN_AVENUES,
            _ => EYE_ON_FOOT,
        };
        let chart = OccupancyGrid::around(place, &city.plan.land, eye_height);
        let generations = legs_ahead as f64 * speed / self.pace.0.min(self.pace.1);
        self.work =
            Some(Work::Charting(Foresight::new(chart, (city, rule), generations, design, &mut self.surroundings)));
    }

    fn start_a_leg(&mut self, context: RideContext) {
        self.visited.push_front(self.waypoints[0].place.xz());
        self.visited.truncate(REMEMBERED_LEGS);
        self.steered_legs = self.steered_legs.saturating_sub(1);
        self.wishes.course.take_if(|_| self.steered_legs == 0);
        self.slices = 0;
        self.start_charting(self.waypoints[DEPTH / 3].place.xz(), LEGS_AHEAD, context);
    }

    /// Returns whether there was any work to do.
    fn do_a_slice(&mut self, design: &Design) -> bool {
        self.slices += 1;
        let foresight = match &mut self.work {
            Some(Work::Planning(planner)) => return planner.work(),
            Some(Work::Charting(foresight)) => foresight,
            None => return false,
        };
        if foresight.work(design, &mut self.surroundings) {
            return true;
        }
        let mut all = foresight.chart.clone();
        self.charts.push_front(all.clone());
        self.charts.truncate(CHARTS);
        self.charts.iter().skip(1).for_each(|chart| all.merge(chart));
        let plan = self.waypoints.get(LEG + 2..).unwrap_or_default().to_vec();
        let earlier = self.visited.iter().skip(RECENT_LEGS).copied().collect();
        self.work = Some(Work::Planning(Planner::new(all, plan, self.wishes, &earlier)));
        true
    }

    fn finish_the_plan(&mut self, design: &Design) {
        while self.do_a_slice(design) {}
        if let Some(Work::Planning(planner)) = self.work.take() {
            self.waypoints.truncate(LEG + 2);
            self.waypoints.extend(planner.plan());
        }
    }

    /// Where the eye will be after `steps_ahead` more steps.
    fn eye(&self, steps_ahead: f64) -> DVec3 {
        let along = self.progress * LEG as f64 + steps_ahead;
        let (first, t) = (along as usize, along.fract());
        let weights =
            [(1.0 - t).powi(3), 4.0 - 6.0 * t * t + 3.0 * t.powi(3), 1.0 + 3.0 * t * (1.0 + t - t * t), t.powi(3)];
        self.waypoints[first..].iter().zip(weights).map(|(waypoint, weight)| waypoint.place * weight / 6.0).sum()
    }

    fn wanted_gaze(&self) -> DVec2 {
        // The gaze lags by about three steps, so it is asked for where the eye will then be.
        let (eye, sights) = (self.eye(3.0), self.charts.front().map_or(&[][..], |chart| &chart.sights));
        let lift = self.waypoints[3].lift().lerp(self.waypoints[3 + LEG].lift(), self.progress);
        gaze::wanted(eye, self.eye(9.0), lift, sights)
    }

    /// The camera after `elapsed` more seconds.
    pub fn advance(&mut self, elapsed: f64, context: RideContext) -> Camera {
        /// Longer steps would lose the gaze.
        const LONGEST_TICK: f64 = 0.05;
        /// Enough for the tiles of an occupancy grid and the steps of a plan.
        const SLICES_A_LEG: f64 = DEPTH as f64 + 8.0;
        let ticks = (elapsed / LONGEST_TICK).ceil();
        for _ in 0..ticks as u32 {
            let tick = elapsed / ticks;
            self.pace.0 = self.pace.0.lerp(self.pace.1, eased_share(tick, 0.6));
            self.progress += tick * self.pace.0;
            if self.progress >= 1.0 {
                self.finish_the_plan(context.design);
                self.waypoints.drain(..LEG);
                self.progress -= 1.0;
                self.start_a_leg(context);
            }
            while (self.slices as f64) < self.progress * SLICES_A_LEG && self.do_a_slice(context.design) {}
            self.gaze.advance(tick, self.wanted_gaze());
        }
        self.camera()
    }

    pub fn camera(&self) -> Camera {
        let angles = self.gaze.angles();
        let camera = Camera { distance: FOCUS, ..Camera::angled(angles.x, angles.y, RIDE_LENS) };
        Camera { target: self.eye(0.0) + camera.axes()[2] * FOCUS, ..camera }
    }

    /// Turns the head by degrees of yaw and pitch. It comes back by itself.
    pub fn look_round(&mut self, by: DVec2) {
        self.gaze.turn(by);
    }

    /// Bears right, or left if `right` is negative, as soon as there is a way.
    pub fn steer(&mut self, right: f64) {
        const HELM: f32 = 0.5;
        const WIDEST: f32 = 1.7;
        let heading = (self.eye(4.0) - self.eye(3.0)).xz().as_vec2().normalize();
        let bearing = self.wishes.course.map_or(0.0, |course| heading.angle_to(course));
        let bearing = (bearing + HELM * right.signum() as f32).clamp(-WIDEST, WIDEST);
        (self.wishes.course, self.steered_legs) = (Some(heading.rotate(Vec2::from_angle(bearing))), STEERED_LEGS);
    }

    /// Speeds the ride up, or slows it if `by` is negative.
    pub fn hasten(&mut self, by: f64) {
        self.pace.1 = (self.pace.1 * 1.26f64.powf(by.signum())).clamp(PACES.0, PACES.1);
    }
}
