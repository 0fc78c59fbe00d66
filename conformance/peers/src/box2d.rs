//! Box2D 3, through its raw bindings.

use std::time::Duration;

use boxdd_sys::ffi::*;
use conformance::timed;
use conformance::workloads::{DT, Figure, Material, Workload};

use crate::{Engine, METRES_PER_UNIT, mean};

const SUBSTEPS: i32 = 4;

struct World {
    id: b2WorldId,
    bodies: Vec<b2BodyId>,
    /// Kept, so that a snapshot allocates nothing.
    snapshot: Vec<u8>,
}

fn length(units: f64) -> f32 {
    (units * METRES_PER_UNIT) as f32
}

fn scaled(units: chipmunk::Vect) -> b2Vec2 {
    b2Vec2 { x: length(units.x), y: length(units.y) }
}

/// How Chipmunk combines two shapes' coefficients. Box2D would take a mean or the greater.
extern "C" fn product(a: f32, _: u64, b: f32, _: u64) -> f32 {
    a * b
}

fn shape_of(material: Material) -> b2ShapeDef {
    // SAFETY: it only returns a value.
    let mut shape = unsafe { b2DefaultShapeDef() };
    shape.material.friction = material.friction as f32;
    shape.material.restitution = material.elasticity as f32;
    shape
}

pub fn build(workload: &Workload) -> Box<dyn Engine> {
    // SAFETY: each definition starts from its default, and each id is of the world made here.
    unsafe {
        let id = b2CreateWorld(&b2WorldDef {
            gravity: scaled(workload.gravity),
            restitutionThreshold: 0.0,
            frictionCallback: Some(product),
            restitutionCallback: Some(product),
            enableSleep: workload.sleep_after.is_some(),
            enableContinuous: false,
            ..b2DefaultWorldDef()
        });

        let (ground, shape) = (b2CreateBody(id, &b2DefaultBodyDef()), shape_of(workload.ground));
        let radius = length(workload.wall_radius);
        for [a, b] in workload.walls.iter().map(|ends| ends.map(scaled)) {
            if radius > 0.0 {
                b2CreateCapsuleShape(ground, &shape, &b2Capsule { center1: a, center2: b, radius });
            } else {
                b2CreateSegmentShape(ground, &shape, &b2Segment { point1: a, point2: b });
            }
        }
        for ledge in &workload.ledges {
            let (width, height) = (length(ledge.r - ledge.l), length(ledge.t - ledge.b));
            let upright = b2Rot { c: 1.0, s: 0.0 };
            let outline =
                b2MakeOffsetBox(width / 2.0, height / 2.0, scaled(ledge.center()), upright);
            b2CreatePolygonShape(ground, &shape, &outline);
        }
        let mut bodies = Vec::new();
        for thing in &workload.things {
            let def = b2BodyDef {
                type_: b2BodyType_b2_dynamicBody,
                position: scaled(thing.position),
                linearVelocity: scaled(thing.velocity),
                ..b2DefaultBodyDef()
            };
            let (body, shape) = (b2CreateBody(id, &def), shape_of(thing.material));
            let (center, radius) = (b2Vec2 { x: 0.0, y: 0.0 }, length(thing.radius));
            match thing.figure {
                Figure::Circle => b2CreateCircleShape(body, &shape, &b2Circle { center, radius }),
                Figure::Square => b2CreatePolygonShape(body, &shape, &b2MakeBox(radius, radius)),
                Figure::Hexagon => {
                    let corners = thing.hexagon().map(scaled);
                    let hull = b2ComputeHull(corners.as_ptr(), corners.len() as i32);
                    b2CreatePolygonShape(body, &shape, &b2MakePolygon(&hull, 0.0))
                }
            };
            let moment = (thing.moment() * METRES_PER_UNIT.powi(2)) as f32;
            let mass = thing.mass as f32;
            b2Body_SetMassData(body, b2MassData { mass, center, rotationalInertia: moment });
            bodies.push(body);
        }
        for pivot in &workload.pivots {
            let mut joint = b2DefaultRevoluteJointDef();
            let base = &mut joint.base;
            base.bodyIdA = pivot.above.map_or(ground, |above| bodies[above]);
            base.bodyIdB = bodies[pivot.below];
            base.localFrameA.p = b2Body_GetLocalPoint(base.bodyIdA, scaled(pivot.point));
            base.localFrameB.p = b2Body_GetLocalPoint(base.bodyIdB, scaled(pivot.point));
            b2CreateRevoluteJoint(id, &joint);
        }
        Box::new(World { id, bodies, snapshot: Vec::new() })
    }
}

impl Engine for World {
    fn step(&mut self) {
        // SAFETY: the world is live until `drop`.
        unsafe { b2World_Step(self.id, DT as f32, SUBSTEPS) };
    }

    fn mean_height(&self) -> f64 {
        // SAFETY: the bodies live as long as their world.
        let heights = self.bodies.iter().map(|&body| unsafe { b2Body_GetPosition(body) }.y.into());
        mean(heights) / METRES_PER_UNIT
    }

    fn roll_back(&mut self, steps: usize) -> Option<Duration> {
        // SAFETY: the world is live and between steps, and the buffer is as long as it is said to be.
        unsafe {
            let size = b2World_Snapshot(self.id, std::ptr::null_mut(), 0);
            self.snapshot.resize(size as usize, 0);
            let (size, taking) =
                timed(|| b2World_Snapshot(self.id, self.snapshot.as_mut_ptr(), size));
            (0..steps).for_each(|_| self.step());
            let (is_restored, restoring) =
                timed(|| b2World_Restore(self.id, self.snapshot.as_ptr(), size));
            is_restored.then_some(taking + restoring)
        }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        // SAFETY: nothing uses the world again.
        unsafe { b2DestroyWorld(self.id) };
    }
}
