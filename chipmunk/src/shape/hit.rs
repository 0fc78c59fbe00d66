//! Point, segment and shape tests on one shape.

use chipmunk_sys as sys;

use crate::arbiter::ContactPointSet;
use crate::check::{OrPanic, Rule};
use crate::error::Subject;
use crate::math::Vect;
use crate::raw::ShapePtr;

pub(crate) const QUERY: Subject = Subject::Named("query");

/// How a point lies to a shape.
#[doc(alias = "cpPointQueryInfo")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointHit {
    /// The nearest point on the shape's surface.
    pub point: Vect,
    /// How far away that is. Negative inside the shape.
    pub distance: f64,
    /// The direction in which the distance grows fastest, of length one.
    pub gradient: Vect,
}

/// Where a segment first meets a shape.
#[doc(alias = "cpSegmentQueryInfo")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SegmentHit {
    /// The point of impact. As in C, it is the segment's *end* if it `started_inside`.
    pub point: Vect,
    /// The normal of the surface there, pointing out of the shape. As in C, if the segment starts
    /// inside the shape it points *inward*, from the nearest point of the surface to the start, and
    /// if the segment starts exactly on the surface it may be zero.
    pub normal: Vect,
    /// How far along the segment that is, from 0 to 1.
    #[doc(alias = "alpha")]
    pub fraction: f64,
    /// Whether the segment starts within its own radius of the shape.
    pub started_inside: bool,
}

/// The arguments of a segment query, checked.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    pub start: Vect,
    pub end: Vect,
    pub radius: f64,
}

impl Ray {
    #[track_caller]
    pub fn new(start: impl Into<Vect>, end: impl Into<Vect>, radius: f64) -> Self {
        Self {
            start: QUERY.vect("start", start).or_panic(),
            end: QUERY.vect("end", end).or_panic(),
            radius: QUERY.number("radius", radius, Rule::NonNegative).or_panic(),
        }
    }
}

impl ShapePtr {
    pub(crate) fn test_point(self, point: Vect) -> PointHit {
        let zero = Vect::ZERO.to_c();
        let mut c =
            sys::cpPointQueryInfo { shape: self.raw(), point: zero, distance: 0.0, gradient: zero };
        // SAFETY: LIVE; it only reads the shape.
        unsafe { sys::cpShapePointQuery(self.raw(), point.to_c(), &raw mut c) };
        // Exactly on a polygon's edge, C divides zero by zero.
        let (nearest, gradient) = (Vect::from_c(c.point), Vect::from_c(c.gradient));
        let point = if nearest.is_finite() { nearest } else { point - gradient * c.distance };
        PointHit { point, distance: c.distance, gradient }
    }

    pub(crate) fn test_segment(self, Ray { start, end, radius }: Ray) -> Option<SegmentHit> {
        let zero = Vect::ZERO.to_c();
        let mut c =
            sys::cpSegmentQueryInfo { shape: self.raw(), point: zero, normal: zero, alpha: 0.0 };
        // SAFETY: LIVE; it only reads the shape.
        let found = unsafe {
            sys::cpShapeSegmentQuery(self.raw(), start.to_c(), end.to_c(), radius, &raw mut c)
        };
        (found != 0).then(|| {
            let inside = (c.alpha == 0.0)
                .then(|| self.test_point(start))
                .filter(|near| near.distance <= radius);
            let normal = Vect::from_c(c.normal);
            let normal =
                inside.filter(|_| !normal.is_finite()).map_or(normal, |near| near.gradient);
            SegmentHit {
                point: Vect::from_c(c.point),
                normal,
                fraction: c.alpha,
                started_inside: inside.is_some(),
            }
        })
    }

    pub(crate) fn test_shape(self, other: Self) -> Option<ContactPointSet> {
        // SAFETY: LIVE; it only reads the shapes and their bodies, and every shape has a body.
        let set = ContactPointSet::filled_by(|set| unsafe {
            sys::private::cprs_shapes_collide(self.raw(), other.raw(), set)
        });
        (set.count > 0).then_some(set)
    }
}

/// Declares the tests that a shape in a space and a probe have in common.
macro_rules! shape_tests {
    () => {
        /// Its bounding box in world coordinates.
        #[doc(alias = "cpShapeGetBB")]
        #[must_use]
        pub fn bb(&self) -> $crate::Bb {
            $crate::Bb::from_c(self.c().bb)
        }

        /// Its figure in world coordinates.
        #[must_use]
        pub fn world_geometry(&self) -> $crate::Geometry {
            $crate::Geometry::of(self.c(), true)
        }

        /// How a point of the world lies to it.
        ///
        /// # Panics
        ///
        /// Unless the point is finite.
        #[doc(alias = "cpShapePointQuery")]
        #[must_use]
        #[track_caller]
        pub fn point_query(&self, point: impl Into<$crate::Vect>) -> $crate::PointHit {
            self.c().test_point($crate::check::OrPanic::or_panic(
                $crate::shape::hit::QUERY.vect("point", point),
            ))
        }

        /// Where a segment that is `radius` thick on each side first meets it.
        ///
        /// # Panics
        ///
        /// Unless all numbers are finite, and the radius is zero or more.
        #[doc(alias = "cpShapeSegmentQuery")]
        #[must_use]
        #[track_caller]
        pub fn segment_query(
            &self,
            start: impl Into<$crate::Vect>,
            end: impl Into<$crate::Vect>,
            radius: f64,
        ) -> Option<$crate::SegmentHit> {
            self.c().test_segment($crate::shape::hit::Ray::new(start, end, radius))
        }

        /// Where it touches another, if it does. Filters play no part.
        #[doc(alias = "cpShapesCollide")]
        #[must_use]
        pub fn collide(&self, other: &Self) -> Option<$crate::ContactPointSet> {
            self.c().test_shape(other.c())
        }
    };
}

pub(crate) use shape_tests;
