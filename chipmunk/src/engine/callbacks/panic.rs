//! Catching the panics of a space's callbacks, and keeping the first.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::engine::memory::WorldPtr;

/// Drops a panic that lost to an earlier one. Its own destructor may panic with another.
pub fn drop_payload(mut payload: Box<dyn Any + Send>) {
    // Each round frees one payload. Only a chain without end is given up on.
    for _ in 0..16 {
        match catch_unwind(AssertUnwindSafe(|| drop(payload))) {
            Ok(()) => return,
            Err(next) => payload = next,
        }
    }
    std::mem::forget(payload);
}

impl WorldPtr {
    /// Keeps a panic for the outermost call to resume, unless one is kept already.
    pub fn park(mut self, panic: Box<dyn Any + Send>) {
        if self.panic.is_some() { drop_payload(panic) } else { self.panic = Some(panic) }
    }

    /// Runs user code that cannot reach the space itself. `None` if it panicked.
    #[inline]
    pub fn catch<R>(self, user_code: impl FnOnce() -> R) -> Option<R> {
        catch_unwind(AssertUnwindSafe(user_code)).map_err(|panic| self.park(panic)).ok()
    }

    pub fn drop_safely<T>(self, value: T) {
        self.catch(|| drop(value));
    }
}
