//! A body's own damping, gravity scale and speed limits, in both steppers.

use chipmunk_sys as sys;

use crate::engine::memory::BodyPtr;
use crate::math::Vect;

/// The velocity function of a body that has any of these, and no closure.
pub unsafe extern "C" fn with_properties(
    body: *mut sys::cpBody,
    gravity: sys::cpVect,
    damping: f64,
    dt: f64,
) {
    // SAFETY: LIVE.
    let body = unsafe { BodyPtr::new(body) };
    body.update_velocity(Vect::from_c(gravity), damping, dt);
    body.apply_limits();
}

impl BodyPtr {
    pub fn has_velocity_properties(self) -> bool {
        let extra = self.extra();
        extra.speed_limit.is_finite()
            || extra.spin_limit.is_finite()
            || (extra.linear_damping, extra.angular_damping, extra.gravity_scale) != (0.0, 0.0, 1.0)
    }

    /// For a dynamic body. `kept` is the share of its velocity that lasts, and of its turning.
    #[inline]
    pub fn accelerate(mut self, gravity: Vect, kept: [f64; 2], dt: f64) {
        let acceleration = gravity + Vect::from_c(self.f) * self.m_inv;
        self.v = (Vect::from_c(self.v) * kept[0] + acceleration * dt).to_c();
        self.w = self.w * kept[1] + self.t * self.i_inv * dt;
        (self.f, self.t) = (Vect::ZERO.to_c(), 0.0);
    }

    /// With the default properties, it gives C's bits.
    #[inline]
    pub fn update_velocity(self, gravity: Vect, damping: f64, dt: f64) {
        if !self.is_dynamic() {
            // SAFETY: LIVE.
            return unsafe { sys::cpBodyUpdateVelocity(self.raw(), gravity.to_c(), damping, dt) };
        }
        let extra = self.extra();
        let kept =
            [extra.linear_damping, extra.angular_damping].map(|it| damping / (1.0 + it * dt));
        self.accelerate(gravity * extra.gravity_scale, kept, dt);
    }

    /// It wakes the body as C's setters would, and cannot panic.
    #[inline]
    pub fn apply_limits(mut self) {
        let (velocity, speed) = (Vect::from_c(self.v), self.extra().speed_limit);
        if velocity.length_sq() > speed * speed {
            self.wake();
            self.v = (velocity.normalize() * speed).to_c();
        }
        let (turning, spin) = (self.w, self.extra().spin_limit);
        if turning.abs() > spin {
            self.wake();
            self.w = spin.copysign(turning);
        }
    }
}
