//! What is drawn between ticks.

use crate::prelude::*;

#[derive(Resource, Default)]
struct Seen(Vec<f32>);

fn watch(body: Single<&Transform, With<RigidBody>>, mut seen: ResMut<Seen>) {
    seen.0.push(body.translation.x);
}

#[test]
fn a_camera_in_update_sees_even_motion_at_any_frame_rate() {
    for (smoothing, delay) in [(Smoothing::Ahead, 0.0), (Smoothing::Behind, 1.0)] {
        for frame in [0.25, 0.4375, 1.0625, 2.5] {
            let mut game = Game::weightless();
            game.spawn((ball(0.0, 0.0), smoothing, LinearVelocity(vec2(640.0, 0.0))));
            game.run(1);
            game.0.init_resource::<Seen>().add_systems(Update, watch);
            (0..40).for_each(|_| game.frame(frame));
            for (count, x) in game.world().resource::<Seen>().0.iter().enumerate() {
                let ticks = 1.0 + (count + 1) as f32 * frame - delay;
                assert!((x - 10.0 * ticks).abs() < 0.001, "{smoothing:?} at {frame}: {x}");
            }
        }
    }
}

#[test]
fn the_game_sees_true_poses_in_its_ticks_and_with_smoothing_off() {
    let mut game = Game::weightless();
    let body = game.spawn((ball(0.0, 0.0), LinearVelocity(vec2(64.0, 0.0))));
    game.0.init_resource::<Seen>().add_systems(FixedUpdate, watch);
    (0..11).for_each(|_| game.frame(0.375));
    assert_eq!(game.world().resource::<Seen>().0, [0.0, 1.0, 2.0, 3.0]);
    game.entity(body).insert(Smoothing::Off);
    game.frame(1.5);
    assert_eq!(game.position(body).x, 5.0);
}

#[test]
fn the_frame_rate_does_not_change_the_simulation() {
    let digests = [0.125, 0.75, 1.0, 3.0].map(|frame| {
        let mut game = Game::with_floor();
        let tilted = at(0.0, 20.0).with_rotation(Quat::from_rotation_z(0.3));
        let level = game.spawn(tilted.with_scale(vec3(-1.5, 1.5, 1.0)));
        let carrier = game.spawn((block(0.0, 30.0), ChildOf(level)));
        game.spawn((block(5.0, 40.0), ChildOf(carrier)));
        game.spawn((block(8.0, 200.0), Smoothing::Behind));
        (0..(60.0 / frame) as u32).for_each(|_| game.frame(frame));
        PhysicsSnapshot::take(game.world()).digest()
    });
    assert_eq!(digests, [digests[0]; 4]);
}

#[test]
fn a_teleport_is_not_smoothed() {
    for smoothing in [Smoothing::Ahead, Smoothing::Behind] {
        let mut game = Game::weightless();
        let body = game.spawn((ball(0.0, 0.0), smoothing, LinearVelocity(vec2(64.0, 64.0))));
        game.frame(2.25);
        game.edit::<Transform>(body).translation.x = 500.0;
        for _ in 0..8 {
            game.frame(0.25);
            assert!((500.0..503.0).contains(&game.position(body).x), "{}", game.position(body));
        }
        assert_eq!(game.body(body).position(), chipmunk::vect(502.0, 4.0));
    }
}

#[test]
fn a_falling_and_spinning_body_is_drawn_where_it_then_goes() {
    let mut game = Game::new();
    let body = game.spawn((RigidBody::Dynamic, AngularVelocity(3.0)));
    game.spawn((Collider::circle(5.0), at(30.0, 0.0), ChildOf(body)));
    let rider = game.spawn((ball(200.0, 0.0), GravityScale(-1.0), ChildOf(body)));
    game.run(20);
    game.frame(0.999);
    let (drawn, rotation) =
        ([body, rider].map(|it| game.position(it)), game.get::<Transform>(body).rotation);
    game.frame(0.002);
    assert_eq!(game.space().step_count(), 21);
    assert_near(game.position(body), drawn[0], 0.1);
    assert_near(game.position(rider), drawn[1], 0.1);
    assert!(game.get::<Transform>(body).rotation.angle_between(rotation) < 0.002);
}

#[test]
fn a_body_that_is_disabled_between_ticks_returns_at_its_true_pose() {
    let mut game = Game::weightless();
    let body = game.spawn((ball(0.0, 0.0), LinearVelocity(vec2(64.0, 0.0))));
    game.frame(2.5);
    game.entity(body).insert(Disabled);
    game.frame(3.5);
    game.entity(body).remove::<Disabled>();
    game.run(1);
    assert_eq!(game.position(body).x, 3.0);
}

#[test]
fn preparing_on_demand_leaves_poses_smoothed() {
    let mut game = Game::weightless();
    let body = game.spawn((ball(0.0, 0.0), LinearVelocity(vec2(64.0, 0.0))));
    game.0.add_systems(Update, |mut commands: Commands| commands.queue(PreparePhysics));
    game.frame(2.5);
    assert_eq!((game.position(body).x, game.body(body).position().x), (2.5, 2.0));
}

#[test]
fn pausing_virtual_time_holds_a_body_where_it_is_drawn() {
    let mut game = Game::weightless();
    let body = game.spawn((ball(0.0, 0.0), LinearVelocity(vec2(64.0, 0.0))));
    game.frame(2.5);
    game.world().resource_mut::<Time<Virtual>>().pause();
    for _ in 0..3 {
        game.frame(0.75);
        assert_eq!(game.position(body).x, 2.5);
    }
    game.world().resource_mut::<Time<Virtual>>().unpause();
    game.frame(0.75);
    assert_eq!(game.position(body).x, 3.25);
}
