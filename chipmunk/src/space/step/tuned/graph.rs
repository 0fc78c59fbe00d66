//! Taking the last step's contact graph apart, finding its arbiters again, and linking them anew.

use std::ptr::null_mut;

use chipmunk_sys as sys;

use super::cache::{look_ahead, looking_ahead, prefetch};
use crate::id::CollisionPhase;
use crate::raw::{ArbiterPtr, ShapePtr, WorldPtr};
use crate::space::CorePtr;

/// How many arbiters in a row may have parted before the next one has to be looked up.
const GUESSES: usize = 3;

/// Whether arbiters may join the graph as they are listed, while they are in the cache: no
/// callback would see that, and nothing sleeps or wakes.
pub fn may_link_early(core: CorePtr) -> bool {
    let world = core.world();
    !core.listeners.hear_any(CollisionPhase::Begin)
        && !core.listeners.hear_any(CollisionPhase::PreSolve)
        && world.space().sleepTimeThreshold == f64::INFINITY
        && world.group_roots().is_empty()
        && world.roused_bodies().is_empty()
}

#[inline]
fn prefetch_arbiter(arbiter: ArbiterPtr) {
    prefetch(&arbiter.extra().route);
    prefetch(&*arbiter);
}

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
        let near = |arbiter: ArbiterPtr| {
            prefetch(&arbiter.body_a().arbiterList);
            prefetch(&arbiter.body_b().arbiterList);
        };
        for mut arbiter in looking_ahead(listed.as_slice(), prefetch_arbiter, near) {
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
        for index in self.next..self.arbiters.len().min(self.next + GUESSES) {
            look_ahead(&self.arbiters, index, prefetch_arbiter, |arbiter| {
                for contact in arbiter.contacts() {
                    prefetch(&contact.jnAcc);
                    prefetch(&contact.hash);
                }
            });
            if self.arbiters[index].joins(shapes) {
                self.next = index + 1;
                return self.arbiters[index];
            }
        }
        let arbiter = world.arbiter_of(shapes);
        let follower = arbiter.extra().follower as usize;
        if self.arbiters.get(follower.wrapping_sub(1)) == Some(&arbiter) {
            self.next = follower;
        }
        arbiter
    }
}
