//! A bad value names its entity, leaves it out, and stops nothing else.

use crate::prelude::*;

fn culprits(game: &mut Game) -> Vec<Option<Entity>> {
    game.take::<PhysicsError>().iter().map(|error| error.entity).collect()
}

fn refuses(bad: impl Bundle + Clone, good: impl Bundle + Clone, word: &str) {
    for ticks_before in [0, 3] {
        let mut game = Game::with_floor();
        let [victim, bystander] = [0.0, 100.0].map(|x| game.spawn(ball(x, 30.0)));
        game.run(ticks_before);
        game.entity(victim).insert(bad.clone());
        for _ in 0..15 {
            game.edit::<RigidBody>(victim).set_changed();
            game.frame(3.5);
        }
        let errors = game.take::<PhysicsError>();
        assert!(
            matches!(&errors[..], [it] if it.entity == Some(victim) && it.problem.contains(word)),
            "{word}: {errors:?}"
        );
        assert_eq!(game.physics().shape_ids(victim).count(), 0, "{word}");
        assert_near(game.position(bystander), [100.0, 10.0], 0.3);

        game.entity(victim).insert((at(0.0, 30.0), LinearVelocity::default())).insert(good.clone());
        game.run(50);
        assert_near(game.position(victim), [0.0, 10.0], 0.3);
        assert_eq!(culprits(&mut game), []);
    }
}

#[test]
fn of_bodies() {
    refuses(at(f32::NAN, 0.0), (), "Transform");
    refuses(Transform::from_rotation(Quat::NAN), (), "Transform");
    refuses(Transform::from_scale(Vec3::INFINITY), (), "Transform");
    refuses(LinearVelocity(Vec2::NAN), (), "LinearVelocity");
    refuses(AngularVelocity(f32::INFINITY), AngularVelocity(0.0), "AngularVelocity");
    refuses(Mass(0.0), Mass(1.0), "Mass");
    refuses(GravityScale(f32::NAN), GravityScale(1.0), "GravityScale");
    refuses(LinearDamping(-1.0), LinearDamping(0.0), "LinearDamping");
    refuses(AngularDamping(f32::NAN), AngularDamping(0.0), "AngularDamping");
    refuses(
        Character::new(PlatformerDef::default().run_speed(-1.0)),
        Character::default(),
        "run_speed",
    );
}

#[test]
fn of_colliders() {
    let disc = Collider::circle(10.0);
    refuses(Collider::circle(-1.0), disc.clone(), "radius");
    refuses(Collider::rectangle(f32::NAN, 1.0), disc.clone(), "Collider");
    refuses(Collider::polygon([]), disc.clone(), "Collider");
    refuses(Collider::segment(Vec2::ZERO, Vec2::INFINITY), disc.clone(), "Collider");
    refuses(
        Collider::tiles(TileMap::from_fn(2, 2, |_, _| true).unwrap(), Vec2::NAN),
        disc,
        "Collider",
    );
    refuses(Friction(-1.0), Friction(1.0), "Friction");
    refuses(Restitution(f32::NAN), Restitution(0.0), "Restitution");
    refuses(ColliderDensity(f32::INFINITY), ColliderDensity(1.0), "ColliderDensity");
    refuses(OneWay { up: Vec2::ZERO }, OneWay { up: Vec2::NEG_Y }, "OneWay");
}

#[test]
fn of_joints_keys_forces_and_gravity() {
    let mut game = Game::new();
    let [a, b] =
        [0.0, 50.0].map(|x| game.spawn((ball(x, 0.0), PhysicsKey(x as u64), Forces::default())));
    let nobody = game.spawn(());
    game.run(1);

    let rod = ConstraintDef::pin([0.0, 0.0], [0.0, 0.0]);
    for joint in [
        Joint::new(a, a, rod),
        Joint::new(a, nobody, rod),
        Joint::new(a, b, rod.max_force(f64::NAN)),
    ] {
        let joint = game.spawn(joint);
        game.run(3);
        assert_eq!(culprits(&mut game), [Some(joint)]);
    }

    game.edit::<Forces>(a).apply_impulse(Vec2::NAN);
    game.0.insert_resource(Gravity(Vec2::NAN));
    game.run(54);
    assert_eq!(culprits(&mut game), [None, Some(a)]);
    assert_near(game.velocity(a), [0.0, -981.0], 0.01);

    let twin = game.spawn((ball(200.0, 0.0), PhysicsKey(0)));
    game.run(3);
    assert_eq!((culprits(&mut game), game.body_id(twin)), (vec![Some(twin)], None));
    game.entity(a).despawn();
    game.run(1);
    assert!(game.body_id(twin).is_some());
}

#[test]
fn a_body_that_overflows_is_stopped() {
    let mut game = Game::weightless();
    let rocket = game.spawn((ball(5.0, 0.0), Mass(f32::MIN_POSITIVE), Forces::default()));
    game.edit::<Forces>(rocket).apply_impulse(Vec2::MAX);
    game.run(5);
    assert_eq!((culprits(&mut game), game.position(rocket)), (vec![Some(rocket)], vec2(5.0, 0.0)));
}

#[test]
fn no_mix_of_extreme_values_panics_or_stops_the_steps() {
    const NUMBERS: [f32; 10] =
        [0.0, 1.0, -1.0, 20.0, 300.0, 1e-40, 1e20, f32::MAX, f32::NEG_INFINITY, f32::NAN];
    for seed in 0..12 {
        let (mut game, mut rng) = (Game::with_floor(), fastrand::Rng::with_seed(seed));
        let entities: Vec<_> = (0..6).map(|i| game.spawn(block(i as f32 * 15.0, 10.0))).collect();
        for _ in 0..150 {
            let [x, y, z] = [(); 3]
                .map(|()| NUMBERS[rng.usize(..NUMBERS.len()).min(rng.usize(..NUMBERS.len()))]);
            let (index, other) = (rng.usize(1..6), rng.usize(..6));
            let mut forces = Forces::default();
            forces.apply_impulse_at(vec2(x, y), vec2(z, x));
            let spring =
                ConstraintDef::damped_spring([0.0, 0.0], [1.0, 0.0], x.into(), y.into(), z.into());
            let mut it = game.entity(entities[index]);
            match rng.u8(..13) {
                0 => it.insert(at(x, y)),
                1 => it.insert(at(0.0, 20.0).with_scale(vec3(x, y, z))),
                2 => it.insert((LinearVelocity(vec2(x, y)), AngularVelocity(z))),
                3 => it.insert((Mass(x), GravityScale(y))),
                4 => it.insert(Collider::capsule(x, y)),
                5 => it.insert(Collider::polygon([vec2(x, y), vec2(y, z), Vec2::ZERO, vec2(z, x)])),
                6 => it.insert((Friction(x), Restitution(y), ColliderDensity(z))),
                7 => it.insert(forces),
                8 => it.insert(Joint::new(entities[other], entities[index], spring)),
                9 => it.insert(ChildOf(entities[other % index])),
                10 => it.insert((
                    Character::default(),
                    CharacterInput { run: x, ..Default::default() },
                )),
                11 => it.insert((
                    Bullet,
                    [RigidBody::Dynamic, RigidBody::Kinematic, RigidBody::Static][other % 3],
                )),
                _ => it.retain::<(PhysicsKey, Children)>().insert(block(0.0, 10.0)),
            };
            game.frame(1.5);
        }
        assert_eq!(game.space().step_count(), 225, "seed {seed}");
    }
}
