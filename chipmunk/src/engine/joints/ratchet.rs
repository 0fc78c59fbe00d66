//! C's ratchet.

use chipmunk_sys as sys;

use super::view::joint_view;
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Axle, Lanes, Reaction};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};
use crate::math;

joint_view! {
    /// A socket wrench: the bodies turn freely one way, and catch on teeth the other.
    RatchetJoint(sys::cpRatchetJoint);
    angle, set_angle: f64 = [angle];
    phase, set_phase: f64 = [phase];
    ratchet, set_ratchet: f64 = [ratchet];
}

impl Class for sys::cpRatchetJoint {
    type Equation<L: Lanes> = Axle<L>;
    const IS_ANGULAR: bool = true;

    fn initialize(mut cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let Joint::Ratchet { phase, ratchet, angle } = def.joint else { unreachable!() };
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe { sys::cpRatchetJointInit(cell.raw(), a.raw(), b.raw(), phase, ratchet) };
        cell.angle = angle.unwrap_or(cell.angle);
    }

    fn joint(&self) -> Joint {
        Joint::Ratchet { phase: self.phase, ratchet: self.ratchet, angle: Some(self.angle) }
    }

    #[inline]
    fn impulses(&self) -> [f64; 1] {
        [self.jAcc]
    }

    #[inline]
    fn set_impulses(&mut self, impulses: [f64; 1]) {
        [self.jAcc] = impulses;
    }

    fn reaction(&self, _: ConstraintPtr) -> Reaction {
        Reaction::turn(self.jAcc)
    }

    #[inline(always)]
    fn equation<L: Lanes>(joints: Gather<Self>, max_impulse: L) -> Axle<L> {
        let (error, zero) = (joints.number::<L>(|it| it.bias), L::zero());
        Axle {
            range: [zero, max_impulse * joints.number(|it| math::abs(it.ratchet))],
            engaged: !error.eq(zero),
            ratchet: Some(joints.number(|it| it.ratchet)),
            ..Axle::new(joints.number(|it| it.iSum), error, max_impulse)
        }
    }

    fn memory(&mut self) -> Option<&mut f64> {
        Some(&mut self.angle)
    }
}
