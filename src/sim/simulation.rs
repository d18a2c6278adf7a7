//! A running city, stepped by whoever holds it.

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use web_time::Instant;

use super::setup::Setup;
use crate::{
    city::{Plan, Snapshot},
    failure::Cancel,
    life::{MAX_GENERATION, World},
};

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

    /// Runs so many generations, and tells `progress` now and then how many more are done.
    pub fn run(&mut self, generations: u64, cancel: &Cancel, mut progress: impl FnMut(u64)) -> anyhow::Result<()> {
        let target = self.generation_after(generations)?;
        while self.world.generation() < target {
            cancel.check()?;
            let (before, started) = (self.world.generation(), Instant::now());
            self.world.advance_toward(target)?;
            self.stepping_time += started.elapsed();
            progress(self.world.generation() - before);
        }
        Ok(())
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
