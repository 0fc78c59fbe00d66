//! Attaching, detaching and freeing objects: C's add and remove, with their guards, and without
//! their searches.

use std::cmp::Reverse;
use std::ptr::null_mut;

use chipmunk_sys as sys;

use super::broad_phase::Tier;
use super::memory::{BodyPtr, ConstraintPtr, ShapePtr, WorldPtr};
use super::validation;
use crate::error::Error;
use crate::id::{CollisionPhase, ObjectId};
use crate::image::Change;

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

    pub fn shape(self) -> Option<ShapePtr> {
        match self {
            Self::Shape(shape) => Some(shape),
            Self::Constraint(_) => None,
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

    /// Its place among what returns with one of its bodies, or zero.
    pub fn place(self, body: BodyPtr) -> u32 {
        if self.is_attached() {
            return 0;
        }
        body.world().detached.get(&(body.slot(), self.id())).copied().unwrap_or(0)
    }

    /// Files it as detached, with its place on each of its bodies.
    pub fn file(self, places: [u32; 2]) {
        for (body, place) in self.bodies().into_iter().zip(places) {
            body.world().detached.insert((body.slot(), self.id()), place);
        }
    }

    pub fn unfile(self) {
        for body in self.bodies() {
            body.world().detached.remove(&(body.slot(), self.id()));
        }
    }

    /// Files it as detached, to return with `owner` in the given place.
    fn shelve(self, owner: Option<(BodyPtr, u32)>) {
        match self {
            Self::Shape(shape) => _ = shape.edit(),
            Self::Constraint(constraint) => _ = constraint.edit(),
        }
        self.file(self.bodies().map(|body| owner.filter(|it| it.0 == body).map_or(0, |it| it.1)));
    }

    /// Leaves a part that is detached to wait for a body, or else to be attached by itself.
    fn reshelve(self, owner: Option<BodyPtr>, counts: bool) {
        let counted = self.shape().is_some_and(ShapePtr::counts_while_detached);
        self.shelve(owner.map(|body| (body, WAITING)));
        let Some(shape) = self.shape().filter(|_| counted != counts) else { return };
        let body = shape.body();
        let is_new = counts && shape.extra().fresh && body.is_on_standby();
        shape.extra().counted_as = if is_new { body.next_count() } else { 0 };
        if shape.massInfo.m > 0.0 && body.is_on_standby() {
            body.weigh_waiting_shapes();
        }
    }

    /// For a new part whose attachment is queued.
    pub fn hold(self) {
        self.reshelve(None, true);
    }
}

impl WorldPtr {
    pub fn object(self, id: ObjectId) -> Result<Object, Error> {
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

    /// What returns with a body, in that order, with the other detached shapes that are `wanted`.
    pub fn returning_parts(self, body: BodyPtr, wanted: impl Fn(ShapePtr) -> bool) -> Vec<Part> {
        let mut parts = self.shelved_parts(body);
        parts.retain(|&(part, place)| place > 0 || part.shape().is_some_and(&wanted));
        // In C, a part that waited would have been in the space before the body's own.
        parts.sort_by_key(|&(part, place)| {
            (part.shape().is_none(), place != WAITING, Reverse(place))
        });
        parts.into_iter().map(|(part, _)| part).collect()
    }

    pub fn refuse_static_body(self, body: BodyPtr) -> Result<(), Error> {
        if body == self.static_body() {
            let problem = "the space's own static body cannot leave or change type: add one with `BodyDef::fixed`";
            return Err(Error::not_allowed(body.id(), problem));
        }
        Ok(())
    }

    /// Hears of a change when it is asked for, which may be some time before it is made.
    /// `queued` is the last change of the same shape that has yet to be made.
    pub fn announce(self, change: Change, queued: Option<Change>) {
        let Ok(Object::Part(Part::Shape(shape))) = self.object(change.object()) else { return };
        let counts = match queued {
            Some(earlier) => matches!(earlier, Change::Attach(_)),
            None if shape.is_attached() => true,
            None => shape.body().is_on_standby() && shape.counts_while_detached(),
        };
        if shape.massInfo.m > 0.0 && counts != matches!(change, Change::Attach(_)) {
            shape.body().forget_what_was_set();
        }
    }

    pub fn attach(self, object: Object) {
        match object {
            Object::Body(body) => self.attach_body(body),
            Object::Part(part) => self.attach_part(part),
        }
    }

    fn attach_body(self, body: BodyPtr) {
        if body.is_attached() {
            return;
        }
        self.array_for(body).push(body.edit());
        body.edit().space = self.space().raw();
        validation::watch_body(body);
        if !self.detached.is_empty() {
            self.returning_parts(body, |_| false).into_iter().for_each(|it| self.attach_part(it));
        }
    }

    fn attach_part(self, part: Part) {
        if part.is_attached() {
            return;
        }
        if let Some(absent) = part.bodies().into_iter().find(|body| body.is_on_standby()) {
            return part.reshelve(Some(absent), true);
        }
        part.unfile();
        match part {
            Part::Shape(shape) => self.attach_shape(shape.edit()),
            Part::Constraint(constraint) => self.attach_constraint(constraint.edit()),
        }
    }

    fn attach_shape(self, mut shape: ShapePtr) {
        let (body, mass) = (shape.body().edit(), shape.massInfo.m);
        let is_fresh = std::mem::take(&mut shape.extra().fresh);
        let is_counted = std::mem::take(&mut shape.extra().counted_as) > 0;
        // A new shape is added first and weighed then, as C programs do it. The bits differ.
        if is_fresh {
            shape.massInfo.m = 0.0;
        }
        body.wake();
        (shape.space, shape.hashid) = (self.space().raw(), self.space().shapeIDCounter);
        self.space().shapeIDCounter += 1;
        // SAFETY: LIVE; the shape is not yet on its body, which is awake.
        body.summing(shape, || unsafe { sys::cpBodyAddShape(body.raw(), shape.raw()) });
        // SAFETY: LIVE.
        unsafe { sys::cpShapeCacheBB(shape.raw()) };
        self.enter(shape, if body.is_static() { Tier::Resting } else { Tier::Moving });
        shape.disturb();
        shape.massInfo.m = mass;
        if is_fresh && !is_counted && mass > 0.0 {
            // SAFETY: LIVE; the body is awake.
            body.summing(shape, || unsafe { sys::cpBodyAccumulateMassFromShapes(body.raw()) });
        }
    }

    fn attach_constraint(mut self, mut constraint: ConstraintPtr) {
        constraint.wake();
        self.awake_constraints().push(constraint);
        constraint.bodies().into_iter().for_each(|body| constraint.link_to(body));
        constraint.space = self.space().raw();
        if validation::check_constraint(constraint).is_err() {
            self.unvalidated.insert(constraint.id().into());
        }
    }

    /// It calls `separate` functions, so the state must be lent. What is `doomed` will be freed.
    pub fn detach(self, object: Object, doomed: bool) -> Result<(), Error> {
        match object {
            Object::Part(part) if part.is_attached() => self.detach_part(part, None),
            Object::Part(part) => part.reshelve(None, false),
            Object::Body(body) => {
                self.refuse_static_body(body)?;
                self.detach_body(body.edit(), doomed);
            }
        }
        Ok(())
    }

    fn detach_body(self, mut body: BodyPtr, doomed: bool) {
        if doomed && !self.listeners.hear_any(CollisionPhase::Separate) {
            // Nothing can see its mass again, and C would sum the rest as each shape leaves.
            body.shapes().for_each(|shape| shape.edit().massInfo.m = 0.0);
        }
        let had_mass = body.is_dynamic() && body.shapes().any(|shape| shape.massInfo.m > 0.0);
        let first_part = move || {
            body.first_constraint().map(Part::Constraint).or(body.first_shape().map(Part::Shape))
        };
        for (part, place) in std::iter::from_fn(first_part).zip(WAITING + 1..) {
            self.detach_part(part, Some((body, place)));
        }
        if body.is_attached() {
            body.wake();
            self.array_for(body).delete(body);
            body.space = null_mut();
        }
        if had_mass && !doomed {
            body.weigh_waiting_shapes();
        }
    }

    fn detach_part(self, part: Part, owner: Option<(BodyPtr, u32)>) {
        match part {
            Part::Shape(shape) => self.detach_shape(shape.edit()),
            Part::Constraint(constraint) => self.detach_constraint(constraint.edit()),
        }
        part.shelve(owner);
    }

    fn detach_constraint(self, mut constraint: ConstraintPtr) {
        constraint.wake();
        self.awake_constraints().delete(constraint);
        constraint.unlink();
        constraint.space = null_mut();
    }

    fn detach_shape(self, mut shape: ShapePtr) {
        let body = shape.body().edit();
        if body.is_static() {
            body.wake_touching(Some(shape))
        } else {
            body.wake()
        }
        shape.disturb();
        shape.previous_on_body().map(ShapePtr::edit);
        // SAFETY: LIVE; the shape is on this body, which is awake.
        body.summing(shape, || unsafe { sys::cpBodyRemoveShape(body.raw(), shape.raw()) });

        let mut arbiters: Vec<_> = shape.arbiters().collect();
        arbiters.sort_unstable_by_key(|arbiter| arbiter.rank());
        shape.extra().leaving = true;
        self.locked(|| {
            for arbiter in arbiters {
                let touches = !arbiter.has_parted();
                arbiter.edit().state = sys::CP_ARBITER_STATE_INVALIDATED;
                self.report_parting(arbiter);
                if touches {
                    self.call_handler(arbiter, CollisionPhase::Separate);
                }
                self.unlist(arbiter);
                self.free_arbiter(arbiter);
            }
        });
        shape.extra().leaving = false;

        self.leave(shape);
        (shape.space, shape.hashid) = (null_mut(), 0);
    }

    /// Frees a detached object, and for a body its parts. `freed` hears of each id that dies.
    pub fn free(mut self, object: Object, freed: &mut impl FnMut(ObjectId)) {
        let id = match object {
            Object::Body(body) => {
                let parts = self.shelved_parts(body).into_iter();
                parts.for_each(|(part, _)| self.free(Object::Part(part), freed));
                body.id().into()
            }
            Object::Part(part) => {
                part.unfile();
                part.id()
            }
        };
        // SAFETY: LIVE. It is detached, nothing hangs on it, and its id no longer finds it.
        unsafe {
            match object {
                Object::Body(body) => {
                    body.edit();
                    self.bodies.remove(body).free();
                }
                Object::Part(Part::Shape(shape)) => {
                    shape.edit();
                    self.shapes.remove(shape).destroy();
                }
                Object::Part(Part::Constraint(constraint)) => {
                    constraint.edit();
                    self.constraints.remove(constraint).free();
                }
            }
        }
        self.unvalidated.remove(&id);
        freed(id);
    }
}
