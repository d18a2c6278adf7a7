//! The one queue from the other threads to the window.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::app::Event;

#[derive(Clone)]
pub(super) struct Mailbox {
    events: Arc<Mutex<Vec<Event>>>,
    wake_reader: Arc<dyn Fn() + Send + Sync>,
}

impl Mailbox {
    pub fn new(wake_reader: impl Fn() + Send + Sync + 'static) -> Self {
        Self { events: Arc::default(), wake_reader: Arc::new(wake_reader) }
    }

    /// The lock covers only a push or a swap: a snapshot is made before it and freed after.
    fn lock(&self) -> MutexGuard<'_, Vec<Event>> {
        self.events.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn post(&self, event: Event) {
        self.lock().push(event);
        self.wake();
    }

    pub fn wake(&self) {
        (self.wake_reader)();
    }

    pub fn take(&self) -> Vec<Event> {
        std::mem::take(&mut self.lock())
    }
}
