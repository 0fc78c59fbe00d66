use avian2d::prelude::*;
use bevy::prelude::*;

use crate::scene::{Piece, SIZE};
use crate::{Engine, PIXELS_PER_METER};

pub struct Avian;

impl Engine for Avian {
    fn install(&self, app: &mut App, gravity: Vec2) {
        app.add_plugins(PhysicsPlugins::default().with_length_unit(PIXELS_PER_METER));
        app.insert_resource(Gravity(gravity));
    }

    fn make_wall(&self, mut entity: EntityWorldMut, size: Vec2) {
        entity.insert((RigidBody::Static, Collider::rectangle(size.x, size.y)));
    }

    fn make_idler(&self, mut entity: EntityWorldMut) {
        entity.insert((RigidBody::Dynamic, Collider::rectangle(SIZE, SIZE), GravityScale(0.0)));
    }

    fn make_piece(&self, mut entity: EntityWorldMut, piece: &Piece) {
        let collider = if piece.is_disc {
            Collider::circle(SIZE / 2.0)
        } else {
            Collider::rectangle(SIZE, SIZE)
        };
        let motion = (LinearVelocity(piece.velocity), AngularVelocity(piece.spin));
        entity.insert((RigidBody::Dynamic, collider, motion, SleepingDisabled));
    }

    fn count_sleepers(&self, world: &mut World) -> usize {
        world.query::<&Sleeping>().iter(world).count()
    }
}
