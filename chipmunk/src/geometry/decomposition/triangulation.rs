//! A constrained Delaunay triangulation whose edges include those of the outlines.

use std::mem;

use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{
    ConstrainedDelaunayTriangulation, Point2, PositionInTriangulation, Triangulation as _,
};

use super::SUBJECT;
use crate::error::Error;
use crate::geometry::Polyline;
use crate::geometry::plane::{distance_to_segment, leftness, rounding};
use crate::limits::MAX_CROSSINGS;
use crate::math::{Vect, vect};

/// Each directed edge holds how many more times the outlines run along it than against it.
pub(super) type Triangulation = ConstrainedDelaunayTriangulation<Point2<f64>, i32>;

pub(super) fn from_spade(point: Point2<f64>) -> Vect {
    vect(point.x, point.y)
}

/// Coordinates below 1e-43, on which the predicates would not be exact, become zero.
fn to_spade(point: Vect) -> Point2<f64> {
    spade::mitigate_underflow(Point2::new(point.x, point.y))
}

/// Where outlines cross, they get a vertex. The points must have been checked.
pub(super) fn triangulate(outlines: &[Polyline]) -> Result<Triangulation, Error> {
    let mut builder = Builder::default();
    let points: Vec<Vect> =
        outlines.iter().flatten().map(|&point| from_spade(to_spade(point))).collect();
    // Spade is slow while all its points are on one line.
    let Some(triangle) = first_triangle(&points) else { return Ok(builder.mesh) };
    let mut vertices = vec![triangle.map(|corner| builder.insert(corner, None))[0]; points.len()];
    for index in scattered(points.len()) {
        // The search for its place starts at the last point before it that is already in.
        vertices[index] =
            builder.insert(points[index], Some(vertices[index & index.wrapping_sub(1)]));
    }

    let (mut segments, mut rest) = (Vec::new(), &vertices[..]);
    for outline in outlines {
        let own;
        (own, rest) = rest.split_at(outline.len());
        segments.extend(own.windows(2).map(|ends| [ends[0], ends[1]]));
    }
    builder.pending.extend(scattered(segments.len()).rev().map(|index| (segments[index], 1)));
    builder.finish()
}

/// The numbers below `count`, from coarse to fine: 0, 4, 2, 6, 1, 5 and so on. In the outline's own order, each point
/// or segment could undo all the edges that the last one made.
fn scattered(count: usize) -> impl DoubleEndedIterator<Item = usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by_key(|index| index.reverse_bits());
    order.into_iter()
}

fn first_triangle(points: &[Vect]) -> Option<[Vect; 3]> {
    let &a = points.first()?;
    let &b = points.iter().find(|&&point| point != a)?;
    let &c = points.iter().find(|&&point| leftness(a, b, point) != 0.0)?;
    Some([a, b, c])
}

#[derive(Default)]
struct Builder {
    mesh: Triangulation,
    /// Segments that are not yet edges, and how many times the outlines run along each.
    pending: Vec<([FixedVertexHandle; 2], i32)>,
}

impl Builder {
    fn insert(&mut self, point: Vect, near: Option<FixedVertexHandle>) -> FixedVertexHandle {
        match near {
            Some(near) => self.mesh.insert_with_hint(to_spade(point), near),
            None => self.mesh.insert(to_spade(point)),
        }
        .expect("spade's range is wider than ours")
    }

    fn position(&self, vertex: FixedVertexHandle) -> Vect {
        from_spade(self.mesh.vertex(vertex).position())
    }

    fn finish(mut self) -> Result<Triangulation, Error> {
        let mut crossings = 0;
        while let Some((ends @ [from, to], count)) = self.pending.pop() {
            if from == to {
                continue;
            }
            let edges = self.mesh.try_add_constraint(from, to);
            // No edges means that one is in the way. Several mean vertices on the way, which cost time too.
            crossings += edges.len().abs_diff(1);
            SUBJECT.at_most("the number of crossings", crossings as f64, MAX_CROSSINGS as f64)?;
            if edges.is_empty() {
                self.split_at_crossing(ends, count);
            }
            for edge in edges {
                *self.mesh.directed_edge_data_mut(edge) += count;
                *self.mesh.directed_edge_data_mut(edge.rev()) -= count;
            }
        }
        Ok(self.mesh)
    }

    /// Leads a segment, and the first edge in its way, through one vertex.
    fn split_at_crossing(&mut self, ends: [FixedVertexHandle; 2], count: i32) {
        let obstacle = self.mesh.get_conflicting_edges_between_vertices(ends[0], ends[1]).next();
        let other = self.lift(obstacle.expect("spade refused the segment").fix());
        let [ours, theirs] = [ends, other.0].map(|ends| ends.map(|end| self.position(end)));
        let point = crossing(ours, theirs);
        // Left in place, an edge under the new vertex would be split without its count.
        if let PositionInTriangulation::OnEdge(edge) =
            self.mesh.locate_with_hint(to_spade(point), ends[0])
        {
            let third = self.lift(edge);
            self.pending.push(third);
        }
        let middle = self.insert(point, Some(ends[0]));
        for ([from, to], count) in [other, (ends, count)] {
            self.pending.extend([([middle, to], count), ([from, middle], count)]);
        }
    }

    /// Turns an edge back into a segment.
    fn lift(&mut self, edge: FixedDirectedEdgeHandle) -> ([FixedVertexHandle; 2], i32) {
        let ends = self.mesh.directed_edge(edge).vertices().map(|vertex| vertex.fix());
        let [count, _] =
            [edge, edge.rev()].map(|edge| mem::take(self.mesh.directed_edge_data_mut(edge)));
        self.mesh.remove_constraint_edge(edge.as_undirected());
        (ends, count)
    }
}

/// Where two segments cross. An end that all but lies on the other segment serves, since a new point so near would
/// be rounded into new crossings.
fn crossing(ours @ [a, b]: [Vect; 2], theirs @ [c, d]: [Vect; 2]) -> Vect {
    let near = rounding(&[a, b, c, d]);
    let splits = |&(end, [from, to]): &(Vect, [Vect; 2])| {
        distance_to_segment(end, from, to) <= near
            && end.dist_sq(from).max(end.dist_sq(to)) < from.dist_sq(to)
    };
    let end = [(a, theirs), (b, theirs), (c, ours), (d, ours)].into_iter().find(splits);
    let [before, after] = ours.map(|end| leftness(c, d, end));
    end.map_or(a + (b - a) * (before / (before - after)), |(end, _)| end)
}
