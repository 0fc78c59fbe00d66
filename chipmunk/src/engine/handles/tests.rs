//! The engine's interface, used without the checks of the public modules.

use fastrand::Rng;

use crate::data::Ray;
use crate::engine::{Body, Region, Shape, Space, Tier};
use crate::math::{Vect, vect};
use crate::{BodyDef, BodyId, BodyType, ConstraintDef, Error, ShapeDef, ShapeId, Stepper};

const DT: f64 = 1.0 / 60.0;

#[test]
fn a_search_of_the_hash_ends_whatever_its_numbers() {
    let mut space = Space::new();
    space.use_spatial_hash(1.0, 10).unwrap();
    let post = space.add_shape(space.static_body(), ShapeDef::circle(1.0)).unwrap();
    // It lies in no cell, so no walk can stop for having seen all.
    let lost = space.add_body(BodyDef::fixed().position([1e305, 0.0])).unwrap();
    space.add_shape(lost, ShapeDef::circle(1.0)).unwrap();

    let (start, end) = (vect(-5.0, 0.0), vect(5.0, 0.0));
    let inside_out = Ray { start: start * 1e17, end: end * 1e17, radius: -5e17 };
    for region in [Region::Segment(start, end), Region::Swath(inside_out)] {
        let mut search = space.raw.search(Tier::Resting, region);
        let found: Vec<_> = std::iter::from_fn(|| search.next_before(f64::INFINITY)).collect();
        assert!(found.iter().any(|shape| shape.id() == post));
    }
}

#[test]
fn a_sensor_that_turns_solid_as_it_is_crossed_again_leaves_no_contact_behind() {
    let seen = [Stepper::Stock, Stepper::Tuned].map(|stepper| {
        let mut space = Space::with_state(Vec::new());
        space.set_stepper(stepper);
        let wire = ShapeDef::segment([100.0, -50.0], [100.0, 50.0]).sensor(true);
        let wire = space.add_shape(space.static_body(), wire.senses_tunneling(true)).unwrap();
        let [shot, pebble] = [0.0, 900.0].map(|y| {
            let def = BodyDef::dynamic(1.0, 1.0).position([0.0, y]).tunneling_guard(true);
            let body = space.add_body(def).unwrap();
            space.add_shape(body, ShapeDef::circle(3.0)).unwrap();
            body
        });
        let ledge = ShapeDef::segment([-9.0, 897.05], [9.0, 897.05]);
        space.add_shape(space.static_body(), ledge).unwrap();
        space.add_default_collision_handler().separate(move |_, cx| {
            cx.space[wire].set_sensor(false);
            cx.state.push(cx.space[pebble].contacts().count());
        });

        for speed in [18_000.0, -18_000.0] {
            space[shot].set_velocity([speed, 0.0]);
            space.step(DT).unwrap();
        }
        assert_eq!(space.state().len(), 1, "{stepper:?}");
        space.remove(shot).unwrap();
        assert_eq!(space.contacts().count(), 1, "{stepper:?}");
        space.state().clone()
    });
    assert_eq!(seen[0], seen[1]);
}

fn wild(rng: &mut Rng) -> f64 {
    let sizes = [0.0, 5e-324, 1e-160, 1.0, 1e9, 1e17, 1e160, 1e299, f64::MAX, f64::INFINITY];
    let size = match rng.u8(..8) {
        0 => f64::NAN,
        1..4 => sizes[rng.usize(..sizes.len())],
        _ => rng.f64() * 600.0,
    };
    if rng.bool() { size } else { -size }
}

fn wild_vect(rng: &mut Rng) -> Vect {
    vect(wild(rng), wild(rng))
}

fn abuse_body(body: &mut Body, rng: &mut Rng) {
    let (raw, number, vector) = (&mut body.raw, wild(rng), wild_vect(rng));
    match rng.u8(..12) {
        0 => raw.set_position(vector),
        1 => raw.set_angle(number),
        2..5 => raw.set_velocity(vector),
        5 => raw.set_angular_velocity(number),
        6 => raw.set_center_of_gravity(vector),
        7 => _ = raw.set_mass(number),
        8 => _ = raw.set_moment(number),
        9 => raw.set_speed_limit(number),
        10 => raw.update_position(number),
        _ => raw.apply_impulse_at_local_point(vector, wild_vect(rng)),
    }
    raw.choose_functions();
}

fn abuse_shape(shape: &mut Shape, rng: &mut Rng) {
    match rng.u8(..6) {
        0 => shape.raw.set_one_way(Some(wild_vect(rng))),
        1 => shape.raw.set_friction(wild(rng)),
        2 => shape.raw.set_elasticity(wild(rng)),
        3 => shape.raw.set_seamless(rng.bool()),
        _ => shape.raw.set_sensor(rng.bool()),
    }
}

fn add_something(space: &mut Space<u64>, rng: &mut Rng) -> Result<ShapeId, Error> {
    let def = [BodyDef::fixed(), BodyDef::kinematic(), BodyDef::dynamic(1.0, 9.0)];
    let def = def[rng.usize(..5).min(2)].tunneling_guard(rng.bool());
    let body = space.add_body(def.position([rng.f64() * 12.0, rng.f64() * 6.0]))?;
    let size = [0.0, 1e-200, 1.0, 3.0, 3.0, 5.0, 1e20][rng.usize(..7)];
    let shape = match rng.u8(..3) {
        0 => ShapeDef::circle(size),
        1 => ShapeDef::segment([-size, 0.0], [size, 0.0]).radius(rng.f64().round()),
        _ => ShapeDef::centered_rect(size, 2.0),
    };
    let shape = shape.sensor(rng.u8(..5) == 0).senses_tunneling(true).contact_events(true);
    space.add_shape(body, if rng.u8(..5) == 0 { shape.one_way([0.0, 1.0]) } else { shape })
}

fn act(space: &mut Space<u64>, rng: &mut Rng) -> Result<(), Error> {
    let bodies: Vec<BodyId> = space.bodies().map(Body::id).collect();
    let [body, other] = [(); 2].map(|()| bodies[rng.usize(..bodies.len())]);
    let shape = rng.choice(space.shapes().map(Shape::id)).unwrap_or_default();
    match rng.u8(..24) {
        0..4 => add_something(space, rng).map(drop),
        4..7 => space.with_context(|cx| abuse_body(&mut cx.space[body], rng)),
        7 => {
            space.get_mut(shape).map(|it| abuse_shape(it, rng)).ok_or(Error::NotFound(shape.into()))
        }
        8 => space.engine.teleport(body, wild_vect(rng), wild(rng)),
        9 => space.set_body_type(body, [BodyType::Static, BodyType::Dynamic][rng.usize(..2)]),
        10 => space.add_constraint(body, other, ConstraintDef::simple_motor(0.0)).map(drop),
        11 => space.sleep_together(&[body, other]),
        12 => space.transfer_shape(shape, body),
        13 => space.detach(body).and_then(|()| space.attach(other)),
        14 => space.remove(shape),
        _ => loop {
            match space.step(DT) {
                Err(Error::Diverged(id) | Error::Massless { body: id, .. }) => space.remove(id)?,
                Err(Error::Unsolvable(id)) => space.remove(id)?,
                result => break result,
            }
        },
    }
}

/// Its handlers abuse what they are shown, by the seed in the state.
fn unruly_space(rng: &mut Rng) -> Space<u64> {
    let mut space = Space::with_state(rng.u64(..));
    space.set_gravity([0.0, -90.0]);
    space.set_stepper(if rng.bool() { Stepper::Stock } else { Stepper::Tuned });
    space.set_corrections(rng.bool());
    space.set_sleep_time_threshold(if rng.bool() { 0.03 } else { f64::INFINITY });
    if rng.u8(..4) == 0 {
        space.use_spatial_hash(1e18, 10).unwrap();
    }
    let abuse = |arbiter: &crate::Arbiter, cx: &mut crate::Context<u64>| {
        let mut rng = Rng::with_seed(cx.state);
        match rng.u8(..24) {
            0 => abuse_body(&mut cx.space[arbiter.bodies()[1]], &mut rng),
            1..4 => abuse_shape(&mut cx.space[arbiter.shapes()[rng.usize(..2)]], &mut rng),
            _ => {}
        }
        cx.state = rng.u64(..);
    };
    let handler = space.add_default_collision_handler().separate(move |it, cx| abuse(it, cx));
    if rng.bool() {
        handler.pre_solve(move |it, cx| {
            abuse(it, cx);
            true
        });
    }
    space
}

#[test]
fn no_numbers_keep_a_snapshot_from_restoring_what_it_saw() {
    let seeds = std::env::var("CHIPMUNK_SEEDS").map_or(12, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let (mut spaces, mut kept) = ([(); 2].map(|()| unruly_space(rng)), Vec::new());
        for _ in 0..40 {
            let space = &mut spaces[rng.usize(..2)];
            (0..rng.u8(..12)).for_each(|_| _ = act(space, rng));
            kept.push((space.snapshot(), space.checksum()));
            if rng.u8(..4) == 0 {
                let (snapshot, checksum) = &kept[rng.usize(..kept.len())];
                space.restore(snapshot);
                assert_eq!([space.checksum(), space.clone().checksum()], [*checksum; 2], "{seed}");
            }
        }
    }
}
