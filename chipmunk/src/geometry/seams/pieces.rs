//! Circles, segments and polygons in one form: a convex core, grown by a radius.

use std::ops::Range;

use crate::math::{Bb, Vect, max, min};

/// A vertex of a core. They go round counter-clockwise.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub at: Vect,
    /// Of the side that ends here, or zero if that has no length.
    pub normal: Vect,
}

/// A flat part of a surface.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub start: Vect,
    pub along: Vect,
    pub length: f64,
    pub normal: Vect,
}

#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub(super) corners: &'a [Corner],
    pub(super) radius: f64,
    pub(super) bb: Bb,
}

/// A list of pieces, which keeps its memory when it is cleared.
#[derive(Default)]
pub(crate) struct Pieces {
    corners: Vec<Corner>,
    pieces: Vec<(Range<usize>, f64, Bb)>,
}

impl Pieces {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.pieces.clear();
    }

    /// It must have a corner.
    pub fn push(&mut self, corners: impl IntoIterator<Item = Corner>, radius: f64, bb: Bb) {
        let first = self.corners.len();
        self.corners.extend(corners);
        self.pieces.push((first..self.corners.len(), radius, bb));
    }

    #[inline]
    pub fn get(&self, index: usize) -> Piece<'_> {
        let (corners, radius, bb) = self.pieces[index].clone();
        Piece { corners: &self.corners[corners], radius, bb }
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Piece<'_>> {
        (0..self.pieces.len()).map(|index| self.get(index))
    }

    /// The first place on a face, going from `from` to `to`, before which no piece lies.
    pub(super) fn first_exposed(
        &self,
        face: Face,
        [from, to]: [f64; 2],
        tolerance: f64,
    ) -> Option<f64> {
        // Just far enough out to clear the face's own piece, and those that are flush with it.
        let origin = face.point(from) + face.normal * (1.25 * tolerance);
        let (sign, length) = ((to - from).signum(), (to - from).abs());
        let way = face.along * sign;
        let mut gone = 0.0;
        while gone <= length {
            let at = origin + way * gone;
            let near = self.iter().filter(|piece| grown(piece.bb, tolerance).contains_vect(at));
            let mut covers = near.filter_map(|piece| piece.span(origin, way, tolerance));
            match covers.find(|&[start, end]| start <= gone && gone < end) {
                Some([_, end]) => gone = end,
                None => return Some(from + sign * gone),
            }
        }
        None
    }
}

#[inline]
pub(crate) fn grown(bb: Bb, margin: f64) -> Bb {
    Bb::new(bb.l - margin, bb.b - margin, bb.r + margin, bb.t + margin)
}

impl Face {
    #[inline]
    pub fn point(self, place: f64) -> Vect {
        self.start + self.along * place
    }

    #[inline]
    pub fn bb(self) -> Bb {
        Bb::for_circle(self.start, 0.0).expand(self.point(self.length))
    }

    /// The places that are more than `margin` from its ends, or else its middle.
    #[inline]
    pub fn inner(self, margin: f64) -> [f64; 2] {
        let margin = margin.min(self.length / 2.0);
        [margin, self.length - margin]
    }
}

impl<'a> Piece<'a> {
    /// Each corner, after the place of the one before it.
    #[inline]
    fn sides(self) -> impl Iterator<Item = (Vect, Corner)> + 'a {
        let last = self.corners[self.corners.len() - 1].at;
        let sides = self
            .corners
            .iter()
            .scan(last, |before, &corner| Some((std::mem::replace(before, corner.at), corner)));
        sides.filter(|(_, corner)| corner.normal != Vect::ZERO)
    }

    #[inline]
    pub(super) fn faces(self) -> impl Iterator<Item = Face> + 'a {
        self.sides().map(move |(from, Corner { at, normal })| {
            let (start, along) = (from + normal * self.radius, normal.perp());
            Face { start, along, length: (at - from).dot(along).max(0.0), normal }
        })
    }

    /// A point within it.
    pub(super) fn center(self) -> Vect {
        self.bb.center()
    }

    /// The index of the corner that lies farthest in a direction.
    #[inline]
    pub(super) fn foremost(self, direction: Vect) -> usize {
        let height = |index: usize| self.corners[index].at.dot(direction);
        (1..self.corners.len())
            .fold(0, |best, it| if height(it) > height(best) { it } else { best })
    }

    /// How far it reaches in a direction of length one.
    #[inline]
    pub(super) fn reach(self, direction: Vect) -> f64 {
        reach(self.corners.iter().map(|corner| corner.at), direction) + self.radius
    }

    /// Where a line enters and leaves it, once it is grown by a margin. `way` has length one.
    pub(super) fn span(self, origin: Vect, way: Vect, margin: f64) -> Option<[f64; 2]> {
        let radius = self.radius + margin;
        let on_line = |point: Vect| (point - origin).unrotate(way);
        let (mut start, mut end) = (f64::INFINITY, f64::NEG_INFINITY);
        let mut cross = |place: f64, half_chord: f64| {
            start = min(start, place - half_chord);
            end = max(end, place + half_chord);
        };
        for at in self.corners.iter().map(|corner| on_line(corner.at)) {
            if at.y.abs() <= radius {
                cross(at.x, (radius * radius - at.y * at.y).sqrt());
            }
        }
        for (from, Corner { at, normal }) in self.sides() {
            let [a, b] = [from, at].map(|end| on_line(end + normal * radius));
            if (a.y < 0.0) != (b.y < 0.0) {
                cross(a.x + (b.x - a.x) * (a.y / (a.y - b.y)), 0.0);
            }
        }
        (start <= end).then_some([start, end])
    }

    /// Whether a point is in it, or within a margin of it.
    pub(super) fn touches(self, point: Vect, margin: f64) -> bool {
        grown(self.bb, margin).contains_vect(point) && self.meets(point, point, margin)
    }

    /// The same for any point between two.
    pub(super) fn meets(self, from: Vect, to: Vect, margin: f64) -> bool {
        let length = from.dist(to);
        let way = if length > 0.0 { (to - from) * (1.0 / length) } else { Vect::X };
        self.span(from, way, margin).is_some_and(|[start, end]| start <= length && end >= 0.0)
    }
}

/// How far the farthest of some points lies in a direction.
#[inline]
pub(crate) fn reach(points: impl Iterator<Item = Vect>, direction: Vect) -> f64 {
    points.map(|point| point.dot(direction)).fold(f64::NEG_INFINITY, max)
}
