//! From a constraint's definition to C's struct, and back.

use chipmunk_sys as sys;

use super::JointKind;
use crate::data::{ConstraintDef, Joint};
use crate::engine::memory::{BodyPtr, ConstraintPtr};
use crate::math::{Transform, Vect};

impl JointKind {
    pub fn of(joint: &Joint) -> Self {
        match joint {
            Joint::Pin { .. } => Self::Pin,
            Joint::Slide { .. } => Self::Slide,
            Joint::Pivot { .. } => Self::Pivot,
            Joint::PivotAt { .. } => Self::Pivot,
            Joint::Groove { .. } => Self::Groove,
            Joint::DampedSpring { .. } => Self::DampedSpring,
            Joint::DampedRotarySpring { .. } => Self::DampedRotarySpring,
            Joint::RotaryLimit { .. } => Self::RotaryLimit,
            Joint::Ratchet { .. } => Self::Ratchet,
            Joint::Gear { .. } => Self::Gear,
            Joint::SimpleMotor { .. } => Self::SimpleMotor,
        }
    }
}

impl ConstraintPtr {
    /// Sets up a cell of the right kind, unlinked.
    pub fn initialize(mut self, def: &ConstraintDef, bodies: [BodyPtr; 2]) {
        self.initialize_kind(&def.joint, bodies);
        (self.maxForce, self.errorBias, self.maxBias) =
            (def.max_force, def.error_bias, def.max_bias);
        self.collideBodies = def.collide_bodies.into();
        self.header().user_data = def.user_data;
    }

    pub fn to_def(self) -> ConstraintDef {
        ConstraintDef {
            joint: self.joint(),
            max_force: self.maxForce,
            error_bias: self.errorBias,
            max_bias: self.maxBias,
            collide_bodies: self.collideBodies != 0,
            user_data: self.header().user_data,
        }
    }

    /// Has C set up a cell of this joint's kind. It wakes nothing.
    fn initialize_kind(self, joint: &Joint, [body_a, body_b]: [BodyPtr; 2]) {
        assert!(self.kind() == JointKind::of(joint));
        let (c, a, b) = (self.raw(), body_a.raw(), body_b.raw());
        // SAFETY: CELL gives it the size of its kind; LIVE and CHECKED.
        unsafe {
            match *joint {
                Joint::Pin { anchor_a, anchor_b, dist } => {
                    let pin =
                        &mut *sys::cpPinJointInit(c.cast(), a, b, anchor_a.to_c(), anchor_b.to_c());
                    pin.dist = dist.unwrap_or(pin.dist);
                }
                Joint::Slide { anchor_a, anchor_b, min, max } => {
                    sys::cpSlideJointInit(
                        c.cast(),
                        a,
                        b,
                        anchor_a.to_c(),
                        anchor_b.to_c(),
                        min,
                        max,
                    );
                }
                Joint::Pivot { anchor_a, anchor_b } => {
                    sys::cpPivotJointInit(c.cast(), a, b, anchor_a.to_c(), anchor_b.to_c());
                }
                Joint::PivotAt { point } => {
                    let [on_a, on_b] = [body_a, body_b].map(|body| {
                        Transform::from_c(body.transform).rigid_inverse().point(point).to_c()
                    });
                    sys::cpPivotJointInit(c.cast(), a, b, on_a, on_b);
                }
                Joint::Groove { groove_a, groove_b, anchor_b } => {
                    sys::cpGrooveJointInit(
                        c.cast(),
                        a,
                        b,
                        groove_a.to_c(),
                        groove_b.to_c(),
                        anchor_b.to_c(),
                    );
                }
                Joint::DampedSpring { anchor_a, anchor_b, rest_length, stiffness, damping } => {
                    let (on_a, on_b) = (anchor_a.to_c(), anchor_b.to_c());
                    sys::cpDampedSpringInit(
                        c.cast(),
                        a,
                        b,
                        on_a,
                        on_b,
                        rest_length,
                        stiffness,
                        damping,
                    );
                }
                Joint::DampedRotarySpring { rest_angle, stiffness, damping } => {
                    sys::cpDampedRotarySpringInit(c.cast(), a, b, rest_angle, stiffness, damping);
                }
                Joint::RotaryLimit { min, max } => {
                    _ = sys::cpRotaryLimitJointInit(c.cast(), a, b, min, max)
                }
                Joint::Ratchet { phase, ratchet, angle } => {
                    let joint = &mut *sys::cpRatchetJointInit(c.cast(), a, b, phase, ratchet);
                    joint.angle = angle.unwrap_or(joint.angle);
                }
                Joint::Gear { phase, ratio } => {
                    _ = sys::cpGearJointInit(c.cast(), a, b, phase, ratio)
                }
                Joint::SimpleMotor { rate } => _ = sys::cpSimpleMotorInit(c.cast(), a, b, rate),
            }
        }
    }

    fn joint(self) -> Joint {
        match self.kind() {
            JointKind::Pin => {
                let joint = self.fields::<sys::cpPinJoint>();
                Joint::Pin {
                    anchor_a: Vect::from_c(joint.anchorA),
                    anchor_b: Vect::from_c(joint.anchorB),
                    dist: Some(joint.dist),
                }
            }
            JointKind::Slide => {
                let joint = self.fields::<sys::cpSlideJoint>();
                Joint::Slide {
                    anchor_a: Vect::from_c(joint.anchorA),
                    anchor_b: Vect::from_c(joint.anchorB),
                    min: joint.min,
                    max: joint.max,
                }
            }
            JointKind::Pivot => {
                let joint = self.fields::<sys::cpPivotJoint>();
                Joint::Pivot {
                    anchor_a: Vect::from_c(joint.anchorA),
                    anchor_b: Vect::from_c(joint.anchorB),
                }
            }
            JointKind::Groove => {
                let joint = self.fields::<sys::cpGrooveJoint>();
                Joint::Groove {
                    groove_a: Vect::from_c(joint.grv_a),
                    groove_b: Vect::from_c(joint.grv_b),
                    anchor_b: Vect::from_c(joint.anchorB),
                }
            }
            JointKind::DampedSpring => {
                let joint = self.fields::<sys::cpDampedSpring>();
                Joint::DampedSpring {
                    anchor_a: Vect::from_c(joint.anchorA),
                    anchor_b: Vect::from_c(joint.anchorB),
                    rest_length: joint.restLength,
                    stiffness: joint.stiffness,
                    damping: joint.damping,
                }
            }
            JointKind::DampedRotarySpring => {
                let joint = self.fields::<sys::cpDampedRotarySpring>();
                Joint::DampedRotarySpring {
                    rest_angle: joint.restAngle,
                    stiffness: joint.stiffness,
                    damping: joint.damping,
                }
            }
            JointKind::RotaryLimit => {
                let joint = self.fields::<sys::cpRotaryLimitJoint>();
                Joint::RotaryLimit { min: joint.min, max: joint.max }
            }
            JointKind::Ratchet => {
                let joint = self.fields::<sys::cpRatchetJoint>();
                Joint::Ratchet {
                    phase: joint.phase,
                    ratchet: joint.ratchet,
                    angle: Some(joint.angle),
                }
            }
            JointKind::Gear => {
                let joint = self.fields::<sys::cpGearJoint>();
                Joint::Gear { phase: joint.phase, ratio: joint.ratio }
            }
            JointKind::SimpleMotor => {
                let joint = self.fields::<sys::cpSimpleMotor>();
                Joint::SimpleMotor { rate: joint.rate }
            }
        }
    }
}
