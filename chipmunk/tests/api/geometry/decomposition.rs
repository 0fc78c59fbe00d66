use std::slice;

use chipmunk::geometry::{Polyline, PolylineSet, area_for_poly};
use chipmunk::limits::MAX_DECOMPOSITION_VERTICES;
use chipmunk::{BodyDef, ShapeDef, Space, Vect, vect};
use fastrand::Rng;

use super::outlines::{
    crossings, distance, outline, picture, probes, trace, traced_picture, winding,
};
use super::{around_origin, assert_refused, on_stack_of, points};
use crate::fixtures::rounds;

fn area(lines: &[Polyline]) -> f64 {
    lines.iter().map(|line| area_for_poly(line, 0.0)).sum()
}

/// The pieces can be weighed and do not overlap. They hold all that the outlines enclose, and nothing that is
/// further than `tolerance` from it.
#[track_caller]
fn assert_covers(outlines: &[Polyline], pieces: &[Polyline], tolerance: f64) {
    let mut space = Space::new();
    for piece in pieces {
        let body = space.add_body(BodyDef::from_shapes()).unwrap();
        let shape = space.add_shape(body, ShapeDef::polygon(piece.vertices()).density(1.0));
        assert!(
            piece.is_closed() && shape.is_ok_and(|shape| space[shape].mass() > 0.0),
            "{piece:?}"
        );
    }
    for point in probes(outlines, 30) {
        let (holders, solid) = (winding(pieces, point), winding(outlines, point).abs() % 2);
        let is_filled = holders == 1 && solid == 0 && distance(outlines, point) <= tolerance;
        assert!(holders == solid || is_filled, "{point} in {outlines:?}");
    }
}

/// The pieces are exactly what the outlines enclose, whose holes wind against them.
#[track_caller]
fn assert_tiles(outlines: &[Polyline], pieces: &[Polyline]) {
    assert_covers(outlines, pieces, 0.0);
    let (ours, theirs) = (area(pieces), area(outlines).abs());
    assert!(
        (ours - theirs).abs() < 1e-11 * theirs.max(100.0),
        "{ours} of {theirs} in {outlines:?}"
    );
}

#[test]
fn traced_pictures_become_pieces_of_exactly_their_area() {
    let mut rng = Rng::with_seed(7);
    let mut holes = 0;
    for round in rounds(300) {
        let (traced, cell) = traced_picture(&mut rng);
        let set = if round % 3 == 0 { traced.simplify(rng.f64() * cell).unwrap() } else { traced };
        let (outlines, pieces) = (set.to_vec(), set.convex_decomposition(0.0).unwrap());
        assert_tiles(&outlines, &pieces);
        if round % 20 == 0 {
            assert_eq!(crossings(&pieces), 0, "{outlines:?}");
        }
        holes += outlines.iter().filter(|line| area_for_poly(line, 0.0) < 0.0).count();
    }
    assert!(holes > 75, "{holes}");
}

/// Here the pixels are the yardstick, so a fault in the tracing would show too.
#[test]
fn pieces_cover_the_solid_pixels_and_no_others() {
    let mut rng = Rng::with_seed(15);
    for _ in rounds(20) {
        let (size, fill, noise) = (rng.usize(1..32), rng.f64(), rng.f64().powi(2));
        // Frames within frames, under more or less noise.
        let mut is_solid = |x: usize, y: usize| {
            let depth = x.min(y).min(size - 1 - x.max(y));
            if rng.f64() < noise { rng.f64() < fill } else { depth.is_multiple_of(2) }
        };
        let rows: Vec<Vec<f64>> =
            (0..size).map(|y| (0..size).map(|x| f64::from(is_solid(x, y))).collect()).collect();
        let pieces = trace(&rows, true, Vect::ZERO, 1.0).convex_decomposition(0.0).unwrap();
        assert!((area(&pieces) - rows.iter().flatten().sum::<f64>()).abs() < 1e-9, "{rows:?}");
        for _ in 0..50 {
            let [x, y] = [(); 2].map(|()| rng.usize(..size));
            let point = vect(x as f64 + rng.f64() - 0.5, y as f64 + rng.f64() - 0.5);
            assert_eq!(f64::from(winding(&pieces, point)), rows[y][x], "{point} in {rows:?}");
        }
    }
}

/// The triangulator gets the points in another order, and so breaks its ties in other ways.
#[test]
fn pieces_do_not_depend_on_the_order_start_or_winding_of_the_outlines() {
    let mut rng = Rng::with_seed(16);
    for _ in rounds(50) {
        let set = trace(&picture(&mut rng), rng.bool(), Vect::ZERO, 1.0);
        let mut lines = set.to_vec();
        rng.shuffle(&mut lines);
        let shuffled = PolylineSet::from_iter(lines.into_iter().map(|line| {
            if !line.is_closed() {
                return line;
            }
            let mut corners = line.vertices().to_vec();
            let start = rng.usize(..corners.len());
            corners.rotate_left(start);
            if rng.bool() {
                corners.reverse();
            }
            Polyline::closed(corners)
        }));
        let tolerance = rng.choice([0.0, 0.6]).unwrap();
        assert_eq!(
            set.convex_decomposition(tolerance).unwrap(),
            shuffled.convex_decomposition(tolerance).unwrap()
        );
    }
}

#[test]
fn each_outline_of_a_picture_is_cut_by_itself_whichever_way_it_winds() {
    let mut rng = Rng::with_seed(8);
    for _ in rounds(50) {
        for line in traced_picture(&mut rng).0 {
            if line.is_closed() && area_for_poly(&line, 0.0).abs() > 1e-6 {
                assert_tiles(slice::from_ref(&line), &line.convex_decomposition(0.0).unwrap());
            }
        }
    }
}

#[test]
fn pictures_are_cut_after_the_simplifiers_of_c_even_where_those_make_crossings() {
    let mut rng = Rng::with_seed(9);
    let mut crossed = 0;
    for _ in rounds(50) {
        let (traced, cell) = traced_picture(&mut rng);
        let simplify =
            rng.choice([Polyline::simplify_curves, Polyline::simplify_vertexes]).unwrap();
        let tolerance = rng.f64() * cell;
        let lines: Vec<_> =
            traced.into_iter().map(|line| simplify(&line, tolerance).unwrap()).collect();
        let pieces = PolylineSet::from_iter(lines.clone()).convex_decomposition(0.0).unwrap();
        assert_covers(&lines, &pieces, 0.0);
        crossed += crossings(&lines);
    }
    assert!(crossed > 0);
}

#[test]
fn scribbles_are_filled_by_the_even_odd_rule() {
    let mut rng = Rng::with_seed(10);
    for _ in rounds(30) {
        let lines = [(); 2].map(|()| Polyline::closed(points(&mut rng, 1).into_iter().take(12)));
        let pieces = PolylineSet::from_iter(lines.clone()).convex_decomposition(0.0).unwrap();
        assert_covers(&lines, &pieces, 0.0);
    }
}

#[test]
fn a_tolerance_fills_only_shallow_dents_and_saves_pieces() {
    let mut rng = Rng::with_seed(11);
    let (mut exact, mut rough) = (0, 0);
    for _ in rounds(50) {
        let (set, cell) = traced_picture(&mut rng);
        let (outlines, tolerance) = (set.to_vec(), rng.f64() * cell * 2.0);
        let pieces = set.convex_decomposition(tolerance).unwrap();
        assert_covers(&outlines, &pieces, tolerance);
        assert!(area(&pieces) > area(&outlines) - 1e-9 && crossings(&pieces) == 0, "{outlines:?}");
        exact += set.convex_decomposition(0.0).unwrap().len();
        rough += pieces.len();
    }
    assert!(rough < exact * 3 / 4, "{rough} of {exact}");

    let gear = around_origin(200, |i| 10.0 - (i % 2) as f64 * 0.3);
    assert_eq!(gear.convex_decomposition(0.3).unwrap().len(), 1);
}

#[test]
fn pixels_keep_their_area_where_cuts_run_through_corners() {
    for (art, tolerance) in [("..###/...##/#####/###.#/....#", 0.1), ("...#/.#.#/###./..#.", 0.0)] {
        let rows: Vec<Vec<f64>> =
            art.split('/').map(|row| row.chars().map(|c| f64::from(c == '#')).collect()).collect();
        let mut total = 0.0;
        for line in trace(&rows, true, Vect::ZERO, 1.0) {
            let line = line.simplify_vertexes(0.01).unwrap();
            let pieces = line.convex_decomposition(tolerance).unwrap();
            assert_tiles(&[line], &pieces);
            total += area(&pieces);
        }
        assert!((total - art.matches('#').count() as f64).abs() < 1e-12, "{total}");
    }
}

#[test]
fn pictures_far_from_the_origin_become_solid_pieces_or_are_refused() {
    let mut rng = Rng::with_seed(12);
    for _ in rounds(30) {
        let set = trace(&picture(&mut rng), true, vect(1e6 + rng.f64(), -3e5), 1.0);
        assert_covers(&set.to_vec(), &set.convex_decomposition(0.0).unwrap(), 0.0);
    }
    let speck =
        Polyline::closed([Vect::ZERO, Vect::X, Vect::Y].map(|corner| corner + vect(1e10, 1e10)));
    assert_refused(speck.convex_decomposition(0.0), "so far from the origin");
}

#[test]
fn a_star_needs_at_most_two_cuts_for_each_dent() {
    let mut rng = Rng::with_seed(6);
    for _ in rounds(50) {
        let count = rng.usize(3..40);
        let star = around_origin(count, |_| 1.0 + rng.f64() * 9.0);
        let is_dent =
            |&i: &usize| (star[i + 1] - star[i]).cross(star[(i + 2) % count] - star[i + 1]) < 0.0;
        let pieces = star.convex_decomposition(0.0).unwrap();
        assert!(pieces.len() <= 2 * (0..count).filter(is_dent).count() + 1);
        assert_tiles(&[star], &pieces);
    }
}

/// The order of shapes decides a simulation's bits.
#[test]
fn the_pieces_and_their_order_stay_as_they_are() {
    let square = |r: i8| outline(&[[-r, -r], [r, -r], [r, r], [-r, r]]);
    let nested = PolylineSet::from_iter([square(1), square(3), square(2)]);
    let expected = [
        outline(&[[-3, -3], [-2, -2], [-2, 2], [-3, 3]]),
        outline(&[[-3, -3], [3, -3], [2, -2], [-2, -2]]),
        outline(&[[-3, 3], [-2, 2], [2, 2], [3, 3]]),
        square(1),
        outline(&[[2, -2], [3, -3], [3, 3], [2, 2]]),
    ];
    assert_eq!(nested.convex_decomposition(0.0).unwrap(), expected);

    let rows: Vec<Vec<f64>> = (0..31)
        .map(|y| (0..31).map(|x| f64::from((x * x + 3 * y * y + x * y) % 11 < 7)).collect())
        .collect();
    let pieces = trace(&rows, true, Vect::ZERO, 1.0).convex_decomposition(0.0).unwrap();
    let numbers = pieces.iter().flatten().flat_map(|point| [point.x, point.y]);
    let digest = numbers.fold(0_u64, |digest, number| {
        digest.wrapping_mul(1_000_003).wrapping_add((2.0 * number + 1.0) as u64)
    });
    assert_eq!((pieces.len(), digest), (182, 4_704_896_998_147_986_740));
}

#[test]
fn an_outline_on_which_c_never_ends_is_cut() {
    let skyline =
        outline(&[[0, 0], [4, 0], [4, 1], [3, 1], [3, 5], [2, 5], [2, 2], [1, 2], [1, 3], [0, 3]]);
    let pieces = skyline.convex_decomposition(0.1).unwrap();
    assert_tiles(slice::from_ref(&skyline), &pieces);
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
    assert_tiles(slice::from_ref(&skyline), &skyline.convex_decomposition(0.1).unwrap());
}

#[test]
fn a_large_outline_fits_a_small_stack() {
    let gear = around_origin(10_000, |i| if i % 64 == 0 { 90.0 } else { 100.0 });
    // The exact test for a circle has one large frame, whatever the outline's size.
    let pieces = on_stack_of(128 << 10, || gear.convex_decomposition(0.0)).unwrap();
    assert_tiles(&[gear], &pieces);
}

/// Each side of a tooth cuts across the short edges that a triangulation prefers.
#[test]
fn a_slanting_comb_becomes_its_teeth() {
    let teeth = (0..2_001).map(|i| vect(i.into(), 0.0) + vect(1e4, -1e4) * f64::from(i % 2));
    let comb = Polyline::closed(teeth.chain([vect(0.0, 1e5)]));
    let pieces = comb.convex_decomposition(0.0).unwrap();
    assert!(pieces.len() <= 1_001);
    assert_tiles(&[comb], &pieces);
}

#[test]
fn a_set_must_be_closed_but_may_be_empty() {
    let cut = |lines: &[Polyline]| PolylineSet::from_iter(lines.to_vec()).convex_decomposition(0.0);
    assert_eq!(cut(&[]).unwrap(), []);
    assert_eq!(cut(&[outline(&[[0, 0], [1, 1]]), Polyline::default()]).unwrap(), []);

    let speck = [Vect::ZERO, Vect::X, Vect::Y].map(|corner| corner * 1e-9 + vect(50.0, 90.0));
    assert!(area(&cut(&[Polyline::closed(speck)]).unwrap()) < 1e-9);

    let halves =
        [vec![Vect::ZERO, Vect::X, Vect::Y], vec![Vect::Y, Vect::ZERO]].map(Polyline::from);
    assert_eq!(area(&cut(&halves).unwrap()), 0.5);
    assert_refused(cut(&halves[..1]), "open at (0, 0)");
    assert_refused(cut(&[Polyline::closed([[f64::NAN, 0.0]])]), "is NaN");
    let to_and_fro = (0..600).map(|i| vect((i * 301 % 600).into(), 0.0));
    assert_refused(cut(&[Polyline::closed(to_and_fro.chain([Vect::Y]))]), "number of crossings");
    let half = around_origin(MAX_DECOMPOSITION_VERTICES / 2, |_| 1.0);
    assert_refused(cut(&[half.clone(), half]), "at most 131072");
}

#[test]
fn what_is_not_a_simple_outline_is_refused() {
    let cut = |corners: &[[i8; 2]]| outline(corners).convex_decomposition(0.1);
    assert_refused(cut(&[]), "must be at least 3");
    assert_refused(cut(&[[0, 0], [1, 0], [0, 1], [0, 0], [1, 0], [0, 1]]), "crosses itself");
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
        "at most 131072",
    );
}
