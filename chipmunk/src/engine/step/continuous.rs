//! Where both steppers run [continuous collision](crate::continuous).

use chipmunk_sys as sys;

use crate::continuous::{Continuous, Crossing, Place};
use crate::engine::handles::MidStep;
use crate::engine::memory::{BodyPtr, WorldPtr};
use crate::id::{BodyId, CollisionPhase};

#[derive(Default)]
pub struct Scratch {
    /// Where the guarded bodies were before this step moved them. It is empty between steps.
    starts: Vec<(BodyId, Place)>,
    pass: Option<Box<Continuous>>,
}

impl BodyPtr {
    /// For a body that has just been moved from `start`.
    pub fn note_move(self, start: Place) {
        if self.extra().tunneling_guard {
            self.world().scratch.continuous.starts.push((self.id(), start));
        }
    }
}

impl WorldPtr {
    /// Runs the step's search for contacts, with guarded bodies held back before it, and the
    /// sensors that they crossed told after it.
    #[inline]
    pub(super) fn guarding<R>(mut self, find_collisions: impl FnOnce() -> R) -> R {
        let pass = (!self.scratch.continuous.starts.is_empty()).then(|| self.hold_back()).flatten();
        // A crossing may call `separate`, so the tuned step must not link contacts as it finds them.
        self.relink |= pass.as_ref().is_some_and(|pass| !pass.crossings.is_empty())
            && self.listeners.hear_any(CollisionPhase::Separate);
        let result = find_collisions();
        if let Some(pass) = pass {
            self.tell_sensors(pass);
        }
        result
    }

    fn hold_back(mut self) -> Option<Box<Continuous>> {
        let Scratch { mut starts, pass } = std::mem::take(&mut self.scratch.continuous);
        let mut pass = pass.unwrap_or_default();
        let outcome = self.catch(|| MidStep::with(self, |step| pass.run(step, &starts)));
        starts.clear();
        self.scratch.continuous.starts = starts;
        outcome.map(|()| pass)
    }

    fn tell_sensors(mut self, pass: Box<Continuous>) {
        pass.crossings.iter().for_each(|crossing| self.cross(crossing));
        self.scratch.continuous.pass = Some(pass);
    }

    /// Tests two shapes where they crossed, unless the step has found them together anyway.
    fn cross(self, crossing: &Crossing) {
        let [(Ok(a), a_at), (Ok(b), b_at)] = crossing.shapes.map(|(id, at)| (self.shape(id), at))
        else {
            return;
        };
        let known = self.known_arbiter([a, b]);
        // A handler may have made them solid since.
        let are_solid = || a.sensor | b.sensor == 0;
        if are_solid() || known.is_some_and(|it| it.stamp == self.space().stamp) {
            return;
        }
        if let Some(arbiter) = known.filter(|it| !it.has_parted()) {
            arbiter.edit().state = sys::CP_ARBITER_STATE_CACHED;
            self.report_parting(arbiter);
            self.call_handler(arbiter, CollisionPhase::Separate);
            if are_solid() {
                return;
            }
        }
        self.displacing([(a, a_at), (b, b_at)], || {
            // SAFETY: LIVE, LOCKED and NO UNWIND; the step is still looking for collisions.
            unsafe { sys::private::cprs_collide_shapes(a.raw(), b.raw(), 0, self.space().raw()) }
        });
    }
}
