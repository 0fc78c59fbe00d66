//! Noting the velocities, forces and input that the game wrote, for the next step to apply.

use bevy_ecs::prelude::*;
use chipmunk::{Body, Platformer, PlatformerInput};

use super::bodies::check_velocities;
use crate::Physics;
use crate::components::*;
use crate::ledger::Writes;

impl Writes {
    /// Gives the body the axes that were written.
    pub(crate) fn apply_velocity(&mut self, body: &mut Body) {
        let [x, y, spin] = std::mem::take(&mut self.velocity).map(|axis| axis.map(f64::from));
        let old = body.velocity();
        let velocity = chipmunk::vect(x.unwrap_or(old.x), y.unwrap_or(old.y));
        if velocity.is_finite() {
            body.set_velocity(velocity);
        }
        if let Some(spin) = spin {
            body.set_angular_velocity(spin);
        }
    }
}

impl Physics {
    /// Whether it is a body in the space, with good velocities.
    pub(super) fn can_steer(&self, world: &World, entity: Entity) -> bool {
        self.body_id(entity).is_some()
            && world.get_entity(entity).is_ok_and(|entity| check_velocities(entity).is_ok())
    }

    pub(super) fn prepare_steering(&mut self, world: &mut World, key: PhysicsKey, is_placed: bool) {
        let Some(entity) = self.ledger.holder(key) else { return };
        self.note_forces(world, key, entity);
        let entity = world.entity(entity);
        self.note_velocities(key, entity);
        // Otherwise a respawned hero would fall for one more tick, into the floor.
        if is_placed
            && let Some(writes) = self.lists.writes.get_mut(&key)
            && let Some(body) = self.ledger.body(key).and_then(|it| self.space.get_mut(it.id))
        {
            writes.apply_velocity(body);
        }
        self.prepare_character(key, entity, is_placed);
    }

    fn note_velocities(&mut self, key: PhysicsKey, entity: EntityRef) {
        let Some(record) = self.ledger.body(key) else { return };
        if record.settings.kind == RigidBody::Static {
            self.lists.writes.remove(&key);
            return;
        }
        let velocity = entity.get::<LinearVelocity>().map_or(record.velocity, |it| it.0);
        let spin = entity.get::<AngularVelocity>().map_or(record.spin, |it| it.0);
        let old = [record.velocity.x, record.velocity.y, record.spin];
        let new = [velocity.x, velocity.y, spin];
        if old != new {
            let pending = &mut self.lists.writes.entry(key).or_default().velocity;
            for axis in (0..3).filter(|&axis| old[axis] != new[axis]) {
                pending[axis] = Some(new[axis]);
            }
        }
        if record.settings.is_locked
            && let Some(writes) = self.lists.writes.get_mut(&key)
        {
            writes.velocity[2] = None;
        }
        if old != new
            && let Some(record) = self.ledger.body_mut(key)
        {
            (record.velocity, record.spin) = (velocity, spin);
        }
    }

    fn note_forces(&mut self, world: &mut World, key: PhysicsKey, entity: Entity) {
        let forces = world.get_mut::<Forces>(entity);
        let Some(forces) = forces.and_then(|mut it| it.replace_if_neq(Forces::default())) else {
            return;
        };
        if !forces.is_finite() {
            self.errors.report(entity, "its Forces are not finite, and were dropped");
        } else if self.ledger.body(key).is_some_and(|it| it.settings.kind == RigidBody::Dynamic) {
            self.lists.writes.entry(key).or_default().forces.get_or_insert_default().add(forces);
        }
    }

    fn prepare_character(&mut self, key: PhysicsKey, entity: EntityRef, is_placed: bool) {
        let Some(record) = self.ledger.body(key) else { return };
        let character = entity.get::<Character>();
        let Some(character) = character.filter(|_| record.settings.kind == RigidBody::Dynamic)
        else {
            if self.lists.characters.remove(&key).is_some()
                && let Some(body) = self.space.get_mut(record.id)
            {
                body.set_drops_through(record.settings.drops_through);
            }
            return;
        };

        let is_new = !self.lists.characters.contains_key(&key);
        let idle = || (Platformer::default(), PlatformerInput::IDLE);
        let (platformer, input) = self.lists.characters.entry(key).or_insert_with(idle);
        *input = entity.get::<CharacterInput>().copied().unwrap_or_default().into();
        if let Err(error) = platformer.set_def(*character.def()) {
            self.errors.report(entity.id(), error);
        }
        if (is_new || is_placed)
            && let Some(body) = self.space.get(record.id)
        {
            platformer.reset(body, self.space.gravity() * body.gravity_scale(), &self.space);
        }
    }
}
