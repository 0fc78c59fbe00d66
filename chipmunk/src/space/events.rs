//! What happened in a step or a frame, for those who would rather poll than be called.

use crate::data::{BreakEvent, Contact, ContactEvent, HitEvent, Pose, SleepEvent};
use crate::engine::{Body, Space, SpaceView};
use crate::id::BodyId;

impl<S> Space<S> {
    /// Runs `steps`, which may take any number of them, as one frame. Afterwards
    /// [`contact_events`](SpaceView::contact_events), the other events and [`moved_bodies`](SpaceView::moved_bodies)
    /// cover all those steps and no others, so reading them once a frame misses and repeats
    /// nothing. Within the frame they cover the last step. [`FixedStep`](crate::FixedStep) calls this.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.add_shape(space.static_body(), ShapeDef::circle(5.0).sensor(true).contact_events(true))?;
    /// let ball = space.add_body(BodyDef::dynamic(1.0, 1.0).velocity([4.0, 0.0]))?;
    /// space.add_shape(ball, ShapeDef::circle(1.0))?;
    ///
    /// space.with_frame(|space| (0..3).try_for_each(|_| space.step(1.0)))?;
    /// assert_eq!(space.contact_events().len(), 2);
    /// space.with_frame(|_| ());
    /// assert_eq!(space.contact_events().len(), 0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    pub fn with_frame<R>(&mut self, steps: impl FnOnce(&mut Self) -> R) -> R {
        let frame = self.engine.begin_frame();
        let result = steps(self);
        if let Some(frame) = frame {
            self.engine.end_frame(frame);
        }
        result
    }
}

impl SpaceView {
    /// The meetings and partings of the last step or [frame](Space::with_frame), for shapes that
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
        self.raw.contact_events()
    }

    /// The collisions of the last step or [frame](Space::with_frame) that were faster than a
    /// shape's [`hit_threshold`](crate::Shape::hit_threshold), as for sounds and damage.
    ///
    /// Shapes that touch already can hit each other too, as when a plank falls over. A pair has at
    /// most one hit in a step. Resting, sliding and pushing are none, and neither are the contacts
    /// of sensors or those that a handler rejects.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.add_shape(space.static_body(), ShapeDef::segment([-50.0, 0.0], [50.0, 0.0]))?;
    /// let vase = space.add_body(BodyDef::dynamic(1.0, 1.0).position([0.0, 6.0]).velocity([0.0, -90.0]))?;
    /// space.add_shape(vase, ShapeDef::circle(5.0).hit_threshold(50.0))?;
    ///
    /// space.step(1.0 / 60.0)?;
    /// let hit = space.hit_events().next().unwrap();
    /// assert_eq!((hit.bodies[0], hit.speed.round()), (vase, 90.0));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    pub fn hit_events(&self) -> impl ExactSizeIterator<Item = HitEvent> {
        self.raw.hit_events()
    }

    /// The bodies that fell asleep or woke in the last step or [frame](Space::with_frame), or by
    /// your calls before it, in that order. For each body the two kinds alternate. A rewind has none.
    ///
    /// ```
    /// use chipmunk::{BodyDef, SleepEventKind, Space};
    ///
    /// let mut space = Space::new();
    /// space.set_sleep_time_threshold(0.5);
    /// let stone = space.add_body(BodyDef::dynamic(1.0, 1.0))?;
    ///
    /// space.step(1.0)?;
    /// let event = space.sleep_events().next().unwrap();
    /// assert_eq!((event.body, event.kind), (stone, SleepEventKind::FellAsleep));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    pub fn sleep_events(&self) -> impl ExactSizeIterator<Item = SleepEvent> {
        self.raw.sleep_events()
    }

    /// The constraints that the last step or [frame](Space::with_frame) loaded beyond their
    /// [`break_force`](crate::Constraint::break_force) or `break_torque`. Each was removed at the end
    /// of its step, before any deferred work.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.set_gravity([0.0, -10.0]);
    /// let piano = space.add_body(BodyDef::dynamic(300.0, 100.0).position([0.0, -2.0]))?;
    /// let rope = ConstraintDef::pin([0.0, 0.0], [0.0, 0.0]).break_force(2000.0).user_data(7);
    /// let rope = space.add_constraint(space.static_body(), piano, rope)?;
    ///
    /// space.step(1.0 / 60.0)?;
    /// let event = space.break_events().next().unwrap();
    /// assert_eq!((event.constraint, event.bodies[1], event.user_data), (rope, piano, 7));
    /// assert!(!space.contains(rope));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    pub fn break_events(&self) -> impl ExactSizeIterator<Item = BreakEvent> {
        self.raw.break_events()
    }

    /// The bodies whose poses need copying to a renderer, each once: those that were kinematic or
    /// awake in the last step or [frame](Space::with_frame), and those that were moved by hand or
    /// by a rewind. The latter are listed at once, and still after the next step.
    pub fn moved_bodies(&self) -> impl Iterator<Item = &Body> {
        self.raw.moved_bodies()
    }

    /// Where the last step found the bodies that it moved, if it was part of a
    /// [frame](Space::with_frame). It is for drawing them between two steps, so a body that has been
    /// put elsewhere since has its present pose here, and one that has been turned its present angle.
    pub fn poses_before_step(&self) -> impl ExactSizeIterator<Item = (BodyId, Pose)> {
        self.raw.poses_before_step()
    }

    /// Every contact that the last step solved, each once. Those of sleepers are not among them.
    ///
    /// A step starts this list afresh: it is empty in position functions, grows during `begin` and
    /// `pre_solve`, and from then on holds that step's contacts.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.raw.contacts()
    }
}
