//! The figure of a shape.

use std::borrow::Cow;

use super::outline;
use crate::error::{Error, Subject};
use crate::geometry::convex_hull;
use crate::geometry::time_of_impact::Convex;
use crate::limits::MAX_VERTICES;
use crate::math::{Bb, Vect};

/// Stops one point past the limit, so that an endless list is refused like a long one.
pub(crate) fn collect_points(points: impl IntoIterator<Item: Into<Vect>>) -> Vec<Vect> {
    points.into_iter().take(MAX_VERTICES + 1).map(Into::into).collect()
}

/// How a polygon's points become its vertices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Outline {
    /// They are convex already, in either winding. See [`ShapeDef::polygon`](crate::ShapeDef::polygon).
    #[default]
    Convex,
    /// They are any points, to be wrapped. See [`ShapeDef::convex_hull`](crate::ShapeDef::convex_hull).
    Hull,
    /// They are the vertices, as they stand. See [`ShapeDef::polygon_raw`](crate::ShapeDef::polygon_raw).
    Raw,
}

impl Outline {
    pub(crate) fn vertices(
        self,
        subject: Subject,
        points: &[Vect],
    ) -> Result<Cow<'_, [Vect]>, Error> {
        match self {
            Self::Convex => outline::convex(subject, points).map(Cow::Owned),
            Self::Hull => outline::hull(subject, points).map(Cow::Owned),
            Self::Raw => outline::check_raw(subject, points).map(|()| Cow::Borrowed(points)),
        }
    }
}

/// The figure of a shape. Each is everything within `radius` of a point, a line or a polygon.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case", deny_unknown_fields))]
pub enum Geometry {
    /// A disc.
    #[doc(alias = "cpCircleShape")]
    Circle {
        /// Its centre.
        #[cfg_attr(feature = "serde", serde(default))]
        offset: Vect,
        /// Its radius.
        #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
        radius: f64,
    },
    /// A line, or with a radius a capsule.
    #[doc(alias = "cpSegmentShape", alias = "capsule")]
    Segment {
        /// One end.
        a: Vect,
        /// The other end.
        b: Vect,
        /// Half its thickness.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real"))]
        radius: f64,
    },
    /// A convex polygon.
    #[doc(alias = "cpPolyShape")]
    Polygon {
        /// Its corners. Read from a shape, they are counter-clockwise when y points up.
        vertices: Vec<Vect>,
        /// How far it is grown on all sides, which rounds its corners.
        #[cfg_attr(feature = "serde", serde(default, with = "crate::serial::real"))]
        radius: f64,
        /// What is done with `vertices` first. Read from a shape, it is [`Outline::Raw`].
        #[cfg_attr(
            feature = "serde",
            serde(default, deserialize_with = "crate::serial::exact::deserialize")
        )]
        outline: Outline,
    },
}

impl Geometry {
    /// The radius of any of the three.
    #[must_use]
    pub fn radius(&self) -> f64 {
        let (Self::Circle { radius, .. }
        | Self::Segment { radius, .. }
        | Self::Polygon { radius, .. }) = self;
        *radius
    }

    pub(crate) fn into_convex(self) -> Option<Convex> {
        match self {
            Self::Circle { offset, radius } => Convex::new(vec![offset], radius),
            Self::Segment { a, b, radius } => Convex::new(vec![a, b], radius),
            // A raw polygon may have slight dents, and a probe may be mirrored.
            Self::Polygon { vertices, radius, .. } => {
                Convex::new(convex_hull(&vertices, 0.0).ok()?, radius)
            }
        }
    }

    /// With the corners in the order of C's boxes.
    pub(crate) fn rect(Bb { l, b, r, t }: Bb) -> Self {
        let vertices = [(r, b), (r, t), (l, t), (l, b)].map(Vect::from).to_vec();
        Self::Polygon { vertices, radius: 0.0, outline: Outline::Raw }
    }
}
