//! Finding out which entity has which key.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;

use super::sorted;
use crate::frame::lineage;
use crate::watch::Inbox;
use crate::{Collider, Joint, Physics, PhysicsKey, RigidBody};

impl Physics {
    /// Updates the links of these entities and their descendants. Returns the keys to examine.
    pub(super) fn link_entities(
        &mut self,
        world: &mut World,
        edited: Vec<Entity>,
    ) -> Vec<PhysicsKey> {
        let (mut keys, mut claims) = (Vec::new(), Vec::new());
        for entity in self.with_descendants(world, edited) {
            self.errors.reconsider(Some(entity));
            let (old, new) = (self.ledger.key(entity), self.claim(world, entity));
            keys.extend(old);
            if old != new {
                self.ledger.unlink(entity);
                self.clear_state(world, entity);
                claims.extend(new.map(|key| (key, entity)));
            }
            if new.is_some() {
                self.watch.ancestors.extend(lineage(world, entity).skip(1));
            }
        }

        let mut examines_all = std::mem::take(&mut self.watch.suspects_all);
        for (key, entity) in claims {
            if let Some(holder) = self.ledger.holder(key) {
                self.errors.report(entity, format_args!("entity {holder} has {key:?} already"));
                self.watch.waiting.push(entity);
            } else {
                // If it takes the key over, joints and contacts may still name the last holder.
                examines_all |= self.ledger.get(key).is_some();
                self.ledger.link(key, entity);
                keys.push(key);
            }
        }
        if examines_all {
            keys.extend(self.ledger.records.iter().map(|(_, record)| record.key));
        }
        sorted(keys.into_iter())
    }

    fn with_descendants(&mut self, world: &World, mut entities: Vec<Entity>) -> Vec<Entity> {
        let mut seen = EntityHashSet::with_capacity(entities.len());
        entities.retain(|&entity| seen.insert(entity));
        let mut next = 0;
        while let Some(&entity) = entities.get(next) {
            next += 1;
            // It is marked again if it still has physics below it.
            if self.watch.ancestors.remove(&entity) {
                let children = world.get::<Children>(entity).into_iter().flatten();
                entities.extend(children.filter(|&&child| seen.insert(child)));
            }
        }
        entities
    }

    /// The key under which the entity belongs in the space, if it does.
    fn claim(&self, world: &mut World, entity: Entity) -> Option<PhysicsKey> {
        let it = world.get_entity(entity).ok()?;
        let is_object =
            it.contains::<RigidBody>() || it.contains::<Collider>() || it.contains::<Joint>();
        let mut key = *it.get().filter(|_| is_object && self.watch.is_enabled(it))?;
        // It was spawned before the plugin was added.
        if key == PhysicsKey::UNASSIGNED {
            key = world.resource_mut::<Inbox>().take_key();
            *world.get_mut(entity)? = key;
        }
        Some(key)
    }
}
