//! The one of C's simplifiers that does not recurse.

use std::ffi::c_int;
use std::slice;

use chipmunk_sys::{cpPolyline, cpPolylineFree, cpPolylineSimplifyVertexes};

use crate::limits::MAX_VERTICES;
use crate::math::Vect;

/// # Panics
///
/// If there are fewer than 2 points, or more than [`MAX_VERTICES`].
pub(crate) fn simplify_vertexes(points: &[Vect], tolerance: f64) -> Vec<Vect> {
    assert!((2..=MAX_VERTICES).contains(&points.len()));
    const { assert!(size_of::<cpPolyline>() == size_of::<f64>()) };
    let mut words = Vec::with_capacity(1 + 2 * points.len());
    words.push(0.0);
    words.extend(points.iter().flat_map(|point| [point.x, point.y]));
    let input = words.as_mut_ptr().cast::<cpPolyline>();
    // SAFETY: `words` is laid out as C's polyline: a header of one word, then the points, of which C takes two for
    // granted. C only reads it, and returns a line of its own, laid out likewise, which is copied before it is freed.
    unsafe {
        (*input).count = points.len() as c_int;
        (*input).capacity = (*input).count;
        let output = cpPolylineSimplifyVertexes(input, tolerance);
        let kept =
            slice::from_raw_parts(output.add(1).cast::<Vect>(), (*output).count as usize).to_vec();
        cpPolylineFree(output);
        kept
    }
}
