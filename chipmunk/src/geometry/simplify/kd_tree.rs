//! Finding points within a triangle.

use crate::geometry::plane::{bounds, edges, leftness, order};
use crate::math::{Bb, Vect, vect};

/// A balanced k-d tree of numbered points. The middle of each run splits the rest of it across its longer side.
pub(super) struct KdTree(Vec<Entry>);

struct Entry {
    point: Vect,
    number: usize,
    /// Around the run of which this is the middle.
    cell: Bb,
}

impl KdTree {
    /// No two points may be equal.
    pub(super) fn new(points: Vec<(Vect, usize)>) -> Self {
        let entry = |(point, number)| Entry { point, number, cell: Bb::for_circle(point, 0.0) };
        let mut entries: Vec<_> = points.into_iter().map(entry).collect();
        arrange(&mut entries);
        Self(entries)
    }

    /// The number of a point that `counts`, and that lies in or on the triangle without being a corner of it.
    pub(super) fn find_in(
        &self,
        mut corners: [Vect; 3],
        counts: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        if leftness(corners[0], corners[1], corners[2]) < 0.0 {
            corners.reverse();
        }
        Search { corners, bounds: bounds(&corners), counts }.run(&self.0)
    }
}

fn arrange(run: &mut [Entry]) {
    let Some(cell) = run.iter().map(|entry| entry.cell).reduce(Bb::merge) else { return };
    // With no ties, the tree is the same whatever the standard library's method.
    let key = |Vect { x, y }| if cell.width() > cell.height() { vect(x, y) } else { vect(y, x) };
    let (low, middle, high) =
        run.select_nth_unstable_by(run.len() / 2, |a, b| order(key(a.point), key(b.point)));
    middle.cell = cell;
    arrange(low);
    arrange(high);
}

struct Search<F> {
    /// Counter-clockwise.
    corners: [Vect; 3],
    bounds: Bb,
    counts: F,
}

impl<F: Fn(usize) -> bool> Search<F> {
    fn run(&self, run: &[Entry]) -> Option<usize> {
        let middle = run.len() / 2;
        let &Entry { point, number, .. } =
            run.get(middle).filter(|entry| self.meets(entry.cell))?;
        if !self.corners.contains(&point)
            && self.meets(Bb::for_circle(point, 0.0))
            && (self.counts)(number)
        {
            return Some(number);
        }
        self.run(&run[..middle]).or_else(|| self.run(&run[middle + 1..]))
    }

    fn meets(&self, cell: Bb) -> bool {
        let reaches_inside = |(from, to): (Vect, Vect)| {
            let leftmost = vect(
                if to.y > from.y { cell.l } else { cell.r },
                if to.x > from.x { cell.t } else { cell.b },
            );
            leftness(from, to, leftmost) >= 0.0
        };
        self.bounds.intersects(cell)
            && (cell.contains_vect(self.corners[1]) || edges(&self.corners).all(reaches_inside))
    }
}
