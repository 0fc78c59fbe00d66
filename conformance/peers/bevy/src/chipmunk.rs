use bevy::prelude::*;
use bevy_chipmunk::prelude::*;

use crate::scene::{Piece, SIZE};
use crate::{Engine, PIXELS_PER_METER};

pub struct Chipmunk;

impl Engine for Chipmunk {
    fn install(&self, app: &mut App, gravity: Vec2) {
        app.add_plugins(ChipmunkPlugin::default().with_length_unit(PIXELS_PER_METER));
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
        entity.insert((RigidBody::Dynamic, collider, motion));
    }

    fn count_sleepers(&self, world: &mut World) -> usize {
        world.resource::<Physics>().space().bodies().filter(|body| body.is_sleeping()).count()
    }

    fn stop_sleep(&self, world: &mut World) {
        let space = world.resource_mut::<Physics>().into_inner().space_mut();
        let sleepers = space.bodies().filter(|body| body.is_sleeping());
        let sleepers: Vec<_> = sleepers.map(|body| body.id()).collect();
        // This wakes them all.
        space.set_sleep_time_threshold(1e9);
        sleepers.into_iter().for_each(|id| space.sleep(id).expect("it slept before"));
    }
}
