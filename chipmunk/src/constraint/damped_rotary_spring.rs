//! The damped rotary spring.

use super::kind::kind;
use crate::check::Rule;
use crate::data::{ConstraintDef, Joint};
use crate::engine::DampedRotarySpring;
use crate::error::{Error, Subject};

impl ConstraintDef {
    /// A spring that pulls the first body's angle, less the second's, towards `rest_angle`.
    #[doc(alias = "cpDampedRotarySpringNew")]
    #[must_use]
    pub fn damped_rotary_spring(rest_angle: f64, stiffness: f64, damping: f64) -> Self {
        Joint::DampedRotarySpring { rest_angle, stiffness, damping }.into()
    }
}

pub(super) fn check(
    def: Subject,
    rest_angle: f64,
    stiffness: f64,
    damping: f64,
) -> Result<(), Error> {
    def.number("rest_angle", rest_angle, Rule::Finite)?;
    def.number("stiffness", stiffness, Rule::Finite)?;
    def.number("damping", damping, Rule::UpperBound)?;
    Ok(())
}

kind! {
    DampedRotarySpring("cpConstraintIsDampedRotarySpring") by as_damped_rotary_spring, as_damped_rotary_spring_mut;

    /// The first body's angle less the second's at which it rests, in radians.
    ["cpDampedRotarySpringGetRestAngle", "cpDampedRotarySpringSetRestAngle"]
    rest_angle, set_rest_angle: f64, Finite;

    /// Its torque for each radian.
    ["cpDampedRotarySpringGetStiffness", "cpDampedRotarySpringSetStiffness"]
    stiffness, set_stiffness: f64, Finite;

    /// Its torque for each radian a second.
    ["cpDampedRotarySpringGetDamping", "cpDampedRotarySpringSetDamping"]
    damping, set_damping: f64, UpperBound;
}
