//! The surfaces of bodies.

mod def;
mod hit;
mod mass;

use std::fmt;

pub(crate) use self::hit::shape_tests;
use crate::check::{OrPanic, Rule};
use crate::data::{Geometry, ShapeFilter};
use crate::engine::{RawShape, Shape};
use crate::error::Error;
use crate::id::{BodyId, ShapeId};
use crate::math::Vect;
use crate::property::{identity, properties};

impl Shape {
    identity!(ShapeId, "cpShapeGetUserData", "cpShapeSetUserData", "cpSpaceContainsShape");

    fn raw(&self) -> &RawShape {
        &self.raw
    }

    /// The body that it is on.
    #[doc(alias = "cpShapeGetBody")]
    #[must_use]
    pub fn body(&self) -> BodyId {
        self.raw.body()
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
        self.raw.geometry()
    }

    /// The normal of a segment, in the body's coordinates. `None` for other shapes.
    #[doc(alias = "cpSegmentShapeGetNormal")]
    #[must_use]
    pub fn segment_normal(&self) -> Option<Vect> {
        self.raw.segment_normal()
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
        self.raw.set_neighbors(previous.into(), next.into())
    }

    properties! {
        /// How much it bounces: 0, the default, not at all, and 1 fully. A contact has the product
        /// of its two shapes'.
        ["cpShapeGetElasticity", "cpShapeSetElasticity"]
        elasticity, set_elasticity: f64, NonNegative;

        /// Its coefficient of friction, 0 by default. A contact has the product of its two shapes'.
        ["cpShapeGetFriction", "cpShapeSetFriction"]
        friction, set_friction: f64, NonNegative;

        /// How fast its surface slides, as of a conveyor belt, in world coordinates. Only friction
        /// feels it. Zero by default.
        ["cpShapeGetSurfaceVelocity", "cpShapeSetSurfaceVelocity"]
        surface_velocity, set_surface_velocity: Vect;
    }

    /// Whether pieces of ground act as one solid where this shape is concerned. Off by default.
    ///
    /// Chipmunk pushes a body out of each shape by the shortest way, even if that leads into the
    /// next shape. So bodies catch on the seams of a flat floor, and stick inside a wall of blocks.
    /// With this on, a body is pushed only through the exposed surface of the ground. A real step,
    /// however low, is still a step.
    ///
    /// - On a static shape, it helps all that meets the shape. A [`TileMap`](crate::TileMap) sets it.
    /// - On a moving shape, it helps that shape on all static ground, and on kinematic bodies.
    /// - On several shapes of one moving body, it makes those one solid.
    /// - [`Space::set_corrections`](crate::Space::set_corrections) does as much for all static shapes.
    ///
    /// Surfaces are flush if they are within about a tenth of the
    /// [collision slop](crate::SpaceView::collision_slop). A shape covers its neighbour only for
    /// bodies that it stops: not if it is a sensor, or if a filter or a handler lets the body through.
    ///
    /// ```
    /// use chipmunk::{Bb, BodyDef, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.set_gravity([0.0, -900.0]);
    /// for left in (0..20).map(|tile| f64::from(tile) * 32.0) {
    ///     let tile = ShapeDef::rect(Bb::new(left, -32.0, left + 32.0, 0.0));
    ///     space.add_shape(space.static_body(), tile.seamless(true))?;
    /// }
    /// let block = BodyDef::dynamic(1.0, f64::INFINITY).position([10.05, 9.9]).velocity([60.0, 0.0]);
    /// let block = space.add_body(block)?;
    /// space.add_shape(block, ShapeDef::centered_rect(20.0, 20.0))?;
    ///
    /// for _ in 0..300 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert_eq!(space[block].velocity().x, 60.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "ghost_collision", alias = "internal_edge")]
    #[must_use]
    pub fn is_seamless(&self) -> bool {
        self.raw.is_seamless()
    }

    /// Sets [`is_seamless`](Self::is_seamless). It wakes nothing.
    pub fn set_seamless(&mut self, seamless: bool) {
        self.raw.set_seamless(seamless);
    }

    /// Whether it only reports what it meets, and pushes nothing. Off by default.
    #[doc(alias = "cpShapeGetSensor")]
    #[must_use]
    pub fn is_sensor(&self) -> bool {
        self.raw.is_sensor()
    }

    /// Sets [`is_sensor`](Self::is_sensor), and wakes its body.
    #[doc(alias = "cpShapeSetSensor")]
    pub fn set_sensor(&mut self, sensor: bool) {
        self.raw.wake();
        self.raw.set_sensor(sensor);
    }

    /// A number of yours that picks its collision handlers. Zero by default.
    #[doc(alias = "cpShapeGetCollisionType")]
    #[must_use]
    pub fn collision_type(&self) -> u64 {
        self.raw.collision_type()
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
        self.raw.wake();
        self.raw.set_collision_type(collision_type);
    }

    /// Which shapes it meets. All by default.
    #[doc(alias = "cpShapeGetFilter")]
    #[must_use]
    pub fn filter(&self) -> ShapeFilter {
        self.raw.filter()
    }

    /// Sets [`filter`](Self::filter), and wakes its body.
    #[doc(alias = "cpShapeSetFilter")]
    pub fn set_filter(&mut self, filter: ShapeFilter) {
        self.raw.wake();
        self.raw.set_filter(filter);
    }

    /// Whether the space lists its meetings and partings in
    /// [`contact_events`](crate::SpaceView::contact_events). Off by default.
    #[must_use]
    pub fn has_contact_events(&self) -> bool {
        self.raw.has_contact_events()
    }

    /// Sets [`has_contact_events`](Self::has_contact_events), for meetings from now on. It wakes nothing.
    pub fn set_contact_events(&mut self, contact_events: bool) {
        self.raw.set_contact_events(contact_events);
    }

    /// The speed of approach above which the space lists a collision of it in
    /// [`hit_events`](crate::SpaceView::hit_events). Infinite by default. A pair has the lower of its two.
    #[must_use]
    pub fn hit_threshold(&self) -> f64 {
        self.raw.hit_threshold()
    }

    /// Sets [`hit_threshold`](Self::hit_threshold). It wakes nothing.
    ///
    /// # Panics
    ///
    /// If the speed is negative or NaN.
    #[track_caller]
    pub fn set_hit_threshold(&mut self, speed: f64) {
        self.subject().number("hit_threshold", speed, Rule::NonNegativeOrInfinite).or_panic();
        self.raw.set_hit_threshold(speed);
    }

    /// The shapes that are in this sensor now, sleepers too, in the order of their ids. It works
    /// for a solid shape as well. Filters apply, and two static shapes never meet.
    ///
    /// If it has [contact events](Self::has_contact_events), these are exactly the shapes whose
    /// contact with it has begun and not ended. Otherwise it is a query, which tests the shapes nearby.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// let plate = space.add_shape(space.static_body(), ShapeDef::circle(5.0).sensor(true))?;
    /// let stone = space.add_body(BodyDef::dynamic(1.0, 1.0))?;
    /// let skin = space.add_shape(stone, ShapeDef::circle(1.0))?;
    ///
    /// space.step(1.0 / 60.0)?;
    /// assert!(space[plate].sensor_overlaps().eq([skin]));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "b2Shape_GetSensorOverlaps", alias = "intersection_pairs_with")]
    pub fn sensor_overlaps(&self) -> impl ExactSizeIterator<Item = ShapeId> + use<> {
        self.raw.overlaps().into_iter()
    }

    /// For a one-way platform: the way that its solid side faces, in its body's coordinates. So
    /// it turns with the body. `None` by default.
    ///
    /// It holds a dynamic body that comes from that side, and lets it pass from behind and past its
    /// ends, until all of that body is clear of it. A body that passes makes no contact, so neither
    /// handlers nor events hear of it. One that [`drops_through`](crate::Body::drops_through) always passes.
    ///
    /// - A shape that lies in it by a sixteenth of its own size or less counts as on top.
    /// - Its top is what faces within 75° of the direction, or within 45° at a corner.
    /// - To sensors, queries and bodies that are not dynamic, it is an ordinary shape.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// space.set_gravity([0.0, -900.0]);
    /// let ledge = ShapeDef::segment([-50.0, 40.0], [50.0, 40.0]).one_way([0.0, 1.0]);
    /// space.add_shape(space.static_body(), ledge)?;
    /// let ball = space.add_body(BodyDef::dynamic(1.0, 1.0).velocity([0.0, 320.0]))?;
    /// space.add_shape(ball, ShapeDef::circle(5.0))?;
    ///
    /// for _ in 0..120 {
    ///     space.step(1.0 / 60.0)?;
    /// }
    /// assert_eq!(space[ball].position().y.round(), 45.0);
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "one_sided", alias = "jump_through")]
    #[must_use]
    pub fn one_way(&self) -> Option<Vect> {
        self.raw.one_way()
    }

    /// Sets [`one_way`](Self::one_way), and wakes its body and what touches it.
    ///
    /// # Panics
    ///
    /// If the direction is zero, NaN or past [`MAX_EXTENT`](crate::limits::MAX_EXTENT).
    #[track_caller]
    pub fn set_one_way(&mut self, direction: Option<Vect>) {
        let direction = self.subject().one_way(direction).or_panic();
        self.raw.set_one_way(direction);
    }

    /// Whether, as a sensor, it notices a body with the [guard](crate::Body::tunneling_guard) that
    /// crosses it within one step. On a guarded body, it notices all that it crosses. Off by default.
    ///
    /// The body is not slowed. Handlers and events get the contact where the shapes first
    /// overlapped, with the bodies at the end of their moves, and the pair parts in the next step.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// let wire = ShapeDef::segment([100.0, -50.0], [100.0, 50.0]).sensor(true).contact_events(true);
    /// space.add_shape(space.static_body(), wire.senses_tunneling(true))?;
    /// let shot = BodyDef::dynamic(1.0, 1.0).velocity([18_000.0, 0.0]).tunneling_guard(true);
    /// let shot = space.add_body(shot)?;
    /// space.add_shape(shot, ShapeDef::circle(3.0))?;
    ///
    /// space.step(1.0 / 60.0)?;
    /// assert_eq!((space[shot].position().x, space.contact_events().len()), (300.0, 1));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    #[doc(alias = "ccd")]
    #[must_use]
    pub fn senses_tunneling(&self) -> bool {
        self.raw.senses_tunneling()
    }

    /// Sets [`senses_tunneling`](Self::senses_tunneling). It wakes nothing.
    pub fn set_senses_tunneling(&mut self, senses_tunneling: bool) {
        self.raw.set_senses_tunneling(senses_tunneling);
    }

    shape_tests!();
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
