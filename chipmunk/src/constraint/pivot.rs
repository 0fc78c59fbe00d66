//! The pivot joint.

use super::kind::kind;
use crate::data::{ConstraintDef, Joint};
use crate::engine::PivotJoint;
use crate::math::Vect;

impl ConstraintDef {
    /// A hinge that holds two anchors together.
    #[doc(alias = "cpPivotJointNew2")]
    #[must_use]
    pub fn pivot(anchor_a: impl Into<Vect>, anchor_b: impl Into<Vect>) -> Self {
        Joint::Pivot { anchor_a: anchor_a.into(), anchor_b: anchor_b.into() }.into()
    }

    /// A hinge at a point of the world.
    #[doc(alias = "cpPivotJointNew")]
    #[must_use]
    pub fn pivot_at(point: impl Into<Vect>) -> Self {
        Joint::PivotAt { point: point.into() }.into()
    }
}

kind! {
    PivotJoint("cpConstraintIsPivotJoint") by as_pivot, as_pivot_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpPivotJointGetAnchorA", "cpPivotJointSetAnchorA"]
    anchor_a, set_anchor_a: Vect;

    /// The anchor on the second body, in its coordinates.
    ["cpPivotJointGetAnchorB", "cpPivotJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect;
}
