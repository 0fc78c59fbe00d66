//! Cutting an outline into convex pieces.

mod crossing;
mod dents;
mod ears;

use super::{Polyline, area_for_poly, check_points};
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::limits::MAX_DECOMPOSITION_VERTICES;
use crate::math::Vect;

const SUBJECT: Subject = Subject::Named("convex decomposition");

pub(super) fn decompose(outline: &Polyline, tolerance: f64) -> Result<Vec<Polyline>, Error> {
    SUBJECT.number("tolerance", tolerance, Rule::NonNegative)?;
    let corners = checked_corners(outline)?;
    let pieces =
        dents::cut(outline, tolerance).or_else(|| ears::cut(&corners)).ok_or_else(|| {
            SUBJECT.bad_geometry(
                "the outline overlaps itself, or comes within rounding of that; simplify it first",
            )
        })?;
    Ok(pieces.into_iter().map(Polyline::closed).collect())
}

/// The vertices of an outline that can be cut, with no two neighbours equal.
fn checked_corners(outline: &Polyline) -> Result<Vec<Vect>, Error> {
    check_points(SUBJECT, outline, 3, MAX_DECOMPOSITION_VERTICES)?;
    if !outline.is_closed() {
        return Err(SUBJECT.bad_geometry(
            "the outline is open; end it with its first point, as `Polyline::closed` does",
        ));
    }
    let corners: Vec<Vect> =
        outline.segments().filter(|(from, to)| from != to).map(|(from, _)| from).collect();
    if let Some(point) = crossing::find(&corners) {
        return Err(
            SUBJECT.bad_geometry(format!("the outline crosses itself at {point}; split it there"))
        );
    }
    match area_for_poly(&corners, 0.0) {
        0.0 => Err(SUBJECT.bad_geometry("the outline encloses no area")),
        ..0.0 => Err(SUBJECT
            .bad_geometry("the outline winds clockwise, as a hole does; reverse it to fill it")),
        _ => Ok(corners),
    }
}

/// Positive if `point` lies left of the line from `from` through `to`, and zero if on it.
fn leftness(from: Vect, to: Vect, point: Vect) -> f64 {
    (to - from).cross(point - from)
}
