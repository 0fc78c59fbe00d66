//! Taking the last step's contact graph apart, and finding its arbiters again.

use std::ptr::null_mut;

use chipmunk_sys as sys;

use crate::raw::{ArbiterPtr, ShapePtr, WorldPtr};

/// The arbiters that the last step solved. Pairs come in much the same order from step to step,
/// so the one that is wanted is nearly always the next of these.
#[derive(Default)]
pub struct Recent {
    arbiters: Vec<ArbiterPtr>,
    next: usize,
}

impl Recent {
    /// Empties the space's list of arbiters into this one.
    pub fn take_from_graph(&mut self, world: WorldPtr) {
        self.arbiters.clear();
        self.next = 0;
        // With nothing asleep, the graph holds these arbiters alone, and no link need be mended.
        let all_awake = world.group_roots().is_empty();
        let mut listed = world.listed_arbiters();
        for mut arbiter in listed.as_slice().iter().copied() {
            arbiter.state = sys::CP_ARBITER_STATE_NORMAL;
            let [mut a, mut b] = arbiter.bodies();
            if all_awake {
                let loose = sys::cpArbiterThread { next: null_mut(), prev: null_mut() };
                (arbiter.thread_a, arbiter.thread_b) = (loose, loose);
                (a.arbiterList, b.arbiterList) = (null_mut(), null_mut());
            } else if a.is_sleeping() || b.is_sleeping() {
                continue;
            } else {
                arbiter.leave_graph();
            }
            self.arbiters.push(arbiter);
            arbiter.extra().follower = self.arbiters.len() as u32;
        }
        listed.clear();
    }

    /// The arbiter of two shapes, which is made if they have none.
    #[inline]
    pub fn arbiter_of(&mut self, world: WorldPtr, shapes: [ShapePtr; 2]) -> ArbiterPtr {
        if let Some(&arbiter) = self.arbiters.get(self.next)
            && arbiter.joins(shapes)
        {
            self.next += 1;
            return arbiter;
        }
        let Some(arbiter) = world.cached_arbiter(shapes) else {
            let arbiter = world.new_arbiter(shapes[0], shapes[1]);
            world.cache_arbiter(arbiter);
            return arbiter;
        };
        let follower = arbiter.extra().follower as usize;
        if self.arbiters.get(follower.wrapping_sub(1)) == Some(&arbiter) {
            self.next = follower;
        }
        arbiter
    }
}
