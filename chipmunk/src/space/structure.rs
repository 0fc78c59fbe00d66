//! Attaching, detaching and freeing objects: C's add and remove, with their guards, and without
//! their searches.

use std::cmp::Reverse;

use chipmunk_sys as sys;

use super::CorePtr;
use crate::body::fitness;
use crate::constraint::Constraint;
use crate::error::Error;
use crate::id::ObjectId;
use crate::raw::{BodyPtr, ConstraintPtr, ShapePtr, WorldPtr};

/// The place of a part that waits for its body without having left with it.
const WAITING: u32 = 1;

/// A shape or a constraint.
#[derive(Clone, Copy)]
pub enum Part {
    Shape(ShapePtr),
    Constraint(ConstraintPtr),
}

#[derive(Clone, Copy)]
pub enum Object {
    Body(BodyPtr),
    Part(Part),
}

impl Part {
    pub fn id(self) -> ObjectId {
        match self {
            Self::Shape(shape) => shape.id().into(),
            Self::Constraint(constraint) => constraint.id().into(),
        }
    }

    pub fn is_attached(self) -> bool {
        match self {
            Self::Shape(shape) => shape.is_attached(),
            Self::Constraint(constraint) => constraint.is_attached(),
        }
    }

    /// For a shape, its body twice.
    pub fn bodies(self) -> [BodyPtr; 2] {
        match self {
            Self::Shape(shape) => [shape.body(); 2],
            Self::Constraint(constraint) => constraint.bodies(),
        }
    }

    /// Files it as detached, to return with `owner` in the given place.
    pub fn shelve(self, owner: Option<(BodyPtr, u32)>) {
        for body in self.bodies() {
            let place = owner.filter(|&(owner, _)| owner == body).map_or(0, |(_, place)| place);
            body.world().detached.insert((body.slot(), self.id()), place);
        }
    }

    fn unshelve(self) {
        for body in self.bodies() {
            body.world().detached.remove(&(body.slot(), self.id()));
        }
    }
}

impl WorldPtr {
    pub(super) fn object(self, id: ObjectId) -> Result<Object, Error> {
        Ok(match id {
            ObjectId::Body(id) => Object::Body(self.body(id)?),
            ObjectId::Shape(id) => Object::Part(Part::Shape(self.shape(id)?)),
            ObjectId::Constraint(id) => Object::Part(Part::Constraint(self.constraint(id)?)),
        })
    }

    /// The detached parts of a body, each with its place if it returns with the body.
    fn shelved_parts(self, body: BodyPtr) -> Vec<(Part, u32)> {
        let under = |slot| (slot, ObjectId::Body(Default::default()));
        let entries = self.detached.range(under(body.slot())..under(body.slot() + 1));
        entries
            .filter_map(|(&(_, id), &place)| match self.object(id) {
                Ok(Object::Part(part)) => Some((part, place)),
                _ => None,
            })
            .collect()
    }

    pub(super) fn refuse_static_body(self, body: BodyPtr) -> Result<(), Error> {
        if body == self.static_body() {
            let problem = "the space's own static body cannot leave or change type: add one with `BodyDef::fixed`";
            return Err(Error::not_allowed(body.id(), problem));
        }
        Ok(())
    }

    pub(super) fn attach(self, object: Object) {
        match object {
            Object::Body(body) => self.attach_body(body),
            Object::Part(part) => self.attach_part(part),
        }
    }

    fn attach_body(self, body: BodyPtr) {
        if body.is_attached() {
            return;
        }
        // SAFETY: LIVE; the space is unlocked, and the body in none.
        unsafe { sys::cpSpaceAddBody(self.space().raw(), body.raw()) };
        fitness::watch_body(body);
        if self.detached.is_empty() {
            return;
        }
        let mut parts = self.shelved_parts(body);
        parts.retain(|&(_, place)| place > 0);
        // In C, a part that waited would have been in the space before the body's own.
        parts.sort_by_key(|&(part, place)| {
            (matches!(part, Part::Constraint(_)), place != WAITING, Reverse(place))
        });
        parts.into_iter().for_each(|(part, _)| self.attach_part(part));
    }

    fn attach_part(self, part: Part) {
        if part.is_attached() {
            return;
        }
        if let Some(absent) =
            part.bodies().into_iter().find(|body| body.is_dynamic() && !body.is_attached())
        {
            return part.shelve(Some((absent, WAITING)));
        }
        part.unshelve();
        match part {
            Part::Shape(shape) => self.attach_shape(shape),
            Part::Constraint(constraint) => self.attach_constraint(constraint),
        }
    }

    fn attach_shape(self, mut shape: ShapePtr) {
        let (body, mass) = (shape.body(), shape.massInfo.m);
        // A new shape is added first and weighed then, as C programs do it. The bits differ.
        let weigh_after = std::mem::take(&mut shape.extra().fresh) && mass > 0.0;
        if weigh_after {
            shape.massInfo.m = 0.0;
        }
        body.wake();
        (shape.space, shape.hashid) = (self.space().raw(), self.space().shapeIDCounter);
        self.space().shapeIDCounter += 1;
        // SAFETY: LIVE; the shape is not yet on its body, which is awake.
        unsafe {
            sys::cpBodyAddShape(body.raw(), shape.raw());
            sys::cpShapeCacheBB(shape.raw());
        }
        // A static shape looks for pairs among the moving ones only. Room for every shape would
        // mean a fresh stack for each piece of a large level.
        let levels =
            if body.is_static() { self.moving_index().max_depth() } else { self.shapes.len };
        Self::with_stack_for(levels, || self.index_for(body).insert(shape));
        if weigh_after {
            // SAFETY: LIVE and CHECKED.
            unsafe { sys::cpShapeSetMass(shape.raw(), mass) };
        }
        if mass > 0.0 && body.is_dynamic() {
            fitness::watch_body(body);
        }
    }

    fn attach_constraint(self, mut constraint: ConstraintPtr) {
        Constraint::at_mut(constraint).wake();
        self.awake_constraints().push(constraint);
        constraint.bodies().into_iter().for_each(|body| constraint.link_to(body));
        constraint.space = self.space().raw();
        if fitness::check_constraint(constraint).is_err() {
            self.suspect(constraint.id());
        }
    }

    fn detach_constraint(self, mut constraint: ConstraintPtr) {
        Constraint::at_mut(constraint).wake();
        self.awake_constraints().delete(constraint);
        constraint.unlink();
        constraint.space = std::ptr::null_mut();
    }

    /// Frees a detached object, and for a body its parts. `freed` hears of each id that dies.
    pub(super) fn free(mut self, object: Object, freed: &mut impl FnMut(ObjectId)) {
        let id = match object {
            Object::Body(body) => {
                self.shelved_parts(body)
                    .into_iter()
                    .for_each(|(part, _)| self.free(Object::Part(part), freed));
                body.id().into()
            }
            Object::Part(part) => {
                part.unshelve();
                part.id()
            }
        };
        // SAFETY: LIVE. It is detached, nothing hangs on it, and its id no longer finds it.
        unsafe {
            match object {
                Object::Body(body) => self.bodies.remove(body).free(),
                Object::Part(Part::Shape(shape)) => self.shapes.remove(shape).destroy(),
                Object::Part(Part::Constraint(constraint)) => {
                    self.constraints.remove(constraint).free()
                }
            }
        }
        self.suspects.remove(&id);
        freed(id);
    }
}

impl CorePtr {
    /// It calls `separate` functions, so the state must be lent.
    pub(super) fn detach(self, object: Object) -> Result<(), Error> {
        match object {
            Object::Part(part) => self.detach_part(part, None),
            Object::Body(body) => {
                self.world().refuse_static_body(body)?;
                self.detach_body(body);
            }
        }
        Ok(())
    }

    fn detach_body(self, mut body: BodyPtr) {
        let first_part = move || {
            body.first_constraint().map(Part::Constraint).or(body.first_shape().map(Part::Shape))
        };
        for (part, place) in std::iter::from_fn(first_part).zip(WAITING + 1..) {
            self.detach_part(part, Some((body, place)));
        }
        if body.is_attached() {
            body.wake();
            let world = self.world();
            if body.is_static() { world.static_bodies() } else { world.moving_bodies() }
                .delete(body);
            body.space = std::ptr::null_mut();
        }
    }

    fn detach_part(self, part: Part, owner: Option<(BodyPtr, u32)>) {
        match part {
            _ if !part.is_attached() => {}
            Part::Shape(shape) => self.detach_shape(shape),
            Part::Constraint(constraint) => self.world().detach_constraint(constraint),
        }
        part.shelve(owner);
    }

    fn detach_shape(self, mut shape: ShapePtr) {
        let (world, body) = (self.world(), shape.body());
        if body.is_static() {
            body.wake_touching(Some(shape))
        } else {
            body.wake()
        }
        // SAFETY: LIVE; the shape is on this body, which is awake.
        unsafe { sys::cpBodyRemoveShape(body.raw(), shape.raw()) };
        if shape.massInfo.m > 0.0 && body.is_dynamic() {
            fitness::watch_body(body);
        }

        let mut arbiters: Vec<_> = shape.arbiters().collect();
        arbiters.sort_unstable_by_key(|arbiter| arbiter.rank());
        shape.extra().leaving = true;
        world.locked(|| {
            for mut arbiter in arbiters {
                if arbiter.state != sys::CP_ARBITER_STATE_CACHED {
                    arbiter.state = sys::CP_ARBITER_STATE_INVALIDATED;
                    self.separate(arbiter);
                }
                // Between steps, an arbiter of waking bodies is listed just if it is in the graph.
                if arbiter.is_in_graph() {
                    arbiter.leave_graph();
                    world.listed_arbiters().delete(arbiter);
                }
                world.free_arbiter(arbiter);
            }
        });
        shape.extra().leaving = false;

        world.index_for(body).remove(shape);
        (shape.space, shape.hashid) = (std::ptr::null_mut(), 0);
    }
}
