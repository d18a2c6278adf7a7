//! Takes a world to a generation by the quickest means: stepping, skipping periods or leaping. All give the same world.
//!
//! Choices go by counts of work, never by a clock, so a run is the same on every machine.

use super::{
    HORIZON, PastLimit, World,
    leap::{Leap, LeapError},
    period_skipper::PeriodSkipper,
    world::SLICE,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Auto,
    Tiles,
    Hash,
}

/// What other work costs, in tile steps: a lookup of a leap, and taking a tile into a leap and out again.
const LOOKUP_COST: f64 = 2.0;
const TILE_COST: f64 = 600.0;

/// No leap is tried to save fewer tile steps than this, which is a few milliseconds.
const LEAST_SAVING: f64 = 50_000.0;

/// A landing goes over all that empty lots remember, which can cost more than stepping through it.
const LEAST_DISTANCE: u64 = HORIZON / 4 * 5;

/// Leaps that look slower than stepping may together use this share of what stepping would cost.
const STAKE: f64 = 0.1;

/// Such leaps may also use this many tile steps, a fiftieth of a second.
const UNNOTICED: f64 = 300_000.0;

/// A population that fell below this share of itself in either of the last two doublings of time is a young soup.
/// There stepping is far quicker than leaping.
const FALLING: f64 = 0.97;

/// The world's figures when stepping and leaping were last compared.
#[derive(Clone, Copy)]
struct Reading {
    generation: u64,
    /// The lowest population so far, since an oscillator's goes up and down.
    population: u64,
    effort: u64,
    /// The effort since the reading before.
    lately: u64,
    bytes: u64,
    has_fallen: bool,
}

/// A leap, with what stepping would cost instead, and what the leap may spend while it looks the slower.
struct Attempt {
    leap: Box<Leap>,
    stepping: f64,
    stake: f64,
}

pub(crate) struct FastForward {
    target: u64,
    engine: Engine,
    /// The world's generation and effort at the start.
    start: (u64, u64),
    reading: Option<Reading>,
    attempt: Option<Attempt>,
    /// A leap that has used its stake. It goes on when there is more.
    paused: Option<Box<Leap>>,
    /// The cost of the leaps that were given up.
    wasted: f64,
    period_skipper: PeriodSkipper,
}

impl FastForward {
    /// Nothing else may change the world until it has arrived or is dropped.
    pub fn new(world: &World, target: u64, engine: Engine) -> Self {
        let start = (world.generation(), world.effort());
        Self {
            target,
            engine,
            start,
            reading: None,
            attempt: None,
            paused: None,
            wasted: 0.0,
            period_skipper: PeriodSkipper::new(world),
        }
    }

    pub fn target(&self) -> u64 {
        self.target
    }

    /// The generation reached. During a leap, the world itself stays behind.
    pub fn reached(&self, world: &World) -> u64 {
        world.generation().max(self.attempt.as_ref().map_or(0, |attempt| attempt.leap.reached()))
    }

    /// Works for a few milliseconds, or for one generation if that takes longer.
    pub fn work(&mut self, world: &mut World) -> Result<(), PastLimit> {
        if self.attempt.is_some() {
            return self.fly(world);
        }
        let until = world.effort() + SLICE as u64;
        while world.generation() < self.target && world.effort() < until && self.attempt.is_none() {
            // Stepping has first call on the memory.
            self.give_up_if(|leap| leap.cache_bytes() > world.spare_bytes() / 2);
            let stop = self.next_stop(world);
            world.advance_toward(stop.min(self.target))?;
            if world.generation() == stop && stop < self.target {
                if world.can_leap() { self.weigh(world) } else { self.period_skipper.look(world, self.target) }
            }
        }
        Ok(())
    }

    fn next_stop(&self, world: &World) -> u64 {
        match self.engine {
            // Once everything sleeps, stepping takes no time.
            _ if world.is_settled() => u64::MAX,
            Engine::Tiles => u64::MAX,
            _ if !world.can_leap() => self.period_skipper.next_look(),
            Engine::Hash => world.generation() + 1,
            Engine::Auto => self.reading.map_or(self.start.0 + 64, |last| 2 * last.generation - self.start.0),
        }
    }

    fn weigh(&mut self, world: &World) {
        let odds = if self.engine == Engine::Hash { Some((f64::INFINITY, f64::INFINITY)) } else { self.odds(world) };
        self.give_up_if(|leap| !leap.can_resume(world));
        self.attempt = odds.map(|(stepping, stake)| {
            let mut leap = self.paused.take().unwrap_or_else(|| Leap::new(world, self.target).into());
            leap.resume(world);
            Attempt { leap, stepping, stake }
        });
    }

    fn give_up_if(&mut self, is_hopeless: impl FnOnce(&Leap) -> bool) {
        self.wasted +=
            self.paused.take_if(|leap| is_hopeless(leap)).map_or(0.0, |leap| leap.lookups() as f64 * LOOKUP_COST);
    }

    /// What stepping would cost, and what to stake on a leap; none if that can't pay.
    fn odds(&mut self, world: &World) -> Option<(f64, f64)> {
        let (generation, population, effort) = (world.generation(), world.population(), world.effort());
        let has_fallen = self.reading.is_some_and(|last| (population as f64) < FALLING * last.population as f64);
        let population = self.reading.map_or(population, |last| last.population.min(population));
        let lately = effort - self.reading.map_or(self.start.1, |last| last.effort);
        let last = self.reading.replace(Reading {
            generation,
            population,
            effort,
            lately,
            bytes: world.bytes(),
            has_fallen,
        })?;
        let (lately, distance) = (lately as f64, self.target - generation);
        // Each doubling of time costs twice the last if the city keeps its size, and four times if it grows steadily.
        let rise = (lately / last.lately.max(1) as f64).clamp(2.0, 4.0);
        let doublings = (1.0 + distance as f64 / (generation - self.start.0) as f64).log2();
        let stepping = lately * rise / (rise - 1.0) * (rise.powf(doublings) - 1.0);
        let overhead = LEAST_SAVING.max(2.0 * TILE_COST * world.tile_count() as f64);
        let may_pay = distance > LEAST_DISTANCE && stepping > overhead && !has_fallen && !last.has_fallen;
        // Stepping that outgrows the memory limit ends there, so no more than that is worth a stake.
        let growth = world.bytes().saturating_sub(last.bytes).max(1) as f64;
        let possible = stepping.min(lately * world.spare_bytes() as f64 / growth);
        let left = STAKE * (possible + (effort - self.start.1) as f64) + UNNOTICED.min(possible) - self.wasted;
        may_pay.then_some((stepping, left.max(STAKE * lately)))
    }

    fn fly(&mut self, world: &mut World) -> Result<(), PastLimit> {
        let Some(mut attempt) = self.attempt.take() else { return Ok(()) };
        let outcome = attempt.leap.work(world);
        let spent = attempt.leap.lookups() as f64 * LOOKUP_COST;
        match outcome {
            Ok(true) => {}
            Ok(false) if spent <= attempt.stake || attempt.leap.lookups_ahead() * LOOKUP_COST < attempt.stepping => {
                self.attempt = Some(attempt)
            }
            Err(LeapError::Refused(limit)) => return Err(limit),
            Err(LeapError::CacheIsFull) if self.engine == Engine::Hash => {
                return Err(PastLimit::Cache { limit: world.memory_limit() });
            }
            Ok(false) => self.paused = Some(attempt.leap),
            Err(LeapError::CacheIsFull) => self.wasted += spent,
        }
        Ok(())
    }
}
