//! Fills the small holes that surveys leave. Large ones are sea, or lie outside the survey, and stay at the bottom.

use std::collections::VecDeque;

use crate::raster::{flood, neighbours};

/// A void is small if the map is this many times as large.
const SMALL: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SampleState {
    Known,
    Void,
    Measured,
    Small,
    Queued,
}

/// From the rim inward, each pixel takes the mean of its known neighbours.
pub(super) fn fill_small(levels: &mut [u16], marks: &mut [SampleState], size: (usize, usize)) {
    for at in 0..marks.len() {
        if marks[at] == SampleState::Void
            && flood(marks, size, at, SampleState::Measured, |_| {}) <= marks.len().div_ceil(SMALL)
        {
            flood(marks, size, at, SampleState::Small, |_| {});
        }
    }
    let around = |at| neighbours(at, size).into_iter().flatten();
    let is_on_rim =
        |at: &usize| marks[*at] == SampleState::Small && around(*at).any(|next| marks[next] == SampleState::Known);
    let mut queue: VecDeque<usize> = (0..marks.len()).filter(is_on_rim).collect();
    queue.iter().for_each(|at| marks[*at] = SampleState::Queued);
    while let Some(at) = queue.pop_front() {
        let (mut sum, mut count) = (0, 0);
        for next in around(at) {
            match marks[next] {
                SampleState::Known => (sum, count) = (sum + u32::from(levels[next]), count + 1),
                SampleState::Small => {
                    marks[next] = SampleState::Queued;
                    queue.push_back(next);
                }
                _ => {}
            }
        }
        (levels[at], marks[at]) = (((sum + count / 2) / count) as u16, SampleState::Known);
    }
}
