//! Pushing bodies.

#[cfg(feature = "reflect")]
use bevy_ecs::reflect::ReflectComponent;
use bevy_math::{DVec2, Vec2};
use chipmunk::{Body, Vect, vect};

/// A sum of forces, or of impulses.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "reflect", derive(bevy_reflect::Reflect))]
struct Push {
    total: DVec2,
    /// The part that acts at points of its own, whose turn is counted about the world's origin
    /// until the centre of mass is known.
    off_center: DVec2,
    turn: f64,
}

impl Push {
    fn add_at(&mut self, amount: Vec2, point: Vec2) {
        let amount = amount.as_dvec2();
        self.add(Self {
            total: amount,
            off_center: amount,
            turn: point.as_dvec2().perp_dot(amount),
        });
    }

    fn add(&mut self, other: Self) {
        self.total += other.total;
        self.off_center += other.off_center;
        self.turn += other.turn;
    }

    fn about(self, center: Vect) -> (Vect, f64) {
        let off_center = vect(self.off_center.x, self.off_center.y);
        (vect(self.total.x, self.total.y), self.turn - center.cross(off_center))
    }
}

components! {
    /// Collects forces and impulses on a dynamic body for the next step, and is then emptied.
    ///
    /// All are in world coordinates. Apply a lasting force in every tick, from `FixedUpdate`.
    #[derive(Copy, Default)]
    #[component(summary_tick)]
    pub struct Forces {
        force: Push,
        impulse: Push,
    }
}

impl Forces {
    /// Adds a force at the centre of mass.
    pub fn apply_force(&mut self, force: Vec2) {
        self.force.total += force.as_dvec2();
    }

    /// Adds a force at a point of the world.
    pub fn apply_force_at(&mut self, force: Vec2, point: Vec2) {
        self.force.add_at(force, point);
    }

    /// Adds a counter-clockwise torque.
    pub fn apply_torque(&mut self, torque: f32) {
        self.force.turn += f64::from(torque);
    }

    /// Adds to its momentum, without turning it.
    pub fn apply_impulse(&mut self, impulse: Vec2) {
        self.impulse.total += impulse.as_dvec2();
    }

    /// Adds to its momentum at a point of the world.
    pub fn apply_impulse_at(&mut self, impulse: Vec2, point: Vec2) {
        self.impulse.add_at(impulse, point);
    }

    /// Adds to its counter-clockwise angular momentum.
    pub fn apply_angular_impulse(&mut self, impulse: f32) {
        self.impulse.turn += f64::from(impulse);
    }

    pub(crate) fn is_finite(&self) -> bool {
        [self.force, self.impulse]
            .iter()
            .all(|push| push.total.is_finite() && push.turn.is_finite())
    }

    pub(crate) fn add(&mut self, other: Self) {
        self.force.add(other.force);
        self.impulse.add(other.impulse);
    }

    pub(crate) fn keep_only_impulses(&mut self) {
        self.force = Push::default();
    }

    /// Pushes a dynamic body. What would overflow is left out.
    pub(crate) fn apply_to(&self, body: &mut Body) {
        let center = body.local_to_world(body.center_of_gravity());
        let (force, torque) = self.force.about(center);
        let (impulse, twist) = self.impulse.about(center);
        let torque = body.torque() + torque;
        let spin = body.angular_velocity() + twist * body.inverse_moment();
        if force.is_finite() && impulse.is_finite() && torque.is_finite() && spin.is_finite() {
            body.apply_force(force);
            body.set_torque(torque);
            body.apply_impulse(impulse);
            body.set_angular_velocity(spin);
        }
    }
}
