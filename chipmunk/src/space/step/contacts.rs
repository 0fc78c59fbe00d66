//! The life of a contact in a step: the parts that we do in C's place, whichever the stepper.

use std::ffi::c_void;

use chipmunk_sys as sys;

use crate::id::CollisionPhase;
use crate::raw::{ArbiterPtr, Ptr, ShapePtr, WorldPtr};
use crate::space::CorePtr;

pub const HOOKS: sys::private::cprsHooks = sys::private::cprsHooks {
    arbiter_of: Some(arbiter_of),
    arbiter_updated: Some(arbiter_updated),
    link_contacts: Some(link_contacts),
    part_contacts: Some(part_contacts),
};

unsafe extern "C" fn arbiter_of(shapes: *const c_void, space: *mut c_void) -> *mut c_void {
    // SAFETY: LIVE; C passes its key, which is a pair of shapes.
    let (world, shapes) = unsafe { (WorldPtr::of(space.cast()), *shapes.cast::<[ShapePtr; 2]>()) };
    CorePtr::of(world).recent.arbiter_of(world, shapes).raw().cast()
}

unsafe extern "C" fn arbiter_updated(arbiter: *mut sys::cpArbiter, space: *mut sys::cpSpace) {
    // SAFETY: LIVE.
    unsafe { CorePtr::of(WorldPtr::of(space)).touched(Ptr::new(arbiter)) }
}

unsafe extern "C" fn link_contacts(space: *mut sys::cpSpace, dt: f64) {
    // SAFETY: LIVE.
    unsafe { WorldPtr::of(space) }.link_contacts(dt);
}

unsafe extern "C" fn part_contacts(space: *mut sys::cpSpace) {
    // SAFETY: LIVE.
    CorePtr::of(unsafe { WorldPtr::of(space) }).part_contacts();
}

impl WorldPtr {
    /// Builds the contact graph from the listed arbiters, and wakes and sleeps groups.
    pub(super) fn link_contacts(mut self, dt: f64) {
        self.colliding = false;
        // With sleeping switched off, C no longer wakes a sleeper that is touched.
        if self.space().sleepTimeThreshold == f64::INFINITY && !self.group_roots().is_empty() {
            for body in self
                .listed_arbiters()
                .iter()
                .flat_map(ArbiterPtr::bodies)
                .filter(|body| body.is_sleeping())
            {
                body.wake();
                self.relink = true;
            }
        }
        if std::mem::take(&mut self.relink) {
            self.unlink_listed();
        }
        // SAFETY: LIVE, GRAPH and STACK; no listed arbiter is in the graph.
        unsafe { sys::private::cprs_process_components(self.space().raw(), dt) };
    }

    /// An arbiter that C links twice makes a cycle, round which it then runs for ever.
    #[cold]
    fn unlink_listed(self) {
        let mut seen = vec![false; self.arbiters.in_use().len()];
        let mut listed = self.listed_arbiters();
        let all = listed.as_slice().to_vec();
        listed.clear();
        for arbiter in all {
            arbiter.leave_graph();
            if !std::mem::replace(&mut seen[arbiter.place()], true) && arbiter.count > 0 {
                listed.push(arbiter);
            }
        }
    }
}

impl CorePtr {
    /// Follows C's update of an arbiter whose shapes touch, and comes before its callbacks.
    #[inline]
    pub(super) fn touched(mut self, arbiter: ArbiterPtr) {
        let mut world = self.world();
        world.colliding = true;
        // The tree offers a pair twice in one step once its stamps have wrapped round.
        world.relink |= arbiter.stamp == world.space().stamp;
        world.route(arbiter);
        self.events.touched(arbiter);
    }

    /// Reports the pairs that have parted, and forgets those that did so long ago.
    /// C does both in the order of their addresses.
    pub(super) fn part_contacts(mut self) {
        let world = self.world();
        let (now, persistence) = (world.space().stamp, world.space().collisionPersistence);
        let is_parting = |arbiter: ArbiterPtr| arbiter.state != sys::CP_ARBITER_STATE_CACHED;
        let has_expired = |arbiter: ArbiterPtr| now.wrapping_sub(arbiter.stamp) >= persistence;

        let mut apart = std::mem::take(&mut self.apart);
        // Dormant arbiters, which C does not see here, are among those at rest.
        apart.extend(world.arbiters.in_use().iter().copied().filter(|&arbiter| {
            arbiter.stamp != now
                && (is_parting(arbiter) || has_expired(arbiter))
                && !arbiter.bodies().iter().all(|body| body.is_at_rest())
        }));
        if self.listeners.hear_any(CollisionPhase::Separate)
            || apart.iter().any(|arbiter| arbiter.extra().reported)
        {
            apart.sort_unstable_by_key(|arbiter| arbiter.rank());
        }
        for mut arbiter in apart.drain(..) {
            if is_parting(arbiter) {
                arbiter.state = sys::CP_ARBITER_STATE_CACHED;
                self.separate(arbiter);
            }
            if has_expired(arbiter) {
                world.free_arbiter(arbiter);
            }
        }
        self.apart = apart;
    }

    /// Tells of a pair that has parted. The space must be locked.
    pub(in crate::space) fn separate(mut self, arbiter: ArbiterPtr) {
        self.events.parted(arbiter);
        self.call_handler(arbiter, CollisionPhase::Separate);
    }

    /// Runs the pair's closures for a phase, and returns whether they let it collide.
    #[inline]
    pub(super) fn call_handler(self, arbiter: ArbiterPtr, phase: CollisionPhase) -> bool {
        if !self.listeners.hear(arbiter, phase) {
            return true;
        }
        let handler = self.world().space().defaultHandler;
        let (arbiter, space, data) = (arbiter.raw(), self.world().space().raw(), handler.userData);
        // SAFETY: LIVE, LOCKED and NO UNWIND; it is our trampoline.
        let decide = |function: sys::cpCollisionBeginFunc| unsafe {
            function.is_none_or(|function| function(arbiter, space, data) != 0)
        };
        // SAFETY: as above.
        let observe = |function: sys::cpCollisionSeparateFunc| unsafe {
            function.inspect(|function| function(arbiter, space, data));
            true
        };
        match phase {
            CollisionPhase::Begin => decide(handler.beginFunc),
            CollisionPhase::PreSolve => decide(handler.preSolveFunc),
            CollisionPhase::PostSolve => observe(handler.postSolveFunc),
            CollisionPhase::Separate => observe(handler.separateFunc),
        }
    }
}
