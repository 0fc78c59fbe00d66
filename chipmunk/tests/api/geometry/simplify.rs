use std::slice;

use chipmunk::geometry::{Polyline, PolylineSet, area_for_poly};
use chipmunk::limits::MAX_CURVE_VERTICES;
use chipmunk::{Vect, vect};
use fastrand::Rng;

use super::outlines::{crossings, distance, outline, probes, traced_picture, winding};
use super::{around_origin, assert_refused, on_small_stack, points, tolerance};
use crate::fixtures::rounds;

/// Each line is within `tolerance` of the other, at its points and between them.
#[track_caller]
fn assert_close(line: &Polyline, simple: &Polyline, tolerance: f64) {
    for (one, other) in [(line, simple), (simple, line)] {
        for point in one.segments().flat_map(|(a, b)| [a.lerp(b, 0.4), b]) {
            let distance = distance(slice::from_ref(other), point);
            assert!(distance <= tolerance + 1e-12, "{distance} > {tolerance} for {line:?}");
        }
    }
    assert_eq!(line.is_closed(), simple.is_closed());
}

/// How often a line passes through itself exactly at one of its points, which `crossings` does not see.
fn crossings_at_points(line: &Polyline) -> usize {
    let passes = |path: &[Vect], (a, b): (Vect, Vect)| {
        let [before, at, after] = [0, 1, 2].map(|i| (b - a).cross(path[i] - a));
        at == 0.0 && before * after < 0.0 && (a - path[1]).dot(b - path[1]) < 0.0
    };
    line.windows(3).map(|path| line.segments().filter(|&side| passes(path, side)).count()).sum()
}

#[test]
fn traced_outlines_stay_close_and_clear_of_each_other() {
    let mut rng = Rng::with_seed(13);
    let (mut before, mut after) = (0, 0);
    for _ in rounds(100) {
        let (set, cell) = traced_picture(&mut rng);
        let tolerance = cell * rng.choice([0.0, 0.1, 0.5, 1.0, 3.0, 100.0]).unwrap();
        let (lines, simple) = (set.to_vec(), set.simplify(tolerance).unwrap().to_vec());
        assert_eq!((simple.len(), crossings(&simple)), (lines.len(), 0), "{lines:?}");
        for (line, simple) in lines.iter().zip(&simple) {
            assert_close(line, simple, tolerance);
            (before, after) = (before + line.len(), after + simple.len());
        }
        // A hole that left its solid, or a loop turned inside out, would show as another winding.
        for point in probes(&lines, 30) {
            assert!((0..=1).contains(&winding(&simple, point)), "{point} in {lines:?}");
        }
    }
    assert!(after < before / 2, "{after} of {before}");
}

#[test]
fn any_line_stays_close_keeps_its_ends_and_gains_no_crossing() {
    let mut rng = Rng::with_seed(14);
    for _ in rounds(100) {
        let steps = points(&mut rng, 2).into_iter().map(|step| step + vect(0.0, rng.f64()));
        let walk: Polyline = steps
            .scan(Vect::ZERO, |at, step| Some(*at + step).inspect(|&next| *at = next))
            .collect();
        let tolerance = tolerance(&mut rng) * 5.0;
        let simple = walk.simplify(tolerance).unwrap();
        assert_close(&walk, &simple, tolerance);
        assert_eq!((walk.first(), walk.last()), (simple.first(), simple.last()));
        let before = crossings(slice::from_ref(&walk)) + crossings_at_points(&walk);
        assert!(crossings(&[simple]) <= before, "{walk:?}");

        let scribble = Polyline::from(points(&mut rng, 2));
        assert_close(&scribble, &scribble.simplify(tolerance).unwrap(), tolerance);
    }
}

#[test]
fn a_thin_tip_stays() {
    let hairpin = Polyline::from_iter([[0.0, 0.0], [100.0, 0.0], [40.0, 0.2]]);
    assert_eq!(hairpin.simplify(1.0).unwrap(), hairpin);
}

#[test]
fn a_loop_keeps_an_area_and_loses_needless_points_even_its_first() {
    let square = outline(&[[1, 0], [2, 0], [2, 0], [2, 2], [0, 2], [0, 1], [0, 0]]);
    assert_eq!(square.simplify(0.0).unwrap(), outline(&[[2, 0], [2, 2], [0, 2], [0, 0]]));
    assert_eq!(area_for_poly(&square.simplify(1e9).unwrap(), 0.0), 2.0);
}

#[test]
fn a_long_line_fits_a_small_stack() {
    let circle = around_origin(10_000, |_| 100.0);
    let simple = on_small_stack(|| circle.simplify(0.1)).unwrap();
    // No fewer than 71 sides can stay within the tolerance.
    assert!((72..142).contains(&simple.len()), "{}", simple.len());
}

#[test]
fn bad_numbers_and_sizes_are_refused() {
    let set = |line: Polyline| PolylineSet::from_iter([line.clone(), line]);
    assert_refused(Polyline::from_iter([Vect::X]).simplify(1.0), "must be at least 2");
    assert_refused(PolylineSet::new().simplify(f64::NAN), "tolerance is NaN");
    assert_refused(set(Polyline::closed([[0.0, f64::NAN]])).simplify(1.0), "a coordinate is NaN");
    assert_refused(
        set(around_origin(MAX_CURVE_VERTICES / 2, |_| 1.0)).simplify(1.0),
        "at most 131072",
    );
    assert!(PolylineSet::new().simplify(1.0).unwrap().is_empty());
}
