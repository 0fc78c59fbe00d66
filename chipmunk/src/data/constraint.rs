//! A constraint as plain data.

use super::{Joint, JointLimits, JointMotor, JointSpring};
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::math;
use crate::property::builders;

/// C's default for both error biases, in which the 0.9 is a `float`.
pub(crate) fn default_bias() -> f64 {
    math::pow(f64::from(1.0_f32 - 0.1_f32), 60.0)
}

crate::serial::stored! {
    first_fields: 6, serde(deny_unknown_fields);

    /// A constraint as plain data, for [`Space::add_constraint`](crate::Space::add_constraint).
    ///
    /// The fields are those of [`Constraint`](crate::Constraint). Anchors are in the coordinates of their bodies, and
    /// angles in radians. Building never panics; adding checks.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// let bob = space.add_body(BodyDef::dynamic(1.0, 1.0).position([30.0, 40.0]))?;
    /// let rod = ConstraintDef::pin([0.0, 0.0], [0.0, 0.0]).max_force(1e4);
    /// let rod = space.add_constraint(space.static_body(), bob, rod)?;
    /// assert_eq!(space[rod].as_pin().map(|pin| pin.dist()), Some(50.0));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct ConstraintDef {
        /// Its kind, with the settings of that kind.
        #[mark(Variant)]
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub joint: Joint,
        /// Infinite by default. See [`Constraint::max_force`](crate::Constraint::max_force).
        #[cfg_attr(feature = "serde", serde(default = "unlimited", with = "crate::serial::real"))]
        pub max_force: f64,
        /// 0.9⁶⁰ by default. See [`Constraint::error_bias`](crate::Constraint::error_bias).
        #[cfg_attr(feature = "serde", serde(default = "default_bias", with = "crate::serial::real"))]
        pub error_bias: f64,
        /// Infinite by default. See [`Constraint::max_bias`](crate::Constraint::max_bias).
        #[cfg_attr(feature = "serde", serde(default = "unlimited", with = "crate::serial::real"))]
        pub max_bias: f64,
        /// On by default.
        #[cfg_attr(feature = "serde", serde(default = "collide"))]
        pub collide_bodies: bool,
        /// Zero by default.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::whole"))]
        pub user_data: u64,
        /// Only for a revolute, prismatic or wheel joint. It has none by default.
        #[cfg_attr(feature = "serde", serde(default))]
        pub limits: Option<JointLimits>,
        /// Only for a revolute, prismatic or wheel joint. It has none by default.
        #[cfg_attr(feature = "serde", serde(default))]
        pub motor: Option<JointMotor>,
        /// Only for a weld, revolute, prismatic, wheel or mouse joint. By default the last two have
        /// a frequency of 5 and a damping ratio of 0.7, and the others have none.
        #[cfg_attr(feature = "serde", serde(default))]
        pub spring: Option<JointSpring>,
        /// Infinite by default. See [`Constraint::break_force`](crate::Constraint::break_force).
        #[cfg_attr(feature = "serde", serde(default = "unlimited", with = "crate::serial::real"))]
        pub break_force: f64,
        /// Infinite by default. See [`Constraint::break_torque`](crate::Constraint::break_torque).
        #[cfg_attr(feature = "serde", serde(default = "unlimited", with = "crate::serial::real"))]
        pub break_torque: f64,
    }
}

const fn unlimited() -> f64 {
    f64::INFINITY
}

const fn collide() -> bool {
    true
}

impl From<Joint> for ConstraintDef {
    fn from(joint: Joint) -> Self {
        Self {
            joint,
            max_force: unlimited(),
            error_bias: default_bias(),
            max_bias: unlimited(),
            collide_bodies: collide(),
            user_data: 0,
            limits: None,
            motor: None,
            spring: None,
            break_force: unlimited(),
            break_torque: unlimited(),
        }
    }
}

impl ConstraintDef {
    builders!(max_force: f64, error_bias: f64, max_bias: f64, collide_bodies: bool, user_data: u64);
    builders!(break_force: f64, break_torque: f64);

    /// Keeps the angle of a revolute joint, or the translation of a prismatic or wheel joint,
    /// between `min` and `max`.
    #[must_use]
    pub const fn limits(mut self, min: f64, max: f64) -> Self {
        self.limits = Some(JointLimits { min, max });
        self
    }

    /// Turns a revolute or wheel joint, or slides a prismatic joint, at `speed`. It stalls at a
    /// torque or force of `max_force`.
    #[must_use]
    pub const fn motor(mut self, speed: f64, max_force: f64) -> Self {
        self.motor = Some(JointMotor { speed, max_force });
        self
    }

    /// Gives it a [spring](JointSpring) that rests where its angle or translation is zero.
    #[must_use]
    pub const fn spring(self, frequency: f64, damping_ratio: f64) -> Self {
        self.spring_towards(0.0, frequency, damping_ratio)
    }

    /// Gives a revolute, prismatic or wheel joint a [spring](JointSpring) that rests at `target`.
    #[must_use]
    pub const fn spring_towards(mut self, target: f64, frequency: f64, damping_ratio: f64) -> Self {
        self.spring = Some(JointSpring { frequency, damping_ratio, target });
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let def = Subject::Named("constraint definition");
        self.joint.check(def)?;
        def.number("max_force", self.max_force, Rule::NonNegativeOrInfinite)?;
        def.number("error_bias", self.error_bias, Rule::NonNegative)?;
        def.number("max_bias", self.max_bias, Rule::NonNegativeOrInfinite)?;
        def.number("break_force", self.break_force, Rule::NonNegativeOrInfinite)?;
        def.number("break_torque", self.break_torque, Rule::NonNegativeOrInfinite)?;
        self.check_parts(def)
    }
}
