//! The mouse joint.

use super::Own;
use super::view::joint_view;
use crate::dynamics::models::Mouse;
use crate::math::Vect;

joint_view! {
    /// It drags an anchor of the second body towards a point of the world, on a spring.
    ///
    /// [`ConstraintDef::mouse_at`](crate::ConstraintDef::mouse_at) has an example.
    MouseJoint(Own<Mouse>);
    anchor_b, set_anchor_b: Vect = [model.anchor_b];
    target, set_target: Vect = [model.target];
    frequency, set_frequency: f64 = [model.spring.frequency];
    damping_ratio, set_damping_ratio: f64 = [model.spring.damping_ratio];
}
