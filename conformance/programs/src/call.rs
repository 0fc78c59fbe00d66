//! Calls of the safe API as data.

use chipmunk::{
    Body, BodyDef, BodyId, BodyType, CallbackId, Constraint, ConstraintDef, ConstraintId,
    EditableArbiter, HandlerId, LockedSpace, ObjectId, Outline, Shape, ShapeDef, ShapeId, Space,
    Vect,
};
use chipmunk_sys as sys;

use crate::query::Query;
use crate::setters::Edit;
use crate::state::{Script, State};

#[derive(Clone, Debug)]
pub enum Call {
    // Anywhere.
    AddBody(BodyDef),
    AddShape(BodyId, ShapeDef),
    AddConstraint(BodyId, BodyId, ConstraintDef),
    Remove(ObjectId),
    Detach(ObjectId),
    Attach(ObjectId),
    Body(BodyId, Edit<Body, sys::cpBody>),
    Shape(ShapeId, Edit<Shape, sys::cpShape>),
    Constraint(ConstraintId, Edit<Constraint, sys::cpConstraint>),
    ActivateStatic(BodyId, Option<ShapeId>),
    ActivateAll,
    Query(Query),
    Explode(Vect, f64, f64),

    // On a space at rest.
    Step(f64),
    Setting(Edit<Space<State>, sys::cpSpace>),
    UseSpatialHash(f64, u32),
    SetInertia(BodyId, f64, f64),
    SetType(BodyId, BodyType),
    Sleep(Vec<BodyId>),
    Teleport(BodyId, Vect, f64),
    Reset(BodyId, Vect, f64),
    /// With `true`, the shape keeps its place in the world.
    SetShapeBody(ShapeId, BodyId, bool),
    ReindexShape(ShapeId),
    ReindexBody(BodyId),
    ReindexStatic,
    SetRadius(ShapeId, f64),
    SetOffset(ShapeId, Vect),
    SetEndpoints(ShapeId, Vect, Vect),
    SetVertices(ShapeId, Vec<Vect>, Outline),
    SetCallback(CallbackId, Script),
    ClearCallback(CallbackId),
    RemoveHandler(HandlerId),
    WithContext(Script),
    /// The steps that follow borrow hooks with this script.
    SetHooks(Option<Script>),
    /// Matters in deferred work, whose space then changes under the queue.
    BecomeClone,

    // In a callback.
    LockedSetting(Edit<LockedSpace<State>, sys::cpSpace>),
    /// Work that draws a call from the seed when it runs, with a key for `defer_once`.
    Defer(u64, Option<u64>),
    Wildcard {
        second: bool,
    },
    Panic,

    // On the callback's own argument.
    Integrate,
    Arbiter(Edit<EditableArbiter, sys::cpArbiter>),
    ShiftContacts(Vect),

    // Only in journals: C's add and remove, at the moment when they took effect.
    Attached(ObjectId),
    Detached(ObjectId),
}
