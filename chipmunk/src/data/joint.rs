//! The kind of a constraint with its settings, as plain data.

use crate::math::Vect;

/// The kind of a constraint, with the settings of that kind.
///
/// Anchors are in the coordinates of their bodies, and angles in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
#[non_exhaustive]
pub enum Joint {
    /// A [`PinJoint`](crate::PinJoint).
    Pin {
        /// On the first body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_a: Vect,
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
        /// `None` takes the anchors' distance when the joint is added.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real::optional"))]
        dist: Option<f64>,
    },
    /// A [`SlideJoint`](crate::SlideJoint).
    Slide {
        /// On the first body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_a: Vect,
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
        /// The least distance.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        min: f64,
        /// The greatest distance, or infinity.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        max: f64,
    },
    /// A [`PivotJoint`](crate::PivotJoint).
    Pivot {
        /// On the first body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_a: Vect,
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
    },
    /// A [`PivotJoint`](crate::PivotJoint) with both anchors at a point of the world. Once added,
    /// it reads as [`Joint::Pivot`].
    PivotAt {
        /// In world coordinates.
        point: Vect,
    },
    /// A [`GrooveJoint`](crate::GrooveJoint).
    Groove {
        /// One end of the groove, on the first body.
        groove_a: Vect,
        /// The other end.
        groove_b: Vect,
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
    },
    /// A [`DampedSpring`](crate::DampedSpring).
    DampedSpring {
        /// On the first body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_a: Vect,
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
        /// The length at which it pulls neither way.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        rest_length: f64,
        /// Force for each unit of stretch.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        stiffness: f64,
        /// Force for each unit of speed.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        damping: f64,
    },
    /// A [`DampedRotarySpring`](crate::DampedRotarySpring).
    DampedRotarySpring {
        /// The angle at which it rests.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        rest_angle: f64,
        /// Torque for each radian.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        stiffness: f64,
        /// Torque for each radian a second.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        damping: f64,
    },
    /// A [`RotaryLimitJoint`](crate::RotaryLimitJoint).
    RotaryLimit {
        /// The least angle, or minus infinity.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        min: f64,
        /// The greatest angle, or infinity.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        max: f64,
    },
    /// A [`RatchetJoint`](crate::RatchetJoint).
    Ratchet {
        /// The angle of the first tooth.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        phase: f64,
        /// The angle between teeth.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        ratchet: f64,
        /// The tooth last passed. `None` takes the bodies' angle when the joint is added.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real::optional"))]
        angle: Option<f64>,
    },
    /// A [`GearJoint`](crate::GearJoint).
    Gear {
        /// The second body's angle times the ratio, less the first's.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        phase: f64,
        /// Turns of the first body for each of the second.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        ratio: f64,
    },
    /// A [`SimpleMotor`](crate::SimpleMotor).
    SimpleMotor {
        /// In radians a second.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        rate: f64,
    },
    /// A [`WeldJoint`](crate::WeldJoint).
    Weld {
        /// On the first body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_a: Vect,
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
        /// The second body's angle less the first's, at which the joint's is zero. `None` takes the
        /// bodies' when the joint is added.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real::optional"))]
        reference_angle: Option<f64>,
    },
    /// A [`WeldJoint`](crate::WeldJoint) at a point of the world. Once added, it reads as
    /// [`Joint::Weld`].
    WeldAt {
        /// In world coordinates.
        point: Vect,
    },
    /// A [`RevoluteJoint`](crate::RevoluteJoint).
    Revolute {
        /// On the first body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_a: Vect,
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
        /// The second body's angle less the first's, at which the joint's is zero. `None` takes the
        /// bodies' when the joint is added.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real::optional"))]
        reference_angle: Option<f64>,
    },
    /// A [`RevoluteJoint`](crate::RevoluteJoint) at a point of the world. Once added, it reads as
    /// [`Joint::Revolute`].
    RevoluteAt {
        /// In world coordinates.
        point: Vect,
    },
    /// A [`PrismaticJoint`](crate::PrismaticJoint).
    Prismatic {
        /// On the first body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_a: Vect,
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
        /// The direction of sliding, in the first body's coordinates. Its length does not matter.
        axis: Vect,
        /// The second body's angle less the first's, at which the joint's is zero. `None` takes the
        /// bodies' when the joint is added.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real::optional"))]
        reference_angle: Option<f64>,
    },
    /// A [`PrismaticJoint`](crate::PrismaticJoint) at a point of the world. Once added, it reads as
    /// [`Joint::Prismatic`].
    PrismaticAt {
        /// In world coordinates.
        point: Vect,
        /// The direction of sliding, in world coordinates.
        axis: Vect,
    },
    /// A [`WheelJoint`](crate::WheelJoint).
    Wheel {
        /// On the first body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_a: Vect,
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
        /// The direction of sliding, in the first body's coordinates. Its length does not matter.
        axis: Vect,
    },
    /// A [`WheelJoint`](crate::WheelJoint) at a point of the world. Once added, it reads as
    /// [`Joint::Wheel`].
    WheelAt {
        /// In world coordinates.
        point: Vect,
        /// The direction of sliding, in world coordinates.
        axis: Vect,
    },
    /// A [`MouseJoint`](crate::MouseJoint).
    Mouse {
        /// On the second body.
        #[cfg_attr(feature = "serde", serde(default))]
        anchor_b: Vect,
        /// Where it pulls that anchor, in world coordinates.
        target: Vect,
    },
    /// A [`MouseJoint`](crate::MouseJoint) at a point of the world. Once added, it reads as
    /// [`Joint::Mouse`].
    MouseAt {
        /// In world coordinates.
        point: Vect,
    },
}
