//! Copying contacts out of C.

use chipmunk_sys as sys;

use crate::data::{Contact, ContactPoint, ContactPointSet};
use crate::engine::memory::{ArbiterPtr, ShapePtr};
use crate::math::Vect;

/// C leaves the points past its count unset, so it fills a set that starts out zeroed.
fn point_set(fill: impl FnOnce(*mut sys::cpContactPointSet)) -> ContactPointSet {
    // SAFETY: zeroes are valid for a C struct.
    let mut c: sys::cpContactPointSet = unsafe { std::mem::zeroed() };
    fill(&raw mut c);
    let points = c.points.map(|point| ContactPoint {
        point_a: Vect::from_c(point.pointA),
        point_b: Vect::from_c(point.pointB),
        distance: point.distance,
    });
    ContactPointSet { normal: Vect::from_c(c.normal), points, count: c.count as u8 }
}

impl ShapePtr {
    /// Where it touches another, if it does.
    pub fn collide(self, other: Self) -> Option<ContactPointSet> {
        if self.is_tested_as_figure() || other.is_tested_as_figure() {
            return Some(self.manifold_with(other, 0.0).to_point_set()).filter(|set| set.count > 0);
        }
        // SAFETY: LIVE; it only reads the shapes and their bodies, and every shape has a body.
        let set = point_set(|set| unsafe {
            sys::private::cprs_shapes_collide(self.raw(), other.raw(), set)
        });
        (set.count > 0).then_some(set)
    }
}

impl ArbiterPtr {
    pub fn point_set(self) -> ContactPointSet {
        // SAFETY: LIVE; it only reads.
        point_set(|set| unsafe { sys::private::cprs_arbiter_points(self.raw(), set) })
    }

    /// C turns an arbiter round by writing to it, so this has it read a copy.
    pub fn to_contact(self, swapped: bool) -> Contact {
        let copy = sys::cpArbiter { swapped: swapped.into(), ..*self };
        let copy = (&raw const copy).cast_mut();
        let [a, b] = self.shapes();
        let shapes = if swapped { [b, a] } else { [a, b] };
        // SAFETY: LIVE for what the copy points to; these only read.
        unsafe {
            Contact {
                shapes: shapes.map(|shape| shape.id()),
                bodies: shapes.map(|shape| shape.body().id()),
                point_set: point_set(|set| sys::private::cprs_arbiter_points(copy, set)),
                total_impulse: Vect::from_c(sys::cpArbiterTotalImpulse(copy)),
                total_ke: sys::cpArbiterTotalKE(copy),
                restitution: self.e,
                friction: self.u,
                surface_velocity: Vect::from_c(sys::cpArbiterGetSurfaceVelocity(copy)),
                is_first_contact: self.state == sys::CP_ARBITER_STATE_FIRST_COLLISION,
                user_data: self.header().user_data,
            }
        }
    }
}
