//! A cached value, and its successor that is being made ahead of time.

use std::sync::Arc;

use super::jobs::{PrepareJob, PrepareQueue};

/// What a value is made for. One with more detail serves too.
#[derive(Clone, Copy)]
pub(super) struct Version<Detail> {
    pub revision: u64,
    pub detail: Detail,
}

impl<Detail: Ord + Copy> Version<Detail> {
    fn serves(self, wanted: Self) -> bool {
        self.revision == wanted.revision && self.detail >= wanted.detail
    }
}

/// Each value is made from the one before, which stays in use meanwhile.
pub(super) struct Versioned<T, Detail> {
    value: Arc<T>,
    version: Option<Version<Detail>>,
    /// Always made from `value`.
    next: Option<(Version<Detail>, PrepareJob<Arc<T>>)>,
}

/// Starts with a placeholder that matches no version.
impl<T: Default, Detail> Default for Versioned<T, Detail> {
    fn default() -> Self {
        Self { value: Arc::default(), version: None, next: None }
    }
}

impl<T: Send + Sync + 'static, Detail: Ord + Copy> Versioned<T, Detail> {
    pub fn value(&self) -> &T {
        &self.value
    }

    pub fn version(&self) -> Option<Version<Detail>> {
        self.version
    }

    pub fn is_current(&self, wanted: Version<Detail>) -> bool {
        self.version.is_some_and(|version| version.serves(wanted))
    }

    fn job_for(&self, wanted: Version<Detail>) -> Option<&(Version<Detail>, PrepareJob<Arc<T>>)> {
        self.next.as_ref().filter(|(version, _)| version.serves(wanted))
    }

    /// The value for `wanted`, if it can be had with no work.
    pub fn ready(&self, wanted: Version<Detail>) -> Option<&T> {
        if self.is_current(wanted) { Some(&self.value) } else { self.job_for(wanted)?.1.finished().map(Arc::as_ref) }
    }

    /// Makes the value current now. `renew` is needed only if that was not foreseen. Returns whether it was stale.
    pub fn update(&mut self, wanted: Version<Detail>, renew: impl FnOnce(&Arc<T>) -> Arc<T>) -> bool {
        if self.is_current(wanted) {
            return false;
        }
        let foreseen = self.job_for(wanted).map(|(version, job)| (*version, Arc::clone(job.finish())));
        let (version, value) = foreseen.unwrap_or_else(|| (wanted, renew(&self.value)));
        *self = Self { value, version: Some(version), next: None };
        true
    }

    /// Starts on the value for `wanted`, in place of any other that was to come next.
    pub fn prepare(
        &mut self,
        wanted: Version<Detail>,
        jobs: &mut PrepareQueue,
        renew: impl FnOnce(&Arc<T>) -> Arc<T> + Send + 'static,
    ) {
        if self.is_current(wanted) {
            self.next = None;
        } else if self.job_for(wanted).is_none() {
            let earlier = Arc::clone(&self.value);
            self.next = Some((wanted, jobs.add(move || renew(&earlier))));
        }
    }
}
