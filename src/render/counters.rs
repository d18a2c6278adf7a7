//! Counts of what is asked of the adapter.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// What has been asked of an adapter.
#[derive(Clone, Copy, Debug)]
pub struct WorkCounts {
    /// Draw calls.
    pub draws: u64,
    /// Bytes written to buffers and textures.
    pub uploaded: u64,
    /// Submissions to the queue.
    pub submits: u64,
    /// Pipelines built.
    pub pipelines: u64,
}

/// Since the device was made.
#[derive(Default)]
pub(super) struct Counters {
    draws: AtomicU64,
    uploaded: AtomicU64,
    submits: AtomicU64,
}

impl Counters {
    pub fn add_draws(&self, count: u64) {
        self.draws.fetch_add(count, Relaxed);
    }

    pub fn add_upload(&self, bytes: usize) {
        self.uploaded.fetch_add(bytes as u64, Relaxed);
    }

    pub fn add_submit(&self) {
        self.submits.fetch_add(1, Relaxed);
    }

    pub fn read(&self, pipelines: usize) -> WorkCounts {
        let [draws, uploaded, submits] = [&self.draws, &self.uploaded, &self.submits].map(|count| count.load(Relaxed));
        WorkCounts { draws, uploaded, submits, pipelines: pipelines as u64 }
    }
}
