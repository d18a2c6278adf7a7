//! The rates of frames and of generations.

use std::collections::VecDeque;

use crate::sim::Status;

/// The rates measured for one city.
#[derive(Default)]
pub(super) struct Gauges {
    frames: u64,
    frame_rate: Rate,
    generation_rate: Rate,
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
    }

    pub fn frames_per_second(&self) -> f64 {
        self.frame_rate.per_second()
    }

    pub fn generations_per_second(&self) -> f64 {
        self.generation_rate.per_second()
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
