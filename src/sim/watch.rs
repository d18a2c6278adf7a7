//! Tells whether a running city repeats, by now and then running a copy of it ahead for a moment.

use std::ops::ControlFlow;

use super::messages::Revision;
use crate::life::{PeriodSearch, Repeat, World};

/// A larger world takes too long to copy.
const MOST_BYTES: u64 = 8 << 20;

/// The generations that a long search covers, and the least time between two such searches.
const LONG_LOOK: u64 = 5000;
const INTERVAL_SECONDS: f64 = 1.0;

/// A small, paused city gets a short search at each change, since that change may be the last.
const SHORT_LOOK: u64 = 64;
const MOST_SMALL_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Watch {
    /// What the last search found, and at which revision.
    found: Option<(Repeat, Revision)>,
    looked_at: Option<f64>,
}

impl Watch {
    /// No edit may lie ahead, since that would end any repeat.
    pub fn repeat(&mut self, world: &World, revision: Revision, is_paused: bool, now: f64) -> Option<Repeat> {
        let holds = |(repeat, seen_in): &(Repeat, Revision)| *seen_in == revision && repeat.since <= world.generation();
        if !self.found.as_ref().is_some_and(holds) {
            let look = |generations| look_ahead(world.clone(), generations).map(|repeat| (repeat, revision));
            if world.bytes() <= MOST_BYTES && self.looked_at.is_none_or(|at| now >= at + INTERVAL_SECONDS) {
                (self.found, self.looked_at) = (look(LONG_LOOK), Some(now));
            } else if world.bytes() <= MOST_SMALL_BYTES && is_paused {
                self.found = look(SHORT_LOOK);
            }
        }
        self.found.filter(holds).map(|(repeat, _)| repeat)
    }
}

fn look_ahead(mut world: World, generations: u64) -> Option<Repeat> {
    world.set_threads(1);
    let mut search = PeriodSearch::new(&world, generations, 1);
    loop {
        if let ControlFlow::Break(repeat) = search.work(&mut world) {
            return repeat;
        }
    }
}
