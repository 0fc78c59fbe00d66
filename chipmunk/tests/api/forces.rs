//! Pushing a body at its centre of gravity.

use chipmunk::{Body, BodyDef, Error, Space, Stepper, Vect, vect};

use crate::fixtures::{DT, assert_mentions, ball, catch, level, run_until_asleep};

const PUSHES: [fn(&mut Body, Vect); 2] = [Body::apply_force, Body::apply_impulse];

#[test]
fn pushes_add_up_and_do_not_turn_a_lopsided_body() {
    let mut space = Space::new();
    let def = BodyDef::dynamic(2.0, 1.0).center_of_gravity([3.0, 1.0]).angle(0.7);
    let body = space.add_body(def).unwrap();
    for _ in 0..2 {
        space[body].apply_force([0.0, 8.0]);
        space[body].apply_impulse([6.0, 0.0]);
    }
    space.step(0.5).unwrap();
    assert_eq!((space[body].velocity(), space[body].angular_velocity()), (vect(6.0, 4.0), 0.0));
}

#[test]
fn a_push_wakes_a_sleeper_unless_it_is_refused() {
    for push in PUSHES {
        let mut space: Space = level(Stepper::Stock);
        let (body, _) = ball(&mut space, 0.0, 0.95);
        run_until_asleep(&mut space);
        let refusal = catch(|| push(&mut space[body], vect(f64::NAN, 0.0)));
        assert_mentions(refusal.message(), &["NaN"]);
        assert!(space[body].is_sleeping());
        push(&mut space[body], Vect::X);
        assert!(!space[body].is_sleeping());
    }
}

#[test]
fn a_push_that_overflows_stops_the_step() {
    for push in PUSHES {
        let mut space = Space::new();
        let (body, _) = ball(&mut space, 0.0, 0.0);
        push(&mut space[body], vect(f64::MAX, 0.0));
        push(&mut space[body], vect(f64::MAX, 0.0));
        assert_eq!(space.step(DT), Err(Error::Diverged(body)));
    }
}
