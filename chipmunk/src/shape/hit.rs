//! Point, segment and shape tests on one shape.

/// Declares the tests that a shape in a space and a probe have in common.
macro_rules! shape_tests {
    () => {
        /// Its bounding box in world coordinates.
        #[doc(alias = "cpShapeGetBB")]
        #[must_use]
        pub fn bb(&self) -> $crate::Bb {
            self.raw().bb()
        }

        /// Its figure in world coordinates.
        #[must_use]
        pub fn world_geometry(&self) -> $crate::Geometry {
            self.raw().world_geometry()
        }

        /// How a point of the world lies to it.
        ///
        /// # Panics
        ///
        /// Unless the point is finite.
        #[doc(alias = "cpShapePointQuery")]
        #[must_use]
        #[track_caller]
        pub fn point_query(&self, point: impl Into<$crate::Vect>) -> $crate::PointHit {
            self.raw().test_point($crate::check::OrPanic::or_panic(
                $crate::data::QUERY.vect("point", point),
            ))
        }

        /// Where a segment that is `radius` thick on each side first meets it.
        ///
        /// # Panics
        ///
        /// Unless all numbers are finite, and the radius is zero or more.
        #[doc(alias = "cpShapeSegmentQuery")]
        #[must_use]
        #[track_caller]
        pub fn segment_query(
            &self,
            start: impl Into<$crate::Vect>,
            end: impl Into<$crate::Vect>,
            radius: f64,
        ) -> Option<$crate::SegmentHit> {
            self.raw().test_segment($crate::data::Ray::new(start, end, radius))
        }

        /// Where it touches another, if it does. Filters play no part.
        #[doc(alias = "cpShapesCollide")]
        #[must_use]
        pub fn collide(&self, other: &Self) -> Option<$crate::ContactPointSet> {
            self.raw().test_shape(other.raw())
        }

        /// The area and centroid of what it shares with another, as for buoyancy. Round corners
        /// count exactly. `None` if they are apart, or only touch. Filters play no part.
        #[doc(alias = "intersection", alias = "submerged_area")]
        #[must_use]
        pub fn overlap(&self, other: &Self) -> Option<$crate::Overlap> {
            let figure = |shape: &Self| shape.world_geometry().into_convex();
            if !self.bb().intersects(other.bb()) {
                return None;
            }
            $crate::geometry::overlap::overlap(&figure(self)?, &figure(other)?)
        }
    };
}

pub(crate) use shape_tests;
