//! The limits, motor and spring of a joint, as plain data.

use crate::check::Rule;
use crate::error::{Error, Subject};

/// The range of a joint's angle or translation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct JointLimits {
    /// The least, or minus infinity.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub min: f64,
    /// The greatest, or infinity.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub max: f64,
}

/// A motor in a joint. With a speed of zero it is friction, or a brake.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct JointMotor {
    /// How fast it moves or turns the second body, relative to the first.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub speed: f64,
    /// The force or torque at which it stalls. Zero turns it off.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub max_force: f64,
}

/// A spring in a joint. It is given by how it moves, so it suits any mass and any unit of length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct JointSpring {
    /// How often a second the joint's two bodies would swing, on their own. Zero turns it off.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub frequency: f64,
    /// At zero it swings on and on. At one it just does not overshoot.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub damping_ratio: f64,
    /// The angle or translation at which it rests.
    #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real"))]
    pub target: f64,
}

impl JointLimits {
    pub(crate) const NONE: Self = Self { min: f64::NEG_INFINITY, max: f64::INFINITY };

    pub(crate) fn check(self, subject: Subject) -> Result<Self, Error> {
        subject.number("limits.min", self.min, Rule::LowerBound)?;
        if subject.number("limits.max", self.max, Rule::UpperBound)? < self.min {
            return Err(subject.invalid("limits.max", self.max, "at least `min`"));
        }
        Ok(self)
    }
}

impl JointMotor {
    pub(crate) const OFF: Self = Self { speed: 0.0, max_force: 0.0 };

    pub(crate) fn check(self, subject: Subject) -> Result<Self, Error> {
        subject.number("motor.speed", self.speed, Rule::Finite)?;
        subject.number("motor.max_force", self.max_force, Rule::NonNegativeOrInfinite)?;
        Ok(self)
    }
}

impl JointSpring {
    pub(crate) const OFF: Self = Self { frequency: 0.0, damping_ratio: 1.0, target: 0.0 };
    /// For the kinds that are nothing without one.
    pub(crate) const FIRM: Self = Self { frequency: 5.0, damping_ratio: 0.7, target: 0.0 };

    pub(crate) fn check(self, subject: Subject) -> Result<Self, Error> {
        subject.number("spring.frequency", self.frequency, Rule::NonNegative)?;
        subject.number("spring.damping_ratio", self.damping_ratio, Rule::NonNegative)?;
        subject.number("spring.target", self.target, Rule::Finite)?;
        Ok(self)
    }
}
