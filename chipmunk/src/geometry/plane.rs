//! Small questions about points in the plane.

use std::cmp::Ordering;

use crate::math::{Bb, Vect};

/// Twice the triangle's area: positive if `point` lies left of the line from `from` through `to`, and zero if on
/// it. The sign is exact.
pub(super) fn leftness(from: Vect, to: Vect, point: Vect) -> f64 {
    robust::orient2d(coord(from), coord(to), coord(point))
}

/// Whether four points lie exactly on one circle.
pub(super) fn are_cocircular(points: [Vect; 4]) -> bool {
    let [a, b, c, d] = points.map(coord);
    robust::incircle(a, b, c, d) == 0.0
}

fn coord(Vect { x, y }: Vect) -> robust::Coord<f64> {
    robust::Coord { x, y }
}

pub(super) fn distance_to_segment(point: Vect, from: Vect, to: Vect) -> f64 {
    let (segment, offset) = (to - from, point - from);
    let along = segment.dot(offset);
    if along <= 0.0 {
        offset.length()
    } else if along >= segment.length_sq() {
        point.dist(to)
    } else {
        segment.cross(offset).abs() / segment.length()
    }
}

/// By x, and then by y. Neither may be NaN.
pub(super) fn order(a: Vect, b: Vect) -> Ordering {
    (a.x, a.y).partial_cmp(&(b.x, b.y)).expect("the points were checked")
}

/// By their starts, and then by their ends.
pub(super) fn segment_order(a: [Vect; 2], b: [Vect; 2]) -> Ordering {
    order(a[0], b[0]).then_with(|| order(a[1], b[1]))
}

/// The box around one point or more.
pub(crate) fn bounds(points: &[Vect]) -> Bb {
    points.iter().fold(Bb::for_circle(points[0], 0.0), |bb, &point| bb.expand(point))
}

/// The ends of each side of a polygon.
pub(crate) fn edges(polygon: &[Vect]) -> impl Iterator<Item = (Vect, Vect)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The signed area of a polygon. Unlike C's, it loses no precision far from the origin.
pub(crate) fn area(polygon: &[Vect]) -> f64 {
    edges(polygon).map(|(a, b)| (a - polygon[0]).cross(b - polygon[0])).sum::<f64>() / 2.0
}

/// A distance so small, beside these coordinates, that it may be nothing but rounding.
pub(super) fn rounding(points: &[Vect]) -> f64 {
    let reach = points.iter().map(|point| point.x.abs().max(point.y.abs())).fold(0.0, f64::max);
    16.0 * f64::EPSILON * reach
}

/// Whether a convex polygon is no thicker than rounding.
pub(super) fn is_sliver(polygon: &[Vect]) -> bool {
    let bb = bounds(polygon);
    area(polygon) <= rounding(polygon) * (bb.width() + bb.height())
}
