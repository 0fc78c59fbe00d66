//! The slide joint.

use super::kind::kind;
use crate::check::Rule;
use crate::data::{ConstraintDef, Joint};
use crate::engine::SlideJoint;
use crate::error::{Error, Subject};
use crate::math::Vect;

impl ConstraintDef {
    /// A chain that keeps two anchors between `min` and `max` apart.
    #[doc(alias = "cpSlideJointNew", alias = "rope")]
    #[must_use]
    pub fn slide(anchor_a: impl Into<Vect>, anchor_b: impl Into<Vect>, min: f64, max: f64) -> Self {
        Joint::Slide { anchor_a: anchor_a.into(), anchor_b: anchor_b.into(), min, max }.into()
    }
}

pub(super) fn check(
    def: Subject,
    anchor_a: Vect,
    anchor_b: Vect,
    min: f64,
    max: f64,
) -> Result<(), Error> {
    def.anchors(anchor_a, anchor_b)?;
    def.number("min", min, Rule::LowerBound)?;
    def.number("max", max, Rule::UpperBound)?;
    Ok(())
}

kind! {
    SlideJoint("cpConstraintIsSlideJoint") by as_slide, as_slide_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpSlideJointGetAnchorA", "cpSlideJointSetAnchorA"]
    anchor_a, set_anchor_a: Vect;

    /// The anchor on the second body, in its coordinates.
    ["cpSlideJointGetAnchorB", "cpSlideJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect;

    /// The least distance between the anchors.
    ["cpSlideJointGetMin", "cpSlideJointSetMin"]
    min, set_min: f64, LowerBound;

    /// The greatest distance between the anchors. Infinity sets no bound.
    ["cpSlideJointGetMax", "cpSlideJointSetMax"]
    max, set_max: f64, UpperBound;
}
