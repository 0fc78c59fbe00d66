//! Making C's objects from definitions, as a C program would. Callers uphold MIRROR.

use chipmunk::{
    BodyDef, BodyType, ConstraintDef, Geometry, Joint, Outline, ShapeDef, ShapeMass, Transform,
    Vect,
};
use chipmunk_sys as sys;

use super::ToC;

pub fn body(def: &BodyDef) -> *mut sys::cpBody {
    // SAFETY: MIRROR.
    unsafe {
        let body = match def.body_type {
            BodyType::Dynamic => sys::cpBodyNew(def.mass, def.moment),
            BodyType::Kinematic => sys::cpBodyNewKinematic(),
            BodyType::Static => sys::cpBodyNewStatic(),
        };
        sys::cpBodySetCenterOfGravity(body, def.center_of_gravity.to_c());
        sys::cpBodySetAngle(body, def.angle);
        sys::cpBodySetPosition(body, def.position.to_c());
        sys::cpBodySetVelocity(body, def.velocity.to_c());
        sys::cpBodySetAngularVelocity(body, def.angular_velocity);
        sys::cpBodySetForce(body, def.force.to_c());
        sys::cpBodySetTorque(body, def.torque);
        body
    }
}

/// The hull that `cpPolyShapeNew` takes, in a buffer with the spare slot that it reads.
pub fn corners(points: &[Vect], outline: Outline) -> Vec<sys::cpVect> {
    if outline == Outline::Raw {
        return points.iter().map(|point| point.to_c()).collect();
    }
    let placed = points.iter().map(|&point| Transform::IDENTITY.point(point));
    let mut hull: Vec<_> = placed.chain([Vect::ZERO]).map(Vect::to_c).collect();
    let (count, first) = (points.len() as i32, hull.as_mut_ptr());
    // SAFETY: the buffer is long enough.
    hull.truncate(
        unsafe { sys::cpConvexHull(count, first, first, std::ptr::null_mut(), 0.0) } as usize
    );
    hull
}

pub unsafe fn shape(body: *mut sys::cpBody, def: &ShapeDef) -> *mut sys::cpShape {
    // SAFETY: MIRROR.
    unsafe {
        match def.geometry {
            Geometry::Circle { offset, radius } => {
                sys::cpCircleShapeNew(body, radius, offset.to_c())
            }
            Geometry::Segment { a, b, radius } => {
                sys::cpSegmentShapeNew(body, a.to_c(), b.to_c(), radius)
            }
            Geometry::Polygon { ref vertices, radius, outline } => {
                let corners = corners(vertices, outline);
                sys::cpPolyShapeNewRaw(body, corners.len() as i32, corners.as_ptr(), radius)
            }
        }
    }
}

pub unsafe fn set_up_shape(shape: *mut sys::cpShape, def: &ShapeDef) {
    // SAFETY: MIRROR.
    unsafe {
        match def.mass {
            ShapeMass::Total(mass) if mass > 0.0 => sys::cpShapeSetMass(shape, mass),
            ShapeMass::Density(density) if density * sys::cpShapeGetArea(shape) > 0.0 => {
                sys::cpShapeSetDensity(shape, density);
            }
            _ => {}
        }
        sys::cpShapeSetElasticity(shape, def.elasticity);
        sys::cpShapeSetFriction(shape, def.friction);
        sys::cpShapeSetSurfaceVelocity(shape, def.surface_velocity.to_c());
        sys::cpShapeSetSensor(shape, def.sensor.to_c());
        sys::cpShapeSetCollisionType(shape, def.collision_type);
        sys::cpShapeSetFilter(shape, def.filter.to_c());
        if let Some([previous, next]) = def.neighbors {
            sys::cpSegmentShapeSetNeighbors(shape, previous.to_c(), next.to_c());
        }
    }
}

pub unsafe fn constraint(
    a: *mut sys::cpBody,
    b: *mut sys::cpBody,
    joint: Joint,
) -> *mut sys::cpConstraint {
    macro_rules! by_kind {
        ($($kind:ident($($field:ident),*) => $new:ident,)*) => {
            match joint {
                // SAFETY: MIRROR.
                $(Joint::$kind { $($field,)* .. } => unsafe { sys::$new(a, b, $($field.to_c()),*) },)*
                _ => unreachable!("no C function is listed for {joint:?}"),
            }
        };
    }
    by_kind! {
        Pin(anchor_a, anchor_b) => cpPinJointNew,
        Slide(anchor_a, anchor_b, min, max) => cpSlideJointNew,
        Pivot(anchor_a, anchor_b) => cpPivotJointNew2,
        PivotAt(point) => cpPivotJointNew,
        Groove(groove_a, groove_b, anchor_b) => cpGrooveJointNew,
        DampedSpring(anchor_a, anchor_b, rest_length, stiffness, damping) => cpDampedSpringNew,
        DampedRotarySpring(rest_angle, stiffness, damping) => cpDampedRotarySpringNew,
        RotaryLimit(min, max) => cpRotaryLimitJointNew,
        Ratchet(phase, ratchet) => cpRatchetJointNew,
        Gear(phase, ratio) => cpGearJointNew,
        SimpleMotor(rate) => cpSimpleMotorNew,
    }
}

pub unsafe fn set_up_constraint(constraint: *mut sys::cpConstraint, def: &ConstraintDef) {
    // SAFETY: MIRROR.
    unsafe {
        sys::cpConstraintSetMaxForce(constraint, def.max_force);
        sys::cpConstraintSetErrorBias(constraint, def.error_bias);
        sys::cpConstraintSetMaxBias(constraint, def.max_bias);
        sys::cpConstraintSetCollideBodies(constraint, def.collide_bodies.to_c());
    }
}
