//! A shortcut for two boxes, which is what most corrected contacts are.

use std::hint::select_unpredictable;

use super::Figure;
use crate::math::{Vect, max};

/// How far the sum of two opposite normals may be from zero, squared.
const PARALLEL: f64 = 1e-24;

/// A parallelogram that is far from flat. Its sides 2 and 3 lie opposite to 0 and 1.
struct Block {
    /// Twice its centre.
    middle: Vect,
    sides: [Vect; 2],
    normals: [Vect; 2],
}

impl Block {
    #[inline]
    fn new(figure: &Figure<'_>) -> Option<Self> {
        if figure.corners.len() != 4 {
            return None;
        }
        let (corner, normal) = (|index| figure.corner(index), |index| figure.normal(index));
        let skew = (normal(0) + normal(2)).length_sq() + (normal(1) + normal(3)).length_sq();
        (skew < PARALLEL && normal(0).cross(normal(1)) > 0.5).then_some(Self {
            middle: corner(0) + corner(2),
            sides: [corner(0) - corner(3), corner(1) - corner(0)],
            normals: [normal(0), normal(1)],
        })
    }

    #[inline]
    fn width(&self, direction: Vect) -> f64 {
        self.sides[0].dot(direction).abs() + self.sides[1].dot(direction).abs()
    }

    /// The side that has the other farthest in front of it, and twice how far.
    #[inline]
    fn best_side(&self, other: &Self) -> (usize, f64) {
        let better_of_pair = |side: usize| {
            let normal = self.normals[side];
            let offset = (other.middle - self.middle).dot(normal);
            let widths = self.sides[1 - side].dot(normal).abs() + other.width(normal);
            (side + 2 * usize::from(offset < 0.0), offset.abs() - widths)
        };
        let (first, second) = (better_of_pair(0), better_of_pair(1));
        select_unpredictable(second.1 > first.1, second, first)
    }

    /// The first and last corner of the side that looks most nearly in a direction.
    #[inline]
    fn face(&self, direction: Vect) -> [usize; 2] {
        let (first, second) = (self.normals[0].dot(direction), self.normals[1].dot(direction));
        let sides = [2 * usize::from(first < 0.0), 1 + 2 * usize::from(second < 0.0)];
        let side = sides[usize::from(second.abs() > first.abs())];
        [(side + 3) % 4, side]
    }
}

/// How two boxes lie along the normal of the side that parts them most.
pub(super) struct Meeting {
    pub normal: Vect,
    /// Negative if their cores overlap. Otherwise they are at least this far apart.
    pub gap: f64,
    /// The face that each turns to the other.
    pub faces: [[usize; 2]; 2],
}

impl Figure<'_> {
    /// `None` unless both are boxes.
    #[inline]
    pub(super) fn meet_as_boxes(&self, other: &Self) -> Option<Meeting> {
        let (a, b) = (Block::new(self)?, Block::new(other)?);
        let ((own, own_gap), (others, others_gap)) = (a.best_side(&b), b.best_side(&a));
        let normal =
            select_unpredictable(others_gap > own_gap, -other.normal(others), self.normal(own));
        let gap = max(own_gap, others_gap) / 2.0;
        Some(Meeting { normal, gap, faces: [a.face(normal), b.face(-normal)] })
    }
}
