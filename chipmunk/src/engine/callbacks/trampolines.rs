//! The `extern "C"` functions through which C reaches closures.

use std::ffi::c_void;

use chipmunk_sys as sys;

use super::closures::Closure;
use crate::check::{OrPanic, Rule};
use crate::engine::handles::Context;
use crate::engine::joints::{default_spring_force, default_spring_torque};
use crate::engine::memory::{ArbiterPtr, BodyPtr, ConstraintPtr, WorldPtr};
use crate::error::Subject;
use crate::id::{CallbackId, CollisionPhase};
use crate::math::Vect;

/// The entry points through which C reaches the closures of a `Space<S>`, whatever `S` is.
#[derive(Clone, Copy)]
pub struct Trampolines {
    pub velocity: sys::cpBodyVelocityFunc,
    pub position: sys::cpBodyPositionFunc,
    pub solve: [sys::cpConstraintPreSolveFunc; 2],
    pub spring: [sys::cpDampedSpringForceFunc; 2],
    /// C knows one handler. Which closures a pair has is decided on this side.
    pub handler: sys::cpCollisionHandler,
    pub collide: unsafe fn(WorldPtr, ArbiterPtr, CollisionPhase) -> bool,
}

impl Trampolines {
    pub fn new<S>() -> Self {
        Self {
            velocity: Some(velocity::<S>),
            position: Some(position::<S>),
            solve: [Some(solve::<S, true>), Some(solve::<S, false>)],
            spring: [Some(spring::<S, false>), Some(spring::<S, true>)],
            handler: sys::cpCollisionHandler {
                typeA: u64::MAX,
                typeB: u64::MAX,
                beginFunc: Some(decide::<true>),
                preSolveFunc: Some(decide::<false>),
                postSolveFunc: Some(post_solve),
                // The step that would call it parts its contacts through a hook.
                separateFunc: None,
                userData: std::ptr::null_mut(),
            },
            collide: collide::<S>,
        }
    }
}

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
        let (inner, world) = (self.space.inner(), self.space.world());
        let closure = std::ptr::from_ref(inner.closures.get(id).filter(|_| world.panic.is_none())?);
        // SAFETY: LOCKED keeps the closure alive, in an allocation that nothing writes to.
        Some(world.catch(|| call(unsafe { &*closure }, self)).unwrap_or(after_panic))
    }
}

unsafe extern "C" fn velocity<S>(
    body: *mut sys::cpBody,
    gravity: sys::cpVect,
    damping: f64,
    dt: f64,
) {
    // SAFETY: LIVE.
    let (mut body, gravity) = (unsafe { BodyPtr::new(body) }, Vect::from_c(gravity));
    if body.extra().detour.is_some() && body.take_detour(gravity, damping, dt) {
        return body.apply_limits();
    }
    // SAFETY: only a `Space<S>` installs this.
    let cx = unsafe { context::<S>(body.world()) };
    let ran = cx.run(CallbackId::Velocity(body.id()), (), |closure, cx| {
        if let Closure::Velocity(function) = closure {
            function(body.view_mut(), gravity, damping, dt, cx);
        }
    });
    if ran.is_none() {
        body.update_velocity(gravity, damping, dt);
    }
    body.apply_limits();
}

unsafe extern "C" fn position<S>(body: *mut sys::cpBody, dt: f64) {
    // SAFETY: LIVE; only a `Space<S>` installs this.
    let (mut body, cx) = unsafe { (BodyPtr::new(body), context::<S>(BodyPtr::new(body).world())) };
    let start = body.location();
    let ran = cx.run(CallbackId::Position(body.id()), (), |closure, cx| {
        if let Closure::Position(function) = closure {
            function(body.view_mut(), dt, cx);
        }
    });
    if ran.is_none() {
        // SAFETY: LIVE.
        unsafe { sys::cpBodyUpdatePosition(body.raw(), dt) };
    }
    body.note_move(start);
}

unsafe extern "C" fn solve<S, const BEFORE: bool>(
    constraint: *mut sys::cpConstraint,
    space: *mut sys::cpSpace,
) {
    // SAFETY: LIVE; only a `Space<S>` installs this.
    let (mut constraint, cx) =
        unsafe { (ConstraintPtr::new(constraint), context::<S>(WorldPtr::of(space))) };
    let id = if BEFORE {
        CallbackId::PreSolve(constraint.id())
    } else {
        CallbackId::PostSolve(constraint.id())
    };
    cx.run(id, (), |closure, cx| {
        if let Closure::Solve(function) = closure {
            function(constraint.view_mut(), cx);
        }
    });
}

unsafe extern "C" fn spring<S, const ROTARY: bool>(
    spring: *mut sys::cpConstraint,
    input: f64,
) -> f64 {
    // SAFETY: LIVE; only a `Space<S>` installs this.
    let (mut spring, cx) =
        unsafe { (ConstraintPtr::new(spring), context::<S>(ConstraintPtr::new(spring).world())) };
    let id = if ROTARY {
        CallbackId::SpringTorque(spring.id())
    } else {
        CallbackId::SpringForce(spring.id())
    };
    let result = cx.run(id, None, |closure, cx| {
        let (field, result) = match closure {
            Closure::Force(function) => {
                ("the result of its force function", function(spring.view_mut(), input, cx))
            }
            Closure::Torque(function) => {
                ("the result of its torque function", function(spring.view_mut(), input, cx))
            }
            _ => return None,
        };
        // Where a body has overflowed already, the step reports that instead.
        input
            .is_finite()
            .then(|| Subject::from(spring.id()).number(field, result, Rule::Finite).or_panic())
    });
    let default = || if ROTARY { default_spring_torque() } else { default_spring_force() };
    // SAFETY: LIVE; it is C's own function for a spring of this kind.
    result
        .flatten()
        .or_else(|| default().map(|default| unsafe { default(spring.raw(), input) }))
        .unwrap_or(0.0)
}

/// # Safety
///
/// As for [`context`].
unsafe fn collide<S>(world: WorldPtr, arbiter: ArbiterPtr, phase: CollisionPhase) -> bool {
    // SAFETY: the caller's.
    unsafe { context::<S>(world) }.handle(arbiter, phase)
}

unsafe extern "C" fn decide<const IS_FIRST: bool>(
    arbiter: *mut sys::cpArbiter,
    space: *mut sys::cpSpace,
    _: *mut c_void,
) -> sys::cpBool {
    let phase = if IS_FIRST { CollisionPhase::Begin } else { CollisionPhase::PreSolve };
    // SAFETY: LIVE.
    unsafe { WorldPtr::of(space).call_handler(ArbiterPtr::new(arbiter), phase) }.into()
}

unsafe extern "C" fn post_solve(
    arbiter: *mut sys::cpArbiter,
    space: *mut sys::cpSpace,
    _: *mut c_void,
) {
    // SAFETY: LIVE.
    unsafe {
        WorldPtr::of(space).call_handler(ArbiterPtr::new(arbiter), CollisionPhase::PostSolve)
    };
}
