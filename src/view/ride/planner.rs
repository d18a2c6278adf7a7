//! Finds the best way on: a beam search over small changes of turn and climb.

use std::{collections::VecDeque, f32::consts::TAU};

use glam::{DVec2, DVec3, Vec2};
use rustc_hash::FxHashSet;

use super::occupancy::{LEVEL, OccupancyGrid, SIDE, TOP_LEVEL};
use crate::scenery::is_avenue;

/// From one waypoint to the next, in lots.
pub(super) const STEP: f32 = 0.42;

/// The waypoints that are planned ahead.
pub(super) const DEPTH: usize = 30;

/// A ride starts under the open sky, and stays there for this many steps.
const OPENING_STEPS: usize = 7;

/// The headings in a whole turn, and the most of them that one step turns by.
const HEADINGS: i32 = 72;
const SHARPEST_TURN: i32 = 4;

/// In levels a step.
const CLIMBS: std::ops::RangeInclusive<i32> = -2..=4;

/// The beam width for each `BAND` levels of height, so that some paths are always ready to go over what lies ahead.
const BEAM: [usize; 5] = [170, 50, 40, 40, 20];
const BAND: i32 = 8;

/// What each of these costs in a step.
const COLLISION: f32 = 4000.0;
const BRUSH: f32 = 0.9;
const CRAMPED: f32 = 9.0;
const TURN: f32 = 0.05;
const SWERVE: f32 = 0.16;
const HEIGHT: f32 = 0.22;
const LURCH: f32 = 0.5;
const ASHORE: f32 = 2.0;
const UNREST: f32 = 0.5;
const REVISIT: f32 = 1.3;
const SLOPE: f32 = 40.0;
const HILLSIDE: f32 = 7.0;
const OFF_COURSE: f32 = 2.2;
/// And what these gain.
const BUILDINGS: f32 = 1.1;
const AVENUE: f32 = 1.6;
const BRIDGE: f32 = 2.4;
const TOWNWARD: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Waypoint {
    pub place: DVec3,
    heading: i32,
    turn: i32,
    level: i32,
    climb: i32,
}

impl Waypoint {
    /// Above the eye's usual height.
    pub fn lift(&self) -> f64 {
        f64::from(self.level) * LEVEL
    }
}

/// Where the ride would rather go.
#[derive(Clone, Copy, Default)]
pub(super) struct Wishes {
    pub town: Option<DVec2>,
    /// The way that the user steers.
    pub course: Option<Vec2>,
    pub start: Option<DVec2>,
    pub is_afloat: bool,
    /// Whether the town has avenues to take.
    pub has_avenues: bool,
}

#[derive(Clone, Copy)]
struct BeamNode {
    /// Measured from the occupancy grid's corner.
    place: Vec2,
    heading: i32,
    turn: i32,
    level: i32,
    climb: i32,
    cost: f32,
    parent: u32,
    /// Whether it is on the last plan, which is never dropped, so that a new plan is never worse.
    is_incumbent: bool,
}

pub(super) struct Planner {
    chart: OccupancyGrid,
    /// What a step on each lot costs.
    tolls: Vec<f32>,
    /// For each heading: the way, and what a step that way costs.
    ways: Vec<(Vec2, f32)>,
    incumbent: Vec<Waypoint>,
    layers: Vec<Vec<BeamNode>>,
}

fn way(heading: i32) -> Vec2 {
    Vec2::from_angle(heading as f32 / HEADINGS as f32 * TAU)
}

fn tolls(chart: &OccupancyGrid, wishes: &Wishes, visited: &VecDeque<DVec2>) -> Vec<f32> {
    const AROUND: i32 = 3;
    let visited: Vec<Vec2> = visited
        .iter()
        .map(|place| (*place - chart.corner()).as_vec2())
        .filter(|place| chart.lot(*place).is_some())
        .collect();
    let toll = |place: Vec2| {
        let (own, mut built, mut restless) = (chart.lot(place).unwrap_or_default(), 0.0, 0.0);
        for offset in (-AROUND..=AROUND).flat_map(|y| (-AROUND..=AROUND).map(move |x| Vec2::new(x as f32, y as f32))) {
            let lot = chart.lot(place + offset).unwrap_or_default();
            built += f32::from(lot.is_built) + 0.2 * f32::from(lot.is_paved);
            restless += f32::from(lot.is_restless);
        }
        let is_known = visited.iter().any(|known| known.distance_squared(place) < 4.0);
        let rise = Vec2::AXES.map(|axis| chart.floor(place + axis / 2.0) - chart.floor(place - axis / 2.0));
        let lot = (chart.corner() + place.as_dvec2()).floor().as_i64vec2();
        let is_on_an_avenue = wishes.has_avenues && [lot.x, lot.x + 1, lot.y, lot.y + 1].into_iter().any(is_avenue);
        HILLSIDE * Vec2::from(rise).length_squared().min(2.0)
            - AVENUE * f32::from(is_on_an_avenue && built > 0.0 && !is_known)
            + ASHORE * f32::from(own.is_paved && wishes.is_afloat)
            + UNREST * restless.sqrt()
            + REVISIT * f32::from(is_known)
            - BUILDINGS * built / (built + 7.0)
            - BRIDGE * f32::from(own.is_bridged && !is_known)
    };
    (0..SIDE * SIDE).map(|at| toll(Vec2::new((at % SIDE) as f32, (at / SIDE) as f32) + 0.5)).collect()
}

impl Planner {
    /// Starts from the first waypoint of the last `plan`, or with none, wherever is best near the grid's middle.
    pub fn new(chart: OccupancyGrid, plan: Vec<Waypoint>, wishes: Wishes, visited: &VecDeque<DVec2>) -> Self {
        let middle = chart.corner() + SIDE as f64 / 2.0;
        // The pull toward the town fades as the ride gets there.
        let townward = wishes.town.map_or(Vec2::ZERO, |town| ((town - middle) / 14.0).clamp_length_max(1.0).as_vec2());
        let toll = |way: Vec2| {
            wishes.course.map_or(-TOWNWARD * way.dot(townward), |course| OFF_COURSE * (1.0 - way.dot(course)))
        };
        let ways = (0..HEADINGS).map(way).map(|way| (way, toll(way))).collect();
        let mut planner =
            Self { tolls: tolls(&chart, &wishes, visited), ways, incumbent: plan, layers: Vec::new(), chart };
        let roots = match planner.incumbent.first() {
            Some(&Waypoint { place, heading, turn, level, climb }) => {
                let place = (DVec2::new(place.x, place.z) - planner.chart.corner()).as_vec2();
                vec![BeamNode { place, heading, turn, level, climb, cost: 0.0, parent: 0, is_incumbent: true }]
            }
            None => planner.starts(wishes.start),
        };
        planner.layers.push(roots);
        planner
    }

    /// Starting nodes on the lowest free level, all over the middle of the occupancy grid.
    fn starts(&self, wanted: Option<DVec2>) -> Vec<BeamNode> {
        let (middle, pull) = wanted
            .map_or((Vec2::splat(SIDE as f32 / 2.0), 0.1), |place| ((place - self.chart.corner()).as_vec2(), 40.0));
        let places =
            (0..44 * 44).map(|at| Vec2::new((at % 44) as f32, (at / 44) as f32) / 2.0 + (SIDE / 2 - 11) as f32);
        let starts = places.flat_map(|place| {
            let level = (self.chart.column(place).trailing_ones() as i32).min(TOP_LEVEL);
            let cost = 12.0 * (self.toll(place).max(-BUILDINGS - AVENUE) + HEIGHT * level as f32)
                + pull * place.distance(middle);
            (0..HEADINGS).step_by(9).map(move |heading| BeamNode {
                place,
                heading,
                turn: 0,
                level,
                climb: 0,
                cost,
                parent: 0,
                is_incumbent: false,
            })
        });
        starts.collect()
    }

    fn toll(&self, place: Vec2) -> f32 {
        let lot = place.clamp(Vec2::ZERO, Vec2::splat(SIDE as f32 - 0.5));
        self.tolls[lot.y as usize * SIDE as usize + lot.x as usize] + 3.0 * lot.distance(place)
    }

    fn extend(&self, parent: usize, from: &BeamNode, nodes: &mut Vec<BeamNode>) {
        let is_opening = self.incumbent.is_empty() && self.layers.len() < OPENING_STEPS;
        let planned = self.incumbent.get(self.layers.len()).filter(|_| from.is_incumbent);
        for turn in (from.turn - 2).max(-SHARPEST_TURN)..=(from.turn + 2).min(SHARPEST_TURN) {
            let heading = (from.heading + turn).rem_euclid(HEADINGS);
            let (way, toll) = self.ways[heading as usize];
            let place = from.place + way * STEP;
            let columns =
                |places: [Vec2; 4]| places.into_iter().fold(0, |taken, place| taken | self.chart.column(place));
            let taken = columns([0.25, 0.5, 0.75, 1.0].map(|share| from.place + way * STEP * share));
            let beside = [-0.45, -0.2, 0.2, 0.45].map(|aside| self.chart.column(place + way.perp() * aside));
            let rise = self.chart.floor(place) - self.chart.floor(from.place);
            let cost = from.cost
                + toll
                + self.toll(place)
                + TURN * (turn * turn) as f32
                + SWERVE * (turn - from.turn).pow(2) as f32
                + SLOPE * rise * rise;
            for climb in (from.climb - 1..=from.climb + 1).filter(|climb| CLIMBS.contains(climb)) {
                let level = from.level + climb;
                // It must have room to level off.
                if level < climb.min(0) * (climb.min(0) + 1) / 2 || level + climb.max(0) * (climb - 1) / 2 > TOP_LEVEL {
                    continue;
                }
                let passed = (2u64 << level.max(from.level)) - (1 << level.min(from.level));
                let brushes = beside.iter().filter(|column| *column >> level & 1 == 1).count();
                // Where there is no way out, it at least makes for the top.
                let depth =
                    if taken & passed == 0 { 0.0 } else { 1.0 + (taken >> level).trailing_ones() as f32 / 16.0 };
                let cost = cost
                    + if is_opening && taken >> level != 0 { CRAMPED } else { 0.0 }
                    + COLLISION * depth
                    + BRUSH * brushes as f32 / 2.0
                    + HEIGHT * level as f32
                    + LURCH * (climb - from.climb).abs() as f32;
                let is_incumbent = planned.is_some_and(|planned| (planned.turn, planned.climb) == (turn, climb));
                nodes.push(BeamNode { place, heading, turn, level, climb, cost, parent: parent as u32, is_incumbent });
            }
        }
    }

    /// Looks one step further. Returns whether there was one.
    pub fn work(&mut self) -> bool {
        let Some(last) = self.layers.last().filter(|_| self.layers.len() <= DEPTH) else { return false };
        let mut nodes = Vec::with_capacity(15 * last.len());
        last.iter().enumerate().for_each(|(parent, from)| self.extend(parent, from, &mut nodes));
        nodes.sort_by(|one, other| one.cost.total_cmp(&other.cost));
        // With many starts, it takes a few steps to tell the good ones.
        let breadth = if self.incumbent.is_empty() { 8 } else { 1 };
        let (mut room, mut seen) = (BEAM.map(|ways| ways * breadth), FxHashSet::default());
        nodes.retain(|node| {
            let room = &mut room[((node.level + BAND - 1) / BAND).min(BEAM.len() as i32 - 1) as usize];
            let kind = ((node.place * 4.0).as_ivec2(), node.heading / 3, (node.level + 1) / 2, node.climb.signum());
            let is_kept = *room > 0 && seen.insert(kind);
            *room -= usize::from(is_kept);
            is_kept || node.is_incumbent
        });
        self.layers.push(nodes);
        true
    }

    /// The best way, from where it starts.
    pub fn plan(&self) -> Vec<Waypoint> {
        let mut index = 0;
        let waypoint = |nodes: &Vec<BeamNode>| {
            let BeamNode { place, heading, turn, level, climb, parent, .. } = nodes[index];
            let (world, height) = (self.chart.corner() + place.as_dvec2(), f64::from(self.chart.floor(place)));
            index = parent as usize;
            Waypoint {
                place: DVec3::new(world.x, height + f64::from(level) * LEVEL, world.y),
                heading,
                turn,
                level,
                climb,
            }
        };
        let mut plan: Vec<_> = self.layers.iter().rev().map(waypoint).collect();
        plan.reverse();
        plan
    }
}
