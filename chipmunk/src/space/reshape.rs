//! Changing the type, place or figure of objects in ways that the spatial index must follow.

use chipmunk_sys as sys;

use super::Space;
use crate::body::{Body, BodyType, fitness};
use crate::check::Rule;
use crate::error::{Error, Subject};
use crate::id::{BodyId, ShapeId};
use crate::math::Vect;
use crate::raw::BodyPtr;
use crate::shape::Outline;
use crate::shape::geometry::collect_points;
use crate::shape::reshape::Change;

/// C files a sleeper's contacts and joints by the types of their bodies, so whatever sleeps and
/// would be misfiled by the change must wake first.
fn wake_for_new_type(body: BodyPtr, body_type: BodyType) {
    let by_contact = body.arbiters().map(|arbiter| arbiter.other(body));
    let misfiled =
        body.constraints().filter(|joint| joint.body_a() == body || body_type == BodyType::Dynamic);
    let partners = by_contact.chain(misfiled.map(|joint| joint.other(body)));
    std::iter::once(body).chain(partners).filter(|body| body.is_sleeping()).for_each(BodyPtr::wake);
}

impl<S> Space<S> {
    /// Changes what moves a body.
    ///
    /// A body that becomes kinematic or static loses its velocity. One that becomes dynamic takes
    /// its mass and centre of gravity from its shapes: if they have no mass, the centre goes to its
    /// origin, and you must set its mass and moment before the next step.
    ///
    /// # Errors
    ///
    /// If the body is not in the space, is the space's static body, or is detached while
    /// something attached hangs on it.
    #[doc(alias = "cpBodySetType")]
    pub fn set_body_type(&mut self, body: BodyId, body_type: BodyType) -> Result<(), Error> {
        let (world, c) = (self.world(), self.world().body(body)?);
        if Body::at(c).body_type() == body_type {
            return Ok(());
        }
        world.refuse_static_body(c)?;
        if !c.is_attached() && (c.first_shape().is_some() || c.first_constraint().is_some()) {
            return Err(Error::not_allowed(
                body,
                "it is detached, but its shapes or joints are not: attach it first",
            ));
        }
        wake_for_new_type(c, body_type);
        // SAFETY: LIVE, GRAPH and STACK; the space is unlocked.
        world.with_stack(|| unsafe { sys::cpBodySetType(c.raw(), body_type.to_c()) });
        fitness::watch_body(c);
        Ok(())
    }

    /// Moves a body of any type, so that queries find it in the new place at once, and wakes what
    /// rested on it or hangs on it. It keeps its velocity.
    ///
    /// # Errors
    ///
    /// If the body is not in the space, or the position or angle is not finite.
    pub fn teleport(
        &mut self,
        body: BodyId,
        position: impl Into<Vect>,
        angle: f64,
    ) -> Result<(), Error> {
        let c = self.world().body(body)?;
        let position = Subject::from(body).vect("position", position)?;
        Subject::from(body).number("angle", angle, Rule::Finite)?;
        if !c.is_dynamic() {
            c.wake_touching(None);
            c.constraints().for_each(|joint| joint.other(c).wake());
        }
        self[body].set_angle(angle);
        self[body].set_position(position);
        self.reindex_shapes_for_body(body)
    }

    /// Moves a shape to where its body is now, for queries and, if the body is static, collisions.
    ///
    /// # Errors
    ///
    /// If the shape is not in the space.
    #[doc(alias = "cpSpaceReindexShape")]
    pub fn reindex_shape(&mut self, shape: ShapeId) -> Result<(), Error> {
        let (world, shape) = (self.world(), self.world().shape(shape)?);
        // SAFETY: LIVE and STACK; the space is unlocked.
        world.with_stack(|| unsafe { sys::cpSpaceReindexShape(world.space().raw(), shape.raw()) });
        Ok(())
    }

    /// Calls [`reindex_shape`](Self::reindex_shape) for each attached shape of a body.
    ///
    /// # Errors
    ///
    /// If the body is not in the space.
    #[doc(alias = "cpSpaceReindexShapesForBody")]
    pub fn reindex_shapes_for_body(&mut self, body: BodyId) -> Result<(), Error> {
        let (world, body) = (self.world(), self.world().body(body)?);
        // SAFETY: LIVE and STACK; the space is unlocked.
        world.with_stack(|| unsafe {
            sys::cpSpaceReindexShapesForBody(world.space().raw(), body.raw())
        });
        Ok(())
    }

    /// Reindexes all static and sleeping shapes.
    ///
    /// As in C, a shape that has moved then misses bodies that lie still where it arrives.
    /// [`reindex_shapes_for_body`](Self::reindex_shapes_for_body) has no such flaw.
    #[doc(alias = "cpSpaceReindexStatic")]
    pub fn reindex_static(&mut self) {
        let world = self.world();
        // SAFETY: LIVE and STACK; the space is unlocked.
        world.with_stack(|| unsafe { sys::cpSpaceReindexStatic(world.space().raw()) });
    }

    /// Changes the radius of any shape.
    ///
    /// Like the other changes of geometry, it keeps the shape's mass, gives what it now overlaps
    /// no velocity, and shows at the next step or [reindexing](Self::reindex_shape), which a
    /// static shape needs. As in C, a polygon's area and moment stay as they were.
    ///
    /// # Errors
    ///
    /// If the shape is not in the space, or the radius is negative, NaN or past
    /// [`MAX_EXTENT`](crate::limits::MAX_EXTENT).
    #[doc(
        alias = "cpCircleShapeSetRadius",
        alias = "cpSegmentShapeSetRadius",
        alias = "cpPolyShapeSetRadius"
    )]
    pub fn set_shape_radius(&mut self, shape: ShapeId, radius: f64) -> Result<(), Error> {
        self.world().shape(shape)?.reshape(Change::Radius(radius))
    }

    /// Moves a circle on its body. See [`set_shape_radius`](Self::set_shape_radius).
    ///
    /// # Errors
    ///
    /// If the shape is not a circle of this space, or the offset is out of range.
    #[doc(alias = "cpCircleShapeSetOffset")]
    pub fn set_circle_offset(
        &mut self,
        shape: ShapeId,
        offset: impl Into<Vect>,
    ) -> Result<(), Error> {
        self.world().shape(shape)?.reshape(Change::Offset(offset.into()))
    }

    /// Moves the ends of a segment. See [`set_shape_radius`](Self::set_shape_radius). As in C,
    /// its normal then points to the other side than a new segment's would.
    ///
    /// # Errors
    ///
    /// If the shape is not a segment of this space, or an end is out of range.
    #[doc(alias = "cpSegmentShapeSetEndpoints")]
    pub fn set_segment_endpoints(
        &mut self,
        shape: ShapeId,
        a: impl Into<Vect>,
        b: impl Into<Vect>,
    ) -> Result<(), Error> {
        self.world().shape(shape)?.reshape(Change::Endpoints(a.into(), b.into()))
    }

    /// Replaces the vertices of a polygon. See [`set_shape_radius`](Self::set_shape_radius).
    ///
    /// # Errors
    ///
    /// If the shape is not a polygon of this space, or adding one of these points and its mass
    /// would be refused.
    #[doc(alias = "cpPolyShapeSetVerts", alias = "cpPolyShapeSetVertsRaw")]
    pub fn set_polygon_vertices(
        &mut self,
        shape: ShapeId,
        points: impl IntoIterator<Item: Into<Vect>>,
        outline: Outline,
    ) -> Result<(), Error> {
        let points = collect_points(points);
        self.world().shape(shape)?.reshape(Change::Vertices(&points, outline))
    }
}
