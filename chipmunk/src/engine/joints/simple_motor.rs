//! C's simple motor.

use chipmunk_sys as sys;

use super::view::joint_view;
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Axle, Lanes, Reaction};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};

joint_view! {
    /// It turns two bodies against each other at a steady rate. Give it a `max_force`.
    SimpleMotor(sys::cpSimpleMotor);
    rate, set_rate: f64 = [rate];
}

impl Class for sys::cpSimpleMotor {
    type Equation<L: Lanes> = Axle<L>;
    const IS_ANGULAR: bool = true;

    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let Joint::SimpleMotor { rate } = def.joint else { unreachable!() };
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe { sys::cpSimpleMotorInit(cell.raw(), a.raw(), b.raw(), rate) };
    }

    fn joint(&self) -> Joint {
        Joint::SimpleMotor { rate: self.rate }
    }

    fn has_running_motor(&self) -> bool {
        self.rate != 0.0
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
        Axle::new(joints.number(|it| it.iSum), joints.number(|it| it.rate), max_impulse)
    }
}
