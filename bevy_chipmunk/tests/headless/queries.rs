//! Casts and tests, and when they see what is new.

use crate::prelude::*;

#[test]
fn casts_find_the_nearest_collider_that_the_filter_admits() {
    let mut game = Game::weightless();
    let gunner = game.spawn(RigidBody::Kinematic);
    let skin = game.spawn((Collider::circle(10.0), ChildOf(gunner)));
    let cloud = game.spawn((Collider::circle(10.0), Sensor, at(50.0, 0.0)));
    let rock = TileMap::from_fn(3, 3, |_, _| true).unwrap();
    let rock = game.spawn((
        Collider::tiles(rock, Vec2::splat(20.0)),
        at(100.0, 30.0),
        CollisionLayers::new(1, 1),
    ));
    let far = game.spawn((Collider::capsule(10.0, 50.0), at(300.0, 20.0)));
    game.run(1);
    game.query(move |query| {
        let others = SpatialFilter::default().without(gunner);
        let all =
            query.ray_hits(Vec2::ZERO, Dir2::X, f32::MAX, &SpatialFilter::default().with_sensors());
        let all: Vec<_> = all.iter().map(|hit| (hit.collider, hit.distance.round())).collect();
        assert_eq!(all, [(skin, 0.0), (cloud, 40.0), (rock, 100.0), (far, 290.0)]);

        let hit = query.cast_ray(Vec2::ZERO, Dir2::X, f32::INFINITY, &others).unwrap();
        assert_eq!((hit.collider, hit.point, hit.normal), (rock, vec2(100.0, 0.0), Vec2::NEG_X));
        assert_eq!(query.cast_ray(Vec2::ZERO, Dir2::X, 99.0, &others), None);
        assert_eq!(
            query
                .cast_ray(Vec2::ZERO, Dir2::X, 999.0, &others.clone().in_layers(2))
                .unwrap()
                .collider,
            far
        );

        let plank = Collider::rectangle(4.0, 40.0);
        let lying = Isometry2d::new(Vec2::ZERO, Rot2::FRAC_PI_2);
        let hit = query.cast_shape(&plank, lying, Dir2::X, f32::MAX, &others).unwrap();
        assert_eq!((hit.collider, hit.distance.round()), (rock, 80.0));
        assert_eq!(query.shape_intersections(&plank, vec2(120.0, 0.0), &others), [rock]);
        assert_eq!(query.point_intersections(vec2(120.0, 10.0), &others), [rock]);
        assert_eq!(
            query.nearest(vec2(250.0, 0.0), 99.0, &others).map(|hit| hit.distance),
            Some(40.0)
        );

        assert_eq!(query.cast_ray(Vec2::NAN, Dir2::X, 999.0, &others), None);
        assert_eq!(query.cast_shape(&plank, Vec2::NAN, Dir2::X, 999.0, &others), None);
        assert_eq!(query.nearest(Vec2::ZERO, f32::NAN, &others), None);
    });
}

#[test]
fn a_tick_sees_what_was_spawned_before_it() {
    #[derive(Resource)]
    struct Found(Vec<Entity>);

    let mut game = Game::new();
    game.0.add_systems(FixedUpdate, |query: SpatialQuery, mut commands: Commands| {
        commands.insert_resource(Found(
            query.point_intersections(Vec2::ZERO, &SpatialFilter::default()),
        ));
    });
    let ball = game.spawn(ball(0.0, 0.0));
    game.run(1);
    assert_eq!(game.world().resource::<Found>().0, [ball]);
}

#[test]
fn a_command_or_a_paused_frame_shows_what_is_new() {
    let ways: [fn(&mut Game); 3] = [
        |game| PreparePhysics.apply(game.world()),
        |game| {
            game.physics().pause();
            game.frame(0.0);
        },
        |game| {
            game.world().resource_mut::<Time<Virtual>>().pause();
            game.frame(1.0);
        },
    ];
    for prepare in ways {
        let mut game = Game::new();
        let ball = game.spawn(ball(0.0, 0.0));
        assert!(game.colliders_at(0.0, 0.0).is_empty());
        prepare(&mut game);
        assert_eq!(game.colliders_at(0.0, 0.0), [ball]);
        game.entity(ball).insert(at(90.0, 0.0));
        prepare(&mut game);
        assert_eq!((game.colliders_at(90.0, 0.0), game.space().step_count()), (vec![ball], 0));
    }
}
