//! Everything in a space that does not depend on the user's state.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU32, Ordering};

use chipmunk_sys as sys;
use rustc_hash::FxHashMap;

use super::arbiters::ArbiterPool;
use super::arena::Arena;
use super::cell::BodyExtra;
use super::{BodyPtr, Ptr, WorldPtr};
use crate::id::{BodyId, MAX_MARK, ObjectId};

/// The entry points through which C reaches the closures of a `Space<S>`.
#[derive(Clone, Copy)]
pub struct Trampolines {
    pub velocity: sys::cpBodyVelocityFunc,
    pub position: sys::cpBodyPositionFunc,
}

#[repr(C)]
pub struct World {
    /// First, since C finds them at the address in the space's user data.
    pub hooks: sys::private::cprsHooks,
    pub trampolines: Trampolines,
    space: Ptr<sys::cpSpace>,
    pub bodies: Arena<sys::cpBody>,
    pub shapes: Arena<sys::cpShape>,
    pub constraints: Arena<sys::cpConstraint>,
    pub arbiters: ArbiterPool,
    /// Detached shapes and constraints, under the slot of each body that they hang on. Those
    /// that return with that body have the place in which they left; the others have zero.
    pub detached: BTreeMap<(u32, ObjectId), u32>,
    /// Pair handlers under their types in ascending order, with the type that comes first in
    /// callbacks. A wildcard handler pairs its type with `u64::MAX`.
    pub handlers: FxHashMap<[u64; 2], u64>,
    /// Objects that the next step must examine before it starts.
    pub suspects: BTreeSet<ObjectId>,
    /// The bodies that the last step integrated.
    pub moved: Vec<BodyId>,
    pub uses_hash: bool,
    /// The step is looking for collisions, so a spatial hash is half rebuilt.
    pub colliding: bool,
    /// Some listed arbiter may be in the contact graph already, or be listed twice.
    pub relink: bool,
}

fn next_mark() -> u32 {
    static SPACES: AtomicU32 = AtomicU32::new(0);
    SPACES.fetch_add(1, Ordering::Relaxed) % MAX_MARK + 1
}

impl World {
    /// It must be given its final address, and then be [started](WorldPtr::start).
    pub fn new(
        hooks: sys::private::cprsHooks,
        trampolines: Trampolines,
        mark: Option<u32>,
    ) -> Self {
        let mark = mark.unwrap_or_else(next_mark);
        Self {
            hooks,
            trampolines,
            // SAFETY: LIVE until `drop`.
            space: unsafe { Ptr::new(sys::cpSpaceNew()) },
            bodies: Arena::new(mark),
            shapes: Arena::new(mark),
            constraints: Arena::new(mark),
            arbiters: ArbiterPool::default(),
            detached: BTreeMap::new(),
            handlers: FxHashMap::default(),
            suspects: BTreeSet::new(),
            moved: Vec::new(),
            uses_hash: false,
            colliding: false,
            relink: false,
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        self.arbiters.clear();
        // SAFETY: nothing is used again. With its arrays of bodies emptied, C frees the space
        // without waking anything, so this takes linear time.
        unsafe {
            for array in
                [self.space.dynamicBodies, self.space.staticBodies, self.space.sleepingComponents]
            {
                (*array).num = 0;
            }
            sys::cpSpaceFree(self.space.raw());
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
        self.guard_trees();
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

    #[inline]
    pub fn is_locked(self) -> bool {
        self.space().locked > 0
    }

    /// Runs `work`, which must not unwind, with the space locked. Bodies that it woke rejoin the
    /// simulation at the end.
    pub fn locked<R>(self, work: impl FnOnce() -> R) -> R {
        self.space().locked += 1;
        let result = work();
        // SAFETY: LIVE and STACK. C's own queue of post-step work is always empty.
        let unlock = || unsafe { sys::cpSpaceUnlock(self.space().raw(), 0) };
        if self.roused_bodies().is_empty() {
            unlock()
        } else {
            self.with_stack(unlock)
        }
        result
    }

    /// Runs `work` with room for C to recurse once for every shape and body: a tree can be a
    /// list, and a sleeping group a chain.
    #[inline]
    pub fn with_stack<R>(self, work: impl FnOnce() -> R) -> R {
        Self::with_stack_for(self.shapes.len.max(self.bodies.len), work)
    }

    /// As [`Self::with_stack`], where C is known to recurse at most `levels` deep.
    #[inline]
    pub fn with_stack_for<R>(levels: usize, work: impl FnOnce() -> R) -> R {
        const BYTES_PER_LEVEL: usize = 256;
        const SLACK: usize = 64 << 10;
        const FOR_CALLBACKS: usize = 8 << 20;

        let needed = levels.saturating_mul(BYTES_PER_LEVEL);
        if needed <= SLACK {
            return work();
        }
        let wanted = needed.saturating_add(SLACK);
        stacker::maybe_grow(wanted, wanted.saturating_add(FOR_CALLBACKS), work)
    }

    /// Has the next step examine the object before it starts.
    pub fn suspect(mut self, id: impl Into<ObjectId>) {
        self.suspects.insert(id.into());
    }
}
