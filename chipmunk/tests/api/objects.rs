//! Ids, definitions, and the rules of adding, removing, attaching and detaching.

use std::collections::BTreeSet;

use chipmunk::{
    Bb, BodyDef, BodyId, BodyType, BroadPhase, CallbackId, ConstraintDef, ConstraintId, Error,
    ObjectId, Outline, ShapeDef, ShapeFilter, ShapeId, Space, SpaceDef, Stepper, Vect, vect,
};

use crate::fixtures::{
    Log, assert_mentions, assert_refused, ball, bits, catch, every_joint, level, pin, run, stack,
};

/// A ball, its shape, and the joint on which it hangs.
fn pendulum<S>(space: &mut Space<S>) -> (BodyId, ShapeId, ConstraintId) {
    let (body, shape) = ball(space, 3.0, 4.0);
    (body, shape, space.add_constraint(space.static_body(), body, pin()).unwrap())
}

fn assert_unknown(space: &mut Space, (body, shape, joint): (BodyId, ShapeId, ConstraintId)) {
    let (ground, zero) = (space.static_body(), Vect::ZERO);
    let unknown = |id: ObjectId, results: &[Result<(), Error>]| {
        assert!(results.iter().all(|result| *result == Err(Error::NotFound(id))), "{results:?}");
    };
    for id in [body.into(), shape.into(), joint.into()] {
        unknown(id, &[space.remove(id), space.detach(id), space.attach(id)]);
        assert!(!space.contains(id));
    }
    let on_body = [
        space.add_shape(body, ShapeDef::circle(1.0)).map(drop),
        space.add_constraint(body, ground, pin()).map(drop),
        space.add_constraint(ground, body, pin()).map(drop),
        space.set_body_type(body, BodyType::Static),
        space.teleport(body, zero, 0.0),
        space.reset_body(body, zero, 0.0),
        space.reindex_shapes_for_body(body),
        space.sleep(body),
        space.set_velocity_func(body, |_, _, _, _, _| {}),
        space.set_position_func(body, |_, _, _| {}),
        space.clear_callback(CallbackId::Velocity(body)),
    ];
    let on_shape = [
        space.reindex_shape(shape),
        space.set_shape_radius(shape, 1.0),
        space.set_circle_offset(shape, zero),
        space.set_segment_endpoints(shape, zero, zero),
        space.set_polygon_vertices(shape, [zero], Outline::Hull),
        space[ground].activate_static(Some(shape)),
    ];
    let on_joint = [
        space.set_pre_solve_func(joint, |_, _| {}),
        space.set_post_solve_func(joint, |_, _| {}),
        space.set_spring_force_func(joint, |_, _, _| 0.0),
        space.set_spring_torque_func(joint, |_, _, _| 0.0),
    ];
    unknown(body.into(), &on_body);
    unknown(shape.into(), &on_shape);
    unknown(joint.into(), &on_joint);
    assert!(space.get(body).is_none() && space.get_mut(shape).is_none());
}

#[test]
fn the_ids_of_a_removed_body_and_its_parts_stay_dead_when_their_slots_are_reused() {
    let mut space = Space::new();
    let old = pendulum(&mut space);
    space.remove(old.0).unwrap();
    assert_unknown(&mut space, old);
    pendulum(&mut space);
    assert_unknown(&mut space, old);
}

#[test]
fn foreign_and_invented_ids_find_nothing() {
    let mut space = Space::new();
    pendulum(&mut space);
    assert_unknown(&mut space, pendulum(&mut Space::new()));
    for number in [0, 1 << 40, u64::MAX] {
        assert_unknown(&mut space, (number.into(), number.into(), number.into()));
    }
}

#[test]
fn indexing_by_a_dead_id_panics_at_the_callers_line() {
    let mut space = Space::new();
    let (body, shape, _) = pendulum(&mut space);
    space.remove(body).unwrap();
    let panics = [
        (catch(|| space[body].angle()), line!(), body.to_string()),
        (catch(|| space[shape].set_sensor(true)), line!(), shape.to_string()),
        (catch(|| space.with_context(|cx| cx.space[body].activate())), line!(), body.to_string()),
    ];
    for (panic, line, name) in panics {
        assert_mentions(panic.message(), &[&name, "removed", "`contains`"]);
        assert_eq!(panic.place, (file!().into(), line));
    }
}

#[test]
fn the_same_calls_give_ids_of_the_same_name_and_order() {
    let history = || {
        let mut space = Space::new();
        let mut ids: Vec<_> = (0..4).map(|_| pendulum(&mut space).0).collect();
        space.remove(ids[1]).unwrap();
        ids.push(pendulum(&mut space).0);
        assert!(ids.iter().all(|&id| BodyId::from(u64::from(id)) == id));
        BTreeSet::from_iter(ids).iter().map(BodyId::to_string).collect::<Vec<_>>()
    };
    assert_eq!(history(), ["body 1v0", "body 2v0", "body 2v1", "body 3v0", "body 4v0"]);
    assert_eq!(history(), history());
}

#[test]
fn objects_give_back_their_definitions() {
    let hash = BroadPhase::SpatialHash { cell_size: 4.0, cells: 193 };
    let def = SpaceDef::default().gravity([1.0, 2.0]).iterations(3).damping(0.5).broad_phase(hash);
    let def = def.idle_speed_threshold(4.0).sleep_time_threshold(5.0).collision_slop(6.0);
    let def = def.collision_bias(0.25).collision_persistence(7).stepper(Stepper::Tuned);
    let mut space = Space::from_def(def, ()).unwrap();
    assert_eq!([space.to_def(), Space::new().to_def()], [def, SpaceDef::default()]);

    let [body, ..] =
        [BodyDef::dynamic(2.0, 3.0), BodyDef::kinematic(), BodyDef::fixed()].map(|def| {
            let def = def.center_of_gravity([0.5, 1.0]).position([4.0, 5.0]).velocity([6.0, 7.0]);
            let def = def.angular_velocity(8.0).force([9.0, 1.0]).torque(2.0).user_data(u64::MAX);
            let def = def.speed_limit(30.0).spin_limit(40.0).tunneling_guard(true);
            let id = space.add_body(def).unwrap();
            assert_eq!(space[id].to_def(), def);
            id
        });
    for def in [
        ShapeDef::circle(1.0).offset([2.0, 3.0]),
        ShapeDef::segment([0.0, 1.0], [2.0, 3.0]).radius(0.5).neighbors([-1.0, 0.0], [4.0, 4.0]),
        ShapeDef::rect(Bb::new(0.0, 1.0, 2.0, 4.0)).radius(0.25),
    ] {
        let def = def.mass(2.0).elasticity(0.5).friction(0.75).surface_velocity([1.0, 2.0]);
        let def = def.sensor(true).collision_type(3).contact_events(true).user_data(4);
        let def = def.filter(ShapeFilter::new(5, 6, 7));
        let id = space.add_shape(body, def.clone()).unwrap();
        assert_eq!(space[id].to_def(), def);
    }
    for (kind, def) in every_joint().into_iter().enumerate() {
        let def =
            def.max_force(1.0).max_bias(2.0).error_bias(0.5).collide_bodies(false).user_data(3);
        let id = space.add_constraint(body, space.static_body(), def).unwrap();
        let read = space[id].to_def();
        // A pin joint and a ratchet fill in what they measure as they are added.
        assert_eq!(read == def, kind != 0 && kind != 7);
        let again = space.add_constraint(space.static_body(), body, read).unwrap();
        assert_eq!(space[again].to_def(), read);
    }
}

#[test]
fn the_static_body_cannot_leave_or_change_type() {
    let mut space = Space::new();
    let (ground, (_, _, joint)) = (space.static_body(), pendulum(&mut space));
    let in_callback = space.with_context(|cx| cx.space.remove(ground));
    let new_type = space.set_body_type(ground, BodyType::Dynamic);
    for result in [space.remove(ground), space.detach(ground), in_callback, new_type] {
        assert_refused(result, &[&ground.to_string(), "`BodyDef::fixed`"]);
    }
    assert!(space[joint].is_attached());
}

#[test]
fn a_body_cannot_be_joined_to_itself() {
    let mut space = Space::new();
    let (body, _) = ball(&mut space, 0.0, 0.0);
    for def in every_joint() {
        assert_refused(space.add_constraint(body, body, def), &[&body.to_string(), "two bodies"]);
    }
    assert_eq!(space.constraints().len(), 0);
}

#[test]
fn a_body_loses_its_joints_and_then_its_shapes_newest_first() {
    let mut space = level::<Log>(Stepper::Stock);
    let (body, _) = ball(&mut space, 0.0, 0.95);
    space.add_shape(body, ShapeDef::circle(1.0).user_data(2)).unwrap();
    let joint = space.add_constraint(space.static_body(), body, pin()).unwrap();
    space.add_default_collision_handler().separate(move |arbiter, cx| {
        assert!(arbiter.is_removal() && !cx.space[joint].is_attached());
        let [shape, _] = arbiter.shapes();
        let found = cx.space.point_query([0.0, 1.0], 0.0, ShapeFilter::ALL).count();
        cx.state.push(format!("{} leaves {found}", cx.space[shape].user_data()));
    });
    run(&mut space, 2);

    space.remove(body).unwrap();
    assert_eq!(space.state(), &["2 leaves 1", "0 leaves 0"]);
    assert_eq!((space.shapes().len(), space.constraints().len()), (1, 0));
}

#[test]
fn parts_leave_and_return_with_their_body_in_the_same_order() {
    let mut space = Space::with_state(0);
    let (body, first, joint) = pendulum(&mut space);
    let [second, off] = [1.0, 2.0].map(|r| space.add_shape(body, ShapeDef::circle(r)).unwrap());
    let rope = space.add_constraint(body, space.static_body(), pin()).unwrap();
    space.set_velocity_func(body, |_, _, _, _, cx| cx.state += 1).unwrap();
    space.detach(off).unwrap();

    for _ in 0..2 {
        space.detach(body).unwrap();
    }
    run(&mut space, 1);
    assert!(!space[first].is_attached() && !space[joint].is_attached());
    assert_eq!(space.point_query([3.0, 4.0], 0.0, ShapeFilter::ALL).count(), 0);

    for _ in 0..2 {
        space.attach(body).unwrap();
    }
    run(&mut space, 1);
    assert_eq!(space[body].shapes().collect::<Vec<_>>(), [second, first]);
    assert_eq!(space[body].constraints().collect::<Vec<_>>(), [rope, joint]);
    assert_eq!(*space.state(), 1);
}

#[test]
fn a_part_waits_until_all_its_dynamic_bodies_are_attached() {
    let mut space = Space::new();
    let [(a, _), (b, _)] = stack(&mut space, 0.0);
    let joint = space.add_constraint(a, b, pin()).unwrap();
    space.detach(a).unwrap();
    space.detach(b).unwrap();
    let late = space.add_shape(b, ShapeDef::circle(1.0)).unwrap();

    space.attach(joint).unwrap();
    space.attach(a).unwrap();
    assert!(!space[joint].is_attached() && !space[late].is_attached());
    space.attach(b).unwrap();
    assert!(space[joint].is_attached() && space[late].is_attached());
}

#[test]
fn detached_parts_are_removed_with_either_of_their_bodies() {
    let mut space = Space::new();
    let [(a, _), (b, shape)] = stack(&mut space, 0.0);
    let joint = space.add_constraint(a, b, pin()).unwrap();
    space.detach(a).unwrap();
    space.detach(shape).unwrap();

    space.remove(b).unwrap();
    space.attach(a).unwrap();
    assert!(!space.contains(joint) && !space.contains(shape));
    assert_eq!(space[a].constraints().count(), 0);
}

#[test]
fn a_joint_can_hang_on_a_detached_kinematic_body() {
    let mut space = level::<()>(Stepper::Stock);
    let (body, _) = ball(&mut space, 0.0, 5.0);
    let mouse = space.add_body(BodyDef::kinematic().position([9.0, 9.0])).unwrap();
    space.detach(mouse).unwrap();
    let grip = ConstraintDef::pivot(Vect::ZERO, Vect::ZERO);
    let grip = space.add_constraint(mouse, body, grip).unwrap();

    assert_refused(space.set_body_type(mouse, BodyType::Dynamic), &["attach it first"]);
    run(&mut space, 200);
    assert!(space[body].position().dist(vect(9.0, 9.0)) < 0.01);
    space.remove(mouse).unwrap();
    assert!(!space.contains(grip));
}

#[test]
fn iteration_has_every_object_once_with_what_c_leaves_out_last() {
    let mut space = level::<()>(Stepper::Stock);
    let (away, away_shape, away_joint) = pendulum(&mut space);
    let (sleeper, _, sleeping_joint) = pendulum(&mut space);
    let post = space.add_body(BodyDef::fixed()).unwrap();
    let (awake, awake_shape, awake_joint) = pendulum(&mut space);
    space.sleep(sleeper).unwrap();
    space.detach(away).unwrap();

    let bodies = [awake, post, sleeper, space.static_body(), away];
    assert!(space.bodies().map(|body| body.id()).eq(bodies));
    assert!(space.constraints().map(|c| c.id()).eq([awake_joint, away_joint, sleeping_joint]));
    let shapes: Vec<_> = space.shapes_mut().map(|shape| shape.id()).collect();
    assert_eq!((shapes.len(), shapes[0], shapes[3]), (4, awake_shape, away_shape));
}

#[test]
fn moved_bodies_are_those_that_the_last_step_integrated() {
    let mut space = level::<()>(Stepper::Stock);
    let [awake, sleeper, doomed] = [0.0, 5.0, 10.0].map(|x| ball(&mut space, x, 9.0).0);
    let lift = space.add_body(BodyDef::kinematic()).unwrap();
    space.sleep(sleeper).unwrap();
    run(&mut space, 1);

    space.remove(doomed).unwrap();
    space[sleeper].activate();
    ball(&mut space, 20.0, 9.0);
    assert_eq!(
        BTreeSet::from_iter(space.moved_bodies().map(|body| body.id())),
        [awake, lift].into()
    );
}

#[test]
fn limits_hold_speed_and_spin_and_change_nothing_below_them() {
    let fall = |speed_limit, spin_limit| {
        let mut space = Space::new();
        space.set_gravity([0.0, -100.0]);
        let def = BodyDef::dynamic(1.0, 1.0).angular_velocity(-9.0);
        let body = space.add_body(def.speed_limit(speed_limit).spin_limit(spin_limit)).unwrap();
        run(&mut space, 60);
        (space[body].velocity().y, space[body].angular_velocity(), bits(&space))
    };
    let (speed, spin, _) = fall(20.0, 2.0);
    assert!((speed + 20.0).abs() < 1e-12 && spin == -2.0);
    assert_eq!(fall(101.0, 10.0), fall(f64::INFINITY, f64::INFINITY));
}

#[test]
fn a_spring_ignores_its_max_force() {
    let pull = |max_force| {
        let mut space = Space::new();
        let (bob, _) = ball(&mut space, 100.0, 0.0);
        let spring = ConstraintDef::damped_spring(Vect::ZERO, Vect::ZERO, 0.0, 50.0, 0.0);
        space.add_constraint(space.static_body(), bob, spring.max_force(max_force)).unwrap();
        space.step(0.5).unwrap();
        space[bob].velocity().x
    };
    assert_eq!([pull(8.0), pull(f64::INFINITY)], [-2500.0; 2]);
}

#[test]
fn a_slot_that_runs_out_of_generations_is_retired_rather_than_repeat_an_id() {
    let mut space = Space::new();
    let mut cycle = || {
        let body = space.add_body(BodyDef::kinematic()).unwrap();
        space.remove(body).unwrap();
        body
    };
    let first = cycle();
    let last = (0..1 << 20)
        .fold(first, |previous, _| Some(cycle()).filter(|&next| next > previous).unwrap());
    assert_eq!((first.to_string(), last.to_string()), ("body 1v0".into(), "body 2v0".into()));
}
