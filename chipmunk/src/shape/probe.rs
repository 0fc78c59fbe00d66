//! Shapes outside any space.

use std::fmt;

use chipmunk_sys as sys;

use super::hit::{QUERY, shape_tests};
use super::{Shape, ShapeDef, ShapeFilter};
use crate::check::Rule;
use crate::error::Error;
use crate::id::ShapeId;
use crate::math::Transform;
use crate::raw::cell::BodyExtra;
use crate::raw::links::ShapeKind;
use crate::raw::{BodyPtr, ShapePtr};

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
    pub(crate) fn c(&self) -> ShapePtr {
        self.shape
    }

    fn copy_of(original: ShapePtr, transform: sys::cpTransform) -> Self {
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
        probe.place(transform);
        probe
    }

    fn place(&mut self, transform: sys::cpTransform) {
        self.shape.body().transform = transform;
        // SAFETY: LIVE.
        unsafe { sys::cpShapeUpdate(self.shape.raw(), transform) };
    }

    /// From its own coordinates to the world's.
    #[must_use]
    pub fn transform(&self) -> Transform {
        Transform::from_c(self.shape.body().transform)
    }

    /// Moves it. Results mean something only for a [rigid](Transform::rigid) transform: as in C,
    /// any other is applied to its points and normals, but not to its radius.
    ///
    /// # Errors
    ///
    /// Unless the transform is finite.
    #[doc(alias = "cpShapeUpdate")]
    pub fn set_transform(&mut self, transform: Transform) -> Result<(), Error> {
        let Transform { a, b, c, d, tx, ty } = transform;
        for number in [a, b, c, d, tx, ty] {
            QUERY.number("transform", number, Rule::Finite)?;
        }
        self.place(transform.to_c());
        Ok(())
    }

    /// Which shapes of a space it meets.
    #[must_use]
    pub fn filter(&self) -> ShapeFilter {
        ShapeFilter::from_c(self.shape.filter)
    }

    /// Whether a query with it may find `shape`: not if filtered out, nor its own original.
    pub(crate) fn may_meet(&self, shape: ShapePtr) -> bool {
        !self.filter().rejects(ShapeFilter::from_c(shape.filter))
            && shape.id() != ShapeId(self.shape.header().key)
    }

    shape_tests!();
}

impl ShapeDef {
    /// Places the shape in the world, outside any space. See [`Probe::set_transform`].
    ///
    /// # Errors
    ///
    /// As for [`Space::add_shape`](crate::Space::add_shape), and unless the transform is finite.
    pub fn to_probe(&self, transform: Transform) -> Result<Probe, Error> {
        let body = lone_body();
        // SAFETY: LIVE; nothing else knows of the body.
        let mut probe = Probe { shape: self.create(body).inspect_err(|_| unsafe { body.free() })? };
        probe.set_transform(transform)?;
        Ok(probe)
    }
}

impl Shape {
    /// A copy of the shape, attached or not, where its body is now. A query with it does not
    /// find the original.
    #[doc(alias = "cpShapeCacheBB")]
    #[must_use]
    pub fn to_probe(&self) -> Probe {
        Probe::copy_of(self.c(), self.c().body().transform)
    }
}

impl Clone for Probe {
    fn clone(&self) -> Self {
        Self::copy_of(self.shape, self.shape.body().transform)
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

impl fmt::Debug for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Probe")
            .field("world_geometry", &self.world_geometry())
            .finish_non_exhaustive()
    }
}
