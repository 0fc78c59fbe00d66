//! What a callback gets to work with.

use std::fmt;
use std::ops::Deref;

use super::Job;
use crate::error::Error;
use crate::raw::Ptr;
use crate::raw::ptr::Address;
use crate::space::{Inner, Space, SpaceView};

/// The last argument of every callback: your state, and the space that is calling.
///
/// They are two fields so that both can be borrowed at once, and beside the callback's other
/// arguments.
///
/// ```
/// use chipmunk::{BodyDef, ShapeDef, Space};
///
/// const COIN: u64 = 1;
///
/// let mut space = Space::with_state(0_u32);
/// let coin = ShapeDef::circle(5.0).sensor(true).collision_type(COIN);
/// let coin = space.add_shape(space.static_body(), coin)?;
/// let hero = space.add_body(BodyDef::dynamic(1.0, 1.0))?;
/// space.add_shape(hero, ShapeDef::circle(8.0))?;
///
/// space.add_wildcard_handler(COIN).begin(|arbiter, cx| {
///     let [coin, _] = arbiter.shapes();
///     cx.state += 1;
///     cx.space.remove(coin);
///     true
/// });
///
/// space.step(1.0 / 60.0)?;
/// assert_eq!((*space.state(), space.contains(coin)), (1, false));
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[derive(Debug)]
#[repr(C)]
pub struct Context<S = ()> {
    /// The space's state.
    pub state: S,
    /// The space.
    pub space: LockedSpace<S>,
}

/// A space in the middle of a callback.
///
/// Objects and settings can be read and written, and queries made. Adding and removing take
/// effect when the space unlocks; anything else goes through [`Context::defer`].
#[repr(transparent)]
pub struct LockedSpace<S = ()>(Address<Inner<S>>);

impl<S> Context<S> {
    /// # Safety
    ///
    /// The space is locked and has lent its state, and no other context of it is in use.
    #[inline]
    pub(super) unsafe fn of<'a>(inner: Ptr<Inner<S>>) -> &'a mut Self {
        // SAFETY: the second field has no size and no alignment, so a context is laid out as `S`.
        unsafe { &mut *(inner.as_view(inner.state) as *mut Self) }
    }
}

impl<S> LockedSpace<S> {
    #[inline]
    pub(super) fn inner(&self) -> Ptr<Inner<S>> {
        self.0.get()
    }

    pub(in crate::space) fn enqueue(&mut self, job: Job<S>) {
        self.inner().queue.push(job);
    }
}

impl<S> Deref for LockedSpace<S> {
    type Target = SpaceView;

    #[inline]
    fn deref(&self) -> &SpaceView {
        SpaceView::at(self.inner().core())
    }
}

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
        let inner = self.inner;
        let result = self.lending_state(|core| {
            // SAFETY: the space is locked and the state lent for as long as `work` runs.
            core.world().locked(|| core.catch(|| work(unsafe { Context::of(inner) })))
        });
        self.settle(Ok(()))?;
        Ok(result.expect("a panic has been resumed by now"))
    }
}
