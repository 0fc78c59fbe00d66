//! The handle of a constraint, of whatever kind.

use chipmunk_sys as sys;

use super::view::{accessors, object_handle, view};
use crate::data::ConstraintDef;
use crate::dynamics::Reaction;
use crate::id::{BodyId, ConstraintId};

view! {
    /// A joint, spring or motor between two bodies.
    ///
    /// It has what all kinds share. The `as_` methods give the rest.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ConstraintDef, Space};
    ///
    /// let mut space = Space::new();
    /// let wheel = space.add_body(BodyDef::dynamic(1.0, 50.0))?;
    /// let motor = space.add_constraint(wheel, space.static_body(), ConstraintDef::simple_motor(0.0))?;
    ///
    /// space[motor].as_simple_motor_mut().expect("a motor").set_rate(3.0);
    /// space.step(1.0 / 60.0)?;
    /// assert_eq!(space[wheel].angular_velocity(), 3.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "cpConstraint")]
    Constraint(RawConstraint) of sys::cpConstraint
}

object_handle!(RawConstraint(sys::cpConstraint), ConstraintId);

impl RawConstraint {
    accessors! {
        max_force, set_max_force: f64 = [maxForce];
        error_bias, set_error_bias: f64 = [errorBias];
        max_bias, set_max_bias: f64 = [maxBias];
        collide_bodies, set_collide_bodies: bool = [collideBodies];
        break_force: f64 = [extra().strength[0]];
        break_torque: f64 = [extra().strength[1]];
    }

    pub fn set_break_force(&mut self, force: f64) {
        self.edit().set_strength([force, self.break_torque()]);
    }

    pub fn set_break_torque(&mut self, torque: f64) {
        self.edit().set_strength([self.break_force(), torque]);
    }

    pub fn reaction(&self) -> Reaction {
        self.read().reaction()
    }

    pub fn bodies(&self) -> [BodyId; 2] {
        self.read().bodies().map(|body| body.id())
    }

    pub fn wake(&mut self) {
        self.read().wake();
    }

    pub fn impulse(&self) -> f64 {
        // SAFETY: LIVE; it only reads.
        let impulse = unsafe { sys::cpConstraintGetImpulse(self.read().raw()) };
        // Only C's springs give it a sign.
        if self.read().world().has_corrections() { impulse.abs() } else { impulse }
    }

    pub fn to_def(&self) -> ConstraintDef {
        self.read().to_def()
    }
}
