//! What outlines enclose, as triangles.

use std::mem;

use spade::Triangulation as _;
use spade::handles::DirectedEdgeHandle;
use spade::{CdtEdge, Point2};

use super::triangulation::{Triangulation, from_spade, triangulate};
use crate::error::Error;
use crate::geometry::Polyline;
use crate::geometry::plane::{are_cocircular, is_sliver, leftness, order, segment_order};
use crate::math::Vect;

type Edge<'a> = DirectedEdgeHandle<'a, Point2<f64>, i32, CdtEdge<()>, ()>;

fn ends(edge: Edge<'_>) -> [Vect; 2] {
    edge.positions().map(from_spade)
}

/// The places that the outlines go round an odd number of times.
pub(super) struct Region {
    mesh: Triangulation,
    /// How often they go round each face, counter-clockwise.
    windings: Vec<i32>,
}

impl Region {
    pub(super) fn within(outlines: &[Polyline]) -> Result<Self, Error> {
        let mesh = triangulate(outlines)?;
        let mut windings = vec![None; mesh.num_all_faces()];
        windings[mesh.outer_face().fix().index()] = Some(0);
        // Edges to step over, from the right, with the winding there.
        let mut steps: Vec<_> = mesh.convex_hull().map(|edge| (edge.rev(), 0)).collect();
        while let Some((edge, right)) = steps.pop() {
            if let unknown @ None = &mut windings[edge.face().fix().index()] {
                let left = *unknown.insert(right + edge.data());
                steps.extend([(edge.next().rev(), left), (edge.prev().rev(), left)]);
            }
        }
        let windings =
            windings.into_iter().map(|winding| winding.expect("the faces are connected")).collect();
        Ok(Self { mesh, windings })
    }

    fn winding_left_of(&self, edge: Edge<'_>) -> i32 {
        self.windings[edge.face().fix().index()]
    }

    fn is_solid_left_of(&self, edge: Edge<'_>) -> bool {
        self.winding_left_of(edge) % 2 != 0
    }

    /// A point at which an outline passes through itself, by more than rounding, rather than touching itself.
    pub(super) fn crossing(&self) -> Option<Vect> {
        let has_room = |edge: &Edge<'_>| {
            edge.face().as_inner().is_none_or(|face| !is_sliver(&face.positions().map(from_spade)))
        };
        let vertex = self.mesh.vertices().find(|vertex| {
            let windings =
                || vertex.out_edges().filter(has_room).map(|edge| self.winding_left_of(edge));
            windings().max().zip(windings().min()).is_some_and(|(most, least)| most - least > 1)
        });
        vertex.map(|vertex| from_spade(vertex.position()))
    }

    /// Closed lines that cross nowhere, with the solid on their left.
    pub(super) fn boundary(&self) -> Vec<Polyline> {
        let mut faces = Faces::of(self);
        self.diagonals().for_each(|diagonal| faces.merge_across(diagonal));
        faces.rings().into_iter().map(Polyline::closed).collect()
    }

    /// The triangles, merged for as long as they stay convex: Hertel and Mehlhorn's method. Long diagonals go
    /// first, so that the cuts that stay are short.
    pub(super) fn convex_pieces(&self) -> Vec<Vec<Vect>> {
        // Corners on one circle can be triangulated in several ways. With those diagonals gone, spade's choice is too.
        let (arbitrary, mut diagonals): (Vec<_>, Vec<_>) = self.diagonals().partition(|&edge| {
            let ([from, to], [_, left], [_, right]) =
                (ends(edge), ends(edge.next()), ends(edge.rev().next()));
            are_cocircular([from, right, to, left])
        });
        diagonals.sort_by(|&a, &b| {
            b.length_2().total_cmp(&a.length_2()).then_with(|| segment_order(ends(a), ends(b)))
        });
        let mut faces = Faces::of(self);
        for diagonal in arbitrary.into_iter().chain(diagonals) {
            if faces.is_convex_without(diagonal) && faces.is_convex_without(diagonal.rev()) {
                faces.merge_across(diagonal);
            }
        }
        faces.rings()
    }

    /// The edges with solid on both sides, each once.
    fn diagonals(&self) -> impl Iterator<Item = Edge<'_>> {
        self.mesh.directed_edges().filter(|&edge| {
            let [from, to] = ends(edge);
            order(from, to).is_lt()
                && self.is_solid_left_of(edge)
                && self.is_solid_left_of(edge.rev())
        })
    }
}

/// Solid faces, each a ring of directed edges. The lists go by the edges' numbers.
struct Faces {
    starts: Vec<Vect>,
    previous: Vec<usize>,
    next: Vec<usize>,
    is_in_use: Vec<bool>,
}

impl Faces {
    fn of(region: &Region) -> Self {
        let edges = || region.mesh.directed_edges();
        Self {
            starts: edges().map(|edge| from_spade(edge.from().position())).collect(),
            previous: edges().map(|edge| edge.prev().index()).collect(),
            next: edges().map(|edge| edge.next().index()).collect(),
            is_in_use: edges().map(|edge| region.is_solid_left_of(edge)).collect(),
        }
    }

    /// The edges that would arrive at and leave the start of `edge`, were it gone.
    fn around(&self, edge: Edge<'_>) -> [usize; 2] {
        [self.previous[edge.index()], self.next[edge.rev().index()]]
    }

    fn is_convex_without(&self, edge: Edge<'_>) -> bool {
        let [arriving, leaving] = self.around(edge);
        leftness(self.starts[arriving], self.starts[leaving], self.starts[self.next[leaving]])
            >= 0.0
    }

    fn merge_across(&mut self, diagonal: Edge<'_>) {
        for edge in [diagonal, diagonal.rev()] {
            let [arriving, leaving] = self.around(edge);
            (self.next[arriving], self.previous[leaving]) = (leaving, arriving);
            self.is_in_use[edge.index()] = false;
        }
    }

    /// From left to right, each from its leftmost corner, so that spade's numbering leaves no trace.
    fn rings(mut self) -> Vec<Vec<Vect>> {
        let mut edges: Vec<_> =
            (0..self.starts.len()).filter(|&edge| self.is_in_use[edge]).collect();
        let ends = |edge: usize| [self.starts[edge], self.starts[self.next[edge]]];
        edges.sort_by(|&a, &b| segment_order(ends(a), ends(b)));
        let ring_from = |mut edge: usize| {
            let mut ring = Vec::new();
            while mem::take(&mut self.is_in_use[edge]) {
                ring.push(self.starts[edge]);
                edge = self.next[edge];
            }
            ring
        };
        edges.into_iter().map(ring_from).filter(|ring| !ring.is_empty()).collect()
    }
}
