//! Sensors that notice what crosses them within a step.

use std::f64::consts::TAU;

use chipmunk::ContactEventKind::{self, Began, Ended};
use chipmunk::{BodyDef, Error, ShapeDef, Space, Stepper, Vect, vect};

use super::{DT, figures, fire, run, wall};
use crate::fixtures::rounds;

fn wire(x: f64) -> ShapeDef {
    let wire = ShapeDef::segment([x, -50.0], [x, 50.0]);
    wire.sensor(true).senses_tunneling(true).contact_events(true)
}

fn events<S>(space: &mut Space<S>, steps: u32) -> Result<Vec<ContactEventKind>, Error> {
    let mut kinds = Vec::new();
    for _ in 0..steps {
        space.step(DT)?;
        kinds.extend(space.contact_events().map(|event| event.kind));
    }
    Ok(kinds)
}

#[test]
fn each_crossing_is_told_once_and_slows_nothing() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    for case in rounds(300) {
        let mut space = Space::<Vec<&str>>::default();
        space.set_stepper(if random.bool() { Stepper::Stock } else { Stepper::Tuned });
        if random.bool() {
            space.use_spatial_hash(40.0, 101)?;
        }
        space
            .add_default_collision_handler()
            .begin(|_, cx| {
                cx.state.push("begin");
                true
            })
            .separate(|_, cx| cx.state.push("separate"));
        let angle = random.f64() * TAU;
        let velocity = Vect::for_angle(angle) * (1200.0 + random.f64() * 2e4);
        let time = (2.0 + random.f64()) * DT;
        let drift = if case % 2 == 0 { Vect::ZERO } else { Vect::for_angle(angle + 2.0) * 900.0 };
        let body =
            if case % 2 == 0 { BodyDef::fixed() } else { BodyDef::kinematic().velocity(drift) };
        let body = body.position((velocity - drift) * time).angle(angle + random.f64() - 0.5);
        let gate = space.add_body(body)?;
        space.add_shape(gate, wire(0.0))?;
        let shot = fire(&mut space, figures()[random.usize(..4)].clone(), velocity)?;
        let mut unguarded = space.clone();
        unguarded[shot].set_tunneling_guard(false);
        run(&mut unguarded, 6)?;

        assert_eq!(events(&mut space, 6)?, [Began, Ended], "case {case}");
        assert_eq!(*space.state(), ["begin", "separate"], "case {case}");
        assert_eq!(space[shot].position(), unguarded[shot].position());
    }
    Ok(())
}

#[test]
fn they_are_told_in_order_where_they_were_met_and_not_behind_a_wall() -> Result<(), Error> {
    let mut space = Space::new();
    let deaf = wire(30.0).senses_tunneling(false);
    for shape in [wire(60.0), wire(150.0), wire(20.0), deaf, wire(40.0), wall()] {
        space.add_shape(space.static_body(), shape)?;
    }
    fire(&mut space, ShapeDef::circle(3.0), vect(2e4, 0.0))?;
    space.step(DT)?;
    let places =
        space.contact_events().map(|it| it.contact.point_set.points()[0].point_a.x.round());
    assert_eq!(places.collect::<Vec<_>>(), [20.0, 40.0, 60.0]);
    Ok(())
}

#[test]
fn a_bullet_that_bounces_back_crosses_twice() -> Result<(), Error> {
    let mut space = Space::new();
    space.add_shape(space.static_body(), wire(50.0))?;
    space.add_shape(space.static_body(), wall().elasticity(1.0))?;
    fire(&mut space, ShapeDef::circle(3.0).elasticity(1.0), vect(2e4, 0.0))?;
    assert_eq!(events(&mut space, 4)?, [Began, Ended, Began, Ended]);
    Ok(())
}

#[test]
fn a_bullet_that_is_a_sensor_notices_all_that_it_crosses() -> Result<(), Error> {
    for body in [BodyDef::kinematic(), BodyDef::dynamic(1.0, 1.0)] {
        let mut space = Space::new();
        space.add_shape(space.static_body(), wall())?;
        let target = space.add_body(BodyDef::from_shapes().position([200.0, 0.0]))?;
        space.add_shape(target, ShapeDef::circle(2.0).mass(1.0))?;
        let shot = space.add_body(body.velocity([18_000.0, 0.0]).tunneling_guard(true))?;
        let tip = ShapeDef::circle(1.0).sensor(true).senses_tunneling(true).contact_events(true);
        space.add_shape(shot, tip)?;
        assert_eq!(events(&mut space, 2)?, [Began, Began, Ended, Ended]);
        assert_eq!(space[shot].position(), vect(600.0, 0.0));
    }
    Ok(())
}

#[test]
fn a_handler_may_panic_at_a_crossing() -> Result<(), Error> {
    let mut space = Space::new();
    space.add_shape(space.static_body(), wire(50.0))?;
    space.add_default_collision_handler().begin(|_, _| panic!("tripped"));
    let shot = fire(&mut space, ShapeDef::circle(3.0), vect(6000.0, 0.0))?;
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| space.step(DT))).is_err());
    let ball = space[shot].shapes().next().unwrap();
    assert_eq!(space[ball].bb().center(), vect(100.0, 0.0));
    run(&mut space, 1)?;
    assert_eq!(space[shot].position(), vect(200.0, 0.0));
    Ok(())
}
