//! Contact events, for those who would rather poll than be called.

use chipmunk_sys as sys;

use super::SpaceView;
use crate::arbiter::{Contact, ContactEvent, ContactEventKind};
use crate::math::Vect;
use crate::raw::ArbiterPtr;

#[derive(Default)]
pub struct Events {
    pub list: Vec<ContactEvent>,
    /// How many are the last step's. The rest came of removals since, and wait for the next.
    pub published: usize,
    /// This step's meetings, with their places in the list, until the solver has run.
    unsolved: Vec<(ArbiterPtr, usize)>,
}

fn event(kind: ContactEventKind, arbiter: ArbiterPtr) -> ContactEvent {
    let [a, b] = arbiter.shapes();
    let swapped = !a.extra().contact_events && b.extra().contact_events;
    let shape_user_data =
        if swapped { [b, a] } else { [a, b] }.map(|shape| shape.header().user_data);
    ContactEvent { kind, contact: Contact::of(arbiter, swapped), shape_user_data }
}

impl Events {
    pub fn start_step(&mut self) {
        self.list.drain(..std::mem::take(&mut self.published));
    }

    /// Hears of every arbiter that touches in this step.
    #[inline]
    pub fn touched(&mut self, arbiter: ArbiterPtr) {
        let first = arbiter.state == sys::CP_ARBITER_STATE_FIRST_COLLISION;
        if first && arbiter.shapes().iter().any(|shape| shape.extra().contact_events) {
            self.began(arbiter);
        }
    }

    fn began(&mut self, arbiter: ArbiterPtr) {
        if std::mem::replace(&mut arbiter.extra().reported, true) {
            return;
        }
        // Its points must be read now: C takes them from a sensor before the step goes on.
        let mut began = event(ContactEventKind::Began, arbiter);
        (began.contact.total_impulse, began.contact.total_ke) = (Vect::ZERO, 0.0);
        self.unsolved.push((arbiter, self.list.len()));
        self.list.push(began);
    }

    pub fn parted(&mut self, arbiter: ArbiterPtr) {
        if std::mem::take(&mut arbiter.extra().reported) {
            let removed = arbiter.state == sys::CP_ARBITER_STATE_INVALIDATED;
            self.list.push(event(
                if removed { ContactEventKind::Removed } else { ContactEventKind::Ended },
                arbiter,
            ));
        }
    }

    /// Gives this step's meetings their impulses.
    pub fn solved(&mut self) {
        for (arbiter, place) in self.unsolved.drain(..) {
            // A pair that fell asleep as it met never reached the solver.
            if arbiter.count > 0 && !arbiter.is_dormant() {
                let contact = &mut self.list[place].contact;
                *contact = Contact::of(arbiter, contact.shapes[0] != arbiter.shape_a().id());
            }
        }
    }

    pub fn publish(&mut self) {
        self.published = self.list.len();
    }
}

impl SpaceView {
    /// The meetings and partings of the last step, for shapes that
    /// [asked for them](crate::ShapeDef::contact_events). Removals before that step, and in the
    /// work that it deferred, are among them. During a step the list is empty.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ContactEventKind, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// let goal = ShapeDef::circle(5.0).sensor(true).contact_events(true);
    /// let goal = space.add_shape(space.static_body(), goal)?;
    /// let ball = space.add_body(BodyDef::dynamic(1.0, 1.0))?;
    /// let skin = space.add_shape(ball, ShapeDef::circle(1.0))?;
    ///
    /// space.step(1.0 / 60.0)?;
    /// let event = space.contact_events().next().unwrap();
    /// assert_eq!((event.kind, event.contact.shapes), (ContactEventKind::Began, [goal, skin]));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    pub fn contact_events(&self) -> impl ExactSizeIterator<Item = ContactEvent> {
        let core = self.c();
        (0..core.events.published).map(move |index| core.events.list[index])
    }

    /// Every contact that the last step solved, each once. Those of sleepers are not among them.
    ///
    /// A step starts this list afresh: it is empty in position functions, grows during `begin` and
    /// `pre_solve`, and from then on holds that step's contacts.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.world().listed_arbiters().iter().map(|arbiter| Contact::of(arbiter, false))
    }
}
