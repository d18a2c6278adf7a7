//! Ticks a worker on a thread of its own.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use super::mailbox::Mailbox;
use crate::{
    app::Event,
    sim::{Command, Worker},
};

pub(super) struct SimulationThread(Option<(Sender<Command>, JoinHandle<()>)>);

impl SimulationThread {
    pub fn spawn(worker: Worker, mailbox: Mailbox) -> std::io::Result<Self> {
        let (commands, inbox) = channel();
        let thread =
            std::thread::Builder::new().name("simulation".into()).spawn(move || run(worker, &inbox, &mailbox))?;
        Ok(Self(Some((commands, thread))))
    }

    pub fn send(&self, command: Command) {
        if let Some((commands, _)) = &self.0 {
            commands.send(command).ok();
        }
    }

    /// Only a panic ends it unasked.
    pub fn has_died(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, thread)| thread.is_finished())
    }

    /// Lets it end by itself.
    pub fn abandon(&mut self) {
        self.0 = None;
    }

    /// Waits until it has carried out all that was sent, and told of it.
    pub fn finish(&mut self) {
        if let Some((commands, thread)) = self.0.take() {
            drop(commands);
            thread.join().ok();
        }
    }
}

fn run(mut worker: Worker, inbox: &Receiver<Command>, mailbox: &Mailbox) {
    let started = Instant::now();
    let pass_on = |worker: &mut Worker| worker.take_events().for_each(|event| mailbox.post(Event::Worker(event)));
    loop {
        let wait = worker.tick(started.elapsed().as_secs_f64(), 1);
        pass_on(&mut worker);
        let first = match wait {
            Some(seconds) => inbox.recv_timeout(Duration::from_secs_f64(seconds)),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        if matches!(first, Err(RecvTimeoutError::Disconnected)) {
            worker.wind_up(|| started.elapsed().as_secs_f64());
            return pass_on(&mut worker);
        }
        first.into_iter().chain(inbox.try_iter()).for_each(|command| worker.receive(command));
    }
}
