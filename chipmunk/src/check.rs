//! The rules that numbers must meet before C sees them.

use crate::error::{Error, Subject};
use crate::limits::MAX_EXTENT;
use crate::math::Vect;

/// A set of acceptable numbers. None holds NaN.
#[derive(Clone, Copy)]
pub(crate) enum Rule {
    /// Infinity has a meaning, of either sign.
    Number,
    Finite,
    /// Minus infinity means that there is no bound.
    LowerBound,
    /// Infinity means that there is no bound.
    UpperBound,
    NonNegative,
    /// Infinity means that there is no limit.
    NonNegativeOrInfinite,
    Positive,
    PositiveOrInfinite,
    /// C divides by it.
    Invertible,
}

/// The words for a rule, as a literal, so that docs and messages agree.
#[rustfmt::skip]
macro_rules! describe {
    (Number) => { "a number" };
    (Finite) => { "finite" };
    (LowerBound) => { "finite, or minus infinity" };
    (UpperBound) => { "finite, or plus infinity" };
    (NonNegative) => { "finite, and zero or more" };
    (NonNegativeOrInfinite) => { "zero or more" };
    (Positive) => { "finite, and above zero (not subnormal)" };
    (PositiveOrInfinite) => { "above zero" };
    (Invertible) => { "finite, and not zero (nor subnormal)" };
}

pub(crate) use describe;

impl Rule {
    #[inline]
    fn admits(self, value: f64) -> bool {
        match self {
            Self::Number => !value.is_nan(),
            Self::Finite => value.is_finite(),
            Self::LowerBound => value < f64::INFINITY,
            Self::UpperBound => value > f64::NEG_INFINITY,
            Self::NonNegative => value >= 0.0 && value.is_finite(),
            Self::NonNegativeOrInfinite => value >= 0.0,
            Self::Positive => value > 0.0 && value.is_normal(),
            Self::PositiveOrInfinite => value > 0.0,
            Self::Invertible => value.is_normal(),
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Number => describe!(Number),
            Self::Finite => describe!(Finite),
            Self::LowerBound => describe!(LowerBound),
            Self::UpperBound => describe!(UpperBound),
            Self::NonNegative => describe!(NonNegative),
            Self::NonNegativeOrInfinite => describe!(NonNegativeOrInfinite),
            Self::Positive => describe!(Positive),
            Self::PositiveOrInfinite => describe!(PositiveOrInfinite),
            Self::Invertible => describe!(Invertible),
        }
    }
}

impl Subject {
    #[cold]
    pub(crate) fn invalid(self, field: &'static str, value: f64, expected: &'static str) -> Error {
        Error::InvalidValue { subject: self, field, value, expected }
    }

    #[cold]
    pub(crate) fn bad_geometry(self, problem: impl Into<String>) -> Error {
        Error::InvalidGeometry { subject: self, problem: problem.into() }
    }

    #[inline]
    pub(crate) fn number(self, field: &'static str, value: f64, rule: Rule) -> Result<f64, Error> {
        if rule.admits(value) {
            Ok(value)
        } else {
            Err(self.invalid(field, value, rule.description()))
        }
    }

    #[inline]
    pub(crate) fn vect(self, field: &'static str, value: impl Into<Vect>) -> Result<Vect, Error> {
        let value = value.into();
        self.number(field, value.x, Rule::Finite)?;
        self.number(field, value.y, Rule::Finite)?;
        Ok(value)
    }

    pub(crate) fn at_most(self, field: &'static str, value: f64, limit: f64) -> Result<(), Error> {
        if value <= limit {
            Ok(())
        } else {
            Err(Error::LimitExceeded { subject: self, field, value, limit })
        }
    }

    /// A collision type. C gives the highest a meaning of its own.
    pub(crate) fn collision_type(self, value: u64) -> Result<u64, Error> {
        match value {
            u64::MAX => Err(self.invalid("collision_type", value as f64, "below `u64::MAX`")),
            _ => Ok(value),
        }
    }

    /// The direction of a one-way shape.
    pub(crate) fn one_way(self, value: Option<Vect>) -> Result<Option<Vect>, Error> {
        let Some(direction) = value else { return Ok(None) };
        let longer = self.point("one_way", direction)?.x.abs().max(direction.y.abs());
        if !direction.length_sq().is_normal() {
            return Err(self.invalid("one_way", longer, "a direction, and so not zero"));
        }
        Ok(value)
    }

    /// A point of a shape's geometry.
    pub(crate) fn point(self, field: &'static str, value: impl Into<Vect>) -> Result<Vect, Error> {
        let value = self.vect(field, value)?;
        self.at_most(field, value.x.abs().max(value.y.abs()), MAX_EXTENT)?;
        Ok(value)
    }

    /// A radius or side of a shape's geometry.
    pub(crate) fn length(self, field: &'static str, value: f64) -> Result<f64, Error> {
        self.number(field, value, Rule::NonNegative)?;
        self.at_most(field, value, MAX_EXTENT)?;
        Ok(value)
    }
}

/// Turns an error that can only be the caller's bug into a panic at the caller's line.
pub(crate) trait OrPanic<T> {
    fn or_panic(self) -> T;
}

impl<T> OrPanic<T> for Result<T, Error> {
    #[inline]
    #[track_caller]
    fn or_panic(self) -> T {
        match self {
            Ok(value) => value,
            Err(error) => panic!("{error}"),
        }
    }
}
