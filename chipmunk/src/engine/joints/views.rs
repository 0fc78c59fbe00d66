//! The handles of each kind of constraint.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use chipmunk_sys as sys;

use super::JointStruct;
use crate::engine::handles::{Address, Constraint, accessors, view};
use crate::engine::memory::Ptr;
use crate::math::Vect;

/// A constraint whose struct is a `C`.
#[repr(transparent)]
pub struct RawJoint<C>(PhantomData<C>, Address<sys::cpConstraint>);

impl<C: JointStruct> RawJoint<C> {
    fn read(&self) -> Ptr<C> {
        self.1.get().fields()
    }

    fn edit(&mut self) -> Ptr<C> {
        self.1.get().edit().fields()
    }

    pub fn wake(&mut self) {
        self.1.get().wake();
    }
}

macro_rules! joint_view {
    ($(#[$doc:meta])* $name:ident($c:ident); $($accessors:tt)*) => {
        view! { $(#[$doc])* $name(RawJoint<sys::$c>) of sys::cpConstraint }

        impl RawJoint<sys::$c> {
            accessors! { $($accessors)* }
        }

        impl $name {
            pub(crate) fn of(constraint: &Constraint) -> Option<&Self> {
                let joint = constraint.raw.read();
                (joint.kind() == sys::$c::KIND).then(|| constraint.raw.0.lend(joint))
            }

            pub(crate) fn of_mut(constraint: &mut Constraint) -> Option<&mut Self> {
                let joint = constraint.raw.read();
                (joint.kind() == sys::$c::KIND).then(|| constraint.raw.0.lend_mut(joint))
            }
        }

        impl Deref for $name {
            type Target = Constraint;

            fn deref(&self) -> &Constraint {
                self.raw.1.lend(self.raw.1.get())
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut Constraint {
                self.raw.1.lend_mut(self.raw.1.get())
            }
        }
    };
}

joint_view! {
    /// A rod: it holds two anchors at a fixed distance.
    PinJoint(cpPinJoint);
    anchor_a, set_anchor_a: Vect = [anchorA];
    anchor_b, set_anchor_b: Vect = [anchorB];
    dist, set_dist: f64 = [dist];
}

joint_view! {
    /// A chain: it holds two anchors within a range of distances.
    SlideJoint(cpSlideJoint);
    anchor_a, set_anchor_a: Vect = [anchorA];
    anchor_b, set_anchor_b: Vect = [anchorB];
    min, set_min: f64 = [min];
    max, set_max: f64 = [max];
}

joint_view! {
    /// A hinge: it holds two anchors together.
    PivotJoint(cpPivotJoint);
    anchor_a, set_anchor_a: Vect = [anchorA];
    anchor_b, set_anchor_b: Vect = [anchorB];
}

joint_view! {
    /// A rail: it holds an anchor of the second body on a line of the first.
    GrooveJoint(cpGrooveJoint);
    anchor_b, set_anchor_b: Vect = [anchorB];
    groove_a: Vect = [grv_a];
    groove_b: Vect = [grv_b];
}

joint_view! {
    /// A spring between two anchors.
    DampedSpring(cpDampedSpring);
    anchor_a, set_anchor_a: Vect = [anchorA];
    anchor_b, set_anchor_b: Vect = [anchorB];
    rest_length, set_rest_length: f64 = [restLength];
    stiffness, set_stiffness: f64 = [stiffness];
    damping, set_damping: f64 = [damping];
}

joint_view! {
    /// A spring on the angle between two bodies.
    DampedRotarySpring(cpDampedRotarySpring);
    rest_angle, set_rest_angle: f64 = [restAngle];
    stiffness, set_stiffness: f64 = [stiffness];
    damping, set_damping: f64 = [damping];
}

joint_view! {
    /// It holds the second body's angle, less the first's, within a range.
    RotaryLimitJoint(cpRotaryLimitJoint);
    min, set_min: f64 = [min];
    max, set_max: f64 = [max];
}

joint_view! {
    /// A socket wrench: the bodies turn freely one way, and catch on teeth the other.
    RatchetJoint(cpRatchetJoint);
    angle, set_angle: f64 = [angle];
    phase, set_phase: f64 = [phase];
    ratchet, set_ratchet: f64 = [ratchet];
}

joint_view! {
    /// It makes the first body turn `ratio` times as far as the second.
    GearJoint(cpGearJoint);
    phase, set_phase: f64 = [phase];
    ratio: f64 = [ratio];
}

joint_view! {
    /// It turns two bodies against each other at a steady rate. Give it a `max_force`.
    SimpleMotor(cpSimpleMotor);
    rate, set_rate: f64 = [rate];
}

impl RawJoint<sys::cpGrooveJoint> {
    pub fn set_groove(&mut self, a: Vect, b: Vect) {
        self.wake();
        self.edit().grv_a = a.to_c();
        // SAFETY: LIVE; its bodies are awake.
        unsafe { sys::cpGrooveJointSetGrooveB(self.edit().raw().cast(), b.to_c()) };
    }
}

impl RawJoint<sys::cpGearJoint> {
    pub fn set_ratio(&mut self, ratio: f64) {
        self.wake();
        // SAFETY: LIVE; its bodies are awake.
        unsafe { sys::cpGearJointSetRatio(self.edit().raw().cast(), ratio) };
    }
}
