//! What happens to joints before and after the solver.

use super::Power;
use crate::engine::joints::{Class, dispatch};
use crate::engine::memory::WorldPtr;

/// One at a time, since callbacks and springs change what the next joint sees.
pub fn prepare(world: WorldPtr, dt: f64, error_left: &mut Power) {
    for joint in world.awake_constraints().iter() {
        if let Some(pre_solve) = joint.preSolve {
            // SAFETY: LIVE, LOCKED and NO UNWIND; it is our trampoline.
            unsafe { pre_solve(joint.raw(), world.space().raw()) };
        }
        dispatch!(joint.kind(), C => C::pre_step(joint, dt, || error_left.of(joint.errorBias, dt)));
    }
}

pub fn report(world: WorldPtr) {
    for joint in world.awake_constraints().iter() {
        if let Some(post_solve) = joint.postSolve {
            // SAFETY: LIVE, LOCKED and NO UNWIND; it is our trampoline.
            unsafe { post_solve(joint.raw(), world.space().raw()) };
        }
    }
}
