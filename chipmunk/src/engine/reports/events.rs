//! Contact events.

use chipmunk_sys as sys;

use super::{EventLog, Reports};
use crate::data::{ContactEvent, ContactEventKind};
use crate::engine::broad_phase::Tier;
use crate::engine::memory::{ArbiterPtr, ShapePtr, WorldPtr};
use crate::image::Report;
use crate::math::Vect;

fn event(kind: ContactEventKind, arbiter: ArbiterPtr) -> ContactEvent {
    let [a, b] = arbiter.shapes();
    let swapped = !a.extra().contact_events && b.extra().contact_events;
    let shape_user_data =
        if swapped { [b, a] } else { [a, b] }.map(|shape| shape.header().user_data);
    ContactEvent { kind, contact: arbiter.to_contact(swapped), shape_user_data }
}

impl WorldPtr {
    /// Hears of every arbiter that touches in this step.
    #[inline]
    pub fn report_touch(self, arbiter: ArbiterPtr) {
        let is_new = arbiter.state == sys::CP_ARBITER_STATE_FIRST_COLLISION;
        if is_new || arbiter.extra().report == Report::Ended {
            self.report_meeting(arbiter);
        }
    }

    fn report_meeting(mut self, arbiter: ArbiterPtr) {
        if arbiter.extra().report == Report::Began {
            return;
        }
        let is_wanted = arbiter.shapes().iter().any(|shape| shape.extra().contact_events);
        arbiter.extra().report = if is_wanted { Report::Began } else { Report::None };
        if is_wanted {
            // Its points must be read now: C takes them from a sensor before the step goes on.
            let mut began = event(ContactEventKind::Began, arbiter);
            (began.contact.total_impulse, began.contact.total_ke) = (Vect::ZERO, 0.0);
            let Reports { events: EventLog { list, .. }, unsolved, .. } = &mut self.reports;
            unsolved.push((arbiter, list.len()));
            list.push(began);
        }
    }

    /// For an arbiter that C has found apart, or one of whose shapes is leaving.
    pub fn report_parting(mut self, arbiter: ArbiterPtr) {
        if std::mem::take(&mut arbiter.extra().report) == Report::Began {
            let removed = arbiter.state == sys::CP_ARBITER_STATE_INVALIDATED;
            let kind = if removed { ContactEventKind::Removed } else { ContactEventKind::Ended };
            let parted = event(kind, arbiter);
            self.reports.events.list.push(parted);
        }
    }

    /// No step tests a pair that is at rest, so this does for a shape that has been moved by hand.
    pub fn report_partings_at_rest(self, shape: ShapePtr) {
        self.report_partings_of(shape, |it| {
            it.is_at_rest() && it.shape_a().collide(it.shape_b()).is_none()
        });
    }

    /// C overlooks a pair that parts in the very step in which it comes to rest.
    pub fn report_partings_on_falling_asleep(self, shape: ShapePtr) {
        let now = self.space().stamp;
        self.report_partings_of(shape, |it| {
            let was_found_apart = it.stamp != now && it.extra().untested_in != Some(now);
            was_found_apart && it.other_shape(shape).extra().tier == Tier::Resting
        });
    }

    /// Reports those that are apart, though for C and for handlers they still touch.
    fn report_partings_of(self, shape: ShapePtr, is_apart: impl Fn(ArbiterPtr) -> bool) {
        let open = shape.arbiters().filter(|it| it.extra().report == Report::Began);
        let mut parted: Vec<_> = open.filter(|&it| is_apart(it)).collect();
        parted.sort_unstable_by_key(|arbiter| arbiter.rank());
        for mut arbiter in parted {
            let state = std::mem::replace(&mut arbiter.edit().state, sys::CP_ARBITER_STATE_CACHED);
            self.report_parting(arbiter);
            if state != arbiter.state {
                (arbiter.state, arbiter.extra().report) = (state, Report::Ended);
            }
        }
    }

    /// Gives this step's meetings their impulses.
    #[inline]
    pub fn report_impulses(mut self) {
        let Reports { events: EventLog { list, .. }, unsolved, .. } = &mut self.reports;
        // As a rule there is none, and then `pop` costs less than `drain`.
        while let Some((arbiter, place)) = unsolved.pop() {
            // A pair that fell asleep as it met never reached the solver.
            if arbiter.buffer().is_some() {
                let contact = &mut list[place].contact;
                *contact = arbiter.to_contact(contact.shapes[0] != arbiter.shape_a().id());
            }
        }
    }
}
