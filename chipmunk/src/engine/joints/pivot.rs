//! C's pivot joint.

use chipmunk_sys as sys;

use super::view::joint_view;
use super::{Class, Gather};
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::{Hinge, Lanes, Reaction};
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr};
use crate::math::{Transform, Vect};

joint_view! {
    /// A hinge: it holds two anchors together.
    PivotJoint(sys::cpPivotJoint);
    anchor_a, set_anchor_a: Vect = [anchorA];
    anchor_b, set_anchor_b: Vect = [anchorB];
}

impl Class for sys::cpPivotJoint {
    type Equation<L: Lanes> = Hinge<L>;
    const IS_ANGULAR: bool = false;

    fn initialize(cell: Ptr<Self>, def: &ConstraintDef, [a, b]: [BodyPtr; 2]) {
        let [on_a, on_b] = match def.joint {
            Joint::Pivot { anchor_a, anchor_b } => [anchor_a, anchor_b],
            Joint::PivotAt { point } => {
                [a, b].map(|body| Transform::from_c(body.transform).rigid_inverse().point(point))
            }
            _ => unreachable!(),
        };
        // SAFETY: CELL, LIVE and CHECKED.
        unsafe { sys::cpPivotJointInit(cell.raw(), a.raw(), b.raw(), on_a.to_c(), on_b.to_c()) };
    }

    fn joint(&self) -> Joint {
        Joint::Pivot { anchor_a: Vect::from_c(self.anchorA), anchor_b: Vect::from_c(self.anchorB) }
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
            groove: None,
        }
    }

    #[inline]
    fn pre_step(joint: ConstraintPtr, dt: f64, error_left: impl FnOnce() -> f64) {
        let speed_per_error = -(1.0 - error_left()) / dt;
        let (mut pivot, [a, b]) = (joint.fields::<Self>(), joint.bodies());
        let arm = |body: BodyPtr, anchor| {
            Transform::from_c(body.transform).vect(Vect::from_c(anchor) - Vect::from_c(body.cog))
        };
        let (arm_a, arm_b) = (arm(a, pivot.anchorA), arm(b, pivot.anchorB));

        // How the anchors' relative velocity answers an impulse: a symmetric matrix.
        let (mut xx, mut xy, mut yy) = (a.m_inv + b.m_inv, 0.0, a.m_inv + b.m_inv);
        for (Vect { x, y }, inverse_moment) in [(arm_a, a.i_inv), (arm_b, b.i_inv)] {
            xx += y * y * inverse_moment;
            xy -= x * y * inverse_moment;
            yy += x * x * inverse_moment;
        }
        let scale = 1.0 / (xx * yy - xy * xy);
        let error = (Vect::from_c(b.p) + arm_b) - (Vect::from_c(a.p) + arm_a);

        (pivot.r1, pivot.r2) = (arm_a.to_c(), arm_b.to_c());
        pivot.k = sys::cpMat2x2 { a: yy * scale, b: -xy * scale, c: -xy * scale, d: xx * scale };
        pivot.bias = (error * speed_per_error).clamp(joint.maxBias).to_c();
    }
}
