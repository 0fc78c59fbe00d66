//! The rotary limit.

use super::kind::kind;
use crate::check::Rule;
use crate::data::{ConstraintDef, Joint};
use crate::engine::RotaryLimitJoint;
use crate::error::{Error, Subject};

impl ConstraintDef {
    /// Keeps the second body's angle, less the first's, between `min` and `max`.
    #[doc(alias = "cpRotaryLimitJointNew")]
    #[must_use]
    pub fn rotary_limit(min: f64, max: f64) -> Self {
        Joint::RotaryLimit { min, max }.into()
    }
}

pub(super) fn check(def: Subject, min: f64, max: f64) -> Result<(), Error> {
    def.number("min", min, Rule::LowerBound)?;
    def.number("max", max, Rule::UpperBound)?;
    Ok(())
}

kind! {
    RotaryLimitJoint("cpConstraintIsRotaryLimitJoint") by as_rotary_limit, as_rotary_limit_mut;

    /// The least angle, in radians.
    ["cpRotaryLimitJointGetMin", "cpRotaryLimitJointSetMin"]
    min, set_min: f64, LowerBound;

    /// The greatest angle, in radians.
    ["cpRotaryLimitJointGetMax", "cpRotaryLimitJointSetMax"]
    max, set_max: f64, UpperBound;
}
