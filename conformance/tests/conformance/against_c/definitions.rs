//! Adding a definition equals C's create, add and set.

use chipmunk::{BodyDef, ConstraintDef, Geometry, Joint, ShapeDef, ShapeFilter};
use fastrand::Rng;

use super::for_each_seed;
use super::random::{between, figure, point, trough};

fn body(rng: &mut Rng, start: BodyDef) -> BodyDef {
    start
        .position(point(rng, 30.0))
        .angle(between(rng, -7.0, 7.0))
        .center_of_gravity(point(rng, 2.0))
        .velocity(point(rng, 9.0))
        .angular_velocity(between(rng, -1.0, 1.0))
        .force(point(rng, 300.0))
        .torque(between(rng, -300.0, 300.0))
}

fn shape(rng: &mut Rng) -> ShapeDef {
    let def = figure(rng)
        .surface_velocity(point(rng, 5.0))
        .sensor(rng.u32(..8) == 0)
        .filter(ShapeFilter::new(rng.u64(..4), rng.u32(1..8), rng.u32(1..8)));
    match def.geometry {
        Geometry::Segment { .. } => def.neighbors(point(rng, 20.0), point(rng, 20.0)),
        _ => def,
    }
}

fn every_joint(rng: &mut Rng) -> [ConstraintDef; 13] {
    let (anchor_a, anchor_b, phase) = (point(rng, 4.0), point(rng, 4.0), rng.f64());
    [
        ConstraintDef::pin(anchor_a, anchor_b),
        Joint::Pin { anchor_a, anchor_b, dist: Some(25.0) }.into(),
        ConstraintDef::slide(anchor_a, anchor_b, 10.0, 20.0),
        ConstraintDef::pivot(anchor_a, anchor_b),
        ConstraintDef::pivot_at(point(rng, 30.0)),
        ConstraintDef::groove(anchor_a, point(rng, 30.0), anchor_b),
        ConstraintDef::damped_spring(anchor_a, anchor_b, 20.0, 15.0, 0.5),
        ConstraintDef::damped_rotary_spring(phase, 90.0, 4.0),
        ConstraintDef::rotary_limit(-phase, 0.3),
        ConstraintDef::ratchet(phase, 0.4),
        Joint::Ratchet { phase, ratchet: -0.4, angle: Some(1.0) }.into(),
        ConstraintDef::gear(phase, -2.0),
        ConstraintDef::simple_motor(phase),
    ]
}

#[test]
fn of_bodies_shapes_and_joints_with_every_field_set() {
    for_each_seed(|rng| {
        let mut twin = trough();
        for start in [BodyDef::kinematic(), BodyDef::fixed()] {
            let body = twin.add_body(body(rng, start));
            twin.add_shape(body, shape(rng).density(0.03));
        }
        for joint in every_joint(rng) {
            let other = rng.choice(twin.bodies.clone()).unwrap();
            let def = BodyDef::dynamic(between(rng, 1.0, 3.0), between(rng, 40.0, 90.0));
            let body = twin.add_body(body(rng, def));
            for _ in 0..rng.u32(..3) {
                let def = shape(rng);
                let weighed = [def.clone().mass(1.5), def.clone().density(0.03), def];
                twin.add_shape(body, rng.choice(weighed).unwrap());
            }
            let joint = joint
                .max_force(between(rng, 300.0, 3000.0))
                .max_bias(between(rng, 5.0, 50.0))
                .error_bias(rng.f64() * 0.1)
                .collide_bodies(rng.bool());
            twin.add_joint(other, body, joint);
        }
        twin.assert_same_build();
        twin.step(40);
        twin.assert_same_build();
    });
}
