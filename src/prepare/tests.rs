use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use super::{
    jobs::{PrepareQueue, Runner},
    versioned::{Version, Versioned},
};

fn version(revision: u64, detail: u8) -> Version<u8> {
    Version { revision, detail }
}

#[test]
fn a_value_that_was_foreseen_is_made_once_by_whoever_comes_first() {
    for (runner, runs_ahead) in [(Runner::Caller, false), (Runner::Caller, true), (Runner::Threads, true)] {
        let (mut jobs, mut cached, made) =
            (PrepareQueue::new(runner), Versioned::<u64, u8>::default(), Arc::new(AtomicU32::new(0)));
        for revision in 1..=200 {
            for _ in 0..2 {
                let made = Arc::clone(&made);
                cached.prepare(version(revision, 1), &mut jobs, move |earlier| {
                    made.fetch_add(1, Relaxed);
                    Arc::new(**earlier + revision)
                });
            }
            jobs.dispatch();
            while runs_ahead && jobs.run_next() {}
            assert_eq!(*cached.value(), revision * (revision - 1) / 2, "the old one stays in use");
            assert!(cached.update(version(revision, 0), |_| panic!("it was foreseen")));
        }
        assert_eq!((*cached.value(), made.load(Relaxed)), (20_100, 200));
    }
}

#[test]
fn a_job_for_another_revision_or_for_less_detail_is_cancelled() {
    for wanted in [version(3, 1), version(2, 2)] {
        let (mut jobs, mut cached) = (PrepareQueue::new(Runner::Caller), Versioned::<u64, u8>::default());
        cached.prepare(version(2, 1), &mut jobs, |_| panic!("it was cancelled"));
        cached.update(wanted, |_| Arc::new(7));
        assert!(!jobs.run_next() && cached.ready(wanted) == Some(&7));
    }
}
