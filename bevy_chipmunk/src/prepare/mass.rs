//! Weighing bodies. The space could do it, but there a shape's density overrules a body's mass.

use chipmunk::geometry::{moment_for_circle, moment_for_poly, moment_for_segment};
use chipmunk::{Geometry, Shape, Vect};

use crate::{Physics, PhysicsKey, RigidBody};

/// The moment of a unit of mass in this shape, about a point of its body.
fn unit_moment(shape: &Shape, center: Vect) -> f64 {
    match shape.geometry() {
        Geometry::Circle { offset, radius } => moment_for_circle(1.0, 0.0, radius, offset - center),
        Geometry::Segment { a, b, radius } => {
            moment_for_segment(1.0, a - center, b - center, radius)
        }
        Geometry::Polygon { vertices, radius, .. } => {
            moment_for_poly(1.0, &vertices, -center, radius)
        }
    }
}

/// The centre of weighted shapes and the moment of a unit of mass about it, if they have one.
fn spread(parts: &[(&Shape, f64)]) -> Option<(Vect, f64)> {
    let total: f64 = parts.iter().map(|part| part.1).sum();
    let shares =
        || parts.iter().filter(|part| part.1 > 0.0).map(|&(shape, it)| (shape, it / total));
    let center = shares().fold(Vect::ZERO, |sum, (shape, it)| sum + shape.center_of_gravity() * it);
    let moment: f64 = shares().map(|(shape, share)| unit_moment(shape, center) * share).sum();
    (center.is_finite() && moment.is_normal()).then_some((center, moment))
}

impl Physics {
    pub(super) fn weigh(&mut self, key: PhysicsKey) {
        let Some(record) = self.ledger.body(key) else { return };
        let Some(body) = self.space.get(record.id) else { return };
        let settings = record.settings;
        if settings.kind != RigidBody::Dynamic {
            return;
        }

        let solids = body.shapes().map(|id| &self.space[id]).filter(|shape| !shape.is_sensor());
        let weigh = |shape: &Shape| {
            let collider = self.ledger.collider(PhysicsKey::from_user_data(shape.user_data()));
            shape.area() * collider.map_or(0.0, |collider| collider.material.density.into())
        };
        let mut parts: Vec<_> = solids.map(|shape| (shape, weigh(shape))).collect();
        let sum: f64 = parts.iter().map(|part| part.1).sum();
        if !sum.is_normal() {
            parts.iter_mut().for_each(|part| part.1 = 1.0);
        }
        let mass = settings.mass.map_or(if sum.is_normal() { sum } else { 1.0 }, f64::from);
        // A body without extent turns like a ring with a radius of ten centimetres.
        let ring = self.length_unit / 10.0;
        let (center, unit_moment) = spread(&parts).unwrap_or((Vect::ZERO, ring * ring));
        let moment = if settings.is_locked { f64::INFINITY } else { mass * unit_moment };

        let body = &mut self.space[record.id];
        if center != body.center_of_gravity() {
            let position = body.position();
            body.set_center_of_gravity(center);
            body.set_position(position);
        }
        if settings.is_locked {
            body.set_angular_velocity(0.0);
        }
        if let Err(error) = body.set_mass(mass).and_then(|()| body.set_moment(moment)) {
            self.errors.report(self.ledger.entity(key), error);
        }
    }
}
