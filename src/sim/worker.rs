//! The loop of the simulation thread.

use std::{
    sync::{
        Arc,
        mpsc::{Receiver, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use super::{
    Command, Notice, Simulation, Status,
    runner::{Loader, Message, Outbox},
    timeline::Timeline,
};
use crate::{
    city::{Census, Snapshot},
    failure::{Cancel, Interrupted},
    life::{MAX_GENERATION, OutOfMemory},
    settings::Speed,
};

/// How many buildings a census looks at, running and paused, before it estimates.
const CENSUS_EFFORT: [u64; 2] = [60_000, 1_000_000];

/// While a city of more cells than this runs, its census is taken only so often, and scaled in between.
const QUICK_CENSUS: u64 = 10_000;
const CENSUS_INTERVAL: Duration = Duration::from_millis(250);

/// The pace of `max` once nothing is left to compute.
const SETTLED_SPEED: f64 = 100_000.0;

/// A simulation that falls behind by more than this does not try to catch up.
const MAX_ARREARS_SECONDS: f64 = 0.25;

/// Finer pacing than this would only burn power.
const SHORTEST_SLEEP: Duration = Duration::from_millis(2);

pub(super) struct Worker {
    timeline: Timeline,
    outbox: Outbox,
    running: bool,
    speed: Speed,
    /// The generations that are due, as of `paced_at`.
    due: f64,
    paced_at: Instant,
    city_number: u64,
    handled: u64,
    has_news: bool,
    is_wanted: bool,
    /// Running free, it steps at least as long as the last snapshot took before it makes another.
    busy_until: Instant,
    /// The last one taken, when, and of which city.
    census: Option<(Census, Instant, u64)>,
}

impl Worker {
    pub fn new(city: Simulation, outbox: Outbox) -> (Self, Status) {
        let (running, speed) = (!city.setup.settings.paused(), city.setup.settings.speed());
        let timeline = Timeline::new(city);
        let mut worker = Self {
            timeline,
            outbox,
            running,
            speed,
            due: 0.0,
            paced_at: Instant::now(),
            city_number: 0,
            handled: 0,
            has_news: false,
            is_wanted: true,
            busy_until: Instant::now(),
            census: None,
        };
        let first = worker.status();
        (worker, first)
    }

    pub fn run(mut self, inbox: &Receiver<Message>) {
        self.paced_at = Instant::now();
        loop {
            let first = match self.time_to_sleep() {
                Some(time) => inbox.recv_timeout(time),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            if matches!(first, Err(RecvTimeoutError::Disconnected)) {
                return;
            }
            let mut messages = first.into_iter().chain(inbox.try_iter()).peekable();
            while let Some(message) = messages.next() {
                let is_seek = |message: &Message| matches!(message, Message::Command(Command::Seek(_)));
                match message {
                    Message::Quit => return,
                    Message::Wanted => {
                        self.is_wanted = true;
                        continue;
                    }
                    // Scrubbing sends seeks faster than they are worth carrying out.
                    _ if is_seek(&message) && messages.peek().is_some_and(is_seek) => {}
                    Message::Command(command) => self.carry_out(command).unwrap_or_else(|error| self.halt(&error)),
                    Message::Load(loader, cancel) => self.load(loader, &cancel),
                }
                (self.handled, self.has_news) = (self.handled + 1, true);
            }
            self.keep_pace().unwrap_or_else(|error| self.halt(&error));
            // Once paused, the reader must see where it stopped, whether or not it has been reading.
            let is_due = self.is_wanted && (self.speed != Speed::Max || Instant::now() >= self.busy_until);
            if self.has_news && (is_due || !self.running) {
                self.publish();
            }
        }
    }

    /// Generations a second; none when running free.
    fn pace(&self) -> Option<f64> {
        match self.speed {
            Speed::PerSecond(pace) => Some(pace),
            Speed::Max => self.timeline.city.world.is_settled().then_some(SETTLED_SPEED),
        }
    }

    /// None is until the next message.
    fn time_to_sleep(&self) -> Option<Duration> {
        let wait = self
            .pace()
            .filter(|_| self.due < 1.0)
            .map(|pace| Duration::from_secs_f64((1.0 - self.due) / pace).max(SHORTEST_SLEEP));
        self.running.then(|| wait.unwrap_or_default())
    }

    fn keep_pace(&mut self) -> Result<(), OutOfMemory> {
        let elapsed = std::mem::replace(&mut self.paced_at, Instant::now()).elapsed().as_secs_f64();
        if !self.running {
            return Ok(());
        }
        self.due = self.pace().map_or(4096.0, |pace| (self.due + elapsed * pace).min(1.5 + pace * MAX_ARREARS_SECONDS));
        if self.due >= 1.0 {
            let before = self.timeline.generation();
            self.has_news = true;
            self.timeline.advance_toward(before + self.due as u64)?;
            self.due -= (self.timeline.generation() - before) as f64;
            self.running = self.timeline.generation() < MAX_GENERATION;
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command) -> Result<(), OutOfMemory> {
        let now = self.timeline.generation();
        match command {
            Command::ToggleRun => (self.running, self.due, self.paced_at) = (!self.running, 1.0, Instant::now()),
            Command::Step(steps) if steps > 0 => {
                self.running = false;
                let target = (now + steps as u64).min(MAX_GENERATION);
                while self.timeline.generation() < target {
                    self.timeline.advance_toward(target)?;
                }
            }
            Command::Step(steps) => self.carry_out(Command::Seek(now.saturating_add_signed(steps)))?,
            Command::Seek(target) => {
                self.running = false;
                match self.timeline.history.kept() {
                    None => self.notify(Notice::Info("This grid is too large to rewind. R restarts it.".into())),
                    Some((oldest, _)) if now == oldest && target <= now => {
                        self.notify(Notice::Info("This is as far back as it goes.".into()))
                    }
                    Some(_) => self.timeline.seek(target)?,
                }
            }
            Command::Speed(speed) => (self.speed, self.due) = (speed, self.due.min(1.0)),
            Command::Threads(threads) => self.timeline.city.world.set_threads(threads),
            Command::Draw { stroke, brush, lots } => self.timeline.draw(stroke, brush, lots),
            Command::Undo if self.timeline.undo()? => self.running = false,
            Command::Undo => self.notify(Notice::Info("There is nothing to undo.".into())),
            Command::Redo if self.timeline.redo() => {}
            Command::Redo => self.notify(Notice::Info("There is nothing to redo.".into())),
        }
        Ok(())
    }

    fn load(&mut self, loader: Loader, cancel: &Cancel) {
        match cancel
            .check()
            .map_err(anyhow::Error::from)
            .and_then(|()| Simulation::started(Arc::new(loader()?), cancel))
        {
            Ok(city) => {
                city.warnings.iter().for_each(|warning| self.notify(Notice::Info(warning.clone())));
                self.speed = city.setup.settings.speed();
                self.timeline = Timeline::new(city);
                (self.city_number, self.due, self.paced_at) = (self.city_number + 1, 0.0, Instant::now());
            }
            Err(error) if error.is::<Interrupted>() => {}
            Err(error) => self.notify(Notice::Error(format!("{error:#}"))),
        }
    }

    fn halt(&mut self, reason: &OutOfMemory) {
        self.running = false;
        self.notify(Notice::Error(format!("Paused: {reason}")));
    }

    fn notify(&self, notice: Notice) {
        self.outbox.notices.send(notice).ok();
        (self.outbox.wake_reader)();
    }

    fn census(&mut self, snapshot: &Snapshot) -> Census {
        let (population, effort) = (snapshot.cells.population(), CENSUS_EFFORT[usize::from(!self.running)]);
        if !self.running || population <= QUICK_CENSUS {
            self.census = None;
            return snapshot.census(effort);
        }
        self.census.take_if(|(_, taken, city)| *city != self.city_number || taken.elapsed() > CENSUS_INTERVAL);
        let (last, ..) = self.census.get_or_insert_with(|| (snapshot.census(effort), Instant::now(), self.city_number));
        Census { is_exact: false, ..last.scaled_to(population) }
    }

    fn status(&mut self) -> Status {
        let snapshot = self.timeline.city.snapshot();
        Status {
            census: self.census(&snapshot),
            snapshot,
            setup: Arc::clone(&self.timeline.city.setup),
            city_number: self.city_number,
            edit_count: self.timeline.edit_count,
            handled: self.handled,
            running: self.running,
            settled: self.timeline.city.world.is_settled(),
            kept: self.timeline.history.kept(),
        }
    }

    fn publish(&mut self) {
        let started = Instant::now();
        let status = self.status();
        self.busy_until = Instant::now() + started.elapsed();
        // The lock covers only the swap. An unread status is freed outside it.
        let unread = self.outbox.status.lock().map(|mut slot| slot.replace(status)).ok();
        drop(unread);
        (self.has_news, self.is_wanted) = (false, false);
        (self.outbox.wake_reader)();
    }
}
