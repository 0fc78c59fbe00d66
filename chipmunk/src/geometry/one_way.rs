//! How a figure lies in a platform that is solid from one side only.
//!
//! The shortest way out of such a platform may be sideways, as at a seam, or downwards, as after a
//! hard landing. The way that counts leads out through its top.

use super::manifold::{Manifold, ManifoldPoint};
use super::plane::edges;
use super::time_of_impact::Sweep;
use crate::data::Geometry;
use crate::math::{Transform, Vect};

/// The cosine of the steepest side that is still a platform's top: about 75°.
pub(crate) const STEEPEST_TOP: f64 = 0.25;
/// The same for a corner that a figure has only just met: about 45°.
pub(crate) const STEEPEST_CORNER: f64 = 0.7;
/// Normals whose dot product is above this are one.
const PARALLEL: f64 = 1.0 - 1e-6;
/// A share of a length that is well above rounding, and well below anything that shows.
const HAIR: f64 = 1e-7;

/// A figure's way out through the top of a platform.
pub(crate) struct WayUp {
    /// Out of the platform, where the figure leaves it.
    pub normal: Vect,
    /// Along that normal.
    pub depth: f64,
    /// The side of each that faces the other, the platform's first.
    sides: [Side; 2],
}

/// A side of a figure's core, or a corner twice.
#[derive(Clone, Copy)]
struct Side {
    ends: [Vect; 2],
    radius: f64,
}

fn core_of(geometry: &Geometry) -> Vec<Vect> {
    match geometry {
        Geometry::Circle { offset, .. } => vec![*offset],
        Geometry::Segment { a, b, .. } => vec![*a, *b],
        Geometry::Polygon { vertices, .. } => vertices.clone(),
    }
}

impl Side {
    fn facing(core: &[Vect], radius: f64, direction: Vect) -> Self {
        let faces = |(a, b): &(Vect, Vect)| (*b - *a).rperp().normalize().dot(direction);
        let best = edges(core).max_by(|a, b| faces(a).total_cmp(&faces(b)));
        Self { ends: best.unwrap_or_default().into(), radius }
    }

    /// From where to where it reaches along a tangent.
    fn span(self, tangent: Vect) -> [f64; 2] {
        let [a, b] = self.ends.map(|end| end.dot(tangent));
        [a.min(b), a.max(b)]
    }

    /// The point of its surface at a place along the tangent of `outward`.
    fn point(self, tangent: Vect, place: f64, outward: Vect) -> Vect {
        let [a, b] = self.ends;
        let share = (place - a.dot(tangent)) / (b - a).dot(tangent);
        let foremost = if a.dot(outward) < b.dot(outward) { b } else { a };
        let on_core = if share.is_finite() { a.lerp(b, share.clamp(0.0, 1.0)) } else { foremost };
        on_core + outward * self.radius
    }
}

/// Whether a figure that has just moved by `path` has met the platform on its way, and not on top.
pub(crate) fn has_entered_sideways(
    [figure, platform]: [Geometry; 2],
    path: Vect,
    up: Vect,
) -> bool {
    let Some((figure, platform)) = figure.into_convex().zip(platform.into_convex()) else {
        return false;
    };
    let entry = Sweep::new(&figure.placed(Transform::translate(-path)), &platform).entry(path, 0.0);
    entry.is_some_and(|(_, touch)| touch.normal.dot(up) < STEEPEST_CORNER)
}

impl WayUp {
    /// `None` if the figure is clear above the platform, or beside it. `up` has length one.
    pub fn of(figure: Geometry, platform: Geometry, up: Vect) -> Option<Self> {
        let [(own, own_radius), (other, other_radius)] =
            [&figure, &platform].map(|geometry| (core_of(geometry), geometry.radius()));
        let reach = |core: &[Vect], way| core.iter().map(|at| at.dot(way)).fold(f64::MIN, f64::max);
        let overlap = reach(&other, up) + reach(&own, -up) + own_radius + other_radius;
        // It is lowered from well above. Touching counts, so it goes a hair lower and further in.
        let clear = 2.0 * overlap.abs() + 1.0;
        let middle = |core: &[Vect]| reach(core, up.perp()) - reach(core, up.rperp());
        let inward = up.perp() * (middle(&other) - middle(&own)).signum();
        let (above, way) =
            (Transform::translate((up + inward * HAIR) * clear), clear * (1.0 + HAIR));
        let sweep = Sweep::new(&figure.into_convex()?.placed(above), &platform.into_convex()?);
        let (fraction, touch) = sweep.entry(-up * way, 0.0)?;
        let normal = touch.normal;
        let sides =
            [Side::facing(&other, other_radius, normal), Side::facing(&own, own_radius, -normal)];
        Some(Self { normal, depth: (clear - fraction * way) * normal.dot(up), sides })
    }

    /// Whether it leads through the platform's top, and not past its end.
    pub fn is_through_top(&self, up: Vect, touched_before: bool) -> bool {
        let is_lenient = touched_before || !self.is_at_corner();
        self.normal.dot(up) >= if is_lenient { STEEPEST_TOP } else { STEEPEST_CORNER }
    }

    pub fn is_at_corner(&self) -> bool {
        let [a, b] = self.sides[0].ends;
        (b - a).rperp().normalize().dot(self.normal) < PARALLEL
    }

    /// The contact that pushes the figure this way, with the platform first.
    pub fn manifold(&self) -> Manifold {
        let ([platform, figure], tangent) = (self.sides, self.normal.perp());
        let ([own_start, own_end], [start, end]) = (figure.span(tangent), platform.span(tangent));
        let (from, to) = (own_start.max(start), own_end.min(end));
        let points = [(1, from), (2, to)].map(|(feature, place)| ManifoldPoint {
            on_a: platform.point(tangent, place, self.normal),
            on_b: figure.point(tangent, place, -self.normal),
            feature,
        });
        let depths = points.map(|point| (point.on_a - point.on_b).dot(self.normal));
        let deeper = usize::from(depths[1] > depths[0]);
        let mut manifold = Manifold::new(self.normal);
        manifold.push(points[deeper]);
        if from < to && depths[1 - deeper] > 0.0 {
            manifold.push(points[1 - deeper]);
        }
        manifold
    }
}
