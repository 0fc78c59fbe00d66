//! The weld joint.

use super::kind::kind;
use super::parts::parts;
use crate::data::{ConstraintDef, Joint};
use crate::engine::WeldJoint;
use crate::math::Vect;

impl ConstraintDef {
    /// Joins two bodies at a point of the world, in the pose that they have when it is added.
    ///
    /// It is as stiff as the space's iterations can keep stable, so it gives a little under load.
    /// A [`spring`](Self::spring()) makes it softer.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.set_gravity([0.0, -10.0]);
    /// let shelf = space.add_body(BodyDef::dynamic(2.0, 0.2).position([0.5, 0.0]))?;
    /// let weld = space.add_constraint(space.static_body(), shelf, ConstraintDef::weld_at([0.0, 0.0]))?;
    ///
    /// for _ in 0..120 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert!((space[weld].reaction_force().y - 20.0).abs() < 0.01);
    /// assert!((space[weld].reaction_torque() - 10.0).abs() < 0.01);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "fixed", alias = "glue")]
    #[must_use]
    pub fn weld_at(point: impl Into<Vect>) -> Self {
        Joint::WeldAt { point: point.into() }.into()
    }

    /// As [`weld_at`](Self::weld_at), with each anchor in its body's coordinates.
    #[must_use]
    pub fn weld(anchor_a: impl Into<Vect>, anchor_b: impl Into<Vect>) -> Self {
        Joint::Weld { anchor_a: anchor_a.into(), anchor_b: anchor_b.into(), reference_angle: None }
            .into()
    }
}

kind! {
    WeldJoint() by as_weld, as_weld_mut;
}

parts!(WeldJoint: anchors, reference_angle, angle, spring);
