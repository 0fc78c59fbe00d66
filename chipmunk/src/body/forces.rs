//! Pushing a body, and measuring its motion.

use chipmunk_sys as sys;

use super::{Body, fitness};
use crate::check::OrPanic;
use crate::math::Vect;

type Push = unsafe extern "C" fn(*mut sys::cpBody, sys::cpVect, sys::cpVect);

impl Body {
    #[track_caller]
    fn push(&mut self, apply: Push, name: &'static str, amount: Vect, point: Vect) {
        self.subject().vect(name, amount).or_panic();
        self.subject().vect("point", point).or_panic();
        self.wake();
        // SAFETY: LIVE and CHECKED.
        unsafe { apply(self.c().raw(), amount.to_c(), point.to_c()) };
        fitness::note_overflow(self.c());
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
        self.wake();
        self.c().f = (self.force() + force).to_c();
        fitness::note_overflow(self.c());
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
        self.wake();
        self.c().v = (self.velocity() + impulse * self.inverse_mass()).to_c();
        fitness::note_overflow(self.c());
    }

    /// Adds a force for the next step. Force and point are in world coordinates.
    ///
    /// # Panics
    ///
    /// Unless both are finite.
    #[doc(alias = "cpBodyApplyForceAtWorldPoint")]
    #[track_caller]
    pub fn apply_force_at_world_point(&mut self, force: impl Into<Vect>, point: impl Into<Vect>) {
        self.push(sys::cpBodyApplyForceAtWorldPoint, "force", force.into(), point.into());
    }

    /// Adds a force for the next step. Force and point are in the body's coordinates.
    ///
    /// # Panics
    ///
    /// Unless both are finite.
    #[doc(alias = "cpBodyApplyForceAtLocalPoint")]
    #[track_caller]
    pub fn apply_force_at_local_point(&mut self, force: impl Into<Vect>, point: impl Into<Vect>) {
        self.push(sys::cpBodyApplyForceAtLocalPoint, "force", force.into(), point.into());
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
        self.push(sys::cpBodyApplyImpulseAtWorldPoint, "impulse", impulse.into(), point.into());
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
        self.push(sys::cpBodyApplyImpulseAtLocalPoint, "impulse", impulse.into(), point.into());
    }

    /// How fast the part of the body at a point of the world moves.
    #[doc(alias = "cpBodyGetVelocityAtWorldPoint")]
    #[must_use]
    pub fn velocity_at_world_point(&self, point: impl Into<Vect>) -> Vect {
        // SAFETY: LIVE; it only reads.
        Vect::from_c(unsafe {
            sys::cpBodyGetVelocityAtWorldPoint(self.c().raw(), point.into().to_c())
        })
    }

    /// How fast a point of the body moves, in world coordinates.
    #[doc(alias = "cpBodyGetVelocityAtLocalPoint")]
    #[must_use]
    pub fn velocity_at_local_point(&self, point: impl Into<Vect>) -> Vect {
        // SAFETY: LIVE; it only reads.
        Vect::from_c(unsafe {
            sys::cpBodyGetVelocityAtLocalPoint(self.c().raw(), point.into().to_c())
        })
    }

    /// `m·v² + I·ω²`: as in C, twice the textbook's kinetic energy.
    #[doc(alias = "cpBodyKineticEnergy")]
    #[must_use]
    pub fn kinetic_energy(&self) -> f64 {
        // SAFETY: LIVE; it only reads.
        unsafe { sys::cpBodyKineticEnergy(self.c().raw()) }
    }
}
