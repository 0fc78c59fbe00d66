//! Adding and removing objects, whether the space is at rest or in a callback.

use crate::data::{BodyDef, ConstraintDef, ShapeDef};
use crate::engine::{LockedSpace, Space};
use crate::error::Error;
use crate::id::{BodyId, ConstraintId, ObjectId, ShapeId};
use crate::image::Change;

impl<S> Space<S> {
    /// Adds a body.
    ///
    /// # Errors
    ///
    /// If a field of the definition is one that its setter would refuse.
    #[doc(alias = "cpSpaceAddBody")]
    pub fn add_body(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        self.engine.add_body(&def)
    }

    /// Adds a shape to a body, and wakes the body.
    ///
    /// On a dynamic body that is detached, the shape waits, and is attached with the body. Its mass
    /// counts at once.
    ///
    /// # Errors
    ///
    /// If the body is not in the space, a number is out of range, or a polygon is not convex.
    #[doc(alias = "cpSpaceAddShape")]
    pub fn add_shape(&mut self, body: BodyId, def: ShapeDef) -> Result<ShapeId, Error> {
        self.engine.add_shape(body, &def)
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
        self.engine.add_constraint([a, b], &def)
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
        let result = self.engine.change(Change::Remove(id.into()));
        self.settle(result)
    }

    /// Takes an object out of the simulation, as [`remove`](Self::remove) does, but keeps it with
    /// its id, settings and callbacks. A body's shapes and constraints leave with it, and it keeps
    /// its mass. It does nothing to an object that is detached already.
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
        let result = self.engine.change(Change::Detach(id.into()));
        self.settle(result)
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
        self.engine.change(Change::Attach(id.into()))
    }
}

impl<S> LockedSpace<S> {
    /// As [`Space::add_body`]. The body can be used at once, and is attached when the space unlocks.
    ///
    /// # Errors
    ///
    /// As for [`Space::add_body`].
    pub fn add_body(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        self.create_body(&def)
    }

    /// As [`Space::add_shape`]. The shape can be used at once, and is attached when the space
    /// unlocks. Its mass counts at once on a body that is new or detached, and otherwise from then on.
    ///
    /// # Errors
    ///
    /// As for [`Space::add_shape`].
    pub fn add_shape(&mut self, body: BodyId, def: ShapeDef) -> Result<ShapeId, Error> {
        self.create_shape(body, &def)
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
        self.create_constraint([a, b], &def)
    }

    /// Calls [`Space::remove`] when the space unlocks, unless the object has gone by then.
    pub fn remove(&mut self, id: impl Into<ObjectId>) {
        self.enqueue(Change::Remove(id.into()));
    }

    /// Calls [`Space::detach`] when the space unlocks, unless the object has gone by then.
    pub fn detach(&mut self, id: impl Into<ObjectId>) {
        self.enqueue(Change::Detach(id.into()));
    }

    /// Calls [`Space::attach`] when the space unlocks, unless the object has gone by then.
    pub fn attach(&mut self, id: impl Into<ObjectId>) {
        self.enqueue(Change::Attach(id.into()));
    }
}
