//! C's damped spring.

use chipmunk_sys as sys;

use super::view::joint_view;
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Damper, Lanes, LinearDamper, Reaction};
use crate::engine::corrections::springs::{is_limited, spring_limit};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};
use crate::math::Vect;

joint_view! {
    /// A spring between two anchors.
    DampedSpring(sys::cpDampedSpring);
    anchor_a, set_anchor_a: Vect = [anchorA];
    anchor_b, set_anchor_b: Vect = [anchorB];
    rest_length, set_rest_length: f64 = [restLength];
    stiffness, set_stiffness: f64 = [stiffness];
    damping, set_damping: f64 = [damping];
}

impl Class for sys::cpDampedSpring {
    type Equation<L: Lanes> = LinearDamper<L>;
    const IS_ANGULAR: bool = false;

    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let Joint::DampedSpring { anchor_a, anchor_b, rest_length, stiffness, damping } = def.joint
        else {
            unreachable!()
        };
        let (a, b, on_a, on_b) = (a.raw(), b.raw(), anchor_a.to_c(), anchor_b.to_c());
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe {
            sys::cpDampedSpringInit(cell.raw(), a, b, on_a, on_b, rest_length, stiffness, damping)
        };
        // SAFETY: CELL; a spring starts with its constraint.
        unsafe { cell.cast::<sys::cpConstraint>() }.adopt_spring();
    }

    fn joint(&self) -> Joint {
        Joint::DampedSpring {
            anchor_a: Vect::from_c(self.anchorA),
            anchor_b: Vect::from_c(self.anchorB),
            rest_length: self.restLength,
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
        let anchors = joint.pair().anchors(Vect::from_c(self.anchorA), Vect::from_c(self.anchorB));
        Reaction::apart(&anchors, self.jAcc)
    }

    #[inline(always)]
    fn equation<L: Lanes>(joints: Gather<Self>, max_impulse: L) -> LinearDamper<L> {
        let limit = spring_limit(joints.number(|it| is_limited(&it.constraint)), max_impulse);
        LinearDamper {
            damper: Damper::new(joints.number(|it| it.nMass), joints.number(|it| it.v_coef), limit),
            arms: joints.arms(|it| [it.r1, it.r2]),
            axis: joints.vect(|it| it.n),
        }
    }
}

/// The function that C gives a new spring, which it does not export by name.
pub fn default_spring_force() -> sys::cpDampedSpringForceFunc {
    let (none, zero) = (std::ptr::null_mut(), sys::cpVect { x: 0.0, y: 0.0 });
    // SAFETY: zeroes are valid for a C struct, and C only stores the bodies.
    unsafe {
        (*sys::cpDampedSpringInit(&mut std::mem::zeroed(), none, none, zero, zero, 0.0, 0.0, 0.0))
            .springForceFunc
    }
}
