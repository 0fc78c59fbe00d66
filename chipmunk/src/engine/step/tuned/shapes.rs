//! Bringing shapes to where their bodies are.

use chipmunk_sys as sys;

use crate::engine::memory::ShapePtr;
use crate::engine::memory::links::ShapeKind;
use crate::engine::memory::prefetch::{prefetch, prefetch_past};
use crate::math::{Bb, Transform, Vect, max, min};

/// Asks for the first part of what [`follow_body`] reads.
#[inline]
pub fn prefetch_outline(shape: ShapePtr) {
    prefetch(&shape.body);
    prefetch(&shape.bb.t);
    prefetch_past(&*shape);
}

/// Asks for the rest.
#[inline]
pub fn prefetch_placement(shape: ShapePtr) {
    prefetch(&shape.body().transform);
    if let ShapeKind::Polygon(polygon) = shape.kind() {
        polygon.planes().iter().step_by(2).take(8).for_each(|plane| prefetch(&plane.n));
    }
}

/// Updates the shape's world coordinates, and returns its new box.
#[inline(always)]
pub fn follow_body(mut shape: ShapePtr) -> Bb {
    let transform = Transform::from_c(shape.body().transform);
    let bounds = match shape.kind() {
        ShapeKind::Circle(mut circle) => {
            let center = transform.point(Vect::from_c(circle.c));
            circle.tc = center.to_c();
            padded(center, center, circle.r)
        }
        ShapeKind::Polygon(mut polygon) => {
            let (mut low, mut high) = (
                Vect::new(f64::INFINITY, f64::INFINITY),
                Vect::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
            );
            let count = polygon.count as usize;
            let (world, local) = polygon.planes_mut().split_at_mut(count);
            for (world, local) in world.iter_mut().zip(local) {
                let vertex = transform.point(Vect::from_c(local.v0));
                let normal = transform.vect(Vect::from_c(local.n));
                *world = sys::cpSplittingPlane { v0: vertex.to_c(), n: normal.to_c() };
                low = Vect::new(min(low.x, vertex.x), min(low.y, vertex.y));
                high = Vect::new(max(high.x, vertex.x), max(high.y, vertex.y));
            }
            padded(low, high, polygon.r)
        }
        // SAFETY: LIVE.
        ShapeKind::Segment(_) => Bb::from_c(unsafe { sys::cpShapeCacheBB(shape.raw()) }),
    };
    shape.bb = bounds.to_c();
    bounds
}

#[inline]
fn padded(low: Vect, high: Vect, radius: f64) -> Bb {
    Bb::new(low.x - radius, low.y - radius, high.x + radius, high.y + radius)
}
