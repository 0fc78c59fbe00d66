//! Points and directions.

use std::fmt;

use super::scalar;
use crate::engine::pure::libm;

/// A point or direction in the plane.
///
/// It converts to and from pairs and arrays of `f64` and `f32`, so wherever the crate takes `impl Into<Vect>`,
/// `[0.0, -9.8]` will do. Its own methods take a plain `Vect`. With the feature `serde`, JSON may give it as `[1, 2]`
/// or `{"x": 1, "y": 2}`, and RON as `(1, 2)` or `(x: 1, y: 2)`.
///
/// ```
/// use chipmunk::{Vect, vect};
///
/// let path = vect(4.0, 6.0) - Vect::from([1.0, 2.0]);
/// assert_eq!((path.length(), path.dot(Vect::X)), (5.0, 3.0));
/// ```
#[doc(alias = "cpVect")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[repr(C)]
pub struct Vect {
    /// The horizontal component.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub x: f64,
    /// The vertical component.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub y: f64,
}

/// Short for [`Vect::new`].
#[doc(alias = "cpv")]
#[inline]
#[must_use]
pub const fn vect(x: f64, y: f64) -> Vect {
    Vect { x, y }
}

impl Vect {
    /// The origin.
    #[doc(alias = "cpvzero")]
    pub const ZERO: Self = vect(0.0, 0.0);

    /// The unit vector along the x axis.
    pub const X: Self = vect(1.0, 0.0);

    /// The unit vector along the y axis.
    pub const Y: Self = vect(0.0, 1.0);

    /// The vector with these components.
    #[inline]
    #[must_use]
    pub const fn new(x: f64, y: f64) -> Self {
        vect(x, y)
    }

    /// The unit vector at `angle` radians from the x axis.
    #[doc(alias = "cpvforangle", alias = "from_angle")]
    #[inline]
    #[must_use]
    pub fn for_angle(angle: f64) -> Self {
        libm::cos_sin(angle).into()
    }

    /// The angle from the x axis, from -π to π.
    #[doc(alias = "cpvtoangle")]
    #[inline]
    #[must_use]
    pub fn to_angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// Whether neither component is infinite or NaN.
    #[inline]
    #[must_use]
    pub const fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The dot product.
    #[doc(alias = "cpvdot")]
    #[inline]
    #[must_use]
    pub const fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The z component of the cross product: positive if `other` points counter-clockwise of `self`.
    #[doc(alias = "cpvcross")]
    #[inline]
    #[must_use]
    pub const fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// This vector turned a quarter turn counter-clockwise.
    #[doc(alias = "cpvperp")]
    #[inline]
    #[must_use]
    pub const fn perp(self) -> Self {
        vect(-self.y, self.x)
    }

    /// This vector turned a quarter turn clockwise.
    #[doc(alias = "cpvrperp")]
    #[inline]
    #[must_use]
    pub const fn rperp(self) -> Self {
        vect(self.y, -self.x)
    }

    /// The part of this vector that lies along `onto`. It is NaN if `onto` is zero.
    #[doc(alias = "cpvproject")]
    #[inline]
    #[must_use]
    pub const fn project(self, onto: Self) -> Self {
        let scale = self.dot(onto) / onto.length_sq();
        vect(onto.x * scale, onto.y * scale)
    }

    /// This vector turned by the angle of `rotation` and scaled by its length: the complex product.
    #[doc(alias = "cpvrotate")]
    #[inline]
    #[must_use]
    pub const fn rotate(self, rotation: Self) -> Self {
        vect(self.x * rotation.x - self.y * rotation.y, self.x * rotation.y + self.y * rotation.x)
    }

    /// Undoes [`rotate`](Self::rotate), if `rotation` is a unit vector.
    #[doc(alias = "cpvunrotate")]
    #[inline]
    #[must_use]
    pub const fn unrotate(self, rotation: Self) -> Self {
        vect(self.dot(rotation), rotation.cross(self))
    }

    /// The length.
    #[doc(alias = "cpvlength")]
    #[inline]
    #[must_use]
    pub fn length(self) -> f64 {
        self.length_sq().sqrt()
    }

    /// The square of the length, which needs no square root.
    #[doc(alias = "cpvlengthsq", alias = "length_squared")]
    #[inline]
    #[must_use]
    pub const fn length_sq(self) -> f64 {
        self.dot(self)
    }

    /// The distance to `other`.
    #[doc(alias = "cpvdist", alias = "distance")]
    #[inline]
    #[must_use]
    pub fn dist(self, other: Self) -> f64 {
        self.dist_sq(other).sqrt()
    }

    /// The square of the distance to `other`, which needs no square root.
    #[doc(alias = "cpvdistsq")]
    #[inline]
    #[must_use]
    pub const fn dist_sq(self, other: Self) -> f64 {
        vect(self.x - other.x, self.y - other.y).length_sq()
    }

    /// Whether `other` is less than `distance` away.
    #[doc(alias = "cpvnear")]
    #[inline]
    #[must_use]
    pub const fn near(self, other: Self, distance: f64) -> bool {
        self.dist_sq(other) < distance * distance
    }

    /// The unit vector in this direction. Zero stays zero.
    #[doc(alias = "cpvnormalize")]
    #[inline]
    #[must_use]
    pub fn normalize(self) -> Self {
        self * (1.0 / (self.length() + f64::MIN_POSITIVE))
    }

    /// This vector, shortened to `max_length` if it is longer.
    #[doc(alias = "cpvclamp")]
    #[inline]
    #[must_use]
    pub fn clamp(self, max_length: f64) -> Self {
        if self.length_sq() > max_length * max_length {
            self.normalize() * max_length
        } else {
            self
        }
    }

    /// The point a fraction `t` of the way to `to`.
    #[doc(alias = "cpvlerp")]
    #[inline]
    #[must_use]
    pub const fn lerp(self, to: Self, t: f64) -> Self {
        vect(scalar::lerp(self.x, to.x, t), scalar::lerp(self.y, to.y, t))
    }

    /// This point moved towards `to` by at most `max_distance`.
    #[doc(alias = "cpvlerpconst")]
    #[inline]
    #[must_use]
    pub fn lerp_const(self, to: Self, max_distance: f64) -> Self {
        self + (to - self).clamp(max_distance)
    }

    /// This vector swung a fraction `t` of the way to `to`, along an arc.
    #[doc(alias = "cpvslerp")]
    #[inline]
    #[must_use]
    pub fn slerp(self, to: Self, t: f64) -> Self {
        self.along_arc(to, self.angle_between(to), t)
    }

    /// This vector swung towards `to` by at most `max_angle` radians. As in C, it is NaN if the two point the
    /// same way.
    #[doc(alias = "cpvslerpconst")]
    #[inline]
    #[must_use]
    pub fn slerp_const(self, to: Self, max_angle: f64) -> Self {
        let arc = self.angle_between(to);
        self.along_arc(to, arc, scalar::min(max_angle, arc) / arc)
    }

    /// The point nearest to this one on the segment from `a` to `b`.
    #[doc(alias = "cpClosetPointOnSegment")]
    #[inline]
    #[must_use]
    pub fn closest_point_on_segment(self, a: Self, b: Self) -> Self {
        let span = a - b;
        b + span * scalar::clamp01(span.dot(self - b) / span.length_sq())
    }

    #[inline]
    fn angle_between(self, other: Self) -> f64 {
        libm::acos(scalar::clamp(self.normalize().dot(other.normalize()), -1.0, 1.0))
    }

    #[inline]
    fn along_arc(self, to: Self, arc: f64, t: f64) -> Self {
        /// Below this angle, dividing by its sine loses more than a straight line does.
        const NEARLY_STRAIGHT: f64 = 1e-3;
        if arc < NEARLY_STRAIGHT {
            return self.lerp(to, t);
        }
        let cosecant = 1.0 / libm::sin(arc);
        let weight = |share: f64| libm::sin(share * arc) * cosecant;
        self * weight(1.0 - t) + to * weight(t)
    }
}

/// Writes `(x, y)`, with any width and precision applied to each component.
impl fmt::Display for Vect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        self.x.fmt(f)?;
        f.write_str(", ")?;
        self.y.fmt(f)?;
        f.write_str(")")
    }
}
