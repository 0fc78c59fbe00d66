//! Chipmunk's method: cut from the bottom of the deepest dent straight across the solid, and repeat on both parts.
//!
//! C's own routine cannot be called, since it keeps its parts on the stack and recurses without end on some valid
//! outlines. The arithmetic here rounds as C's does, which the tests check.

use crate::geometry::Polyline;
use crate::geometry::hull::Hull;
use crate::math::Vect;

/// C's pieces, or `None` where C would read past a part's end or never finish.
pub(super) fn cut(outline: &Polyline, tolerance: f64) -> Option<Vec<Vec<Vect>>> {
    // A sound cut leaves one concave corner fewer. The rest allows for cuts that only shed a repeated point.
    let mut cuts_left = 4 * outline.len() + 64;
    let mut pieces = Vec::new();
    let mut pending =
        vec![Part { ring: outline.vertices().to_vec(), closing_point: outline.last().copied() }];
    while let Some(part) = pending.pop() {
        let hull = Hull::around(&part.ring, 0.0);
        let dent = part.deepest_dent(&hull).filter(|dent| dent.depth > tolerance);
        match dent.and_then(|dent| Some((dent.corner, part.place_opposite(&dent)?))) {
            None => pieces.push(hull.corners),
            Some((corner, place)) => {
                cuts_left = cuts_left.checked_sub(1)?;
                pending.extend(part.split(corner, place)?.into_iter().rev());
            }
        }
    }
    Some(pieces)
}

struct Part {
    ring: Vec<Vect>,
    /// What C finds after the last vertex. Only the whole outline has anything there.
    closing_point: Option<Vect>,
}

struct Dent {
    corner: usize,
    depth: f64,
    /// The unit normal of the hull's edge that spans the dent.
    inward: Vect,
}

impl Part {
    /// The corners in order, from `start` round and round.
    fn corners_from(&self, start: usize) -> impl Iterator<Item = (usize, Vect)> {
        let corners = self.ring.iter().copied().enumerate();
        corners.clone().skip(start % self.ring.len()).chain(corners.cycle())
    }

    fn after(&self, corner: usize) -> Vect {
        self.ring[(corner + 1) % self.ring.len()]
    }

    /// The first corner that lies deepest inside the hull's edge that skips it.
    fn deepest_dent(&self, hull: &Hull) -> Option<Dent> {
        if hull.corners.len() == self.ring.len() {
            return None;
        }
        let mut walk = self.corners_from(hull.first + 1);
        let mut deepest: Option<Dent> = None;
        for (&from, &to) in hull.corners.iter().zip(hull.corners.iter().cycle().skip(1)) {
            let inward = (from - to).rperp().normalize();
            let rim = inward.dot(from);
            // This ends, because every corner of the hull is one of the ring's.
            for (corner, point) in walk.by_ref().take_while(|&(_, point)| point != to) {
                let depth = inward.dot(point) - rim;
                if deepest.as_ref().is_none_or(|dent| depth > dent.depth) {
                    deepest = Some(Dent { corner, depth, inward });
                }
            }
        }
        deepest
    }

    /// Where a ray inward from the dent first meets the ring: an edge's number plus the fraction along it.
    fn place_opposite(&self, dent: &Dent) -> Option<f64> {
        let origin = self.ring[dent.corner];
        let far_edges = self.corners_from(dent.corner + 1).take(self.ring.len() - 2);
        let hits = far_edges.filter_map(|(edge, from)| {
            let to = self.after(edge);
            let [from_side, to_side] = [from, to].map(|end| dent.inward.cross(end - origin));
            (from_side * to_side <= 0.0).then(|| {
                let fraction = from_side / (from_side - to_side);
                (dent.inward.dot(from.lerp(to, fraction) - origin), edge as f64 + fraction)
            })
        });
        let ahead = hits.filter(|&(distance, _)| distance >= 0.0);
        let (_, place) =
            ahead.reduce(|nearest, hit| if hit.0 <= nearest.0 { hit } else { nearest })?;
        (place >= 0.0).then_some(place)
    }

    /// The parts on either side of the cut from `corner` to `place`.
    fn split(&self, corner: usize, place: f64) -> Option<[Self; 2]> {
        let (count, edge) = (self.ring.len(), place as usize);
        let from = self.ring.get(edge).copied().or(self.closing_point.filter(|_| edge == count))?;
        let cut_end = from.lerp(self.after(edge), place - edge as f64);
        let steps_to_edge = (edge + count - corner) % count;
        Some([(corner, steps_to_edge + 1), (edge + 1, count - steps_to_edge)].map(
            |(start, length)| {
                Self {
                    ring: self
                        .corners_from(start)
                        .take(length)
                        .map(|(_, point)| point)
                        .chain([cut_end])
                        .collect(),
                    closing_point: None,
                }
            },
        ))
    }
}
