//! The mass that a shape lends its body.

use crate::data::ShapeMass;
use crate::engine::Shape;
use crate::error::Error;
use crate::math::Vect;

impl Shape {
    /// Its mass. Zero by default; see [`ShapeMass`].
    #[doc(alias = "cpShapeGetMass")]
    #[must_use]
    pub fn mass(&self) -> f64 {
        self.raw.mass()
    }

    /// Its mass for each unit of area.
    #[doc(alias = "cpShapeGetDensity")]
    #[must_use]
    pub fn density(&self) -> f64 {
        self.mass() / self.area()
    }

    /// Its moment about its own centre of gravity, in mass × length².
    #[doc(alias = "cpShapeGetMoment")]
    #[must_use]
    pub fn moment(&self) -> f64 {
        self.mass() * self.raw.unit_moment()
    }

    /// Its area.
    #[doc(alias = "cpShapeGetArea")]
    #[must_use]
    pub fn area(&self) -> f64 {
        self.raw.area()
    }

    /// Its centroid, in the body's coordinates.
    #[doc(alias = "cpShapeGetCenterOfGravity")]
    #[must_use]
    pub fn center_of_gravity(&self) -> Vect {
        self.raw.center_of_gravity()
    }

    /// Sets its mass, wakes its body, and gives the body the sum of its shapes' masses.
    ///
    /// # Errors
    ///
    /// If the mass is negative, NaN or past [`MAX_SHAPE_MASS`](crate::limits::MAX_SHAPE_MASS), or the shape is a flat polygon.
    /// In a callback, also if it would leave the body without mass or moment.
    #[doc(alias = "cpShapeSetMass")]
    pub fn set_mass(&mut self, mass: f64) -> Result<(), Error> {
        self.raw.set_mass(ShapeMass::Total(mass))
    }

    /// Sets its mass to `density` times its area.
    ///
    /// # Errors
    ///
    /// As for [`set_mass`](Self::set_mass).
    #[doc(alias = "cpShapeSetDensity")]
    pub fn set_density(&mut self, density: f64) -> Result<(), Error> {
        self.raw.set_mass(ShapeMass::Density(density))
    }
}
