//! Measures for the panel: rates, and the population over time.

use std::collections::VecDeque;

use crate::sim::Status;

/// The graph is thinned to stay under this many points.
const MAX_POINTS: usize = 600;

/// For one city.
#[derive(Default)]
pub(super) struct Gauges {
    frames: u64,
    frame_rate: Rate,
    generation_rate: Rate,
    graph: Graph,
}

impl Gauges {
    pub fn note_frame(&mut self, seconds: f64, status: &Status) {
        self.frames += 1;
        self.frame_rate.note(seconds, self.frames);
        if status.is_running() {
            self.generation_rate.note(seconds, status.snapshot.generation());
        } else {
            self.generation_rate = Rate::default();
        }
        self.graph.note(status.snapshot.generation(), status.zone_count.population);
    }

    pub fn frames_per_second(&self) -> f64 {
        self.frame_rate.per_second()
    }

    pub fn generations_per_second(&self) -> f64 {
        self.generation_rate.per_second()
    }

    pub fn populations(&self) -> &[[f64; 2]] {
        &self.graph.points
    }
}

/// How fast a count rises, over the last second or two.
#[derive(Default)]
struct Rate(VecDeque<(f64, u64)>);

impl Rate {
    fn note(&mut self, seconds: f64, count: u64) {
        if self.0.back().is_some_and(|last| last.1 > count) {
            self.0.clear();
        }
        self.0.push_back((seconds, count));
        while self.0.len() > 2 && self.0[0].0 < seconds - 1.5 {
            self.0.pop_front();
        }
    }

    fn per_second(&self) -> f64 {
        match (self.0.front(), self.0.back()) {
            (Some(first), Some(last)) if last.0 > first.0 => (last.1 - first.1) as f64 / (last.0 - first.0),
            _ => 0.0,
        }
    }
}

/// Generation and population, over the city's whole life.
#[derive(Default)]
struct Graph {
    points: Vec<[f64; 2]>,
    spacing: f64,
}

impl Graph {
    fn note(&mut self, generation: u64, population: u64) {
        let point = [generation as f64, population as f64];
        self.points.truncate(self.points.partition_point(|earlier| earlier[0] < point[0]));
        // The last point follows the present until it is far enough from the one before.
        if matches!(self.points[..], [.., before, last] if last[0] - before[0] < self.spacing) {
            self.points.pop();
        }
        self.points.push(point);
        if self.points.len() > MAX_POINTS {
            self.points = self.points.iter().copied().step_by(2).collect();
            self.spacing = (point[0] - self.points[0][0]) / MAX_POINTS as f64;
        }
    }
}
