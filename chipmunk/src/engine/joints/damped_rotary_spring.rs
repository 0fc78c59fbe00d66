//! C's damped rotary spring.

use chipmunk_sys as sys;

use super::view::joint_view;
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Damper, Lanes, Reaction};
use crate::engine::corrections::springs::{is_limited, spring_limit};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};

joint_view! {
    /// A spring on the angle between two bodies.
    DampedRotarySpring(sys::cpDampedRotarySpring);
    rest_angle, set_rest_angle: f64 = [restAngle];
    stiffness, set_stiffness: f64 = [stiffness];
    damping, set_damping: f64 = [damping];
}

impl Class for sys::cpDampedRotarySpring {
    type Equation<L: Lanes> = Damper<L>;
    const IS_ANGULAR: bool = true;

    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let Joint::DampedRotarySpring { rest_angle, stiffness, damping } = def.joint else {
            unreachable!()
        };
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe {
            sys::cpDampedRotarySpringInit(
                cell.raw(),
                a.raw(),
                b.raw(),
                rest_angle,
                stiffness,
                damping,
            )
        };
        // SAFETY: CELL; a spring starts with its constraint.
        unsafe { cell.cast::<sys::cpConstraint>() }.adopt_spring();
    }

    fn joint(&self) -> Joint {
        Joint::DampedRotarySpring {
            rest_angle: self.restAngle,
            stiffness: self.stiffness,
            damping: self.damping,
        }
    }

    #[inline]
    fn impulses(&self) -> [f64; 1] {
        [self.jAcc]
    }

    #[inline]
    fn set_impulses(&mut self, impulses: [f64; 1]) {
        [self.jAcc] = impulses;
    }

    fn reaction(&self, joint: ConstraintPtr) -> Reaction {
        let push = joint.extra().spring_push;
        Reaction::turn(push - (self.jAcc - push))
    }

    #[inline(always)]
    fn equation<L: Lanes>(joints: Gather<Self>, max_impulse: L) -> Damper<L> {
        let limit = spring_limit(joints.number(|it| is_limited(&it.constraint)), max_impulse);
        Damper::new(joints.number(|it| it.iSum), joints.number(|it| it.w_coef), limit)
    }
}

/// The function that C gives a new rotary spring, which it does not export by name.
pub fn default_spring_torque() -> sys::cpDampedRotarySpringTorqueFunc {
    let none = std::ptr::null_mut();
    // SAFETY: zeroes are valid for a C struct, and C only stores the bodies.
    unsafe {
        (*sys::cpDampedRotarySpringInit(&mut std::mem::zeroed(), none, none, 0.0, 0.0, 0.0))
            .springTorqueFunc
    }
}
