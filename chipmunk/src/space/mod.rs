//! The space: it owns the objects, steps them, and calls back.

mod access;
mod callbacks;
mod copy;
mod events;
mod objects;
mod reshape;
mod settings;
mod sleep;
mod snapshot;
mod step;
mod view;

use std::fmt;
use std::ops::Deref;

pub use self::callbacks::CollisionHandler;
pub use self::snapshot::Snapshot;
pub use self::view::Id;
use crate::engine::{Engine, Space, SpaceView};
use crate::error::Error;

impl Space {
    /// An empty space without gravity, whose state is `()`.
    #[doc(alias = "cpSpaceNew")]
    #[must_use]
    pub fn new() -> Self {
        Self::with_state(())
    }
}

impl<S> Space<S> {
    /// An empty space without gravity, which keeps `state` for you and your callbacks.
    #[must_use]
    pub fn with_state(state: S) -> Self {
        Self { engine: Engine::new(state, None) }
    }

    /// Chooses the mark that all its ids carry, from 1 to 1,048,575.
    ///
    /// The mark tells one space's ids from another's. By default it counts the spaces that the
    /// process has made, so peers that send each other ids, or hash their bytes, should choose one.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Space};
    ///
    /// let [ours, theirs] = [Space::new(), Space::new()].map(|mut space| {
    ///     space.set_id_mark(7)?;
    ///     space.add_body(BodyDef::kinematic())
    /// });
    /// assert_eq!(ours?, theirs?);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the mark is out of range, or an object or closure has been added already.
    pub fn set_id_mark(&mut self, mark: u32) -> Result<(), Error> {
        self.engine.set_mark(mark)
    }

    /// Your state.
    #[doc(alias = "cpSpaceGetUserData")]
    #[must_use]
    pub fn state(&self) -> &S {
        &self.engine.state
    }

    /// Your state, to change.
    #[doc(alias = "cpSpaceSetUserData")]
    pub fn state_mut(&mut self) -> &mut S {
        &mut self.engine.state
    }

    /// The space to read and your state to change, both at once.
    ///
    /// ```
    /// let mut space = chipmunk::Space::with_state(Vec::new());
    /// let puck = space.add_body(chipmunk::BodyDef::kinematic().position([3.0, 4.0]))?;
    ///
    /// let (view, trail) = space.view_and_state_mut();
    /// trail.push(view[puck].position().x);
    /// assert_eq!(*space.state(), [3.0]);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    pub fn view_and_state_mut(&mut self) -> (&SpaceView, &mut S) {
        let (view, state) = self.engine.view_and_state_mut();
        (view, state)
    }

    #[inline]
    fn view_mut(&mut self) -> &mut SpaceView {
        self.engine.view_and_state_mut().0
    }
}

impl<S: Default> Default for Space<S> {
    fn default() -> Self {
        Self::with_state(S::default())
    }
}

impl<S> Deref for Space<S> {
    type Target = SpaceView;

    #[inline]
    fn deref(&self) -> &SpaceView {
        self.engine.view()
    }
}

impl<S: fmt::Debug> fmt::Debug for Space<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.debug_fields(&mut f.debug_struct("Space"))
            .field("state", self.state())
            .finish_non_exhaustive()
    }
}
