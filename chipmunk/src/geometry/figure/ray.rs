//! Where a ray first meets a figure. Touching counts, so no ray slips between two that touch.

use super::{Figure, NOISE, magnitude};
use crate::data::{Ray, SegmentHit};
use crate::math::{self, Vect};

impl Figure<'_> {
    pub fn test_ray(&self, Ray { start, end, radius }: Ray) -> Option<SegmentHit> {
        let (travel, reach) = (end - start, self.radius + radius);
        let size =
            (0..self.corners.len()).map(|it| magnitude(self.corner(it))).fold(0.0, math::max);
        let noise = NOISE * (size + reach + magnitude(start));

        let near = self.test_point(start);
        let started_inside = near.distance <= radius;
        if started_inside || near.distance <= radius + noise && near.gradient.dot(travel) < 0.0 {
            let (point, normal) = (near.point, near.gradient);
            return Some(SegmentHit { point, normal, fraction: 0.0, started_inside });
        }

        // Scaled first, since the square of its length may overflow.
        let direction = (travel * (1.0 / magnitude(travel))).normalize();
        let length = travel.dot(direction);
        let (fraction, normal) = self.entry(start, travel, direction, reach, noise)?;
        (fraction >= 0.0 && (fraction - 1.0) * length <= noise).then(|| {
            let fraction = math::min(fraction, 1.0);
            let point = start + travel * fraction - normal * radius;
            SegmentHit { point, normal, fraction, started_inside }
        })
    }

    /// The share of `travel` at which its whole line comes within `reach` of the core.
    fn entry(
        &self,
        start: Vect,
        travel: Vect,
        direction: Vect,
        reach: f64,
        noise: f64,
    ) -> Option<(f64, Vect)> {
        let length = travel.dot(direction);
        let (mut on_side, mut on_corner) =
            ((f64::INFINITY, Vect::ZERO), (f64::INFINITY, Vect::ZERO));
        for index in 0..self.corners.len() {
            let (normal, corner) = (self.normal(index), self.corner(index) - start);
            let [from, to] =
                [self.corner(self.previous(index)) - start, corner].map(|it| it + normal * reach);
            let (from_aside, to_aside) = (direction.cross(from), direction.cross(to));
            if normal.dot(direction) < -NOISE && from_aside >= -noise && to_aside <= noise {
                // At a shallow angle, rounding could put the crossing beyond the side.
                let [from, to] = [from, to].map(|it| it.dot(direction) / length);
                let crossing = (corner.dot(normal) + reach) / travel.dot(normal);
                let slack = 0.5 * noise / length;
                let fraction =
                    math::clamp(crossing, math::min(from, to) - slack, math::max(from, to) + slack);
                if fraction < on_side.0 {
                    on_side = (fraction, normal);
                }
            }
            let aside = direction.cross(corner);
            if aside.abs() <= reach + noise {
                let before = math::max((reach - aside) * (reach + aside), 0.0).sqrt();
                let fraction = (corner.dot(direction) - before) / length;
                let inward = direction * before + direction.perp() * aside;
                if fraction < on_corner.0 {
                    on_corner =
                        (fraction, if reach > noise { -inward.normalize() } else { -direction });
                }
            }
        }
        let first = if (on_side.0 - on_corner.0) * length > noise { on_corner } else { on_side };
        first.0.is_finite().then_some(first)
    }
}
