//! When to try for a new device after one has failed.

/// The seconds before each try, since a driver may take a while to come back.
const WAITS: [f64; 5] = [0.0, 0.5, 1.0, 2.0, 4.0];

/// Failures more seconds apart than this are not in a row.
const SOUND_SPELL: f64 = 30.0;

#[derive(Default)]
pub(crate) struct Recovery {
    pub failures_in_a_row: usize,
    last_failure: f64,
}

impl Recovery {
    pub const NOTICE: &str = "The graphics adapter was restarted.";

    /// Notes a failure at `seconds`. Returns how long to wait; none if it is time to give up.
    pub fn fail(&mut self, seconds: f64) -> Option<f64> {
        let earlier = if seconds < self.last_failure + SOUND_SPELL { self.failures_in_a_row } else { 0 };
        *self = Self { failures_in_a_row: earlier + 1, last_failure: seconds };
        WAITS.get(earlier).copied()
    }
}
