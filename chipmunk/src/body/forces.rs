//! Pushing a body, and measuring its motion.

use crate::check::OrPanic;
use crate::engine::Body;
use crate::math::Vect;

impl Body {
    #[track_caller]
    fn check_push(&self, name: &'static str, amount: Vect, point: Vect) -> (Vect, Vect) {
        (
            self.subject().vect(name, amount).or_panic(),
            self.subject().vect("point", point).or_panic(),
        )
    }

    /// Adds a force for the next step, in world coordinates. It acts at the centre of gravity,
    /// which need not be the origin, and so does not turn the body.
    ///
    /// # Panics
    ///
    /// Unless it is finite.
    #[track_caller]
    pub fn apply_force(&mut self, force: impl Into<Vect>) {
        let force = self.subject().vect("force", force.into()).or_panic();
        self.raw.wake();
        self.raw.set_force(self.raw.force() + force);
        self.raw.note_overflow();
    }

    /// Changes its momentum at once, in world coordinates, without turning it.
    ///
    /// Give it its mass first: as in C, any impulse makes a dynamic body without one
    /// [diverge](crate::Error::Diverged).
    ///
    /// # Panics
    ///
    /// Unless the impulse is finite.
    #[track_caller]
    pub fn apply_impulse(&mut self, impulse: impl Into<Vect>) {
        let impulse = self.subject().vect("impulse", impulse.into()).or_panic();
        self.raw.wake();
        self.raw.set_velocity(self.raw.velocity() + impulse * self.raw.inverse_mass());
        self.raw.note_overflow();
    }

    /// Adds a force for the next step. Force and point are in world coordinates.
    ///
    /// # Panics
    ///
    /// Unless both are finite.
    #[doc(alias = "cpBodyApplyForceAtWorldPoint")]
    #[track_caller]
    pub fn apply_force_at_world_point(&mut self, force: impl Into<Vect>, point: impl Into<Vect>) {
        let (force, point) = self.check_push("force", force.into(), point.into());
        self.raw.apply_force_at_world_point(force, point);
    }

    /// Adds a force for the next step. Force and point are in the body's coordinates.
    ///
    /// # Panics
    ///
    /// Unless both are finite.
    #[doc(alias = "cpBodyApplyForceAtLocalPoint")]
    #[track_caller]
    pub fn apply_force_at_local_point(&mut self, force: impl Into<Vect>, point: impl Into<Vect>) {
        let (force, point) = self.check_push("force", force.into(), point.into());
        self.raw.apply_force_at_local_point(force, point);
    }

    /// Changes its momentum at once. Impulse and point are in world coordinates.
    ///
    /// # Panics
    ///
    /// Unless both are finite.
    #[doc(alias = "cpBodyApplyImpulseAtWorldPoint")]
    #[track_caller]
    pub fn apply_impulse_at_world_point(
        &mut self,
        impulse: impl Into<Vect>,
        point: impl Into<Vect>,
    ) {
        let (impulse, point) = self.check_push("impulse", impulse.into(), point.into());
        self.raw.apply_impulse_at_world_point(impulse, point);
    }

    /// Changes its momentum at once. Impulse and point are in the body's coordinates.
    ///
    /// # Panics
    ///
    /// Unless both are finite.
    #[doc(alias = "cpBodyApplyImpulseAtLocalPoint")]
    #[track_caller]
    pub fn apply_impulse_at_local_point(
        &mut self,
        impulse: impl Into<Vect>,
        point: impl Into<Vect>,
    ) {
        let (impulse, point) = self.check_push("impulse", impulse.into(), point.into());
        self.raw.apply_impulse_at_local_point(impulse, point);
    }

    /// How fast the part of the body at a point of the world moves.
    #[doc(alias = "cpBodyGetVelocityAtWorldPoint")]
    #[must_use]
    pub fn velocity_at_world_point(&self, point: impl Into<Vect>) -> Vect {
        self.raw.velocity_at_world_point(point.into())
    }

    /// How fast a point of the body moves, in world coordinates.
    #[doc(alias = "cpBodyGetVelocityAtLocalPoint")]
    #[must_use]
    pub fn velocity_at_local_point(&self, point: impl Into<Vect>) -> Vect {
        self.raw.velocity_at_local_point(point.into())
    }

    /// `m·v² + I·ω²`: as in C, twice the textbook's kinetic energy.
    #[doc(alias = "cpBodyKineticEnergy")]
    #[must_use]
    pub fn kinetic_energy(&self) -> f64 {
        self.raw.kinetic_energy()
    }
}
