//! The crate's one error.

use std::fmt;

use crate::id::ObjectId;

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number lies outside the range in which it means something.
    #[non_exhaustive]
    InvalidValue {
        /// What the number was meant for.
        subject: Subject,
        /// The property or argument.
        field: &'static str,
        /// The number.
        value: f64,
        /// What it must be.
        expected: &'static str,
    },
    /// A size lies past one of the [`limits`](crate::limits).
    #[non_exhaustive]
    LimitExceeded {
        /// What the size was meant for.
        subject: Subject,
        /// The property or argument.
        field: &'static str,
        /// The size.
        value: f64,
        /// The most that is accepted.
        limit: f64,
    },
    /// Points do not make the figure that the call needs.
    #[non_exhaustive]
    InvalidGeometry {
        /// What the points were meant for.
        subject: Subject,
        /// What is wrong with them, and the cure.
        problem: String,
    },
}

/// What a refused value was meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// An object of a space.
    Object(ObjectId),
    /// Something without an id, such as a definition, a query or the space itself.
    Named(&'static str),
}

impl<T: Into<ObjectId>> From<T> for Subject {
    fn from(id: T) -> Self {
        Self::Object(id.into())
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Object(id) => id.fmt(f),
            Self::Named(name) => f.write_str(name),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidValue { subject, field, value, expected } => {
                write!(f, "{subject}: {field} is {value:?}, but must be {expected}")
            }
            Self::LimitExceeded { subject, field, value, limit } => {
                write!(f, "{subject}: {field} is {value:?}, but must be at most {limit:?}")
            }
            Self::InvalidGeometry { subject, problem } => write!(f, "{subject}: {problem}"),
        }
    }
}

impl std::error::Error for Error {}
