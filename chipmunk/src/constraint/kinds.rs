//! Typed access to each kind of constraint.

use std::fmt;

use crate::check::{OrPanic, Rule};
use crate::data::check_groove;
use crate::engine::{
    Constraint, DampedRotarySpring, DampedSpring, GearJoint, GrooveJoint, PinJoint, PivotJoint,
    RatchetJoint, RotaryLimitJoint, SimpleMotor, SlideJoint,
};
use crate::math::Vect;
use crate::property::properties;

macro_rules! kind {
    ($name:ident($c_test:literal) by $as:ident, $as_mut:ident; $($properties:tt)*) => {
        impl $name {
            properties! { $($properties)* }
        }

        impl Constraint {
            #[doc = concat!("This constraint as a [`", stringify!($name), "`], if it is one.")]
            #[doc(alias = $c_test)]
            #[must_use]
            pub fn $as(&self) -> Option<&$name> {
                $name::of(self)
            }

            #[doc = concat!("This constraint as a [`", stringify!($name), "`] to change, if it is one.")]
            pub fn $as_mut(&mut self) -> Option<&mut $name> {
                $name::of_mut(self)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                Constraint::fmt(self, f)
            }
        }
    };
}

kind! {
    PinJoint("cpConstraintIsPinJoint") by as_pin, as_pin_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpPinJointGetAnchorA", "cpPinJointSetAnchorA"]
    anchor_a, set_anchor_a: Vect;

    /// The anchor on the second body, in its coordinates.
    ["cpPinJointGetAnchorB", "cpPinJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect;

    /// The distance between the anchors.
    ["cpPinJointGetDist", "cpPinJointSetDist"]
    dist, set_dist: f64, Finite;
}

kind! {
    SlideJoint("cpConstraintIsSlideJoint") by as_slide, as_slide_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpSlideJointGetAnchorA", "cpSlideJointSetAnchorA"]
    anchor_a, set_anchor_a: Vect;

    /// The anchor on the second body, in its coordinates.
    ["cpSlideJointGetAnchorB", "cpSlideJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect;

    /// The least distance between the anchors.
    ["cpSlideJointGetMin", "cpSlideJointSetMin"]
    min, set_min: f64, LowerBound;

    /// The greatest distance between the anchors. Infinity sets no bound.
    ["cpSlideJointGetMax", "cpSlideJointSetMax"]
    max, set_max: f64, UpperBound;
}

kind! {
    PivotJoint("cpConstraintIsPivotJoint") by as_pivot, as_pivot_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpPivotJointGetAnchorA", "cpPivotJointSetAnchorA"]
    anchor_a, set_anchor_a: Vect;

    /// The anchor on the second body, in its coordinates.
    ["cpPivotJointGetAnchorB", "cpPivotJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect;
}

kind! {
    GrooveJoint("cpConstraintIsGrooveJoint") by as_groove, as_groove_mut;

    /// The anchor on the second body, in its coordinates.
    ["cpGrooveJointGetAnchorB", "cpGrooveJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect;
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

kind! {
    RotaryLimitJoint("cpConstraintIsRotaryLimitJoint") by as_rotary_limit, as_rotary_limit_mut;

    /// The least angle, in radians.
    ["cpRotaryLimitJointGetMin", "cpRotaryLimitJointSetMin"]
    min, set_min: f64, LowerBound;

    /// The greatest angle, in radians.
    ["cpRotaryLimitJointGetMax", "cpRotaryLimitJointSetMax"]
    max, set_max: f64, UpperBound;
}

kind! {
    RatchetJoint("cpConstraintIsRatchetJoint") by as_ratchet, as_ratchet_mut;

    /// The angle of the tooth that it last passed, in radians.
    ["cpRatchetJointGetAngle", "cpRatchetJointSetAngle"]
    angle, set_angle: f64, Finite;

    /// The angle of the first tooth, in radians.
    ["cpRatchetJointGetPhase", "cpRatchetJointSetPhase"]
    phase, set_phase: f64, Finite;

    /// The angle between teeth, in radians. Its sign picks the free direction.
    ["cpRatchetJointGetRatchet", "cpRatchetJointSetRatchet"]
    ratchet, set_ratchet: f64, Invertible;
}

kind! {
    GearJoint("cpConstraintIsGearJoint") by as_gear, as_gear_mut;

    /// What it holds the second body's angle times the ratio, less the first's, at. In radians.
    ["cpGearJointGetPhase", "cpGearJointSetPhase"]
    phase, set_phase: f64, Finite;
}

kind! {
    SimpleMotor("cpConstraintIsSimpleMotor") by as_simple_motor, as_simple_motor_mut;

    /// The first body's angular velocity less the second's, in radians a second.
    ["cpSimpleMotorGetRate", "cpSimpleMotorSetRate"]
    rate, set_rate: f64, Number;
}

impl GrooveJoint {
    /// One end of the groove, in the first body's coordinates.
    #[doc(alias = "cpGrooveJointGetGrooveA")]
    #[must_use]
    pub fn groove_a(&self) -> Vect {
        self.raw.groove_a()
    }

    /// The other end of the groove.
    #[doc(alias = "cpGrooveJointGetGrooveB")]
    #[must_use]
    pub fn groove_b(&self) -> Vect {
        self.raw.groove_b()
    }

    /// Moves both ends of the groove, and wakes both bodies.
    ///
    /// # Panics
    ///
    /// Unless the ends are finite and apart.
    #[doc(alias = "cpGrooveJointSetGrooveA", alias = "cpGrooveJointSetGrooveB")]
    #[track_caller]
    pub fn set_groove(&mut self, groove_a: impl Into<Vect>, groove_b: impl Into<Vect>) {
        let (a, b) = (groove_a.into(), groove_b.into());
        check_groove(self.subject(), a, b).or_panic();
        self.raw.set_groove(a, b);
    }
}

impl GearJoint {
    /// How many turns the first body makes for each of the second.
    #[doc(alias = "cpGearJointGetRatio")]
    #[must_use]
    pub fn ratio(&self) -> f64 {
        self.raw.ratio()
    }

    /// Sets [`ratio`](Self::ratio), and wakes both bodies.
    ///
    /// # Panics
    ///
    /// Unless the ratio is finite, and not zero.
    #[doc(alias = "cpGearJointSetRatio")]
    #[track_caller]
    pub fn set_ratio(&mut self, ratio: f64) {
        self.subject().number("ratio", ratio, Rule::Invertible).or_panic();
        self.raw.set_ratio(ratio);
    }
}
