//! Joints, springs and motors.

mod def;
mod joint;
mod kinds;

use std::fmt;

use chipmunk_sys as sys;

pub use self::def::ConstraintDef;
pub(crate) use self::def::default_bias;
pub use self::joint::Joint;
pub use self::kinds::{
    DampedRotarySpring, DampedSpring, GearJoint, GrooveJoint, PinJoint, PivotJoint, RatchetJoint,
    RotaryLimitJoint, SimpleMotor, SlideJoint,
};
use crate::id::{BodyId, ConstraintId};
use crate::property::{identity, properties};
use crate::raw::ConstraintPtr;
use crate::raw::ptr::view;

view! {
    /// A joint, spring or motor between two bodies.
    ///
    /// It has what all ten kinds share. The `as_` methods give the rest.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// let wheel = space.add_body(BodyDef::dynamic(1.0, 50.0))?;
    /// let motor = space.add_constraint(wheel, space.static_body(), ConstraintDef::simple_motor(0.0))?;
    ///
    /// space[motor].as_simple_motor_mut().expect("a motor").set_rate(3.0);
    /// space.step(1.0 / 60.0)?;
    /// assert_eq!(space[wheel].angular_velocity(), 3.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "cpConstraint")]
    Constraint(sys::cpConstraint)
}

impl Constraint {
    identity!(
        ConstraintId,
        "cpConstraintGetUserData",
        "cpConstraintSetUserData",
        "cpSpaceContainsConstraint"
    );

    fn fields(&self) -> ConstraintPtr {
        self.c()
    }

    pub(crate) fn wake(&mut self) {
        self.c().bodies().into_iter().for_each(|body| body.wake());
    }

    /// The first of its bodies.
    #[doc(alias = "cpConstraintGetBodyA")]
    #[must_use]
    pub fn body_a(&self) -> BodyId {
        self.c().body_a().id()
    }

    /// The second of its bodies.
    #[doc(alias = "cpConstraintGetBodyB")]
    #[must_use]
    pub fn body_b(&self) -> BodyId {
        self.c().body_b().id()
    }

    properties! {
        /// The most force, or torque, that it applies. Infinite by default.
        ///
        /// As in C, springs ignore it: clamp their force in a
        /// [force function](crate::Space::set_spring_force_func) instead.
        ["cpConstraintGetMaxForce", "cpConstraintSetMaxForce"]
        max_force, set_max_force: f64 = maxForce, NonNegativeOrInfinite;

        /// The share of its error that is left uncorrected after a second. By default 0.9⁶⁰, which
        /// corrects a tenth in every sixtieth of a second.
        ["cpConstraintGetErrorBias", "cpConstraintSetErrorBias"]
        error_bias, set_error_bias: f64 = errorBias, NonNegative;

        /// The highest speed at which it corrects its error. Infinite by default. With zero it only
        /// matches velocities, as friction does.
        ["cpConstraintGetMaxBias", "cpConstraintSetMaxBias"]
        max_bias, set_max_bias: f64 = maxBias, NonNegativeOrInfinite;
    }

    /// Whether its two bodies still collide with each other. On by default.
    ///
    /// It covers every shape of both bodies. Turned off on a hinge to the space's static body, it
    /// lets the door through every wall of that body, so give such a hinge a static body of its own.
    #[doc(alias = "cpConstraintGetCollideBodies")]
    #[must_use]
    pub fn collide_bodies(&self) -> bool {
        self.c().collideBodies != 0
    }

    /// Sets [`collide_bodies`](Self::collide_bodies), and wakes both.
    #[doc(alias = "cpConstraintSetCollideBodies")]
    pub fn set_collide_bodies(&mut self, collide_bodies: bool) {
        self.wake();
        self.c().collideBodies = collide_bodies.into();
    }

    /// The impulse that it applied in the last step. Divide by the time step for its force.
    ///
    /// As in C, it is a magnitude for every kind but the two springs. A damped spring's is negative
    /// while it pulls, so compare `impulse().abs()` to break a joint. A damped rotary spring's is
    /// signed too, and counts the damping with the wrong sign.
    #[doc(alias = "cpConstraintGetImpulse")]
    #[must_use]
    pub fn impulse(&self) -> f64 {
        // SAFETY: LIVE; it only reads.
        unsafe { sys::cpConstraintGetImpulse(self.c().raw()) }
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Constraint")
            .field("id", &self.id())
            .field("body_a", &self.body_a())
            .field("body_b", &self.body_b())
            .field("joint", &self.joint())
            .finish_non_exhaustive()
    }
}
