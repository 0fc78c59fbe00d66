//! The weld joint.

use super::Own;
use super::view::joint_view;
use crate::dynamics::models::Weld;
use crate::math::Vect;

joint_view! {
    /// It holds two bodies together as if they were one.
    ///
    /// [`ConstraintDef::weld_at`](crate::ConstraintDef::weld_at) has an example.
    WeldJoint(Own<Weld>);
    anchor_a, set_anchor_a: Vect = [model.anchor_a];
    anchor_b, set_anchor_b: Vect = [model.anchor_b];
    reference_angle, set_reference_angle: f64 = [model.reference_angle];
    frequency, set_frequency: f64 = [model.spring.frequency];
    damping_ratio, set_damping_ratio: f64 = [model.spring.damping_ratio];
}
