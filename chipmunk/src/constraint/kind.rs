//! What the files of the kinds have in common.

use super::{
    damped_rotary_spring, damped_spring, gear, groove, pin, ratchet, rotary_limit, simple_motor,
    slide,
};
use crate::check::Rule;
use crate::data::Joint;
use crate::error::{Error, Subject};
use crate::math::Vect;

/// Gives the view of a kind its [`properties`](crate::property::properties), and a constraint the methods that lead to it.
macro_rules! kind {
    ($name:ident($($c_test:literal)?) by $as:ident, $as_mut:ident; $($properties:tt)*) => {
        impl $name {
            $crate::property::properties! { $($properties)* }
        }

        impl $crate::Constraint {
            #[doc = concat!("This constraint as a [`", stringify!($name), "`], if it is one.")]
            $(#[doc(alias = $c_test)])?
            #[must_use]
            pub fn $as(&self) -> Option<&$name> {
                $name::of(self)
            }

            #[doc = concat!("This constraint as a [`", stringify!($name), "`] to change, if it is one.")]
            pub fn $as_mut(&mut self) -> Option<&mut $name> {
                $name::of_mut(self)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Debug::fmt(&**self, f)
            }
        }
    };
}

pub(super) use kind;

impl Subject {
    pub(super) fn anchors(self, a: Vect, b: Vect) -> Result<(), Error> {
        self.vect("anchor_a", a).and(self.vect("anchor_b", b)).map(drop)
    }

    pub(super) fn axis(self, axis: Vect) -> Result<(), Error> {
        self.number("the length of axis", self.vect("axis", axis)?.length(), Rule::Positive)
            .map(drop)
    }

    fn reference_angle(self, angle: Option<f64>) -> Result<(), Error> {
        self.number("reference_angle", angle.unwrap_or(0.0), Rule::Finite).map(drop)
    }
}

impl Joint {
    pub(crate) fn check(&self, def: Subject) -> Result<(), Error> {
        match *self {
            Self::Pin { anchor_a, anchor_b, dist } => pin::check(def, anchor_a, anchor_b, dist),
            Self::Slide { anchor_a, anchor_b, min, max } => {
                slide::check(def, anchor_a, anchor_b, min, max)
            }
            Self::Pivot { anchor_a, anchor_b } => def.anchors(anchor_a, anchor_b),
            Self::PivotAt { point }
            | Self::WeldAt { point }
            | Self::RevoluteAt { point }
            | Self::MouseAt { point } => def.vect("point", point).map(drop),
            Self::Groove { groove_a, groove_b, anchor_b } => {
                groove::check(def, groove_a, groove_b, anchor_b)
            }
            Self::DampedSpring { anchor_a, anchor_b, rest_length, stiffness, damping } => {
                damped_spring::check(def, anchor_a, anchor_b, rest_length, stiffness, damping)
            }
            Self::DampedRotarySpring { rest_angle, stiffness, damping } => {
                damped_rotary_spring::check(def, rest_angle, stiffness, damping)
            }
            Self::RotaryLimit { min, max } => rotary_limit::check(def, min, max),
            Self::Ratchet { phase, ratchet, angle } => ratchet::check(def, phase, ratchet, angle),
            Self::Gear { phase, ratio } => gear::check(def, phase, ratio),
            Self::SimpleMotor { rate } => simple_motor::check(def, rate),
            Self::Weld { anchor_a, anchor_b, reference_angle }
            | Self::Revolute { anchor_a, anchor_b, reference_angle } => {
                def.anchors(anchor_a, anchor_b).and(def.reference_angle(reference_angle))
            }
            Self::Prismatic { anchor_a, anchor_b, axis, reference_angle } => def
                .anchors(anchor_a, anchor_b)
                .and(def.axis(axis))
                .and(def.reference_angle(reference_angle)),
            Self::Wheel { anchor_a, anchor_b, axis } => {
                def.anchors(anchor_a, anchor_b).and(def.axis(axis))
            }
            Self::PrismaticAt { point, axis } | Self::WheelAt { point, axis } => {
                def.vect("point", point).and(def.axis(axis))
            }
            Self::Mouse { anchor_b, target } => {
                def.vect("anchor_b", anchor_b).and(def.vect("target", target)).map(drop)
            }
        }
    }
}
