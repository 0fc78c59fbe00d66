//! The space: it owns the objects, steps them, and calls back.

mod access;
mod callbacks;
mod cast;
mod copy;
mod events;
mod guard;
mod objects;
mod query;
mod reshape;
mod settings;
mod sleep;
mod step;
mod structure;
mod view;

use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::panic::resume_unwind;

use self::callbacks::{Closures, Listeners, Queue};
pub use self::callbacks::{CollisionHandler, Context, DeferKey, LockedSpace};
pub use self::cast::CastHit;
#[cfg(feature = "serde")]
pub use self::copy::SavedSpace;
use self::events::Events;
pub use self::settings::{BroadPhase, SpaceDef};
pub use self::step::Stepper;
pub use self::view::{Id, SpaceView};
use crate::id::CollisionPhase;
use crate::raw::{ArbiterPtr, Ptr, World, WorldPtr};

/// A world of bodies, shapes and constraints, with your state `S` beside them.
///
/// The space owns every object, and hands out ids. `space[id]` borrows an object;
/// [`get`](SpaceView::get) does so without panicking. Objects, settings and queries are read
/// through [`SpaceView`], to which a space dereferences.
///
/// Callbacks are `Fn`, so whatever they change lives in `S`. It is then cloned, rewound and saved
/// with the space.
///
/// ```
/// use chipmunk::{BodyDef, ShapeDef, Space};
///
/// let mut space = Space::new();
/// space.set_gravity([0.0, -100.0]);
/// space.add_shape(space.static_body(), ShapeDef::segment([-50.0, 0.0], [50.0, 0.0]))?;
///
/// let ball = space.add_body(BodyDef::from_shapes().position([0.0, 30.0]))?;
/// space.add_shape(ball, ShapeDef::circle(5.0).mass(1.0))?;
///
/// for _ in 0..120 {
///     space.step(1.0 / 60.0)?;
/// }
/// assert!((space[ball].position().y - 5.0).abs() < 0.2);
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[doc(alias = "cpSpace", alias = "world")]
pub struct Space<S = ()> {
    /// Owned. C holds its address, so it is not a `Box`.
    inner: Ptr<Inner<S>>,
    state: S,
}

// SAFETY: ONE THREAD. The space owns all that it points to, C has no globals that it writes, and
// closures and jobs are `Send`.
unsafe impl<S: Send> Send for Space<S> {}
// SAFETY: ONE THREAD. `&Space` only reads, closures are `Sync`, and jobs and panics are reached
// through `&mut` alone.
unsafe impl<S: Sync> Sync for Space<S> {}

/// What a space keeps that does not depend on `S`.
#[repr(C)]
pub(crate) struct Core {
    /// First, so that a pointer to it is one to the whole.
    world: World,
    stepper: Stepper,
    events: Events,
    listeners: Listeners,
    /// Room for the pairs that part in a step, kept so that a step allocates nothing.
    apart: Vec<ArbiterPtr>,
    recent: step::Recent,
    /// Room for the tuned step, once it has run.
    scratch: Option<Box<step::Scratch>>,
    /// The first panic of a callback, until it can be resumed outside C.
    panic: Option<Box<dyn Any + Send>>,
    /// The call of a pair or default handler that is under way, for calling its wildcards.
    handling: Option<(ArbiterPtr, CollisionPhase)>,
}

#[repr(C)]
pub(crate) struct Inner<S> {
    /// First, so that a pointer to it is one to the whole.
    core: Core,
    closures: Closures<S>,
    queue: Queue<S>,
    /// Good only during the call that lent it.
    state: *mut S,
}

pub(crate) type CorePtr = Ptr<Core>;

impl CorePtr {
    #[inline]
    fn of(world: WorldPtr) -> Self {
        // SAFETY: every world is the start of a core.
        unsafe { world.cast() }
    }

    #[inline]
    fn world(self) -> WorldPtr {
        // SAFETY: a core starts with its world.
        unsafe { self.cast() }
    }
}

impl<S> Ptr<Inner<S>> {
    #[inline]
    fn core(self) -> CorePtr {
        // SAFETY: it starts with its core.
        unsafe { self.cast() }
    }
}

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
        Self::with_mark(state, None)
    }

    /// A copy takes its original's mark, and so uses up none.
    fn with_mark(state: S, mark: Option<u32>) -> Self {
        let core = Core {
            world: World::new(step::HOOKS, callbacks::body_trampolines::<S>(), mark),
            stepper: Stepper::default(),
            events: Events::default(),
            listeners: Listeners::default(),
            apart: Vec::new(),
            recent: step::Recent::default(),
            scratch: None,
            panic: None,
            handling: None,
        };
        let inner = Inner {
            core,
            closures: Closures::default(),
            queue: Queue::default(),
            state: std::ptr::null_mut(),
        };
        // SAFETY: LIVE until `drop`.
        let space = Self { inner: unsafe { Ptr::new(Box::into_raw(Box::new(inner))) }, state };
        space.world().start();
        callbacks::connect_handler::<S>(space.world());
        space
    }

    /// Your state.
    #[doc(alias = "cpSpaceGetUserData")]
    #[must_use]
    pub fn state(&self) -> &S {
        &self.state
    }

    /// Your state, to change.
    #[doc(alias = "cpSpaceSetUserData")]
    pub fn state_mut(&mut self) -> &mut S {
        &mut self.state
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
        (SpaceView::at(self.inner.core()), &mut self.state)
    }

    #[inline]
    fn core(&self) -> CorePtr {
        self.inner.core()
    }

    #[inline]
    fn world(&self) -> WorldPtr {
        self.core().world()
    }

    /// Runs something that may call back. This is the only way that callbacks reach the state.
    fn lending_state<R>(&mut self, work: impl FnOnce(CorePtr) -> R) -> R {
        let mut inner = self.inner;
        inner.state = &raw mut self.state;
        work(inner.core())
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
        SpaceView::at(self.core())
    }
}

impl<S> Drop for Space<S> {
    fn drop(&mut self) {
        // One at a time, since two destructors that panic in one unwinding abort the process.
        let mut core = self.core();
        std::mem::take(&mut self.inner.queue).discard(core);
        std::mem::take(&mut self.inner.closures).discard(core);
        let panic = core.panic.take();
        // SAFETY: it came from a `Box`, and nothing uses it again.
        drop(unsafe { Box::from_raw(self.inner.raw()) });
        match panic {
            Some(panic) if !std::thread::panicking() => resume_unwind(panic),
            Some(panic) => callbacks::drop_payload(panic),
            None => {}
        }
    }
}

impl<S: fmt::Debug> fmt::Debug for Space<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.debug_fields(&mut f.debug_struct("Space"))
            .field("state", &self.state)
            .finish_non_exhaustive()
    }
}
