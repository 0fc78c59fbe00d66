//! The handle of a space's objects and settings: all that a callback may do, too.

use super::view::{Address, View, view};
use super::{Body, Constraint, RawShape, Shape};
use crate::data::{BreakEvent, Contact, ContactEvent, HitEvent, Pose, SleepEvent, SpaceDef};
use crate::engine::broad_phase::{Region, Tier, Walk};
use crate::engine::memory::arena::Arena;
use crate::engine::memory::cell::Object;
use crate::engine::memory::{BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use crate::engine::reports::{EventLog, Reports};
use crate::engine::world::World;
use crate::error::{Error, Subject};
use crate::id::{BodyId, ConstraintId, ShapeId};

view! {
    /// A space's objects, settings and queries, to be read.
    ///
    /// Both [`Space`](crate::Space) and a callback's [`LockedSpace`](crate::LockedSpace)
    /// dereference to it, so a function that takes one works in both places, whatever the state.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Space, SpaceView};
    ///
    /// fn awake(space: &SpaceView) -> usize {
    ///     space.bodies().filter(|body| body.mass().is_finite() && !body.is_sleeping()).count()
    /// }
    ///
    /// let mut space = Space::new();
    /// space.add_body(BodyDef::dynamic(1.0, 1.0))?;
    /// assert_eq!(awake(&space), 1);
    /// assert_eq!(space.with_context(|cx| awake(&cx.space))?, 1);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    SpaceView(RawWorld) of World
}

#[repr(transparent)]
pub struct RawWorld(Address<World>);

/// An iterator whose length is known beforehand.
struct Counted<I>(I, usize);

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        self.1 = self.1.checked_sub(1)?;
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.1, Some(self.1))
    }
}

impl<I: Iterator> ExactSizeIterator for Counted<I> {}

/// Reads the arena afresh for each, since a callback may add to it meanwhile.
fn by_slot<T: Object>(
    world: WorldPtr,
    arena: fn(&World) -> &Arena<T>,
) -> impl Iterator<Item = Ptr<T>> {
    (0..arena(&world).slots.len()).filter_map(move |slot| arena(&world).slots[slot].object)
}

/// Each gives the objects in C's order, and then those that C leaves out.
impl WorldPtr {
    fn ordered_bodies(self) -> impl Iterator<Item = BodyPtr> {
        let sleepers = self.island_roots().iter().flat_map(BodyPtr::island);
        let listed = self.moving_bodies().iter().chain(self.static_bodies().iter()).chain(sleepers);
        let is_unlisted = move |&body: &BodyPtr| {
            !body.is_sleeping() && self.array_for(body).place(body).is_none()
        };
        listed.chain(by_slot(self, |world| &world.bodies).filter(is_unlisted))
    }

    fn ordered_shapes(self) -> impl Iterator<Item = ShapePtr> {
        let detached = by_slot(self, |world| &world.shapes).filter(|shape| !shape.is_attached());
        self.shapes_in(Tier::Moving).chain(self.shapes_in(Tier::Resting)).chain(detached)
    }

    fn ordered_constraints(self) -> impl Iterator<Item = ConstraintPtr> {
        let is_unlisted =
            move |&joint: &ConstraintPtr| self.awake_constraints().place(joint).is_none();
        self.awake_constraints()
            .iter()
            .chain(by_slot(self, |world| &world.constraints).filter(is_unlisted))
    }
}

macro_rules! objects {
    ($($view:ident: $id:ident, $get:ident, $get_mut:ident, $arena:ident, $all_mut:ident, $ordered:ident;)*) => {$(
        #[inline]
        pub fn $get(&self, id: $id) -> Option<&$view> {
            self.read().$arena.get(id.0).map(|object| self.0.lend(object))
        }

        #[inline]
        pub fn $get_mut(&mut self, id: $id) -> Option<&mut $view> {
            self.read().$arena.get(id.0).map(|object| self.0.lend_mut(object))
        }

        pub fn $arena(&self) -> impl ExactSizeIterator<Item = &$view> {
            let (world, len) = (self.read(), self.read().$arena.len);
            let mut all = Counted(world.$ordered(), len);
            // A callback can wake a body, and so change the order, while it goes through them.
            let noted: Vec<_> = if world.is_locked() { all.by_ref().collect() } else { Vec::new() };
            Counted(noted.into_iter().chain(all), len).map(|object| self.0.lend(object))
        }

        pub fn $all_mut(&mut self) -> impl ExactSizeIterator<Item = &mut $view> {
            let all: Vec<_> = Counted(self.read().$ordered(), self.read().$arena.len).collect();
            // SAFETY: LIVE for as long as this is borrowed, and ONE THREAD.
            all.into_iter().map(|object| unsafe { $view::at(object) })
        }
    )*};
}

/// The shapes that the broad phase offers for a region.
pub struct Search<'a>(&'a RawWorld, Walk);

impl<'a> Search<'a> {
    /// Along a segment, it skips what starts at or past the fraction `exit`.
    #[inline]
    pub fn next_before(&mut self, exit: f64) -> Option<&'a RawShape> {
        self.1.next_before(exit).map(|shape| &self.0.0.lend::<Shape>(shape).raw)
    }
}

impl<'a> Iterator for Search<'a> {
    type Item = &'a RawShape;

    #[inline]
    fn next(&mut self) -> Option<&'a RawShape> {
        self.next_before(1.0)
    }
}

impl RawWorld {
    #[inline]
    fn read(&self) -> WorldPtr {
        self.0.get()
    }

    objects! {
        Body: BodyId, body, body_mut, bodies, bodies_mut, ordered_bodies;
        Shape: ShapeId, shape, shape_mut, shapes, shapes_mut, ordered_shapes;
        Constraint: ConstraintId, constraint, constraint_mut, constraints, constraints_mut, ordered_constraints;
    }

    pub fn static_body(&self) -> BodyId {
        self.read().static_body().id()
    }

    #[inline]
    pub fn settings(&self) -> SpaceDef {
        self.read().settings()
    }

    /// Checks and stores all settings but the broad phase. Only with corrections does it wake any.
    pub fn configure(&mut self, def: &SpaceDef, subject: Subject) -> Result<(), Error> {
        def.check(subject).map(|()| self.read().change_settings(def))
    }

    /// As C does for a new gravity: each island that wakes has another take its place, unseen.
    pub fn wake_every_other_island(&mut self) {
        self.read().island_roots().iter().for_each(BodyPtr::wake);
    }

    #[inline]
    pub fn has_corrections(&self) -> bool {
        self.read().has_corrections()
    }

    pub fn time_step(&self) -> f64 {
        self.read().space().curr_dt
    }

    pub fn step_count(&self) -> u64 {
        u64::from(self.read().laps) << 32 | u64::from(self.read().space().stamp)
    }

    pub fn search(&self, tier: Tier, region: Region) -> Search<'_> {
        Search(self, self.read().walk(tier, region))
    }

    pub fn moved_bodies(&self) -> impl Iterator<Item = &Body> {
        self.read().moved_bodies().map(|body| self.0.lend(body))
    }

    pub fn poses_before_step(&self) -> impl ExactSizeIterator<Item = (BodyId, Pose)> {
        let world = self.read();
        (0..world.reports.moves.starts.len()).map(move |index| {
            let (id, start) = world.reports.moves.starts[index];
            (id, world.bodies.get(id.0).map_or(start, |body| body.drawn_from(start)))
        })
    }

    fn published<T: Copy>(
        &self,
        log: fn(&Reports) -> &EventLog<T>,
    ) -> impl ExactSizeIterator<Item = T> {
        let world = self.read();
        (0..log(&world.reports).published).map(move |index| log(&world.reports).list[index])
    }

    pub fn contact_events(&self) -> impl ExactSizeIterator<Item = ContactEvent> {
        self.published(|reports| &reports.events)
    }

    pub fn hit_events(&self) -> impl ExactSizeIterator<Item = HitEvent> {
        self.published(|reports| &reports.hits)
    }

    pub fn break_events(&self) -> impl ExactSizeIterator<Item = BreakEvent> {
        self.published(|reports| &reports.breaks)
    }

    pub fn sleep_events(&self) -> impl ExactSizeIterator<Item = SleepEvent> {
        self.published(|reports| &reports.sleeps)
    }

    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.read().listed_arbiters().iter().map(|arbiter| arbiter.to_contact(false))
    }
}
