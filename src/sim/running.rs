//! Blocking ways to run a city, for callers that have a thread to themselves.

use std::{ops::ControlFlow, sync::Arc};

use super::{seek::Seek, setup::Setup, simulation::Simulation};
use crate::{
    failure::Cancel,
    life::{PeriodSearch, Repeat, Turnover},
};

const REPORTS_AT_ONCE: u64 = 10_000;

/// The limits of a search for a period.
const SEARCHED_GENERATIONS: u64 = 1 << 20;
const SEARCHED_SLICES: u64 = 250;

impl Simulation {
    /// The city after `--skip`.
    pub fn started(setup: Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Self> {
        let mut city = Self::new(setup, cancel)?;
        city.run(city.setup.settings.skip(), cancel, |_| {})?;
        Ok(city)
    }

    /// Runs this many `generations`, and tells `progress` now and then how many more are done.
    pub fn run(&mut self, generations: u64, cancel: &Cancel, progress: impl FnMut(u64)) -> anyhow::Result<()> {
        self.seek(self.generation_after(generations)?, cancel, progress)
    }

    /// The same, to any generation.
    pub fn seek(&mut self, target: u64, cancel: &Cancel, mut progress: impl FnMut(u64)) -> anyhow::Result<()> {
        let (mut seek, mut told, mut has_arrived) = (Seek::new(self, target), self.generation(), false);
        while !has_arrived {
            cancel.check()?;
            has_arrived = seek.work(self)?;
            // A leap that is given up goes back.
            let reached = seek.reached(self).max(told);
            progress(reached - std::mem::replace(&mut told, reached));
        }
        Ok(())
    }

    /// Steps through `generations`, and reports each. What edits and newcomers add or take counts as births or deaths.
    pub fn run_counting(
        &mut self,
        generations: u64,
        cancel: &Cancel,
        mut report: impl FnMut(Turnover) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (target, mut tally) = (self.generation_after(generations)?, self.world.tally());
        while self.generation() < target {
            cancel.check()?;
            // A settled city would arrive at once, with all its reports still to make.
            let stop = self.next_stop(target.min(self.generation() + REPORTS_AT_ONCE));
            let outcome = self.timed(|world| world.advance_tallied(stop, &mut tally));
            let (mut changes, ahead) = (tally.read(self.generation()).collect::<Vec<_>>(), self.entries_ahead().len());
            let outcome = outcome.and_then(|()| self.arrive());
            if let Some(last) =
                changes.last_mut().filter(|_| self.entries_ahead().len() < ahead || self.has_newcomers())
            {
                let population = self.world.population();
                last.births += population.saturating_sub(last.population);
                last.deaths += last.population.saturating_sub(population);
                (last.population, tally) = (population, self.world.tally());
            }
            changes.into_iter().try_for_each(&mut report)?;
            outcome?;
        }
        Ok(())
    }

    /// Steps on from its last edit until it repeats, or for a few seconds. With newcomers it never does.
    pub fn find_repeat(&mut self, cancel: &Cancel) -> anyhow::Result<Option<Repeat>> {
        let last_edit = self.entries_ahead().last().map(|entry| entry.generation);
        last_edit.map(|generation| self.seek(generation, cancel, |_| {})).transpose()?;
        if self.has_newcomers() {
            return Ok(None);
        }
        let mut search = PeriodSearch::new(&self.world, SEARCHED_GENERATIONS, SEARCHED_SLICES);
        loop {
            cancel.check()?;
            if let ControlFlow::Break(repeat) = search.work(&mut self.world) {
                return Ok(repeat);
            }
        }
    }
}
