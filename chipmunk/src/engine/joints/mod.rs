//! What differs between the ten kinds of constraint in memory.

mod settings;
mod views;

use std::mem::offset_of;

use chipmunk_sys as sys;

pub use self::views::{
    DampedRotarySpring, DampedSpring, GearJoint, GrooveJoint, PinJoint, PivotJoint, RatchetJoint,
    RotaryLimitJoint, SimpleMotor, SlideJoint,
};
use super::memory::cell::ConstraintExtra;
use super::memory::{ConstraintPtr, Ptr, WorldPtr};

macro_rules! joint_kinds {
    ($($kind:ident: $c:ident { $($($impulse:ident).+),* })*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum JointKind { $($kind),* }

        impl JointKind {
            pub fn size(self) -> usize {
                match self { $(Self::$kind => size_of::<sys::$c>()),* }
            }

            #[inline]
            fn impulse_offsets(self) -> &'static [usize] {
                match self { $(Self::$kind => &[$(offset_of!(sys::$c, $($impulse).+)),*]),* }
            }
        }

        $(impl JointStruct for sys::$c { const KIND: JointKind = JointKind::$kind; })*
    };
}

/// The C struct of one kind of constraint.
pub trait JointStruct {
    const KIND: JointKind;
}

// Besides its settings, only these impulses outlast a step. C computes the rest before each use.
joint_kinds! {
    Pin: cpPinJoint { jnAcc }
    Slide: cpSlideJoint { jnAcc }
    Pivot: cpPivotJoint { jAcc.x, jAcc.y }
    Groove: cpGrooveJoint { jAcc.x, jAcc.y }
    DampedSpring: cpDampedSpring { jAcc }
    DampedRotarySpring: cpDampedRotarySpring { jAcc }
    RotaryLimit: cpRotaryLimitJoint { jAcc }
    Ratchet: cpRatchetJoint { jAcc }
    Gear: cpGearJoint { jAcc }
    SimpleMotor: cpSimpleMotor { jAcc }
}

impl JointKind {
    /// A zeroed constraint of this kind.
    pub(in crate::engine) fn allocate(self, world: WorldPtr) -> ConstraintPtr {
        let extra = ConstraintExtra { previous: [None; 2], kind: self, closures: [false; 3] };
        ConstraintPtr::allocate(self.size(), Some(world), extra)
    }

    /// Whether it only turns its bodies.
    pub fn is_angular(self) -> bool {
        !matches!(self, Self::Pin | Self::Slide | Self::Pivot | Self::Groove | Self::DampedSpring)
    }
}

impl ConstraintPtr {
    #[inline]
    pub fn kind(self) -> JointKind {
        self.extra().kind
    }

    /// The struct of its kind, which must be `T`'s.
    #[inline]
    pub fn fields<T: JointStruct>(self) -> Ptr<T> {
        assert!(self.kind() == T::KIND);
        // SAFETY: CELL.
        unsafe { self.cast() }
    }

    /// The impulses that it carries from one step to the next.
    #[inline]
    pub fn impulses(self) -> impl Iterator<Item = Ptr<f64>> {
        let offsets = self.kind().impulse_offsets().iter();
        // SAFETY: CELL; the offsets are those of `f64` fields in the struct of its kind.
        offsets.map(move |&offset| unsafe { Ptr::new(self.raw().byte_add(offset).cast()) })
    }
}

/// The function that C gives a new spring, which it does not export by name.
pub fn default_spring_force() -> sys::cpDampedSpringForceFunc {
    let (none, zero) = (std::ptr::null_mut(), sys::cpVect { x: 0.0, y: 0.0 });
    // SAFETY: zeroes are valid for a C struct, and C only stores the bodies.
    unsafe {
        (*sys::cpDampedSpringInit(&mut std::mem::zeroed(), none, none, zero, zero, 0.0, 0.0, 0.0))
            .springForceFunc
    }
}

/// As [`default_spring_force`], for a rotary spring.
pub fn default_spring_torque() -> sys::cpDampedRotarySpringTorqueFunc {
    let none = std::ptr::null_mut();
    // SAFETY: zeroes are valid for a C struct, and C only stores the bodies.
    unsafe {
        (*sys::cpDampedRotarySpringInit(&mut std::mem::zeroed(), none, none, 0.0, 0.0, 0.0))
            .springTorqueFunc
    }
}
