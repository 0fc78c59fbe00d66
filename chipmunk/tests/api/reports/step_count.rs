//! Whether time advanced, when a step returns an error.

use chipmunk::{BodyDef, Error};

use crate::fixtures::{DT, STEPPERS, ball, catch, level, run};

#[test]
fn the_count_tells_a_step_that_diverged_from_one_that_was_refused() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let rocket = BodyDef::dynamic(1.0, 1.0).velocity([f64::MAX, 0.0]);
        let rocket = space.add_body(rocket).unwrap();
        for _ in 0..3 {
            assert_eq!((space.step(2.0), space.step_count()), (Err(Error::Diverged(rocket)), 1));
        }
        space.reset_body(rocket, [0.0, 9.0], 0.0).unwrap();
        assert_eq!((space.step(2.0), space.step_count()), (Ok(()), 2));

        assert_eq!((space.step(0.0), space.step(-1.0).is_err()), (Ok(()), true));
        space.add_body(BodyDef::from_shapes()).unwrap();
        assert!(matches!(space.step(DT), Err(Error::Massless { .. })));
        assert_eq!(space.step_count(), 2);
    }
}

#[test]
fn a_step_counts_in_its_callbacks_and_after_they_fail() {
    for stepper in STEPPERS {
        let mut space = level::<Vec<u64>>(stepper);
        let (body, _) = ball(&mut space, 0.0, 9.0);
        space
            .set_position_func(body, |_, _, cx| {
                cx.state.push(cx.space.step_count());
                assert_ne!(cx.space.step_count(), 2);
                cx.defer(|space| space.step(DT));
            })
            .unwrap();
        assert_eq!(space.step(DT), Err(Error::StepInDeferredWork));
        catch(|| space.step(DT));
        assert_eq!((space.step_count(), &space.state()[..]), (2, &[1, 2][..]));
    }
}

#[test]
fn clones_and_rewinds_carry_the_count() {
    let mut space = level::<()>(STEPPERS[0]);
    run(&mut space, 3);
    let earlier = space.clone();
    run(&mut space, 4);
    assert_eq!((earlier.step_count(), space.step_count()), (3, 7));
    space.clone_from(&earlier);
    assert_eq!(space.step_count(), 3);
}
