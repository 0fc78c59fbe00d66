//! C's slide joint.

use chipmunk_sys as sys;

use super::view::joint_view;
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Lanes, Reaction, Rod};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};
use crate::math::Vect;

joint_view! {
    /// A chain: it holds two anchors within a range of distances.
    SlideJoint(sys::cpSlideJoint);
    anchor_a, set_anchor_a: Vect = [anchorA];
    anchor_b, set_anchor_b: Vect = [anchorB];
    min, set_min: f64 = [min];
    max, set_max: f64 = [max];
}

impl Class for sys::cpSlideJoint {
    type Equation<L: Lanes> = Rod<L>;
    const IS_ANGULAR: bool = false;

    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let Joint::Slide { anchor_a, anchor_b, min, max } = def.joint else { unreachable!() };
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe {
            sys::cpSlideJointInit(
                cell.raw(),
                a.raw(),
                b.raw(),
                anchor_a.to_c(),
                anchor_b.to_c(),
                min,
                max,
            )
        };
    }

    fn joint(&self) -> Joint {
        Joint::Slide {
            anchor_a: Vect::from_c(self.anchorA),
            anchor_b: Vect::from_c(self.anchorB),
            min: self.min,
            max: self.max,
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
        // C counts it against the bound, whichever that is.
        let length = anchors.gap.length();
        let is_short = length < self.min && length <= self.max;
        Reaction::apart(&anchors, if is_short { -self.jnAcc } else { self.jnAcc })
    }

    #[inline(always)]
    fn equation<L: Lanes>(joints: Gather<Self>, max_impulse: L) -> Rod<L> {
        let (axis, zero) = (joints.vect::<L>(|it| it.n), L::zero());
        Rod {
            arms: joints.arms(|it| [it.r1, it.r2]),
            axis,
            mass: joints.number(|it| it.nMass),
            target: joints.number(|it| it.bias),
            range: [-max_impulse, zero],
            taut: !(axis.x.eq(zero) & axis.y.eq(zero)),
        }
    }
}
