//! A constraint as plain data.

use super::Joint;
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::math::{self, Vect};
use crate::property::builders;

/// C's default for both error biases, in which the 0.9 is a `float`.
pub(crate) fn default_bias() -> f64 {
    math::pow(f64::from(1.0_f32 - 0.1_f32), 60.0)
}

crate::serial::stored! {
    first_fields: 6, serde(deny_unknown_fields);

    /// A constraint as plain data, for [`Space::add_constraint`](crate::Space::add_constraint).
    ///
    /// The fields are those of [`Constraint`]. Anchors are in the coordinates of their bodies, and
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
        /// Infinite by default. See [`Constraint::max_force`].
        #[cfg_attr(feature = "serde", serde(default = "unlimited", with = "crate::serial::real"))]
        pub max_force: f64,
        /// 0.9⁶⁰ by default. See [`Constraint::error_bias`].
        #[cfg_attr(feature = "serde", serde(default = "default_bias", with = "crate::serial::real"))]
        pub error_bias: f64,
        /// Infinite by default. See [`Constraint::max_bias`].
        #[cfg_attr(feature = "serde", serde(default = "unlimited", with = "crate::serial::real"))]
        pub max_bias: f64,
        /// On by default.
        #[cfg_attr(feature = "serde", serde(default = "collide"))]
        pub collide_bodies: bool,
        /// Zero by default.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::whole"))]
        pub user_data: u64,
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
        }
    }
}

impl ConstraintDef {
    /// A rod that keeps two anchors as far apart as they are when it is added.
    #[doc(alias = "cpPinJointNew")]
    #[must_use]
    pub fn pin(anchor_a: impl Into<Vect>, anchor_b: impl Into<Vect>) -> Self {
        Joint::Pin { anchor_a: anchor_a.into(), anchor_b: anchor_b.into(), dist: None }.into()
    }

    /// A chain that keeps two anchors between `min` and `max` apart.
    #[doc(alias = "cpSlideJointNew", alias = "rope")]
    #[must_use]
    pub fn slide(anchor_a: impl Into<Vect>, anchor_b: impl Into<Vect>, min: f64, max: f64) -> Self {
        Joint::Slide { anchor_a: anchor_a.into(), anchor_b: anchor_b.into(), min, max }.into()
    }

    /// A hinge that holds two anchors together.
    #[doc(alias = "cpPivotJointNew2", alias = "revolute")]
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

    /// A rail on the first body, along which an anchor of the second slides.
    #[doc(alias = "cpGrooveJointNew")]
    #[must_use]
    pub fn groove(
        groove_a: impl Into<Vect>,
        groove_b: impl Into<Vect>,
        anchor_b: impl Into<Vect>,
    ) -> Self {
        Joint::Groove {
            groove_a: groove_a.into(),
            groove_b: groove_b.into(),
            anchor_b: anchor_b.into(),
        }
        .into()
    }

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

    /// A spring that pulls the first body's angle, less the second's, towards `rest_angle`.
    #[doc(alias = "cpDampedRotarySpringNew")]
    #[must_use]
    pub fn damped_rotary_spring(rest_angle: f64, stiffness: f64, damping: f64) -> Self {
        Joint::DampedRotarySpring { rest_angle, stiffness, damping }.into()
    }

    /// Keeps the second body's angle, less the first's, between `min` and `max`.
    #[doc(alias = "cpRotaryLimitJointNew")]
    #[must_use]
    pub fn rotary_limit(min: f64, max: f64) -> Self {
        Joint::RotaryLimit { min, max }.into()
    }

    /// A socket wrench with teeth `ratchet` apart, the first at `phase`.
    #[doc(alias = "cpRatchetJointNew")]
    #[must_use]
    pub fn ratchet(phase: f64, ratchet: f64) -> Self {
        Joint::Ratchet { phase, ratchet, angle: None }.into()
    }

    /// Makes the first body turn `ratio` times as far as the second: it holds the second's angle
    /// times `ratio`, less the first's, at `phase`. With a ratio of 1 it is a servo.
    #[doc(alias = "cpGearJointNew")]
    #[must_use]
    pub fn gear(phase: f64, ratio: f64) -> Self {
        Joint::Gear { phase, ratio }.into()
    }

    /// Holds the first body's angular velocity, less the second's, at `rate` radians a second.
    #[doc(alias = "cpSimpleMotorNew")]
    #[must_use]
    pub fn simple_motor(rate: f64) -> Self {
        Joint::SimpleMotor { rate }.into()
    }

    builders!(max_force: f64, error_bias: f64, max_bias: f64, collide_bodies: bool, user_data: u64);

    pub(crate) fn check(&self) -> Result<(), Error> {
        let def = Subject::Named("constraint definition");
        self.joint.check(def)?;
        def.number("max_force", self.max_force, Rule::NonNegativeOrInfinite)?;
        def.number("error_bias", self.error_bias, Rule::NonNegative)?;
        def.number("max_bias", self.max_bias, Rule::NonNegativeOrInfinite)?;
        Ok(())
    }
}
