//! Finding the arbiters of the last step again, for both steppers.

use crate::engine::memory::prefetch::{look_ahead, looking_ahead, prefetch};
use crate::engine::memory::{ArbiterPtr, Ptr, ShapePtr, WorldPtr};

/// How many arbiters in a row may have parted before the next one has to be looked up.
const GUESSES: usize = 3;

/// The arbiters that the last step solved. Pairs come in much the same order from step to step,
/// so the one that is wanted is nearly always the next of these. They are LIVE from
/// [`start`](Self::start) until the step's collisions have been found.
#[derive(Default)]
pub struct Recent {
    arbiters: Vec<ArbiterPtr>,
    next: usize,
}

#[inline]
fn prefetch_arbiter(arbiter: ArbiterPtr) {
    prefetch(&arbiter.extra().route);
    prefetch(&*arbiter);
}

impl Recent {
    /// Notes the listed arbiters, and shows each to `visit` with whether its bodies are awake.
    #[inline]
    pub fn start(&mut self, world: WorldPtr, visit: impl Fn(ArbiterPtr, bool)) {
        self.arbiters.clear();
        self.next = 0;
        let all_awake = world.island_roots().is_empty();
        let near = |arbiter: ArbiterPtr| {
            prefetch(&arbiter.body_a().arbiterList);
            prefetch(&arbiter.body_b().arbiterList);
        };
        for arbiter in looking_ahead(world.listed_arbiters().as_slice(), prefetch_arbiter, near) {
            let is_awake = all_awake || !arbiter.bodies().iter().any(|body| body.is_sleeping());
            visit(arbiter, is_awake);
            if is_awake {
                self.arbiters.push(arbiter);
                arbiter.extra().follower = self.arbiters.len() as u32;
            }
        }
    }

    /// The arbiter of two shapes, which is made if they have none.
    #[inline(always)]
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

impl WorldPtr {
    #[inline]
    pub(super) fn recent(self) -> Ptr<Recent> {
        // SAFETY: LIVE; the world owns it.
        unsafe { Ptr::new(&raw mut *(*self.raw()).scratch.recent) }
    }
}
