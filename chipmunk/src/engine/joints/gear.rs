//! C's gear joint.

use chipmunk_sys as sys;

use super::view::{RawJoint, joint_view};
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Axle, Lanes, Reaction};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};

joint_view! {
    /// It makes the first body turn `ratio` times as far as the second.
    GearJoint(sys::cpGearJoint);
    phase, set_phase: f64 = [phase];
    ratio: f64 = [ratio];
}

impl Class for sys::cpGearJoint {
    type Equation<L: Lanes> = Axle<L>;
    const IS_ANGULAR: bool = true;

    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let Joint::Gear { phase, ratio } = def.joint else { unreachable!() };
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe { sys::cpGearJointInit(cell.raw(), a.raw(), b.raw(), phase, ratio) };
    }

    fn joint(&self) -> Joint {
        Joint::Gear { phase: self.phase, ratio: self.ratio }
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
        Axle {
            gear: Some([joints.number(|it| it.ratio), joints.number(|it| it.ratio_inv)]),
            ..Axle::new(joints.number(|it| it.iSum), joints.number(|it| it.bias), max_impulse)
        }
    }
}

impl RawJoint<sys::cpGearJoint> {
    pub fn set_ratio(&mut self, ratio: f64) {
        self.wake();
        // SAFETY: LIVE; its bodies are awake.
        unsafe { sys::cpGearJointSetRatio(self.edit().raw().cast(), ratio) };
    }
}
