//! Axis-aligned boxes.

use super::{Vect, abs, clamp, max, min, vect};

/// An axis-aligned box, edges included.
///
/// "Bottom" is the lesser y, whichever way is up on your screen.
///
/// ```
/// use chipmunk::Bb;
///
/// let room = Bb::new(0.0, 0.0, 40.0, 30.0);
/// assert!(room.intersects(Bb::for_circle([45.0, 10.0], 5.0)));
/// ```
#[doc(alias = "cpBB")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[repr(C)]
pub struct Bb {
    /// The left edge: the least x.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub l: f64,
    /// The bottom edge: the least y.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub b: f64,
    /// The right edge: the greatest x.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub r: f64,
    /// The top edge: the greatest y.
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::real"))]
    pub t: f64,
}

impl Bb {
    /// The box with these left, bottom, right and top edges.
    #[doc(alias = "cpBBNew")]
    #[inline]
    #[must_use]
    pub const fn new(l: f64, b: f64, r: f64, t: f64) -> Self {
        Self { l, b, r, t }
    }

    /// The box that reaches this far to each side of `center`.
    #[doc(alias = "cpBBNewForExtents")]
    #[inline]
    #[must_use]
    pub fn for_extents(center: impl Into<Vect>, half_width: f64, half_height: f64) -> Self {
        Self::new(-half_width, -half_height, half_width, half_height).offset(center)
    }

    /// The smallest box around a circle.
    #[doc(alias = "cpBBNewForCircle")]
    #[inline]
    #[must_use]
    pub fn for_circle(center: impl Into<Vect>, radius: f64) -> Self {
        Self::for_extents(center, radius, radius)
    }

    /// The distance from the left edge to the right.
    #[inline]
    #[must_use]
    pub const fn width(self) -> f64 {
        self.r - self.l
    }

    /// The distance from the bottom edge to the top.
    #[inline]
    #[must_use]
    pub const fn height(self) -> f64 {
        self.t - self.b
    }

    /// The middle.
    #[doc(alias = "cpBBCenter")]
    #[inline]
    #[must_use]
    pub const fn center(self) -> Vect {
        vect(self.l, self.b).lerp(vect(self.r, self.t), 0.5)
    }

    /// The area.
    #[doc(alias = "cpBBArea")]
    #[inline]
    #[must_use]
    pub const fn area(self) -> f64 {
        self.width() * self.height()
    }

    /// Whether no edge is infinite or NaN.
    #[inline]
    #[must_use]
    pub const fn is_finite(self) -> bool {
        vect(self.l, self.b).is_finite() && vect(self.r, self.t).is_finite()
    }

    /// Whether the two boxes overlap or touch.
    #[doc(alias = "cpBBIntersects")]
    #[inline]
    #[must_use]
    pub const fn intersects(self, other: Self) -> bool {
        // `&` leaves the broad phase no branches to mispredict, here and in `contains_bb`.
        (self.l <= other.r) & (self.b <= other.t) & (other.l <= self.r) & (other.b <= self.t)
    }

    /// Whether all of `other` lies in this box.
    #[doc(alias = "cpBBContainsBB")]
    #[inline]
    #[must_use]
    pub const fn contains_bb(self, other: Self) -> bool {
        (self.l <= other.l) & (self.b <= other.b) & (other.r <= self.r) & (other.t <= self.t)
    }

    /// Whether `point` lies in this box.
    #[doc(alias = "cpBBContainsVect")]
    #[inline]
    #[must_use]
    pub fn contains_vect(self, point: impl Into<Vect>) -> bool {
        self.contains_bb(Self::at(point.into()))
    }

    /// The smallest box around both.
    #[doc(alias = "cpBBMerge")]
    #[inline]
    #[must_use]
    pub const fn merge(self, other: Self) -> Self {
        Self::new(
            min(self.l, other.l),
            min(self.b, other.b),
            max(self.r, other.r),
            max(self.t, other.t),
        )
    }

    /// The area of the smallest box around both.
    #[doc(alias = "cpBBMergedArea")]
    #[inline]
    #[must_use]
    pub const fn merged_area(self, other: Self) -> f64 {
        self.merge(other).area()
    }

    /// The smallest box around this one and `point`.
    #[doc(alias = "cpBBExpand")]
    #[inline]
    #[must_use]
    pub fn expand(self, point: impl Into<Vect>) -> Self {
        self.merge(Self::at(point.into()))
    }

    /// This box moved by `offset`.
    #[doc(alias = "cpBBOffset")]
    #[inline]
    #[must_use]
    pub fn offset(self, offset: impl Into<Vect>) -> Self {
        let Vect { x, y } = offset.into();
        Self::new(self.l + x, self.b + y, self.r + x, self.t + y)
    }

    /// The fraction of the way from `start` to `end` at which that segment enters the box: 0 if it starts inside,
    /// and `None`, for C's infinity, if it misses.
    #[doc(alias = "cpBBSegmentQuery")]
    #[inline]
    #[must_use]
    pub fn segment_query(self, start: impl Into<Vect>, end: impl Into<Vect>) -> Option<f64> {
        let start = start.into();
        let travel = end.into() - start;
        let (mut enter, mut leave) = (f64::NEG_INFINITY, f64::INFINITY);
        for (low, high, from, travel) in
            [(self.l, self.r, start.x, travel.x), (self.b, self.t, start.y, travel.y)]
        {
            if travel != 0.0 {
                let (at_low, at_high) = ((low - from) / travel, (high - from) / travel);
                enter = max(enter, min(at_low, at_high));
                leave = min(leave, max(at_low, at_high));
            } else if from < low || high < from {
                return None;
            }
        }
        (enter <= leave && 0.0 <= leave && enter <= 1.0).then(|| max(enter, 0.0))
    }

    /// Whether any of the segment from `start` to `end` lies in this box.
    #[doc(alias = "cpBBIntersectsSegment")]
    #[inline]
    #[must_use]
    pub fn intersects_segment(self, start: impl Into<Vect>, end: impl Into<Vect>) -> bool {
        self.segment_query(start, end).is_some()
    }

    /// The point of this box that is nearest to `point`.
    #[doc(alias = "cpBBClampVect")]
    #[inline]
    #[must_use]
    pub fn clamp_vect(self, point: impl Into<Vect>) -> Vect {
        let Vect { x, y } = point.into();
        vect(clamp(x, self.l, self.r), clamp(y, self.b, self.t))
    }

    /// `point` wrapped into this box, as if opposite edges were joined. A point on the left or bottom edge goes to
    /// the opposite one.
    #[doc(alias = "cpBBWrapVect")]
    #[inline]
    #[must_use]
    pub fn wrap_vect(self, point: impl Into<Vect>) -> Vect {
        let wrap = |value: f64, low: f64, period: f64| {
            let rest = (value - low) % period;
            low + if rest > 0.0 { rest } else { rest + period }
        };
        let Vect { x, y } = point.into();
        vect(wrap(x, self.l, abs(self.width())), wrap(y, self.b, abs(self.height())))
    }

    #[inline]
    const fn at(point: Vect) -> Self {
        Self::new(point.x, point.y, point.x, point.y)
    }
}
