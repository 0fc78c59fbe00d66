//! Parents, scales and mirrors.

use std::f32::consts::PI;

use crate::prelude::*;

fn random_transform(rng: &mut fastrand::Rng, is_uniform: bool) -> Transform {
    let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
    let size = vec2(between(0.5, 2.0), between(0.5, 2.0));
    let size = if is_uniform { size.xx() } else { size };
    let signs = vec2(between(-1.0, 2.0), between(-1.0, 2.0)).signum();
    let turned_over = if between(0.0, 4.0) < 1.0 { PI } else { 0.0 };
    Transform {
        translation: vec3(between(-99.0, 99.0), between(-99.0, 99.0), between(0.0, 9.0)),
        rotation: Quat::from_rotation_z(between(-PI, PI)) * Quat::from_rotation_y(turned_over),
        scale: (size * signs).extend(between(-1.0, 1.0).round()),
    }
}

#[test]
fn colliders_lie_where_bevy_draws_them() {
    let corners = [vec2(0.0, 0.0), vec2(30.0, 0.0), vec2(5.0, 10.0)];
    let kinds =
        [None, Some(RigidBody::Static), Some(RigidBody::Kinematic), Some(RigidBody::Dynamic)];
    let (mut game, mut rng) = (Game::weightless(), fastrand::Rng::with_seed(1));
    for case in 0..200 {
        let root = game.spawn(random_transform(&mut rng, case % 4 >= 2));
        let body = game.spawn((random_transform(&mut rng, false), ChildOf(root)));
        if let Some(kind) = kinds[case % 4] {
            game.entity(body).insert((
                kind,
                AngularVelocity(9.0),
                LinearVelocity(vec2(50.0, 20.0)),
            ));
        }
        let arm = game.spawn((random_transform(&mut rng, false), ChildOf(body)));
        let tip = game.spawn((
            random_transform(&mut rng, false),
            Collider::polygon(corners),
            ChildOf(arm),
        ));

        for moved in [root, body, arm, tip] {
            let written = random_transform(&mut rng, moved == root && case % 4 >= 2);
            game.entity(moved).insert(written);
            game.run(2);
            let kept = game.get::<Transform>(moved);
            assert_eq!((kept.translation.z, kept.scale), (written.translation.z, written.scale));

            let shape = game.physics().shape_ids(tip).next().unwrap();
            let chipmunk::Geometry::Polygon { vertices, .. } = game.space()[shape].world_geometry()
            else {
                panic!("not a polygon");
            };
            for corner in corners {
                let drawn = game.get::<GlobalTransform>(tip).transform_point(corner.extend(0.0));
                let drawn = chipmunk::vect(drawn.x.into(), drawn.y.into());
                assert!(
                    vertices.iter().any(|it| it.near(drawn, 0.01)),
                    "case {case}: {drawn:?} {vertices:?}"
                );
            }
        }
        game.entity(root).despawn();
    }
    game.run(1);
    assert_eq!(game.take::<PhysicsError>(), []);
    assert_eq!((game.space().bodies().len(), game.space().shapes().len()), (1, 0));
}

#[test]
fn a_circle_takes_the_larger_scale() {
    let mut game = Game::with_floor();
    let ball = game.spawn(ball(0.0, 0.0));
    game.entity(ball).insert(at(0.0, 50.0).with_scale(vec3(-3.0, 2.0, 0.0)));
    game.run(100);
    assert_near(game.position(ball), [0.0, 30.0], 0.2);
}

#[test]
fn a_collider_belongs_to_its_nearest_body_as_that_changes() {
    let mut game = Game::weightless();
    let [outer, other] = [0.0, 300.0].map(|x| game.spawn((RigidBody::Kinematic, at(x, 0.0))));
    let inner = game.spawn((RigidBody::Kinematic, ChildOf(outer)));
    let collider = game.spawn((Collider::circle(5.0), ChildOf(inner)));
    let owner = |game: &mut Game| {
        game.run(1);
        game.query(|query| query.nearest(Vec2::ZERO, 999.0, &SpatialFilter::default()))
            .map(|hit| hit.body)
    };
    assert_eq!(owner(&mut game), Some(Some(inner)));
    game.entity(inner).remove::<RigidBody>();
    assert_eq!(owner(&mut game), Some(Some(outer)));
    game.entity(inner).insert(ChildOf(other));
    assert_eq!(owner(&mut game), Some(Some(other)));
    game.entity(other).insert(Disabled);
    assert_eq!(owner(&mut game), None);
    game.entity(collider).remove::<ChildOf>();
    assert_eq!(owner(&mut game), Some(None));
}

#[test]
fn a_body_below_another_goes_its_own_way_but_is_teleported_with_it() {
    let mut game = Game::with_floor();
    let parent = (RigidBody::Kinematic, AngularVelocity(2.0), LinearVelocity(vec2(50.0, 0.0)));
    let parent = game.spawn((parent, at(0.0, 300.0)));
    let child = game.spawn((block(0.0, -250.0), ChildOf(parent)));
    game.run(150);
    assert!(game.body(child).is_sleeping());
    assert_near(game.position(child), [0.0, 10.0], 0.2);

    game.edit::<Transform>(parent).translation.x += 400.0;
    game.run(1);
    assert_near(game.position(child), [400.0, 10.0], 0.3);
}

#[test]
fn a_concave_polygon_holds_a_ball_in_its_notch() {
    let mut game = Game::new();
    let cup = [(-50, 60), (-50, -20), (50, -20), (50, 60), (30, 60), (30, 0), (-30, 0), (-30, 60)];
    game.spawn(Collider::polygon(cup.map(|(x, y)| ivec2(x, y).as_vec2())));
    let ball = game.spawn(ball(0.0, 100.0));
    game.run(100);
    assert_near(game.position(ball), [0.0, 10.0], 0.2);
}

#[test]
fn a_clone_of_an_entity_is_an_object_of_its_own() {
    let mut game = Game::with_floor();
    let original = game.spawn(block(0.0, 10.0));
    game.run(5);
    let clone = game.entity(original).clone_and_spawn();
    game.edit::<Transform>(clone).translation.y = 40.0;
    game.run(100);
    assert_near(game.position(clone), [0.0, 30.0], 0.5);
    game.entity(original).despawn();
    game.run(100);
    assert_near(game.position(clone), [0.0, 10.0], 0.5);
    assert_eq!(game.take::<PhysicsError>(), []);
}

#[test]
fn entities_from_before_the_plugin_are_simulated() {
    let mut app = App::new();
    let bodies = [0.0, 50.0].map(|x| app.world_mut().spawn(ball(x, 0.0)).id());
    app.add_plugins((bevy_time::TimePlugin, TransformPlugin, ChipmunkPlugin::default()));
    let mut game = Game(app);
    game.run(30);
    assert!(bodies.iter().all(|&body| game.position(body).y < -50.0));
}
