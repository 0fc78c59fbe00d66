//! 2D rigid body physics: safe bindings to Chipmunk2D 7.0.3 that give C's bits, and spaces that
//! can be cloned, rewound and saved.
//!
//! ```
//! use chipmunk::{BodyDef, ShapeDef, Space};
//!
//! let mut space = Space::new();
//! space.set_gravity([0.0, -900.0]);
//! space.add_shape(space.static_body(), ShapeDef::segment([-500.0, 0.0], [500.0, 0.0]))?;
//!
//! let ball = space.add_body(BodyDef::from_shapes().position([0.0, 100.0]))?;
//! space.add_shape(ball, ShapeDef::circle(10.0).mass(1.0))?;
//!
//! for _ in 0..120 {
//!     space.step(1.0 / 60.0)?;
//! }
//! assert!((space[ball].position().y - 10.0).abs() < 0.2);
//! # Ok::<(), chipmunk::Error>(())
//! ```
//!
//! # Finding your way
//!
//! A [`Space`] owns everything, and its objects, settings and queries are read through [`SpaceView`].
//!
//! | Describe it | Add it, and get | Borrow it with `space[id]` |
//! |---|---|---|
//! | [`BodyDef`] | [`BodyId`] | [`Body`] |
//! | [`ShapeDef`] | [`ShapeId`] | [`Shape`] |
//! | [`ConstraintDef`] | [`ConstraintId`] | [`Constraint`] |
//!
//! - Callbacks: [`Space::set_velocity_func`], [`CollisionHandler`], [`StepHooks`], and their [`Context`].
//! - Polling instead: [`SpaceView::contact_events`], [`SpaceView::hit_events`], [`Body::contacts`], [`SpaceView::moved_bodies`].
//! - Copies: [`Space::snapshot`], `Clone`, [`Space::checksum`], and serde.
//! - Speed: [`Stepper`].
//! - For games: [`Platformer`], [`TileMap`], [`FixedStep`], [`DebugDraw`], [`geometry`].
//!
//! Names are C's in snake case, and a search for a C name finds its item. Units of length and mass
//! are yours to choose; time is in seconds, and angles are in radians.
//!
//! # Errors and panics
//!
//! Definitions, and calls that depend on the space, return an [`Error`]. A setter that is given a
//! value that is never right, such as NaN, panics at the caller's line. Either way nothing has changed.
//!
//! # Features
//!
//! None is on by default.
//!
//! - `serde`: saving and loading of spaces, ids and definitions.
//! - `mint`: conversions for vectors and transforms.
//! - `portable-math`: the same bits on every platform, in place of the platform's own.
//! - `bindgen`: bindings generated during the build.

#![deny(unsafe_code)]

#[allow(unsafe_code, reason = "this is the one room for it")]
mod engine;

#[forbid(unsafe_code)]
mod body;
#[forbid(unsafe_code)]
mod check;
#[forbid(unsafe_code)]
mod constraint;
#[forbid(unsafe_code)]
mod contact;
#[forbid(unsafe_code)]
mod continuous;
#[forbid(unsafe_code)]
mod data;
#[forbid(unsafe_code)]
mod dynamics;
#[forbid(unsafe_code)]
mod error;
#[forbid(unsafe_code)]
pub mod geometry;
#[forbid(unsafe_code)]
mod helpers;
#[forbid(unsafe_code)]
mod id;
#[forbid(unsafe_code)]
mod image;
#[forbid(unsafe_code)]
pub mod limits;
#[forbid(unsafe_code)]
pub mod math;
#[forbid(unsafe_code)]
mod property;
#[forbid(unsafe_code)]
mod query;
#[forbid(unsafe_code)]
mod save;
#[forbid(unsafe_code)]
mod serial;
#[forbid(unsafe_code)]
mod shape;
#[forbid(unsafe_code)]
mod space;
#[forbid(unsafe_code)]
mod trie;

pub use data::{
    BodyDef, BodyType, BreakEvent, BroadPhase, CastHit, ConstraintDef, Contact, ContactEvent,
    ContactEventKind, ContactPoint, ContactPointSet, Geometry, HitEvent, Joint, JointLimits,
    JointMotor, JointSpring, Outline, Overlap, PointHit, Pose, Rewind, SegmentHit, ShapeDef,
    ShapeFilter, ShapeMass, SleepEvent, SleepEventKind, SpaceDef, Stepper,
};
pub use engine::{
    Arbiter, Body, Constraint, Context, DampedRotarySpring, DampedSpring, EditableArbiter,
    GearJoint, GrooveJoint, LockedSpace, MouseJoint, PinJoint, PivotJoint, PrismaticJoint, Probe,
    RatchetJoint, RevoluteJoint, RotaryLimitJoint, Shape, SimpleMotor, SlideJoint, Space,
    SpaceView, StepHooks, WeldJoint, WheelJoint,
};
pub use error::{Error, Subject};
pub use helpers::{
    Blast, DebugDraw, Drawn, FixedStep, Footing, Platformer, PlatformerDef, PlatformerInput, Tile,
    TileLayer, TileMap,
};
pub use id::{
    BodyId, CallbackId, CollisionPhase, ConstraintId, DeferKey, HandlerId, ObjectId, ShapeId,
};
pub use math::{Bb, Transform, Vect, vect};
pub use save::Difference;
#[cfg(feature = "serde")]
pub use save::SavedSpace;
pub use space::{CollisionHandler, Id, Snapshot};
