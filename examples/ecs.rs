//! A space as a resource in `bevy_ecs`: balls fall through a goal, which scores and despawns them.
//!
//! Entities keep their body's id in a component, and bodies and shapes keep their entity as user
//! data. No callback is needed: systems poll the step's contact events, and copy the poses of only
//! those bodies that moved.
//!
//! Bevy is large, so this example belongs to the separate workspace in `ecosystem/`:
//!
//! ```text
//! cargo run --manifest-path ecosystem/Cargo.toml --example ecs
//! ```

use bevy_ecs::prelude::*;
use chipmunk::{Bb, BodyDef, BodyId, ContactEventKind, Pose, ShapeDef, Space};

#[derive(Resource)]
struct Physics(Space);

#[derive(Resource, Default)]
struct Score(u32);

/// What to add to the space for a new entity.
#[derive(Component)]
#[require(Placement)]
struct Blueprint(BodyDef, ShapeDef);

#[derive(Component)]
struct RigidBody(BodyId);

/// Where a renderer would draw the entity.
#[derive(Component, Default)]
struct Placement(Pose);

#[derive(Component)]
struct Goal;

fn add_bodies(
    mut commands: Commands,
    mut physics: ResMut<Physics>,
    mut new: Query<(Entity, &Blueprint, &mut Placement), Without<RigidBody>>,
) -> Result {
    for (entity, Blueprint(body, shape), mut placement) in &mut new {
        let body = physics.0.add_body(body.user_data(entity.to_bits()))?;
        physics.0.add_shape(body, shape.clone().user_data(entity.to_bits()))?;
        placement.0 = Pose::from(&physics.0[body]);
        commands.entity(entity).insert(RigidBody(body));
    }
    Ok(())
}

/// However an entity loses its component, its body goes too.
fn remove_body(
    removal: On<Remove<RigidBody>>,
    bodies: Query<&RigidBody>,
    mut physics: ResMut<Physics>,
) -> Result {
    Ok(physics.0.remove(bodies.get(removal.entity)?.0)?)
}

fn step(mut physics: ResMut<Physics>) -> Result {
    Ok(physics.0.step(1.0 / 60.0)?)
}

/// Static and sleeping bodies are left alone, so Bevy's change detection skips them too.
fn copy_poses(physics: Res<Physics>, mut placements: Query<&mut Placement>) -> Result {
    for body in physics.0.moved_bodies() {
        placements.get_mut(Entity::from_bits(body.user_data()))?.0 = Pose::from(body);
    }
    Ok(())
}

fn score_goals(
    mut commands: Commands,
    physics: Res<Physics>,
    goals: Query<(), With<Goal>>,
    mut score: ResMut<Score>,
) {
    for event in physics.0.contact_events().filter(|event| event.kind == ContactEventKind::Began) {
        // The shape that asked for events comes first.
        let [listener, other] = event.shape_user_data.map(Entity::from_bits);
        if goals.contains(listener) {
            score.0 += 1;
            commands.entity(other).despawn();
        }
    }
}

fn new_game() -> (World, Schedule) {
    let mut space = Space::new();
    space.set_gravity([0.0, -500.0]);
    space.set_sleep_time_threshold(0.5);

    let mut world = World::new();
    world.insert_resource(Physics(space));
    world.init_resource::<Score>();
    world.add_observer(remove_body);

    let floor = ShapeDef::rect(Bb::new(-200.0, -50.0, 200.0, 0.0));
    let goal = ShapeDef::rect(Bb::new(-50.0, 50.0, 50.0, 80.0)).sensor(true).contact_events(true);
    world.spawn(Blueprint(BodyDef::fixed(), floor));
    world.spawn((Blueprint(BodyDef::fixed(), goal), Goal));
    for i in -3..=3 {
        let ball = BodyDef::from_shapes().position([40.0 * f64::from(i), 200.0]);
        world.spawn(Blueprint(ball, ShapeDef::circle(10.0).mass(1.0)));
    }

    let mut schedule = Schedule::default();
    schedule.add_systems((add_bodies, step, copy_poses, score_goals).chain());
    (world, schedule)
}

fn main() {
    let (mut world, mut schedule) = new_game();
    (0..240).for_each(|_| schedule.run(&mut world));

    println!("{} goals", world.resource::<Score>().0);
    for (entity, Placement(pose)) in world.query::<(Entity, &Placement)>().iter(&world) {
        println!("{entity} is at ({:.1}, {:.1})", pose.position.x, pose.position.y);
    }
}

#[test]
fn three_balls_score_and_go_and_the_rest_lie_on_the_floor_untouched() {
    let (mut world, mut schedule) = new_game();
    (0..240).for_each(|_| schedule.run(&mut world));
    assert_eq!(world.resource::<Score>().0, 3);
    assert_eq!(world.resource::<Physics>().0.shapes().len(), 2 + 4);
    let mut placements = world.query::<Ref<Placement>>();
    let on_floor = |placement: &Ref<Placement>| (placement.0.position.y - 10.0).abs() < 0.5;
    assert_eq!(placements.iter(&world).filter(on_floor).count(), 4);

    world.clear_trackers();
    schedule.run(&mut world);
    assert!(placements.iter(&world).all(|placement| !placement.is_changed()));
}
