//! A running city: its world, and the journal of edits that is replayed as the world reaches them.

use std::{sync::Arc, time::Duration};

use anyhow::Context;
use web_time::Instant;

use super::{
    chart::PopulationChart,
    checkpoints::{Checkpoint, Checkpoints, JournalPosition},
    founding::{self, CityBuilder},
    newcomers,
    setup::Setup,
};
use crate::{
    city::{Plan, Snapshot},
    failure::Cancel,
    journal::{Edit, Entry, Journal, Refusal},
    life::{MAX_GENERATION, PastLimit, Rule, World},
    settings::Settings,
};

pub(crate) struct Simulation {
    pub setup: Arc<Setup>,
    pub plan: Arc<Plan>,
    pub world: World,
    /// What the user should know about how it started.
    pub warnings: Vec<String>,
    pub stepping_time: Duration,
    journal: Journal,
    /// How many of the journal's entries have been applied to the world.
    applied: usize,
    /// The generations from one newcomer to the next.
    newcomers: Option<u64>,
    /// The latest generation that has had its newcomer, if one was due. Saved cells and checkpoints have had theirs.
    landed: u64,
    /// Whether the world has had entries that the journal no longer holds, or has passed some that it now does.
    is_stale: bool,
    pub(super) checkpoints: Checkpoints,
    /// Kept only for a city in a window.
    pub(super) chart: Option<PopulationChart>,
}

impl Simulation {
    /// The city at its first generation, before any are skipped.
    pub fn new(setup: Arc<Setup>, cancel: &Cancel) -> anyhow::Result<Self> {
        let mut founding = CityBuilder::new(setup)?;
        while founding.work()? {
            cancel.check()?;
        }
        Ok(Self::founded(founding)?)
    }

    /// `founding` must have finished its work.
    pub(super) fn founded(founding: CityBuilder) -> Result<Self, PastLimit> {
        let (setup, plan) = (Arc::clone(&founding.setup), Arc::clone(&founding.plan));
        let (world, warnings) = founding.finish();
        let mut city = Self {
            journal: setup.journal.clone(),
            newcomers: setup.settings.newcomer_interval(),
            landed: world.generation(),
            setup,
            plan,
            world,
            warnings,
            stepping_time: Duration::ZERO,
            applied: 0,
            is_stale: false,
            checkpoints: Checkpoints::default(),
            chart: None,
        };
        city.arrive().map(|()| city)
    }

    /// Starts recording the population from this generation on.
    pub fn keep_a_chart(&mut self) {
        self.chart.get_or_insert_default().note(&self.world);
    }

    /// Goes to where a rescue copy (an autosave) left off. Returns whether the city is from one.
    pub fn resume(&mut self) -> bool {
        self.setup.left_at.clone().inspect(|checkpoint| self.restore(checkpoint)).is_some()
    }

    /// Goes back to the origin, which has been founded again.
    pub(super) fn start_over(&mut self, founding: CityBuilder) {
        let (threads, rule) = (self.world.threads(), self.world.rule());
        (self.world, self.applied, self.is_stale) = (founding.finish().0, 0, false);
        self.world.set_threads(threads);
        (self.landed, self.newcomers) = (self.generation(), self.setup.settings.newcomer_interval());
        self.follow_rule(rule);
    }

    /// The setup's settings, with the rule and the newcomers that are now in force.
    pub fn settings(&self) -> Settings {
        self.setup.settings.after(&self.journal.entries()[..self.applied])
    }

    /// Lays the town out as a city that began under the world's rule would be, in place of the rule `before`.
    fn follow_rule(&mut self, before: Rule) {
        let (settings, rule) = (&self.setup.settings, self.world.rule());
        if rule != before && founding::crowding(settings, rule) != founding::crowding(settings, before) {
            self.plan = founding::plan(&self.setup, rule).expect("the same land has been planned before").into();
        }
    }

    /// Returns the part of the edit that changed anything.
    fn apply(&mut self, edit: &Edit) -> Result<Option<Edit>, Refusal> {
        let rule = self.world.rule();
        let made = edit.apply(&self.plan, &mut self.world)?;
        self.follow_rule(rule);
        let Edit::Newcomers(every) = *edit else { return Ok(made) };
        let before = std::mem::replace(&mut self.newcomers, Some(every).filter(|every| *every > 0));
        Ok(made.filter(|_| before != self.newcomers))
    }

    pub fn generation(&self) -> u64 {
        self.world.generation()
    }

    pub(super) fn generation_after(&self, generations: u64) -> anyhow::Result<u64> {
        let target = self.generation().checked_add(generations).filter(|target| *target <= MAX_GENERATION);
        target.context("that would pass generation 2^62, the last; run fewer")
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Where the world is in the journal; none if it is stale.
    pub(super) fn position(&self) -> Option<JournalPosition> {
        (!self.is_stale).then(|| JournalPosition { generation: self.generation(), applied: self.applied })
    }

    /// The entries that are still to be made.
    pub fn entries_ahead(&self) -> &[Entry] {
        &self.journal.entries()[self.applied..]
    }

    /// Whether any entry has been made, so that its setup alone would give something else.
    pub fn is_edited(&self) -> bool {
        self.applied > 0
    }

    pub fn has_newcomers(&self) -> bool {
        self.newcomers.is_some()
    }

    /// Whether anything but the rule is still to change its cells.
    pub fn will_be_disturbed(&self) -> bool {
        self.has_newcomers() || !self.entries_ahead().is_empty()
    }

    /// Whether nothing is left but still lifes and period-2 oscillators, and no newcomer will change that.
    pub(super) fn is_settled(&self) -> bool {
        self.world.is_settled() && !self.has_newcomers()
    }

    /// How far the world may go toward `target` before [`Self::arrive`] must see it.
    pub(super) fn next_stop(&self, target: u64) -> u64 {
        let arrival = self.newcomers.map(|every| (self.generation() + 1).next_multiple_of(every));
        let charted = self.chart.as_ref().and_then(PopulationChart::next_stop).filter(|stop| *stop > self.generation());
        let entry = self.entries_ahead().first().map(|entry| entry.generation);
        [entry, arrival, charted].into_iter().flatten().fold(target, u64::min)
    }

    /// Call it whenever the world has moved. It lands any newcomer, makes the entries that are due, and may leave a
    /// checkpoint.
    pub(super) fn arrive(&mut self) -> Result<(), PastLimit> {
        self.land_newcomer()?;
        if self.checkpoints.is_due(&self.world) {
            self.keep_checkpoint();
        }
        while let Some(entry) = self.journal.entries().get(self.applied)
            && entry.generation <= self.world.generation()
        {
            // Under flags that give other cells, an entry may be one that can't be made. It then does nothing.
            if let Err(Refusal::Limit(limit)) = self.apply(&entry.edit.clone()) {
                return Err(limit);
            }
            self.applied += 1;
        }
        self.chart.iter_mut().for_each(|chart| chart.note(&self.world));
        Ok(())
    }

    pub(super) fn land_newcomer(&mut self) -> Result<(), PastLimit> {
        let now = self.generation();
        if now > self.landed && self.newcomers.is_some_and(|every| now.is_multiple_of(every)) {
            newcomers::land(&self.plan, &mut self.world)?;
        }
        self.landed = now;
        Ok(())
    }

    /// Steps toward `target` for a moment.
    pub(super) fn step_toward(&mut self, target: u64) -> Result<(), PastLimit> {
        self.world.advance_toward(self.next_stop(target))?;
        self.arrive()
    }

    /// Makes an edit in the present. If it changes anything, it takes the place of the entries ahead, which it returns.
    pub(super) fn edit(&mut self, edit: &Edit) -> Result<Option<Journal>, Refusal> {
        self.journal.check_room(self.applied, edit)?;
        let Some(edit) = self.apply(edit)? else { return Ok(None) };
        let entry = Journal::from_iter([Entry { generation: self.generation(), edit }]);
        let set_aside = self.replace_entries(self.applied, &entry);
        self.applied += 1;
        Ok(Some(set_aside))
    }

    /// Puts `tail` in place of all but the first `count` entries, and returns those. A seek must follow, unless the
    /// world had reached none of either.
    pub(super) fn replace_entries(&mut self, count: usize, tail: &Journal) -> Journal {
        let first = tail.entries().first().map_or(u64::MAX, |entry| entry.generation);
        let is_sound = |position: JournalPosition| position.applied <= count && position.generation <= first;
        self.is_stale = !self.position().is_some_and(is_sound);
        self.checkpoints.truncate(is_sound);
        let changed = self.journal.entries().get(count).map_or(first, |entry| entry.generation.min(first));
        self.chart.iter_mut().for_each(|chart| chart.truncate(changed));
        self.journal.replace_tail(count, tail)
    }

    /// Clears the stale flag. Call it once the journal is again just what it was.
    pub(super) fn revalidate(&mut self) {
        self.is_stale = false;
    }

    /// The present, to come back to.
    pub fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint { cells: Arc::new(self.world.freeze()), applied: self.applied }
    }

    pub(super) fn keep_checkpoint(&mut self) {
        let checkpoint = self.checkpoint();
        self.checkpoints.keep(checkpoint);
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        (self.applied, self.landed, self.is_stale) = (checkpoint.applied, checkpoint.cells.generation, false);
        let (settings, rule) = (self.settings(), self.world.rule());
        // The rule comes first, since it decides which ruins there is room for.
        self.world.set_rule(settings.rule());
        self.world.restore(&checkpoint.cells);
        self.newcomers = settings.newcomer_interval();
        self.follow_rule(rule);
    }

    pub(super) fn timed<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> T {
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
