//! Going back in time.

use std::fmt;
use std::hash::Hasher;
use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::digest::Digest;
use crate::ledger::{Lists, Record};
use crate::table::FrozenTable;
use crate::watch::{Inbox, keyed_entities};
use crate::{Physics, PhysicsKey};

/// All the hidden state of the simulation at one moment. With the components of that moment, it
/// continues exactly as it did then, whatever ids the entities have by now.
///
/// It is cheap to clone, and shares with other snapshots whatever did not change between them.
/// Your own snapshot must hold the components that you change, `Transform` and the velocities among
/// them, and each entity's [`PhysicsKey`].
#[derive(Clone)]
pub struct PhysicsSnapshot(Arc<Parts>);

struct Parts {
    space: chipmunk::Snapshot,
    records: FrozenTable<Record>,
    lists: Lists,
    next_key: PhysicsKey,
}

impl PhysicsSnapshot {
    /// Records this moment, between two ticks. It puts true poses in place of smoothed ones, so
    /// save your components after it.
    ///
    /// # Panics
    ///
    /// If the world has no [`ChipmunkPlugin`](crate::ChipmunkPlugin).
    #[must_use]
    pub fn take(world: &mut World) -> Self {
        world.resource_scope(|world, mut physics: Mut<Physics>| {
            physics.show_true_poses(world);
            Self(Arc::new(Parts {
                space: physics.space.snapshot(),
                records: physics.ledger.records.freeze(),
                lists: physics.lists.clone(),
                next_key: world.resource::<Inbox>().next_key,
            }))
        })
    }

    /// Returns to that moment, once you have restored your entities and components. It wakes
    /// nothing and sends no events. [`CollidingEntities`](crate::CollidingEntities) and a
    /// [`Character`](crate::Character)'s footing are filled in again.
    ///
    /// # Panics
    ///
    /// If the world has no [`ChipmunkPlugin`](crate::ChipmunkPlugin).
    pub fn restore(&self, world: &mut World) {
        world.resource_mut::<Inbox>().next_key = self.0.next_key;
        world.resource_scope(|world, physics: Mut<Physics>| {
            let physics = physics.into_inner();
            physics.space.restore(&self.0.space);
            physics.ledger.records.thaw(&self.0.records);
            physics.lists.clone_from(&self.0.lists);
            physics.departed.clear();
            physics.smoother.forget_strides();
            (physics.has_stepped, physics.watch.suspects_all) = (false, true);

            // A rollback library may keep a disabled entity of the undone future, with a key that
            // has been given out again.
            let mut entities: Vec<_> = keyed_entities(world).collect();
            entities.sort_by_key(|&(_, entity)| !physics.watch.is_enabled(world.entity(entity)));
            physics.ledger.relink(entities.iter().copied());
            for (key, entity) in entities {
                if physics.ledger.holder(key) == Some(entity) {
                    physics.write_state(world, key, entity);
                } else {
                    physics.clear_state(world, entity);
                }
            }
        });
    }

    /// A hash of all in it that decides the future, for peers to compare: the space, the characters,
    /// the keys, and writes that wait for a step. Your components are not in it.
    ///
    /// It does not depend on entity ids or on the platform, but may change between releases. What
    /// did not change since an earlier snapshot's digest is not hashed again, characters and
    /// collisions apart.
    #[must_use]
    #[doc(alias = "checksum")]
    pub fn digest(&self) -> u64 {
        let Parts { space, records, lists, next_key } = &*self.0;
        let mut digest = Digest::default();
        for word in [space.digest(), records.digest(Record::digest), next_key.0] {
            digest.write_u64(word);
        }
        lists.add_to(&mut digest);
        digest.finish()
    }
}

impl fmt::Debug for PhysicsSnapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PhysicsSnapshot").field("space", &self.0.space).finish_non_exhaustive()
    }
}
