//! The wheel joint.

use super::Own;
use super::view::joint_view;
use crate::data::JointLimits;
use crate::dynamics::models::Wheel;
use crate::math::Vect;

joint_view! {
    /// A wheel's suspension: the second body slides on a spring, and turns freely or by a motor.
    ///
    /// [`ConstraintDef::wheel_at`](crate::ConstraintDef::wheel_at) has an example.
    WheelJoint(Own<Wheel>);
    anchor_a, set_anchor_a: Vect = [model.anchor_a];
    anchor_b, set_anchor_b: Vect = [model.anchor_b];
    axis, set_axis: Vect = [model.axis];
    frequency, set_frequency: f64 = [model.drive.spring.frequency];
    damping_ratio, set_damping_ratio: f64 = [model.drive.spring.damping_ratio];
    spring_target, set_spring_target: f64 = [model.drive.spring.target];
    limits, set_limits: JointLimits = [model.drive.limits];
    motor_speed, set_motor_speed: f64 = [model.drive.motor.speed];
    max_motor_torque, set_max_motor_torque: f64 = [model.drive.motor.max_force];
}
