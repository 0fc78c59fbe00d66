//! The direction in which two cores lie farthest apart, or overlap least.
//!
//! It is the normal of a side, or runs from a corner of one to a corner of the other.

use super::{Figure, NOISE, magnitude, point_core};
use crate::data::PointHit;
use crate::math::{self, Vect};

/// Sides whose normals differ by less, in radians, are one face.
const FLAT: f64 = 1e-7;

/// How many sides may turn out to promise more than they keep. See [`Figure::best_side`].
const RETRIES: usize = 8;

/// Up to this many, it is quicker to look at every corner than to walk to the nearest.
const FEW_CORNERS: usize = 8;

/// How two cores lie along a direction.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// From the first to the second.
    pub normal: Vect,
    /// Negative if they overlap.
    pub gap: f64,
    /// The corner of each that reaches farthest towards the other.
    pub tips: [usize; 2],
}

impl Axis {
    #[inline]
    pub fn along(a: &Figure<'_>, b: &Figure<'_>, normal: Vect) -> Self {
        let tips = [a.support(normal), b.support(-normal)];
        Self { normal, gap: (b.corner(tips[1]) - a.corner(tips[0])).dot(normal), tips }
    }

    #[inline]
    fn swapped(self) -> Self {
        Self { normal: -self.normal, tips: [self.tips[1], self.tips[0]], ..self }
    }

    /// The first and last corner of the face that each turns to the other.
    #[inline]
    pub fn faces(&self, a: &Figure<'_>, b: &Figure<'_>) -> [[usize; 2]; 2] {
        [a.face(self.tips[0], self.normal), b.face(self.tips[1], -self.normal)]
    }
}

impl Figure<'_> {
    /// Of the two faces that meet at `tip`, the one that looks more nearly in `direction`.
    #[inline]
    fn face(&self, tip: usize, direction: Vect) -> [usize; 2] {
        let count = self.corners.len();
        if count == 1 {
            return [tip; 2];
        }
        let (mut before, mut after) = (tip, self.next(tip));
        while self.normal(before) == Vect::ZERO && before != after {
            before = self.previous(before);
        }
        while self.normal(after) == Vect::ZERO && after != before {
            after = self.next(after);
        }
        let leans = self.normal(before).dot(direction) > self.normal(after).dot(direction);
        let mut last = if leans { before } else { after };
        let (mut first, normal) = (self.previous(last), self.normal(last));
        let continues = |side: Vect| side.dot(normal) >= 0.0 && side.cross(normal).abs() < FLAT;
        while self.next(last) != first && continues(self.normal(self.next(last))) {
            last = self.next(last);
        }
        while self.previous(first) != last && continues(self.normal(first)) {
            first = self.previous(first);
        }
        [first, last]
    }

    /// The side that seems to have the other core farthest in front of it, short of `ceiling`, and
    /// how far. As the sides turn, the nearest corner of the other moves on, so one lap finds all.
    #[inline]
    fn most_promising_side(&self, other: &Self, ceiling: f64, noise: f64) -> Option<(Vect, f64)> {
        let (mut best, mut most) = (None, f64::NEG_INFINITY);
        let (mut nearest, mut last_normal, mut walked) = (0, Vect::ZERO, 0);
        for side in self.corners {
            let (normal, on_side) = (Vect::from_c(side.n), Vect::from_c(side.v0));
            if normal == Vect::ZERO {
                continue;
            }
            let height = |corner| (other.corner(corner) - on_side).dot(normal);
            let gap = if other.corners.len() <= FEW_CORNERS {
                let along = other.corners.iter().map(|it| Vect::from_c(it.v0).dot(normal));
                along.fold(f64::INFINITY, math::min) - on_side.dot(normal)
            } else {
                if normal.dot(last_normal) < 0.5 {
                    (nearest, walked) = (other.support(-normal), 0);
                } else {
                    while walked < 2 * other.corners.len()
                        && height(other.next(nearest)) <= height(nearest) + noise
                    {
                        (nearest, walked) = (other.next(nearest), walked + 1);
                    }
                }
                last_normal = normal;
                height(nearest)
            };
            if gap > most && gap < ceiling {
                (best, most) = (Some(normal), gap);
            }
        }
        best.map(|normal| (normal, most))
    }

    /// Raw outlines may have slight dents, whose sides seem to part what they do not. So the
    /// choice is measured, and if it falls short the next is tried.
    #[inline]
    fn best_side(&self, other: &Self, noise: f64) -> Option<Axis> {
        let (mut best, mut ceiling) = (None::<Axis>, f64::INFINITY);
        for _ in 0..RETRIES {
            let Some((normal, promise)) = self.most_promising_side(other, ceiling, noise) else {
                break;
            };
            let axis = Axis::along(self, other, normal);
            let kept = best.filter(|best| best.gap >= axis.gap).unwrap_or(axis);
            (best, ceiling) = (Some(kept), promise);
            if kept.gap >= promise - noise {
                break;
            }
        }
        best
    }

    /// What rounding can do to a length between the two.
    #[inline]
    pub(super) fn noise(&self, other: &Self) -> f64 {
        let size = |it: &Self| {
            math::max(magnitude(it.corner(0)), magnitude(it.corner(it.corners.len() / 2)))
        };
        NOISE * (size(self) + size(other))
    }

    /// `None` once the cores are known to be more than `reach` apart.
    #[inline]
    pub(super) fn separation(&self, other: &Self, reach: f64, noise: f64) -> Option<Axis> {
        let own = self.best_side(other, noise);
        if own.is_some_and(|axis| axis.gap > reach) {
            return None;
        }
        let side = match (own, other.best_side(self, noise).map(Axis::swapped)) {
            (Some(own), Some(others)) => {
                if others.gap > own.gap {
                    others
                } else {
                    own
                }
            }
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => {
                let offset = other.corner(0) - self.corner(0);
                let normal = if offset.length_sq() > 0.0 { offset.normalize() } else { Vect::X };
                Axis::along(self, other, normal)
            }
        };
        if side.gap > reach {
            return None;
        }
        if side.gap < -noise {
            return Some(side);
        }
        // Cores that do not overlap may be nearest at two corners, which then end these faces.
        let [own, others] = side.faces(self, other);
        let mut offset = other.corner(others[0]) - self.corner(own[0]);
        for (from, to) in [(own[0], others[1]), (own[1], others[0]), (own[1], others[1])] {
            let next = other.corner(to) - self.corner(from);
            if next.length_sq() < offset.length_sq() {
                offset = next;
            }
        }
        let corners = Axis::along(self, other, offset.normalize());
        let best = if corners.gap > math::max(side.gap, noise) { corners } else { side };
        (best.gap <= reach).then_some(best)
    }

    pub fn test_point(&self, point: Vect) -> PointHit {
        let core = point_core(point);
        let other = Figure::new(&core, 0.0);
        let axis = self.separation(&other, f64::INFINITY, self.noise(&other));
        let (gradient, gap) = axis.map_or((Vect::X, f64::INFINITY), |it| (it.normal, it.gap));
        let distance = gap - self.radius;
        PointHit { point: point - gradient * distance, distance, gradient }
    }
}
