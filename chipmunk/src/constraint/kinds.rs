//! Typed access to each kind of constraint.

use std::fmt;
use std::ops::{Deref, DerefMut};

use chipmunk_sys as sys;

use super::Constraint;
use super::joint::check_groove;
use crate::check::{OrPanic, Rule};
use crate::math::Vect;
use crate::property::properties;
use crate::raw::Ptr;
use crate::raw::joint::JointKind;
use crate::raw::ptr::view;

macro_rules! kind {
    (
        $(#[$doc:meta])*
        $name:ident($c:ident, $c_test:literal) is $kind:ident by $as:ident, $as_mut:ident;
        $($properties:tt)*
    ) => {
        view! { $(#[$doc])* $name(sys::cpConstraint) }

        impl $name {
            pub(crate) fn fields(&self) -> Ptr<sys::$c> {
                // SAFETY: CELL; this view is made only for a constraint of its kind.
                unsafe { self.c().cast() }
            }

            properties! { $($properties)* }
        }

        impl Constraint {
            #[doc = concat!("This constraint as a [`", stringify!($name), "`], if it is one.")]
            #[doc(alias = $c_test)]
            #[must_use]
            pub fn $as(&self) -> Option<&$name> {
                (self.c().kind() == JointKind::$kind).then(|| $name::at(self.c()))
            }

            #[doc = concat!("This constraint as a [`", stringify!($name), "`] to change, if it is one.")]
            pub fn $as_mut(&mut self) -> Option<&mut $name> {
                (self.c().kind() == JointKind::$kind).then(|| $name::at_mut(self.c()))
            }
        }

        impl Deref for $name {
            type Target = Constraint;

            fn deref(&self) -> &Constraint {
                Constraint::at(self.c())
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Constraint {
                Constraint::at_mut(self.c())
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
    /// A rod: it holds two anchors at a fixed distance.
    PinJoint(cpPinJoint, "cpConstraintIsPinJoint")
        is Pin by as_pin, as_pin_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpPinJointGetAnchorA", "cpPinJointSetAnchorA"]
    anchor_a, set_anchor_a: Vect = anchorA;

    /// The anchor on the second body, in its coordinates.
    ["cpPinJointGetAnchorB", "cpPinJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect = anchorB;

    /// The distance between the anchors.
    ["cpPinJointGetDist", "cpPinJointSetDist"]
    dist, set_dist: f64 = dist, Finite;
}

kind! {
    /// A chain: it holds two anchors within a range of distances.
    SlideJoint(cpSlideJoint, "cpConstraintIsSlideJoint")
        is Slide by as_slide, as_slide_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpSlideJointGetAnchorA", "cpSlideJointSetAnchorA"]
    anchor_a, set_anchor_a: Vect = anchorA;

    /// The anchor on the second body, in its coordinates.
    ["cpSlideJointGetAnchorB", "cpSlideJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect = anchorB;

    /// The least distance between the anchors.
    ["cpSlideJointGetMin", "cpSlideJointSetMin"]
    min, set_min: f64 = min, LowerBound;

    /// The greatest distance between the anchors. Infinity sets no bound.
    ["cpSlideJointGetMax", "cpSlideJointSetMax"]
    max, set_max: f64 = max, UpperBound;
}

kind! {
    /// A hinge: it holds two anchors together.
    PivotJoint(cpPivotJoint, "cpConstraintIsPivotJoint")
        is Pivot by as_pivot, as_pivot_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpPivotJointGetAnchorA", "cpPivotJointSetAnchorA"]
    anchor_a, set_anchor_a: Vect = anchorA;

    /// The anchor on the second body, in its coordinates.
    ["cpPivotJointGetAnchorB", "cpPivotJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect = anchorB;
}

kind! {
    /// A rail: it holds an anchor of the second body on a line of the first.
    GrooveJoint(cpGrooveJoint, "cpConstraintIsGrooveJoint")
        is Groove by as_groove, as_groove_mut;

    /// The anchor on the second body, in its coordinates.
    ["cpGrooveJointGetAnchorB", "cpGrooveJointSetAnchorB"]
    anchor_b, set_anchor_b: Vect = anchorB;
}

kind! {
    /// A spring between two anchors.
    DampedSpring(cpDampedSpring, "cpConstraintIsDampedSpring")
        is DampedSpring by as_damped_spring, as_damped_spring_mut;

    /// The anchor on the first body, in its coordinates.
    ["cpDampedSpringGetAnchorA", "cpDampedSpringSetAnchorA"]
    anchor_a, set_anchor_a: Vect = anchorA;

    /// The anchor on the second body, in its coordinates.
    ["cpDampedSpringGetAnchorB", "cpDampedSpringSetAnchorB"]
    anchor_b, set_anchor_b: Vect = anchorB;

    /// The length at which it pulls neither way.
    ["cpDampedSpringGetRestLength", "cpDampedSpringSetRestLength"]
    rest_length, set_rest_length: f64 = restLength, Finite;

    /// Its force for each unit of stretch.
    ["cpDampedSpringGetStiffness", "cpDampedSpringSetStiffness"]
    stiffness, set_stiffness: f64 = stiffness, Finite;

    /// Its force for each unit of speed.
    ["cpDampedSpringGetDamping", "cpDampedSpringSetDamping"]
    damping, set_damping: f64 = damping, UpperBound;
}

kind! {
    /// A spring on the angle between two bodies.
    DampedRotarySpring(cpDampedRotarySpring, "cpConstraintIsDampedRotarySpring")
        is DampedRotarySpring by as_damped_rotary_spring, as_damped_rotary_spring_mut;

    /// The first body's angle less the second's at which it rests, in radians.
    ["cpDampedRotarySpringGetRestAngle", "cpDampedRotarySpringSetRestAngle"]
    rest_angle, set_rest_angle: f64 = restAngle, Finite;

    /// Its torque for each radian.
    ["cpDampedRotarySpringGetStiffness", "cpDampedRotarySpringSetStiffness"]
    stiffness, set_stiffness: f64 = stiffness, Finite;

    /// Its torque for each radian a second.
    ["cpDampedRotarySpringGetDamping", "cpDampedRotarySpringSetDamping"]
    damping, set_damping: f64 = damping, UpperBound;
}

kind! {
    /// It holds the second body's angle, less the first's, within a range.
    RotaryLimitJoint(cpRotaryLimitJoint, "cpConstraintIsRotaryLimitJoint")
        is RotaryLimit by as_rotary_limit, as_rotary_limit_mut;

    /// The least angle, in radians.
    ["cpRotaryLimitJointGetMin", "cpRotaryLimitJointSetMin"]
    min, set_min: f64 = min, LowerBound;

    /// The greatest angle, in radians.
    ["cpRotaryLimitJointGetMax", "cpRotaryLimitJointSetMax"]
    max, set_max: f64 = max, UpperBound;
}

kind! {
    /// A socket wrench: the bodies turn freely one way, and catch on teeth the other.
    RatchetJoint(cpRatchetJoint, "cpConstraintIsRatchetJoint")
        is Ratchet by as_ratchet, as_ratchet_mut;

    /// The angle of the tooth that it last passed, in radians.
    ["cpRatchetJointGetAngle", "cpRatchetJointSetAngle"]
    angle, set_angle: f64 = angle, Finite;

    /// The angle of the first tooth, in radians.
    ["cpRatchetJointGetPhase", "cpRatchetJointSetPhase"]
    phase, set_phase: f64 = phase, Finite;

    /// The angle between teeth, in radians. Its sign picks the free direction.
    ["cpRatchetJointGetRatchet", "cpRatchetJointSetRatchet"]
    ratchet, set_ratchet: f64 = ratchet, Invertible;
}

kind! {
    /// It makes the first body turn `ratio` times as far as the second.
    GearJoint(cpGearJoint, "cpConstraintIsGearJoint")
        is Gear by as_gear, as_gear_mut;

    /// What it holds the second body's angle times the ratio, less the first's, at. In radians.
    ["cpGearJointGetPhase", "cpGearJointSetPhase"]
    phase, set_phase: f64 = phase, Finite;
}

kind! {
    /// It turns two bodies against each other at a steady rate. Give it a `max_force`.
    SimpleMotor(cpSimpleMotor, "cpConstraintIsSimpleMotor")
        is SimpleMotor by as_simple_motor, as_simple_motor_mut;

    /// The first body's angular velocity less the second's, in radians a second.
    ["cpSimpleMotorGetRate", "cpSimpleMotorSetRate"]
    rate, set_rate: f64 = rate, Number;
}

impl GrooveJoint {
    /// One end of the groove, in the first body's coordinates.
    #[doc(alias = "cpGrooveJointGetGrooveA")]
    #[must_use]
    pub fn groove_a(&self) -> Vect {
        Vect::from_c(self.fields().grv_a)
    }

    /// The other end of the groove.
    #[doc(alias = "cpGrooveJointGetGrooveB")]
    #[must_use]
    pub fn groove_b(&self) -> Vect {
        Vect::from_c(self.fields().grv_b)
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
        self.wake();
        self.fields().grv_a = a.to_c();
        // SAFETY: LIVE and CHECKED.
        unsafe { sys::cpGrooveJointSetGrooveB(self.c().raw(), b.to_c()) };
    }
}

impl GearJoint {
    /// How many turns the first body makes for each of the second.
    #[doc(alias = "cpGearJointGetRatio")]
    #[must_use]
    pub fn ratio(&self) -> f64 {
        self.fields().ratio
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
        self.wake();
        // SAFETY: LIVE and CHECKED.
        unsafe { sys::cpGearJointSetRatio(self.c().raw(), ratio) };
    }
}
