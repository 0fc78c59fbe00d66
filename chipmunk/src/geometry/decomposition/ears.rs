//! The method for outlines on which Chipmunk's never ends: clip triangles off, and merge each with its neighbours
//! while the result stays convex.
//!
//! Every triangle is counter-clockwise and their edges cancel in pairs, so a run that completes covers the outline
//! exactly once.

use std::mem;

use super::leftness;
use crate::math::Vect;

/// Convex pieces whose corners are the outline's, or `None` if no corner can be clipped.
pub(super) fn cut(outline: &[Vect]) -> Option<Vec<Vec<Vect>>> {
    let mut ring = Ring {
        corners: outline
            .iter()
            .map(|&at| Corner { at, is_ear: false, beyond: Vec::new() })
            .collect(),
        pieces: Vec::new(),
    };
    ring.mark_ears(0..outline.len());
    while ring.corners.len() > 2 {
        let corner = ring.first_ear().or_else(|| ring.first_flat()).or_else(|| {
            // Where the outline touches itself, clipping can also free a corner far away.
            ring.mark_ears(0..ring.corners.len());
            ring.first_ear()
        })?;
        ring.clip(corner);
    }
    ring.pieces.extend(ring.corners.into_iter().map(|corner| corner.beyond));
    ring.pieces.retain(|piece| !piece.is_empty());
    Some(ring.pieces)
}

/// What is left of the outline, and the pieces that can grow no more.
struct Ring {
    corners: Vec<Corner>,
    pieces: Vec<Vec<Vect>>,
}

struct Corner {
    at: Vect,
    is_ear: bool,
    /// The piece clipped off across the edge that leaves this corner, listed from this corner to the next.
    beyond: Vec<Vect>,
}

impl Ring {
    fn before(&self, corner: usize) -> usize {
        (corner + self.corners.len() - 1) % self.corners.len()
    }

    fn triangle(&self, corner: usize) -> [Vect; 3] {
        [self.before(corner), corner, (corner + 1) % self.corners.len()].map(|i| self.corners[i].at)
    }

    fn turn(&self, corner: usize) -> f64 {
        let [a, b, c] = self.triangle(corner);
        leftness(a, b, c)
    }

    fn first_ear(&self) -> Option<usize> {
        self.corners.iter().position(|corner| corner.is_ear)
    }

    fn first_flat(&self) -> Option<usize> {
        (0..self.corners.len()).find(|&corner| self.turn(corner) == 0.0)
    }

    fn mark_ears(&mut self, corners: impl IntoIterator<Item = usize>) {
        for corner in corners {
            self.corners[corner].is_ear =
                self.turn(corner) > 0.0 && self.is_clear(self.triangle(corner));
        }
    }

    /// Whether no other corner lies in or on the triangle.
    fn is_clear(&self, triangle @ [a, b, c]: [Vect; 3]) -> bool {
        !self.corners.iter().any(|&Corner { at, .. }| {
            leftness(c, a, at) >= 0.0
                && leftness(a, b, at) >= 0.0
                && leftness(b, c, at) >= 0.0
                && !triangle.contains(&at)
        })
    }

    fn clip(&mut self, corner: usize) {
        let before = self.before(corner);
        let mut piece =
            if self.corners[corner].is_ear { self.triangle(corner).to_vec() } else { Vec::new() };
        // The later edge goes first, so that merging leaves the earlier one's number as it is.
        for (edge, owner) in [(1, corner), (0, before)] {
            let neighbour = mem::take(&mut self.corners[owner].beyond);
            if stays_convex(&piece, edge, &neighbour) {
                piece.splice(edge..=edge + 1, neighbour);
            } else {
                self.pieces.push(neighbour);
            }
        }
        self.corners[before].beyond = piece;
        self.corners.remove(corner);
        let after = corner % self.corners.len();
        self.mark_ears([self.before(after), after]);
    }
}

/// Whether both pieces exist, and `piece` stays convex with `neighbour` in place of its edge number `edge`.
fn stays_convex(piece: &[Vect], edge: usize, neighbour: &[Vect]) -> bool {
    let (&[first, second, ..], &[.., last_but_one, last], count @ 1..) =
        (neighbour, neighbour, piece.len())
    else {
        return false;
    };
    leftness(piece[(edge + count - 1) % count], first, second) >= 0.0
        && leftness(last_but_one, last, piece[(edge + 2) % count]) >= 0.0
}
