//! The revolute joint.

use super::kind::kind;
use super::parts::parts;
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::models::Revolute;
use crate::engine::RevoluteJoint;
use crate::math::Vect;

impl ConstraintDef {
    /// A hinge at a point of the world, whose angle is zero when it is added. It can have
    /// [`limits`](Self::limits()), a [`motor`](Self::motor()) and a [`spring`](Self::spring()).
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// let door = space.add_body(BodyDef::dynamic(20.0, 2.0).position([0.5, 0.0]))?;
    /// let hinge = ConstraintDef::revolute_at([0.0, 0.0]).limits(0.0, 1.5).motor(2.0, 100.0);
    /// let hinge = space.add_constraint(space.static_body(), door, hinge)?;
    ///
    /// for _ in 0..120 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert!((space[hinge].as_revolute().unwrap().angle() - 1.5).abs() < 0.001);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "hinge")]
    #[must_use]
    pub fn revolute_at(point: impl Into<Vect>) -> Self {
        Joint::RevoluteAt { point: point.into() }.into()
    }

    /// As [`revolute_at`](Self::revolute_at), with each anchor in its body's coordinates.
    #[must_use]
    pub fn revolute(anchor_a: impl Into<Vect>, anchor_b: impl Into<Vect>) -> Self {
        Joint::Revolute {
            anchor_a: anchor_a.into(),
            anchor_b: anchor_b.into(),
            reference_angle: None,
        }
        .into()
    }
}

kind! {
    RevoluteJoint() by as_revolute, as_revolute_mut;

    /// The torque at which its motor stalls. It is zero by default, which turns the motor off.
    max_motor_torque, set_max_motor_torque: f64, NonNegativeOrInfinite;
}

parts!(RevoluteJoint: anchors, reference_angle, angle, spring, drive);

impl RevoluteJoint {
    /// The torque that its motor applied to the second body in the last step.
    #[must_use]
    pub fn motor_torque(&self) -> f64 {
        self.raw.force_of(Revolute::motor_impulse(self.raw.totals()))
    }
}
