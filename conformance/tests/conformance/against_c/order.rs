//! Iteration and queries give C's results in C's order, on the tree and on the spatial hash.

use std::ffi::c_void;
use std::ptr::null_mut;

use chipmunk::{Bb, BodyDef, ConstraintDef, ShapeFilter, ShapeId, Vect};
use chipmunk_sys::*;
use fastrand::Rng;

use super::random::{between, figure, heap, point};
use super::twin::{c_filter, new_shape};
use super::{Points, Twin, assert_same, c_points, for_each_seed, from_c, points, to_c};

/// Runs `check` at several moments in the life of a heap with joints, sleepers and filters.
fn for_each_state(check: impl Fn(&Twin, &mut Rng)) {
    for hashed in [false, true] {
        for_each_seed(|rng| {
            let mut twin = heap(rng, 10);
            twin.allow_sleep(100.0);
            if hashed {
                twin.ours.use_spatial_hash(15.0, 100).unwrap();
                // SAFETY: TWIN.
                unsafe { cpSpaceUseSpatialHash(twin.c, 15.0, 100) };
            }
            for i in 1..5 {
                twin.add_joint(
                    twin.bodies[i / 2],
                    twin.bodies[i + 1],
                    ConstraintDef::gear(0.0, 1.0),
                );
            }
            for start in [BodyDef::fixed(), BodyDef::kinematic(), BodyDef::dynamic(1.0, 1.0)] {
                let body =
                    twin.add_body(start.position(point(rng, 9.0) + chipmunk::vect(0.0, 60.0)));
                let filter = ShapeFilter::new(rng.u64(..3), rng.u32(1..4), 0b11);
                twin.add_shape(body, figure(rng).sensor(rng.bool()).filter(filter));
            }
            let sleeper = twin.add_body(BodyDef::dynamic(1.0, 1.0).position([45.0, 90.0]));
            twin.add_shape(sleeper, figure(rng));
            twin.ours.sleep(sleeper.0).unwrap();
            // SAFETY: TWIN.
            unsafe { cpBodySleep(sleeper.1) };

            for steps in [0, 1, 25, 25] {
                twin.step(steps);
                check(&twin, rng);
            }
        });
    }
}

/// Gives `call` a pointer to a list, for its callback to [`push`] to.
fn gathered<T>(call: impl FnOnce(*mut c_void)) -> Vec<T> {
    let mut list = Vec::new();
    call((&raw mut list).cast());
    list
}

/// # Safety
/// `list` must come from [`gathered`], for the same `T`.
unsafe extern "C" fn push<T>(item: T, list: *mut c_void) {
    // SAFETY: the caller's.
    unsafe { (*list.cast::<Vec<T>>()).push(item) }
}

unsafe extern "C" fn push_of_body<T>(_: *mut cpBody, item: T, list: *mut c_void) {
    // SAFETY: as for `push`.
    unsafe { push(item, list) }
}

/// The C objects of these ids.
fn partners<I: PartialEq, T>(pairs: &[(I, *mut T)], ids: impl Iterator<Item = I>) -> Vec<*mut T> {
    ids.map(|id| pairs.iter().find(|pair| pair.0 == id).unwrap().1).collect()
}

#[test]
fn a_space_lists_its_objects() {
    for_each_state(|Twin { ours, c, bodies, shapes, joints }, _| {
        // SAFETY: TWIN.
        let (mut c_bodies, c_shapes, c_joints) = unsafe {
            (
                gathered(|list| cpSpaceEachBody(*c, Some(push), list)),
                gathered(|list| cpSpaceEachShape(*c, Some(push), list)),
                gathered(|list| cpSpaceEachConstraint(*c, Some(push), list)),
            )
        };
        // What C leaves out comes last.
        c_bodies.push(bodies[0].1);
        assert_eq!(partners(bodies, ours.bodies().map(|body| body.id())), c_bodies);
        assert_eq!(partners(shapes, ours.shapes().map(|shape| shape.id())), c_shapes);
        assert_eq!(partners(joints, ours.constraints().map(|joint| joint.id())), c_joints);
    });
}

#[test]
fn a_body_lists_its_shapes_joints_and_contacts() {
    type Touch = (Vec<*mut cpShape>, Points, Vect);
    unsafe extern "C" fn push_contact(_: *mut cpBody, arb: *mut cpArbiter, list: *mut c_void) {
        let (mut a, mut b) = (null_mut(), null_mut());
        // SAFETY: TWIN.
        unsafe {
            cpArbiterGetShapes(arb, &raw mut a, &raw mut b);
            let set = c_points(&cpArbiterGetContactPointSet(arb));
            push::<Touch>((vec![a, b], set, from_c(cpArbiterTotalImpulse(arb))), list);
        }
    }
    for_each_state(|Twin { ours, bodies, shapes, joints, .. }, _| {
        for &(id, c) in bodies {
            let contacts = ours[id].contacts().map(|contact| {
                let shapes = partners(shapes, contact.shapes.into_iter());
                (shapes, points(&contact.point_set), contact.total_impulse)
            });
            // SAFETY: TWIN.
            unsafe {
                let c_shapes = gathered(|list| cpBodyEachShape(c, Some(push_of_body), list));
                assert_eq!(partners(shapes, ours[id].shapes()), c_shapes);
                let c_joints = gathered(|list| cpBodyEachConstraint(c, Some(push_of_body), list));
                assert_eq!(partners(joints, ours[id].constraints()), c_joints);
                let c_contacts =
                    gathered::<Touch>(|list| cpBodyEachArbiter(c, Some(push_contact), list));
                assert_same(contacts.collect(), c_contacts);
            }
        }
    });
}

/// A shape, a point, a direction, and a distance or a fraction.
type Hit = (*mut cpShape, Vect, Vect, f64);

fn partner(twin: &Twin, shape: ShapeId) -> *mut cpShape {
    twin.shapes[twin.ours[shape].user_data() as usize].1
}

fn filter(rng: &mut Rng) -> ShapeFilter {
    ShapeFilter::new(rng.u64(..3), 0b01, rng.u32(1..4))
}

#[test]
fn point_queries() {
    unsafe extern "C" fn push_hit(
        s: *mut cpShape,
        p: cpVect,
        d: f64,
        g: cpVect,
        list: *mut c_void,
    ) {
        // SAFETY: as for `push`.
        unsafe { push::<Hit>((s, from_c(p), from_c(g), d), list) }
    }
    for_each_state(|twin, rng| {
        let (at, reach, filter) = (point(rng, 40.0), between(rng, 0.0, 80.0), filter(rng));
        let hit = |(shape, hit): (ShapeId, chipmunk::PointHit)| {
            (partner(twin, shape), hit.point, hit.gradient, hit.distance)
        };
        // SAFETY: TWIN, and zeroes are valid for a C struct.
        unsafe {
            let (c_at, c_filter) = (to_c(at), c_filter(filter));
            let all = gathered::<Hit>(|list| {
                cpSpacePointQuery(twin.c, c_at, reach, c_filter, Some(push_hit), list)
            });
            assert_same(twin.ours.point_query(at, reach, filter).map(hit).collect(), all);

            let mut info = std::mem::zeroed();
            let shape = cpSpacePointQueryNearest(twin.c, c_at, reach, c_filter, &raw mut info);
            let nearest = (shape, from_c(info.point), from_c(info.gradient), info.distance);
            let ours = twin.ours.point_query_nearest(at, reach, filter).map(hit);
            assert_same(ours, (!shape.is_null()).then_some(nearest));
        }
    });
}

#[test]
fn segment_queries() {
    unsafe extern "C" fn push_hit(
        s: *mut cpShape,
        p: cpVect,
        n: cpVect,
        alpha: f64,
        list: *mut c_void,
    ) {
        // SAFETY: as for `push`.
        unsafe { push::<Hit>((s, from_c(p), from_c(n), alpha), list) }
    }
    for_each_state(|twin, rng| {
        let (start, radius, filter) = (point(rng, 100.0), rng.f64() * 3.0, filter(rng));
        let end = point(rng, 30.0) - start;
        let hit = |(shape, hit): (ShapeId, chipmunk::SegmentHit)| {
            (partner(twin, shape), hit.point, hit.normal, hit.fraction)
        };
        // SAFETY: TWIN, and zeroes are valid for a C struct.
        unsafe {
            let (a, b, c_filter) = (to_c(start), to_c(end), c_filter(filter));
            let all = gathered::<Hit>(|list| {
                cpSpaceSegmentQuery(twin.c, a, b, radius, c_filter, Some(push_hit), list)
            });
            assert_same(
                twin.ours.segment_query(start, end, radius, filter).map(hit).collect(),
                all,
            );

            let mut info = std::mem::zeroed();
            let shape = cpSpaceSegmentQueryFirst(twin.c, a, b, radius, c_filter, &raw mut info);
            let first = (shape, from_c(info.point), from_c(info.normal), info.alpha);
            let ours = twin.ours.segment_query_first(start, end, radius, filter).map(hit);
            assert_same(ours, (!shape.is_null()).then_some(first));
        }
    });
}

#[test]
fn box_queries() {
    for_each_state(|twin, rng| {
        let bb = Bb::for_circle(point(rng, 30.0), between(rng, 20.0, 80.0));
        let (Bb { l, b, r, t }, filter) = (bb, filter(rng));
        // SAFETY: TWIN.
        let theirs = gathered(|list| unsafe {
            cpSpaceBBQuery(twin.c, cpBB { l, b, r, t }, c_filter(filter), Some(push), list);
        });
        assert_eq!(partners(&twin.shapes, twin.ours.bb_query(bb, filter)), theirs);
    });
}

#[test]
fn shape_queries() {
    unsafe extern "C" fn push_hit(
        shape: *mut cpShape,
        set: *mut cpContactPointSet,
        list: *mut c_void,
    ) {
        // SAFETY: TWIN.
        unsafe { push((shape, c_points(&*set)), list) }
    }
    for_each_state(|twin, rng| {
        let (body, def) = (twin.bodies[rng.usize(1..10)], figure(rng).radius(12.0));
        let member = twin.shapes[rng.usize(..twin.shapes.len())];
        // SAFETY: TWIN; the stranger is freed after its last use.
        unsafe {
            let stranger = new_shape(body.1, &def.geometry);
            for (probe, c) in [
                (def.to_probe(twin.ours[body.0].transform()).unwrap(), stranger),
                (twin.ours[member.0].to_probe(), member.1),
            ] {
                let ours = twin
                    .ours
                    .shape_query(&probe)
                    .map(|(shape, set)| (partner(twin, shape), points(&set)));
                let theirs: Vec<_> =
                    gathered(|list| _ = cpSpaceShapeQuery(twin.c, c, Some(push_hit), list));
                assert_same(ours.collect(), theirs);
            }
            cpShapeFree(stranger);
        }
    });
}
