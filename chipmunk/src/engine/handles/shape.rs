//! The handle of a shape.

use chipmunk_sys as sys;

use super::view::{accessors, object_handle, view};
use crate::data::{
    ContactPointSet, Geometry, Outline, PointHit, Ray, SegmentHit, ShapeFilter, ShapeMass,
};
use crate::engine::corrections::Request;
use crate::engine::memory::links::ShapeKind;
use crate::engine::memory::{ArbiterPtr, ShapePtr};
use crate::error::Error;
use crate::id::{BodyId, ShapeId};
use crate::math::{Bb, Vect};

view! {
    /// A circle, segment or convex polygon on a body, and the properties of its surface.
    ///
    /// What it tells of the world (its box, its world geometry, its tests) is as of the last step
    /// or reindexing, since a step moves shapes to their bodies only once.
    ///
    /// ```
    /// use chipmunk::{ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// let post = space.add_shape(space.static_body(), ShapeDef::circle(10.0))?;
    /// space[post].set_friction(0.8);
    /// assert_eq!(space[post].point_query([25.0, 0.0]).distance, 15.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "cpShape")]
    Shape(RawShape) of sys::cpShape
}

object_handle!(RawShape(sys::cpShape), ShapeId);

impl ShapePtr {
    /// In the body's coordinates, or in the world's as C last cached it.
    pub fn geometry(self, in_world: bool) -> Geometry {
        let pick = |local, world| Vect::from_c(if in_world { world } else { local });
        match self.kind() {
            ShapeKind::Circle(circle) => {
                Geometry::Circle { offset: pick(circle.c, circle.tc), radius: circle.r }
            }
            ShapeKind::Segment(segment) => Geometry::Segment {
                a: pick(segment.a, segment.ta),
                b: pick(segment.b, segment.tb),
                radius: segment.r,
            },
            ShapeKind::Polygon(polygon) => {
                let planes = if in_world { polygon.world_planes() } else { polygon.local_planes() };
                let vertices = planes.iter().map(|plane| Vect::from_c(plane.v0)).collect();
                Geometry::Polygon { vertices, radius: polygon.r, outline: Outline::Raw }
            }
        }
    }
}

impl RawShape {
    accessors! {
        bb: Bb = [bb];
        mass: f64 = [massInfo.m];
        unit_moment: f64 = [massInfo.i];
        area: f64 = [massInfo.area];
        center_of_gravity: Vect = [massInfo.cog];
        elasticity, set_elasticity: f64 = [e];
        friction, set_friction: f64 = [u];
        surface_velocity, set_surface_velocity: Vect = [surfaceV];
        is_sensor, set_sensor: bool = [sensor];
        collision_type, set_collision_type: u64 = [type_];
        filter, set_filter: ShapeFilter = [filter];
        has_contact_events, set_contact_events: bool = [extra().contact_events];
        senses_tunneling, set_senses_tunneling: bool = [extra().senses_tunneling];
        hit_threshold: f64 = [extra().hit_threshold];
    }

    pub fn set_hit_threshold(&mut self, speed: f64) {
        self.edit().set_hit_threshold(speed);
    }

    pub fn overlaps(&self) -> Vec<ShapeId> {
        self.read().overlaps()
    }

    #[inline]
    pub fn body(&self) -> BodyId {
        self.read().body().id()
    }

    #[inline]
    pub fn wake(&mut self) {
        self.read().body().wake();
        self.read().disturb();
    }

    pub fn one_way(&self) -> Option<Vect> {
        self.read().extra().one_way
    }

    /// What sleeps on it, or in it, must find out whether it is held.
    pub fn set_one_way(&mut self, direction: Option<Vect>) {
        let shape = self.edit();
        shape.set_one_way(direction);
        shape.body().wake();
        if shape.body().is_static() {
            shape.body().wake_touching(Some(shape));
        }
    }

    /// Whether a joint, or a handler when it was last asked, lets the two overlap.
    pub fn is_let_through(&self, other: &Self) -> bool {
        let (own, other) = (self.read(), other.read());
        let is_rejected = |it: ArbiterPtr| it.count == 0 && !it.has_parted();
        own.body().is_kept_from(other.body())
            || own.arbiters().any(|it| it.other_shape(own) == other && is_rejected(it))
    }

    pub fn set_mass(&mut self, mass: ShapeMass) -> Result<(), Error> {
        self.edit().set_mass(mass)
    }

    pub fn is_seamless(&self) -> bool {
        self.read().requests(Request::Seamless)
    }

    pub fn set_seamless(&mut self, seamless: bool) {
        self.edit().set_request(Request::Seamless, seamless);
    }

    pub fn geometry(&self) -> Geometry {
        self.read().geometry(false)
    }

    pub fn world_geometry(&self) -> Geometry {
        self.read().geometry(true)
    }

    /// Shows `visit` the centre, ends or vertices that its radius grows it from.
    #[inline(always)]
    pub fn each_corner(&self, in_world: bool, mut visit: impl FnMut(Vect)) {
        let mut pick = |local, world| visit(Vect::from_c(if in_world { world } else { local }));
        match self.read().kind() {
            ShapeKind::Circle(it) => pick(it.c, it.tc),
            ShapeKind::Segment(it) => {
                pick(it.a, it.ta);
                pick(it.b, it.tb);
            }
            ShapeKind::Polygon(it) => (0..it.count as usize)
                .for_each(|index| pick(it.local_planes()[index].v0, it.world_planes()[index].v0)),
        }
    }

    #[inline]
    pub fn radius(&self) -> f64 {
        match self.read().kind() {
            ShapeKind::Circle(circle) => circle.r,
            ShapeKind::Segment(segment) => segment.r,
            ShapeKind::Polygon(polygon) => polygon.r,
        }
    }

    pub fn segment_normal(&self) -> Option<Vect> {
        let ShapeKind::Segment(segment) = self.read().kind() else { return None };
        Some(Vect::from_c(segment.n))
    }

    pub fn neighbors(&self) -> Option<[Vect; 2]> {
        let ShapeKind::Segment(segment) = self.read().kind() else { return None };
        let tangents = [segment.a_tangent, segment.b_tangent].map(Vect::from_c);
        let ends = [segment.a, segment.b].map(Vect::from_c);
        (tangents != [Vect::ZERO; 2]).then(|| [ends[0] + tangents[0], ends[1] + tangents[1]])
    }

    pub fn set_neighbors(&mut self, previous: Vect, next: Vect) -> Result<(), Error> {
        let ShapeKind::Segment(segment) = self.edit().kind() else {
            let problem = "only a segment has neighbors: remove it and add a segment";
            return Err(Error::not_allowed(self.id(), problem));
        };
        segment.set_neighbors(self.id().into(), previous, next)
    }

    pub fn test_point(&self, point: Vect) -> PointHit {
        if self.read().is_tested_as_figure() {
            return self.read().with_figure(|figure| figure.test_point(point));
        }
        let (shape, zero) = (self.read().raw(), Vect::ZERO.to_c());
        let mut c = sys::cpPointQueryInfo { shape, point: zero, distance: 0.0, gradient: zero };
        // SAFETY: LIVE; it only reads the shape.
        unsafe { sys::cpShapePointQuery(shape, point.to_c(), &raw mut c) };
        // Exactly on a polygon's edge, C divides zero by zero.
        let (nearest, gradient) = (Vect::from_c(c.point), Vect::from_c(c.gradient));
        let point = if nearest.is_finite() { nearest } else { point - gradient * c.distance };
        PointHit { point, distance: c.distance, gradient }
    }

    pub fn test_segment(&self, ray @ Ray { start, end, radius }: Ray) -> Option<SegmentHit> {
        if self.read().is_tested_as_figure() {
            return self.read().with_figure(|figure| figure.test_ray(ray));
        }
        let (shape, zero) = (self.read().raw(), Vect::ZERO.to_c());
        let mut c = sys::cpSegmentQueryInfo { shape, point: zero, normal: zero, alpha: 0.0 };
        // SAFETY: LIVE; it only reads the shape.
        let found = unsafe {
            sys::cpShapeSegmentQuery(shape, start.to_c(), end.to_c(), radius, &raw mut c)
        };
        (found != 0).then(|| {
            let inside = (c.alpha == 0.0)
                .then(|| self.test_point(start))
                .filter(|near| near.distance <= radius);
            let normal = Vect::from_c(c.normal);
            let normal =
                inside.filter(|_| !normal.is_finite()).map_or(normal, |near| near.gradient);
            SegmentHit {
                point: Vect::from_c(c.point),
                normal,
                fraction: c.alpha,
                started_inside: inside.is_some(),
            }
        })
    }

    pub fn test_shape(&self, other: &Self) -> Option<ContactPointSet> {
        self.read().collide(other.read())
    }
}
