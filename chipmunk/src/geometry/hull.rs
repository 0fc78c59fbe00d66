//! Convex hulls.

use super::check_points;
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::limits::MAX_VERTICES;
use crate::math::Vect;

/// The corners of the smallest convex polygon around `points`, counter-clockwise from the leftmost.
///
/// A corner that stands out by no more than `tolerance` is dropped; with 0 the hull is exact. Points that coincide
/// give one corner, and points on a line give two. For C's `first`, look for the first corner in `points`.
///
/// ```
/// use chipmunk::{geometry::convex_hull, vect};
///
/// let hull = convex_hull(&[[4.0, 0.0], [1.0, 1.0], [0.0, 4.0], [0.0, 0.0]], 0.0)?;
/// assert_eq!(hull, [vect(0.0, 0.0), vect(4.0, 0.0), vect(0.0, 4.0)]);
/// # Ok::<(), chipmunk::Error>(())
/// ```
///
/// # Errors
///
/// If there are no points or more than [`MAX_VERTICES`], a coordinate is NaN or past
/// [`MAX_EXTENT`](crate::limits::MAX_EXTENT), or `tolerance` is negative or not finite.
#[doc(alias = "cpConvexHull", alias = "CP_CONVEX_HULL")]
pub fn convex_hull(points: &[impl Into<Vect> + Copy], tolerance: f64) -> Result<Vec<Vect>, Error> {
    const SUBJECT: Subject = Subject::Named("convex hull");
    SUBJECT.number("tolerance", tolerance, Rule::NonNegative)?;
    SUBJECT.at_most("the number of points", points.len() as f64, MAX_VERTICES as f64)?;
    let points: Vec<Vect> = points.iter().map(|&point| point.into()).collect();
    check_points(SUBJECT, &points, 1, MAX_VERTICES)?;
    Ok(hull(&points, tolerance))
}

/// Quickhull, with C's results. C's recursion is as deep as the hull is lopsided.
pub(super) fn hull(points: &[Vect], tolerance: f64) -> Vec<Vect> {
    let [left, right] = extremes(points);
    let mut corners = vec![points[left]];
    if left == right {
        return corners;
    }
    // The order in which points are left decides between those that stand out equally.
    let mut points = points.to_vec();
    points.swap(0, left);
    points.swap(1, if right == 0 { left } else { right });

    let [left_end, right_end] = [points[0], points[1]];
    let rest = &mut points[2..];
    let (below, rest) = split_outside(rest, left_end, right_end, tolerance);
    let (above, _) = split_outside(rest, right_end, left_end, tolerance);

    // The sides still to be walked, the next one last: where each ends, and the points outside it.
    let mut sides = vec![(left_end, above), (right_end, below)];
    while let Some((to, outside)) = sides.pop() {
        let Some((&mut apex, rest)) = outside.split_first_mut() else {
            corners.push(to);
            continue;
        };
        let (before, rest) = split_outside(rest, corners[corners.len() - 1], apex, tolerance);
        let (after, _) = split_outside(rest, apex, to, tolerance);
        sides.extend([(to, after), (apex, before)]);
    }
    // The walk ended where it began.
    corners.pop();
    corners
}

/// Where the first of the least points stands, and the first of the greatest, by x and then y.
pub(super) fn extremes(points: &[Vect]) -> [usize; 2] {
    let key = |index: usize| (points[index].x, points[index].y);
    (1..points.len()).fold([0, 0], |[least, greatest], index| {
        [
            if key(index) < key(least) { index } else { least },
            if key(index) > key(greatest) { index } else { greatest },
        ]
    })
}

/// The points that lie more than `tolerance` to the right of a side, led by the furthest, and the others.
fn split_outside(
    points: &mut [Vect],
    from: Vect,
    to: Vect,
    tolerance: f64,
) -> (&mut [Vect], &mut [Vect]) {
    let side = to - from;
    let threshold = tolerance * side.length();
    let (mut outside, mut undecided_end) = (0, points.len());
    let (mut furthest, mut record) = (0, threshold);
    while outside < undecided_end {
        let height = (points[outside] - from).cross(side);
        if height > record {
            (furthest, record) = (outside, height);
        }
        if height > threshold {
            outside += 1;
        } else {
            undecided_end -= 1;
            points.swap(outside, undecided_end);
        }
    }
    if outside > 0 {
        points.swap(0, furthest);
    }
    points.split_at_mut(outside)
}
