//! The prismatic joint.

use super::kind::kind;
use super::parts::parts;
use crate::data::{ConstraintDef, Joint};
use crate::dynamics::models::Prismatic;
use crate::engine::PrismaticJoint;
use crate::math::Vect;

impl ConstraintDef {
    /// A slider through a point of the world and along an axis of the world, whose translation is
    /// zero when it is added. It can have [`limits`](Self::limits()), a [`motor`](Self::motor()) and
    /// a [`spring`](Self::spring()).
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.set_gravity([0.0, -10.0]);
    /// let lift = space.add_body(BodyDef::dynamic(100.0, 50.0))?;
    /// let shaft = ConstraintDef::prismatic_at([0.0, 0.0], [0.0, 1.0]).motor(1.5, 5000.0);
    /// let shaft = space.add_constraint(space.static_body(), lift, shaft)?;
    ///
    /// for _ in 0..120 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// let shaft = space[shaft].as_prismatic().unwrap();
    /// assert!((shaft.speed() - 1.5).abs() < 1e-9 && (shaft.motor_force() - 1000.0).abs() < 1e-6);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "slider", alias = "piston")]
    #[must_use]
    pub fn prismatic_at(point: impl Into<Vect>, axis: impl Into<Vect>) -> Self {
        Joint::PrismaticAt { point: point.into(), axis: axis.into() }.into()
    }

    /// As [`prismatic_at`](Self::prismatic_at), with each anchor in its body's coordinates, and the
    /// axis in the first's.
    #[must_use]
    pub fn prismatic(
        anchor_a: impl Into<Vect>,
        anchor_b: impl Into<Vect>,
        axis: impl Into<Vect>,
    ) -> Self {
        Joint::Prismatic {
            anchor_a: anchor_a.into(),
            anchor_b: anchor_b.into(),
            axis: axis.into(),
            reference_angle: None,
        }
        .into()
    }
}

kind! {
    PrismaticJoint() by as_prismatic, as_prismatic_mut;

    /// The force at which its motor stalls. It is zero by default, which turns the motor off.
    max_motor_force, set_max_motor_force: f64, NonNegativeOrInfinite;
}

parts!(PrismaticJoint: anchors, reference_angle, translation, spring, drive);

impl PrismaticJoint {
    /// The force that its motor applied to the second body in the last step.
    #[must_use]
    pub fn motor_force(&self) -> f64 {
        self.raw.force_of(Prismatic::motor_impulse(self.raw.totals()))
    }
}
