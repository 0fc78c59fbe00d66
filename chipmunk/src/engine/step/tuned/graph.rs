//! Shortcuts in taking the contact graph apart, and in building it again.

use std::ptr::null_mut;

use chipmunk_sys as sys;

use crate::engine::memory::WorldPtr;
use crate::id::CollisionPhase;

/// Whether arbiters may join the graph as they are listed, while they are in the cache: no
/// callback would see that, and nothing sleeps or wakes.
pub fn may_link_early(world: WorldPtr) -> bool {
    !world.listeners.hear_any(CollisionPhase::Begin)
        && !world.listeners.hear_any(CollisionPhase::PreSolve)
        && world.space().sleepTimeThreshold == f64::INFINITY
        && world.island_roots().is_empty()
        && world.roused_bodies().is_empty()
}

/// Empties the list of arbiters, and takes those that are awake out of the graph.
pub fn take_apart(world: WorldPtr) {
    // With nothing asleep, the graph holds these arbiters alone, and no link need be mended.
    let all_awake = world.island_roots().is_empty();
    world.recent().start(world, |mut arbiter, is_awake| {
        arbiter.state = sys::CP_ARBITER_STATE_NORMAL;
        if all_awake {
            let loose = sys::cpArbiterThread { next: null_mut(), prev: null_mut() };
            (arbiter.thread_a, arbiter.thread_b) = (loose, loose);
            arbiter.bodies().into_iter().for_each(|mut body| body.arbiterList = null_mut());
        } else if is_awake {
            arbiter.leave_graph();
        }
    });
    world.listed_arbiters().clear();
}
