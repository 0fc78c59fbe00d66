//! The wheel joint.

use super::kind::kind;
use super::parts::parts;
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::models::Wheel;
use crate::engine::WheelJoint;
use crate::math::Vect;

impl ConstraintDef {
    /// Hangs a wheel, the second body, on a chassis. `point` is the hub and `axis` the direction of
    /// the suspension, both in the world. The [`spring`](Self::spring()) and the
    /// [`limits`](Self::limits()) act along the axis, and the [`motor`](Self::motor()) turns the wheel.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// let chassis = space.add_body(BodyDef::dynamic(100.0, f64::INFINITY))?;
    /// let wheel = space.add_body(BodyDef::dynamic(10.0, 0.5).position([1.0, -0.5]))?;
    /// let axle = ConstraintDef::wheel_at([1.0, -0.5], [0.0, 1.0]).limits(-0.2, 0.2).motor(-20.0, 50.0);
    /// space.add_constraint(chassis, wheel, axle.collide_bodies(false))?;
    ///
    /// for _ in 0..120 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert_eq!(space[wheel].angular_velocity(), -20.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "suspension")]
    #[must_use]
    pub fn wheel_at(point: impl Into<Vect>, axis: impl Into<Vect>) -> Self {
        Joint::WheelAt { point: point.into(), axis: axis.into() }.into()
    }

    /// As [`wheel_at`](Self::wheel_at), with each anchor in its body's coordinates, and the
    /// axis in the first's.
    #[must_use]
    pub fn wheel(
        anchor_a: impl Into<Vect>,
        anchor_b: impl Into<Vect>,
        axis: impl Into<Vect>,
    ) -> Self {
        Joint::Wheel { anchor_a: anchor_a.into(), anchor_b: anchor_b.into(), axis: axis.into() }
            .into()
    }
}

kind! {
    WheelJoint() by as_wheel, as_wheel_mut;

    /// The torque at which its motor stalls. It is zero by default, which turns the motor off.
    max_motor_torque, set_max_motor_torque: f64, NonNegativeOrInfinite;
}

parts!(WheelJoint: anchors, translation, spring, drive);

impl WheelJoint {
    /// The wheel's angular velocity less the chassis's, in radians a second.
    #[must_use]
    pub fn angular_speed(&self) -> f64 {
        self.raw.pair().angular_speed()
    }

    /// The torque that its motor applied to the second body in the last step.
    #[must_use]
    pub fn motor_torque(&self) -> f64 {
        self.raw.force_of(Wheel::motor_impulse(self.raw.totals()))
    }
}
