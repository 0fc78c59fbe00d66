//! Moments of inertia, areas and centroids.

use std::ffi::c_int;

use chipmunk_sys as c;

use crate::check::OrPanic;
use crate::error::Subject;
use crate::limits::MAX_VERTICES;
use crate::math::{Bb, Vect};

pub(crate) fn moment_for_circle(
    mass: f64,
    inner_radius: f64,
    outer_radius: f64,
    offset: Vect,
) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpMomentForCircle(mass, inner_radius, outer_radius, offset.to_c()) }
}

pub(crate) fn moment_for_segment(mass: f64, a: Vect, b: Vect, radius: f64) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpMomentForSegment(mass, a.to_c(), b.to_c(), radius) }
}

#[track_caller]
pub(crate) fn moment_for_poly(
    mass: f64,
    vertices: &[impl Into<Vect> + Copy],
    offset: Vect,
    radius: f64,
) -> f64 {
    let (count, vertices) = for_c(vertices);
    // SAFETY: C reads `count` vertices, which is how many there are.
    unsafe { c::cpMomentForPoly(mass, count, vertices.as_ptr(), offset.to_c(), radius) }
}

pub(crate) fn moment_for_box(mass: f64, width: f64, height: f64) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpMomentForBox(mass, width, height) }
}

pub(crate) fn moment_for_bb(mass: f64, bb: Bb) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpMomentForBox2(mass, bb.to_c()) }
}

pub(crate) fn area_for_circle(inner_radius: f64, outer_radius: f64) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpAreaForCircle(inner_radius, outer_radius) }
}

pub(crate) fn area_for_segment(a: Vect, b: Vect, radius: f64) -> f64 {
    // SAFETY: plain arithmetic on its arguments.
    unsafe { c::cpAreaForSegment(a.to_c(), b.to_c(), radius) }
}

#[track_caller]
pub(crate) fn area_for_poly(vertices: &[impl Into<Vect> + Copy], radius: f64) -> f64 {
    let (count, vertices) = for_c(vertices);
    // SAFETY: C reads `count` vertices, which is how many there are.
    unsafe { c::cpAreaForPoly(count, vertices.as_ptr(), radius) }
}

#[track_caller]
pub(crate) fn centroid_for_poly(vertices: &[impl Into<Vect> + Copy]) -> Vect {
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
