//! The area and centroid of two shapes' overlap.

use std::f64::consts::{PI, TAU};

use chipmunk::geometry::{area_for_poly, centroid_for_poly, convex_hull};
use chipmunk::{Geometry, Probe, ShapeDef, Transform, Vect, vect};
use fastrand::Rng;

use crate::fixtures::seeds;

fn at(def: &ShapeDef, position: impl Into<Vect>, angle: f64) -> Probe {
    def.to_probe(Transform::rigid(position, angle)).unwrap()
}

fn random_shape(rng: &mut Rng) -> ShapeDef {
    // Whole numbers make outlines coincide and touch.
    let mut point = || vect(rng.i8(-4..=4).into(), rng.i8(-4..=4).into());
    let [a, b, c, d] = [point(), point(), point(), point()];
    let radius = f64::from(rng.u8(1..4));
    match rng.u8(..5) {
        0 => ShapeDef::circle(radius).offset(a),
        1 => ShapeDef::segment(a, b).radius(radius),
        2 => ShapeDef::centered_rect(2.0 * radius, 4.0).offset(a).radius(f64::from(rng.u8(..2))),
        kind => ShapeDef::convex_hull([a, b, c, d, vect(5.0, 0.0), vect(0.0, 5.0), Vect::ZERO])
            .radius(radius * f64::from(kind - 3)),
    }
}

fn outline(probe: &Probe) -> Vec<Vect> {
    let (core, radius) = match probe.world_geometry() {
        Geometry::Circle { offset, radius } => (vec![offset], radius),
        Geometry::Segment { a, b, radius } => (vec![a, b], radius),
        Geometry::Polygon { vertices, radius, .. } => (vertices, radius),
    };
    let ring = (0..128).map(|i| Vect::for_angle(f64::from(i) * TAU / 128.0) * radius);
    let points: Vec<_> = ring.flat_map(|arm| core.iter().map(move |&point| point + arm)).collect();
    convex_hull(&points, 0.0).unwrap()
}

fn clipped(mut polygon: Vec<Vect>, window: &[Vect]) -> Vec<Vect> {
    let sides =
        |it: &[Vect]| (0..it.len()).map(|i| (it[i], it[(i + 1) % it.len()])).collect::<Vec<_>>();
    for (from, to) in sides(window) {
        for (a, b) in sides(&std::mem::take(&mut polygon)) {
            let [p, q] = [a, b].map(|end| (to - from).cross(end - from));
            polygon.extend((p >= 0.0).then_some(a));
            polygon.extend((p * q < 0.0).then(|| a.lerp(b, p / (p - q))));
        }
    }
    polygon
}

#[test]
fn it_agrees_with_clipping_fine_outlines() {
    let count = seeds(300).count();
    let mut overlapping = 0;
    for seed in seeds(300) {
        let mut rng = Rng::with_seed(seed);
        let [a, b] = [(); 2].map(|()| {
            let angle = [0.0, PI / 2.0, rng.f64() * TAU][seed as usize % 3];
            at(&random_shape(&mut rng), [300.0, -700.0], angle)
        });
        let shared = clipped(outline(&a), &outline(&b));
        let area = if shared.len() > 2 { area_for_poly(&shared, 0.0) } else { 0.0 };
        for found in [a.overlap(&b), b.overlap(&a)] {
            let error = found.map_or(0.0, |it| it.area) - area;
            assert!((-1e-6..0.02).contains(&error), "seed {seed}: {found:?}, not {area}");
            if area > 1.0 {
                assert!(found.unwrap().centroid.near(centroid_for_poly(&shared), 0.005), "{seed}");
                overlapping += 1;
            }
        }
    }
    assert!(overlapping > count);
}

#[test]
fn it_is_exact_for_figures_that_can_be_worked_out() {
    let (disc, square) = (ShapeDef::circle(3.0), ShapeDef::centered_rect(6.0, 6.0));
    let (rounded, capsule) =
        (square.clone().radius(2.0), ShapeDef::segment([-1.0, 0.0], [1.0, 0.0]));
    let lens = 9.0 * (2.0 * PI / 3.0 - 0.75_f64.sqrt());
    let cases = [
        (&disc, &disc, 0.0, 9.0 * PI, 0.0),
        (&disc, &square, 0.0, 9.0 * PI, 0.0),
        (&disc, &square, 3.0, 4.5 * PI, 4.0 / PI),
        (&disc, &disc, 3.0, lens, 1.5),
        (&square, &square, 4.0, 12.0, 2.0),
        (&rounded, &rounded, 0.0, 84.0 + 4.0 * PI, 0.0),
        (&rounded, &capsule.clone().radius(1.0), 1.0, 4.0 + PI, 1.0),
    ];
    for turn in 0..48 {
        let (angle, origin) = (f64::from(turn) * TAU / 48.0, vect(1e4, -3e4) * f64::from(turn % 2));
        let way = Vect::for_angle(angle);
        let overlap =
            |a, b, apart| at(a, origin, angle).overlap(&at(b, origin + way * apart, angle));
        for (a, b, apart, area, along) in cases {
            let found = overlap(a, b, apart).unwrap();
            assert!((found.area - area).abs() < 1e-9, "{turn}: {found:?}, not {area}");
            assert!(found.centroid.near(origin + way * along, 1e-9), "{turn}: {found:?}");
        }
        for (a, b, apart) in
            [(&square, &square, 6.0), (&disc, &square, 6.0), (&disc, &capsule, 0.0)]
        {
            assert_eq!(overlap(a, b, apart), None, "turn {turn}");
        }
    }
}

#[test]
fn a_crate_in_the_sea_of_a_planet_is_half_under() {
    let sea = at(&ShapeDef::circle(1e6), Vect::ZERO, 0.0);
    for angle in (0..24).map(|turn| f64::from(turn) * TAU / 24.0) {
        let up = Vect::for_angle(angle);
        let wet = at(&ShapeDef::centered_rect(20.0, 20.0), up * 1e6, angle).overlap(&sea).unwrap();
        assert!((wet.area - 200.0).abs() < 0.01, "{wet:?}");
        assert!(wet.centroid.near(up * (1e6 - 5.0), 0.01), "{wet:?}");
    }
}
