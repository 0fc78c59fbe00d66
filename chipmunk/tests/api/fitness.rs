//! States that cannot be simulated, and overflow: the step names the culprit, and NaN goes no further.

use chipmunk::{
    Bb, BodyDef, BodyId, BodyType, ConstraintDef, Error, ShapeDef, ShapeFilter, ShapeId, Space,
    Stepper, Vect,
};

use crate::fixtures::{
    DT, STEPPERS, assert_mentions, assert_refused, ball, bits, catch, every_joint, level, run,
    run_until_asleep, stack,
};

/// The step is refused as often as it is tried. Once cured, the space goes on as a twin does in
/// which it was never tried.
#[track_caller]
fn assert_step_refused<T>(
    spoil: impl Fn(&mut Space) -> T,
    check: impl Fn(&T, Error),
    cure: impl Fn(&mut Space, T),
) {
    let [tried, untried] = [2, 0].map(|tries| {
        let mut space = level(Stepper::Stock);
        stack::<_, 2>(&mut space, 50.0);
        run(&mut space, 2);
        let culprit = spoil(&mut space);
        let before = space.checksum();
        for _ in 0..tries {
            check(&culprit, space.step(DT).expect_err("the step was taken"));
            assert_eq!(space.checksum(), before);
        }
        cure(&mut space, culprit);
        run(&mut space, 100);
        bits(&space)
    });
    assert_eq!(tried, untried);
}

#[test]
fn a_body_without_mass_or_moment_stops_the_step() {
    type Spoil = fn(&mut Space, BodyId, ShapeId) -> Result<(), Error>;
    let ways: [Spoil; 9] = [
        |space, body, _| space[body].set_mass(0.0),
        |space, body, _| space[body].set_mass(1e-320),
        |space, body, _| space[body].set_moment(0.0),
        |space, _, shape| space[shape].set_density(0.0),
        |space, _, shape| space.remove(shape),
        |space, _, shape| space.detach(shape),
        |space, _, shape| space.set_shape_radius(shape, 0.0),
        |space, body, shape| space.detach(body).and(space.remove(shape)).and(space.attach(body)),
        |space, body, shape| {
            space.set_body_type(body, BodyType::Static)?;
            space[shape].set_mass(0.0)?;
            space.set_body_type(body, BodyType::Dynamic)
        },
    ];
    for way in ways {
        assert_step_refused(
            |space| {
                let body = space.add_body(BodyDef::from_shapes().position([0.0, 5.0])).unwrap();
                let shape = space.add_shape(body, ShapeDef::circle(1.0).mass(1.0)).unwrap();
                run(space, 1);
                way(space, body, shape).unwrap();
                body
            },
            |body, error| assert_mentions(&error.to_string(), &[&body.to_string(), "density"]),
            |space, body| _ = space.add_shape(body, ShapeDef::circle(1.0).mass(1.0)).unwrap(),
        );
    }
}

#[test]
fn a_new_body_needs_mass_only_once_it_is_stepped() {
    assert_step_refused(
        |space| space.add_body(BodyDef::from_shapes()).unwrap(),
        |&id, error| assert!(matches!(error, Error::Massless { body, .. } if body == id)),
        |space, body| space.detach(body).unwrap(),
    );
}

#[test]
fn a_joint_to_which_no_body_can_yield_stops_the_step() {
    type Spoil = fn(&mut Space, BodyId) -> Result<(), Error>;
    let ways: [Spoil; 3] = [
        |space, body| space.set_body_type(body, BodyType::Static),
        |space, body| space.set_body_type(body, BodyType::Kinematic),
        |space, body| space[body].set_moment(f64::INFINITY),
    ];
    for (kind, def) in every_joint().into_iter().enumerate() {
        let ways = if kind < 5 { &ways[..2] } else { &ways };
        for (way, at_once) in ways.iter().flat_map(|way| [(way, true), (way, false)]) {
            assert_step_refused(
                |space| {
                    let (body, _) = ball(space, 0.0, 5.0);
                    if at_once {
                        way(space, body).unwrap();
                    }
                    let joint = space.add_constraint(space.static_body(), body, def).unwrap();
                    if !at_once {
                        run(space, 1);
                        way(space, body).unwrap();
                    }
                    joint
                },
                |joint, error| assert_mentions(&error.to_string(), &[&joint.to_string(), "detach"]),
                |space, joint| space.detach(joint).unwrap(),
            );
        }
    }
}

#[test]
fn a_body_that_never_turns_can_hang_on_joints_that_pull() {
    for def in &every_joint()[..5] {
        let mut space = level::<()>(Stepper::Stock);
        let body = BodyDef::dynamic(1.0, f64::INFINITY).position([0.0, 5.0]);
        let body = space.add_body(body).unwrap();
        space.add_constraint(space.static_body(), body, *def).unwrap();
        run(&mut space, 10);
        assert_eq!(space[body].angle(), 0.0);
    }
}

#[test]
fn a_callback_cannot_make_a_body_unfit() {
    let mut space = Space::new();
    let body = space.add_body(BodyDef::from_shapes()).unwrap();
    let shape = space.add_shape(body, ShapeDef::circle(1.0).mass(2.0)).unwrap();
    let motor = ConstraintDef::simple_motor(1.0);
    let motor = space.add_constraint(body, space.static_body(), motor).unwrap();
    space
        .set_position_func(body, move |body, _, cx| {
            assert_refused(body.set_mass(0.0), &["above zero"]);
            assert_refused(body.set_moment(0.0), &["above zero"]);
            assert_refused(cx.space[shape].set_mass(0.0), &["above zero"]);
            assert_eq!(body.set_moment(f64::INFINITY), Err(Error::Unsolvable(motor)));
            cx.space[shape].set_mass(4.0).unwrap();
        })
        .unwrap();
    run(&mut space, 2);
    assert_eq!([space[body].mass(), space[body].moment()], [4.0, 2.0]);
}

#[test]
fn overflow_between_steps_stops_the_next() {
    let ways: [fn(&mut chipmunk::Body); 3] = [
        |body| body.apply_impulse_at_local_point([f64::MAX, 0.0], [0.0, 9.0]),
        |body| body.update_velocity([f64::MAX, 0.0], 1.0, 9.0),
        |body| {
            body.set_velocity([f64::MAX, 0.0]);
            body.update_position(9.0);
        },
    ];
    for way in ways {
        assert_step_refused(
            |space| {
                let (body, _) = ball(space, 0.0, 5.0);
                way(&mut space[body]);
                body
            },
            |body, error| assert_mentions(&error.to_string(), &[&body.to_string(), "reset_body"]),
            |space, body| space.reset_body(body, [0.0, 5.0], 0.0).unwrap(),
        );
    }
}

#[test]
fn a_body_that_diverges_in_a_step_takes_nothing_else_with_it() {
    let everywhere = Bb::new(-9.0, -9.0, 999.0, 9.0);
    for stepper in STEPPERS {
        for (hashed, reset) in [(false, false), (false, true), (true, false), (true, true)] {
            let mut space = level::<()>(stepper);
            if hashed {
                space.use_spatial_hash(2.0, 500).unwrap();
            }
            let healthy = [5.0, 10.0, 15.0, 20.0].map(|x| ball(&mut space, x, 0.95).0);
            let (culprit, _) = ball(&mut space, 0.0, 0.95);
            let hinge = ConstraintDef::pivot_at([0.0, 0.95]);
            space.add_constraint(space.static_body(), culprit, hinge).unwrap();
            run(&mut space, 2);

            // It overflows after the others have been solved, or they would catch it from the floor.
            space.set_iterations(1);
            space[culprit].set_mass(1e-300).unwrap();
            space[culprit].set_force([1e300, -1e300]);
            for _ in 0..2 {
                assert_eq!(space.step(DT), Err(Error::Diverged(culprit)));
            }
            assert_eq!(space[space.static_body()].velocity(), Vect::ZERO);
            assert!(space.constraints().all(|joint| joint.impulse().is_finite()));
            assert!(space.contacts().all(|contact| contact.total_impulse.is_finite()));
            assert_eq!(space.bb_query(everywhere, ShapeFilter::ALL).count(), 6);

            if reset {
                space[culprit].set_mass(1.0).unwrap();
                space.reset_body(culprit, [0.0, 0.95], 0.0).unwrap();
            } else {
                space.remove(culprit).unwrap();
            }
            run(&mut space, 100);
            assert!(healthy.iter().all(|&body| space[body].position().y > 0.8));
        }
    }
}

#[test]
fn a_shape_at_no_place_hides_no_others_from_queries() {
    for (stepper, hashed) in STEPPERS.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut space = Space::new();
        space.set_stepper(stepper);
        if hashed {
            space.use_spatial_hash(2.0, 500).unwrap();
        }
        let bodies: Vec<_> =
            (0..100).map(|n| ball(&mut space, f64::from(n) * 3.0, 0.0).0).collect();
        space[bodies[50]].set_angular_velocity(f64::MAX);

        assert_eq!(space.step(2.0), Err(Error::Diverged(bodies[50])));
        assert!(space[bodies[50]].position().x.is_nan());
        let found = |n| space.point_query([f64::from(n) * 3.0, 0.0], 0.0, ShapeFilter::ALL).count();
        assert_eq!((0..100).map(found).sum::<usize>(), 99);
    }
}

#[test]
fn a_reset_body_forgets_its_hidden_push_and_impulses() {
    let mut space = Space::new();
    space.add_shape(space.static_body(), ShapeDef::circle(5.0)).unwrap();
    let (body, _) = ball(&mut space, 1.0, 0.0);
    let motor = ConstraintDef::simple_motor(3.0);
    let motor = space.add_constraint(body, space.static_body(), motor).unwrap();
    run(&mut space, 1);
    assert!(space[motor].impulse() > 0.0);

    space.reset_body(body, [50.0, 0.0], 0.0).unwrap();
    assert_eq!(space[motor].impulse(), 0.0);
    run(&mut space, 1);
    assert_eq!((space[body].position(), space[body].angle()), ([50.0, 0.0].into(), 0.0));
}

#[test]
fn a_spring_function_that_returns_no_number_panics_and_is_passed_over() {
    for (kind, result) in [(4, f64::NAN), (4, f64::INFINITY), (5, f64::NAN)] {
        let scene = || {
            let mut space = Space::new();
            let (body, _) = ball(&mut space, 5.0, 0.0);
            let spring = space.add_constraint(space.static_body(), body, every_joint()[kind]);
            (space, spring.unwrap())
        };
        let ((mut space, spring), (mut plain, _)) = (scene(), scene());
        (space.set_spring_force_func(spring, move |_, _, _| result))
            .or_else(|_| space.set_spring_torque_func(spring, move |_, _, _| result))
            .unwrap();

        let panic = catch(|| space.step(DT));
        assert_mentions(
            panic.message(),
            &[&spring.to_string(), &format!("function is {result:?}")],
        );
        run(&mut plain, 1);
        assert_eq!(bits(&space), bits(&plain));
    }
}

#[test]
fn bodies_that_catch_an_overflow_from_the_floor_are_named_one_by_one() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let bodies = [0.0, 5.0, 10.0].map(|x| ball(&mut space, x, 0.95).0);
        run(&mut space, 2);
        space[bodies[1]].set_mass(1e-300).unwrap();
        space[bodies[1]].set_force([0.0, -1e300]);

        let mut named = Vec::new();
        while let Err(Error::Diverged(body)) = space.step(DT) {
            assert!(!named.contains(&body), "{body} was not cured");
            named.push(body);
            space.reset_body(body, [named.len() as f64 * 5.0, 0.95], 0.0).unwrap();
        }
        assert!(named.contains(&bodies[1]));
        run_until_asleep(&mut space);
    }
}

#[test]
fn the_cure_for_a_massless_body_fits_what_it_lacks() {
    let step = |body: BodyDef, shape: ShapeDef| {
        let mut space = Space::new();
        let body = space.add_body(body)?;
        space.add_shape(body, shape)?;
        space.step(DT)
    };
    let line = ShapeDef::segment([0.0, 0.0], [9.0, 0.0]);
    assert_refused(step(BodyDef::from_shapes(), line.density(1.0)), &["needs an area"]);
    assert_refused(step(BodyDef::dynamic(1.0, 0.0), ShapeDef::circle(1.0)), &["set a moment"]);
}

#[test]
fn unwrapping_an_error_shows_its_cure() {
    let mut space = Space::new();
    space.add_body(BodyDef::from_shapes()).unwrap();
    assert_mentions(catch(|| space.step(DT).unwrap()).message(), &["body 1v0", "give one of its"]);
}

#[test]
fn a_refused_step_leaves_a_poisoned_static_body_for_the_next() {
    let mut space = Space::new();
    let ground = space.static_body();
    space[ground].apply_impulse_at_world_point([1e300, 0.0], [0.0, 1e300]);
    assert!(space[ground].angular_velocity().is_nan());
    let massless = space.add_body(BodyDef::from_shapes()).unwrap();

    let before = space.checksum();
    assert!(matches!(space.step(1.0), Err(Error::Massless { .. })));
    assert_eq!(space.checksum(), before);

    space.remove(massless).unwrap();
    space.step(1.0).unwrap();
    assert_eq!(space[ground].angular_velocity(), 0.0);
}
