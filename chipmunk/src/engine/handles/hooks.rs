//! Callbacks that are borrowed for one step.

use super::{Arbiter, Body, Context, EditableArbiter, Shape};
use crate::id::{BodyId, CollisionPhase};
use crate::math::Vect;

/// Callbacks that [`step_with`](crate::Space::step_with) borrows for one step, so that they can borrow your game.
///
/// Unlike closures, hooks need not be `'static`, `Send` or `Sync`, and are no part of the space:
/// they are not cloned, rewound or saved. Every method has a default that changes nothing.
///
/// ```
/// use chipmunk::{Body, BodyDef, Context, EditableArbiter, ShapeDef, Space, StepHooks, Vect};
///
/// struct Rules<'a> {
///     stick: Vect,
///     sounds: &'a mut Vec<&'static str>,
/// }
///
/// impl StepHooks for Rules<'_> {
///     fn begin(&mut self, _: &mut EditableArbiter, _: &mut Context) -> bool {
///         self.sounds.push("bump");
///         true
///     }
///
///     fn velocity(&mut self, body: &mut Body, _: Vect, _: f64, _: f64, _: &mut Context) -> bool {
///         body.set_velocity(self.stick * 180.0);
///         true
///     }
/// }
///
/// let mut space = Space::new();
/// space.add_shape(space.static_body(), ShapeDef::segment([50.0, -99.0], [50.0, 99.0]))?;
/// let hero = space.add_body(BodyDef::dynamic(1.0, f64::INFINITY))?;
/// space.add_shape(hero, ShapeDef::circle(10.0))?;
///
/// let mut sounds = Vec::new();
/// for _ in 0..120 {
///     space.step_with(1.0 / 60.0, &mut Rules { stick: Vect::X, sounds: &mut sounds })?;
/// }
/// assert_eq!((sounds, space[hero].position().x.round()), (vec!["bump"], 40.0));
/// # Ok::<(), chipmunk::Error>(())
/// ```
///
/// # With closures
///
/// Hooks come first. A pair then goes to its [collision handler](crate::CollisionHandler), whatever
/// the hook said, and collides if both agree. A body goes on to its
/// [velocity function](crate::Space::set_velocity_func) unless the hook returns `false`.
///
/// # Asking for less
///
/// By default hooks get every phase, pair and awake body. [`wants_phase`](Self::wants_phase),
/// [`wants_shape`](Self::wants_shape) and [`wanted_bodies`](Self::wanted_bodies) spare the step the rest.
#[doc(alias = "PhysicsHooks", alias = "ContactListener", alias = "CollisionHooks")]
#[allow(unused_variables, reason = "the names document the arguments")]
pub trait StepHooks<S = ()> {
    /// Whether to call the method for a collision phase. It is asked once, before the step.
    fn wants_phase(&self, phase: CollisionPhase) -> bool {
        true
    }

    /// Whether to call the collision methods for a shape's pairs. One wanted shape is enough, and
    /// comes first in the arbiter.
    fn wants_shape(&self, shape: &Shape) -> bool {
        true
    }

    /// The bodies for which to call [`velocity`](Self::velocity), in that order, or `None` for all.
    /// It is asked once, as the velocity phase starts. Those that are not awake in the space are skipped.
    fn wanted_bodies(&self) -> Option<&[BodyId]> {
        None
    }

    /// Two shapes meet. If it returns `false`, they pass through each other until they part.
    fn begin(&mut self, arbiter: &mut EditableArbiter, cx: &mut Context<S>) -> bool {
        true
    }

    /// Two shapes touch in this step. If it returns `false`, they do not collide in it.
    fn pre_solve(&mut self, arbiter: &mut EditableArbiter, cx: &mut Context<S>) -> bool {
        true
    }

    /// Two shapes have collided, and the impulse is known. Sensors never get here.
    fn post_solve(&mut self, arbiter: &mut Arbiter, cx: &mut Context<S>) {}

    /// Two shapes part, or one is removed or detached by a callback or by deferred work.
    ///
    /// Between steps there are no hooks to hear of a removal.
    /// [`contact_events`](crate::SpaceView::contact_events) has those too.
    fn separate(&mut self, arbiter: &mut Arbiter, cx: &mut Context<S>) {}

    /// Steers a kinematic or awake body, after collisions have been found and before they are
    /// solved. The arguments are those of a [velocity function](crate::Space::set_velocity_func).
    ///
    /// Return `true` to have the usual update follow: gravity, damping and forces, or the body's
    /// closure. Return `false` if you have done that yourself, as
    /// [`Platformer::update`](crate::Platformer::update) does. Speed limits apply either way.
    ///
    /// To steer a body that may be asleep, [`activate`](Body::activate) it before the step.
    fn velocity(
        &mut self,
        body: &mut Body,
        gravity: Vect,
        damping: f64,
        dt: f64,
        cx: &mut Context<S>,
    ) -> bool {
        true
    }
}
