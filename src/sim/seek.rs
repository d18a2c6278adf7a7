//! The one way to another generation. It starts from the present, a checkpoint or the origin, and steps or leaps from
//! entry to entry of the journal.

use super::{founding::CityBuilder, simulation::Simulation};
use crate::life::FastForward;

/// A long seek leaves a checkpoint this many generations from its end, so that stepping back is quick. Nor is a
/// checkpoint worth restoring to save less.
const FEW_STEPS: u64 = 64;

enum SeekStage {
    Starting,
    /// The origin is being rebuilt. The city stays as it is until that is done.
    Founding(Box<CityBuilder>),
    /// From this generation, and on the way to the next entry.
    Running(u64, Option<Box<FastForward>>),
}

/// A move to another generation. If dropped after any slice, it leaves the city at the generation reached.
pub(super) struct Seek {
    pub target: u64,
    /// Whether this seek, or the one that it replaced, has to replay.
    pub is_backward: bool,
    stage: SeekStage,
}

impl Seek {
    pub fn new(city: &Simulation, target: u64) -> Self {
        let target = target.max(city.setup.first_generation());
        Self { target, is_backward: target < city.generation(), stage: SeekStage::Starting }
    }

    /// Does one slice. Returns whether it has arrived.
    pub fn work(&mut self, city: &mut Simulation) -> anyhow::Result<bool> {
        self.stage = match std::mem::replace(&mut self.stage, SeekStage::Starting) {
            SeekStage::Starting => self.start(city)?,
            SeekStage::Founding(mut founding) => match founding.work()? {
                true => SeekStage::Founding(founding),
                false => {
                    city.start_over(*founding);
                    SeekStage::Running(city.generation(), None)
                }
            },
            running => running,
        };
        let SeekStage::Running(_, fast_forward) = &mut self.stage else { return Ok(false) };
        city.arrive()?;
        if city.generation() == self.target {
            return Ok(true);
        }
        let is_cached = city.checkpoints.can_afford(&city.world) || self.is_backward && city.checkpoints.budget > 0;
        let last_stop = self.target.saturating_sub(FEW_STEPS);
        let leg = fast_forward.get_or_insert_with(|| {
            let is_long = is_cached && city.generation() + FEW_STEPS < last_stop;
            let stop = city.next_stop(if is_long { last_stop } else { self.target });
            FastForward::new(&city.world, stop, city.setup.settings.engine()).into()
        });
        city.timed(|world| leg.work(world))?;
        city.land_newcomer()?;
        if fast_forward.take_if(|leg| leg.target() == city.generation()).is_some()
            && city.generation() == last_stop
            && is_cached
        {
            city.keep_checkpoint();
        }
        city.arrive()?;
        Ok(city.generation() == self.target)
    }

    fn start(&self, city: &mut Simulation) -> anyhow::Result<SeekStage> {
        let present = city.position().map(|position| position.generation).filter(|now| *now <= self.target);
        let checkpoint = city.checkpoints.latest(self.target).cloned();
        match checkpoint.filter(|kept| present.is_none_or(|now| now + FEW_STEPS < kept.cells.generation)) {
            Some(checkpoint) => city.restore(&checkpoint),
            None if present.is_none() => {
                return Ok(SeekStage::Founding(CityBuilder::on(city.setup.clone(), city.plan.clone())?.into()));
            }
            None => {}
        }
        Ok(SeekStage::Running(city.generation(), None))
    }

    /// The generation reached. During a leap, the city itself stays behind.
    pub fn reached(&self, city: &Simulation) -> u64 {
        match &self.stage {
            SeekStage::Running(_, Some(fast_forward)) => fast_forward.reached(&city.world),
            _ => city.generation(),
        }
    }

    /// The share of the seek that is done, from 0 to 1.
    pub fn progress(&self, city: &Simulation) -> f64 {
        let SeekStage::Running(from, _) = self.stage else { return 0.0 };
        (self.reached(city) - from) as f64 / (self.target - from).max(1) as f64
    }
}
