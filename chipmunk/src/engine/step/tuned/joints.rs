//! What happens to joints before and after the solver.

use chipmunk_sys as sys;

use super::Power;
use crate::engine::joints::JointKind;
use crate::engine::memory::{BodyPtr, ConstraintPtr, WorldPtr};
use crate::math::{Transform, Vect};

/// One at a time, since callbacks and springs change what the next joint sees.
pub fn prepare(world: WorldPtr, dt: f64, error_left: &mut Power) {
    for joint in world.awake_constraints().iter() {
        if let Some(pre_solve) = joint.preSolve {
            // SAFETY: LIVE, LOCKED and NO UNWIND; it is our trampoline.
            unsafe { pre_solve(joint.raw(), world.space().raw()) };
        }
        if joint.kind() == JointKind::Pivot {
            prepare_pivot(joint, -(1.0 - error_left.of(joint.errorBias, dt)) / dt);
        } else {
            // SAFETY: LIVE, LOCKED and NO UNWIND; every class has this function.
            unsafe { joint.class().preStep.unwrap_unchecked()(joint.raw(), dt) };
        }
    }
}

#[inline]
fn prepare_pivot(joint: ConstraintPtr, speed_per_error: f64) {
    let (mut pivot, [a, b]) = (joint.fields::<sys::cpPivotJoint>(), joint.bodies());
    let arm = |body: BodyPtr, anchor| {
        Transform::from_c(body.transform).vect(Vect::from_c(anchor) - Vect::from_c(body.cog))
    };
    let (arm_a, arm_b) = (arm(a, pivot.anchorA), arm(b, pivot.anchorB));

    // How the anchors' relative velocity answers an impulse: a symmetric matrix.
    let (mut xx, mut xy, mut yy) = (a.m_inv + b.m_inv, 0.0, a.m_inv + b.m_inv);
    for (Vect { x, y }, inverse_moment) in [(arm_a, a.i_inv), (arm_b, b.i_inv)] {
        xx += y * y * inverse_moment;
        xy -= x * y * inverse_moment;
        yy += x * x * inverse_moment;
    }
    let scale = 1.0 / (xx * yy - xy * xy);
    let error = (Vect::from_c(b.p) + arm_b) - (Vect::from_c(a.p) + arm_a);

    (pivot.r1, pivot.r2) = (arm_a.to_c(), arm_b.to_c());
    pivot.k = sys::cpMat2x2 { a: yy * scale, b: -xy * scale, c: -xy * scale, d: xx * scale };
    pivot.bias = (error * speed_per_error).clamp(joint.maxBias).to_c();
}

pub fn report(world: WorldPtr) {
    for joint in world.awake_constraints().iter() {
        if let Some(post_solve) = joint.postSolve {
            // SAFETY: LIVE, LOCKED and NO UNWIND; it is our trampoline.
            unsafe { post_solve(joint.raw(), world.space().raw()) };
        }
    }
}
