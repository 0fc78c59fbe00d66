//! Hit events.

use chipmunk::{BodyDef, BodyId, FixedStep, HitEvent, ShapeDef, Space, Stepper, Vect, vect};

use crate::fixtures::{DT, STEPPERS, assert_refused, ball, catch, level, run};

fn hits(space: &mut Space, steps: usize) -> Vec<HitEvent> {
    space.with_frame(|space| run(space, steps));
    space.hit_events().collect()
}

fn add(space: &mut Space, body: BodyDef, shape: ShapeDef) -> BodyId {
    let body = space.add_body(body).unwrap();
    space.add_shape(body, shape.mass(1.0).friction(1.0)).unwrap();
    body
}

#[test]
fn a_hit_has_the_point_normal_and_speed_from_any_direction_and_for_either_shape() {
    for turn in 0..64_u32 {
        let mut space = Space::new();
        space.set_stepper(STEPPERS[turn as usize % 2]);
        let (way, asker) = (Vect::for_angle(f64::from(turn) * 0.37), (turn as usize / 2) % 2);
        let (drift, speed) = (vect(3.0, -7.0), 20.0 + f64::from(turn));
        let mut shapes = [ShapeDef::circle(10.0), ShapeDef::centered_rect(20.0, 20.0)];
        shapes[asker].hit_threshold = 19.0;
        let [round, square] = shapes;
        let at_rest = BodyDef::from_shapes().velocity(drift);
        let bodies = [
            add(&mut space, at_rest.velocity(drift + way * speed), round.user_data(7)),
            add(&mut space, at_rest.position(way * 20.1).angle(way.to_angle()), square),
        ];
        let [hit] = hits(&mut space, 30)[..] else { panic!("turn {turn}") };
        assert_eq!([hit.bodies[0], hit.bodies[1]], [bodies[asker], bodies[1 - asker]]);
        assert_eq!(hit.shape_user_data[asker], 7);
        assert!(hit.normal.near([way, -way][asker], 1e-9) && (hit.speed - speed).abs() < 1e-9);
        let middle = drift * DT + way * (10.0 + speed * DT + 10.1) * 0.5;
        assert!(hit.point.near(middle, 1e-9), "{hit:?}");
    }
}

#[test]
fn a_plank_that_falls_over_is_heard_at_its_far_end_and_then_lies_silent() {
    for (start, stepper) in (1..=20).zip(STEPPERS.into_iter().cycle()) {
        let (mut space, side) = (Space::new(), if start % 4 < 2 { 1.0 } else { -1.0 });
        space.set_stepper(stepper);
        space.set_gravity([0.0, -900.0]);
        let ground = ShapeDef::centered_rect(400.0, 40.0).offset([0.0, -20.0]).friction(1.0);
        space.add_shape(space.static_body(), ground).unwrap();
        let angle = side * (0.1 + 0.02 * f64::from(start));
        let foot = vect(-2.0 * side, -50.0).rotate(Vect::for_angle(angle));
        let standing = BodyDef::from_shapes().angle(angle).position(-foot - vect(0.0, 0.05));
        let plank = ShapeDef::centered_rect(4.0, 100.0).hit_threshold(100.0).contact_events(true);
        add(&mut space, standing, plank);
        run(&mut space, 1);
        assert_eq!((space.contact_events().len(), space.hit_events().len()), (1, 0));

        let slam = hits(&mut space, 90)[0];
        // A rod that falls about its foot lands with its tip at the root of 3 g l.
        assert!((400.0..560.0).contains(&slam.speed), "{start}: {slam:?}");
        assert!(slam.point.x * -side > 80.0 && slam.normal.y < -0.99, "{start}: {slam:?}");
        assert_eq!(hits(&mut space, 60), []);
    }
}

#[test]
fn a_flat_landing_is_one_hit_in_the_middle() {
    let mut space = level(Stepper::Tuned);
    let falling = BodyDef::from_shapes().position([30.0, 15.0]);
    add(&mut space, falling, ShapeDef::centered_rect(20.0, 20.0).hit_threshold(1.0));
    let [hit] = hits(&mut space, 100)[..] else { panic!("not one hit") };
    assert!(hit.point.near(vect(30.0, 0.0), 0.3), "{hit:?}");
}

#[test]
fn slow_sliding_steered_rejected_and_sensed_contacts_are_no_hits() {
    for stepper in STEPPERS {
        let mut space = level(stepper);
        let at =
            |x, velocity: [f64; 2]| BodyDef::from_shapes().position([x, 0.99]).velocity(velocity);
        let loud = ShapeDef::circle(1.0).hit_threshold(5.0);
        add(&mut space, at(0.0, [0.0, -5.0]), loud.clone());
        add(&mut space, at(10.0, [0.0, -50.0]), loud.clone().sensor(true));
        add(&mut space, at(20.0, [0.0, -50.0]), loud.clone().collision_type(1));
        space.add_wildcard_handler(1).pre_solve(|_, _| false);
        let steered = add(&mut space, at(30.0, [0.0, 0.0]), loud.clone());
        space
            .set_velocity_func(steered, |body, _, _, _, _| body.set_velocity([0.0, -90.0]))
            .unwrap();
        add(&mut space, at(40.0, [200.0, 0.0]), loud);
        assert_eq!(hits(&mut space, 60), []);
    }
}

#[test]
fn hits_cover_a_frame_and_survive_copies() {
    let mut space = level::<()>(Stepper::Stock);
    let shapes = [3.0, 6.0, 9.0].map(|height| ball(&mut space, height * 5.0, height).1);
    let silent = space.snapshot();
    shapes.iter().for_each(|&shape| space[shape].set_hit_threshold(1.0));
    assert_ne!(space.snapshot().digest(), silent.digest());
    let (mut stepwise, mut clock) = (space.clone(), FixedStep::new(DT).with_max_steps(60));
    clock.advance(&mut space, 0.301).unwrap();
    let early: Vec<_> = space.hit_events().collect();
    assert_eq!(early.iter().map(|hit| hit.shapes[0]).collect::<Vec<_>>(), shapes[..1]);
    run(&mut stepwise, 18);
    assert_eq!((stepwise.hit_events().len(), stepwise.checksum()), (0, space.checksum()));

    let mut copies = vec![space.clone(), Space::new()];
    copies[1].restore(&space.snapshot());
    #[cfg(feature = "serde")]
    {
        copies.push(postcard::from_bytes(&postcard::to_allocvec(&space).unwrap()).unwrap());
        let json = serde_json::to_string(&early).unwrap();
        assert_eq!(serde_json::from_str::<Vec<HitEvent>>(&json).unwrap(), early);
        let bytes = postcard::to_allocvec(&early).unwrap();
        assert_eq!(postcard::from_bytes::<Vec<HitEvent>>(&bytes).unwrap(), early);
    }
    let late = hits(&mut space, 30);
    assert_eq!(late.len(), 2);
    for mut copy in copies {
        assert_eq!(copy.hit_events().collect::<Vec<_>>(), early);
        assert_eq!(hits(&mut copy, 30), late);
    }
    clock.advance(&mut space, 0.0).unwrap();
    assert_eq!(space.hit_events().len(), 0);
}

#[test]
fn a_bad_threshold_is_refused() {
    let mut space = Space::new();
    let bad = ShapeDef::circle(1.0).hit_threshold(-1.0);
    assert_refused(space.add_shape(space.static_body(), bad), &["hit_threshold"]);
    let (_, shape) = ball(&mut space, 0.0, 0.0);
    assert!(catch(|| space[shape].set_hit_threshold(f64::NAN)).message().contains("hit_threshold"));
    assert_eq!(space[shape].to_def().hit_threshold, f64::INFINITY);
}
