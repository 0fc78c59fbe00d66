//! The tunneling guard.

mod ground;
mod sensors;
mod targets;

use chipmunk::{
    Bb, BodyDef, BodyId, ConstraintDef, Error, ShapeDef, ShapeFilter, Space, Stepper, Vect, vect,
};

const DT: f64 = 1.0 / 60.0;

fn wall() -> ShapeDef {
    ShapeDef::rect(Bb::new(100.0, -1e5, 102.0, 1e5))
}

fn figures() -> [ShapeDef; 4] {
    [
        ShapeDef::circle(3.0),
        ShapeDef::centered_rect(6.0, 6.0),
        ShapeDef::segment([-8.0, 0.0], [8.0, 0.0]).radius(2.0),
        ShapeDef::centered_rect(24.0, 2.0),
    ]
}

fn fire<S>(space: &mut Space<S>, figure: ShapeDef, velocity: Vect) -> Result<BodyId, Error> {
    let shot = space.add_body(BodyDef::from_shapes().velocity(velocity).tunneling_guard(true))?;
    space.add_shape(shot, figure.mass(1.0))?;
    Ok(shot)
}

fn range<S: Default>(wall: ShapeDef, velocity: Vect) -> Result<(Space<S>, BodyId), Error> {
    let mut space = Space::default();
    space.add_shape(space.static_body(), wall)?;
    let shot = fire(&mut space, ShapeDef::circle(3.0).elasticity(1.0), velocity)?;
    Ok((space, shot))
}

fn run<S>(space: &mut Space<S>, steps: u32) -> Result<(), Error> {
    (0..steps).try_for_each(|_| space.step(DT))
}

#[test]
fn a_fast_ball_passes_a_thin_wall_only_without_the_guard() -> Result<(), Error> {
    for (speed, guarded) in [(900.0, false), (900.0, true), (2e4, false), (2e4, true), (1e12, true)]
    {
        let (mut space, shot) = range::<()>(wall(), vect(speed, 0.0))?;
        space[shot].set_tunneling_guard(guarded);
        space[shot].set_position([3.0, 0.0]);
        run(&mut space, 30)?;
        let x = space[shot].position().x;
        assert!(if guarded { (97.0..97.1).contains(&x) } else { x > 102.0 }, "{speed}: {x}");
    }
    Ok(())
}

#[test]
fn nothing_gets_out_of_a_room_even_by_its_corners() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(3);
    let corners =
        [vect(100.0, 100.0), vect(-100.0, 100.0), vect(-100.0, -100.0), vect(100.0, -100.0)];
    for case in 0..96 {
        let mut space = Space::new();
        space.set_gravity([0.0, -500.0]);
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let walls = [
                ShapeDef::segment(a, b),
                ShapeDef::segment(a, b).radius(1.0),
                ShapeDef::polygon([a, b, b * 1.02, a * 1.02]),
            ];
            space.add_shape(
                space.static_body(),
                walls[case % 3].clone().elasticity(1.0).friction(1.0),
            )?;
        }
        let aim = if random.bool() {
            corners[0].normalize()
        } else {
            Vect::for_angle(random.f64() * 7.0)
        };
        let speed = if random.bool() { 900.0 } else { 2e4 };
        let figure = figures()[case % 4].clone().elasticity(random.f64()).friction(random.f64());
        let shot = fire(&mut space, figure, aim * speed)?;
        space[shot].set_angle(random.f64() * 7.0);
        for step in 0..40 {
            space.step(DT)?;
            let at = space[shot].position();
            assert!(at.x.abs().max(at.y.abs()) < 100.0, "case {case}, step {step}: {at:?}");
        }
    }
    Ok(())
}

#[test]
fn it_bounces_with_one_call_of_each_handler() -> Result<(), Error> {
    let (mut space, shot) = range::<Vec<&str>>(wall().elasticity(0.5), vect(2e4, 300.0))?;
    space
        .add_default_collision_handler()
        .begin(|_, cx| {
            cx.state.push("begin");
            true
        })
        .post_solve(|_, cx| cx.state.push("post_solve"))
        .separate(|_, cx| cx.state.push("separate"));
    run(&mut space, 5)?;
    assert!(space[shot].velocity().near(vect(-1e4, 300.0), 1e-6));
    assert_eq!(*space.state(), ["begin", "post_solve", "separate"]);
    Ok(())
}

#[test]
fn it_slides_over_seams_at_full_speed_while_pushed_into_the_wall() -> Result<(), Error> {
    for figure in &figures()[..2] {
        let mut space = Space::new();
        for y in (-1..60).map(|piece| f64::from(piece) * 50.0) {
            let piece = ShapeDef::segment([3.0, y], [3.0, y + 50.0]);
            space.add_shape(
                space.static_body(),
                piece.neighbors([3.0, y - 50.0], [3.0, y + 100.0]),
            )?;
        }
        let shot = fire(&mut space, figure.clone(), vect(60.0, 0.0))?;
        space[shot].set_moment(f64::INFINITY)?;
        space.step(DT)?;
        for _ in 0..60 {
            space[shot].set_velocity([5000.0, 2400.0]);
            space.step(DT)?;
            assert!(space[shot].position().x < 0.151);
        }
        assert!((space[shot].position().y - 2400.0).abs() < 1.0, "{:?}", &space[shot]);
    }
    Ok(())
}

#[test]
fn it_passes_whatever_it_would_not_collide_with() -> Result<(), Error> {
    let velocity = vect(12_000.0, 0.0);
    let (mut jointed, shot) = range::<()>(wall(), velocity)?;
    let leash = ConstraintDef::slide(Vect::ZERO, Vect::ZERO, 0.0, 1e9).collide_bodies(false);
    jointed.add_constraint(jointed.static_body(), shot, leash)?;
    let sensed = range(wall().sensor(true), velocity)?;
    let filtered = range(wall().filter(ShapeFilter::NONE), velocity)?;
    for (mut space, shot) in [(jointed, shot), sensed, filtered] {
        space.step(DT)?;
        assert_eq!(space[shot].position(), vect(200.0, 0.0));
    }
    Ok(())
}

#[test]
fn a_handler_can_still_let_it_through() -> Result<(), Error> {
    for in_begin in [false, true] {
        let (mut space, shot) = range::<()>(wall(), vect(900.0, 0.0))?;
        space.add_default_collision_handler().begin(move |_, _| !in_begin).pre_solve(|_, _| false);
        run(&mut space, 20)?;
        assert!(space[shot].position().x > 285.0);
        assert_eq!(space[shot].velocity(), vect(900.0, 0.0));
    }
    Ok(())
}

#[test]
fn a_move_that_nothing_hinders_keeps_its_bits() -> Result<(), Error> {
    let [plain, guarded] = [false, true].map(|guarded| {
        let mut space = Space::new();
        space.set_gravity([0.0, -100.0]);
        let slope = ShapeDef::segment([-900.0, 86.98], [900.0, -93.02]).friction(1.0);
        space.add_shape(space.static_body(), slope)?;
        let ball = fire(&mut space, ShapeDef::circle(3.0).friction(1.0), Vect::ZERO)?;
        space[ball].set_tunneling_guard(guarded);
        run(&mut space, 120)?;
        Ok::<_, Error>((space[ball].position(), space[ball].angle()))
    });
    assert!(plain.clone()?.0.x > 10.0);
    assert_eq!(plain, guarded);
    Ok(())
}

#[test]
fn a_guarded_box_tumbles_to_rest_and_sleeps() -> Result<(), Error> {
    for figure in figures() {
        let mut space = Space::new();
        space.set_gravity([500.0, 0.0]);
        space.set_sleep_time_threshold(0.5);
        space.add_shape(space.static_body(), wall().friction(1.0))?;
        let body = fire(&mut space, figure.friction(1.0), vect(900.0, 0.0))?;
        space[body].set_angle(0.5);
        run(&mut space, 600)?;
        assert!(space[body].is_sleeping() && space[body].position().x > 96.9, "{:?}", &space[body]);
    }
    Ok(())
}

#[test]
fn clones_and_both_steppers_guard_to_the_same_bits() -> Result<(), Error> {
    let (mut space, _) = range::<()>(wall().elasticity(1.0), vect(2e4, 50.0))?;
    space.add_shape(space.static_body(), wall().offset([-200.0, 0.0]).elasticity(1.0))?;
    let gate = wall().offset([-50.0, 0.0]).collision_type(1);
    space.add_shape(space.static_body(), gate)?;
    space.add_wildcard_handler(1).pre_solve(|_, _| false);
    for figure in figures() {
        let figure = figure.elasticity(0.9).filter(ShapeFilter::ALL.group(1));
        let shot = fire(&mut space, figure, vect(900.0, 900.0))?;
        space[shot].set_angle(1.0);
    }
    let mut tuned = space.clone();
    tuned.set_stepper(Stepper::Tuned);
    for _ in 0..60 {
        let mut clone = space.clone();
        [&mut space, &mut clone, &mut tuned].into_iter().try_for_each(|space| space.step(DT))?;
        assert_eq!([clone.checksum(), tuned.checksum()], [space.checksum(); 2]);
    }
    Ok(())
}

#[test]
fn absurd_motion_neither_hangs_nor_panics() -> Result<(), Error> {
    for size in [1e-300, 1e20, 1e150, 1e300, f64::MAX] {
        for figure in figures() {
            let (mut space, _) = range::<()>(wall(), Vect::ZERO)?;
            let shot = fire(&mut space, figure, vect(size, -size))?;
            space[shot].set_angular_velocity(size);
            assert!(matches!(run(&mut space, 3), Ok(()) | Err(Error::Diverged(_))));
        }
    }
    Ok(())
}
