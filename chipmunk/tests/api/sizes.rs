//! Sizes at which C overflows the stack of a thread.

use std::f64::consts::TAU;
use std::thread;

use chipmunk::{Bb, BodyDef, BodyId, Outline, ShapeDef, ShapeFilter, Space, Stepper, Vect};

use crate::fixtures::{STEPPERS, ball, level, pin, run};

const SMALL_STACK: usize = 2 << 20;

fn with_stack(bytes: usize, test: fn()) {
    thread::Builder::new().stack_size(bytes).spawn(test).unwrap().join().unwrap();
}

fn tile(column: u32) -> ShapeDef {
    ShapeDef::centered_rect(2.0, 2.0).offset([f64::from(column) * 2.0, -1.0])
}

#[test]
fn forty_thousand_tiles_can_be_added_in_a_row() {
    with_stack(SMALL_STACK, || {
        let mut space = Space::new();
        space.set_gravity([0.0, -100.0]);
        for column in 0..40_000 {
            space.add_shape(space.static_body(), tile(column)).unwrap();
        }
        for stepper in STEPPERS {
            space.set_stepper(stepper);
            let (body, _) = ball(&mut space, 79_998.0, 0.95);
            run(&mut space, 2);
            assert!(space[body].contacts().count() > 0);
            space.remove(body).unwrap();
        }
        let everywhere = Bb::new(-9.0, -9.0, 1e9, 9.0);
        assert_eq!(space.bb_query(everywhere, ShapeFilter::ALL).count(), 40_000);
    });
}

/// A far smaller stack makes a short row as dangerous as a long one, in much less time.
#[test]
fn every_call_that_enters_a_lopsided_tree_has_room() {
    with_stack(96 << 10, || {
        let mut space = level::<()>(Stepper::Stock);
        let train = space.add_body(BodyDef::dynamic(1.0, 1.0).position([0.0, 50.0])).unwrap();
        let shapes: Vec<_> = (0..3000).map(|n| space.add_shape(train, tile(n)).unwrap()).collect();
        for stepper in STEPPERS {
            space.set_stepper(stepper);
            run(&mut space, 1);
            space.sleep(train).unwrap();
            space.with_context(|cx| cx.space[train].activate()).unwrap();
        }
        space.sleep(train).unwrap();
        space.reindex_static();
        space[train].activate();
        space.set_body_type(train, chipmunk::BodyType::Static).unwrap();
        space.teleport(train, [0.0, 60.0], 0.0).unwrap();
        space[train].set_position([0.0, 70.0]);
        space.reindex_shape(shapes[2999]).unwrap();
        let found = space.segment_query_first([9e3, 69.0], [0.0, 69.0], 0.0, ShapeFilter::ALL);
        assert_eq!(found.map(|(shape, _)| shape), Some(shapes[2999]));
    });
}

fn add_bodies(space: &mut Space, count: u32) -> Vec<BodyId> {
    let def = |n| BodyDef::dynamic(1.0, 1.0).position([f64::from(n), 1.0]);
    (0..count).map(|n| space.add_body(def(n)).unwrap()).collect()
}

#[test]
fn a_chain_of_two_hundred_thousand_bodies_sleeps_and_wakes() {
    with_stack(SMALL_STACK, || {
        let mut space = Space::new();
        space.set_sleep_time_threshold(0.01);
        space.set_iterations(1);
        let chain = add_bodies(&mut space, 200_000);
        for pair in chain.windows(2) {
            space.add_constraint(pair[0], pair[1], pin()).unwrap();
        }
        for stepper in STEPPERS {
            space.set_stepper(stepper);
            run(&mut space, 1);
            assert!(space[chain[199_999]].is_sleeping());
            space[chain[0]].activate();
            assert!(!space[chain[199_999]].is_sleeping());
        }
    });
}

#[test]
fn a_body_carries_a_hundred_and_fifty_thousand_joints() {
    with_stack(SMALL_STACK, || {
        let mut space = Space::new();
        space.set_iterations(1);
        let bodies = add_bodies(&mut space, 3);
        let mut join =
            |n: usize| space.add_constraint(bodies[0], bodies[1 + n % 2], pin()).unwrap();
        let joints: Vec<_> = (0..150_000).map(&mut join).collect();
        for stepper in STEPPERS {
            space.set_stepper(stepper);
            run(&mut space, 1);
        }
        for &oldest in &joints[..20_000] {
            space.remove(oldest).unwrap();
        }
        assert_eq!(space[bodies[0]].constraints().count(), 130_000);
    });
}

#[test]
fn a_polygon_has_a_hundred_and_fifty_thousand_vertices() {
    with_stack(SMALL_STACK, || {
        let corner = |n| Vect::for_angle(f64::from(n) * TAU / 150_000.0) * 1000.0;
        let corners: Vec<_> = (0..150_000).map(corner).collect();
        let mut space = Space::new();
        let planet = ShapeDef::polygon(corners.clone());
        let planet = space.add_shape(space.static_body(), planet).unwrap();
        space.set_polygon_vertices(planet, &corners, Outline::Hull).unwrap();
        space.reindex_shape(planet).unwrap();

        let (body, _) = ball(&mut space, 0.0, 1000.5);
        run(&mut space, 1);
        assert_eq!(space[body].contacts().count(), 1);
    });
}

#[test]
fn a_pile_is_removed_body_by_body() {
    let mut space = Space::new();
    space.set_iterations(1);
    // The stride scatters the order, which keeps the tree balanced.
    let places = (0..10_000).map(|n| n * 6007 % 10_000);
    let pile: Vec<_> = places
        .map(|n| ball(&mut space, f64::from(n % 100) * 1.9, f64::from(n / 100) * 1.9).0)
        .collect();
    run(&mut space, 1);
    assert_eq!(space.contacts().count(), 2 * 99 * 100);
    for body in pile {
        space.remove(body).unwrap();
    }
    assert_eq!((space.contacts().count(), space.shapes().len()), (0, 0));
}
