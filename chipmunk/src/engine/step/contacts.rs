//! The life of a contact in a step: the parts that we do in C's place, whichever the stepper.

use chipmunk_sys as sys;

use crate::engine::memory::{ArbiterPtr, WorldPtr};
use crate::id::CollisionPhase;
use crate::image::Report;

impl WorldPtr {
    /// Follows C's update of an arbiter whose shapes touch, and comes before its callbacks.
    #[inline]
    pub(super) fn touched(mut self, arbiter: ArbiterPtr) {
        self.colliding = true;
        // Only the trees of a save that was tampered with offer a pair twice.
        self.relink |= arbiter.stamp == self.space().stamp;
        arbiter.extra().buffer = self.newest_buffer;
        if self.marks.is_some() {
            arbiter.bodies().into_iter().for_each(|body| _ = body.edit());
        }
        if arbiter.state == sys::CP_ARBITER_STATE_FIRST_COLLISION && self.corrects(arbiter.shapes())
        {
            // A pair that meets again inherits its old impulses, which C's solver does not apply
            // and yet takes back. That would pull the two together.
            arbiter.contacts().for_each(|mut it| (it.jnAcc, it.jtAcc) = (0.0, 0.0));
        }
        self.number_link(arbiter);
        self.route(arbiter);
        self.report_touch(arbiter);
    }

    /// All that we do between the building of the contact graph and the solver's preparations.
    pub(super) fn before_solving(mut self) {
        self.scratch.joints_solved = self.awake_constraints().as_slice().len();
        let (now, live) = (self.space().stamp, self.arbiters.live());
        if let Some(first) = live.iter().position(|arbiter| arbiter.stamp != now) {
            self.part_contacts(first);
        }
        self.report_hits();
        self.prepare_velocity_hooks();
    }

    /// Reports the pairs that have parted, and forgets those that did so long ago.
    /// C does both in the order of their addresses. Live arbiters before `first` all touch.
    #[inline(never)]
    fn part_contacts(mut self, first: usize) {
        let (now, persistence) = (self.space().stamp, self.space().collisionPersistence);
        let has_expired = |arbiter: ArbiterPtr| now.wrapping_sub(arbiter.stamp) >= persistence;
        let is_reported = |arbiter: &ArbiterPtr| arbiter.extra().report == Report::Began;

        let mut apart = std::mem::take(&mut self.scratch.apart);
        apart.extend(self.arbiters.live()[first..].iter().filter(|arbiter| arbiter.stamp != now));
        apart.retain(|&arbiter| {
            if arbiter.is_at_rest() {
                self.put_to_rest(arbiter);
                return false;
            }
            !arbiter.has_parted() || has_expired(arbiter) || is_reported(&arbiter)
        });
        if self.listeners.hear_any(CollisionPhase::Separate) || apart.iter().any(is_reported) {
            apart.sort_unstable_by_key(|arbiter| arbiter.rank());
        }
        for mut arbiter in apart.drain(..) {
            // C parts a pair that woke too late to be tested, and has it meet again in the next
            // step. Handlers see that, as they would in C. Events wait for the next step's verdict.
            let lingers = is_reported(&arbiter) && arbiter.extra().untested_in == Some(now);
            let is_parting = !arbiter.has_parted();
            arbiter.state = sys::CP_ARBITER_STATE_CACHED;
            if !lingers {
                self.report_parting(arbiter);
            }
            if is_parting {
                self.call_handler(arbiter, CollisionPhase::Separate);
            }
            if has_expired(arbiter) && lingers {
                arbiter.drop_contacts();
                arbiter.header().user_data = 0;
            } else if has_expired(arbiter) {
                self.free_arbiter(arbiter);
            }
        }
        self.scratch.apart = apart;
    }
}
