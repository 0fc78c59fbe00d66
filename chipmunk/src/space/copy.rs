//! Cloning and rewinding a space.

use crate::engine::Space;

/// A clone carries on exactly as the original would, to the bit.
///
/// Ids work in both, and neither can affect the other. Closures are shared. A clone that is made
/// in deferred work makes the additions and removals that are still queued, but runs no other work.
///
/// ```
/// use chipmunk::{BodyDef, Space};
///
/// let mut space = Space::new();
/// let ball = space.add_body(BodyDef::dynamic(1.0, 1.0).velocity([10.0, 0.0]))?;
/// let saved = space.clone();
///
/// space.step(1.0)?;
/// assert_ne!(space.checksum(), saved.checksum());
///
/// space.clone_from(&saved);
/// assert_eq!(space[ball].position().x, 0.0);
/// # Ok::<(), chipmunk::Error>(())
/// ```
impl<S: Clone> Clone for Space<S> {
    fn clone(&self) -> Self {
        let mut copy = Self { engine: self.engine.copy_with(self.state().clone()) };
        copy.settle_copy();
        copy
    }

    /// Rewinds in place, reusing this space's memory. See [`Space::last_rewind`], and for a rewind
    /// in every frame, [`Space::snapshot`].
    fn clone_from(&mut self, source: &Self) {
        self.state_mut().clone_from(source.state());
        self.engine.copy_from(&source.engine);
        self.settle_copy();
    }
}

impl<S> Space<S> {
    /// Gives back the memory of a busier past, and what it shares with its snapshots. Its saves get
    /// small again too. It costs as much as a clone.
    ///
    /// The simulation goes on just as it would have, and digests stay. The
    /// [`checksum`](Self::checksum) changes, since that also reads contacts that are long gone.
    pub fn shrink_to_fit(&mut self) {
        self.engine.shrink_to_fit();
    }
}
