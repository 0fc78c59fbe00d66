//! What queries take and give, as plain data.

use crate::check::{OrPanic, Rule};
use crate::error::Subject;
use crate::math::Vect;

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
    /// Whether the segment starts within its own radius of the shape. With
    /// [corrections](crate::Space::set_corrections), `point` is then the nearest point of the
    /// surface, and `normal` the shortest way out.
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

/// Where a moving shape first meets another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The share of the translation after which they touch, from 0 to 1.
    pub fraction: f64,
    /// Where they touch, on the surface of the shape that was met.
    pub point: Vect,
    /// The normal of that surface, of length one. If the cast `started_inside`, it is the
    /// shortest way out.
    pub normal: Vect,
    /// Whether the two overlap before any move. The fraction is then zero.
    pub started_inside: bool,
    /// How far the probe must move along the normal to get out. Zero unless it `started_inside`.
    pub overlap: f64,
}

/// What two shapes share. See [`Shape::overlap`](crate::Shape::overlap).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// Its area, which is above zero.
    pub area: f64,
    /// Its centre of area, in world coordinates.
    pub centroid: Vect,
}
