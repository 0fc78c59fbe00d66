//! Joints, as their bodies come and go.

use crate::prelude::*;

/// A hook, a bob that hangs 100 below it, and their joint.
fn pendulum(game: &mut Game) -> [Entity; 3] {
    let hook = game.spawn((RigidBody::Static, at(0.0, 100.0)));
    let bob = game.spawn(ball(0.0, 0.0));
    [hook, bob, game.spawn(Joint::new(hook, bob, ConstraintDef::pivot_at([0.0, 100.0])))]
}

#[test]
fn despawning_a_joint_or_its_other_body_drops_a_sleeping_load() {
    for gone in [0, 2] {
        let mut game = Game::new();
        let parts = pendulum(&mut game);
        game.run(100);
        assert!(game.body(parts[1]).is_sleeping());
        game.entity(parts[gone]).despawn();
        game.run(30);
        assert!(game.position(parts[1]).y < -50.0);
        assert_eq!(game.take::<PhysicsError>(), []);
        assert_eq!(game.space().constraints().len(), 0);
    }
}

#[test]
fn a_joint_returns_with_its_old_anchors() {
    for disabled in 0..3 {
        let mut game = Game::new();
        let parts @ [hook, bob, _] = pendulum(&mut game);
        game.run(5);
        game.entity(parts[disabled]).insert(Disabled);
        game.run(5);
        assert_eq!(game.space().constraints().len(), 0);
        game.entity(hook).insert(at(500.0, 100.0));
        game.entity(bob).insert((at(500.0, 0.0), LinearVelocity::default()));
        game.entity(parts[disabled]).remove::<Disabled>();
        game.run(50);
        assert_near(game.position(bob), [500.0, 0.0], 0.01);
    }
}

#[test]
fn a_joint_that_nothing_can_yield_to_waits_and_does_not_stop_the_world() {
    let mut game = Game::new();
    let [_, bob, joint] = pendulum(&mut game);
    let stone = game.spawn(ball(500.0, 0.0));
    game.run(1);
    game.entity(bob).insert(RigidBody::Kinematic);
    game.run(63);
    assert_near(game.velocity(stone), [0.0, -981.0], 0.01);
    assert_eq!(
        game.take::<PhysicsError>().iter().map(|it| it.entity).collect::<Vec<_>>(),
        [Some(joint)]
    );

    game.entity(bob).insert(RigidBody::Dynamic);
    game.run(50);
    assert_near(game.position(bob), [0.0, 0.0], 0.01);
}

#[test]
fn a_motor_and_a_target_change_without_a_new_joint() {
    let mut game = Game::weightless();
    let [post, wheel, puck] =
        [game.spawn(RigidBody::Static), game.spawn(ball(0.0, 0.0)), game.spawn(ball(99.0, 0.0))];
    let axle = game.spawn(Joint::new(post, wheel, ConstraintDef::revolute_at([0.0, 0.0])));
    let hand = game.spawn(Joint::new(post, puck, ConstraintDef::mouse_at([99.0, 0.0])));
    game.run(100);
    let ids = |game: &mut Game| [axle, hand].map(|it| game.physics().constraint_id(it));
    let before = ids(&mut game);

    let drive = |game: &mut Game, speed| {
        let mut joint = game.edit::<Joint>(axle);
        *joint.def_mut() = joint.def().motor(speed, 1e9);
    };
    drive(&mut game, 3.0);
    if let chipmunk::Joint::Mouse { target, .. } = &mut game.edit::<Joint>(hand).def_mut().joint {
        target.y = 50.0;
    }
    game.run(100);
    assert_eq!((ids(&mut game), game.get::<AngularVelocity>(wheel).0), (before, 3.0));
    assert_near(game.position(puck), [99.0, 50.0], 0.1);

    drive(&mut game, f64::INFINITY);
    game.run(3);
    assert_eq!((ids(&mut game), game.take::<PhysicsError>().len()), ([None, before[1]], 1));
}

#[test]
fn an_overloaded_joint_breaks_once_and_can_be_made_again() {
    let mut game = Game::new();
    let [hook, bob, rope] = pendulum(&mut game);
    game.entity(bob).insert(Mass(1.0));
    game.edit::<Joint>(rope).def_mut().break_force = 1500.0;
    game.run(20);
    assert_eq!(game.take::<JointBroken>(), []);

    let joint = game.get::<Joint>(rope).clone();
    game.entity(bob).insert(Mass(2.0));
    game.run(20);
    assert!(
        matches!(game.take::<JointBroken>()[..], [it] if [it.body_a, it.body_b, it.entity] == [hook, bob, rope])
    );
    assert!(!game.entity(rope).contains::<Joint>() && game.position(bob).y < -20.0);

    game.entity(bob).insert((Mass(1.0), at(0.0, 0.0), LinearVelocity::default()));
    game.entity(rope).insert(joint);
    game.run(20);
    assert_near(game.position(bob), [0.0, 0.0], 0.01);
}
