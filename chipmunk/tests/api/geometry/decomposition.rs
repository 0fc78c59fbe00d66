use chipmunk::geometry::{Polyline, PolylineSet, area_for_poly, march_hard};
use chipmunk::limits::MAX_DECOMPOSITION_VERTICES;
use chipmunk::{Bb, Vect, vect};
use fastrand::Rng;

use super::{around_origin, assert_refused, assert_same_bits, on_small_stack, raw};

fn outline(corners: &[[i8; 2]]) -> Polyline {
    Polyline::closed(corners.iter().map(|corner| corner.map(f64::from)))
}

fn is_left(from: Vect, to: Vect, point: Vect) -> bool {
    (to - from).cross(point - from) > 0.0
}

fn winding(outline: &Polyline, point: Vect) -> i32 {
    let passes = outline.segments().filter(|(from, to)| (from.y > point.y) != (to.y > point.y));
    passes.map(|(from, to)| i32::from(is_left(from, to, point)) - i32::from(from.y > point.y)).sum()
}

/// The pieces are convex, and hold each point of the outline once and no other.
#[track_caller]
fn assert_tiles(outline: &Polyline, pieces: &[Polyline]) {
    for piece in pieces {
        let is_support = |(from, to): (Vect, Vect)| {
            piece.iter().all(|&point| (to - from).cross(point - from) > -1e-9)
        };
        assert!(piece.is_closed() && piece.segments().all(is_support), "{piece:?} of {outline:?}");
    }
    let area: f64 = pieces.iter().map(|piece| area_for_poly(piece, 0.0)).sum();
    assert!((area - area_for_poly(outline, 0.0)).abs() < 1e-6, "{pieces:?} of {outline:?}");

    let bounds =
        outline.iter().fold(Bb::for_circle(outline[0], 0.0), |bb, &point| bb.expand(point));
    let mut rng = Rng::with_seed(0);
    for _ in 0..40 {
        let point =
            vect(bounds.l + rng.f64() * bounds.width(), bounds.b + rng.f64() * bounds.height());
        let holders: i32 = pieces.iter().map(|piece| winding(piece, point)).sum();
        assert_eq!(holders, winding(outline, point), "{point} in {outline:?}");
    }
}

#[test]
fn pieces_are_those_of_c() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..500 {
        let star = around_origin(rng.usize(3..40), |_| 1.0 + rng.f64() * 9.0);
        let tolerance = 1e-3 + rng.f64();
        assert_same_bits(
            &star.convex_decomposition(tolerance).unwrap(),
            &raw::convex_decomposition(&star, tolerance),
        );
    }
}

#[test]
fn pieces_are_those_of_c_where_cuts_run_through_corners() {
    let ell = outline(&[[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]);
    let cup = outline(&[[0, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]]);
    let dart = outline(&[[0, 0], [2, 4], [0, 2], [-2, 4]]);
    for outline in [ell, cup, dart] {
        assert_same_bits(
            &outline.convex_decomposition(0.1).unwrap(),
            &raw::convex_decomposition(&outline, 0.1),
        );
    }
}

#[test]
fn an_outline_on_which_c_never_ends_is_cut() {
    let skyline =
        outline(&[[0, 0], [4, 0], [4, 1], [3, 1], [3, 5], [2, 5], [2, 2], [1, 2], [1, 3], [0, 3]]);
    let pieces = skyline.convex_decomposition(0.1).unwrap();
    assert_tiles(&skyline, &pieces);
    assert!(pieces.len() <= 5, "{pieces:?}");
}

#[test]
fn an_outline_whose_area_c_gets_wrong_is_cut() {
    let roofs = (0..8)
        .rev()
        .zip([1, 5, 5, 5, 1, 3, 2, 5])
        .flat_map(|(x, height)| [[x + 1, height], [x, height]]);
    let mut corners: Vec<_> = [[0, 0], [8, 0]].into_iter().chain(roofs).collect();
    corners.dedup();
    let skyline = outline(&corners);
    assert_tiles(&skyline, &skyline.convex_decomposition(0.1).unwrap());
}

#[test]
fn outlines_traced_from_tiles_are_cut_into_pieces_that_tile_them() {
    let mut rng = Rng::with_seed(7);
    let mut count = 0;
    for _ in 0..150 {
        let mut outlines = PolylineSet::new();
        let solid =
            |point: Vect| f64::from(point.x.abs() < 4.0 && point.y.abs() < 4.0 && rng.u8(..10) < 7);
        march_hard(
            Bb::for_circle(Vect::ZERO, 4.0),
            9,
            9,
            0.5,
            |a, b| outlines.collect_segment(a, b),
            solid,
        )
        .unwrap();
        for traced in outlines.into_iter().filter(|line| area_for_poly(line, 0.0) > 0.0) {
            for outline in [traced.simplify_vertexes(0.1).unwrap(), traced] {
                assert_tiles(&outline, &outline.convex_decomposition(1e-9).unwrap());
                count += 1;
            }
        }
    }
    assert!(count >= 300);
}

#[test]
fn the_largest_outline_fits_a_small_stack() {
    let gear =
        around_origin(MAX_DECOMPOSITION_VERTICES - 1, |i| if i % 64 == 0 { 90.0 } else { 100.0 });
    assert_tiles(&gear, &on_small_stack(|| gear.convex_decomposition(1e-9)).unwrap());
}

#[test]
fn what_is_not_a_counter_clockwise_outline_is_refused() {
    let cut = |corners: &[[i8; 2]]| outline(corners).convex_decomposition(0.1);
    assert_refused(cut(&[]), "must be at least 3");
    assert_refused(cut(&[[0, 0], [0, 1], [1, 0]]), "winds clockwise");
    assert_refused(cut(&[[0, 0], [1, 1], [2, 2]]), "encloses no area");
    assert_refused(cut(&[[1, 1], [1, 1], [1, 1]]), "encloses no area");
    assert_refused(cut(&[[0, 0], [6, 0], [2, 3], [4, 3]]), "crosses itself at (3, 2.25)");
    assert_refused(cut(&[[0, 0], [6, 0], [3, 3], [2, 4], [4, 4]]), "crosses itself at (3, 3)");
    assert_refused(
        cut(&[[0, 0], [6, 0], [3, 3], [2, 4], [4, 4], [3, 3]]),
        "crosses itself at (3, 3)",
    );

    let triangle = [Vect::ZERO, Vect::X, Vect::Y];
    assert_refused(Polyline::from_iter(triangle).convex_decomposition(0.1), "is open");
    assert_refused(Polyline::closed(triangle).convex_decomposition(-0.1), "tolerance is -0.1");
    assert_refused(
        Polyline::closed([Vect::ZERO, vect(f64::NAN, 0.0), Vect::Y]).convex_decomposition(0.1),
        "is NaN",
    );
    assert_refused(
        around_origin(MAX_DECOMPOSITION_VERTICES, |_| 1.0).convex_decomposition(0.1),
        "at most 4096",
    );
}
