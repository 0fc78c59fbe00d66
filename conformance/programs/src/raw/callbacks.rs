//! C's callbacks: each checks that the journal has it next, and makes the calls that follow there.

use std::ffi::c_void;

use chipmunk::{CallbackId, CollisionPhase, ConstraintId, HandlerId};
use chipmunk_sys as sys;

use super::ToC;
use super::mirror::Mirror;
use crate::call::Call;
use crate::observe::Sight;
use crate::state::{Entry, canonical};

unsafe fn mirror<'a>(space: *mut sys::cpSpace) -> &'a Mirror {
    // SAFETY: MIRROR; `replay` has stored its address.
    unsafe { &*sys::cpSpaceGetUserData(space).cast() }
}

impl Mirror {
    fn visit(&self, place: CallbackId, arguments: Sight, mut own: impl FnMut(&Call)) -> f64 {
        self.expect(&Entry::Enter(Some(place), arguments));
        self.follow(&mut own)
    }

    pub unsafe fn install(&self, place: CallbackId) {
        // SAFETY: MIRROR.
        unsafe {
            match place {
                CallbackId::Velocity(id) => {
                    sys::cpBodySetVelocityUpdateFunc(self.c(id), Some(velocity));
                }
                CallbackId::Position(id) => {
                    sys::cpBodySetPositionUpdateFunc(self.c(id), Some(position));
                }
                CallbackId::PreSolve(id) => {
                    sys::cpConstraintSetPreSolveFunc(self.c(id), Some(before_solving));
                }
                CallbackId::PostSolve(id) => {
                    sys::cpConstraintSetPostSolveFunc(self.c(id), Some(after_solving));
                }
                CallbackId::SpringForce(id) => {
                    sys::cpDampedSpringSetSpringForceFunc(self.c(id), Some(force));
                }
                CallbackId::SpringTorque(id) => {
                    sys::cpDampedRotarySpringSetSpringTorqueFunc(self.c(id), Some(torque));
                }
                CallbackId::Collision(handler, phase) => {
                    let handler = match handler {
                        HandlerId::Pair(a, b) => sys::cpSpaceAddCollisionHandler(self.space, a, b),
                        HandlerId::Wildcard(own) => sys::cpSpaceAddWildcardHandler(self.space, own),
                        HandlerId::Default => sys::cpSpaceAddDefaultCollisionHandler(self.space),
                    };
                    (*handler).userData = handler.cast();
                    match phase {
                        CollisionPhase::Begin => (*handler).beginFunc = Some(begin),
                        CollisionPhase::PreSolve => (*handler).preSolveFunc = Some(pre_solve),
                        CollisionPhase::PostSolve => (*handler).postSolveFunc = Some(post_solve),
                        CollisionPhase::Separate => (*handler).separateFunc = Some(separate),
                    }
                }
                _ => unreachable!("no C function is written for {place}"),
            }
        }
    }
}

unsafe extern "C" fn velocity(body: *mut sys::cpBody, gravity: sys::cpVect, damping: f64, dt: f64) {
    // SAFETY: MIRROR.
    unsafe {
        let (mirror, mut arguments) = (mirror((*body).space), Sight::default());
        mirror.see_body(body, &mut arguments).numbers(&[damping, dt]);
        mirror.visit(CallbackId::Velocity(mirror.id(body).into()), arguments, |_| {
            sys::cpBodyUpdateVelocity(body, gravity, damping, dt);
        });
    }
}

unsafe extern "C" fn position(body: *mut sys::cpBody, dt: f64) {
    // SAFETY: MIRROR.
    unsafe {
        let (mirror, mut arguments) = (mirror((*body).space), Sight::default());
        mirror.see_body(body, &mut arguments).numbers(&[dt]);
        let place = CallbackId::Position(mirror.id(body).into());
        mirror.visit(place, arguments, |_| sys::cpBodyUpdatePosition(body, dt));
    }
}

macro_rules! constraint_functions {
    ($($name:ident($argument:ident: $type:ty) $(-> $result:ty)? = $place:ident($input:expr) => $finish:expr;)*) => {$(
        unsafe extern "C" fn $name(joint: *mut sys::cpConstraint, $argument: $type) $(-> $result)? {
            // SAFETY: MIRROR.
            $finish(unsafe { solve(joint, CallbackId::$place, $input) })
        }
    )*};
}

constraint_functions! {
    before_solving(_space: *mut sys::cpSpace) = PreSolve(0.0) => |_| ();
    after_solving(_space: *mut sys::cpSpace) = PostSolve(0.0) => |_| ();
    force(length: f64) -> f64 = SpringForce(length) => std::convert::identity;
    torque(angle: f64) -> f64 = SpringTorque(angle) => std::convert::identity;
}

unsafe fn solve(
    joint: *mut sys::cpConstraint,
    place: fn(ConstraintId) -> CallbackId,
    input: f64,
) -> f64 {
    // SAFETY: MIRROR.
    let (mirror, impulse) = unsafe { (mirror((*joint).space), sys::cpConstraintGetImpulse(joint)) };
    let mut arguments = Sight::default();
    arguments.numbers(&[impulse, input]);
    mirror.visit(place(mirror.id(joint).into()), arguments, |_| {})
}

macro_rules! handler_functions {
    ($($name:ident $(-> $result:ty)? = $phase:ident => $finish:expr;)*) => {$(
        unsafe extern "C" fn $name(
            arbiter: *mut sys::cpArbiter,
            space: *mut sys::cpSpace,
            handler: *mut c_void,
        ) $(-> $result)? {
            // SAFETY: MIRROR.
            $finish(unsafe { collide(arbiter, space, handler.cast(), CollisionPhase::$phase) })
        }
    )*};
}

handler_functions! {
    begin -> sys::cpBool = Begin => bool::to_c;
    pre_solve -> sys::cpBool = PreSolve => bool::to_c;
    post_solve = PostSolve => |_| ();
    separate = Separate => |_| ();
}

unsafe fn collide(
    arbiter: *mut sys::cpArbiter,
    space: *mut sys::cpSpace,
    handler: *const sys::cpCollisionHandler,
    phase: CollisionPhase,
) -> bool {
    // SAFETY: MIRROR.
    unsafe {
        let handler = match ((*handler).typeA, (*handler).typeB) {
            (u64::MAX, _) => HandlerId::Default,
            (own, u64::MAX) => HandlerId::Wildcard(own),
            (a, b) => HandlerId::Pair(a, b),
        };
        let place = canonical(CallbackId::Collision(handler, phase));
        let (mirror, mut arguments) = (mirror(space), Sight::default());
        mirror.see_contact(arbiter, &mut arguments).word(sys::cpArbiterIsRemoval(arbiter));
        if phase == CollisionPhase::Separate {
            mirror.parted.borrow_mut().push((place, arguments));
            return true;
        }
        0.0 != mirror.visit(place, arguments, |call| match *call {
            Call::Arbiter(ref edit) => edit.apply_raw(arbiter),
            Call::ShiftContacts(shift) => {
                let mut set = sys::cpArbiterGetContactPointSet(arbiter);
                for point in &mut set.points[..set.count as usize] {
                    point.pointA.x += shift.x;
                    point.pointA.y += shift.y;
                }
                sys::cpArbiterSetContactPointSet(arbiter, &raw mut set);
            }
            Call::Wildcard { second } => match (phase, second) {
                (CollisionPhase::Begin, false) => {
                    _ = sys::cpArbiterCallWildcardBeginA(arbiter, space)
                }
                (CollisionPhase::Begin, true) => {
                    _ = sys::cpArbiterCallWildcardBeginB(arbiter, space)
                }
                (CollisionPhase::PreSolve, false) => {
                    _ = sys::cpArbiterCallWildcardPreSolveA(arbiter, space)
                }
                (CollisionPhase::PreSolve, true) => {
                    _ = sys::cpArbiterCallWildcardPreSolveB(arbiter, space)
                }
                (_, false) => sys::cpArbiterCallWildcardPostSolveA(arbiter, space),
                (_, true) => sys::cpArbiterCallWildcardPostSolveB(arbiter, space),
            },
            _ => unreachable!("{call:?} is not a call on an arbiter"),
        })
    }
}
