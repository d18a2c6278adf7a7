//! Takes one census after another of a running city, a slice at a time, for as long as they are wanted.

use std::sync::Arc;

use super::{messages::Revision, simulation::Simulation};
use crate::{
    failure::Cancel,
    objects::{Depth, Inventory, Survey},
};

/// About two milliseconds of work.
const EFFORT: u64 = 20_000;

/// While the city runs, the pause between two censuses is this long, plus as long as the last took.
const REST_SECONDS: f64 = 0.5;

/// The census in progress and its timing, for one city.
#[derive(Default)]
pub(super) struct CensusTaker {
    is_wanted: bool,
    /// The survey under way, and when it began, in seconds.
    survey: Option<(Survey, f64)>,
    /// The generation and revision of the last survey that was begun.
    subject: Option<(u64, Revision)>,
    rests_until: f64,
}

impl CensusTaker {
    pub fn new(is_wanted: bool) -> Self {
        Self { is_wanted, ..Self::default() }
    }

    /// Does one slice, if any is due. Returns the census if that finishes it.
    pub fn work(&mut self, city: &mut Simulation, revision: Revision, now: f64) -> Option<Arc<Inventory>> {
        if self.wait(city, revision, now)? > 0.0 {
            return None;
        }
        let (survey, _) = self.survey.get_or_insert_with(|| {
            self.subject = Some((city.generation(), revision));
            let cells = city.snapshot().cells;
            (Survey::new(&cells, city.world.rule(), city.plan.open_lots(), None, Depth::FULL), now)
        });
        let is_done = !survey.work(EFFORT);
        let (survey, began) = self.survey.take_if(|_| is_done)?;
        self.rests_until = now + REST_SECONDS + (now - began);
        Inventory::of(survey, &Cancel::default()).ok().map(Arc::new)
    }

    /// The seconds until it has work; none until the city changes.
    pub fn wait(&self, city: &Simulation, revision: Revision, now: f64) -> Option<f64> {
        match self.survey {
            _ if !self.is_wanted => None,
            Some(_) => Some(0.0),
            None => (self.subject != Some((city.generation(), revision))).then(|| (self.rests_until - now).max(0.0)),
        }
    }

    /// Resets it for another city.
    pub fn start_over(&mut self) {
        *self = Self::new(self.is_wanted);
    }
}
