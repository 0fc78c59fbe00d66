//! Shapes outside any space.

use std::fmt;

use crate::check::Rule;
use crate::data::{QUERY, ShapeDef, ShapeFilter};
use crate::engine::{Probe, RawShape, Shape};
use crate::error::Error;
use crate::math::Transform;
use crate::shape::shape_tests;

impl Probe {
    /// From its own coordinates to the world's.
    #[must_use]
    pub fn transform(&self) -> Transform {
        self.placement()
    }

    /// Moves it. Results mean something only for a [rigid](Transform::rigid) transform: as in C,
    /// any other is applied to its points and normals, but not to its radius.
    ///
    /// # Errors
    ///
    /// Unless the transform is finite.
    #[doc(alias = "cpShapeUpdate")]
    pub fn set_transform(&mut self, transform: Transform) -> Result<(), Error> {
        let Transform { a, b, c, d, tx, ty } = transform;
        for number in [a, b, c, d, tx, ty] {
            QUERY.number("transform", number, Rule::Finite)?;
        }
        self.place(transform);
        Ok(())
    }

    /// Has its own tests agree with the geometry, as [`Space::set_corrections`](crate::Space::set_corrections)
    /// does for a space's shapes. A copy of a shape starts with its space's setting, and any other
    /// probe with it off. Queries on a space with corrections need nothing of the probe.
    pub fn set_corrections(&mut self, corrections: bool) {
        self.correct(corrections);
    }

    /// Which shapes of a space it meets.
    #[must_use]
    pub fn filter(&self) -> ShapeFilter {
        self.raw().filter()
    }

    /// Whether a query with it may find `shape`: not if filtered out, nor its own original.
    pub(crate) fn may_meet(&self, shape: &RawShape) -> bool {
        !self.filter().rejects(shape.filter()) && shape.id() != self.raw().id()
    }

    shape_tests!();
}

impl ShapeDef {
    /// Places the shape in the world, outside any space. See [`Probe::set_transform`].
    ///
    /// # Errors
    ///
    /// As for [`Space::add_shape`](crate::Space::add_shape), and unless the transform is finite.
    pub fn to_probe(&self, transform: Transform) -> Result<Probe, Error> {
        let mut probe = Probe::create(self)?;
        probe.set_transform(transform)?;
        Ok(probe)
    }
}

impl Shape {
    /// A copy of the shape, attached or not, where its body is now. A query with it does not
    /// find the original.
    #[doc(alias = "cpShapeCacheBB")]
    #[must_use]
    pub fn to_probe(&self) -> Probe {
        Probe::copy_of(&self.raw)
    }
}

impl Clone for Probe {
    fn clone(&self) -> Self {
        Self::copy_of(self.raw())
    }
}

impl fmt::Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Probe")
            .field("world_geometry", &self.world_geometry())
            .finish_non_exhaustive()
    }
}
