//! Setting and clearing the closures of bodies and constraints.

use crate::engine::{Body, Closure, Constraint, Context, DampedRotarySpring, DampedSpring, Space};
use crate::error::Error;
use crate::id::{BodyId, CallbackId, ConstraintId};
use crate::math::Vect;

impl<S> Space<S> {
    /// Takes over how a body's velocity changes in each step, in place of gravity, damping and forces.
    ///
    /// The closure gets the body, the gravity, the damping for this step, the step's seconds and
    /// the context. It runs after collisions have been found and before they are solved, so the
    /// solver has the last word: a character that is steered here does not sink into walls.
    /// [`Body::update_velocity`] does what the default would. The body's speed limits apply afterwards.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.set_gravity([0.0, -100.0]);
    /// let balloon = space.add_body(BodyDef::dynamic(1.0, 1.0))?;
    /// space.set_velocity_func(balloon, |body, gravity, damping, dt, _| {
    ///     body.update_velocity(-gravity, damping, dt);
    /// })?;
    ///
    /// space.step(0.5)?;
    /// assert_eq!(space[balloon].velocity().y, 50.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the body is not in the space.
    #[doc(alias = "cpBodySetVelocityUpdateFunc")]
    pub fn set_velocity_func(
        &mut self,
        body: BodyId,
        function: impl Fn(&mut Body, Vect, f64, f64, &mut Context<S>) + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.engine.replace_closure(
            CallbackId::Velocity(body),
            Some(Closure::Velocity(Box::new(function))),
        )
    }

    /// Takes over how a body moves at the start of each step.
    ///
    /// The closure gets the body, the step's seconds and the context. It should call
    /// [`Body::update_position`], or overlaps are never corrected.
    ///
    /// # Errors
    ///
    /// If the body is not in the space.
    #[doc(alias = "cpBodySetPositionUpdateFunc")]
    pub fn set_position_func(
        &mut self,
        body: BodyId,
        function: impl Fn(&mut Body, f64, &mut Context<S>) + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.engine.replace_closure(
            CallbackId::Position(body),
            Some(Closure::Position(Box::new(function))),
        )
    }

    /// Calls a closure in each step before the constraint is solved, as for animating it.
    ///
    /// # Errors
    ///
    /// If the constraint is not in the space.
    #[doc(alias = "cpConstraintSetPreSolveFunc")]
    pub fn set_pre_solve_func(
        &mut self,
        constraint: ConstraintId,
        function: impl Fn(&mut Constraint, &mut Context<S>) + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.engine.replace_closure(
            CallbackId::PreSolve(constraint),
            Some(Closure::Solve(Box::new(function))),
        )
    }

    /// Calls a closure in each step after the constraint has been solved, as for breaking it when
    /// its [`impulse`](Constraint::impulse) is too great.
    ///
    /// # Errors
    ///
    /// If the constraint is not in the space.
    #[doc(alias = "cpConstraintSetPostSolveFunc")]
    pub fn set_post_solve_func(
        &mut self,
        constraint: ConstraintId,
        function: impl Fn(&mut Constraint, &mut Context<S>) + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.engine.replace_closure(
            CallbackId::PostSolve(constraint),
            Some(Closure::Solve(Box::new(function))),
        )
    }

    /// Replaces a spring's law, and wakes its bodies. The closure gets the spring's length, and
    /// returns the force that pushes its ends apart. A force that is not finite counts as a panic.
    ///
    /// Springs ignore `max_force`, but this one heeds it:
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// let bob = space.add_body(BodyDef::dynamic(1.0, 1.0).position([100.0, 0.0]))?;
    /// let def = ConstraintDef::damped_spring([0.0, 0.0], [0.0, 0.0], 0.0, 50.0, 0.0).max_force(8.0);
    /// let spring = space.add_constraint(space.static_body(), bob, def)?;
    ///
    /// space.set_spring_force_func(spring, |spring, length, _| {
    ///     let force = (spring.rest_length() - length) * spring.stiffness();
    ///     force.clamp(-spring.max_force(), spring.max_force())
    /// })?;
    ///
    /// space.step(0.5)?;
    /// assert_eq!(space[bob].velocity().x, -4.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the constraint is not a damped spring of this space.
    #[doc(alias = "cpDampedSpringSetSpringForceFunc")]
    pub fn set_spring_force_func(
        &mut self,
        spring: ConstraintId,
        function: impl Fn(&mut DampedSpring, f64, &mut Context<S>) -> f64 + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.engine.replace_closure(
            CallbackId::SpringForce(spring),
            Some(Closure::Force(Box::new(function))),
        )
    }

    /// Replaces a rotary spring's law, and wakes its bodies. The closure gets the first body's
    /// angle less the second's, and returns the torque on the second. A torque that is not finite
    /// counts as a panic.
    ///
    /// # Errors
    ///
    /// If the constraint is not a damped rotary spring of this space.
    #[doc(alias = "cpDampedRotarySpringSetSpringTorqueFunc")]
    pub fn set_spring_torque_func(
        &mut self,
        spring: ConstraintId,
        function: impl Fn(&mut DampedRotarySpring, f64, &mut Context<S>) -> f64 + Send + Sync + 'static,
    ) -> Result<(), Error> {
        self.engine.replace_closure(
            CallbackId::SpringTorque(spring),
            Some(Closure::Torque(Box::new(function))),
        )
    }

    /// Drops a closure, so that the default behaviour returns. In a loaded space it waives one
    /// that is missing. It does nothing to a place that is empty.
    ///
    /// # Errors
    ///
    /// If the object is not in the space, or is not of a kind that has such a closure.
    pub fn clear_callback(&mut self, id: CallbackId) -> Result<(), Error> {
        self.engine.replace_closure(id, None)
    }

    /// Whether a closure is set in a place.
    #[doc(alias = "cpConstraintGetPreSolveFunc", alias = "cpConstraintGetPostSolveFunc")]
    #[doc(
        alias = "cpDampedSpringGetSpringForceFunc",
        alias = "cpDampedRotarySpringGetSpringTorqueFunc"
    )]
    #[must_use]
    pub fn has_callback(&self, id: CallbackId) -> bool {
        self.engine.has_closure(id)
    }

    /// The closures that the space had when it was saved, and still lacks. It does not step until
    /// each is set again, which wakes nothing, or is given to [`clear_callback`](Self::clear_callback).
    #[must_use]
    pub fn missing_callbacks(&self) -> Vec<CallbackId> {
        self.engine.missing_closures().collect()
    }
}
