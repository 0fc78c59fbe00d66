//! Which outlines pass as convex polygons.

use chipmunk::geometry::convex_hull;
use chipmunk::{Geometry, Outline, ShapeDef, Space, Transform, Vect, vect};
use fastrand::Rng;

use super::{around_origin, assert_refused, assert_same_bits};

/// Whether `polygon` takes the points, having checked that the other ways in agree.
#[track_caller]
fn is_accepted(points: &[Vect]) -> bool {
    let mut space = Space::new();
    let ground = space.static_body();
    let wrapped = space.add_shape(ground, ShapeDef::convex_hull(points)).unwrap();
    let added = space.add_shape(ground, ShapeDef::polygon(points));
    if let Ok(added) = added {
        assert_same_bits::<Geometry>(&space[added].geometry(), &space[wrapped].geometry());
    }
    let raw = [ShapeDef::polygon_raw(points), ShapeDef::polygon_raw(points.iter().rev())];
    let raw = raw.map(|def| space.add_shape(ground, def).is_ok());
    assert_eq!(raw.contains(&true), added.is_ok(), "{points:?}");
    let set = space.set_polygon_vertices(wrapped, points, Outline::Convex);
    assert_eq!(set.is_ok(), added.is_ok(), "{points:?}");
    added.is_ok()
}

/// Exact for small whole numbers: all points are on one side of every edge, and no edge is walked twice.
fn is_convex(points: &[Vect]) -> bool {
    let edges: Vec<_> =
        (0..points.len()).map(|i| (points[i], points[(i + 1) % points.len()])).collect();
    let one_sided = [1.0, -1.0].iter().any(|side| {
        edges
            .iter()
            .all(|&(a, b)| points.iter().all(|&point| side * (b - a).cross(point - a) >= 0.0))
    });
    let starts: Vec<_> = edges.iter().filter(|(a, b)| a != b).map(|&(a, _)| a).collect();
    one_sided && (0..starts.len()).all(|i| !starts[..i].contains(&starts[i]))
}

/// Of any size, thinness, direction and place.
fn distortion(rng: &mut Rng) -> Transform {
    let size = 10_f64.powi(rng.i32(-20..20));
    let thickness = size * 10_f64.powi(-rng.i32(0..7));
    let place = Vect::for_angle(rng.f64() * 7.0) * size * 10_f64.powi(rng.i32(-1..5));
    Transform::rigid(place, rng.f64() * 7.0) * Transform::scale(size, thickness)
}

#[test]
fn outlines_of_any_proportions_pass_only_if_they_are_convex() {
    let mut rng = Rng::with_seed(8);
    let mut verdicts = [0, 0];
    for _ in 0..4_000 {
        let mut points: Vec<_> =
            (0..rng.usize(3..9)).map(|_| vect(rng.u8(..5).into(), rng.u8(..5).into())).collect();
        let hull = convex_hull(&points, 0.0).unwrap();
        if hull.len() < 3 {
            continue;
        }
        if rng.bool() {
            points = hull.repeat(rng.choice([1, 1, 1, 1, 2, 3]).unwrap());
        }
        for _ in 0..rng.u8(..4) {
            let at = rng.usize(1..points.len());
            let share = rng.choice([0.0, 0.5, 0.5, 1.0, 1.25]).unwrap();
            points.insert(at, points[at - 1].lerp(points[at], share));
        }
        let shift = rng.usize(..points.len());
        points.rotate_left(shift);
        if rng.bool() {
            points.reverse();
        }
        let distortion = distortion(&mut rng);
        let distorted: Vec<_> = points.iter().map(|&point| distortion.point(point)).collect();
        let convex = is_convex(&points);
        assert_eq!(
            [is_accepted(&points), is_accepted(&distorted)],
            [convex; 2],
            "{points:?} {distortion:?}"
        );
        verdicts[usize::from(convex)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 1_000), "{verdicts:?}");
}

#[test]
fn dents_that_come_near_another_side_are_refused() {
    let ell = |x: f64, y: f64, thickness: f64| {
        vec![[0.0, 0.0], [x, 0.0], [x, thickness], [thickness, thickness], [thickness, y], [0.0, y]]
    };
    let notch = vec![[0.0, 0.0], [100.0, 0.0], [100.0, 100.0], [50.0, 0.05], [0.0, 100.0]];
    let bow_tie = vec![[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]];
    for outline in
        [&notch, &bow_tie, &ell(2e4, 2e4, 16.0), &ell(2e4, 32.0, 16.0), &ell(1e9, 2.0, 1.0)]
    {
        assert!(!is_accepted(&outline.iter().map(Vect::from).collect::<Vec<_>>()), "{outline:?}");
    }
    let mut space = Space::new();
    assert_refused(
        space.add_shape(space.static_body(), ShapeDef::polygon(notch)),
        "vertex 3, (50, 0.05)",
    );

    let rim = around_origin(500, |_| 1.0);
    let hoop: Vec<_> =
        rim.iter().copied().chain(rim.iter().rev().map(|&point| point * 0.9999)).collect();
    assert!(!is_accepted(&hoop));
}

#[test]
fn convex_outlines_pass_after_rounding() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..500 {
        let corners = around_origin(rng.usize(3..60), |_| 1.0);
        let place = Vect::for_angle(rng.f64() * 7.0) * 10_f64.powi(rng.i32(0..6));
        let transform = Transform::rigid(place, rng.f64() * 7.0)
            * Transform::scale(50.0, 50.0 * 10_f64.powi(-rng.i32(0..6)));
        let points = corners
            .segments()
            .flat_map(|(a, b)| [0.0, 1e-7, 0.3, 1.0].map(|share| a.lerp(b, share)));
        let double: Vec<_> = points.map(|point| transform.point(point)).collect();
        let single: Vec<_> = double.iter().map(|&point| <[f32; 2]>::from(point).into()).collect();
        assert!(is_accepted(&double) && is_accepted(&single), "{transform:?}");
    }
}
