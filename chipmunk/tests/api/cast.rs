//! Shape casts.

use chipmunk::{Bb, Error, Probe, ShapeDef, ShapeFilter, Space, Transform, Vect, vect};
use fastrand::Rng;

fn point(random: &mut Rng, size: f64) -> Vect {
    vect(random.f64() - 0.5, random.f64() - 0.5) * (2.0 * size)
}

fn figure(random: &mut Rng) -> ShapeDef {
    let radius = 0.5 + random.f64() * 8.0;
    let rounding = if random.bool() { radius } else { 0.0 };
    match random.u8(0..4) {
        0 => ShapeDef::circle(radius),
        1 => ShapeDef::segment(point(random, 20.0), point(random, 20.0)).radius(radius),
        2 => ShapeDef::centered_rect(radius * 3.0, 11.0).radius(rounding),
        _ => ShapeDef::convex_hull((0..7).map(|_| point(random, 20.0))).radius(rounding),
    }
}

fn at(def: ShapeDef, x: f64, y: f64) -> Result<Probe, Error> {
    def.to_probe(Transform::translate([x, y]))
}

#[test]
fn casts_agree_with_small_steps_of_chipmunks_own_overlap_test() -> Result<(), Error> {
    const SAMPLES: u32 = 200;
    let mut random = Rng::with_seed(7);
    let (mut misses, mut hits, mut insides) = (0, 0, 0);
    for case in 0..1500 {
        let mut space = Space::new();
        for _ in 0..3 {
            let def = figure(&mut random).offset(point(&mut random, 50.0));
            space.add_shape(space.static_body(), def)?;
        }
        let angle = if random.bool() { random.f64() * 7.0 } else { 0.0 };
        let (from, path) = (point(&mut random, 70.0), point(&mut random, 150.0));
        let mover = figure(&mut random);
        let moved = |by: Vect| mover.to_probe(Transform::rigid(from + by, angle));
        let touches = |probe: &Probe, shape| space.shape_query(probe).any(|hit| hit.0 == shape);

        let mut probe = moved(Vect::ZERO)?;
        let found = space.shape_cast_first(&probe, path);
        let inside = found.is_some_and(|(_, hit)| hit.started_inside);
        assert_eq!(inside, space.shape_query(&probe).next().is_some(), "case {case}");
        if !inside {
            let free = found.map_or(1.0, |(_, hit)| hit.fraction - 1e-7);
            for sample in 0..=SAMPLES {
                let by = path * (free * f64::from(sample) / f64::from(SAMPLES));
                probe.set_transform(Transform::rigid(from + by, angle))?;
                assert_eq!(space.shape_query(&probe).count(), 0, "case {case}");
            }
        }
        let Some((shape, hit)) = found else {
            misses += 1;
            continue;
        };
        *(if inside { &mut insides } else { &mut hits }) += 1;
        let touching = path * hit.fraction + hit.normal * hit.overlap;
        assert!(touches(&moved(touching - hit.normal * 1e-6)?, shape), "case {case}");
        assert!(!touches(&moved(touching + hit.normal * 1e-6)?, shape), "case {case}");
        assert!(space[shape].point_query(hit.point).distance.abs() < 1e-6, "case {case}");
        assert!(moved(touching)?.point_query(hit.point).distance.abs() < 1e-6, "case {case}");
        let outside = space[shape].point_query(hit.point + hit.normal);
        assert!((outside.distance - 1.0).abs() < 1e-6, "case {case}");
    }
    assert!(misses > 200 && hits > 200 && insides > 200, "{misses} {hits} {insides}");
    Ok(())
}

#[test]
fn a_cast_finds_the_graze_that_a_thick_ray_misses() -> Result<(), Error> {
    let mut space = Space::new();
    let post = space.add_shape(space.static_body(), ShapeDef::circle(5.0).offset([50.0, 12.0]))?;
    space.add_shape(space.static_body(), ShapeDef::circle(5.0).offset([50.0, 90.0]))?;
    assert_eq!(space.segment_query_first([0.0, 0.0], [100.0, 0.0], 8.0, ShapeFilter::ALL), None);
    let found = space.shape_cast_first(&at(ShapeDef::circle(8.0), 0.0, 0.0)?, [100.0, 0.0]);
    assert_eq!(found.map(|(shape, hit)| (shape, hit.fraction)), Some((post, 0.45)));
    Ok(())
}

#[test]
fn sensors_filtered_shapes_and_the_probes_original_are_skipped() -> Result<(), Error> {
    let mut space = Space::new();
    let ball = |x| ShapeDef::circle(1.0).offset([x, 0.0]);
    let team = ShapeFilter::ALL.group(1);
    let defs = [
        ball(0.0).filter(team),
        ball(10.0).sensor(true),
        ball(20.0).filter(team),
        ball(40.0),
        ball(30.0),
    ];
    let shapes = defs.map(|def| space.add_shape(space.static_body(), def).unwrap());
    let probe = space[shapes[0]].to_probe();
    assert_eq!(space.shape_cast_first(&probe, [100.0, 0.0]).map(|hit| hit.0), Some(shapes[4]));
    assert_eq!(space.shape_cast(&probe, [100.0, 0.0]).count(), 2);
    assert_eq!(space.shape_cast_first(&space[shapes[3]].to_probe(), [100.0, 0.0]), None);
    Ok(())
}

#[test]
fn what_only_touches_is_met_only_by_moving_into_it() -> Result<(), Error> {
    let mut space = Space::new();
    for x in [-10.0, 10.0, 30.0] {
        space.add_shape(space.static_body(), ShapeDef::rect(Bb::new(x, -9.0, x + 20.0, 0.1)))?;
    }
    for def in [ShapeDef::centered_rect(4.0, 0.4), ShapeDef::circle(0.2)] {
        let probe = at(def, 0.0, 0.1 + 0.2)?;
        for free in [[40.0, 0.0], [0.0, 5.0], [0.0, 0.0]] {
            assert_eq!(space.shape_cast_first(&probe, free), None);
        }
        let (_, hit) = space.shape_cast_first(&probe, [3.0, -1.0]).unwrap();
        assert_eq!((hit.fraction, hit.started_inside), (0.0, false));
        assert!(hit.normal.near(vect(0.0, 1.0), 1e-12));
    }
    Ok(())
}

#[test]
fn figures_without_thickness_meet_and_give_finite_answers() -> Result<(), Error> {
    let flat = [
        ShapeDef::circle(0.0),
        ShapeDef::segment([0.0, 0.0], [0.0, 0.0]),
        ShapeDef::segment([0.0, -1.0], [0.0, 1.0]),
        ShapeDef::convex_hull([[0.0, -1.0], [0.0, 0.0], [0.0, 1.0]]),
    ];
    let mut space = Space::new();
    space.add_shape(space.static_body(), ShapeDef::segment([8.0, -5.0], [8.0, 5.0]))?;
    space.add_shape(space.static_body(), ShapeDef::circle(1.0).offset([0.0, 50.0]))?;
    for def in flat {
        for length in [16.0, 1e30] {
            let (_, hit) =
                space.shape_cast_first(&at(def.clone(), 0.0, 0.0)?, [length, 0.0]).unwrap();
            assert_eq!((hit.fraction, hit.normal), (8.0 / length, vect(-1.0, 0.0)));
        }
        let (_, hit) = space.shape_cast_first(&at(def, 0.0, 50.0)?, Vect::ZERO).unwrap();
        assert_eq!((hit.started_inside, hit.overlap, hit.normal.length()), (true, 1.0, 1.0));
    }
    Ok(())
}

#[test]
#[should_panic = "translation is NaN"]
fn a_translation_must_be_a_number() {
    let _ = Space::new()
        .shape_cast_first(&at(ShapeDef::circle(1.0), 0.0, 0.0).unwrap(), [f64::NAN, 0.0]);
}
