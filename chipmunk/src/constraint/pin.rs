//! The pin joint.

use super::kind::kind;
use crate::check::Rule;
use crate::data::{ConstraintDef, Joint};
use crate::engine::PinJoint;
use crate::error::{Error, Subject};
use crate::math::Vect;

impl ConstraintDef {
    /// A rod that keeps two anchors as far apart as they are when it is added.
    #[doc(alias = "cpPinJointNew")]
    #[must_use]
    pub fn pin(anchor_a: impl Into<Vect>, anchor_b: impl Into<Vect>) -> Self {
        Joint::Pin { anchor_a: anchor_a.into(), anchor_b: anchor_b.into(), dist: None }.into()
    }
}

pub(super) fn check(
    def: Subject,
    anchor_a: Vect,
    anchor_b: Vect,
    dist: Option<f64>,
) -> Result<(), Error> {
    def.anchors(anchor_a, anchor_b)?;
    def.number("dist", dist.unwrap_or(0.0), Rule::Finite)?;
    Ok(())
}

kind! {
    PinJoint("cpConstraintIsPinJoint") by as_pin, as_pin_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpPinJointGetAnchorA", "cpPinJointSetAnchorA"]
    anchor_a, set_anchor_a: Vect;

    /// The anchor on the second body, in its coordinates.
    ["cpPinJointGetAnchorB", "cpPinJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect;

    /// The distance between the anchors.
    ["cpPinJointGetDist", "cpPinJointSetDist"]
    dist, set_dist: f64, Finite;
}
