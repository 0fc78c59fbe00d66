//! Joints that break, and their events.

use chipmunk::{BodyDef, ConstraintDef, ConstraintId, Space, Vect};

use super::{Rig, rigs};
use crate::fixtures::{DT, STEPPERS, catch, run};

#[test]
fn every_kind_breaks_just_above_its_strength_and_not_below() {
    for mut rig in rigs().take(8).map(Rig::with_gravity) {
        let (first, second, anchor) = (rig.add_body(), rig.body, rig.offset(0.0, 0.5));
        for def in rig.every_kind(anchor) {
            let joined = |def: ConstraintDef| {
                let mut space = rig.space.clone();
                space[second].set_angular_velocity(-0.1);
                let joint = space.add_constraint(first, second, def.user_data(7)).unwrap();
                run(&mut space, 1);
                (space, joint)
            };
            let (whole, joint) = joined(def);
            let (force, torque) = (whole[joint].reaction_force(), whole[joint].reaction_torque());
            let (space, joint) = joined(def.break_force(force.length()).break_torque(torque.abs()));
            assert!(space.contains(joint) && space.break_events().len() == 0, "{def:?}");

            let by_force = (force != Vect::ZERO).then(|| def.break_force(force.length() * 0.999));
            let by_torque = (torque != 0.0).then(|| def.break_torque(torque.abs() * 0.999));
            assert!(by_force.or(by_torque).is_some(), "{def:?} bears no load");
            for weak in by_force.into_iter().chain(by_torque) {
                let (mut space, joint) = joined(weak);
                let [event] = space.break_events().collect::<Vec<_>>()[..] else {
                    panic!("{weak:?}")
                };
                assert_eq!(
                    (event.constraint, event.bodies, event.user_data),
                    (joint, [first, second], 7)
                );
                assert_eq!((event.force, event.torque), (force, torque));
                assert!(!space.contains(joint));
                run(&mut space, 1);
                assert_eq!(space.break_events().len(), 0);
            }
        }
    }
}

/// Springs that are pulled out at one unit a step, and break in the second, third and fourth.
fn stretching() -> (Space, [ConstraintId; 3]) {
    let mut space = Space::new();
    let springs = [2.5, 3.5, 4.5].map(|strength| {
        let body = BodyDef::dynamic(1e9, 1e9).position([1.0, 0.0]).velocity([1.0 / DT, 0.0]);
        let body = space.add_body(body).unwrap();
        let spring = ConstraintDef::damped_spring(Vect::ZERO, Vect::ZERO, 0.0, 1.0, 0.0);
        space.add_constraint(space.static_body(), body, spring.break_force(strength)).unwrap()
    });
    (space, springs)
}

fn broken(space: &Space) -> Vec<ConstraintId> {
    space.break_events().map(|event| event.constraint).collect()
}

#[test]
fn events_cover_a_frame_once() {
    let (mut space, springs) = stretching();
    run(&mut space, 2);
    assert_eq!(broken(&space), springs[..1]);
    space.with_frame(|space| run(space, 5));
    assert_eq!(broken(&space), springs[1..]);
    space.with_frame(|_| ());
    assert_eq!(broken(&space), []);
}

#[test]
fn copies_keep_strengths_and_events_and_the_checksum_ignores_the_events() {
    let (mut space, springs) = stretching();
    run(&mut space, 2);
    let mut restored = Space::new();
    restored.restore(&space.snapshot());
    let copies = [
        space.clone(),
        restored,
        #[cfg(feature = "serde")]
        postcard::from_bytes(&postcard::to_allocvec(&space).unwrap()).unwrap(),
    ];
    for mut copy in copies {
        assert!(copy.break_events().eq(space.break_events()));
        copy.step(0.0).unwrap();
        assert_eq!((broken(&copy), copy.checksum()), (vec![], space.checksum()));
        run(&mut copy, 1);
        assert_eq!(broken(&copy), springs[1..2]);
    }
}

#[test]
fn a_joint_breaks_though_its_callback_removes_it_or_panics() {
    for stepper in STEPPERS {
        let (mut space, springs) = stretching();
        space.set_stepper(stepper);
        run(&mut space, 1);
        space.set_post_solve_func(springs[0], |joint, cx| cx.space.remove(joint.id())).unwrap();
        run(&mut space, 1);
        assert_eq!(broken(&space), springs[..1]);
        space.set_pre_solve_func(springs[1], |_, _| panic!("in a callback")).unwrap();
        assert_eq!(catch(|| space.step(DT)).message(), "in a callback");
        assert_eq!(broken(&space), springs[1..2]);
    }
}

#[test]
fn a_sleeping_joint_breaks_once_it_is_weakened() {
    let mut rig = Rig::new(0).with_gravity();
    rig.space.set_sleep_time_threshold(0.2);
    let weld = rig.hang(ConstraintDef::weld_at(rig.point));
    run(&mut rig.space, 60);
    assert!(rig.space[rig.body].is_sleeping());
    let strength = 0.9 * rig.weight().length();
    rig.space[weld].set_break_force(strength);
    run(&mut rig.space, 1);
    assert_eq!(broken(&rig.space), [weld]);
}

#[test]
fn a_rotary_spring_with_a_law_of_its_own_tells_the_torque_that_it_gave() {
    for corrections in [false, true] {
        let mut space = Space::new();
        space.set_corrections(corrections);
        let body = space.add_body(BodyDef::dynamic(1.0, 2.0).angular_velocity(3.0)).unwrap();
        let spring = ConstraintDef::damped_rotary_spring(0.0, 10.0, 5.0);
        let spring = space.add_constraint(space.static_body(), body, spring).unwrap();
        space.set_spring_torque_func(spring, |_, _, _| -40.0).unwrap();
        run(&mut space, 1);
        let given = (space[body].angular_velocity() - 3.0) * 2.0 / DT;
        super::assert_near(space.clone()[spring].reaction_torque(), given, 1e-9);
    }
}
