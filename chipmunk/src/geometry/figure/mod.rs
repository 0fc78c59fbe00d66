//! A shape's figure as C has placed it, and the tests that stand in for C's under corrections.
//!
//! None of them iterates towards an answer, allocates or panics, whatever the numbers are.

mod boxes;
mod chain;
mod contact;
mod mass;
mod ray;
mod separation;

use chipmunk_sys::cpSplittingPlane;

pub(crate) use self::mass::mass_of_rounded;
use crate::math::{self, Vect};

/// Lengths below this share of the coordinates are rounding noise.
const NOISE: f64 = 1e-13;

/// Everything within `radius` of a core, which is a point, a line or a convex polygon.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    /// The corners of the core, counter-clockwise and at least one, each with the normal of the
    /// side that ends there. A side of no length has a normal of zero.
    pub corners: &'a [cpSplittingPlane],
    pub radius: f64,
    /// For a segment of a chain: from each end towards its neighbour, or zero.
    pub tangents: [Vect; 2],
}

#[inline]
pub(crate) fn point_core(point: Vect) -> [cpSplittingPlane; 1] {
    [cpSplittingPlane { v0: point.to_c(), n: Vect::ZERO.to_c() }]
}

/// `normal` may point to either side.
#[inline]
pub(crate) fn line_core(from: Vect, to: Vect, normal: Vect) -> [cpSplittingPlane; 2] {
    let right = if normal.cross(to - from) < 0.0 { -normal } else { normal };
    [(from, -right), (to, right)].map(|(at, n)| cpSplittingPlane { v0: at.to_c(), n: n.to_c() })
}

#[inline]
fn magnitude(point: Vect) -> f64 {
    math::max(point.x.abs(), point.y.abs())
}

impl<'a> Figure<'a> {
    #[inline]
    pub fn new(corners: &'a [cpSplittingPlane], radius: f64) -> Self {
        Self { corners, radius, tangents: [Vect::ZERO; 2] }
    }

    #[inline]
    pub(super) fn corner(&self, index: usize) -> Vect {
        Vect::from_c(self.corners[index].v0)
    }

    /// Of the side that ends at this corner.
    #[inline]
    pub(super) fn normal(&self, index: usize) -> Vect {
        Vect::from_c(self.corners[index].n)
    }

    #[inline]
    pub(super) fn next(&self, index: usize) -> usize {
        if index + 1 == self.corners.len() { 0 } else { index + 1 }
    }

    #[inline]
    pub(super) fn previous(&self, index: usize) -> usize {
        if index == 0 { self.corners.len() - 1 } else { index - 1 }
    }

    /// How far it reaches in a direction of length one.
    #[inline]
    pub fn reach(&self, direction: Vect) -> f64 {
        let heights = self.corners.iter().map(|corner| Vect::from_c(corner.v0).dot(direction));
        heights.fold(f64::NEG_INFINITY, math::max) + self.radius
    }

    /// The corner that lies farthest in a direction.
    #[inline]
    pub(super) fn support(&self, direction: Vect) -> usize {
        let (mut best, mut reach) = (0, f64::NEG_INFINITY);
        for (index, corner) in self.corners.iter().enumerate() {
            let along = Vect::from_c(corner.v0).dot(direction);
            if along > reach {
                (best, reach) = (index, along);
            }
        }
        best
    }
}
