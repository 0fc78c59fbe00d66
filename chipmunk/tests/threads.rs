//! Spaces shared between threads. It is a binary of its own so that ThreadSanitizer builds little.

use std::thread;

use chipmunk::{Bb, BodyDef, BodyId, ConstraintDef, ShapeDef, ShapeFilter, Space, Stepper, Vect};

const THREADS: usize = 4;

/// Piles of every kind of shape, which soon sleep, beside one that a motor stirs.
fn scene(stepper: Stepper, hashed: bool) -> Space<u64> {
    let mut space = Space::with_state(0);
    space.set_stepper(stepper);
    space.set_gravity([0.0, -100.0]);
    space.set_sleep_time_threshold(0.3);
    if hashed {
        space.use_spatial_hash(3.0, 200).unwrap();
    }
    let ground = space.static_body();
    space.add_shape(ground, ShapeDef::segment([-99.0, 0.0], [99.0, 0.0]).friction(1.0)).unwrap();
    let figures = [
        ShapeDef::centered_rect(2.0, 2.0),
        ShapeDef::segment([-1.0, 0.0], [1.0, 0.0]).radius(1.0),
        ShapeDef::circle(1.0),
    ];
    let mut last = BodyId::default();
    for column in 0..8 {
        for (row, figure) in (0..).zip(&figures) {
            let place = [f64::from(column) * 6.0, f64::from(row) * 1.95 + 0.95];
            last = space.add_body(BodyDef::from_shapes().position(place)).unwrap();
            space.add_shape(last, figure.clone().mass(1.0).contact_events(true)).unwrap();
        }
    }
    space.add_constraint(last, ground, ConstraintDef::simple_motor(3.0)).unwrap();
    space.add_default_collision_handler().post_solve(|_, cx| cx.state += 1);
    space
}

fn run(mut space: Space<u64>) -> Space<u64> {
    for _ in 0..60 {
        space.step(1.0 / 60.0).unwrap();
    }
    space
}

/// Everything that `&Space` can tell.
fn survey(space: &Space<u64>) -> String {
    let (all, left, right) = (ShapeFilter::ALL, [-9.0, 1.0], [99.0, 3.0]);
    let bodies = space.bodies().map(|body| (body.to_def(), body.contacts().collect::<Vec<_>>()));
    let shapes = space.shapes().map(|shape| {
        let probe = shape.to_probe();
        let touching = space.shape_query(&probe).map(|(id, set)| (id.to_string(), set));
        (shape.to_def(), shape.point_query(left), touching.collect::<Vec<_>>())
    });
    let joints = space.constraints().map(|joint| (joint.to_def(), joint.impulse()));
    let queries = (
        space.point_query(Vect::ZERO, 20.0, all).collect::<Vec<_>>(),
        space.point_query_nearest(left, f64::INFINITY, all),
        space.segment_query(left, right, 0.5, all).collect::<Vec<_>>(),
        space.segment_query_first(right, left, 0.0, all),
        space.bb_query(Bb::new(0.0, 0.0, 50.0, 3.0), all).collect::<Vec<_>>(),
    );
    let last_step = (
        space.contacts().collect::<Vec<_>>(),
        space.contact_events().collect::<Vec<_>>(),
        space.moved_bodies().collect::<Vec<_>>(),
    );
    let objects =
        (bodies.collect::<Vec<_>>(), shapes.collect::<Vec<_>>(), joints.collect::<Vec<_>>());
    let copy = space.clone();
    format!("{space:?} {objects:?} {queries:?} {last_step:?} {}", copy.checksum())
}

/// Runs `work` on several threads at once, and checks that each gives `expected`.
fn side_by_side(expected: &str, work: impl Fn() -> String + Sync) {
    thread::scope(|scope| {
        for thread in [(); THREADS].map(|()| scope.spawn(&work)) {
            assert_eq!(thread.join().unwrap(), expected);
        }
    });
}

#[test]
fn many_threads_read_one_space() {
    for hashed in [false, true] {
        let space = run(scene(Stepper::Stock, hashed));
        assert!(space.bodies().any(|body| body.is_sleeping()) && space.contacts().count() > 0);
        side_by_side(&survey(&space), || survey(&space));
    }
}

#[test]
fn spaces_step_side_by_side() {
    for stepper in [Stepper::Stock, Stepper::Tuned] {
        for hashed in [false, true] {
            let simulate = || survey(&run(scene(stepper, hashed)));
            side_by_side(&simulate(), simulate);
        }
    }
}

#[test]
fn a_space_goes_on_in_another_thread() {
    let space = run(scene(Stepper::Tuned, false));
    let moved = thread::spawn(|| run(space)).join().unwrap();
    assert_eq!(survey(&moved), survey(&run(run(scene(Stepper::Tuned, false)))));
}
