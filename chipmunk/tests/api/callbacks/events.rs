use chipmunk::ContactEventKind::{self, Began, Ended, Removed};
use chipmunk::{ShapeDef, Space, Stepper};

use crate::fixtures::{STEPPERS, ball, level, run, run_until_asleep};

fn next_step<S>(space: &mut Space<S>) -> Vec<ContactEventKind> {
    run(space, 1);
    space.contact_events().map(|event| event.kind).collect()
}

#[test]
fn a_shape_that_asks_hears_once_of_each_meeting_and_parting() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        ball(&mut space, 5.0, 0.95);
        let (body, shape) = ball(&mut space, 0.0, 1.45);
        space[shape].set_contact_events(true);
        space[body].set_velocity([0.0, -30.0]);

        assert_eq!(next_step(&mut space), [Began]);
        let contact = space.contact_events().next().unwrap().contact;
        assert_eq!(
            (contact.shapes[0], contact.normal().y.round(), contact.points().len()),
            (shape, -1.0, 1)
        );
        assert!((contact.total_impulse.y - 30.0 - 100.0 / 60.0).abs() < 1e-9);

        assert!((0..60).all(|_| next_step(&mut space).is_empty()) && space[body].is_sleeping());
        space[body].activate();
        assert_eq!(next_step(&mut space), []);
        space[body].set_position([0.0, 9.0]);
        assert_eq!(next_step(&mut space), [Ended]);
        assert_eq!(next_step(&mut space), []);
    }
}

#[test]
fn a_removal_between_steps_is_told_after_the_next_with_the_dead_shapes_data() {
    let mut space = level::<()>(Stepper::Stock);
    let (body, shape) = ball(&mut space, 0.0, 0.95);
    space[shape].set_contact_events(true);
    space[shape].set_user_data(7);
    run_until_asleep(&mut space);

    space.remove(body).unwrap();
    assert_eq!(space.contact_events().len(), 0);
    assert_eq!(next_step(&mut space), [Removed]);
    assert_eq!(space.contact_events().next().unwrap().shape_user_data, [7, 0]);
}

#[test]
fn a_sensor_that_is_removed_as_it_is_met_gives_both_events_in_one_step() {
    for stepper in STEPPERS {
        let mut space = level::<()>(stepper);
        let coin = ShapeDef::circle(1.0).offset([0.0, 9.0]).sensor(true).contact_events(true);
        let coin = space.add_shape(space.static_body(), coin).unwrap();
        ball(&mut space, 1.0, 9.0);
        space.add_default_collision_handler().begin(move |_, cx| {
            assert_eq!(cx.space.contact_events().len(), 0);
            cx.space.remove(coin);
            true
        });

        assert_eq!(next_step(&mut space), [Began, Removed]);
        let met = space.contact_events().next().unwrap().contact;
        assert_eq!((met.shapes[0], met.points().len(), met.total_impulse.length()), (coin, 1, 0.0));
    }
}

#[test]
fn a_parting_is_told_just_if_its_meeting_was() {
    for at_first in [true, false] {
        let mut space = level::<()>(Stepper::Stock);
        let (body, shape) = ball(&mut space, 0.0, 0.95);
        space[shape].set_contact_events(at_first);
        let meetings = next_step(&mut space).len();
        space[shape].set_contact_events(!at_first);
        space[body].set_position([0.0, 9.0]);
        assert_eq!([meetings, next_step(&mut space).len()], [usize::from(at_first); 2]);
    }
}
