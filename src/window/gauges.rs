//! Measures for the panel: rates, and the population over time.

use std::collections::VecDeque;

/// The graph is thinned to stay under this many points.
const MAX_POINTS: usize = 600;

/// How fast a count rises, over the last second or two.
#[derive(Default)]
pub(super) struct Rate(VecDeque<(f64, u64)>);

impl Rate {
    pub fn note(&mut self, seconds: f64, count: u64) {
        if self.0.back().is_some_and(|last| last.1 > count) {
            self.0.clear();
        }
        self.0.push_back((seconds, count));
        while self.0.len() > 2 && self.0[0].0 < seconds - 1.5 {
            self.0.pop_front();
        }
    }

    pub fn per_second(&self) -> f64 {
        match (self.0.front(), self.0.back()) {
            (Some(first), Some(last)) if last.0 > first.0 => (last.1 - first.1) as f64 / (last.0 - first.0),
            _ => 0.0,
        }
    }
}

/// Generation and population, over the city's whole life.
#[derive(Default)]
pub(super) struct Graph {
    pub points: Vec<[f64; 2]>,
    spacing: f64,
}

impl Graph {
    pub fn note(&mut self, generation: u64, population: u64) {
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
