//! Cutting outlines into convex pieces.
//!
//! A first triangulation tells solid from empty, however the outlines wind, nest and touch. The boundary of the
//! solid loses its shallow dents and is triangulated again, and those triangles are merged.

mod region;
mod triangulation;

use std::slice;

use self::region::Region;
use super::hull::hull;
use super::plane::{area, is_sliver, order, rounding};
use super::simplify::{Tolerance, simplify};
use super::{
    Polyline, area_for_poly, centroid_for_poly, check_lines, check_points, moment_for_poly,
};
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::limits::MAX_DECOMPOSITION_VERTICES;
use crate::math::Vect;

const SUBJECT: Subject = Subject::Named("convex decomposition");

/// The share of the area, or of one square unit, that may be left out in crumbs too small to be given a mass.
const NEGLIGIBLE_SHARE: f64 = 1e-6;

pub(super) fn of_outline(outline: &Polyline, tolerance: f64) -> Result<Vec<Polyline>, Error> {
    SUBJECT.number("tolerance", tolerance, Rule::NonNegative)?;
    check_points(SUBJECT, outline, 3, MAX_DECOMPOSITION_VERTICES)?;
    if !outline.is_closed() {
        return Err(SUBJECT.bad_geometry(
            "the outline is open; end it with its first point, as `Polyline::closed` does",
        ));
    }
    let region = Region::within(slice::from_ref(outline))?;
    if let Some(point) = region.crossing() {
        return Err(SUBJECT.bad_geometry(format!(
            "the outline crosses itself at {point}; `simplify` makes no crossings where `simplify_curves` may, \
             and `PolylineSet::convex_decomposition` takes outlines that cross"
        )));
    }
    let pieces = cut(&region, tolerance)?;
    if pieces.is_empty() {
        return Err(SUBJECT.bad_geometry("the outline encloses no area"));
    }
    Ok(pieces)
}

pub(super) fn of_set(outlines: &[Polyline], tolerance: f64) -> Result<Vec<Polyline>, Error> {
    check_lines(SUBJECT, outlines, tolerance, MAX_DECOMPOSITION_VERTICES)?;
    if let Some(point) = loose_end(outlines) {
        return Err(SUBJECT.bad_geometry(format!(
            "an outline is open at {point}; trace with a margin of empty samples all round, so that each one closes"
        )));
    }
    cut(&Region::within(outlines)?, tolerance)
}

/// Where many lines meet, a set can hold open ones that close each other.
fn loose_end(lines: &[Polyline]) -> Option<Vect> {
    let [starts, ends] = [<[Vect]>::first, <[Vect]>::last].map(|tip| {
        let mut tips: Vec<Vect> = lines.iter().filter_map(|line| tip(line)).copied().collect();
        tips.sort_by(|&a, &b| order(a, b));
        tips
    });
    let (start, end) = starts.into_iter().zip(ends).find(|(start, end)| start != end)?;
    Some(if order(start, end).is_lt() { start } else { end })
}

fn cut(region: &Region, tolerance: f64) -> Result<Vec<Polyline>, Error> {
    let boundary = region.boundary();
    let noise = boundary.iter().map(|ring| rounding(ring)).fold(0.0, f64::max);
    // The solid is on the left, so this only ever adds to it.
    let filled = simplify(&boundary, Tolerance { left: tolerance.max(noise), right: noise });

    let pieces =
        Region::within(&filled)?.convex_pieces().into_iter().map(|piece| hull(&piece, 0.0));
    let (solid, crumbs): (Vec<_>, Vec<_>) =
        pieces.filter(|piece| !is_sliver(piece)).partition(|piece| can_have_mass(piece));
    let [kept, lost] =
        [&solid, &crumbs].map(|pieces| pieces.iter().map(|piece| area(piece)).sum::<f64>());
    if lost > NEGLIGIBLE_SHARE * kept.max(1.0) {
        return Err(SUBJECT.bad_geometry(format!(
            "the piece at {} is too small to be measured so far from the origin; move the outline nearer to it, \
             and its body away",
            crumbs[0][0]
        )));
    }
    Ok(solid.into_iter().map(Polyline::closed).collect())
}

/// Whether C's sums for a shape, which are taken about the origin, survive their rounding.
fn can_have_mass(piece: &[Vect]) -> bool {
    let moment = moment_for_poly(1.0, piece, -centroid_for_poly(piece), 0.0);
    area_for_poly(piece, 0.0) > 0.0 && moment > 0.0 && moment.is_finite()
}
