//! The mouse joint.

use super::kind::kind;
use super::parts::parts;
use crate::data::{ConstraintDef, Joint};
use crate::engine::MouseJoint;
use crate::math::Vect;

impl ConstraintDef {
    /// Grabs the second body at a point of the world, to drag it wherever you then put the
    /// [`target`](MouseJoint::target). The first body is left alone: pass a static one.
    ///
    /// Give it a [`max_force`](Self::max_force()), or it can pull the body through walls.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// let ball = space.add_body(BodyDef::dynamic(1.0, 1.0))?;
    /// let hand = ConstraintDef::mouse_at([0.0, 0.0]).max_force(1000.0);
    /// let hand = space.add_constraint(space.static_body(), ball, hand)?;
    ///
    /// space[hand].as_mouse_mut().unwrap().set_target([3.0, 4.0]);
    /// for _ in 0..120 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert!(space[ball].position().near(chipmunk::vect(3.0, 4.0), 1e-6));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "drag", alias = "target")]
    #[must_use]
    pub fn mouse_at(point: impl Into<Vect>) -> Self {
        Joint::MouseAt { point: point.into() }.into()
    }

    /// As [`mouse_at`](Self::mouse_at), with the anchor in the second body's coordinates, and
    /// the target in the world's.
    #[must_use]
    pub fn mouse(anchor_b: impl Into<Vect>, target: impl Into<Vect>) -> Self {
        Joint::Mouse { anchor_b: anchor_b.into(), target: target.into() }.into()
    }
}

kind! {
    MouseJoint() by as_mouse, as_mouse_mut;

    /// The anchor on the second body, in its coordinates.
    anchor_b, set_anchor_b: Vect;

    /// Where it pulls that anchor, in world coordinates.
    target, set_target: Vect;
}

parts!(MouseJoint: spring);

impl MouseJoint {
    /// From the target to the anchor, in world coordinates.
    #[must_use]
    pub fn translation(&self) -> Vect {
        self.raw.model().anchors(&self.raw.pair()).gap.to_vect()
    }

    /// How fast the anchor moves through the world.
    #[must_use]
    pub fn speed(&self) -> f64 {
        self.raw.model().speed(&self.raw.pair())
    }
}
