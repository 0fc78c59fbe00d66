use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use crate::scene::{Piece, SIZE};
use crate::{Engine, PIXELS_PER_METER};

pub struct Rapier;

fn square() -> Collider {
    Collider::cuboid(SIZE / 2.0, SIZE / 2.0)
}

impl Engine for Rapier {
    fn install(&self, app: &mut App, gravity: Vec2) {
        let dt = app.world().resource::<Time<Fixed>>().timestep().as_secs_f32();
        let plugin = RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(PIXELS_PER_METER);
        app.insert_resource(TimestepMode::Fixed { dt, substeps: 1 });
        app.add_plugins(plugin.in_fixed_schedule());
        app.add_systems(Startup, move |mut settings: Single<&mut RapierConfiguration>| {
            settings.gravity = gravity;
        });
    }

    fn make_wall(&self, mut entity: EntityWorldMut, size: Vec2) {
        entity.insert((RigidBody::Fixed, Collider::cuboid(size.x / 2.0, size.y / 2.0)));
    }

    fn make_idler(&self, mut entity: EntityWorldMut) {
        entity.insert((RigidBody::Dynamic, square(), GravityScale(0.0), Sleeping::default()));
    }

    fn make_piece(&self, mut entity: EntityWorldMut, piece: &Piece) {
        let collider = if piece.is_disc { Collider::ball(SIZE / 2.0) } else { square() };
        let motion = Velocity { linear: piece.velocity, angular: piece.spin };
        entity.insert((RigidBody::Dynamic, collider, motion, Sleeping::disabled()));
    }

    fn count_sleepers(&self, world: &mut World) -> usize {
        world.query::<&Sleeping>().iter(world).filter(|it| it.sleeping).count()
    }
}
