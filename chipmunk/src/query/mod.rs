//! Finding shapes by where they are.
//!
//! Queries are lazy iterators in C's order, so stopping early saves the rest of the work. They
//! write nothing, so many threads can query one `&Space`.

mod cast;
mod probe;

use crate::check::{OrPanic, Rule};
use crate::data::{ContactPointSet, PointHit, QUERY, Ray, SegmentHit, ShapeFilter};
use crate::engine::{Probe, RawShape, Region, Shape, SpaceView, Tier};
use crate::id::ShapeId;
use crate::math::{self, Bb, Vect};

fn passes(filter: ShapeFilter, shape: &RawShape) -> bool {
    !filter.rejects(shape.filter())
}

impl SpaceView {
    /// The shapes that the broad phase offers for a box.
    fn candidates(&self, bb: Bb) -> impl Iterator<Item = &RawShape> {
        let search = |tier| self.raw.search(tier, Region::Box(bb));
        search(Tier::Moving).chain(search(Tier::Resting))
    }

    fn along(&self, ray: Ray) -> Region {
        if self.corrections() { Region::Swath(ray) } else { Region::Segment(ray.start, ray.end) }
    }

    /// Whether a shape at some distance beats the best so far. Of equals, C takes the first that
    /// its broad phase offers, and corrections the lowest id.
    fn is_nearer(&self, new: (f64, ShapeId), best: (f64, ShapeId)) -> bool {
        if self.corrections() { new < best } else { new.0 < best.0 }
    }

    #[track_caller]
    fn near(
        &self,
        point: Vect,
        max_distance: f64,
        filter: ShapeFilter,
    ) -> impl Iterator<Item = (&RawShape, PointHit)> {
        QUERY.vect("point", point).or_panic();
        QUERY.number("max_distance", max_distance, Rule::Number).or_panic();
        self.candidates(Bb::for_circle(point, math::max(max_distance, 0.0)))
            .filter(move |&shape| passes(filter, shape))
            .map(move |shape| (shape, shape.test_point(point)))
            .filter(move |(_, hit)| hit.distance < max_distance)
    }

    /// The shapes nearer to a point than `max_distance`. With zero, those that contain it.
    ///
    /// As in C it finds sensors, while [`point_query_nearest`](Self::point_query_nearest) does not.
    ///
    /// ```
    /// use chipmunk::{ShapeDef, ShapeFilter, Space};
    ///
    /// let mut space = Space::new();
    /// let post = space.add_shape(space.static_body(), ShapeDef::circle(10.0))?;
    ///
    /// let (shape, hit) = space.point_query([12.0, 0.0], 5.0, ShapeFilter::ALL).next().unwrap();
    /// assert_eq!((shape, hit.distance), (post, 2.0));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the point is not finite, or the distance is NaN.
    #[doc(alias = "cpSpacePointQuery")]
    #[track_caller]
    pub fn point_query(
        &self,
        point: impl Into<Vect>,
        max_distance: f64,
        filter: ShapeFilter,
    ) -> impl Iterator<Item = (ShapeId, PointHit)> {
        self.near(point.into(), max_distance, filter).map(|(shape, hit)| (shape.id(), hit))
    }

    /// The shape nearest to a point, if any is nearer than `max_distance`.
    ///
    /// As in C it skips sensors. [`point_query_nearest_where`](Self::point_query_nearest_where) does not.
    ///
    /// # Panics
    ///
    /// If the point is not finite, or the distance is NaN.
    #[doc(alias = "cpSpacePointQueryNearest")]
    #[must_use]
    #[track_caller]
    pub fn point_query_nearest(
        &self,
        point: impl Into<Vect>,
        max_distance: f64,
        filter: ShapeFilter,
    ) -> Option<(ShapeId, PointHit)> {
        self.point_query_nearest_where(point, max_distance, filter, |shape| !shape.is_sensor())
    }

    /// The nearest of the shapes that you accept, sensors included.
    ///
    /// ```
    /// use chipmunk::{ShapeDef, ShapeFilter, Space};
    ///
    /// let mut space = Space::new();
    /// let coin = space.add_shape(space.static_body(), ShapeDef::circle(5.0).sensor(true))?;
    ///
    /// let nearest = space.point_query_nearest_where([20.0, 0.0], 99.0, ShapeFilter::ALL, |_| true);
    /// assert_eq!(nearest.map(|(shape, hit)| (shape, hit.distance)), Some((coin, 15.0)));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the point is not finite, or the distance is NaN.
    #[must_use]
    #[track_caller]
    pub fn point_query_nearest_where(
        &self,
        point: impl Into<Vect>,
        max_distance: f64,
        filter: ShapeFilter,
        mut accept: impl FnMut(&Shape) -> bool,
    ) -> Option<(ShapeId, PointHit)> {
        self.point_query(point, max_distance, filter)
            .filter(|&(shape, _)| accept(&self[shape]))
            .reduce(|best, next| {
                let is_nearer =
                    self.is_nearer((next.1.distance, next.0), (best.1.distance, best.0));
                if is_nearer { next } else { best }
            })
    }

    /// The shapes that a segment meets, sensors included, not sorted by distance.
    ///
    /// The segment is `radius` thick on each side. As in C, it may miss a shape whose box its
    /// centre line does not cross. With [corrections](crate::Space::set_corrections) it misses
    /// nothing that it touches, if only at a corner or with its very end.
    ///
    /// # Panics
    ///
    /// Unless all numbers are finite, and the radius is zero or more.
    #[doc(alias = "cpSpaceSegmentQuery", alias = "raycast")]
    #[track_caller]
    pub fn segment_query(
        &self,
        start: impl Into<Vect>,
        end: impl Into<Vect>,
        radius: f64,
        filter: ShapeFilter,
    ) -> impl Iterator<Item = (ShapeId, SegmentHit)> {
        let ray = Ray::new(start, end, radius);
        let region = self.along(ray);
        (self.raw.search(Tier::Resting, region).chain(self.raw.search(Tier::Moving, region)))
            .filter(move |&shape| passes(filter, shape))
            .filter_map(move |shape| Some((shape.id(), shape.test_segment(ray)?)))
    }

    /// The first shape that a segment meets, skipping sensors. See [`segment_query`](Self::segment_query).
    ///
    /// # Panics
    ///
    /// Unless all numbers are finite, and the radius is zero or more.
    #[doc(alias = "cpSpaceSegmentQueryFirst")]
    #[must_use]
    #[track_caller]
    pub fn segment_query_first(
        &self,
        start: impl Into<Vect>,
        end: impl Into<Vect>,
        radius: f64,
        filter: ShapeFilter,
    ) -> Option<(ShapeId, SegmentHit)> {
        let ray = Ray::new(start, end, radius);
        let region = self.along(ray);
        let (mut first, mut exit) = (None::<(ShapeId, SegmentHit)>, 1.0);
        for mut walk in Tier::BOTH.map(|tier| self.raw.search(tier, region)) {
            while let Some(shape) = walk.next_before(exit) {
                let solid = passes(filter, shape) && !shape.is_sensor();
                if let Some(hit) =
                    solid.then(|| shape.test_segment(ray)).flatten().filter(|hit| match first {
                        Some((best, _)) => self.is_nearer((hit.fraction, shape.id()), (exit, best)),
                        None => hit.fraction < 1.0 || self.corrections(),
                    })
                {
                    (first, exit) = (Some((shape.id(), hit)), hit.fraction);
                }
            }
        }
        first
    }

    /// The shapes whose bounding boxes overlap a box, sensors included. Its sides may be infinite.
    ///
    /// # Panics
    ///
    /// If a side is NaN.
    #[doc(alias = "cpSpaceBBQuery")]
    #[track_caller]
    pub fn bb_query(&self, bb: Bb, filter: ShapeFilter) -> impl Iterator<Item = ShapeId> {
        for side in [bb.l, bb.b, bb.r, bb.t] {
            QUERY.number("a side of the box", side, Rule::Number).or_panic();
        }
        self.candidates(bb)
            .filter(move |&shape| passes(filter, shape) && bb.intersects(shape.bb()))
            .map(|shape| shape.id())
    }

    /// The shapes that a probe touches and its filter admits, sensors included. The probe is the
    /// first shape of each contact.
    #[doc(alias = "cpSpaceShapeQuery")]
    pub fn shape_query(&self, probe: &Probe) -> impl Iterator<Item = (ShapeId, ContactPointSet)> {
        self.candidates(probe.bb())
            .filter(|&shape| probe.may_meet(shape))
            .filter_map(|shape| Some((shape.id(), probe.raw().test_shape(shape)?)))
    }
}
