//! Joining loose segments into lines.

use std::collections::{BTreeSet, VecDeque};
use std::{mem, vec};

use super::simplify::{Tolerance, simplify};
use super::{Polyline, check_lines, decomposition};
use crate::error::{Error, Subject};
use crate::limits::MAX_CURVE_VERTICES;
use crate::math::Vect;

/// Joins segments that meet end to start into [`Polyline`]s, which it yields when iterated.
///
/// The lines and their order are C's, but a segment costs logarithmic time where C scans every line. A set can also be
/// collected from whole lines, which stay as they are.
///
/// ```
/// use chipmunk::geometry::PolylineSet;
///
/// let set = PolylineSet::from_iter([([0.0, 0.0], [1.0, 0.0]), ([0.0, 1.0], [0.0, 0.0]), ([1.0, 0.0], [0.0, 1.0])]);
/// assert_eq!(set.len(), 1);
/// assert!(set.into_iter().all(|line| line.is_closed()));
/// ```
#[doc(alias = "cpPolylineSet")]
#[derive(Clone, Debug, Default)]
pub struct PolylineSet {
    lines: Vec<VecDeque<Vect>>,
    starts: TipIndex,
    ends: TipIndex,
}

impl PolylineSet {
    /// A set without lines.
    #[doc(alias = "cpPolylineSetNew")]
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of lines.
    #[must_use]
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    /// Whether there are no lines.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Adds a segment, joining it to the first line that ends exactly at `from` and the first that starts exactly
    /// at `to`.
    #[doc(alias = "cpPolylineSetCollectSegment")]
    pub fn collect_segment(&mut self, from: impl Into<Vect>, to: impl Into<Vect>) {
        let (from, to) = (from.into(), to.into());
        match (self.ends.first_at(from), self.starts.first_at(to)) {
            (Some(head), Some(tail)) if head != tail => self.join(head, tail),
            (Some(line), _) => {
                self.lines[line].push_back(to);
                self.ends.shift(line, from, to);
            }
            (None, Some(line)) => {
                self.lines[line].push_front(from);
                self.starts.shift(line, to, from);
            }
            (None, None) => self.push([from, to].into()),
        }
    }

    /// A copy of each line, in order.
    #[must_use]
    pub fn to_vec(&self) -> Vec<Polyline> {
        self.lines.iter().map(Polyline::from_iter).collect()
    }

    /// Each line [simplified](Polyline::simplify), in the same order. No line comes to cross another, or to lie on
    /// another side of it, so holes stay holes.
    ///
    /// ```
    /// use chipmunk::geometry::{Polyline, PolylineSet};
    ///
    /// let hill = Polyline::from_iter([[0.0, 0.0], [10.0, 2.0], [20.0, 0.0]]);
    /// let cave = Polyline::closed([[9.0, 0.5], [11.0, 0.5], [10.0, 1.5]]);
    /// assert_eq!(hill.simplify(3.0)?.len(), 2); // Alone it goes flat, and the cave is in the air.
    ///
    /// let both = [hill, cave];
    /// assert_eq!(PolylineSet::from_iter(both.clone()).simplify(3.0)?.to_vec(), both);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Polyline::simplify`], counting the points of all lines together.
    pub fn simplify(&self, tolerance: f64) -> Result<Self, Error> {
        let lines = self.to_vec();
        check_lines(Subject::Named("polyline set"), &lines, tolerance, MAX_CURVE_VERTICES)?;
        Ok(Self::from_iter(simplify(&lines, Tolerance::either_side(tolerance))))
    }

    /// Cuts what the outlines enclose into convex pieces, as [`Polyline::convex_decomposition`] does for one.
    ///
    /// An outline within another is a hole, one within a hole is an island, and so on, whichever way each winds.
    /// Outlines may touch and cross: a place is solid if they go round it an odd number of times. A set that encloses
    /// nothing gives no pieces.
    ///
    /// ```
    /// use chipmunk::geometry::{Polyline, PolylineSet, area_for_poly};
    ///
    /// let square = |r: f64| Polyline::closed([[-r, -r], [r, -r], [r, r], [-r, r]]);
    /// let frame = PolylineSet::from_iter([square(2.0), square(1.0)]).convex_decomposition(0.0)?;
    /// assert_eq!(frame.len(), 4);
    /// assert_eq!(frame.iter().map(|piece| area_for_poly(piece, 0.0)).sum::<f64>(), 12.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a line is open, or lines cross more than [`MAX_CROSSINGS`](crate::limits::MAX_CROSSINGS) times. Numbers and
    /// sizes are refused as by [`Polyline::convex_decomposition`], counting the points of all lines together.
    #[doc(alias = "triangulate", alias = "holes")]
    pub fn convex_decomposition(&self, tolerance: f64) -> Result<Vec<Polyline>, Error> {
        decomposition::of_set(&self.to_vec(), tolerance)
    }

    fn push(&mut self, line: VecDeque<Vect>) {
        self.lines.push(VecDeque::new());
        self.put(self.len() - 1, line);
    }

    fn join(&mut self, head: usize, tail: usize) {
        let joined = concatenate(self.take(head), self.take(tail));
        self.put(head, joined);
        let last = self.len() - 1;
        if tail != last {
            let moved = self.take(last);
            self.put(tail, moved);
        }
        self.lines.pop();
    }

    /// Leaves an empty place, which must be filled or removed.
    fn take(&mut self, place: usize) -> VecDeque<Vect> {
        let line = mem::take(&mut self.lines[place]);
        self.starts.remove(place, line[0]);
        self.ends.remove(place, line[line.len() - 1]);
        line
    }

    fn put(&mut self, place: usize, line: VecDeque<Vect>) {
        self.starts.insert(place, line[0]);
        self.ends.insert(place, line[line.len() - 1]);
        self.lines[place] = line;
    }
}

/// Copies the shorter line, so that no point is copied more than a logarithmic number of times.
fn concatenate(mut head: VecDeque<Vect>, mut tail: VecDeque<Vect>) -> VecDeque<Vect> {
    if head.len() >= tail.len() {
        head.append(&mut tail);
        return head;
    }
    head.into_iter().rev().for_each(|point| tail.push_front(point));
    tail
}

/// Which lines have a tip at each point.
#[derive(Clone, Debug, Default)]
struct TipIndex(BTreeSet<([u64; 2], usize)>);

impl TipIndex {
    fn key(point: Vect) -> [u64; 2] {
        // Adding zero turns -0 into 0, which it equals.
        [(point.x + 0.0).to_bits(), (point.y + 0.0).to_bits()]
    }

    fn meets_nothing(point: Vect) -> bool {
        point.x.is_nan() || point.y.is_nan()
    }

    fn first_at(&self, point: Vect) -> Option<usize> {
        let key = Self::key(point);
        self.0.range((key, 0)..).next().filter(|&&(found, _)| found == key).map(|&(_, line)| line)
    }

    fn insert(&mut self, line: usize, point: Vect) {
        if !Self::meets_nothing(point) {
            self.0.insert((Self::key(point), line));
        }
    }

    fn remove(&mut self, line: usize, point: Vect) {
        self.0.remove(&(Self::key(point), line));
    }

    fn shift(&mut self, line: usize, from: Vect, to: Vect) {
        self.remove(line, from);
        self.insert(line, to);
    }
}

impl<V: Into<Vect>> Extend<(V, V)> for PolylineSet {
    fn extend<I: IntoIterator<Item = (V, V)>>(&mut self, segments: I) {
        segments.into_iter().for_each(|(from, to)| self.collect_segment(from, to));
    }
}

impl<V: Into<Vect>> FromIterator<(V, V)> for PolylineSet {
    fn from_iter<I: IntoIterator<Item = (V, V)>>(segments: I) -> Self {
        let mut set = Self::new();
        set.extend(segments);
        set
    }
}

/// Lines without a segment are left out.
impl FromIterator<Polyline> for PolylineSet {
    fn from_iter<I: IntoIterator<Item = Polyline>>(lines: I) -> Self {
        let mut set = Self::new();
        lines
            .into_iter()
            .filter(|line| line.len() > 1)
            .for_each(|line| set.push(Vec::from(line).into()));
        set
    }
}

impl From<PolylineSet> for Vec<Polyline> {
    fn from(set: PolylineSet) -> Self {
        set.lines.into_iter().map(|line| Vec::from(line).into()).collect()
    }
}

impl IntoIterator for PolylineSet {
    type Item = Polyline;
    type IntoIter = vec::IntoIter<Polyline>;

    fn into_iter(self) -> Self::IntoIter {
        Vec::from(self).into_iter()
    }
}
