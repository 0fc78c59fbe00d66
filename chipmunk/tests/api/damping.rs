//! A body's own damping and gravity scale.

use chipmunk::{
    BodyDef, Platformer, PlatformerDef, PlatformerInput, ShapeDef, Space, Stepper, vect,
};

use crate::fixtures::{
    DT, STEPPERS, assert_mentions, assert_refused, ball, bits, catch, level, run, run_until_asleep,
};

fn feather() -> BodyDef {
    let def = BodyDef::dynamic(2.0, 4.0).velocity([12.0, 0.0]).angular_velocity(20.0);
    def.linear_damping(1.0).angular_damping(4.0).gravity_scale(-0.5)
}

#[test]
fn they_combine_with_forces_limits_closures_and_the_damping_of_the_space() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        space.set_damping(0.5);
        space.set_sleep_time_threshold(f64::INFINITY);
        let pushed = feather().force([2.0, 0.0]).torque(4.0);
        let kinematic = pushed.body_type(chipmunk::BodyType::Kinematic);
        let bodies = [pushed, pushed, pushed.spin_limit(1.0), kinematic];
        let bodies = bodies.map(|def| space.add_body(def).unwrap());
        space.set_velocity_func(bodies[1], |it, g, k, dt, _| it.update_velocity(g, k, dt)).unwrap();
        space.step(1.0).unwrap();
        let motions = bodies.map(|id| (space[id].velocity(), space[id].angular_velocity()));
        let free = vect(4.0, 50.0);
        assert_eq!(motions, [(free, 3.0), (free, 3.0), (free, 1.0), (vect(12.0, 0.0), 20.0)]);
    }
}

#[test]
fn both_steppers_and_every_copy_agree() {
    let mut space = level::<()>(Stepper::Stock);
    for n in 0..20 {
        let ((body, _), n) =
            (ball(&mut space, f64::from(n % 4), f64::from(n + 1) * 2.0), f64::from(n));
        space[body].set_linear_damping(n * 0.1);
        space[body].set_angular_damping(n % 3.0);
        space[body].set_gravity_scale(2.0 - n * 0.1);
    }
    run(&mut space, 30);
    let mut copies = vec![space.clone(), space.clone()];
    copies[0].set_stepper(Stepper::Tuned);
    #[cfg(feature = "serde")]
    copies.push(postcard::from_bytes(&postcard::to_allocvec(&space).unwrap()).unwrap());
    run(&mut space, 60);
    for mut copy in copies {
        run(&mut copy, 60);
        assert_eq!(bits(&copy), bits(&space));
    }
}

#[test]
fn each_is_checked_read_back_and_checksummed() {
    type Property = (&'static str, fn(BodyDef, f64) -> BodyDef, fn(&mut chipmunk::Body, f64), f64);
    let properties: [Property; 3] = [
        ("linear_damping", BodyDef::linear_damping, chipmunk::Body::set_linear_damping, -1.0),
        ("angular_damping", BodyDef::angular_damping, chipmunk::Body::set_angular_damping, -1.0),
        ("gravity_scale", BodyDef::gravity_scale, chipmunk::Body::set_gravity_scale, f64::INFINITY),
    ];
    for (name, build, set, bad) in properties {
        let (mut space, plain) = (Space::new(), BodyDef::dynamic(1.0, 1.0));
        let body = space.add_body(plain).unwrap();
        let checksum = space.checksum();
        set(&mut space[body], 3.0);
        assert_eq!(space[body].to_def(), build(plain, 3.0));
        assert_ne!(space.checksum(), checksum);
        assert_refused(space.add_body(build(plain, bad)), &[name]);
        assert_mentions(catch(|| set(&mut space[body], bad)).message(), &[name]);
    }
}

#[test]
fn a_new_gravity_scale_wakes_a_sleeper() {
    let mut space = level::<()>(Stepper::Tuned);
    let (body, _) = ball(&mut space, 0.0, 0.95);
    run_until_asleep(&mut space);
    space[body].set_gravity_scale(-1.0);
    run(&mut space, 60);
    assert!(space[body].position().y > 45.0);
}

#[test]
fn a_hero_jumps_as_high_under_any_gravity_scale_and_lower_with_damping() {
    let jump = |def: BodyDef| {
        let mut space = Space::with_state((Platformer::default(), PlatformerInput::default()));
        space.set_gravity([0.0, -1500.0]);
        space.add_shape(space.static_body(), crate::fixtures::floor_def()).unwrap();
        let hero = space.add_body(def.position([0.0, 15.0])).unwrap();
        space.add_shape(hero, ShapeDef::centered_rect(20.0, 30.0)).unwrap();
        space
            .set_velocity_func(hero, |body, gravity, _, dt, cx| {
                cx.state.0.update(body, cx.state.1, gravity, dt, &cx.space);
            })
            .unwrap();
        run(&mut space, 30);
        space.state_mut().1 = PlatformerInput::default().jump(true);
        let heights =
            (0..100).map(|step| (space.step(DT).map(|()| space[hero].position().y).unwrap(), step));
        let (top, step) = heights.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        (top - 15.0, f64::from(step))
    };
    let (hero, height) =
        (BodyDef::dynamic(1.0, f64::INFINITY), PlatformerDef::default().jump_height);
    let [usual, moon] = [1.0, 0.25].map(|scale| jump(hero.gravity_scale(scale)));
    assert!((usual.0 - height).abs() < 1.0 && (moon.0 - height).abs() < 1.0, "{usual:?} {moon:?}");
    assert!((moon.1 - 2.0 * usual.1).abs() <= 2.0, "{usual:?} {moon:?}");
    assert!(jump(hero.linear_damping(3.0)).0 < 0.75 * height);
}
