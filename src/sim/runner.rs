//! The simulation thread as others see it: commands go in, and snapshots come out under a brief lock.

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread::JoinHandle,
};

use super::{Brush, Setup, Simulation, worker::Worker};
use crate::{
    city::{Census, Snapshot},
    failure::Cancel,
    settings::Speed,
};

pub(super) type Loader = Box<dyn FnOnce() -> anyhow::Result<Setup> + Send>;

pub(crate) enum Command {
    ToggleRun,
    /// Pauses and moves by so many generations.
    Step(i64),
    /// Pauses and goes to a kept generation.
    Seek(u64),
    Speed(Speed),
    Threads(usize),
    /// Lots with the same stroke number are undone together.
    Draw {
        stroke: u64,
        brush: Brush,
        lots: Vec<(i64, i64)>,
    },
    Undo,
    Redo,
}

pub(super) enum Message {
    Command(Command),
    Load(Loader, Cancel),
    /// The last status has been read, so another is worth making.
    Wanted,
    Quit,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Info(String),
    Error(String),
}

/// One moment of the simulation.
#[derive(Clone)]
pub(crate) struct Status {
    pub snapshot: Snapshot,
    pub setup: Arc<Setup>,
    /// Goes up with each new city.
    pub city_number: u64,
    pub edit_count: u64,
    /// How many commands and loads have been carried out.
    pub handled: u64,
    pub running: bool,
    pub settled: bool,
    pub census: Census,
    /// The generations that can be gone back to; none if the grid is too large for that.
    pub kept: Option<(u64, u64)>,
}

pub(super) struct Outbox {
    pub status: Arc<Mutex<Option<Status>>>,
    pub notices: Sender<Notice>,
    pub wake_reader: Box<dyn Fn() + Send>,
}

/// Owns the thread, and joins it when dropped.
pub(crate) struct Runner {
    messages: Sender<Message>,
    status: Arc<Mutex<Option<Status>>>,
    notices: Receiver<Notice>,
    loading: Cancel,
    sent: u64,
    thread: Option<JoinHandle<()>>,
}

impl Runner {
    /// Also returns the first status. `wake_reader` is called whenever there is something new to take.
    pub fn spawn(city: Simulation, wake_reader: impl Fn() + Send + 'static) -> std::io::Result<(Self, Status)> {
        let (messages, inbox) = mpsc::channel();
        let (notice_sender, notices) = mpsc::channel();
        let status = Arc::default();
        let outbox = Outbox { status: Arc::clone(&status), notices: notice_sender, wake_reader: Box::new(wake_reader) };
        let (worker, first) = Worker::new(city, outbox);
        let thread = std::thread::Builder::new().name("simulation".into()).spawn(move || worker.run(&inbox))?;
        Ok((Self { messages, status, notices, loading: Cancel::default(), sent: 0, thread: Some(thread) }, first))
    }

    fn post(&self, message: Message) {
        // The thread only ends when told to, or with a panic that has been printed.
        self.messages.send(message).ok();
    }

    pub fn send(&mut self, command: Command) {
        self.sent += 1;
        self.post(Message::Command(command));
    }

    /// Replaces the city, unless that fails or another load overtakes it.
    pub fn load(&mut self, setup: impl FnOnce() -> anyhow::Result<Setup> + Send + 'static) {
        self.sent += 1;
        self.cancel_load();
        self.post(Message::Load(Box::new(setup), self.loading.clone()));
    }

    pub fn cancel_load(&mut self) {
        std::mem::take(&mut self.loading).request();
    }

    /// Whether all that was sent had been carried out at `status`.
    pub fn is_caught_up(&self, status: &Status) -> bool {
        status.handled == self.sent
    }

    /// The newest status, if there is one since the last call.
    pub fn take_status(&self) -> Option<Status> {
        let status = self.status.lock().ok()?.take()?;
        self.post(Message::Wanted);
        Some(status)
    }

    pub fn take_notices(&self) -> impl Iterator<Item = Notice> {
        self.notices.try_iter()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.loading.request();
        self.post(Message::Quit);
        self.thread.take().map(JoinHandle::join);
    }
}
