//! Changing the type, place, body or figure of objects in ways that the spatial index must follow.

use crate::check::Rule;
use crate::data::{BodyType, Outline, collect_points};
use crate::engine::{Reshape, Space};
use crate::error::{Error, Subject};
use crate::id::{BodyId, ShapeId};
use crate::math::Vect;

fn check_pose(body: BodyId, position: Vect, angle: f64) -> Result<Vect, Error> {
    Subject::from(body).vect("position", position)?;
    Subject::from(body).number("angle", angle, Rule::Finite).map(|_| position)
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
        self.engine.set_body_type(body, body_type)
    }

    /// Moves a body of any type, so that queries find it in the new place at once, and wakes what
    /// rested on it, hangs on it, or now meets or leaves it. It keeps its velocity, and those of
    /// its contacts that still touch.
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
        self.engine.teleport(body, check_pose(body, position.into(), angle)?, angle)
    }

    /// Puts a body at rest in a new place, with nothing left of its past: no velocity, no force,
    /// and none of the impulses that its contacts and joints carry from step to step. This is
    /// the cure for a body that has [`Diverged`](Error::Diverged).
    ///
    /// # Errors
    ///
    /// If the body is not in the space, or the position or angle is not finite.
    pub fn reset_body(
        &mut self,
        body: BodyId,
        position: impl Into<Vect>,
        angle: f64,
    ) -> Result<(), Error> {
        self.engine.reset_body(body, check_pose(body, position.into(), angle)?, angle)
    }

    /// Moves a shape to another body, with its id and all its properties, and leaves it where it
    /// is in the world. That suits an arrow that sticks, or a piece that breaks off.
    ///
    /// It leaves its old body as in [`detach`](Self::detach), so its contacts end and begin again.
    /// If it has mass, both bodies are weighed again, and one that is left with none must be given
    /// some or be removed.
    ///
    /// ```
    /// use chipmunk::{BodyDef, ShapeDef, Space};
    ///
    /// let mut space = Space::new();
    /// let target = space.add_body(BodyDef::kinematic().position([50.0, 0.0]).angle(1.0))?;
    /// let arrow = space.add_body(BodyDef::dynamic(1.0, 1.0).position([40.0, 0.0]))?;
    /// let tip = space.add_shape(arrow, ShapeDef::circle(1.0))?;
    ///
    /// space.transfer_shape(tip, target)?;
    /// space.remove(arrow)?;
    /// assert!(space[tip].bb().center().near(chipmunk::vect(40.0, 0.0), 1e-9));
    /// # Ok::<(), chipmunk::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either is not in the space, or the shape would lie past
    /// [`MAX_EXTENT`](crate::limits::MAX_EXTENT) on that body. Otherwise as for [`remove`](Self::remove).
    ///
    /// # Panics
    ///
    /// As for [`remove`](Self::remove).
    #[doc(alias = "reparent", alias = "move_shape")]
    pub fn transfer_shape(&mut self, shape: ShapeId, body: BodyId) -> Result<(), Error> {
        let result = self.engine.set_shape_body(shape, body, true);
        self.settle(result)
    }

    /// As [`transfer_shape`](Self::transfer_shape), but the shape keeps its
    /// [geometry](crate::Shape::geometry), and so jumps to the new body.
    ///
    /// # Errors
    ///
    /// If either is not in the space. Otherwise as for [`remove`](Self::remove).
    ///
    /// # Panics
    ///
    /// As for [`remove`](Self::remove).
    #[doc(alias = "cpShapeSetBody", alias = "set_parent")]
    pub fn set_shape_body(&mut self, shape: ShapeId, body: BodyId) -> Result<(), Error> {
        let result = self.engine.set_shape_body(shape, body, false);
        self.settle(result)
    }

    /// Moves a shape to where its body is now, for queries and, if the body is static, collisions.
    ///
    /// # Errors
    ///
    /// If the shape is not in the space.
    #[doc(alias = "cpSpaceReindexShape")]
    pub fn reindex_shape(&mut self, shape: ShapeId) -> Result<(), Error> {
        self.engine.reindex_shape(shape)
    }

    /// Calls [`reindex_shape`](Self::reindex_shape) for each attached shape of a body.
    ///
    /// # Errors
    ///
    /// If the body is not in the space.
    #[doc(alias = "cpSpaceReindexShapesForBody")]
    pub fn reindex_shapes_for_body(&mut self, body: BodyId) -> Result<(), Error> {
        self.engine.reindex_body(body)
    }

    /// Reindexes all static and sleeping shapes.
    ///
    /// As in C, a shape that has moved then misses bodies that lie still where it arrives.
    /// [`reindex_shapes_for_body`](Self::reindex_shapes_for_body) has no such flaw, nor has this
    /// with [corrections](Self::set_corrections).
    #[doc(alias = "cpSpaceReindexStatic")]
    pub fn reindex_static(&mut self) {
        self.engine.reindex_static();
    }

    /// Changes the radius of any shape.
    ///
    /// Like the other changes of geometry, it keeps the shape's mass, gives what it now overlaps
    /// no velocity, and shows at the next step or [reindexing](Self::reindex_shape), which a
    /// static shape needs. As in C, a polygon's area and moment stay as they were. With
    /// [corrections](Self::set_corrections) they follow, and any change shows at once.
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
        self.engine.reshape(shape, Reshape::Radius(radius))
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
        self.engine.reshape(shape, Reshape::Offset(offset.into()))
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
        self.engine.reshape(shape, Reshape::Endpoints(a.into(), b.into()))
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
        self.engine.reshape(shape, Reshape::Vertices(&points, outline))
    }
}
