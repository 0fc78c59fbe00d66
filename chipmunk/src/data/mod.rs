//! Definitions and results: the plain data that passes between users and the engine.

mod body;
mod constraint;
mod contact;
mod drive;
mod event;
mod filter;
mod geometry;
mod hit;
mod joint;
mod mass;
mod outline;
mod pose;
mod rewind;
mod shape;
mod space;

pub use self::body::{BodyDef, BodyType};
pub use self::constraint::ConstraintDef;
pub(crate) use self::constraint::default_bias;
pub use self::contact::{Contact, ContactEvent, ContactEventKind, ContactPoint, ContactPointSet};
pub use self::drive::{JointLimits, JointMotor, JointSpring};
pub use self::event::{BreakEvent, HitEvent, SleepEvent, SleepEventKind};
pub use self::filter::ShapeFilter;
pub(crate) use self::geometry::collect_points;
pub use self::geometry::{Geometry, Outline};
pub use self::hit::{CastHit, Overlap, PointHit, SegmentHit};
pub(crate) use self::hit::{QUERY, Ray};
pub use self::joint::Joint;
pub use self::mass::ShapeMass;
pub use self::pose::Pose;
pub use self::rewind::Rewind;
pub use self::shape::ShapeDef;
pub use self::space::{BroadPhase, SpaceDef, Stepper};
