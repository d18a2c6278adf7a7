//! Runs a city on command. It has no thread or clock of its own: it works only when it is ticked.

use std::{collections::VecDeque, ops::ControlFlow, sync::Arc};

use super::{
    counter::Counter,
    loading::Loading,
    messages::{Command, Event, Motion, Notice, Revision, Status},
    pace::Pace,
    simulation::Simulation,
    timeline::Timeline,
    trip::Trip,
    watch::Watch,
};
use crate::{
    failure::Cancel,
    life::{MAX_GENERATION, PastLimit},
    settings::Speed,
    text::grouped,
};

/// How often a trip tells how far it has come.
const PROGRESS_SECONDS: f64 = 0.1;

/// A command that takes more than one slice of work.
enum Task {
    Travel { target: u64, then_undo: bool },
    GoTo(Box<Trip>, Cancel),
    Load(Loading, Cancel),
}

pub(crate) struct Worker {
    timeline: Timeline,
    city_number: u64,
    motion: Motion,
    pace: Pace,
    /// Set by keyframes, in place of the pace.
    goal: Option<u64>,
    counter: Counter,
    watch: Watch,
    progress_due_at: f64,
    task: Option<Task>,
    commands: VecDeque<Command>,
    events: VecDeque<Event>,
    /// The commands carried out, and how many of them the last status knew of.
    handled: u64,
    told: u64,
    has_moved: bool,
    /// Whether the last status has been shown.
    is_wanted: bool,
    /// Running free, it steps for as long as the tick that made a status took before it makes another.
    published_at: Option<f64>,
    busy_until: f64,
}

/// A city whose keyframes set its pace waits for them.
fn opening_goal(city: &Simulation) -> Option<u64> {
    city.setup.keyframes.opening_generations().map(|_| city.world.generation())
}

impl Worker {
    /// Also returns the first status.
    pub fn new(city: Simulation) -> (Self, Status) {
        let settings = &city.setup.settings;
        let mut worker = Self {
            motion: if settings.paused() { Motion::Paused } else { Motion::Running },
            pace: Pace::new(settings.speed(), 0.0),
            goal: opening_goal(&city),
            timeline: Timeline::new(city),
            city_number: 0,
            counter: Counter::default(),
            watch: Watch::default(),
            progress_due_at: 0.0,
            task: None,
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

    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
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
            match self.task.take() {
                Some(task) => self.work_on(task),
                None if self.keep_pace(now) => {}
                None => break,
            }
        }
        if let Some(Task::GoTo(trip, _)) = self.task.as_ref().filter(|_| now >= self.progress_due_at) {
            self.events.push_back(Event::Progress(trip.progress(&self.timeline)));
            self.progress_due_at = now + PROGRESS_SECONDS;
        }
        if self.task.is_some() || !self.commands.is_empty() {
            return Some(0.0);
        }

        let is_running = self.motion == Motion::Running;
        let wait = match self.goal {
            Some(goal) => (is_running && self.timeline.generation() < goal).then_some(0.0),
            None => is_running.then(|| self.pace.wait(self.timeline.city.world.is_settled())),
        };
        let has_news = self.counter.falls_due(now) || self.has_moved || self.told < self.handled;
        let is_due =
            self.is_wanted && (self.pace.speed() != Speed::Max || self.goal.is_some() || now >= self.busy_until);
        // Once paused, the reader must see where it stopped, whether or not it has been reading.
        if has_news && (is_due || !is_running) {
            self.publish(now);
            self.published_at = Some(now).filter(|_| wait == Some(0.0));
        }
        wait.or(self.counter.owed_at().map(|owed_at| owed_at - now))
    }

    /// Carries out the commands that are left, and tells of them.
    pub fn wind_up(&mut self, now: f64) {
        while self.task.is_some() || !self.commands.is_empty() {
            self.begin_commands(now);
            self.task.take().into_iter().for_each(|task| self.work_on(task));
        }
        if self.told < self.handled {
            self.publish(now);
        }
    }

    /// Carries out commands until one leaves a task.
    fn begin_commands(&mut self, now: f64) {
        while self.task.is_none()
            && let Some(command) = self.commands.pop_front()
        {
            self.task = self.begin(command, now);
            self.handled += u64::from(self.task.is_none());
        }
    }

    fn begin(&mut self, command: Command, now: f64) -> Option<Task> {
        let generation = self.timeline.generation();
        match command {
            Command::ToggleRun if self.motion == Motion::Running => self.motion = Motion::Paused,
            Command::ToggleRun | Command::Run => {
                (self.motion, self.pace) = (Motion::Running, Pace::new(self.pace.speed(), 1.0))
            }
            Command::Aim(goal) => (self.goal, self.pace) = (goal, Pace::new(self.pace.speed(), 0.0)),
            Command::Step(steps @ 1..) => {
                self.motion = Motion::Paused;
                return Some(Task::Travel {
                    target: (generation + steps as u64).min(MAX_GENERATION),
                    then_undo: false,
                });
            }
            Command::Step(steps) => return self.rewind(generation.saturating_add_signed(steps), now),
            // Scrubbing sends seeks faster than they are worth carrying out.
            Command::Seek(_) if matches!(self.commands.front(), Some(Command::Seek(_))) => {}
            Command::Seek(target) => return self.rewind(target, now),
            Command::GoTo(target, cancel) => return self.go_to(target, cancel, now),
            Command::Speed(speed) => self.pace.set_speed(speed),
            Command::Threads(threads) => self.timeline.city.world.set_threads(threads),
            Command::Draw { stroke, brush, lots } => self.timeline.draw(stroke, brush, lots),
            Command::Rearrange { stroke, lots, how } => {
                if let Err(cause) = self.timeline.rearrange(stroke, lots, how) {
                    self.events.extend([Event::Notice(Notice::Error(cause)), Event::Selected(lots)]);
                }
            }
            Command::Replay => self.replay(now),
            Command::Undo => {
                let target =
                    self.timeline.undo_generation().map_or(generation, |began| self.timeline.set_out_for(began));
                return Some(Task::Travel { target, then_undo: true });
            }
            Command::Redo => match self.timeline.redo() {
                Some(selection) => self.events.extend(selection.map(Event::Selected)),
                None => self.inform("There is nothing to redo."),
            },
            Command::Load(city, cancel) => {
                // Loading may take long, and the reader waits to hear of its earlier commands.
                if self.told < self.handled {
                    self.publish(now);
                }
                return Some(Task::Load(Loading::new(*city), cancel));
            }
            Command::Mark => {
                self.publish(now);
                self.events.push_back(Event::Marked);
            }
            Command::Shown => unreachable!("it is never queued"),
        }
        None
    }

    fn pause_to_rewind(&mut self, now: f64) {
        // The reader must have seen a drawing whole, to be able to rescue it.
        if self.told < self.handled && self.timeline.edit_count > 0 && !self.timeline.is_before_last_edit() {
            self.publish(now);
        }
        self.motion = Motion::Paused;
    }

    fn replay(&mut self, now: f64) {
        let motion = if self.motion == Motion::Paused { Motion::Paused } else { Motion::Running };
        self.pause_to_rewind(now);
        if !self.timeline.return_to_the_beginning(MAX_GENERATION) {
            self.inform("There is too much drawing to replay. Restart again to begin without it.");
        }
        (self.motion, self.pace) = (motion, Pace::new(self.pace.speed(), 0.0));
    }

    fn go_to(&mut self, target: u64, cancel: Cancel, now: f64) -> Option<Task> {
        self.pause_to_rewind(now);
        let trip = Trip::new(&mut self.timeline, target);
        if trip.is_none() {
            self.inform(&format!(
                "Generation {} is too far back. Restart the city, and go on from there.",
                grouped(target)
            ));
        }
        trip.map(|trip| Task::GoTo(trip.into(), cancel))
    }

    fn rewind(&mut self, target: u64, now: f64) -> Option<Task> {
        self.pause_to_rewind(now);
        match self.timeline.history.kept() {
            None => self.inform("This grid is too large to rewind. R restarts it."),
            Some((oldest, _)) if self.timeline.generation() == oldest && target <= oldest => {
                self.inform("This is as far back as it goes.");
            }
            Some(_) => return Some(Task::Travel { target: self.timeline.set_out_for(target), then_undo: false }),
        }
        None
    }

    /// Does one slice of it.
    fn work_on(&mut self, task: Task) {
        self.task = match task {
            Task::Travel { target, then_undo } => {
                let has_arrived = self.travel(target, then_undo).inspect_err(|reason| self.halt(reason));
                (has_arrived == Ok(false)).then_some(task)
            }
            Task::GoTo(mut trip, cancel) => match cancel.check().map_or(Ok(true), |()| trip.work(&mut self.timeline)) {
                Ok(false) => Some(Task::GoTo(trip, cancel)),
                ended => {
                    trip.stop(&mut self.timeline);
                    self.events.extend(
                        ended.err().map(|limit| Event::Notice(Notice::Error(format!("Can't go there: {limit}")))),
                    );
                    None
                }
            },
            Task::Load(loading, cancel) => match cancel.check().ok().map(|()| loading.work()) {
                None => None,
                Some(Ok(ControlFlow::Continue(rest))) => Some(Task::Load(rest, cancel)),
                Some(Ok(ControlFlow::Break(city))) => {
                    self.move_to(city);
                    None
                }
                Some(Err(error)) => {
                    self.events.push_back(Event::Notice(error.into()));
                    None
                }
            },
        };
        self.handled += u64::from(self.task.is_none());
    }

    /// Returns whether it has arrived.
    fn travel(&mut self, target: u64, then_undo: bool) -> Result<bool, PastLimit> {
        if self.timeline.generation() < target {
            self.timeline.advance_toward(target)?;
        }
        let has_arrived = self.timeline.generation() >= target;
        if has_arrived && then_undo {
            match self.timeline.undo()? {
                Some(selection) => {
                    self.motion = Motion::Paused;
                    self.events.extend(selection.map(Event::Selected));
                }
                None => self.inform("There is nothing to undo."),
            }
        }
        Ok(has_arrived)
    }

    fn move_to(&mut self, city: Simulation) {
        city.warnings.iter().for_each(|warning| self.inform(warning));
        (self.pace, self.counter) = (Pace::new(city.setup.settings.speed(), 0.0), Counter::default());
        (self.goal, self.watch) = (opening_goal(&city), Watch::default());
        self.motion = if city.setup.settings.paused() || self.motion == Motion::Paused {
            Motion::Paused
        } else {
            Motion::Running
        };
        (self.timeline, self.city_number) = (Timeline::new(city), self.city_number + 1);
    }

    /// Steps for one slice. Returns whether any generation was due.
    fn keep_pace(&mut self, now: f64) -> bool {
        let is_settled = self.timeline.city.world.is_settled();
        let due = match self.goal {
            _ if self.motion != Motion::Running => 0,
            Some(goal) => goal.min(MAX_GENERATION).saturating_sub(self.timeline.generation()),
            None => self.pace.due_at(now, is_settled),
        };
        if due > 0 {
            let before = self.timeline.generation();
            self.timeline.advance_toward(before + due).unwrap_or_else(|reason| self.halt(&reason));
            self.pace.note_done(self.timeline.generation() - before);
            if self.timeline.generation() == MAX_GENERATION {
                self.halt(&"this is generation 2^62, the last");
            }
            self.has_moved = true;
        }
        due > 0
    }

    fn halt(&mut self, reason: &dyn std::fmt::Display) {
        if self.motion == Motion::Running {
            self.motion = Motion::Halted;
        }
        self.events.push_back(Event::Notice(Notice::Error(format!("Paused: {reason}"))));
    }

    fn inform(&mut self, message: &str) {
        self.events.push_back(Event::Notice(Notice::Info(message.into())));
    }

    pub fn revision(&self) -> Revision {
        Revision { city: self.city_number, edits: self.timeline.edit_count }
    }

    pub fn status(&mut self, now: f64) -> Status {
        let snapshot = self.timeline.city.snapshot();
        let (revision, is_final) = (self.revision(), !self.timeline.is_before_last_edit());
        Status {
            repeat: is_final
                .then(|| self.watch.repeat(&self.timeline.city.world, revision, self.motion != Motion::Running, now))
                .flatten(),
            census: self.counter.census(&snapshot, self.motion == Motion::Running, now),
            snapshot,
            setup: Arc::clone(&self.timeline.city.setup),
            revision,
            is_before_last_edit: self.timeline.is_before_last_edit(),
            drawing: self.timeline.drawing(),
            handled: self.handled,
            motion: self.motion,
            speed: self.pace.speed(),
            settled: self.timeline.city.world.is_settled(),
            kept: self.timeline.history.kept(),
            can_replay: self.timeline.can_replay(),
        }
    }

    fn publish(&mut self, now: f64) {
        let status = self.status(now);
        self.events.push_back(Event::Status(status));
        (self.told, self.has_moved, self.is_wanted) = (self.handled, false, false);
    }
}
