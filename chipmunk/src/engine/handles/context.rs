//! What a callback gets to work with.

use std::ops::Deref;

use super::SpaceView;
use super::space::Inner;
use super::view::Address;
use crate::data::{BodyDef, ConstraintDef, ShapeDef};
use crate::engine::callbacks::{Job, Work};
use crate::engine::memory::{Ptr, WorldPtr};
use crate::engine::structure::Part;
use crate::error::Error;
use crate::id::{BodyId, ConstraintId, DeferKey, ShapeId};
use crate::image::Change;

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
    pub(in crate::engine) unsafe fn of<'a>(inner: Ptr<Inner<S>>) -> &'a mut Self {
        // SAFETY: the second field has no size and no alignment, so a context is laid out as `S`.
        unsafe { &mut *(Address::of(inner, inner.state) as *mut Self) }
    }
}

impl<S> LockedSpace<S> {
    #[inline]
    pub(in crate::engine) fn inner(&self) -> Ptr<Inner<S>> {
        self.0.get()
    }

    #[inline]
    pub(in crate::engine) fn world(&self) -> WorldPtr {
        self.inner().world()
    }

    #[inline]
    pub(crate) fn view_mut(&mut self) -> &mut SpaceView {
        self.0.lend_mut(self.world())
    }

    pub(crate) fn enqueue(&mut self, change: Change) {
        let queued = self.inner().queue.push(change);
        self.world().announce(change, queued);
    }

    /// Returns `false` if a job with this key is waiting.
    pub(crate) fn enqueue_work(&mut self, work: Work<S>, key: Option<DeferKey>) -> bool {
        let is_first = key.is_none_or(|key| self.inner().queue.keys.insert(key));
        if is_first {
            self.inner().queue.jobs.push_back(Job::Run(work, key));
        }
        is_first
    }

    fn enqueue_new(&mut self, part: Part) {
        part.hold();
        self.inner().queue.push(Change::Attach(part.id()));
    }

    pub(crate) fn create_body(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        let id = self.world().create_body(def)?.id();
        self.enqueue(Change::Attach(id.into()));
        Ok(id)
    }

    pub(crate) fn create_shape(&mut self, body: BodyId, def: &ShapeDef) -> Result<ShapeId, Error> {
        let shape = self.world().create_shape(body, def)?;
        self.enqueue_new(Part::Shape(shape));
        Ok(shape.id())
    }

    pub(crate) fn create_constraint(
        &mut self,
        bodies: [BodyId; 2],
        def: &ConstraintDef,
    ) -> Result<ConstraintId, Error> {
        let constraint = self.world().create_constraint(bodies, def)?;
        self.enqueue_new(Part::Constraint(constraint));
        Ok(constraint.id())
    }
}

impl<S> Deref for LockedSpace<S> {
    type Target = SpaceView;

    #[inline]
    fn deref(&self) -> &SpaceView {
        self.0.lend(self.world())
    }
}
