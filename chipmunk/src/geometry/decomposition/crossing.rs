//! Finding where an outline crosses itself.

use super::leftness;
use crate::math::{Bb, Vect};

/// A corner with its neighbours, and the edge that leaves it.
#[derive(Clone, Copy)]
struct Corner {
    before: Vect,
    at: Vect,
    after: Vect,
    edge_box: Bb,
}

/// A point at which the outline passes from one side of itself to the other. It misses a crossing in which the
/// two parts first run along each other.
pub(super) fn find(outline: &[Vect]) -> Option<Vect> {
    let count = outline.len();
    let mut corners: Vec<Corner> = (0..count)
        .map(|i| {
            let [before, at, after] = [count - 1, 0, 1].map(|step| outline[(i + step) % count]);
            Corner { before, at, after, edge_box: Bb::for_circle(at, 0.0).expand(after) }
        })
        .collect();
    corners.sort_by(|a, b| a.edge_box.l.total_cmp(&b.edge_box.l));
    corners.iter().enumerate().find_map(|(i, a)| {
        corners[i + 1..]
            .iter()
            .take_while(|b| b.edge_box.l <= a.edge_box.r)
            .filter(|b| a.edge_box.intersects(b.edge_box))
            .find_map(|b| {
                a.edge_crossing(b).or_else(|| a.crossing_on(b)).or_else(|| b.crossing_on(a))
            })
    })
}

impl Corner {
    /// Where the two edges cross, away from their ends.
    fn edge_crossing(&self, other: &Self) -> Option<Vect> {
        let ends_beside = |edge: &Self, line: &Self| {
            [edge.at, edge.after].map(|end| leftness(line.at, line.after, end))
        };
        let sides @ [start, end] = ends_beside(self, other);
        (opposite(sides) && opposite(ends_beside(other, self)))
            .then(|| self.at.lerp(self.after, start / (start - end)))
    }

    /// This corner, if the outline passes through it again, on the edge of `other`, and changes sides there.
    fn crossing_on(&self, other: &Self) -> Option<Vect> {
        let on_edge = other.edge_box.contains_vect(self.at)
            && leftness(other.at, other.after, self.at) == 0.0;
        let comes_from = if self.at == other.at { other.before } else { other.at };
        (on_edge && opposite([comes_from, other.after].map(|point| self.side(point))))
            .then_some(self.at)
    }

    /// Positive if `point` lies left of the path through this corner.
    fn side(&self, point: Vect) -> f64 {
        let (arriving, leaving) =
            (leftness(self.before, self.at, point), leftness(self.at, self.after, point));
        if leftness(self.before, self.at, self.after) >= 0.0 {
            arriving.min(leaving)
        } else {
            arriving.max(leaving)
        }
    }
}

fn opposite([a, b]: [f64; 2]) -> bool {
    a.min(b) < 0.0 && a.max(b) > 0.0
}
