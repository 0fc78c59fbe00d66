//! Moments of inertia, areas and centroids.

use std::ffi::c_int;

use chipmunk_sys as c;

use crate::check::OrPanic;
use crate::error::Subject;
use crate::limits::MAX_VERTICES;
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
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpMomentForCircle(mass, inner_radius, outer_radius, offset.into().to_c()) }
}

/// The moment of inertia, about the origin, of a segment from `a` to `b`. Its round ends count as square.
#[doc(alias = "cpMomentForSegment")]
#[must_use]
pub fn moment_for_segment(mass: f64, a: impl Into<Vect>, b: impl Into<Vect>, radius: f64) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpMomentForSegment(mass, a.into().to_c(), b.into().to_c(), radius) }
}

/// The moment of inertia, about the origin, of a solid polygon moved by `offset`.
///
/// As in C, `radius` has no effect, two vertices count as a segment, and any other polygon without area gives NaN.
///
/// # Panics
///
/// If there are more than [`MAX_VERTICES`] vertices.
#[doc(alias = "cpMomentForPoly")]
#[must_use]
#[track_caller]
pub fn moment_for_poly(
    mass: f64,
    vertices: &[impl Into<Vect> + Copy],
    offset: impl Into<Vect>,
    radius: f64,
) -> f64 {
    let (count, vertices) = for_c(vertices);
    // SAFETY: C reads `count` vertices, which is how many there are.
    unsafe { c::cpMomentForPoly(mass, count, vertices.as_ptr(), offset.into().to_c(), radius) }
}

/// The moment of inertia of a solid box about its centre.
#[doc(alias = "cpMomentForBox")]
#[must_use]
pub fn moment_for_box(mass: f64, width: f64, height: f64) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpMomentForBox(mass, width, height) }
}

/// The moment of inertia of a solid box about the origin.
#[doc(alias = "cpMomentForBox2")]
#[must_use]
pub fn moment_for_bb(mass: f64, bb: Bb) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpMomentForBox2(mass, bb.to_c()) }
}

/// The area of a ring. A disc has an `inner_radius` of 0.
#[doc(alias = "cpAreaForCircle")]
#[must_use]
pub fn area_for_circle(inner_radius: f64, outer_radius: f64) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpAreaForCircle(inner_radius, outer_radius) }
}

/// The area within `radius` of the segment from `a` to `b`.
#[doc(alias = "cpAreaForSegment")]
#[must_use]
pub fn area_for_segment(a: impl Into<Vect>, b: impl Into<Vect>, radius: f64) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpAreaForSegment(a.into().to_c(), b.into().to_c(), radius) }
}

/// The area of a polygon, negative if it winds clockwise, plus that of a rim `radius` wide.
///
/// # Panics
///
/// If there are more than [`MAX_VERTICES`] vertices.
#[doc(alias = "cpAreaForPoly")]
#[must_use]
#[track_caller]
pub fn area_for_poly(vertices: &[impl Into<Vect> + Copy], radius: f64) -> f64 {
    let (count, vertices) = for_c(vertices);
    // SAFETY: C reads `count` vertices, which is how many there are.
    unsafe { c::cpAreaForPoly(count, vertices.as_ptr(), radius) }
}

/// The centre of gravity of a solid polygon. It is not finite if the polygon has no area.
///
/// # Panics
///
/// If there are more than [`MAX_VERTICES`] vertices.
#[doc(alias = "cpCentroidForPoly")]
#[must_use]
#[track_caller]
pub fn centroid_for_poly(vertices: &[impl Into<Vect> + Copy]) -> Vect {
    let (count, vertices) = for_c(vertices);
    // SAFETY: C reads `count` vertices, which is how many there are.
    Vect::from_c(unsafe { c::cpCentroidForPoly(count, vertices.as_ptr()) })
}

#[track_caller]
fn for_c(vertices: &[impl Into<Vect> + Copy]) -> (c_int, Vec<c::cpVect>) {
    Subject::Named("polygon")
        .at_most("the number of vertices", vertices.len() as f64, MAX_VERTICES as f64)
        .or_panic();
    (vertices.len() as c_int, vertices.iter().map(|&vertex| vertex.into().to_c()).collect())
}
