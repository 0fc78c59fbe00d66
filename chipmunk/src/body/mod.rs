//! Rigid bodies.

mod def;
mod forces;
mod integration;

use std::fmt;

use crate::check::{OrPanic, Rule};
use crate::data::{BodyType, Contact};
use crate::engine::Body;
use crate::error::Error;
use crate::id::{BodyId, ConstraintId, ShapeId};
use crate::math::{Transform, Vect};
use crate::property::{identity, properties};

impl Body {
    identity!(BodyId, "cpBodyGetUserData", "cpBodySetUserData", "cpSpaceContainsBody");

    /// What moves it. [`Space::set_body_type`](crate::Space::set_body_type) changes that.
    #[doc(alias = "cpBodyGetType")]
    #[must_use]
    pub fn body_type(&self) -> BodyType {
        self.raw.body_type()
    }

    /// Its mass, which is infinite unless it is dynamic.
    #[doc(alias = "cpBodyGetMass")]
    #[must_use]
    pub fn mass(&self) -> f64 {
        self.raw.mass()
    }

    /// Its moment of inertia, in mass × length², which is infinite unless it is dynamic.
    #[doc(alias = "cpBodyGetMoment")]
    #[must_use]
    pub fn moment(&self) -> f64 {
        self.raw.moment()
    }

    /// One over its mass, as the solver has it.
    #[doc(alias = "m_inv")]
    #[must_use]
    pub fn inverse_mass(&self) -> f64 {
        self.raw.inverse_mass()
    }

    /// One over its moment, as the solver has it.
    #[doc(alias = "i_inv")]
    #[must_use]
    pub fn inverse_moment(&self) -> f64 {
        self.raw.inverse_moment()
    }

    /// Sets its mass, until the mass of one of its shapes changes, and wakes it. Detaching the
    /// body keeps it.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, or the mass is negative or not finite. In a callback, zero is
    /// refused too.
    #[doc(alias = "cpBodySetMass")]
    pub fn set_mass(&mut self, mass: f64) -> Result<(), Error> {
        self.raw.set_mass(mass)
    }

    /// Sets its moment, until the mass of one of its shapes changes, and wakes it. With an
    /// infinite moment nothing can turn it.
    ///
    /// # Errors
    ///
    /// If the body is not dynamic, or the moment is negative or NaN. In a callback, zero is
    /// refused too, as is infinity if it leaves one of the body's joints unsolvable.
    #[doc(alias = "cpBodySetMoment")]
    pub fn set_moment(&mut self, moment: f64) -> Result<(), Error> {
        self.raw.set_moment(moment)
    }

    /// Where its origin is, in world coordinates.
    #[doc(alias = "cpBodyGetPosition")]
    #[inline]
    #[must_use]
    pub fn position(&self) -> Vect {
        self.transform().point(Vect::ZERO)
    }

    /// Moves it, and wakes it. Queries find its shapes in the old place until the next step, or
    /// for a static body until they are reindexed: see [`teleport`](crate::Space::teleport).
    ///
    /// # Panics
    ///
    /// Unless the position is finite.
    #[doc(alias = "cpBodySetPosition")]
    #[track_caller]
    pub fn set_position(&mut self, position: impl Into<Vect>) {
        let position = self.subject().vect("position", position).or_panic();
        self.raw.set_position(position);
    }

    /// How far it has turned, in radians. It is not wrapped to one turn.
    #[doc(alias = "cpBodyGetAngle")]
    #[inline]
    #[must_use]
    pub fn angle(&self) -> f64 {
        self.raw.angle()
    }

    /// Turns it about its centre of gravity, and wakes it.
    ///
    /// # Panics
    ///
    /// Unless the angle is finite.
    #[doc(alias = "cpBodySetAngle")]
    #[track_caller]
    pub fn set_angle(&mut self, angle: f64) {
        self.subject().number("angle", angle, Rule::Finite).or_panic();
        self.raw.set_angle(angle);
    }

    /// The cosine and sine of its angle.
    #[doc(alias = "cpBodyGetRotation")]
    #[inline]
    #[must_use]
    pub fn rotation(&self) -> Vect {
        let Transform { a, b, .. } = self.transform();
        Vect::new(a, b)
    }

    /// From its own coordinates to the world's.
    #[inline]
    #[must_use]
    pub fn transform(&self) -> Transform {
        self.raw.transform()
    }

    /// A point of the body, in world coordinates.
    #[doc(alias = "cpBodyLocalToWorld")]
    #[must_use]
    pub fn local_to_world(&self, point: impl Into<Vect>) -> Vect {
        self.transform().point(point.into())
    }

    /// A point of the world, in the body's coordinates.
    #[doc(alias = "cpBodyWorldToLocal")]
    #[must_use]
    pub fn world_to_local(&self, point: impl Into<Vect>) -> Vect {
        self.transform().rigid_inverse().point(point.into())
    }

    properties! {
        /// The point that it turns about, in its own coordinates.
        ///
        /// As in C, a new centre takes the old one's place in the world, so the body jumps at the
        /// next step. To keep it in place, [set its position](Self::set_position) afterwards.
        ["cpBodyGetCenterOfGravity", "cpBodySetCenterOfGravity"]
        center_of_gravity, set_center_of_gravity: Vect;

        /// The velocity of its centre of gravity, in length a second.
        ["cpBodyGetVelocity", "cpBodySetVelocity"]
        velocity, set_velocity: Vect;

        /// How fast it turns, in radians a second.
        ["cpBodyGetAngularVelocity", "cpBodySetAngularVelocity"]
        angular_velocity, set_angular_velocity: f64, Finite;

        /// The force on it in the next step. [`update_velocity`](Self::update_velocity) then resets it
        /// to zero; a kinematic body, or a velocity function that does not call that, keeps it.
        ["cpBodyGetForce", "cpBodySetForce"]
        force, set_force: Vect;

        /// The torque on it in the next step. [`update_velocity`](Self::update_velocity) then resets it
        /// to zero; a kinematic body, or a velocity function that does not call that, keeps it.
        ["cpBodyGetTorque", "cpBodySetTorque"]
        torque, set_torque: f64, Finite;
    }

    /// Whether it is asleep, and so costs a step nothing.
    #[doc(alias = "cpBodyIsSleeping")]
    #[inline]
    #[must_use]
    pub fn is_sleeping(&self) -> bool {
        self.raw.is_sleeping()
    }

    /// Wakes it with its whole group, and restarts its time at rest. It does nothing to a body
    /// that is not dynamic, except that with [corrections](crate::Space::set_corrections) it wakes
    /// what rests or hangs on that. In a callback, a sleeper reports awake at once, but moves only from
    /// the next phase of the step.
    #[doc(alias = "cpBodyActivate", alias = "wake")]
    pub fn activate(&mut self) {
        if self.body_type() == BodyType::Dynamic {
            self.raw.wake();
        }
    }

    /// Wakes the bodies that touch this static body, or only those that touch `shape`.
    ///
    /// # Errors
    ///
    /// If the body is not static, or the shape is not in the space.
    #[doc(alias = "cpBodyActivateStatic")]
    pub fn activate_static(&mut self, shape: Option<ShapeId>) -> Result<(), Error> {
        self.raw.wake_touching(shape)
    }

    /// Whether it passes through all [one-way](crate::Shape::one_way) shapes, which still hold
    /// other bodies. Off by default.
    ///
    /// To drop through one platform only, turn it off again once the body has sunk in by more than
    /// a sixteenth of its size. A [`Platformer`](crate::Platformer) does that for its own body.
    #[must_use]
    pub fn drops_through(&self) -> bool {
        self.raw.drops_through()
    }

    /// Sets [`drops_through`](Self::drops_through), and wakes it.
    pub fn set_drops_through(&mut self, drops_through: bool) {
        self.raw.wake();
        self.raw.set_drops_through(drops_through);
    }

    /// Its attached shapes, last attached first.
    #[doc(alias = "cpBodyEachShape")]
    pub fn shapes(&self) -> impl Iterator<Item = ShapeId> {
        self.raw.shapes()
    }

    /// Its attached constraints, last attached first.
    #[doc(alias = "cpBodyEachConstraint")]
    pub fn constraints(&self) -> impl Iterator<Item = ConstraintId> {
        self.raw.constraints()
    }

    /// What it touches, each with this body first and the normal pointing away from it.
    ///
    /// Between steps these are the last step's contacts, and in a velocity function this step's.
    /// While a step moves bodies and looks for collisions, only sleepers have any. Sensors and
    /// rejected contacts are not among them.
    #[doc(alias = "cpBodyEachArbiter", alias = "arbiters")]
    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.raw.contacts()
    }
}

impl fmt::Debug for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Body")
            .field("id", &self.id())
            .field("body_type", &self.body_type())
            .field("position", &self.position())
            .field("angle", &self.angle())
            .field("velocity", &self.velocity())
            .field("is_sleeping", &self.is_sleeping())
            .finish_non_exhaustive()
    }
}
