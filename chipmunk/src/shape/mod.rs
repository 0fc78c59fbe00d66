//! The surfaces of bodies.

mod def;
mod filter;
pub(crate) mod geometry;
pub(crate) mod hit;
mod mass;
mod outline;
mod probe;
pub(crate) mod reshape;
pub(crate) mod sweep;

use std::fmt;

use chipmunk_sys as sys;

pub use self::def::ShapeDef;
pub use self::filter::ShapeFilter;
pub use self::geometry::{Geometry, Outline};
pub use self::hit::{PointHit, SegmentHit};
pub use self::mass::ShapeMass;
pub use self::probe::Probe;
use crate::check::OrPanic;
use crate::error::{Error, Subject};
use crate::id::{BodyId, ShapeId};
use crate::math::Vect;
use crate::property::{identity, properties};
use crate::raw::links::ShapeKind;
use crate::raw::ptr::view;
use crate::raw::{Ptr, ShapePtr};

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
    Shape(sys::cpShape)
}

fn set_neighbors(
    subject: Subject,
    segment: Ptr<sys::cpSegmentShape>,
    previous: Vect,
    next: Vect,
) -> Result<(), Error> {
    let (previous, next) = (subject.point("previous", previous)?, subject.point("next", next)?);
    // SAFETY: LIVE; a segment starts with its shape.
    unsafe { sys::cpSegmentShapeSetNeighbors(segment.raw().cast(), previous.to_c(), next.to_c()) };
    Ok(())
}

impl Shape {
    identity!(ShapeId, "cpShapeGetUserData", "cpShapeSetUserData", "cpSpaceContainsShape");

    fn fields(&self) -> ShapePtr {
        self.c()
    }

    fn wake(&mut self) {
        self.c().body().wake();
    }

    /// The body that it is on.
    #[doc(alias = "cpShapeGetBody")]
    #[must_use]
    pub fn body(&self) -> BodyId {
        self.c().body().id()
    }

    /// Its figure in the body's coordinates. Only [`Space`](crate::Space::set_shape_radius) changes that.
    #[doc(alias = "cpCircleShapeGetOffset", alias = "cpCircleShapeGetRadius")]
    #[doc(
        alias = "cpSegmentShapeGetA",
        alias = "cpSegmentShapeGetB",
        alias = "cpSegmentShapeGetRadius"
    )]
    #[doc(
        alias = "cpPolyShapeGetCount",
        alias = "cpPolyShapeGetVert",
        alias = "cpPolyShapeGetRadius"
    )]
    #[must_use]
    pub fn geometry(&self) -> Geometry {
        Geometry::of(self.c(), false)
    }

    /// The normal of a segment, in the body's coordinates. `None` for other shapes.
    #[doc(alias = "cpSegmentShapeGetNormal")]
    #[must_use]
    pub fn segment_normal(&self) -> Option<Vect> {
        let ShapeKind::Segment(segment) = self.c().kind() else { return None };
        Some(Vect::from_c(segment.n))
    }

    /// Tells a segment of a chain which points come before `a` and after `b`, so that nothing
    /// catches on its ends.
    ///
    /// # Errors
    ///
    /// If it is not a segment, or a point is not finite.
    #[doc(alias = "cpSegmentShapeSetNeighbors")]
    pub fn set_neighbors(
        &mut self,
        previous: impl Into<Vect>,
        next: impl Into<Vect>,
    ) -> Result<(), Error> {
        let ShapeKind::Segment(segment) = self.c().kind() else {
            let problem = "only a segment has neighbors: remove it and add a segment";
            return Err(Error::not_allowed(self.id(), problem));
        };
        set_neighbors(self.subject(), segment, previous.into(), next.into())
    }

    properties! {
        /// How much it bounces: 0, the default, not at all, and 1 fully. A contact has the product
        /// of its two shapes'.
        ["cpShapeGetElasticity", "cpShapeSetElasticity"]
        elasticity, set_elasticity: f64 = e, NonNegative;

        /// Its coefficient of friction, 0 by default. A contact has the product of its two shapes'.
        ["cpShapeGetFriction", "cpShapeSetFriction"]
        friction, set_friction: f64 = u, NonNegative;

        /// How fast its surface slides, as of a conveyor belt, in world coordinates. Only friction
        /// feels it. Zero by default.
        ["cpShapeGetSurfaceVelocity", "cpShapeSetSurfaceVelocity"]
        surface_velocity, set_surface_velocity: Vect = surfaceV;
    }

    /// Whether it only reports what it meets, and pushes nothing. Off by default.
    #[doc(alias = "cpShapeGetSensor")]
    #[must_use]
    pub fn is_sensor(&self) -> bool {
        self.c().sensor != 0
    }

    /// Sets [`is_sensor`](Self::is_sensor), and wakes its body.
    #[doc(alias = "cpShapeSetSensor")]
    pub fn set_sensor(&mut self, sensor: bool) {
        self.wake();
        self.c().sensor = sensor.into();
    }

    /// A number of yours that picks its collision handlers. Zero by default.
    #[doc(alias = "cpShapeGetCollisionType")]
    #[must_use]
    pub fn collision_type(&self) -> u64 {
        self.c().type_
    }

    /// Sets [`collision_type`](Self::collision_type), and wakes its body.
    ///
    /// # Panics
    ///
    /// If it is `u64::MAX`, which C keeps for wildcards.
    #[doc(alias = "cpShapeSetCollisionType")]
    #[track_caller]
    pub fn set_collision_type(&mut self, collision_type: u64) {
        self.subject().collision_type(collision_type).or_panic();
        self.wake();
        self.c().type_ = collision_type;
    }

    /// Which shapes it meets. All by default.
    #[doc(alias = "cpShapeGetFilter")]
    #[must_use]
    pub fn filter(&self) -> ShapeFilter {
        ShapeFilter::from_c(self.c().filter)
    }

    /// Sets [`filter`](Self::filter), and wakes its body.
    #[doc(alias = "cpShapeSetFilter")]
    pub fn set_filter(&mut self, filter: ShapeFilter) {
        self.wake();
        self.c().filter = filter.to_c();
    }

    /// Whether the space lists its meetings and partings in
    /// [`contact_events`](crate::SpaceView::contact_events). Off by default.
    #[must_use]
    pub fn has_contact_events(&self) -> bool {
        self.c().extra().contact_events
    }

    /// Sets [`has_contact_events`](Self::has_contact_events), for meetings from now on. It wakes nothing.
    pub fn set_contact_events(&mut self, contact_events: bool) {
        self.c().extra().contact_events = contact_events;
    }

    hit::shape_tests!();
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shape")
            .field("id", &self.id())
            .field("body", &self.body())
            .field("geometry", &self.geometry())
            .field("collision_type", &self.collision_type())
            .finish_non_exhaustive()
    }
}
