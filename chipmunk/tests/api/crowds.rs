//! Calls that involve many sleepers, contacts or overflows at once. The benchmark `structure` times them.

use chipmunk::{Bb, BodyDef, BodyId, Error, ShapeDef, ShapeFilter, Space, vect};
use fastrand::Rng;

use crate::fixtures::{DT, ball, every_engine, run};

/// Balls along the x axis, four apart, in no order.
fn row(space: &mut Space, count: u32) -> Vec<BodyId> {
    let mut places: Vec<_> = (0..count).map(|place| 4.0 * f64::from(place)).collect();
    Rng::with_seed(1).shuffle(&mut places);
    places.into_iter().map(|x| ball(space, x, 0.95).0).collect()
}

#[test]
fn removing_a_ledge_wakes_just_the_sleepers_on_it() {
    for width in [1, 2, 50] {
        for mut space in every_engine(4.0) {
            space.set_sleep_time_threshold(9.0);
            let balls = row(&mut space, 100);
            let length = 4.0 * f64::from(width);
            let ledge = |index| {
                let left = length * f64::from(index) - 2.0;
                let def = ShapeDef::rect(Bb::new(left + 0.5, -1.0, left + length - 0.5, 0.0));
                space.add_shape(space.static_body(), def).unwrap()
            };
            let mut ledges: Vec<_> = (0..100 / width).map(ledge).collect();
            Rng::with_seed(2).shuffle(&mut ledges);
            run(&mut space, 1);
            balls.iter().for_each(|&ball| space.sleep(ball).unwrap());

            for ledge in ledges {
                space.remove(ledge).unwrap();
                for ball in balls.iter().map(|&ball| &space[ball]) {
                    assert_eq!(ball.is_sleeping(), ball.contacts().count() == 1);
                }
            }
            assert_eq!(space.contacts().count(), 0);
        }
    }
}

#[test]
fn removing_a_body_of_many_shapes_wakes_all_that_it_touched() {
    for mut space in every_engine(4.0) {
        space.set_sleep_time_threshold(9.0);
        let mut bodies = row(&mut space, 200);
        let rake = space.add_body(BodyDef::from_shapes()).unwrap();
        for index in 0..200 {
            let tooth = ShapeDef::circle(1.0).offset([4.0 * f64::from(index), 2.9]).mass(1.0);
            space.add_shape(rake, tooth.contact_events(true)).unwrap();
        }
        run(&mut space, 1);
        bodies.push(rake);
        space.sleep_together(&bodies).unwrap();
        assert!(bodies.iter().all(|&body| space[body].is_sleeping()));

        space.remove(rake).unwrap();
        assert!(space.bodies().all(|body| !body.is_sleeping() && body.contacts().count() == 0));
        run(&mut space, 1);
        assert_eq!(space.contact_events().len(), 200);
    }
}

#[test]
fn bodies_that_overflow_together_do_not_all_meet() {
    const COUNT: u32 = 500;
    let huge = f64::MAX;
    for (velocity, spin) in
        [(vect(0.0, 0.0), huge), (vect(huge, huge), 0.0), (vect(-huge, 0.0), 1.0)]
    {
        for mut space in every_engine(4.0) {
            let balls = row(&mut space, COUNT);
            for &ball in &balls {
                space[ball].set_velocity(velocity);
                space[ball].set_angular_velocity(spin);
            }
            let (witness, skin) = ball(&mut space, 0.0, 99.0);
            assert!(matches!(space.step(2.0), Err(Error::Diverged(body)) if body != witness));
            assert_eq!(space.contacts().count(), 0);
            let around = Bb::new(-9.0, 90.0, 9.0, 110.0);
            assert!(space.bb_query(around, ShapeFilter::ALL).eq([skin]));
            // A save lists every pair of the broad phase.
            #[cfg(feature = "serde")]
            assert!(postcard::to_allocvec(&space).unwrap().len() < 600 * COUNT as usize);

            for (&ball, place) in balls.iter().zip(0..COUNT) {
                space.reset_body(ball, [1.9 * f64::from(place), 0.0], 0.0).unwrap();
            }
            space.step(DT).unwrap();
            assert_eq!(space.contacts().count(), balls.len() - 1);
        }
    }
}
