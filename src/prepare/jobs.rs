//! Work that is started before its result is needed. Whoever needs the result first does it, if nobody has yet.

use std::{
    collections::VecDeque,
    sync::{Arc, LazyLock, Weak},
};

/// Where jobs run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Runner {
    Threads,
    /// On the caller's thread, one for each call of [`PrepareQueue::run_next`].
    Caller,
}

/// Dropping one that has not begun cancels it.
pub(super) struct PrepareJob<T>(Arc<LazyLock<T, Box<dyn FnOnce() -> T + Send>>>);

impl<T> PrepareJob<T> {
    pub fn finished(&self) -> Option<&T> {
        LazyLock::get(&self.0)
    }

    /// Does the work, or waits for the thread that is doing it.
    pub fn finish(&self) -> &T {
        &self.0
    }
}

trait Runnable: Send + Sync {
    fn run(&self);
}

impl<T: Send + Sync, Work: FnOnce() -> T + Send> Runnable for LazyLock<T, Work> {
    fn run(&self) {
        LazyLock::force(self);
    }
}

pub(super) struct PrepareQueue {
    runner: Runner,
    waiting: VecDeque<Weak<dyn Runnable>>,
    /// Not rayon's global pool, where work that a frame is waiting for would queue behind these.
    pool: Option<rayon::ThreadPool>,
}

impl PrepareQueue {
    pub fn new(runner: Runner) -> Self {
        Self { runner, waiting: VecDeque::new(), pool: None }
    }

    /// Queues a job, which waits until the next [`Self::dispatch`].
    pub fn add<T: Send + Sync + 'static>(&mut self, work: impl FnOnce() -> T + Send + 'static) -> PrepareJob<T> {
        let job = PrepareJob(Arc::new(LazyLock::new(Box::new(work) as Box<_>)));
        self.waiting.push_back(Arc::downgrade(&job.0) as Weak<_>);
        job
    }

    /// Hands the waiting jobs to the threads, if there are any.
    pub fn dispatch(&mut self) {
        if self.runner == Runner::Threads && self.pool.is_none() && !self.waiting.is_empty() {
            // The other cores simulate and draw.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().div_ceil(2));
            // A job's panic reaches whoever asks for its result.
            self.pool = pool.thread_name(|_| "prepare".into()).panic_handler(drop).build().ok();
        }
        match &self.pool {
            Some(pool) if !self.waiting.is_empty() => {
                let jobs = std::mem::take(&mut self.waiting);
                let run = |job: Weak<dyn Runnable>| job.upgrade().iter().for_each(|job| job.run());
                pool.spawn(move || jobs.into_iter().for_each(|job| rayon::spawn_fifo(move || run(job))));
            }
            _ => self.waiting.retain(|job| job.strong_count() > 0),
        }
    }

    /// Runs one job that no thread has taken. Returns whether there was one.
    pub fn run_next(&mut self) -> bool {
        let next = std::iter::from_fn(|| self.waiting.pop_front()).find_map(|job| job.upgrade());
        next.inspect(|job| job.run()).is_some()
    }
}
