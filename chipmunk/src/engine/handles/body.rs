//! The handle of a body.

use chipmunk_sys as sys;

use super::view::{accessors, object_handle, view};
use crate::check::Rule;
use crate::data::{BodyType, Contact};
use crate::engine::corrections::Request;
use crate::engine::validation;
use crate::error::{Error, Subject};
use crate::id::{BodyId, ConstraintId, ShapeId};
use crate::math::{Transform, Vect};

view! {
    /// A rigid body: mass, position and velocity. Its shapes give it a surface.
    ///
    /// Bodies are only ever borrowed, from a space or in a callback. To read and write in one
    /// line, borrow first:
    ///
    /// ```
    /// use chipmunk::{BodyDef, Space, vect};
    ///
    /// let mut space = Space::new();
    /// let id = space.add_body(BodyDef::dynamic(1.0, 10.0))?;
    ///
    /// let body = &mut space[id];
    /// body.set_velocity(body.velocity() + vect(60.0, 0.0));
    ///
    /// space.step(0.5)?;
    /// assert_eq!(space[id].position(), vect(30.0, 0.0));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "cpBody")]
    Body(RawBody) of sys::cpBody
}

object_handle!(RawBody(sys::cpBody), BodyId);

/// Declares methods that call C to push the body at a point.
macro_rules! pushes {
    ($($name:ident = $c:ident;)*) => {$(
        pub fn $name(&mut self, amount: Vect, point: Vect) {
            self.wake();
            // SAFETY: LIVE; the body is awake.
            unsafe { sys::$c(self.edit().raw(), amount.to_c(), point.to_c()) };
            self.note_overflow();
        }
    )*};
}

impl RawBody {
    accessors! {
        mass: f64 = [m];
        moment: f64 = [i];
        inverse_mass: f64 = [m_inv];
        inverse_moment: f64 = [i_inv];
        center_of_gravity: Vect = [cog];
        angle: f64 = [a];
        transform: Transform = [transform];
        velocity, set_velocity: Vect = [v];
        angular_velocity, set_angular_velocity: f64 = [w];
        force, set_force: Vect = [f];
        torque, set_torque: f64 = [t];
        speed_limit, set_speed_limit: f64 = [extra().speed_limit];
        spin_limit, set_spin_limit: f64 = [extra().spin_limit];
        linear_damping, set_linear_damping: f64 = [extra().linear_damping];
        angular_damping, set_angular_damping: f64 = [extra().angular_damping];
        gravity_scale, set_gravity_scale: f64 = [extra().gravity_scale];
        tunneling_guard, set_tunneling_guard: bool = [extra().tunneling_guard];
        drops_through, set_drops_through: bool = [extra().drops_through];
    }

    pushes! {
        apply_force_at_world_point = cpBodyApplyForceAtWorldPoint;
        apply_force_at_local_point = cpBodyApplyForceAtLocalPoint;
        apply_impulse_at_world_point = cpBodyApplyImpulseAtWorldPoint;
        apply_impulse_at_local_point = cpBodyApplyImpulseAtLocalPoint;
    }

    #[inline]
    pub fn body_type(&self) -> BodyType {
        self.read().body_type()
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.read().is_dynamic()
    }

    #[inline]
    pub fn is_sleeping(&self) -> bool {
        self.read().is_sleeping()
    }

    #[inline]
    pub fn wake(&mut self) {
        self.read().disturb();
    }

    pub fn wake_touching(&mut self, through: Option<ShapeId>) -> Result<(), Error> {
        let body = self.read();
        if !body.is_static() {
            return Err(Error::not_allowed(body.id(), "it is not static: use `activate`"));
        }
        body.wake_touching(through.map(|id| body.world().shape(id)).transpose()?);
        Ok(())
    }

    /// Has the next step refuse to start if the body is no longer finite.
    #[inline]
    pub fn note_overflow(&mut self) {
        validation::note_overflow(self.read());
    }

    /// For after a change of a property that adds to C's integration.
    pub fn choose_functions(&mut self) {
        self.edit().choose_functions();
    }

    fn admit_inertia(&mut self, mass: f64, moment: f64) -> Result<(), Error> {
        if !self.is_dynamic() {
            let problem = "only a dynamic body has a mass and a moment: change its type first";
            return Err(Error::not_allowed(self.id(), problem));
        }
        validation::admit_inertia(self.read(), mass, moment).map(|()| self.wake())
    }

    pub fn set_mass(&mut self, mass: f64) -> Result<(), Error> {
        Subject::from(self.id()).number("mass", mass, Rule::NonNegative)?;
        self.admit_inertia(mass, self.moment())?;
        self.edit().extra().by_hand.mass = true;
        // SAFETY: LIVE and CHECKED.
        unsafe { sys::cpBodySetMass(self.edit().raw(), mass) };
        Ok(())
    }

    pub fn set_moment(&mut self, moment: f64) -> Result<(), Error> {
        Subject::from(self.id()).number("moment", moment, Rule::NonNegativeOrInfinite)?;
        self.admit_inertia(self.mass(), moment)?;
        self.edit().extra().by_hand.moment = true;
        // SAFETY: LIVE and CHECKED.
        unsafe { sys::cpBodySetMoment(self.edit().raw(), moment) };
        Ok(())
    }

    pub fn set_center_of_gravity(&mut self, center: Vect) {
        let mut body = self.edit();
        (body.cog, body.extra().by_hand.center) = (center.to_c(), true);
    }

    pub fn set_position(&mut self, position: Vect) {
        self.edit().set_position(position);
    }

    pub fn set_angle(&mut self, angle: f64) {
        self.edit().set_angle(angle);
    }

    pub fn update_velocity(&mut self, gravity: Vect, damping: f64, dt: f64) {
        self.edit().update_velocity(gravity, damping, dt);
        self.note_overflow();
    }

    pub fn update_position(&mut self, dt: f64) {
        // SAFETY: LIVE.
        unsafe { sys::cpBodyUpdatePosition(self.edit().raw(), dt) };
        self.note_overflow();
    }

    pub fn velocity_at_world_point(&self, point: Vect) -> Vect {
        // SAFETY: LIVE; it only reads.
        Vect::from_c(unsafe { sys::cpBodyGetVelocityAtWorldPoint(self.read().raw(), point.to_c()) })
    }

    pub fn velocity_at_local_point(&self, point: Vect) -> Vect {
        // SAFETY: LIVE; it only reads.
        Vect::from_c(unsafe { sys::cpBodyGetVelocityAtLocalPoint(self.read().raw(), point.to_c()) })
    }

    /// Marks all of its attached shapes.
    pub fn make_seamless(&mut self) {
        let unmarked = self.read().shapes().filter(|shape| !shape.requests(Request::Seamless));
        unmarked.for_each(|shape| shape.edit().set_request(Request::Seamless, true));
    }

    pub fn kinetic_energy(&self) -> f64 {
        // SAFETY: LIVE; it only reads.
        unsafe { sys::cpBodyKineticEnergy(self.read().raw()) }
    }

    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> {
        self.read().shapes().map(|shape| shape.id())
    }

    pub fn constraints(&self) -> impl Iterator<Item = ConstraintId> {
        self.read().constraints().map(|constraint| constraint.id())
    }

    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        let body = self.read();
        body.arbiters().map(move |arbiter| arbiter.to_contact(arbiter.body_b() == body))
    }
}
