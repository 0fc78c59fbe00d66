//! The simple motor.

use super::kind::kind;
use crate::check::Rule;
use crate::data::{ConstraintDef, Joint};
use crate::engine::SimpleMotor;
use crate::error::{Error, Subject};

impl ConstraintDef {
    /// Holds the first body's angular velocity, less the second's, at `rate` radians a second.
    #[doc(alias = "cpSimpleMotorNew")]
    #[must_use]
    pub fn simple_motor(rate: f64) -> Self {
        Joint::SimpleMotor { rate }.into()
    }
}

pub(super) fn check(def: Subject, rate: f64) -> Result<(), Error> {
    def.number("rate", rate, Rule::Number)?;
    Ok(())
}

kind! {
    SimpleMotor("cpConstraintIsSimpleMotor") by as_simple_motor, as_simple_motor_mut;

    /// The first body's angular velocity less the second's, in radians a second.
    ["cpSimpleMotorGetRate", "cpSimpleMotorSetRate"]
    rate, set_rate: f64, Number;
}
