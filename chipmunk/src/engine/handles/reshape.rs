//! Changing a shape's geometry in place.

use chipmunk_sys as sys;

use crate::data::{Outline, ShapeMass};
use crate::engine::memory::ShapePtr;
use crate::engine::memory::links::ShapeKind;
use crate::engine::pure::measure::{centroid_for_poly, moment_for_poly};
use crate::error::{Error, Subject};
use crate::math::Vect;

/// One of C's setters of geometry.
pub enum Reshape<'a> {
    Radius(f64),
    Offset(Vect),
    Endpoints(Vect, Vect),
    Vertices(&'a [Vect], Outline),
}

impl ShapePtr {
    /// Refuses vertices that could not carry the shape's mass.
    fn check_mass_on(self, vertices: &[Vect]) -> Result<(), Error> {
        let centre = centroid_for_poly(vertices);
        let i = moment_for_poly(1.0, vertices, -centre, 0.0);
        let figure = sys::cpShapeMassInfo { i, cog: centre.to_c(), ..self.massInfo };
        ShapeMass::Total(figure.m).of(self.id().into(), &figure).map(drop)
    }

    /// C sums the body's mass again if the shape has any, which wakes the body.
    fn with_new_mass(self, change: impl FnOnce()) {
        self.changing_mass(self.massInfo.m > 0.0, change);
    }

    pub fn reshape(self, change: Reshape<'_>) -> Result<(), Error> {
        let (subject, shape) = (Subject::from(self.id()), self.edit().raw());
        // SAFETY: LIVE and CHECKED, for each setter meets the kind that it asserts.
        unsafe {
            match (change, self.kind()) {
                (Reshape::Radius(radius), kind) => {
                    subject.length("radius", radius)?;
                    match kind {
                        ShapeKind::Circle(_) => {
                            self.with_new_mass(|| sys::cpCircleShapeSetRadius(shape, radius))
                        }
                        ShapeKind::Segment(_) => {
                            self.with_new_mass(|| sys::cpSegmentShapeSetRadius(shape, radius))
                        }
                        ShapeKind::Polygon(_) => sys::cpPolyShapeSetRadius(shape, radius),
                    }
                }
                (Reshape::Offset(offset), ShapeKind::Circle(_)) => {
                    let offset = subject.point("offset", offset)?.to_c();
                    self.with_new_mass(|| sys::cpCircleShapeSetOffset(shape, offset));
                }
                (Reshape::Endpoints(a, b), ShapeKind::Segment(_)) => {
                    let (a, b) = (subject.point("a", a)?.to_c(), subject.point("b", b)?.to_c());
                    self.with_new_mass(|| sys::cpSegmentShapeSetEndpoints(shape, a, b));
                }
                (Reshape::Vertices(points, outline), ShapeKind::Polygon(polygon)) => {
                    let mut vertices = outline.vertices(subject, points)?.into_owned();
                    self.check_mass_on(&vertices)?;
                    polygon.clear_spare_planes();
                    let (count, first) = (vertices.len() as i32, vertices.as_mut_ptr().cast());
                    self.with_new_mass(|| sys::cpPolyShapeSetVertsRaw(shape, count, first));
                }
                _ => {
                    let problem = "a shape cannot change its kind: remove it and add another";
                    return Err(Error::not_allowed(self.id(), problem));
                }
            }
        }
        if self.has_corrections() {
            self.correct_measures();
            self.world().reindex_shape(self);
            self.disturb();
        }
        Ok(())
    }
}
