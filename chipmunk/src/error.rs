//! The crate's one error.

use std::fmt;

use crate::id::{BodyId, CallbackId, ConstraintId, ObjectId};

/// Why a call was refused.
///
/// Its message names the object, the value and the cure. Whatever was refused has changed nothing.
/// `Debug` prints that message too, since it is what `unwrap` and a failing `main` show.
///
/// ```
/// use chipmunk::{Error, ShapeDef, Space};
///
/// let mut space = Space::new();
/// let refusal = space.add_shape(space.static_body(), ShapeDef::circle(-1.0)).unwrap_err();
/// assert!(matches!(refusal, Error::InvalidValue { field: "radius", .. }));
/// ```
#[derive(Clone, PartialEq)]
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
    /// The id is that of a removed object, or of another space's.
    NotFound(ObjectId),
    /// The call does not apply to this object as it stands.
    #[non_exhaustive]
    NotAllowed {
        /// The object.
        object: ObjectId,
        /// Why not, and the cure.
        problem: String,
    },
    /// A dynamic body has no mass or no moment, so it cannot be simulated.
    #[non_exhaustive]
    Massless {
        /// The body.
        body: BodyId,
        /// Its mass.
        mass: f64,
        /// Its moment.
        moment: f64,
    },
    /// Neither body of a constraint can move in the way that the constraint pushes.
    Unsolvable(ConstraintId),
    /// A body's position or velocity has overflowed. The space does not step until the body is
    /// removed or given to [`Space::reset_body`](crate::Space::reset_body).
    Diverged(BodyId),
    /// A loaded space had a closure that has been neither set again nor waived.
    MissingCallback(CallbackId),
    /// Deferred work called [`Space::step`](crate::Space::step).
    StepInDeferredWork,
    /// The space was saved by a later release of this crate.
    #[non_exhaustive]
    NewerFormat {
        /// The version of its format.
        version: u32,
        /// The newest version that this release reads.
        newest: u32,
    },
    /// A saved space has been cut short or altered.
    #[non_exhaustive]
    DamagedSave {
        /// What gave it away.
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

impl Subject {
    pub(crate) const SPACE: Self = Self::Named("the space");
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
            Self::NotFound(id) => write!(
                f,
                "{id} is not in this space: it was removed, or is another space's; check with `contains`"
            ),
            Self::NotAllowed { object, problem } => write!(f, "{object}: {problem}"),
            Self::Massless { body, mass, moment } => {
                let cure = if mass.is_normal() {
                    "set a moment (`geometry` has those of common figures, and with infinity it \
                     never turns), or give a mass or density to a shape of some size"
                } else {
                    "set them, or give one of its shapes a mass or density (which needs an area)"
                };
                write!(
                    f,
                    "{body} is dynamic with mass {mass:?} and moment {moment:?}, but both must be \
                     above zero: {cure}"
                )
            }
            Self::Unsolvable(id) => write!(
                f,
                "{id} cannot be solved, since neither of its bodies can yield to it: make one dynamic \
                 (with a finite moment, if the constraint turns it), or detach the constraint"
            ),
            Self::Diverged(id) => write!(
                f,
                "{id} has diverged, so its position or velocity is no longer finite, as after an \
                 impulse while it had no mass, or under too stiff a spring: remove it, or call \
                 `reset_body`"
            ),
            Self::MissingCallback(id) => write!(
                f,
                "the loaded space lacks {id}: set it again, or waive it with `clear_callback`"
            ),
            Self::NewerFormat { version, newest } => write!(
                f,
                "the space was saved in format version {version}, but this release of chipmunk reads \
                 up to version {newest}: upgrade the crate"
            ),
            Self::DamagedSave { problem } => write!(f, "the saved space is damaged: {problem}"),
            Self::StepInDeferredWork => f.write_str(
                "deferred work cannot step the space: step once the call that runs it has returned",
            ),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

impl Error {
    #[cold]
    pub(crate) fn not_allowed(object: impl Into<ObjectId>, problem: impl Into<String>) -> Self {
        Self::NotAllowed { object: object.into(), problem: problem.into() }
    }
}
