use std::ffi::c_void;

use chipmunk::{
    BodyDef, BodyId, BodyType, ConstraintDef, ConstraintId, Geometry, Joint, Outline, ShapeDef,
    ShapeFilter, ShapeId, ShapeMass, Space,
};
use chipmunk_sys::*;

use super::{assert_same, from_c, to_c};

pub const DT: f64 = 1.0 / 60.0;

/// What callbacks write down.
pub type Log = Vec<String>;
pub type BodyPair = (BodyId, *mut cpBody);
pub type ShapePair = (ShapeId, *mut cpShape);
pub type JointPair = (ConstraintId, *mut cpConstraint);

/// One world in a safe space and in a raw one. On both sides, an object's user data is its index
/// in these lists.
pub struct Twin {
    pub ours: Space<Log>,
    /// Its user data is its log.
    pub c: *mut cpSpace,
    /// The static body comes first.
    pub bodies: Vec<BodyPair>,
    pub shapes: Vec<ShapePair>,
    pub joints: Vec<JointPair>,
}

/// The log of a twin's raw space.
///
/// # Safety
/// TWIN, and no other reference to the log may be in use.
pub unsafe fn c_log<'a>(space: *mut cpSpace) -> &'a mut Log {
    // SAFETY: the caller's.
    unsafe { &mut *cpSpaceGetUserData(space).cast() }
}

pub fn c_filter(ShapeFilter { group, categories, mask }: ShapeFilter) -> cpShapeFilter {
    cpShapeFilter { group, categories, mask }
}

fn tag(index: usize) -> *mut c_void {
    std::ptr::without_provenance_mut(index)
}

impl Twin {
    /// An empty world with gravity.
    pub fn new() -> Self {
        let mut ours = Space::default();
        ours.set_gravity([0.0, -100.0]);
        // SAFETY: TWIN.
        unsafe {
            let c = cpSpaceNew();
            cpSpaceSetGravity(c, to_c(ours.gravity()));
            cpSpaceSetUserData(c, Box::into_raw(Box::<Log>::default()).cast());
            let bodies = vec![(ours.static_body(), cpSpaceGetStaticBody(c))];
            Self { ours, c, bodies, shapes: Vec::new(), joints: Vec::new() }
        }
    }

    pub fn ground(&self) -> BodyPair {
        self.bodies[0]
    }

    pub fn allow_sleep(&mut self, after: f64) {
        self.ours.set_sleep_time_threshold(after);
        // SAFETY: TWIN.
        unsafe { cpSpaceSetSleepTimeThreshold(self.c, after) };
    }

    /// In C: create, add, and set in the documented order.
    pub fn add_body(&mut self, def: BodyDef) -> BodyPair {
        let index = self.bodies.len();
        let id = self.ours.add_body(def.user_data(index as u64)).unwrap();
        // SAFETY: TWIN.
        unsafe {
            let body = match def.body_type {
                BodyType::Dynamic => cpBodyNew(def.mass, def.moment),
                BodyType::Kinematic => cpBodyNewKinematic(),
                BodyType::Static => cpBodyNewStatic(),
            };
            cpSpaceAddBody(self.c, body);
            cpBodySetCenterOfGravity(body, to_c(def.center_of_gravity));
            cpBodySetAngle(body, def.angle);
            cpBodySetPosition(body, to_c(def.position));
            cpBodySetVelocity(body, to_c(def.velocity));
            cpBodySetAngularVelocity(body, def.angular_velocity);
            cpBodySetForce(body, to_c(def.force));
            cpBodySetTorque(body, def.torque);
            cpBodySetUserData(body, tag(index));
            self.bodies.push((id, body));
        }
        self.bodies[index]
    }

    pub fn add_shape(&mut self, body: BodyPair, def: ShapeDef) -> ShapePair {
        let index = self.shapes.len();
        let id = self.ours.add_shape(body.0, def.clone().user_data(index as u64)).unwrap();
        // SAFETY: TWIN.
        unsafe {
            let shape = cpSpaceAddShape(self.c, new_shape(body.1, &def.geometry));
            match def.mass {
                ShapeMass::Total(0.0) => {}
                ShapeMass::Total(mass) => cpShapeSetMass(shape, mass),
                ShapeMass::Density(density) => cpShapeSetDensity(shape, density),
            }
            if let Some([previous, next]) = def.neighbors {
                cpSegmentShapeSetNeighbors(shape, to_c(previous), to_c(next));
            }
            cpShapeSetElasticity(shape, def.elasticity);
            cpShapeSetFriction(shape, def.friction);
            cpShapeSetSurfaceVelocity(shape, to_c(def.surface_velocity));
            cpShapeSetSensor(shape, def.sensor.into());
            cpShapeSetCollisionType(shape, def.collision_type);
            cpShapeSetFilter(shape, c_filter(def.filter));
            cpShapeSetUserData(shape, tag(index));
            self.shapes.push((id, shape));
        }
        self.shapes[index]
    }

    pub fn add_joint(&mut self, a: BodyPair, b: BodyPair, def: ConstraintDef) -> JointPair {
        let index = self.joints.len();
        let id = self.ours.add_constraint(a.0, b.0, def.user_data(index as u64)).unwrap();
        // SAFETY: TWIN.
        unsafe {
            let joint = cpSpaceAddConstraint(self.c, new_joint(a.1, b.1, def.joint));
            cpConstraintSetMaxForce(joint, def.max_force);
            cpConstraintSetErrorBias(joint, def.error_bias);
            cpConstraintSetMaxBias(joint, def.max_bias);
            cpConstraintSetCollideBodies(joint, def.collide_bodies.into());
            cpConstraintSetUserData(joint, tag(index));
            self.joints.push((id, joint));
        }
        self.joints[index]
    }

    /// Steps both sides, comparing them and their logs each time, and returns what was logged.
    ///
    /// Lines that start with `separate` are compared in any order, since C's depends on addresses.
    pub fn step(&mut self, count: usize) -> Log {
        let mut whole = Log::new();
        for _ in 0..count {
            self.ours.step(DT).unwrap();
            // SAFETY: TWIN.
            let theirs = unsafe {
                cpSpaceStep(self.c, DT);
                c_log(self.c)
            };
            for log in [self.ours.state_mut(), &mut *theirs] {
                log.sort_by_key(|line| line.starts_with("separate").then(|| line.clone()));
            }
            assert_eq!(self.ours.state(), theirs);
            self.ours.state_mut().clear();
            whole.append(theirs);
            self.assert_same_motion();
        }
        whole
    }

    fn assert_same_motion(&self) {
        for (index, &(id, c)) in self.bodies.iter().enumerate() {
            let body = &self.ours[id];
            let (p, v) = (body.position(), body.velocity());
            let ours = [p.x, p.y, v.x, v.y, body.angle(), body.angular_velocity()];
            // SAFETY: TWIN.
            let (theirs, asleep) = unsafe {
                let (p, v) = (from_c(cpBodyGetPosition(c)), from_c(cpBodyGetVelocity(c)));
                ([p.x, p.y, v.x, v.y, (*c).a, (*c).w], cpBodyIsSleeping(c) != 0)
            };
            assert_eq!(ours.map(f64::to_bits), theirs.map(f64::to_bits), "body {index}");
            assert_eq!(body.is_sleeping(), asleep, "body {index}");
        }
    }

    /// Compares what follows from masses and geometry.
    pub fn assert_same_build(&self) {
        // SAFETY: TWIN.
        unsafe {
            for &(id, c) in &self.bodies {
                let body = &self.ours[id];
                assert_same(
                    (body.mass(), body.moment(), body.center_of_gravity(), body.rotation()),
                    ((*c).m, (*c).i, from_c((*c).cog), from_c(cpBodyGetRotation(c))),
                );
                assert_same(body.kinetic_energy(), cpBodyKineticEnergy(c));
            }
            for &(id, c) in &self.shapes {
                let (shape, bb) = (&self.ours[id], cpShapeGetBB(c));
                assert_same(
                    [shape.mass(), shape.moment(), shape.area(), shape.density()],
                    [cpShapeGetMass, cpShapeGetMoment, cpShapeGetArea, cpShapeGetDensity]
                        .map(|get| get(c)),
                );
                assert_same(shape.center_of_gravity(), from_c(cpShapeGetCenterOfGravity(c)));
                assert_same(shape.bb(), chipmunk::Bb::new(bb.l, bb.b, bb.r, bb.t));
            }
            for &(id, c) in &self.joints {
                assert_same(self.ours[id].impulse(), cpConstraintGetImpulse(c));
            }
        }
        self.assert_same_motion();
    }
}

impl Drop for Twin {
    fn drop(&mut self) {
        // SAFETY: TWIN; this is where they end, the space first.
        unsafe {
            drop(Box::from_raw(c_log(self.c)));
            cpSpaceFree(self.c);
            self.joints.iter().for_each(|&(_, joint)| cpConstraintFree(joint));
            self.shapes.iter().for_each(|&(_, shape)| cpShapeFree(shape));
            self.bodies[1..].iter().for_each(|&(_, body)| cpBodyFree(body));
        }
    }
}

/// # Safety
/// TWIN.
pub unsafe fn new_shape(body: *mut cpBody, geometry: &Geometry) -> *mut cpShape {
    // SAFETY: the caller's.
    unsafe {
        match *geometry {
            Geometry::Circle { offset, radius } => cpCircleShapeNew(body, radius, to_c(offset)),
            Geometry::Segment { a, b, radius } => cpSegmentShapeNew(body, to_c(a), to_c(b), radius),
            Geometry::Polygon { ref vertices, radius, outline } => {
                let vertices: Vec<_> = vertices.iter().copied().map(to_c).collect();
                let (count, first) = (vertices.len() as i32, vertices.as_ptr());
                if outline == Outline::Raw {
                    cpPolyShapeNewRaw(body, count, first, radius)
                } else {
                    cpPolyShapeNew(body, count, first, cpTransformIdentity, radius)
                }
            }
        }
    }
}

/// # Safety
/// TWIN.
unsafe fn new_joint(a: *mut cpBody, b: *mut cpBody, joint: Joint) -> *mut cpConstraint {
    // SAFETY: the caller's.
    unsafe {
        match joint {
            Joint::Pin { anchor_a, anchor_b, dist } => {
                let pin = cpPinJointNew(a, b, to_c(anchor_a), to_c(anchor_b));
                dist.inspect(|&dist| cpPinJointSetDist(pin, dist));
                pin
            }
            Joint::Slide { anchor_a, anchor_b, min, max } => {
                cpSlideJointNew(a, b, to_c(anchor_a), to_c(anchor_b), min, max)
            }
            Joint::Pivot { anchor_a, anchor_b } => {
                cpPivotJointNew2(a, b, to_c(anchor_a), to_c(anchor_b))
            }
            Joint::PivotAt { point } => cpPivotJointNew(a, b, to_c(point)),
            Joint::Groove { groove_a, groove_b, anchor_b } => {
                cpGrooveJointNew(a, b, to_c(groove_a), to_c(groove_b), to_c(anchor_b))
            }
            Joint::DampedSpring { anchor_a, anchor_b, rest_length, stiffness, damping } => {
                cpDampedSpringNew(
                    a,
                    b,
                    to_c(anchor_a),
                    to_c(anchor_b),
                    rest_length,
                    stiffness,
                    damping,
                )
            }
            Joint::DampedRotarySpring { rest_angle, stiffness, damping } => {
                cpDampedRotarySpringNew(a, b, rest_angle, stiffness, damping)
            }
            Joint::RotaryLimit { min, max } => cpRotaryLimitJointNew(a, b, min, max),
            Joint::Ratchet { phase, ratchet, angle } => {
                let joint = cpRatchetJointNew(a, b, phase, ratchet);
                angle.inspect(|&angle| cpRatchetJointSetAngle(joint, angle));
                joint
            }
            Joint::Gear { phase, ratio } => cpGearJointNew(a, b, phase, ratio),
            Joint::SimpleMotor { rate } => cpSimpleMotorNew(a, b, rate),
            _ => unreachable!("C has no {joint:?}"),
        }
    }
}
