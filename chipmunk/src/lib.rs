//! Safe bindings to Chipmunk2D 7.0.3.

mod check;
mod error;
pub mod geometry;
mod id;
pub mod limits;
pub mod math;

pub use error::{Error, Subject};
pub use id::{BodyId, ConstraintId, ObjectId, ShapeId};
pub use math::{Bb, Transform, Vect, vect};
