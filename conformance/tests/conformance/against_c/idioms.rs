//! What real C programs do.

use std::ffi::c_void;
use std::ptr::null_mut;

use chipmunk::{Bb, BodyDef, ConstraintDef, ConstraintId, Geometry, ShapeDef, Vect, vect};
use chipmunk_sys::*;

use super::contacts::{c_note, note};
use super::random::{between, corners, heap, point, trough};
use super::twin::c_log;
use super::{Twin, assert_same, c_points, for_each_seed, from_c, points, to_c};

/// # Safety
/// TWIN, and the arbiter must be a callback's.
unsafe fn c_bodies(arbiter: *mut cpArbiter) -> [*mut cpBody; 2] {
    let (mut a, mut b) = (null_mut(), null_mut());
    // SAFETY: the caller's.
    unsafe { cpArbiterGetBodies(arbiter, &raw mut a, &raw mut b) };
    [a, b]
}

const GLUE: f64 = 150.0;

unsafe extern "C" fn c_stick(arb: *mut cpArbiter, space: *mut cpSpace, _: *mut c_void) -> cpBool {
    unsafe extern "C" fn add(space: *mut cpSpace, joint: *mut c_void, _: *mut c_void) {
        // SAFETY: TWIN.
        unsafe { cpSpaceAddConstraint(space, joint.cast()) };
    }
    // SAFETY: TWIN.
    unsafe {
        if cpArbiterGetUserData(arb).is_null() {
            let [a, b] = c_bodies(arb);
            let joint = cpPivotJointNew(a, b, cpArbiterGetPointA(arb, 0));
            cpConstraintSetMaxForce(joint, GLUE);
            cpSpaceAddPostStepCallback(space, Some(add), joint.cast(), null_mut());
            cpArbiterSetUserData(arb, joint.cast());
            c_note("stuck", arb, space);
        }
    }
    cpTrue
}

unsafe extern "C" fn c_unstick(arb: *mut cpArbiter, space: *mut cpSpace, _: *mut c_void) {
    unsafe extern "C" fn remove(space: *mut cpSpace, joint: *mut c_void, _: *mut c_void) {
        // SAFETY: TWIN; the arbiter has forgotten the joint.
        unsafe {
            cpSpaceRemoveConstraint(space, joint.cast());
            cpConstraintFree(joint.cast());
        }
    }
    // SAFETY: TWIN.
    unsafe {
        let joint = cpArbiterGetUserData(arb);
        cpConstraintSetMaxForce(joint.cast(), 0.0);
        cpSpaceAddPostStepCallback(space, Some(remove), joint, null_mut());
        cpArbiterSetUserData(arb, null_mut());
        c_note("separate", arb, space);
    }
}

#[test]
fn a_joint_is_made_in_pre_solve_kept_on_the_arbiter_and_removed_in_separate() {
    for_each_seed(|rng| {
        // One pair, since the order in which C would remove several joints depends on addresses.
        let mut twin = Twin::new();
        twin.add_shape(
            twin.ground(),
            ShapeDef::rect(Bb::new(-900.0, -50.0, 900.0, 0.0)).elasticity(1.0),
        );
        let ball = twin
            .add_body(BodyDef::dynamic(1.0, 50.0).position([0.0, 20.0]).velocity(point(rng, 30.0)));
        let shape = twin.add_shape(ball, ShapeDef::circle(9.0).elasticity(between(rng, 0.0, 0.6)));
        twin.ours
            .add_default_collision_handler()
            .pre_solve(|arbiter, cx| {
                if arbiter.user_data() == 0 {
                    let [a, b] = arbiter.bodies();
                    let glue = ConstraintDef::pivot_at(arbiter.point_a(0).unwrap()).max_force(GLUE);
                    arbiter.set_user_data(cx.space.add_constraint(a, b, glue).unwrap().into());
                    note("stuck", arbiter, cx);
                }
                true
            })
            .separate(|arbiter, cx| {
                let joint = ConstraintId::from(arbiter.user_data());
                cx.space[joint].set_max_force(0.0);
                cx.space.remove(joint);
                arbiter.set_user_data(0);
                note("separate", arbiter, cx);
            });
        // SAFETY: TWIN.
        let handler = unsafe { &mut *cpSpaceAddDefaultCollisionHandler(twin.c) };
        handler.preSolveFunc = Some(c_stick);
        handler.separateFunc = Some(c_unstick);

        for last in [false, true] {
            assert!(twin.step(150).iter().any(|line| line.starts_with("stuck")));
            assert_eq!(twin.ours.constraints().len(), 1);
            // SAFETY: TWIN.
            unsafe {
                if last {
                    twin.ours.detach(shape.0).unwrap();
                    cpSpaceRemoveShape(twin.c, shape.1);
                } else {
                    twin.ours[ball.0].set_velocity([0.0, 50.0]);
                    cpBodySetVelocity(ball.1, to_c(vect(0.0, 50.0)));
                }
            }
            assert!(twin.step(5).iter().any(|line| line.starts_with("separate")));
            assert_eq!(twin.ours.constraints().len(), 0);
        }
    });
}

#[test]
fn one_keyed_job_serves_two_hits() {
    unsafe extern "C" fn take_out(space: *mut cpSpace, body: *mut c_void, _: *mut c_void) {
        // SAFETY: TWIN; C would abort if this ran twice.
        unsafe {
            cpSpaceRemoveShape(space, (*body.cast::<cpBody>()).shapeList);
            cpSpaceRemoveBody(space, body.cast());
            c_log(space).push("taken out".into());
        }
    }
    unsafe extern "C" fn hit(arb: *mut cpArbiter, space: *mut cpSpace, _: *mut c_void) -> cpBool {
        // SAFETY: TWIN.
        unsafe {
            let first = cpSpaceAddPostStepCallback(
                space,
                Some(take_out),
                c_bodies(arb)[0].cast(),
                null_mut(),
            );
            c_log(space).push(format!("first: {}", first != 0));
        }
        cpTrue
    }
    for_each_seed(|rng| {
        let mut twin = Twin::new();
        for x in [-6.0, 6.0] {
            let target = twin.add_body(BodyDef::dynamic(1.0, 9.0).position([x, 0.0]));
            twin.add_shape(target, ShapeDef::circle(5.0));
        }
        let def = BodyDef::dynamic(1.0, 9.0).position([0.0, 30.0]);
        let bullet = twin.add_body(def.velocity([0.0, -between(rng, 60.0, 200.0)]));
        twin.add_shape(bullet, ShapeDef::circle(4.0).collision_type(1));
        twin.ours.add_collision_handler(1, 0).begin(|arbiter, cx| {
            let [bullet, _] = arbiter.bodies();
            let first = cx.defer_once(bullet, move |space| {
                space.state_mut().push("taken out".into());
                space.detach(bullet)
            });
            cx.state.push(format!("first: {first}"));
            true
        });
        // SAFETY: TWIN.
        unsafe { (*cpSpaceAddCollisionHandler(twin.c, 1, 0)).beginFunc = Some(hit) };
        assert_eq!(twin.step(40), ["first: true", "first: false", "taken out"]);
    });
}

#[test]
fn a_shape_is_queried_after_it_is_detached() {
    for_each_seed(|rng| {
        let mut twin = heap(rng, 6);
        twin.step(20);
        let ((id, c), other) = (twin.shapes[3], twin.shapes[rng.usize(4..8)]);
        let body = twin.bodies[1];
        twin.add_shape(body, ShapeDef::circle(2.0).mass(1.0));
        twin.ours.detach(id).unwrap();
        // SAFETY: TWIN.
        unsafe { cpSpaceRemoveShape(twin.c, c) };
        twin.step(3);

        let (shape, from) = (&twin.ours[id], point(rng, 90.0));
        let centre = shape.bb().center();
        // SAFETY: TWIN, and zeroes are valid for a C struct.
        unsafe {
            let (mut near, mut crossing) = std::mem::zeroed();
            cpShapePointQuery(c, to_c(from), &raw mut near);
            let hit = shape.point_query(from);
            assert_same(
                (hit.point, hit.distance, hit.gradient),
                (from_c(near.point), near.distance, from_c(near.gradient)),
            );

            assert_eq!(
                cpShapeSegmentQuery(c, to_c(from), to_c(centre), 1.0, &raw mut crossing),
                cpTrue
            );
            let hit = shape.segment_query(from, centre, 1.0).unwrap();
            assert_same(
                (hit.point, hit.fraction, hit.normal),
                (from_c(crossing.point), crossing.alpha, from_c(crossing.normal)),
            );

            let set = cpShapesCollide(c, other.1);
            let ours = shape.collide(&twin.ours[other.0]);
            assert_same(ours.as_ref().map(points), (set.count > 0).then(|| c_points(&set)));
        }
    });
}

#[test]
fn a_slide_joint_without_a_maximum_only_pushes() {
    for_each_seed(|rng| {
        let mut twin = Twin::new();
        let body =
            twin.add_body(BodyDef::dynamic(1.0, 9.0).position([between(rng, 1.0, 9.0), 40.0]));
        let slide = ConstraintDef::slide(Vect::ZERO, Vect::ZERO, 30.0, f64::INFINITY);
        twin.add_joint(twin.ground(), body, slide);
        for _ in 0..240 {
            twin.step(1);
            assert!(twin.ours[body.0].position().length() > 28.0);
        }
        assert!(twin.ours[body.0].position().length() > 100.0);
    });
}

/// Drops polygons into a trough, and compares their vertices and their motion.
fn compare_polygons(polygons: impl Iterator<Item = Vec<Vect>>) {
    let mut twin = trough();
    for (vertices, i) in polygons.zip(0..6) {
        let body =
            twin.add_body(BodyDef::from_shapes().position([f64::from(i), f64::from(i) * 12.0]));
        let (id, c) = twin.add_shape(body, ShapeDef::polygon(vertices).density(0.02).friction(0.5));
        let Geometry::Polygon { vertices, .. } = twin.ours[id].geometry() else { unreachable!() };
        // SAFETY: TWIN.
        let theirs = unsafe {
            (0..cpPolyShapeGetCount(c)).map(|i| from_c(cpPolyShapeGetVert(c, i))).collect()
        };
        assert_same(vertices, theirs);
    }
    twin.step(90);
    twin.assert_same_build();
}

#[test]
fn clockwise_polygons_are_accepted() {
    for_each_seed(|rng| {
        compare_polygons(std::iter::repeat_with(|| corners(rng).into_iter().rev().collect()))
    });
}

#[test]
fn nearly_collinear_vertices_are_accepted() {
    for_each_seed(|rng| {
        compare_polygons(std::iter::repeat_with(|| {
            let mut vertices = corners(rng);
            let error = rng.choice([0.0, 1e-15, 1e-9, 1e-5]).unwrap();
            vertices.insert(1, vertices[0].lerp(vertices[1], rng.f64()) + point(rng, error));
            vertices
        }));
    });
}
