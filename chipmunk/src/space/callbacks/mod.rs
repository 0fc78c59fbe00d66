//! Closures that the space calls, and the work that they leave for afterwards.

mod deferred;
mod functions;
mod handlers;

use std::fmt;

pub use self::handlers::CollisionHandler;
use crate::engine::{Context, LockedSpace, Space};
use crate::error::Error;

impl<S> fmt::Debug for LockedSpace<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.debug_fields(&mut f.debug_struct("LockedSpace")).finish_non_exhaustive()
    }
}

impl<S> Space<S> {
    /// Lends the [`Context`] that a callback would get, and then runs the work that it deferred.
    /// Code written for callbacks can so be used between steps.
    ///
    /// # Errors
    ///
    /// The first error of the deferred work.
    ///
    /// # Panics
    ///
    /// If `work` or the deferred work does, in the manner of [`step`](Self::step).
    pub fn with_context<R>(&mut self, work: impl FnOnce(&mut Context<S>) -> R) -> Result<R, Error> {
        let result = self.engine.with_context(work);
        self.settle(Ok(()))?;
        Ok(result.expect("a panic has been resumed by now"))
    }
}
