//! Where both steppers pass what the narrow phase found for a pair, before any arbiter or handler
//! sees it. They do so if the space has corrections on, or if either shape has a [`Request`].

mod one_way;
pub mod seams;

use chipmunk_sys as sys;

use crate::engine::memory::{Ptr, ShapePtr, WorldPtr};
use crate::geometry::manifold::{Manifold, ManifoldPoint};
use crate::math::Vect;

/// A property of a shape that needs its contacts changed. They are bits of C's user data of the
/// shape, so that a step tells at a glance whether a pair has any.
#[derive(Clone, Copy)]
pub enum Request {
    Seamless = 1,
    OneWay = 2,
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

    /// Corrects the first `count` contacts of `room`. Returns the new normal and count.
    pub fn correct_contacts(
        self,
        shapes: [ShapePtr; 2],
        (normal, count): (Vect, usize),
        room: [Ptr<sys::cpContact>; 2],
    ) -> (Vect, usize) {
        let mut manifold = Manifold::new(normal);
        for contact in &room[..count] {
            let (on_a, on_b) = (Vect::from_c(contact.r1), Vect::from_c(contact.r2));
            manifold.push(ManifoldPoint { on_a, on_b, feature: contact.hash });
        }
        self.correct(shapes, &mut manifold);
        for (mut contact, point) in room.into_iter().zip(manifold.points()) {
            (contact.r1, contact.r2) = (point.on_a.to_c(), point.on_b.to_c());
            contact.hash = point.feature;
        }
        (manifold.normal, manifold.points().len())
    }
}
