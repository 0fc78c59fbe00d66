//! Joints between bodies.

use bevy_ecs::entity::Entity;
#[cfg(feature = "reflect")]
use bevy_ecs::reflect::ReflectComponent;
#[cfg(feature = "reflect")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use chipmunk::ConstraintDef;

use super::PhysicsKey;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect, serde::Serialize, serde::Deserialize)
)]
#[cfg_attr(feature = "reflect", reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize))]
struct JointDef(ConstraintDef);

components! {
    /// Joins two bodies. Give it an entity of its own.
    ///
    /// It holds while both bodies are in the simulation. Anchors are in the bodies' coordinates,
    /// and are not scaled. What a definition leaves to the bodies' poses, as `pivot_at` does, is
    /// filled in here once the joint is made.
    #[component(summary_tick)]
    #[require(PhysicsKey)]
    pub struct Joint {
        /// The first body.
        #[entities]
        pub body_a: Entity,
        /// The second body.
        #[entities]
        pub body_b: Entity,
        def: JointDef,
    }
}

impl Joint {
    /// A joint of any kind between two entities that have a [`RigidBody`](crate::RigidBody).
    #[must_use]
    pub fn new(body_a: Entity, body_b: Entity, def: ConstraintDef) -> Self {
        Self { body_a, body_b, def: JointDef(def) }
    }

    /// Its kind and settings.
    #[must_use]
    pub fn def(&self) -> &ConstraintDef {
        &self.def.0
    }

    /// Its kind and settings, to change. The user data is not used.
    pub fn def_mut(&mut self) -> &mut ConstraintDef {
        &mut self.def.0
    }
}
