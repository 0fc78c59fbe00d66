//! Making objects from their definitions. They start out detached.

use chipmunk_sys as sys;

use super::corrections::Request;
use super::joints::JointKind;
use super::memory::cell::{BodyExtra, ShapeExtra};
use super::memory::links::ShapeKind;
use super::memory::{BodyPtr, ConstraintPtr, Ptr, ShapePtr, WorldPtr};
use super::validation;
use crate::check::Rule;
use crate::data::{BodyDef, BodyType, ConstraintDef, Geometry, ShapeDef};
use crate::error::{Error, Subject};
use crate::id::BodyId;
use crate::math::Vect;

const SHAPE_DEF: Subject = Subject::Named("shape definition");

impl BodyType {
    pub(in crate::engine) fn to_c(self) -> sys::cpBodyType {
        match self {
            Self::Dynamic => sys::CP_BODY_TYPE_DYNAMIC,
            Self::Kinematic => sys::CP_BODY_TYPE_KINEMATIC,
            Self::Static => sys::CP_BODY_TYPE_STATIC,
        }
    }
}

impl Ptr<sys::cpSegmentShape> {
    pub fn set_neighbors(self, subject: Subject, previous: Vect, next: Vect) -> Result<(), Error> {
        let (previous, next) = (subject.point("previous", previous)?, subject.point("next", next)?);
        // SAFETY: LIVE; a segment starts with its shape.
        unsafe { sys::cpSegmentShapeSetNeighbors(self.raw().cast(), previous.to_c(), next.to_c()) };
        Ok(())
    }
}

impl ShapePtr {
    fn of_geometry(geometry: &Geometry, body: BodyPtr) -> Result<Self, Error> {
        let radius = SHAPE_DEF.length("radius", geometry.radius())?;
        let extra = ShapeExtra { fresh: true, ..ShapeExtra::default() };
        let allocate = |size| Self::allocate(size, body.header().world, extra);
        let shape;
        // SAFETY: CELL for the size of each kind, LIVE and CHECKED.
        unsafe {
            match geometry {
                Geometry::Circle { offset, .. } => {
                    let offset = SHAPE_DEF.point("offset", *offset)?.to_c();
                    shape = allocate(size_of::<sys::cpCircleShape>());
                    sys::cpCircleShapeInit(shape.raw().cast(), body.raw(), radius, offset);
                }
                Geometry::Segment { a, b, .. } => {
                    let (a, b) =
                        (SHAPE_DEF.point("a", *a)?.to_c(), SHAPE_DEF.point("b", *b)?.to_c());
                    shape = allocate(size_of::<sys::cpSegmentShape>());
                    sys::cpSegmentShapeInit(shape.raw().cast(), body.raw(), a, b, radius);
                }
                Geometry::Polygon { vertices, outline, .. } => {
                    let vertices = outline.vertices(SHAPE_DEF, vertices)?;
                    let (count, first) = (vertices.len() as i32, vertices.as_ptr().cast());
                    shape = allocate(size_of::<sys::cpPolyShape>());
                    sys::cpPolyShapeInitRaw(shape.raw().cast(), body.raw(), count, first, radius);
                }
            }
        }
        Ok(shape)
    }

    fn configure(mut self, def: &ShapeDef) -> Result<(), Error> {
        self.massInfo.m = def.mass.of(SHAPE_DEF, &self.massInfo)?;
        self.e = SHAPE_DEF.number("elasticity", def.elasticity, Rule::NonNegative)?;
        self.u = SHAPE_DEF.number("friction", def.friction, Rule::NonNegative)?;
        self.surfaceV = SHAPE_DEF.vect("surface_velocity", def.surface_velocity)?.to_c();
        self.sensor = def.sensor.into();
        self.type_ = SHAPE_DEF.collision_type(def.collision_type)?;
        self.filter = def.filter.to_c();
        self.extra().contact_events = def.contact_events;
        let rule = Rule::NonNegativeOrInfinite;
        self.set_hit_threshold(SHAPE_DEF.number("hit_threshold", def.hit_threshold, rule)?);
        self.set_one_way(SHAPE_DEF.one_way(def.one_way)?);
        self.set_request(Request::Seamless, def.seamless);
        self.extra().senses_tunneling = def.senses_tunneling;
        self.header().user_data = def.user_data;
        match (def.neighbors, self.kind()) {
            (None, _) => Ok(()),
            (Some([previous, next]), ShapeKind::Segment(segment)) => {
                segment.set_neighbors(SHAPE_DEF, previous, next)
            }
            _ => Err(SHAPE_DEF.bad_geometry("only a segment has neighbors: leave them out")),
        }
    }

    /// A shape without an id. The caller must destroy it.
    pub fn create(def: &ShapeDef, body: BodyPtr) -> Result<Self, Error> {
        let shape = Self::of_geometry(&def.geometry, body)?;
        shape.correct_new_measures();
        // SAFETY: LIVE; nothing else knows of the shape yet.
        shape.configure(def).inspect_err(|_| unsafe { shape.destroy() })?;
        Ok(shape)
    }
}

impl WorldPtr {
    pub fn create_body(mut self, def: &BodyDef) -> Result<BodyPtr, Error> {
        def.check()?;
        self.bodies.check_room("the number of bodies")?;
        let extra = BodyExtra {
            speed_limit: def.speed_limit,
            spin_limit: def.spin_limit,
            linear_damping: def.linear_damping,
            angular_damping: def.angular_damping,
            gravity_scale: def.gravity_scale,
            tunneling_guard: def.tunneling_guard,
            drops_through: def.drops_through,
            ..BodyExtra::default()
        };
        let mut body = BodyPtr::allocate(size_of::<sys::cpBody>(), Some(self), extra);
        self.bodies.insert(body);
        let is_dynamic = def.body_type == BodyType::Dynamic;
        let (mass, moment) = if is_dynamic { (def.mass, def.moment) } else { (0.0, 0.0) };
        // SAFETY: LIVE and CHECKED.
        unsafe {
            sys::cpBodyInit(body.edit().raw(), mass, moment);
            sys::cpBodySetType(body.raw(), def.body_type.to_c());
            body.cog = def.center_of_gravity.to_c();
            sys::cpBodySetAngle(body.raw(), def.angle);
            sys::cpBodySetPosition(body.raw(), def.position.to_c());
        }
        (body.v, body.w) = (def.velocity.to_c(), def.angular_velocity);
        (body.f, body.t) = (def.force.to_c(), def.torque);
        body.header().user_data = def.user_data;
        body.choose_functions();
        validation::note_overflow(body);
        Ok(body)
    }

    pub fn create_shape(mut self, body: BodyId, def: &ShapeDef) -> Result<ShapePtr, Error> {
        self.shapes.check_room("the number of shapes")?;
        let shape = ShapePtr::create(def, self.body(body)?)?;
        self.shapes.insert(shape);
        // SAFETY: LIVE.
        unsafe { sys::cpShapeCacheBB(shape.edit().raw()) };
        if shape.massInfo.m > 0.0 {
            shape.body().forget_what_was_set();
        }
        Ok(shape)
    }

    pub fn create_constraint(
        mut self,
        [a, b]: [BodyId; 2],
        def: &ConstraintDef,
    ) -> Result<ConstraintPtr, Error> {
        let bodies = [self.body(a)?, self.body(b)?];
        if a == b {
            let problem = "a constraint cannot join a body to itself: name two bodies";
            return Err(Error::not_allowed(a, problem));
        }
        def.check()?;
        self.constraints.check_room("the number of constraints")?;
        let constraint = JointKind::of(&def.joint).allocate(self);
        constraint.initialize(def, bodies);
        // What it takes from its bodies, such as a pin's length, may have overflowed.
        // SAFETY: LIVE; nothing else knows of the constraint yet.
        constraint.to_def().check().inspect_err(|_| unsafe { constraint.free() })?;
        self.constraints.insert(constraint);
        Ok(constraint.edit())
    }
}
