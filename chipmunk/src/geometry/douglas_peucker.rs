//! The Douglas-Peucker method, with C's results. C recurses once for each point of a zigzag.

use super::hull::extremes;
use crate::math::Vect;

/// The points that are kept. A closed line comes without its repeated point, and leaves with one.
pub(super) fn simplify(vertices: &[Vect], is_closed: bool, tolerance: f64) -> Vec<Vect> {
    // `goals` holds the points that are known to stay and are not yet reached, the nearest last.
    let (line, mut goals) = if is_closed {
        let [left, right] = extremes(vertices);
        let count = vertices.len();
        (
            [&vertices[left..], &vertices[..=left]].concat(),
            vec![count, (right + count - left) % count],
        )
    } else {
        (vertices.to_vec(), vec![vertices.len() - 1])
    };
    let (mut kept, mut reached) = (vec![line[0]], 0);
    while let Some(&goal) = goals.last() {
        if let Some(offset) = outlier(&line[reached..=goal], tolerance) {
            goals.push(reached + offset);
        } else {
            kept.push(line[goal]);
            reached = goal;
            goals.pop();
        }
    }
    kept
}

/// The first point that is furthest from the endless line through the ends, if that is too far.
fn outlier(stretch: &[Vect], tolerance: f64) -> Option<usize> {
    let &[first, ref between @ .., last] = stretch else { return None };
    let negligible = tolerance / 2.0;
    let length = || stretch.windows(2).map(|ends| ends[0].dist(ends[1])).sum::<f64>();
    if first.near(last, negligible) && length() <= negligible {
        return None;
    }
    let normal = (last - first).perp().normalize();
    let level = normal.dot(first);
    let (mut furthest, mut record) = (None, tolerance);
    for (index, &point) in between.iter().enumerate() {
        let distance = (normal.dot(point) - level).abs();
        if distance > record {
            (furthest, record) = (Some(index + 1), distance);
        }
    }
    furthest
}
