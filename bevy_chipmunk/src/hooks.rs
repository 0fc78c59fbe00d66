//! Deciding about contacts in the middle of a step.

use bevy_ecs::entity::Entity;
use bevy_math::Vec2;
use chipmunk::EditableArbiter;

use crate::frame::to_vec2;

/// Two colliders that touch, as [`CollisionHooks`] see them. The first is one that they want.
#[derive(Debug)]
#[non_exhaustive]
pub struct ContactPair<'a> {
    /// The two colliders.
    pub colliders: [Entity; 2],
    /// Their bodies.
    pub bodies: [Option<Entity>; 2],
    /// The contact, whose friction, restitution and surface velocity can be set for this step.
    pub arbiter: &'a mut EditableArbiter,
}

impl ContactPair<'_> {
    /// From the first collider towards the second, of length one.
    #[must_use]
    pub fn normal(&self) -> Vec2 {
        to_vec2(self.arbiter.normal())
    }
}

/// A system parameter of yours that decides about contacts while the step runs.
///
/// It may read and write anything but [`Physics`](crate::Physics). The methods are called for each
/// pair of shapes, so more than once for a collider that has several.
///
/// ```
/// use bevy_chipmunk::prelude::*;
/// use bevy_ecs::{prelude::*, system::SystemParam};
///
/// #[derive(Component)]
/// struct Belt(f64);
///
/// #[derive(SystemParam)]
/// struct Belts<'w, 's>(Query<'w, 's, &'static Belt>);
///
/// impl CollisionHooks for Belts<'_, '_> {
///     fn wants(&self, collider: Entity) -> bool {
///         self.0.contains(collider)
///     }
///
///     fn pre_solve(&mut self, pair: ContactPair) -> bool {
///         if let Ok(belt) = self.0.get(pair.colliders[0]) {
///             pair.arbiter.set_surface_velocity([-belt.0, 0.0]);
///         }
///         true
///     }
/// }
///
/// let plugin = ChipmunkPlugin::default().with_collision_hooks::<Belts>();
/// ```
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait CollisionHooks {
    /// Whether to call the other methods for a collider's contacts. By default it is so for all.
    fn wants(&self, collider: Entity) -> bool {
        true
    }

    /// Two colliders meet. If it returns `false`, they pass through each other until they part.
    fn begin(&mut self, pair: ContactPair) -> bool {
        true
    }

    /// Two colliders touch in this step. If it returns `false`, they do not collide in it.
    fn pre_solve(&mut self, pair: ContactPair) -> bool {
        true
    }
}
