//! The damped spring.

use super::kind::kind;
use crate::check::Rule;
use crate::data::{ConstraintDef, Joint};
use crate::engine::DampedSpring;
use crate::error::{Error, Subject};
use crate::math::Vect;

impl ConstraintDef {
    /// A spring between two anchors.
    #[doc(alias = "cpDampedSpringNew")]
    #[must_use]
    pub fn damped_spring(
        anchor_a: impl Into<Vect>,
        anchor_b: impl Into<Vect>,
        rest_length: f64,
        stiffness: f64,
        damping: f64,
    ) -> Self {
        let (anchor_a, anchor_b) = (anchor_a.into(), anchor_b.into());
        Joint::DampedSpring { anchor_a, anchor_b, rest_length, stiffness, damping }.into()
    }
}

pub(super) fn check(
    def: Subject,
    anchor_a: Vect,
    anchor_b: Vect,
    rest_length: f64,
    stiffness: f64,
    damping: f64,
) -> Result<(), Error> {
    def.anchors(anchor_a, anchor_b)?;
    def.number("rest_length", rest_length, Rule::Finite)?;
    def.number("stiffness", stiffness, Rule::Finite)?;
    def.number("damping", damping, Rule::UpperBound)?;
    Ok(())
}

kind! {
    DampedSpring("cpConstraintIsDampedSpring") by as_damped_spring, as_damped_spring_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpDampedSpringGetAnchorA", "cpDampedSpringSetAnchorA"]
    anchor_a, set_anchor_a: Vect;

    /// The anchor on the second body, in its coordinates.
    ["cpDampedSpringGetAnchorB", "cpDampedSpringSetAnchorB"]
    anchor_b, set_anchor_b: Vect;

    /// The length at which it pulls neither way.
    ["cpDampedSpringGetRestLength", "cpDampedSpringSetRestLength"]
    rest_length, set_rest_length: f64, Finite;

    /// Its force for each unit of stretch.
    ["cpDampedSpringGetStiffness", "cpDampedSpringSetStiffness"]
    stiffness, set_stiffness: f64, Finite;

    /// Its force for each unit of speed.
    ["cpDampedSpringGetDamping", "cpDampedSpringSetDamping"]
    damping, set_damping: f64, UpperBound;
}
