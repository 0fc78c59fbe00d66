//! The kind of a constraint with its settings, as plain data.

use crate::check::Rule;
use crate::error::{Error, Subject};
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
}

pub(crate) fn check_groove(subject: Subject, a: Vect, b: Vect) -> Result<(), Error> {
    let length = subject.vect("groove_a", a)?.dist(subject.vect("groove_b", b)?);
    subject.number("the length of the groove", length, Rule::Positive).map(drop)
}

impl Joint {
    pub(crate) fn check(&self, subject: Subject) -> Result<(), Error> {
        use Rule::{Finite, Invertible, LowerBound, Number, UpperBound};
        let number = |name, value, rule| subject.number(name, value, rule).map(drop);
        let vect = |name, value: Vect| subject.vect(name, value).map(drop);
        let anchors = |a, b| vect("anchor_a", a).and(vect("anchor_b", b));
        let range = |min, max| number("min", min, LowerBound).and(number("max", max, UpperBound));
        let spring = |stiffness, damping| {
            number("stiffness", stiffness, Finite).and(number("damping", damping, UpperBound))
        };
        match *self {
            Self::Pin { anchor_a, anchor_b, dist } => {
                anchors(anchor_a, anchor_b).and(number("dist", dist.unwrap_or(0.0), Finite))
            }
            Self::Slide { anchor_a, anchor_b, min, max } => {
                anchors(anchor_a, anchor_b).and(range(min, max))
            }
            Self::Pivot { anchor_a, anchor_b } => anchors(anchor_a, anchor_b),
            Self::PivotAt { point } => vect("point", point),
            Self::Groove { groove_a, groove_b, anchor_b } => {
                check_groove(subject, groove_a, groove_b).and(vect("anchor_b", anchor_b))
            }
            Self::DampedSpring { anchor_a, anchor_b, rest_length, stiffness, damping } => {
                anchors(anchor_a, anchor_b)
                    .and(number("rest_length", rest_length, Finite))
                    .and(spring(stiffness, damping))
            }
            Self::DampedRotarySpring { rest_angle, stiffness, damping } => {
                number("rest_angle", rest_angle, Finite).and(spring(stiffness, damping))
            }
            Self::RotaryLimit { min, max } => range(min, max),
            Self::Ratchet { phase, ratchet, angle } => number("phase", phase, Finite)
                .and(number("ratchet", ratchet, Invertible))
                .and(number("angle", angle.unwrap_or(0.0), Finite)),
            Self::Gear { phase, ratio } => {
                number("phase", phase, Finite).and(number("ratio", ratio, Invertible))
            }
            Self::SimpleMotor { rate } => number("rate", rate, Number),
        }
    }
}
