//! Collisions, sensors and hooks, with despawning and disabling.

use bevy_ecs::system::SystemParam;

use crate::prelude::*;

fn starts(game: &mut Game) -> Vec<[Entity; 2]> {
    game.take::<CollisionStart>().iter().map(|it| [it.collider, it.other_collider]).collect()
}

fn ends(game: &mut Game) -> Vec<[Entity; 2]> {
    game.take::<CollisionEnd>().iter().map(|it| [it.collider, it.other_collider]).collect()
}

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Frozen;

#[test]
fn whatever_leaves_ends_its_contacts_and_drops_its_load() {
    type Change = fn(EntityWorldMut);
    let ways: [(Change, Option<Change>); 4] = [
        (|it| it.despawn(), None),
        (|mut it| _ = it.remove::<Collider>(), None),
        (|mut it| _ = it.insert(Disabled), Some(|mut it| _ = it.remove::<Disabled>())),
        (|mut it| _ = it.insert(Frozen), Some(|mut it| _ = it.remove::<Frozen>())),
    ];
    for (leave, come_back) in ways {
        for is_body in [false, true] {
            let mut game = Game::new();
            game.world().register_disabling_component::<Frozen>();
            let floor = game.add_floor();
            if is_body {
                game.entity(floor).insert(RigidBody::Static);
            }
            let load = game.spawn((block(0.0, 9.95), CollidingEntities::default()));
            game.run(100);
            assert!(game.body(load).is_sleeping());
            assert_eq!((starts(&mut game), ends(&mut game)), (vec![[load, floor]], vec![]));
            assert_eq!(**game.get::<CollidingEntities>(load), [floor]);

            leave(game.entity(floor));
            game.run(8);
            let [end] = game.take::<CollisionEnd>()[..] else { panic!("not one end") };
            assert_eq!((end.other_collider, end.other_body), (floor, is_body.then_some(floor)));
            assert!(game.get::<CollidingEntities>(load).is_empty() && game.position(load).y < 6.0);

            if let Some(come_back) = come_back {
                come_back(game.entity(floor));
                game.run(60);
                assert_eq!(starts(&mut game), [[load, floor]]);
                assert_near(game.position(load), [0.0, 10.0], 0.2);
            }
        }
    }
}

#[test]
fn a_despawn_is_noticed_after_many_frames_without_a_tick() {
    let mut game = Game::new();
    let body = game.spawn(ball(0.0, 0.0));
    game.run(1);
    game.entity(body).despawn();
    (0..17).for_each(|_| game.frame(0.0625));
    assert_eq!(game.space().shapes().len(), 0);
}

#[test]
fn a_new_collider_collides_in_the_tick_that_spawned_it_even_with_a_sleeper() {
    let mut game = Game::with_floor();
    let sleeper = game.spawn(block(0.0, 10.0));
    game.run(100);
    game.0.add_systems(FixedUpdate, |mut commands: Commands| {
        commands.spawn((Collider::circle(3.0), Sensor, at(0.0, 15.0)));
    });
    game.run(1);
    assert!(matches!(starts(&mut game)[..], [[_, other]] if other == sleeper));
}

#[test]
fn a_sensor_notices_kinematic_bodies_but_no_static_ones_and_pushes_nothing() {
    let mut game = Game::weightless();
    let sensor = game.spawn((Collider::circle(20.0), Sensor));
    game.spawn((RigidBody::Static, Collider::circle(1.0), at(0.0, 18.0)));
    for kind in [RigidBody::Kinematic, RigidBody::Dynamic] {
        let visitor = game.spawn((
            kind,
            Collider::circle(5.0),
            at(-50.0, 0.0),
            LinearVelocity(vec2(640.0, 0.0)),
        ));
        game.run(10);
        assert_eq!(
            (starts(&mut game), ends(&mut game)),
            (vec![[sensor, visitor]], vec![[sensor, visitor]])
        );
        assert_eq!(game.position(visitor), vec2(50.0, 0.0));
    }
}

#[test]
fn no_events_come_unasked() {
    let mut game = Game::with_floor();
    let ball = game.spawn(ball(0.0, 20.0));
    game.run(30);
    assert!(starts(&mut game).is_empty());
    game.entity(ball).insert(CollidingEntities::default());
    game.run(1);
    assert_eq!((starts(&mut game).len(), game.get::<CollidingEntities>(ball).len()), (1, 1));
}

#[test]
fn observers_hear_on_each_side_and_may_despawn() {
    let mut game = Game::new();
    let floor = game.add_floor();
    game.entity(floor).insert(CollisionEventsEnabled);
    let body = game.spawn((RigidBody::Dynamic, CollisionEventsEnabled, at(7.0, 30.0)));
    let foot = game.spawn((Collider::circle(10.0), ChildOf(body)));
    game.entity(floor).observe(move |hit: On<CollisionStart>| {
        assert_eq!((hit.collider, hit.other_collider, hit.other_body), (floor, foot, Some(body)));
        assert!(hit.normal == Vec2::Y && hit.impulse.y < 0.0);
    });
    game.entity(body).observe(
        move |hit: On<CollisionStart>, _: SpatialQuery, mut commands: Commands| {
            assert_eq!((hit.collider, hit.body, hit.other_collider), (foot, Some(body), floor));
            assert!(hit.normal == Vec2::NEG_Y && hit.impulse.y > 0.0 && hit.point.x == 7.0);
            commands.entity(hit.entity).despawn();
        },
    );
    game.entity(floor).observe(|end: On<CollisionEnd>, mut commands: Commands| {
        commands.entity(end.entity).despawn();
    });
    game.run(30);
    assert_eq!(
        (starts(&mut game).len(), ends(&mut game).len(), game.space().shapes().len()),
        (1, 1, 0)
    );
}

#[test]
fn one_collision_lasts_over_tiles_and_while_the_body_is_mirrored() {
    let mut game = Game::new();
    let map = TileMap::from_fn(40, 2, |_, _| true).unwrap();
    let level = game.spawn(Collider::tiles(map, Vec2::splat(16.0)));
    let sled = (block(20.0, 9.95), Friction(0.0), LinearVelocity(vec2(200.0, 0.0)));
    let sled = game.spawn((sled, CollidingEntities::default()));
    for _ in 0..20 {
        game.run(5);
        game.edit::<Transform>(sled).scale.x *= -1.0;
        assert_eq!(**game.get::<CollidingEntities>(sled), [level]);
    }
    assert_eq!((starts(&mut game), ends(&mut game)), (vec![[sled, level]], vec![]));
    assert_near(game.velocity(sled), [200.0, 0.0], 0.5);
}

#[test]
fn digging_drops_what_lay_there_and_wakes_nothing_else() {
    const ICE: u8 = 1;
    let mut game = Game::new();
    let map =
        TileMap::from_fn(40, 4, |_, _| true).unwrap().with_material(ICE, |it| it.friction(0.0));
    let level = game.spawn((Collider::tiles(map, Vec2::splat(32.0)), Friction(0.5)));
    let [near, far] = [48.0, 1000.0].map(|x| game.spawn(block(x, 10.0)));
    game.run(100);
    assert!(game.body(far).is_sleeping());
    let mut collider = game.edit::<Collider>(level);
    collider.as_tiles_mut().unwrap().set_tile(1, 0, Tile::EMPTY).unwrap();
    collider.as_tiles_mut().unwrap().set_tile(1, 1, Tile::SOLID.with_material(ICE)).unwrap();
    game.run(50);
    assert_near(game.position(near), [48.0, -22.0], 0.3);
    assert!(game.body(far).is_sleeping());
    let friction =
        |body| game.body(body).contacts().next().map(|it| game.space()[it.shapes[1]].friction());
    assert_eq!([near, far].map(friction), [Some(0.0), Some(0.5)]);
}

#[derive(Component)]
enum Special {
    Belt(f64),
    Ghost,
}

#[derive(SystemParam)]
struct Specials<'w, 's>(Query<'w, 's, &'static Special>);

impl CollisionHooks for Specials<'_, '_> {
    fn wants(&self, collider: Entity) -> bool {
        self.0.contains(collider)
    }

    fn begin(&mut self, pair: ContactPair) -> bool {
        !matches!(self.0.get(pair.colliders[0]).unwrap(), Special::Ghost)
    }

    fn pre_solve(&mut self, pair: ContactPair) -> bool {
        if let Ok(Special::Belt(speed)) = self.0.get(pair.colliders[0]) {
            assert_near(pair.normal(), Vec2::Y, 0.01);
            pair.arbiter.set_surface_velocity([-speed, 0.0]);
        }
        true
    }
}

#[test]
fn hooks_borrow_the_game_to_change_and_refuse_contacts() {
    let mut game = Game::with(ChipmunkPlugin::default().with_collision_hooks::<Specials>());
    let floor = game.add_floor();
    game.entity(floor).insert(Special::Belt(80.0));
    game.spawn((Collider::rectangle(99.0, 10.0), at(0.0, 50.0), Special::Ghost));
    let parcel = game.spawn(block(0.0, 80.0));
    game.run(100);
    assert_near(game.velocity(parcel), [80.0, 0.0], 0.1);
    assert!(game.position(parcel).y < 11.0);
}

/// The solver leaves a box a trace of upward speed, which lifts it off a floor that it only grazes.
#[test]
fn a_box_that_is_spawned_on_a_floor_parts_from_it_only_as_in_a_bare_space() {
    use chipmunk::ContactEventKind::{Began, Ended};

    for (height, expected) in [(10.0, &[Began, Ended, Began][..]), (9.99, &[Began])] {
        let mut game = Game::with_floor();
        let load = game.spawn((block(0.0, height), CollisionEventsEnabled));
        PreparePhysics.apply(game.world());
        let (mut bare, mut all) = (game.space().clone(), Vec::new());
        for _ in 0..100 {
            game.run(1);
            bare.step(TICK.into()).unwrap();
            let mut seen = vec![Began; starts(&mut game).len()];
            seen.extend(vec![Ended; ends(&mut game).len()]);
            assert_eq!(seen, bare.contact_events().map(|it| it.kind).collect::<Vec<_>>());
            assert!(!seen.contains(&Ended) || game.body(load).position().y > 10.0);
            all.extend(seen);
        }
        assert_eq!(all, expected);
    }
}
