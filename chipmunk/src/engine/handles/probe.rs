//! A shape outside any space.

use chipmunk_sys as sys;

use super::shape::{RawShape, Shape};
use super::view::View;
use crate::data::ShapeDef;
use crate::engine::corrections::Request;
use crate::engine::memory::cell::BodyExtra;
use crate::engine::memory::links::ShapeKind;
use crate::engine::memory::{BodyPtr, ShapePtr};
use crate::error::Error;
use crate::math::Transform;

/// A shape that is in no space, placed in the world so that it can be tested.
///
/// ```
/// use chipmunk::{ShapeDef, Transform, vect};
///
/// let blast = ShapeDef::circle(50.0).to_probe(Transform::translate(vect(100.0, 0.0)))?;
/// assert_eq!(blast.point_query([0.0, 0.0]).distance, 50.0);
/// # Ok::<(), chipmunk::Error>(())
/// ```
pub struct Probe {
    /// It hangs on a body of its own, since C reads a segment's rotation from its body.
    shape: ShapePtr,
}

// SAFETY: ONE THREAD. A probe owns its shape and body, and only `&mut self` writes to them.
unsafe impl Send for Probe {}
// SAFETY: as above.
unsafe impl Sync for Probe {}

fn lone_body() -> BodyPtr {
    BodyPtr::allocate(size_of::<sys::cpBody>(), None, BodyExtra::default())
}

impl Probe {
    pub(crate) fn raw(&self) -> &RawShape {
        // SAFETY: the probe owns its shape, and the result cannot write.
        &unsafe { Shape::at(self.shape) }.raw
    }

    /// It must be placed before it is tested.
    pub(crate) fn create(def: &ShapeDef) -> Result<Self, Error> {
        let body = lone_body();
        // SAFETY: LIVE; nothing else knows of the body.
        Ok(Self { shape: ShapePtr::create(def, body).inspect_err(|_| unsafe { body.free() })? })
    }

    /// It has the original's id, and is where the original's body is.
    pub(crate) fn copy_of(original: &RawShape) -> Self {
        let original = original.read();
        let mut shape = ShapePtr::allocate(original.size(), None, Default::default());
        shape.header().key = original.header().key;
        // SAFETY: CELL and LIVE; both are of one kind, and the copy then gets planes of its own.
        unsafe {
            shape
                .raw()
                .cast::<u8>()
                .copy_from_nonoverlapping(original.raw().cast(), original.size())
        };
        (shape.space, shape.next, shape.prev) =
            (std::ptr::null_mut(), std::ptr::null_mut(), std::ptr::null_mut());
        shape.body = lone_body().raw();
        if let (ShapeKind::Polygon(mut copy), ShapeKind::Polygon(polygon)) =
            (shape.kind(), original.kind())
        {
            copy.count = 0;
            copy.set_planes(polygon.planes());
        }
        let mut probe = Self { shape };
        probe.correct(original.has_corrections());
        probe.place(Transform::from_c(original.body().transform));
        probe
    }

    pub(crate) fn correct(&mut self, corrections: bool) {
        self.shape.set_request(Request::Corrections, corrections);
    }

    pub(crate) fn placement(&self) -> Transform {
        Transform::from_c(self.shape.body().transform)
    }

    pub(crate) fn place(&mut self, transform: Transform) {
        self.shape.body().transform = transform.to_c();
        // SAFETY: LIVE.
        unsafe { sys::cpShapeUpdate(self.shape.raw(), transform.to_c()) };
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        // SAFETY: the probe owns both.
        unsafe {
            self.shape.body().free();
            self.shape.destroy();
        }
    }
}
