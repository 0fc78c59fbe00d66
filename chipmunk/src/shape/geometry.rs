//! The figure of a shape.

use std::borrow::Cow;

use chipmunk_sys as sys;

use super::outline;
use crate::error::{Error, Subject};
use crate::limits::MAX_VERTICES;
use crate::math::{Bb, Vect};
use crate::raw::cell::ShapeExtra;
use crate::raw::links::ShapeKind;
use crate::raw::{BodyPtr, ShapePtr, WorldPtr};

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

    /// With the corners in the order of C's boxes.
    pub(crate) fn rect(Bb { l, b, r, t }: Bb) -> Self {
        let vertices = [(r, b), (r, t), (l, t), (l, b)].map(Vect::from).to_vec();
        Self::Polygon { vertices, radius: 0.0, outline: Outline::Raw }
    }

    /// Reads the figure in the body's coordinates, or in the world's as C last cached it.
    pub(crate) fn of(shape: ShapePtr, in_world: bool) -> Self {
        let pick = |local, world| Vect::from_c(if in_world { world } else { local });
        match shape.kind() {
            ShapeKind::Circle(circle) => {
                Self::Circle { offset: pick(circle.c, circle.tc), radius: circle.r }
            }
            ShapeKind::Segment(segment) => Self::Segment {
                a: pick(segment.a, segment.ta),
                b: pick(segment.b, segment.tb),
                radius: segment.r,
            },
            ShapeKind::Polygon(polygon) => {
                let planes = if in_world { polygon.world_planes() } else { polygon.local_planes() };
                let vertices = planes.iter().map(|plane| Vect::from_c(plane.v0)).collect();
                Self::Polygon { vertices, radius: polygon.r, outline: Outline::Raw }
            }
        }
    }

    /// Checks the figure and makes a shape of it, which the caller must destroy.
    pub(crate) fn create(&self, subject: Subject, body: BodyPtr) -> Result<ShapePtr, Error> {
        let radius = subject.length("radius", self.radius())?;
        let world: Option<WorldPtr> = body.header().world;
        let allocate = |size| {
            ShapePtr::allocate(size, world, ShapeExtra { fresh: true, ..ShapeExtra::default() })
        };
        let shape;
        // SAFETY: CELL for the size of each kind, LIVE and CHECKED.
        unsafe {
            match self {
                Self::Circle { offset, .. } => {
                    let offset = subject.point("offset", *offset)?.to_c();
                    shape = allocate(size_of::<sys::cpCircleShape>());
                    sys::cpCircleShapeInit(shape.raw().cast(), body.raw(), radius, offset);
                }
                Self::Segment { a, b, .. } => {
                    let (a, b) = (subject.point("a", *a)?.to_c(), subject.point("b", *b)?.to_c());
                    shape = allocate(size_of::<sys::cpSegmentShape>());
                    sys::cpSegmentShapeInit(shape.raw().cast(), body.raw(), a, b, radius);
                }
                Self::Polygon { vertices, outline, .. } => {
                    let vertices = outline.vertices(subject, vertices)?;
                    let (count, first) = (vertices.len() as i32, vertices.as_ptr().cast());
                    shape = allocate(size_of::<sys::cpPolyShape>());
                    sys::cpPolyShapeInitRaw(shape.raw().cast(), body.raw(), count, first, radius);
                }
            }
        }
        Ok(shape)
    }
}
