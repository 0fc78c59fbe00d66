//! The mass that a shape lends its body.

use chipmunk_sys as sys;

use super::Shape;
use crate::body::fitness;
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::limits::MAX_SHAPE_MASS;
use crate::math::Vect;
use crate::raw::ShapePtr;

/// How heavy a shape is.
///
/// Once any shape of a dynamic body has mass, the body's mass, moment and centre of gravity are
/// the sum of its shapes', whatever they were before.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum ShapeMass {
    /// This mass in all. Zero, the default, leaves the body alone.
    Total(#[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))] f64),
    /// This mass for each unit of area.
    Density(#[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))] f64),
}

impl Default for ShapeMass {
    fn default() -> Self {
        Self::Total(0.0)
    }
}

/// Far above the moment of a unit mass within the limits of geometry.
const MAX_SPREAD: f64 = 1e64;

impl ShapeMass {
    /// The mass of a figure with these measures, if it can carry one.
    pub(crate) fn of(self, subject: Subject, figure: &sys::cpShapeMassInfo) -> Result<f64, Error> {
        let mass = match self {
            Self::Total(mass) => mass,
            Self::Density(density) => {
                subject.number("density", density, Rule::NonNegative)? * figure.area
            }
        };
        subject.number("mass", mass, Rule::NonNegative)?;
        subject.at_most("mass", mass, MAX_SHAPE_MASS)?;
        let sound = (0.0..MAX_SPREAD).contains(&figure.i)
            && Vect::from_c(figure.cog).length_sq() < MAX_SPREAD;
        if mass > 0.0 && !sound {
            let problem = "a flat polygon has no centre, so it cannot have mass: give it area, or use a segment";
            return Err(subject.bad_geometry(problem));
        }
        Ok(mass)
    }
}

/// The mass and moment that C will sum for the body once `changed` weighs `mass`.
fn inertia_with(changed: ShapePtr, mass: f64) -> (f64, f64) {
    let parts = changed
        .body()
        .shapes()
        .map(|shape| (if shape == changed { mass } else { shape.massInfo.m }, shape.massInfo));
    let (mut total, mut moment, mut centre) = (0.0, 0.0, Vect::ZERO);
    for (mass, figure) in parts.filter(|(mass, _)| *mass > 0.0) {
        let (own_centre, sum) = (Vect::from_c(figure.cog), total + mass);
        moment += mass * figure.i + centre.dist_sq(own_centre) * (mass * total) / sum;
        (centre, total) = (centre.lerp(own_centre, mass / sum), sum);
    }
    (total, moment)
}

impl Shape {
    /// Its mass. Zero by default; see [`ShapeMass`].
    #[doc(alias = "cpShapeGetMass")]
    #[must_use]
    pub fn mass(&self) -> f64 {
        self.c().massInfo.m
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
        self.mass() * self.c().massInfo.i
    }

    /// Its area.
    #[doc(alias = "cpShapeGetArea")]
    #[must_use]
    pub fn area(&self) -> f64 {
        self.c().massInfo.area
    }

    /// Its centroid, in the body's coordinates.
    #[doc(alias = "cpShapeGetCenterOfGravity")]
    #[must_use]
    pub fn center_of_gravity(&self) -> Vect {
        Vect::from_c(self.c().massInfo.cog)
    }

    /// Sets its mass, wakes its body, and gives the body the sum of its shapes' masses.
    ///
    /// # Errors
    ///
    /// If the mass is negative, NaN or past [`MAX_SHAPE_MASS`], or the shape is a flat polygon.
    /// In a callback, also if it would leave the body without mass or moment.
    #[doc(alias = "cpShapeSetMass")]
    pub fn set_mass(&mut self, mass: f64) -> Result<(), Error> {
        self.weigh(ShapeMass::Total(mass))
    }

    /// Sets its mass to `density` times its area.
    ///
    /// # Errors
    ///
    /// As for [`set_mass`](Self::set_mass).
    #[doc(alias = "cpShapeSetDensity")]
    pub fn set_density(&mut self, density: f64) -> Result<(), Error> {
        self.weigh(ShapeMass::Density(density))
    }

    fn weigh(&mut self, mass: ShapeMass) -> Result<(), Error> {
        let (mut shape, body) = (self.c(), self.c().body());
        let mass = mass.of(self.subject(), &shape.massInfo)?;
        if shape.extra().fresh {
            shape.massInfo.m = mass;
            return Ok(());
        }
        if body.is_dynamic() {
            let (total, moment) = inertia_with(shape, mass);
            fitness::admit_inertia(body, total, moment)?;
        }
        body.wake();
        // SAFETY: LIVE and CHECKED.
        unsafe { sys::cpShapeSetMass(shape.raw(), mass) };
        fitness::note_overflow(body);
        Ok(())
    }
}
