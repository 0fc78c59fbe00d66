//! A ball that is steered into a pillar, and does not sink in. It needs no window.

use bevy::prelude::*;
use bevy_chipmunk::prelude::*;

#[derive(Component, Default)]
pub struct Controls {
    /// From -1 for left to 1 for right.
    pub steer: f32,
    pub float: bool,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Gravity(Vec2::new(0.0, -100.0)))
        .add_systems(Startup, spawn_scene)
        .add_systems(FixedUpdate, steer);
}

fn spawn_scene(mut commands: Commands) {
    let ball = (RigidBody::Dynamic, Collider::circle(20.0), Friction(1.0), Restitution(1.0));
    commands.spawn((ball, Controls::default(), Transform::from_xyz(-200.0, 120.0, 0.0)));
    for (width, height, y) in [(560.0, 80.0, -200.0), (40.0, 100.0, -110.0)] {
        let wall = (Collider::rectangle(width, height), Friction(1.0), Restitution(0.2));
        commands.spawn((wall, Transform::from_xyz(0.0, y, 0.0)));
    }
}

fn steer(ball: Single<(&Controls, &mut LinearVelocity)>) {
    let (controls, mut velocity) = ball.into_inner();
    velocity.x = controls.steer * 120.0;
    if controls.float {
        velocity.0 = Vec2::new(0.0, 100.0);
    }
}
