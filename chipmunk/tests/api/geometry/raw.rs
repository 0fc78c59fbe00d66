//! C's geometry routines, called without any guard. The callers keep to input that C survives.

use std::ffi::{c_int, c_void};
use std::slice;

use chipmunk::geometry::Polyline;
use chipmunk::{Bb, Vect, vect};
use chipmunk_sys::*;

pub fn v(point: Vect) -> cpVect {
    cpVect { x: point.x, y: point.y }
}

pub fn bb(Bb { l, b, r, t }: Bb) -> cpBB {
    cpBB { l, b, r, t }
}

pub fn convex_hull(points: &[Vect], tolerance: f64) -> Vec<Vect> {
    let mut hull = vec![Vect::ZERO; points.len() + 1];
    let (count, output) = (points.len() as c_int, hull.as_mut_ptr().cast());
    // SAFETY: the output has room for every point and the one that C reads past them.
    let count = unsafe {
        cpConvexHull(count, points.as_ptr().cast(), output, std::ptr::null_mut(), tolerance)
    };
    hull.truncate(count as usize);
    hull
}

/// Lends `points` as C's polyline.
fn with_line<T>(points: &[Vect], call: impl FnOnce(*mut cpPolyline) -> T) -> T {
    let mut buffer = [&[Vect::ZERO], points].concat();
    let line = (&raw mut buffer[..]).cast::<f64>().wrapping_add(1).cast::<cpPolyline>();
    // SAFETY: the header is the second half of the extra point, right before the others.
    unsafe { (*line).count = points.len() as c_int };
    call(line)
}

/// # Safety
///
/// `line` must be C's, and not used again.
unsafe fn take_line(line: *mut cpPolyline) -> Polyline {
    // SAFETY: the points follow the header.
    unsafe {
        let points =
            slice::from_raw_parts(line.add(1).cast::<Vect>(), (*line).count as usize).to_vec();
        cpPolylineFree(line);
        points.into()
    }
}

/// # Safety
///
/// `set` must be C's, and not used again.
unsafe fn take_set(set: *mut cpPolylineSet) -> Vec<Polyline> {
    // SAFETY: the set owns its lines, and each is freed once.
    unsafe {
        let lines = (0..(*set).count as usize).map(|i| take_line(*(*set).lines.add(i))).collect();
        cpPolylineSetFree(set, 0);
        lines
    }
}

pub fn is_closed(points: &[Vect]) -> bool {
    // SAFETY: C only reads the line.
    with_line(points, |line| unsafe { cpPolylineIsClosed(line) != 0 })
}

pub type LineRoutine = unsafe extern "C" fn(*mut cpPolyline, f64) -> *mut cpPolyline;

pub fn new_line(routine: LineRoutine, points: &[Vect], tolerance: f64) -> Polyline {
    // SAFETY: the routine reads one line and returns a new one.
    with_line(points, |line| unsafe { take_line(routine(line, tolerance)) })
}

pub fn collect(segments: &[(Vect, Vect)]) -> Vec<Polyline> {
    // SAFETY: the set is new, and taken last.
    unsafe {
        let set = cpPolylineSetNew();
        segments.iter().for_each(|&(from, to)| cpPolylineSetCollectSegment(v(from), v(to), set));
        take_set(set)
    }
}

pub fn march(
    hard: bool,
    area: Bb,
    [x, y]: [u8; 2],
    threshold: f64,
    field: fn(Vect) -> f64,
) -> Vec<(Vect, Vect)> {
    unsafe extern "C" fn segment(a: cpVect, b: cpVect, list: *mut c_void) {
        // SAFETY: this is `segments`, below.
        unsafe { &mut *list.cast::<Vec<_>>() }.push((vect(a.x, a.y), vect(b.x, b.y)));
    }
    unsafe extern "C" fn sample(point: cpVect, field: *mut c_void) -> f64 {
        // SAFETY: this is `field`, above.
        (unsafe { *field.cast::<fn(Vect) -> f64>() })(vect(point.x, point.y))
    }
    let mut segments: Vec<(Vect, Vect)> = Vec::new();
    let (list, field) = ((&raw mut segments).cast(), (&raw const field).cast_mut().cast());
    let routine = if hard { cpMarchHard } else { cpMarchSoft };
    // SAFETY: each pointer is what its function expects, and outlives the call.
    unsafe {
        routine(bb(area), x.into(), y.into(), threshold, Some(segment), list, Some(sample), field)
    };
    segments
}
