//! Contacts agree with the geometry.

use chipmunk::{Bb, BodyDef, Error, ShapeDef, Space, Stepper, Transform, Vect, vect};

use super::{Blob, Maker, corrected, probe};
use crate::fixtures::{STEPPERS, bits, run, seeded};

const CLOSE: f64 = 1e-7;

#[test]
fn any_two_figures_touch_as_deep_as_they_overlap_and_part_by_the_shortest_way() {
    let mut counts = [0; 3];
    for (seed, random) in seeded(2500) {
        let mut maker = Maker::new(random);
        let placement = maker.placement();
        let [a, b] = [(); 2].map(|()| probe(&maker.figure(), placement));
        let [own, other] = [&a, &b].map(|it| Blob::of(it.world_geometry()));
        let (gap, found) = (own.gap(&other), a.collide(&b));
        let case = || format!("seed {seed}: {own:?} and {other:?}, {gap} apart: {found:?}");
        counts[found.map_or(0, |set| set.points().len())] += 1;
        let Some(set) = found else {
            assert!(gap > -CLOSE, "{}", case());
            continue;
        };
        let deepest = set.points().iter().map(|it| it.distance).fold(f64::MAX, f64::min);
        assert!(gap < CLOSE && (deepest - gap).abs() < CLOSE, "{}", case());
        assert!((set.normal.length() - 1.0).abs() < CLOSE, "{}", case());
        assert!((own.gap_along(&other, set.normal) - gap).abs() < CLOSE, "{}", case());
        for point in set.points() {
            let offset = point.point_b - point.point_a;
            assert!(offset.near(set.normal * point.distance, 1e-5), "{}", case());
            assert!(point.distance < CLOSE, "{}", case());
            assert!(
                own.distance(point.point_a).max(other.distance(point.point_b)) < CLOSE,
                "{}",
                case()
            );
        }
    }
    assert!(counts.iter().all(|&count| count > 300), "{counts:?}");
}

#[test]
fn a_side_too_short_to_have_a_direction_parts_nothing() {
    let corners =
        [[0.0, 0.0], [10.0, 0.0], [9.9999, 0.00001], [10.0, 0.001], [10.0, 10.0], [0.0, 10.0]];
    let dented = probe(&ShapeDef::polygon_raw(corners), Transform::IDENTITY);
    let ball = probe(&ShapeDef::circle(2.0), Transform::translate([5.0, 11.0]));
    let set = dented.collide(&ball).unwrap();
    assert_eq!((set.normal, set.points()[0].distance), (Vect::Y, -1.0));
}

#[test]
fn a_ball_rests_on_the_surface_of_a_rounded_floor() -> Result<(), Error> {
    for stepper in STEPPERS {
        let mut space = corrected();
        space.set_stepper(stepper);
        space.set_gravity([0.0, -900.0]);
        let floor = ShapeDef::rect(Bb::new(-100.0, -50.0, 100.0, -5.0)).radius(5.0);
        space.add_shape(space.static_body(), floor)?;
        let ball = space.add_body(BodyDef::from_shapes().position([0.0, 415.0]))?;
        space.add_shape(ball, ShapeDef::circle(15.0).mass(1.0))?;
        run(&mut space, 240);
        assert!((space[ball].position().y - 14.9).abs() < 0.01);
    }
    Ok(())
}

#[test]
fn segments_of_no_length_bounce_off_each_other() -> Result<(), Error> {
    let mut space = corrected();
    let [left, _] = [-1.0, 1.0].map(|side| {
        let def =
            BodyDef::dynamic(1.0, 50.0).position([side * 30.0, 0.0]).velocity([side * -60.0, 0.0]);
        let body = space.add_body(def).unwrap();
        let dot = ShapeDef::segment(Vect::ZERO, Vect::ZERO).radius(10.0).elasticity(1.0);
        space.add_shape(body, dot).unwrap();
        body
    });
    run(&mut space, 60);
    assert_eq!(space[left].velocity(), vect(-60.0, 0.0));
    Ok(())
}

/// How far the top of a stack of crates has strayed after this many seconds.
fn sway(mut space: Space, crates: u32, seconds: u32, rate: u32, random: &mut fastrand::Rng) -> f64 {
    space.set_gravity([0.0, -900.0]);
    let floor = ShapeDef::segment([-500.0, 0.0], [500.0, 0.0]).friction(0.7);
    let mut top = space.static_body();
    space.add_shape(top, floor).unwrap();
    for level in 0..crates {
        let position = vect(random.f64() - 0.5, 10.0 + 20.0 * f64::from(level));
        top = space.add_body(BodyDef::from_shapes().position(position)).unwrap();
        space.add_shape(top, ShapeDef::centered_rect(20.0, 20.0).mass(1.0).friction(0.7)).unwrap();
    }
    let start = space[top].position();
    (0..seconds * rate).for_each(|_| space.step(1.0 / f64::from(rate)).unwrap());
    space[top].position().dist(start)
}

#[test]
fn stacks_of_crates_stand() {
    let sway = |crates, iterations, rate, random: &mut fastrand::Rng| {
        let mut space = corrected();
        space.set_iterations(iterations);
        sway(space, crates, 40, rate, random)
    };
    for (seed, mut random) in seeded(1) {
        for (crates, iterations, rate) in [(5, 10, 60), (7, 10, 60), (10, 20, 60), (12, 10, 120)] {
            let sway = sway(crates, iterations, rate, &mut random);
            assert!(sway < 5.0, "seed {seed}: {crates} crates stray by {sway}");
        }
    }
    let stands = seeded(1).map(|(_, mut random)| sway(8, 10, 60, &mut random) < 5.0);
    let fallen = stands.filter(|stands| !stands).count();
    assert!(100 * fallen <= seeded(1).count(), "{fallen} stacks of eight fall");
}

#[test]
fn a_heap_of_all_figures_settles_alike_on_both_steppers_and_stays_in_its_box() -> Result<(), Error>
{
    for (seed, random) in seeded(2) {
        let mut maker = Maker::new(random);
        let mut space = corrected();
        space.set_gravity([0.0, -100.0]);
        for wall in
            [[-60.0, -30.0, 60.0, 0.0], [-60.0, 0.0, -30.0, 900.0], [30.0, 0.0, 60.0, 900.0]]
        {
            let wall = ShapeDef::rect(Bb::new(wall[0], wall[1], wall[2], wall[3]));
            space.add_shape(space.static_body(), wall.radius(1.0).friction(0.7))?;
        }
        for place in 0..24 {
            let at = vect(f64::from(place % 3 - 1) * 16.0, f64::from(place / 3 + 1) * 20.0);
            let body = space.add_body(BodyDef::from_shapes().position(at))?;
            space.add_shape(body, maker.figure().radius(1.0).mass(1.0).friction(0.7))?;
        }
        let mut tuned = space.clone();
        tuned.set_stepper(Stepper::Tuned);
        run(&mut space, 400);
        run(&mut tuned, 400);
        assert_eq!(bits(&space), bits(&tuned), "seed {seed}");
        for shape in space.shapes().filter(|shape| shape.mass() > 0.0) {
            assert!(
                Bb::new(-29.5, 0.5, 29.5, 200.0).contains_bb(shape.bb()),
                "seed {seed}: {shape:?}"
            );
            let contacts = space[shape.body()].contacts();
            let depths =
                contacts.flat_map(|it| it.point_set.points().to_vec()).map(|it| it.distance);
            assert!(depths.fold(0.0, f64::min) > -0.5, "seed {seed}: {shape:?}");
        }
    }
    Ok(())
}
