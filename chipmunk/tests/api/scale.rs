//! Worlds in metres, and in other units.

use chipmunk::{BodyDef, ShapeDef, Space, SpaceDef};

use crate::fixtures::{assert_refused, catch, run};

const UNITS: [f64; 5] = [0.01, 1.0, 3.28, 100.0, 1000.0];

#[test]
fn crates_rest_a_millimetre_deep_and_sleep_in_any_unit() {
    for (meter, drop) in UNITS.into_iter().flat_map(|it| [(it, 0.1), (it, 0.73), (it, 2.0)]) {
        let def = SpaceDef::default().units_per_meter(meter).gravity([0.0, -9.8 * meter]);
        let mut space = Space::from_def(def.sleep_time_threshold(1.0), ()).unwrap();
        let floor = ShapeDef::centered_rect(9.0 * meter, 2.0 * meter).offset([0.0, -meter]);
        space.add_shape(space.static_body(), floor.friction(1.0)).unwrap();
        let crates = [0.25, 0.75, 1.25].map(|height| {
            let body = BodyDef::from_shapes().position([0.0, (height + drop) * meter]);
            let body = space.add_body(body).unwrap();
            let shape = ShapeDef::centered_rect(0.5 * meter, 0.5 * meter);
            space.add_shape(body, shape.mass(10.0).friction(0.7)).unwrap();
            body
        });
        run(&mut space, 240);
        let depth = 0.25 - space[crates[0]].position().y / meter;
        assert!((0.0..0.002).contains(&depth), "{depth} m deep at {meter}, from {drop}");
        assert!(crates.iter().all(|&body| space[body].is_sleeping()), "{meter}, from {drop}");
    }
}

#[test]
fn a_body_that_glides_to_a_halt_without_gravity_sleeps_and_one_that_drifts_does_not() {
    for meter in UNITS {
        let mut space = Space::new();
        space.set_units_per_meter(meter);
        space.set_sleep_time_threshold(0.5);
        let puck = BodyDef::dynamic(1.0, meter * meter).velocity([0.1 * meter, 0.0]);
        let pucks = [puck.linear_damping(2.0), puck].map(|def| space.add_body(def).unwrap());
        run(&mut space, 60);
        assert_eq!(pucks.map(|puck| space[puck].is_sleeping()), [true, false]);
    }
}

#[test]
fn a_unit_that_is_no_length_is_refused() {
    for bad in [0.0, -1.0, f64::INFINITY, f64::NAN] {
        assert!(
            catch(|| Space::new().set_units_per_meter(bad)).message().contains("units_per_meter")
        );
        assert_refused(Space::from_def(SpaceDef::default().units_per_meter(bad), ()), &["NaN"]);
    }
}
