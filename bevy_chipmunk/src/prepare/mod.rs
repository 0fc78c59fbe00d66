//! Bringing the space into line with the components, in the order of keys.

mod bodies;
mod colliders;
mod joints;
mod links;
mod mass;
mod steering;

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;

use crate::frame::to_vect;
use crate::watch::Suspects;
use crate::{Gravity, Physics, PhysicsKey};

/// A command that runs [`Prepare`](crate::PhysicsSystems::Prepare) at once, so that
/// [queries](crate::SpatialQuery) find what was just spawned or moved:
/// `commands.queue(PreparePhysics)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PreparePhysics;

impl Command for PreparePhysics {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.try_resource_scope(|world, mut physics: Mut<Physics>| {
            let was_smoothed = physics.smoother.is_shown();
            physics.prepare(world);
            if was_smoothed {
                physics.show_smoothed_poses(world);
            }
        });
    }
}

/// What one stage of `Prepare` leaves for later ones.
#[derive(Default)]
struct Agenda {
    /// Bodies whose mass may have changed.
    to_weigh: BTreeSet<PhysicsKey>,
    /// Bodies that were spawned, teleported or given another type.
    placed: BTreeSet<PhysicsKey>,
    /// Joints that went with a body.
    joints: Vec<PhysicsKey>,
}

fn sorted(keys: impl Iterator<Item = PhysicsKey>) -> Vec<PhysicsKey> {
    let mut keys: Vec<_> = keys.collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

impl Physics {
    pub(crate) fn prepare(&mut self, world: &mut World) {
        self.show_true_poses(world);
        self.follow_gravity(world);

        let Suspects { mut edited, steered } = self.watch.take_suspects(world);
        // A bad velocity takes a body out of the space, and a good one may bring it back.
        edited.extend(steered.iter().filter(|&&entity| !self.can_steer(world, entity)));
        let keys = self.link_entities(world, edited);

        let mut agenda = Agenda::default();
        keys.iter().for_each(|&key| self.prepare_body(world, key, &mut agenda));
        keys.iter().for_each(|&key| self.prepare_collider(world, key, &mut agenda));
        agenda.to_weigh.iter().for_each(|&key| self.weigh(key));
        let steered = steered.into_iter().filter_map(|entity| self.ledger.key(entity));
        for key in sorted(steered.chain(keys.iter().copied())) {
            self.prepare_steering(world, key, agenda.placed.contains(&key));
        }
        for key in sorted(keys.iter().copied().chain(agenda.joints)) {
            self.prepare_joint(world, key);
        }

        for key in keys {
            match self.ledger.holder(key) {
                Some(entity) => self.write_state(world, key, entity),
                None => self.ledger.remove(key),
            }
        }
        self.send_errors(world);
    }

    /// Fills in the components that only tell the game something.
    pub(crate) fn write_state(&self, world: &mut World, key: PhysicsKey, entity: Entity) {
        self.write_character(world, key, entity);
        self.write_colliding_entities(world, key, entity);
    }

    /// Empties those components, for an entity that is out of the simulation.
    pub(crate) fn clear_state(&self, world: &mut World, entity: Entity) {
        self.write_state(world, PhysicsKey::UNASSIGNED, entity);
    }

    fn follow_gravity(&mut self, world: &World) {
        let Some(&Gravity(gravity)) = world.get_resource() else { return };
        if !gravity.is_finite() {
            self.errors.report(None, format_args!("Gravity is {gravity}, but must be finite"));
        } else if to_vect(gravity) != self.space.gravity() {
            self.errors.reconsider(None);
            self.space.set_gravity(to_vect(gravity));
            // Without corrections, that wakes only some.
            self.space.bodies_mut().for_each(chipmunk::Body::activate);
        }
    }
}
