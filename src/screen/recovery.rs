//! When to try for a new device after one has failed, and on which backend.

use wgpu::{Backend, Backends};

use crate::doctor::BackendQueue;

/// The seconds before each try, since a driver may take a while to come back.
const WAITS: [f64; 5] = [0.0, 0.5, 1.0, 2.0, 4.0];

/// Failures more seconds apart than this are not in a row.
const SOUND_SPELL: f64 = 30.0;

pub(crate) struct Recovery {
    /// The backends, best first.
    order: Vec<Backends>,
    /// Those that have failed twice in a row, which are tried last.
    avoided: Backends,
    in_a_row: Vec<Option<Backend>>,
    last_failure: f64,
}

impl Recovery {
    pub fn new(order: Vec<Backends>) -> Self {
        Self { order, avoided: Backends::empty(), in_a_row: Vec::new(), last_failure: 0.0 }
    }

    /// What to try for the next device.
    pub fn queue(&self) -> BackendQueue {
        let trusted = self.order.iter().map(|backends| *backends - self.avoided);
        BackendQueue::new(trusted.chain(self.order.iter().copied()))
    }

    /// What to tell the user of a device that has just started, if it replaces one.
    pub fn notice(&self, backend: Backend) -> Option<String> {
        let failed = self.in_a_row.iter().flatten().next_back()?;
        let on =
            if *failed == backend { String::new() } else { format!(", on {}", crate::doctor::backend_name(backend)) };
        Some(format!("The graphics adapter was restarted{on}."))
    }

    /// Notes at `seconds` that a backend's device has failed, or that none would start. Returns how long to wait; none
    /// if it is time to give up.
    pub fn fail(&mut self, backend: Option<Backend>, seconds: f64) -> Option<f64> {
        if seconds >= std::mem::replace(&mut self.last_failure, seconds) + SOUND_SPELL {
            self.in_a_row.clear();
        }
        if let Some(backend) = backend.filter(|_| self.in_a_row.contains(&backend)) {
            self.avoided.insert(backend.into());
        }
        self.in_a_row.push(backend);
        WAITS.get(self.in_a_row.len() - 1).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backend_that_fails_twice_in_a_row_is_tried_last_and_six_failures_end_it() {
        let mut recovery = Recovery::new(vec![Backends::VULKAN | Backends::GL]);
        for seconds in [10.0, 100.0] {
            assert_eq!(recovery.fail(Some(Backend::Vulkan), seconds), Some(0.0));
            assert_eq!(recovery.queue().next(), Some(Backends::VULKAN | Backends::GL), "as after sleep");
        }
        assert_eq!(recovery.fail(Some(Backend::Vulkan), 101.0), Some(0.5));
        let mut queue = recovery.queue();
        assert_eq!(queue.next(), Some(Backends::GL));
        assert_eq!(recovery.notice(Backend::Gl).unwrap(), "The graphics adapter was restarted, on gl.");
        queue.note(crate::doctor::Failure::NoAdapter);
        assert_eq!(queue.next(), Some(Backends::VULKAN));
        assert_eq!(
            [102.0, 104.0, 107.0, 112.0].map(|at| recovery.fail(None, at)),
            [Some(1.0), Some(2.0), Some(4.0), None]
        );
    }
}
