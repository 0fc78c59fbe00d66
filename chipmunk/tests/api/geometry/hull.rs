use chipmunk::geometry::convex_hull;
use chipmunk::limits::MAX_VERTICES;
use chipmunk::{Vect, vect};
use fastrand::Rng;

use super::{assert_refused, assert_same_bits, on_small_stack, points, raw, tolerance};

#[test]
fn hulls_are_those_of_c() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2_000 {
        let (points, tolerance) = (points(&mut rng, 1), tolerance(&mut rng));
        assert_same_bits(
            &convex_hull(&points, tolerance).unwrap(),
            &raw::convex_hull(&points, tolerance),
        );
    }
}

#[test]
fn the_smallest_hulls_have_one_two_and_three_corners() {
    let [a, b, c] = [Vect::ZERO, Vect::X, Vect::Y];
    assert_eq!(convex_hull(&[b, b], 0.0).unwrap(), [b]);
    assert_eq!(convex_hull(&[b, b * 0.5, a], 0.0).unwrap(), [a, b]);
    assert_eq!(convex_hull(&[c, b, a], 0.0).unwrap(), [a, b, c]);
}

#[test]
fn the_largest_hull_fits_a_small_stack() {
    let parabola: Vec<Vect> = (0..MAX_VERTICES).map(|i| i as f64).map(|x| vect(x, x * x)).collect();
    assert!(on_small_stack(|| convex_hull(&parabola, 0.0)).unwrap() == parabola);
}

/// Each corner stands out further than all those nearer the origin, so C finds one on each level of its recursion.
#[test]
fn the_most_lopsided_hull_fits_a_small_stack() {
    let curve: Vec<Vect> = (-170..24).map(|i| 4_f64.powi(i)).map(|x| vect(x, x * x)).collect();
    let hull = on_small_stack(|| convex_hull(&curve, 0.0)).unwrap();
    assert_same_bits(&hull, &raw::convex_hull(&curve, 0.0));
    assert!(hull.len() > 150);
}

#[test]
fn what_c_would_overrun_on_is_refused() {
    let triangle = [Vect::ZERO, Vect::X, Vect::Y];
    assert_refused(convex_hull(&triangle, -1.0), "tolerance is -1.0");
    assert_refused(convex_hull(&triangle, f64::NAN), "tolerance is NaN");
    assert_refused(convex_hull(&triangle[..0], 0.0), "points is 0, but must be at least 1");
    assert_refused(convex_hull(&[[0.0, f64::NAN]], 0.0), "a coordinate is NaN");
    assert_refused(convex_hull(&[[1e200, 0.0]], 0.0), "a coordinate is 1e200");
    assert_refused(convex_hull(&vec![Vect::ZERO; MAX_VERTICES + 1], 0.0), "at most 1048576");
}
