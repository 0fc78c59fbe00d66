//! Guarded bodies against others that move.

use std::f64::consts::TAU;

use chipmunk::{
    BodyDef, BodyId, ConstraintDef, ContactEventKind, Error, ShapeDef, ShapeFilter, Space, Stepper,
    Vect, vect,
};

use super::{DT, figures, fire, run, wall};
use crate::fixtures::{rounds, seeds};

fn add(space: &mut Space, body: BodyDef, shape: ShapeDef) -> Result<BodyId, Error> {
    let body = space.add_body(body)?;
    space.add_shape(body, shape)?;
    Ok(body)
}

fn have_met(space: &Space, pair: [BodyId; 2]) -> bool {
    space.contact_events().any(|event| {
        event.kind == ContactEventKind::Began
            && pair.iter().all(|body| event.contact.bodies.contains(body))
            && event.contact.total_impulse != Vect::ZERO
    })
}

#[test]
fn a_thin_target_is_hit_every_time() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(1);
    for case in rounds(300) {
        let mut space = Space::new();
        space.set_sleep_time_threshold(10.0);
        space.set_stepper(if random.bool() { Stepper::Stock } else { Stepper::Tuned });
        if random.bool() {
            space.use_spatial_hash(40.0, 101)?;
        }
        let mut way = || Vect::for_angle(random.f64() * TAU);
        let (aim, drift, facing) = (way(), way(), way());
        let is_asleep = case % 3 == 2;
        let drift = drift * if is_asleep { 0.0 } else { random.f64() * 2000.0 };
        let spin = if is_asleep { 0.0 } else { random.f64() * 20.0 - 10.0 };
        let velocity = aim * [3000.0, 6000.0, 20_000.0][random.usize(..3)];
        // Their centres would meet at this time.
        let time = (2.0 + random.f64()) * DT + 40.0 / (velocity - drift).length();

        let body = if case % 3 == 0 { BodyDef::kinematic() } else { BodyDef::from_shapes() };
        let body = body.position(velocity * time - drift * time).angle(facing.to_angle());
        let shapes = [
            ShapeDef::centered_rect(5.0, 40.0),
            ShapeDef::circle(2.5),
            ShapeDef::segment([0.0, -20.0], [0.0, 20.0]).radius(2.5),
        ];
        let shape = shapes[random.usize(..3)].clone().mass(0.1 + random.f64() * 20.0);
        let target = add(&mut space, body.velocity(drift).angular_velocity(spin), shape)?;
        if is_asleep {
            space.sleep_together(&[target])?;
        }
        let mut unshot = space.clone();
        let shot =
            fire(&mut space, figures()[random.usize(..4)].clone().contact_events(true), velocity)?;

        for step in 0.. {
            assert!(step < 7, "case {case}");
            [&mut space, &mut unshot].into_iter().try_for_each(|space| space.step(DT))?;
            assert_eq!(space[target].position(), unshot[target].position(), "case {case}");
            if have_met(&space, [shot, target]) {
                break;
            }
        }
        assert!(!space[target].is_sleeping());
    }
    Ok(())
}

#[test]
fn two_bullets_meet_where_their_ways_cross() -> Result<(), Error> {
    let mut random = fastrand::Rng::with_seed(2);
    for case in rounds(200) {
        let mut space = Space::new();
        let (time, angle) = ((0.1 + 0.8 * random.f64()) * DT, random.f64() * TAU);
        let mut shots = Vec::new();
        for angle in [angle, angle + 1.0 + random.f64() * 4.0] {
            let velocity = Vect::for_angle(angle) * (15_000.0 + random.f64() * 5000.0);
            let figure = figures()[random.usize(..2)].clone().contact_events(true);
            shots.push(fire(&mut space, figure, velocity)?);
            space[shots[shots.len() - 1]].set_position(-velocity * time);
        }
        space.step(DT)?;
        assert!(have_met(&space, [shots[0], shots[1]]), "case {case}");
        assert!(shots.iter().all(|&shot| space[shot].position().length() < 15.0), "case {case}");
    }
    Ok(())
}

#[test]
fn only_the_first_thing_in_its_way_is_hit() -> Result<(), Error> {
    for (x, is_before_wall) in [(50.0, true), (150.0, false)] {
        let mut space = Space::new();
        space.add_shape(space.static_body(), wall())?;
        let plank = ShapeDef::centered_rect(5.0, 40.0).mass(1.0);
        let [far, near] = [x + 20.0, x].map(|x| {
            add(&mut space, BodyDef::from_shapes().position([x, 0.0]), plank.clone()).unwrap()
        });
        let shot = fire(&mut space, ShapeDef::circle(3.0).contact_events(true), vect(2e4, 0.0))?;
        // Its way crosses the one that the first would have gone on by.
        let later = fire(&mut space, ShapeDef::circle(3.0), vect(0.0, 2e4))?;
        space[later].set_position([250.0, -250.0]);
        space.step(DT)?;
        assert_eq!(space.contact_events().len(), 1);
        assert_eq!([near, far].map(|it| have_met(&space, [shot, it])), [is_before_wall, false]);
        assert_eq!(space[later].position(), vect(250.0, -250.0 + 2e4 * DT));
    }
    Ok(())
}

#[test]
fn a_bullet_hits_one_that_has_just_been_stopped() -> Result<(), Error> {
    let mut space = Space::new();
    add(&mut space, BodyDef::kinematic(), wall())?;
    let ball = ShapeDef::circle(3.0).contact_events(true);
    let [first, second] = [0.0, -50.0].map(|x| {
        let shot = fire(&mut space, ball.clone(), vect(2e4, 0.0)).unwrap();
        space[shot].set_position([x, 0.0]);
        shot
    });
    space.step(DT)?;
    assert!(have_met(&space, [first, second]));
    assert_eq!([first, second].map(|it| space[it].position().x.round()), [97.0, 91.0]);
    Ok(())
}

#[test]
fn a_guarded_body_is_hit_by_what_is_fast_and_has_no_guard() -> Result<(), Error> {
    for (mass, is_carried) in [(0.1, false), (100.0, true)] {
        let mut space = Space::new();
        let hero = fire(&mut space, ShapeDef::circle(10.0).contact_events(true), vect(0.0, 60.0))?;
        let stone = BodyDef::from_shapes().position([-100.0, 0.0]).velocity([12_000.0, 0.0]);
        let stone = add(&mut space, stone, ShapeDef::circle(2.0).mass(mass))?;
        space.step(DT)?;
        assert!(have_met(&space, [hero, stone]));
        if is_carried {
            assert_eq!(space[stone].position(), vect(100.0, 0.0));
        } else {
            assert_eq!(space[hero].position(), vect(0.0, 1.0));
        }
    }
    Ok(())
}

#[test]
fn a_paddle_hits_a_ball_and_never_carries_it_through_a_wall() -> Result<(), Error> {
    for case in 0..40 {
        let mut space = Space::new();
        space.add_shape(space.static_body(), wall())?;
        let body =
            BodyDef::kinematic().position([30.0, 150.0]).angle(-0.3 - 0.01 * f64::from(case));
        let blade = ShapeDef::segment([0.0, 0.0], [0.0, -200.0]).radius(2.0);
        let paddle = add(&mut space, body.angular_velocity(20.0), blade)?;
        let ball = fire(&mut space, ShapeDef::circle(3.0).contact_events(true), Vect::ZERO)?;
        let mut hits = 0;
        for _ in 0..6 {
            space.step(DT)?;
            hits += u32::from(have_met(&space, [ball, paddle]));
            assert!(space[ball].position().x < 97.2, "case {case}");
        }
        assert!(hits > 0, "case {case}");
    }
    Ok(())
}

#[test]
fn it_passes_bodies_that_it_would_not_collide_with() -> Result<(), Error> {
    for kind in 0..4 {
        let mut space = Space::new();
        let shot = fire(&mut space, ShapeDef::circle(3.0), vect(12_000.0, 0.0))?;
        let filter = if kind == 0 { ShapeFilter::NONE } else { ShapeFilter::ALL };
        let plank = ShapeDef::centered_rect(5.0, 40.0).mass(1.0).filter(filter).sensor(kind == 1);
        let target = add(&mut space, BodyDef::from_shapes().position([100.0, 0.0]), plank)?;
        if kind == 2 {
            let leash = ConstraintDef::slide(Vect::ZERO, Vect::ZERO, 0.0, 1e9);
            space.add_constraint(target, shot, leash.collide_bodies(false))?;
        } else if kind == 3 {
            space[target].set_position([100.0, -500.0]);
            space.set_position_func(target, |body, _, _| body.set_position([100.0, 500.0]))?;
        }
        space.step(DT)?;
        assert_eq!(space[shot].position(), vect(200.0, 0.0), "{kind}");
    }
    Ok(())
}

#[test]
fn it_slides_along_a_moving_floor_of_many_pieces() -> Result<(), Error> {
    for figure in &figures()[..2] {
        let mut space = Space::new();
        let lift = space.add_body(BodyDef::kinematic().velocity([0.0, 120.0]))?;
        for x in (-1..30).map(|piece| f64::from(piece) * 50.0) {
            space.add_shape(lift, ShapeDef::centered_rect(50.0, 4.0).offset([x, -4.9]))?;
        }
        let shot = fire(&mut space, figure.clone(), vect(0.0, 120.0))?;
        space[shot].set_moment(f64::INFINITY)?;
        space.step(DT)?;
        for _ in 0..30 {
            space[shot].set_velocity([2400.0, -3000.0]);
            space.step(DT)?;
            assert!(space[shot].position().y > space[lift].position().y - 2.0);
        }
        assert!(space[shot].position().x > 1190.0, "{:?}", &space[shot]);
    }
    Ok(())
}

#[test]
fn slow_guarded_bodies_collide_as_they_would_without_it() -> Result<(), Error> {
    let [plain, guarded] = [false, true].map(|guarded| {
        let (mut space, mut random) = (Space::new(), fastrand::Rng::with_seed(4));
        for index in 0..25 {
            let at = vect(f64::from(index % 5 - 2), f64::from(index / 5 - 2)) * 30.0;
            let body = BodyDef::from_shapes().position(at + vect(random.f64(), random.f64()));
            let shapes = [ShapeDef::circle(10.0), ShapeDef::centered_rect(20.0, 20.0)];
            let shape = shapes[random.usize(..2)].clone().mass(1.0).elasticity(0.7);
            add(&mut space, body.velocity(-at).tunneling_guard(guarded), shape)?;
        }
        run(&mut space, 60)?;
        Ok::<_, Error>(space.bodies().map(|body| body.position()).collect::<Vec<_>>())
    });
    assert_eq!(plain?, guarded?);
    Ok(())
}

/// Bullets, crates and a sensor in a room.
fn firefight(seed: u64) -> Result<(Space, Vec<BodyId>), Error> {
    let (mut space, mut random) = (Space::new(), fastrand::Rng::with_seed(seed));
    space.set_gravity([0.0, -500.0]);
    for side in 0..4 {
        let body = BodyDef::fixed().angle(f64::from(side) * TAU / 4.0);
        add(
            &mut space,
            body,
            ShapeDef::centered_rect(2.0, 220.0).offset([101.0, 0.0]).elasticity(1.0),
        )?;
    }
    let gate = ShapeDef::circle(20.0).sensor(true).senses_tunneling(true).contact_events(true);
    add(&mut space, BodyDef::kinematic().velocity([30.0, 0.0]), gate)?;
    let mut shots = Vec::new();
    for index in 0..16 {
        let at = vect(f64::from(index % 4) - 1.5, f64::from(index / 4) - 1.5) * 45.0;
        let figure = figures()[random.usize(..4)].clone().elasticity(random.f64()).friction(0.5);
        if index % 3 == 0 {
            add(&mut space, BodyDef::from_shapes().position(at), figure.mass(5.0))?;
        } else {
            let velocity = Vect::for_angle(random.f64() * TAU) * (random.f64() * 2e4);
            shots.push(fire(&mut space, figure, velocity)?);
            space[shots[shots.len() - 1]].set_position(at);
        }
    }
    Ok((space, shots))
}

#[test]
fn a_firefight_stays_in_its_room_and_replays_on_both_steppers() -> Result<(), Error> {
    for seed in seeds(2) {
        let (mut space, shots) = firefight(seed)?;
        let mut tuned = space.clone();
        tuned.set_stepper(Stepper::Tuned);
        for step in 0..30 {
            let (mut clone, before) = (space.clone(), tuned.snapshot());
            run(&mut tuned, u32::from(step % 5 == 0))?;
            tuned.restore(&before);
            [&mut space, &mut clone, &mut tuned].into_iter().try_for_each(|it| it.step(DT))?;
            assert_eq!([clone.checksum(), tuned.checksum()], [space.checksum(); 2]);
            for at in shots.iter().map(|&shot| space[shot].position()) {
                assert!(at.x.abs().max(at.y.abs()) < 101.0, "seed {seed}, step {step}: {at:?}");
            }
        }
    }
    Ok(())
}

#[test]
fn the_broad_phase_decides_nothing() -> Result<(), Error> {
    for seed in seeds(15) {
        let (mut tree, shots) = firefight(seed)?;
        let mut hashed = tree.clone();
        hashed.use_spatial_hash(15.0, 53)?;
        [&mut tree, &mut hashed].into_iter().try_for_each(|space| space.step(DT))?;
        assert!(shots.iter().all(|&it| tree[it].position() == hashed[it].position()), "{seed}");
    }
    Ok(())
}
