//! What a game puts on its entities. All of it is plain data, with no ids of the space.

/// Declares components that can be compared, and reflected with the feature `reflect`.
macro_rules! components {
    ($($item:item)*) => {$(
        #[derive(bevy_ecs::component::Component, Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect), reflect(Component, Clone, Debug))]
        $item
    )*};
}

/// Lets a wrapper be used as the value in it.
macro_rules! wrappers {
    ($($name:ident: $value:ty),* $(,)?) => {$(
        impl std::ops::Deref for $name {
            type Target = $value;

            fn deref(&self) -> &$value {
                &self.0
            }
        }

        impl std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $value {
                &mut self.0
            }
        }
    )*};
}

pub(crate) use {components, wrappers};

mod body;
mod character;
mod collider;
mod forces;
mod joint;
mod key;
mod surface;

pub use self::body::{
    AngularDamping, AngularVelocity, Bullet, DropThrough, GravityScale, LinearDamping,
    LinearVelocity, LockedRotation, Mass, RigidBody,
};
pub use self::character::{Character, CharacterInput, Footing};
pub use self::collider::Collider;
pub use self::forces::Forces;
pub use self::joint::Joint;
pub use self::key::PhysicsKey;
pub use self::surface::{
    ColliderDensity, CollidingEntities, CollisionEventsEnabled, CollisionLayers, Friction, OneWay,
    Restitution, Sensor,
};
