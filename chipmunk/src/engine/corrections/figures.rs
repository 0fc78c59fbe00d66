//! Tests of shapes that agree with their geometry.

use super::Request;
use crate::data::{ContactPoint, ContactPointSet};
use crate::engine::memory::ShapePtr;
use crate::engine::memory::links::ShapeKind;
use crate::geometry::figure::{Figure, line_core, point_core};
use crate::geometry::manifold::Manifold;
use crate::math::{Transform, Vect};

impl ShapePtr {
    /// Whether its space has corrections on, or for a probe, whether it has.
    #[inline]
    pub fn has_corrections(self) -> bool {
        match self.header().world {
            Some(world) => world.has_corrections(),
            None => self.requests(Request::Corrections),
        }
    }

    /// Whether queries go by its figure. Rays would slip through the corners of seamless tiles.
    #[inline]
    pub fn is_tested_as_figure(self) -> bool {
        self.requests(Request::Seamless) || self.has_corrections()
    }

    /// Lends its figure, where it was last placed. `read` must not write to the shape.
    #[inline]
    pub fn with_figure<R>(self, read: impl FnOnce(&Figure<'_>) -> R) -> R {
        let (point, line, polygon);
        read(&match self.kind() {
            ShapeKind::Circle(circle) => {
                point = point_core(Vect::from_c(circle.tc));
                Figure::new(&point, circle.r)
            }
            ShapeKind::Segment(segment) => {
                let [from, to, normal] = [segment.ta, segment.tb, segment.tn].map(Vect::from_c);
                line = line_core(from, to, normal);
                let placement = Transform::from_c(self.body().transform);
                let tangents = [segment.a_tangent, segment.b_tangent].map(Vect::from_c);
                Figure {
                    tangents: tangents.map(|it| placement.vect(it)),
                    ..Figure::new(&line, segment.r)
                }
            }
            ShapeKind::Polygon(shape) => {
                polygon = shape;
                Figure::new(polygon.world_planes(), polygon.r)
            }
        })
    }

    /// See [`Figure::collide`]. The older shape goes first, so that the points and their features
    /// stay as they are when the broad phase turns the pair round.
    pub fn manifold_with(self, other: Self, slop: f64) -> Manifold {
        let is_turned = other.hashid < self.hashid;
        let [a, b] = if is_turned { [other, self] } else { [self, other] };
        let manifold = a.with_figure(|a| b.with_figure(|b| a.collide(b, slop)));
        if is_turned { manifold.swapped() } else { manifold }
    }
}

impl Manifold {
    pub(in crate::engine) fn to_point_set(self) -> ContactPointSet {
        let none = ContactPoint { point_a: Vect::ZERO, point_b: Vect::ZERO, distance: 0.0 };
        let mut points = [none; 2];
        for (point, found) in points.iter_mut().zip(self.points()) {
            let distance = (found.on_b - found.on_a).dot(self.normal);
            *point = ContactPoint { point_a: found.on_a, point_b: found.on_b, distance };
        }
        ContactPointSet { normal: self.normal, points, count: self.points().len() as u8 }
    }
}
