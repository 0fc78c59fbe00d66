//! Affine and linear maps.

use std::ops::{Mul, MulAssign};

use super::{Bb, Vect, abs, max, vect};

/// An affine map: `(x, y)` goes to `(a x + c y + tx, b x + d y + ty)`.
///
/// `outer * inner` applies `inner` first. The default is [`IDENTITY`](Self::IDENTITY).
///
/// ```
/// use chipmunk::{Transform, vect};
///
/// let to_screen = Transform::translate([0.0, 480.0]) * Transform::scale(32.0, -32.0);
/// assert_eq!(to_screen.point(vect(1.0, 2.0)), vect(32.0, 416.0));
/// ```
#[doc(alias = "cpTransform")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[repr(C)]
pub struct Transform {
    /// The x of the x axis's image.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub a: f64,
    /// The y of the x axis's image.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub b: f64,
    /// The x of the y axis's image.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub c: f64,
    /// The y of the y axis's image.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub d: f64,
    /// The x of the origin's image.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub tx: f64,
    /// The y of the origin's image.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub ty: f64,
}

impl Transform {
    /// The map that moves nothing.
    #[doc(alias = "cpTransformIdentity")]
    pub const IDENTITY: Self = Self::scale(1.0, 1.0);

    /// The map with these entries, given column by column.
    #[doc(alias = "cpTransformNew")]
    #[inline]
    #[must_use]
    pub const fn new(a: f64, b: f64, c: f64, d: f64, tx: f64, ty: f64) -> Self {
        Self { a, b, c, d, tx, ty }
    }

    /// The map with these entries, given row by row.
    #[doc(alias = "cpTransformNewTranspose")]
    #[inline]
    #[must_use]
    pub const fn new_transpose(a: f64, c: f64, tx: f64, b: f64, d: f64, ty: f64) -> Self {
        Self { a, b, c, d, tx, ty }
    }

    /// A move by `offset`.
    #[doc(alias = "cpTransformTranslate")]
    #[inline]
    #[must_use]
    pub fn translate(offset: impl Into<Vect>) -> Self {
        Self::from_columns(Vect::X, Vect::Y, offset.into())
    }

    /// A stretch along each axis, about the origin.
    #[doc(alias = "cpTransformScale")]
    #[inline]
    #[must_use]
    pub const fn scale(x: f64, y: f64) -> Self {
        Self::new(x, 0.0, 0.0, y, 0.0, 0.0)
    }

    /// A turn by `angle` radians about the origin.
    #[doc(alias = "cpTransformRotate")]
    #[inline]
    #[must_use]
    pub fn rotate(angle: f64) -> Self {
        Self::rigid(Vect::ZERO, angle)
    }

    /// A turn by `angle` radians, then a move by `offset`: the frame of a body with that angle and position.
    #[doc(alias = "cpTransformRigid")]
    #[inline]
    #[must_use]
    pub fn rigid(offset: impl Into<Vect>, angle: f64) -> Self {
        let x_axis = Vect::for_angle(angle);
        Self::from_columns(x_axis, x_axis.perp(), offset.into())
    }

    /// The map that takes `bb` to the square from `(-1, -1)` to `(1, 1)`.
    #[doc(alias = "cpTransformOrtho")]
    #[inline]
    #[must_use]
    pub const fn ortho(bb: Bb) -> Self {
        let (width, height) = (bb.width(), bb.height());
        Self {
            tx: -(bb.r + bb.l) / width,
            ty: -(bb.t + bb.b) / height,
            ..Self::scale(2.0 / width, 2.0 / height)
        }
    }

    /// The turn, move and even stretch that take `(0, 0)` to `start` and `(1, 0)` to `end`.
    #[doc(alias = "cpTransformBoneScale")]
    #[inline]
    #[must_use]
    pub fn bone_scale(start: impl Into<Vect>, end: impl Into<Vect>) -> Self {
        let start = start.into();
        let x_axis = end.into() - start;
        Self::from_columns(x_axis, x_axis.perp(), start)
    }

    /// A stretch by `scale` along the unit vector `axis`, which leaves `pivot` in place.
    #[doc(alias = "cpTransformAxialScale")]
    #[inline]
    #[must_use]
    pub fn axial_scale(axis: impl Into<Vect>, pivot: impl Into<Vect>, scale: f64) -> Self {
        let axis @ Vect { x, y } = axis.into();
        let shear = x * y * (scale - 1.0);
        let origin = axis * (axis.dot(pivot.into()) * (1.0 - scale));
        Self::from_columns(
            vect(scale * x * x + y * y, shear),
            vect(shear, x * x + scale * y * y),
            origin,
        )
    }

    /// Whether no entry is infinite or NaN.
    #[inline]
    #[must_use]
    pub const fn is_finite(self) -> bool {
        let [x_axis, y_axis, origin] = self.columns();
        x_axis.is_finite() && y_axis.is_finite() && origin.is_finite()
    }

    /// Where `point` goes.
    #[doc(alias = "cpTransformPoint")]
    #[inline]
    #[must_use]
    pub fn point(self, point: impl Into<Vect>) -> Vect {
        self.vect(point) + vect(self.tx, self.ty)
    }

    /// Where `direction` goes: as [`point`](Self::point), but without the move.
    #[doc(alias = "cpTransformVect")]
    #[inline]
    #[must_use]
    pub fn vect(self, direction: impl Into<Vect>) -> Vect {
        let Vect { x, y } = direction.into();
        let [x_axis, y_axis, _] = self.columns();
        x_axis * x + y_axis * y
    }

    /// The smallest box around where `bb` goes.
    #[doc(alias = "cpTransformbBB")]
    #[inline]
    #[must_use]
    pub fn bb(self, bb: Bb) -> Bb {
        let [x_axis, y_axis, _] = self.columns();
        let (across, up) = (x_axis * (bb.width() * 0.5), y_axis * (bb.height() * 0.5));
        let reach = |p: f64, q: f64| max(abs(p + q), abs(p - q));
        Bb::for_extents(self.point(bb.center()), reach(across.x, up.x), reach(across.y, up.y))
    }

    /// The map that undoes this one. It is not finite if this one flattens the plane.
    #[doc(alias = "cpTransformInverse")]
    #[inline]
    #[must_use]
    pub const fn inverse(self) -> Self {
        let Self { a, b, c, d, tx, ty } = self.rigid_inverse();
        let scale = 1.0 / (self.a * self.d - self.c * self.b);
        Self::new(a * scale, b * scale, c * scale, d * scale, tx * scale, ty * scale)
    }

    /// A cheaper [`inverse`](Self::inverse), for a map that only turns and moves.
    #[doc(alias = "cpTransformRigidInverse")]
    #[inline]
    #[must_use]
    pub const fn rigid_inverse(self) -> Self {
        let [x_axis, y_axis, origin] = self.columns();
        Self::new(self.d, -self.b, -self.c, self.a, y_axis.cross(origin), origin.cross(x_axis))
    }

    /// Applies this map, then `inner`, then this map's inverse.
    #[doc(alias = "cpTransformWrap")]
    #[inline]
    #[must_use]
    pub fn wrap(self, inner: Self) -> Self {
        self.inverse() * (inner * self)
    }

    /// Applies this map's inverse, then `inner`, then this map.
    #[doc(alias = "cpTransformWrapInverse")]
    #[inline]
    #[must_use]
    pub fn wrap_inverse(self, inner: Self) -> Self {
        self * (inner * self.inverse())
    }

    #[inline]
    pub(super) const fn from_columns(x_axis: Vect, y_axis: Vect, origin: Vect) -> Self {
        Self::new(x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y)
    }

    #[inline]
    pub(super) const fn columns(self) -> [Vect; 3] {
        [vect(self.a, self.b), vect(self.c, self.d), vect(self.tx, self.ty)]
    }
}

impl Default for Transform {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        let [x_axis, y_axis, origin] = inner.columns();
        Self::from_columns(self.vect(x_axis), self.vect(y_axis), self.point(origin))
    }
}

impl MulAssign for Transform {
    #[inline]
    fn mul_assign(&mut self, inner: Self) {
        *self = *self * inner;
    }
}

/// A linear map: `(x, y)` goes to `(a x + b y, c x + d y)`. Unlike [`Transform`], it is named row by row.
#[doc(alias = "cpMat2x2")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[repr(C)]
pub struct Mat2x2 {
    /// The first row's first entry.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub a: f64,
    /// The first row's second entry.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub b: f64,
    /// The second row's first entry.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub c: f64,
    /// The second row's second entry.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub d: f64,
}

impl Mat2x2 {
    /// The map with these entries, given row by row.
    #[doc(alias = "cpMat2x2New")]
    #[inline]
    #[must_use]
    pub const fn new(a: f64, b: f64, c: f64, d: f64) -> Self {
        Self { a, b, c, d }
    }

    /// Where `vector` goes.
    #[doc(alias = "cpMat2x2Transform")]
    #[inline]
    #[must_use]
    pub fn transform(self, vector: impl Into<Vect>) -> Vect {
        let vector = vector.into();
        vect(vector.dot(vect(self.a, self.b)), vector.dot(vect(self.c, self.d)))
    }
}
