//! C's groove joint.

use chipmunk_sys as sys;

use super::view::{RawJoint, joint_view};
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Hinge, Lanes, Reaction};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};
use crate::math::Vect;

joint_view! {
    /// A rail: it holds an anchor of the second body on a line of the first.
    GrooveJoint(sys::cpGrooveJoint);
    anchor_b, set_anchor_b: Vect = [anchorB];
    groove_a: Vect = [grv_a];
    groove_b: Vect = [grv_b];
}

impl Class for sys::cpGrooveJoint {
    type Equation<L: Lanes> = Hinge<L>;
    const IS_ANGULAR: bool = false;

    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let Joint::Groove { groove_a, groove_b, anchor_b } = def.joint else { unreachable!() };
        let [from, to, anchor] = [groove_a, groove_b, anchor_b].map(Vect::to_c);
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe { sys::cpGrooveJointInit(cell.raw(), a.raw(), b.raw(), from, to, anchor) };
    }

    fn joint(&self) -> Joint {
        Joint::Groove {
            groove_a: Vect::from_c(self.grv_a),
            groove_b: Vect::from_c(self.grv_b),
            anchor_b: Vect::from_c(self.anchorB),
        }
    }

    #[inline]
    fn impulses(&self) -> [f64; 2] {
        [self.jAcc.x, self.jAcc.y]
    }

    #[inline]
    fn set_impulses(&mut self, impulses: [f64; 2]) {
        [self.jAcc.x, self.jAcc.y] = impulses;
    }

    fn reaction(&self, _: ConstraintPtr) -> Reaction {
        Reaction::push(Vect::from_c(self.jAcc))
    }

    #[inline(always)]
    fn equation<L: Lanes>(joints: Gather<Self>, max_impulse: L) -> Hinge<L> {
        Hinge {
            arms: joints.arms(|it| [it.r1, it.r2]),
            mass_rows: joints.rows(|it| it.k),
            target: joints.vect(|it| it.bias),
            max_impulse,
            groove: Some((joints.vect(|it| it.grv_tn), joints.number(|it| it.clamp))),
        }
    }
}

impl RawJoint<sys::cpGrooveJoint> {
    pub fn set_groove(&mut self, a: Vect, b: Vect) {
        self.wake();
        self.edit().grv_a = a.to_c();
        // SAFETY: LIVE; its bodies are awake.
        unsafe { sys::cpGrooveJointSetGrooveB(self.edit().raw().cast(), b.to_c()) };
    }
}
