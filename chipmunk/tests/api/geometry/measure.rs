use chipmunk::geometry::*;
use chipmunk::limits::MAX_VERTICES;
use chipmunk::{Bb, Vect, vect};
use chipmunk_sys::*;
use fastrand::Rng;

use super::raw::{self, v};
use super::{assert_same_bits, point, points};

#[test]
fn moments_areas_and_centroids_are_those_of_c() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let [mass, inner, outer] = [(); 3].map(|()| rng.f64() * 9.0);
        let (a, b, polygon) = (point(&mut rng), point(&mut rng), points(&mut rng, 0));
        let (bb, count, vertices) =
            (Bb::new(a.x, a.y, b.x, b.y), polygon.len() as i32, polygon.as_ptr().cast());
        // SAFETY: C reads `count` vertices, and is otherwise plain arithmetic.
        let (pairs, centroid) = unsafe {
            let pairs = [
                (
                    moment_for_circle(mass, inner, outer, a),
                    cpMomentForCircle(mass, inner, outer, v(a)),
                ),
                (
                    moment_for_segment(mass, a, b, outer),
                    cpMomentForSegment(mass, v(a), v(b), outer),
                ),
                (
                    moment_for_poly(mass, &polygon, a, outer),
                    cpMomentForPoly(mass, count, vertices, v(a), outer),
                ),
                (moment_for_box(mass, inner, outer), cpMomentForBox(mass, inner, outer)),
                (moment_for_bb(mass, bb), cpMomentForBox2(mass, raw::bb(bb))),
                (area_for_circle(inner, outer), cpAreaForCircle(inner, outer)),
                (area_for_segment(a, b, outer), cpAreaForSegment(v(a), v(b), outer)),
                (area_for_poly(&polygon, outer), cpAreaForPoly(count, vertices, outer)),
            ];
            (pairs, cpCentroidForPoly(count, vertices))
        };
        assert_same_bits(&pairs.map(|(ours, _)| ours), &pairs.map(|(_, theirs)| theirs));
        assert_same_bits(&centroid_for_poly(&polygon), &vect(centroid.x, centroid.y));
    }
}

#[test]
#[should_panic = "polygon: the number of vertices is 1048577.0, but must be at most"]
fn measuring_too_many_vertices_panics() {
    let _ = area_for_poly(&vec![Vect::ZERO; MAX_VERTICES + 1], 0.0);
}
