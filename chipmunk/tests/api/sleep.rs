//! Sleeping, waking and changes of type, where C hangs or frees what it should not.

use chipmunk::{
    BodyDef, BodyId, BodyType, ConstraintDef, Context, ShapeDef, ShapeFilter, Space, Stepper, Vect,
    vect,
};

use crate::fixtures::{
    STEPPERS, assert_refused, ball, bits, floor_def, level, pin, run, run_until_asleep, stack,
};

/// Cut short, since a broken contact graph has cycles.
fn contacts<S>(space: &Space<S>, body: BodyId) -> usize {
    space[body].contacts().take(9).count()
}

/// A stack that sleeps on a static body of its own, which is returned last.
fn sleepers_on_a_platform(stepper: Stepper) -> (Space, [BodyId; 3]) {
    let mut space = level(stepper);
    let platform = space.add_body(BodyDef::fixed().position([0.0, 50.0])).unwrap();
    space.add_shape(platform, floor_def()).unwrap();
    let [low, high] = [50.95, 52.9].map(|y| ball(&mut space, 0.0, y).0);
    run_until_asleep(&mut space);
    (space, [low, high, platform])
}

#[test]
fn a_sleeper_can_be_kicked_from_every_kind_of_callback() {
    fn kick(cx: &mut Context<Option<BodyId>>) -> bool {
        if let Some(sleeper) = cx.state.take() {
            cx.space[sleeper].apply_impulse_at_local_point([0.0, 30.0], Vect::ZERO);
            assert!(!cx.space[sleeper].is_sleeping());
        }
        true
    }
    for (stepper, place) in STEPPERS.into_iter().flat_map(|it| (0..8).map(move |n| (it, n))) {
        let mut space = level(stepper);
        let [(low, _), (high, _)] = stack(&mut space, 0.0);
        run_until_asleep(&mut space);

        let (jumper, skin) = ball(&mut space, 9.0, 0.95);
        space[skin].set_collision_type(1);
        let slack = ConstraintDef::slide(Vect::ZERO, Vect::ZERO, 0.0, 99.0);
        let rope = space.add_constraint(jumper, space.static_body(), slack).unwrap();
        let handler = space.add_wildcard_handler(1);
        match place {
            0 => _ = handler.begin(|_, cx| kick(cx)),
            1 => _ = handler.pre_solve(|_, cx| kick(cx)),
            2 => _ = handler.post_solve(|_, cx| _ = kick(cx)),
            3 => _ = handler.separate(|_, cx| _ = kick(cx)),
            4 => space.set_position_func(jumper, |_, _, cx| _ = kick(cx)).unwrap(),
            5 => space.set_velocity_func(jumper, |_, _, _, _, cx| _ = kick(cx)).unwrap(),
            6 => space.set_pre_solve_func(rope, |_, cx| _ = kick(cx)).unwrap(),
            _ => space.set_post_solve_func(rope, |_, cx| _ = kick(cx)).unwrap(),
        }
        *space.state_mut() = Some(high);
        run(&mut space, 1);
        assert_eq!(contacts(&space, low), 2, "callback {place}");
        space.teleport(jumper, [9.0, 5.0], 0.0).unwrap();
        run(&mut space, 10);
        assert!(space[high].position().y > 5.0, "callback {place}");
        assert_eq!(contacts(&space, low), 1, "callback {place}");
    }
}

#[test]
fn a_sensor_can_kick_the_sleeper_that_it_meets() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let [(sleeper, _)] = stack(&mut space, 0.0);
        run_until_asleep(&mut space);
        let blast = space.add_body(BodyDef::kinematic().position([0.0, 1.5])).unwrap();
        space.add_shape(blast, ShapeDef::circle(1.0).sensor(true).collision_type(1)).unwrap();
        space.add_wildcard_handler(1).begin(|arbiter, cx| {
            cx.space[arbiter.bodies()[1]].apply_impulse_at_local_point([0.0, 30.0], Vect::ZERO);
            true
        });
        run(&mut space, 10);
        assert!(space[sleeper].position().y > 4.0);
    }
}

#[test]
fn a_body_sleeps_by_hand_only_with_all_that_it_touches_or_is_joined_to() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let [(low, _), (high, _)] = stack(&mut space, 0.0);
        let (tied, _) = ball(&mut space, 5.0, 0.95);
        space.add_constraint(low, tied, pin()).unwrap();
        run(&mut space, 2);
        let before = bits(&space);

        assert_refused(space.sleep(high), &[&high.to_string(), &low.to_string(), "sleep_together"]);
        assert_refused(space.sleep_together(&[high, low]), &[&tied.to_string()]);
        assert_eq!(bits(&space), before);

        space.sleep_together(&[high, low, tied, low]).unwrap();
        run(&mut space, 2);
        assert!(space[low].is_sleeping());
        space[tied].activate();
        run(&mut space, 2);
        assert_eq!((space[high].is_sleeping(), contacts(&space, low)), (false, 2));
    }
}

#[test]
fn what_cannot_sleep_is_refused() {
    let mut space = level::<()>(Stepper::Stock);
    let [a, b, away, rider] = [0.0, 5.0, 10.0, 15.0].map(|x| ball(&mut space, x, 9.0).0);
    let lift = space.add_body(BodyDef::kinematic().position([15.0, 7.5])).unwrap();
    space.add_shape(lift, ShapeDef::circle(1.0)).unwrap();
    space.detach(away).unwrap();
    run(&mut space, 1);
    for body in [space.static_body(), lift, away] {
        assert_refused(space.sleep(body), &["only an attached, dynamic body"]);
    }
    assert_refused(space.sleep(rider), &[&lift.to_string()]);

    for body in [a, b, a] {
        space.sleep(body).unwrap();
    }
    assert_refused(space.sleep_together(&[a, b]), &["another group", "wake it"]);

    space[a].activate();
    space.set_sleep_time_threshold(f64::INFINITY);
    assert_refused(space.sleep(a), &["set_sleep_time_threshold"]);
}

#[test]
fn a_sleeper_can_change_its_type_and_change_back() {
    for stepper in STEPPERS {
        for body_type in [BodyType::Static, BodyType::Kinematic] {
            let (mut space, [low, high, _]) = sleepers_on_a_platform(stepper);
            space.set_body_type(low, body_type).unwrap();
            assert!(!space[low].is_sleeping() && !space[high].is_sleeping());
            run(&mut space, 60);

            space.set_body_type(low, BodyType::Dynamic).unwrap();
            space[low].set_mass(1.0).unwrap();
            space[low].set_moment(1.0).unwrap();
            run_until_asleep(&mut space);
            assert_eq!(contacts(&space, low), 2);
        }
    }
}

#[test]
fn a_static_body_that_changes_type_wakes_what_sleeps_on_it() {
    for stepper in STEPPERS {
        let (mut space, [low, high, platform]) = sleepers_on_a_platform(stepper);
        space.set_body_type(platform, BodyType::Kinematic).unwrap();
        assert!(!space[high].is_sleeping());
        space[platform].set_velocity([0.0, 6.0]);
        run(&mut space, 60);
        assert!(space[low].position().y > 56.0);
        space.remove(platform).unwrap();
        run(&mut space, 1);
    }
}

#[test]
fn a_static_body_that_changes_type_keeps_its_joints_to_sleepers() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let hook = space.add_body(BodyDef::fixed().position([0.0, 20.0])).unwrap();
        let (bob, _) = ball(&mut space, 0.0, 10.0);
        space.add_constraint(hook, bob, pin()).unwrap();
        run_until_asleep(&mut space);

        space.set_body_type(hook, BodyType::Kinematic).unwrap();
        space[bob].activate();
        run(&mut space, 60);
        assert!((space[bob].position().y - 10.0).abs() < 0.01);
    }
}

#[test]
fn taking_away_a_support_wakes_what_sleeps_on_it() {
    type Change = fn(&mut Space, BodyId);
    let changes: [Change; 4] = [
        |space, body| space.remove(body).unwrap(),
        |space, body| space.detach(body).unwrap(),
        |space, body| space.teleport(body, [0.0, 99.0], 0.0).unwrap(),
        |space, body| space.reset_body(body, [0.0, 99.0], 0.0).unwrap(),
    ];
    for stepper in STEPPERS {
        for change in changes {
            let (mut space, [_, high, platform]) = sleepers_on_a_platform(stepper);
            change(&mut space, platform);
            run(&mut space, 30);
            assert!(space[high].position().y < 45.0);
        }
    }
}

#[test]
fn only_teleporting_shows_a_static_body_in_its_new_place() {
    let (mut space, [low, _, platform]) = sleepers_on_a_platform(Stepper::Stock);
    let found = |space: &Space| space.point_query([0.0, 99.0], 0.5, ShapeFilter::ALL).count();
    space[platform].set_position([0.0, 99.0]);
    run(&mut space, 1);
    assert_eq!((found(&space), space[low].is_sleeping()), (0, true));
    space.teleport(platform, [0.0, 99.0], 0.0).unwrap();
    assert_eq!((found(&space), space[low].is_sleeping()), (1, false));
}

#[test]
fn a_static_body_wakes_only_what_touches_it() {
    let (mut space, [low, _, platform]) = sleepers_on_a_platform(Stepper::Stock);
    let [(bystander, elsewhere)] = stack(&mut space, 0.0);
    run_until_asleep(&mut space);

    space[platform].activate_static(Some(elsewhere)).unwrap();
    assert!(space[bystander].is_sleeping() && space[low].is_sleeping());
    space[platform].activate_static(None).unwrap();
    assert!(space[bystander].is_sleeping() && !space[low].is_sleeping());
}

#[test]
fn a_sleeper_is_woken_by_a_touch_after_sleeping_was_turned_off() {
    for stepper in STEPPERS {
        let (mut space, [low, high, _]) = sleepers_on_a_platform(stepper);
        space.set_sleep_time_threshold(f64::INFINITY);
        let (visitor, _) = ball(&mut space, 0.0, 54.85);
        run(&mut space, 3);
        assert_eq!((space[low].is_sleeping(), contacts(&space, high)), (false, 2));
        space.remove(visitor).unwrap();
        assert_eq!(contacts(&space, high), 1);
    }
}

#[test]
fn gravity_wakes_half_of_the_groups_as_in_c_while_iteration_wakes_all() {
    let mut space = level::<()>(Stepper::Stock);
    for column in 0..8 {
        stack::<_, 1>(&mut space, f64::from(column) * 5.0);
    }
    run_until_asleep(&mut space);
    let asleep = |space: &Space| space.bodies().filter(|body| body.is_sleeping()).count();

    space.set_gravity([0.0, -50.0]);
    assert_eq!(asleep(&space), 4);
    space.bodies_mut().for_each(|body| body.activate());
    assert_eq!(asleep(&space), 0);
}

#[test]
fn a_steered_body_sleeps_only_if_its_writes_do_not_wake_it() {
    for (stepper, waking) in STEPPERS.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut space = level::<()>(stepper);
        let [(body, _)] = stack(&mut space, 0.0);
        let steer = move |body: &mut chipmunk::Body, _, _, _, _: &mut Context| {
            if waking {
                body.set_velocity(vect(0.0, 0.0));
            } else {
                body.set_velocity_without_waking(vect(0.0, 0.0));
                body.set_angular_velocity_without_waking(0.0);
            }
        };
        space.set_velocity_func(body, steer).unwrap();
        run(&mut space, 60);
        assert_eq!(space[body].is_sleeping(), !waking);
    }
}

/// LeakSanitizer is the judge: C frees the contacts of only half of the groups.
#[test]
fn a_space_is_dropped_with_bodies_asleep() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let stacks = [0.0, 5.0, 10.0, 15.0].map(|x| stack::<_, 2>(&mut space, x));
        run_until_asleep(&mut space);
        assert!(stacks.iter().all(|[(low, _), _]| contacts(&space, *low) == 2));
    }
}
