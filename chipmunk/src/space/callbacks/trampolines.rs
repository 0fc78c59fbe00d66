//! The `extern "C"` functions through which C reaches closures.

use std::ffi::c_void;

use chipmunk_sys as sys;

use super::Context;
use super::closures::Closure;
use crate::body::Body;
use crate::check::{OrPanic, Rule};
use crate::constraint::{Constraint, DampedRotarySpring, DampedSpring};
use crate::id::{CallbackId, CollisionPhase};
use crate::math::Vect;
use crate::raw::joint::{default_spring_force, default_spring_torque};
use crate::raw::world::Trampolines;
use crate::raw::{ArbiterPtr, BodyPtr, ConstraintPtr, WorldPtr};
use crate::space::{CorePtr, guard};

/// # Safety
///
/// The world is that of a `Space<S>`, which is calling back.
#[inline]
unsafe fn context<'a, S>(world: WorldPtr) -> &'a mut Context<S> {
    // SAFETY: the world starts its `Inner<S>`, and LOCKED. C makes one call at a time.
    unsafe { Context::of(world.cast()) }
}

impl<S> Context<S> {
    /// Hands the closure to `call`, and catches a panic. `None` if it was not run: there is none,
    /// or an earlier one has panicked. If this one panics, the result is `after_panic`.
    #[inline]
    pub(super) fn run<R>(
        &mut self,
        id: CallbackId,
        after_panic: R,
        call: impl FnOnce(&Closure<S>, &mut Self) -> R,
    ) -> Option<R> {
        let inner = self.space.inner();
        // The closure lies in the table's heap, which LOCKED keeps still.
        let closure = inner.closures.set.get(&id).filter(|_| inner.core.panic.is_none())?;
        Some(inner.core().catch(|| call(closure, self)).unwrap_or(after_panic))
    }
}

pub fn body_trampolines<S>() -> Trampolines {
    Trampolines { velocity: Some(velocity::<S>), position: Some(position::<S>) }
}

unsafe extern "C" fn velocity<S>(
    body: *mut sys::cpBody,
    gravity: sys::cpVect,
    damping: f64,
    dt: f64,
) {
    // SAFETY: LIVE; only a `Space<S>` installs this.
    let (body, cx) = unsafe { (BodyPtr::new(body), context::<S>(BodyPtr::new(body).world())) };
    let ran = cx.run(CallbackId::Velocity(body.id()), (), |closure, cx| {
        if let Closure::Velocity(function) = closure {
            function(Body::at_mut(body), Vect::from_c(gravity), damping, dt, cx);
        }
    });
    if ran.is_none() {
        // SAFETY: LIVE.
        unsafe { sys::cpBodyUpdateVelocity(body.raw(), gravity, damping, dt) };
    }
    Body::at_mut(body).apply_limits();
}

unsafe extern "C" fn position<S>(body: *mut sys::cpBody, dt: f64) {
    // SAFETY: LIVE; only a `Space<S>` installs this.
    let (body, cx) = unsafe { (BodyPtr::new(body), context::<S>(BodyPtr::new(body).world())) };
    let start = guard::Place::of(body);
    let ran = cx.run(CallbackId::Position(body.id()), (), |closure, cx| {
        if let Closure::Position(function) = closure {
            function(Body::at_mut(body), dt, cx);
        }
    });
    if ran.is_none() {
        // SAFETY: LIVE.
        unsafe { sys::cpBodyUpdatePosition(body.raw(), dt) };
    }
    if body.extra().tunneling_guard {
        guard::restrain(body, start);
    }
}

pub(super) unsafe extern "C" fn solve<S, const BEFORE: bool>(
    constraint: *mut sys::cpConstraint,
    space: *mut sys::cpSpace,
) {
    // SAFETY: LIVE; only a `Space<S>` installs this.
    let (constraint, cx) =
        unsafe { (ConstraintPtr::new(constraint), context::<S>(WorldPtr::of(space))) };
    let id = if BEFORE {
        CallbackId::PreSolve(constraint.id())
    } else {
        CallbackId::PostSolve(constraint.id())
    };
    cx.run(id, (), |closure, cx| {
        if let Closure::Solve(function) = closure {
            function(Constraint::at_mut(constraint), cx);
        }
    });
}

pub(super) unsafe extern "C" fn spring<S, const ROTARY: bool>(
    spring: *mut sys::cpConstraint,
    input: f64,
) -> f64 {
    // SAFETY: LIVE; only a `Space<S>` installs this.
    let (spring, cx) =
        unsafe { (ConstraintPtr::new(spring), context::<S>(ConstraintPtr::new(spring).world())) };
    let id = if ROTARY {
        CallbackId::SpringTorque(spring.id())
    } else {
        CallbackId::SpringForce(spring.id())
    };
    let result = cx.run(id, None, |closure, cx| {
        let (field, result) = match closure {
            Closure::Force(function) => (
                "the result of its force function",
                function(DampedSpring::at_mut(spring), input, cx),
            ),
            Closure::Torque(function) => (
                "the result of its torque function",
                function(DampedRotarySpring::at_mut(spring), input, cx),
            ),
            _ => return None,
        };
        // Where a body has overflowed already, the step reports that instead.
        input.is_finite().then(|| {
            Constraint::at(spring).subject().number(field, result, Rule::Finite).or_panic()
        })
    });
    let default = || if ROTARY { default_spring_torque() } else { default_spring_force() };
    // SAFETY: LIVE; it is C's own function for a spring of this kind.
    result
        .flatten()
        .or_else(|| default().map(|default| unsafe { default(spring.raw(), input) }))
        .unwrap_or(0.0)
}

/// C knows one handler. Which closures a pair has is decided on this side.
pub fn connect_handler<S>(world: WorldPtr) {
    let mut space = world.space();
    space.defaultHandler.beginFunc = Some(begin::<S>);
    space.defaultHandler.preSolveFunc = Some(pre_solve::<S>);
    space.defaultHandler.postSolveFunc = Some(post_solve::<S>);
    space.defaultHandler.separateFunc = Some(separate::<S>);
}

/// # Safety
///
/// The arguments are those that C passes to the handler of a `Space<S>`.
#[inline]
unsafe fn collide<S>(
    arbiter: *mut sys::cpArbiter,
    space: *mut sys::cpSpace,
    phase: CollisionPhase,
) -> bool {
    // SAFETY: LIVE.
    let (arbiter, world) = unsafe { (ArbiterPtr::new(arbiter), WorldPtr::of(space)) };
    // SAFETY: the caller's.
    !CorePtr::of(world).listeners.hear(arbiter, phase)
        || unsafe { context::<S>(world) }.handle(arbiter, phase)
}

unsafe extern "C" fn begin<S>(
    arbiter: *mut sys::cpArbiter,
    space: *mut sys::cpSpace,
    _: *mut c_void,
) -> sys::cpBool {
    // SAFETY: only a `Space<S>` installs this.
    unsafe { collide::<S>(arbiter, space, CollisionPhase::Begin) }.into()
}

unsafe extern "C" fn pre_solve<S>(
    arbiter: *mut sys::cpArbiter,
    space: *mut sys::cpSpace,
    _: *mut c_void,
) -> sys::cpBool {
    // SAFETY: only a `Space<S>` installs this.
    unsafe { collide::<S>(arbiter, space, CollisionPhase::PreSolve) }.into()
}

unsafe extern "C" fn post_solve<S>(
    arbiter: *mut sys::cpArbiter,
    space: *mut sys::cpSpace,
    _: *mut c_void,
) {
    // SAFETY: only a `Space<S>` installs this.
    unsafe { collide::<S>(arbiter, space, CollisionPhase::PostSolve) };
}

unsafe extern "C" fn separate<S>(
    arbiter: *mut sys::cpArbiter,
    space: *mut sys::cpSpace,
    _: *mut c_void,
) {
    // SAFETY: only a `Space<S>` installs this.
    unsafe { collide::<S>(arbiter, space, CollisionPhase::Separate) };
}
