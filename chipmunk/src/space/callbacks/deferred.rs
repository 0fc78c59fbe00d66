//! Work that waits until the space unlocks.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Weak};

use rustc_hash::FxHashSet;

use super::Context;
use crate::error::Error;
use crate::id::ObjectId;
use crate::space::{CorePtr, Space};

/// What makes two jobs the same for [`Context::defer_once`]: an object's id, or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeferKey {
    /// The job concerns this object.
    Object(ObjectId),
    /// A number of yours.
    Number(u64),
}

impl<T: Into<ObjectId>> From<T> for DeferKey {
    fn from(id: T) -> Self {
        Self::Object(id.into())
    }
}

impl From<u64> for DeferKey {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

type Work<S> = Box<dyn FnOnce(&mut Space<S>) -> Result<(), Error> + Send>;

pub enum Job<S> {
    Attach(ObjectId),
    Detach(ObjectId),
    Remove(ObjectId),
    Run(Work<S>, Option<DeferKey>),
}

pub struct Queue<S> {
    jobs: VecDeque<Job<S>>,
    keys: FxHashSet<DeferKey>,
    /// Alive while an outer call runs jobs. A flag would stay set in a space that a job swaps out.
    runner: Weak<()>,
}

impl<S> Default for Queue<S> {
    fn default() -> Self {
        Self { jobs: VecDeque::new(), keys: FxHashSet::default(), runner: Weak::new() }
    }
}

impl<S> Queue<S> {
    pub fn push(&mut self, job: Job<S>) {
        self.jobs.push_back(job);
    }

    pub fn is_running(&self) -> bool {
        self.runner.strong_count() > 0
    }

    pub fn discard(self, core: CorePtr) {
        self.jobs.into_iter().for_each(|job| core.drop_safely(job));
    }
}

impl<S> Context<S> {
    /// Runs `work` on the unlocked space, before the call that made this callback returns.
    ///
    /// Jobs run in order, with those that they defer in turn. That call returns the first error.
    /// A job may do anything but step.
    pub fn defer(
        &mut self,
        work: impl FnOnce(&mut Space<S>) -> Result<(), Error> + Send + 'static,
    ) {
        self.space.enqueue(Job::Run(Box::new(work), None));
    }

    /// As [`defer`](Self::defer), unless a job with the same key is waiting: the first wins.
    /// Returns whether this one was taken.
    #[doc(alias = "cpSpaceAddPostStepCallback")]
    pub fn defer_once(
        &mut self,
        key: impl Into<DeferKey>,
        work: impl FnOnce(&mut Space<S>) -> Result<(), Error> + Send + 'static,
    ) -> bool {
        let key = key.into();
        let first = self.space.inner().queue.keys.insert(key);
        if first {
            self.space.enqueue(Job::Run(Box::new(work), Some(key)));
        }
        first
    }
}

impl<S> Space<S> {
    /// Ends a call that may have called back: runs the queue unless an outer call is doing so,
    /// then resumes any panic.
    #[inline]
    pub(in crate::space) fn settle(&mut self, mut result: Result<(), Error>) -> Result<(), Error> {
        if !self.inner.queue.is_running() {
            if !self.inner.queue.jobs.is_empty() {
                result = result.and(self.run_queue());
            }
            self.inner.queue.keys.clear();
        }
        self.resume_panic();
        result
    }

    #[inline]
    pub(in crate::space) fn resume_panic(&mut self) {
        if let Some(panic) = self.core().panic.take() {
            resume_unwind(panic);
        }
    }

    /// A job may replace `*self`, so nothing of the space is held from one to the next.
    fn run_queue(&mut self) -> Result<(), Error> {
        let runner = Arc::new(());
        let mut jobs = VecDeque::new();
        let mut result = Ok(());
        loop {
            jobs.append(&mut self.inner.queue.jobs);
            let Some(job) = jobs.pop_front() else { return result };
            self.inner.queue.runner = Arc::downgrade(&runner);
            result = result.and(self.run_job(job));
        }
    }

    fn run_job(&mut self, job: Job<S>) -> Result<(), Error> {
        match job {
            Job::Attach(id) | Job::Detach(id) | Job::Remove(id) if !self.contains(id) => Ok(()),
            Job::Attach(id) => self.attach(id),
            Job::Detach(id) => self.detach_now(id),
            Job::Remove(id) => self.remove_now(id),
            Job::Run(work, _) if self.core().panic.is_some() => {
                self.core().drop_safely(work);
                Ok(())
            }
            Job::Run(work, key) => {
                let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
                if let Some(key) = key {
                    self.inner.queue.keys.remove(&key);
                }
                outcome.unwrap_or_else(|panic| {
                    self.core().park(panic);
                    Ok(())
                })
            }
        }
    }
}
