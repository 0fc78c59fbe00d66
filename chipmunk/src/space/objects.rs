//! Adding and removing objects, whether the space is at rest or in a callback.

use chipmunk_sys as sys;

use super::callbacks::Job;
use super::structure::{Object, Part};
use super::{LockedSpace, Space};
use crate::body::BodyDef;
use crate::constraint::ConstraintDef;
use crate::error::Error;
use crate::id::{BodyId, ConstraintId, ObjectId, ShapeId};
use crate::raw::{ConstraintPtr, ShapePtr, WorldPtr};
use crate::shape::ShapeDef;

impl WorldPtr {
    fn create_shape(mut self, body: BodyId, def: &ShapeDef) -> Result<ShapePtr, Error> {
        self.shapes.check_room("the number of shapes")?;
        let shape = def.create(self.body(body)?)?;
        self.shapes.insert(shape);
        // SAFETY: LIVE.
        unsafe { sys::cpShapeCacheBB(shape.raw()) };
        Ok(shape)
    }

    fn create_constraint(
        mut self,
        a: BodyId,
        b: BodyId,
        def: &ConstraintDef,
    ) -> Result<ConstraintPtr, Error> {
        let (body_a, body_b) = (self.body(a)?, self.body(b)?);
        if a == b {
            return Err(Error::not_allowed(
                a,
                "a constraint cannot join a body to itself: name two bodies",
            ));
        }
        def.check()?;
        self.constraints.check_room("the number of constraints")?;
        let constraint = def.create(body_a, body_b)?;
        self.constraints.insert(constraint);
        Ok(constraint)
    }
}

impl<S> Space<S> {
    /// Adds a body.
    ///
    /// # Errors
    ///
    /// If a field of the definition is one that its setter would refuse.
    #[doc(alias = "cpSpaceAddBody")]
    pub fn add_body(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        let body = def.create(self.world())?;
        self.world().attach(Object::Body(body));
        Ok(body.id())
    }

    /// Adds a shape to a body, and wakes the body.
    ///
    /// On a dynamic body that is detached, the shape waits, and is attached with the body.
    ///
    /// # Errors
    ///
    /// If the body is not in the space, a number is out of range, or a polygon is not convex.
    #[doc(alias = "cpSpaceAddShape")]
    pub fn add_shape(&mut self, body: BodyId, def: ShapeDef) -> Result<ShapeId, Error> {
        let shape = self.world().create_shape(body, &def)?;
        self.world().attach(Object::Part(Part::Shape(shape)));
        Ok(shape.id())
    }

    /// Adds a constraint between two bodies, and wakes them.
    ///
    /// It may hang on a detached body that is not dynamic, such as one that follows the mouse. On
    /// a detached dynamic body it waits, and is attached with the body.
    ///
    /// # Errors
    ///
    /// If a body is not in the space, the two are the same, or a number is out of range.
    #[doc(alias = "cpSpaceAddConstraint")]
    pub fn add_constraint(
        &mut self,
        a: BodyId,
        b: BodyId,
        def: ConstraintDef,
    ) -> Result<ConstraintId, Error> {
        let constraint = self.world().create_constraint(a, b, &def)?;
        self.world().attach(Object::Part(Part::Constraint(constraint)));
        Ok(constraint.id())
    }

    /// Removes an object for good, with its callbacks. A body takes its constraints and then its
    /// shapes with it, each last attached first.
    ///
    /// What a shape touched is woken, and `separate` is called for it. The ids stay good until
    /// all those calls are over.
    ///
    /// # Errors
    ///
    /// If the object is not in the space, or is the space's static body. Otherwise it is removed,
    /// and any error is the first of the work that `separate` deferred.
    ///
    /// # Panics
    ///
    /// If a `separate` function or deferred work does. The removal is completed first.
    #[doc(
        alias = "cpSpaceRemoveBody",
        alias = "cpSpaceRemoveShape",
        alias = "cpSpaceRemoveConstraint"
    )]
    #[doc(alias = "remove_body", alias = "remove_shape", alias = "remove_constraint")]
    pub fn remove(&mut self, id: impl Into<ObjectId>) -> Result<(), Error> {
        let result = self.remove_now(id.into());
        self.settle(result)
    }

    pub(super) fn remove_now(&mut self, id: ObjectId) -> Result<(), Error> {
        self.detach_now(id)?;
        let mut inner = self.inner;
        let mut orphans = Vec::new();
        self.world().free(self.world().object(id)?, &mut |dead| {
            orphans.extend(inner.closures.take_all_of(dead))
        });
        orphans.into_iter().for_each(|closure| self.core().drop_safely(closure));
        Ok(())
    }

    /// Takes an object out of the simulation, as [`remove`](Self::remove) does, but keeps it with
    /// its id, settings and callbacks. A body's shapes and constraints leave with it. It does
    /// nothing to an object that is detached already.
    ///
    /// # Errors
    ///
    /// As for [`remove`](Self::remove).
    ///
    /// # Panics
    ///
    /// As for [`remove`](Self::remove).
    #[doc(alias = "disable")]
    pub fn detach(&mut self, id: impl Into<ObjectId>) -> Result<(), Error> {
        let result = self.detach_now(id.into());
        self.settle(result)
    }

    pub(super) fn detach_now(&mut self, id: ObjectId) -> Result<(), Error> {
        let object = self.world().object(id)?;
        self.lending_state(|core| core.detach(object))
    }

    /// Brings back a detached object, and with a body whatever left with it.
    ///
    /// A shape or constraint on a dynamic body that is still detached waits, and is attached with
    /// that body. It does nothing to an object that is attached already.
    ///
    /// # Errors
    ///
    /// If the object is not in the space.
    #[doc(alias = "enable")]
    pub fn attach(&mut self, id: impl Into<ObjectId>) -> Result<(), Error> {
        self.world().attach(self.world().object(id.into())?);
        Ok(())
    }
}

impl<S> LockedSpace<S> {
    fn attach_later(&mut self, part: Part) {
        part.shelve(None);
        self.attach(part.id());
    }

    /// As [`Space::add_body`]. The body can be used at once, and is attached when the space unlocks.
    ///
    /// # Errors
    ///
    /// As for [`Space::add_body`].
    pub fn add_body(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        let id = def.create(self.world())?.id();
        self.attach(id);
        Ok(id)
    }

    /// As [`Space::add_shape`]. The shape can be used at once, and is attached when the space unlocks.
    ///
    /// # Errors
    ///
    /// As for [`Space::add_shape`].
    pub fn add_shape(&mut self, body: BodyId, def: ShapeDef) -> Result<ShapeId, Error> {
        let shape = self.world().create_shape(body, &def)?;
        self.attach_later(Part::Shape(shape));
        Ok(shape.id())
    }

    /// As [`Space::add_constraint`]. The constraint can be used at once, and is attached when the
    /// space unlocks.
    ///
    /// # Errors
    ///
    /// As for [`Space::add_constraint`].
    pub fn add_constraint(
        &mut self,
        a: BodyId,
        b: BodyId,
        def: ConstraintDef,
    ) -> Result<ConstraintId, Error> {
        let constraint = self.world().create_constraint(a, b, &def)?;
        self.attach_later(Part::Constraint(constraint));
        Ok(constraint.id())
    }

    /// Calls [`Space::remove`] when the space unlocks, unless the object has gone by then.
    pub fn remove(&mut self, id: impl Into<ObjectId>) {
        self.enqueue(Job::Remove(id.into()));
    }

    /// Calls [`Space::detach`] when the space unlocks, unless the object has gone by then.
    pub fn detach(&mut self, id: impl Into<ObjectId>) {
        self.enqueue(Job::Detach(id.into()));
    }

    /// Calls [`Space::attach`] when the space unlocks, unless the object has gone by then.
    pub fn attach(&mut self, id: impl Into<ObjectId>) {
        self.enqueue(Job::Attach(id.into()));
    }
}
