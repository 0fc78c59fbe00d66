//! A contact as the narrow phase found it, and the quick tests that settle most.

use super::exit::are_parallel;
use super::pieces::{Face, grown};
use super::{FACE_MARGIN, LEAST_RISE};
use crate::geometry::figure::Figure;
use crate::geometry::manifold::{Manifold, ManifoldPoint};
use crate::math::{Bb, Vect, max, min};

/// The cosine of the largest tilt at which a figure lies flat on a face: about 2.5°.
const FLAT: f64 = 0.999;

/// Where a figure touches a piece of the ground.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// Out of the piece.
    pub normal: Vect,
    /// Of the patch on the piece, the point that is nearest to the middle of the figure.
    pub point: Vect,
    /// Surfaces that are closer than this are flush.
    pub tolerance: f64,
    has_two_points: bool,
    /// The middle of the figure.
    center: Vect,
    /// The box of the line from the middle of the figure to the point.
    pub sight: Bb,
}

/// What a neighbour says of a contact. Of several neighbours, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Glance {
    /// It hides nothing, or makes an inner corner with the piece.
    Open,
    /// It is flush with the piece, and the figure lies across both, a little tilted.
    Level,
    Unclear,
    /// The figure stands on it, and the piece beside it is no higher.
    Ghost,
    /// It may hold the middle of the figure, so that the faces round that are covered ones.
    Deep,
}

impl Touch {
    /// The manifold has a point, and the piece first. `figure` is the box of the other.
    #[inline]
    pub fn new(manifold: &Manifold, figure: Bb, slop: f64) -> Self {
        let (normal, center) = (manifold.normal, figure.center());
        let rounding = 1e-14 * (center.x.abs() + center.y.abs());
        let tolerance = max(slop / 50.0, 1e-6 * (figure.width() + figure.height())) + rounding;
        let point = Self::point(manifold, center, tolerance);
        let sight = grown(Bb::for_circle(center, 0.0).expand(point), tolerance);
        Self {
            normal,
            point,
            tolerance,
            has_two_points: manifold.points().len() == 2,
            center,
            sight,
        }
    }

    #[inline]
    pub(super) fn point(manifold: &Manifold, center: Vect, tolerance: f64) -> Vect {
        let (normal, points) = (manifold.normal, manifold.points());
        let (first, last) = (points[0].on_a, points[points.len() - 1].on_a);
        let rise = (last - first).dot(normal);
        if rise.abs() > tolerance {
            // The normal is the figure's, and a corner of the piece decides it.
            return if rise > 0.0 { last } else { first };
        }
        let share = (center - first).cross(normal) / (last - first).cross(normal);
        if share > 0.0 { first.lerp(last, min(share, 1.0)) } else { first }
    }

    /// What a neighbour with this box says of the contact, as far as it alone can tell.
    #[inline]
    pub fn glance(&self, piece: &Figure<'_>, neighbor: &Figure<'_>, bb: Bb) -> Glance {
        let is_behind = |face: Face| (self.center - face.start).dot(face.normal) <= 0.0;
        if bb.contains_vect(self.center) && neighbor.faces().all(is_behind) {
            return Glance::Deep;
        }
        let rise = neighbor.reach(self.normal) - self.point.dot(self.normal);
        if rise <= LEAST_RISE * self.tolerance {
            return Glance::Open;
        }
        if let Some(top) = self.face_lain_on(piece)
            && (neighbor.reach(top.normal) - top.start.dot(top.normal)).abs() <= self.tolerance
            && neighbor.faces().any(|face| are_parallel(face.normal, top.normal))
        {
            return Glance::Level;
        }
        let Some(face) = self.face_below(neighbor) else { return Glance::Unclear };
        let (height, place) = (face.start.dot(face.normal), self.center.dot(face.along));
        if piece.reach(face.normal) <= height + self.tolerance {
            // Of two pieces under the middle of the figure, each would leave it to the other.
            let ends_before = |way: f64| {
                piece.reach(face.along * way) - piece.radius < place * way - 2.0 * self.tolerance
            };
            return if ends_before(1.0) || ends_before(-1.0) {
                Glance::Ghost
            } else {
                Glance::Unclear
            };
        }
        let rises = |wall: Face| {
            let top = max(wall.start.dot(face.normal), wall.point(wall.length).dot(face.normal));
            are_parallel(wall.normal, self.normal)
                && top > height + 2.0 * FACE_MARGIN * self.tolerance
        };
        if piece.faces().any(rises) { Glance::Open } else { Glance::Unclear }
    }

    /// For [`Glance::Level`]. The points keep their features, and so their impulses.
    pub fn leveled(&self, piece: &Figure<'_>, found: &Manifold) -> Option<Manifold> {
        let Face { start, normal, .. } = self.face_lain_on(piece)?;
        let mut manifold = Manifold::new(normal);
        for &point in found.points() {
            let on_a = point.on_b + normal * (start - point.on_b).dot(normal);
            manifold.push(ManifoldPoint { on_a, ..point });
        }
        Some(manifold)
    }

    fn face_lain_on(&self, piece: &Figure<'_>) -> Option<Face> {
        piece.faces().find(|face| self.has_two_points && face.normal.dot(self.normal) > FLAT)
    }

    /// The face of a neighbour that the figure stands over, if the point is abreast of it too.
    fn face_below(&self, neighbor: &Figure<'_>) -> Option<Face> {
        neighbor.faces().find(|face| {
            let is_abreast = |point: Vect| {
                let place = (point - face.start).dot(face.along);
                -self.tolerance <= place && place <= face.length + self.tolerance
            };
            (self.center - face.start).dot(face.normal) > 0.0
                && !are_parallel(face.normal, self.normal)
                && is_abreast(self.center)
                && is_abreast(self.point)
        })
    }
}
