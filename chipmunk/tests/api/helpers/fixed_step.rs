use chipmunk::{BodyDef, BodyId, Error, FixedStep, Pose, Space, vect};

fn space_with(def: BodyDef) -> Result<(Space, BodyId), Error> {
    let mut space = Space::new();
    let body = space.add_body(def)?;
    Ok((space, body))
}

fn puck() -> BodyDef {
    BodyDef::dynamic(1.0, 1.0).velocity([60.0, 0.0])
}

#[test]
fn uneven_frames_give_even_steps_and_smooth_poses() -> Result<(), Error> {
    let ((mut space, body), (mut even, twin)) = (space_with(puck())?, space_with(puck())?);
    let (mut clock, mut random, mut time) =
        (FixedStep::default(), fastrand::Rng::with_seed(1), 0.0);
    for _ in 0..300 {
        let frame = random.f64() * 0.05;
        time += frame;
        (0..clock.advance(&mut space, frame)?).try_for_each(|_| even.step(clock.dt()))?;
        assert_eq!(space[body].position(), even[twin].position());
        let shown = (time - clock.dt()).max(0.0) * 60.0;
        assert!((clock.pose(&space[body]).position.x - shown).abs() < 1e-9);
    }
    Ok(())
}

#[test]
fn a_long_frame_is_capped_and_leaves_no_debt() -> Result<(), Error> {
    let mut clock = FixedStep::new(0.25).with_max_steps(3);
    for frame in [10.0, 1e300, f64::MAX, f64::INFINITY] {
        assert_eq!(clock.advance(&mut Space::new(), frame)?, 3);
        assert_eq!(clock.advance(&mut Space::new(), 0.25)?, 1);
    }
    Ok(())
}

#[test]
fn bad_frame_times_count_as_none() -> Result<(), Error> {
    let mut clock = FixedStep::new(1.0);
    for frame in [0.5, -3.0, f64::NAN, f64::NEG_INFINITY, 0.0] {
        assert_eq!((clock.advance(&mut Space::new(), frame)?, clock.alpha()), (0, 0.5));
    }
    Ok(())
}

#[test]
fn a_pose_turns_about_the_centre_of_gravity() -> Result<(), Error> {
    let wheel = BodyDef::dynamic(1.0, 1.0).center_of_gravity([10.0, 0.0]).angular_velocity(2.0);
    let (mut space, body) = space_with(wheel)?;
    let mut clock = FixedStep::new(1.0);
    clock.advance(&mut space, 1.5)?;
    let pose = clock.pose(&space[body]);
    assert_eq!(pose.angle, 1.0);
    assert!(pose.transform().point([10.0, 0.0]).near(vect(10.0, 0.0), 1e-12));
    Ok(())
}

#[test]
fn a_moved_or_new_body_is_drawn_where_it_is() -> Result<(), Error> {
    let (mut space, moved) = space_with(puck())?;
    let mut clock = FixedStep::new(1.0);
    clock.advance(&mut space, 1.5)?;
    space.teleport(moved, [500.0, 0.0], 0.0)?;
    let new = space.add_body(puck().position([7.0, 7.0]))?;
    for body in [moved, new] {
        assert_eq!(clock.pose(&space[body]), Pose::from(&space[body]));
    }
    Ok(())
}

#[test]
fn a_teleport_within_the_frame_is_not_drawn_as_a_flight() -> Result<(), Error> {
    let (mut space, body) = space_with(puck().angular_velocity(1.0))?;
    let mut clock = FixedStep::new(1.0);
    clock.advance_with(&mut space, 1.5, |space, dt| {
        space.step(dt)?;
        space.teleport(body, [500.0, 0.0], 0.0)
    })?;
    assert_eq!(clock.pose(&space[body]), Pose { position: vect(500.0, 0.0), angle: 0.0 });

    // Holding it upright, or putting it where it is, leaves its way smooth.
    clock.advance_with(&mut space, 1.0, |space, dt| {
        space.step(dt)?;
        space.teleport(body, space[body].position(), 0.0)
    })?;
    assert_eq!(clock.pose(&space[body]), Pose { position: vect(530.0, 0.0), angle: 0.0 });

    space.set_position_func(body, move |body, dt, cx| {
        body.set_position(body.position() + body.velocity() * dt);
        if body.position().x > 650.0 {
            let id = body.id();
            cx.defer(move |space| space.teleport(id, [0.0, 0.0], 0.0));
        }
    })?;
    for shown in [590.0, 0.0, 30.0] {
        clock.advance(&mut space, 1.0)?;
        assert_eq!(clock.pose(&space[body]).position.x, shown);
    }
    Ok(())
}

#[test]
fn the_first_error_ends_the_frame() {
    let mut calls = 0;
    let result = FixedStep::new(1.0).advance_with(&mut Space::new(), 5.0, |_, _| {
        calls += 1;
        if calls == 2 { Err("lost") } else { Ok(()) }
    });
    assert_eq!((result, calls), (Err("lost"), 2));
}

#[test]
#[should_panic = "fixed step: dt is 0.0"]
fn a_step_must_last() {
    let _ = FixedStep::new(0.0);
}
