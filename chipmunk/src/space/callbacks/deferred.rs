//! Work that waits until the space unlocks.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use crate::engine::{Context, Job, Space};
use crate::error::Error;
use crate::id::{CallbackId, CollisionPhase, DeferKey};
use crate::image::Change;

impl<S> Context<S> {
    /// Runs `work` on the unlocked space, before the call that made this callback returns.
    ///
    /// Jobs run in order, with those that they defer in turn. That call returns the first error.
    /// A job may do anything but step.
    pub fn defer(
        &mut self,
        work: impl FnOnce(&mut Space<S>) -> Result<(), Error> + Send + 'static,
    ) {
        self.space.enqueue_work(Box::new(work), None);
    }

    /// As [`defer`](Self::defer), unless a job with the same key is waiting: the first wins.
    /// Returns whether this one was taken.
    #[doc(alias = "cpSpaceAddPostStepCallback")]
    pub fn defer_once(
        &mut self,
        key: impl Into<DeferKey>,
        work: impl FnOnce(&mut Space<S>) -> Result<(), Error> + Send + 'static,
    ) -> bool {
        self.space.enqueue_work(Box::new(work), Some(key.into()))
    }
}

impl<S> Space<S> {
    /// Ends a call that may have called back: runs the queue unless an outer call is doing so,
    /// then resumes any panic.
    #[inline(always)]
    pub(in crate::space) fn settle(&mut self, mut result: Result<(), Error>) -> Result<(), Error> {
        let queue = self.engine.queue_mut();
        if !queue.is_empty() && !queue.is_running() {
            result = result.and(self.run_queue());
        }
        self.engine.resume_panic();
        result
    }

    /// Ends a copy that was made in deferred work, by making the changes that were still queued.
    /// From the first that would call a closure that is missing, they wait for the next step.
    pub(crate) fn settle_copy(&mut self) {
        let is_separate = |id| matches!(id, CallbackId::Collision(_, CollisionPhase::Separate));
        if self.engine.queue_mut().is_empty() || !self.engine.missing_closures().any(is_separate) {
            // The original's caller hears of any error.
            _ = self.settle(Ok(()));
            return;
        }
        while let Some(&Job::Change(change @ Change::Attach(_))) =
            self.engine.queue_mut().jobs.front()
        {
            self.engine.queue_mut().jobs.pop_front();
            _ = self.engine.carry_out(change);
        }
        self.engine.resume_panic();
    }

    /// A job may replace `*self`, so nothing of the space is held from one to the next.
    #[inline(never)]
    fn run_queue(&mut self) -> Result<(), Error> {
        let (runner, mut held, mut result) = (Arc::new(()), VecDeque::new(), Ok(()));
        while let Some(job) = self.engine.queue_mut().next(&runner, &mut held) {
            result = result.and(self.run_job(job));
        }
        self.engine.queue_mut().keys.clear();
        result
    }

    fn run_job(&mut self, job: Job<S>) -> Result<(), Error> {
        match job {
            Job::Change(change) if !self.contains(change.object()) => Ok(()),
            Job::Change(change) => self.engine.carry_out(change),
            Job::Run(work, _) if self.engine.has_panicked() => {
                self.engine.drop_safely(work);
                Ok(())
            }
            Job::Run(work, key) => {
                let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
                if let Some(key) = key {
                    self.engine.queue_mut().keys.remove(&key);
                }
                outcome.unwrap_or_else(|panic| {
                    self.engine.park(panic);
                    Ok(())
                })
            }
        }
    }
}
