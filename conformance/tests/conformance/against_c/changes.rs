//! Sleep groups, and changes in place.

use chipmunk::{BodyDef, Geometry, Outline, ShapeDef, vect};
use chipmunk_sys::*;
use fastrand::Rng;

use super::random::{between, corners, figure, heap, point};
use super::twin::{BodyPair, ShapePair};
use super::{Twin, for_each_seed, from_c, to_c};

fn sleep_together(twin: &mut Twin, group: &[BodyPair]) {
    twin.ours.sleep_together(&group.iter().map(|&(id, _)| id).collect::<Vec<_>>()).unwrap();
    // SAFETY: TWIN.
    unsafe {
        let first = group[0].1;
        if cpBodyIsSleeping(first) == cpFalse {
            cpBodySleep(first);
        }
        group[1..].iter().for_each(|&(_, body)| cpBodySleepWithGroup(body, first));
    }
}

#[test]
fn sleep_groups_form_grow_and_wake_as_one() {
    for_each_seed(|rng| {
        let mut twin = Twin::new();
        twin.allow_sleep(0.5);
        twin.add_shape(
            twin.ground(),
            ShapeDef::segment([-50.0, -40.0], [400.0, -40.0]).radius(9.0),
        );
        let mut bodies: Vec<_> = (0..12)
            .map(|i| twin.add_body(BodyDef::from_shapes().position([f64::from(i) * 30.0, 0.0])))
            .collect();
        bodies.iter().for_each(|&body| _ = twin.add_shape(body, figure(rng).mass(1.0)));
        rng.shuffle(&mut bodies);
        for group in bodies.chunks(4) {
            sleep_together(&mut twin, &group[..3]);
            twin.step(1);
            sleep_together(&mut twin, &[group[1], group[3]]);
        }
        let asleep =
            |twin: &Twin| bodies.iter().filter(|body| twin.ours[body.0].is_sleeping()).count();
        assert_eq!(asleep(&twin), 12);

        twin.ours[bodies[3].0].activate();
        // SAFETY: TWIN.
        unsafe { cpBodyActivate(bodies[3].1) };
        assert_eq!(asleep(&twin), 8);

        let above = twin.ours[bodies[6].0].position() + vect(0.0, 14.0);
        let ball = twin.add_body(BodyDef::dynamic(1.0, 9.0).position(above).velocity([0.0, -60.0]));
        twin.add_shape(ball, ShapeDef::circle(8.0));
        twin.step(20);
        assert_eq!(asleep(&twin), 4);
        twin.step(100);
    });
}

fn reshape(twin: &mut Twin, (id, c): ShapePair, rng: &mut Rng) {
    let (space, radius) = (&mut twin.ours, between(rng, 1.0, 4.0));
    let (a, b) = (point(rng, 6.0), point(rng, 6.0));
    // SAFETY: TWIN; each setter meets its kind of shape.
    unsafe {
        match (space[id].geometry(), rng.bool()) {
            (geometry, true) => {
                space.set_shape_radius(id, radius).unwrap();
                match geometry {
                    Geometry::Circle { .. } => cpCircleShapeSetRadius(c, radius),
                    Geometry::Segment { .. } => cpSegmentShapeSetRadius(c, radius),
                    Geometry::Polygon { .. } => cpPolyShapeSetRadius(c, radius),
                }
            }
            (Geometry::Circle { .. }, false) => {
                space.set_circle_offset(id, a).unwrap();
                cpCircleShapeSetOffset(c, to_c(a));
            }
            (Geometry::Segment { .. }, false) => {
                space.set_segment_endpoints(id, a, b).unwrap();
                cpSegmentShapeSetEndpoints(c, to_c(a), to_c(b));
            }
            (Geometry::Polygon { .. }, false) => {
                let mut vertices = corners(rng);
                let outline = rng.choice([Outline::Convex, Outline::Hull, Outline::Raw]).unwrap();
                if outline == Outline::Hull {
                    vertices.extend([a, b]);
                }
                space.set_polygon_vertices(id, &vertices, outline).unwrap();
                let mut vertices: Vec<_> = vertices.into_iter().map(to_c).collect();
                let (count, first) = (vertices.len() as i32, vertices.as_mut_ptr());
                if outline == Outline::Raw {
                    cpPolyShapeSetVertsRaw(c, count, first);
                } else {
                    cpPolyShapeSetVerts(c, count, first, cpTransformIdentity);
                }
            }
        }
    }
}

#[test]
fn geometry_changes_in_place_among_contacts() {
    for_each_seed(|rng| {
        let mut twin = heap(rng, 8);
        for _ in 0..30 {
            let shape = twin.shapes[rng.usize(3..twin.shapes.len())];
            reshape(&mut twin, shape, rng);
            twin.step(2);
            twin.assert_same_build();
        }
    });
}

#[test]
fn the_points_of_a_body_move_as_in_c() {
    for_each_seed(|rng| {
        let mut twin = heap(rng, 8);
        twin.step(30);
        for &(id, body) in &twin.bodies {
            let (ours, at) = (&twin.ours[id], point(rng, 30.0));
            // SAFETY: TWIN.
            let theirs = unsafe {
                [cpBodyGetVelocityAtLocalPoint, cpBodyGetVelocityAtWorldPoint]
                    .map(|velocity| from_c(velocity(body, to_c(at))))
            };
            assert_eq!(
                [ours.velocity_at_local_point(at), ours.velocity_at_world_point(at)],
                theirs
            );
        }
    });
}

#[test]
fn static_shapes_move_and_are_reindexed() {
    for_each_seed(|rng| {
        let mut twin = heap(rng, 8);
        let (floor, ground) = (twin.shapes[1], twin.ground());
        for _ in 0..6 {
            twin.step(10);
            let (shift, radius) = (point(rng, 3.0), between(rng, 3.0, 9.0));
            twin.ours[ground.0].set_position(shift);
            twin.ours.set_shape_radius(floor.0, radius).unwrap();
            // SAFETY: TWIN.
            unsafe {
                cpBodySetPosition(ground.1, to_c(shift));
                cpSegmentShapeSetRadius(floor.1, radius);
                if rng.bool() {
                    twin.ours.reindex_static();
                    cpSpaceReindexStatic(twin.c);
                } else {
                    twin.ours.reindex_shape(floor.0).unwrap();
                    cpSpaceReindexShape(twin.c, floor.1);
                }
            }
            twin.assert_same_build();
        }
    });
}
