//! Joints, springs and motors.

mod damped_rotary_spring;
mod damped_spring;
mod gear;
mod groove;
mod kind;
mod mouse;
mod parts;
mod pin;
mod pivot;
mod prismatic;
mod ratchet;
mod revolute;
mod rotary_limit;
mod simple_motor;
mod slide;
mod weld;
mod wheel;

use std::fmt;

use crate::data::{ConstraintDef, Joint};
use crate::engine::Constraint;
use crate::id::{BodyId, ConstraintId};
use crate::math::Vect;
use crate::property::{identity, properties};

impl Constraint {
    identity!(
        ConstraintId,
        "cpConstraintGetUserData",
        "cpConstraintSetUserData",
        "cpSpaceContainsConstraint"
    );

    /// The definition of a constraint like this one is now.
    #[must_use]
    pub fn to_def(&self) -> ConstraintDef {
        self.raw.to_def()
    }

    /// Its kind, with the settings of that kind.
    #[must_use]
    pub fn joint(&self) -> Joint {
        self.to_def().joint
    }

    /// The first of its bodies.
    #[doc(alias = "cpConstraintGetBodyA")]
    #[must_use]
    pub fn body_a(&self) -> BodyId {
        self.raw.bodies()[0]
    }

    /// The second of its bodies.
    #[doc(alias = "cpConstraintGetBodyB")]
    #[must_use]
    pub fn body_b(&self) -> BodyId {
        self.raw.bodies()[1]
    }

    properties! {
        /// The most force, or torque, that it applies. Infinite by default.
        ///
        /// As in C, the two damped springs ignore it, unless the space has [corrections](crate::Space::set_corrections).
        ["cpConstraintGetMaxForce", "cpConstraintSetMaxForce"]
        max_force, set_max_force: f64, NonNegativeOrInfinite;

        /// The share of its error that is left uncorrected after a second. By default 0.9⁶⁰, which
        /// corrects a tenth in every sixtieth of a second.
        ["cpConstraintGetErrorBias", "cpConstraintSetErrorBias"]
        error_bias, set_error_bias: f64, NonNegative;

        /// The highest speed at which it corrects its error. Infinite by default. With zero it only
        /// matches velocities, as friction does.
        ["cpConstraintGetMaxBias", "cpConstraintSetMaxBias"]
        max_bias, set_max_bias: f64, NonNegativeOrInfinite;

        /// It breaks when the length of its [`reaction_force`](Self::reaction_force) exceeds this:
        /// the step removes it, and [reports](crate::SpaceView::break_events) that. Infinite by default.
        break_force, set_break_force: f64, NonNegativeOrInfinite;

        /// As [`break_force`](Self::break_force), for its [`reaction_torque`](Self::reaction_torque)
        /// either way round.
        break_torque, set_break_torque: f64, NonNegativeOrInfinite;
    }

    /// The force that it applied to its second body in the last step, at that body's anchor and in
    /// world coordinates. Its motor, spring and limits are all counted.
    #[must_use]
    pub fn reaction_force(&self) -> Vect {
        self.raw.reaction().linear
    }

    /// The torque that it applied to its second body in the last step, besides that of
    /// [`reaction_force`](Self::reaction_force). It is positive where it makes the body's angle grow.
    #[must_use]
    pub fn reaction_torque(&self) -> f64 {
        self.raw.reaction().angular
    }

    /// Whether its two bodies still collide with each other. On by default.
    ///
    /// It covers every shape of both bodies. Turned off on a hinge to the space's static body, it
    /// lets the door through every wall of that body, so give such a hinge a static body of its own.
    #[doc(alias = "cpConstraintGetCollideBodies")]
    #[must_use]
    pub fn collide_bodies(&self) -> bool {
        self.raw.collide_bodies()
    }

    /// Sets [`collide_bodies`](Self::collide_bodies), and wakes both.
    #[doc(alias = "cpConstraintSetCollideBodies")]
    pub fn set_collide_bodies(&mut self, collide_bodies: bool) {
        self.raw.wake();
        self.raw.set_collide_bodies(collide_bodies);
    }

    /// The impulse that it applied in the last step. Divide by the time step for its force.
    ///
    /// As in C, it is a magnitude for every kind but the two springs. A damped spring's is negative
    /// while it pulls, so compare `impulse().abs()` to break a joint. A damped rotary spring's is
    /// signed too, and counts the damping with the wrong sign. With
    /// [corrections](crate::Space::set_corrections), both give the magnitude of what they applied.
    #[doc(alias = "cpConstraintGetImpulse")]
    #[must_use]
    pub fn impulse(&self) -> f64 {
        self.raw.impulse()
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
