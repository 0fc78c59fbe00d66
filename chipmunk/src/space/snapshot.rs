//! Going back in time, at the cost of what has changed.

use std::fmt;
use std::sync::Arc;

use crate::data::Rewind;
use crate::engine::{Frozen, Space};

/// A space as it was at one moment, with its closures and a clone of its state.
///
/// It never changes, and is cheap to clone and to drop. Snapshots of one space share whatever did
/// not change between them, so static shapes and sleepers cost nothing after the first.
///
/// ```
/// use chipmunk::{BodyDef, Space};
///
/// let mut space = Space::new();
/// let ball = space.add_body(BodyDef::dynamic(1.0, 1.0).velocity([10.0, 0.0]))?;
/// let start = space.snapshot();
///
/// space.step(1.0)?;
/// assert_ne!(space.snapshot().digest(), start.digest());
///
/// space.restore(&start);
/// assert_eq!(space[ball].position().x, 0.0);
/// assert_eq!(space.snapshot().digest(), start.digest());
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[doc(alias = "rollback")]
pub struct Snapshot<S = ()>(Arc<(Frozen<S>, S)>);

impl<S> Snapshot<S> {
    /// A hash of all that decides the space's future, for peers to compare in every frame.
    ///
    /// It does not depend on when snapshots were taken, on the stepper or on the platform. Like
    /// [`Space::checksum`] it leaves out your state and the objects' user data. Unlike that, it
    /// costs nothing, and may change from one release to the next: do not store it.
    #[must_use]
    pub fn digest(&self) -> u64 {
        self.0.0.digest()
    }

    /// The space's [`step_count`](crate::SpaceView::step_count) then.
    #[must_use]
    pub fn step_count(&self) -> u64 {
        self.0.0.step_count()
    }

    /// Your state as it was then.
    #[must_use]
    pub fn state(&self) -> &S {
        &self.0.1
    }
}

impl<S> Clone for Snapshot<S> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<S: fmt::Debug> fmt::Debug for Snapshot<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("step_count", &self.step_count())
            .field("digest", &self.digest())
            .field("state", self.state())
            .finish_non_exhaustive()
    }
}

impl<S: Clone> Space<S> {
    /// Records this moment, to [`restore`](Self::restore) later. It changes nothing that can be seen.
    ///
    /// The first costs as much as the space is large, and the space keeps a share of it. Later ones
    /// cost what is awake and what has been changed since. With the spatial hash, each also copies that.
    #[must_use]
    pub fn snapshot(&mut self) -> Snapshot<S> {
        let state = self.state().clone();
        Snapshot(Arc::new((self.engine.freeze(), state)))
    }

    /// Becomes the space of a snapshot, and carries on exactly as that did. It wakes nothing and
    /// calls nothing back; [`last_rewind`](Self::last_rewind) tells what it changed.
    ///
    /// Any snapshot can be restored into any space, in any order, any number of times. The cost
    /// follows what differs between the two.
    ///
    /// To have [`moved_bodies`](crate::SpaceView::moved_bodies) cover both the rewind and the steps
    /// that you replay, make them one [frame](Self::with_frame).
    #[doc(alias = "rewind", alias = "rollback")]
    pub fn restore(&mut self, snapshot: &Snapshot<S>) {
        self.state_mut().clone_from(snapshot.state());
        self.engine.thaw(&snapshot.0.0);
        self.settle_copy();
    }
}

impl<S> Space<S> {
    /// What the last [`restore`](Self::restore) or `clone_from` did to its objects.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Space};
    ///
    /// let mut space = Space::new();
    /// let before = space.snapshot();
    /// let shot = space.add_body(BodyDef::dynamic(1.0, 1.0))?;
    ///
    /// space.restore(&before);
    /// assert_eq!(space.last_rewind().vanished, [shot.into()]);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[must_use]
    pub fn last_rewind(&self) -> &Rewind {
        self.engine.last_rewind()
    }
}
