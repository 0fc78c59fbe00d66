//! The new joints among the rest of a space: sleep, copies, refusals and drawing.

use chipmunk::{BodyDef, ConstraintDef, DebugDraw, Drawn, Error, Space, Stepper, Vect, vect};

use super::{Rig, rigs};
use crate::fixtures::{DT, assert_mentions, assert_refused, bits, catch, run};

#[test]
fn a_motor_keeps_its_bodies_awake_until_it_stops_or_arrives() {
    for mut rig in rigs().take(8) {
        rig.space.set_sleep_time_threshold(0.1);
        rig.space.set_idle_speed_threshold(rig.metre);
        let (point, axis, body) = (rig.point, rig.axis, rig.body);
        let hinge = rig.hang(ConstraintDef::revolute_at(point).limits(0.0, 0.01).motor(0.01, 1e12));
        run(&mut rig.space, 55);
        assert!(!rig.space[body].is_sleeping());
        run(&mut rig.space, 30);
        assert!(rig.space[body].is_sleeping());
        rig.space[hinge].as_revolute_mut().unwrap().set_motor_speed(-0.01);
        run(&mut rig.space, 55);
        assert!(!rig.space[body].is_sleeping());
        rig.space.remove(hinge).unwrap();

        for def in [ConstraintDef::prismatic_at(point, axis), ConstraintDef::wheel_at(point, axis)]
        {
            for (speed, force) in [(0.001, 1e12), (0.0, 1e12), (0.001, 0.0)] {
                let joint = rig.hang(def.motor(speed, force));
                run(&mut rig.space, 30);
                assert_eq!(rig.space[body].is_sleeping(), speed * force == 0.0, "{def:?}");
                rig.space.remove(joint).unwrap();
            }
        }
    }
}

#[test]
fn a_body_follows_the_slowest_mouse_and_sleeps_when_that_rests() {
    let mut rig = Rig::new(1).with_gravity();
    rig.space.set_sleep_time_threshold(0.1);
    let (center, bystander) = (rig.point + rig.lever(), rig.add_body());
    rig.space[bystander].set_gravity_scale(0.0);
    let hand =
        rig.space.add_constraint(bystander, rig.body, ConstraintDef::mouse_at(center)).unwrap();
    run(&mut rig.space, 60);
    assert!(rig.space[rig.body].is_sleeping());
    let start = rig.lever();
    for step in 0..200 {
        rig.space[hand]
            .as_mouse_mut()
            .unwrap()
            .set_target(center + vect(f64::from(step) * 0.01, 0.0));
        run(&mut rig.space, 1);
    }
    assert!(rig.lever().near(start + vect(2.0, 0.0), 0.1));
    assert_eq!(rig.space[bystander].velocity(), Vect::ZERO);
}

#[test]
fn both_steppers_and_every_copy_give_the_same_bits() {
    let mut rig = Rig::new(0).with_gravity();
    for _ in 0..3 {
        for def in rig.every_kind(Vect::ZERO).into_iter().skip(11) {
            let [first, second] = [rig.add_body(), rig.add_body()];
            rig.space.add_constraint(first, second, def).unwrap();
        }
    }
    let mut space = rig.space;
    run(&mut space, 5);
    let (mut tuned, mut restored) = (space.clone(), Space::new());
    tuned.set_stepper(Stepper::Tuned);
    restored.restore(&space.snapshot());
    let mut copies = vec![tuned, restored];
    #[cfg(feature = "serde")]
    copies.push(serde_json::from_str(&serde_json::to_string(&space).unwrap()).unwrap());
    let play = |space: &mut Space| {
        (0..20).for_each(|step| space.step(DT / f64::from(1 + step % 3)).unwrap());
        (bits(space), space.checksum())
    };
    let expected = play(&mut space);
    copies.iter_mut().for_each(|copy| assert_eq!(play(copy), expected));
}

#[test]
fn bodies_that_cannot_turn_may_have_every_kind() {
    let mut rig = Rig::new(0).with_gravity();
    rig.space[rig.body].set_moment(f64::INFINITY).unwrap();
    for def in rig.every_kind(vect(0.1, 0.2)).into_iter().skip(11) {
        let joint = rig.hang(def);
        run(&mut rig.space, 30);
        assert_eq!(rig.space[rig.body].angular_velocity(), 0.0);
        assert!(rig.space[joint].reaction_torque().is_finite());
        rig.space.remove(joint).unwrap();
    }
}

#[test]
fn what_makes_no_sense_is_refused_by_name() {
    let Rig { mut space, body, point, axis, .. } = Rig::new(0);
    let (ground, hinge) = (space.static_body(), ConstraintDef::revolute_at(point));
    for (def, phrases) in [
        (hinge.limits(1.0, 0.0), ["limits.max", "at least"]),
        (hinge.limits(f64::NAN, 0.0), ["limits.min", "NaN"]),
        (hinge.motor(f64::INFINITY, 1.0), ["motor.speed", "finite"]),
        (hinge.motor(1.0, -1.0), ["motor.max_force", "zero or more"]),
        (hinge.spring(-1.0, 1.0), ["spring.frequency", "zero or more"]),
        (hinge.break_torque(-1.0), ["break_torque", "zero or more"]),
        (ConstraintDef::wheel_at(point, Vect::ZERO), ["axis", "above zero"]),
        (ConstraintDef::pivot_at(point).spring(1.0, 1.0), ["spring", "only weld"]),
        (ConstraintDef::weld_at(point).motor(1.0, 1.0), ["motor", "only revolute"]),
        (ConstraintDef::mouse_at(point).spring_towards(1.0, 1.0, 1.0), ["target", "only revolute"]),
    ] {
        assert_refused(space.add_constraint(ground, body, def), &phrases);
    }

    let slider =
        space.add_constraint(ground, body, ConstraintDef::prismatic_at(point, axis)).unwrap();
    let before = space.checksum();
    let slider = space[slider].as_prismatic_mut().unwrap();
    assert_mentions(catch(|| slider.set_limits(1.0, 0.0)).message(), &["limits.max"]);
    assert_mentions(catch(|| slider.set_axis(Vect::ZERO)).message(), &["axis"]);
    assert_eq!(space.checksum(), before);

    let backwards = space.add_constraint(body, ground, ConstraintDef::mouse_at(point)).unwrap();
    assert!(matches!(space.step(DT), Err(Error::Unsolvable(id)) if id == backwards));
}

#[test]
fn each_kind_is_drawn() {
    #[derive(Default)]
    struct Sketch(Vec<[Vect; 2]>, Vec<Vect>);

    impl DebugDraw for Sketch {
        fn circle(&mut self, _: Vect, _: f64, _: Vect, _: Drawn<'_>) {}
        fn polygon(&mut self, _: &[Vect], _: f64, _: Drawn<'_>) {}
        fn segment(&mut self, a: Vect, b: Vect, _: f64, _: Drawn<'_>) {
            self.0.push([a, b]);
        }
        fn dot(&mut self, point: Vect, _: Drawn<'_>) {
            self.1.push(point);
        }
    }

    let (point, center, up) = (vect(1.0, 2.0), vect(4.0, 2.0), vect(0.0, 2.0));
    for (def, line) in [
        (ConstraintDef::weld_at(point), [point, center]),
        (ConstraintDef::revolute_at(point), [point, center]),
        (
            ConstraintDef::prismatic_at(point, up).limits(-1.0, 3.0),
            [vect(1.0, 1.0), vect(1.0, 5.0)],
        ),
        (ConstraintDef::wheel(point, Vect::ZERO, [1.0, 0.0]), [point, center]),
        (ConstraintDef::mouse(Vect::ZERO, point), [point, center]),
    ] {
        let (mut space, mut sketch) = (Space::new(), Sketch::default());
        let body = space.add_body(BodyDef::dynamic(1.0, 1.0).position(center)).unwrap();
        space.add_constraint(space.static_body(), body, def).unwrap();
        sketch.draw_space(&space);
        assert!(sketch.0.contains(&line) && sketch.1.contains(&point), "{def:?}: {:?}", sketch.0);
    }
}
