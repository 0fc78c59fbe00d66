//! How a step moves a body: the default functions, and the properties that add to them.

use crate::check::{OrPanic, Rule};
use crate::engine::Body;
use crate::math::Vect;

impl Body {
    /// The default velocity function, for use inside your own: it applies damping, gravity, force
    /// and torque, then resets the last two. It leaves a kinematic body alone, and wakes nothing.
    ///
    /// `damping` is the share of its velocity that the body keeps in this step: the space's
    /// [damping](crate::SpaceView::damping) to the power `dt`. It has nothing to do with friction.
    /// The body's own [damping](Self::linear_damping) and [gravity scale](Self::gravity_scale) are
    /// applied here, so pass the space's values on as they are.
    ///
    /// # Panics
    ///
    /// Unless all arguments are finite.
    #[doc(alias = "cpBodyUpdateVelocity")]
    #[track_caller]
    pub fn update_velocity(&mut self, gravity: impl Into<Vect>, damping: f64, dt: f64) {
        let gravity = self.subject().vect("gravity", gravity).or_panic();
        self.subject().number("damping", damping, Rule::Finite).or_panic();
        self.subject().number("dt", dt, Rule::Finite).or_panic();
        self.raw.update_velocity(gravity, damping, dt);
    }

    /// The default position function, for use inside your own. Besides its velocity it uses up
    /// the hidden push with which the solver parts overlapping shapes. It wakes nothing.
    ///
    /// # Panics
    ///
    /// Unless `dt` is finite.
    #[doc(alias = "cpBodyUpdatePosition")]
    #[track_caller]
    pub fn update_position(&mut self, dt: f64) {
        self.subject().number("dt", dt, Rule::Finite).or_panic();
        self.raw.update_position(dt);
    }

    /// Sets its velocity, but not its time at rest. A velocity function that steers with this
    /// lets the body fall asleep, where [`set_velocity`](Self::set_velocity) would not.
    ///
    /// # Panics
    ///
    /// Unless the velocity is finite.
    #[track_caller]
    pub fn set_velocity_without_waking(&mut self, velocity: impl Into<Vect>) {
        let velocity = self.subject().vect("velocity", velocity).or_panic();
        self.raw.set_velocity(velocity);
    }

    /// As [`set_velocity_without_waking`](Self::set_velocity_without_waking), for its turning.
    ///
    /// # Panics
    ///
    /// Unless the angular velocity is finite.
    #[track_caller]
    pub fn set_angular_velocity_without_waking(&mut self, angular_velocity: f64) {
        self.subject().number("angular_velocity", angular_velocity, Rule::Finite).or_panic();
        self.raw.set_angular_velocity(angular_velocity);
    }

    /// How quickly it slows down by itself, as in water or on a table seen from above. Zero by default.
    ///
    /// Each step divides its velocity by `1 + linear_damping * dt`, so a body coasts for about its
    /// speed over this number. That comes on top of the space's [damping](crate::SpaceView::damping),
    /// which is a share that is kept. Only a dynamic body is damped.
    ///
    /// ```
    /// use chipmunk::{BodyDef, Space};
    ///
    /// let mut space = Space::new();
    /// let puck = space.add_body(BodyDef::dynamic(1.0, 1.0).velocity([300.0, 0.0]).linear_damping(3.0))?;
    /// for _ in 0..600 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert_eq!(space[puck].position().x.round(), 105.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "drag")]
    #[must_use]
    pub fn linear_damping(&self) -> f64 {
        self.raw.linear_damping()
    }

    /// Sets [`linear_damping`](Self::linear_damping).
    ///
    /// # Panics
    ///
    /// Unless it is finite, and zero or more.
    #[track_caller]
    pub fn set_linear_damping(&mut self, linear_damping: f64) {
        self.subject().number("linear_damping", linear_damping, Rule::NonNegative).or_panic();
        self.raw.set_linear_damping(linear_damping);
        self.raw.choose_functions();
    }

    /// As [`linear_damping`](Self::linear_damping), for its turning.
    #[must_use]
    pub fn angular_damping(&self) -> f64 {
        self.raw.angular_damping()
    }

    /// Sets [`angular_damping`](Self::angular_damping).
    ///
    /// # Panics
    ///
    /// Unless it is finite, and zero or more.
    #[track_caller]
    pub fn set_angular_damping(&mut self, angular_damping: f64) {
        self.subject().number("angular_damping", angular_damping, Rule::NonNegative).or_panic();
        self.raw.set_angular_damping(angular_damping);
        self.raw.choose_functions();
    }

    /// What the space's gravity is multiplied by for this body. 1 by default; with zero it floats,
    /// and below zero it rises.
    #[must_use]
    pub fn gravity_scale(&self) -> f64 {
        self.raw.gravity_scale()
    }

    /// Sets [`gravity_scale`](Self::gravity_scale), and wakes it.
    ///
    /// # Panics
    ///
    /// Unless it is finite.
    #[track_caller]
    pub fn set_gravity_scale(&mut self, gravity_scale: f64) {
        self.subject().number("gravity_scale", gravity_scale, Rule::Finite).or_panic();
        self.raw.wake();
        self.raw.set_gravity_scale(gravity_scale);
        self.raw.choose_functions();
    }

    /// The speed to which it is held after its velocity function, in length a second. Infinite
    /// by default. The solver runs later, so a collision can still leave it faster for a step.
    #[doc(alias = "v_limit", alias = "cpBodyGetVelLimit")]
    #[must_use]
    pub fn speed_limit(&self) -> f64 {
        self.raw.speed_limit()
    }

    /// Sets [`speed_limit`](Self::speed_limit).
    ///
    /// # Panics
    ///
    /// If the limit is negative or NaN.
    #[track_caller]
    pub fn set_speed_limit(&mut self, speed_limit: f64) {
        self.subject().number("speed_limit", speed_limit, Rule::NonNegativeOrInfinite).or_panic();
        self.raw.set_speed_limit(speed_limit);
        self.raw.choose_functions();
    }

    /// As [`speed_limit`](Self::speed_limit), for its turning, in radians a second.
    #[doc(alias = "w_limit", alias = "cpBodyGetAngVelLimit")]
    #[must_use]
    pub fn spin_limit(&self) -> f64 {
        self.raw.spin_limit()
    }

    /// Sets [`spin_limit`](Self::spin_limit).
    ///
    /// # Panics
    ///
    /// If the limit is negative or NaN.
    #[track_caller]
    pub fn set_spin_limit(&mut self, spin_limit: f64) {
        self.subject().number("spin_limit", spin_limit, Rule::NonNegativeOrInfinite).or_panic();
        self.raw.set_spin_limit(spin_limit);
        self.raw.choose_functions();
    }

    /// Whether a step stops it at shapes that it would otherwise jump over: continuous collision
    /// detection. Off by default.
    ///
    /// The step ends the body's move just inside the first shape in its way, at any speed, be that
    /// static, kinematic, dynamic or asleep. The collision is then an ordinary one, with its
    /// handlers, events, bounce and friction. Along shapes that it touches already, and round their
    /// gentle bends, the body slides. A move that nothing hinders keeps its bits.
    ///
    /// - It holds back a dynamic body only, and respects filters, one-way shapes and seams. It does
    ///   not stop for sensors, but those that [sense tunneling](crate::Shape::senses_tunneling)
    ///   notice it.
    /// - The time left in the step of an impact is lost, so the body bounces at most once a step.
    ///   That holds for a contact that a handler rejects, too: it passes from the next step on.
    /// - After an impact on a moving body, it rides along with that until the step ends. A faster
    ///   body that hits it is held back instead, unless that is heavier or kinematic.
    /// - A straight move goes about 1.5 [slops](crate::SpaceView::collision_slop) into a wall at
    ///   most, or a thousandth of the shapes' thickness if that is more. A turn may dip a corner by
    ///   a quarter of its shape's thickness, or two slops. Near static and sleeping shapes, the
    ///   outline turns by at most eight times that thickness in a step, or 64 slops.
    /// - One of the two shapes must have some thickness.
    /// - It covers all that a position function does, so wrap a body round the screen elsewhere.
    ///
    /// ```
    /// use chipmunk::{Bb, BodyDef, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.add_shape(space.static_body(), ShapeDef::rect(Bb::new(100.0, -50.0, 102.0, 50.0)))?;
    /// let shot = BodyDef::dynamic(1.0, 1.0).velocity([20_000.0, 0.0]).tunneling_guard(true);
    /// let shot = space.add_body(shot)?;
    /// space.add_shape(shot, ShapeDef::circle(3.0))?;
    ///
    /// space.step(1.0 / 60.0)?;
    /// assert_eq!(space[shot].position().x.round(), 97.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "ccd", alias = "bullet")]
    #[must_use]
    pub fn tunneling_guard(&self) -> bool {
        self.raw.tunneling_guard()
    }

    /// Sets [`tunneling_guard`](Self::tunneling_guard).
    pub fn set_tunneling_guard(&mut self, tunneling_guard: bool) {
        self.raw.set_tunneling_guard(tunneling_guard);
        self.raw.choose_functions();
    }
}
