//! C's rotary limit.

use chipmunk_sys as sys;

use super::view::joint_view;
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Axle, Lanes, Reaction};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};

joint_view! {
    /// It holds the second body's angle, less the first's, within a range.
    RotaryLimitJoint(sys::cpRotaryLimitJoint);
    min, set_min: f64 = [min];
    max, set_max: f64 = [max];
}

impl Class for sys::cpRotaryLimitJoint {
    type Equation<L: Lanes> = Axle<L>;
    const IS_ANGULAR: bool = true;

    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let Joint::RotaryLimit { min, max } = def.joint else { unreachable!() };
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe { sys::cpRotaryLimitJointInit(cell.raw(), a.raw(), b.raw(), min, max) };
    }

    fn joint(&self) -> Joint {
        Joint::RotaryLimit { min: self.min, max: self.max }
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
        let below = error.lt(zero);
        Axle {
            range: [L::select(below, zero, -max_impulse), L::select(below, max_impulse, zero)],
            engaged: !error.eq(zero),
            ..Axle::new(joints.number(|it| it.iSum), error, max_impulse)
        }
    }
}
