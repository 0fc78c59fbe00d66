//! Bodies and their settings.

#[cfg(feature = "reflect")]
use bevy_ecs::reflect::ReflectComponent;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use super::PhysicsKey;

components! {
    /// Makes an entity a body, which carries the [`Collider`](crate::Collider)s on it and below it.
    ///
    /// The plugin writes the x, y and rotation of its `Transform`, and never z or the scale. Write
    /// them yourself, or those of an ancestor, to teleport it.
    #[derive(Copy, Default, Eq, Hash)]
    #[component(summary_tick)]
    #[require(Transform, LinearVelocity, AngularVelocity, PhysicsKey)]
    pub enum RigidBody {
        /// Moved by gravity, forces, collisions and joints.
        #[default]
        Dynamic,
        /// Moved by its velocities alone. It pushes and carries dynamic bodies.
        Kinematic,
        /// Not moved.
        Static,
    }

    /// The velocity of a body's centre of mass in the world, in units a second.
    ///
    /// What you write takes effect in the next step, just before collisions are solved, so a body
    /// that is driven into a wall does not sink in. Only the axes that you change are replaced.
    /// The body first moves by it a tick later, which [`Smoothing::Ahead`](crate::Smoothing) hides.
    /// A velocity that comes with a spawn or a teleport applies at once.
    #[derive(Copy, Default)]
    #[component(summary_tick)]
    pub struct LinearVelocity(pub Vec2);

    /// How fast a body turns counter-clockwise, in radians a second. It is written like
    /// [`LinearVelocity`].
    #[derive(Copy, Default)]
    #[component(summary_tick)]
    pub struct AngularVelocity(pub f32);

    /// The mass of a dynamic body, above zero. Without it, that is the sum of its colliders' areas
    /// times their [densities](crate::ColliderDensity), or 1 if that is zero.
    #[derive(Copy)]
    #[component(summary_tick)]
    pub struct Mass(pub f32);

    /// Keeps a dynamic body from turning.
    #[derive(Copy, Default)]
    pub struct LockedRotation;

    /// What [`Gravity`](crate::Gravity) is multiplied by for a body. 1 if absent.
    #[derive(Copy)]
    #[component(summary_tick)]
    pub struct GravityScale(pub f32);

    /// Slows a dynamic body, so that it coasts for about its speed over this number. 0 if absent.
    #[derive(Copy, Default)]
    #[component(summary_tick)]
    pub struct LinearDamping(pub f32);

    /// As [`LinearDamping`], for its turning.
    #[derive(Copy, Default)]
    #[component(summary_tick)]
    pub struct AngularDamping(pub f32);

    /// Turns on continuous collision for a dynamic body: at any speed it hits what is in its way,
    /// and sensors notice it. Unless told otherwise, it is drawn [behind](crate::Smoothing).
    #[derive(Copy, Default)]
    #[doc(alias = "ccd")]
    pub struct Bullet;

    /// Lets a dynamic body fall through [`OneWay`](crate::OneWay) colliders. A character has
    /// [an input](crate::CharacterInput::drop) for that.
    #[derive(Copy, Default)]
    pub struct DropThrough;
}

wrappers! {
    LinearVelocity: Vec2, AngularVelocity: f32, Mass: f32, GravityScale: f32, LinearDamping: f32,
    AngularDamping: f32,
}
