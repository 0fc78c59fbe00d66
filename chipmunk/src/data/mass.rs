//! The mass of a shape, as plain data.

use chipmunk_sys as sys;

use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::limits::MAX_SHAPE_MASS;
use crate::math::Vect;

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
