//! Velocities, forces, mass, sleep and pausing.

use std::f64::consts::PI;

use crate::prelude::*;

#[test]
fn a_ball_driven_into_a_wall_does_not_sink_in() {
    for (speed, radius) in [(60.0, 5.0), (180.0, 20.0), (600.0, 20.0)] {
        let mut game = Game::with_floor();
        game.spawn((Collider::rectangle(100.0, 400.0), at(150.0, 0.0)));
        let ball = game.spawn((
            RigidBody::Dynamic,
            Collider::circle(radius),
            Friction(0.0),
            at(0.0, radius),
        ));
        game.0.add_systems(FixedUpdate, move |mut velocity: Single<&mut LinearVelocity>| {
            velocity.x = speed
        });
        game.run(200);
        assert_near(game.position(ball), [100.0 - radius, radius], 0.2);
    }
}

#[test]
fn only_written_axes_are_replaced() {
    let mut game = Game::new();
    let [free, steered] = [0.0, 100.0].map(|x| game.spawn((ball(x, 0.0), AngularVelocity(0.1))));
    for tick in 0..50 {
        game.edit::<LinearVelocity>(steered).x = tick as f32;
        game.run(1);
    }
    let [free, steered] = [free, steered].map(|it| game.body(it));
    assert_eq!(steered.velocity(), chipmunk::vect(49.0, free.velocity().y));
    assert_eq!(steered.angular_velocity(), free.angular_velocity());
}

#[test]
fn a_written_velocity_first_moves_a_body_a_tick_later_but_a_spawned_one_at_once() {
    for kind in [RigidBody::Dynamic, RigidBody::Kinematic] {
        let mut game = Game::weightless();
        let body = game.spawn((kind, LinearVelocity(vec2(64.0, 0.0))));
        game.run(1);
        assert_eq!(game.position(body), vec2(1.0, 0.0));
        game.edit::<LinearVelocity>(body).0 = vec2(0.0, 128.0);
        game.run(2);
        assert_eq!(game.position(body), vec2(2.0, 2.0));
    }
}

#[test]
fn a_respawned_body_does_not_fall_into_the_floor() {
    let mut game = Game::with_floor();
    let hero = game.spawn(block(5000.0, 0.0));
    game.run(100);
    game.entity(hero).insert((at(0.0, 10.0), LinearVelocity::default()));
    for _ in 0..10 {
        game.run(1);
        assert_near(game.position(hero), [0.0, 10.0], 0.4);
    }
}

#[test]
fn aiming_in_every_frame_is_no_teleport() {
    let mut game = Game::weightless();
    game.spawn((Collider::rectangle(100.0, 400.0), at(150.0, 0.0)));
    let hero = game.spawn((ball(0.0, 0.0), LockedRotation));
    game.0.add_systems(Update, |mut hero: Single<(&mut Transform, &mut LinearVelocity)>| {
        hero.0.rotate_z(0.1);
        hero.1.x = 180.0;
    });
    (0..500).for_each(|_| game.frame(0.4));
    assert_near(game.position(hero), [90.0, 0.0], 0.2);
    assert!((game.body(hero).angle() - 50.0).abs() < 0.5);
}

#[test]
fn forces_last_one_step_and_act_about_the_centre_of_mass() {
    let mut game = Game::weightless();
    let body = game.spawn((block(300.0, 200.0), Mass(2.0), Forces::default()));
    game.edit::<Forces>(body).apply_force(vec2(128.0, 0.0));
    game.edit::<Forces>(body).apply_impulse_at(vec2(0.0, 40.0), vec2(310.0, 200.0));
    game.run(5);
    assert_eq!(game.velocity(body), vec2(1.0, 20.0));
    assert!((game.get::<AngularVelocity>(body).0 - 3.0).abs() < 1e-5);
}

#[test]
fn mass_comes_from_solid_colliders_unless_it_is_given() {
    let mut game = Game::weightless();
    let hammer = game.spawn((RigidBody::Dynamic, Collider::rectangle(10.0, 10.0), at(7.0, 7.0)));
    let head = (Collider::rectangle(10.0, 10.0), ColliderDensity(3.0), at(40.0, 0.0));
    let head = game.spawn((head, ChildOf(hammer)));
    game.spawn((Collider::circle(99.0), Sensor, ChildOf(hammer)));
    let [bare, disc] = [game.spawn(RigidBody::Dynamic), game.spawn(ball(500.0, 0.0))];
    let stick =
        game.spawn((RigidBody::Dynamic, Collider::segment(Vec2::ZERO, Vec2::X), at(900.0, 0.0)));
    game.run(2);
    assert_eq!([bare, stick].map(|it| game.body(it).mass()), [1.0; 2]);
    assert!((game.body(disc).mass() - 100.0 * PI).abs() < 1e-9);
    assert_eq!((game.body(hammer).mass(), game.body(hammer).center_of_gravity().x), (400.0, 30.0));
    let moment = 400.0 * 200.0 / 12.0 + 100.0 * 900.0 + 300.0 * 100.0;
    assert!((game.body(hammer).moment() - moment).abs() < 1e-6);

    game.entity(hammer).insert(Mass(4.0));
    game.run(1);
    assert!((game.body(hammer).moment() - moment / 100.0).abs() < 1e-6);
    game.entity(head).despawn();
    game.run(1);
    assert_eq!((game.body(hammer).mass(), game.body(hammer).center_of_gravity().x), (4.0, 0.0));
    assert_eq!(game.position(hammer), vec2(7.0, 7.0));
}

#[test]
fn settings_can_be_added_and_taken_away() {
    let mut game = Game::new();
    let body = game.spawn((ball(0.0, 0.0), AngularVelocity(2.0), LinearVelocity(vec2(65.0, 0.0))));
    game.entity(body).insert((GravityScale(0.0), LinearDamping(1.0), LockedRotation));
    game.run(1);
    assert_eq!((game.velocity(body), game.get::<AngularVelocity>(body).0), (vec2(64.0, 0.0), 0.0));

    game.entity(body)
        .remove::<(GravityScale, LinearDamping, LockedRotation)>()
        .insert(AngularVelocity(2.0));
    game.run(64);
    assert_near(game.velocity(body), [64.0, -981.0], 0.01);
    assert_eq!(game.get::<AngularVelocity>(body).0, 2.0);
}

#[test]
fn a_body_keeps_its_velocity_through_changes_of_type() {
    let mut game = Game::weightless();
    let body = game.spawn((ball(0.0, 0.0), LinearVelocity(vec2(64.0, 0.0))));
    let kinds = [
        RigidBody::Kinematic,
        RigidBody::Static,
        RigidBody::Dynamic,
        RigidBody::Kinematic,
        RigidBody::Dynamic,
    ];
    for (kind, x) in kinds.into_iter().zip([4.0, 4.0, 8.0, 12.0, 16.0]) {
        game.entity(body).insert(kind);
        game.run(4);
        assert_eq!(game.position(body), vec2(x, 0.0), "{kind:?}");
    }
    assert_eq!(game.take::<PhysicsError>(), []);
}

#[test]
fn bodies_sleep_after_a_second_and_then_change_no_component() {
    let mut game = Game::with_floor();
    let body = game.spawn(block(0.0, 10.0));
    game.run(60);
    assert!(!game.body(body).is_sleeping());
    game.run(20);
    assert!(game.body(body).is_sleeping());

    let changed =
        |game: &mut Game| game.entity(body).get_change_ticks::<Transform>().unwrap().changed;
    let before = changed(&mut game);
    (0..10).for_each(|_| game.frame(0.7));
    assert_eq!(changed(&mut game), before);

    game.edit::<Transform>(body).translation.z = 5.0;
    game.edit::<LinearVelocity>(body).set_changed();
    game.edit::<Collider>(body).set_changed();
    game.run(1);
    assert!(game.body(body).is_sleeping());

    game.edit::<LinearVelocity>(body).y = 300.0;
    game.run(3);
    assert!(game.position(body).y > 15.0);
}

#[test]
fn new_gravity_wakes_every_sleeper() {
    let mut game = Game::with(ChipmunkPlugin::default().with_corrections(false));
    game.add_floor();
    let bodies = [0.0, 50.0, 100.0, 150.0].map(|x| game.spawn(block(x, 10.0)));
    game.run(100);
    game.0.insert_resource(Gravity(vec2(0.0, 500.0)));
    game.run(30);
    assert!(bodies.iter().all(|&body| game.position(body).y > 50.0));
}

#[test]
fn a_world_in_metres_rests_as_closely_as_one_in_pixels() {
    let mut game = Game::with(ChipmunkPlugin::default().with_length_unit(1.0));
    game.add_floor();
    let body = game.spawn((RigidBody::Dynamic, Collider::rectangle(0.2, 0.2), at(0.0, 1.0)));
    game.run(150);
    assert_near(game.position(body), [0.0, 0.1], 0.0015);
    assert!(game.body(body).is_sleeping());
}

#[test]
fn while_paused_it_takes_only_the_steps_that_are_asked_for() {
    let mut game = Game::weightless();
    let body =
        game.spawn((ball(0.0, 0.0), Mass(1.0), LinearVelocity(vec2(64.0, 0.0)), Forces::default()));
    game.0.add_systems(FixedUpdate, |mut forces: Single<&mut Forces>| {
        forces.apply_force(vec2(0.0, 64.0))
    });
    game.physics().pause();
    game.run(10);
    game.physics().step_once();
    game.run(10);
    assert_eq!((game.position(body), game.velocity(body)), (vec2(1.0, 0.0), vec2(64.0, 1.0)));
    game.physics().resume();
    game.run(3);
    assert_eq!(game.position(body).x, 4.0);
}

#[test]
fn a_bullet_stops_at_a_thin_wall_and_is_never_drawn_past_it() {
    let mut game = Game::weightless();
    game.spawn((Collider::rectangle(2.0, 400.0), at(1000.0, 0.0)));
    let bullet = game.spawn((ball(0.0, 0.0), Bullet, LinearVelocity(vec2(20_000.0, 0.0))));
    for _ in 0..40 {
        game.frame(0.3);
        assert!(game.position(bullet).x < 990.0);
    }
    assert_near(game.position(bullet), [989.0, 0.0], 0.5);
}

#[test]
fn layers_decide_what_collides_also_when_they_change_under_a_sleeper() {
    let mut game = Game::new();
    let floor = game.add_floor();
    let ghost = game.spawn((block(0.0, 10.0), CollisionLayers::new(2, 0)));
    let solid = game.spawn((block(50.0, 10.0), CollisionLayers::new(2, 1)));
    game.run(100);
    assert!(game.position(ghost).y < -500.0 && game.body(solid).is_sleeping());
    game.entity(floor).insert(CollisionLayers::new(4, u32::MAX));
    game.run(30);
    assert!(game.position(solid).y < -50.0);
}
