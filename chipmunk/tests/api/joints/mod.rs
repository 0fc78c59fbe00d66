//! The joints that the crate adds to C, and the reactions and breaking of all joints.

mod breaking;
mod living;
mod mechanics;

use std::f64::consts::TAU;

use chipmunk::{BodyDef, BodyId, ConstraintDef, ConstraintId, Space, Vect};
use fastrand::Rng;

use crate::fixtures::{STEPPERS, seeds};

/// One body near a point, with a mass, a pose, a size and a gravity of its own.
struct Rig {
    rng: Rng,
    space: Space,
    /// One for metres, or a hundred for pixels.
    metre: f64,
    body: BodyId,
    point: Vect,
    axis: Vect,
}

fn rigs() -> impl Iterator<Item = Rig> {
    seeds(24).inspect(|seed| println!("rig {seed}")).map(Rig::new)
}

impl Rig {
    fn new(seed: u64) -> Self {
        let (mut space, metre) = (Space::new(), [1.0, 100.0][seed as usize % 2]);
        space.set_stepper(STEPPERS[seed as usize / 2 % 2]);
        let (body, point, axis) = (space.static_body(), Vect::ZERO, Vect::ZERO);
        let mut rig = Self { rng: Rng::with_seed(seed), space, metre, body, point, axis };
        (rig.point, rig.axis) = (rig.offset(0.0, 10.0), rig.direction());
        rig.body = rig.add_body();
        rig
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + self.rng.f64() * (high - low)
    }

    fn direction(&mut self) -> Vect {
        Vect::for_angle(self.between(0.0, TAU))
    }

    fn offset(&mut self, least: f64, most: f64) -> Vect {
        self.direction() * self.between(least, most) * self.metre
    }

    fn add_body(&mut self) -> BodyId {
        let (mass, radius) =
            (10_f64.powf(self.between(-2.0, 3.0)), self.between(0.1, 1.0) * self.metre);
        let def = BodyDef::dynamic(mass, mass * radius * radius).angle(self.between(-7.0, 7.0));
        let def = def
            .position(self.point + self.offset(0.3, 1.5))
            .center_of_gravity(self.offset(0.0, 0.2));
        self.space.add_body(def).unwrap()
    }

    fn with_gravity(mut self) -> Self {
        let gravity = self.offset(5.0, 15.0);
        self.space.set_gravity(gravity);
        self
    }

    /// Joins the body to a static one that is neither at the origin nor upright.
    fn hang(&mut self, def: ConstraintDef) -> ConstraintId {
        let wall = BodyDef::fixed().position(self.offset(0.0, 5.0)).angle(self.between(-7.0, 7.0));
        let wall = self.space.add_body(wall).unwrap();
        self.space.add_constraint(wall, self.body, def).unwrap()
    }

    fn weight(&self) -> Vect {
        self.space.gravity() * self.space[self.body].mass()
    }

    /// From the point to the centre of gravity.
    fn lever(&self) -> Vect {
        let body = &self.space[self.body];
        body.local_to_world(body.center_of_gravity()) - self.point
    }

    fn moment_about_point(&self) -> f64 {
        let body = &self.space[self.body];
        body.moment() + body.mass() * self.lever().length_sq()
    }

    /// One of each kind, with every part at work, and with `anchor` on the second body.
    fn every_kind(&mut self, anchor: Vect) -> Vec<ConstraintDef> {
        let (a, m, axis, mass) =
            (self.offset(0.0, 0.5), self.metre, self.axis, self.space[self.body].mass());
        let (force, torque, moment) =
            (mass * 5.0 * m, mass * m * m, self.space[self.body].moment());
        vec![
            ConstraintDef::pin(a, anchor),
            ConstraintDef::slide(a, anchor, 0.0, 0.01 * m),
            ConstraintDef::slide(a, anchor, 20.0 * m, 30.0 * m),
            ConstraintDef::pivot(a, anchor),
            ConstraintDef::groove(a, a + axis * m, anchor),
            ConstraintDef::damped_spring(a, anchor, 0.01 * m, 1e-3 * mass, 0.1 * mass),
            ConstraintDef::damped_rotary_spring(20.0, 1e-3 * moment, 0.1 * moment),
            ConstraintDef::rotary_limit(20.0, 21.0),
            ConstraintDef::ratchet(0.0, 0.01),
            ConstraintDef::gear(0.5, -2.0),
            ConstraintDef::simple_motor(1.5),
            ConstraintDef::weld(a, anchor),
            ConstraintDef::weld(a, anchor).max_force(force),
            ConstraintDef::revolute(a, anchor)
                .limits(0.1, 0.2)
                .motor(-1.0, torque)
                .spring(2.0, 0.3),
            ConstraintDef::prismatic(a, anchor, axis)
                .limits(-m, m)
                .motor(m, force)
                .spring(2.0, 0.3),
            ConstraintDef::wheel(a, anchor, axis).limits(0.0, 0.1 * m).motor(3.0, torque),
            ConstraintDef::mouse(anchor, self.point),
        ]
    }
}

#[track_caller]
fn assert_near(got: f64, expected: f64, tolerance: f64) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}
