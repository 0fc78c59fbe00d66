//! A way out of the ground, and the contact that pushes a figure that way.

use super::pieces::{Face, Piece};
use crate::geometry::manifold::{Manifold, ManifoldPoint};
use crate::math::Vect;

/// Normals whose dot product is above this are one.
const PARALLEL: f64 = 1.0 - 1e-9;

#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// Out of the ground.
    pub normal: Vect,
    /// How far the figure must go.
    pub depth: f64,
    through: Feature,
}

#[derive(Clone, Copy)]
enum Feature {
    Face(Face),
    Corner(Vect),
    /// A surface that the figure has yet to reach, so that its ends do not matter.
    Plane(Vect),
}

pub(super) fn are_parallel(a: Vect, b: Vect) -> bool {
    a.dot(b) > PARALLEL
}

impl Exit {
    fn new(figure: Piece<'_>, normal: Vect, through: Feature) -> Self {
        let depth = through.point().dot(normal) + figure.reach(-normal);
        Self { normal, depth, through }
    }

    pub fn through_face(figure: Piece<'_>, face: Face) -> Self {
        Self::new(figure, face.normal, Feature::Face(face))
    }

    pub fn past_corner(figure: Piece<'_>, at: Vect, normal: Vect) -> Self {
        Self::new(figure, normal, Feature::Corner(at))
    }

    pub fn through_plane(figure: Piece<'_>, at: Vect, normal: Vect) -> Self {
        Self::new(figure, normal, Feature::Plane(at))
    }

    /// Whether a piece reaches past the surface here.
    pub fn is_passed_by(self, piece: Piece<'_>, tolerance: f64) -> bool {
        piece.reach(self.normal) > self.through.point().dot(self.normal) + tolerance
    }

    /// Ties go by direction, so that the order of the pieces decides nothing.
    pub fn is_shorter_than(self, other: Self) -> bool {
        (self.depth, self.normal.x, -self.normal.y) < (other.depth, other.normal.x, -other.normal.y)
    }

    pub fn shorter(self, other: Self) -> Self {
        if other.is_shorter_than(self) { other } else { self }
    }

    /// With the ground first.
    pub fn manifold(self, figure: Piece<'_>) -> Manifold {
        let (normal, origin) = (self.normal, self.through.point());
        let mut manifold = Manifold::new(normal);
        let ends = match self.through {
            Feature::Corner(on_a) => {
                manifold.push(ManifoldPoint { on_a, on_b: on_a - normal * self.depth, feature: 0 });
                return manifold;
            }
            Feature::Face(face) => [0.0, face.length],
            Feature::Plane(_) => [f64::NEG_INFINITY, f64::INFINITY],
        };
        let height = |at: Vect| (at - origin).dot(normal) - figure.radius;
        let point = |at: Vect, corner: usize| {
            let on_b = at - normal * figure.radius;
            ManifoldPoint { on_a: on_b - normal * height(at), on_b, feature: corner as _ }
        };

        let side = side_facing(figure, -normal);
        let [deepest, other] = side.map(|corner| figure.corner(corner));
        let [from, to] = [deepest, other].map(|at| (at - origin).dot(normal.perp()));
        let share = |place: f64| (place.max(ends[0]).min(ends[1]) - from) / (to - from);
        let shares = [from, to].map(share);
        // A side that misses the face, or stands on end, touches with its deepest corner alone.
        if (0.0..=1.0).contains(&shares[0]) && shares[0] < shares[1] {
            let clipped = shares.map(|share| deepest.lerp(other, share)).into_iter().zip(side);
            let sunk = clipped.filter(|&(at, _)| height(at) <= 0.0);
            sunk.for_each(|(at, corner)| manifold.push(point(at, corner)));
        }
        if manifold.points().is_empty() && self.depth >= 0.0 {
            manifold.push(point(deepest, side[0]));
        }
        manifold
    }
}

impl Feature {
    fn point(self) -> Vect {
        match self {
            Self::Face(face) => face.start,
            Self::Corner(at) | Self::Plane(at) => at,
        }
    }
}

/// The corners of the side that best faces a direction, the foremost first.
fn side_facing(figure: Piece<'_>, direction: Vect) -> [usize; 2] {
    let foremost = figure.support(direction);
    let (before, after) = (figure.previous(foremost), figure.next(foremost));
    let facing = |corner: usize| figure.normal(corner).dot(direction);
    [foremost, if facing(foremost) > facing(after) { before } else { after }]
}
