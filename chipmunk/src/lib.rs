//! Safe bindings to Chipmunk2D 7.0.3.

mod arbiter;
mod body;
mod check;
mod constraint;
mod error;
pub mod geometry;
mod helpers;
mod id;
pub mod limits;
pub mod math;
mod property;
mod raw;
mod shape;
mod space;

pub use arbiter::{
    Arbiter, Contact, ContactEvent, ContactEventKind, ContactPoint, ContactPointSet,
    EditableArbiter,
};
pub use body::{Body, BodyDef, BodyType};
pub use constraint::{
    Constraint, ConstraintDef, DampedRotarySpring, DampedSpring, GearJoint, GrooveJoint, Joint,
    PinJoint, PivotJoint, RatchetJoint, RotaryLimitJoint, SimpleMotor, SlideJoint,
};
pub use error::{Error, Subject};
pub use helpers::{
    DebugDraw, Drawn, FixedStep, Footing, Platformer, PlatformerDef, PlatformerInput, Pose, TileMap,
};
pub use id::{BodyId, CallbackId, CollisionPhase, ConstraintId, HandlerId, ObjectId, ShapeId};
pub use math::{Bb, Transform, Vect, vect};
pub use shape::{
    Geometry, Outline, PointHit, Probe, SegmentHit, Shape, ShapeDef, ShapeFilter, ShapeMass,
};
#[cfg(feature = "serde")]
pub use space::SavedSpace;
pub use space::{
    BroadPhase, CastHit, CollisionHandler, Context, DeferKey, Id, LockedSpace, Space, SpaceDef,
    SpaceView, Stepper,
};
