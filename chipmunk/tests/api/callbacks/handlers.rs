use chipmunk::{
    Arbiter, BodyDef, BodyId, CollisionHandler, Context, HandlerId, ShapeDef, ShapeId, Space,
    Stepper,
};

use crate::fixtures::{Log, STEPPERS, ball, level, run, run_until_asleep, stack};

const FLOOR: u64 = 0;
const BALL: u64 = 1;

fn ball_on_floor(stepper: Stepper) -> (Space<Log>, BodyId, ShapeId) {
    let mut space = level(stepper);
    let (body, shape) = ball(&mut space, 0.0, 0.95);
    space[shape].set_collision_type(BALL);
    (space, body, shape)
}

/// Has all four functions write down the handler, the phase, and the first shape's type.
fn listen(handler: CollisionHandler<'_, Log>, name: &'static str) {
    let note = move |phase: &str, arbiter: &Arbiter, cx: &mut Context<Log>| {
        let first = cx.space[arbiter.shapes()[0]].collision_type();
        cx.state.push(format!("{name} {phase} {first}"));
        true
    };
    handler
        .begin(move |arbiter, cx| note("begin", arbiter, cx))
        .pre_solve(move |arbiter, cx| note("pre", arbiter, cx))
        .post_solve(move |arbiter, cx| _ = note("post", arbiter, cx))
        .separate(move |arbiter, cx| _ = note("separate", arbiter, cx));
}

/// What the next step writes down.
fn heard(space: &mut Space<Log>) -> Log {
    run(space, 1);
    std::mem::take(space.state_mut())
}

#[test]
fn a_pair_goes_to_its_own_handler_then_to_the_default_then_to_the_wildcards() {
    for stepper in STEPPERS {
        let (mut space, ..) = ball_on_floor(stepper);
        listen(space.add_collision_handler(FLOOR, BALL), "pair");
        listen(space.add_default_collision_handler(), "default");
        listen(space.add_wildcard_handler(FLOOR), "any");
        listen(space.add_wildcard_handler(BALL), "any");
        assert_eq!(heard(&mut space), ["pair begin 0", "pair pre 0", "pair post 0"]);

        space.remove_collision_handler(HandlerId::Pair(BALL, FLOOR));
        assert_eq!(heard(&mut space), ["default pre 1", "default post 1"]);
        space.remove_collision_handler(HandlerId::Default);
        assert_eq!(heard(&mut space), ["any pre 1", "any pre 0", "any post 1", "any post 0"]);
        space.remove_collision_handler(HandlerId::Wildcard(BALL));
        assert_eq!(heard(&mut space), ["any pre 0", "any post 0"]);
    }
}

#[test]
fn a_handler_keeps_its_first_order_until_it_is_removed() {
    let (mut space, ..) = ball_on_floor(Stepper::Stock);
    listen(space.add_collision_handler(FLOOR, BALL), "old");
    listen(space.add_collision_handler(BALL, FLOOR), "new");
    assert_eq!(heard(&mut space), ["new begin 0", "new pre 0", "new post 0"]);

    space.remove_collision_handler(HandlerId::Pair(FLOOR, BALL));
    listen(space.add_collision_handler(BALL, FLOOR), "last");
    assert_eq!(heard(&mut space), ["last pre 1", "last post 1"]);
}

#[test]
fn a_pair_handler_calls_the_wildcards_itself() {
    let (mut space, ..) = ball_on_floor(Stepper::Stock);
    listen(space.add_wildcard_handler(FLOOR), "any");
    space.add_wildcard_handler(BALL).pre_solve(|_, _| false);
    space.add_collision_handler(BALL, FLOOR).begin(|_, _| true).pre_solve(|arbiter, cx| {
        assert!(!cx.call_wildcard_a() && cx.call_wildcard_b());
        assert_eq!(cx.space[arbiter.shapes()[0]].collision_type(), BALL);
        true
    });
    assert_eq!(heard(&mut space), ["any pre 0", "any post 0"]);
}

#[test]
fn the_first_handler_can_be_added_while_shapes_touch_or_sleep() {
    type Add = fn(&mut Space<Log>) -> CollisionHandler<'_, Log>;
    let kinds: [Add; 2] =
        [|space| space.add_wildcard_handler(BALL), Space::add_default_collision_handler];
    for stepper in STEPPERS {
        for (add, steps) in kinds.into_iter().flat_map(|add| [(add, 2), (add, 60)]) {
            let (mut space, body, _) = ball_on_floor(stepper);
            let (other, _) = ball(&mut space, 5.0, 0.95);
            run(&mut space, steps);
            listen(add(&mut space), "late");
            space.teleport(other, [5.0, 9.0], 0.0).unwrap();
            space[body].activate();
            assert!(heard(&mut space).contains(&"late post 1".into()));
        }
    }
}

#[test]
fn a_pair_parts_under_the_handler_that_it_last_touched_under() {
    for stepper in STEPPERS {
        let (mut space, body, shape) = ball_on_floor(stepper);
        listen(space.add_wildcard_handler(BALL), "ball");
        heard(&mut space);
        space[shape].set_collision_type(7);
        space[body].set_position([0.0, 9.0]);
        assert_eq!(heard(&mut space), ["ball separate 7"]);
    }
}

#[test]
fn an_ignored_pair_gets_one_separate_and_nothing_else() {
    for stepper in STEPPERS {
        let (mut space, body, _) = ball_on_floor(stepper);
        listen(space.add_wildcard_handler(BALL), "ball");
        space.add_wildcard_handler(BALL).begin(|arbiter, _| !arbiter.ignore());
        run(&mut space, 60);
        assert_eq!(space.state(), &["ball separate 1"]);
        assert!(space[body].position().y < -9.0);
    }
}

#[test]
fn a_pair_that_has_parted_has_no_contact_points() {
    for removal in [false, true] {
        let (mut space, body, _) = ball_on_floor(Stepper::Stock);
        space
            .add_default_collision_handler()
            .post_solve(|arbiter, _| {
                assert!(arbiter.depth(0).is_some() && arbiter.depth(1).is_none())
            })
            .separate(|arbiter, cx| {
                assert!(arbiter.count() == 0 && arbiter.contact_point_set().points().is_empty());
                assert_eq!(
                    (arbiter.point_a(0), arbiter.point_b(0), arbiter.depth(0)),
                    (None, None, None)
                );
                cx.state.push(arbiter.is_removal().to_string());
            });
        run(&mut space, 1);
        space[body].set_position([0.0, 9.0]);
        if removal {
            space.remove(body).unwrap();
        }
        assert_eq!(heard(&mut space), [removal.to_string()]);
    }
}

#[test]
fn an_arbiter_carries_user_data_through_all_phases_and_starts_clean() {
    for stepper in STEPPERS {
        let (mut space, body, _) = ball_on_floor(stepper);
        let count = |arbiter: &mut Arbiter| {
            arbiter.set_user_data(arbiter.user_data() + 1);
            true
        };
        space
            .add_default_collision_handler()
            .begin(move |arbiter, _| count(arbiter))
            .pre_solve(move |arbiter, _| count(arbiter))
            .post_solve(move |arbiter, _| _ = count(arbiter))
            .separate(|arbiter, cx| cx.state.push(arbiter.user_data().to_string()));
        for _ in 0..2 {
            run(&mut space, 2);
            space.detach(body).unwrap();
            space.attach(body).unwrap();
        }
        assert_eq!(space.state(), &["5", "5"]);
    }
}

#[test]
fn pairs_part_in_the_order_in_which_their_shapes_were_attached() {
    for (stepper, removal) in STEPPERS.into_iter().flat_map(|it| [(it, true), (it, false)]) {
        let mut space = Space::<Vec<u64>>::default();
        space.set_stepper(stepper);
        let zone = space.add_body(BodyDef::kinematic()).unwrap();
        space.add_shape(zone, ShapeDef::circle(999.0).sensor(true)).unwrap();
        let balls: Vec<_> = (0..50).map(|n| ball(&mut space, f64::from(n) * 3.0, 0.0).1).collect();
        // Attached again from the last on, so that neither ids nor addresses give the order.
        for (place, &shape) in (1..).zip(balls.iter().rev()) {
            space[shape].set_user_data(place);
            space.detach(shape).and(space.attach(shape)).unwrap();
        }
        space.add_default_collision_handler().separate(|arbiter, cx| {
            cx.state.push(arbiter.shapes().iter().map(|&id| cx.space[id].user_data()).sum());
        });
        run(&mut space, 1);

        if removal { space.remove(zone) } else { space.teleport(zone, [0.0, 9999.0], 0.0) }
            .unwrap();
        run(&mut space, 1);
        assert!(space.state().iter().copied().eq(1..=50), "{:?}", space.state());
    }
}

#[test]
fn a_sleeper_parts_from_what_is_removed_but_not_from_a_space_that_is_dropped() {
    let mut space = level::<Log>(Stepper::Stock);
    let [_, (high, _)] = stack(&mut space, 0.0);
    run_until_asleep(&mut space);
    space.add_default_collision_handler().separate(|_, cx| {
        assert!(cx.state.is_empty(), "it was called again");
        cx.state.push("parted".into());
    });
    space.remove(high).unwrap();
    assert_eq!(space.state(), &["parted"]);
    drop(space);
}
