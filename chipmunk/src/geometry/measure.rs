//! Moments of inertia, areas and centroids.

use crate::engine::pure::measure;
use crate::math::{Bb, Vect};

/// The moment of inertia of a ring whose centre lies at `offset` from the centre of gravity. A disc has an
/// `inner_radius` of 0.
#[doc(alias = "cpMomentForCircle")]
#[must_use]
pub fn moment_for_circle(
    mass: f64,
    inner_radius: f64,
    outer_radius: f64,
    offset: impl Into<Vect>,
) -> f64 {
    measure::moment_for_circle(mass, inner_radius, outer_radius, offset.into())
}

/// The moment of inertia, about the origin, of a segment from `a` to `b`. Its round ends count as square.
#[doc(alias = "cpMomentForSegment")]
#[must_use]
pub fn moment_for_segment(mass: f64, a: impl Into<Vect>, b: impl Into<Vect>, radius: f64) -> f64 {
    measure::moment_for_segment(mass, a.into(), b.into(), radius)
}

/// The moment of inertia, about the origin, of a solid polygon moved by `offset`.
///
/// As in C, `radius` has no effect, two vertices count as a segment, and any other polygon without area gives NaN.
///
/// # Panics
///
/// If there are more than [`MAX_VERTICES`](crate::limits::MAX_VERTICES) vertices.
#[doc(alias = "cpMomentForPoly")]
#[must_use]
#[track_caller]
pub fn moment_for_poly(
    mass: f64,
    vertices: &[impl Into<Vect> + Copy],
    offset: impl Into<Vect>,
    radius: f64,
) -> f64 {
    measure::moment_for_poly(mass, vertices, offset.into(), radius)
}

/// The moment of inertia of a solid box about its centre.
#[doc(alias = "cpMomentForBox")]
#[must_use]
pub fn moment_for_box(mass: f64, width: f64, height: f64) -> f64 {
    measure::moment_for_box(mass, width, height)
}

/// The moment of inertia of a solid box about the origin.
#[doc(alias = "cpMomentForBox2")]
#[must_use]
pub fn moment_for_bb(mass: f64, bb: Bb) -> f64 {
    measure::moment_for_bb(mass, bb)
}

/// The area of a ring. A disc has an `inner_radius` of 0.
#[doc(alias = "cpAreaForCircle")]
#[must_use]
pub fn area_for_circle(inner_radius: f64, outer_radius: f64) -> f64 {
    measure::area_for_circle(inner_radius, outer_radius)
}

/// The area within `radius` of the segment from `a` to `b`.
#[doc(alias = "cpAreaForSegment")]
#[must_use]
pub fn area_for_segment(a: impl Into<Vect>, b: impl Into<Vect>, radius: f64) -> f64 {
    measure::area_for_segment(a.into(), b.into(), radius)
}

/// The area of a polygon, negative if it winds clockwise, plus that of a rim `radius` wide.
///
/// # Panics
///
/// If there are more than [`MAX_VERTICES`](crate::limits::MAX_VERTICES) vertices.
#[doc(alias = "cpAreaForPoly")]
#[must_use]
#[track_caller]
pub fn area_for_poly(vertices: &[impl Into<Vect> + Copy], radius: f64) -> f64 {
    measure::area_for_poly(vertices, radius)
}

/// The centre of gravity of a solid polygon. It is not finite if the polygon has no area.
///
/// # Panics
///
/// If there are more than [`MAX_VERTICES`](crate::limits::MAX_VERTICES) vertices.
#[doc(alias = "cpCentroidForPoly")]
#[must_use]
#[track_caller]
pub fn centroid_for_poly(vertices: &[impl Into<Vect> + Copy]) -> Vect {
    measure::centroid_for_poly(vertices)
}
