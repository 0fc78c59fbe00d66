//! The owner of a space, and all that needs it to be unlocked.

use std::any::Any;
use std::panic::resume_unwind;
use std::sync::Arc;

use super::view::View;
use super::{Context, Reshape, SpaceView};
use crate::check::Rule;
use crate::data::{BodyDef, BodyType, BroadPhase, ConstraintDef, ShapeDef};
use crate::engine::callbacks::{Closures, Queue, Trampolines, drop_payload};
use crate::engine::memory::{Ptr, WorldPtr};
use crate::engine::structure::{Object, Part};
use crate::engine::world::World;
use crate::error::{Error, Subject};
use crate::id::{BodyId, ConstraintId, Key, MAX_MARK, ShapeId};
use crate::image::Change;
use crate::limits::MAX_TIME_STEP;
use crate::math::Vect;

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
    pub(crate) engine: Engine<S>,
}

pub struct Engine<S> {
    /// Owned. C holds its address, so it is not a `Box`.
    pub(in crate::engine) inner: Ptr<Inner<S>>,
    pub state: S,
}

// SAFETY: ONE THREAD. The space owns all that it points to, C has no globals that it writes, and
// closures and jobs are `Send`. Hooks need not be, by LENT.
unsafe impl<S: Send> Send for Engine<S> {}
// SAFETY: ONE THREAD. `&Engine` only reads, closures are `Sync`, and the work of jobs and the
// payloads of panics are reached through `&mut` alone.
unsafe impl<S: Sync> Sync for Engine<S> {}

#[repr(C)]
pub(in crate::engine) struct Inner<S> {
    /// First, so that a pointer to it is one to the whole.
    world: World,
    pub closures: Closures<S>,
    pub queue: Queue<S>,
    /// Good only during the call that lent it.
    pub state: *mut S,
}

impl<S> Inner<S> {
    /// An empty space, which the caller owns.
    pub fn allocate(mark: Option<u32>) -> Ptr<Self> {
        let inner = Self {
            world: World::new(Trampolines::new::<S>(), mark),
            closures: Closures::default(),
            queue: Queue::default(),
            state: std::ptr::null_mut(),
        };
        // SAFETY: LIVE until the caller frees it.
        let inner = unsafe { Ptr::new(Box::into_raw(Box::new(inner))) };
        inner.world().start();
        inner
    }
}

impl<S> Ptr<Inner<S>> {
    #[inline]
    pub fn world(self) -> WorldPtr {
        // SAFETY: it starts with its world.
        unsafe { self.cast() }
    }
}

impl<S> Engine<S> {
    /// A copy takes its original's mark, and so uses up none.
    pub fn new(state: S, mark: Option<u32>) -> Self {
        Self { inner: Inner::allocate(mark), state }
    }

    #[inline]
    pub(in crate::engine) fn world(&self) -> WorldPtr {
        self.inner.world()
    }

    #[inline]
    pub fn view(&self) -> &SpaceView {
        // SAFETY: LIVE for as long as this is borrowed, and the result cannot write.
        unsafe { SpaceView::at(self.world()) }
    }

    #[inline]
    pub fn view_and_state_mut(&mut self) -> (&mut SpaceView, &mut S) {
        // SAFETY: LIVE for as long as this is borrowed, and ONE THREAD.
        (unsafe { SpaceView::at(self.world()) }, &mut self.state)
    }

    #[inline]
    pub fn queue_mut(&mut self) -> &mut Queue<S> {
        &mut self.inner.queue
    }

    /// Runs something that may call back. This is the only way that callbacks reach the state.
    fn lending_state<R>(&mut self, work: impl FnOnce(WorldPtr) -> R) -> R {
        self.inner.state = &raw mut self.state;
        self.world().check_loan();
        work(self.world())
    }

    /// `None` if `work` panicked.
    pub fn with_context<R>(&mut self, work: impl FnOnce(&mut Context<S>) -> R) -> Option<R> {
        let inner = self.inner;
        self.lending_state(|world| {
            // SAFETY: the space is locked and the state lent for as long as `work` runs.
            world.locked(|| world.catch(|| work(unsafe { Context::of(inner) })))
        })
    }

    pub fn set_mark(&mut self, mark: u32) -> Result<(), Error> {
        let (mut world, ground) = (self.world(), self.world().static_body());
        Subject::SPACE.number("mark", mark.into(), Rule::Positive)?;
        Subject::SPACE.at_most("mark", mark.into(), MAX_MARK.into())?;
        if world.bodies.slots.len() + world.shapes.slots.len() > 1
            || !self.inner.closures.ids().is_empty()
        {
            let problem = "its space has given out ids: set the mark before you add anything";
            return Err(Error::not_allowed(ground.id(), problem));
        }
        world.forget_marks();
        (world.bodies.mark, world.shapes.mark, world.constraints.mark) = (mark, mark, mark);
        ground.header().key = Key::new(0, ground.header().key.generation(), mark);
        (world.reports, ground.extra().placed) = Default::default();
        Ok(())
    }

    pub fn has_panicked(&self) -> bool {
        self.world().panic.is_some()
    }

    /// Keeps a panic for [`resume_panic`](Self::resume_panic), unless one is kept already.
    pub fn park(&mut self, panic: Box<dyn Any + Send>) {
        self.world().park(panic);
    }

    pub fn drop_safely<T>(&mut self, value: T) {
        self.world().drop_safely(value);
    }

    #[inline]
    pub fn resume_panic(&mut self) {
        if let Some(panic) = self.world().panic.take() {
            resume_unwind(panic);
        }
    }

    /// The outer error refuses the step. The inner one is of a body that diverged in it.
    #[inline]
    pub fn step(&mut self, dt: f64) -> Result<Result<(), Error>, Error> {
        Subject::SPACE.number("dt", dt, Rule::Positive)?;
        Subject::SPACE.at_most("dt", dt, MAX_TIME_STEP)?;
        self.world().validate()?;
        self.lending_state(|world| world.step(dt));
        if self.world().has_had_breakables {
            for broken in self.world().report_breaks() {
                self.change(Change::Remove(broken.into()))?;
            }
        }
        Ok(self.world().contain_divergence())
    }

    #[inline]
    pub fn publish_events(&mut self) {
        self.world().reports.publish_events();
    }

    pub fn withdraw_reports(&mut self) {
        self.world().withdraw_reports();
    }

    pub fn begin_frame(&mut self) -> Option<Arc<()>> {
        self.world().begin_frame()
    }

    pub fn end_frame(&mut self, token: Arc<()>) {
        self.world().end_frame(token);
    }

    pub fn add_body(&mut self, def: &BodyDef) -> Result<BodyId, Error> {
        let body = self.world().create_body(def)?;
        self.world().attach(Object::Body(body));
        Ok(body.id())
    }

    pub fn add_shape(&mut self, body: BodyId, def: &ShapeDef) -> Result<ShapeId, Error> {
        let shape = self.world().create_shape(body, def)?;
        self.world().attach(Object::Part(Part::Shape(shape)));
        Ok(shape.id())
    }

    pub fn add_constraint(
        &mut self,
        bodies: [BodyId; 2],
        def: &ConstraintDef,
    ) -> Result<ConstraintId, Error> {
        let constraint = self.world().create_constraint(bodies, def)?;
        self.world().attach(Object::Part(Part::Constraint(constraint)));
        Ok(constraint.id())
    }

    /// Makes a change that is asked for now.
    pub fn change(&mut self, change: Change) -> Result<(), Error> {
        self.world().announce(change, None);
        self.carry_out(change)
    }

    /// Makes a change that was queued. A `separate` function may panic, and queue more.
    pub fn carry_out(&mut self, change: Change) -> Result<(), Error> {
        self.inner.queue.cross_off(change);
        let (mut inner, object) = (self.inner, self.world().object(change.object())?);
        match change {
            Change::Attach(_) => self.world().attach(object),
            Change::Detach(_) => self.lending_state(|world| world.detach(object, false))?,
            Change::Remove(_) => {
                self.lending_state(|world| world.detach(object, true))?;
                let mut orphans = Vec::new();
                self.world()
                    .free(object, &mut |dead| orphans.extend(inner.closures.take_all_of(dead)));
                self.drop_safely(orphans);
            }
        }
        Ok(())
    }

    pub fn set_body_type(&mut self, body: BodyId, body_type: BodyType) -> Result<(), Error> {
        self.world().set_body_type(self.world().body(body)?, body_type)
    }

    pub fn teleport(&mut self, body: BodyId, position: Vect, angle: f64) -> Result<(), Error> {
        self.world().body(body).map(|body| self.world().teleport(body, position, angle))
    }

    pub fn reset_body(&mut self, body: BodyId, position: Vect, angle: f64) -> Result<(), Error> {
        self.world().body(body).map(|body| self.world().reset_body(body, position, angle))
    }

    pub fn sleep_together(&mut self, bodies: &[BodyId]) -> Result<(), Error> {
        self.world().sleep_together(bodies)
    }

    pub fn reshape(&mut self, shape: ShapeId, change: Reshape<'_>) -> Result<(), Error> {
        self.world().shape(shape)?.reshape(change)
    }

    /// With `stays`, it keeps its place in the world. A `separate` function may panic, and queue more.
    pub fn set_shape_body(
        &mut self,
        shape: ShapeId,
        body: BodyId,
        stays: bool,
    ) -> Result<(), Error> {
        self.lending_state(|it| it.set_shape_body(it.shape(shape)?, it.body(body)?, stays))
    }

    pub fn reindex_shape(&mut self, shape: ShapeId) -> Result<(), Error> {
        self.world().shape(shape).map(|shape| self.world().reindex_shape(shape))
    }

    pub fn reindex_body(&mut self, body: BodyId) -> Result<(), Error> {
        self.world().body(body)?.shapes().for_each(|shape| self.world().reindex_shape(shape));
        Ok(())
    }

    pub fn reindex_static(&mut self) {
        self.world().reindex_static();
    }

    pub fn set_broad_phase(&mut self, kind: BroadPhase) -> Result<(), Error> {
        kind.check(Subject::SPACE).map(|()| self.world().switch_indexes(kind))
    }
}

impl<S> Drop for Engine<S> {
    fn drop(&mut self) {
        // One at a time, since two destructors that panic in one unwinding abort the process.
        let mut world = self.world();
        std::mem::take(&mut self.inner.queue.jobs)
            .into_iter()
            .for_each(|job| world.drop_safely(job));
        world.drop_safely(std::mem::take(&mut self.inner.closures));
        let panic = world.panic.take();
        // SAFETY: it came from a `Box`, and nothing uses it again.
        drop(unsafe { Box::from_raw(self.inner.raw()) });
        match panic {
            Some(panic) if !std::thread::panicking() => resume_unwind(panic),
            Some(panic) => drop_payload(panic),
            None => {}
        }
    }
}
