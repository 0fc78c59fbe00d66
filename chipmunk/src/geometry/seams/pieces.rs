//! The figures round a contact, and which parts of their surfaces lie within others.

use std::ops::{Deref, Range};

use chipmunk_sys::cpSplittingPlane;

use crate::geometry::figure::Figure;
use crate::math::{Bb, Vect, max, min};

/// A flat part of a surface.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub start: Vect,
    pub along: Vect,
    pub length: f64,
    pub normal: Vect,
}

/// A figure with its box.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    figure: Figure<'a>,
    pub bb: Bb,
}

/// A list of pieces, which keeps its memory when it is cleared.
#[derive(Default)]
pub(crate) struct Pieces {
    corners: Vec<cpSplittingPlane>,
    /// Each lacks its corners.
    pieces: Vec<(Range<usize>, Piece<'static>)>,
}

impl Pieces {
    pub fn clear(&mut self) {
        self.corners.clear();
        self.pieces.clear();
    }

    pub fn push(&mut self, figure: &Figure<'_>, bb: Bb) {
        let first = self.corners.len();
        self.corners.extend_from_slice(figure.corners);
        let figure = Figure { corners: &[], radius: figure.radius, tangents: figure.tangents };
        self.pieces.push((first..self.corners.len(), Piece { figure, bb }));
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Piece<'_> {
        let (corners, Piece { figure, bb }) = self.pieces[index].clone();
        Piece { figure: Figure { corners: &self.corners[corners], ..figure }, bb }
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
pub(super) fn grown(bb: Bb, margin: f64) -> Bb {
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

impl<'a> Deref for Piece<'a> {
    type Target = Figure<'a>;

    #[inline]
    fn deref(&self) -> &Figure<'a> {
        &self.figure
    }
}

impl<'a> Figure<'a> {
    #[inline]
    pub(super) fn vertices(self) -> impl Iterator<Item = Vect> + 'a {
        self.corners.iter().map(|corner| Vect::from_c(corner.v0))
    }

    /// The ends and the normal of each side of its core that has a length.
    #[inline]
    fn sides(self) -> impl Iterator<Item = ([Vect; 2], Vect)> + 'a {
        let side =
            move |end| ([self.corner(self.previous(end)), self.corner(end)], self.normal(end));
        (0..self.corners.len()).map(side).filter(|&(_, normal)| normal != Vect::ZERO)
    }

    #[inline]
    pub(super) fn faces(self) -> impl Iterator<Item = Face> + 'a {
        self.sides().map(move |([from, to], normal)| {
            let (start, along) = (from + normal * self.radius, normal.perp());
            Face { start, along, length: max((to - from).dot(along), 0.0), normal }
        })
    }
}

impl Piece<'_> {
    /// A point within it.
    pub fn center(self) -> Vect {
        self.bb.center()
    }

    /// Where a line enters and leaves it, once it is grown by a margin. `way` has length one.
    pub fn span(self, origin: Vect, way: Vect, margin: f64) -> Option<[f64; 2]> {
        let radius = self.radius + margin;
        let on_line = |point: Vect| (point - origin).unrotate(way);
        let (mut start, mut end) = (f64::INFINITY, f64::NEG_INFINITY);
        let mut cross = |place: f64, half_chord: f64| {
            start = min(start, place - half_chord);
            end = max(end, place + half_chord);
        };
        for at in self.vertices().map(on_line) {
            if at.y.abs() <= radius {
                cross(at.x, (radius * radius - at.y * at.y).sqrt());
            }
        }
        for (ends, normal) in self.sides() {
            let [a, b] = ends.map(|end| on_line(end + normal * radius));
            if (a.y < 0.0) != (b.y < 0.0) {
                cross(a.x + (b.x - a.x) * (a.y / (a.y - b.y)), 0.0);
            }
        }
        (start <= end).then_some([start, end])
    }

    /// Whether a point is in it, or within a margin of it.
    pub fn touches(self, point: Vect, margin: f64) -> bool {
        grown(self.bb, margin).contains_vect(point) && self.meets(point, point, margin)
    }

    /// The same for any point between two.
    pub fn meets(self, from: Vect, to: Vect, margin: f64) -> bool {
        let length = from.dist(to);
        let way = if length > 0.0 { (to - from) * (1.0 / length) } else { Vect::X };
        self.span(from, way, margin).is_some_and(|[start, end]| start <= length && end >= 0.0)
    }
}
