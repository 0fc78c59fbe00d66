//! Contacts at the joints of a chain of segments.
//!
//! The end of a segment that has a neighbour is no edge to catch on. C drops a contact there that
//! points the wrong way, trusting the neighbour to have a better one, and at an inner corner both
//! do so. Here such a contact is turned to a normal that the chain does have.

use super::Figure;
use crate::math::{self, Vect};

/// A normal that leans by less, in radians, is straight.
const STRAIGHT: f64 = 1e-9;

impl Figure<'_> {
    #[inline]
    pub(super) fn is_chained(&self) -> bool {
        self.tangents != [Vect::ZERO; 2]
    }

    /// The middle of what of the core lies abreast of a line, if any does.
    fn middle_abreast_of(&self, start: Vect, line: Vect) -> Option<Vect> {
        let (mut sum, mut count, length) = (Vect::ZERO, 0.0, line.length_sq());
        for index in 0..self.corners.len() {
            let ends = [self.corner(self.previous(index)), self.corner(index)];
            let [from, to] = ends.map(|end| (end - start).dot(line));
            if math::max(from, to) >= 0.0 && math::min(from, to) <= length {
                for (end, place) in ends.into_iter().zip([from, to]) {
                    let beyond = place - math::clamp(place, 0.0, length);
                    let share = if beyond == 0.0 { 0.0 } else { beyond / (to - from) };
                    sum += end - (ends[1] - ends[0]) * share;
                }
                count += 2.0;
            }
        }
        (count > 0.0).then(|| sum * (1.0 / count))
    }

    fn core_holds(&self, point: Vect) -> bool {
        let is_behind = |side| (point - self.corner(side)).dot(self.normal(side)) <= 0.0;
        self.corners.len() > 2 && (0..self.corners.len()).all(is_behind)
    }

    /// The middle of the core, if a joint has pierced it and both its arms stick out. What lies
    /// abreast of a spike's side is then in the spike, though the figure has come from outside.
    fn middle_if_pierced(&self, joint: Vect, arms: [Vect; 2]) -> Option<Vect> {
        let is_pierced =
            self.core_holds(joint) && !arms.iter().any(|&arm| self.core_holds(joint + arm));
        let corners = (0..self.corners.len()).map(|index| self.corner(index));
        is_pierced.then(|| corners.sum::<Vect>() * (1.0 / self.corners.len() as f64))
    }

    /// The normal by which this segment may push `other` in place of `normal`. `None` leaves the
    /// contact to the neighbour.
    pub(super) fn normal_in_chain(&self, other: &Self, normal: Vect, noise: f64) -> Option<Vect> {
        let tip = self.support(normal);
        let (joint, onward) = (self.corner(tip), self.tangents[tip].normalize());
        let back = self.corner(self.next(tip)) - joint;
        let is_on_face = normal.dot(back) > -STRAIGHT * back.length() - noise;
        if is_on_face || onward == Vect::ZERO {
            return Some(normal);
        }
        let suits_corner = normal.dot(onward) <= STRAIGHT;
        let middle = other.middle_if_pierced(joint, [back, self.tangents[tip]]);
        let Some(middle) = middle.or_else(|| other.middle_abreast_of(joint, back)) else {
            return suits_corner.then_some(normal);
        };

        // The normals of the two segments on the side where they close in.
        let turn = if back.cross(onward) < 0.0 { -1.0 } else { 1.0 };
        let (own, neighbors) = (back.normalize().perp() * turn, onward.rperp() * turn);
        let offset = middle - joint;
        Some(if offset.dot(own) > 0.0 && offset.dot(neighbors) > -noise {
            own
        } else if suits_corner {
            normal
        } else {
            -neighbors
        })
    }
}
