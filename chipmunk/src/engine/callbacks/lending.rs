//! The loan of a game's [`StepHooks`] to a space.
//!
//! Deferred work can move a space anywhere, even to another thread, so nothing is sure to take a
//! loan back from it. Instead each loan has a number, and counts only while that number is the
//! thread's current one. One world alone has it, and no callback reaches a space that is calling
//! back, so the hooks are never entered twice.

use std::cell::Cell;

use crate::engine::handles::StepHooks;
use crate::engine::handles::{Context, Space};
use crate::engine::memory::cell::next_birth;
use crate::engine::memory::{ArbiterPtr, BodyPtr, WorldPtr};
use crate::id::CollisionPhase;
use crate::math::Vect;

thread_local! {
    static CURRENT: Cell<u64> = const { Cell::new(0) };
}

/// Makes the outer loan current again, also in a panic.
struct Term(u64);

impl Drop for Term {
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}

#[derive(Clone, Copy)]
pub struct LentHooks {
    number: u64,
    phases: [bool; 4],
    /// A `&mut H`, for the `H` of these two functions.
    hooks: *mut (),
    collide: unsafe fn(*mut (), WorldPtr, ArbiterPtr, CollisionPhase) -> bool,
    steer: unsafe fn(*mut (), WorldPtr, Vect, f64, f64),
}

/// Why a body's velocity function is the trampoline, for this step only.
#[derive(Clone, Copy, PartialEq)]
pub enum Detour {
    /// It is the first, so the hooks run before it. Neither stepper need know of them.
    Leads,
    /// A hook has updated its velocity.
    Updated,
}

/// Has the space call the hooks for as long as `work` runs.
pub fn lend_hooks<S, H: StepHooks<S> + ?Sized, R>(
    space: &mut Space<S>,
    mut hooks: &mut H,
    work: impl FnOnce(&mut Space<S>) -> R,
) -> R {
    let (number, phases) = (next_birth(), CollisionPhase::ALL.map(|it| hooks.wants_phase(it)));
    let (hooks, _term) = ((&raw mut hooks).cast(), Term(CURRENT.replace(number)));
    space.engine.world().loan =
        Some(LentHooks { number, phases, hooks, collide: collide::<S, H>, steer: steer::<S, H> });
    work(space)
}

/// # Safety
///
/// The hooks are those of the world's current loan, and it is a `Space<S>` that is calling back.
#[inline]
unsafe fn borrow<'a, S, H: ?Sized>(
    hooks: *mut (),
    world: WorldPtr,
) -> (&'a mut H, &'a mut Context<S>) {
    // SAFETY: the caller's, and LOCKED. The world starts its `Inner<S>`.
    unsafe { (&mut **hooks.cast::<&mut H>(), Context::of(world.cast())) }
}

/// # Safety
///
/// As for [`borrow`].
unsafe fn collide<S, H: StepHooks<S> + ?Sized>(
    hooks: *mut (),
    world: WorldPtr,
    mut arbiter: ArbiterPtr,
    phase: CollisionPhase,
) -> bool {
    // SAFETY: the caller's.
    let (hooks, cx) = unsafe { borrow::<S, H>(hooks, world) };
    let swapped = arbiter.swapped;
    let verdict = world.catch(|| {
        let is_wanted =
            |&side: &u8| hooks.wants_shape(arbiter.shapes()[usize::from(side)].view_mut());
        let Some(first) = [0, 1].into_iter().find(is_wanted) else { return true };
        arbiter.swapped = first;
        match phase {
            CollisionPhase::Begin => return hooks.begin(arbiter.view_mut(), cx),
            CollisionPhase::PreSolve => return hooks.pre_solve(arbiter.view_mut(), cx),
            CollisionPhase::PostSolve => hooks.post_solve(arbiter.view_mut(), cx),
            CollisionPhase::Separate => hooks.separate(arbiter.view_mut(), cx),
        }
        true
    });
    arbiter.swapped = swapped;
    verdict.unwrap_or(true)
}

/// # Safety
///
/// As for [`borrow`].
unsafe fn steer<S, H: StepHooks<S> + ?Sized>(
    hooks: *mut (),
    mut world: WorldPtr,
    gravity: Vect,
    damping: f64,
    dt: f64,
) {
    // SAFETY: the caller's.
    let (hooks, cx) = unsafe { borrow::<S, H>(hooks, world) };
    let (mut wanted, moving) = (std::mem::take(&mut world.scratch.steered), world.moving_bodies());
    world.catch(|| {
        let is_for_all = hooks.wanted_bodies().map(|ids| ids.clone_into(&mut wanted)).is_none();
        let call = |mut body: BodyPtr| {
            if !hooks.velocity(body.view_mut(), gravity, damping, dt, cx) {
                body.set_detour(Some(Detour::Updated));
            }
        };
        if is_for_all {
            moving.iter().for_each(call);
        } else {
            let bodies = wanted.iter().filter_map(|id| world.bodies.get(id.0));
            bodies.filter(|&body| moving.place(body).is_some()).for_each(call);
        }
    });
    world.scratch.steered = wanted;
}

impl BodyPtr {
    fn set_detour(self, detour: Option<Detour>) {
        self.extra().detour = detour;
        self.choose_functions();
    }

    /// In its turn of the velocity phase. Returns whether a hook has updated its velocity.
    pub(super) fn take_detour(self, gravity: Vect, damping: f64, dt: f64) -> bool {
        let world = self.world();
        if self.extra().detour == Some(Detour::Leads)
            && let Some(loan) = world.loan.filter(|_| world.panic.is_none())
        {
            // SAFETY: LENT and LOCKED.
            unsafe { (loan.steer)(loan.hooks, world, gravity, damping, dt) };
        }
        let is_updated = self.extra().detour == Some(Detour::Updated);
        self.set_detour(None);
        is_updated
    }
}

impl WorldPtr {
    /// Comes before anything that may call back, and forgets a loan that is not current.
    #[inline]
    pub fn check_loan(mut self) {
        self.loan.take_if(|loan| loan.number != CURRENT.get());
        self.listeners.hooks = self.loan.map_or([false; 4], |loan| loan.phases);
    }

    /// For once the step's list of moving bodies is final.
    #[inline]
    pub fn prepare_velocity_hooks(self) {
        if self.loan.is_some() {
            self.moving_bodies().iter().take(1).for_each(|it| it.set_detour(Some(Detour::Leads)));
        }
    }

    /// The space must be locked, and have lent its state.
    #[inline]
    pub(super) fn call_hook(self, arbiter: ArbiterPtr, phase: CollisionPhase) -> bool {
        let Some(loan) = self.loan.filter(|_| self.panic.is_none()) else { return true };
        // SAFETY: LENT and LOCKED.
        unsafe { (loan.collide)(loan.hooks, self, arbiter, phase) }
    }
}
