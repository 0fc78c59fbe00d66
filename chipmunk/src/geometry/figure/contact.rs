//! The points at which two figures touch.

use super::Figure;
use super::separation::Axis;
use crate::geometry::manifold::{Manifold, ManifoldPoint};
use crate::math::{self, Vect};

/// Faces that meet at a smaller angle than this, in radians, may count as lying flat.
const LEVEL: f64 = 0.005;

/// A face as seen along a normal.
struct Face {
    /// Each with its place across the normal. The one that reaches farther comes first.
    ends: [(Vect, f64); 2],
    low: f64,
    high: f64,
}

impl Face {
    #[inline]
    fn new(figure: &Figure<'_>, corners: [usize; 2], outward: Vect, across: Vect) -> Self {
        let (first, last) = (figure.corner(corners[0]), figure.corner(corners[1]));
        let (near, far) =
            if (last - first).dot(outward) > 0.0 { (last, first) } else { (first, last) };
        let (from, to) = (near.dot(across), far.dot(across));
        Self {
            ends: [(near, from), (far, to)],
            low: math::min(from, to),
            high: math::max(from, to),
        }
    }

    #[inline]
    fn at(&self, place: f64, noise: f64) -> Vect {
        let [(near, from), (far, to)] = self.ends;
        let place = math::clamp(place, self.low, self.high);
        if (place - from).abs() <= noise {
            return near;
        }
        near + (far - near) * ((place - from) / (to - from))
    }
}

impl Figure<'_> {
    /// A shortcut for a circle: the normal towards its centre, and how far that is from the core.
    #[inline]
    fn way_to_center(&self, center: Vect, noise: f64) -> Option<(Vect, f64)> {
        let way_from = |corner: Vect| {
            let distance = center.dist(corner);
            (distance > noise).then(|| ((center - corner) * (1.0 / distance), distance))
        };
        if self.corners.len() == 1 {
            return way_from(self.corner(0));
        }
        let (mut end, mut gap) = (0, f64::NEG_INFINITY);
        for (index, side) in self.corners.iter().enumerate() {
            let height = (center - Vect::from_c(side.v0)).dot(Vect::from_c(side.n));
            if height > gap {
                (end, gap) = (index, height);
            }
        }
        let (normal, from, to) =
            (self.normal(end), self.corner(self.previous(end)), self.corner(end));
        let is_before = normal.cross(center - from) <= 0.0;
        let nearest = if is_before { from } else { to };
        let (normal, gap) = if !is_before && normal.cross(center - to) < 0.0 {
            (normal, gap)
        } else {
            // At the end of a segment, its neighbour in a chain has a say.
            way_from(nearest).filter(|_| !self.is_chained())?
        };
        let is_outermost = self.reach(normal) - self.radius - nearest.dot(normal) <= noise;
        is_outermost.then_some((normal, gap))
    }

    #[inline(always)]
    fn collide_with_circle(&self, circle: &Self, noise: f64) -> Option<Manifold> {
        let center = circle.corner(0);
        let (normal, gap) = self.way_to_center(center, noise)?;
        let mut manifold = Manifold::new(normal);
        if gap <= self.radius + circle.radius {
            let (on_a, on_b) =
                (center - normal * (gap - self.radius), center - normal * circle.radius);
            manifold.push(ManifoldPoint { on_a, on_b, feature: 0 });
        }
        Some(manifold)
    }

    /// If they may touch: the normal, the face that each turns to the other, and whether a chain has
    /// turned the normal from the shortest way.
    #[inline(never)]
    fn facing(&self, other: &Self, noise: f64) -> Option<(Vect, [[usize; 2]; 2], bool)> {
        let mut axis = self.separation(other, self.radius + other.radius, noise)?;
        let mut normal = axis.normal;
        if self.is_chained() {
            normal = self.normal_in_chain(other, normal, noise)?;
        }
        if other.is_chained() {
            normal = -other.normal_in_chain(self, -normal, noise)?;
        }
        let is_turned = normal != axis.normal;
        if is_turned {
            axis = Axis::along(self, other, normal);
        }
        Some((normal, axis.faces(self, other), is_turned))
    }

    /// Where it touches another. If their faces lie flat on each other, the second point is kept
    /// until it has lifted by `slop`: a point that comes and goes loses its impulse, and a stack
    /// then rocks itself over.
    pub fn collide(&self, other: &Self, slop: f64) -> Manifold {
        let (reach, noise) = (self.radius + other.radius, self.noise(other));
        let shortcut = match (self.corners.len(), other.corners.len()) {
            (_, 1) => self.collide_with_circle(other, noise),
            (1, _) => other.collide_with_circle(self, noise).map(Manifold::swapped),
            _ => None,
        };
        if let Some(manifold) = shortcut {
            return manifold;
        }
        let facing = match self.meet_as_boxes(other) {
            Some(boxes) if boxes.gap < -2.0 * noise => Some((boxes.normal, boxes.faces, false)),
            Some(boxes) if boxes.gap > reach + 2.0 * noise => None,
            _ => self.facing(other, noise),
        };
        let Some((normal, [own, others], is_turned)) = facing else { return Manifold::default() };
        let across = normal.perp();
        let (a, b) =
            (Face::new(self, own, normal, across), Face::new(other, others, -normal, across));
        let (low, high) = (math::max(a.low, b.low), math::min(a.high, b.high));
        if is_turned && low > high + noise {
            return Manifold::default();
        }
        let is_round = self.corners.len() == 1 || other.corners.len() == 1;
        let point = |place: f64, own: usize, others: usize| {
            let (on_a, on_b) = (a.at(place, noise), b.at(place, noise));
            let point = ManifoldPoint {
                on_a: on_a + normal * self.radius,
                on_b: on_b - normal * other.radius,
                feature: if is_round { 0 } else { (own as u64) << 32 | others as u64 },
            };
            (point, (on_b - on_a).dot(normal) - reach)
        };

        let mut manifold = Manifold::new(normal);
        let (first, first_gap) = point(low, own[0], others[1]);
        if high - low <= noise {
            if first_gap <= noise {
                manifold.push(first);
            }
            return manifold;
        }
        let (second, second_gap) = point(high, own[1], others[0]);
        if math::min(first_gap, second_gap) <= noise {
            let lift = math::max(math::min(slop, LEVEL * (high - low)), noise);
            for (point, gap) in [(first, first_gap), (second, second_gap)] {
                if gap <= lift {
                    manifold.push(point);
                }
            }
        }
        manifold
    }
}
