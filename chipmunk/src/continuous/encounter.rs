//! Two shapes that are near each other, and the depths that the guard allows them.

use crate::engine::{MidStep, RawShape};
use crate::geometry::time_of_impact::{Convex, Sweep};
use crate::math::{Transform, Vect};

/// The deepest overlap from a straight move, in collision slops. A resting body is one slop deep.
const MAX_SLOPS: f64 = 1.5;
/// The share of a shape's inner radius by which it can sink with no doubt about the way out.
pub const SAFE_SHARE: f64 = 0.25;
/// The share that stands in for the slop where that is next to nothing.
const LEAST_SHARE: f64 = 1e-3;
/// An impact ends at this share of the deepest overlap. That is within the slop, so the solver has
/// nothing to push apart.
pub const IMPACT_SHARE: f64 = 1.0 / 3.0;
/// The cosine of the sharpest bend that is still a curve to follow, and no impact: about 32°.
const SHARPEST_BEND: f64 = 0.85;
/// The cosine up to which two normals are those of one surface: about 8°.
pub const SAME_SURFACE: f64 = 0.99;

impl Convex {
    /// Becomes a shape's figure: under a transform, or else where the space has it.
    #[inline]
    pub(crate) fn load(&mut self, shape: &RawShape, transform: Option<Transform>) -> Option<()> {
        self.set(shape.radius(), |core| match transform {
            Some(rigid) => shape.each_corner(false, |corner| core.push(rigid.point(corner))),
            None => shape.each_corner(true, |corner| core.push(corner)),
        })
    }
}

/// Room for the figures of one pair at a time.
#[derive(Default)]
pub(super) struct Figures {
    pub own: Convex,
    pub other: Convex,
    pub sweep: Sweep,
}

impl Figures {
    pub fn pair_up(&mut self) {
        self.sweep.renew(&self.own, &self.other);
    }
}

/// The deepest that a shape with this inner radius and lever may go into another.
pub fn max_depth(slop: f64, (inner_radius, lever): (f64, f64), other_inner_radius: f64) -> f64 {
    let thickness = inner_radius + other_inner_radius;
    let least = LEAST_SHARE * inner_radius.max(thickness.min(lever));
    let depth = (MAX_SLOPS * slop).max(least).min(SAFE_SHARE * thickness);
    // Any deeper, and it could slip through the seam of two thick shapes.
    if inner_radius > 0.0 { depth.min(inner_radius / 2.0) } else { depth }
}

pub fn shifted(transform: Transform, shift: Vect) -> Transform {
    Transform { tx: transform.tx + shift.x, ty: transform.ty + shift.y, ..transform }
}

/// Whether a move of `shift` goes into a surface by more than rounding.
pub fn goes_into(shift: Vect, normal: Vect) -> bool {
    shift.dot(normal) < -1e-9 * shift.length()
}

pub fn is_gentle_bend(from: Vect, to: Vect) -> bool {
    from.dot(to) > SHARPEST_BEND
}

/// Whether a shape that travels `shift` in a step runs along something that it touches, from which
/// a surface with this normal bends gently.
pub fn leads_on_to(shape: &RawShape, inner_radius: f64, shift: Vect, normal: Vect) -> bool {
    shape.supports().any(|it| is_gentle_bend(it, normal) && shift.dot(it).abs() <= inner_radius)
}

/// The normal with which the step would push a mover out of an obstacle, given that of their
/// figures. `None` if it would let the mover by, as at a seam or behind a one-way shape.
pub fn effective_normal(
    step: &MidStep<'_>,
    pair @ [(mover, _), (obstacle, at)]: [(&RawShape, Option<Transform>); 2],
    normal: Vect,
    mover_center: Vect,
) -> Option<Vect> {
    let ends = obstacle.ends_and_tangents(at);
    let normal = ends.and_then(|it| face_for_inner_end(it, normal, mover_center)).unwrap_or(normal);
    if !mover.is_corrected_with(obstacle) {
        return Some(normal);
    }
    let corrected = step.contact_normal(pair.map(|(shape, transform)| (shape.id(), transform)))?;
    Some(if corrected.dot(normal) > SAME_SURFACE { normal } else { corrected })
}

/// A segment has no end where its neighbour takes over, so only its face can be in the way.
fn face_for_inner_end(ends: [(Vect, Vect); 2], normal: Vect, mover_center: Vect) -> Option<Vect> {
    const SQUARE: f64 = 1e-9;
    let [(a, before), (b, after)] = ends;
    let direction = (b - a).normalize();
    let along = direction.dot(normal);
    let tangent = if along < 0.0 { before } else { after };
    (along.abs() > SQUARE && tangent.dot(normal) > 0.0)
        .then(|| direction.perp() * direction.cross(mover_center - a).signum())
}
