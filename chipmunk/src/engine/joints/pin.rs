//! C's pin joint.

use chipmunk_sys as sys;

use super::view::joint_view;
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Lanes, Reaction, Rod};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};
use crate::math::Vect;

joint_view! {
    /// A rod: it holds two anchors at a fixed distance.
    PinJoint(sys::cpPinJoint);
    anchor_a, set_anchor_a: Vect = [anchorA];
    anchor_b, set_anchor_b: Vect = [anchorB];
    dist, set_dist: f64 = [dist];
}

impl Class for sys::cpPinJoint {
    type Equation<L: Lanes> = Rod<L>;
    const IS_ANGULAR: bool = false;

    fn initialize(mut cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let Joint::Pin { anchor_a, anchor_b, dist } = def.joint else { unreachable!() };
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe {
            sys::cpPinJointInit(cell.raw(), a.raw(), b.raw(), anchor_a.to_c(), anchor_b.to_c())
        };
        cell.dist = dist.unwrap_or(cell.dist);
    }

    fn joint(&self) -> Joint {
        Joint::Pin {
            anchor_a: Vect::from_c(self.anchorA),
            anchor_b: Vect::from_c(self.anchorB),
            dist: Some(self.dist),
        }
    }

    #[inline]
    fn impulses(&self) -> [f64; 1] {
        [self.jnAcc]
    }

    #[inline]
    fn set_impulses(&mut self, impulses: [f64; 1]) {
        [self.jnAcc] = impulses;
    }

    fn reaction(&self, joint: ConstraintPtr) -> Reaction {
        let anchors = joint.pair().anchors(Vect::from_c(self.anchorA), Vect::from_c(self.anchorB));
        Reaction::apart(&anchors, self.jnAcc)
    }

    #[inline(always)]
    fn equation<L: Lanes>(joints: Gather<Self>, max_impulse: L) -> Rod<L> {
        let axis = joints.vect(|it| it.n);
        Rod {
            arms: joints.arms(|it| [it.r1, it.r2]),
            axis,
            mass: joints.number(|it| it.nMass),
            target: joints.number(|it| it.bias),
            range: [-max_impulse, max_impulse],
            taut: L::mask(|_| true),
        }
    }
}
