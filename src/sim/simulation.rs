//! A running city, stepped by whoever holds it.

use std::{ops::ControlFlow, sync::Arc, time::Duration};

use anyhow::Context;
use web_time::Instant;

use super::setup::Setup;
use crate::{
    city::{Plan, Snapshot},
    failure::{Cancel, Interrupted},
    life::{Change, Journey, MAX_GENERATION, PeriodSearch, Repeat, World},
};

const REPORTS_AT_ONCE: u64 = 10_000;

/// How far a search for a period goes.
const SEARCHED_GENERATIONS: u64 = 1 << 20;
const SEARCHED_SLICES: u64 = 250;

pub(crate) struct Simulation {
    pub setup: Arc<Setup>,
    pub plan: Arc<Plan>,
    pub world: World,
    /// What the user should know about how it started.
    pub warnings: Vec<String>,
    pub stepping_time: Duration,
}

impl Simulation {
    pub(super) fn generation_after(&self, generations: u64) -> anyhow::Result<u64> {
        let target = self.world.generation().checked_add(generations).filter(|target| *target <= MAX_GENERATION);
        target.context("that would pass generation 2^62, the last; run fewer")
    }

    pub(super) fn journey_to(&self, target: u64) -> Journey {
        Journey::new(&self.world, target, self.setup.settings.engine())
    }

    /// Runs so many generations, and tells `progress` now and then how many more are done.
    pub fn run(&mut self, generations: u64, cancel: &Cancel, mut progress: impl FnMut(u64)) -> anyhow::Result<()> {
        let (mut journey, mut told) = (self.journey_to(self.generation_after(generations)?), self.world.generation());
        while self.world.generation() < journey.target() {
            cancel.check()?;
            self.timed(|world| journey.work(world))?;
            // A leap that is given up goes back.
            let reached = journey.reached(&self.world).max(told);
            progress(reached - std::mem::replace(&mut told, reached));
        }
        Ok(())
    }

    /// Steps through so many generations, and reports each.
    pub fn run_counting(
        &mut self,
        generations: u64,
        cancel: &Cancel,
        mut report: impl FnMut(Change) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (target, mut tally) = (self.generation_after(generations)?, self.world.tally());
        while self.world.generation() < target {
            cancel.check()?;
            // A settled city would arrive at once, with all its reports still to make.
            let stop = target.min(self.world.generation() + REPORTS_AT_ONCE);
            let outcome = self.timed(|world| world.advance_tallied(stop, &mut tally));
            tally.read(self.world.generation()).try_for_each(&mut report)?;
            outcome?;
        }
        Ok(())
    }

    /// Steps on until it repeats, or for a few seconds.
    pub fn find_repeat(&mut self, cancel: &Cancel) -> Result<Option<Repeat>, Interrupted> {
        let mut search = PeriodSearch::new(&self.world, SEARCHED_GENERATIONS, SEARCHED_SLICES);
        loop {
            cancel.check()?;
            if let ControlFlow::Break(repeat) = search.work(&mut self.world) {
                return Ok(repeat);
            }
        }
    }

    fn timed<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> T {
        let started = Instant::now();
        let outcome = work(&mut self.world);
        self.stepping_time += started.elapsed();
        outcome
    }

    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot { plan: Arc::clone(&self.plan), cells: Arc::new(self.world.freeze()) }
    }

    /// The last snapshot. Each tile is freed as it is copied, so this needs no more memory.
    pub fn into_snapshot(self) -> Snapshot {
        Snapshot { plan: self.plan, cells: Arc::new(self.world.into_frozen()) }
    }

    pub fn is_pattern(&self) -> bool {
        self.setup.is_pattern()
    }
}
