//! Contacts as plain data.

use crate::id::{BodyId, ShapeId};
use crate::math::Vect;

/// One place where two shapes touch, in world coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct ContactPoint {
    /// On the surface of the first shape.
    pub point_a: Vect,
    /// On the surface of the second shape.
    pub point_b: Vect,
    /// Negative, by the depth of the overlap.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub distance: f64,
}

/// Where two shapes touch: at up to two points, with one normal.
#[doc(alias = "cpContactPointSet")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct ContactPointSet {
    /// From the first shape towards the second, of length one.
    pub normal: Vect,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
    pub(crate) points: [ContactPoint; 2],
    #[cfg_attr(feature = "serde", serde(deserialize_with = "point_count"))]
    pub(crate) count: u8,
}

#[cfg(feature = "serde")]
fn point_count<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    use serde::de::{Deserialize, Error, Unexpected};
    match u8::deserialize(deserializer)? {
        count @ 0..=2 => Ok(count),
        count => Err(Error::invalid_value(Unexpected::Unsigned(count.into()), &"at most 2 points")),
    }
}

impl ContactPointSet {
    /// The points. There are none once the shapes have parted.
    #[must_use]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..usize::from(self.count)]
    }

    /// The points, to edit for [`set_contact_point_set`](crate::EditableArbiter::set_contact_point_set).
    pub fn points_mut(&mut self) -> &mut [ContactPoint] {
        &mut self.points[..usize::from(self.count)]
    }
}

crate::serial::stored! {
    first_fields: 10, serde(deny_unknown_fields);

    /// A copy of what an [`Arbiter`](crate::Arbiter) holds, from [`Body::contacts`](crate::Body::contacts)
    /// or a [`ContactEvent`].
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Contact {
        /// The two shapes.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub shapes: [ShapeId; 2],
        /// Their bodies.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub bodies: [BodyId; 2],
        /// Where they touch.
        pub point_set: ContactPointSet,
        /// The impulse on the first body, friction included. Before the solver has run, as in a
        /// velocity function, it is the last step's.
        pub total_impulse: Vect,
        /// The energy that the collision cost. See [`Arbiter::total_ke`](crate::Arbiter::total_ke).
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub total_ke: f64,
        /// The product of the shapes' elasticities, unless a handler changed it.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub restitution: f64,
        /// The product of the shapes' frictions, unless a handler changed it.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        pub friction: f64,
        /// How fast the second surface slides along the first, as of a conveyor belt.
        pub surface_velocity: Vect,
        /// Whether this is the first step in which they touch.
        #[mark(Bool)]
        pub is_first_contact: bool,
        /// The arbiter's [user data](crate::Arbiter::user_data).
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole"))]
        pub user_data: u64,
    }
}

impl Contact {
    /// From the first shape towards the second, of length one.
    #[must_use]
    pub fn normal(&self) -> Vect {
        self.point_set.normal
    }

    /// Where they touch.
    #[must_use]
    pub fn points(&self) -> &[ContactPoint] {
        self.point_set.points()
    }
}

/// What happened to a pair of shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ContactEventKind {
    /// They met.
    Began,
    /// They parted.
    Ended,
    /// One of them was removed or detached while they touched.
    Removed,
}

crate::serial::stored! {
    first_fields: 3, serde(deny_unknown_fields);

    /// Two shapes met or parted. [`SpaceView::contact_events`](crate::SpaceView::contact_events) has
    /// an example.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct ContactEvent {
        /// What happened.
        #[mark(Variant)]
        #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::serial::exact::deserialize"))]
        pub kind: ContactEventKind,
        /// The pair, led by a shape that asked for events. When they meet, it has the points, and
        /// the impulse of that step; sensors and rejected contacts have no impulse.
        pub contact: Contact,
        /// The user data of the two shapes, whose ids may have died since.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::whole::pair"))]
        pub shape_user_data: [u64; 2],
    }
}
