//! Advancing time.

use crate::engine::{Space, SpaceView, StepHooks, lend_hooks};
use crate::error::Error;

impl SpaceView {
    /// How many steps it has taken, counting one that is under way. Copies and rewinds carry it.
    #[must_use]
    pub fn step_count(&self) -> u64 {
        self.raw.step_count()
    }
}

impl<S> Space<S> {
    /// Advances time by `dt` seconds, then runs the work that callbacks deferred. With zero,
    /// nothing happens, so there are no events and no moved bodies afterwards.
    ///
    /// Keep `dt` the same from step to step: the solver starts from its last answer.
    ///
    /// # Errors
    ///
    /// The step is refused, and has changed nothing:
    /// - if `dt` is negative, subnormal, NaN or past [`MAX_TIME_STEP`](crate::limits::MAX_TIME_STEP);
    /// - if a body is [`Massless`](Error::Massless) or has [`Diverged`](Error::Diverged), or a
    ///   constraint is [`Unsolvable`](Error::Unsolvable);
    /// - if a loaded space has a [`MissingCallback`](Error::MissingCallback);
    /// - [in deferred work](Error::StepInDeferredWork).
    ///
    /// The step has been taken if the error is that a body diverged in it, or is the first error
    /// of the deferred work. [`step_count`](SpaceView::step_count) tells which it was.
    ///
    /// # Panics
    ///
    /// If a callback or deferred work does. The step is completed first, with default behaviour
    /// in place of the remaining callbacks. Queued additions and removals still happen, other
    /// deferred work is dropped, and the space stays usable.
    #[doc(alias = "cpSpaceStep")]
    pub fn step(&mut self, dt: f64) -> Result<(), Error> {
        if self.engine.queue_mut().is_running() {
            return Err(Error::StepInDeferredWork);
        }
        if dt == 0.0 {
            self.engine.withdraw_reports();
            return Ok(());
        }
        if let Some(missing) = self.engine.missing_closures().next() {
            return Err(Error::MissingCallback(missing));
        }
        // A space that was saved in deferred work may have removals left to make.
        self.settle(Ok(()))?;
        let verdict = self.engine.step(dt)?;
        self.engine.publish_events();
        let result = self.settle(verdict);
        self.engine.publish_events();
        result
    }

    /// As [`step`](Self::step), calling `hooks` in the step and in the work that it defers.
    ///
    /// Under a [`FixedStep`](crate::FixedStep), call it from
    /// [`advance_with`](crate::FixedStep::advance_with). If deferred work puts another space in
    /// this one's place, that one gets no hooks.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    ///
    /// # Panics
    ///
    /// If a hook does, in the manner of any callback.
    pub fn step_with(
        &mut self,
        dt: f64,
        hooks: &mut (impl StepHooks<S> + ?Sized),
    ) -> Result<(), Error> {
        if self.engine.queue_mut().is_running() {
            return Err(Error::StepInDeferredWork);
        }
        lend_hooks(self, hooks, |space| space.step(dt))
    }
}
