//! Chains of points.

use std::ops::Deref;
use std::{slice, vec};

use super::simplify::{Tolerance, simplify};
use super::{check_lines, convex_hull, decomposition, douglas_peucker};
use crate::engine::pure;
use crate::error::{Error, Subject};
use crate::limits::{MAX_CURVE_VERTICES, MAX_VERTICES};
use crate::math::Vect;

/// A chain of points, which is closed if it ends where it starts.
///
/// Make one from a `Vec<Vect>`, or collect anything that converts to [`Vect`]. It dereferences to a slice.
///
/// ```
/// use chipmunk::{geometry::Polyline, vect};
///
/// let path = Polyline::from_iter([[0.0, 0.0], [5.0, 0.1], [10.0, 0.0], [10.0, 8.0]]);
/// assert_eq!(*path.simplify(0.5)?, [vect(0.0, 0.0), vect(10.0, 0.0), vect(10.0, 8.0)]);
/// # Ok::<(), chipmunk::Error>(())
/// ```
#[doc(alias = "cpPolyline")]
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Polyline {
    points: Vec<Vect>,
}

impl Polyline {
    /// The closed line around a polygon: its vertices, and the first once more.
    #[must_use]
    pub fn closed(vertices: impl IntoIterator<Item: Into<Vect>>) -> Self {
        let mut line = Self::from_iter(vertices);
        line.points.extend(line.first().copied());
        line
    }

    /// Whether it has two points or more, and ends where it starts.
    #[doc(alias = "cpPolylineIsClosed")]
    #[must_use]
    pub fn is_closed(&self) -> bool {
        matches!(&self[..], [first, .., last] if first == last)
    }

    /// The points without the repeat that ends a closed line, as a polygon shape takes them.
    #[must_use]
    pub fn vertices(&self) -> &[Vect] {
        &self[..self.len() - usize::from(self.is_closed())]
    }

    /// The ends of each segment, in order.
    pub fn segments(&self) -> impl DoubleEndedIterator<Item = (Vect, Vect)> + ExactSizeIterator {
        self.windows(2).map(|ends| (ends[0], ends[1]))
    }

    /// A line with fewer of this one's points, which is nowhere further than `tolerance` from it.
    ///
    /// It never comes to cross itself, and a closed line keeps an area and its winding. The ends of an open line
    /// stay, and so do points at which the line touches itself. To keep several lines clear of each other, use
    /// [`PolylineSet::simplify`](super::PolylineSet::simplify).
    ///
    /// ```
    /// use chipmunk::{geometry::Polyline, vect};
    ///
    /// let hairpin = Polyline::from_iter([[0.0, 0.0], [50.0, 0.1], [100.0, 0.0], [40.0, 0.5]]);
    /// assert_eq!(*hairpin.simplify(1.0)?, [vect(0.0, 0.0), vect(100.0, 0.0), vect(40.0, 0.5)]);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`simplify_curves`](Self::simplify_curves).
    #[doc(alias = "simplify_preserve_topology")]
    pub fn simplify(&self, tolerance: f64) -> Result<Self, Error> {
        self.check(tolerance, MAX_CURVE_VERTICES)?;
        Ok(simplify(slice::from_ref(self), Tolerance::either_side(tolerance)).remove(0))
    }

    /// C's simplifier for curves, by the Douglas-Peucker method. It measures `tolerance` from endless lines, so it
    /// can cut off a long, thin tip, and its result may cross itself. [`simplify`](Self::simplify) does neither.
    ///
    /// # Errors
    ///
    /// If there are fewer than 2 points or more than [`MAX_CURVE_VERTICES`], a coordinate is NaN or past
    /// [`MAX_EXTENT`](crate::limits::MAX_EXTENT), or `tolerance` is negative or not finite.
    #[doc(alias = "cpPolylineSimplifyCurves")]
    pub fn simplify_curves(&self, tolerance: f64) -> Result<Self, Error> {
        self.check(tolerance, MAX_CURVE_VERTICES)?;
        Ok(douglas_peucker::simplify(self.vertices(), self.is_closed(), tolerance).into())
    }

    /// This line without the points at which it turns by `tolerance` radians or less. It suits the outlines of
    /// [`march_hard`](super::march_hard).
    ///
    /// # Errors
    ///
    /// As [`simplify_curves`](Self::simplify_curves), but up to [`MAX_VERTICES`] points are accepted.
    #[doc(alias = "cpPolylineSimplifyVertexes")]
    pub fn simplify_vertexes(&self, tolerance: f64) -> Result<Self, Error> {
        self.check(tolerance, MAX_VERTICES)?;
        Ok(pure::polyline::simplify_vertexes(self, tolerance).into())
    }

    /// The closed line around this one's [`convex_hull`].
    ///
    /// # Errors
    ///
    /// As [`convex_hull`].
    #[doc(alias = "cpPolylineToConvexHull")]
    pub fn to_convex_hull(&self, tolerance: f64) -> Result<Self, Error> {
        convex_hull(self, tolerance).map(Self::closed)
    }

    /// Cuts a closed outline, of either winding, into convex pieces that do not overlap. For outlines with holes, use
    /// [`PolylineSet::convex_decomposition`](super::PolylineSet::convex_decomposition).
    ///
    /// With a `tolerance` of 0 the pieces cover just what the outline encloses. With more, dents no deeper than that
    /// may be filled, which makes for fewer pieces; nothing is cut away.
    ///
    /// Each piece is a closed, counter-clockwise line that [`ShapeDef::polygon`](crate::ShapeDef::polygon) takes, with
    /// or without a mass. They are listed from left to right, and are the same on every platform. They are not the
    /// pieces of C's routine, which can have the wrong area or none.
    ///
    /// ```
    /// use chipmunk::geometry::{Polyline, area_for_poly};
    ///
    /// let arrow = Polyline::closed([[0.0, 0.0], [4.0, 1.0], [9.0, 0.0], [5.0, 6.0]]);
    /// let pieces = arrow.convex_decomposition(0.1)?;
    /// assert_eq!(pieces.len(), 2);
    /// assert!(pieces.iter().all(|piece| area_for_poly(piece.vertices(), 0.0) > 0.0));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the outline is open, encloses nothing or crosses itself (it may touch itself); if it has
    /// more than [`MAX_DECOMPOSITION_VERTICES`](crate::limits::MAX_DECOMPOSITION_VERTICES) points, or a coordinate
    /// is NaN or past [`MAX_EXTENT`](crate::limits::MAX_EXTENT); if `tolerance` is negative or not finite; or if
    /// the pieces are so small, for their distance from the origin, that C could not measure them.
    #[doc(alias = "cpPolylineConvexDecomposition")]
    pub fn convex_decomposition(&self, tolerance: f64) -> Result<Vec<Self>, Error> {
        decomposition::of_outline(self, tolerance)
    }

    fn check(&self, tolerance: f64, most_points: usize) -> Result<(), Error> {
        check_lines(Subject::Named("polyline"), slice::from_ref(self), tolerance, most_points)
    }
}

impl Deref for Polyline {
    type Target = [Vect];

    fn deref(&self) -> &[Vect] {
        &self.points
    }
}

impl AsRef<[Vect]> for Polyline {
    fn as_ref(&self) -> &[Vect] {
        self
    }
}

impl From<Vec<Vect>> for Polyline {
    fn from(points: Vec<Vect>) -> Self {
        Self { points }
    }
}

impl From<Polyline> for Vec<Vect> {
    fn from(line: Polyline) -> Self {
        line.points
    }
}

impl<V: Into<Vect>> FromIterator<V> for Polyline {
    fn from_iter<I: IntoIterator<Item = V>>(points: I) -> Self {
        Self { points: points.into_iter().map(Into::into).collect() }
    }
}

impl<V: Into<Vect>> Extend<V> for Polyline {
    fn extend<I: IntoIterator<Item = V>>(&mut self, points: I) {
        self.points.extend(points.into_iter().map(Into::into));
    }
}

impl IntoIterator for Polyline {
    type Item = Vect;
    type IntoIter = vec::IntoIter<Vect>;

    fn into_iter(self) -> Self::IntoIter {
        self.points.into_iter()
    }
}

impl<'a> IntoIterator for &'a Polyline {
    type Item = &'a Vect;
    type IntoIter = slice::Iter<'a, Vect>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
