//! Events and moved bodies cover a frame, however many steps it takes.

use chipmunk::ContactEventKind::{Began, Ended, Removed};
use chipmunk::{BodyDef, BodyId, FixedStep, ShapeDef, Space};

use super::{kinds, moved};
use crate::fixtures::{DT, STEPPERS, ball, catch, every_engine, level, run};

/// A ball that crosses a sensor every three steps.
fn gates(space: &mut Space, count: u32) -> BodyId {
    for gate in 1..=count {
        let def = ShapeDef::circle(1.0).offset([9.0 * f64::from(gate), 0.0]);
        space.add_shape(space.static_body(), def.sensor(true).contact_events(true)).unwrap();
    }
    let (body, _) = ball(space, 0.0, 0.0);
    space[body].set_velocity([180.0, 0.0]);
    body
}

#[test]
fn each_of_a_hundred_sensors_is_reported_once_at_any_frame_rate() {
    for rate in [8.0, 30.0, 59.0, 60.0, 144.0, 1000.0] {
        for mut space in every_engine(9.0) {
            let ball = gates(&mut space, 100);
            let (mut clock, mut seen) = (FixedStep::default(), Vec::new());
            while space[ball].position().x < 910.0 {
                let steps = clock.advance(&mut space, 1.0 / rate).unwrap();
                seen.extend(kinds(&space));
                assert_eq!(moved(&space), [ball][..usize::from(steps > 0)]);
            }
            assert_eq!(seen, [Began, Ended].repeat(100), "at {rate} frames a second");
        }
    }
}

#[test]
fn a_step_of_no_time_reports_nothing_and_loses_nothing() {
    let mut space = Space::new();
    let ball = gates(&mut space, 1);
    run(&mut space, 3);
    assert_eq!(kinds(&space), [Began]);
    space.remove(ball).unwrap();
    space.step(0.0).unwrap();
    assert_eq!((kinds(&space), moved(&space)), (vec![], vec![]));
    run(&mut space, 1);
    assert_eq!(kinds(&space), [Removed]);

    let mut space = Space::new();
    let ball = gates(&mut space, 1);
    let steps = [DT, DT, DT, 0.0, 0.0, DT, 0.0];
    space.with_frame(|space| steps.into_iter().try_for_each(|dt| space.step(dt))).unwrap();
    assert_eq!((kinds(&space), moved(&space)), (vec![Began, Ended], vec![ball]));
}

#[test]
fn a_frame_inside_another_is_part_of_it() {
    let mut space = Space::new();
    gates(&mut space, 9);
    space.with_frame(|space| {
        for _ in 0..2 {
            FixedStep::default().advance(space, 3.5 * DT).unwrap();
        }
    });
    assert_eq!(kinds(&space), [Began, Ended, Began]);
}

#[test]
fn a_frame_that_ends_in_an_error_keeps_the_events_of_its_steps() {
    let mut space = Space::new();
    gates(&mut space, 9);
    let result = FixedStep::default().advance_with(&mut space, 7.5 * DT, |space, dt| {
        space.step(if space.step_count() < 5 { dt } else { -1.0 })
    });
    assert!(result.is_err());
    assert_eq!(kinds(&space), [Began, Ended]);
}

#[test]
fn a_panic_ends_its_frame() {
    let mut space = Space::new();
    gates(&mut space, 9);
    catch(|| {
        space.with_frame(|space| {
            run(space, 4);
            panic!("in the game")
        })
    });
    run(&mut space, 2);
    assert_eq!(kinds(&space), [Began]);
    space.with_frame(|space| run(space, 1));
    assert_eq!(kinds(&space), [Ended]);
}

#[test]
fn a_body_that_falls_asleep_early_in_a_frame_is_listed_as_moved() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let (early, _) = ball(&mut space, 0.0, 0.95);
        let (late, _) = ball(&mut space, 9.0, 400.0);
        space.with_frame(|space| run(space, 50));
        assert!(space[early].is_sleeping());
        assert_eq!(moved(&space), [early, late]);
        space.with_frame(|space| run(space, 2));
        assert_eq!(moved(&space), [late]);
    }
}

#[test]
fn a_body_that_is_moved_by_hand_is_listed_at_once_and_after_the_next_step() {
    for def in [BodyDef::fixed(), BodyDef::kinematic(), BodyDef::dynamic(1.0, 1.0)] {
        for how in 0..4 {
            let mut space = level::<()>(STEPPERS[how % 2]);
            let body = space.add_body(def).unwrap();
            space.detach(body).unwrap();
            run(&mut space, 2);
            match how {
                0 => space.teleport(body, [1.0, 2.0], 3.0).unwrap(),
                1 => space.reset_body(body, [1.0, 2.0], 3.0).unwrap(),
                2 => space[body].set_position([1.0, 2.0]),
                _ => space[body].set_angle(3.0),
            }
            assert_eq!(moved(&space), [body]);
            space.with_frame(|space| run(space, 3));
            assert_eq!(moved(&space), [body]);
            run(&mut space, 1);
            assert_eq!(moved(&space), []);
        }
    }
}

#[test]
fn the_frame_rate_stays_out_of_the_checksum() {
    let [slow, fast] = [1, 12].map(|frames| {
        let mut space = Space::new();
        gates(&mut space, 9);
        (0..frames).for_each(|_| space.with_frame(|space| run(space, 12 / frames)));
        space.checksum()
    });
    assert_eq!(slow, fast);
}
