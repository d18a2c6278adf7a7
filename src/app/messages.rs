//! The notices on screen, and the hint that a new user gets.

use std::collections::VecDeque;

use crate::sim::Notice;

const INFO_SECONDS: f64 = 5.0;
const ERROR_SECONDS: f64 = 20.0;
const MAX_NOTICES: usize = 3;

pub(super) struct Messages {
    /// Each notice with the time at which it expires, set by the frame that first shows it.
    notices: VecDeque<(Notice, Option<f64>)>,
    shows_hint: bool,
}

impl Messages {
    pub fn new(shows_hint: bool) -> Self {
        Self { notices: VecDeque::new(), shows_hint }
    }

    pub fn show(&mut self, notice: Notice) {
        self.notices.retain(|(shown, _)| *shown != notice);
        self.notices.push_back((notice, None));
        self.notices.drain(..self.notices.len().saturating_sub(MAX_NOTICES));
    }

    pub fn inform(&mut self, message: String) {
        self.show(Notice::Info(message));
    }

    pub fn clear(&mut self) {
        self.notices.clear();
    }

    pub fn end_hint(&mut self) {
        self.shows_hint = false;
    }

    pub fn advance(&mut self, seconds: f64) {
        self.notices.retain_mut(|(notice, until)| {
            let lasts = if matches!(notice, Notice::Error(_)) { ERROR_SECONDS } else { INFO_SECONDS };
            seconds < *until.get_or_insert(seconds + lasts)
        });
    }

    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.notices.iter().map(|(notice, _)| notice)
    }

    pub fn shows_hint(&self) -> bool {
        self.shows_hint
    }

    /// When something next goes away by itself.
    pub fn next_expiry(&self) -> Option<f64> {
        self.notices.iter().filter_map(|(_, until)| *until).min_by(f64::total_cmp)
    }
}
