//! Events of bodies that sleep inside a sensor.

use chipmunk::ContactEventKind::{Began, Ended};
use chipmunk::{BodyDef, BodyId, ContactEventKind, ShapeDef, Space};

use super::{kinds, moved};
use crate::fixtures::{ball, every_engine, floor_def, run, run_until_asleep, stack};

/// Three sleepers in a static sensor. Returns its body, and the top one.
fn sleepers_in_a_zone(space: &mut Space) -> [BodyId; 2] {
    space.set_gravity([0.0, -100.0]);
    space.set_sleep_time_threshold(0.3);
    space.add_shape(space.static_body(), floor_def()).unwrap();
    let zone = space.add_body(BodyDef::fixed()).unwrap();
    let sensor = ShapeDef::centered_rect(60.0, 20.0).sensor(true).contact_events(true);
    space.add_shape(zone, sensor).unwrap();
    let [.., (top, _)] = stack::<_, 3>(space, 0.0);
    run_until_asleep(space);
    [zone, top]
}

fn events_of(space: &mut Space, steps: usize) -> Vec<ContactEventKind> {
    space.with_frame(|space| run(space, steps));
    kinds(space)
}

#[test]
fn a_sleeper_that_is_bumped_inside_a_sensor_never_leaves_it() {
    for persistence in [1, 2, 3] {
        for mut space in every_engine(8.0) {
            space.set_collision_persistence(persistence);
            let [_, top] = sleepers_in_a_zone(&mut space);
            ball(&mut space, 0.0, 9.0);
            assert_eq!(events_of(&mut space, 1), [Began]);
            while space[top].is_sleeping() {
                assert_eq!(events_of(&mut space, 1), []);
            }
            space = space.clone();
            assert_eq!(events_of(&mut space, 9), []);
        }
    }
}

#[test]
fn a_sleeper_that_a_callback_wakes_never_leaves_its_sensor() {
    for phase in 0..3 {
        for mut space in every_engine(8.0) {
            let [_, top] = sleepers_in_a_zone(&mut space);
            let (alarm, _) = ball(&mut space, 200.0, 0.95);
            match phase {
                0 => space.set_position_func(alarm, move |_, _, cx| cx.space[top].activate()),
                1 => space.set_velocity_func(alarm, move |_, _, _, _, cx| cx.space[top].activate()),
                _ => {
                    space.add_default_collision_handler().begin(move |_, cx| {
                        cx.space[top].activate();
                        true
                    });
                    Ok(())
                }
            }
            .unwrap();
            assert_eq!(events_of(&mut space, 5), []);
            assert!(!space[top].is_sleeping());
        }
    }
}

#[test]
fn a_static_sensor_that_is_teleported_off_sleepers_and_back_says_so() {
    for mut space in every_engine(8.0) {
        let [zone, _] = sleepers_in_a_zone(&mut space);
        for (x, events) in [(5.0, &[][..]), (99.0, &[Ended; 3]), (200.0, &[]), (0.0, &[Began; 3])] {
            space.teleport(zone, [x, 0.0], 0.0).unwrap();
            assert_eq!(events_of(&mut space, 1), events, "at {x}");
            assert!(moved(&space).contains(&zone));
            assert_eq!(events_of(&mut space, 60), []);
        }
    }
}

#[test]
fn a_static_sensor_that_is_moved_and_reindexed_ends_its_overlaps_once() {
    for all in [false, true] {
        for mut space in every_engine(8.0) {
            let [zone, top] = sleepers_in_a_zone(&mut space);
            space[zone].set_position([99.0, 0.0]);
            if all {
                space.reindex_static()
            } else {
                space.reindex_shapes_for_body(zone).unwrap()
            }
            assert_eq!(events_of(&mut space, 1), [Ended; 3]);
            space[top].activate();
            assert_eq!(events_of(&mut space, 9), []);
        }
    }
}

#[test]
fn a_body_that_falls_asleep_as_it_leaves_a_sensor_has_left_it() {
    for start in 0..12 {
        for mut space in every_engine(8.0) {
            space.set_sleep_time_threshold(0.1);
            space.set_idle_speed_threshold(9.0);
            let sensor = ShapeDef::circle(1.0).sensor(true).contact_events(true);
            space.add_shape(space.static_body(), sensor).unwrap();
            let (body, _) = ball(&mut space, 1.85 - 0.1 * f64::from(start), 0.0);
            space[body].set_velocity([6.0, 0.0]);

            let events = events_of(&mut space, 20);
            assert!(space[body].is_sleeping());
            assert_eq!(events, [Began, Ended][..1 + usize::from(space[body].position().x > 2.0)]);
            space[body].set_velocity([0.0, 0.0]);
            assert_eq!(events_of(&mut space, 3), []);
        }
    }
}

#[test]
fn a_body_that_is_moved_out_of_a_sensor_and_put_to_sleep_has_left_it() {
    for mut space in every_engine(8.0) {
        let [_, top] = sleepers_in_a_zone(&mut space);
        space.teleport(top, [99.0, 50.0], 0.0).unwrap();
        space.sleep(top).unwrap();
        assert_eq!(events_of(&mut space, 1), [Ended]);
        space.teleport(top, [9.0, 5.0], 0.0).unwrap();
        assert_eq!(events_of(&mut space, 1), [Began]);
    }
}
