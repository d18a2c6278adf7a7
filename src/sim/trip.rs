//! The window's way to any generation: along what is kept, and beyond that by the quickest means.

use super::{history::REACH, timeline::Timeline};
use crate::life::{Journey, PastLimit};

/// The end of a long way is stepped, so that it can be rewound.
const LAST_STEPS: u64 = 64;

pub(super) struct Trip {
    from: u64,
    target: u64,
    /// While it lasts, the history does not see the world.
    journey: Option<Journey>,
}

impl Trip {
    /// None if that generation is past, and no longer kept.
    pub fn new(timeline: &mut Timeline, target: u64) -> Option<Self> {
        let oldest = timeline.history.kept().map_or(timeline.generation(), |(oldest, _)| oldest);
        if target < oldest && !timeline.return_to_the_beginning(target) {
            return None;
        }
        timeline.set_out_for(target);
        Some(Self { from: timeline.generation(), target, journey: None })
    }

    /// Does one slice. Returns whether it has arrived.
    pub fn work(&mut self, timeline: &mut Timeline) -> Result<bool, PastLimit> {
        let (now, newest) = (timeline.generation(), timeline.history.newest());
        // What was drawn on the way is drawn again.
        let stop = self.target.min(timeline.history.next_edit(now));
        match &mut self.journey {
            Some(journey) if now < journey.target() => journey.work(&mut timeline.city.world)?,
            Some(_) => self.stop(timeline),
            None if now >= self.target => return Ok(true),
            None if now < newest => timeline.advance_toward(self.target.min(newest))?,
            None if stop - now <= REACH => timeline.advance_toward(stop)?,
            None => self.journey = Some(timeline.city.journey_to(stop - LAST_STEPS)),
        }
        Ok(false)
    }

    /// Call it if the trip ends early.
    pub fn stop(&mut self, timeline: &mut Timeline) {
        if self.journey.take().is_some() {
            timeline.history.catch_up(&mut timeline.city.world);
        }
    }

    pub fn progress(&self, timeline: &Timeline) -> f64 {
        let world = &timeline.city.world;
        let reached = self.journey.as_ref().map_or(world.generation(), |journey| journey.reached(world));
        (reached - self.from) as f64 / (self.target - self.from).max(1) as f64
    }
}
