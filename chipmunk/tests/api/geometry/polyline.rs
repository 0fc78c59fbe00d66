use chipmunk::geometry::{Polyline, PolylineSet};
use chipmunk::limits::MAX_CURVE_VERTICES;
use chipmunk::{Vect, vect};
use chipmunk_sys::{cpPolylineSimplifyCurves, cpPolylineSimplifyVertexes, cpPolylineToConvexHull};
use fastrand::Rng;

use super::{assert_refused, assert_same_bits, grid_point, on_small_stack, points, raw, tolerance};

#[test]
fn simplified_lines_and_hulls_are_those_of_c() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..1_000 {
        let (points, tolerance) = (points(&mut rng, 2), tolerance(&mut rng));
        let line = if rng.bool() { Polyline::closed(points) } else { points.into() };
        let theirs = |routine: raw::LineRoutine| Ok(raw::new_line(routine, &line, tolerance));
        assert_eq!(line.is_closed(), raw::is_closed(&line));
        assert_same_bits(&line.simplify_curves(tolerance), &theirs(cpPolylineSimplifyCurves));
        assert_same_bits(&line.simplify_vertexes(tolerance), &theirs(cpPolylineSimplifyVertexes));
        assert_same_bits(&line.to_convex_hull(tolerance), &theirs(cpPolylineToConvexHull));
    }
}

#[test]
fn lines_too_short_for_a_segment_are_open_and_cannot_be_simplified() {
    for line in [Polyline::default(), Polyline::from_iter([Vect::X])] {
        assert!(!line.is_closed());
        assert_eq!((line.vertices(), line.segments().len()), (&line[..], 0));
        assert_refused(line.simplify_curves(1.0), "must be at least 2");
        assert_refused(line.simplify_vertexes(1.0), "must be at least 2");
    }
    assert_refused(Polyline::default().to_convex_hull(0.0), "must be at least 1");
}

#[test]
fn simplifying_refuses_bad_numbers_and_sizes() {
    assert_refused(Polyline::closed([Vect::X, Vect::Y]).simplify_curves(-1.0), "tolerance is -1.0");
    assert_refused(
        Polyline::closed([[0.0, f64::NAN]]).simplify_vertexes(0.1),
        "a coordinate is NaN",
    );
    assert_refused(
        Polyline::from(vec![Vect::X; MAX_CURVE_VERTICES + 1]).simplify_curves(0.1),
        "at most 131072",
    );
}

#[test]
fn a_zigzag_that_recurses_once_for_each_point_fits_a_small_stack() {
    let zigzag: Polyline = (0..6_000).map(|i| vect(i.into(), (i % 2).into())).collect();
    assert!(on_small_stack(|| zigzag.simplify_curves(0.01)).unwrap() == zigzag);
}

#[test]
fn collected_lines_are_those_of_c_even_where_many_meet() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..500 {
        let count = rng.usize(..80);
        let mut end = || if rng.u8(..40) == 0 { vect(f64::NAN, 0.0) } else { grid_point(&mut rng) };
        let segments: Vec<_> = (0..count).map(|_| (end(), end())).collect();
        assert_same_bits(
            &Vec::from(PolylineSet::from_iter(segments.iter().copied())),
            &raw::collect(&segments),
        );
    }
}

/// C would make billions of comparisons here, and copy the long line at every join.
#[test]
fn many_loose_segments_join_into_one_line() {
    const COUNT: u32 = 100_000;
    let segment = |i: u32| (Vect::X * f64::from(i), Vect::X * f64::from(i + 1));
    let mut set: PolylineSet = (0..COUNT).step_by(2).map(segment).collect();
    assert_eq!(set.len(), COUNT as usize / 2);
    set.extend((1..COUNT).step_by(2).rev().map(segment));
    let lines = Vec::from(set);
    assert_eq!(lines.len(), 1);
    assert!(lines[0].segments().eq((0..COUNT).map(segment)));
}
