//! The mass of rounded shapes. C leaves a polygon's radius out of its centre and moment, and takes
//! a capsule for a box.

use chipmunk_sys as sys;
use rustc_hash::FxHashSet;

use crate::data::Geometry;
use crate::engine::memory::{ShapePtr, WorldPtr};
use crate::engine::pure::measure;
use crate::geometry::convex_hull;
use crate::geometry::figure::mass_of_rounded;
use crate::math::Vect;

impl ShapePtr {
    /// What a new shape like it would be given, with corrections or without. `None` for a circle.
    fn measure(self, corrections: bool) -> Option<sys::cpShapeMassInfo> {
        let (geometry, m) = (self.geometry(false), self.massInfo.m);
        let radius = geometry.radius();
        let exact = |core: &[Vect]| {
            let hull = convex_hull(core, 0.0).ok().filter(|_| corrections && radius > 0.0)?;
            Some(mass_of_rounded(&hull, radius, m)).filter(|exact| exact.i.is_finite())
        };
        match geometry {
            Geometry::Circle { .. } => None,
            Geometry::Segment { a, b, .. } => exact(&[a, b]).or_else(|| {
                let i = measure::moment_for_box(1.0, a.dist(b) + 2.0 * radius, 2.0 * radius);
                let area = measure::area_for_segment(a, b, radius);
                Some(sys::cpShapeMassInfo { m, i, cog: a.lerp(b, 0.5).to_c(), area })
            }),
            Geometry::Polygon { vertices, .. } => exact(&vertices).or_else(|| {
                let center = measure::centroid_for_poly(&vertices);
                let i = measure::moment_for_poly(1.0, &vertices, -center, radius);
                let area = measure::area_for_poly(&vertices, radius);
                Some(sys::cpShapeMassInfo { m, i, cog: center.to_c(), area })
            }),
        }
    }

    fn is_rounded(self) -> bool {
        self.with_figure(|figure| figure.radius > 0.0)
    }

    /// The measures that it should have in place of its own, if it can carry its mass on them.
    fn new_measures(self) -> Option<sys::cpShapeMassInfo> {
        let new = self.measure(self.has_corrections())?;
        crate::data::ShapeMass::Total(new.m).of(self.id().into(), &new).ok().map(|_| new)
    }

    /// For a new shape, which has no mass yet.
    pub fn correct_new_measures(mut self) {
        if self.has_corrections() && self.is_rounded() {
            self.massInfo = self.measure(true).unwrap_or(self.massInfo);
        }
    }

    /// For after a change of its geometry.
    pub fn correct_measures(mut self) {
        let Some(new) = self.new_measures() else { return };
        self.changing_mass(new.m > 0.0, move || {
            self.massInfo = new;
            if new.m > 0.0 {
                // SAFETY: LIVE and CHECKED.
                unsafe { sys::cpShapeSetMass(self.raw(), new.m) };
            }
        });
    }
}

impl WorldPtr {
    /// For when corrections are switched. What was set by hand on a body stays.
    pub fn measure_rounded_shapes(self) {
        let rounded = self.shapes.iter().filter(|shape| shape.is_rounded());
        let changes: Vec<_> = rounded.filter_map(|it| Some((it, it.new_measures()?))).collect();
        let mut seen = FxHashSet::default();
        let mut one_of_each_body: Vec<_> = changes.iter().map(|&(shape, _)| shape).collect();
        one_of_each_body.retain(|shape| {
            let body = shape.body();
            let counts =
                shape.is_attached() || body.is_on_standby() && shape.counts_while_detached();
            counts && shape.massInfo.m > 0.0 && body.is_dynamic() && seen.insert(body.slot())
        });

        changes.into_iter().for_each(|(shape, new)| shape.edit().massInfo = new);
        for shape in one_of_each_body {
            let body = shape.body();
            if body.is_on_standby() {
                body.weigh_waiting_shapes();
            } else {
                body.wake();
                // SAFETY: LIVE; the body is awake.
                body.summing(shape, || unsafe { sys::cpBodyAccumulateMassFromShapes(body.raw()) });
            }
        }
    }
}
