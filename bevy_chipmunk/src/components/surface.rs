//! The settings of colliders.

use bevy_ecs::entity::Entity;
#[cfg(feature = "reflect")]
use bevy_ecs::reflect::ReflectComponent;
use bevy_math::Vec2;

components! {
    /// The friction of a collider. A contact has the product of its two colliders'.
    ///
    /// If absent it is 0.7, or 0 on a [`Character`](crate::Character).
    #[derive(Copy)]
    #[component(summary_tick)]
    pub struct Friction(pub f32);

    /// How much a collider bounces, from 0 to 1. A contact has the product of its two colliders',
    /// and it is 0 if absent: so give some to the floor as well as to the ball.
    #[derive(Copy, Default)]
    #[component(summary_tick)]
    pub struct Restitution(pub f32);

    /// The mass of a collider for each unit of area. 1 if absent.
    #[derive(Copy)]
    #[component(summary_tick)]
    pub struct ColliderDensity(pub f32);

    /// Makes a collider report what it meets, and neither push nor weigh anything. It notices
    /// dynamic and kinematic bodies; two static colliders never meet.
    #[derive(Copy, Default)]
    pub struct Sensor;

    /// Which colliders meet: each must be in a layer that the other's filters have. If absent, a
    /// collider is in every layer and meets every layer.
    #[derive(Copy, Eq)]
    #[component(summary_tick)]
    pub struct CollisionLayers {
        /// One bit for each layer that it is in.
        pub memberships: u32,
        /// One bit for each layer that it meets.
        pub filters: u32,
    }

    /// Makes a collider a platform that holds dynamic bodies from one side, and lets them pass from
    /// the others. [`DropThrough`](crate::DropThrough) lets one fall.
    #[derive(Copy)]
    #[component(summary_tick)]
    pub struct OneWay {
        /// The way that its solid side faces, in the entity's coordinates. +y by default.
        pub up: Vec2,
    }

    /// Asks for [`CollisionStart`](crate::CollisionStart) and [`CollisionEnd`](crate::CollisionEnd)
    /// for a collider, or for all the colliders of a body.
    #[derive(Copy, Default)]
    pub struct CollisionEventsEnabled;

    /// The colliders that touch this collider or body, in the order of their keys. It also does
    /// what [`CollisionEventsEnabled`] does.
    #[derive(Default)]
    pub struct CollidingEntities(
        #[cfg_attr(feature = "reflect", reflect(ignore, clone))] pub(crate) Vec<Entity>,
    );
}

wrappers!(Friction: f32, Restitution: f32, ColliderDensity: f32);

impl CollisionLayers {
    /// In the layers of `memberships`, and meeting those of `filters`.
    #[must_use]
    pub const fn new(memberships: u32, filters: u32) -> Self {
        Self { memberships, filters }
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::new(u32::MAX, u32::MAX)
    }
}

impl Default for OneWay {
    fn default() -> Self {
        Self { up: Vec2::Y }
    }
}

impl std::ops::Deref for CollidingEntities {
    type Target = [Entity];

    fn deref(&self) -> &[Entity] {
        &self.0
    }
}
