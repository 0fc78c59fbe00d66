//! Convex hulls.

use std::ffi::c_int;

use super::{check_points, with_stack_for};
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::limits::MAX_VERTICES;
use crate::math::Vect;

/// The corners of the smallest convex polygon around `points`, counter-clockwise from the leftmost.
///
/// A corner that stands out by no more than `tolerance` is dropped; with 0 the hull is exact. Points that coincide
/// give one corner, and points on a line give two. For C's `first`, look for the first corner in `points`.
///
/// ```
/// use chipmunk::{geometry::convex_hull, vect};
///
/// let hull = convex_hull(&[[4.0, 0.0], [1.0, 1.0], [0.0, 4.0], [0.0, 0.0]], 0.0)?;
/// assert_eq!(hull, [vect(0.0, 0.0), vect(4.0, 0.0), vect(0.0, 4.0)]);
/// # Ok::<(), chipmunk::Error>(())
/// ```
///
/// # Errors
///
/// If there are no points or more than [`MAX_VERTICES`], a coordinate is NaN or past
/// [`MAX_EXTENT`](crate::limits::MAX_EXTENT), or `tolerance` is negative or not finite.
#[doc(alias = "cpConvexHull", alias = "CP_CONVEX_HULL")]
pub fn convex_hull(points: &[impl Into<Vect> + Copy], tolerance: f64) -> Result<Vec<Vect>, Error> {
    const SUBJECT: Subject = Subject::Named("convex hull");
    SUBJECT.number("tolerance", tolerance, Rule::NonNegative)?;
    SUBJECT.at_most("the number of points", points.len() as f64, MAX_VERTICES as f64)?;
    // Converted once, so that C sees the very numbers that were checked.
    let points: Vec<Vect> = points.iter().map(|&point| point.into()).collect();
    check_points(SUBJECT, &points, 1, MAX_VERTICES)?;
    Ok(Hull::around(&points, tolerance).corners)
}

pub(super) struct Hull {
    pub(super) corners: Vec<Vect>,
    /// Where the first corner stood among the points.
    pub(super) first: usize,
}

impl Hull {
    pub(super) fn around(points: &[Vect], tolerance: f64) -> Self {
        assert!((1..=MAX_VERTICES).contains(&points.len()) && tolerance >= 0.0);
        // C reads, and then ignores, one point past the last.
        let mut corners = [points, &[Vect::ZERO]].concat();
        let buffer = corners.as_mut_ptr().cast();
        let mut first = 0;
        let count = with_stack_for(points.len(), || {
            // SAFETY: the buffer holds the points and a spare, laid out as C's. C may work in place, and with a
            // tolerance of zero or more each level of its recursion uses up a point.
            unsafe {
                chipmunk_sys::cpConvexHull(
                    points.len() as c_int,
                    buffer,
                    buffer,
                    &raw mut first,
                    tolerance,
                )
            }
        });
        corners.truncate(count as usize);
        corners.shrink_to_fit();
        Self { corners, first: first as usize }
    }
}
