//! The place of a body as plain data.

use crate::math::{Transform, Vect};

/// Where a body is, and how it is turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Pose {
    /// Its origin, in world coordinates.
    pub position: Vect,
    /// In radians, not wrapped to one turn.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub angle: f64,
}

impl Pose {
    /// From the body's coordinates to the world's.
    #[must_use]
    pub fn transform(self) -> Transform {
        Transform::rigid(self.position, self.angle)
    }
}
