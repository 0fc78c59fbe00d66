//! Where the engine parts from C on purpose.
//!
//! Both steppers take a pair's contacts from here, in place of C's narrow phase, if the space has
//! corrections on or either shape has a [`Request`]. Arbiters and handlers see only the result.

mod figures;
mod mass;
mod one_way;
pub mod seams;
mod sleep;
pub mod springs;
mod switch;

use chipmunk_sys as sys;

use crate::engine::memory::{Ptr, ShapePtr, WorldPtr};
use crate::geometry::manifold::Manifold;
use crate::math::Vect;

/// A property of a shape that needs its contacts changed. They are bits of C's user data of the
/// shape, so that a step tells at a glance whether a pair has any.
#[derive(Clone, Copy)]
pub enum Request {
    Seamless = 1,
    OneWay = 2,
    /// For a probe, which has no space to ask.
    Corrections = 4,
}

impl ShapePtr {
    #[inline]
    pub fn requests(self, request: Request) -> bool {
        self.userData.addr() & request as usize != 0
    }

    pub fn set_request(mut self, request: Request, wanted: bool) {
        let others = self.userData.addr() & !(request as usize);
        let own = if wanted { request as usize } else { 0 };
        self.userData = std::ptr::without_provenance_mut(others | own);
    }
}

impl WorldPtr {
    #[inline]
    pub fn has_corrections(self) -> bool {
        self.shared.corrections
    }

    /// The stock step has the same test in `step.c`.
    #[inline]
    pub fn corrects(self, [a, b]: [ShapePtr; 2]) -> bool {
        self.has_corrections() | (a.userData.addr() | b.userData.addr() != 0)
    }

    /// Changes, makes or empties the manifold of two shapes whose boxes overlap, and which no
    /// filter keeps apart. The simpler shape is the first. It must not panic, nor write to the
    /// trees; and the spatial hash is half rebuilt.
    fn correct(self, shapes: [ShapePtr; 2], manifold: &mut Manifold) {
        if shapes.iter().any(|shape| shape.requests(Request::OneWay)) {
            self.correct_one_way(shapes, manifold);
        }
        self.correct_seams(shapes, manifold);
    }

    /// Writes where the shapes touch into `room`. Returns the normal and the number of points.
    pub fn find_corrected_contacts(
        self,
        shapes: [ShapePtr; 2],
        room: [Ptr<sys::cpContact>; 2],
    ) -> (Vect, usize) {
        let slop = if self.has_corrections() { self.space().collisionSlop } else { 0.0 };
        let mut manifold = shapes[0].manifold_with(shapes[1], slop);
        self.correct(shapes, &mut manifold);
        for (mut contact, point) in room.into_iter().zip(manifold.points()) {
            (contact.r1, contact.r2) = (point.on_a.to_c(), point.on_b.to_c());
            contact.hash = point.feature;
        }
        (manifold.normal, manifold.points().len())
    }
}
