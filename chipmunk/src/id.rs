//! Names for the objects of a space.

use std::fmt;
use std::hash::{Hash, Hasher};

const MARK_BITS: u32 = 20;
const GENERATION_BITS: u32 = 20;

pub(crate) const MAX_MARK: u32 = (1 << MARK_BITS) - 1;
pub(crate) const MAX_GENERATION: u32 = (1 << GENERATION_BITS) - 1;

/// A slot, its generation and the space's mark, from the top bit down, so that the mark decides
/// no order. No mark is zero, so zero names nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Key(
    #[cfg_attr(feature = "serde", serde(serialize_with = "crate::serial::whole::as_string"))]
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::whole::deserialize"))]
    pub u64,
);

impl Key {
    pub fn new(slot: u32, generation: u32, mark: u32) -> Self {
        let place = u64::from(slot) << GENERATION_BITS | u64::from(generation);
        Self(place << MARK_BITS | u64::from(mark))
    }

    #[inline]
    pub fn slot(self) -> u32 {
        (self.0 >> (GENERATION_BITS + MARK_BITS)) as u32
    }

    #[inline]
    pub fn generation(self) -> u32 {
        (self.0 >> MARK_BITS) as u32 & MAX_GENERATION
    }

    #[inline]
    pub fn mark(self) -> u32 {
        self.0 as u32 & MAX_MARK
    }
}

/// It leaves the mark out, so that peers who hash ids agree.
impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0 >> MARK_BITS);
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.slot(), self.generation())
    }
}

macro_rules! id {
    ($name:ident, $variant:ident, $noun:literal) => {
        #[doc = concat!("Names a ", $noun, " of one space, and of that space's copies.")]
        ///
        /// The id of a removed object, or of another space's, finds nothing. An id made after a
        /// copy belongs to that copy alone: using it in the other is safe, but not always caught.
        ///
        /// An id carries its space's [mark](crate::Space::set_id_mark), which `Hash` leaves out.
        /// Ids convert to and from `u64`, so they fit in user data. Zero, the default, is never
        /// the id of anything. With the feature `serde`, text formats hold that number as a string.
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(transparent))]
        pub struct $name(pub(crate) Key);

        impl From<u64> for $name {
            fn from(bits: u64) -> Self {
                Self(Key(bits))
            }
        }

        impl From<$name> for u64 {
            fn from(id: $name) -> Self {
                id.0.0
            }
        }

        impl From<$name> for ObjectId {
            fn from(id: $name) -> Self {
                Self::$variant(id)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, concat!($noun, " {}"), self.0)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, concat!(stringify!($name), "({})"), self.0)
            }
        }
    };
}

id!(BodyId, Body, "body");
id!(ShapeId, Shape, "shape");
id!(ConstraintId, Constraint, "constraint");

/// The id of a body, a shape or a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum ObjectId {
    /// A body.
    Body(BodyId),
    /// A shape.
    Shape(ShapeId),
    /// A constraint.
    Constraint(ConstraintId),
}

impl ObjectId {
    /// The same in all spaces that made the same calls.
    pub(crate) fn without_mark(self) -> Self {
        let bare = |key: Key| Key::new(key.slot(), key.generation(), 0);
        match self {
            Self::Body(id) => BodyId(bare(id.0)).into(),
            Self::Shape(id) => ShapeId(bare(id.0)).into(),
            Self::Constraint(id) => ConstraintId(bare(id.0)).into(),
        }
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Body(id) => id.fmt(f),
            Self::Shape(id) => id.fmt(f),
            Self::Constraint(id) => id.fmt(f),
        }
    }
}

/// Names a collision handler by the collision types that it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum HandlerId {
    /// The handler of a pair of types.
    Pair(
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole"))] u64,
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole"))] u64,
    ),
    /// The handler of one type, whatever it meets.
    Wildcard(#[cfg_attr(feature = "serde", serde(with = "crate::serial::whole"))] u64),
    /// The handler of every pair that has none of its own.
    Default,
}

impl fmt::Display for HandlerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pair(a, b) => write!(f, "the handler for types {a} and {b}"),
            Self::Wildcard(a) => write!(f, "the wildcard handler for type {a}"),
            Self::Default => f.write_str("the default handler"),
        }
    }
}

/// The four moments in the life of a contact at which a handler is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum CollisionPhase {
    /// The shapes have just met.
    Begin,
    /// They touch in this step, which has yet to be solved.
    PreSolve,
    /// They touch in this step, which has been solved.
    PostSolve,
    /// They have parted, or one is leaving the space.
    Separate,
}

impl CollisionPhase {
    pub(crate) const ALL: [Self; 4] =
        [Self::Begin, Self::PreSolve, Self::PostSolve, Self::Separate];
}

/// Names a place in a space that can hold a closure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum CallbackId {
    /// A body's velocity function.
    Velocity(BodyId),
    /// A body's position function.
    Position(BodyId),
    /// A constraint's pre-solve function.
    PreSolve(ConstraintId),
    /// A constraint's post-solve function.
    PostSolve(ConstraintId),
    /// A damped spring's force function.
    SpringForce(ConstraintId),
    /// A damped rotary spring's torque function.
    SpringTorque(ConstraintId),
    /// One of a collision handler's four functions.
    Collision(HandlerId, CollisionPhase),
}

impl fmt::Display for CallbackId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Velocity(id) => write!(f, "the velocity function of {id}"),
            Self::Position(id) => write!(f, "the position function of {id}"),
            Self::PreSolve(id) => write!(f, "the pre-solve function of {id}"),
            Self::PostSolve(id) => write!(f, "the post-solve function of {id}"),
            Self::SpringForce(id) => write!(f, "the force function of {id}"),
            Self::SpringTorque(id) => write!(f, "the torque function of {id}"),
            Self::Collision(handler, phase) => {
                let phase = ["begin", "pre_solve", "post_solve", "separate"][*phase as usize];
                write!(f, "the `{phase}` function of {handler}")
            }
        }
    }
}

/// What makes two jobs the same for [`defer_once`](crate::Context::defer_once): an object's id, or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeferKey {
    /// The job concerns this object.
    Object(ObjectId),
    /// A number of yours.
    Number(u64),
}

impl<T: Into<ObjectId>> From<T> for DeferKey {
    fn from(id: T) -> Self {
        Self::Object(id.into())
    }
}

impl From<u64> for DeferKey {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}
