//! Hit events.

use crate::data::HitEvent;
use crate::engine::memory::{ArbiterPtr, BodyPtr, ShapePtr, WorldPtr};
use crate::math::{self, Vect};

impl ShapePtr {
    pub fn set_hit_threshold(self, speed: f64) {
        self.extra().hit_threshold = speed;
        if let Some(mut world) = self.header().world {
            world.reports.may_want_hits |= speed.is_finite();
        }
    }
}

fn velocity_at(body: BodyPtr, arm: Vect) -> Vect {
    Vect::from_c(body.v) + arm.perp() * body.w
}

fn hit(arbiter: ArbiterPtr) -> Option<HitEvent> {
    let mut shapes = arbiter.shapes();
    let thresholds = shapes.map(|shape| shape.extra().hit_threshold);
    if thresholds == [f64::INFINITY; 2] {
        return None;
    }
    let ([a, b], mut normal) = (arbiter.bodies(), Vect::from_c(arbiter.n));
    // Each point counts by its speed, so the corner on which a plank pivots does not.
    let (mut speed, mut weight, mut arms) = (0.0, 0.0, Vect::ZERO);
    for contact in arbiter.contacts() {
        let (on_a, on_b) = (Vect::from_c(contact.r1), Vect::from_c(contact.r2));
        let closing = math::max((velocity_at(a, on_a) - velocity_at(b, on_b)).dot(normal), 0.0);
        (speed, weight) = (math::max(speed, closing), weight + closing);
        arms += (on_a + on_b) * closing;
    }
    if speed <= math::min(thresholds[0], thresholds[1]) {
        return None;
    }
    if thresholds[1] < thresholds[0] {
        (shapes, normal) = ([shapes[1], shapes[0]], -normal);
    }
    Some(HitEvent {
        shapes: shapes.map(ShapePtr::id),
        bodies: shapes.map(|shape| shape.body().id()),
        point: (Vect::from_c(a.p) + Vect::from_c(b.p) + arms * (1.0 / weight)) * 0.5,
        normal,
        speed,
        shape_user_data: shapes.map(|shape| shape.header().user_data),
    })
}

impl WorldPtr {
    /// Comes before the velocity phase, so neither weight nor steering counts as a blow.
    #[inline]
    pub fn report_hits(mut self) {
        if self.reports.may_want_hits {
            for event in self.listed_arbiters().iter().filter_map(hit) {
                self.reports.hits.list.push(event);
            }
        }
    }
}
