//! After any edit, a space that sleeps ends about where a twin that never sleeps does.

use chipmunk::{
    Bb, BodyDef, BodyId, BodyType, ConstraintDef, Error, Outline, ShapeDef, ShapeFilter, ShapeId,
    Space, Vect, vect,
};

use super::corrected;
use crate::fixtures::{STEPPERS, run};

/// Crates on a shelf above the ground, and a weight that hangs from a hook.
#[derive(Clone, Copy)]
struct Parts {
    bracket: BodyId,
    shelf: ShapeId,
    hook: BodyId,
    block: BodyId,
    block_shape: ShapeId,
    /// Static, and out of the way.
    post: BodyId,
    /// Inside the first crate, but filtered out.
    ghost: ShapeId,
}

fn scene() -> Result<(Space, Parts), Error> {
    let mut space = corrected();
    space.set_gravity([0.0, -900.0]);
    space.set_damping(0.2);
    let rect = |l, b, r, t| ShapeDef::rect(Bb::new(l, b, r, t)).friction(1.0);
    for (bottom, top) in [(-190.0, -100.0), (100.0, 190.0)] {
        space.add_shape(space.static_body(), rect(-900.0, bottom, 900.0, top))?;
    }
    let [bracket, hook, post] =
        [0.0, -300.0, 400.0].map(|x| space.add_body(BodyDef::fixed().position([x, 0.0])));
    let (bracket, hook, post) = (bracket?, hook?, post?);
    let shelf = space.add_shape(bracket, rect(-20.0, -10.0, 200.0, 0.0))?;
    space.add_shape(post, rect(-10.0, 1.0, 10.0, 5.0))?;
    let ghost = space
        .add_shape(space.static_body(), rect(-10.0, 1.0, 10.0, 5.0).filter(ShapeFilter::NONE))?;
    let mut crates = Vec::new();
    for x in [0.0, 50.0, 100.0, 150.0] {
        let body = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY).position([x, 10.0]))?;
        crates.push((body, space.add_shape(body, rect(-10.0, -10.0, 10.0, 10.0))?));
    }
    let weight = space.add_body(BodyDef::dynamic(1.0, 1.0).position([-300.0, -30.0]))?;
    space.add_constraint(weight, hook, ConstraintDef::pin(Vect::ZERO, Vect::ZERO))?;
    let (block, block_shape) = crates[0];
    Ok((space, Parts { bracket, shelf, hook, block, block_shape, post, ghost }))
}

type Edit = fn(&mut Space, Parts) -> Result<(), Error>;

macro_rules! edits {
    (|$space:ident, $it:ident| $($edit:block)*) => {
        &[$((stringify!($edit), |$space, $it| {
            let _ = $it;
            $edit;
            Ok(())
        })),*]
    };
}

const EDITS: &[(&str, Edit)] = edits! { |space, it|
    { space[it.shelf].set_filter(ShapeFilter::NONE) }
    { space[it.shelf].set_sensor(true) }
    { space[it.shelf].set_surface_velocity([8.0, 0.0]) }
    { space[it.ghost].set_filter(ShapeFilter::ALL) }
    { space.remove(it.shelf)? }
    { space.detach(it.bracket)? }
    { space.set_shape_radius(it.shelf, 5.0)? }
    { space.set_shape_radius(it.block_shape, 5.0)? }
    { space.set_polygon_vertices(it.shelf, [[180.0, 0.0], [200.0, 0.0], [200.0, -9.0]], Outline::Convex)? }
    { space.add_shape(space.static_body(), ShapeDef::rect(Bb::new(-20.0, 1.0, 20.0, 5.0)))? }
    { space[it.bracket].set_position([0.0, -30.0]); space.reindex_shape(it.shelf)? }
    { space[it.post].set_position(Vect::ZERO); space.reindex_shapes_for_body(it.post)? }
    { space[it.post].set_position(Vect::ZERO); space.reindex_static() }
    { space.teleport(it.bracket, [0.0, 4.0], 0.0)? }
    { space[it.bracket].set_velocity([8.0, 0.0]) }
    { space[it.hook].set_position([-300.0, 20.0]) }
    { space.set_body_type(it.hook, BodyType::Kinematic)?; space[it.hook].set_velocity([0.0, 8.0]) }
    { space.set_gravity([0.0, 900.0]); space.remove(it.hook)? }
    { space.set_collision_slop(5.0); space.teleport(it.bracket, [0.0, 4.0], 0.0)?; run(space, 60); space.set_collision_slop(0.1) }
    { space.add_default_collision_handler().pre_solve(|arbiter, _| arbiter.contact_point_set().points()[0].point_a.y < -50.0) }
    { space.set_velocity_func(it.block, |body, gravity, damping, dt, _| body.update_velocity(-gravity, damping, dt))? }
    { space.with_context(|cx| cx.space[it.shelf].set_sensor(true))? }
};

#[test]
fn sleepers_end_where_they_would_awake() -> Result<(), Error> {
    let (mut awake, parts) = scene()?;
    let mut asleep = awake.clone();
    asleep.set_sleep_time_threshold(0.25);
    let mut drowsy = asleep.clone();
    run(&mut awake, 30);
    run(&mut asleep, 30);
    let all_sleep =
        |space: &Space| space.bodies().all(|it| it.is_sleeping() || it.mass().is_infinite());
    assert!(all_sleep(&asleep));
    // One more step, and it would sleep.
    loop {
        let mut next = drowsy.clone();
        run(&mut next, 1);
        if next[parts.block].is_sleeping() {
            break;
        }
        drowsy = next;
    }

    for (index, &(name, edit)) in EDITS.iter().enumerate() {
        let play = |start: &Space, has_hash: bool| {
            let mut space = start.clone();
            space.set_stepper(STEPPERS[index % 2]);
            if has_hash {
                space.use_spatial_hash(64.0, 100)?;
            }
            edit(&mut space, parts)?;
            run(&mut space, 90);
            Ok::<_, Error>(space)
        };
        let expected = play(&awake, false)?;
        let stray = |space: &Space| {
            let dynamic = expected.bodies().filter(|it| it.mass().is_finite());
            dynamic.map(|it| it.position().dist(space[it.id()].position())).fold(0.0, f64::max)
        };
        assert!(stray(&awake) > 3.0, "{name} moves nothing");
        for (start, has_hash) in [(&asleep, false), (&asleep, true), (&drowsy, false)] {
            let stray = stray(&play(start, has_hash)?);
            assert!(stray < 1.5, "after {name}, a sleeper is {stray} away");
        }
    }
    Ok(())
}

#[test]
fn what_changes_nothing_near_a_sleeper_lets_it_sleep() -> Result<(), Error> {
    let (mut space, parts) = scene()?;
    space.set_sleep_time_threshold(0.25);
    run(&mut space, 30);
    space.set_gravity(space.gravity());
    space.reindex_static();
    space.add_shape(space.static_body(), ShapeDef::circle(5.0).offset([14.0, 24.0]))?;
    space.remove(parts.post)?;
    assert!(space.bodies().all(|it| it.is_sleeping() || it.mass().is_infinite()));
    Ok(())
}

#[test]
fn a_slow_motor_or_servo_runs_until_it_is_done() -> Result<(), Error> {
    for stepper in STEPPERS {
        let mut space = corrected();
        space.set_stepper(stepper);
        space.set_gravity([0.0, -900.0]);
        space.set_sleep_time_threshold(0.5);
        let ground = space.static_body();
        let [wheel, turret] =
            [(); 2].map(|()| space.add_body(BodyDef::dynamic(1.0, 50.0)).unwrap());
        for body in [wheel, turret] {
            space.add_constraint(ground, body, ConstraintDef::pivot_at(vect(0.0, 0.0)))?;
        }
        let motor = space.add_constraint(ground, wheel, ConstraintDef::simple_motor(-2.0))?;
        space.add_constraint(ground, turret, ConstraintDef::gear(3.0, 1.0).max_bias(0.5))?;
        run(&mut space, 600);
        assert!((space[wheel].angle() - 20.0).abs() < 0.1);
        assert!((space[turret].angle() - 3.0).abs() < 0.01 && space[turret].is_sleeping());

        space[motor].as_simple_motor_mut().unwrap().set_rate(0.0);
        run(&mut space, 40);
        assert!(space[wheel].is_sleeping());
    }
    Ok(())
}
