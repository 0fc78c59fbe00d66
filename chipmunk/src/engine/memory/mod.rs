//! C's objects in memory: how they are allocated, named, listed and linked.

pub mod arena;
pub mod array;
pub mod bits;
pub mod cell;
pub mod links;
pub mod marks;
pub mod polygon;
pub mod prefetch;
mod ptr;

pub(super) use self::ptr::Ptr;

pub(super) type BodyPtr = Ptr<chipmunk_sys::cpBody>;
pub(super) type ShapePtr = Ptr<chipmunk_sys::cpShape>;
pub(super) type ConstraintPtr = Ptr<chipmunk_sys::cpConstraint>;
pub(super) type ArbiterPtr = Ptr<chipmunk_sys::cpArbiter>;
pub(super) type WorldPtr = Ptr<super::world::World>;
