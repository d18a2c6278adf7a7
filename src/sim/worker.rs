//! Runs a city on command. It has no thread or clock of its own: it works only when it is ticked.

use std::{collections::VecDeque, ops::ControlFlow, sync::Arc};

use super::{
    census_taker::CensusTaker,
    counter::Counter,
    loading::Loading,
    messages::{Command, Notice, Progress, Revision, RunState, Status, WorkerEvent},
    pace::Pace,
    simulation::Simulation,
    timeline::{Direction, Swapped, Timeline},
    waiting::{SeekPurpose, Verdict, Waiting},
    watch::Watch,
};
use crate::{failure::Cancel, journal::Edit, life::MAX_GENERATION, settings::Speed, text::grouped};

/// When the program ends, a seek that an edit or a save is waiting for gets this many seconds.
const LAST_SECONDS: f64 = 0.3;

pub(crate) struct Worker {
    timeline: Timeline,
    city_number: u64,
    motion: RunState,
    pace: Pace,
    /// Set by keyframes, in place of the pace.
    goal: Option<u64>,
    furthest: u64,
    counter: Counter,
    watch: Watch,
    census: CensusTaker,
    /// The work that takes more than one slice: a seek, or another city.
    waiting: Option<Waiting>,
    loading: Option<(Loading, Cancel)>,
    shows_progress: bool,
    commands: VecDeque<Command>,
    events: VecDeque<WorkerEvent>,
    /// How many commands have been begun, and how many of them the last status included.
    handled: u64,
    told: u64,
    has_moved: bool,
    /// Whether the last status has been shown.
    is_wanted: bool,
    /// At full speed, the next status waits for as long as the tick that made the last one took.
    published_at: Option<f64>,
    busy_until: f64,
}

/// A city whose keyframes set its pace waits for them.
fn opening_goal(city: &Simulation) -> Option<u64> {
    city.setup.keyframes.opening_generations().filter(|_| city.setup.plays_its_shot()).map(|_| city.generation())
}

impl Worker {
    /// Also returns the first status.
    pub fn new(city: Simulation) -> (Self, Status) {
        let settings = &city.setup.settings;
        let mut worker = Self {
            motion: if settings.paused() { RunState::Paused } else { RunState::Running },
            pace: Pace::new(settings.speed(), 0.0),
            goal: opening_goal(&city),
            timeline: Timeline::new(city),
            city_number: 0,
            furthest: 0,
            counter: Counter::default(),
            watch: Watch::default(),
            census: CensusTaker::default(),
            waiting: None,
            loading: None,
            shows_progress: false,
            commands: VecDeque::new(),
            events: VecDeque::new(),
            handled: 0,
            told: 0,
            has_moved: false,
            is_wanted: true,
            published_at: None,
            busy_until: 0.0,
        };
        let first = worker.status(0.0);
        (worker, first)
    }

    pub fn receive(&mut self, command: Command) {
        match command {
            Command::Shown => self.is_wanted = true,
            command => self.commands.push_back(command),
        }
    }

    pub fn take_events(&mut self) -> impl Iterator<Item = WorkerEvent> {
        self.events.drain(..)
    }

    /// Works for at most `budget` slices, each of a few milliseconds or one generation. `now` is in seconds from the
    /// start. Returns the seconds until it has more to do; none is until the next command.
    pub fn tick(&mut self, now: f64, budget: u32) -> Option<f64> {
        if let Some(published_at) = self.published_at.take() {
            self.busy_until = now + (now - published_at);
        }
        for _ in 0..budget {
            self.begin_commands(now);
            if !self.work() && !self.keep_pace(now) {
                break;
            }
        }
        self.tell_of_progress(now);
        let is_seeking_unseen = self.waiting.as_ref().is_some_and(|waiting| !waiting.shows_the_way(now));
        if is_seeking_unseen || self.loading.is_some() || !self.commands.is_empty() {
            return Some(0.0);
        }

        let is_running = self.motion == RunState::Running;
        let wait = match self.goal {
            Some(goal) => (is_running && self.generation() != goal || self.waiting.is_some()).then_some(0.0),
            None => is_running.then(|| self.pace.wait(self.timeline.city.is_settled())),
        };
        let has_news = self.counter.falls_due(now) || self.has_moved || self.told < self.handled;
        let is_due =
            self.is_wanted && (self.pace.speed() != Speed::Max || self.goal.is_some() || now >= self.busy_until);
        // Once paused, the session must see where the city stopped, even if it has not shown the last status.
        if has_news && (is_due || !is_running) {
            self.publish(now);
            self.published_at = Some(now).filter(|_| wait == Some(0.0));
        }
        let wait = wait.or(self.counter.owed_at().map(|owed_at| owed_at - now));
        wait.into_iter().chain(self.take_census(now)).min_by(f64::total_cmp)
    }

    /// Does one slice of the census. Returns the seconds until the next is due.
    fn take_census(&mut self, now: f64) -> Option<f64> {
        let revision = Some(self.revision()).filter(|_| self.waiting.is_none())?;
        self.events.extend(self.census.work(&mut self.timeline.city, revision, now).map(WorkerEvent::Census));
        self.census.wait(&self.timeline.city, revision, now)
    }

    /// Carries out the commands that are left, as far as that is quick, and reports the result.
    pub fn wind_up(&mut self, mut clock: impl FnMut() -> f64) {
        let now = clock();
        self.begin_commands(now);
        while clock() < now + LAST_SECONDS && self.work() {
            self.begin_commands(now);
        }
        if self.waiting.is_some() || self.loading.take().is_some() {
            // An edit would land in the wrong generation, and set all later ones aside.
            self.commands.retain(|command| matches!(command, Command::Mark | Command::EditShot(_)));
            self.stop_seek();
        }
        self.commands.push_back(Command::Stop);
        self.begin_commands(now);
        self.publish(now);
    }

    fn generation(&self) -> u64 {
        self.timeline.city.generation()
    }

    /// Carries out commands until one must wait.
    fn begin_commands(&mut self, now: f64) {
        while self.loading.is_none() {
            let seek = self.waiting.as_ref().zip(self.timeline.target());
            match seek.map_or(Verdict::Proceed, |(waiting, target)| waiting.turn(&self.commands, target, now)) {
                Verdict::Wait => return,
                Verdict::StopSeek => self.stop_seek(),
                Verdict::Proceed => {}
            }
            let Some(command) = self.commands.pop_front() else { return };
            self.begin(command, now);
            self.handled += 1;
        }
    }

    fn begin(&mut self, command: Command, now: f64) {
        match command {
            Command::ToggleRun if self.motion == RunState::Running => self.motion = RunState::Paused,
            Command::ToggleRun | Command::Run => {
                (self.motion, self.pace) = (RunState::Running, Pace::new(self.pace.speed(), 1.0))
            }
            Command::Pause => self.motion = RunState::Paused,
            Command::Aim(goal) => {
                (self.goal, self.pace) = (goal.map(|goal| goal.min(MAX_GENERATION)), Pace::new(self.pace.speed(), 0.0))
            }
            Command::Step(steps) => {
                let from = self.timeline.target().unwrap_or(self.generation());
                self.motion = RunState::Paused;
                match steps < 0 && from == self.timeline.city.setup.first_generation() {
                    true => self.inform("This is as far back as it goes."),
                    false => self.seek(from.saturating_add_signed(steps), SeekPurpose::Step, now),
                }
            }
            // Scrubbing sends seeks faster than they are worth carrying out.
            Command::Seek(_) if matches!(self.commands.front(), Some(Command::Seek(_))) => {}
            Command::Seek(target) => {
                let first = self.timeline.city.setup.first_generation();
                if target < first {
                    self.inform(&format!("This city begins at generation {}.", grouped(first)));
                }
                self.motion = RunState::Paused;
                self.seek(target, SeekPurpose::Jump, now);
            }
            Command::Restart => {
                self.seek(self.timeline.beginning(), SeekPurpose::Step, now);
                self.motion = if self.motion == RunState::Paused { RunState::Paused } else { RunState::Running };
                (self.pace, self.furthest) = (Pace::new(self.pace.speed(), 0.0), 0);
            }
            Command::Stop => {}
            Command::Speed(speed) => self.pace.set_speed(speed),
            Command::Threads(threads) => self.timeline.city.world.set_threads(threads),
            Command::Census(is_wanted) => self.census = CensusTaker::new(is_wanted),
            Command::Edit { stroke, edit } => self.edit(stroke, &edit),
            Command::EditShot(edit) => self.timeline.edit_shot(edit),
            Command::Undo => self.swap(Direction::Undo, now),
            Command::Redo => self.swap(Direction::Redo, now),
            Command::Load(city, cancel) => {
                self.publish_before_long_work(now);
                self.loading = Some((Loading::new(*city), cancel));
            }
            Command::Mark => {
                self.publish(now);
                self.events.push_back(WorkerEvent::Marked);
            }
            Command::Shown => unreachable!("it is never queued"),
        }
    }

    /// The session is waiting on its earlier commands, and can autosave only the edits that a status has shown it.
    fn publish_before_long_work(&mut self, now: f64) {
        if self.told < self.handled && self.waiting.is_none() {
            self.publish(now);
        }
    }

    fn seek(&mut self, target: u64, purpose: SeekPurpose, now: f64) {
        self.publish_before_long_work(now);
        self.timeline.seek(target.min(MAX_GENERATION));
        self.waiting = Some(Waiting::new(purpose, now));
    }

    fn stop_seek(&mut self) {
        if self.timeline.stop() {
            self.inform("That was stopped, so the drawing is as it was.");
        }
        self.waiting = None;
    }

    fn edit(&mut self, stroke: u64, edit: &Edit) {
        let count = self.timeline.edit_count;
        match self.timeline.edit(stroke, edit) {
            Ok(true) => self.inform("What you drew in later generations is set aside. Undo brings it back."),
            Ok(false) => {}
            Err(refusal) => {
                self.events.push_back(WorkerEvent::Notice(Notice::Error(refusal.to_string())));
                self.events.extend(if let Edit::Rearrange(lots, _) = edit {
                    Some(WorkerEvent::Selected(*lots))
                } else {
                    None
                });
            }
        }
        if self.timeline.edit_count != count {
            self.furthest = 0;
        }
    }

    fn swap(&mut self, direction: Direction, now: f64) {
        self.publish_before_long_work(now);
        match (self.timeline.swap(direction), direction) {
            (Some(Swapped::Stroke(selection)), _) => {
                (self.motion, self.waiting) = (RunState::Paused, Some(Waiting::new(SeekPurpose::Step, now)));
                self.events.extend(selection.map(WorkerEvent::Selected));
            }
            (Some(Swapped::Keyframes), Direction::Undo) => self.inform("Undid a change to the keyframes."),
            (Some(Swapped::Keyframes), Direction::Redo) => self.inform("Redid a change to the keyframes."),
            (None, Direction::Undo) => self.inform("There is nothing to undo."),
            (None, Direction::Redo) => self.inform("There is nothing to redo."),
        }
    }

    /// Does one slice of the load or the seek. Returns whether there was one.
    fn work(&mut self) -> bool {
        if let Some((loading, cancel)) = self.loading.take() {
            match cancel.check().ok().map(|()| loading.work()) {
                None => {}
                Some(Ok(ControlFlow::Continue(rest))) => self.loading = Some((rest, cancel)),
                Some(Ok(ControlFlow::Break(city))) => self.move_to(city),
                Some(Err(error)) => self.events.push_back(WorkerEvent::Notice(error.into())),
            }
            return true;
        }
        let Some(purpose) = self.waiting.as_ref().map(|waiting| waiting.purpose) else { return false };
        if let Err(error) = self.timeline.work() {
            self.stop_seek();
            self.halt(if purpose == SeekPurpose::Goal { "Paused" } else { "Can't go there" }, &format!("{error:#}"));
        }
        self.waiting.take_if(|_| self.timeline.target().is_none());
        self.has_moved = true;
        true
    }

    fn tell_of_progress(&mut self, now: f64) {
        let is_due = self.waiting.as_mut().is_some_and(|waiting| waiting.take_progress_due(now));
        let progress = self.timeline.target().map(|target| Progress { target, share: self.timeline.progress() });
        if is_due || self.shows_progress && progress.is_none() {
            self.shows_progress = is_due;
            self.events.push_back(WorkerEvent::Progress(progress));
        }
    }

    fn move_to(&mut self, city: Simulation) {
        city.warnings.iter().for_each(|warning| self.inform(warning));
        (self.pace, self.counter) = (Pace::new(city.setup.settings.speed(), 0.0), Counter::default());
        (self.goal, self.watch, self.furthest) = (opening_goal(&city), Watch::default(), 0);
        // A pause that came with a scene ends with it.
        let old = &self.timeline.city.setup;
        let stays_paused = self.motion == RunState::Paused && old.settings.paused() == old.flags.paused();
        self.motion = if city.setup.settings.paused() || stays_paused { RunState::Paused } else { RunState::Running };
        self.census.start_over();
        (self.timeline, self.city_number) = (Timeline::new(city), self.city_number + 1);
    }

    /// Runs for one slice. Returns whether any generation was due.
    fn keep_pace(&mut self, now: f64) -> bool {
        let before = self.generation();
        let due = match self.goal {
            _ if self.motion != RunState::Running => 0,
            Some(goal) if goal != before => {
                self.timeline.seek(goal);
                self.waiting = Some(Waiting::new(SeekPurpose::Goal, now));
                return self.work();
            }
            Some(_) => 0,
            None => self.pace.due_at(now, self.timeline.city.is_settled()),
        };
        if due > 0 {
            self.timeline.city.step_toward(before + due).unwrap_or_else(|limit| self.halt("Paused", &limit));
            self.pace.note_done(self.generation() - before);
            if self.generation() == MAX_GENERATION {
                self.halt("Paused", &"this is generation 2^62, the last");
            }
            self.has_moved = true;
        }
        due > 0
    }

    fn halt(&mut self, outcome: &str, reason: &dyn std::fmt::Display) {
        if self.motion == RunState::Running {
            self.motion = RunState::Halted;
        }
        self.events.push_back(WorkerEvent::Notice(Notice::Error(format!("{outcome}: {reason}"))));
    }

    fn inform(&mut self, message: &str) {
        self.events.push_back(WorkerEvent::Notice(Notice::Info(message.into())));
    }

    pub fn revision(&self) -> Revision {
        Revision { city: self.city_number, edits: self.timeline.edit_count }
    }

    pub fn status(&mut self, now: f64) -> Status {
        let (revision, is_running) = (self.revision(), self.motion == RunState::Running);
        let (strokes, [can_undo, can_redo]) = (self.timeline.strokes().cloned().collect(), self.timeline.can_swap());
        let Timeline { city, shot, .. } = &mut self.timeline;
        let (snapshot, journal, ahead) = (city.snapshot(), city.journal().clone(), city.entries_ahead());
        self.furthest = self.furthest.max(city.generation());
        Status {
            repeat: (!city.will_be_disturbed())
                .then(|| self.watch.repeat(&city.world, revision, !is_running, now))
                .flatten(),
            zone_count: self.counter.zone_count(&snapshot, is_running, now),
            setup: Arc::clone(&city.setup),
            revision,
            applied: journal.entries().len() - ahead.len(),
            strokes,
            can_undo,
            can_redo,
            chart: city.chart.clone().unwrap_or_default(),
            shot: shot.clone(),
            handled: self.handled,
            motion: self.motion,
            speed: self.pace.speed(),
            settled: city.is_settled(),
            furthest: ahead.last().map_or(city.generation(), |entry| entry.generation).max(self.furthest),
            snapshot,
            journal,
        }
    }

    fn publish(&mut self, now: f64) {
        let status = self.status(now);
        self.events.push_back(WorkerEvent::Status(status.into()));
        (self.told, self.has_moved, self.is_wanted) = (self.handled, false, false);
    }

    #[cfg(test)]
    pub fn set_checkpoint_budget(&mut self, bytes: usize) {
        self.timeline.city.checkpoints = Default::default();
        self.timeline.city.checkpoints.budget = bytes;
    }
}
