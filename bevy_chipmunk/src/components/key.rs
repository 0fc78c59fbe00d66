//! The names by which peers know the same object.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::watch::Inbox;

/// Names a body, collider or joint in a way that peers agree on, which `Entity` does not.
///
/// Objects enter the space in the order of their keys, and a [snapshot](crate::PhysicsSnapshot)
/// finds its entities by them. An entity gets one from a counter as it is spawned, from 2⁶³ up. If
/// peers may spawn in different orders, give it a smaller number of your own.
///
/// An entity that takes over a key in the tick in which another gave it up is the same object.
/// Clones of an entity and scenes leave the key out, and so get new ones.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[component(summary_tick, on_insert = assign, clone_behavior = Ignore)]
pub struct PhysicsKey(pub u64);

impl PhysicsKey {
    pub(crate) const FIRST_COUNTED: Self = Self(1 << 63);
    pub(crate) const UNASSIGNED: Self = Self(u64::MAX);

    /// Inverted, so that objects which the game adds to the space itself have no key.
    pub(crate) fn to_user_data(self) -> u64 {
        !self.0
    }

    pub(crate) fn from_user_data(user_data: u64) -> Self {
        Self(!user_data)
    }
}

/// Asks for the counter's next key.
impl Default for PhysicsKey {
    fn default() -> Self {
        Self::UNASSIGNED
    }
}

fn assign(mut world: DeferredWorld, context: HookContext) {
    if world.get(context.entity) == Some(&PhysicsKey::UNASSIGNED)
        && let Some(next) = world.get_resource_mut::<Inbox>().map(|mut inbox| inbox.take_key())
        && let Some(mut key) = world.get_mut::<PhysicsKey>(context.entity)
    {
        *key = next;
    }
}
