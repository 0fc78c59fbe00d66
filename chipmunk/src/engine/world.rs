//! Everything in a space that does not depend on the user's state.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU32, Ordering};

use chipmunk_sys as sys;
use rustc_hash::FxHashMap;
use sys::private as c;

use super::callbacks::{LentHooks, Listeners, Trampolines};
use super::contacts::arbiters::ArbiterPool;
use super::contacts::ring::Ring;
use super::memory::arena::Arena;
use super::memory::cell::BodyExtra;
use super::memory::marks::Marks;
use super::memory::{ArbiterPtr, BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use super::reports::Reports;
use super::snapshot::Base;
use super::step;
use crate::data::{SpaceDef, Stepper};
use crate::error::Error;
use crate::id::{BodyId, CollisionPhase, ConstraintId, MAX_MARK, ObjectId, ShapeId};
use crate::math::Vect;

#[repr(C)]
pub(in crate::engine) struct World {
    /// What our C shares with us. First, since C finds it at the address in the space's user data.
    pub shared: c::cprsWorld,
    space: Ptr<sys::cpSpace>,
    pub trampolines: Trampolines,

    pub bodies: Arena<sys::cpBody>,
    pub shapes: Arena<sys::cpShape>,
    pub constraints: Arena<sys::cpConstraint>,
    pub arbiters: ArbiterPool,
    pub ring: Ring,
    /// The last of the ring's order.
    pub newest_buffer: u32,
    /// Detached shapes and constraints, under the slot of each body that they hang on. Those
    /// that return with that body have the place in which they left; the others have zero.
    pub detached: BTreeMap<(u32, ObjectId), u32>,
    /// Pair handlers under their types in ascending order, with the type that comes first in
    /// callbacks. A wildcard handler pairs its type with `u64::MAX`.
    pub handlers: FxHashMap<[u64; 2], u64>,
    pub listeners: Listeners,
    /// Good only once it has been [checked](WorldPtr::check_loan).
    pub loan: Option<LentHooks>,
    /// Objects that the next step must validate before it starts.
    pub unvalidated: BTreeSet<ObjectId>,
    pub reports: Reports,
    pub stepper: Stepper,
    /// Until some constraint could break, no step looks for those that have.
    pub has_had_breakables: bool,
    /// How often C's count of steps has wrapped round.
    pub laps: u32,

    /// By [table](super::memory::cell::Object::TABLE). Without them, everything counts as marked.
    pub marks: Option<Box<[Marks; 4]>>,
    pub base: Base,
    /// No step has been taken since the marks were started.
    pub has_only_hot_marks: bool,
    /// It changes whenever bodies may have new partners, or have rested for longer.
    pub graph_version: u64,
    /// The last [order](super::memory::cell::ArbiterExtra::link_order) given to an arbiter.
    pub links_made: u64,
    /// For each spatial hash, the cells filled since it was last swept.
    pub unswept_cells: [usize; 2],

    /// The step is looking for collisions, so a spatial hash is half rebuilt.
    pub colliding: bool,
    /// Some listed arbiter may be in the contact graph already, or be listed twice.
    pub relink: bool,
    /// The call of a pair or default handler that is under way, for calling its wildcards.
    pub handling: Option<(ArbiterPtr, CollisionPhase)>,
    /// The first panic of a callback, until it can be resumed outside C.
    pub panic: Option<Box<dyn Any + Send>>,
    pub scratch: step::Scratch,
}

fn next_mark() -> u32 {
    static SPACES: AtomicU32 = AtomicU32::new(0);
    SPACES.fetch_add(1, Ordering::Relaxed) % MAX_MARK + 1
}

impl World {
    /// It must be given its final address, and then be [started](WorldPtr::start).
    pub fn new(trampolines: Trampolines, mark: Option<u32>) -> Self {
        let mark = mark.unwrap_or_else(next_mark);
        // SAFETY: zeroes are valid for a C struct, and the rest is LIVE until `drop`.
        let (shared, space) = unsafe {
            let (pending, reached) = (sys::cpArrayNew(0), sys::cpArrayNew(0));
            let mut shared =
                c::cprsWorld { hooks: step::HOOKS, pending, reached, ..std::mem::zeroed() };
            c::cprs_trees_init(&raw mut shared.trees);
            (shared, Ptr::new(sys::cpSpaceNew()))
        };
        Self {
            shared,
            space,
            trampolines,
            bodies: Arena::new(mark),
            shapes: Arena::new(mark),
            constraints: Arena::new(mark),
            arbiters: ArbiterPool::default(),
            ring: Ring::default(),
            newest_buffer: 0,
            detached: BTreeMap::new(),
            handlers: FxHashMap::default(),
            listeners: Listeners::default(),
            loan: None,
            unvalidated: BTreeSet::new(),
            reports: Reports::default(),
            stepper: Stepper::default(),
            has_had_breakables: false,
            laps: 0,
            marks: None,
            base: Base::default(),
            has_only_hot_marks: false,
            graph_version: 1,
            links_made: 0,
            unswept_cells: [0; 2],
            colliding: false,
            relink: false,
            handling: None,
            panic: None,
            scratch: step::Scratch::default(),
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: nothing is used again. With its arrays of bodies emptied, C frees the space
        // without waking anything, so this takes linear time.
        unsafe {
            for array in
                [self.space.dynamicBodies, self.space.staticBodies, self.space.sleepingComponents]
            {
                (*array).num = 0;
            }
            sys::cpSpaceFree(self.space.raw());
            sys::cpArrayFree(self.shared.pending);
            sys::cpArrayFree(self.shared.reached);
            c::cprs_trees_free(&raw mut self.shared.trees);
            self.constraints.iter().for_each(|constraint| constraint.free());
            self.shapes.iter().for_each(|shape| shape.destroy());
            self.bodies.iter().for_each(|body| body.free());
        }
    }
}

impl WorldPtr {
    /// Ties C's space to this address, and gives it a static body with a header like any other.
    pub fn start(mut self) {
        self.space().userData = self.raw().cast();
        self.space().defaultHandler = self.trampolines.handler;
        let ground = BodyPtr::allocate(size_of::<sys::cpBody>(), Some(self), BodyExtra::default());
        self.bodies.insert(ground);
        // SAFETY: LIVE; C's own static body has no shapes yet, as C asserts.
        unsafe {
            sys::cpBodyInit(ground.raw(), 0.0, 0.0);
            sys::cpBodySetType(ground.raw(), sys::CP_BODY_TYPE_STATIC);
            sys::cpSpaceSetStaticBody(self.space().raw(), ground.raw());
        }
    }

    /// # Safety
    ///
    /// `space` belongs to a started world.
    #[inline]
    pub unsafe fn of(space: *mut sys::cpSpace) -> Self {
        // SAFETY: `start` stored this address.
        unsafe { Self::new((*space).userData.cast()) }
    }

    #[inline]
    pub fn space(self) -> Ptr<sys::cpSpace> {
        self.space
    }

    pub fn static_body(self) -> BodyPtr {
        // SAFETY: LIVE; it is never removed.
        unsafe { Ptr::new(self.space().staticBody) }
    }

    pub fn body(self, id: BodyId) -> Result<BodyPtr, Error> {
        self.bodies.get(id.0).ok_or(Error::NotFound(id.into()))
    }

    pub fn shape(self, id: ShapeId) -> Result<ShapePtr, Error> {
        self.shapes.get(id.0).ok_or(Error::NotFound(id.into()))
    }

    pub fn constraint(self, id: ConstraintId) -> Result<ConstraintPtr, Error> {
        self.constraints.get(id.0).ok_or(Error::NotFound(id.into()))
    }

    #[inline]
    pub fn is_locked(self) -> bool {
        self.space().locked > 0
    }

    /// Runs `work`, which must not unwind, with the space locked. Bodies that it woke rejoin the
    /// simulation at the end.
    pub fn locked<R>(self, work: impl FnOnce() -> R) -> R {
        self.space().locked += 1;
        let result = work();
        self.space().locked -= 1;
        if !self.is_locked() {
            self.roused_bodies().iter().for_each(|body| self.rejoin(body));
            self.roused_bodies().clear();
        }
        result
    }

    /// For after a change of everything. The next snapshot is made from scratch.
    pub fn forget_marks(mut self) {
        (self.marks, self.base) = (None, Base::default());
        self.ring.buffers.iter_mut().for_each(|buffer| buffer.is_unchanged = false);
        self.trees().keeps_marks = false;
    }

    pub fn settings(self) -> SpaceDef {
        let space = self.space();
        SpaceDef {
            gravity: Vect::from_c(space.gravity),
            iterations: space.iterations as u32,
            damping: space.damping,
            idle_speed_threshold: space.idleSpeedThreshold,
            sleep_time_threshold: space.sleepTimeThreshold,
            collision_slop: space.collisionSlop,
            collision_bias: space.collisionBias,
            collision_persistence: space.collisionPersistence,
            broad_phase: self.broad_phase(),
            stepper: self.stepper,
            corrections: self.has_corrections(),
        }
    }

    /// Stores settings that have been checked, all but the broad phase. It wakes nothing.
    pub fn store_settings(mut self, def: &SpaceDef) {
        let mut space = self.space();
        space.gravity = def.gravity.to_c();
        space.iterations = def.iterations as i32;
        space.damping = def.damping;
        space.idleSpeedThreshold = def.idle_speed_threshold;
        space.sleepTimeThreshold = def.sleep_time_threshold;
        space.collisionSlop = def.collision_slop;
        space.collisionBias = def.collision_bias;
        space.collisionPersistence = def.collision_persistence;
        self.stepper = def.stepper;
        (self.shared.corrections, self.shared.trees.stay_balanced) =
            (def.corrections, def.corrections);
    }
}
