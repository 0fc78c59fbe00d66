//! The closest points of two convex hulls in each lane, by GJK and one round of EPA.
//!
//! Both work on the hull of all differences between a point of B and a point of A, and look for
//! the edge of it that is nearest to the origin.

use chipmunk_sys::cpSplittingPlane;

use crate::engine::step::tuned::lanes::{Lanes, MAX_WIDTH, Vects};

pub const MAX_VERTICES: usize = 8;

/// Starting from the last step's answer, few searches take more. Those are left to C.
const MAX_ROUNDS: usize = 4;

pub type Vertices<L> = [Vects<L>; MAX_VERTICES];

/// A hull in each lane.
pub struct Hulls<'a, L: Lanes> {
    pub planes: [&'a [cpSplittingPlane]; MAX_WIDTH],
    /// A bit for each lane that holds a segment.
    pub segments: u8,
    is_segment: L::Mask,
    /// Hulls with fewer than the others repeat their last one.
    vertices: &'a [Vects<L>],
}

impl<'a, L: Lanes> Hulls<'a, L> {
    #[inline(always)]
    pub fn new(
        planes: [&'a [cpSplittingPlane]; MAX_WIDTH],
        segments: u8,
        room: &'a mut Vertices<L>,
    ) -> Self {
        let count = planes[..L::WIDTH].iter().fold(0, |count, planes| count.max(planes.len()));
        let is_segment = L::mask(|lane| segments >> lane & 1 != 0);
        let vertices = &mut room[..count];
        for (index, vertex) in vertices.iter_mut().enumerate() {
            *vertex = Vects::gather(|lane| planes[lane][index.min(planes[lane].len() - 1)].v0);
        }
        Self { planes, segments, is_segment, vertices }
    }

    #[inline(always)]
    pub fn vertex(&self, index: impl Fn(usize) -> usize) -> Vects<L> {
        Vects::gather(|lane| self.planes[lane][index(lane)].v0)
    }

    /// The vertex that lies farthest in a direction, and its index. In a tie, a polygon gives the
    /// first and a segment the last.
    #[inline(always)]
    pub fn farthest(&self, direction: Vects<L>) -> (Vects<L>, L) {
        let (mut best, mut best_index) = (self.vertices[0], L::zero());
        let (mut record, mut index) =
            (best.dot(direction).max(L::splat(f64::NEG_INFINITY)), L::zero());
        for &vertex in &self.vertices[1..] {
            let reach = vertex.dot(direction);
            let farther = record.lt(reach);
            index = index + L::one();
            (best, best_index) =
                (Vects::select(farther, vertex, best), L::select(farther, index, best_index));
            record = reach.max(record);
        }
        if self.segments != 0
            && let &[first, second, ..] = self.vertices
        {
            let is_first = second.dot(direction).lt(first.dot(direction));
            best = Vects::select(self.is_segment, Vects::select(is_first, first, second), best);
            best_index =
                L::select(self.is_segment, L::select(is_first, L::zero(), L::one()), best_index);
        }
        (best, best_index)
    }
}

/// A vertex of B less a vertex of A.
#[derive(Clone, Copy)]
pub struct Corner<L> {
    at: Vects<L>,
    /// A's index times 256, plus B's.
    name: L,
}

impl<L: Lanes> Corner<L> {
    #[inline(always)]
    fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self { at: Vects::select(mask, yes.at, no.at), name: L::select(mask, yes.name, no.name) }
    }

    #[inline(always)]
    fn farthest([a, b]: [&Hulls<L>; 2], direction: Vects<L>) -> Self {
        let ((on_a, index_a), (on_b, index_b)) = (a.farthest(-direction), b.farthest(direction));
        Self { at: on_b - on_a, name: index_a * L::splat(256.0) + index_b }
    }

    /// A polygon may have lost vertices since the name was noted.
    #[inline(always)]
    fn named([a, b]: [&Hulls<L>; 2], name: impl Fn(usize) -> u32) -> Self {
        let within = |index: u32, planes: &[_]| {
            Some(index as u8 as usize).filter(|&index| index < planes.len()).unwrap_or(0)
        };
        let index_a = |lane| within(name(lane) >> 8, a.planes[lane]);
        let index_b = |lane| within(name(lane), b.planes[lane]);
        Self {
            at: b.vertex(index_b) - a.vertex(index_a),
            name: L::gather(|lane| f64::from((index_a(lane) << 8 | index_b(lane)) as u32)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Edge<L>(Corner<L>, Corner<L>);

/// The point between two others, from -1 at the first to 1 at the second.
#[inline(always)]
pub fn between<L: Lanes>(from: Vects<L>, to: Vects<L>, place: L) -> Vects<L> {
    let half = L::splat(0.5);
    from * (half - half * place) + to * (half + half * place)
}

impl<L: Lanes> Edge<L> {
    /// The edge that the GJK cache of the last search name.
    #[inline(always)]
    pub fn noted(hulls: [&Hulls<L>; 2], gjk_cache: impl Fn(usize) -> u32) -> Self {
        Self(Corner::named(hulls, |lane| gjk_cache(lane) >> 16), Corner::named(hulls, &gjk_cache))
    }

    /// The edge from one extreme along an axis to the other.
    #[inline(always)]
    pub fn across(hulls: [&Hulls<L>; 2], axis: Vects<L>) -> Self {
        Self(Corner::farthest(hulls, axis), Corner::farthest(hulls, -axis))
    }

    /// Both corners' names as one number, the first in the upper half.
    #[inline(always)]
    pub fn gjk_cache(self) -> L {
        self.0.name * L::splat(65536.0) + self.1.name
    }

    #[inline(always)]
    pub fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self(Corner::select(mask, yes.0, no.0), Corner::select(mask, yes.1, no.1))
    }

    #[inline(always)]
    fn span(self) -> Vects<L> {
        self.1.at - self.0.at
    }

    #[inline(always)]
    fn has_on_left(self, point: Vects<L>) -> L::Mask {
        let (span, back) = (self.span(), self.0.at + self.1.at - (point + point));
        (span.x * back.y).lt(span.y * back.x)
    }

    /// Its point nearest to the origin: the place for [`between`], and the point.
    #[inline(always)]
    fn nearest(self) -> (L, Vects<L>) {
        let span = self.span();
        let place = -(span.dot(self.0.at + self.1.at) / span.dot(span)).clamp(-L::one(), L::one());
        (place, between(self.0.at, self.1.at, place))
    }

    #[inline(always)]
    fn distance_sq(self) -> L {
        let (_, point) = self.nearest();
        point.dot(point)
    }

    /// Moves to the nearest edge. Returns it with the lanes in which it has not been found.
    #[inline(always)]
    pub fn search(mut self, hulls: [&Hulls<L>; 2]) -> (Self, L::Mask) {
        let origin = Vects::zero();
        let (mut searching, mut overlapping) = (L::mask(|_| true), L::mask(|_| false));
        let mut apex = self.0;
        for _ in 0..MAX_ROUNDS {
            let reversed = Self(self.1, self.0);
            self = Self::select(searching & reversed.has_on_left(origin), reversed, self);
            let (place, point) = self.nearest();
            let inward = Vects::select(is_inner(place), self.span().perp(), -point);
            apex = Corner::select(searching, Corner::farthest(hulls, inward), apex);

            let surrounds =
                Self(apex, self.0).has_on_left(origin) & Self(self.1, apex).has_on_left(origin);
            let is_stuck = apex.at.dot(inward).le(self.0.at.dot(inward).max(self.1.at.dot(inward)));
            overlapping = overlapping | searching & surrounds;
            searching = searching & !(surrounds | is_stuck);
            if !L::any(searching) {
                break;
            }
            let (first, second) = (Self(self.0, apex), Self(apex, self.1));
            let nearer = Self::select(first.distance_sq().lt(second.distance_sq()), first, second);
            self = Self::select(searching, nearer, self);
        }
        if !L::any(overlapping) {
            return (self, searching);
        }
        let side = self.nearest_side(apex);
        let beyond = Corner::farthest(hulls, side.span().perp());
        let is_known = beyond.name.eq(side.0.name) | beyond.name.eq(side.1.name);
        let must_expand = overlapping & !is_known & side.has_on_left(beyond.at);
        (Self::select(overlapping, side, self), searching | must_expand)
    }

    /// Of the triangle that it makes with `apex`.
    #[inline(always)]
    fn nearest_side(self, apex: Corner<L>) -> Self {
        let (mut best, mut record) = (Self(self.0, apex), L::splat(f64::INFINITY));
        for side in [Self(self.1, self.0), Self(self.0, apex), Self(apex, self.1)] {
            let distance = side.distance_sq();
            best = Self::select(distance.lt(record), side, best);
            record = distance.min(record);
        }
        best
    }

    /// How the hulls lie, given that this is the nearest edge.
    #[inline(always)]
    pub fn separation(self) -> Separation<L> {
        let (place, point) = self.nearest();
        let span = self.span();
        let mut normal = Vects { x: span.y, y: -span.x }.normalize();
        let mut distance = normal.dot(point);
        let at_corner = !(distance.le(L::zero()) | is_inner(place));
        if L::any(at_corner) {
            normal = Vects::select(at_corner, point.normalize(), normal);
            distance = L::select(at_corner, point.length(), distance);
        }
        Separation { normal, distance, place }
    }
}

#[inline(always)]
fn is_inner<L: Lanes>(place: L) -> L::Mask {
    (-L::one()).lt(place) & place.lt(L::one())
}

pub struct Separation<L> {
    /// From A to B.
    pub normal: Vects<L>,
    /// Negative where they overlap.
    pub distance: L,
    /// Of the closest points on the nearest edge, for [`between`].
    pub place: L,
}
